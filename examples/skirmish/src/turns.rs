//! Moves, casts and turns, for a person and for the AI.

use spellwright_ai::{Advisor, Weights, reach};
use spellwright_core::{Change, Engine, Pos, SpellId, UnitId, World};

use crate::field::{Field, Side};
use crate::hooks::Hooks;
use crate::luck::Luck;
use crate::rules::Book;
use crate::view::{self, View};

pub struct Game {
    pub book: Book,
    pub field: Field,
    /// What has happened since the player last looked.
    pub news: Vec<String>,
    luck: Luck,
}

impl Game {
    pub fn new(book: Book, seed: u32) -> Self {
        Self {
            book,
            field: Field::new(),
            news: Vec::new(),
            luck: Luck::new(seed),
        }
    }

    /// An engine holds no state, so one is made for each question.
    pub fn ask<T>(&self, question: impl FnOnce(Engine, &dyn World) -> T) -> T {
        ask(&self.book, &self.field, question)
    }

    pub fn walk(&mut self, unit: UnitId, to: Pos) -> Result<(), String> {
        if !self.reach(unit).contains(&to) {
            return Err(format!("it cannot get to {to} this turn"));
        }
        let fighter = &mut self.field.fighters[unit.0 as usize];
        (fighter.place, fighter.has_moved) = ((to.x, to.y), true);
        Ok(())
    }

    pub fn cast(&mut self, unit: UnitId, spell: SpellId) -> Result<(), String> {
        let cast = ask(&self.book, &self.field, |engine, world| {
            engine.cast(world, unit, spell, &mut self.luck)
        });
        let changes = cast.map_err(|it| it.to_string())?;
        let (kind, name) = (
            self.field.fighters[unit.0 as usize].kind,
            self.book.rules.names().name(spell),
        );
        self.news.push(format!("{kind:?} {} casts {name}", unit.0));
        self.apply(&changes);
        Ok(())
    }

    /// The AI casts what is worth casting, and the others close in.
    pub fn play_for(&mut self, side: Side) {
        let weights = Weights::default();
        let advice = self
            .ask(|engine, world| Advisor::new(engine, &weights).for_player(world, side.player()));
        for it in advice {
            // An earlier cast may have taken away this one's target.
            _ = self
                .walk(it.unit, it.at)
                .and_then(|()| self.cast(it.unit, it.spell));
        }
        let own = self.field.living().filter(|it| it.1.side == side);
        for unit in Vec::from_iter(own.map(|it| UnitId(it.0 as u32))) {
            let foes = || {
                self.field
                    .living()
                    .filter(|it| it.1.side != side)
                    .map(|it| it.1.place)
            };
            let distance = |at: &Pos| {
                foes()
                    .map(|(x, y)| (at.x - x).pow(2) + (at.y - y).pow(2))
                    .min()
            };
            if let Some(nearest) = self.reach(unit).into_iter().min_by_key(distance) {
                _ = self.walk(unit, nearest);
            }
        }
    }

    pub fn end_turn(&mut self) -> Result<(), String> {
        let changes = ask(&self.book, &self.field, |engine, world| {
            engine.end_turn(world, &mut self.luck)
        });
        self.apply(&changes.map_err(|it| it.to_string())?);
        self.field
            .fighters
            .iter_mut()
            .for_each(|it| it.has_moved = false);
        self.field.turn += 1;
        Ok(())
    }

    fn reach(&self, id: UnitId) -> Vec<Pos> {
        self.ask(|engine, world| match world.unit(id) {
            Some(unit) if !self.field.fighters[id.0 as usize].has_moved => {
                reach(engine.rules().catalog(), world, &unit)
            }
            _ => Vec::new(),
        })
    }

    fn apply(&mut self, changes: &[Change]) {
        let news = changes
            .iter()
            .filter_map(|it| view::apply(&mut self.field, it));
        self.news.extend(news.map(|it| format!("  {it}")));
    }
}

fn ask<T>(book: &Book, field: &Field, question: impl FnOnce(Engine, &dyn World) -> T) -> T {
    let hooks = Hooks {
        is_night: field.is_night(),
    };
    question(
        Engine::new(&book.rules).with_scripts(&hooks),
        &View { field, book },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ai_beats_a_side_that_does_nothing_and_uses_the_games_hook() {
        let mut game = Game::new(Book::new().unwrap(), 1);
        while !game.field.is_beaten(Side::West) {
            assert!(game.field.turn < 30, "{:#?}", game.news);
            game.play_for(Side::East);
            game.end_turn().unwrap();
        }
        assert!(!game.field.is_beaten(Side::East));
        assert!(
            game.news.iter().any(|it| it.contains("casts Drain")),
            "{:#?}",
            game.news
        );
    }
}
