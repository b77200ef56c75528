//! Generators and comprehensions.

use std::sync::Arc;

use super::control::Flow;
use super::names::Code;
use super::{Activation, Interpreter, Outcome, Variables};
use crate::ast::{self, Comprehension};
use crate::object::{Items, Object};

impl Interpreter<'_> {
    /// `frame` has the arguments in place.
    pub(super) fn generator_call(code: Arc<ast::Function>, mut frame: Activation) -> Object {
        Object::generator(move |vm| {
            let flow = vm.run(&mut frame, |vm| vm.block(&code.body));
            Ok(match vm.catch("StopIteration", flow)? {
                Some(Flow::Yield(value)) => Some(value),
                _ => None,
            })
        })
    }

    pub(super) fn generator_expression(&mut self, code: &Arc<ast::Generator>) -> Outcome {
        let mut iterators = self.outermost_iterator(&code.comprehension)?;
        let mut frame = Activation::new(self.frame.unit.clone());
        frame.variables = Some(Variables::new(
            Code::Generator(code.clone()),
            self.frame.variables.clone(),
        ));
        let code = code.clone();
        Ok(Object::generator(move |vm| {
            let element = vm.run(&mut frame, |vm| {
                vm.next_element(&code.comprehension, &mut iterators)
            });
            Ok(vm.catch("StopIteration", element)?.flatten())
        }))
    }

    pub(super) fn list_comprehension(&mut self, comprehension: &Comprehension) -> Outcome {
        let mut iterators = self.outermost_iterator(comprehension)?;
        let items: Items = Vec::new().into();
        while let Some(element) = self.next_element(comprehension, &mut iterators)? {
            self.change(&items, |items| items.push(element));
        }
        Ok(Object::List(items))
    }

    fn outermost_iterator(&mut self, comprehension: &Comprehension) -> Outcome<Vec<Object>> {
        comprehension
            .clauses
            .iter()
            .take(1)
            .map(|clause| self.iterate_over(&clause.iterable))
            .collect()
    }

    /// `iterators` has one iterator for each loop that is under way.
    fn next_element(
        &mut self,
        comprehension: &Comprehension,
        iterators: &mut Vec<Object>,
    ) -> Outcome<Option<Object>> {
        'items: while let Some(iterator) = iterators.last() {
            let clause = &comprehension.clauses[iterators.len() - 1];
            if !self
                .assign_next(&clause.target, iterator)
                .map_err(|fault| fault.at(clause.target.span.start))?
            {
                iterators.pop();
                continue;
            }
            for condition in &clause.conditions {
                if !self.test(condition)? {
                    continue 'items;
                }
            }
            match comprehension.clauses.get(iterators.len()) {
                Some(inner) => iterators.push(self.iterate_over(&inner.iterable)?),
                None => return self.evaluate(&comprehension.element).map(Some),
            }
        }
        Ok(None)
    }
}
