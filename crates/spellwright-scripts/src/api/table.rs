//! How a class's methods are declared, and how values cross between Python and Rust.

use spellwright_core::*;
use spellwright_py2::{Error, Value};

use super::{Game, crash};

/// A method, given the `data` of its object's handle.
pub(super) type Method = fn(&mut Game, [i32; 2], &[Value]) -> Result<Value, Error>;

/// Stands in an error's message for the name that only the dispatcher knows.
pub(super) const THE_METHOD: &str = "{method}";

/// Declares a table of methods, as a function that finds one by its name.
///
/// A method lists only the arguments that it reads: the mods' DLLs disagree about the later ones.
/// On a null object no body runs, and the answer is -1, false or a null object, as in the game.
macro_rules! methods {
    (fn $lookup:ident($game:ident, $this:ident: $receiver:ty);
     $($($name:ident)|+ ($($argument:ident: $type:ty),*) => $body:expr;)*) => {
        pub(super) fn $lookup(name: &str) -> Option<$crate::api::table::Method> {
            use $crate::api::table::{Receiver, invoke};
            Some(match name {
                $($(stringify!($name))|+ => |game, data, _arguments| {
                    #[allow(unused_variables, unused_mut, reason = "not every body needs all three")]
                    invoke(game, data, |$game, $this: $receiver| {
                        let mut rest = _arguments.iter();
                        $(let $argument: $type = $crate::api::table::Argument::read($game, rest.next())?;)*
                        Ok($body)
                    })
                },)*
                "isNone" => |game, data, _| Ok(<$receiver>::find(game, data).is_none().into()),
                _ => return None,
            })
        }
    };
}

pub(super) fn invoke<T: Receiver, R: Answer>(
    game: &mut Game,
    data: [i32; 2],
    body: impl FnOnce(&mut Game, T) -> Result<R, Error>,
) -> Result<Value, Error> {
    match T::find(game, data) {
        Some(this) => body(game, this).map(R::answer),
        None => Ok(R::null()),
    }
}

/// What a method is called on.
pub(super) trait Receiver: Sized {
    /// `None` for a null object.
    fn find(game: &Game, data: [i32; 2]) -> Option<Self>;
}

impl Receiver for () {
    fn find(_: &Game, _: [i32; 2]) -> Option<()> {
        Some(())
    }
}

/// What a method returns.
pub(crate) trait Answer {
    fn answer(self) -> Value;

    /// What a null object returns in its place.
    fn null() -> Value {
        Value::from(-1)
    }
}

/// What a method takes.
pub(super) trait Argument: Sized {
    fn read(game: &Game, value: Option<&Value>) -> Result<Self, Error>;
}

pub(super) fn mismatch(wanted: &str, found: Option<&Value>) -> Error {
    let found = found.map_or_else(|| "nothing".to_owned(), Value::type_name);
    Error::raise(
        "ArgumentError",
        format!("{THE_METHOD} needs {wanted}, but was given {found}"),
    )
}

impl Answer for Value {
    fn answer(self) -> Value {
        self
    }

    fn null() -> Value {
        Value::NONE
    }
}

impl Answer for () {
    fn answer(self) -> Value {
        Value::NONE
    }

    fn null() -> Value {
        Value::NONE
    }
}

impl Answer for bool {
    fn answer(self) -> Value {
        self.into()
    }

    fn null() -> Value {
        false.into()
    }
}

impl Answer for i32 {
    fn answer(self) -> Value {
        self.into()
    }
}

impl Answer for usize {
    fn answer(self) -> Value {
        (self as i64).into()
    }
}

/// Text for people is `unicode` in the game.
impl Answer for String {
    fn answer(self) -> Value {
        Value::unicode(self)
    }

    fn null() -> Value {
        Value::unicode("")
    }
}

impl Answer for PlayerId {
    fn answer(self) -> Value {
        i32::from(self.0).into()
    }
}

impl Answer for TeamId {
    fn answer(self) -> Value {
        i32::from(self.0).into()
    }
}

impl<T: Answer> Answer for Option<T> {
    fn answer(self) -> Value {
        self.map_or_else(T::null, T::answer)
    }

    fn null() -> Value {
        T::null()
    }
}

