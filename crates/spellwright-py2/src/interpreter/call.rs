//! Calls, and matching arguments to parameters.

use super::control::Flow;
use super::names::Code;
use super::{Activation, Interpreter, Outcome, Variables, raise, unsupported};
use crate::ast::Call;
use crate::object::{Function, Object, Ref, Table, Text};
use crate::{Handle, Value};

/// Named arguments.
pub(crate) type Keywords = [(Ref<Text>, Object)];

impl Interpreter<'_> {
    pub(super) fn call_expression(&mut self, call: &Call) -> Outcome {
        let function = self.evaluate(&call.function)?;
        let mut arguments = self.evaluate_all(&call.arguments)?;
        let mut keywords = Vec::new();
        for (keyword, value) in &call.keywords {
            keywords.push((
                Ref::new(Text::new(keyword.name.to_string(), false)),
                self.evaluate(value)?,
            ));
        }
        if let Some(rest) = &call.rest {
            let rest = self.evaluate(rest)?;
            arguments.extend(self.collect(&rest)?.to_vec());
        }
        if let Some(more) = &call.more_keywords {
            let more = self.evaluate(more)?;
            keywords.extend(self.keywords_from(&more)?);
        }
        let bytes = size_of_val(&*arguments) + size_of_val(&*keywords);
        self.holding(bytes, |vm| vm.call_with(&function, &arguments, &keywords))
    }

    pub(crate) fn keywords_from(&mut self, dict: &Object) -> Outcome<Vec<(Ref<Text>, Object)>> {
        let Object::Dict(table) = dict else {
            return dict.expected("a dictionary of keywords");
        };
        let entries = table.borrow().entries();
        self.steps(entries.len())?;
        entries
            .into_iter()
            .map(|entry| Ok((entry.key.text()?.clone(), entry.value)))
            .collect()
    }

    pub(crate) fn call(&mut self, function: &Object, arguments: &[Object]) -> Outcome {
        self.call_with(function, arguments, &[])
    }

    pub(crate) fn call_method(
        &mut self,
        object: &Object,
        name: &str,
        arguments: &[Object],
    ) -> Outcome {
        let method = self.attribute(object, name)?;
        self.call(&method, arguments)
    }

    pub(crate) fn call_with(
        &mut self,
        function: &Object,
        arguments: &[Object],
        keywords: &Keywords,
    ) -> Outcome {
        self.scan_items(arguments.len())?;
        match function {
            Object::Function(function) => self.call_function(function, arguments, keywords),
            Object::Native(native) => native.call(self, arguments, keywords),
            Object::Method(method) => {
                self.call_on(&method.receiver, &method.function, arguments, keywords)
            }
            Object::Class(class) => self.instantiate(class, arguments, keywords),
            Object::Type(builtin) => self.construct(*builtin, arguments, keywords),
            Object::HostFunction(function) => {
                self.call_host(function.object, &function.name, arguments, keywords)
            }
            Object::HostClass(name) => self.call_host(None, name, arguments, keywords),
            _ => match self.special(function, "__call__")? {
                Some(method) => self.call_with(&method, arguments, keywords),
                None => raise!(
                    TypeError,
                    "'{}' object is not callable",
                    function.type_name()
                ),
            },
        }
    }

    /// Calls with one more argument in front.
    pub(crate) fn call_on(
        &mut self,
        first: &Object,
        function: &Object,
        arguments: &[Object],
        keywords: &Keywords,
    ) -> Outcome {
        let arguments = [std::slice::from_ref(first), arguments].concat();
        self.holding(size_of_val(&*arguments), |vm| {
            vm.call_with(function, &arguments, keywords)
        })
    }

    fn call_host(
        &mut self,
        object: Option<Handle>,
        name: &str,
        arguments: &[Object],
        keywords: &Keywords,
    ) -> Outcome {
        if !keywords.is_empty() {
            return unsupported!("a keyword argument to {name}()");
        }
        for argument in arguments {
            self.scan(argument.as_str().map_or(0, str::len))?;
            self.scan_items(argument.as_items().map_or(0, |items| items.len()))?;
        }
        let arguments: Vec<Value> = arguments.iter().cloned().map(Value).collect();
        Ok(self.host.call(object, name, &arguments)?.0)
    }

    /// Runs code in a frame that tracebacks show.
    pub(super) fn run<T>(
        &mut self,
        frame: &mut Activation,
        run: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.within(frame, run)
            .map_err(|fault| fault.leaving(&frame.unit, frame.function_name()))
    }

    fn call_function(
        &mut self,
        function: &Function,
        arguments: &[Object],
        keywords: &Keywords,
    ) -> Outcome {
        let code = &function.code;
        self.scan_items(code.scope.slot_count())?;
        self.steps(keywords.len() * code.parameters.positional.len())?;
        let matched = Matched::new(function, arguments, keywords)?;
        let mut frame = Activation::new(function.unit.clone());
        frame.variables = Some(Variables::new(
            Code::Function(code.clone()),
            function.closure.clone(),
        ));
        let flow = self.run(&mut frame, |vm| {
            vm.bind(function, matched)
                .map_err(|fault| fault.at(code.name.span.start))?;
            if code.scope.is_generator() {
                Ok(Flow::Next)
            } else {
                vm.block(&code.body)
            }
        })?;
        Ok(match flow {
            Flow::Return(value) => value,
            _ if code.scope.is_generator() => Self::generator_call(code.clone(), frame),
            _ => Object::None,
        })
    }

    fn bind(&mut self, function: &Function, matched: Matched) -> Outcome<()> {
        let parameters = &function.code.parameters;
        for (parameter, value) in parameters.positional.iter().zip(matched.positional) {
            self.assign(&parameter.target, value.unwrap_or_default())?;
        }
        if let Some(rest) = &parameters.rest {
            self.store(&rest.name, Object::tuple(matched.rest.to_vec()));
        }
        if let Some(keywords) = &parameters.keywords {
            let table: Table = matched
                .keywords
                .into_iter()
                .map(|(name, value)| (name.as_str(), value.clone()))
                .collect();
            self.store(&keywords.name, Object::dict(table));
        }
        Ok(())
    }
}

