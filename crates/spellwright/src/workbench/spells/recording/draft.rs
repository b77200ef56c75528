//! The TOML of a recorded test.

use spellwright_core::{
    Castability, Change, Entity, ForcedDice, Holder, Id, IdSet, MemoryWorld, Outcome, Player, Pos,
    Preview, SpellId, Tile, Unit, UnitId, World,
};

use crate::situation::Situation;

/// Of each kind. More would make a test of a world-wide spell unreadable.
const MOST_EXPECTATIONS: usize = 40;
/// Sampled odds shift a little when the world is built in another way.
const SAMPLING_ERROR: f64 = 0.1;

/// The keys of an inline table, with their values in TOML.
type Fields = Vec<(&'static str, String)>;

pub struct Draft<'a> {
    pub situation: &'a Situation,
    pub caster: UnitId,
    pub spell: SpellId,
    /// Whether its scenario is the world as it is now, rather than as it began.
    pub is_snapshot: bool,
    pub sets_difficulty: bool,
}

impl Draft<'_> {
    pub fn text(&self, name: &str, scenario: &str) -> String {
        let (world, engine) = (&self.situation.world, self.situation.game_mod.engine());
        let preview = engine.preview(world, self.caster, self.spell);
        let cities = preview.outcomes.iter().filter_map(|it| match it.entity {
            Entity::City(at) => Some(vec![("name", quoted(&at.to_string())), ("at", pair(at))]),
            _ => None,
        });
        let mut lines = vec![
            "[[test]]".to_owned(),
            format!("name = {}", quoted(name)),
            format!("spell = {}", self.id(Some(self.spell))),
            format!("scenario = {}", quoted(scenario)),
        ];
        lines.extend(list("players", self.players()));
        lines.extend(list("cities", cities));
        lines.extend(list("units", self.units()));
        lines.extend([
            String::new(),
            "[test.expect]".to_owned(),
            format!("state = \"{}\"", preview.verdict.state),
        ]);
        if preview.verdict.state == Castability::Castable {
            lines.extend(list("odds", self.odds(&preview)));
            if let Ok(changes) =
                engine.cast(world, self.caster, self.spell, &mut ForcedDice::default())
            {
                lines.push(
                    "# Afterwards, if every chance succeeds, nobody resists and damage is highest:"
                        .to_owned(),
                );
                lines.extend(self.aftermath(&changes));
            }
        } else {
            lines.push(format!(
                "reasons = {}",
                array(preview.verdict.reasons.iter().map(|it| quoted(it)))
            ));
        }
        lines.join("\n") + "\n"
    }

    fn id<I: Id>(&self, id: Option<I>) -> String {
        quoted(id.map_or("NONE", |it| self.situation.names().key(it)))
    }

    fn ids<I: Id>(&self, ids: &IdSet<I>) -> String {
        array(ids.iter().map(|it| self.id(Some(it))))
    }

    fn is_placed(&self, id: UnitId) -> bool {
        !self.is_snapshot && self.situation.scenario.world().unit(id).is_none()
    }

    /// A unit of the scenario goes by its address.
    fn name(&self, id: UnitId) -> String {
        quoted(&match id {
            _ if id == self.caster => "caster".to_owned(),
            _ if self.is_placed(id) => format!("placed at {}", self.situation.address(id)),
            _ => self.situation.address(id),
        })
    }

    /// What a scenario's file cannot say of its players.
    fn players(&self) -> impl Iterator<Item = Fields> {
        let players = self.situation.view().player_ids().into_iter();
        let fields = |player: Player| {
            let special = [
                self.sets_difficulty
                    .then(|| ("handicap", self.id(player.handicap))),
                player
                    .world_spell_used
                    .then(|| ("world_spell_used", true.to_string())),
                count("disable_production", player.disable_production),
                count("disable_research", player.disable_research),
                count("disable_spellcasting", player.disable_spellcasting),
            ];
            Vec::from_iter(
                [("id", player.id.to_string())]
                    .into_iter()
                    .chain(special.into_iter().flatten()),
            )
        };
        players
            .flat_map(|it| self.situation.player(it.0))
            .map(fields)
            .filter(|it| it.len() > 1)
    }

    /// The caster, the units that were placed, and what a scenario's file cannot say of the others.
    fn units(&self) -> Vec<Fields> {
        let mut units: Vec<&Unit> = self.situation.world.units().collect();
        units.sort_by_key(|it| (it.id != self.caster, it.id));
        let fields = |unit: &Unit| {
            let passing = [
                unit.has_cast.then(|| ("has_cast", true.to_string())),
                count("immobile", unit.immobile),
                count("duration", unit.duration),
            ];
            let passing = passing.into_iter().flatten().filter(|_| self.is_snapshot);
            let mut fields = match self.is_placed(unit.id) {
                true => self.new_unit(unit),
                false => vec![("address", quoted(&self.situation.address(unit.id)))],
            };
            if unit.id == self.caster || self.is_placed(unit.id) {
                fields.insert(0, ("name", self.name(unit.id)));
            }
            fields.extend(passing);
            fields
        };
        units
            .into_iter()
            .map(fields)
            .filter(|it| it.len() > 1)
            .collect()
    }

    fn new_unit(&self, unit: &Unit) -> Fields {
        let fields = [
            ("type", self.id(Some(unit.unit_type))),
            ("at", pair(unit.at)),
            ("owner", unit.owner.to_string()),
            ("promotions", self.ids(&unit.promotions)),
        ];
        fields
            .into_iter()
            .chain(count("experience", unit.experience))
            .collect()
    }

    fn odds(&self, preview: &Preview) -> Vec<Fields> {
        let is_sampled = preview.samples.is_some();
        let outcome = |outcome: &Outcome| {
            let subject = match outcome.entity {
                Entity::Unit(id) => ("unit", self.name(id)),
                Entity::Tile(at) => ("tile", pair(at)),
                Entity::City(at) => ("city", quoted(&at.to_string())),
                Entity::Player(_) => return None,
            };
            let mut fields = vec![subject, ("changes", decimal(outcome.chance()))];
            if let Some(damage) = outcome.damage() {
                fields.push(("dies", decimal(damage.death)));
                fields.extend((!is_sampled).then(|| ("mean_damage", decimal(damage.mean))));
            }
            Some(fields)
        };
        let wars = preview
            .wars
            .iter()
            .map(|(team, chance)| vec![("war", team.to_string()), ("p", decimal(*chance))]);
        let mut all = Vec::from_iter(
            preview
                .outcomes
                .iter()
                .filter_map(outcome)
                .take(MOST_EXPECTATIONS)
                .chain(wars),
        );
        for fields in &mut all {
            fields.extend(is_sampled.then(|| ("within", decimal(SAMPLING_ERROR))));
        }
        all
    }

    fn aftermath(&self, changes: &[Change]) -> Vec<String> {
        let (before, mut after) = (&self.situation.world, self.situation.world.clone());
        after.apply(changes);
        let mut subjects = Vec::from_iter(changes.iter().filter_map(Change::entity));
        subjects.sort();
        subjects.dedup();
        let expected = |key: &str| {
            let of_kind = subjects
                .iter()
                .filter_map(|&it| self.expectation(it, &after))
                .filter(|it| it.0 == key);
            list(key, of_kind.map(|it| it.1).take(MOST_EXPECTATIONS))
        };
        let mut lines = ["units", "tiles", "cities", "players"]
            .map(expected)
            .concat();
        let created = after.units().filter(|it| before.unit(it.id).is_none());
        lines.extend(list("created", created.map(|it| self.new_unit(it))));
        if changes
            .iter()
            .any(|it| matches!(it.subject(), Holder::Team(_)))
        {
            lines.push(format!(
                "wars = {}",
                array(after.wars().map(|(a, b)| format!("[{a}, {b}]")))
            ));
        }
        lines
    }

    /// The list that an entity belongs in, and its fields that have changed.
    fn expectation(&self, entity: Entity, after: &MemoryWorld) -> Option<(&'static str, Fields)> {
        let (key, subject) = match entity {
            Entity::Unit(id) => ("units", ("name", self.name(id))),
            Entity::Tile(at) => ("tiles", ("at", pair(at))),
            Entity::City(at) => ("cities", ("at", pair(at))),
            Entity::Player(id) => ("players", ("id", id.to_string())),
        };
        let old = self.state(entity, &self.situation.world)?;
        let dead = || matches!(entity, Entity::Unit(_)).then(|| vec![("dead", true.to_string())]);
        let mut new = self.state(entity, after).or_else(dead)?;
        new.retain(|it| !old.contains(it));
        (!new.is_empty()).then(|| (key, [vec![subject], new].concat()))
    }

    fn state(&self, entity: Entity, world: &MemoryWorld) -> Option<Fields> {
        Some(match entity {
            Entity::Unit(id) => {
                let unit = world.unit(id)?;
                let more = [
                    ("damage", unit.damage.to_string()),
                    ("level", unit.level.to_string()),
                    ("has_cast", unit.has_cast.to_string()),
                    ("immobile", unit.immobile.to_string()),
                    ("duration", unit.duration.to_string()),
                ];
                [self.new_unit(&unit), more.into()].concat()
            }
            Entity::Tile(at) => {
                let Tile {
                    plot,
                    terrain,
                    feature,
                    improvement,
                    bonus,
                    ..
                } = world.tile(at);
                vec![
                    ("plot", self.id(Some(plot))),
                    ("terrain", self.id(Some(terrain))),
                    ("feature", self.id(feature)),
                    ("improvement", self.id(improvement)),
                    ("bonus", self.id(bonus)),
                ]
            }
            Entity::City(at) => {
                let city = world.city(at)?;
                vec![
                    ("owner", city.owner.to_string()),
                    ("population", city.population.to_string()),
                    ("buildings", self.ids(&city.buildings)),
                    ("religions", self.ids(&city.religions)),
                ]
            }
            Entity::Player(id) => {
                let player = world.player(id)?;
                vec![
                    ("gold", player.gold.to_string()),
                    ("world_spell_used", player.world_spell_used.to_string()),
                ]
            }
        })
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn pair(at: Pos) -> String {
    format!("[{}, {}]", at.x, at.y)
}

/// One digit finer than a test compares.
fn decimal(number: f64) -> String {
    ((number * 1e7).round() / 1e7).to_string()
}

fn count(key: &'static str, number: i32) -> Option<(&'static str, String)> {
    (number != 0).then(|| (key, number.to_string()))
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// A line for each table, and nothing if there is none.
fn list(key: &str, tables: impl IntoIterator<Item = Fields>) -> Vec<String> {
    let line = |fields: Fields| {
        let pairs = Vec::from_iter(fields.iter().map(|(key, value)| format!("{key} = {value}")));
        format!("  {{ {} }},", pairs.join(", "))
    };
    let lines: Vec<String> = tables.into_iter().map(line).collect();
    match lines.is_empty() {
        true => lines,
        false => [vec![format!("{key} = [")], lines, vec!["]".to_owned()]].concat(),
    }
}
