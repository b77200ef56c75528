//! The ordinary and the expert unit that come closest to what one slot held at each level.

use spellwright_core::difficulty::{Leveled, resolve};
use spellwright_core::words::and_list;
use spellwright_source::{Diagnostic, Location};

use crate::Level;
use crate::model::{DEFAULT_ROLE, EXPERT, ROLE_PREFIX, StartingUnit};

/// What a slot holds at a level. `None` is nothing, or what it inherits from rules we cannot see.
type Filling<'a> = Option<&'a StartingUnit>;

pub struct Slot<'a> {
    name: &'a str,
    meant: Vec<(&'a Level, Filling<'a>)>,
}

impl<'a> Slot<'a> {
    pub fn new(name: &'a str, meant: &'a [StartingUnit], levels: &'a [Level]) -> Self {
        let at = |level: &'a Level| (level, filling(meant, name, Some(&level.id)));
        Self {
            name,
            meant: levels.iter().map(at).collect(),
        }
    }

    /// The units to lay over the `inherited` ones, with today's marks.
    pub fn units_to_add(
        &self,
        inherited: &[StartingUnit],
        may_hide_expert: bool,
    ) -> Vec<StartingUnit> {
        let marked = |unit: &StartingUnit, mark: Option<&str>| StartingUnit {
            level: mark.map(str::to_owned),
            ..unit.clone()
        };
        let ordinary = self.commonest(false).filter(|&it| {
            !inherited
                .iter()
                .any(|old| old.level.is_none() && old.location == it.location)
                || !is_same(Some(it), filling(inherited, self.name, None))
        });
        let mut added = Vec::from_iter(ordinary.map(|it| marked(it, None)));
        let so_far = [inherited, &added].concat();
        let expert = self.commonest(true).filter(|&it| {
            (may_hide_expert && it.level.is_some())
                || !is_same(Some(it), filling(&so_far, self.name, Some(EXPERT)))
        });
        added.extend(expert.map(|it| marked(it, Some(EXPERT))));
        added
    }

    /// In words, each level at which today's game gets another unit from `written` than was meant.
    pub fn misses(&self, written: &[StartingUnit]) -> Vec<String> {
        let miss = |&(level, meant): &(&Level, Filling)| {
            let gets = filling(written, self.name, level.expert_units.then_some(EXPERT));
            (!is_same(meant, gets)).then(|| {
                let (level, gets, meant) = (level.short_id(), say(gets), say(meant));
                format!("on {level} it holds {gets} instead of {meant}")
            })
        };
        self.meant.iter().filter_map(miss).collect()
    }

    pub fn warning(&self, written: &[StartingUnit], place: Location) -> Option<Diagnostic> {
        let misses = Some(self.misses(written)).filter(|it| !it.is_empty())?;
        let message = format!(
            "today's dialect cannot say this of the slot `{}`: {}",
            self.name,
            and_list(&misses)
        );
        let experts = self.meant.iter().filter(|(level, _)| level.expert_units);
        let help = format!(
            "a slot has one unit for {}, and one for all other levels",
            and_list(experts.map(|(level, _)| level.short_id()))
        );
        Some(Diagnostic::warning("meaning-not-kept", place, message).with_help(help))
    }

    /// On a tie a marked unit wins, since the author wanted it somewhere; then the first.
    fn commonest(&self, among_experts: bool) -> Filling<'a> {
        let group = self
            .meant
            .iter()
            .filter(|(it, _)| it.expert_units == among_experts);
        let group = group.map(|&(_, filling)| filling);
        let rank = |filling: &Filling| {
            let alike = group.clone().filter(|&it| is_same(it, *filling));
            (alike.count(), filling.is_some_and(|it| it.level.is_some()))
        };
        group.clone().rev().max_by_key(rank).flatten()
    }
}

fn filling<'a>(units: &'a [StartingUnit], slot: &str, mark: Option<&str>) -> Filling<'a> {
    let rivals = Vec::from_iter(units.iter().filter(|it| it.slot == slot).map(Rival));
    resolve(&rivals, mark).first().map(|it| it.0)
}

/// One of the units for a slot, so that the other slots need not be settled with it.
struct Rival<'a>(&'a StartingUnit);

impl Leveled for Rival<'_> {
    type Slot = ();
    type Level = str;

    fn slot(&self) -> Option<()> {
        Some(())
    }

    fn level(&self) -> Option<&str> {
        self.0.level()
    }
}

pub fn is_same(a: Filling, b: Filling) -> bool {
    a.map(|it| (&it.unit_type, &it.role)) == b.map(|it| (&it.unit_type, &it.role))
}

fn say(filling: Filling) -> String {
    match filling {
        None => "no unit of its own".to_owned(),
        Some(unit) if unit.role == DEFAULT_ROLE => format!("`{}`", unit.unit_type),
        Some(unit) => format!(
            "`{}` as {}",
            unit.unit_type,
            unit.role.trim_start_matches(ROLE_PREFIX)
        ),
    }
}
