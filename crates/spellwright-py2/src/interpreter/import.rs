//! Modules, which are loaded when they are first used.

use std::mem;

use super::{Activation, Fault, Interpreter, Outcome, Unit, raise, unsupported};
use crate::ast::Alias;
use crate::object::{Changeable, Footprint, HostFunction, Mut, Namespace, Object, Ref, Table};
use crate::{Frame, Handle, Import, Member, library};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Unloaded,
    /// Its top level has run, or is running.
    Loaded,
    Standard,
}

impl Footprint for State {}

impl Changeable for State {
    fn copy(&self) -> Option<Self> {
        Some(*self)
    }
}

pub(crate) struct Module {
    pub name: Box<str>,
    pub globals: Namespace,
    state: Mut<State>,
    /// The host modules whose members show through this one, latest last. The host cannot list
    /// them, so each is asked for by name.
    host_modules: Mut<Vec<Box<str>>>,
}

impl Module {
    fn new(name: &str, globals: Namespace, state: State) -> Ref<Module> {
        Ref::new(Module {
            name: name.into(),
            globals,
            state: state.into(),
            host_modules: Vec::new().into(),
        })
    }

    pub fn anonymous(globals: Namespace) -> Ref<Module> {
        Module::new("__main__", globals, State::Loaded)
    }
}

impl Footprint for Module {
    fn footprint(&self) -> usize {
        2 * self.name.len()
    }
}

impl Object {
    pub fn from_member(member: Member, object: Option<Handle>, name: &str) -> Object {
        match member {
            Member::Value(value) => value.0,
            Member::Function => Object::HostFunction(Ref::new(HostFunction {
                object,
                name: name.into(),
            })),
            Member::Class(class) => Object::HostClass(Ref::new(class)),
        }
    }
}

