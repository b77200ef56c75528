//! Getting, setting and deleting attributes.

use crate::interpreter::{Interpreter, Outcome, raise, unsupported};
use crate::object::{Class, Function, Instance, Namespace, Object, Ref, Super, Type};
use crate::{Handle, library};

impl Interpreter<'_> {
    pub(crate) fn attribute(&mut self, object: &Object, name: &str) -> Outcome {
        self.find_attribute(object, name)?
            .map_or_else(|| object.lacks(name), Ok)
    }

    pub(crate) fn optional_attribute(
        &mut self,
        object: &Object,
        name: &str,
    ) -> Outcome<Option<Object>> {
        let found = self.find_attribute(object, name);
        Ok(self.catch("AttributeError", found)?.flatten())
    }

    fn find_attribute(&mut self, object: &Object, name: &str) -> Outcome<Option<Object>> {
        self.step()?;
        Ok(match (object, name) {
            (Object::Instance(instance), _) => {
                return self.instance_attribute(object, instance, name);
            }
            (Object::Module(module), _) => return self.module_attribute(module, name),
            (Object::Class(class), _) => return self.class_attribute(class, name),
            (Object::Super(parent), _) => return self.inherited_attribute(parent, name),
            (_, "__class__") => Some(object.type_of()),
            (Object::Host(handle), _) => Some(self.host_attribute(**handle, name)?),
            (Object::HostClass(class), "__name__") => Some((**class).into()),
            (Object::HostClass(class), _) => Some(self.host_attribute(
                Handle {
                    class,
                    data: Handle::CLASS,
                },
                name,
            )?),
            (Object::HostFunction(function), "__name__") => Some((&*function.name).into()),
            (Object::Function(function), _)
                if let Some(value) = function_attribute(function, name) =>
            {
                Some(value)
            }
            (Object::Method(method), "im_self" | "__self__") => Some(method.receiver.clone()),
            (Object::Method(method), "im_func") => Some(method.function.clone()),
            (Object::Method(method), _) => return self.find_attribute(&method.function, name),
            (Object::Native(native), "__name__") => Some(native.name.into()),
            (Object::Type(builtin), "__name__") => Some(builtin.name().into()),
            (Object::Type(builtin), _) => library::method(*builtin, name)?,
            (Object::Slice(parts), "start") | (Object::Property(parts), "fget") => {
                Some(parts[0].clone())
            }
            (Object::Slice(parts), "stop") | (Object::Property(parts), "fset") => {
                Some(parts[1].clone())
            }
            (Object::Slice(parts), "step") | (Object::Property(parts), "fdel") => {
                Some(parts[2].clone())
            }
            (Object::Dict(_), "fromkeys") => library::method(Type::Dict, name)?,
            _ => library::method(object.builtin_type(), name)?
                .map(|method| Object::method(object.clone(), method)),
        })
    }

    fn host_attribute(&mut self, handle: Handle, name: &str) -> Outcome {
        Ok(Object::from_member(
            self.host.attribute(handle, name)?,
            Some(handle),
            name,
        ))
    }

    fn instance_attribute(
        &mut self,
        object: &Object,
        instance: &Instance,
        name: &str,
    ) -> Outcome<Option<Object>> {
        let class = &instance.class;
        let found = match class.lookup("__getattribute__") {
            Some(hook @ Object::Function(_)) if class.is_new_style => {
                self.call(&hook, &[object.clone(), name.into()]).map(Some)
            }
            _ => self.stored_attribute(object, instance, name),
        };
        if matches!(found, Ok(Some(_))) {
            return found;
        }
        let Some(fallback) = class.lookup("__getattr__") else {
            return found;
        };
        self.catch("AttributeError", found)?;
        let fallback = self.bind_member(fallback, Some(object), class)?;
        self.call(&fallback, &[name.into()]).map(Some)
    }

    /// An instance's attribute, without the hooks.
    pub(crate) fn stored_attribute(
        &mut self,
        object: &Object,
        instance: &Instance,
        name: &str,
    ) -> Outcome<Option<Object>> {
        let class = &instance.class;
        self.scan_items(class.ancestors.len())?;
        let own = instance.attributes.borrow().named(name);
        match (own, class.lookup(name)) {
            (Some(own), member)
                if !(class.is_new_style && member.as_ref().is_some_and(controls_assignment)) =>
            {
                Ok(Some(own))
            }
            (_, Some(member)) => self.bind_member(member, Some(object), class).map(Some),
            _ if name == "__class__" => Ok(Some(Object::Class(class.clone()))),
            _ if name == "__dict__" => Ok(Some(Object::Dict(instance.attributes.clone()))),
            _ => Ok(None),
        }
    }

    fn class_attribute(&mut self, class: &Ref<Class>, name: &str) -> Outcome<Option<Object>> {
        self.scan_items(class.ancestors.len())?;
        Ok(Some(match name {
            "__name__" => class.name.as_str().into(),
            "__dict__" => Object::Dict(class.members.clone()),
            "__bases__" => Object::tuple(class.bases.iter().cloned().map(Object::Class).collect()),
            "__mro__" if class.is_new_style => {
                Object::tuple(class.lineage().cloned().map(Object::Class).collect())
            }
            "__class__" if class.is_new_style => Object::Type(Type::Meta),
            "mro" | "__subclasses__" if class.is_new_style && class.lookup(name).is_none() => {
                return unsupported!("type.{name}");
            }
            _ => {
                return class
                    .lookup(name)
                    .map(|member| self.bind_member(member, None, class))
                    .transpose();
            }
        }))
    }

    fn inherited_attribute(&mut self, parent: &Super, name: &str) -> Outcome<Option<Object>> {
        let (class, instance) = match &parent.receiver {
            Object::Instance(instance) => (&instance.class, Some(&parent.receiver)),
            Object::Class(class) => (class, None),
            _ => return Ok(None),
        };
        let mut later = class
            .lineage()
            .skip_while(|class| !class.is(&parent.after))
            .skip(1);
        let member = later.find_map(|class| class.members.borrow().named(name));
        member
            .map(|member| self.bind_member(member, instance, class))
            .transpose()
    }

    /// What a class's member becomes when it is reached through an instance, or through the class.
    pub(super) fn bind_member(
        &mut self,
        member: Object,
        instance: Option<&Object>,
        class: &Ref<Class>,
    ) -> Outcome {
        Ok(match (&member, instance) {
            (Object::Function(_), Some(instance)) => Object::method(instance.clone(), member),
            (Object::Native(native), Some(instance)) if native.is_special_method() => {
                Object::method(instance.clone(), member)
            }
            (Object::StaticMethod(function), _) => (**function).clone(),
            (Object::ClassMethod(function), _) => {
                Object::method(Object::Class(class.clone()), (**function).clone())
            }
            (Object::Property(parts), Some(_)) if parts[0].is_none() => {
                return raise!(AttributeError, "unreadable attribute");
            }
            (Object::Property(parts), Some(instance)) => {
                self.call(&parts[0], std::slice::from_ref(instance))?
            }
            (Object::Instance(descriptor), _) if descriptor.class.is_new_style => {
                let arguments = [
                    instance.cloned().unwrap_or_default(),
                    Object::Class(class.clone()),
                ];
                self.step()?;
                self.call_special(&member, "__get__", &arguments)?
                    .unwrap_or(member)
            }
            _ => member,
        })
    }

    /// Sets an attribute or, without a value, deletes it.
    pub(crate) fn set_attribute(
        &mut self,
        object: &Object,
        name: &str,
        value: Option<Object>,
    ) -> Outcome<()> {
        let namespace = match object {
            Object::Instance(_) | Object::Class(_)
                if matches!(name, "__class__" | "__dict__" | "__bases__") =>
            {
                return unsupported!("changing {name}");
            }
            Object::Instance(instance) => {
                return match instance.class.lookup(if value.is_some() {
                    "__setattr__"
                } else {
                    "__delattr__"
                }) {
                    Some(hook @ Object::Function(_)) => {
                        let arguments: Vec<Object> = [object.clone(), name.into()]
                            .into_iter()
                            .chain(value)
                            .collect();
                        self.call(&hook, &arguments).map(drop)
                    }
                    _ => self.store_attribute(object, instance, name, value),
                };
            }
            Object::Class(class) => &class.members,
            Object::Function(function) => &function.attributes,
            Object::Module(module) => {
                self.load_module(module)?;
                &module.globals
            }
            Object::Host(_) | Object::HostClass(_) => {
                return unsupported!("changing the attribute {name} of a {}", object.type_name());
            }
            _ => return object.lacks(name),
        };
        self.set_in(namespace, object, name, value)
    }

    /// Changes an instance's attribute, without the hooks.
    pub(crate) fn store_attribute(
        &mut self,
        object: &Object,
        instance: &Instance,
        name: &str,
        value: Option<Object>,
    ) -> Outcome<()> {
        let descriptor = instance
            .class
            .lookup(name)
            .filter(|member| instance.class.is_new_style && controls_assignment(member));
        let Some(descriptor) = descriptor else {
            return self.set_in(&instance.attributes, object, name, value);
        };
        let (part, method, verb) = if value.is_some() {
            (1, "__set__", "set")
        } else {
            (2, "__delete__", "delete")
        };
        let function = match &descriptor {
            Object::Property(parts) => parts[part].clone(),
            _ => self.special(&descriptor, method)?.unwrap_or_default(),
        };
        if function.is_none() {
            return raise!(AttributeError, "can't {verb} attribute");
        }
        let arguments: Vec<Object> = [object.clone()].into_iter().chain(value).collect();
        self.call(&function, &arguments).map(drop)
    }

    fn set_in(
        &mut self,
        namespace: &Namespace,
        owner: &Object,
        name: &str,
        value: Option<Object>,
    ) -> Outcome<()> {
        match value {
            Some(value) => self.change(namespace, |namespace| namespace.set_named(name, value)),
            None if self.remove_named(namespace, name)? => {}
            None => return owner.lacks(name),
        }
        Ok(())
    }
}

