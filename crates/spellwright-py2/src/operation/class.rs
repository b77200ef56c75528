//! Classes, classic and new-style, and their instances.

use crate::interpreter::{Interpreter, Keywords, Outcome, raise, unsupported};
use crate::object::{Class, Instance, Namespace, Object, Ref, Table, Type};

/// Special methods that would be ignored, and so change what a script does without a word.
const UNSUPPORTED_MEMBERS: [&str; 4] =
    ["__coerce__", "__getslice__", "__setslice__", "__delslice__"];

impl Object {
    pub fn instance_of(class: &Ref<Class>) -> Object {
        Object::Instance(Ref::new(Instance {
            class: class.clone(),
            attributes: Table::default().into(),
        }))
    }
}

impl Interpreter<'_> {
    pub(crate) fn class(&mut self, name: &str, bases: &[Object], members: Namespace) -> Outcome {
        let mut bases = bases
            .iter()
            .map(|base| match base {
                Object::Class(class) => Ok(class.clone()),
                Object::Type(builtin) => unsupported!("a subclass of {}", builtin.name()),
                Object::HostClass(class) => unsupported!("a subclass of {}", **class),
                _ => base.expected("a base class"),
            })
            .collect::<Outcome<Vec<_>>>()?;
        if let Some(member) = UNSUPPORTED_MEMBERS
            .iter()
            .find(|member| members.borrow().named(member).is_some())
        {
            return unsupported!("{member} (in class {name})");
        }
        let metaclass = members.borrow().named("__metaclass__");
        match metaclass {
            Some(Object::Type(Type::Meta)) if !bases.iter().any(|base| base.is_new_style) => {
                bases.push(self.builtin_class("object"))
            }
            None | Some(Object::Type(Type::Meta)) => {}
            Some(_) => return unsupported!("__metaclass__ (in class {name})"),
        }
        let is_new_style = bases.iter().any(|base| base.is_new_style);
        let ancestors = self.ancestors(&bases, is_new_style)?;
        Ok(Object::Class(Ref::new(Class {
            name: name.to_owned(),
            bases,
            ancestors,
            members,
            is_new_style,
        })))
    }

    /// Depth first for classic classes, and the C3 order for new-style ones.
    fn ancestors(&mut self, bases: &[Ref<Class>], is_new_style: bool) -> Outcome<Vec<Ref<Class>>> {
        let total: usize = bases.iter().map(|base| base.ancestors.len() + 2).sum();
        self.steps(total.saturating_mul(total).saturating_mul(bases.len()))?;
        let mut order: Vec<Ref<Class>> = Vec::new();
        let mut lines: Vec<Vec<&Ref<Class>>> =
            bases.iter().map(|base| base.lineage().collect()).collect();
        lines.push(bases.iter().collect());
        while lines.iter().any(|line| !line.is_empty()) {
            let must_wait = |head: &Ref<Class>| {
                is_new_style
                    && lines
                        .iter()
                        .any(|line| line.iter().skip(1).any(|class| class.is(head)))
            };
            let Some(&next) = lines
                .iter()
                .filter_map(|line| line.first())
                .find(|head| !must_wait(head))
            else {
                return raise!(
                    TypeError,
                    "Cannot create a consistent method resolution order (MRO)"
                );
            };
            lines
                .iter_mut()
                .for_each(|line| line.retain(|class| !class.is(next)));
            order.push(next.clone());
        }
        Ok(order)
    }

    pub(crate) fn instantiate(
        &mut self,
        class: &Ref<Class>,
        arguments: &[Object],
        keywords: &Keywords,
    ) -> Outcome {
        let as_object = Object::Class(class.clone());
        let object = match class.lookup("__new__") {
            Some(Object::StaticMethod(new)) if class.is_new_style => {
                self.call_on(&as_object, &new, arguments, keywords)?
            }
            Some(new @ Object::Function(_)) if class.is_new_style => {
                self.call_on(&as_object, &new, arguments, keywords)?
            }
            _ => Object::instance_of(class),
        };
        if !matches!(&object, Object::Instance(instance) if instance.class.inherits(class)) {
            return Ok(object);
        }
        match class.lookup("__init__") {
            Some(init) => {
                let init = self.bind_member(init, Some(&object), class)?;
                if !self.call_with(&init, arguments, keywords)?.is_none() {
                    return raise!(TypeError, "__init__() should return None");
                }
            }
            None if arguments.is_empty() && keywords.is_empty() => {}
            None => return raise!(TypeError, "this constructor takes no arguments"),
        }
        Ok(object)
    }

    /// A special method. Classic instances look it up like any attribute, new-style ones on the class.
    pub(crate) fn special(&mut self, object: &Object, name: &str) -> Outcome<Option<Object>> {
        let Object::Instance(instance) = object else {
            return Ok(None);
        };
        if !instance.class.is_new_style {
            return self.optional_attribute(object, name);
        }
        // `object`'s own methods are the defaults that callers fall back on anyway.
        let member = instance
            .class
            .lookup(name)
            .filter(|member| !matches!(member, Object::Native(_)));
        member
            .map(|member| self.bind_member(member, Some(object), &instance.class))
            .transpose()
    }

    pub(crate) fn call_special(
        &mut self,
        object: &Object,
        name: &str,
        arguments: &[Object],
    ) -> Outcome<Option<Object>> {
        self.special(object, name)?
            .map(|method| self.call(&method, arguments))
            .transpose()
    }

    pub(crate) fn is_instance(&mut self, object: &Object, class: &Object) -> Outcome<bool> {
        if let Object::Instance(instance) = object
            && self.is_subclass(&Object::Class(instance.class.clone()), class)?
        {
            return Ok(true);
        }
        self.is_subclass(&object.type_of(), class)
    }

    pub(crate) fn is_subclass(&mut self, class: &Object, base: &Object) -> Outcome<bool> {
        self.step()?;
        match (class, base) {
            (_, Object::Tuple(bases)) => {
                self.any_item(bases, |vm, base| vm.is_subclass(class, base))
            }
            (Object::Class(class), Object::Class(base)) => Ok(class.inherits(base)),
            (Object::Type(class), Object::Type(base)) => Ok(class.is_subtype_of(*base)),
            (Object::Type(_) | Object::HostClass(_), Object::Class(base)) => {
                Ok(base.is(&self.builtin_class("object")))
            }
            (
                Object::Class(_) | Object::Type(_) | Object::HostClass(_),
                Object::Type(_) | Object::HostClass(_),
            ) => Ok(class.is(base)),
            (Object::Class(_) | Object::Type(_) | Object::HostClass(_), Object::Native(native)) => {
                unsupported!("{} as a type", native.name)
            }
            (Object::Class(_) | Object::Type(_) | Object::HostClass(_), _) => {
                base.expected("a class")
            }
            _ => class.expected("a class"),
        }
    }
}
