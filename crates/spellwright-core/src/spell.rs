//! Checked spells, ready to be evaluated.

mod area;
mod compare;
mod effect;
mod effect_wording;
mod explanation;
mod help;
mod index;
mod interface;
pub(crate) mod links;
mod rule;
mod validate;
mod written;

use std::sync::OnceLock;

pub(crate) use area::Area;
pub use compare::{Comparison, Difference};
pub(crate) use effect::{Effect, Order};
pub use explanation::Topic;
use index::Index;
pub(crate) use rule::Rule;
pub use written::Written;

use crate::language::{DefinitionError, SpellDefinition};
use crate::{Catalog, Family, HandicapId, Id, Names, SpellId};

/// A mod's rules: its catalog and its spells.
#[derive(Debug, Default)]
pub struct Ruleset {
    catalog: Catalog,
    spells: Vec<Option<Spell>>,
    /// Made on first use, and again after each new spell.
    index: OnceLock<Index>,
}

/// A valid spell, at every difficulty level.
#[derive(Debug)]
pub struct Spell {
    definition: SpellDefinition,
    unmarked: Rule,
    overridden: Vec<(HandicapId, Rule)>,
}

impl Ruleset {
    /// Rules without any spell.
    pub fn new(catalog: Catalog) -> Self {
        Self {
            catalog,
            spells: Vec::new(),
            index: OnceLock::new(),
        }
    }

    /// Everything but the spells.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The catalog, to add to. Spells refer to it by id, so they stay valid.
    pub fn catalog_mut(&mut self) -> &mut Catalog {
        &mut self.catalog
    }

    /// The ids and names.
    pub fn names(&self) -> &Names {
        &self.catalog.names
    }

    /// Checks a spell and adds it, in place of any with the same key.
    pub fn define_spell(
        &mut self,
        key: &str,
        definition: SpellDefinition,
    ) -> Result<SpellId, Vec<DefinitionError>> {
        let spell = Spell::new(definition, &self.catalog)?;
        let names = &mut self.catalog.names;
        let index = names
            .index(Family::Spell, key)
            .unwrap_or_else(|| names.define(Family::Spell, key, None));
        if self.spells.len() <= index as usize {
            self.spells.resize_with(index as usize + 1, || None);
        }
        self.spells[index as usize] = Some(spell);
        self.index.take();
        Ok(SpellId::from_index(index))
    }

    /// What would keep a definition from being added.
    #[doc(hidden)]
    pub fn check_spell(&self, definition: SpellDefinition) -> Vec<DefinitionError> {
        self.compile(definition).err().unwrap_or_default()
    }

    /// Checks a spell without adding it, for [`Engine::replacing`](crate::Engine::replacing).
    #[doc(hidden)]
    pub fn compile(&self, definition: SpellDefinition) -> Result<Spell, Vec<DefinitionError>> {
        Spell::new(definition, &self.catalog)
    }

    /// A spell, unless its id is only named and has no definition.
    pub fn spell(&self, id: SpellId) -> Option<&Spell> {
        self.spells.get(id.index() as usize)?.as_ref()
    }

    pub(crate) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self))
    }

    /// The defined spells, in file order.
    pub fn spells(&self) -> impl Iterator<Item = (SpellId, &Spell)> {
        let ids = (0..).map(SpellId::from_index);
        ids.zip(&self.spells)
            .filter_map(|(id, spell)| Some((id, spell.as_ref()?)))
    }
}

impl Spell {
    fn new(definition: SpellDefinition, catalog: &Catalog) -> Result<Self, Vec<DefinitionError>> {
        let mut errors = validate::overrides(&definition, &catalog.names);
        errors.extend(validate::numbers(&definition));
        let mut compile = |level| Rule::compile(&definition, level, catalog, &mut errors);
        let unmarked = compile(None);
        let overridden = definition
            .levels()
            .into_iter()
            .map(|it| (it, compile(Some(it))))
            .collect();
        if errors.is_empty() {
            return Ok(Self {
                definition,
                unmarked,
                overridden,
            });
        }
        // A mistake that no override touches was found once per level.
        errors.sort_by(|a, b| (a.origin, &a.message).cmp(&(b.origin, &b.message)));
        errors.dedup();
        Err(errors)
    }

    /// The spell as it was written.
    pub fn definition(&self) -> &SpellDefinition {
        &self.definition
    }

    /// A text tag of the spell, such as `Sound`, at a difficulty level.
    pub fn text(&self, tag: &str, level: Option<HandicapId>) -> Option<&str> {
        self.written(level).text(tag)
    }

    /// What the spell asks and does at a difficulty level, as lines of plain English.
    pub fn describe(&self, names: &Names, level: Option<HandicapId>) -> Vec<String> {
        self.rule(level).describe(names)
    }

    /// Its rule at every level.
    fn rules(&self) -> impl Iterator<Item = &Rule> {
        [&self.unmarked]
            .into_iter()
            .chain(self.overridden.iter().map(|it| &it.1))
    }

    pub(crate) fn rule(&self, level: Option<HandicapId>) -> &Rule {
        let overridden = self
            .overridden
            .iter()
            .find(|(marked, _)| Some(*marked) == level);
        overridden.map_or(&self.unmarked, |(_, rule)| rule)
    }
}
