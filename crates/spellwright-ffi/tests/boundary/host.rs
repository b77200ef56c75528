//! A host with every callback, whose game is a `MemoryWorld`.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::path::Path;

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::*;
use spellwright_ffi::*;

pub fn demo_folder() -> &'static str {
    concat!(env!("CARGO_MANIFEST_DIR"), "/../spellwright/demo")
}

pub struct Host {
    pub game_mod: Mod,
    pub world: MemoryWorld,
    pub dice: RefCell<GameRandom>,
    /// One for each list of a struct, all overwritten by the next callback.
    lists: [RefCell<Vec<c_int>>; 3],
    text: RefCell<CString>,
}

impl Host {
    pub fn new() -> Self {
        let mut game_mod = Mod::open(Path::new(demo_folder()), &Layers::default()).unwrap();
        let file = game_mod.scenario_files()[0].source().unwrap();
        let world = game_mod.read_scenario(&file).unwrap().0.world().clone();
        Self {
            game_mod,
            world,
            dice: RefCell::new(GameRandom::new(1)),
            lists: Default::default(),
            text: RefCell::default(),
        }
    }

    pub fn table(&self) -> SwWorld {
        let map = self.world.map();
        SwWorld {
            size: size_of::<SwWorld>() as c_uint,
            host: std::ptr::from_ref(self).cast_mut().cast(),
            width: map.width.into(),
            height: map.height.into(),
            wrap_x: map.wrap_x.into(),
            wrap_y: map.wrap_y.into(),
            tile: Some(tile),
            unit: Some(unit),
            units_at: Some(units_at),
            next_unit_id: Some(next_unit_id),
            player: Some(player),
            players: Some(players),
            city: Some(city),
            game: Some(game),
            relation: Some(relation),
            knows: Some(knows),
            count: Some(count),
            units_of: Some(units_of),
            cities: Some(cities),
            detail: Some(detail),
            random: Some(random),
        }
    }

    fn list(&self, buffer: usize, items: impl IntoIterator<Item = c_int>) -> SwList {
        let mut list = self.lists[buffer].borrow_mut();
        *list = items.into_iter().collect();
        SwList {
            items: list.as_ptr(),
            count: list.len() as c_int,
        }
    }

    fn ids<I: Id>(&self, buffer: usize, ids: &IdSet<I>) -> SwList {
        self.list(buffer, ids.iter().map(|it| id(Some(it))))
    }
}

fn of<'a>(host: *mut c_void) -> &'a Host {
    unsafe { &*host.cast() }
}

fn id(id: Option<impl Id>) -> c_int {
    id.map_or(SW_NONE, |it| it.index() as c_int)
}

fn put<T>(place: *mut T, value: Option<T>) -> c_int {
    value.map(|it| unsafe { place.write(it) }).is_some().into()
}

extern "C" fn tile(host: *mut c_void, x: c_int, y: c_int, told: *mut SwTile) {
    let it = of(host).world.tile(Pos::new(x, y));
    let tile = SwTile {
        plot: id(Some(it.plot)),
        terrain: id(Some(it.terrain)),
        feature: id(it.feature),
        improvement: id(it.improvement),
        bonus: id(it.bonus),
        route: id(it.route),
        river: it.river.into(),
        riverside: it.riverside.into(),
        owner: it.owner.map_or(SW_NONE, |it| it.0.into()),
    };
    put(told, Some(tile));
}

extern "C" fn unit(host: *mut c_void, number: c_int, told: *mut SwUnit) -> c_int {
    let unit = of(host).world.unit(UnitId(number as u32)).map(|it| SwUnit {
        unit_type: id(Some(it.unit_type)),
        owner: it.owner.0.into(),
        x: it.at.x,
        y: it.at.y,
        promotions: of(host).ids(0, &it.promotions),
        level: it.level,
        experience: it.experience,
        damage: it.damage,
        base_defence: it.base_defence.unwrap_or(SW_NONE),
        has_cast: it.has_cast.into(),
        immobile: it.immobile,
        duration: it.duration,
        religion: id(it.religion),
        extra_life: it.extra_life.into(),
        pending_spell: id(it.pending_spell),
        summoner: it.summoner.map_or(SW_NONE, |it| it.0 as c_int),
    });
    put(told, unit)
}

extern "C" fn city(host: *mut c_void, x: c_int, y: c_int, told: *mut SwCity) -> c_int {
    let host = of(host);
    let city = host.world.city(Pos::new(x, y)).map(|it| SwCity {
        owner: it.owner.0.into(),
        population: it.population,
        capital: it.capital.into(),
        buildings: host.ids(0, &it.buildings),
        religions: host.ids(1, &it.religions),
        corporations: host.ids(2, &it.corporations),
        surrounding_defence: it.surrounding_defence,
        defence_damage: it.defence_damage,
        occupied: it.occupied.into(),
    });
    put(told, city)
}

