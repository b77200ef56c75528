"""What a spell looks at: areas, targets, and their stand-ins in a dry run."""

import SpellwrightTables as tables
from CvPythonExtensions import CyGame, CyGlobalContext, CyMap, plotXY

gc = CyGlobalContext()
idOf = gc.getInfoTypeForString

# What an effect addresses.
UNITS, TILES, CITIES, PLAYERS, CASTER, NEW_UNITS, NOTHING = range(7)

# How an owner stands to the caster.
UNOWNED, OWN, TEAMMATE, ENEMY, NEUTRAL = range(5)


def ids(*names):
    return [idOf(name) for name in names]


def levelOf(pUnit):
    return gc.getPlayer(pUnit.getOwner()).getHandicapType()


def promotionsOf(pUnit):
    return [i for i in range(gc.getNumPromotionInfos()) if pUnit.isHasPromotion(i)]


def scaled(iNumber, percents):
    """A number at the game's speed. Like the game, it rounds towards 0."""
    iSize = abs(iNumber) * percents.get(CyGame().getGameSpeedType(), 100) // 100
    if iNumber < 0:
        return -iSize
    return iSize


def scaledTurns(iTurns):
    return scaled(iTurns, tables.TURNS_PERCENT)


def areAllies(iTeam, iOther):
    """One team, or a vassal and its master."""
    isVassal = gc.getTeam(iTeam).isVassal(iOther) or gc.getTeam(iOther).isVassal(iTeam)
    return iTeam == iOther or isVassal


# An area gives the places that a cast reaches, by rising y and then x.


def inOrder(places):
    return [(iX, iY) for iY, iX in sorted(set([(iY, iX) for iX, iY in places]))]


def squareAround(place, iRange):
    iReach = min(iRange, max(CyMap().getGridWidth(), CyMap().getGridHeight()))
    steps = range(-iReach, iReach + 1)
    plots = [plotXY(place[0], place[1], iDX, iDY) for iDY in steps for iDX in steps]
    return inOrder([(it.getX(), it.getY()) for it in plots if not it.isNone()])


def square(iRange):
    return lambda scene: squareAround(scene.home, iRange)


def ring(iRange):
    return lambda scene: [
        it for it in squareAround(scene.home, iRange) if it != scene.home
    ]


def scripted(findPlots):
    """The plots, or pairs of coordinates, that a function returns."""

    def places(scene):
        found = []
        for item in findPlots():
            if isinstance(item, (tuple, list)):
                found.append(tuple(item))
            elif item is not None:
                found.append((item.getX(), item.getY()))
        return inOrder([(iX, iY) for iX, iY in found if CyMap().isPlot(iX, iY)])

    return places


def here(scene):
    return [scene.home]


def world(scene):
    for iY in range(CyMap().getGridHeight()):
        for iX in range(CyMap().getGridWidth()):
            yield iX, iY


class Nobody:
    """The city of a plot that has none, or the owner of no man's land."""

    def __getattr__(self, name):
        if name.endswith("Type") or name in ("getStateReligion", "getAlignment"):
            return lambda *arguments: -1
        return lambda *arguments: 0


NOBODY = Nobody()


class Pretend:
    """Stands in for a unit, plot, city or player in a dry run.

    It remembers what its setters are told, and its getters answer with that.
    """

    # What these are about is named by their first argument.
    KEYED = (
        "culture",
        "feataccomplished",
        "freespecialistcount",
        "haspromotion",
        "hasreligion",
        "numrealbuilding",
    )

    def __init__(self, real):
        self.real = real
        self.changed = {}

    def __getattr__(self, name):
        if self.changed or name.startswith("set") or name.startswith("change"):
            return lambda *arguments: self.call(name, arguments)
        return getattr(self.real, name)

    def call(self, name, arguments):
        verb = ""
        for prefix in ("get", "is", "set", "change"):
            if name.startswith(prefix):
                verb = prefix
        noun = name[len(verb) :]
        keys = arguments[: int(noun.lower() in self.KEYED)]
        field = (noun.lower(), keys)
        if verb == "set":
            self.changed[field] = arguments[len(keys)]
        elif verb == "change":
            self.changed[field] = self.call("get" + noun, keys) + arguments[len(keys)]
        elif field in self.changed:
            return self.changed[field]
        else:
            return getattr(self.real, name)(*arguments)

    def setXY(self, iX, iY, *arguments):
        self.changed["x", ()], self.changed["y", ()] = iX, iY

    def setTempTerrainType(self, iTerrain, iTurns):
        self.changed["terraintype", ()] = iTerrain

    def dies(self):
        self.changed["delayeddeath", ()] = not self.isImmortal()

    def becomes(self, iUnit):
        info = gc.getUnitInfo(iUnit)
        self.changed["unittype", ()] = iUnit
        self.changed["unitclasstype", ()] = info.getUnitClassType()
        self.changed["unitcombattype", ()] = info.getUnitCombatType()


