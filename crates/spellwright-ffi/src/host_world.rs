//! The engine's `World` over a host's callbacks, which checks all that they answer.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ffi::c_int;
use std::fmt::Arguments;

use smallvec::SmallVec;
use spellwright_core::*;

use crate::entities::{SwCity, SwGame, SwPlayer, SwTile, SwUnit};
use crate::errors::{Fallible, SW_BAD_WORLD, SwError};
use crate::rules::SwRules;
use crate::values::{SW_NONE, SwList, SwSubject, SwValue, Texts, c_id, read_text};
use crate::world::*;

pub(crate) struct HostWorld<'a> {
    rules: &'a SwRules,
    table: SwWorld,
    map: MapShape,
    /// The first answer that cannot be. A harmless one takes its place, and the call fails.
    fault: OnceCell<String>,
}

/// Calls a callback, if the host has it.
macro_rules! ask {
    ($world:ident.$callback:ident($($argument:expr),*)) => {
        // SAFETY: `HostWorld::new` was promised sound callbacks, and the pointers are to locals.
        $world.table.$callback.map(|callback| unsafe { callback($world.table.host, $($argument),*) })
    };
}

impl<'a> HostWorld<'a> {
    /// The table is as for `read_table`, and its callbacks keep to their comments.
    pub unsafe fn new(rules: &'a SwRules, table: *const SwWorld) -> Fallible<Self> {
        // SAFETY: this function's own condition.
        let table = unsafe { read_table(table, "world") }?;
        let needed = [
            ("tile", table.tile.is_some()),
            ("unit", table.unit.is_some()),
            ("units_at", table.units_at.is_some()),
            ("next_unit_id", table.next_unit_id.is_some()),
            ("player", table.player.is_some()),
            ("players", table.players.is_some()),
        ];
        if let Some((name, _)) = needed.iter().find(|it| !it.1) {
            return Err(SwError::new(
                SW_BAD_WORLD,
                format!("the world has no `{name}` callback"),
            ));
        }
        let side = |length: c_int| u16::try_from(length).ok().filter(|&it| it > 0);
        let Some((width, height)) = side(table.width).zip(side(table.height)) else {
            return Err(SwError::new(
                SW_BAD_WORLD,
                "each side of the map must be from 1 to 65535",
            ));
        };
        let map = MapShape {
            width,
            height,
            wrap_x: table.wrap_x != 0,
            wrap_y: table.wrap_y != 0,
        };
        Ok(Self {
            rules,
            table,
            map,
            fault: OnceCell::new(),
        })
    }

    /// Passes on a result, unless it rests on an answer that cannot be.
    pub fn vouch_for<T>(&self, result: T) -> Fallible<T> {
        self.fault
            .get()
            .map_or(Ok(result), |it| Err(SwError::new(SW_BAD_WORLD, it)))
    }

    pub fn dice(&self) -> Fallible<impl Dice> {
        match self.table.random {
            Some(_) => Ok(HostDice(self)),
            None => Err(SwError::new(
                SW_BAD_WORLD,
                "the world has no `random` callback",
            )),
        }
    }

    fn refuse<T: Default>(&self, answer: Arguments) -> T {
        self.fault
            .get_or_init(|| format!("the world answered with {answer}"));
        T::default()
    }

    fn id<I: Id + Default>(&self, index: c_int) -> I {
        let count = self.rules.names().count(I::FAMILY);
        match u32::try_from(index) {
            Ok(index) if index < count => I::from_index(index),
            _ => self.refuse(format_args!(
                "{} {index}, of which the mod has {count}",
                I::FAMILY.noun()
            )),
        }
    }

    fn option<I: Id + Default>(&self, index: c_int) -> Option<I> {
        (index != SW_NONE).then(|| self.id(index))
    }

    fn number<N: TryFrom<c_int> + Default>(&self, number: c_int, noun: &str) -> N {
        number
            .try_into()
            .unwrap_or_else(|_| self.refuse(format_args!("{noun} {number}")))
    }

    fn items<'l>(&self, list: &'l SwList) -> &'l [c_int] {
        // SAFETY: `new` was promised that a list's count is true.
        unsafe { list.items() }.unwrap_or_else(|| {
            self.refuse(format_args!(
                "a list of {} items at {:?}",
                list.count, list.items
            ))
        })
    }

    fn ids<I: Id + Default>(&self, list: &SwList) -> IdSet<I> {
        self.items(list).iter().map(|&it| self.id(it)).collect()
    }

    /// A copy, since visiting its items calls the host again.
    fn list<T>(
        &self,
        fill: impl FnOnce(*mut SwList) -> Option<()>,
        read: impl Fn(c_int) -> T,
    ) -> Option<SmallVec<[T; 64]>> {
        let mut list = SwList::EMPTY;
        fill(&raw mut list)?;
        Some(self.items(&list).iter().copied().map(read).collect())
    }

    fn unit_id(&self, id: c_int) -> UnitId {
        UnitId(self.number(id, "the unit"))
    }

    fn player_id(&self, id: c_int) -> PlayerId {
        PlayerId(self.number(id, "the player"))
    }
}

