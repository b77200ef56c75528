//! The lifted functions that nothing needs any more.

use rustc_hash::FxHashSet;
use spellwright_py2::ast::{ExprKind, Node, StmtKind};

use super::Piece;
use crate::Library;

/// Those of some top-level functions that no other script and none of `tags` mentions, be it only in
/// a string.
pub fn unused_functions<'p>(
    library: &Library,
    lifted: &[&'p Piece],
    tags: &[String],
) -> Vec<&'p Piece> {
    let mut mentioned: FxHashSet<&str> = tags.iter().flat_map(|it| words(it)).collect();
    let mut candidates = Vec::new();
    for script in library.all() {
        let Ok(source) = &script.source else {
            mentioned.extend(words(script.file.text()));
            continue;
        };
        for statement in &source.module().body {
            let is_it =
                |it: &&&Piece| it.module == script.name && it.span == statement.span.range();
            match lifted
                .iter()
                .find(is_it)
                .filter(|_| matches!(statement.kind, StmtKind::Def(_)))
            {
                Some(&piece) => candidates.push((piece, statement)),
                None => mention(Node::Stmt(statement), &mut mentioned),
            }
        }
    }
    while let Some(used) = candidates
        .iter()
        .position(|it| mentioned.contains(&*it.0.name))
    {
        mention(Node::Stmt(candidates.remove(used).1), &mut mentioned);
    }
    candidates.into_iter().map(|it| it.0).collect()
}

fn mention<'a>(node: Node<'a>, mentioned: &mut FxHashSet<&'a str>) {
    node.walk(&mut |node| {
        match node {
            Node::Expr(expression) => match &expression.kind {
                ExprKind::Attribute { name, .. } => mentioned.extend([&*name.name]),
                _ => mentioned.extend(
                    expression
                        .as_name()
                        .or(expression.as_str())
                        .into_iter()
                        .flat_map(words),
                ),
            },
            Node::Stmt(statement) => {
                if let StmtKind::ImportFrom { names, .. } = &statement.kind {
                    mentioned.extend(names.iter().map(|it| &*it.name.name));
                }
            }
        }
        true
    });
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
}