class Target(object):
    """One entity that effects address, with the plot, city, player and team that go with it."""

    def __init__(self, cast, kind, subject):
        self.cast = cast
        self.kind = kind
        self.subject = subject
        self.hitBy = []
        # It is dead, or an effect was final for it.
        self.isDone = False
        self.resistChance = 0
        self.hasResisted = None

    def place(self):
        if self.kind == PLAYERS:
            return self.cast.home
        return self.subject.getX(), self.subject.getY()

    def owner(self):
        if self.kind == PLAYERS:
            return self.subject.getID()
        return self.subject.getOwner()

    @property
    def unit(self):
        if self.kind == UNITS:
            return self.subject
        return NOBODY

    @property
    def plot(self):
        return self.cast.tileAt(self.place()).subject

    @property
    def city(self):
        for city in self.cast.citiesAt(self.place()):
            return city.subject
        return NOBODY

    @property
    def player(self):
        if self.owner() == -1:
            return NOBODY
        return self.cast.playerOf(self.owner()).subject

    @property
    def team(self):
        if self.owner() == -1:
            return NOBODY
        return gc.getTeam(self.player.getTeam())

    def stack(self):
        return [
            it for it in self.cast.unitsAt(self.place()) if it.place() == self.place()
        ]

    def isCaster(self):
        return self is self.cast.caster

    def isWithCaster(self):
        return self.place() == self.cast.home

    def hasCapital(self):
        return self.owner() != -1 and not self.player.getCapitalCity().isNone()

    def hasAnyPromotion(self, promotions):
        for iPromotion in promotions:
            if self.unit.isHasPromotion(iPromotion):
                return True
        return False

    def standing(self):
        if self.cast.rule.hiddenAreEnemies and self.fights():
            return ENEMY
        return self.cast.standingOf(self.owner())

    def fights(self):
        """Whether it is at war with the caster, or a unit that needs no war."""
        standing = self.cast.standingOf(self.owner())
        if standing != NEUTRAL:
            return standing == ENEMY
        isOutlaw = self.unit.getUnitType() in tables.ALWAYS_HOSTILE
        return self.unit.isHiddenNationality() or (isOutlaw and not self.isSheltered())

    def meetsEnemy(self):
        return len([it for it in self.stack() if it.fights()]) > 0

    def isSheltered(self):
        pPlot = self.plot
        isFriendly = not pPlot.isOwned() or areAllies(
            pPlot.getTeam(), self.unit.getTeam()
        )
        isInFort = pPlot.getImprovementType() in tables.FORTS
        return pPlot.isCity() or (isInFort and isFriendly)

    def wasHitBy(self, number):
        """Whether an effect affected it, or else its plot, the city or a unit there, or its owner."""
        kind = self.cast.rule.effects[number - 1].kind()
        if kind == self.kind:
            related = [self]
        elif kind == PLAYERS:
            related = [self.cast.playerOf(it) for it in [self.owner()] if it != -1]
        else:
            related = self.cast.entitiesAt(kind, self.place())
        return len([it for it in related if number in it.hitBy]) > 0


class Scene(object):
    """The world as one cast sees it. Each entity has one Target."""

    def __init__(self, pCaster, isDry):
        self.isDry = isDry
        self.home = (pCaster.getX(), pCaster.getY())
        self.iOwner = pCaster.getOwner()
        self.iTeam = pCaster.getTeam()
        self.known = {}
        self.areas = {}
        self.caster = self.unitOf(pCaster)

    def targetOf(self, kind, key, real):
        if (kind, key) not in self.known:
            if self.isDry:
                real = Pretend(real)
            self.known[kind, key] = Target(self, kind, real)
        return self.known[kind, key]

    def placesIn(self, area):
        if area is world:
            return world(self)
        if area not in self.areas:
            self.areas[area] = area(self)
        return self.areas[area]

    def unitOf(self, pUnit):
        return self.targetOf(UNITS, (pUnit.getOwner(), pUnit.getID()), pUnit)

    def playerOf(self, iPlayer):
        return self.targetOf(PLAYERS, iPlayer, gc.getPlayer(iPlayer))

    def tileAt(self, place):
        return self.targetOf(TILES, place, CyMap().plot(place[0], place[1]))

    def citiesAt(self, place):
        pPlot = CyMap().plot(place[0], place[1])
        if not pPlot.isCity():
            return []
        return [self.targetOf(CITIES, place, pPlot.getPlotCity())]

    def unitsAt(self, place):
        pPlot = CyMap().plot(place[0], place[1])
        units = [self.unitOf(pPlot.getUnit(i)) for i in range(pPlot.getNumUnits())]
        return [it for it in units if not it.unit.isDelayedDeath()]

    def entitiesAt(self, kind, place):
        if kind == UNITS:
            return self.unitsAt(place)
        if kind == CITIES:
            return self.citiesAt(place)
        return [self.tileAt(place)]

    def players(self):
        slots = range(gc.getMAX_PLAYERS())
        return [self.playerOf(i) for i in slots if gc.getPlayer(i).isAlive()]

    def replaceUnit(self, target, pNew):
        """The game changes a unit's type by making a new one. To effects it stays the same."""
        target.subject = pNew
        self.known[UNITS, (pNew.getOwner(), pNew.getID())] = target

    def standingOf(self, iOwner):
        if iOwner == -1:
            return UNOWNED
        iTeam = gc.getPlayer(iOwner).getTeam()
        if iOwner == self.iOwner:
            return OWN
        if iTeam == self.iTeam:
            return TEAMMATE
        if gc.getTeam(self.iTeam).isAtWar(iTeam):
            return ENEMY
        return NEUTRAL
