//! A small mod, a small world, and a short way to write a spell for them.

mod catalog;
mod hooks;

use std::fmt;

use spellwright_core::language::{SpellDefinition, ValueError};
use spellwright_core::*;

pub use catalog::catalog;
pub use hooks::Hooks;

pub const CASTER: UnitId = UnitId(0);
pub const OWN: PlayerId = PlayerId(0);
pub const TEAMMATE: PlayerId = PlayerId(1);
pub const ENEMY: PlayerId = PlayerId(2);
pub const NEUTRAL: PlayerId = PlayerId(3);
/// Where the caster of [`Trial::new`] stands, and two tiles next to it.
pub const HERE: Pos = Pos::new(2, 2);
pub const WEST: Pos = Pos::new(1, 2);
pub const EAST: Pos = Pos::new(3, 2);

/// One spell and a world to cast it in.
pub struct Trial {
    pub rules: Ruleset,
    pub spell: SpellId,
    pub world: MemoryWorld,
    text: String,
}

/// Reads tags such as `"ENTITY_UNIT; iDamage=20; bFinal"`.
pub fn definition(
    names: &mut Names,
    spell: &str,
    effects: &[impl AsRef<str>],
) -> Result<SpellDefinition, ValueError> {
    let effects: Vec<_> = effects.iter().map(|it| pairs(it.as_ref())).collect();
    let effects: Vec<_> = effects.iter().map(Vec::as_slice).collect();
    SpellDefinition::from_tags(names, &pairs(spell), &effects)
}

fn pairs(tags: &str) -> Vec<(&str, &str)> {
    let tags = tags.split(';').map(str::trim).filter(|tag| !tag.is_empty());
    tags.map(|tag| match tag.split_once('=') {
        Some(pair) => pair,
        None if tag.starts_with("ENTITY_") => ("TargetEntity", tag),
        None if tag.starts_with("SPELLTARGET_") => ("TargetType", tag),
        None => (tag, "1"),
    })
    .collect()
}

impl Trial {
    /// A mage in the middle of five by five tiles of grass.
    pub fn new(spell: &str, effects: &[&str]) -> Self {
        Self::on(MapShape::flat(5, 5), spell, effects)
    }

    pub fn on(map: MapShape, spell: &str, effects: &[&str]) -> Self {
        let trial = Self::without_caster(catalog(), map, spell, effects);
        let mut trial = trial.expect("the spell is valid");
        trial.add_unit("mage", OWN, HERE);
        trial
    }

    /// Four players on bare grass, unless the tags make no valid spell.
    pub fn without_caster(
        mut catalog: Catalog,
        map: MapShape,
        spell: &str,
        effects: &[impl AsRef<str>],
    ) -> Option<Self> {
        let written = definition(&mut catalog.names, spell, effects).unwrap();
        let grass = catalog.names.search("grass").unwrap();
        let mut world = MemoryWorld::new(map, Tile::new(PlotId::LAND, grass));
        for (player, team) in [(OWN, 0), (TEAMMATE, 0), (ENEMY, 1), (NEUTRAL, 2)] {
            world.set_player(Player::new(player, TeamId(team)));
        }
        world.relation_mut(TeamId(0), TeamId(1)).at_war = true;

        let mut rules = Ruleset::new(catalog);
        let effects: Vec<&str> = effects.iter().map(AsRef::as_ref).collect();
        Some(Self {
            text: format!("{spell:?} {effects:#?}"),
            spell: rules.define_spell("SPELL_TRIAL", written).ok()?,
            rules,
            world,
        })
    }

    pub fn id<I: Id>(&self, name: &str) -> I {
        self.rules.names().search(name).unwrap()
    }

    pub fn add_unit(&mut self, unit_type: &str, owner: PlayerId, at: Pos) -> UnitId {
        let owner = self.world.player(owner).unwrap();
        let catalog = self.rules.catalog();
        let unit = catalog.new_unit(self.id(unit_type), &owner, at);
        self.world.add_unit(unit)
    }

    pub fn add_capital(&mut self, owner: PlayerId, at: Pos) {
        let mut city = City::new(owner, at);
        city.capital = true;
        self.world.set_city(city);
    }

    pub fn edit_unit(&mut self, id: UnitId, edit: impl FnOnce(&mut Unit)) {
        let mut unit = self.unit(id);
        edit(&mut unit);
        self.world.set_unit(unit);
    }

    pub fn promote(&mut self, id: UnitId, promotions: &[&str]) {
        let ids: Vec<PromotionId> = promotions.iter().map(|it| self.id(it)).collect();
        self.edit_unit(id, |unit| unit.promotions.extend(ids));
    }

    pub fn unit(&self, id: UnitId) -> Unit {
        self.world.unit(id).expect("the unit lives").into_owned()
    }

    pub fn promotions(&self, id: UnitId) -> Vec<&str> {
        let name = |promotion| self.rules.names().name(promotion);
        self.unit(id).promotions.iter().map(name).collect()
    }

    pub fn stack(&self, at: Pos) -> Vec<UnitId> {
        <dyn World>::stack(&self.world, at)
    }

    pub fn engine(&self) -> Engine<'_> {
        Engine::new(&self.rules)
    }

    pub fn verdict(&self, scripts: &dyn Scripts) -> Verdict {
        let engine = self.engine().with_scripts(scripts);
        engine.verdict(&self.world, CASTER, self.spell)
    }

    pub fn preview(&self, scripts: &dyn Scripts) -> Preview {
        let engine = self.engine().with_scripts(scripts);
        engine.preview(&self.world, CASTER, self.spell)
    }

    pub fn changes(
        &self,
        scripts: &dyn Scripts,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Change>, CastError> {
        let engine = self.engine().with_scripts(scripts);
        engine.cast(&self.world, CASTER, self.spell, dice)
    }

    /// Casts with the best of luck and applies the changes.
    pub fn cast(&mut self) {
        self.cast_with(&NoScripts, ForcedDice::default());
    }

    pub fn cast_with(&mut self, scripts: &dyn Scripts, mut dice: impl Dice) {
        let changes = self.changes(scripts, &mut dice).unwrap();
        self.world.apply(&changes);
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64) {
    let is_close = (actual - expected).abs() < 1e-9;
    assert!(is_close, "{actual} is not {expected}");
}