/// Whether a class's member takes precedence over an instance's own attribute.
fn controls_assignment(member: &Object) -> bool {
    match member {
        Object::Property(_) => true,
        Object::Instance(descriptor) => {
            descriptor.class.is_new_style && descriptor.class.lookup("__set__").is_some()
        }
        _ => false,
    }
}

fn function_attribute(function: &Function, name: &str) -> Option<Object> {
    function.attributes.borrow().named(name).or_else(|| {
        Some(match name {
            "__name__" | "func_name" => (&*function.code.name.name).into(),
            "__doc__" | "func_doc" => Object::docstring(&function.code.body),
            "__module__" => (&*function.unit.module.name).into(),
            "__dict__" | "func_dict" => Object::Dict(function.attributes.clone()),
            "func_globals" => Object::Dict(function.unit.module.globals.clone()),
            "func_defaults" if function.defaults.is_empty() => Object::None,
            "func_defaults" => Object::tuple(function.defaults.clone()),
            _ => return None,
        })
    })
}

impl Object {
    pub fn lacks<T>(&self, name: &str) -> Outcome<T> {
        match self {
            Object::Instance(instance) if !instance.class.is_new_style => raise!(
                AttributeError,
                "{} instance has no attribute '{name}'",
                instance.class.name
            ),
            Object::Class(class) => raise!(
                AttributeError,
                "class {} has no attribute '{name}'",
                class.name
            ),
            Object::Module(module) => raise!(
                AttributeError,
                "module '{}' has no attribute '{name}'",
                module.name
            ),
            _ => raise!(
                AttributeError,
                "'{}' object has no attribute '{name}'",
                self.type_name()
            ),
        }
    }
}
