//! Variables, modules and attributes. A module's statements run only as their names are needed.

use std::rc::Rc;

use spellwright_py2::ast::{self, Stmt, StmtKind};
use spellwright_py2::{BUILTIN_NAMES, Handle, Member, Value};

use super::budget::STORING;
use super::logic::Guard;
use super::machine::{Frame, Machine};
use super::value::{Class, Closure, Facet, Val};
use super::{Outcome, Piece};
use crate::base_game;

impl<'a> Machine<'a> {
    pub fn look_up(&mut self, name: &str) -> Outcome<Val<'a>> {
        if let Some(local) = self.frame.locals.get(name).cloned() {
            let cases = self.cases(&local);
            return Ok(self.join(cases));
        }
        let (module, imported) = (self.frame.module.clone(), self.frame.imported);
        Ok(match (self.global(&module, name, imported, 0)?, name) {
            (Some(value), _) => value,
            (None, "None") => Val::None,
            (None, "True" | "False") => Val::truth(name == "True"),
            _ if BUILTIN_NAMES.contains(&name) => Val::Builtin(name.into()),
            _ => self.opaque(format!("`{name}`, which is not defined")),
        })
    }

    fn body_of(&self, module: &str) -> &'a [Stmt] {
        let script = self
            .lifter
            .library
            .get(module)
            .or_else(|| base_game::modules().get(module));
        script
            .and_then(|it| it.source.as_ref().ok())
            .map_or(&[], |it| &it.module().body)
    }

    /// A name of a module, as its first `imported` statements leave it.
    fn global(
        &mut self,
        module: &Rc<str>,
        name: &str,
        imported: usize,
        hops: u8,
    ) -> Outcome<Option<Val<'a>>> {
        const MOST_HOPS: u8 = 4;
        if &**module == "CvPythonExtensions" {
            return Ok(self.game.global(name).map(|member| match member {
                Member::Value(value) => self.known(&value),
                Member::Function => Val::Builtin(name.into()),
                Member::Class(class) => Val::Host(Handle {
                    class,
                    data: Handle::CLASS,
                }),
            }));
        }
        let body = self.body_of(module);
        self.afford(body.len())?;
        let statements = body.iter().enumerate().take(imported);
        for (index, statement) in statements.rev().filter(|_| hops < MOST_HOPS) {
            let found = match &statement.kind {
                StmtKind::Import(aliases) => aliases
                    .iter()
                    .find(|it| it.bound_name() == name)
                    .map(|it| Val::Module((*it.name.name).into())),
                StmtKind::ImportFrom { module, names } => {
                    match names.iter().find(|it| it.bound_name() == name) {
                        Some(alias) => self.global(
                            &(*module.name).into(),
                            &alias.name.name,
                            usize::MAX,
                            hops + 1,
                        )?,
                        None => None,
                    }
                }
                StmtKind::ImportAll(module) => {
                    self.global(&(*module.name).into(), name, usize::MAX, hops + 1)?
                }
                _ if defined_by(statement).contains(&name) => {
                    Some(self.define(module, index, statement)?)
                }
                _ => None,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn define(&mut self, module: &Rc<str>, index: usize, statement: &'a Stmt) -> Outcome<Val<'a>> {
        let key = (module.clone(), index);
        if let Some(known) = self.globals.get(&key) {
            return Ok(known.clone());
        }
        let value = self.at_import(module, index, |it| it.definition(statement, None))?;
        if matches!(
            value,
            Val::Int(_) | Val::Str(_) | Val::List(_) | Val::Dict(_) | Val::Instance(_)
        ) {
            self.note_piece(
                module,
                defined_by(statement).first().copied().unwrap_or_default(),
            );
        }
        self.globals.insert(key, value.clone());
        Ok(value)
    }

    /// Runs something as the import of a module would.
    fn at_import<T>(
        &mut self,
        module: &Rc<str>,
        imported: usize,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let frame = std::mem::replace(
            &mut self.frame,
            Frame {
                imported,
                ..Frame::new(module.clone())
            },
        );
        let outer = (
            std::mem::replace(&mut self.live, Guard::ALWAYS),
            std::mem::take(&mut self.open),
        );
        let was_importing = std::mem::replace(&mut self.is_importing, true);
        let result = run(self);
        self.is_importing = was_importing;
        (self.frame, (self.live, self.open)) = (frame, outer);
        result
    }

    fn definition(&mut self, statement: &'a Stmt, class: Option<&'a str>) -> Outcome<Val<'a>> {
        Ok(match &statement.kind {
            StmtKind::Def(function) => self.closure(function, class),
            StmtKind::Class(definition) => {
                let bases = self.evaluate_all(&definition.bases)?.into_iter();
                let bases = bases.filter_map(|it| {
                    if let Val::Class(base) = it {
                        Some(base)
                    } else {
                        None
                    }
                });
                Val::Class(Rc::new(Class {
                    definition,
                    module: self.frame.module.clone(),
                    bases: bases.collect(),
                }))
            }
            StmtKind::Assign { value, .. } => self
                .evaluate(value)
                .unwrap_or_else(|stop| Val::Opaque(Rc::new(stop))),
            _ => Val::None,
        })
    }

    pub fn closure(&mut self, function: &'a ast::Function, class: Option<&'a str>) -> Val<'a> {
        let (module, captured) = (self.frame.module.clone(), self.frame.locals.clone());
        self.charge(captured.len() * STORING);
        let closure = Val::Function(Rc::new(Closure {
            function,
            module,
            class,
            captured,
            receiver: None,
        }));
        // A `def` makes one outside any expression.
        self.keeper.keep(&closure);
        closure
    }

    /// Notes that a definition of the mod's was read.
    pub fn note_piece(&mut self, module: &str, name: &str) {
        let is_new = !self
            .pieces
            .iter()
            .any(|it| (&*it.module, &*it.name) == (module, name));
        self.charge(self.pieces.len());
        if is_new {
            self.charge(self.body_of(module).len());
            self.pieces
                .extend(Piece::find(self.lifter.library, module, name));
        }
    }

    pub fn attribute(&mut self, object: &Val<'a>, name: &str) -> Outcome<Val<'a>> {
        let found = match object {
            Val::Module(module) => self.global(module, name, usize::MAX, 0)?,
            Val::Class(class) => self.member(class, name)?,
            Val::Instance(instance) => {
                let field = instance.fields.borrow().get(name).cloned();
                match field {
                    Some(field) => Some(field),
                    None => self.method(&instance.class, object, name)?,
                }
            }
            Val::Host(class) if class.data == Handle::CLASS => {
                self.game.constant(*class, name).map(|it| self.known(&it))
            }
            Val::Of(Facet::Point, _) | Val::Opaque(_) => Some(object.clone()),
            _ => Some(Val::Method(Rc::new(object.clone()), name.into())),
        };
        Ok(found.unwrap_or_else(|| self.opaque(format!("`{name}`"))))
    }

    pub fn method(
        &mut self,
        class: &Rc<Class<'a>>,
        receiver: &Val<'a>,
        name: &str,
    ) -> Outcome<Option<Val<'a>>> {
        Ok(self.member(class, name)?.map(|member| match member {
            Val::Function(it) => {
                self.charge(it.captured.len() * STORING);
                Val::Function(Rc::new(Closure {
                    receiver: Some(receiver.clone()),
                    ..Closure::clone(&it)
                }))
            }
            other => other,
        }))
    }

    fn member(&mut self, class: &Rc<Class<'a>>, name: &str) -> Outcome<Option<Val<'a>>> {
        let definition = class.definition;
        self.afford(definition.body.len())?;
        if let Some(statement) = definition
            .body
            .iter()
            .rfind(|it| defined_by(it).contains(&name))
        {
            return self
                .at_import(&class.module, usize::MAX, |it| {
                    it.definition(statement, Some(&definition.name.name))
                })
                .map(Some);
        }
        class
            .bases
            .iter()
            .find_map(|base| self.member(base, name).transpose())
            .transpose()
    }

    /// A constant of the game's as one of ours.
    pub fn known(&self, value: &Value) -> Val<'a> {
        match (value.as_int(), value.as_str(), value.as_handle()) {
            (Some(number), ..) if value.type_name() == "bool" => Val::truth(number != 0),
            (Some(number), ..) => Val::Int(number),
            (_, Some(text), _) => {
                self.charge(text.len());
                Val::Str((*text).into())
            }
            (.., Some(handle)) => Val::Host(handle),
            _ if value.is_none() => Val::None,
            _ => self.opaque("a fraction"),
        }
    }
}

/// The names that a definition or a plain assignment binds.
pub(super) fn defined_by(statement: &Stmt) -> Vec<&str> {
    match &statement.kind {
        StmtKind::Def(function) => vec![&function.name.name],
        StmtKind::Class(class) => vec![&class.name.name],
        StmtKind::Assign { targets, .. } => targets.iter().filter_map(|it| it.as_name()).collect(),
        _ => Vec::new(),
    }
}
