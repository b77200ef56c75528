//! Hostile scripts.

use spellwright_py2::*;

use crate::support::{TestHost, dice, on_small_stack};

const LIMITS: Limits = Limits {
    steps: 1_000_000,
    depth: 200,
    memory: 8 << 20,
};

/// Each script must stop at the limit that `word` names, though it catches everything.
fn assert_stopped(limits: Limits, word: &'static str, scripts: &'static [&str]) {
    on_small_stack(move || {
        for script in scripts {
            let guarded = format!(
                "import copy, itertools, pickle\ntry:\n {}\nexcept: pass",
                script.replace('\n', "\n ")
            );
            let mut host = TestHost::with(&[("main", &guarded)]);
            let error = Interpreter::new(&mut host, limits)
                .eval("main", "0", [])
                .expect_err(script);
            assert!(
                error.kind == ErrorKind::Limit && error.message.contains(word),
                "{script}: {error}"
            );
        }
    });
}

#[test]
fn endless_work_runs_out_of_steps() {
    assert_stopped(
        LIMITS,
        "steps",
        &[
            "while 1: pass",
            "while 1:\n try:\n  while 1: pass\n finally: break",
            "sum(xrange(10**9))",
            "-1 in itertools.count()",
            "s = 'a' * 10**6\nfor i in xrange(1000): s.find('b')",
            "a = b = ()\nfor i in range(60): a, b = (a, a), (b, b)\na == b",
            "pow(3, 2**60000, 2**60000 + 1)",
        ],
    );
}

#[test]
fn large_data_runs_out_of_memory() {
    assert_stopped(
        Limits {
            steps: u64::MAX,
            ..LIMITS
        },
        "memory",
        &[
            "'a' * 10**9",
            "[0] * 10**30",
            "range(10**9)",
            "2 ** 10**9",
            "1 << 10**9",
            "long('9' * 10**6)",
            "list(xrange(10**9))",
            "set(xrange(10**9))",
            "'%1000000000d' % 1",
            "'a'.center(10**9)",
            "'1'.zfill(10**9)",
            "'\\t'.expandtabs(10**9)",
            "('a' * 10**5).replace('a', 'b' * 10**5)",
            "('a' * 10**5).join(['b'] * 10**5)",
            "repr(['a' * 10**5] * 10**5)",
            "pickle.dumps(['a' * 10**5] * 10**5)",
            "eval('1,' * 10**6)",
            "s = 'a'\nwhile 1: s += s",
            "n = 3\nwhile 1: n *= n",
            "a = None\nwhile 1: a = [a]",
            "while 1: print 'a' * 1000",
            "def f(*a): f(*a)\nf(*range(10**5))",
        ],
    );
}

#[test]
fn freed_memory_can_be_used_again() {
    let mut host = TestHost::with(&[("main", "for i in range(50): text = 'a' * 10**6")]);
    assert_eq!(
        Interpreter::new(&mut host, LIMITS)
            .eval("main", "i", [])
            .unwrap()
            .as_int(),
        Some(49)
    );
}

#[test]
fn recursion_stops_at_the_depth_limit() {
    assert_stopped(
        Limits {
            depth: 30,
            ..LIMITS
        },
        "30 deep",
        &["def f(): f()\nf()", "s = 'eval(s)'\neval(s)"],
    );
}

#[test]
fn nothing_overflows_the_stack_even_without_a_depth_limit() {
    assert_stopped(
        Limits {
            depth: usize::MAX,
            ..Limits::default()
        },
        "too deeply",
        &[
            "def f(): f()\nf()",
            "s = '(' * 90 + 'eval(s)' + ')' * 90\neval(s)",
            "class A:\n def __getattr__(self, name): return self.other\nA().a",
            "class A: pass\nA.__call__ = A()\nA()()",
            "class A(object): pass\nA.__get__ = A()\nA.a = A()\nA.a",
            "def g():\n for a in g(): yield a\nlist(g())",
            "a = []\nfor i in xrange(10**5): a = [a]\nrepr(a)",
            "a = []\nfor i in xrange(10**5): a = [a]\ncopy.deepcopy(a)",
            "a = {}\nfor i in xrange(50000): a = {1: a}\npickle.dumps(a)",
            "a = ()\nfor i in xrange(10**5): a = (a,)\nhash(a)",
            "a = ()\nfor i in xrange(10**5): a = (a,)\nisinstance(1, a)",
            "a, b = [], []\na.append(a); b.append(b)\na == b",
            "a = iter([1])\nfor i in xrange(10**5): a = enumerate(a)\na.next()",
        ],
    );
}

#[test]
fn builtins_never_panic_on_wrong_arguments() {
    let script = "\
import copy, itertools, math, operator, pickle, string, traceback
class Meddler:
    def __cmp__(self, other):
        del shared[:]
        return 0
    def __hash__(self): return 0
shared = []
def values():
    shared[:] = [Meddler(), Meddler(), 1]
    return [None, True, -1, 0, 2, -2**31, 2**64, -2**64, 1e308, -.5, '', 'a b', '%*.*f', u'\\xe9\\u20ac', '(I1\\nt0g', (), (1, 'a'),
        shared, Meddler(), Meddler, {1: 2}, set([1]), slice(None, None, -2), slice(5, 1), xrange(3), len, iter('ab')]
functions = [getattr(owner, name) for owner in (copy, itertools, math, operator, pickle, string, traceback, str, list, dict, set, object)
    for name in dir(owner)]
def attempt(function, picks):
    try: function(*[values()[pick % 27] for pick in picks])
    except Exception: pass
";
    let (mut host, mut below) = (TestHost::with(&[("main", script)]), dice(2));
    for round in 0..600 {
        let mut python = Interpreter::new(&mut host, LIMITS);
        for _ in 0..40 {
            let function = match round % 3 {
                0 => BUILTIN_NAMES[below(BUILTIN_NAMES.len())].to_owned(),
                _ => format!("functions[{} % len(functions)]", below(10_000)),
            };
            let picks = Value::list((0..below(4) + 1).map(|_| Value::from(below(1000) as i32)));
            let result = python.eval(
                "main",
                &format!("attempt({function}, picks)"),
                [("picks", picks)],
            );
            assert!(
                !matches!(&result, Err(error) if error.kind == ErrorKind::Raised),
                "{function}: {result:?}"
            );
        }
    }
}