impl Interpreter<'_> {
    /// The module of this name, loaded or not.
    pub(crate) fn module(&mut self, name: &str) -> Ref<Module> {
        if let Some(known) = self.memory.modules.get(name) {
            return known.clone();
        }
        let module = Module::new(name, Table::default().into(), State::Unloaded);
        self.memory.modules.insert(name.into(), module.clone());
        module
    }

    /// The module that has these globals, for `eval`.
    pub(crate) fn module_with(&mut self, globals: &Namespace) -> Outcome<Ref<Module>> {
        self.steps(self.memory.modules.len())?;
        let known = self
            .memory
            .modules
            .values()
            .find(|module| module.globals.is(globals));
        Ok(known
            .cloned()
            .unwrap_or_else(|| Module::anonymous(globals.clone())))
    }

    pub(crate) fn import(&mut self, name: &str) -> Outcome<Ref<Module>> {
        let module = self.module(name);
        self.load_module(&module)?;
        Ok(module)
    }

    pub(crate) fn load_module(&mut self, module: &Ref<Module>) -> Outcome<()> {
        if *module.state.borrow() != State::Unloaded {
            return Ok(());
        }
        self.change(&module.state, |it| *it = State::Loaded);
        self.change(&module.globals, |globals| {
            globals.set_named("__name__", (&*module.name).into())
        });
        let was_tracing = mem::take(&mut self.is_tracing);
        let outcome = self.fill(module);
        self.is_tracing = was_tracing;
        if outcome.is_err() {
            // The next use fails in the same way, and never sees half a module.
            self.change(&module.state, mem::take);
            self.change(&module.globals, mem::take);
        }
        outcome
    }

    fn fill(&mut self, module: &Ref<Module>) -> Outcome<()> {
        let name = &*module.name;
        match self.host.import(name) {
            Import::Source(ref source)
                if let Some(newer) = source.module().newer_syntax.first() =>
            {
                return Err(invalid(
                    source.path().to_owned(),
                    source.line_of(newer.span.start),
                    newer.to_string(),
                ));
            }
            Import::Source(source) => {
                let body = &source.module().body;
                self.change(&module.globals, |globals| {
                    globals.set_named("__file__", source.path().into());
                    globals.set_named("__doc__", Object::docstring(body));
                });
                let mut frame = Activation::new(Unit::of_file(module.clone(), source.clone()));
                self.run(&mut frame, |vm| vm.block(body))?;
            }
            Import::Invalid {
                path,
                line,
                message,
            } => return Err(invalid(path, line, message)),
            Import::Host => self.change(&module.host_modules, |modules| modules.push(name.into())),
            Import::Missing => {
                let members = library::standard_module(self, name)?;
                self.change(&module.globals, |globals| globals.0.extend(members.0));
                self.change(&module.state, |it| *it = State::Standard);
            }
        }
        Ok(())
    }

    /// A global of a loaded module.
    pub(super) fn global(&mut self, module: &Module, name: &str) -> Option<Object> {
        let own = module.globals.borrow().named(name);
        own.or_else(|| self.host_member(module, name))
    }

    fn host_member(&mut self, module: &Module, name: &str) -> Option<Object> {
        let member = module
            .host_modules
            .borrow()
            .iter()
            .rev()
            .find_map(|host_module| self.host.member(host_module, name))?;
        Some(Object::from_member(member, None, name))
    }

    pub(crate) fn module_attribute(
        &mut self,
        module: &Ref<Module>,
        name: &str,
    ) -> Outcome<Option<Object>> {
        self.load_module(module)?;
        if let Some(value) = self.global(module, name) {
            return Ok(Some(value));
        }
        let dotted = format!("{}.{name}", module.name);
        match self.memory.modules.get(&*dotted) {
            Some(submodule) => Ok(Some(Object::Module(submodule.clone()))),
            None if name == "__dict__" => Ok(Some(Object::Dict(module.globals.clone()))),
            None if *module.state.borrow() == State::Standard => unsupported!("{dotted}"),
            None => Ok(None),
        }
    }

    pub(super) fn import_lazily(&mut self, modules: &[Alias]) -> Outcome<()> {
        for alias in modules {
            self.step()?;
            let mut module = self.module(&alias.name.name);
            if alias.rename.is_none() {
                module = self.module(alias.bound_name());
            }
            self.store(alias.bound_name(), Object::Module(module));
        }
        Ok(())
    }

    pub(super) fn import_from(&mut self, module: &str, names: &[Alias]) -> Outcome<()> {
        if module == "__future__" {
            return Ok(());
        }
        let module = self.import(module)?;
        for alias in names {
            self.step()?;
            let name = &alias.name.name;
            let Some(value) = self.module_attribute(&module, name)? else {
                return raise!(ImportError, "cannot import name {name}");
            };
            self.store(alias.bound_name(), value);
        }
        Ok(())
    }

    /// Within a function too, the names become globals.
    pub(super) fn import_all(&mut self, module: &str) -> Outcome<()> {
        let (from, into) = (self.import(module)?, self.frame.unit.module.clone());
        let listed = from.globals.borrow().named("__all__");
        let names = match &listed {
            Some(names) => self.collect(names)?.to_vec(),
            None => {
                self.show_host_members(&from, &into)?;
                from.globals.borrow().keys()
            }
        };
        for name in names {
            self.step()?;
            let name = name.text()?;
            if listed.is_some() || !name.starts_with('_') {
                let value = self.attribute(&Object::Module(from.clone()), name)?;
                self.change(&into.globals, |globals| globals.set_named(name, value));
            }
        }
        Ok(())
    }

    fn show_host_members(&mut self, from: &Module, into: &Module) -> Outcome<()> {
        let added = from.host_modules.borrow().clone();
        if added.is_empty() {
            return Ok(());
        }
        // They replace whatever the importer has already bound to the same names.
        let bound = into.globals.borrow().keys();
        self.steps(bound.len())?;
        for name in bound
            .iter()
            .filter_map(Object::as_str)
            .filter(|name| !name.starts_with('_'))
        {
            if let Some(value) = self.host_member(from, name) {
                self.change(&into.globals, |globals| globals.set_named(name, value));
            }
        }
        self.change(&into.host_modules, |modules| {
            modules.retain(|module| !added.contains(module));
            modules.extend(added);
        });
        Ok(())
    }
}

fn invalid(path: String, line: usize, message: String) -> Fault {
    let mut fault = Fault::builtin("SyntaxError", Some(message.into()));
    fault.0.frames.push(Frame {
        path,
        line,
        function: "<module>".to_owned(),
    });
    fault
}
