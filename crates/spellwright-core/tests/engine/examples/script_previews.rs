//! Previews of spells whose scripts roll, reach far or cannot be run.

use spellwright_core::*;

use crate::fixture::*;

const ON_CASTER: &str = "ENTITY_UNIT; bCasterOnly; PyUnitEffect=f()";

fn preview_with(trial: &Trial, script: impl Fn(&mut Casting, Entity)) -> Preview {
    trial.preview(&Hooks {
        effect: &|casting, targets| {
            targets.iter().for_each(|&target| script(casting, target));
            Ok(())
        },
        ..Hooks::default()
    })
}

fn flip(casting: &mut Casting, entity: Entity) -> bool {
    casting.roll(Purpose::Script, entity, Odds::Percent(50)) == 1
}

#[test]
fn the_rolls_of_a_script_are_followed_exactly() {
    let effect = "ENTITY_UNIT; iSuccessChance=60; PyUnitEffect=gamble(pUnit)";
    let mut trial = Trial::new("SPELLTARGET_RING", &[effect]);
    let crowd = [(); 20].map(|()| trial.add_unit("warrior", ENEMY, EAST));
    let preview = preview_with(&trial, |casting, target| {
        let roll = casting.roll(Purpose::Script, target, Odds::Below(4));
        if let (0, Entity::Unit(id)) = (roll, target) {
            casting.kill(id);
        }
    });
    assert!(preview.is_exact() && preview.gaps.is_empty());
    for id in crowd {
        let damage = preview.outcome(Entity::Unit(id)).and_then(Outcome::damage);
        assert_close(damage.unwrap().death, 0.15);
    }
}

#[test]
fn a_script_that_rolls_until_it_succeeds_is_sampled() {
    let preview = preview_with(&Trial::new("", &[ON_CASTER]), |casting, target| {
        let misses = (0..1000).take_while(|_| !flip(casting, target)).count();
        assert!(misses < 1000, "an endless loop would never have ended");
        if misses > 0 {
            casting.kill(CASTER);
        }
    });
    assert!(!preview.is_exact());
    assert!((preview.outcomes[0].chance() - 0.5).abs() < 0.025);
}

#[test]
fn a_unit_that_a_script_may_put_on_either_tile_is_created_once() {
    let effects = [ON_CASTER, "ENTITY_TILE; ConvertFeature=FEATURE_FOREST"];
    let trial = Trial::new("SPELLTARGET_RING", &effects);
    let preview = preview_with(&trial, |casting, target| {
        let at = if flip(casting, target) { WEST } else { EAST };
        casting.create(Unit::new(trial.id("wolf"), OWN, at));
    });
    let places: Vec<_> = preview.creations.iter().map(|it| (it.0.at, it.1)).collect();
    assert_eq!(places, [(WEST, 0.5), (EAST, 0.5)]);
}

#[test]
fn a_script_can_declare_a_war_only_once() {
    let preview = preview_with(&Trial::new("", &[ON_CASTER]), |casting, _| {
        for team in [0, 1, 2, 2] {
            casting.change(Change::War(TeamId(0), TeamId(team)));
        }
    });
    assert_eq!(preview.wars, [(TeamId(2), 1.0)]);
}

#[test]
fn a_callback_that_cannot_be_run_is_a_gap_beside_the_rest() {
    let effect = "ENTITY_TILE; ConvertFeature=FEATURE_FOREST; PyTileEffect=bless(pPlot)";
    let preview = Trial::new("SPELLTARGET_RING", &[effect]).preview(&NoScripts);
    let gaps: Vec<_> = preview.gaps.iter().map(ToString::to_string).collect();
    assert_eq!(gaps, ["PyTileEffect `bless(pPlot)` cannot be run"]);
    assert_eq!(preview.outcomes.len(), 8);
}

#[test]
fn an_unknown_requirement_leaves_the_odds_and_an_unknown_area_does_not() {
    let kill = ["ENTITY_UNIT; bKill"];
    let preview = Trial::new("PyRequirement=f()", &kill).preview(&NoScripts);
    assert_eq!(preview.verdict.state, Castability::Unknown);
    assert_eq!(preview.outcomes.len(), 1);

    let preview = Trial::new("SPELLTARGET_PYTHON; PyTargetTiles=f()", &kill).preview(&NoScripts);
    assert!(preview.area.is_empty() && preview.outcomes.is_empty());
    assert_eq!(preview.gaps[0].tag, "PyTargetTiles");
}
