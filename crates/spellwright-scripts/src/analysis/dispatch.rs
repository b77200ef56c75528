//! The mod's functions that evaluate tags, as in `eval(gc.getSpellInfo(eSpell).getPyResult())`.

use spellwright_py2::ast::{Expr, ExprKind, Node};

use super::block::{BlockId, Bound};
use super::meaning::Meaning;
use super::program::Program;
use super::{Calling, Hook};

/// How one tag is run.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub hook: &'a Hook,
    /// The dispatcher or script whose names it sees, unless that script is the base game's.
    pub within: Option<BlockId>,
    /// What it sees besides.
    pub locals: &'static [&'static str],
    pub form: Form,
}

/// What a tag's text must be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Expression,
    FunctionName,
    /// The dispatcher builds on the text, or gives it other variables.
    Unknown,
}

pub struct Dispatcher<'a> {
    block: BlockId,
    /// The tag's name after `Py` or `Python`.
    stem: &'a str,
    /// The function that gave the entry, such as `getSpellInfo`.
    info_getter: Option<&'a str>,
    form: Form,
}

pub fn find<'a>(program: &Program<'a>) -> Vec<Dispatcher<'a>> {
    let mut found = Vec::new();
    for (id, block) in (0..program.units.len()).flat_map(|it| program.blocks_of(it)) {
        let evals = block
            .calls()
            .filter(|(_, call)| call.function.as_name() == Some("eval"));
        for (eval, call) in evals {
            let Some(text) = call.arguments.first() else {
                continue;
            };
            let is_plain = call.arguments.len() == 1 && !is_result_called(program, id, eval);
            let (text, site) = match program.definitions(text, id)[..] {
                [(Bound::Value(value), site)] => (value, site),
                _ => (text, id),
            };
            Node::Expr(text).walk(&mut |node| {
                if let Node::Expr(part) = node
                    && let ExprKind::Call(call) = &part.kind
                    && let Meaning::Outside { name, of } = program.meaning(&call.function, site)
                    && let Some(stem) = name.strip_prefix("get").and_then(stem)
                {
                    let is_whole = is_plain && part.span == text.span;
                    found.push(Dispatcher {
                        block: id,
                        stem,
                        info_getter: of.filter(|it| it.ends_with("Info")),
                        form: if is_whole {
                            Form::Expression
                        } else {
                            Form::Unknown
                        },
                    });
                }
                true
            });
        }
    }
    found
}

/// How a hook is run, unless nothing runs it.
pub fn setting<'a>(
    program: &Program,
    dispatchers: &[Dispatcher],
    hook: &'a Hook,
) -> Option<Setting<'a>> {
    let (module, locals, form) = match hook.calling {
        Calling::Evaluated { module, locals } => (Some(module), locals, Form::Expression),
        Calling::ByName { module } => (Some(module), &[][..], Form::FunctionName),
        Calling::OnlyByDispatcher => (None, &[][..], Form::Unknown),
    };
    let usual = module.and_then(|it| program.module(it));
    let serves = |dispatcher: &&Dispatcher| {
        let is_for_entry = match dispatcher.info_getter {
            Some(getter) => getter.strip_prefix("get") == Some(&hook.entry),
            None => usual == Some(dispatcher.block.unit),
        };
        is_for_entry && stem(&hook.tag) == Some(dispatcher.stem)
    };
    // A stale copy of a script may lie beside the one that the game calls.
    let is_called = |it: &&Dispatcher| usual.is_none_or(|usual| usual == it.block.unit);
    match dispatchers.iter().filter(is_called).find(serves) {
        Some(own) => Some(Setting {
            hook,
            within: Some(own.block),
            locals: &[],
            form: own.form,
        }),
        None => module.map(|_| Setting {
            hook,
            within: usual.map(BlockId::top),
            locals,
            form,
        }),
    }
}

/// The DLL spells one tag with `Python` in the file and with `Py` in its getter.
fn stem(name: &str) -> Option<&str> {
    name.strip_prefix("Python").or(name.strip_prefix("Py"))
}

fn is_result_called<'a>(program: &Program<'a>, id: BlockId, eval: &Expr) -> bool {
    program.block(id).calls().any(|(_, call)| {
        let holds_it =
            |(value, _): &(Bound, _)| matches!(value, Bound::Value(it) if it.span == eval.span);
        call.function.span == eval.span
            || program.definitions(&call.function, id).iter().any(holds_it)
    })
}
