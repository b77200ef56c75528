//! The rare spells for which a person should look at the translation.

use spellwright_core::{Catalog, PromotionId};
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
    let changed = |step: &Step| {
        [
            step.promotions("AddPromotion"),
            step.promotions("RemovePromotion"),
        ]
        .concat()
    };
    let lends = |&promotion: &PromotionId| {
        let info = &catalog.promotions[promotion];
        (info.spell_damage_modifier != 0 && source.has("iDamage"))
            || (info.caster_resist_modifier != 0 && steps.iter().any(Step::rolls_resistance))
    };
    let is_undecided = !reasons::has_one_anyway(source) && reasons::only_one(steps).is_none();
    let additions = steps
        .iter()
        .filter(|it| it.has("AddPromotion") && it.rolls_resistance());
    let may_provoke = any(&|it| it.has("bDamageCausesWar"));

    let cases = [
        (
            "CreateUnitType",
            any(&|it| it.has("bSummon"))
                && any(&|it| it.reach == Reach::Square && it.reaches_the_caster()),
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
