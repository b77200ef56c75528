//! Small worlds in which to try a spell.
//!
//! A world is built from a [`Sketch`]: a short list of differences from a plain world of five
//! players. A sketch can be varied, shrunk and put into words, and it builds the same world each
//! time. All chance comes from the caller's [`GameRandom`].
//!
//! ```
//! use spellwright_core::generate::{Generator, Hints, Progress};
//! use spellwright_core::language::SpellDefinition;
//! use spellwright_core::*;
//!
//! let mut catalog = Catalog::default();
//! let _: TerrainId = catalog.add("TERRAIN_GRASS");
//! let _: UnitTypeId = catalog.add("UNIT_MAGE");
//! let _: PromotionId = catalog.add("PROMOTION_CURSED");
//! let cleanse = SpellDefinition::from_tags(
//!     &mut catalog.names,
//!     &[("bInCityOnly", "1")],
//!     &[&[("TargetEntity", "ENTITY_UNIT"), ("RemovePromotion", "PROMOTION_CURSED")]],
//! )?;
//! let mut rules = Ruleset::new(catalog);
//! let cleanse = rules.define_spell("SPELL_CLEANSE", cleanse).expect("the spell is valid");
//!
//! let generator = Generator::new(&rules, cleanse, &Hints::default()).expect("it is defined");
//! let found = generator.search(&generator.starts()[0], 200, &mut GameRandom::new(1), |_, it| {
//!     match Engine::new(&rules).can_cast(&it.world, it.caster, cleanse) {
//!         true => Progress::Found,
//!         false => Progress::Reached(0),
//!     }
//! });
//! assert!(found.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boundaries;
mod demands;
mod hints;
mod knobs;
mod stage;
mod stock;
#[cfg(test)]
mod tests;
mod twist;
mod variety;
mod wording;

pub use hints::Hints;

use crate::conditions::{Caster, Scene};
use crate::{GameRandom, HandicapId, MemoryWorld, Ruleset, Spell, SpellId, UnitId, World};
use stock::Stock;
use twist::{Idea, Twist};

/// A search that has got no further in this many tries starts afresh.
const PATIENCE: u32 = 120;
/// The most ideas that one variation adds.
const MOST_IDEAS: u16 = 6;

/// Makes worlds for one spell.
pub struct Generator<'a> {
    rules: &'a Ruleset,
    spell: &'a Spell,
    stock: Stock<'a>,
    /// What the spell's tags and the hints suggest.
    pointed: Vec<Idea>,
    /// What might matter to any spell.
    general: Vec<Idea>,
}

/// How a world differs from the plain one. Any generator for the same catalog can build it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch(Vec<Twist>);

/// A generated world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The world.
    pub world: MemoryWorld,
    /// The unit that is to cast.
    pub caster: UnitId,
    /// How well it meets the spell's prerequisites.
    pub fit: Fit,
}

/// How well a caster meets the prerequisites in a spell's tags. Scripts and targets play no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It meets them all.
    Ready,
    /// Only passing obstacles are in its way, such as its place or a lack of gold.
    Hindered,
    /// It has a lasting obstacle, so a game would not even show the spell.
    Barred,
}

/// What a [search](Generator::search) is told about a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It is the one.
    Found,
    /// It is not. A higher number is closer.
    Reached(u64),
    /// No world will do.
    Hopeless,
}

impl Sketch {
    fn with(&self, twists: &[Twist]) -> Self {
        let mut all = self.0.clone();
        // The later of two twists wins, so a repeated one moves to the end.
        all.retain(|it| matches!(it, Twist::Unit(_)) || !twists.contains(it));
        all.extend_from_slice(twists);
        Self(all)
    }
}

impl<'a> Generator<'a> {
    /// A generator for a spell, unless it is not defined.
    pub fn new(rules: &'a Ruleset, spell: SpellId, hints: &Hints) -> Option<Self> {
        Some(Self::of_spell(rules, rules.spell(spell)?, hints))
    }

