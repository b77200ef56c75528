//! Lets a tag's expression run in another module than the one whose names it uses.

use spellwright_py2::ast::{Expr, ExprKind, Node, StmtKind};
use spellwright_py2::{BUILTIN_NAMES, Source};

/// An expression with what `meaning` gives in the place of each name that it does not bind and
/// Python does not have. Nothing, if it is no expression.
pub fn qualified(expression: &str, meaning: impl Fn(&str) -> String) -> Option<String> {
    let text = expression.trim();
    let source = Source::parse_expression("", text).ok()?;
    let (StmtKind::Expr(whole) | StmtKind::Return(Some(whole))) =
        &source.module().body.first()?.kind
    else {
        return None;
    };
    let (mut names, mut bound) = (Vec::new(), vec!["None", "True", "False"]);
    walk(whole, &mut |part| {
        names.extend(part.as_name().map(|it| (part.span.range(), it)));
        for target in targets_of(part) {
            walk(target, &mut |it| bound.extend(it.as_name()));
        }
    });
    names.retain(|it| !bound.contains(&it.1) && !BUILTIN_NAMES.contains(&it.1));
    names.sort_by_key(|it| it.0.start);

    // A comment would swallow what follows the expression.
    let mut code = match text.contains('#') {
        true => format!("({text}\n)"),
        false => text.to_owned(),
    };
    let shift = usize::from(text.contains('#'));
    for (span, name) in names.into_iter().rev() {
        code.replace_range(span.start + shift..span.end + shift, &meaning(name));
    }
    Some(code)
}

fn walk<'a>(expression: &'a Expr, visit: &mut dyn FnMut(&'a Expr)) {
    Node::Expr(expression).walk(&mut |node| {
        if let Node::Expr(part) = node {
            visit(part);
        }
        true
    });
}

fn targets_of(expression: &Expr) -> Vec<&Expr> {
    match &expression.kind {
        ExprKind::Lambda(function) => function
            .parameters
            .positional
            .iter()
            .map(|it| &it.target)
            .collect(),
        ExprKind::ListComprehension(it) => it.clauses.iter().map(|it| &it.target).collect(),
        ExprKind::Generator(it) => it
            .comprehension
            .clauses
            .iter()
            .map(|it| &it.target)
            .collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_free_names_are_qualified() {
        let code = qualified(
            "f(len([g(u) for u in all_]), 'f', key=lambda v: v.f)",
            |it| format!("m.{it}"),
        );
        assert_eq!(
            code.unwrap(),
            "m.f(len([m.g(u) for u in m.all_]), 'f', key=lambda v: v.f)"
        );
        assert_eq!(qualified("f(", str::to_owned), None);
    }
}
