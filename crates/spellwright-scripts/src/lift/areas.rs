//! Lists of constants that stand for the tiles around the caster.

use spellwright_core::language::EntityKind;
use spellwright_py2::ast::{Expr, ExprKind, Node, Stmt};

use super::logic::Guard;
use super::machine::Machine;
use super::property::{Level, Property};
use super::value::{Coordinate, Domain, Item, Val};

const DIRECTIONS: i64 = 8;

impl<'a> Machine<'a> {
    /// What a loop goes over, if its constants are offsets: those of one axis, all pairs of a square
    /// or a ring, or the eight directions.
    pub fn area_of(&mut self, items: &Val<'a>, written: &Expr, body: &[Stmt]) -> Option<Val<'a>> {
        let items = self.plain_items(items).ok()?;
        let numbers = || items.iter().map(Val::int);
        let is_literal = matches!(written.kind, ExprKind::List(_) | ExprKind::Tuple(_));
        let reach = items.len() as i64 / 2;
        if is_literal && reach > 0 && numbers().eq((-reach..=reach).map(Some)) {
            return Some(self.offsets(None, reach));
        }
        if numbers().eq((0..DIRECTIONS).map(Some)) && mentions(body, "plotDirection") {
            return Some(self.pairs(1, false));
        }

        let mut pairs = Vec::new();
        for item in &items {
            match self.plain_items(item).ok()?[..] {
                [Val::Int(x), Val::Int(y)] => pairs.push((x, y)),
                _ => return None,
            }
        }
        pairs.sort_unstable();
        let (range, has_centre) = (pairs.last()?.0, pairs.contains(&(0, 0)));
        let square = (-range..=range).flat_map(|x| (-range..=range).map(move |y| (x, y)));
        let meant = square.filter(|&it| has_centre || it != (0, 0));
        (range > 0 && meant.eq(pairs)).then(|| self.pairs(range, has_centre))
    }

    /// A list with one item for any pair of offsets within a range.
    fn pairs(&mut self, range: i64, has_centre: bool) -> Val<'a> {
        let row = self.new_element(EntityKind::Tile, Domain::Row(range));
        let square = self.new_element(EntityKind::Tile, Domain::Square(range, row));
        let left_out = match has_centre {
            true => Guard::NEVER,
            false => self.holds(
                self.entity(square),
                Level::Place,
                Property::Flag("WithCaster"),
            ),
        };
        let offset = |step| {
            Val::Coordinate(Coordinate {
                origin: None,
                shift: 0,
                step: Some(step),
            })
        };
        let item = Item {
            loops: vec![row, square],
            guard: self.logic.not(left_out),
            value: self.list_of(vec![offset(row), offset(square)]),
        };
        self.list_with(vec![item])
    }
}

fn mentions(body: &[Stmt], name: &str) -> bool {
    let mut is_found = false;
    for statement in body {
        Node::Stmt(statement).walk(&mut |node| {
            is_found |= matches!(node, Node::Expr(it) if it.as_name() == Some(name));
            !is_found
        });
    }
    is_found
}
