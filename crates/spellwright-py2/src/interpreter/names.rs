//! Variables: where they live and how they are found.

use std::sync::Arc;

use super::control::Resume;
use super::{Fault, Interpreter, Module, Outcome, raise};
use crate::ast::{self, Scope};
use crate::object::{Footprint, Mut, Namespace, Object, Ref, Table};
use crate::{Frame, Source};

/// A file or an `eval` text, with the globals that its code sees.
pub(crate) struct Unit {
    pub source: Option<Arc<Source>>,
    pub module: Ref<Module>,
    pub true_division: bool,
    /// The size of a tree that was parsed at a script's request.
    tree_bytes: usize,
}

impl Unit {
    pub fn of_file(module: Ref<Module>, source: Arc<Source>) -> Ref<Unit> {
        Ref::new(Unit {
            true_division: source.module().true_division,
            source: Some(source),
            module,
            tree_bytes: 0,
        })
    }

    pub fn without_file(module: Ref<Module>, tree_bytes: usize, true_division: bool) -> Ref<Unit> {
        Ref::new(Unit {
            source: None,
            module,
            true_division,
            tree_bytes,
        })
    }

    pub fn frame(&self, offset: u32, function: &str) -> Frame {
        let (path, line) = self.source.as_ref().map_or(("<string>", 1), |source| {
            (source.path(), source.line_of(offset))
        });
        Frame {
            path: path.to_owned(),
            line,
            function: function.to_owned(),
        }
    }
}

impl Footprint for Unit {
    fn footprint(&self) -> usize {
        self.tree_bytes
    }
}

/// Code that has local variables.
pub(super) enum Code {
    Function(Arc<ast::Function>),
    Generator(Arc<ast::Generator>),
}

impl Code {
    fn scope(&self) -> &Scope {
        match self {
            Code::Function(function) => &function.scope,
            Code::Generator(generator) => &generator.scope,
        }
    }
}

/// The local variables of one call, which closures keep alive.
pub(crate) struct Variables {
    code: Code,
    slots: Mut<Vec<Option<Object>>>,
    outer: Option<Ref<Variables>>,
}

impl Variables {
    pub(super) fn new(code: Code, outer: Option<Ref<Variables>>) -> Ref<Variables> {
        let slots = vec![None; code.scope().slot_count()].into();
        Ref::new(Variables { code, slots, outer })
    }
}

impl Footprint for Variables {}

/// The state of one running module, class body, call or `eval`.
pub(crate) struct Activation {
    pub unit: Ref<Unit>,
    /// The locals of a class body or an `eval`. With these, `variables` belong to an outer call.
    pub(super) names: Option<Namespace>,
    pub(super) variables: Option<Ref<Variables>>,
    pub(super) class: Option<Arc<ast::Class>>,
    /// The exception that `raise` alone would raise again.
    pub handling: Option<Ref<Fault>>,
    /// The way back to the `yield` at which a generator stopped, outermost last.
    pub(super) resume: Vec<Resume>,
}

impl Activation {
    pub(super) fn new(unit: Ref<Unit>) -> Self {
        Activation {
            unit,
            names: None,
            variables: None,
            class: None,
            handling: None,
            resume: Vec::new(),
        }
    }

    pub(super) fn function_name(&self) -> &str {
        match (
            &self.class,
            self.variables.as_ref().map(|variables| &variables.code),
        ) {
            (Some(class), _) => &class.name.name,
            (None, Some(Code::Function(function))) => &function.name.name,
            (None, Some(Code::Generator(_))) => "<generator expression>",
            (None, None) => "<module>",
        }
    }

    /// Where an assignment to `name` goes.
    fn home(&self, name: &str) -> Home {
        let declared_global = self
            .class
            .as_ref()
            .is_some_and(|class| class.scope.is_global(name));
        match (&self.names, &self.variables) {
            (Some(names), _) if !declared_global => Home::Table(names.clone()),
            (None, Some(variables)) if let Some(slot) = variables.code.scope().slot(name) => {
                Home::Slot(variables.slots.clone(), slot)
            }
            _ => Home::Table(self.unit.module.globals.clone()),
        }
    }

    /// What `locals()` gives; in a function, a copy.
    pub fn locals(&self) -> Namespace {
        match (&self.names, &self.variables) {
            (Some(names), _) => names.clone(),
            (None, Some(variables)) => {
                let (scope, slots) = (variables.code.scope(), variables.slots.borrow());
                let bound = scope
                    .locals()
                    .filter_map(|name| Some((&**name, slots.get(scope.slot(name)?)?.clone()?)));
                bound.collect::<Table>().into()
            }
            (None, None) => self.unit.module.globals.clone(),
        }
    }
}

enum Home {
    Slot(Mut<Vec<Option<Object>>>, usize),
    Table(Namespace),
}

impl Interpreter<'_> {
    pub(super) fn load(&mut self, name: &str) -> Outcome {
        if let Some(value) = self
            .frame
            .names
            .as_ref()
            .and_then(|names| names.borrow().named(name))
        {
            return Ok(value);
        }
        let mut next = self.frame.variables.as_ref();
        while let Some(variables) = next {
            let scope = variables.code.scope();
            if let Some(slot) = scope.slot(name) {
                return match variables.slots.borrow().get(slot) {
                    Some(Some(value)) => Ok(value.clone()),
                    _ if self
                        .frame
                        .variables
                        .as_ref()
                        .is_some_and(|own| own.is(variables)) =>
                    {
                        unbound(name)
                    }
                    _ => raise!(
                        NameError,
                        "free variable '{name}' referenced before assignment in enclosing scope"
                    ),
                };
            }
            next = variables.outer.as_ref().filter(|_| !scope.is_global(name));
        }
        self.load_global(name)
    }

    fn load_global(&mut self, name: &str) -> Outcome {
        let module = self.frame.unit.module.clone();
        if let Some(value) = self.global(&module, name) {
            return Ok(value);
        }
        match self.builtin(name)? {
            Some(value) => Ok(value),
            None if self.frame.variables.is_some() => {
                raise!(NameError, "global name '{name}' is not defined")
            }
            None => raise!(NameError, "name '{name}' is not defined"),
        }
    }

    pub(super) fn store(&mut self, name: &str, value: Object) {
        match self.frame.home(name) {
            Home::Slot(slots, slot) => drop(self.replace_slot(&slots, slot, Some(value))),
            Home::Table(table) => self.change(&table, |table| table.set_named(name, value)),
        }
    }

    pub(super) fn unbind(&mut self, name: &str) -> Outcome<()> {
        match self.frame.home(name) {
            Home::Slot(slots, slot) => self
                .replace_slot(&slots, slot, None)
                .map_or_else(|| unbound(name), |_| Ok(())),
            Home::Table(table) if self.remove_named(&table, name)? => Ok(()),
            Home::Table(_) => raise!(NameError, "name '{name}' is not defined"),
        }
    }

    /// The slots are missing only in a generator that has outlived its interpreter.
    fn replace_slot(
        &mut self,
        slots: &Mut<Vec<Option<Object>>>,
        slot: usize,
        value: Option<Object>,
    ) -> Option<Object> {
        self.change(slots, |slots| {
            std::mem::replace(slots.get_mut(slot)?, value)
        })
    }
}

fn unbound<T>(name: &str) -> Outcome<T> {
    raise!(
        UnboundLocalError,
        "local variable '{name}' referenced before assignment"
    )
}
