//! A guard as few and short lists of filters.

use crate::lift::logic::{Cube, Guard};
use crate::lift::machine::Machine;
use crate::lift::property::Property;

/// More would not fit in a spell.
const MOST_ALTERNATIVES: usize = 24;

/// What a guard always demands, and then either one of some alternatives or none of some exceptions.
pub(super) struct Shape {
    pub common: Cube,
    pub alternatives: Vec<Cube>,
    pub are_exceptions: bool,
}

/// Only where `care` holds need the shape agree with the guard.
pub(super) fn shape(machine: &mut Machine, guard: Guard, care: Guard) -> Option<Shape> {
    let wanted = machine.logic.and(guard, care);
    let unwanted = machine.logic.without(care, guard);
    let mut common = Cube::new();
    for variable in machine.logic.support(guard) {
        let mut values = machine.logic.possible(wanted, variable);
        if let (Property::Number(..), Some(first), Some(last)) = (
            &machine.unknowns[variable].property,
            values.first(),
            values.last(),
        ) {
            values = vec![*first.start()..=*last.end()];
        }
        if values != [machine.logic.domain(variable)] {
            common.push((variable, values));
        }
    }
    let demanded = machine.logic.guard_of(&common);
    let left = machine.logic.and(unwanted, demanded);
    // What the common demands keep out anyway needs no more of them than that takes.
    let outside = machine.logic.without(unwanted, demanded);
    let common = widen(machine, common, outside);
    if left == Guard::NEVER {
        return Some(Shape {
            common,
            alternatives: Vec::new(),
            are_exceptions: false,
        });
    }
    let size = |cubes: &Vec<Cube>| cubes.iter().map(|it| 2 + it.len()).sum::<usize>();
    let options = [
        (cover(machine, wanted, left), false),
        (cover(machine, left, wanted), true),
    ];
    let options = options
        .into_iter()
        .filter_map(|(cubes, are_exceptions)| Some((cubes?, are_exceptions)));
    let (alternatives, are_exceptions) = options.min_by_key(|it| size(&it.0))?;
    Some(Shape {
        common,
        alternatives,
        are_exceptions,
    })
}

/// Cubes that hold wherever one guard does, and nowhere that the other does.
fn cover(machine: &mut Machine, mut wanted: Guard, unwanted: Guard) -> Option<Vec<Cube>> {
    let mut cubes = Vec::new();
    while wanted != Guard::NEVER {
        if cubes.len() == MOST_ALTERNATIVES {
            return None;
        }
        let mut witness = machine.logic.witness(wanted);
        // The witness leaves open what does not matter to it, and that may matter to the other guard.
        for variable in machine.logic.support(unwanted) {
            if witness.iter().all(|it| it.0 != variable) {
                witness.push((variable, vec![machine.logic.domain(variable)]));
            }
        }
        witness.sort_by_key(|it| it.0);
        let cube = widen(machine, witness, unwanted);
        let covered = machine.logic.guard_of(&cube);
        wanted = machine.logic.without(wanted, covered);
        cubes.push(cube);
    }
    Some(cubes)
}

/// Lets each variable take as many more values as it can while the cube still keeps a guard out.
fn widen(machine: &mut Machine, mut cube: Cube, unwanted: Guard) -> Cube {
    // Naming an earlier effect comes last, so that it can stand for all that that one asked.
    let is_link = |variable: usize| {
        matches!(
            machine.unknowns[variable].property,
            Property::Marked(_) | Property::Found(_)
        )
    };
    let mut order: Vec<usize> = (0..cube.len()).collect();
    order.sort_by_key(|&it| is_link(cube[it].0));
    for index in order {
        let (variable, values) = cube.remove(index);
        let others = machine.logic.guard_of(&cube);
        let admitted = machine.logic.and(others, unwanted);
        let barred = machine.logic.possible(admitted, variable);
        let mut wider = machine.logic.complement(variable, &barred);
        if matches!(machine.unknowns[variable].property, Property::Number(..)) {
            wider.retain(|it| values.iter().any(|own| it.contains(own.start())));
        }
        cube.insert(index, (variable, wider));
    }
    cube.retain(|(variable, values)| *values != [machine.logic.domain(*variable)]);
    cube
}

/// Two cubes as one.
pub(super) fn both(a: &Cube, b: &Cube) -> Cube {
    let mut both = a.clone();
    for (variable, values) in b {
        match both.iter_mut().find(|it| it.0 == *variable) {
            None => both.push((*variable, values.clone())),
            Some((_, own)) => {
                let pairs = own.iter().flat_map(|x| {
                    values
                        .iter()
                        .map(move |y| *x.start().max(y.start())..=*x.end().min(y.end()))
                });
                *own = pairs.filter(|it| !it.is_empty()).collect();
            }
        }
    }
    both
}
