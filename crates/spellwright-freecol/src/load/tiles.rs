//! A `tile-type` and its production, in every dialect.

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::attributes::Attributes;
use super::sections::{TILES, keeps_children, meet};
use super::{Loader, Read};
use crate::Game;
use crate::model::limits::{self, count_outputs};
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

        let read = self.each_child(element, |this, child| {
            this.read_tile_child(child, &mut productions)
        });
        self.keep_within(limits::OUTPUTS, count_outputs(&productions), element)?;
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
        self.tally_old_syntax(child);
        let is_flat_game = self.game.has_flat_production();
        let place = match child.name() {
            "production" if child.is_true("delete") => {
                productions.clear();
                return self.each_child(child, |this, inner| this.accept(inner, &[]));
            }
            "production" if !is_flat_game => {
                productions.push(self.alternative(child)?);
                return Ok(());
            }
            "production" => Place::WorkedGoods(child.get("goods-type").unwrap_or_default()),
            "primary-production" if is_flat_game => Place::Primary,
            "secondary-production" if is_flat_game => Place::Secondary,
            "primary-production" | "secondary-production" => Place::Centre,
            _ => return self.skim(child),
        };
        let level = self.flat_level(child);
        let outputs = Vec::from_iter(self.require(output(child)));
        productions.push(Production {
            place,
            level,
            outputs,
            inputs: Vec::new(),
            location: child.location(),
        });
        self.skim(child)
    }

    fn alternative(&mut self, element: Element) -> Read<Production> {
        let mut outputs = Vec::new();
        self.each_child(element, |this, child| {
            this.accept(child, &["input", "output"])?;
            if child.name() == "output" {
                outputs.extend(this.require(output(child)));
            }
            this.skim(child)
        })?;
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
            inputs: element
                .children_named("input")
                .map(Element::location)
                .collect(),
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
