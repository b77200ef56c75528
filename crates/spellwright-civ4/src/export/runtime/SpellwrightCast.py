"""How a spell is cast: the dry run, the order of its effects, resistance and war."""

import SpellwrightTables as tables
from CvPythonExtensions import CyGame, WarPlanTypes
from SpellwrightWorld import (
    CASTER,
    NEUTRAL,
    NEW_UNITS,
    NOTHING,
    PLAYERS,
    UNITS,
    Scene,
    areAllies,
    gc,
    here,
    idOf,
    promotionsOf,
    scaled,
)

# Which targets come first.
LAST, STRONGEST, WEAKEST = range(3)


class Options(object):
    """Takes keyword arguments in the place of its class's defaults."""

    def configure(self, options):
        for name in options:
            setattr(self, name, options[name])


class Rule(Options):
    """One spell, for one caster. The game calls canCast and cast."""

    area = staticmethod(here)
    # A test of the caster, for what the spell's XML cannot ask.
    needs = None
    needsTarget = True
    firstEffectOnly = False
    isAbility = False
    marksCaster = True
    resistEachEffect = False
    hiddenAreEnemies = False
    cost = 0
    # The XML has no cost, so the gold is taken here.
    paysItself = False
    # After its delay it lands only if it still could be cast.
    isRechecked = False

    def __init__(self, pCaster, szSpell, effects, **options):
        self.pCaster = pCaster
        self.eSpell = idOf(szSpell)
        self.effects = effects
        self.configure(options)

    def canCast(self):
        trial = Cast(self, True)
        return bool((not self.needs or self.needs(trial.caster)) and trial.hasReason())

    def cast(self):
        if self.isRechecked:
            trial = Cast(self, True)
            if not (trial.canPay() and trial.hasReason()):
                if self.marksCaster:
                    self.pCaster.setHasCasted(False)
                return
        Cast(self, False).perform()


class Effect(Options):
    """What is done to each of some targets."""

    # Instead of the rule's.
    area = None
    order = None
    where = None
    ignoresImmunity = False
    minTargets = 1
    maxTargets = None
    chance = 100
    isResistable = False
    causesWar = False
    isFinal = False
    do = ()
    # The mod's own Python: on each affected target, on all of them, and once in any case.
    forEach = None
    forAll = None
    result = None
    # Its part in the dry run.
    isRequired = True
    isForbidden = False
    isReason = True
    # The spell's XML does it, so it runs here only in the dry run.
    byGame = False

    def __init__(self, whom, **options):
        self.whom = whom
        self.configure(options)

    def kind(self):
        if self.whom in (CASTER, NEW_UNITS, NOTHING):
            return UNITS
        return self.whom

    def accepts(self, it):
        if self.whom == UNITS and not self.ignoresImmunity:
            if it.unit.getUnitType() in tables.OBJECTS:
                return False
            if it.unit.isImmuneToMagic() and not it.cast.rule.isAbility:
                return False
        if self.where and not self.where(it):
            return False
        deeds = [part for part in self.do if part.isDeed]
        if not deeds or self.forEach or self.forAll:
            return True
        return len([part for part in deeds if part.wouldChange(it)]) > 0


