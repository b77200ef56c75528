//! Runs that share one import cannot be told apart.

use std::cell::RefCell;

use spellwright_py2::*;

use crate::support::{TestHost, on_small_stack};

const MAIN: &str = "
import sys, lazy
count, items, table, members = 0, [1], {'a': [1]}, set([1])
class Box:
    shared = 0
    def __hash__(self): return 1
    def __eq__(self, other): return True
box = Box()
def closure():
    cell = [0]
    def bump():
        cell[0] += 1
        return cell[0]
    return bump
bump = closure()
def default(seen=[]):
    seen.append(seen)
    return len(seen)
def rebind():
    global count, fresh
    count += 1
    was_there = 'fresh' in globals()
    fresh = 1
    return count, was_there
def unbind():
    global count
    del count
def assign(target, name):
    setattr(target, name, getattr(target, name, 0) + 1)
    return getattr(target, name)
def fail():
    items.append(len(items))
    raise ValueError(items)
def spin():
    items.append(2)
    while len(items) == 2: pass
def hoard():
    try:
        while True: items.append('x' * 1000)
    finally: pass
def say():
    print 'a',
    sys.stdout = box
";

fn host(main: &str) -> TestHost {
    TestHost::with(&[("main", main), ("lazy", "print 'loaded'\nitems = []")])
}

/// All that can be seen of a run.
fn observe(snapshot: &mut Snapshot, host: &mut TestHost, limits: Limits, code: &str) -> String {
    let (result, steps) = snapshot.run(host, limits, |it| {
        let result = it.eval("main", &format!("repr(({code}))"), []);
        (format!("{result:?}"), it.steps_used())
    });
    format!("{result} {steps} {}", std::mem::take(&mut host.output))
}

#[test]
fn no_run_sees_what_another_did() {
    let limits = Limits {
        steps: 50_000,
        memory: 1 << 20,
        ..Limits::default()
    };
    let runs = [
        "rebind()",
        "unbind()",
        "items.append(2), items",
        "items.sort(), items.pop(), items",
        "table['a'].append(2), table.setdefault(len(table), 0), table",
        "members.add(len(members) + 1), members",
        "assign(Box, 'shared'), assign(box, 'own'), assign(bump, 'calls'), assign(sys, 'x')",
        "bump(), default()",
        "lazy.items.append(1), lazy.items",
        "{Box(): 1}.keys(), id(box), id([]), Box(), Box() < box",
        "assign(ValueError, 'x')",
        "globals().clear()",
        "fail()",
        "spin()",
        "hoard()",
        "say()",
    ];
    let mut host = host(MAIN);
    let mut shared = Snapshot::import(&mut host, limits, &["main"]).unwrap();
    for code in runs.iter().chain(&runs).chain(runs.iter().rev()) {
        let mut fresh = Snapshot::import(&mut host, limits, &["main"]).unwrap();
        let expected = observe(&mut fresh, &mut host, limits, code);
        assert!(!expected.contains("NameError"), "{expected}");
        assert_eq!(observe(&mut shared, &mut host, limits, code), expected);
    }
    let first = observe(&mut shared, &mut host, limits, "rebind(), bump(), items");
    assert!(first.contains("((1, False), 1, [1])"), "{first}");
}

#[test]
fn an_iterator_of_the_import_can_be_advanced_only_once() {
    let (mut host, limits) = (host("numbers = iter([7, 8])"), Limits::default());
    let mut snapshot = Snapshot::import(&mut host, limits, &["main"]).unwrap();
    observe(&mut snapshot, &mut host, limits, "numbers");
    assert!(snapshot.suits(limits));
    assert!(observe(&mut snapshot, &mut host, limits, "numbers.next()").contains("\"7\""));
    assert!(!snapshot.suits(limits));
}

#[test]
fn the_import_counts_against_the_limits_of_every_run() {
    let limits = Limits {
        memory: 1 << 20,
        ..Limits::default()
    };
    let mut host = host("big = 'x' * 600000\nfor i in xrange(1000): pass");
    let mut snapshot = Snapshot::import(&mut host, limits, &["main"]).unwrap();
    for _ in 0..3 {
        let mut run = |code| observe(&mut snapshot, &mut host, limits, code);
        assert!(run("len('y' * 300000)").starts_with("Ok"));
        assert!(run("len('y' * 600000)").contains("bytes of memory"));
    }
    let few_steps = Limits {
        steps: 1000,
        ..limits
    };
    assert!(!snapshot.suits(few_steps) && !snapshot.suits(Limits::default()));
    let (error, steps) = Snapshot::import(&mut host, few_steps, &["main"])
        .err()
        .unwrap();
    assert!(error.kind == ErrorKind::Limit && steps > 1000);
}

#[test]
fn deep_data_is_freed_when_its_thread_ends() {
    thread_local!(static KEPT: RefCell<Option<Snapshot>> = const { RefCell::new(None) });
    on_small_stack(|| {
        let mut host =
            host("def deep():\n x = ()\n for i in xrange(100000): x = (x,)\n return x\nx = deep()");
        KEPT.set(Snapshot::import(&mut host, Limits::default(), &["main"]).ok());
        assert!(KEPT.with_borrow(Option::is_some));
        assert_eq!(host.eval("len(deep())").unwrap().as_int(), Some(1));
    });
}
