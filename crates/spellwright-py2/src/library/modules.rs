//! The list of standard modules, and those that are little more than a list themselves.

use super::{
    Native, constructors, copy, itertools, math, native, operator, optional, pickle, random,
    string, string_layout, traceback,
};
use crate::interpreter::{Fault, Interpreter, Outcome, raise, unsupported};
use crate::object::{Object, Table, Type};

/// Standard modules that the game has. Using one is not the script's mistake, as `ImportError`
/// would claim.
const WITHHELD: &str = "BaseHTTPServer ConfigParser Queue StringIO UserDict UserList UserString __builtin__ __main__ \
    _winreg array atexit base64 binascii bisect cStringIO calendar cgi cmath codecs collections copy_reg csv datetime \
    decimal difflib dis encodings errno exceptions fnmatch fpformat ftplib gc getopt gettext glob gzip heapq httplib imp inspect \
    keyword linecache locale logging marshal md5 mmap msvcrt new nt ntpath optparse os pdb platform popen2 pprint profile \
    re repr select sets sha shelve shlex shutil signal site smtplib socket sre stat struct subprocess tempfile textwrap \
    thread threading time timeit token tokenize unicodedata unittest urllib urllib2 urlparse warnings weakref webbrowser \
    whrandom winsound wx xml zipfile zlib";

pub(crate) fn standard_module(vm: &mut Interpreter, name: &str) -> Outcome<Table> {
    let (functions, values): (&[&[Native]], Vec<(&str, Object)>) = match name {
        "copy" => (&[copy::FUNCTIONS], Vec::new()),
        "itertools" => (&[itertools::FUNCTIONS], Vec::new()),
        "math" => (
            &[math::FUNCTIONS],
            vec![
                ("pi", std::f64::consts::PI.into()),
                ("e", std::f64::consts::E.into()),
            ],
        ),
        "operator" => (&[operator::FUNCTIONS], Vec::new()),
        "pickle" | "cPickle" => {
            let errors = ["PickleError", "PicklingError", "UnpicklingError"];
            (
                &[pickle::FUNCTIONS],
                errors
                    .map(|name| (name, Object::Class(vm.builtin_class(name))))
                    .into(),
            )
        }
        "random" => (&[random::FUNCTIONS], Vec::new()),
        "string" => (
            &[string::METHODS, string_layout::METHODS, STRING],
            string_constants(),
        ),
        "sys" => (&[SYS], sys_values()),
        "traceback" => (&[traceback::FUNCTIONS], Vec::new()),
        "types" => (&[], types(vm)),
        _ if WITHHELD
            .split(' ')
            .any(|withheld| Some(withheld) == name.split('.').next()) =>
        {
            return unsupported!("the module {name}");
        }
        _ => return raise!(ImportError, "No module named {name}"),
    };
    let functions = functions
        .iter()
        .copied()
        .flatten()
        .map(|function| (function.name, Object::Native(function)));
    Ok(functions.chain(values).collect())
}

static SYS: &[Native] = &[
    native("exc_clear", 0, 0, |vm, _| {
        vm.frame.handling = None;
        Ok(Object::None)
    }),
    native("exc_info", 0, 0, |vm, _| {
        Ok(Object::tuple(vm.exception_info()?.into()))
    }),
    native("exit", 0, 1, |_, a| {
        Err(Fault::builtin("SystemExit", a.first().cloned()))
    }),
    native("getdefaultencoding", 0, 0, |_, _| Ok("ascii".into())),
];

fn sys_values() -> Vec<(&'static str, Object)> {
    let streams =
        ["stdout", "stderr", "__stdout__", "__stderr__"].map(|name| (name, Object::Console));
    let mut values = vec![
        ("byteorder", "little".into()),
        ("hexversion", 0x0204_01f0.into()),
        ("maxint", i32::MAX.into()),
        ("maxunicode", 0xffff.into()),
        ("path", Object::list(Vec::new())),
        ("platform", "win32".into()),
        ("version", "2.4.1".into()),
        (
            "version_info",
            Object::tuple(vec![2.into(), 4.into(), 1.into(), "final".into(), 0.into()]),
        ),
    ];
    values.extend(streams);
    values
}

