//! Puts the same questions to the engine and to the reference.

use std::cell::RefCell;
use std::fmt;

use spellwright_civ4::Mod;
use spellwright_core::*;

use crate::generate::{Props, Scene};
use crate::reference::{Answers, LegacySpell, Play};
use crate::snapshot::{Snapshot, describe, world_of};

/// How much was compared, in worlds.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub castable: u32,
    /// Those of the castable in which the spell did something.
    pub effective: u32,
    pub disabled: u32,
    pub hidden: u32,
}

impl std::iter::Sum for Coverage {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            castable: a.castable + b.castable,
            effective: a.effective + b.effective,
            disabled: a.disabled + b.disabled,
            hidden: a.hidden + b.hidden,
        })
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            castable,
            effective,
            disabled,
            hidden,
        } = self;
        write!(
            f,
            "{} worlds: {hidden} hidden, {disabled} disabled, {castable} castable \
             ({effective} with an effect), {} casts",
            castable + disabled + hidden,
            *castable as usize * all_dice().count(),
        )
    }
}

pub struct Bench<'a> {
    game_mod: &'a Mod,
    props: Props<'a>,
}

impl<'a> Bench<'a> {
    pub fn new(game_mod: &'a Mod) -> Self {
        Self {
            game_mod,
            props: Props::of(game_mod.rules().catalog()),
        }
    }

    /// Compares a spell in some worlds. The error tells of the first disagreement.
    pub fn compare(&self, spell: &LegacySpell, worlds: u32) -> Result<Coverage, String> {
        self.compare_with(spell, spell, worlds)
    }

    /// The same, but the reference reads the spell as `reading` has it.
    pub fn compare_with(
        &self,
        spell: &LegacySpell,
        reading: &LegacySpell,
        worlds: u32,
    ) -> Result<Coverage, String> {
        let in_world = |seed| {
            let scene = self.props.scene(spell, seed);
            let python = FixedScripts {
                answers: scene.python,
                alternate: spell.text("PyAlternateReq"),
                run: RefCell::default(),
            };
            let trial = Trial {
                engine: self.game_mod.engine().with_scripts(&python),
                python: &python,
                world: world_of(&scene.board),
                scene: &scene,
                spell: reading,
            };
            trial.run().map_err(|difference| {
                let caster = describe(
                    scene.board.unit(scene.caster),
                    self.game_mod.rules().names(),
                );
                format!(
                    "{spell}\n  world {seed}, {:?}, cast by {caster}\n  {difference}",
                    scene.python
                )
            })
        };
        (0..worlds).map(in_world).sum()
    }
}

/// One spell in one world.
struct Trial<'a> {
    engine: Engine<'a>,
    python: &'a FixedScripts<'a>,
    world: MemoryWorld,
    scene: &'a Scene<'a>,
    spell: &'a LegacySpell<'a>,
}

impl Trial<'_> {
    fn run(&self) -> Result<Coverage, String> {
        let Scene {
            board,
            caster,
            python,
        } = self.scene;
        let expected = board.castability(*caster, self.spell, *python);
        let found = self.engine.castability(&self.world, *caster, self.spell.id);
        let castable = expected == Castability::Castable;
        if found != expected
            || self.engine.can_cast(&self.world, *caster, self.spell.id) != castable
        {
            let verdict = self.engine.verdict(&self.world, *caster, self.spell.id);
            return Err(format!(
                "reference: {expected}, engine: {found} {:?}",
                verdict.reasons
            ));
        }
        let mut effective = false;
        for dice in all_dice().filter(|_| castable) {
            effective |= self.cast(dice).map_err(|it| format!("{dice:?}, {it}"))?;
        }
        Ok(Coverage {
            castable: castable.into(),
            effective: effective.into(),
            disabled: (expected == Castability::Disabled).into(),
            hidden: (expected == Castability::Hidden).into(),
        })
    }

    /// Casts, lets any delay pass, and tells whether the spell did something.
    fn cast(&self, mut dice: ForcedDice) -> Result<bool, String> {
        let Scene { board, caster, .. } = self.scene;
        let mut world = self.world.clone();
        let mut play = Play::new(board.clone(), *caster, self.spell, dice);
        self.python.run.take();

        let changes = self.engine.cast(&world, *caster, self.spell.id, &mut dice);
        world.apply(&changes.map_err(|it| it.to_string())?);
        play.cast();
        let mut after = self.agreed(&play, &world)?;
        let mut idle = Play::new(board.clone(), *caster, self.spell, dice);
        for turn in 1..=self.spell.number("iDelay") {
            let changes = self.engine.end_turn(&world, &mut dice);
            world.apply(&changes.map_err(|it| it.to_string())?);
            play.end_turn();
            idle.end_turn();
            after = self
                .agreed(&play, &world)
                .map_err(|it| format!("after turn {turn}, {it}"))?;
        }
        let without_cast = Snapshot::of_board(&idle.board, board.next_unit_id);
        Ok(!play.scripts_run.is_empty() || after.shows_effect_since(&without_cast))
    }

    fn agreed(&self, play: &Play, world: &MemoryWorld) -> Result<Snapshot, String> {
        let before = &self.scene.board;
        let expected = Snapshot::of_board(&play.board, before.next_unit_id);
        let found = Snapshot::of_world(world, before.next_unit_id);
        if expected != found {
            let only = |a: &Snapshot, b| a.lines_not_in(b, &before.catalog.names).join("\n      ");
            return Err(format!(
                "the worlds differ\n    reference:\n      {}\n    engine:\n      {}",
                only(&expected, &found),
                only(&found, &expected),
            ));
        }
        let run = self.python.run.borrow();
        if *run != play.scripts_run {
            return Err(format!(
                "the reference ran {:?}, the engine {run:?}",
                play.scripts_run
            ));
        }
        Ok(expected)
    }
}

fn all_dice() -> impl Iterator<Item = ForcedDice> {
    (0..8).map(|bits| ForcedDice {
        chances_succeed: bits & 1 == 0,
        units_resist: bits & 2 != 0,
        high_numbers: bits & 4 == 0,
    })
}

/// Python whose conditions have fixed answers, and whose effects only note that they ran.
struct FixedScripts<'a> {
    answers: Answers,
    alternate: Option<&'a str>,
    run: RefCell<Vec<String>>,
}

impl Scripts for FixedScripts<'_> {
    fn requirement(&self, call: ScriptCall, _: &mut Casting) -> Result<bool, ScriptError> {
        let is_alternate = self.alternate == Some(call.expression);
        Ok(if is_alternate {
            self.answers.alternate
        } else {
            self.answers.requirement
        })
    }

    fn effect(&self, call: ScriptCall, _: &mut Casting, _: &[Entity]) -> Result<(), ScriptError> {
        self.run.borrow_mut().push(call.expression.to_owned());
        Ok(())
    }
}
