//! The table of callbacks through which the host shows its world.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::mem::{self, MaybeUninit};

use crate::entities::{SwCity, SwGame, SwPlayer, SwTile, SwUnit};
use crate::errors::{Fallible, SW_BAD_ARGUMENT, SwError};
use crate::values::{SwList, SwSubject, SwValue};

/// Two teams are at war.
pub const SW_AT_WAR: c_int = 1;
/// Their war or peace can never change.
pub const SW_PERMANENT: c_int = 2;
/// One is the other's vassal.
pub const SW_VASSALAGE: c_int = 4;

/// A player's units of the type `id`.
pub const SW_COUNT_UNITS: c_int = 0;
/// The units of that type that anyone ever had.
pub const SW_COUNT_UNITS_EVER: c_int = 1;
/// A player's buildings of the type `id`.
pub const SW_COUNT_BUILDINGS: c_int = 2;
/// The buildings of that type that anyone ever had.
pub const SW_COUNT_BUILDINGS_EVER: c_int = 3;
/// The tiles with the improvement `id`.
pub const SW_COUNT_IMPROVEMENTS: c_int = 4;
/// The copies of the bonus `id` that are connected to a player's capital.
pub const SW_COUNT_BONUSES: c_int = 5;

/// Your game. Zero it, set `size`, and fill in what you have: `tile`, `unit`, `units_at`,
/// `next_unit_id`, `player` and `players` are needed, and the other callbacks may be null.
/// The world must not change during a call, except from a visitor.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwWorld {
    /// `sizeof(SwWorld)`, so that a later library knows which callbacks you have.
    pub size: c_uint,
    /// Is passed to every callback.
    pub host: *mut c_void,
    /// The columns of the map.
    pub width: c_int,
    /// Its rows.
    pub height: c_int,
    /// Whether east joins west.
    pub wrap_x: c_int,
    /// Whether north joins south.
    pub wrap_y: c_int,
    /// Describes a tile on the map.
    pub tile:
        Option<unsafe extern "C" fn(host: *mut c_void, x: c_int, y: c_int, tile: *mut SwTile)>,
    /// Describes a unit and returns 1, or returns 0 if there is none. Ids are yours to choose, from 0
    /// up, and unique among all players.
    pub unit:
        Option<unsafe extern "C" fn(host: *mut c_void, id: c_int, unit: *mut SwUnit) -> c_int>,
    /// Lists the units on a tile, in stack order.
    pub units_at:
        Option<unsafe extern "C" fn(host: *mut c_void, x: c_int, y: c_int, units: *mut SwList)>,
    /// An id above that of every unit. A cast numbers its new units from there.
    pub next_unit_id: Option<unsafe extern "C" fn(host: *mut c_void) -> c_int>,
    /// Describes a living player and returns 1, or returns 0. Players and teams go from 0 to 255.
    pub player:
        Option<unsafe extern "C" fn(host: *mut c_void, id: c_int, player: *mut SwPlayer) -> c_int>,
    /// Lists the living players, by rising number.
    pub players: Option<unsafe extern "C" fn(host: *mut c_void, players: *mut SwList)>,
    /// Describes the city on a tile and returns 1, or returns 0.
    pub city: Option<
        unsafe extern "C" fn(host: *mut c_void, x: c_int, y: c_int, city: *mut SwCity) -> c_int,
    >,
    /// Describes the game.
    pub game: Option<unsafe extern "C" fn(host: *mut c_void, game: *mut SwGame)>,
    /// The sum of `SW_AT_WAR`, `SW_PERMANENT` and `SW_VASSALAGE`, as they hold of two different teams.
    pub relation:
        Option<unsafe extern "C" fn(host: *mut c_void, team: c_int, other: c_int) -> c_int>,
    /// Whether a team knows a technology.
    pub knows: Option<unsafe extern "C" fn(host: *mut c_void, team: c_int, tech: c_int) -> c_int>,
    /// One of the `SW_COUNT_` kinds. Without an answer (`SW_NONE`), the map is searched, nothing that is
    /// gone is counted, and no bonus is connected.
    pub count: Option<
        unsafe extern "C" fn(host: *mut c_void, kind: c_int, player: c_int, id: c_int) -> c_int,
    >,
    /// Lists a player's units. Without this, the map is searched.
    pub units_of:
        Option<unsafe extern "C" fn(host: *mut c_void, player: c_int, units: *mut SwList)>,
    /// Lists the tiles that have a city, each as `y * width + x`. Without this, the map is searched.
    pub cities: Option<unsafe extern "C" fn(host: *mut c_void, tiles: *mut SwList)>,
    /// Gives a detail, such as a player's "golden_age_turns", and returns 1; or returns 0 for its
    /// default. The item says for which player or the like, where there is one for each.
    pub detail: Option<
        unsafe extern "C" fn(
            host: *mut c_void,
            subject: *const SwSubject,
            name: *const c_char,
            item: *const SwValue,
            value: *mut SwValue,
        ) -> c_int,
    >,
    /// Your game's dice: a number from 0 to below `bound`, or 0 if that is 0. Only a cast and the end
    /// of a turn roll them, and need them.
    pub random: Option<unsafe extern "C" fn(host: *mut c_void, bound: c_int) -> c_int>,
}

/// A struct that begins with its size and goes on with fields for which zero means "not given".
pub(crate) trait Table: Copy {}

impl Table for SwWorld {}

/// Copies a table from a host that may know fewer of its fields, or more. The pointer is null, or
/// points at as many bytes as the table says.
pub(crate) unsafe fn read_table<T: Table>(table: *const T, name: &str) -> Fallible<T> {
    let refuse = |fault: &str| Err(SwError::new(SW_BAD_ARGUMENT, format!("`{name}` {fault}")));
    if table.is_null() {
        return refuse("is null");
    }
    // SAFETY: every table begins with its size.
    let size = unsafe { table.cast::<c_uint>().read() } as usize;
    if size == 0 || !size.is_multiple_of(mem::align_of::<T>()) {
        return refuse("does not have its own size in `size`");
    }
    let mut copy = MaybeUninit::<T>::zeroed();
    // SAFETY: both have that many bytes, the copy ends between two fields, and zero suits each.
    unsafe {
        copy.as_mut_ptr()
            .cast::<u8>()
            .copy_from(table.cast(), size.min(mem::size_of::<T>()));
        Ok(copy.assume_init())
    }
}
