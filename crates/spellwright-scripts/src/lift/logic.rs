//! Conditions over whole-numbered variables, as decision diagrams: equal conditions are one guard.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

/// Past this many nodes every answer is "never", and the lift is given up.
const MOST_NODES: usize = 200_000;
/// A node can have thousands of branches, so those that are kept, and those that are gone through,
/// have limits of their own.
const MOST_BRANCHES: usize = 5_000_000;
const MOST_VISITS: usize = 100_000_000;

/// A variable, by the order in which it was declared.
pub(super) type Variable = usize;

/// Some values of a variable, as rising ranges with gaps between.
pub(super) type Values = Vec<RangeInclusive<i64>>;

/// A condition that says which values each of some variables may have.
pub(super) type Cube = Vec<(Variable, Values)>;

/// A condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Guard(usize);

impl Guard {
    pub const NEVER: Self = Self(0);
    pub const ALWAYS: Self = Self(1);

    pub fn of(holds: bool) -> Self {
        Self(holds.into())
    }

    pub fn constant(self) -> Option<bool> {
        (self.0 <= 1).then_some(self == Self::ALWAYS)
    }
}

/// What follows for each stretch of a variable's values. A stretch is known by its last value.
type Branches = Vec<(i64, Guard)>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    variable: Variable,
    branches: Branches,
}

pub(super) struct Logic {
    domains: Vec<RangeInclusive<i64>>,
    nodes: Vec<Node>,
    known: FxHashMap<Node, Guard>,
    choices: FxHashMap<[Guard; 3], Guard>,
    branch_count: usize,
    visits: usize,
}

