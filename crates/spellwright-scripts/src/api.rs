//! The game's Python API, over a cast under way. Each class is a table of methods in its own file.
//!
//! What is in no table fails by name. What only a whole game can do becomes a request.

#[macro_use]
mod table;

mod areas;
mod city;
mod city_estimates;
mod constants;
mod context;
mod details;
mod enums;
mod functions;
mod game;
mod goodies;
mod graves;
mod imports;
mod info_tags;
mod infos;
mod interface;
mod map;
mod objects;
mod player;
mod plot;
mod plot_changes;
mod team;
mod text;
mod unit;
mod unit_actions;
mod wilderness;

use std::sync::Arc;

use spellwright_core::{
    Casting, Catalog, Change, Datum, Entity, Holder, Mechanics, Odds, PlayerId, Purpose, Request,
    ScriptCall, ScriptError, UnitId, World,
};
use spellwright_py2::{Error, Handle, Host, Import, Limits, Member, Source, Value};

use crate::{Coverage, Library, ModData, base_game};
pub(crate) use constants::Constants;
pub(crate) use imports::Imported;
pub(crate) use objects::{CityRef, PlayerRef, Plot, UnitRef};
pub(crate) use table::Answer;
use table::Method;

/// The module that the game builds in.
const EXTENSIONS: &str = "CvPythonExtensions";
/// What a call, and what something kept in the result, count for among the interpreter's steps.
const CALL_COST: u64 = 4;
const RECORD_COST: u64 = 500;
/// The bytes of text that one call may put together. It can name one string many times over.
const LONGEST_TEXT: usize = 1 << 20;

type Lookup = fn(&str) -> Option<Method>;

/// Each class with its tables.
const CLASSES: &[(&str, &[Lookup])] = &[
    (
        "CyUnit",
        &[unit::method, unit_actions::method, wilderness::unit_method],
    ),
    (
        "CyPlot",
        &[plot::method, plot_changes::method, wilderness::plot_method],
    ),
    ("CyGlobalContext", &[context::method]),
    ("CyPlayer", &[player::method, goodies::method]),
    ("CyCity", &[city::method, city_estimates::method]),
    ("CyTeam", &[team::method]),
    ("CyGame", &[game::method]),
    ("CyMap", &[map::method]),
    ("CyArea", &[areas::method]),
    ("CySelectionGroup", &[unit_actions::group_method]),
    ("CyRandom", &[game::random_method]),
    ("CyTranslator", &[text::translator_method]),
    ("CyGameTextMgr", &[text::manager_method]),
    ("CyInterface", &[interface::method]),
    ("CyArtFileMgr", &[interface::art_method]),
    ("CvArtInfo", &[interface::art_method]),
    ("CyEngine", &[]),
    ("CyCamera", &[]),
    ("CyAudioGame", &[]),
    ("CyPopup", &[]),
    ("CyPopupInfo", &[]),
    ("CyMessageControl", &[]),
    ("NiPoint3", &[]),
];

/// The game as one run of one script sees it.
pub(crate) struct Game<'g, 'c> {
    casting: &'g mut Casting<'c>,
    library: &'g Library,
    data: &'g dyn ModData,
    coverage: Option<&'g Coverage>,
    call: ScriptCall<'g>,
    dependence: imports::Dependence,
    graves: Vec<graves::Grave>,
    tables: Vec<infos::OpenTable<'g>>,
    symbols: Vec<String>,
    areas: Option<areas::Areas>,
    /// The units of the player whose units were last gone through, oldest first.
    roster: Option<(PlayerId, Vec<UnitId>)>,
    printed: String,
}

impl<'g, 'c> Game<'g, 'c> {
    pub fn new(
        casting: &'g mut Casting<'c>,
        library: &'g Library,
        data: &'g dyn ModData,
        coverage: Option<&'g Coverage>,
        call: ScriptCall<'g>,
    ) -> Self {
        Self {
            casting,
            library,
            data,
            coverage,
            call,
            dependence: imports::Dependence::default(),
            graves: Vec::new(),
            tables: Vec::new(),
            symbols: Vec::new(),
            areas: None,
            roster: None,
            printed: String::new(),
        }
    }

    /// Hands on what the script printed.
    pub fn finish(mut self) {
        let printed = std::mem::take(&mut self.printed);
        if !printed.trim().is_empty() {
            self.request(Holder::Game, "print", [printed.trim_end().into()]);
        }
    }

    fn world(&self) -> &dyn World {
        self.casting.world()
    }

    fn catalog(&self) -> &'c Catalog {
        self.casting.catalog()
    }

    fn rules(&self) -> Mechanics<'_> {
        self.casting.mechanics()
    }

    /// Counts work that the interpreter cannot see, such as a search of the map.
    fn charge(&self, steps: usize) {
        self.casting.note_work(steps as u64);
    }

    /// The game's generator takes a 16-bit bound, and so wraps a larger or a negative one.
    fn roll(&mut self, bound: i32) -> i32 {
        self.roll_for(Purpose::Script, bound)
    }

    fn roll_for(&mut self, purpose: Purpose, bound: i32) -> i32 {
        let caster = Entity::Unit(self.call.caster.id);
        self.casting
            .roll(purpose, caster, Odds::Below(bound as u16)) as i32
    }

    fn request(
        &mut self,
        holder: Holder,
        method: &str,
        arguments: impl IntoIterator<Item = Datum>,
    ) {
        let arguments: Vec<Datum> = arguments.into_iter().collect();
        self.charge_for_record(arguments.iter().map(|it| it.text().len() + 1).sum());
        self.casting.change(Change::Request(Box::new(Request {
            holder,
            method: method.to_owned(),
            arguments,
        })));
    }

    /// The result is no part of the interpreter's memory, so the limit on steps must bound it.
    fn charge_for_record(&self, bytes: usize) {
        self.casting.note_work(RECORD_COST + bytes as u64);
    }

    fn method(object: Handle, name: &str) -> Option<Method> {
        let (_, tables) = CLASSES.iter().find(|(class, _)| *class == object.class)?;
        tables.iter().find_map(|lookup| lookup(name))
    }

    fn dispatch(
        &mut self,
        object: Handle,
        name: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        match Self::method(object, name) {
            Some(method) => method(self, object.data, arguments),
            None if object.class == infos::CLASS => self.ask_info(object.data, name, arguments),
            None if object.class == "CyGlobalContext" => self.ask_context(name, arguments),
            None => self.pass_on(object, name, arguments),
        }
    }
}

