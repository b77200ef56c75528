//! A small mod, a small world, and a short way to write spells for them.

use spellwright_ai::{Advice, Advisor, Weights};
use spellwright_core::language::SpellDefinition;
use spellwright_core::*;

pub const OWN: PlayerId = PlayerId(0);
pub const FRIEND: PlayerId = PlayerId(1);
pub const ENEMY: PlayerId = PlayerId(2);
pub const NEUTRAL: PlayerId = PlayerId(3);

pub fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y)
}

fn catalog() -> Catalog {
    let mut it = Catalog::default();
    let terrains = [
        ("GRASS", [2, 0, 0]),
        ("PLAINS", [1, 1, 0]),
        ("TUNDRA", [0, 0, 0]),
        ("SNOW", [0, 0, 0]),
        ("DESERT", [0, 0, 0]),
    ];
    for (name, yields) in terrains {
        let id: TerrainId = it.add(&format!("TERRAIN_{name}"));
        (it.terrains[id].yields.base, it.terrains[id].movement) = (yields, 1);
    }
    let forest: FeatureId = it.add("FEATURE_FOREST");
    it.features[forest].movement = 2;
    let road: RouteId = it.add("ROUTE_ROAD");
    (it.routes[road].movement, it.routes[road].flat_movement) = (20, 20);
    let farm: ImprovementId = it.add("IMPROVEMENT_FARM");
    for (name, food) in [
        ("CORN", 1),
        ("WHEAT", 0),
        ("RICE", 2),
        ("RAW", 0),
        ("FIRE", 0),
    ] {
        let id: BonusId = it.add(&format!("BONUS_{name}"));
        it.bonuses[id].yields = [food, 0, 0];
        it.improvements[farm]
            .connects
            .extend(Some(id).filter(|_| name != "RAW"));
    }
    let crafter: UnitCombatId = it.add("UNITCOMBAT_ANY");
    for (name, strength, moves) in [
        ("MAGE", 3, 2),
        ("WARRIOR", 4, 1),
        ("HERO", 8, 1),
        ("GOLEM", 4, 1),
        ("WOLF", 3, 1),
    ] {
        let (id, class): (UnitTypeId, UnitClassId) = (
            it.add(&format!("UNIT_{name}")),
            it.add(&format!("UNITCLASS_{name}")),
        );
        let info = &mut it.units[id];
        (info.strength, info.defence, info.moves) = (strength, strength, moves);
        (info.class, info.combat) = (Some(class), Some(crafter));
        it.unit_limits[class].world = (name == "HERO").then_some(1);
        it.usual_units[class] = Some(id);
    }
    let promotions: [(&str, &[(&str, i32)]); 5] = [
        ("STRONG", &[("iCombatPercent", 30)]),
        ("WEAK", &[("iCombatPercent", -30)]),
        ("HASTED", &[("iMovesChange", 1), ("iExpireChance", 100)]),
        ("PAINTED", &[("iWarPaint", 1)]),
        ("HIDDEN", &[]),
    ];
    for (name, stats) in promotions {
        let id: PromotionId = it.add(&format!("PROMOTION_{name}"));
        it.promotions[id].stats = stats.iter().copied().collect();
        it.promotions[id].invisible = name == "HIDDEN";
    }
    it
}

pub struct Board {
    pub rules: Ruleset,
    pub world: MemoryWorld,
    pub weights: Weights,
}

impl Board {
    /// Four players on eleven by eleven tiles of grass.
    pub fn new() -> Self {
        let catalog = catalog();
        let grass = catalog.names.search("grass").unwrap();
        let mut world = MemoryWorld::new(MapShape::flat(11, 11), Tile::new(PlotId::LAND, grass));
        for (player, team) in [(OWN, 0), (FRIEND, 0), (ENEMY, 1), (NEUTRAL, 2)] {
            world.set_player(Player::new(player, TeamId(team)));
        }
        world.relation_mut(TeamId(0), TeamId(1)).at_war = true;
        Self {
            rules: Ruleset::new(catalog),
            world,
            weights: Weights::default(),
        }
    }

    /// Adds a spell for mages, from tags such as `"ENTITY_UNIT; iDamage=20; bFinal"`.
    pub fn spell(&mut self, tags: &str, effects: &[&str]) -> SpellId {
        self.spell_for_anyone(&format!("UnitPrereq=UNIT_MAGE; {tags}"), effects)
    }

    pub fn spell_for_anyone(&mut self, tags: &str, effects: &[&str]) -> SpellId {
        let effects: Vec<_> = effects.iter().map(|it| pairs(it)).collect();
        let effects: Vec<_> = effects.iter().map(Vec::as_slice).collect();
        let written =
            SpellDefinition::from_tags(&mut self.rules.catalog_mut().names, &pairs(tags), &effects);
        let key = format!("SPELL_{}", self.rules.spells().count());
        self.rules.define_spell(&key, written.unwrap()).unwrap()
    }

    pub fn id<I: Id>(&self, name: &str) -> I {
        self.rules.names().search(name).unwrap()
    }

    pub fn unit(&mut self, kind: &str, owner: PlayerId, at: Pos) -> UnitId {
        let mut parts = kind.split('+');
        let mut unit = Unit::new(self.id(parts.next().unwrap()), owner, at);
        unit.promotions = parts.map(|it| self.id(it)).collect();
        self.world.add_unit(unit)
    }

    pub fn edit_unit(&mut self, id: UnitId, edit: impl FnOnce(&mut Unit)) {
        let mut unit = self.world.unit(id).unwrap().into_owned();
        edit(&mut unit);
        self.world.set_unit(unit);
    }

    pub fn edit_tile(&mut self, at: Pos, edit: impl FnOnce(&mut Tile, &Self)) {
        let mut tile = self.world.tile(at);
        edit(&mut tile, self);
        self.world.set_tile(at, tile);
    }

    pub fn terrain(&mut self, at: Pos, name: &str) {
        self.edit_tile(at, |tile, board| tile.terrain = board.id(name));
    }

    pub fn farm(&mut self, at: Pos, bonus: &str) {
        self.edit_tile(at, |tile, board| {
            (tile.bonus, tile.improvement) = (Some(board.id(bonus)), Some(board.id("farm")))
        });
    }

    /// A capital that owns all tiles within three steps.
    pub fn city(&mut self, owner: PlayerId, at: Pos) {
        let mut city = City::new(owner, at);
        city.capital = true;
        self.world.set_city(city);
        for near in self.world.map().square(at, 3) {
            self.edit_tile(near, |tile, _| tile.owner = Some(owner));
        }
    }

    pub fn advisor(&self) -> Advisor<'_> {
        Advisor::new(Engine::new(&self.rules), &self.weights)
    }

    pub fn best(&self, unit: UnitId) -> Option<Advice> {
        self.advisor()
            .for_unit(&self.world, unit)
            .into_iter()
            .next()
    }

    pub fn best_standing(&self, unit: UnitId) -> Option<Advice> {
        self.advisor()
            .standing_still()
            .for_unit(&self.world, unit)
            .into_iter()
            .next()
    }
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
