//! Looks up what a scenario names, and warns once about each thing that is not there.

use std::collections::BTreeMap;

use spellwright_core::{Catalog, Family, Id, MemoryWorld, Player, PlayerId, UnknownId, World};
use spellwright_source::{Diagnostic, Location};

use crate::scenario::document::{Block, Field};

pub(super) struct Resolver<'c> {
    pub catalog: &'c mut Catalog,
    undefined: BTreeMap<(Family, String), (UnknownId, Uses)>,
    absent_owners: BTreeMap<i32, Uses>,
}

struct Uses {
    first: Location,
    count: usize,
}

impl Uses {
    fn starting_at(field: Field) -> Self {
        Self {
            first: field.location(),
            count: 1,
        }
    }

    fn add(&mut self, field: Field) {
        self.count += 1;
        let location = field.location();
        if location.span < self.first.span {
            self.first = location;
        }
    }
}

impl<'c> Resolver<'c> {
    pub fn new(catalog: &'c mut Catalog) -> Self {
        Self {
            catalog,
            undefined: BTreeMap::new(),
            absent_owners: BTreeMap::new(),
        }
    }

    /// The id under a key with a single value.
    pub fn id<I: Id>(&mut self, block: &Block, key: &str) -> Option<I> {
        self.resolve(block.get(key)?)
    }

    /// The ids under a key that may be repeated.
    pub fn ids<I: Id, C: FromIterator<I>>(&mut self, block: &Block, key: &str) -> C {
        let fields = block.all(key);
        fields.filter_map(|field| self.resolve(field)).collect()
    }

    fn resolve<I: Id>(&mut self, field: Field) -> Option<I> {
        if field.is_none() {
            return None;
        }
        if let Some(id) = self.catalog.names.get(field.value()) {
            return Some(id);
        }
        let key = (I::FAMILY, field.value().to_owned());
        if let Some((_, uses)) = self.undefined.get_mut(&key) {
            uses.add(field);
            return None;
        }
        match self.catalog.names.resolve(field.value()) {
            Ok(id) => Some(id),
            Err(unknown) => {
                let uses = Uses::starting_at(field);
                self.undefined.insert(key, (unknown, uses));
                None
            }
        }
    }

    /// The owner of a unit or city, unless that slot is unused.
    pub fn owner(
        &mut self,
        field: Field,
        world: &MemoryWorld,
    ) -> Result<Option<Player>, Diagnostic> {
        let number = field.number()?;
        let id = u8::try_from(number).ok().map(PlayerId);
        let owner = id.and_then(|id| world.player(id));
        if owner.is_none() {
            self.absent_owners
                .entry(number)
                .and_modify(|uses| uses.add(field))
                .or_insert_with(|| Uses::starting_at(field));
        }
        Ok(owner.map(|owner| owner.into_owned()))
    }

    pub fn into_warnings(self, barbarians: PlayerId) -> impl Iterator<Item = Diagnostic> {
        let undefined = self.undefined.into_values().map(|(unknown, uses)| {
            let message = match uses.count {
                1 => format!("{unknown}; its 1 use is ignored"),
                count => format!("{unknown}; its {count} uses are ignored"),
            };
            let mut warning = Diagnostic::warning("undefined-id", uses.first, message);
            warning.help = unknown.hint();
            warning
        });
        let absent = self.absent_owners.into_iter().map(move |(number, uses)| {
            let owned = match uses.count {
                1 => "1 unit or city is".to_owned(),
                count => format!("{count} units or cities are"),
            };
            let message = format!("player {number} is not in the game; its {owned} left out");
            Diagnostic::warning("absent-player", uses.first, message)
                .with_help(format!("the barbarians are player {barbarians}"))
        });
        undefined.chain(absent)
    }
}
