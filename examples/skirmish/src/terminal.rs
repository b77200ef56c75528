//! Reads commands and draws the field.

use std::io::{self, BufRead, Write};

use spellwright_core::{Entity, Pos, SpellId, UnitId};

use crate::field::{HEIGHT, Side, WIDTH};
use crate::turns::Game;

const HELP: &str = "spells N | preview N SPELL | cast N SPELL | move N X Y | end | auto | quit";

pub fn play(game: &mut Game, input: impl BufRead, output: &mut impl Write) -> io::Result<()> {
    writeln!(output, "You play the west. {HELP}\n{}", draw(game))?;
    for line in input.lines() {
        let line = line?;
        let words: Vec<&str> = line.split_whitespace().collect();
        if words == ["quit"] {
            break;
        }
        let before = game.field.clone();
        let answer = obey(game, &words).unwrap_or_else(|why| vec![format!("No: {why}.")]);
        for line in game.news.drain(..).chain(answer) {
            writeln!(output, "{line}")?;
        }
        if game.field != before {
            writeln!(output, "{}", draw(game))?;
        }
        for (side, ending) in [
            (Side::West, "You have lost."),
            (Side::East, "You have won."),
        ] {
            if game.field.is_beaten(side) {
                return writeln!(output, "{ending}");
            }
        }
    }
    Ok(())
}

fn obey(game: &mut Game, words: &[&str]) -> Result<Vec<String>, String> {
    let number = |word: &str| {
        word.parse()
            .map_err(|_| format!("`{word}` is not a number"))
    };
    match *words {
        ["spells", unit] => return Ok(spells(game, own_unit(game, unit)?)),
        ["preview", unit, name] => {
            return Ok(preview(game, own_unit(game, unit)?, spell(game, name)?));
        }
        ["cast", unit, name] => game.cast(own_unit(game, unit)?, spell(game, name)?)?,
        ["move", unit, x, y] => {
            game.walk(own_unit(game, unit)?, Pos::new(number(x)?, number(y)?))?
        }
        ["end" | "auto"] => {
            if words == ["auto"] {
                game.play_for(Side::West);
            }
            game.play_for(Side::East);
            game.end_turn()?;
        }
        _ => return Err(format!("the commands are {HELP}")),
    }
    Ok(Vec::new())
}

fn own_unit(game: &Game, word: &str) -> Result<UnitId, String> {
    let mut own = game.field.living().filter(|it| it.1.side == Side::West);
    let found = own.find(|it| it.0.to_string() == word);
    found
        .map(|it| UnitId(it.0 as u32))
        .ok_or(format!("you have no fighter {word}"))
}

fn spell(game: &Game, typed: &str) -> Result<SpellId, String> {
    game.book
        .rules
        .names()
        .search(typed)
        .map_err(|it| it.to_string())
}

fn spells(game: &Game, unit: UnitId) -> Vec<String> {
    game.ask(|engine, world| {
        let known = engine
            .rules()
            .spells()
            .filter(|it| engine.knows(world, unit, it.0));
        let line = |spell| {
            let (name, reasons) = (
                engine.rules().names().key(spell),
                engine.verdict(world, unit, spell).reasons,
            );
            format!(
                "{name}: {}",
                if reasons.is_empty() {
                    "ready".to_owned()
                } else {
                    reasons.join("; ")
                }
            )
        };
        known.map(|it| line(it.0)).collect()
    })
}

fn preview(game: &Game, unit: UnitId, spell: SpellId) -> Vec<String> {
    game.ask(|engine, world| {
        let preview = engine.preview(world, unit, spell);
        let odds = preview.outcomes.iter().filter_map(|outcome| {
            let (Entity::Unit(id), damage) = (outcome.entity, outcome.damage()?) else {
                return None;
            };
            Some(format!(
                "  Fighter {}: {:.0} damage on average, dies in {:.0}%",
                id.0,
                damage.mean,
                damage.death * 100.0
            ))
        });
        engine
            .help(world, unit, spell)
            .into_iter()
            .chain(odds)
            .collect()
    })
}

/// The field, north at the top, with a list of the fighters under it.
fn draw(game: &Game) -> String {
    let field = &game.field;
    let cell =
        |x: usize, y: usize| match field.living().find(|it| it.1.place == (x as i32, y as i32)) {
            Some((number, fighter)) if fighter.side == Side::West => format!("{number:>2}>"),
            Some((number, _)) => format!("<{number:<2}"),
            None => if field.woods[y][x] { " ^ " } else { " . " }.to_owned(),
        };
    let mut lines = vec![format!(
        "Turn {}, {}",
        field.turn,
        if field.is_night() { "night" } else { "day" }
    )];
    lines.extend(
        (0..HEIGHT)
            .rev()
            .map(|y| format!("{y} {}", String::from_iter((0..WIDTH).map(|x| cell(x, y))))),
    );
    lines.push(format!(
        "  {}",
        String::from_iter((0..WIDTH).map(|x| format!(" {x} ")))
    ));
    for side in [Side::West, Side::East] {
        let band = field.living().filter(|it| it.1.side == side);
        let band = band.map(|(number, it)| format!("{:?} {number} ({})", it.kind, it.health));
        lines.push(format!("{side:?}: {}", Vec::from_iter(band).join(", ")));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Book;

    fn transcript(commands: &str) -> String {
        let mut output = Vec::new();
        play(
            &mut Game::new(Book::new().unwrap(), 1),
            commands.as_bytes(),
            &mut output,
        )
        .unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn a_person_can_ask_preview_and_cast() {
        let text = transcript(
            "spells 2\npreview 0 blaze\ncast 2 call_wolf\ncast 2 mend\nmove 1 8 4\ncast 3 strike",
        );
        for part in [
            "SPELL_DRAIN: PyRequirement `is_night()` is false",
            "Fighter 1: 2",
            "Wolf 6 appears",
            "No: has cast this turn",
            "No: it cannot get to 8,4",
            "No: you have no fighter 3",
        ] {
            assert!(text.contains(part), "no {part} in {text}");
        }
    }

    #[test]
    fn a_game_between_two_ais_comes_to_an_end() {
        assert!(transcript(&"auto\n".repeat(60)).contains("You have "));
    }
}
