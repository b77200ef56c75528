//! The picture of a spell's preview: its area, its caster and the odds on each tile.

mod badges;
mod overlay;
mod panel;
#[cfg(test)]
mod tests;
mod tooltip;

use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::words::counted;
use spellwright_core::{Castability, Entity, Outcome, Pos, Preview, Unit, World};

use super::board::{Board, Canvas};
use super::sheet::Sheet;
use super::svg::{FAINT_INK, INK, PAPER, Path, Rect, Stroke, WHITE};
use super::viewport::{Detail, Side, Viewport};

/// Nobody can point at a tile smaller than this many pixels.
const LEAST_TILE_FOR_TOOLTIPS: f32 = 3.0;

/// A preview, with what it takes to draw it.
pub struct PreviewPicture<'a> {
    /// The world before the cast, as the caster's player sees it.
    pub board: Board<'a>,
    pub preview: &'a Preview,
    pub spell_name: &'a str,
    pub caster: &'a Unit,
}

/// All that may happen on one tile.
#[derive(Default)]
struct Events<'a> {
    outcomes: Vec<&'a Outcome>,
    creations: Vec<&'a (Unit, f64)>,
}

impl<'a> PreviewPicture<'a> {
    /// The same preview always gives the same text.
    pub fn svg(&self) -> String {
        let (board, events) = (self.board, events(self.board.world, self.preview));
        let area: BTreeSet<Pos> = self.preview.area.iter().copied().collect();
        let wanted = area.iter().chain(events.keys()).chain([&self.caster.at]);
        let mut map = Canvas::new(Viewport::around(board.world.map(), wanted.copied()));
        let badges = badges::by_tile(&events);

        let ground = board.draw_ground(&mut map);
        overlay::highlight(&mut map, &badges);
        board.draw_pieces(&mut map, Some(self.caster.id));
        self.draw_area(&mut map, &area);
        self.draw_caster(&mut map);
        overlay::draw(&mut map, board.world, &badges);
        board.draw_city_names(&mut map);
        if map.view.tile >= LEAST_TILE_FOR_TOOLTIPS {
            for (&at, events) in &events {
                if let Some(rect) = map.view.rect(at) {
                    map.svg.tooltip(rect, &self.tooltip(at, events));
                }
            }
        }

        let sheet = Sheet {
            title: self.spell_name.to_owned(),
            tags: self.tags(),
            subtitles: self.subtitles(),
            panel: self.panel(&map, &badges),
            key: ground.entries(),
            map,
        };
        sheet.into_svg()
    }

    fn draw_area(&self, Canvas { svg, view, .. }: &mut Canvas, area: &BTreeSet<Pos>) {
        let (mut outside, mut outline) = (Path::default(), Path::default());
        for (at, rect) in view.tiles() {
            if !area.contains(&at) {
                outside.add_rect(rect);
                continue;
            }
            for side in Side::ALL {
                let beyond = side.beyond(self.board.world.map(), at);
                if !beyond.is_some_and(|near| area.contains(&near)) {
                    outline.add_line(side.ends(rect, 0.0));
                }
            }
        }
        svg.fill(&outside, PAPER, 0.5);
        for stroke in outline_strokes((view.tile / 16.0).clamp(1.5, 4.5)) {
            svg.stroke(&outline, stroke);
        }
    }

    fn draw_caster(&self, map: &mut Canvas) {
        let Some(tile) = map.view.rect(self.caster.at) else {
            return;
        };
        let (centre, size) = match map.view.detail() {
            Detail::Full => (tile.point(0.21, 0.21), tile.width * 0.42),
            _ => (tile.centre(), tile.width.clamp(20.0, 32.0)),
        };
        map.svg.symbol("caster", centre, size, INK);
        map.reserve(Rect::around(centre, size, size));
    }

    fn tags(&self) -> Vec<(String, &'static str)> {
        let state = self.preview.verdict.state;
        let colour = match state {
            Castability::Castable => "#1a7a4c",
            Castability::Unknown => "#96640a",
            Castability::Disabled | Castability::Hidden => "#b3321f",
        };
        let mut tags = vec![(state.to_string(), colour)];
        if let Some(samples) = self.preview.samples {
            tags.push((
                format!("sampled from {}", counted(samples, "cast")),
                FAINT_INK,
            ));
        }
        tags
    }

    fn subtitles(&self) -> Vec<String> {
        let Preview {
            verdict,
            delay,
            gaps,
            ..
        } = self.preview;
        let mut cast = format!(
            "Cast by {} at {}.",
            self.unit_name(self.caster),
            self.caster.at
        );
        if *delay > 0 {
            cast += &format!(" Lands after {}.", counted(*delay, "turn"));
        }
        let mut lines = vec![cast];
        if !verdict.reasons.is_empty() {
            lines.push(format!(
                "Why {}: {}.",
                verdict.state,
                verdict.reasons.join("; ")
            ));
        }
        if !gaps.is_empty() {
            lines.push("What its scripts would do is not shown.".to_owned());
        }
        if !self.preview.omitted_tags.is_empty() {
            lines.push(format!(
                "Not shown: {}.",
                self.preview.omitted_tags.join(", ")
            ));
        }
        lines
    }

    fn unit_name(&self, unit: &Unit) -> String {
        let labels = self.board.labels;
        format!("{}'s {}", labels.player(unit.owner), labels.unit(unit.id))
    }
}

/// What a picture of this preview would show on each tile.
pub fn badges_of(world: &dyn World, preview: &Preview) -> BTreeMap<Pos, badges::Badges> {
    badges::by_tile(&events(world, preview))
}

fn events<'a>(world: &dyn World, preview: &'a Preview) -> BTreeMap<Pos, Events<'a>> {
    let mut events: BTreeMap<Pos, Events> = BTreeMap::new();
    for outcome in &preview.outcomes {
        let at = match outcome.entity {
            Entity::Unit(id) => world.unit(id).map(|unit| unit.at),
            Entity::Tile(at) | Entity::City(at) => Some(at),
            Entity::Player(_) => None,
        };
        if let Some(at) = at {
            events.entry(at).or_default().outcomes.push(outcome);
        }
    }
    for creation @ (unit, _) in &preview.creations {
        events.entry(unit.at).or_default().creations.push(creation);
    }
    events
}

/// The area's outline, from the bottom up: it shows on light ground and on dark.
fn outline_strokes(width: f32) -> [Stroke<'static>; 2] {
    [
        Stroke::solid(WHITE, width * 1.2),
        Stroke::solid(INK, width * 0.7),
    ]
}

/// A chance that is short enough for a badge, and never rounds a doubt away.
fn whole_percent(chance: f64) -> String {
    match chance * 100.0 {
        1e-9..1.0 => "<1%".to_owned(),
        99.000_001..99.999_999 => ">99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

fn noun(entity: Entity) -> &'static str {
    match entity {
        Entity::Unit(_) => "unit",
        Entity::Tile(_) => "tile",
        Entity::City(_) => "city",
        Entity::Player(_) => "player",
    }
}