    /// A generator for telling a spell, which need not be among the rules, from one that is nearly
    /// the same. It also places targets on both sides of each filter.
    pub fn for_comparing(rules: &'a Ruleset, spell: &'a Spell, hints: &Hints) -> Self {
        let mut generator = Self::of_spell(rules, spell, hints);
        // In a game every player has a level, and a script cannot tell none from the usual one.
        let levels = spell.definition().levels();
        let other = rules.names().all().find(|it| !levels.contains(it));
        generator.stock.level = levels.first().map(|&it| other.unwrap_or(it));
        let knobs = hints
            .with_tags_of(spell, &generator.stock)
            .knobs(&generator.stock);
        for level in [None].into_iter().chain(levels.into_iter().map(Some)) {
            let ideas = boundaries::ideas(&generator.stock, spell.rule(level), knobs.clone());
            let new: Vec<Idea> = ideas
                .into_iter()
                .filter(|it| level.is_none() || !generator.pointed.contains(it))
                .collect();
            generator.pointed.extend(new);
        }
        generator
    }

    fn of_spell(rules: &'a Ruleset, spell: &'a Spell, hints: &Hints) -> Self {
        let stock = Stock::new(rules.catalog(), hints.barbarians);
        let mut pointed = demands::targets(&stock, spell.rule(None)).concat();
        pointed.extend(hints.with_tags_of(spell, &stock).ideas(&stock));
        let general = variety::ideas(&stock, spell.rule(None));
        Self {
            rules,
            spell,
            stock,
            pointed,
            general,
        }
    }

    /// Sketches that meet the prerequisites if anything can, with targets that pass the filters:
    /// one without a difficulty level, then one for each level that the spell overrides.
    pub fn starts(&self) -> Vec<Sketch> {
        let levels = self.spell.definition().levels().into_iter().map(Some);
        let start = |level| {
            let rule = self.spell.rule(level);
            let mut sketch = self.lone_caster(level);
            for placings in demands::targets(&self.stock, rule) {
                let mut placed = placings.iter().map(|idea| sketch.with(idea));
                if let Some(with_target) = placed.find(|it| self.is_ready(it)) {
                    sketch = with_target;
                }
            }
            sketch
        };
        [None].into_iter().chain(levels).map(start).collect()
    }

    /// A sketch that meets the prerequisites if anything can, and has no targets.
    pub fn lone_caster(&self, level: Option<HandicapId>) -> Sketch {
        let casters = demands::casters(&self.stock, self.spell.rule(level), level);
        let ready = casters.iter().find(|it| self.is_ready(it));
        ready.or(casters.first()).cloned().unwrap_or_default()
    }

    /// Builds a world. Whatever the game could not have, such as a ship on land, is left out.
    pub fn build(&self, sketch: &Sketch) -> Sample {
        let (world, caster) = stage::build(&self.stock, &sketch.0);
        let fit = self.fit(&world, caster).unwrap_or(Fit::Barred);
        Sample { world, caster, fit }
    }

    /// The sketch with a few random additions, none of which breaks a prerequisite.
    pub fn vary(&self, sketch: &Sketch, random: &mut GameRandom) -> Sketch {
        let count = 1 + random.below(MOST_IDEAS);
        let ideas: Vec<&Idea> = (0..count).filter_map(|_| self.draw(random)).collect();
        self.with_those_that_fit(sketch, &ideas)
    }

    /// At most `most` variations, among which everything that the tags and hints suggest is dealt
    /// out. The fewer the suggestions, the more of them have a world to themselves.
    pub fn hinted(&self, sketch: &Sketch, most: usize) -> Vec<Sketch> {
        let hand = |first: usize| {
            let ideas: Vec<&Idea> = self.pointed[first..].iter().step_by(most).collect();
            self.with_those_that_fit(sketch, &ideas)
        };
        (0..most.min(self.pointed.len())).map(hand).collect()
    }

    /// The variations that break a prerequisite, each by one difference more or less. A spell that asks
    /// too much of its caster, or too little, shows only in these.
    pub fn hindered(&self, sketch: &Sketch) -> Vec<Sketch> {
        let without = |index| Sketch([&sketch.0[..index], &sketch.0[index + 1..]].concat());
        let with = self.pointed.iter().map(|idea| sketch.with(idea));
        let breaking = with.filter(|it| !self.is_ready(it));
        (0..sketch.0.len()).map(without).chain(breaking).collect()
    }