impl Argument for i32 {
    fn read(_: &Game, value: Option<&Value>) -> Result<Self, Error> {
        let number = value
            .and_then(Value::as_int)
            .ok_or_else(|| mismatch("a whole number", value))?;
        i32::try_from(number).map_err(|_| {
            Error::raise(
                "OverflowError",
                format!("{number} is too large for {THE_METHOD}"),
            )
        })
    }
}

impl Argument for bool {
    fn read(_: &Game, value: Option<&Value>) -> Result<Self, Error> {
        let number = value.and_then(|it| it.as_int().or(it.is_none().then_some(0)));
        number
            .map(|it| it != 0)
            .ok_or_else(|| mismatch("True or False", value))
    }
}

impl Argument for String {
    fn read(_: &Game, value: Option<&Value>) -> Result<Self, Error> {
        let text = value.and_then(Value::as_str).map(String::from);
        text.ok_or_else(|| mismatch("text", value))
    }
}

/// Anything at all, or `None` if the call leaves it out.
impl Argument for Value {
    fn read(_: &Game, value: Option<&Value>) -> Result<Self, Error> {
        Ok(value.cloned().unwrap_or(Value::NONE))
    }
}

/// An argument that some of the mods' DLLs lack.
pub(super) struct Optional<T>(pub Option<T>);

impl<T: Argument> Argument for Optional<T> {
    fn read(game: &Game, value: Option<&Value>) -> Result<Self, Error> {
        value
            .map(|it| T::read(game, Some(it)))
            .transpose()
            .map(Self)
    }
}

/// Declares an index into one of the game's arrays. As an `Option` it may be -1; the game checks no
/// bound otherwise.
macro_rules! index {
    ($type:ty, $noun:expr, $valid:expr) => {
        impl Argument for Option<$type> {
            fn read(game: &Game, value: Option<&Value>) -> Result<Self, Error> {
                let valid: fn(&Game, i32) -> Option<$type> = $valid;
                match i32::read(game, value)? {
                    -1 => Ok(None),
                    number => valid(game, number)
                        .map(Some)
                        .ok_or_else(|| out_of_range($noun, number)),
                }
            }
        }

        impl Argument for $type {
            fn read(game: &Game, value: Option<&Value>) -> Result<Self, Error> {
                <Option<Self>>::read(game, value)?.ok_or_else(|| out_of_range($noun, -1))
            }
        }
    };
}

fn out_of_range(noun: &str, number: i32) -> Error {
    crash(format_args!(
        "there is no {noun} {number}, and {THE_METHOD}({number})"
    ))
}

index!(PlayerId, "player", |game, number| game
    .slot(number)
    .map(PlayerId));
index!(TeamId, "team", |game, number| game.slot(number).map(TeamId));

macro_rules! ids {
    ($($id:ty),*) => {$(
        index!($id, <$id>::FAMILY.noun(), |game, number| game.id(number));

        impl Answer for $id {
            fn answer(self) -> Value {
                i64::from(self.index()).into()
            }
        }
    )*};
}

ids!(
    BonusId,
    BuildingClassId,
    BuildingId,
    CivicId,
    CivilizationId,
    CorporationId,
    DamageTypeId,
    FeatureId,
    GameOptionId,
    GameSpeedId,
    HandicapId,
    ImprovementId,
    LeaderId,
    PlotId,
    PromotionId,
    ReligionId,
    RouteId,
    SpellId,
    TechId,
    TerrainId,
    TraitId,
    UnitClassId,
    UnitCombatId,
    UnitTypeId,
    VoteId,
    VoteSourceId
);

impl Game<'_, '_> {
    /// The id at a position of its family.
    pub(super) fn id<I: Id>(&self, index: i32) -> Option<I> {
        let count = self.catalog().names.count(I::FAMILY);
        u32::try_from(index)
            .ok()
            .filter(|&it| it < count)
            .map(I::from_index)
    }

    /// The barbarians come last in the game, but need not in a spell test.
    pub(super) fn civilized_slots(&self) -> u8 {
        let others = self
            .world()
            .player_ids()
            .into_iter()
            .filter(|&it| it != self.barbarians());
        others
            .map(|it| it.0.saturating_add(1))
            .fold(self.barbarians().0, u8::max)
    }

    /// The number of a player or team, living or not.
    pub(super) fn slot(&self, number: i32) -> Option<u8> {
        u8::try_from(number)
            .ok()
            .filter(|&it| it <= self.barbarians().0 || it < self.civilized_slots())
    }
}