/// A call's arguments, sorted by the parameter that takes them.
struct Matched<'a> {
    positional: Vec<Option<Object>>,
    rest: &'a [Object],
    keywords: Vec<&'a (Ref<Text>, Object)>,
}

impl<'a> Matched<'a> {
    fn new(function: &Function, arguments: &'a [Object], keywords: &'a Keywords) -> Outcome<Self> {
        let (name, parameters) = (&function.code.name.name, &function.code.parameters);
        let count = parameters.positional.len();
        let (given, rest) = arguments.split_at(count.min(arguments.len()));
        if !rest.is_empty() && parameters.rest.is_none() {
            return wrong_count(function, arguments.len() + keywords.len(), true);
        }
        let mut matched = Matched {
            positional: (0..count).map(|index| given.get(index).cloned()).collect(),
            rest,
            keywords: Vec::new(),
        };
        for pair in keywords {
            let keyword = pair.0.as_str();
            match parameters
                .positional
                .iter()
                .position(|parameter| parameter.target.as_name() == Some(keyword))
            {
                Some(index) if matched.positional[index].is_none() => {
                    matched.positional[index] = Some(pair.1.clone())
                }
                Some(_) => {
                    return raise!(
                        TypeError,
                        "{name}() got multiple values for keyword argument '{keyword}'"
                    );
                }
                None if parameters.keywords.is_some() => matched.keywords.push(pair),
                None => {
                    return raise!(
                        TypeError,
                        "{name}() got an unexpected keyword argument '{keyword}'"
                    );
                }
            }
        }
        let (required, optional) = matched
            .positional
            .split_at_mut(count - function.defaults.len());
        if required.iter().any(Option::is_none) {
            return wrong_count(function, arguments.len() + keywords.len(), false);
        }
        for (slot, default) in optional.iter_mut().zip(&function.defaults) {
            slot.get_or_insert_with(|| default.clone());
        }
        Ok(matched)
    }
}

#[cold]
fn wrong_count<T>(function: &Function, given: usize, too_many: bool) -> Outcome<T> {
    let (name, parameters) = (&function.code.name.name, &function.code.parameters);
    let count = if too_many {
        parameters.positional.len()
    } else {
        parameters.required()
    };
    let bound = match (
        function.defaults.is_empty() && parameters.rest.is_none(),
        too_many,
    ) {
        (true, _) => "exactly",
        (false, true) => "at most",
        (false, false) => "at least",
    };
    match count {
        0 => raise!(TypeError, "{name}() takes no arguments ({given} given)"),
        1 => raise!(
            TypeError,
            "{name}() takes {bound} 1 argument ({given} given)"
        ),
        _ => raise!(
            TypeError,
            "{name}() takes {bound} {count} arguments ({given} given)"
        ),
    }
}
