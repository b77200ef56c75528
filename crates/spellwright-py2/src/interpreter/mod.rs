//! Runs syntax trees.

mod budget;
mod call;
mod control;
mod exception;
mod expression;
mod fault;
mod generator;
mod import;
mod names;
mod print;
mod snapshot;
mod statement;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use budget::Limits;
pub(crate) use call::Keywords;
pub(crate) use fault::{Fault, Outcome, exception, raise, unsupported};
pub(crate) use import::Module;
pub(crate) use names::{Activation, Unit, Variables};
pub use snapshot::Snapshot;

use crate::ast::{Stmt, StmtKind};
use crate::object::{
    Changeable, Changed, Class, Identity, Mut, Namespace, Object, Ref, Table, heap,
};
use crate::syntax::parse_expression_as_module;
use crate::{Error, Host, Value};
use budget::Budget;

/// A Python process in miniature: its modules, its objects and what is left of its limits.
///
/// Making one costs next to nothing, and dropping it frees everything that its scripts made.
pub struct Interpreter<'h> {
    pub(crate) host: &'h mut dyn Host,
    budget: Budget,
    pub(crate) frame: Activation,
    pub(crate) memory: Memory,
    /// The containers whose `repr` is under way.
    pub(crate) being_shown: Vec<Identity>,
    pub(crate) first_serial: u64,
    is_tracing: bool,
    changed: Changed,
}

/// What an interpreter remembers from one evaluation to the next.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    modules: FxHashMap<Rc<str>, Ref<Module>>,
    /// `object` and the exceptions, made when first needed.
    pub builtin_classes: FxHashMap<Rc<str>, Ref<Class>>,
    /// By hash, one instance for each set of equal instances that were used as keys.
    pub representatives: FxHashMap<i64, Vec<Object>>,
    /// Whether `print` owes a space before its next item.
    soft_space: bool,
}

impl<'h> Interpreter<'h> {
    /// An interpreter with nothing imported. The limits cover its whole life.
    pub fn new(host: &'h mut dyn Host, limits: Limits) -> Self {
        Interpreter {
            host,
            budget: Budget::new(limits),
            first_serial: heap::next_serial(),
            frame: Activation::new(Unit::without_file(
                Module::anonymous(Table::default().into()),
                0,
                false,
            )),
            memory: Memory::default(),
            being_shown: Vec::new(),
            is_tracing: false,
            changed: Changed::default(),
        }
    }

    /// Imports `module` and evaluates an expression with its globals and these locals.
    pub fn eval<'n>(
        &mut self,
        module: &str,
        expression: &str,
        locals: impl AsRef<[(&'n str, Value)]>,
    ) -> Result<Value, Error> {
        let locals: Table = locals
            .as_ref()
            .iter()
            .map(|(name, value)| (*name, value.0.clone()))
            .collect();
        self.enter(|vm| {
            let module = vm.import(module)?;
            let result = vm.evaluate_text(expression, module, locals.into())?;
            vm.detach(&result).map(Value)
        })
    }

    /// Whether `if value:` would run its block.
    pub fn is_true(&mut self, value: &Value) -> Result<bool, Error> {
        self.enter(|vm| vm.truth(&value.0))
    }

    /// From now on, tells [`Host::statement`] of each statement, except while a module is loading.
    pub fn trace(&mut self) {
        self.is_tracing = true;
    }

    /// The steps taken so far, of [`Limits::steps`].
    pub fn steps_used(&self) -> u64 {
        self.budget.steps
    }

    fn enter<T>(&mut self, run: impl FnOnce(&mut Self) -> Outcome<T>) -> Result<T, Error> {
        let _stack = self.budget.claim_stack();
        run(self).map_err(|fault| self.report(fault))
    }

    pub(crate) fn evaluate_text(
        &mut self,
        text: &str,
        module: Ref<Module>,
        locals: Namespace,
    ) -> Outcome {
        /// A generous guess at the size of tokens and tree for each byte of text.
        const TREE_BYTES: usize = 160;
        let bytes = text.len().saturating_mul(TREE_BYTES);
        self.reserve(bytes)?;
        let parsed =
            parse_expression_as_module(text).map_err(|error| exception!(SyntaxError, "{error}"))?;
        if let Some(newer) = parsed.newer_syntax.first() {
            return raise!(SyntaxError, "{newer}");
        }
        let [
            Stmt {
                kind: StmtKind::Expr(expression),
                ..
            },
        ] = parsed.body.as_slice()
        else {
            return raise!(SyntaxError, "expected an expression");
        };
        let mut frame = Activation::new(Unit::without_file(
            module,
            bytes,
            self.frame.unit.true_division,
        ));
        frame.names = Some(locals);
        self.within(&mut frame, |vm| vm.evaluate(expression))
    }

    /// Copies lists and tuples, so that a result outlives the interpreter.
    fn detach(&mut self, object: &Object) -> Outcome {
        let Some(items) = object.as_items() else {
            return Ok(object.clone());
        };
        self.reserve_items(items.len())?;
        let items = items
            .to_vec()
            .iter()
            .map(|item| self.detach(item))
            .collect::<Outcome<_>>()?;
        Ok(object.with_items(items))
    }

    /// Changes a shared value. `change` must not run Python.
    pub(crate) fn change<T: Changeable, R>(
        &mut self,
        target: &Mut<T>,
        change: impl FnOnce(&mut T) -> R,
    ) -> R {
        self.changed.change(target, change)
    }
}
