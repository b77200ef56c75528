//! A few lines of map around the caster, north up.

use anstyle::{AnsiColor, Style};
use spellwright_core::{PlotId, Pos, Standing, World};

use super::preview::PreviewReport;
use crate::console::{BAD, BOLD, CAUTION, DIM, GOOD, paint};

/// The widest area that is drawn, as a distance from the caster.
const LONGEST_REACH: i32 = 5;

const LEGEND: [&str; 5] = [
    "@ caster     [ ] in reach",
    "E enemy      * * may change",
    "N neutral    # city",
    "F friend     ~ water   ^ peak",
    "             . land    n hills",
];

impl PreviewReport<'_> {
    /// The map with its legend beside it. Empty where a map would tell nothing or not fit.
    pub(super) fn terminal_map(&self) -> Vec<String> {
        let world = &self.situation.world;
        let Some(centre) = world.unit(self.caster).map(|unit| unit.at) else {
            return Vec::new();
        };
        let map = world.map();
        let distance = |&at: &Pos| {
            <[i32; 2]>::from(map.separation(at, centre))
                .into_iter()
                .max()
        };
        let Some(reach @ 1..=LONGEST_REACH) = self.preview.area.iter().filter_map(distance).max()
        else {
            return Vec::new();
        };
        let (across, up) = (reach + 2, reach.max(2));
        let columns: Vec<i32> = (-across..=across)
            .filter_map(|dx| Some(map.offset(centre, dx, 0)?.x))
            .collect();
        let rows = (-up..=up)
            .rev()
            .filter_map(|dy| Some(map.offset(centre, 0, dy)?.y));

        let mut lines: Vec<String> = rows
            .map(|y| {
                let cells: String = columns
                    .iter()
                    .map(|&x| self.cell(Pos::new(x, y), centre))
                    .collect();
                format!("{} {cells}", paint(DIM, format!("{y:>4}")))
            })
            .collect();
        lines.resize(
            lines.len().max(LEGEND.len()),
            " ".repeat(5 + 4 * columns.len()),
        );
        for (line, legend) in lines.iter_mut().zip(LEGEND) {
            *line += &format!("   {}", paint(DIM, legend));
        }
        let numbers: String = columns.iter().map(|x| format!("{x:^3} ")).collect();
        lines.insert(0, paint(DIM, format!("     {}", numbers.trim_end())));
        lines
    }

    fn cell(&self, at: Pos, centre: Pos) -> String {
        let (style, glyph) = if at == centre {
            (BOLD, "@")
        } else {
            self.glyph(at)
        };
        let outcomes = self
            .preview
            .outcomes
            .iter()
            .filter(|outcome| outcome.chance() > 0.0);
        let mut changing = outcomes.filter_map(|outcome| self.situation.position(outcome.entity));
        let may_change =
            changing.any(|it| it == at) || self.preview.creations.iter().any(|(it, _)| it.at == at);
        let (left, right) = match (may_change, self.preview.area.contains(&at)) {
            (true, _) => (paint(CAUTION, "*"), paint(CAUTION, "*")),
            (false, true) => (paint(DIM, "["), paint(DIM, "]")),
            (false, false) => (" ".to_owned(), " ".to_owned()),
        };
        format!("{left}{}{right} ", paint(style, glyph))
    }

    fn glyph(&self, at: Pos) -> (Style, &'static str) {
        let world = self.situation.view();
        let owners = world
            .stack(at)
            .into_iter()
            .filter_map(|id| Some(world.unit(id)?.owner));
        let standings: Vec<Standing> = owners.map(|owner| self.standing(owner)).collect();
        match world.tile(at).plot {
            _ if world.city(at).is_some() => (BOLD, "#"),
            _ if standings.contains(&Standing::Enemy) => (BAD, "E"),
            _ if standings.contains(&Standing::Neutral) => (CAUTION, "N"),
            _ if !standings.is_empty() => (GOOD, "F"),
            PlotId::OCEAN => (AnsiColor::Blue.on_default(), "~"),
            PlotId::PEAK => (Style::new(), "^"),
            PlotId::HILLS => (AnsiColor::Green.on_default(), "n"),
            _ => (AnsiColor::Green.on_default(), "."),
        }
    }
}
