//! A `tile-type` and its production, in every dialect.

use spellwright_core::words::counted;
use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::attributes::Attributes;
use super::sections::{MIGRATE, TILES, keeps_children, meet};
use super::{Loader, Read};
use crate::Game;
use crate::model::{Output, Place, Production};

/// The goods that every centre gave first, before tiles could say.
const FIRST_PRIMARY_GOODS: &str = "model.goods.food";

impl Loader {
    pub(super) fn read_tile(&mut self, id: &str, element: Element) -> Read {
        let tile = meet(&mut self.tables.tiles, id, element);
        let mut productions = std::mem::take(&mut tile.content);
        if !keeps_children(element) {
            productions.clear();
        }
        if let Some((_, place)) = element.located("extends") {
            let warning = Diagnostic::warning(
                "tile-extends",
                place,
                "a tile type inherits nothing through `extends`",
            );
            self.remarks
                .push(warning.with_help("write out its production"));
        }
        self.remark_on_old_syntax(id, element);

        let read = element
            .children()
            .try_for_each(|child| self.read_tile_child(child, &mut productions));
        if self.game == Game::January2010 {
            productions.extend(implied_centre(element, &productions));
        }
        let tile = self.tables.tiles.entry(id.to_owned()).or_default();
        tile.content = productions;
        tile.is_listed |= read.is_ok() && !tile.is_abstract;
        read
    }

    fn read_tile_child(&mut self, child: Element, productions: &mut Vec<Production>) -> Read {
        self.accept_child(TILES, child)?;
        let is_flat_game = self.game.has_flat_production();
        let place = match child.name() {
            "production" if child.is_true("delete") => {
                productions.clear();
                return Ok(());
            }
            "production" if !is_flat_game => {
                productions.push(self.alternative(child)?);
                return Ok(());
            }
            "production" => Place::WorkedGoods(child.get("goods-type").unwrap_or_default()),
            "primary-production" if is_flat_game => Place::Primary,
            "secondary-production" if is_flat_game => Place::Secondary,
            "primary-production" | "secondary-production" => Place::Centre,
            _ => return Ok(()),
        };
        let level = self.flat_level(child);
        let outputs = Vec::from_iter(self.require(output(child)));
        productions.push(Production {
            place,
            level,
            outputs,
            location: child.location(),
        });
        Ok(())
    }

    fn alternative(&mut self, element: Element) -> Read<Production> {
        let mut outputs = Vec::new();
        for child in element.children() {
            self.accept(child, &["input", "output"])?;
            if child.name() == "output" {
                outputs.extend(self.require(output(child)));
            }
        }
        let is_centre = element.is_true("unattended")
            || (self.game == Game::From2013 && element.is_true("colonyCenterTile"));
        Ok(Production {
            place: if is_centre {
                Place::Centre
            } else {
                Place::Worked
            },
            level: element
                .get("production-level")
                .or_else(|| element.get("productionLevel")),
            outputs,
            location: element.name_location(),
        })
    }

    fn flat_level(&mut self, element: Element) -> Option<String> {
        match self.game {
            Game::January2010 => {
                let (level, place) = element.located("difficulty")?;
                if element.name() == "production" {
                    let message = "the game of January 2010 ignored `difficulty` on worked production and counted every line";
                    let note = Diagnostic::note("worked-difficulty", place.clone(), message);
                    self.remarks.push(
                        note.with_help("here it applies only at that level, as was announced"),
                    );
                }
                self.level_uses.push((level.clone(), place));
                Some(level)
            }
            Game::EarlyApril2010 | Game::LateApril2010 => element.get("tile-production"),
            _ => None,
        }
    }

    /// One finding per tile and kind, since an old mod has them on every line.
    fn remark_on_old_syntax(&mut self, id: &str, tile: Element) {
        let game = self.game;
        let productions = || {
            tile.children()
                .filter(|child| child.name().ends_with("production"))
        };
        let mut report = |code, test: &dyn Fn(&Element) -> bool, consequence: &str| {
            let found: Vec<Element> = productions().filter(test).collect();
            if let Some(first) = found.first() {
                let message = format!(
                    "in {game}, {consequence} ({} of `{id}`)",
                    counted(found.len(), "line")
                );
                self.problems
                    .push(Diagnostic::warning(code, first.location(), message).with_help(MIGRATE));
            }
        };
        let has = |element: &Element, name| element.attribute(name).is_some();
        if !game.has_flat_production() {
            let is_flat = |it: &Element| {
                it.name() == "production" && has(it, "goods-type") && !it.is_true("delete")
            };
            report(
                "flat-production",
                &is_flat,
                "a `<production>` without `<output>` gives a worker nothing",
            );
            let is_old_centre = |it: &Element| it.name() != "production";
            report(
                "old-centre-production",
                &is_old_centre,
                "primary and secondary production are alternatives at every level, so the centre gives only the largest",
            );
        }
        let is_ignored = |it: &Element| match game {
            Game::January2010 => has(it, "tile-production"),
            Game::EarlyApril2010 | Game::LateApril2010 => has(it, "difficulty"),
            _ => {
                it.child("output").is_some()
                    && (has(it, "difficulty") || has(it, "tile-production"))
            }
        };
        report(
            "ignored-level",
            &is_ignored,
            "this way of naming a level is ignored, so the entry counts at every level",
        );
        let is_old_mark = |it: &Element| {
            game == Game::Current && has(it, "colonyCenterTile") && !has(it, "unattended")
        };
        report(
            "old-centre-production",
            &is_old_mark,
            "`colonyCenterTile` is ignored, so the entry is a worker's",
        );
    }
}

pub(crate) fn output(element: Element) -> Result<Output, Diagnostic> {
    Ok(Output {
        goods: element.required("goods-type")?,
        amount: element.number("value")?,
        location: element.location(),
    })
}

/// Before `primary-production`, a centre gave what a worker would of food and of `secondary-goods`.
pub(crate) fn implied_centre(tile: Element, productions: &[Production]) -> Vec<Production> {
    let is_stated = productions
        .iter()
        .any(|it| matches!(it.place, Place::Primary | Place::Secondary));
    let Some(secondary) = tile.get("secondary-goods").filter(|_| !is_stated) else {
        return Vec::new();
    };
    let copies = |place: Place, goods: &str| {
        let worked = Place::WorkedGoods(goods.to_owned());
        let lines = productions.iter().filter(move |it| it.place == worked);
        lines.map(move |line| Production {
            place: place.clone(),
            ..line.clone()
        })
    };
    copies(Place::Primary, FIRST_PRIMARY_GOODS)
        .chain(copies(Place::Secondary, &secondary))
        .collect()
}