class Cast(Scene):
    """One cast, or a dry run of it: then no dice are rolled and the game stays as it is."""

    def __init__(self, rule, isDry):
        Scene.__init__(self, rule.pCaster, isDry)
        self.rule = rule
        self.tried = [0] * len(rule.effects)
        self.hits = [0] * len(rule.effects)
        self.created = []
        self.provoked = set()
        # What the caster lends is read now, so the spell goes on if it dies.
        self.isMasked = rule.pCaster.isHiddenNationality()
        self.promotions = []
        if not isDry:
            self.promotions = promotionsOf(rule.pCaster)

    def price(self):
        return scaled(self.rule.cost, tables.COST_PERCENT)

    def canPay(self):
        return self.rule.cost <= 0 or self.caster.player.getGold() >= self.price()

    def hasHit(self, number):
        return self.hits[number - 1] >= self.rule.effects[number - 1].minTargets

    def roll(self, iLeast, iSides):
        if self.isDry:
            return iLeast
        return iLeast + CyGame().getSorenRandNum(iSides, "Spell amount")

    def targets(self, effect):
        if effect.whom == CASTER:
            found = [self.caster]
        elif effect.whom in (NEW_UNITS, NOTHING):
            found = []
        elif effect.whom == PLAYERS:
            found = self.players()
        else:
            places = self.placesIn(effect.area or self.rule.area)
            found = (it for at in places for it in self.entitiesAt(effect.whom, at))
        if effect.order == LAST:
            return list(found)[::-1]
        if effect.order is not None:
            return sorted(found, key=might, reverse=effect.order == STRONGEST)
        return found

    def hasReason(self):
        """Each required effect must affect something, no forbidden one may, and one must be a reason."""
        rule, effects = self.rule, self.rule.effects
        if rule.marksCaster:
            self.caster.unit.setHasCasted(True)
        if rule.cost:
            self.caster.player.changeGold(-self.price())
        if not self.placesIn(rule.area):
            return False

        tests = [i for i, it in enumerate(effects) if it.isRequired or it.isForbidden]
        lastTest = max([-1] + tests)
        hasReason = not rule.needsTarget
        for index, effect in enumerate(effects):
            if hasReason and index > lastTest:
                break
            decides = index >= lastTest and (hasReason or effect.isReason)
            for it in self.targets(effect):
                self.apply(index, it)
                if decides and self.hasHit(index + 1):
                    break
            isHit = effect.result is not None or self.hasHit(index + 1)
            if (effect.isForbidden and isHit) or (effect.isRequired and not isHit):
                return False
            hasReason = hasReason or (isHit and effect.isReason)
        return hasReason

    def perform(self):
        rule = self.rule
        if rule.paysItself:
            self.caster.player.changeGold(-self.price())
        # The targets are fixed first, with their chances to resist.
        plan = []
        for index, effect in enumerate(rule.effects):
            if not effect.byGame:
                plan.append((index, effect, list(self.targets(effect))))
        for _, effect, targets in plan:
            if effect.isResistable:
                for it in targets:
                    it.resistChance = it.unit.getResistChance(rule.pCaster, rule.eSpell)

        for index, effect, targets in plan:
            affected = [it for it in targets if self.apply(index, it)]
            if effect.forEach:
                for it in affected:
                    if not it.unit.isDelayedDeath():
                        effect.forEach(it.subject, [it.subject])
            left = [it.subject for it in affected if not it.unit.isDelayedDeath()]
            if effect.forAll and left:
                effect.forAll(left)
            if effect.result:
                effect.result()

        # Wars come last, so that no effect sees them.
        for iTeam in sorted(self.provoked):
            gc.getTeam(self.iTeam).declareWar(iTeam, False, WarPlanTypes.WARPLAN_TOTAL)

    def apply(self, index, it):
        """Tries an effect on a target, and tells whether it was affected."""
        effect = self.rule.effects[index]
        if it.isDone or it.unit.isDelayedDeath() or not effect.accepts(it):
            return False
        if self.rule.firstEffectOnly and sum(self.tried[:index]) > 0:
            return False
        if self.tried[index] == effect.maxTargets:
            return False
        self.tried[index] += 1
        if not self.isDry and not self.takes(effect, it):
            return False

        iOld = len(self.created)
        for part in effect.do:
            if not it.isDone and part.wouldChange(it):
                part.apply(it)
        self.hits[index] += 1
        it.hitBy.append(index + 1)
        it.isDone = it.isDone or effect.isFinal
        if effect.whom != NEW_UNITS:
            for new in self.created[iOld:]:
                self.finish(index + 1, new)
        return True

    def finish(self, index, new):
        effects = self.rule.effects
        while index < len(effects) and effects[index].whom == NEW_UNITS:
            self.apply(index, new)
            index += 1

    def takes(self, effect, it):
        if effect.chance < 100:
            if CyGame().getSorenRandNum(100, "Spell chance") >= effect.chance:
                return False
        if effect.causesWar:
            self.provoked.update(self.victims(it))
        return not (effect.isResistable and self.resists(it))

    def resists(self, it):
        pCaster, eSpell = self.rule.pCaster, self.rule.eSpell
        if self.rule.resistEachEffect:
            return it.unit.isResisted(pCaster, eSpell)
        if it.hasResisted is None and not it.isCaster():
            # The game's own roll tells both players, but knows only the chance of the moment.
            if it.unit.getResistChance(pCaster, eSpell) == it.resistChance:
                it.hasResisted = it.unit.isResisted(pCaster, eSpell)
            else:
                iRoll = CyGame().getSorenRandNum(100, "Spell resistance")
                it.hasResisted = iRoll < it.resistChance
        return it.hasResisted

    def victims(self, it):
        """The team with which touching a target starts a war, if there is one."""
        if self.isMasked or it.unit.isHiddenNationality():
            return []
        if self.standingOf(it.owner()) != NEUTRAL:
            return []
        iTeam = it.player.getTeam()
        if areAllies(self.iTeam, iTeam) or it.team.isPermanentWarPeace(self.iTeam):
            return []
        return [iTeam]


def might(it):
    if it.kind == UNITS:
        return it.unit.baseCombatStr() * it.unit.currHitPoints()
    if it.subject is it.city:
        return it.city.getPopulation()
    return 0