extern "C" fn player(host: *mut c_void, number: c_int, told: *mut SwPlayer) -> c_int {
    let host = of(host);
    let player = host
        .world
        .player(PlayerId(number as u8))
        .map(|it| SwPlayer {
            team: it.team.0.into(),
            civilization: id(it.civilization),
            state_religion: id(it.state_religion),
            gold: it.gold,
            human: it.human.into(),
            handicap: id(it.handicap),
            traits: host.ids(0, &it.traits),
            councils: host.ids(1, &it.councils),
            world_spell_used: it.world_spell_used.into(),
            disable_production: it.disable_production,
            disable_research: it.disable_research,
            disable_spellcasting: it.disable_spellcasting,
        });
    put(told, player)
}

extern "C" fn game(host: *mut c_void, told: *mut SwGame) {
    let (host, it) = (of(host), of(host).world.game());
    let game = SwGame {
        speed: id(it.speed),
        options: host.ids(0, &it.options),
        votes_passed: host.ids(1, &it.votes_passed),
    };
    put(told, Some(game));
}

extern "C" fn units_at(host: *mut c_void, x: c_int, y: c_int, told: *mut SwList) {
    let stack = (&of(host).world as &dyn World).stack(Pos::new(x, y));
    put(
        told,
        Some(of(host).list(0, stack.iter().map(|it| it.0 as c_int))),
    );
}

extern "C" fn units_of(host: *mut c_void, player: c_int, told: *mut SwList) {
    let own = of(host)
        .world
        .units()
        .filter(|it| c_int::from(it.owner.0) == player);
    put(told, Some(of(host).list(0, own.map(|it| it.id.0 as c_int))));
}

extern "C" fn cities(host: *mut c_void, told: *mut SwList) {
    let world = &of(host).world;
    let tiles = world
        .cities()
        .map(|it| it.at.y * c_int::from(world.map().width) + it.at.x);
    put(told, Some(of(host).list(0, tiles)));
}

extern "C" fn players(host: *mut c_void, told: *mut SwList) {
    let players = (&of(host).world as &dyn World).player_ids();
    put(
        told,
        Some(of(host).list(0, players.iter().map(|it| it.0.into()))),
    );
}

extern "C" fn next_unit_id(host: *mut c_void) -> c_int {
    of(host).world.next_unit_id().0 as c_int
}

extern "C" fn relation(host: *mut c_void, team: c_int, other: c_int) -> c_int {
    let it = of(host)
        .world
        .relation(TeamId(team as u8), TeamId(other as u8));
    c_int::from(it.at_war) * SW_AT_WAR
        + c_int::from(it.permanent) * SW_PERMANENT
        + c_int::from(it.vassalage) * SW_VASSALAGE
}

extern "C" fn knows(host: *mut c_void, team: c_int, tech: c_int) -> c_int {
    of(host)
        .world
        .knows(TeamId(team as u8), TechId::from_index(tech as u32))
        .into()
}

extern "C" fn count(host: *mut c_void, kind: c_int, player: c_int, index: c_int) -> c_int {
    let (player, index) = (PlayerId(player as u8), index as u32);
    of(host).world.count(match kind {
        SW_COUNT_UNITS => Tally::Units(player, Id::from_index(index)),
        SW_COUNT_UNITS_EVER => Tally::UnitsEver(Id::from_index(index)),
        SW_COUNT_BUILDINGS => Tally::Buildings(player, Id::from_index(index)),
        SW_COUNT_BUILDINGS_EVER => Tally::BuildingsEver(Id::from_index(index)),
        SW_COUNT_BONUSES => Tally::Bonuses(player, Id::from_index(index)),
        // The library then searches the map.
        _ => return SW_NONE,
    })
}

extern "C" fn detail(
    host: *mut c_void,
    subject: *const SwSubject,
    name: *const c_char,
    item: *const SwValue,
    told: *mut SwValue,
) -> c_int {
    let text = |it| unsafe { CStr::from_ptr(it) }.to_str().unwrap();
    let (host, subject, item) = unsafe { (of(host), *subject, *item) };
    let holder = match subject.kind {
        SW_GAME => Holder::Game,
        SW_TEAM => Holder::Team(TeamId(subject.id as u8)),
        SW_PLAYER => Holder::player(PlayerId(subject.id as u8)),
        SW_UNIT => Holder::unit(UnitId(subject.id as u32)),
        SW_TILE => Holder::tile(Pos::new(subject.x, subject.y)),
        _ => Holder::city(Pos::new(subject.x, subject.y)),
    };
    let item: Datum = if item.text.is_null() {
        item.number.into()
    } else {
        text(item.text).into()
    };
    let found = host
        .world
        .details_of(holder)
        .find(|it| it.0.item == item && it.0.detail.name() == text(name));
    let value = found.map(|(_, datum)| {
        host.text.replace(CString::new(datum.text()).unwrap());
        let text = if matches!(datum, Datum::Text(_)) {
            host.text.borrow().as_ptr()
        } else {
            std::ptr::null()
        };
        SwValue {
            number: datum.number(),
            text,
        }
    });
    put(told, value)
}

extern "C" fn random(host: *mut c_void, bound: c_int) -> c_int {
    of(host).dice.borrow_mut().below(bound as u16) as c_int
}
