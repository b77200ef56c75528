//! Syntax of one dialect in a file that is read as another.
//!
//! An old mod has it on every line, so each kind is reported once per file.

use spellwright_core::words::counted;
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location};

use super::Loader;
use super::attributes::Attributes;
use super::sections::MIGRATE;
use crate::Game;
use crate::model::{Place, listed};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misreading {
    FlatProduction,
    PrimaryAndSecondary,
    CentreMark,
    ProductionLevel,
    UnitLevel,
}

impl Misreading {
    fn all_in(element: Element, game: Game) -> impl Iterator<Item = Self> {
        let has = |name| element.attribute(name).is_some();
        let is_production = element.name() == "production" && !element.is_true("delete");
        let is_centre = matches!(
            element.name(),
            "primary-production" | "secondary-production"
        );
        let has_outputs = element.child("output").is_some();
        let names_level_in_vain = match game {
            Game::January2010 => has("tile-production"),
            Game::EarlyApril2010 | Game::LateApril2010 => has("difficulty"),
            _ => has_outputs && (has("difficulty") || has("tile-production")),
        };
        let is_flat_game = game.has_flat_production();
        [
            (
                Self::FlatProduction,
                !is_flat_game && is_production && has("goods-type") && !has_outputs,
            ),
            (Self::PrimaryAndSecondary, !is_flat_game && is_centre),
            (
                Self::CentreMark,
                game == Game::Current
                    && is_production
                    && element.is_true("colonyCenterTile")
                    && !has("unattended"),
            ),
            (
                Self::ProductionLevel,
                (is_production || is_centre) && names_level_in_vain,
            ),
            (
                Self::UnitLevel,
                element.name() == "unit" && has(ignored_on_units(game)),
            ),
        ]
        .into_iter()
        .filter_map(|(misreading, applies)| applies.then_some(misreading))
    }

    fn code(self) -> &'static str {
        match self {
            Self::FlatProduction => "flat-production",
            Self::PrimaryAndSecondary | Self::CentreMark => "old-centre-production",
            Self::ProductionLevel | Self::UnitLevel => "ignored-level",
        }
    }

    fn message(self, game: Game) -> String {
        match self {
            Self::FlatProduction => {
                format!("in {game}, a `<production>` without `<output>` gives a worker nothing")
            }
            Self::PrimaryAndSecondary => format!(
                "in {game}, a centre gives only the largest primary or secondary production, at every level"
            ),
            Self::CentreMark => {
                format!("{game} ignores `colonyCenterTile`, so the entry is a worker's")
            }
            Self::ProductionLevel => format!(
                "{game} ignores this way of naming a level, so the entry counts at every level"
            ),
            Self::UnitLevel => format!(
                "{game} ignores `{}` on a unit, so the slot's last unit comes at every level",
                ignored_on_units(game)
            ),
        }
    }
}

fn ignored_on_units(game: Game) -> &'static str {
    if game.has_units_by_level() {
        "expert-starting-units"
    } else {
        "difficulty"
    }
}

/// How often one file has one misreading.
pub struct Tally {
    misreading: Misreading,
    first: Location,
    count: usize,
}

impl Loader {
    /// Counts a child of a tile type or nation type.
    pub(super) fn tally_old_syntax(&mut self, child: Element) {
        for misreading in Misreading::all_in(child, self.game) {
            match self
                .old_syntax
                .iter_mut()
                .find(|it| it.misreading == misreading)
            {
                Some(tally) => tally.count += 1,
                None => self.old_syntax.push(Tally {
                    misreading,
                    first: child.location(),
                    count: 1,
                }),
            }
        }
    }

    /// Reports the file that has just been read.
    pub(super) fn report_old_syntax(&mut self) {
        for Tally {
            misreading,
            first,
            count,
        } in self.old_syntax.drain(..)
        {
            let mut message = misreading.message(self.game);
            if count > 1 {
                message += &format!(" (here and in {})", counted(count - 1, "more place"));
            }
            let warning = Diagnostic::warning(misreading.code(), first, message);
            self.problems.push(warning.with_help(MIGRATE));
        }
    }

    /// Once everything is read, says so first if flat production has left workers nothing at all.
    pub(super) fn report_lack_of_work(&mut self) {
        let has_work = listed(&self.tables.tiles)
            .flat_map(|(_, productions)| productions)
            .any(|it| it.place == Place::Worked && !it.outputs.is_empty());
        let code = Misreading::FlatProduction.code();
        if !has_work && let Some(cause) = self.problems.iter_mut().rfind(|it| it.code == code) {
            cause
                .message
                .insert_str(0, "no tile has any worked production: ");
        }
    }
}
