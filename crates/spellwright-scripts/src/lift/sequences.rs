//! Lists, ranges and dictionaries. An item may stand for one entity of each round of a loop.

use std::cell::RefCell;
use std::rc::Rc;

use spellwright_core::language::EntityKind;
use spellwright_py2::ast::{CompareOp, Comprehension, ForClause};

use super::Outcome;
use super::budget::{COPYING, STORING};
use super::logic::Guard;
use super::loops::Body;
use super::machine::Machine;
use super::property::{Level, Property};
use super::value::{Coordinate, Domain, Entity, Facet, Item, List, Place, Root, Slots, Val};

const LONGEST_LIST: usize = 5000;

impl<'a> Machine<'a> {
    pub fn new_list(&self) -> Rc<List<'a>> {
        Rc::new(List {
            items: RefCell::default(),
            depth: self.open.len(),
        })
    }

    pub fn list_of(&self, values: Vec<Val<'a>>) -> Val<'a> {
        self.list_with(values.into_iter().map(Item::plain).collect())
    }

    pub fn list_with(&self, items: Vec<Item<'a>>) -> Val<'a> {
        self.charge(items.len() * STORING);
        Val::List(Rc::new(List {
            items: RefCell::new(items),
            depth: self.open.len(),
        }))
    }

    pub fn append(&self, list: &List<'a>, value: Val<'a>) {
        let loops = self.open.iter().skip(list.depth).map(|it| it.0).collect();
        list.items.borrow_mut().push(Item {
            loops,
            guard: self.live,
            value,
        });
    }

    pub fn extend(&mut self, list: &List<'a>, more: &Val<'a>) -> Outcome {
        if list.items.borrow().len() > LONGEST_LIST {
            return self.stop("more cases than a spell can list");
        }
        self.each(
            more,
            &mut Body::plain(&mut |it, item| {
                it.append(list, item);
                Ok(())
            }),
        )
    }

    /// What a loop over a value goes through.
    pub fn items(&mut self, value: &Val<'a>) -> Outcome<Vec<Item<'a>>> {
        let mut all = Vec::new();
        for (guard, case) in self.cases(value) {
            let items: Vec<Item<'a>> = match &case {
                Val::List(list) => list.items.borrow().clone(),
                Val::Dict(entries) => entries
                    .borrow()
                    .iter()
                    .map(|it| Item::plain(it.0.clone()))
                    .collect(),
                other => return self.refuse(&[other], "a loop over something that is no area"),
            };
            self.afford(items.len() * COPYING)?;
            all.extend(items.into_iter().map(|it| Item {
                guard: self.logic.and(it.guard, guard),
                ..it
            }));
        }
        Ok(all)
    }

    /// The items of a list whose length is known.
    pub fn plain_items(&mut self, value: &Val<'a>) -> Outcome<Vec<Val<'a>>> {
        let mut items = self.items(value)?;
        items.retain(|it| self.logic.and(it.guard, self.live) != Guard::NEVER);
        match items
            .iter()
            .all(|it| it.loops.is_empty() && self.logic.implies(self.live, it.guard))
        {
            true => Ok(items.into_iter().map(|it| it.value).collect()),
            false => self.stop("taking an item from a list of targets"),
        }
    }

    /// When some item passes a test.
    pub fn any_item(
        &mut self,
        list: &Val<'a>,
        test: &mut dyn FnMut(&mut Self, Val<'a>) -> Outcome<Guard>,
    ) -> Outcome<Guard> {
        let mut any = Guard::NEVER;
        for item in self.items(list)? {
            let mut passes = self.under(item.guard, |it| test(it, item.value))?;
            passes = self.logic.and(passes, item.guard);
            if let Some(selection) = self.select_among(&item.loops, passes) {
                self.step()?;
                passes = self.found(selection);
            }
            any = self.logic.or(any, passes);
        }
        Ok(any)
    }

    pub fn length(&mut self, list: &Val<'a>) -> Outcome<Val<'a>> {
        let items = self.items(list)?;
        if let [only] = &items[..]
            && let Some(selection) = self.select_among(&only.loops, only.guard)
        {
            return Ok(Val::Count {
                selection,
                start: 0,
                step: 1,
            });
        }
        items
            .into_iter()
            .try_fold(Val::Int(0), |sum, item| match item.loops.is_empty() {
                true => self.arithmetic(
                    spellwright_py2::ast::BinaryOp::Add,
                    sum,
                    Val::Truth(item.guard),
                ),
                false => self.stop("a count over several loops"),
            })
    }

    pub fn subscript(&mut self, object: Val<'a>, index: Val<'a>) -> Outcome<Val<'a>> {
        self.for_cases(&[object, index], &mut |it, both| match both {
            [Val::Dict(_), key] => {
                let missing = it.opaque("a key that its table may lack");
                it.collection_method(&both[0], "get", &[key.clone(), missing])
            }
            [list @ Val::List(_), Val::Int(index)] => {
                let items = it.plain_items(list)?;
                let place = if *index < 0 {
                    index + items.len() as i64
                } else {
                    *index
                };
                let item = usize::try_from(place)
                    .ok()
                    .and_then(|place| items.get(place).cloned());
                Ok(item.unwrap_or_else(|| it.opaque("an index past the end of a list")))
            }
            [_, Val::Roll(..)] => Ok(it.opaque("a random pick from a list")),
            _ => Ok(it.obscure(&[&both[0], &both[1]], "a subscript that hangs on the world")),
        })
    }

    pub fn collection_method(
        &mut self,
        receiver: &Val<'a>,
        name: &str,
        arguments: &[Val<'a>],
    ) -> Outcome<Val<'a>> {
        let entries = match receiver {
            Val::Dict(entries) => entries.borrow().clone(),
            _ => Vec::new(),
        };
        self.afford(entries.len() * COPYING)?;
        match (receiver, name, arguments) {
            (Val::List(list), "append" | "add", [item]) => self.append(list, item.clone()),
            (Val::List(list), "extend", [more]) => self.extend(list, more)?,
            (Val::Dict(_), "has_key", [key]) => {
                return self
                    .compare(CompareOp::In, key.clone(), receiver.clone())
                    .map(Val::Truth);
            }
            (Val::Dict(_), "get", [key, default @ ..]) => {
                let (mut cases, mut missing) = (Vec::new(), Guard::ALWAYS);
                for (known, value) in entries {
                    let is_meant = self.compare(CompareOp::Equal, key.clone(), known)?;
                    cases.push((self.logic.and(missing, is_meant), value));
                    missing = self.logic.without(missing, is_meant);
                }
                cases.push((missing, default.first().cloned().unwrap_or(Val::None)));
                return Ok(self.join(cases));
            }
            (Val::Dict(_), "keys" | "iterkeys", []) => {
                return Ok(self.list_of(entries.into_iter().map(|it| it.0).collect()));
            }
            (Val::Dict(_), "values" | "itervalues", []) => {
                return Ok(self.list_of(entries.into_iter().map(|it| it.1).collect()));
            }
            (Val::Dict(_), "items" | "iteritems", []) => {
                return Ok(self.list_of(
                    entries
                        .into_iter()
                        .map(|(key, value)| self.list_of(vec![key, value]))
                        .collect(),
                ));
            }
            _ => return self.stop(format!("`{name}` of a list or table")),
        }
        Ok(Val::None)
    }

    pub fn comprehend(&mut self, comprehension: &'a Comprehension) -> Outcome<Val<'a>> {
        let list = self.new_list();
        self.clauses(&comprehension.clauses, &mut |it| {
            let item = it.evaluate(&comprehension.element)?;
            it.append(&list, item);
            Ok(())
        })?;
        Ok(Val::List(list))
    }

    fn clauses(
        &mut self,
        clauses: &'a [ForClause],
        innermost: &mut dyn FnMut(&mut Self) -> Outcome,
    ) -> Outcome {
        let Some((clause, inner)) = clauses.split_first() else {
            return innermost(self);
        };
        let iterable = self.evaluate(&clause.iterable)?;
        self.each(
            &iterable,
            &mut Body::plain(&mut |it, item| {
                it.assign(&clause.target, &item)?;
                let passes =
                    clause
                        .conditions
                        .iter()
                        .try_fold(Guard::ALWAYS, |all, condition| {
                            let holds = it.under(all, |it| it.test(condition))?;
                            Ok(it.logic.and(all, holds))
                        })?;
                it.under(passes, |it| {
                    if it.live == Guard::NEVER {
                        Ok(())
                    } else {
                        it.clauses(inner, innermost)
                    }
                })
            }),
        )
    }

    pub fn range(&mut self, arguments: &[Val<'a>]) -> Outcome<Val<'a>> {
        let (start, end, step) = match arguments {
            [end] => (&Val::Int(0), end, Some(1)),
            [start, end] => (start, end, Some(1)),
            [start, end, step] => (start, end, step.int()),
            _ => return self.stop("a call that does not fit its function"),
        };
        let here = |it: &Coordinate| {
            it.step.is_none()
                && it
                    .origin
                    .is_some_and(|it| it.0 == Place::Tile(Entity::HERE))
        };
        match (start, end, step) {
            // A table that is made as its script is imported has no caster to lie around.
            (&Val::Int(start), &Val::Int(end), Some(1))
                if start < 0 && end == 1 - start && !self.is_importing =>
            {
                Ok(self.offsets(None, -start))
            }
            (&Val::Int(start), &Val::Int(end), Some(step)) if step != 0 => {
                let numbers = (0..)
                    .map(|it| start + it * step)
                    .take_while(|it| (end - it) * step.signum() > 0);
                let numbers: Vec<Val> = numbers.take(LONGEST_LIST + 1).map(Val::Int).collect();
                if numbers.len() > LONGEST_LIST {
                    self.stop("more cases than a spell can list")
                } else {
                    Ok(self.list_of(numbers))
                }
            }
            (Val::Coordinate(a), Val::Coordinate(b), Some(1))
                if here(a) && here(b) && a.shift < 0 && b.shift == 1 - a.shift =>
            {
                Ok(self.offsets(a.origin, -a.shift))
            }
            (Val::Int(0), &Val::Slots(slots), Some(1)) => Ok(self.slots(slots)),
            (
                Val::Int(0),
                &Val::Number {
                    variable,
                    scale: 1,
                    offset: 0,
                },
                Some(1),
            ) => self.stack(variable, false),
            (
                &Val::Number {
                    variable,
                    scale: 1,
                    offset: 0 | -1,
                },
                Val::Int(-1),
                Some(-1),
            ) => self.stack(variable, true),
            _ => Ok(self.obscure(
                &[start, end],
                "a loop that is over no area around the caster",
            )),
        }
    }

    /// A list with one item for any entity of a domain.
    pub fn any_of(
        &mut self,
        kind: EntityKind,
        domain: Domain,
        value: impl FnOnce(Entity) -> Val<'a>,
    ) -> Val<'a> {
        let element = self.new_element(kind, domain);
        self.list_with(vec![Item {
            loops: vec![element],
            guard: Guard::ALWAYS,
            value: value(self.entity(element)),
        }])
    }

    /// The first such loop is a row, and the second within it makes a square.
    pub fn offsets(&mut self, origin: Option<(Place, usize)>, range: i64) -> Val<'a> {
        let row = self
            .open
            .last()
            .map(|it| it.0)
            .filter(|&it| self.elements[it].domain == Domain::Row(range));
        let (domain, step) = (
            row.map_or(Domain::Row(range), |row| Domain::Square(range, row)),
            Some(self.elements.len()),
        );
        self.any_of(EntityKind::Tile, domain, |_| {
            Val::Coordinate(Coordinate {
                origin,
                shift: 0,
                step,
            })
        })
    }

    fn slots(&mut self, slots: Slots) -> Val<'a> {
        if slots == Slots::Tiles {
            return self.any_of(EntityKind::Tile, Domain::World, |tile| {
                Val::Of(Facet::Id, tile)
            });
        }
        let element = self.new_element(EntityKind::Player, Domain::World);
        let player = self.entity(element);
        let left_out = match slots {
            Slots::CivilizedPlayers => {
                self.holds(player, Level::Owner, Property::Flag("Barbarian"))
            }
            _ => Guard::NEVER,
        };
        let guard = self.logic.not(left_out);
        self.list_with(vec![Item {
            loops: vec![element],
            guard,
            value: Val::Of(Facet::PlayerId, player),
        }])
    }

    /// The places in a tile's stack.
    fn stack(&mut self, size: usize, is_reversed: bool) -> Outcome<Val<'a>> {
        let tile = self.unknowns[size].entity;
        if self.unknowns[size].property != Property::Number("UnitsOnTile", None) {
            return Ok(self.opaque("a loop that runs as often as a number from the world says"));
        } else if tile.root != Root::Caster && self.element(tile).is_none() {
            return self.stop("a loop over the units that stand with another unit or in a city");
        }
        let places = self.any_of(EntityKind::Unit, Domain::OnTile(tile), |unit| {
            Val::Of(Facet::Id, unit)
        });
        self.elements
            .last_mut()
            .into_iter()
            .for_each(|it| it.is_reversed = is_reversed);
        Ok(places)
    }
}
