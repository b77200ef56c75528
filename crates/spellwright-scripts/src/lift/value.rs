//! What an expression can come to when the world is unknown.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use spellwright_core::language::EntityKind;
use spellwright_py2::Handle;
use spellwright_py2::ast::Function;

use super::Stop;
use super::logic::{Guard, Variable};

pub(super) type ActionId = usize;
pub(super) type ElementId = usize;

/// A unit, tile, city or player, by how the script came by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Entity {
    pub root: Root,
    /// The root itself, or else its tile, the city there, or the caster's player.
    pub kind: EntityKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Root {
    Caster,
    Barbarians,
    Element(ElementId),
}

impl Entity {
    pub const CASTER: Self = Self {
        root: Root::Caster,
        kind: EntityKind::Unit,
    };
    pub const HERE: Self = Self::CASTER.with(EntityKind::Tile);
    pub const OWN_PLAYER: Self = Self::CASTER.with(EntityKind::Player);
    pub const BARBARIANS: Self = Self {
        root: Root::Barbarians,
        kind: EntityKind::Player,
    };

    pub const fn with(self, kind: EntityKind) -> Self {
        Self { kind, ..self }
    }
}

/// What a loop goes over, what it picks, or a new unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    pub kind: EntityKind,
    pub domain: Domain,
    pub is_reversed: bool,
    /// The selection that makes it a single entity.
    pub picked_by: Option<ActionId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Domain {
    /// The outer of two loops over coordinates, which stands for no entity yet.
    Row(i64),
    /// The tiles within a range of the caster, and the outer loop.
    Square(i64, ElementId),
    World,
    OnTile(Entity),
    OfPlayer(Entity),
    /// The deed that creates it, and its tile and owner.
    Created(ActionId, Entity, Entity),
}

#[derive(Clone)]
pub(super) enum Val<'a> {
    None,
    Int(i64),
    Truth(Guard),
    Str(Rc<str>),
    /// The translation of a text key.
    Text(Rc<str>),
    /// A list, tuple, set or generator.
    List(Rc<List<'a>>),
    Dict(Rc<RefCell<Vec<(Val<'a>, Val<'a>)>>>),
    Module(Rc<str>),
    Class(Rc<Class<'a>>),
    Instance(Rc<Instance<'a>>),
    Function(Rc<Closure<'a>>),
    /// A function of Python's or of the game's.
    Builtin(Rc<str>),
    /// An object of the game that is the same in every world.
    Host(Handle),
    Method(Rc<Val<'a>>, Rc<str>),

    /// A unit, tile or city.
    Thing(Entity),
    /// Something that stands for an entity, or for its owner.
    Of(Facet, Entity),
    /// `scale × variable + offset`.
    Number {
        variable: Variable,
        scale: i64,
        offset: i64,
    },
    /// The entry of an info file for an unknown id, by the getter that gives it.
    Info(Rc<str>, Variable),
    /// A number below the roll's bound, plus this.
    Roll(ActionId, i64),
    /// `start + step × how many a selection takes in`.
    Count {
        selection: ActionId,
        start: i64,
        step: i64,
    },
    Speed(Speed),
    Coordinate(Coordinate),
    /// The size of a collection that a loop can go over by number.
    Slots(Slots),
    /// Where `firstUnit` and its like have got to.
    Cursor(EntityKind, Entity),

    /// One of several values. The guards exclude each other.
    Either(Rc<[(Guard, Val<'a>)]>),
    /// A variable as a loop's round finds it, and whether the round has read it so.
    Carried(Rc<Val<'a>>, Rc<Cell<bool>>),
    /// Something that the language cannot say. That matters only if it is used.
    Opaque(Rc<Stop>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Facet {
    Player,
    PlayerId,
    Team,
    TeamId,
    /// Its id, or its number in a loop.
    Id,
    Race,
    SpecialUnit,
    Alignment,
    Point,
    /// The civic that its owner has for an option.
    Civic,
}

/// The stages of `turns × iVictoryDelayPercent / 100`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Speed {
    Id,
    Info,
    Percent(i64),
    Scaled(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Coordinate {
    /// Whose x (0) or y (1) it starts from. Without one it is only an offset.
    pub origin: Option<(Place, usize)>,
    pub shift: i64,
    /// The loop whose offset is added.
    pub step: Option<ElementId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Tile(Entity),
    Capital(Entity),
    PortalExit(Entity),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slots {
    Tiles,
    Players,
    CivilizedPlayers,
}

pub(super) struct List<'a> {
    pub items: RefCell<Vec<Item<'a>>>,
    /// How many loops were open when it was made.
    pub depth: usize,
}

/// One item of a list, or one for each round of some loops.
#[derive(Clone)]
pub(super) struct Item<'a> {
    pub loops: Vec<ElementId>,
    pub guard: Guard,
    pub value: Val<'a>,
}

impl<'a> Item<'a> {
    /// One that is always there, and only once.
    pub fn plain(value: Val<'a>) -> Self {
        Self {
            loops: Vec::new(),
            guard: Guard::ALWAYS,
            value,
        }
    }
}

pub(super) type Locals<'a> = FxHashMap<Rc<str>, Val<'a>>;

#[derive(Clone)]
pub(super) struct Closure<'a> {
    pub function: &'a Function,
    pub module: Rc<str>,
    /// The class that it is a method of.
    pub class: Option<&'a str>,
    pub captured: Locals<'a>,
    pub receiver: Option<Val<'a>>,
}

pub(super) struct Class<'a> {
    pub definition: &'a spellwright_py2::ast::Class,
    pub module: Rc<str>,
    pub bases: Vec<Rc<Class<'a>>>,
}

pub(super) struct Instance<'a> {
    pub class: Rc<Class<'a>>,
    pub fields: RefCell<Locals<'a>>,
}

impl Val<'_> {
    pub fn truth(holds: bool) -> Self {
        Self::Truth(Guard::of(holds))
    }

    pub fn number(variable: Variable) -> Self {
        Self::Number {
            variable,
            scale: 1,
            offset: 0,
        }
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Truth(guard) => guard.constant().map(i64::from),
            _ => None,
        }
    }

    /// Whether two values are surely one.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Truth(a), Self::Truth(b)) => a == b,
            (Self::Str(a), Self::Str(b)) | (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Thing(a), Self::Thing(b)) => a == b,
            (Self::Of(x, a), Self::Of(y, b)) => (x, a) == (y, b),
            (Self::Host(a), Self::Host(b)) => a == b,
            (Self::List(a), Self::List(b)) => Rc::ptr_eq(a, b),
            (Self::Carried(_, a), Self::Carried(_, b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }
}
