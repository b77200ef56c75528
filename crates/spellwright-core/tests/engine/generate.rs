//! Random spells in random small worlds. A seed gives the same trial every time.

mod scripts;
mod spells;
mod worlds;

use std::ops::Range;

use spellwright_core::{Catalog, GameRandom, Id, MapShape, Names};

use super::fixture::{Trial, catalog};
pub use scripts::Mischief;

/// What the generated spells should be good for.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Mostly castable, without delay, and with few enough rolls to enumerate.
    Castable,
    /// With many prerequisites and filters.
    Demanding,
    /// With the least and greatest numbers that the tags, the catalog and the world can hold.
    Extreme,
}

/// The trial of each seed, with a label for failures.
pub fn trials(style: Style, seeds: Range<u32>) -> impl Iterator<Item = (Trial, String)> {
    let catalog = catalog();
    seeds.map(move |seed| {
        let trial = trial(style, &catalog, &mut Choices::new(seed));
        let label = format!("seed {seed}: {trial}");
        (trial, label)
    })
}

fn trial(style: Style, catalog: &Catalog, choose: &mut Choices) -> Trial {
    let mut catalog = catalog.clone();
    if style == Style::Extreme {
        worlds::exaggerate_catalog(&mut catalog, choose);
    }
    let (width, height) = choose.one(&[(2, 1), (3, 1), (3, 1), (4, 1), (2, 2), (3, 2)]);
    let map = MapShape {
        wrap_x: choose.percent(25),
        ..MapShape::flat(width, height)
    };
    // A few draws put two tags together that exclude each other.
    let mut trial = loop {
        let (spell, effects) = spells::spell(style, &catalog.names, choose);
        if let Some(trial) = Trial::without_caster(catalog.clone(), map, &spell, &effects) {
            break trial;
        }
    };
    worlds::populate(&mut trial, style, choose);
    trial
}

/// A seeded source of choices.
pub struct Choices(GameRandom);

impl Choices {
    pub fn new(seed: u32) -> Self {
        // Neighbouring states of the generator give related draws, so the seeds are spread out.
        let spread = seed.wrapping_mul(0x9E37_79B9);
        Self(GameRandom::new(spread ^ (spread >> 15)))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound.try_into().unwrap()) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn one<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn id<I: Id>(&mut self, names: &Names) -> I {
        I::from_index(self.below(names.count(I::FAMILY) as usize) as u32)
    }

    fn maybe_id<I: Id>(&mut self, chance: usize, names: &Names) -> Option<I> {
        self.percent(chance).then(|| self.id(names))
    }

    fn extreme(&mut self) -> i32 {
        self.one(&[i32::MIN, i32::MAX, 0])
    }
}