impl World for HostWorld<'_> {
    fn map(&self) -> MapShape {
        self.map
    }

    fn game(&self) -> Cow<'_, Game> {
        let (mut told, mut game) = (SwGame::USUAL, Game::default());
        ask!(self.game(&raw mut told));
        game.speed = self.option(told.speed);
        game.options = self.ids(&told.options);
        game.votes_passed = self.ids(&told.votes_passed);
        Cow::Owned(game)
    }

    fn tile(&self, at: Pos) -> Tile {
        let mut told = SwTile::usual();
        if self.map.contains(at) {
            ask!(self.tile(at.x, at.y, &raw mut told));
        }
        let mut tile = Tile::new(self.id(told.plot), self.id(told.terrain));
        tile.feature = self.option(told.feature);
        tile.improvement = self.option(told.improvement);
        tile.bonus = self.option(told.bonus);
        tile.route = self.option(told.route);
        tile.riverside = told.riverside != 0;
        tile.river = told.river != 0 || tile.riverside;
        tile.owner = (told.owner != SW_NONE).then(|| self.player_id(told.owner));
        tile
    }

    fn city(&self, at: Pos) -> Option<Cow<'_, City>> {
        let mut told = SwCity::USUAL;
        if !self.map.contains(at) || ask!(self.city(at.x, at.y, &raw mut told))? == 0 {
            return None;
        }
        let mut city = City::new(self.player_id(told.owner), at);
        city.population = told.population;
        city.capital = told.capital != 0;
        city.buildings = self.ids(&told.buildings);
        city.religions = self.ids(&told.religions);
        city.corporations = self.ids(&told.corporations);
        city.surrounding_defence = told.surrounding_defence;
        city.defence_damage = told.defence_damage;
        city.occupied = told.occupied != 0;
        Some(Cow::Owned(city))
    }

    fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>> {
        let (number, mut told) = (id.0.try_into().ok()?, SwUnit::usual());
        if ask!(self.unit(number, &raw mut told))? == 0 {
            return None;
        }
        let at = Pos::new(told.x, told.y);
        if !self.map.contains(at) || !(0..MAX_HIT_POINTS).contains(&told.damage) {
            return self.refuse(format_args!(
                "the unit {number} at {at} with {} damage",
                told.damage
            ));
        }
        let mut unit = Unit::new(self.id(told.unit_type), self.player_id(told.owner), at);
        unit.id = id;
        unit.promotions = self.ids(&told.promotions);
        unit.level = told.level;
        unit.experience = told.experience;
        unit.damage = told.damage;
        unit.base_defence = Some(told.base_defence).filter(|&it| it != SW_NONE);
        unit.has_cast = told.has_cast != 0;
        unit.immobile = told.immobile;
        unit.duration = told.duration;
        unit.religion = self.option(told.religion);
        unit.extra_life = told.extra_life != 0;
        unit.pending_spell = self.option(told.pending_spell);
        unit.summoner = (told.summoner != SW_NONE).then(|| self.unit_id(told.summoner));
        Some(Cow::Owned(unit))
    }

    fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId)) {
        if self.map.contains(at) {
            let stack = self.list(
                |list| ask!(self.units_at(at.x, at.y, list)),
                |it| self.unit_id(it),
            );
            stack.into_iter().flatten().for_each(visit);
        }
    }

    fn next_unit_id(&self) -> UnitId {
        self.unit_id(ask!(self.next_unit_id()).unwrap_or_default())
    }

    fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>> {
        let mut told = SwPlayer::usual(id.0.into());
        if ask!(self.player(id.0.into(), &raw mut told))? == 0 {
            return None;
        }
        let mut player = Player::new(id, TeamId(self.number(told.team, "the team")));
        player.civilization = self.option(told.civilization);
        player.state_religion = self.option(told.state_religion);
        player.gold = told.gold;
        player.human = told.human != 0;
        player.handicap = self.option(told.handicap);
        player.traits = self.ids(&told.traits);
        player.councils = self.ids(&told.councils);
        player.world_spell_used = told.world_spell_used != 0;
        player.disable_production = told.disable_production;
        player.disable_research = told.disable_research;
        player.disable_spellcasting = told.disable_spellcasting;
        Some(Cow::Owned(player))
    }

    fn players(&self, visit: &mut dyn FnMut(PlayerId)) {
        let players = self.list(|list| ask!(self.players(list)), |it| self.player_id(it));
        players.into_iter().flatten().for_each(visit);
    }

    fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        let flags = ask!(self.relation(a.0.into(), b.0.into())).unwrap_or_default();
        let mut relation = Relation::default();
        relation.at_war = flags & SW_AT_WAR != 0;
        relation.permanent = flags & SW_PERMANENT != 0;
        relation.vassalage = flags & SW_VASSALAGE != 0;
        relation
    }

    fn knows(&self, team: TeamId, tech: TechId) -> bool {
        ask!(self.knows(team.0.into(), c_id(tech))).is_some_and(|it| it != 0)
    }

    fn count(&self, tally: Tally) -> i32 {
        let (kind, player, id) = match tally {
            Tally::Units(player, it) => (SW_COUNT_UNITS, player.0.into(), c_id(it)),
            Tally::UnitsEver(it) => (SW_COUNT_UNITS_EVER, SW_NONE, c_id(it)),
            Tally::Buildings(player, it) => (SW_COUNT_BUILDINGS, player.0.into(), c_id(it)),
            Tally::BuildingsEver(it) => (SW_COUNT_BUILDINGS_EVER, SW_NONE, c_id(it)),
            Tally::Improvements(it) => (SW_COUNT_IMPROVEMENTS, SW_NONE, c_id(it)),
            Tally::Bonuses(player, it) => (SW_COUNT_BONUSES, player.0.into(), c_id(it)),
            _ => return tally.count_by_search(self),
        };
        let told = ask!(self.count(kind, player, id)).filter(|&it| it >= 0);
        told.unwrap_or_else(|| tally.count_by_search(self))
    }

    fn units_of(&self, owner: PlayerId, visit: &mut dyn FnMut(&Unit)) {
        let mut visit_own = |id| {
            self.unit(id)
                .filter(|it| it.owner == owner)
                .iter()
                .for_each(|it| visit(it))
        };
        match self.list(
            |list| ask!(self.units_of(owner.0.into(), list)),
            |it| self.unit_id(it),
        ) {
            Some(units) => units.into_iter().for_each(visit_own),
            None => self
                .map
                .tiles()
                .for_each(|at| self.units_at(at, &mut visit_own)),
        }
    }

    fn city_tiles(&self, visit: &mut dyn FnMut(Pos)) {
        let width = c_int::from(self.map.width);
        match self.list(
            |list| ask!(self.cities(list)),
            |it| Pos::new(it % width, it / width),
        ) {
            Some(mut tiles) => {
                tiles.sort_unstable();
                tiles.into_iter().for_each(visit);
            }
            None => self
                .map
                .tiles()
                .filter(|&at| self.city(at).is_some())
                .for_each(visit),
        }
    }

    fn detail(&self, key: &DetailKey) -> Option<Datum> {
        self.table.detail?;
        let (mut texts, mut value) = (Texts::default(), SwValue::ZERO);
        let (subject, item) = (SwSubject::from(key.holder), texts.value(&key.item));
        let name = self.rules.detail_name(key.detail);
        if ask!(self.detail(&raw const subject, name, &raw const item, &raw mut value))? == 0 {
            return None;
        }
        // SAFETY: `new` was promised that a value's text is null or ends in a zero.
        match (unsafe { read_text(value.text) }, key.detail.meaning()) {
            (Some(text), _) => Some(Datum::Text(text.to_string_lossy().into())),
            (None, Meaning::Id(family))
                if !(SW_NONE..self.rules.names().count(family) as c_int)
                    .contains(&value.number) =>
            {
                self.refuse(format_args!(
                    "{} {} as a {}",
                    family.noun(),
                    value.number,
                    key.detail.words()
                ))
            }
            (None, _) => Some(Datum::Number(value.number)),
        }
    }
}

struct HostDice<'w, 'a>(&'w HostWorld<'a>);

impl Dice for HostDice<'_, '_> {
    fn roll(&mut self, roll: Roll) -> u32 {
        let world = self.0;
        roll.odds.draw(|bound| {
            let number = ask!(world.random(bound.into())).unwrap_or_default();
            match (0..c_int::from(bound.max(1))).contains(&number) {
                true => number.unsigned_abs(),
                false => world.refuse(format_args!("{number} as a roll below {bound}")),
            }
        })
    }
}
