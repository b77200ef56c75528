//! All units together, and where a name in one of them is bound.

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_py2::BUILTIN_NAMES;

use super::block::{Binding, Block, BlockId, Unit};
use super::{Calling, Hook, game};

pub struct Program<'a> {
    /// The scripts, then the tags.
    pub units: Vec<Unit<'a>>,
    by_name: FxHashMap<&'a str, usize>,
    builtins: FxHashSet<&'static str>,
    loose_attributes: FxHashSet<&'a str>,
    /// The hooks' scripts that make names at run time, presumably by running the `guests`.
    hosts: Vec<usize>,
    /// The scripts in the mod's `Modules` folder.
    guests: Vec<usize>,
}

/// Where a name comes from. Of two answers, the later variant wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin<'a> {
    Nowhere,
    /// Perhaps from the game, or from a mod's own DLL.
    Doubtful,
    /// Perhaps from a module that cannot be read, but only if it is a function.
    IfCalled,
    /// From Python, the game, or this module, which cannot be read.
    Outside(Option<&'a str>),
    Block(BlockId),
}

impl Origin<'_> {
    fn or(self, other: Self) -> Self {
        let rank = |origin| match origin {
            Self::Nowhere => 0,
            Self::Doubtful => 1,
            Self::IfCalled => 2,
            Self::Outside(_) => 3,
            Self::Block(_) => 4,
        };
        if rank(other) > rank(self) {
            other
        } else {
            self
        }
    }
}

impl<'a> Program<'a> {
    pub fn new(mut units: Vec<Unit<'a>>, hooks: &[Hook]) -> Self {
        let patched: FxHashSet<&str> = units.iter().flat_map(|it| &it.patched).copied().collect();
        for unit in &mut units {
            unit.is_dynamic |= patched.contains(unit.name);
        }

        let is_host = |unit: &Unit| {
            let runs_in_it = |hook: &Hook| match hook.calling {
                Calling::Evaluated { module, .. } | Calling::ByName { module } => {
                    module == unit.name
                }
                Calling::OnlyByDispatcher => false,
            };
            unit.is_dynamic && hooks.iter().any(runs_in_it)
        };
        let is_guest = |unit: &Unit| {
            unit.file
                .path()
                .iter()
                .any(|it| it.eq_ignore_ascii_case("modules"))
        };
        let indices = 0..units.len();
        Self {
            by_name: indices.clone().map(|it| (units[it].name, it)).collect(),
            builtins: BUILTIN_NAMES.iter().copied().collect(),
            loose_attributes: units
                .iter()
                .flat_map(|it| &it.loose_attributes)
                .copied()
                .collect(),
            hosts: indices.clone().filter(|&it| is_host(&units[it])).collect(),
            guests: indices.filter(|&it| is_guest(&units[it])).collect(),
            units,
        }
    }