    /// The variations that scripts tend to forget: the map's edge, unowned land, no capital, no
    /// city, a computer player and more. Some of them break a prerequisite.
    pub fn awkward(&self, sketch: &Sketch) -> Vec<Sketch> {
        let ideas = variety::awkward(&self.stock);
        ideas.iter().map(|idea| sketch.with(idea)).collect()
    }

    /// The sketch without the city in which its caster stands, if there is one: what a delayed
    /// spell may find when it lands.
    pub fn razed(&self, sketch: &Sketch) -> Option<Sketch> {
        let mut rest = sketch.clone();
        rest.0.retain(|it| !it.founds_city_under_caster());
        (rest != *sketch).then_some(rest)
    }

    /// Varies a sketch until `judge` is content, going on from whatever got further.
    pub fn search(
        &self,
        start: &Sketch,
        tries: u32,
        random: &mut GameRandom,
        mut judge: impl FnMut(&Sketch, &Sample) -> Progress,
    ) -> Option<Sketch> {
        let (mut best, mut furthest, mut improved_at) = (start.clone(), None, 0);
        for attempt in 0..tries {
            if attempt - improved_at > PATIENCE {
                (best, furthest) = (start.clone(), None);
            }
            let sketch = match furthest {
                None => best.clone(),
                Some(_) => self.vary(&best, random),
            };
            match judge(&sketch, &self.build(&sketch)) {
                Progress::Found => return Some(sketch),
                Progress::Hopeless => return None,
                Progress::Reached(reach) if Some(reach) > furthest => {
                    (best, furthest, improved_at) = (sketch, Some(reach), attempt);
                }
                Progress::Reached(_) => {}
            }
        }
        None
    }

    /// A part of the sketch whose world still `shows` something, and from which no single
    /// difference can be dropped.
    pub fn shrink(&self, sketch: &Sketch, mut shows: impl FnMut(&Sample) -> bool) -> Sketch {
        let mut smallest = sketch.clone();
        loop {
            let before = smallest.clone();
            for index in (0..smallest.0.len()).rev() {
                let mut smaller = smallest.clone();
                smaller.0.remove(index);
                if shows(&self.build(&smaller)) {
                    smallest = smaller;
                }
            }
            if smallest == before {
                return smallest;
            }
        }
    }

    /// Each difference from the plain world in words: "the caster has PROMOTION_FIRE2".
    pub fn describe(&self, sketch: &Sketch) -> Vec<String> {
        let names = self.rules.names();
        sketch.0.iter().map(|it| it.describe(names)).collect()
    }

    fn draw(&self, random: &mut GameRandom) -> Option<&Idea> {
        let ideas = match self.pointed.is_empty() || random.below(2) == 0 {
            true => &self.general,
            false => &self.pointed,
        };
        ideas.get(random.below(ideas.len().try_into().unwrap_or(u16::MAX)) as usize)
    }

    fn with_those_that_fit(&self, sketch: &Sketch, ideas: &[&Idea]) -> Sketch {
        let with_all = ideas.iter().fold(sketch.clone(), |it, idea| it.with(idea));
        if self.is_ready(&with_all) {
            return with_all;
        }
        ideas.iter().fold(sketch.clone(), |so_far, idea| {
            let larger = so_far.with(idea);
            match self.is_ready(&larger) {
                true => larger,
                false => so_far,
            }
        })
    }

    fn is_ready(&self, sketch: &Sketch) -> bool {
        self.build(sketch).fit == Fit::Ready
    }

    fn fit(&self, world: &dyn World, caster: UnitId) -> Option<Fit> {
        let unit = world.unit(caster)?;
        let player = world.player(unit.owner)?;
        let rule = self.spell.rule(player.handicap);
        let scene = Scene {
            catalog: self.rules.catalog(),
            world,
            caster: Caster {
                unit: &unit,
                player: &player,
                rule,
                world,
            },
        };
        let checks = rule.prerequisites.iter();
        let failed = checks.filter(|it| !it.condition.holds(&scene.of_caster()));
        let fits = failed.map(|it| match it.weight.passing {
            true => Fit::Hindered,
            false => Fit::Barred,
        });
        Some(fits.max().unwrap_or(Fit::Ready))
    }
}
