//! What More Naval AI's own AI once did wrong, tried with the real spells and their Python.

use spellwright_ai::{Advisor, Weights};
use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::*;

use crate::corpus::checkout;

const OWN: PlayerId = PlayerId(0);
const ENEMY: PlayerId = PlayerId(1);
const NEUTRAL: PlayerId = PlayerId(2);
const HERE: Pos = Pos { x: 6, y: 6 };

/// Plains, with a capital far from [`HERE`].
struct Field {
    game_mod: Mod,
    world: MemoryWorld,
}

impl Field {
    fn new() -> Self {
        let game_mod = Mod::open(&checkout("mnai"), &Layers::default()).unwrap();
        let plains = game_mod.rules().names().get("TERRAIN_PLAINS").unwrap();
        let mut world = MemoryWorld::new(MapShape::flat(12, 12), Tile::new(PlotId::LAND, plains));
        for id in [OWN, ENEMY, NEUTRAL] {
            world.set_player(Player::new(id, TeamId(id.0)));
        }
        world.relation_mut(TeamId(0), TeamId(1)).at_war = true;
        let mut capital = City::new(OWN, Pos::new(0, 0));
        capital.capital = true;
        world.set_city(capital);
        Self { game_mod, world }
    }

    fn id<I: Id>(&self, key: &str) -> I {
        self.game_mod.rules().names().get(key).expect(key)
    }

    fn unit(&mut self, owner: PlayerId, at: Pos, kind: &str, promotions: &[&str]) -> Unit {
        let catalog = self.game_mod.rules().catalog();
        let mut unit = catalog.new_unit(self.id(kind), &self.world.player(owner).unwrap(), at);
        catalog.grant_all(&mut unit, promotions.iter().map(|it| self.id(it)));
        unit.id = self.world.add_unit(unit.clone());
        unit
    }

    /// Whether a spell that the unit can cast is advised.
    fn casts(&mut self, unit: &Unit, spell: &str) -> bool {
        self.world.set_unit(unit.clone());
        let (engine, weights) = (self.game_mod.engine(), Weights::default());
        assert!(engine.can_cast(&self.world, unit.id, self.id(spell)));
        let advisor = Advisor::new(engine, &weights).standing_still();
        let advice = advisor.for_unit(&self.world, unit.id);
        advice.iter().any(|it| it.spell == self.id(spell))
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_escape_is_for_the_hurt_in_danger() {
    let mut field = Field::new();
    let mut chanter = field.unit(OWN, HERE, "UNIT_CHANTER", &[]);
    assert!(!field.casts(&chanter, "SPELL_ESCAPE"));
    field.unit(ENEMY, Pos::new(7, 6), "UNIT_CHAMPION", &[]);
    assert!(!field.casts(&chanter, "SPELL_ESCAPE"));
    chanter.damage = 80;
    assert!(field.casts(&chanter, "SPELL_ESCAPE"));
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_scorch_is_for_an_enemys_land() {
    let mut field = Field::new();
    let adept = field.unit(OWN, HERE, "UNIT_ADEPT", &["PROMOTION_SUN1"]);
    for owner in [OWN, NEUTRAL, ENEMY] {
        let mut tile = field.world.tile(HERE);
        tile.owner = Some(owner);
        field.world.set_tile(HERE, tile);
        field.world.set_city(City::new(owner, Pos::new(7, 7)));
        assert_eq!(field.casts(&adept, "SPELL_SCORCH"), owner == ENEMY);
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_dispel_magic_spares_an_own_node() {
    let mut field = Field::new();
    let mage = field.unit(OWN, HERE, "UNIT_MAGE", &["PROMOTION_METAMAGIC2"]);
    let mut node = field.world.tile(HERE);
    node.bonus = Some(field.id("BONUS_MANA_FIRE"));
    node.improvement = Some(field.id("IMPROVEMENT_MANA_FIRE"));
    for (owner, at) in [(OWN, HERE), (OWN, Pos::new(1, 1)), (ENEMY, HERE)] {
        node.owner = Some(owner);
        field.world.set_tile(at, node);
        assert_eq!(field.casts(&mage, "SPELL_DISPEL_MAGIC"), owner == ENEMY);
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_flesh_golem_gets_no_hero_and_no_veteran() {
    let mut field = Field::new();
    field.unit(OWN, HERE, "UNIT_FLESH_GOLEM", &[]);
    let arts = [
        "PROMOTION_COMBAT1",
        "PROMOTION_COMBAT2",
        "PROMOTION_COMBAT3",
    ];
    for kind in ["UNIT_BAMBUR", "UNIT_CHAMPION"] {
        let mut unit = field.unit(OWN, HERE, kind, &arts);
        unit.level = 4;
        assert!(!field.casts(&unit, "SPELL_ADD_TO_FLESH_GOLEM"), "{kind}");
    }
}
