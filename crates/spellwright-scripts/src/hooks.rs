//! The Python tags of spells, evaluated as the game's `CvSpellInterface` would.

use std::path::Path;

use spellwright_core::{Castability, Casting, Entity, Id, Pos, ScriptCall, ScriptError, Scripts};
use spellwright_py2::{Error, ErrorKind, Interpreter, Limits, Value};

use crate::api::{Answer, CityRef, Game, PlayerRef, Plot, UnitRef};
use crate::{Coverage, ImportCache, Library, ModData};

/// The module whose globals a tag's expression sees.
pub(crate) const SPELL_MODULE: &str = "CvSpellInterface";

type Locals = Vec<(&'static str, Value)>;

/// Runs a mod's own scripts for the engine. Nothing that a script stores outlives one call.
#[derive(Clone, Copy)]
pub struct Python<'a> {
    library: &'a Library,
    data: &'a dyn ModData,
    imports: &'a ImportCache,
    coverage: Option<&'a Coverage>,
}

impl<'a> Python<'a> {
    /// The scripts of a library, in the mod that `data` describes.
    pub fn new(library: &'a Library, data: &'a dyn ModData, imports: &'a ImportCache) -> Self {
        Self {
            library,
            data,
            imports,
            coverage: None,
        }
    }

    /// The same scripts, noting each statement that they run. Give them to
    /// [`Engine::with_scripts`](spellwright_core::Engine::with_scripts).
    pub fn covering(self, coverage: &'a Coverage) -> Self {
        Self {
            coverage: Some(coverage),
            ..self
        }
    }

    fn evaluate<T>(
        self,
        call: ScriptCall,
        casting: &mut Casting,
        locals: impl FnOnce() -> Locals,
        read: impl FnOnce(&mut Interpreter, Value) -> Result<T, Error>,
    ) -> Result<T, ScriptError> {
        if self.library.get(SPELL_MODULE).is_none() {
            return Err(ScriptError::Unavailable);
        }
        let mut limits = Limits::default();
        limits.steps = limits.steps.saturating_sub(casting.work());
        let mut game = Game::new(casting, self.library, self.data, self.coverage, call);
        let spell = call.spell.index() as i32;
        let (result, steps) = self.imports.run(
            &mut game,
            limits,
            first_import(call.expression),
            |game| game.info("Spell", spell).ok().flatten(),
            |interpreter, info| {
                let info_name = if call.tag == "PyHelp" {
                    "pSpell"
                } else {
                    "spell"
                };
                let mut locals = locals();
                locals.extend([
                    ("pCaster", UnitRef(Some(call.caster.id)).answer()),
                    ("eSpell", spell.into()),
                    (info_name, info.map_or(Value::NONE, Value::from)),
                ]);
                if self.coverage.is_some() {
                    interpreter.trace();
                }
                let value = interpreter.eval(SPELL_MODULE, call.expression, &locals)?;
                read(interpreter, value)
            },
        );
        game.finish();
        casting.note_work(steps.max(1));
        result.map_err(failure)
    }
}

impl Scripts for Python<'_> {
    fn requirement(&self, call: ScriptCall, casting: &mut Casting) -> Result<bool, ScriptError> {
        // The game reads the answer as an integer, and keeps its 0 if that fails.
        self.evaluate(call, casting, Locals::new, |interpreter, answer| {
            answer
                .as_int()
                .map_or_else(|| interpreter.is_true(&answer), |it| Ok(it != 0))
        })
    }

    fn target_tiles(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        range: i32,
    ) -> Result<Vec<Pos>, ScriptError> {
        self.evaluate(
            call,
            casting,
            || vec![("iRange", range.into())],
            |_, answer| {
                let items = answer.as_items().ok_or_else(|| not_tiles(&answer))?;
                let tiles = items.iter().filter(|it| !it.is_none());
                tiles
                    .map(|it| tile(it).ok_or_else(|| not_tiles(it)))
                    .collect()
            },
        )
    }

    fn effect(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        targets: &[Entity],
    ) -> Result<(), ScriptError> {
        let object = |entity: &Entity| match *entity {
            Entity::Unit(id) => UnitRef(Some(id)).answer(),
            Entity::Tile(at) => Plot(Some(at)).answer(),
            Entity::City(at) => CityRef(Some(at)).answer(),
            Entity::Player(id) => PlayerRef(id).answer(),
        };
        let locals = || {
            let Some(first) = targets.first() else {
                return Locals::new();
            };
            let (one, all) = match first {
                Entity::Unit(_) => ("pUnit", "lpUnits"),
                Entity::Tile(_) => ("pPlot", "lpPlots"),
                _ => ("pCity", "lpCities"),
            };
            vec![
                (one, object(first)),
                (all, Value::list(targets.iter().map(object))),
            ]
        };
        self.evaluate(call, casting, locals, |_, _| Ok(()))
    }

    fn help(&self, call: ScriptCall, casting: &mut Casting) -> Result<String, ScriptError> {
        let caster = call.caster;
        let selection =
            |has_caster: bool| Value::list(has_caster.then(|| UnitRef(Some(caster.id)).answer()));
        let can_cast = casting.castability(caster.id, call.spell) == Ok(Castability::Castable);
        let locals = || {
            vec![
                ("ePlayer", caster.owner.answer()),
                ("pPlayer", PlayerRef(caster.owner).answer()),
                ("lpUnits", selection(true)),
                ("lpCasters", selection(can_cast)),
            ]
        };
        self.evaluate(call, casting, locals, |_, answer| match answer.as_str() {
            Some(text) => Ok(self.data.plain(&text)),
            None if answer.is_none() => Ok(String::new()),
            None => Err(Error::raise(
                "TypeError",
                format!("help must be text, not {}", answer.type_name()),
            )),
        })
    }
}

/// The module that a tag imports before it does anything else, as exported spells do.
fn first_import(expression: &str) -> Option<&str> {
    let (module, _) = expression.strip_prefix("__import__('")?.split_once("')")?;
    module
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || it == '_')
        .then_some(module)
}

/// A `CyPlot`, or a pair of coordinates. One that is off the map is dropped by the engine.
fn tile(item: &Value) -> Option<Pos> {
    if let Some(plot) = item.as_handle().filter(|it| it.class == Plot::CLASS) {
        return Some(Pos::new(plot.data[0], plot.data[1]));
    }
    let coordinate = |value: &Value| i32::try_from(value.as_int()?).ok();
    match &item.as_items()?[..] {
        [x, y] => Some(Pos::new(coordinate(x)?, coordinate(y)?)),
        _ => None,
    }
}

fn not_tiles(value: &Value) -> Error {
    let found = value.type_name();
    Error::raise(
        "TypeError",
        format!("an area is a list of plots or (x, y) pairs, not {found}"),
    )
}

/// The error on one line, followed by its traceback from the innermost call outwards.
fn failure(error: Error) -> ScriptError {
    /// A runaway recursion has hundreds of equal frames.
    const MOST_FRAMES: usize = 8;
    let in_files = error
        .traceback
        .iter()
        .rev()
        .filter(|it| it.path != "<string>");
    let frames: Vec<String> = in_files
        .take(MOST_FRAMES)
        .map(|frame| {
            let file = Path::new(&frame.path).file_name().unwrap_or_default();
            format!("{}:{} in {}", file.display(), frame.line, frame.function)
        })
        .collect();
    let mut message = error.message;
    if !frames.is_empty() {
        message += &format!(" (at {})", frames.join(", called from "));
    }
    match error.kind {
        ErrorKind::Unsupported => ScriptError::Unsupported(message),
        _ => ScriptError::Failed(message),
    }
}