/// What the `string` module adds to the methods of `str`, or does differently.
static STRING: &[Native] = &[
    native("atof", 1, 1, |vm, a| Ok(vm.convert_to_float(&a[0])?.into())),
    native("atoi", 1, 2, |vm, a| {
        constructors::integer(vm, a).map(Object::int_or_long)
    }),
    native("capwords", 1, 1, |vm, a| {
        let words = vm.call_method(&a[0], "split", &[])?;
        let words = vm.collect(&words)?.to_vec();
        let words = words
            .iter()
            .map(|word| vm.call_method(word, "capitalize", &[]))
            .collect::<Outcome<_>>()?;
        vm.call_method(&" ".into(), "join", &[Object::list(words)])
    }),
    native("join", 1, 2, |vm, a| {
        vm.call_method(optional(a, 1).unwrap_or(&" ".into()), "join", &a[..1])
    }),
    native("maketrans", 2, 2, |_, a| {
        let (from, to) = (a[0].text()?, a[1].text()?);
        if from.length != to.length {
            return raise!(ValueError, "maketrans arguments must have same length");
        }
        let mut table: Vec<char> = ('\0'..='\u{ff}').collect();
        for (from, to) in from
            .chars()
            .zip(to.chars())
            .filter(|&(from, _)| from <= '\u{ff}')
        {
            table[from as usize] = to;
        }
        Ok(String::from_iter(table).into())
    }),
    native("zfill", 2, 2, |vm, a| {
        let text = Object::Str(vm.display(&a[0])?);
        vm.call_method(&text, "zfill", &a[1..])
    }),
];

fn string_constants() -> Vec<(&'static str, Object)> {
    let (lower, upper, digits) = (
        String::from_iter('a'..='z'),
        String::from_iter('A'..='Z'),
        "0123456789",
    );
    let letters = format!("{lower}{upper}");
    let punctuation: String = ('!'..='~').filter(char::is_ascii_punctuation).collect();
    let constants = [
        ("ascii_letters", letters.as_str()),
        ("ascii_lowercase", &lower),
        ("ascii_uppercase", &upper),
        ("letters", &letters),
        ("lowercase", &lower),
        ("uppercase", &upper),
        ("digits", digits),
        ("hexdigits", "0123456789abcdefABCDEF"),
        ("octdigits", "01234567"),
        (
            "printable",
            &format!("{digits}{letters}{punctuation} \t\n\r\x0b\x0c"),
        ),
        ("punctuation", &punctuation),
        ("whitespace", "\t\n\x0b\x0c\r "),
    ];
    constants.map(|(name, text)| (name, text.into())).into()
}

fn types(vm: &mut Interpreter) -> Vec<(&'static str, Object)> {
    let builtin = [
        ("BooleanType", Type::Bool),
        ("BuiltinFunctionType", Type::BuiltinFunction),
        ("BuiltinMethodType", Type::BuiltinFunction),
        ("ClassType", Type::ClassicClass),
        ("DictType", Type::Dict),
        ("DictionaryType", Type::Dict),
        ("EllipsisType", Type::Ellipsis),
        ("FileType", Type::File),
        ("FloatType", Type::Float),
        ("FunctionType", Type::Function),
        ("GeneratorType", Type::Generator),
        ("InstanceType", Type::ClassicInstance),
        ("IntType", Type::Int),
        ("LambdaType", Type::Function),
        ("ListType", Type::List),
        ("LongType", Type::Long),
        ("MethodType", Type::Method),
        ("ModuleType", Type::Module),
        ("NoneType", Type::None),
        ("NotImplementedType", Type::NotImplemented),
        ("SliceType", Type::Slice),
        ("StringType", Type::Str),
        ("TracebackType", Type::Traceback),
        ("TupleType", Type::Tuple),
        ("TypeType", Type::Meta),
        ("UnicodeType", Type::Unicode),
        ("XRangeType", Type::XRange),
    ];
    let mut types = Vec::from(builtin.map(|(name, builtin)| (name, Object::Type(builtin))));
    types.push(("ObjectType", Object::Class(vm.builtin_class("object"))));
    types.push((
        "StringTypes",
        Object::tuple(vec![Object::Type(Type::Str), Object::Type(Type::Unicode)]),
    ));
    types
}
