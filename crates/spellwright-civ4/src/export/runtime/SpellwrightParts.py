"""What effects do to a target, where that takes more than one call of the game."""

import SpellwrightTables as tables
from CvPythonExtensions import (
    ColorTypes,
    CyAudioGame,
    CyEngine,
    CyGame,
    CyInterface,
    CyMap,
    CyTranslator,
    DirectionTypes,
    PlotTypes,
    UnitAITypes,
    plotXY,
)
from SpellwrightCast import Options
from SpellwrightWorld import ENEMY, gc, idOf, promotionsOf, squareAround, world


class Part(Options):
    isDeed = True

    def wouldChange(self, it):
        return True


class Deed(Part):
    """Calls of the game's setters, and when they would change something."""

    def __init__(self, do, when=None):
        self.apply = do
        if when:
            self.wouldChange = when


class Show(Part):
    """A message, a sound or a visual effect. It is no reason to cast."""

    isDeed = False

    def __init__(self, do):
        self.do = do

    def apply(self, it):
        if not it.cast.isDry:
            self.do(it)


def tell(it, iPlayer, szKey, szSound="", szButton="", iColor=-1):
    if iPlayer != -1:
        iX, iY = it.place()
        szText, eColor = CyTranslator().getText(szKey, ()), ColorTypes(iColor)
        CyInterface().addMessage(
            iPlayer, True, 25, szText, szSound, 1, szButton, eColor, iX, iY, True, True
        )


def playEffect(it, szEffect):
    CyEngine().triggerEffect(idOf(szEffect), it.plot.getPoint())


def playSound(it, szSound):
    point = it.plot.getPoint()
    CyAudioGame().Play3DSound(szSound, point.x, point.y, point.z)


def changeArmageddon(it, iPoints):
    if not it.cast.isDry:
        CyGame().changeGlobalCounter(iPoints)


# Units


def endanger(it, harm):
    """Does something that may kill a unit. Effects are done with it then, even if it is reborn."""
    place, wasImmortal = it.place(), it.unit.isImmortal()
    harm()
    isReborn = wasImmortal and (it.place() != place or not it.unit.isImmortal())
    it.isDone = it.unit.isDelayedDeath() or isReborn


def kill(it):
    if it.cast.isDry:
        it.subject.dies()
    else:
        # The game still holds the caster, so no unit may go at once.
        it.unit.kill(True, -1)
    it.isDone = True


def setDamage(it, iDamage):
    if iDamage >= 100:
        kill(it)
    else:
        it.unit.setDamage(max(0, iDamage), it.cast.iOwner)


def spellDamage(promotions):
    return sum([tables.SPELL_DAMAGE.get(it, 0) for it in promotions])


class Damage(Part):
    limit = 100
    damageType = None
    causesWar = False
    isUnaided = False

    def __init__(self, iAmount, **options):
        self.iAmount = iAmount
        self.configure(options)

    def reduction(self, it):
        iPercent = 2 * it.unit.baseCombatStrDefense() + 2 * it.unit.getLevel()
        iPercent += it.city.getDefenseModifier(False) // 4
        if self.damageType:
            iPercent += it.unit.getDamageTypeResist(idOf(self.damageType))
        return iPercent

    def wouldChange(self, it):
        return it.unit.getDamage() < self.limit and self.reduction(it) < 100

    def apply(self, it):
        if it.cast.isDry:
            return
        iOld, victims = it.unit.getDamage(), []
        if self.causesWar and it.plot.getTeam() == it.unit.getTeam():
            victims = it.cast.victims(it)
        endanger(it, lambda: self.strike(it))
        if it.isDone or it.unit.getDamage() > iOld:
            it.cast.provoked.update(victims)

    def strike(self, it):
        pUnit, pCaster = it.unit, it.cast.rule.pCaster
        isAided = not self.isUnaided and self.damageType != "DAMAGE_PHYSICAL"
        iAmount = max(0, self.iAmount + isAided * spellDamage(it.cast.promotions))
        if not self.damageType:
            # The game's own method crashes without a type.
            iRoll = CyGame().getSorenRandNum(iAmount, "Damage")
            iRoll += CyGame().getSorenRandNum(iAmount, "Damage")
            iTotal = pUnit.getDamage() + iRoll * (100 - self.reduction(it)) // 100
            pUnit.setDamage(min(iTotal, self.limit), it.cast.iOwner)
        elif self.isUnaided:
            pUnit.doDamageNoCaster(iAmount, self.limit, idOf(self.damageType), False)
        else:
            # The game adds what the caster has by now.
            iAmount -= isAided * spellDamage(promotionsOf(pCaster))
            pUnit.doDamage(iAmount, self.limit, pCaster, idOf(self.damageType), False)


