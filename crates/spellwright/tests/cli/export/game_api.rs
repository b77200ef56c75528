//! Generated Python may call only what More Naval AI's DLL gives to Python, and as it is declared.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use spellwright_py2::Source;
use spellwright_py2::ast::{Expr, ExprKind, Node, StmtKind};

use super::every_tag::EXPORTED;
use crate::corpus::checkout;

/// The names by which the scripts know objects of each class.
#[rustfmt::skip]
const RECEIVERS: [(&str, &[&str]); 9] = [
    ("CyUnit", &["unit", "pUnit", "pCaster", "pOld", "pNew"]),
    ("CyPlot", &["plot", "pPlot", "pGoal", "pHere", "pNear"]),
    ("CyCity", &["city", "pCity", "getCapitalCity"]),
    ("CyPlayer", &["player", "pPlayer", "getPlayer"]),
    ("CyTeam", &["team", "getTeam"]),
    ("CyGame", &["CyGame"]),
    ("CyMap", &["CyMap"]),
    ("CyGlobalContext", &["gc"]),
    ("CvInfos", &["info", "getPromotionInfo"]),
];

/// Of Python's lists, sets and strings, and of the classes that are in the game's program, not its DLL.
const ELSEWHERE: &str = "append count endswith get lower startswith update addMessage getText triggerEffect Play3DSound";

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

/// The methods of a class that Python gets, each with how many arguments it takes.
fn exposed(dll: &Path, class: &str) -> BTreeMap<String, RangeInclusive<usize>> {
    let stem = if class == "CvInfos" { "CyInfo" } else { class };
    let paths = fs::read_dir(dll).unwrap().map(|it| it.unwrap().path());
    let interfaces = paths.filter(|it| {
        it.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with(&format!("{stem}Interface"))
    });
    let (interfaces, header) = (
        String::from_iter(interfaces.map(|it| read(&it))),
        read(&dll.join(format!("{class}.h"))),
    );
    let method = |line: &str| {
        let (name, rest) = line.trim().strip_prefix(".def(\"")?.split_once('"')?;
        let own = rest.split("::").nth(1)?.split([',', ')']).next()?.trim();
        let mut declarations = header.lines().filter(|it| !it.trim().starts_with("//"));
        let parameters = declarations
            .find_map(|it| {
                it.split_once(&format!(" {own}("))
                    .or(it.split_once(&format!(" {own} (")))
            })?
            .1;
        let parameters = parameters.split(')').next()?;
        let most = parameters
            .split(',')
            .filter(|it| !it.trim().is_empty())
            .count();
        // Python sees a default only through a set of overloads.
        let optional = if rest.contains("_overloads") {
            parameters.matches('=').count()
        } else {
            0
        };
        Some((name.to_owned(), most - optional..=most))
    };
    interfaces.lines().filter_map(method).collect()
}

fn last_name(expression: &Expr) -> &str {
    match &expression.kind {
        ExprKind::Attribute { name, .. } => &name.name,
        ExprKind::Call(call) => last_name(&call.function),
        _ => expression.as_name().unwrap_or_default(),
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_dll_has_every_method_that_generated_python_calls() {
    let dll = checkout("mnai").join("CvGameCoreDLL");
    let classes = RECEIVERS.map(|(class, names)| (names, exposed(&dll, class)));
    let (mut own, mut calls) = (BTreeSet::new(), BTreeSet::new());
    for script in EXPORTED.scripts() {
        let source = Source::parse("", read(&script)).unwrap();
        for statement in &source.module().body {
            Node::Stmt(statement).walk(&mut |node| {
                match node {
                    Node::Stmt(statement) => {
                        if let StmtKind::Def(function) = &statement.kind {
                            own.insert(function.name.name.to_string());
                        }
                    }
                    Node::Expr(expression) => {
                        assert!(!matches!(
                            expression.as_name(),
                            Some("any" | "all" | "random")
                        ));
                        if let ExprKind::Call(call) = &expression.kind
                            && let ExprKind::Attribute { object, name } = &call.function.kind
                        {
                            calls.insert((
                                last_name(object).to_owned(),
                                name.name.to_string(),
                                call.arguments.len(),
                            ));
                        }
                    }
                }
                true
            });
        }
    }

    // Options of the runtime's own classes, which hold functions.
    own.extend(
        "needs where forEach forAll result do findGoal"
            .split(' ')
            .chain(ELSEWHERE.split(' '))
            .map(str::to_owned),
    );
    let is_declared = |(receiver, method, arguments): &&(String, String, usize)| {
        let takes = |it: &BTreeMap<String, RangeInclusive<usize>>| {
            it.get(method).is_some_and(|it| it.contains(arguments))
        };
        match classes.iter().find(|it| it.0.contains(&receiver.as_str())) {
            Some((_, methods)) => takes(methods),
            None => own.contains(method) || classes.iter().any(|it| takes(&it.1)),
        }
    };
    assert!(calls.len() > 200, "{}", calls.len());
    let unknown: Vec<_> = calls.iter().filter(|it| !is_declared(it)).collect();
    assert!(unknown.is_empty(), "{unknown:?}");
}
