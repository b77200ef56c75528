//! The built-in types.

macro_rules! types {
    ($($variant:ident $name:literal,)*) => {
        /// A built-in type. `object` and the exceptions are ordinary classes instead.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Type { $($variant,)* }

        impl Type {
            pub fn name(self) -> &'static str {
                match self { $(Type::$variant => $name,)* }
            }

            pub fn named(name: &str) -> Option<Type> {
                match name {
                    $($name => Some(Type::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

types! {
    BaseString "basestring",
    Bool "bool",
    BuiltinFunction "builtin_function_or_method",
    ClassMethod "classmethod",
    ClassicClass "classobj",
    ClassicInstance "instance",
    Dict "dict",
    Ellipsis "ellipsis",
    File "file",
    Float "float",
    FrozenSet "frozenset",
    Function "function",
    Generator "generator",
    Int "int",
    Iterator "iterator",
    List "list",
    Long "long",
    Method "instancemethod",
    Module "module",
    None "NoneType",
    NotImplemented "NotImplementedType",
    Property "property",
    Set "set",
    Slice "slice",
    StaticMethod "staticmethod",
    Str "str",
    Super "super",
    Traceback "traceback",
    Tuple "tuple",
    Meta "type",
    Unicode "unicode",
    XRange "xrange",
}

impl Type {
    pub fn is_subtype_of(self, other: Type) -> bool {
        self == other
            || matches!(
                (self, other),
                (Type::Bool, Type::Int) | (Type::Str | Type::Unicode, Type::BaseString)
            )
    }
}