class Remove(Part):
    def __init__(self, promotions):
        self.promotions = promotions

    def wouldChange(self, it):
        return it.hasAnyPromotion(self.promotions)

    def apply(self, it):
        for iPromotion in self.promotions:
            if it.unit.isHasPromotion(iPromotion):
                it.unit.setHasPromotion(iPromotion, False)


def grant(pUnit, promotions):
    for iPromotion in promotions:
        if not pUnit.isHasPromotion(iPromotion):
            if not pUnit.isPromotionImmune(iPromotion):
                pUnit.setHasPromotion(iPromotion, True)


class Add(Part):
    mustQualify = False
    mustBeListed = False

    def __init__(self, promotions, **options):
        self.promotions = promotions
        self.configure(options)

    def suits(self, pUnit, iPromotion):
        if pUnit.isHasPromotion(iPromotion) or pUnit.isPromotionImmune(iPromotion):
            return False
        if self.mustBeListed:
            iCombat = pUnit.getUnitCombatType()
            if iCombat == -1 or not gc.getPromotionInfo(iPromotion).getUnitCombat(
                iCombat
            ):
                return False
        return not self.mustQualify or pUnit.canAcquirePromotion(iPromotion)

    def wouldChange(self, it):
        return len([i for i in self.promotions if self.suits(it.unit, i)]) > 0

    def apply(self, it):
        for iPromotion in self.promotions:
            if self.suits(it.unit, iPromotion):
                it.unit.setHasPromotion(iPromotion, True)


def create(iOwner, iUnit, place):
    eRole, eFacing = UnitAITypes.NO_UNITAI, DirectionTypes.DIRECTION_SOUTH
    return gc.getPlayer(iOwner).initUnit(iUnit, place[0], place[1], eRole, eFacing)


class Convert(Part):
    limits = None
    isUpgrade = False
    # The free promotions of the new type.
    gains = ()

    def __init__(self, szUnit, **options):
        self.iUnit = idOf(szUnit)
        self.configure(options)

    def wouldChange(self, it):
        if it.unit.getUnitType() == self.iUnit:
            return False
        if not self.limits or self.limits.allowUnit(it.owner()):
            return True
        return not self.isUpgrade and it.unit.getUnitClassType() == self.limits.iClass

    def apply(self, it):
        pOld = it.unit
        if it.cast.isDry:
            it.subject.becomes(self.iUnit)
            grant(pOld, self.gains)
            return
        had = promotionsOf(pOld)
        pNew = create(it.owner(), self.iUnit, it.place())
        pNew.setFortifyTurns(pOld.getFortifyTurns())
        pNew.changeFreePromotionPick(pOld.getFreePromotionPick())
        pNew.convert(pOld)
        it.cast.replaceUnit(it, pNew)
        if self.isUpgrade:
            pNew.changeImmobileTimer(1)
        else:
            Remove([i for i in promotionsOf(pNew) if i not in had]).apply(it)
            grant(pNew, had + list(self.gains))


def replace(it, szUnit=None, captures=False):
    if not it.cast.isDry:
        iUnit, iOwner, place = it.unit.getUnitType(), it.owner(), it.place()
        if szUnit:
            iUnit = idOf(szUnit)
        if captures:
            iOwner, place = it.cast.iOwner, it.cast.home
        pNew = create(iOwner, iUnit, place)
        pNew.convert(it.unit)
        it.cast.created.append(it.cast.unitOf(pNew))
    it.isDone = True


class Move(Part):
    """Puts a unit on the place that a function gives, unless it gives None."""

    def __init__(self, findGoal):
        self.findGoal = findGoal

    def wouldChange(self, it):
        goal = self.findGoal(it)
        return goal and goal != it.place() and CyMap().isPlot(goal[0], goal[1])

    def apply(self, it):
        iX, iY = self.findGoal(it)
        it.unit.setXY(iX, iY, False, True, True)


def toCaster(it):
    return it.cast.home


