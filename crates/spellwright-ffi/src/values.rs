//! The small values that cross the boundary.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::{ptr, slice};

use spellwright_core::{Datum, Entity, Holder, Id, Pos};

/// No id, no player or no unit.
pub const SW_NONE: c_int = -1;

/// The game as a whole.
pub const SW_GAME: c_int = 0;
/// The team `id`.
pub const SW_TEAM: c_int = 1;
/// The player `id`.
pub const SW_PLAYER: c_int = 2;
/// The unit `id`.
pub const SW_UNIT: c_int = 3;
/// The tile at `x` and `y`.
pub const SW_TILE: c_int = 4;
/// The city at `x` and `y`.
pub const SW_CITY: c_int = 5;

/// Whom something concerns.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwSubject {
    /// `SW_GAME` to `SW_CITY`.
    pub kind: c_int,
    /// Of a team, a player or a unit.
    pub id: c_int,
    /// Of a tile or a city.
    pub x: c_int,
    /// Likewise.
    pub y: c_int,
}

/// Ids or numbers. One that you hand over is copied before any other callback runs, so a single
/// buffer can serve all lists that are not in use together.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwList {
    /// Null if there are none.
    pub items: *const c_int,
    /// How many.
    pub count: c_int,
}

/// A number or a text.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwValue {
    /// A number, a flag or an id.
    pub number: c_int,
    /// Null for a number.
    pub text: *const c_char,
}

/// Is given a line of text.
pub type SwTextVisitor = Option<unsafe extern "C" fn(context: *mut c_void, text: *const c_char)>;

impl From<Holder> for SwSubject {
    fn from(holder: Holder) -> Self {
        let numbered = |kind, id| Self {
            kind,
            id,
            x: SW_NONE,
            y: SW_NONE,
        };
        let placed = |kind, Pos { x, y }| Self {
            kind,
            id: SW_NONE,
            x,
            y,
        };
        match holder {
            Holder::Game => numbered(SW_GAME, SW_NONE),
            Holder::Team(team) => numbered(SW_TEAM, team.0.into()),
            Holder::Entity(Entity::Player(player)) => numbered(SW_PLAYER, player.0.into()),
            Holder::Entity(Entity::Unit(unit)) => numbered(SW_UNIT, unit.0 as c_int),
            Holder::Entity(Entity::Tile(at)) => placed(SW_TILE, at),
            Holder::Entity(Entity::City(at)) => placed(SW_CITY, at),
        }
    }
}

impl SwList {
    pub(crate) const EMPTY: Self = Self {
        items: ptr::null(),
        count: 0,
    };

    pub(crate) fn of(items: &[c_int]) -> Self {
        // An empty slice has an address too, but the header promises null.
        if items.is_empty() {
            return Self::EMPTY;
        }
        Self {
            items: items.as_ptr(),
            count: items.len() as c_int,
        }
    }

    /// Nothing if it cannot be a list. Otherwise `items` must point at so many.
    pub(crate) unsafe fn items(&self) -> Option<&[c_int]> {
        match usize::try_from(self.count).ok()? {
            0 => Some(&[]),
            _ if self.items.is_null() => None,
            // SAFETY: this function's own condition.
            count => Some(unsafe { slice::from_raw_parts(self.items, count) }),
        }
    }
}

impl SwValue {
    pub(crate) const ZERO: Self = Self {
        number: 0,
        text: ptr::null(),
    };
}

/// Holds the texts that some C structs point into.
#[derive(Default)]
pub(crate) struct Texts(Vec<CString>);

impl Texts {
    pub fn keep(&mut self, text: &str) -> *const c_char {
        self.0.push(c_text(text));
        self.0.last().map_or(ptr::null(), |it| it.as_ptr())
    }

    pub fn value(&mut self, datum: &Datum) -> SwValue {
        match datum {
            &Datum::Number(number) => SwValue {
                number,
                ..SwValue::ZERO
            },
            Datum::Text(text) => SwValue {
                text: self.keep(text),
                ..SwValue::ZERO
            },
        }
    }
}

pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// The pointer is null or ends in a zero, and outlasts the result.
pub(crate) unsafe fn read_text<'a>(text: *const c_char) -> Option<&'a CStr> {
    // SAFETY: this function's own condition.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

pub(crate) fn c_id(id: impl Id) -> c_int {
    id.index() as c_int
}

pub(crate) fn c_option(id: Option<impl Id>) -> c_int {
    id.map_or(SW_NONE, c_id)
}