impl Host for Game<'_, '_> {
    fn import(&mut self, module: &str) -> Import {
        if module == EXTENSIONS {
            return Import::Host;
        }
        let Some(script) = self
            .library
            .get(module)
            .or_else(|| base_game::modules().get(module))
        else {
            return Import::Missing;
        };
        match &script.source {
            Ok(source) => Import::Source(source.clone()),
            Err(error) => Import::Invalid {
                path: script.file.path().display().to_string(),
                line: spellwright_py2::line_of(script.file.text(), error.span.start),
                message: error.message.clone(),
            },
        }
    }

    fn member(&mut self, _module: &str, name: &str) -> Option<Member> {
        match name {
            "true" | "false" => Some(Member::Value((name == "true").into())),
            _ if functions::function(name).is_some() => Some(Member::Function),
            _ => class_named(name).map(Member::Class),
        }
    }

    fn attribute(&mut self, object: Handle, name: &str) -> Result<Member, Error> {
        if object.data == Handle::CLASS && enums::CLASSES.contains(&object.class) {
            return self
                .enum_member(object.class, name)
                .map(|it| Member::Value(it.into()));
        }
        // Scripts only hand a point's coordinates on to sounds and effects, so tiles serve as units.
        if object.class == "NiPoint3"
            && let Some(axis) = ["x", "y", "z"].iter().position(|it| *it == name)
        {
            let coordinate = object.data.get(axis).copied().unwrap_or(0);
            return Ok(Member::Value(f64::from(coordinate).into()));
        }
        let is_known = Self::method(object, name).is_some()
            || match object.class {
                infos::CLASS => return self.info_has(object.data, name).map(|()| Member::Function),
                "CyGlobalContext" => context::follows_a_pattern(name),
                class => interface::is_passed_on(class, name),
            };
        match is_known {
            true => Ok(Member::Function),
            // No method of the game's begins so, and Python asks for such names on its own.
            false if name.starts_with('_') => Err(Error::raise(
                "AttributeError",
                format!("'{}' object has no attribute '{name}'", object.class),
            )),
            false => Err(Error::unsupported(format!("`{}.{name}`", object.class))),
        }
    }

    fn call(
        &mut self,
        object: Option<Handle>,
        name: &str,
        arguments: &[Value],
    ) -> Result<Value, Error> {
        self.dependence.note_call(object, name);
        self.casting.note_work(CALL_COST);
        if self.casting.work() > Limits::default().steps {
            return Err(Error::limit(
                "the script asks too much of the game, and may never end",
            ));
        }
        let result = match (
            object,
            functions::function(name).filter(|_| object.is_none()),
        ) {
            (Some(object), _) => self.dispatch(object, name, arguments),
            (None, Some(function)) => function(self, [0; 2], arguments),
            (None, None) => match class_named(name) {
                Some(class) => objects::construct(class, arguments),
                None => Err(Error::unsupported(format!("`{name}`"))),
            },
        };
        result.map_err(|mut error| {
            error.message = error.message.replacen(table::THE_METHOD, name, 1);
            error
        })
    }

    fn random(&mut self) -> Result<f64, Error> {
        const HALF: i32 = 1 << 15;
        self.dependence.note_roll();
        let fraction = self.roll(HALF) * HALF + self.roll(HALF);
        Ok(f64::from(fraction) / f64::from(HALF * HALF))
    }

    fn print(&mut self, text: &str) {
        const MOST_PRINTED: usize = 10_000;
        if self.printed.len() < MOST_PRINTED {
            self.printed.extend(text.chars().take(MOST_PRINTED));
        }
    }

    fn statement(&mut self, source: &Arc<Source>, offset: u32) {
        if let Some(coverage) = self.coverage {
            coverage.note(self.library, source, offset);
        }
    }
}

fn class_named(name: &str) -> Option<&'static str> {
    let classes = CLASSES.iter().map(|(class, _)| class);
    classes
        .chain(enums::CLASSES)
        .find(|class| **class == name)
        .copied()
}

/// A call that the real game does not survive, and that no `except` can catch.
fn crash(call: impl std::fmt::Display) -> Error {
    Error::limit(format!("{call} can crash the game"))
}

fn check_text_length(bytes: usize) -> Result<(), Error> {
    if bytes > LONGEST_TEXT {
        return Err(Error::limit(format!(
            "the script gives the game more than {LONGEST_TEXT} bytes of text at once"
        )));
    }
    Ok(())
}

/// The failure of a nested spell, which ends this script too.
fn nested_failure(error: ScriptError) -> Error {
    match error {
        ScriptError::Failed(message) => Error::limit(message),
        ScriptError::Unsupported(message) => Error::unsupported(message),
        other => Error::unsupported(format!("a nested spell that {other}")),
    }
}