def toCapital(it):
    if it.hasCapital():
        pCity = it.player.getCapitalCity()
        return pCity.getX(), pCity.getY()


def toPortalExit(it):
    return it.plot.getPortalExitX(), it.plot.getPortalExitY()


def twiceAsFar(it):
    (iX, iY), (iHomeX, iHomeY) = it.place(), it.cast.home
    # Where the map wraps, a whole turn more or less leads to the same plot.
    pGoal = plotXY(iX, iY, iX - iHomeX, iY - iHomeY)
    if not pGoal.isNone() and it.unit.canMoveInto(pGoal, False, False, False):
        return pGoal.getX(), pGoal.getY()


# Tiles and cities


class Summon(Part):
    count = 1
    # None is for ever.
    turns = 2
    copiesPromotions = False
    promotion = None
    isSummon = False
    isImmobile = False
    isPlain = False
    isBarbarian = False
    limits = None

    def __init__(self, szUnit, **options):
        self.iUnit = idOf(szUnit)
        self.configure(options)

    def hasRoom(self, cast):
        return not self.limits or self.limits.allowUnit(cast.iOwner)

    def wouldChange(self, it):
        pCaster = it.cast.rule.pCaster
        if self.isPlain:
            return True
        if self.isSummon:
            isBarred = pCaster.getDuration() > 0 and pCaster.getUnitType() == self.iUnit
        else:
            holders = it.stack() + it.cast.citiesAt(it.place())
            isBarred = ENEMY in [it.cast.standingOf(each.owner()) for each in holders]
        return not isBarred and self.hasRoom(it.cast)

    def gifts(self, cast):
        if self.copiesPromotions:
            gifts = [i for i in cast.promotions if i not in tables.NEVER_COPIED]
        elif cast.rule.isAbility or self.isPlain:
            gifts = []
        else:
            gifts = [tables.PERKS[i] for i in cast.promotions if i in tables.PERKS]
        if self.promotion:
            gifts.append(idOf(self.promotion))
        return gifts

    def apply(self, it):
        cast = it.cast
        isTwin = not self.isPlain and set(cast.promotions) & set(tables.TWINCAST)
        for _ in range(self.count * (1 + bool(isTwin))):
            if not cast.isDry and self.hasRoom(cast):
                cast.created.append(self.summon(cast, it.place()))

    def summon(self, cast, place):
        iOwner = cast.iOwner
        if self.isBarbarian:
            iOwner = gc.getBARBARIAN_PLAYER()
        pNew = create(iOwner, self.iUnit, place)
        if self.turns is not None:
            iTurns = self.turns
            for iTrait in tables.SUMMON_TURNS:
                if cast.caster.player.hasTrait(iTrait):
                    if self.iUnit not in tables.SPELL_UNITS:
                        iTurns += tables.SUMMON_TURNS[iTrait]
            pNew.setDuration(iTurns)
        if self.isImmobile:
            pNew.setImmobileTimer(1)
        grant(pNew, self.gifts(cast))
        new = cast.unitOf(pNew)
        if self.isSummon:
            pNew.setSummoner(cast.rule.pCaster.getID())
            Remove(tables.LOST_WHEN_HEALED).apply(new)
            if new.meetsEnemy():
                stepAside(new)
        return new


def stepAside(it):
    """To a free plot next door, by preference in its own element. Without one the unit dies."""
    pUnit, pHere = it.unit, it.plot
    iX, iY = it.place()
    plots = [plotXY(iX, iY, iDX, iDY) for iDX in (-1, 0, 1) for iDY in (-1, 0, 1)]
    plots = [each for each in plots if not each.isNone()]
    free = [each for each in plots if pUnit.canMoveInto(each, False, False, False)]
    if pHere.isWater():
        best = [each for each in free if each.getArea() == pHere.getArea()]
    else:
        isShip = pUnit.getUnitType() in tables.SHIPS
        best = [each for each in free if each.isWater() == isShip]
    if free:
        pGoal = (best + free)[0]
        pUnit.setXY(pGoal.getX(), pGoal.getY(), False, True, False)
    else:
        kill(it)


