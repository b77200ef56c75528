//! What a form asks about a rule set, and the words in which it may be answered.

use std::collections::{BTreeMap, BTreeSet};

use super::glossary::Glossary;
use crate::load::attributes::Attributes;
use crate::load::files::Specification;
use crate::model::{DEFAULT_ROLE, LEVEL_PREFIX, listed};
use crate::{Key, Kind, Level, Names, Rules, Value};

/// FreeCol's levels, and what the original game calls them.
pub const ORIGINAL_LEVELS: [(&str, &str); 5] = [
    ("veryEasy", "Discoverer"),
    ("easy", "Explorer"),
    ("medium", "Conquistador"),
    ("hard", "Governor"),
    ("veryHard", "Viceroy"),
];

/// FreeCol keeps this nation type for its option dialogs. Nobody plays it.
pub const UNPLAYED: &str = "model.nationType.optionOnly";
/// Its English name is "None", for having no advantage, which reads oddly as a nation.
const DEFAULT_NATION: &str = "model.nationType.default";

/// The rows of one level.
pub type Values = BTreeMap<Key, Value>;

pub fn values_at(rules: &Rules, level: &Level) -> Values {
    let rows = rules.resolve(level).into_iter();
    rows.map(|row| (row.key, row.value)).collect()
}

/// A level that selects only the entries that name none.
pub fn unmarked_level() -> Level {
    Level {
        id: String::new(),
        tile_production: None,
        expert_units: false,
    }
}

#[derive(Clone, Debug)]
pub struct Questions<'a> {
    /// All but the custom one, which the original game does not have.
    pub levels: Vec<&'a Level>,
    /// The rows that the rules have at any of these levels.
    pub asked: BTreeSet<Key>,
    by_level: Vec<Values>,
    /// What the entries without a level give.
    pub base: Values,
    pub level_names: Glossary,
    pub tiles: Glossary,
    pub goods: Glossary,
    pub nations: Glossary,
    pub slots: Glossary,
    pub unit_types: Glossary,
    pub roles: Glossary,
}

impl<'a> Questions<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let names = rules.names();
        let levels: Vec<&Level> = rules.levels.iter().filter(|it| !it.is_custom()).collect();
        let by_level: Vec<Values> = levels.iter().map(|it| values_at(rules, it)).collect();
        let keys = by_level.iter().flat_map(Values::keys);

        let tables = &rules.tables;
        let tiles = || listed(&tables.tiles);
        let nations = || listed(&tables.nations).filter(|(_, nation)| !nation.is_ref);
        let units = || nations().flat_map(|(_, nation)| &nation.units);
        let outputs = tiles().flat_map(|(_, it)| it).flat_map(|it| &it.outputs);
        // The rules may use ids that they do not define, and old ones define no roles at all.
        let defined_or_used = |noun, section: &str, used: Vec<&str>| {
            let defined = tables.others.get(section).into_iter().flatten();
            Glossary::new(noun, defined.map(String::as_str).chain(used), &names)
        };
        let goods = outputs.map(|it| &*it.goods).collect();
        let unit_types = units().map(|it| &*it.unit_type).collect();
        let roles = units().map(|it| &*it.role).chain([DEFAULT_ROLE]).collect();

        let mut questions = Self {
            asked: keys.filter(|it| it.subject != UNPLAYED).cloned().collect(),
            base: values_at(rules, &unmarked_level()),
            level_names: Glossary::new("level", levels.iter().map(|it| &*it.id), &names),
            tiles: Glossary::new("terrain", tiles().map(|(id, _)| id), &names),
            goods: defined_or_used("goods type", "goods-types", goods),
            nations: Glossary::new("nation", nations().map(|(id, _)| id), &names),
            // A slot is no type: the game's name for `ship` belongs to something else.
            slots: Glossary::new("slot", units().map(|it| &*it.slot), &Names::default()),
            unit_types: defined_or_used("unit type", "unit-types", unit_types),
            roles: defined_or_used("role", "roles", roles),
            by_level,
            levels,
        };
        for (level, name) in ORIGINAL_LEVELS {
            let id = format!("{LEVEL_PREFIX}{level}");
            questions.level_names.rename(&id, name);
        }
        questions.nations.rename(DEFAULT_NATION, "Default");
        name_after_nations(&mut questions.nations, rules, &names);
        questions
    }

    pub fn in_rules(&self, key: &Key, level: usize) -> Option<&Value> {
        self.by_level[level].get(key)
    }

    /// The index of the level with this id.
    pub fn level(&self, id: &str) -> Option<usize> {
        self.levels.iter().position(|level| level.id == id)
    }

    pub fn row_label<'s>(&'s self, key: &'s Key) -> [&'s str; 3] {
        let kind = match key.kind {
            Kind::Centre => "Centre",
            Kind::Worked => "Worked",
            Kind::Unit => "Unit",
        };
        let [subjects, items] = self.glossaries(key.kind);
        [kind, subjects.label(&key.subject), items.label(&key.item)]
    }

    /// The words for a row's subject and for its item.
    pub fn glossaries(&self, kind: Kind) -> [&Glossary; 2] {
        match kind {
            Kind::Unit => [&self.nations, &self.slots],
            Kind::Centre | Kind::Worked => [&self.tiles, &self.goods],
        }
    }
}

/// Players know the Dutch, not the nation type `trade`. A type that several nations share keeps
/// its own name, since an answer about it is an answer about them all.
fn name_after_nations(glossary: &mut Glossary, rules: &Rules, names: &Names) {
    let mut type_by_nation = BTreeMap::new();
    let files = rules.folders.iter();
    for file in files.filter_map(|folder| Specification::open(folder).ok()) {
        let sections = file.root().children_named("nations");
        for nation in sections.flat_map(|section| section.children_named("nation")) {
            if nation.is_true("selectable") {
                type_by_nation.extend(nation.get("id").zip(nation.get("nation-type")));
            }
        }
    }
    for (nation, its_type) in &type_by_nation {
        if type_by_nation.values().filter(|it| *it == its_type).count() == 1 {
            glossary.rename(its_type, &names.of(nation));
        }
    }
}
