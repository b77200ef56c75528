//! The words and numbers that a tag's code mentions, as a guide to the worlds that matter to it.
//!
//! Definitions are followed by name alone. A wrong guess only adds a mention that leads nowhere.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_py2::Source;
use spellwright_py2::ast::{Expr, ExprKind, Node, Stmt, StmtKind};

use crate::Library;
use crate::hooks::SPELL_MODULE;

/// A name that more scripts than this define says too little about which one is meant.
const MOST_NAMESAKES: usize = 3;
/// How many definitions lie between a tag and the last one that is read.
const DEEPEST: u8 = 4;

/// The functions, classes, methods and variables of a library, by name.
pub struct Definitions<'a> {
    by_name: FxHashMap<&'a str, Vec<Definition<'a>>>,
}

#[derive(Clone, Copy)]
struct Definition<'a> {
    module: &'a str,
    /// Whether it belongs to a class.
    is_member: bool,
    statement: &'a Stmt,
}

/// What some code mentions, the nearest to the tag first and each once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mentions {
    /// The strings and attributes that are spelt like ids: `PROMOTION_HERO`.
    pub words: Vec<String>,
    /// The whole numbers that something is compared with.
    pub numbers: Vec<i32>,
}

impl<'a> Definitions<'a> {
    /// Reads every script of a library.
    pub fn of(library: &'a Library) -> Self {
        let mut definitions = Self {
            by_name: FxHashMap::default(),
        };
        for script in library.all() {
            if let Ok(source) = &script.source {
                definitions.add(&script.name, &source.module().body, false);
            }
        }
        definitions
    }

    fn add(&mut self, module: &'a str, body: &'a [Stmt], is_member: bool) {
        for statement in body {
            let names = match &statement.kind {
                StmtKind::Def(function) => {
                    if &*function.name.name == "__init__" {
                        self.add(module, &function.body, true);
                    }
                    vec![&*function.name.name]
                }
                StmtKind::Class(class) => {
                    self.add(module, &class.body, true);
                    vec![&*class.name.name]
                }
                StmtKind::Assign { targets, .. } => targets.iter().filter_map(last_name).collect(),
                _ => continue,
            };
            for name in names {
                self.by_name.entry(name).or_default().push(Definition {
                    module,
                    is_member,
                    statement,
                });
            }
        }
    }

    /// What the expressions of a spell's tags mention, themselves or in what they use.
    pub fn mentions<'e>(&self, expressions: impl IntoIterator<Item = &'e str>) -> Mentions {
        let parse = |code: &str| Source::parse_expression("", code.trim()).ok();
        let tags: Vec<_> = expressions.into_iter().filter_map(parse).collect();
        let statements = tags.iter().flat_map(|it| &it.module().body);
        let mut pending: VecDeque<_> = statements.map(|it| (SPELL_MODULE, it, 0)).collect();
        let (mut mentions, mut seen) = (Mentions::default(), FxHashSet::default());
        while let Some((module, statement, depth)) = pending.pop_front() {
            Node::Stmt(statement).walk(&mut |node| {
                let Node::Expr(expr) = node else { return true };
                mentions.note(expr);
                for used in self.meant_by(expr, module) {
                    if depth < DEEPEST && seen.insert((used.module, used.statement.span.start)) {
                        pending.push_back((used.module, used.statement, depth + 1));
                    }
                }
                true
            });
        }
        mentions
    }

    fn meant_by(&self, expr: &Expr, module: &str) -> Vec<Definition<'a>> {
        let Some(all) = last_name(expr).and_then(|name| self.by_name.get(name)) else {
            return Vec::new();
        };
        let is_attribute = expr.as_name().is_none();
        let candidates = all
            .iter()
            .copied()
            .filter(|it| is_attribute || !it.is_member);
        let (own, foreign): (Vec<_>, Vec<_>) = candidates.partition(|it| it.module == module);
        match own.is_empty() && foreign.len() <= MOST_NAMESAKES {
            true => foreign,
            false => own,
        }
    }
}

impl Mentions {
    fn note(&mut self, expr: &Expr) {
        let word = expr.as_str().or_else(|| last_name(expr));
        if let Some(word) = word.filter(|it| it.contains('_') && !it.contains(char::is_lowercase))
            && !self.words.iter().any(|known| known == word)
        {
            self.words.push(word.to_owned());
        }
        if let ExprKind::Compare { left, rest } = &expr.kind {
            for side in rest.iter().map(|(_, right)| right).chain([&**left]) {
                if let ExprKind::Int(number) = side.kind
                    && !self.numbers.contains(&number)
                {
                    self.numbers.push(number);
                }
            }
        }
    }
}

/// A variable's name, or an attribute's.
fn last_name(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        ExprKind::Attribute { name, .. } => Some(&name.name),
        _ => expr.as_name(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_functions_tables_and_methods_but_nothing_unused() {
        let spells = "table = {'TERRAIN_A': 1}\n\
            def rule(unit, key):\n  return unit.getLevel() > 4 and table and tools.ask() + 9\n\
            def unused():\n  return 'UNIT_UNUSED'\n";
        let tools = "class Tools:\n  def ask(self):\n    return FeatTypes.FEAT_B\n";
        let library = Library::from_texts([("CvSpellInterface.py", spells), ("Tools.py", tools)]);
        let mentions = Definitions::of(&library).mentions(["rule(pCaster, 'UNIT_C')", "broken("]);
        assert_eq!(mentions.words, ["UNIT_C", "TERRAIN_A", "FEAT_B"]);
        assert_eq!(mentions.numbers, [4]);
    }
}
