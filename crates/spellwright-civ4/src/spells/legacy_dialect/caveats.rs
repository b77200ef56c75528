//! The rare spells for which a person should look at the translation.

use spellwright_core::{Catalog, MAX_HIT_POINTS, PromotionId, UnitTypeId};
use spellwright_source::Diagnostic;

use super::source::Source;
use super::steps::{Reach, Step};
use super::{reasons, tags};

const INEXACT: &str = "inexact-translation";

pub fn of(
    source: &Source,
    steps: &[Step],
    needs_no_target: bool,
    catalog: &Catalog,
) -> Vec<Diagnostic> {
    let any = |test: &dyn Fn(&Step) -> bool| steps.iter().any(test);
    let is_wide = source.number("iRange") > 0;
    let changed = |step: &Step| {
        [
            step.promotions("AddPromotion"),
            step.promotions("RemovePromotion"),
        ]
        .concat()
    };
    let lends = |&promotion: &PromotionId| {
        let info = &catalog.promotions[promotion];
        ((info.spell_damage_modifier != 0 || info.hidden_nationality) && source.has("iDamage"))
            || (info.caster_resist_modifier != 0 && steps.iter().any(Step::rolls_resistance))
    };
    let is_undecided = !reasons::has_one_anyway(source) && reasons::only_one(steps).is_none();
    let additions = steps
        .iter()
        .filter(|it| it.has("AddPromotion") && it.rolls_resistance());
    let may_provoke = any(&|it| it.has("bDamageCausesWar"));
    // Beside an enemy a summon steps aside, into the ring.
    let reaches_summons = |step: &Step| {
        let is_near = step.reach == Reach::Square || (step.reach == Reach::Ring && is_wide);
        is_near && !step.has("bImmunePlayer")
    };
    let mut after_conversion = steps.iter().skip_while(|it| !it.has("bUpgrade"));
    let rolls_after_conversion =
        after_conversion.any(|it| it.has("iDamage") || it.rolls_resistance());
    let new_type = source.id::<UnitTypeId>("ConvertUnitType");
    let converts_to_a_mutant =
        new_type
            .zip(catalog.defines.mutated_promotion)
            .is_some_and(|(new_type, mutated)| {
                catalog.units[new_type].free_promotions.contains(mutated)
            });
    let may_kill =
        source.number("iDamage") > 0 && source.number("iDamageLimit") >= MAX_HIT_POINTS && is_wide;
    let may_be_impossible = source.has("CreateUnitType")
        || source.has("ConvertUnitType")
        || source.number("iChangePopulation") < 0;
    let added = steps.iter().flat_map(|it| it.promotions("AddPromotion"));
    let races = added.filter(|&it| catalog.promotions[it].race);

    let cases = [
        (
            "CreateUnitType",
            any(&|it| it.has("bSummon")) && any(&reaches_summons),
            "in the game the spell's later steps reach its new summons too; here they do not",
        ),
        (
            "CreateUnitType",
            source.has("CreateUnitType") && !any(&|it| it.has("bSummon")),
            "without an `iCreateUnitNum` the game creates nothing; here a temporary caster of that type may cast it too",
        ),
        (
            tags::ADDED[0],
            additions.count() > 1,
            "in the game a unit resists these promotions with one roll; here those that need a wound have their own",
        ),
        (
            "Type",
            any(&|it| it.reaches_the_caster() && changed(it).iter().any(lends)),
            "in the game what the spell does to its caster's promotions counts for its later rolls; here it does not",
        ),
        (
            tags::REMOVED[0],
            is_undecided && any(&|it| it.unmasks(catalog)),
            "in the game removing hidden nationality is no reason to cast beside an enemy; here it is",
        ),
        (
            "bRemoveHasCasted",
            source.has("bRemoveHasCasted") && source.has("ConvertUnitType"),
            "in the game this frees only the unit that the conversion has replaced; here it frees the new one",
        ),
        (
            "iDamage",
            may_provoke && (source.has("bImmuneEnemy") || source.has("bDispel")),
            "in the game a war that this starts makes enemies for the rest of the cast; here it comes last",
        ),
        (
            "ConvertUnitType",
            rolls_after_conversion,
            "in the game the later rolls are those of the replaced unit, which has given up its equipment; here it still has it",
        ),
        (
            "ConvertUnitType",
            converts_to_a_mutant,
            "in the game a caster that is mutated already rolls its mutations again; here it does not",
        ),
        (
            "ConvertUnitType",
            new_type.is_some() && new_type == source.id("UnitPrereq"),
            "only a unit of this very type may cast it, so nobody can; the game hides it, and here it may show as disabled",
        ),
        (
            "iDamageLimit",
            may_kill
                && ["iImmobileTurns", "bPush", "bDispel"]
                    .iter()
                    .any(|it| source.has(it)),
            "in the game the later steps still reach a unit that this has killed, before it drops its equipment or is reborn; here they do not",
        ),
        (
            "bPush",
            source.has("bPush") && source.number("iRange") > 1,
            "in the game a unit that lands within the range can be pushed again; here each is pushed once",
        ),
        (
            "bPush",
            source.has("bPush") && source.has("bDispel") && is_wide,
            "in the game a unit that is pushed out of range is not dispelled; here it is",
        ),
        (
            "PyAlternateReq",
            source.has("PyAlternateReq") && may_be_impossible,
            "in the game a summon, conversion or loss of population that this allows happens even against its rules; here it is left out",
        ),
        (
            "PyAlternateReq",
            ["PyAlternateReq", "bRemoveHasCasted", "bHasCasted"]
                .iter()
                .all(|it| source.has(it)),
            "in the game a temporary caster that this lets cast is marked as having cast; here it is not",
        ),
        (
            tags::ADDED[0],
            races.count() > 1,
            "in the game a race that the next one replaces at once is a reason to cast; here it is not",
        ),
        (
            "iDamage",
            source.number("iDamage") < 0,
            "in the game a negative number wraps round to a huge one; here it deals no damage",
        ),
        (
            "iRange",
            source.number("iRange") < 0,
            "in the game a negative range reaches no unit; here it is 0",
        ),
    ];
    let place = |name| {
        source
            .element(name)
            .or_else(|| source.first_element())
            .map(|it| it.name_location())
    };
    let found = cases.into_iter().filter(|&(_, applies, _)| applies);
    let mut caveats: Vec<Diagnostic> = found
        .filter_map(|(name, _, message)| Some(Diagnostic::warning(INEXACT, place(name)?, message)))
        .collect();

    let has_no_reason = !needs_no_target
        && !source.has("PyAlternateReq")
        && steps.iter().all(|it| it.has("bSideEffect"));
    if let Some(place) = place("Type").filter(|_| has_no_reason) {
        let message =
            "none of the tags that the shipped game knows gives a reason to cast this spell";
        caveats.push(Diagnostic::warning("no-reason-to-cast", place, message));
    }
    caveats
}