class Reshape(Part):
    """Sets a plot type and a terrain that go together. An empty plot may cross the shore."""

    def __init__(self, ePlot, iTerrain):
        self.ePlot = ePlot
        self.iTerrain = iTerrain

    def crosses(self, it):
        wasWater = it.plot.getPlotType() == PlotTypes.PLOT_OCEAN
        return wasWater != (self.ePlot == PlotTypes.PLOT_OCEAN)

    def wouldChange(self, it):
        if self.crosses(it):
            return not it.plot.isCity() and not it.stack()
        return (it.plot.getPlotType(), it.plot.getTerrainType()) != (
            self.ePlot,
            self.iTerrain,
        )

    def apply(self, it):
        pPlot = it.plot
        iFeature, iVariety = pPlot.getFeatureType(), pPlot.getFeatureVariety()
        iImprovement, iRoute = pPlot.getImprovementType(), pPlot.getRouteType()
        iBonus = pPlot.getBonusType(-1)
        around = [
            it.cast.tileAt(at).plot
            for at in squareAround(it.place(), 1)
            if at != it.place()
        ]
        terrains = [(pNear, pNear.getTerrainType()) for pNear in around]
        pPlot.setPlotType(self.ePlot, True, True)
        pPlot.setTerrainType(self.iTerrain, True, True)
        # Across the shore the game wipes the plot and redraws the coast, which the spell does not.
        pPlot.setFeatureType(iFeature, iVariety)
        pPlot.setImprovementType(iImprovement)
        pPlot.setBonusType(iBonus)
        pPlot.setRouteType(iRoute)
        for pNear, iTerrain in terrains:
            if pNear.getTerrainType() != iTerrain:
                pNear.setTerrainType(iTerrain, True, True)


class Improve(Part):
    """Sets or removes an improvement. A city takes none, and unique ones are left alone."""

    evenUnique = False
    mustSuit = False

    def __init__(self, iImprovement, **options):
        self.iNew = iImprovement
        self.configure(options)

    def isGuarded(self, iImprovement):
        return not self.evenUnique and iImprovement in tables.UNIQUE_IMPROVEMENTS

    def wouldChange(self, it):
        iOld = it.plot.getImprovementType()
        if iOld == self.iNew or self.isGuarded(iOld):
            return False
        if self.iNew == -1:
            return True
        if it.plot.isCity():
            return False
        if self.mustSuit:
            if iOld != -1 or not it.plot.canHaveImprovement(self.iNew, -1, False):
                return False
        if self.isGuarded(self.iNew):
            for place in world(it.cast):
                if it.cast.tileAt(place).plot.getImprovementType() == self.iNew:
                    return False
        return True

    def apply(self, it):
        iBonus = it.plot.getBonusType(-1)
        it.plot.setImprovementType(self.iNew)
        if not self.mustSuit and it.plot.getBonusType(-1) != iBonus:
            it.plot.setBonusType(iBonus)


class Limits(Options):
    """How many of a class the world, a team and a player may have."""

    world = None
    team = None
    player = None
    # The buildings of the class.
    members = ()
    # A wonder that stood once and stands no more counts for the world.
    countsFallen = True

    def __init__(self, szClass, **options):
        self.iClass = idOf(szClass)
        self.configure(options)

    def allow(self, iWorld, iTeam, iPlayer):
        counts = [(iWorld, self.world), (iTeam, self.team), (iPlayer, self.player)]
        return not [1 for count, most in counts if most is not None and count >= most]

    def allowUnit(self, iOwner):
        pPlayer = gc.getPlayer(iOwner)
        return self.allow(
            CyGame().getUnitClassCreatedCount(self.iClass),
            gc.getTeam(pPlayer.getTeam()).getUnitClassCount(self.iClass),
            pPlayer.getUnitClassCount(self.iClass),
        )

    def allowBuilding(self, it):
        # Counted city by city, so that a dry run sees what it has removed.
        owners = []
        for each in it.cast.players():
            pCity, cursor = each.player.firstCity(False)
            while pCity:
                city = it.cast.citiesAt((pCity.getX(), pCity.getY()))[0].city
                owners += [each for i in self.members if city.getNumRealBuilding(i)]
                pCity, cursor = each.player.nextCity(cursor, False)
        iEver = self.countsFallen * CyGame().getBuildingClassCreatedCount(self.iClass)
        return self.allow(
            max(iEver, len(owners)),
            [each.player.getTeam() for each in owners].count(it.player.getTeam()),
            [each.owner() for each in owners].count(it.owner()),
        )