    pub fn block(&self, id: BlockId) -> &Block<'a> {
        &self.units[id.unit].blocks[id.index]
    }

    pub fn blocks_of(&self, unit: usize) -> impl Iterator<Item = (BlockId, &Block<'a>)> {
        let blocks = self.units[unit].blocks.iter().enumerate();
        blocks.map(move |(index, block)| (BlockId { unit, index }, block))
    }

    pub fn module(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// Whether some script gives objects this attribute from outside, or allows for its absence.
    pub fn is_loose(&self, attribute: &str) -> bool {
        self.loose_attributes.contains(attribute)
    }

    /// The blocks whose names code in `start` sees, innermost first.
    pub fn visible_from(&self, start: BlockId) -> impl Iterator<Item = BlockId> {
        let outer = |&id: &BlockId| match self.block(id).parent {
            Some(parent) => Some(id.sibling(parent)),
            None => self.units[id.unit].setting?.within,
        };
        // A class's names are not seen from its methods.
        std::iter::successors(Some(start), outer)
            .filter(move |&it| it == start || self.block(it).class().is_none())
    }

    pub fn origin(&self, name: &str, from: BlockId) -> Origin<'a> {
        let mut last = from;
        for id in self.visible_from(from) {
            if self.block(id).bindings.contains_key(name) {
                return Origin::Block(id);
            }
            let setting = self.units[id.unit].setting.filter(|_| id.index == 0);
            if setting.is_some_and(|it| it.locals.contains(&name)) {
                return Origin::Outside(None);
            }
            last = id;
        }
        self.unbound_origin(name, last.unit)
    }

    /// Where a name comes from if the script itself does not bind it.
    pub fn unbound_origin(&self, name: &str, unit: usize) -> Origin<'a> {
        let mut origin = self.imported_origin(name, unit, &mut Vec::new());
        if self.guests.contains(&unit) {
            let in_hosts = self.hosts.iter().map(|&it| self.member_origin(name, it));
            origin = in_hosts.fold(origin, Origin::or);
        }
        if self.builtins.contains(name) || name.starts_with("__") {
            origin = origin.or(Origin::Outside(None));
        }
        origin
    }

    /// Where `module.name` comes from.
    pub fn member_origin(&self, name: &str, module: usize) -> Origin<'a> {
        self.exported_origin(name, module, &mut Vec::new())
    }

    fn exported_origin(&self, name: &str, module: usize, seen: &mut Vec<usize>) -> Origin<'a> {
        let top = BlockId::top(module);
        if self.block(top).bindings.contains_key(name) {
            return Origin::Block(top);
        }
        self.imported_origin(name, module, seen)
    }

    fn imported_origin(&self, name: &str, module: usize, seen: &mut Vec<usize>) -> Origin<'a> {
        if seen.contains(&module) {
            return Origin::Nowhere;
        }
        seen.push(module);
        let unit = &self.units[module];
        let mut origin = match (unit.error, unit.is_dynamic) {
            (Some(_), _) => Origin::Outside(None),
            (None, true) => unread_origin(name, None),
            (None, false) => Origin::Nowhere,
        };
        for &star in unit.stars.iter().rev() {
            origin = origin.or(match self.module(star) {
                Some(imported) => self.exported_origin(name, imported, seen),
                None => absent_origin(name, star),
            });
        }
        if self.hosts.contains(&module) {
            for &guest in &self.guests {
                origin = origin.or(self.exported_origin(name, guest, seen));
            }
        }
        origin
    }

    /// The bindings that may hold at an offset of the owner's code, or else once it has run.
    pub fn bindings(
        &self,
        owner: BlockId,
        name: &str,
        at: Option<u32>,
    ) -> impl Iterator<Item = &Binding<'a>> + use<'_, 'a> {
        let all = self
            .block(owner)
            .bindings
            .get(name)
            .map_or(&[][..], Vec::as_slice);
        let has_run = move |binding: &Binding| at.is_none_or(|at| binding.at <= at);
        let last_certain = all.iter().rposition(|it| it.is_certain && has_run(it));
        let holds = move |&(index, binding): &(usize, &Binding)| {
            let is_hidden =
                last_certain.is_some_and(|it| index < it) && binding.block == owner.index;
            !is_hidden && (!binding.is_certain || has_run(binding))
        };
        all.iter()
            .enumerate()
            .filter(holds)
            .map(|(_, binding)| binding)
    }
}

/// What a star import of a module that the mod does not have may bring.
fn absent_origin<'a>(name: &str, module: &'a str) -> Origin<'a> {
    match module {
        game::EXTENSIONS if game::exports(name) => Origin::Outside(None),
        game::EXTENSIONS if game::might_export(name) => Origin::Doubtful,
        game::EXTENSIONS => Origin::Nowhere,
        "math" if matches!(name, "pi" | "e") => Origin::Outside(Some(module)),
        _ if !game::is_base_script(module) => unread_origin(name, Some(module)),
        _ if game::base_script_exports(name) => Origin::Outside(None),
        _ => Origin::Doubtful,
    }
}

/// Unread code may define any function, class or constant. A plain variable is more likely a slip.
fn unread_origin<'a>(name: &str, module: Option<&'a str>) -> Origin<'a> {
    let is_roll = module == Some("random")
        && (name.starts_with("rand")
            || matches!(name, "choice" | "shuffle" | "sample" | "uniform"));
    if is_roll {
        Origin::Outside(module)
    } else if game::is_capitalised(name) {
        Origin::Outside(None)
    } else {
        Origin::IfCalled
    }
}
