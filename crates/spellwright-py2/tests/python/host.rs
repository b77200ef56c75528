//! Imports, host objects, tracebacks and what is not supported.

use std::sync::Arc;

use spellwright_py2::*;

use crate::support::TestHost;

fn places(error: &Error) -> Vec<String> {
    error
        .traceback
        .iter()
        .map(|frame| format!("{}:{} {}", frame.path, frame.line, frame.function))
        .collect()
}

#[test]
fn modules_load_on_first_use_and_then_fail_by_name() {
    let mut host = TestHost::with(&[
        ("main", "import absent, os.path, broken as b, newer"),
        ("broken", "a\nb c"),
        ("newer", "\na = 1 if 2 else 3"),
    ]);
    host.eval("b").unwrap();
    assert_eq!(host.imported, ["main"]);
    assert_eq!(
        host.eval("absent.a").unwrap_err().message,
        "ImportError: No module named absent"
    );
    assert_eq!(
        host.eval("os.path").unwrap_err(),
        Error::unsupported("the module os is not supported")
    );
    assert_eq!(
        places(&host.eval("b.a").unwrap_err()),
        ["broken.py:2 <module>"]
    );
    let newer = host.eval("newer.a").unwrap_err();
    assert!(
        newer.message.ends_with("the game's Python is 2.4"),
        "{newer}"
    );
    assert_eq!(places(&newer), ["newer.py:2 <module>"]);
}

#[test]
fn host_names_arrive_through_another_modules_star() {
    let script = "\
true = 'replaced'
from helpers import *
unit = Unit(3)
method = unit.getID
print true, helper, Color.RED, method(), method == -1, echo(1, u'a'), bool(unit)
print unit == unit, unit == Unit(3), unit == -1, isinstance(unit, Unit), isinstance(unit, Color)
try: unit.kill()
except LookupError, error: print error
";
    let mut host = TestHost::with(&[
        ("main", script),
        ("helpers", "from game import *\nhelper = _hidden = 1"),
    ]);
    assert_eq!(
        host.printed(),
        "True 1 7 3 False (1, u'a') True\nTrue False False True False\nno such unit\n"
    );
    assert!(
        host.eval("_hidden")
            .unwrap_err()
            .message
            .starts_with("NameError")
    );
}

#[test]
fn tracebacks_run_from_the_outermost_call() {
    let script = "import other\ndef outer():\n\ttry: return eval('other.inner()')\n\texcept KeyError: raise\n";
    let error = TestHost::with(&[
        ("main", script),
        ("other", "def inner():\n\treturn (1,\n\t\t{}['k'])"),
    ])
    .eval("outer()")
    .unwrap_err();
    assert_eq!(
        (error.kind, &*error.message),
        (ErrorKind::Raised, "KeyError: 'k'")
    );
    assert_eq!(
        places(&error),
        ["main.py:4 outer", "<string>:1 <module>", "other.py:3 inner"]
    );
}

#[test]
fn what_is_unsupported_is_named_and_cannot_be_caught() {
    for (statement, name) in [
        ("open('a')", "open"),
        ("file('a')", "file"),
        ("exec 'a'", "exec"),
        ("1j", "complex"),
        ("import socket; socket.socket", "socket"),
        ("import sys; sys.modules", "sys.modules"),
        ("class A(dict): pass", "subclass of dict"),
        ("hasattr(Unit(1), 'getPlot')", "getPlot"),
        ("import pickle; pickle.loads('ca\\nb\\n.')", "unpickling"),
        ("'a'.encode('zip')", "zip"),
    ] {
        let script = format!("from game import *\ntry:\n\t{statement}\nexcept: pass");
        let error = TestHost::with(&[("main", &script)]).eval("0").unwrap_err();
        assert!(
            error.kind == ErrorKind::Unsupported && error.message.contains(name),
            "{error:?}"
        );
    }
}

#[test]
fn every_builtin_name_works_or_is_unsupported() {
    for name in BUILTIN_NAMES {
        let result = TestHost::with(&[("main", "")]).eval(name);
        assert_ne!(
            result.err().map(|error| error.kind),
            Some(ErrorKind::Raised),
            "{name}"
        );
    }
}

#[test]
fn random_numbers_come_from_the_host() {
    let mut host = TestHost::with(&[(
        "main",
        "from random import *\nprint random(), randint(1, 6), choice('abcd')",
    )]);
    host.rolls = vec![0.5, 0.999, 0.25];
    assert_eq!(host.printed(), "0.25 6 c\n");
}

#[test]
fn results_outlive_the_interpreter_and_cycles_do_not() {
    let source = Source::parse("main.py", "def f():\n\tdef g(): yield g, running\n\trunning = g()\n\treturn [n for n in (1, 2)]\nclass A:\n\tdef m(self): pass\nA.a = A()").unwrap();
    struct OneFile(Arc<Source>);
    impl Host for OneFile {
        fn import(&mut self, _: &str) -> Import {
            Import::Source(self.0.clone())
        }
    }
    let result = Interpreter::new(&mut OneFile(source.clone()), Limits::default())
        .eval("main", "f()", [])
        .unwrap();
    assert_eq!(result.as_items().unwrap()[1].as_int(), Some(2));
    assert_eq!(Arc::strong_count(&source), 1);
}