impl Logic {
    pub fn new() -> Self {
        let leaf = Node {
            variable: Variable::MAX,
            branches: Vec::new(),
        };
        Self {
            domains: Vec::new(),
            nodes: vec![leaf; 2],
            known: FxHashMap::default(),
            choices: FxHashMap::default(),
            branch_count: 0,
            visits: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.nodes.len() + self.choices.len() > MOST_NODES
            || self.branch_count > MOST_BRANCHES
            || self.visits > MOST_VISITS
    }

    pub fn declare(&mut self, domain: RangeInclusive<i64>) -> Variable {
        self.domains.push(domain);
        self.domains.len() - 1
    }

    pub fn domain(&self, variable: Variable) -> RangeInclusive<i64> {
        self.domains[variable].clone()
    }

    /// That a variable lies within bounds.
    pub fn within(&mut self, variable: Variable, bounds: RangeInclusive<i64>) -> Guard {
        let (first, last) = self.domain(variable).into_inner();
        let (least, most) = (first.max(*bounds.start()), last.min(*bounds.end()));
        if least > most {
            return Guard::NEVER;
        }
        let below = (least > first).then_some((least - 1, Guard::NEVER));
        let above = (most < last).then_some((last, Guard::NEVER));
        self.node(
            variable,
            below
                .into_iter()
                .chain([(most, Guard::ALWAYS)])
                .chain(above)
                .collect(),
        )
    }

    fn node(&mut self, variable: Variable, mut branches: Branches) -> Guard {
        branches.dedup_by(|later, earlier| {
            let is_same = later.1 == earlier.1;
            earlier.0 = if is_same { later.0 } else { earlier.0 };
            is_same
        });
        if let [(_, only)] = branches[..] {
            return only;
        }
        *self
            .known
            .entry(Node { variable, branches })
            .or_insert_with_key(|node| {
                self.branch_count += node.branches.len();
                self.nodes.push(node.clone());
                Guard(self.nodes.len() - 1)
            })
    }

    /// `then` where `test` holds, and else `otherwise`.
    pub fn choose(&mut self, test: Guard, then: Guard, otherwise: Guard) -> Guard {
        let all = [test, then, otherwise];
        match test.constant() {
            Some(holds) => return if holds { then } else { otherwise },
            None if then == otherwise => return then,
            None if self.is_exhausted() => return Guard::NEVER,
            None => {}
        }
        if let Some(&known) = self.choices.get(&all) {
            return known;
        }
        let variable = all
            .iter()
            .map(|it| self.nodes[it.0].variable)
            .fold(Variable::MAX, Variable::min);
        let tops = all
            .iter()
            .map(|it| &self.nodes[it.0])
            .filter(|it| it.variable == variable);
        let mut ends: Vec<i64> = tops.flat_map(|it| &it.branches).map(|it| it.0).collect();
        ends.sort_unstable();
        ends.dedup();
        self.visits += ends.len();
        let branch = |end| {
            let [test, then, otherwise] = all.map(|it| self.at(it, variable, end));
            (end, self.choose(test, then, otherwise))
        };
        let branches = ends.into_iter().map(branch).collect();
        let chosen = self.node(variable, branches);
        self.choices.insert(all, chosen);
        chosen
    }

    /// What is left of a guard whose first variable may be this one.
    fn at(&self, guard: Guard, variable: Variable, value: i64) -> Guard {
        let node = &self.nodes[guard.0];
        if node.variable != variable {
            return guard;
        }
        let place = node.branches.partition_point(|it| it.0 < value);
        node.branches.get(place).map_or(guard, |it| it.1)
    }

    pub fn and(&mut self, a: Guard, b: Guard) -> Guard {
        self.choose(a, b, Guard::NEVER)
    }

    pub fn or(&mut self, a: Guard, b: Guard) -> Guard {
        self.choose(a, Guard::ALWAYS, b)
    }

    pub fn not(&mut self, a: Guard) -> Guard {
        self.choose(a, Guard::NEVER, Guard::ALWAYS)
    }

    pub fn without(&mut self, a: Guard, b: Guard) -> Guard {
        self.choose(b, Guard::NEVER, a)
    }

    pub fn any(&mut self, guards: impl IntoIterator<Item = Guard>) -> Guard {
        guards
            .into_iter()
            .fold(Guard::NEVER, |all, it| self.or(all, it))
    }

    pub fn implies(&mut self, a: Guard, b: Guard) -> bool {
        self.without(a, b) == Guard::NEVER
    }

    /// What is left of a guard once a variable has a value.
    pub fn given(&mut self, guard: Guard, variable: Variable, value: i64) -> Guard {
        self.fold(
            guard,
            &mut FxHashMap::default(),
            &|logic, of, branches| match of == variable {
                true => branches
                    .iter()
                    .find(|it| value <= it.0)
                    .map_or(Guard::NEVER, |it| it.1),
                false => logic.node(of, branches),
            },
        )
    }

    /// The values of a variable with which a guard can hold.
    pub fn possible(&mut self, guard: Guard, variable: Variable) -> Values {
        let projected = self.fold(
            guard,
            &mut FxHashMap::default(),
            &|logic, of, branches| match of == variable {
                true => logic.node(of, branches),
                false => logic.any(branches.into_iter().map(|it| it.1)),
            },
        );
        match projected.constant() {
            Some(holds) => Vec::from_iter(holds.then(|| self.domain(variable))),
            None => self
                .stretches(projected)
                .filter(|it| it.1 != Guard::NEVER)
                .map(|it| it.0)
                .collect(),
        }
    }

    /// Rebuilds a guard from its leaves up.
    fn fold(
        &mut self,
        guard: Guard,
        done: &mut FxHashMap<Guard, Guard>,
        join: &dyn Fn(&mut Self, Variable, Branches) -> Guard,
    ) -> Guard {
        if let Some(known) = guard
            .constant()
            .map(Guard::of)
            .or(done.get(&guard).copied())
        {
            return known;
        }
        if self.is_exhausted() {
            return Guard::NEVER;
        }
        let Node { variable, branches } = self.nodes[guard.0].clone();
        self.visits += branches.len();
        let branches = branches
            .into_iter()
            .map(|(end, it)| (end, self.fold(it, done, join)))
            .collect();
        let joined = join(self, variable, branches);
        done.insert(guard, joined);
        joined
    }

    fn stretches(&self, guard: Guard) -> impl Iterator<Item = (RangeInclusive<i64>, Guard)> {
        let node = &self.nodes[guard.0];
        let mut start = self.domains.get(node.variable).map_or(0, |it| *it.start());
        node.branches
            .iter()
            .map(move |&(end, next)| (std::mem::replace(&mut start, end + 1)..=end, next))
    }

    /// The variables on which a guard hangs, in order.
    pub fn support(&self, guard: Guard) -> Vec<Variable> {
        let (mut seen, mut open) = (rustc_hash::FxHashSet::default(), vec![guard]);
        let mut variables = Vec::new();
        while let Some(guard) = open.pop() {
            if guard.constant().is_none() && seen.insert(guard) {
                variables.push(self.nodes[guard.0].variable);
                open.extend(self.nodes[guard.0].branches.iter().map(|it| it.1));
            }
        }
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// One way for a guard to hold.
    pub fn witness(&self, mut guard: Guard) -> Cube {
        let mut cube = Cube::new();
        while let Some((values, next)) = self.stretches(guard).find(|it| it.1 != Guard::NEVER) {
            cube.push((self.nodes[guard.0].variable, vec![values]));
            guard = next;
        }
        cube
    }

    pub fn guard_of(&mut self, cube: &[(Variable, Values)]) -> Guard {
        cube.iter().fold(Guard::ALWAYS, |all, (variable, values)| {
            let stretches: Vec<Guard> = values
                .iter()
                .map(|it| self.within(*variable, it.clone()))
                .collect();
            let literal = self.any(stretches);
            self.and(all, literal)
        })
    }

    /// The other values of a variable.
    pub fn complement(&mut self, variable: Variable, values: &Values) -> Values {
        let literal = self.guard_of(&[(variable, values.clone())]);
        let opposite = self.not(literal);
        self.possible(opposite, variable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_conditions_are_one_guard() {
        let mut logic = Logic::new();
        let (damage, flag) = (logic.declare(0..=99), logic.declare(0..=1));
        let (hurt, whole, set) = (
            logic.within(damage, 1..=i64::MAX),
            logic.within(damage, 0..=0),
            logic.within(flag, 1..=1),
        );
        assert_eq!(logic.not(whole), hurt);
        let (both, only_hurt) = (logic.and(set, hurt), logic.without(hurt, set));
        assert_eq!(logic.or(both, only_hurt), hurt);
        assert_eq!(logic.possible(both, damage), [1..=99]);
        assert_eq!(logic.given(both, flag, 0), Guard::NEVER);
        assert_eq!(logic.support(both), [damage, flag]);
    }

    #[test]
    fn few_nodes_with_many_branches_exhaust_it() {
        let mut logic = Logic::new();
        let gold = logic.declare(0..=10_000);
        let evens: Vec<Guard> = (0..5000)
            .map(|it| logic.within(gold, 2 * it..=2 * it))
            .collect();
        assert!(!logic.is_exhausted());
        logic.any(evens);
        assert!(logic.is_exhausted());
    }
}
