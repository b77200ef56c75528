//! Mods whose numbers or shape would cost without bound if they were followed naively.

use spellwright_core::*;

use crate::fixture::*;

/// A ring spell with 65,535 outcomes for each of some enemies.
fn lottery(enemies: usize) -> Preview {
    let effect = "ENTITY_UNIT; iSetLevel=2; iRandomAmount=65535";
    let mut trial = Trial::new("SPELLTARGET_RING", &[effect]);
    for _ in 0..enemies {
        trial.add_unit("warrior", ENEMY, EAST);
    }
    trial.preview(&NoScripts)
}

#[test]
fn one_wide_roll_is_followed_exactly() {
    let preview = lottery(1);
    assert!(preview.is_exact());
    let changes = preview.outcomes[0].changes();
    assert_eq!(changes.len(), 65_535);
    assert_close(changes.iter().map(|it| it.1).sum(), 1.0);
}

#[test]
fn many_wide_rolls_are_sampled() {
    assert_eq!(lottery(4).samples, Some(10_000));
}

#[test]
fn a_long_ladder_of_promotions_is_climbed_once() {
    let mut catalog = catalog();
    let adept: UnitCombatId = catalog.names.search("adept").unwrap();
    let mut ranks: Vec<PromotionId> = Vec::new();
    for number in 0..200 {
        let rank: PromotionId = catalog.add(&format!("PROMOTION_RANK{number}"));
        let needs = &mut catalog.promotions[rank].prereqs;
        needs.combats.insert(adept);
        needs.all_of = ranks.iter().rev().take(2).copied().collect();
        ranks.push(rank);
    }
    // The lowest rank cannot be bought.
    catalog.promotions[ranks[0]].prereqs.min_level = -1;

    let spell = "PromotionPrereq1=PROMOTION_RANK199";
    let effects = ["ENTITY_UNIT; bKill"];
    let trial = Trial::without_caster(catalog, MapShape::flat(1, 1), spell, &effects).unwrap();
    let analysis = Analysis::new(&trial.rules, trial.rules.spell(trial.spell).unwrap(), None);
    assert!(analysis.why_no_caster(&|_| false).is_some());
    assert_eq!(analysis.why_no_caster(&|it| it == ranks[0]), None);
}
