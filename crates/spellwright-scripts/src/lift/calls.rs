//! Calls. The mod's own functions are inlined, and the game's constants are folded.

use std::cell::RefCell;
use std::rc::Rc;

use spellwright_core::Family;
use spellwright_py2::ast::{Call, CompareOp};
use spellwright_py2::{Handle, Value};

use super::Outcome;
use super::budget::COPYING;
use super::logic::{Guard, Variable};
use super::machine::{Frame, Machine};
use super::property::{Level, Property};
use super::value::{Closure, Entity, Instance, Speed, Val};

type Keywords<'a> = [(&'a str, Val<'a>)];

const CONTEXT: Handle = Handle {
    class: "CyGlobalContext",
    data: [0, 0],
};

impl<'a> Machine<'a> {
    pub fn call_expression(&mut self, call: &'a Call) -> Outcome<Val<'a>> {
        let function = self.evaluate(&call.function)?;
        let mut arguments = self.evaluate_all(&call.arguments)?;
        if let Some(rest) = &call.rest {
            let rest = self.evaluate(rest)?;
            arguments.extend(self.plain_items(&rest)?);
        }
        let keywords = call
            .keywords
            .iter()
            .map(|(name, value)| Ok((&*name.name, self.evaluate(value)?)));
        let keywords = keywords.collect::<Outcome<Vec<_>>>()?;
        self.for_cases(&[function], &mut |it, function| {
            it.call(&function[0], &arguments, &keywords)
        })
    }

    pub fn call(
        &mut self,
        function: &Val<'a>,
        arguments: &[Val<'a>],
        keywords: &Keywords<'a>,
    ) -> Outcome<Val<'a>> {
        match function {
            Val::Function(closure) => self.inline(closure, arguments, keywords),
            Val::Class(class) => {
                let instance = Val::Instance(Rc::new(Instance {
                    class: class.clone(),
                    fields: RefCell::default(),
                }));
                if let Some(constructor) = self.method(class, &instance, "__init__")? {
                    self.call(&constructor, arguments, keywords)?;
                }
                Ok(instance)
            }
            // An enum's class only wraps a number.
            Val::Host(class) if class.class == "DirectionTypes" && arguments.len() == 1 => {
                Ok(arguments[0].clone())
            }
            Val::Host(class) => self.for_cases(arguments, &mut |it, arguments| {
                Ok(it.fold(None, class.class, arguments))
            }),
            Val::Builtin(name) => {
                self.for_cases(arguments, &mut |it, arguments| it.builtin(name, arguments))
            }
            Val::Method(receiver, name) => match &**receiver {
                Val::List(_) | Val::Dict(_) => self.collection_method(receiver, name, arguments),
                _ => self.for_cases(arguments, &mut |it, arguments| {
                    it.game_method(receiver, name, arguments)
                }),
            },
            _ => self.refuse(&[function], "a call of something that is no function"),
        }
    }

    fn inline(
        &mut self,
        closure: &Closure<'a>,
        arguments: &[Val<'a>],
        keywords: &Keywords<'a>,
    ) -> Outcome<Val<'a>> {
        let (function, live) = (closure.function, self.live);
        let arguments: Vec<&Val> = closure.receiver.iter().chain(arguments).collect();
        let parameters = &function.parameters.positional;
        if !function.decorators.is_empty()
            || (arguments.len() > parameters.len() && function.parameters.rest.is_none())
        {
            return self.stop("a call that does not fit its function");
        }
        let name = &function.name.name;
        self.note_piece(
            &closure.module,
            &closure
                .class
                .map_or_else(|| name.to_string(), |class| format!("{class}.{name}")),
        );

        self.afford(closure.captured.len() * COPYING + parameters.len() * keywords.len())?;
        let mut frame = Frame {
            locals: closure.captured.clone(),
            ..Frame::new(closure.module.clone())
        };
        frame.yielded = function.scope.is_generator().then(|| self.new_list());
        let rest = self.list_of(
            arguments
                .iter()
                .skip(parameters.len())
                .map(|&it| it.clone())
                .collect(),
        );
        frame.locals.extend(
            function
                .parameters
                .rest
                .iter()
                .map(|it| ((*it.name).into(), rest.clone())),
        );
        let caller = std::mem::replace(&mut self.frame, frame);
        let bound = parameters
            .iter()
            .enumerate()
            .try_for_each(|(index, parameter)| {
                let named = keywords
                    .iter()
                    .find(|it| Some(it.0) == parameter.target.as_name())
                    .map(|it| &it.1);
                let value = match (arguments.get(index).copied().or(named), &parameter.default) {
                    (Some(given), _) => given.clone(),
                    (None, Some(default)) => self.evaluate(default)?,
                    (None, None) => return self.stop("a call that does not fit its function"),
                };
                self.assign(&parameter.target, &value)
            });
        let ran = bound.and_then(|()| self.run(&function.body));
        let mut frame = std::mem::replace(&mut self.frame, caller);
        frame
            .returns
            .push((std::mem::replace(&mut self.live, live), Val::None));
        ran?;
        Ok(frame
            .yielded
            .map_or_else(|| self.join(frame.returns), Val::List))
    }

    fn builtin(&mut self, name: &str, arguments: &[Val<'a>]) -> Outcome<Val<'a>> {
        Ok(match (name, arguments) {
            ("range" | "xrange", _) => self.range(arguments)?,
            ("len", [list]) => self.length(list)?,
            ("list" | "tuple" | "set" | "frozenset" | "iter", []) => Val::List(self.new_list()),
            ("list" | "tuple" | "set" | "frozenset" | "iter", [items]) => {
                let list = self.new_list();
                self.extend(&list, items)?;
                Val::List(list)
            }
            ("any", [items]) => Val::Truth(self.any_item(items, &mut |it, item| it.truth(&item))?),
            ("int", [number]) => number.clone(),
            ("bool", [value]) => Val::Truth(self.truth(value)?),
            ("abs", [value @ Val::Int(number)]) => {
                if *number < 0 {
                    Val::Int(-number)
                } else {
                    value.clone()
                }
            }
            ("min" | "max", [a, b]) => {
                let is_less = self.compare(CompareOp::Less, a.clone(), b.clone())?;
                let (less, more) = if name == "min" { (a, b) } else { (b, a) };
                let is_not = self.logic.not(is_less);
                self.join([(is_less, less.clone()), (is_not, more.clone())])
            }
            _ => self.game_function(name, arguments)?,
        })
    }

    /// The game's answer, if it is the same in every world.
    pub fn fold(&mut self, object: Option<Handle>, name: &str, arguments: &[Val<'a>]) -> Val<'a> {
        let plain = |it: &Val| match it {
            Val::Str(text) => {
                self.charge(text.len());
                Some(Value::from(&**text))
            }
            other => other.int().map(Value::from),
        };
        let plain: Option<Vec<Value>> = arguments.iter().map(plain).collect();
        match plain.and_then(|it| self.game.answer(object, name, &it)) {
            Some(answer) => self.known(&answer),
            None => self.obscure(
                &Vec::from_iter(arguments),
                format!("`{name}`, which no filter asks for"),
            ),
        }
    }

    pub fn info_of(&mut self, getter: &str, id: &Val<'a>) -> Val<'a> {
        match *id {
            Val::Number {
                variable,
                scale: 1,
                offset: 0,
            } if self.is_an_id(variable) => Val::Info(getter.into(), variable),
            Val::Speed(Speed::Id) => Val::Speed(Speed::Info),
            _ => self.fold(Some(CONTEXT), getter, std::slice::from_ref(id)),
        }
    }

    pub fn is_an_id(&self, variable: Variable) -> bool {
        matches!(self.unknowns[variable].property, Property::Choice(..))
    }

    /// Something that follows from an unknown id, from what it is for each id.
    pub fn for_each_id(
        &mut self,
        variable: Variable,
        ask: &mut dyn FnMut(&mut Self, Val<'a>) -> Val<'a>,
    ) -> Outcome<Val<'a>> {
        let mut cases = Vec::new();
        for id in self.logic.domain(variable) {
            self.step()?;
            // The game has no entry for "none", and a script that asks for one fails.
            let answer = if id < 0 {
                Val::Int(-1)
            } else {
                ask(self, Val::Int(id))
            };
            let guard = self.logic.within(variable, id..=id);
            if id >= 0 || self.logic.and(self.live, guard) != Guard::NEVER {
                cases.push((guard, answer));
            }
        }
        Ok(self.join(cases))
    }

    pub fn info_method(
        &mut self,
        getter: &str,
        variable: Variable,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Val<'a>> {
        let unknown = self.unknowns[variable].clone();
        let flag = match (getter, name) {
            ("getImprovementInfo", "isPermanent") => Some("PermanentImprovement"),
            ("getImprovementInfo", "isUnique") => Some("UniqueImprovement"),
            _ => None,
        };
        // A flag says it for improvements that the mod adds later, too.
        if let Some(flag) = flag
            .filter(|_| self.fixed_value(&unknown).is_none())
            .filter(|_| self.unknown(unknown.entity, unknown.level, unknown.property) == variable)
        {
            return Ok(Val::Truth(self.holds(
                unknown.entity,
                Level::Place,
                Property::Flag(flag),
            )));
        }
        self.for_each_id(variable, &mut |it, id| match it.info_of(getter, &id) {
            Val::Host(info) => it.fold(Some(info), name, arguments),
            other => other,
        })
    }

    /// A getter of a unit's `CvUnitInfo`.
    pub fn of_unit_type(&mut self, unit: Entity, name: &str) -> Outcome<Val<'a>> {
        let unit_type = self.unknown(unit, Level::Own, Property::Choice("Unit", Family::UnitType));
        self.info_method("getUnitInfo", unit_type, name, &[])
    }

    pub fn type_index(&mut self, key: &str) -> Option<i64> {
        self.fold(
            Some(CONTEXT),
            "getInfoTypeForString",
            &[Val::Str(key.into())],
        )
        .int()
    }

    /// The id of an entry of an info file.
    pub fn key_of(&self, kind: &str, index: i64) -> Option<String> {
        self.lifter
            .data
            .table(kind)?
            .key(index.try_into().ok()?)
            .map(str::to_owned)
    }
}
