//! A preview in words and tables.

use std::collections::HashMap;

use spellwright_core::words::counted;
use spellwright_core::{Castability, Entity, Holder, Outcome};

use super::PreviewReport;
use crate::console::{BAD, BOLD, CAUTION, DIM, GOOD, paint, plain};
use crate::report::percent;
use crate::report::table::Table;

/// A world-wide spell can touch thousands of things, which nobody reads.
const MOST_ROWS: usize = 60;
const MOST_TILES_IN_A_ROW: usize = 6;

impl PreviewReport<'_> {
    pub fn text(&self, width: Option<u16>) -> Vec<String> {
        let situation = self.situation;
        let help = situation
            .game_mod
            .help(&situation.world, self.caster, self.spell);
        let mut heading = vec![format!(
            "{}, cast by {}",
            paint(BOLD, situation.names().name(self.spell)),
            plain(situation.introduce(self.caster))
        )];
        heading.extend(help.iter().flat_map(|line| wrapped(line, width)));

        let paragraphs = [
            heading,
            self.verdict(),
            self.terminal_map(),
            shortened(self.units(), width),
            shortened(self.others(), width),
            self.consequences(),
        ];
        let paragraphs: Vec<_> = paragraphs
            .into_iter()
            .filter(|lines| !lines.is_empty())
            .collect();
        paragraphs.join(&String::new())
    }

    fn verdict(&self) -> Vec<String> {
        let preview = self.preview;
        let mut lines = vec![match (preview.verdict.state, preview.is_exact()) {
            (Castability::Castable, true) => {
                format!("{} The odds are exact.", paint(GOOD, "Castable."))
            }
            (Castability::Castable, false) => paint(GOOD, "Castable."),
            (Castability::Unknown, _) => paint(CAUTION, "Whether it can be cast is unknown:"),
            (state, _) => paint(BAD, format!("Not castable ({state}):")),
        }];
        lines.extend(
            preview
                .verdict
                .reasons
                .iter()
                .map(|reason| plain(format!("  - {reason}"))),
        );
        lines.extend(preview.samples.map(|samples| {
            format!("The odds are sampled from {samples} casts: a script rolls dice, or the cases are too many.")
        }));
        let gaps = preview
            .gaps
            .iter()
            .map(ToString::to_string)
            .filter(|gap| !preview.verdict.reasons.contains(gap))
            .chain(
                preview
                    .omitted_tags
                    .iter()
                    .map(|tag| format!("what `{tag}` does is not shown")),
            );
        lines.extend(gaps.map(|gap| format!("{} {}", paint(CAUTION, "Incomplete:"), plain(gap))));
        lines
    }

    fn units(&self) -> Table {
        let mut table = Table::new(&[
            "At", "Unit", "Owner", "Resists>", "Damage>", "Mean>", "Dies>", "Changes",
        ]);
        let nonzero = |chance: f64| {
            if chance > 0.0 {
                percent(chance)
            } else {
                String::new()
            }
        };
        for outcome in self
            .outcomes()
            .into_iter()
            .filter(|it| matches!(it.entity, Entity::Unit(_)))
        {
            let (at, name) = self.situation.label(outcome.entity);
            let [range, mean, death] = outcome.damage().map_or_else(Default::default, |it| {
                let range = if it.min == it.max {
                    it.min.to_string()
                } else {
                    format!("{}–{}", it.min, it.max)
                };
                [range, format!("{:.1}", it.mean), nonzero(it.death)]
            });
            table.row([
                at,
                name,
                self.owner(outcome.entity),
                nonzero(outcome.resists),
                range,
                mean,
                death,
                self.changes(outcome),
            ]);
        }
        table
    }

    /// Tiles, cities, players, new units and events. Tiles that fare alike share a row.
    fn others(&self) -> Table {
        let mut rows: Vec<(Vec<String>, [String; 3])> = Vec::new();
        let mut first_with: HashMap<[String; 3], usize> = HashMap::new();
        let mut add = |at: String, cells: [String; 3], shares: bool| {
            let first = *first_with.entry(cells.clone()).or_insert(rows.len());
            if shares && first < rows.len() {
                rows[first].0.push(at);
            } else {
                rows.push((vec![at], cells));
            }
        };
        for outcome in self
            .outcomes()
            .into_iter()
            .filter(|it| !matches!(it.entity, Entity::Unit(_)))
        {
            let (at, name) = self.situation.label(outcome.entity);
            let is_tile = matches!(outcome.entity, Entity::Tile(_));
            let name = if is_tile { "tile".to_owned() } else { name };
            add(
                at,
                [name, self.owner(outcome.entity), self.changes(outcome)],
                is_tile,
            );
        }
        for alike in self
            .preview
            .creations
            .chunk_by(|a, b| a.0 == b.0 && percent(a.1) == percent(b.1))
        {
            let (unit, chance) = &alike[0];
            let name = format!(
                "{} × {}",
                alike.len(),
                self.situation.names().name(unit.unit_type)
            );
            let change = with_chance(
                format!("appears{}", self.situation.summon_details(unit)),
                *chance,
            );
            add(
                unit.at.to_string(),
                [name, self.owner(Entity::Player(unit.owner)), change],
                true,
            );
        }

        for (event, chance) in &self.preview.events {
            let (at, name) = self.situation.subject_of(event);
            let (name, owner, shares) = match event.subject() {
                Holder::Entity(tile @ Entity::Tile(_)) => {
                    ("tile".to_owned(), self.owner(tile), true)
                }
                Holder::Entity(entity) => (name, self.owner(entity), false),
                _ => (name, String::new(), false),
            };
            add(
                at,
                [
                    name,
                    owner,
                    with_chance(self.situation.tell(event).text, *chance),
                ],
                shares,
            );
        }

        let mut table = Table::new(&["At", "What", "Owner", "Changes"]);
        for (mut places, cells) in rows {
            if places.len() > MOST_TILES_IN_A_ROW {
                let more = places.drain(MOST_TILES_IN_A_ROW - 1..).count();
                places.push(format!("and {more} more"));
            }
            table.row([places.join(" ")].into_iter().chain(cells));
        }
        table
    }

    fn consequences(&self) -> Vec<String> {
        let (situation, preview) = (self.situation, self.preview);
        let mut lines = Vec::new();
        for &(team, chance) in &preview.wars {
            let war = format!(
                "War with {} (team {team}): {}",
                situation.team_name(team),
                percent(chance)
            );
            lines.push(paint(BAD, war));
        }
        let is_empty = preview.outcomes.is_empty()
            && preview.creations.is_empty()
            && preview.events.is_empty()
            && preview.is_exact();
        if preview.verdict.state == Castability::Castable && is_empty {
            lines.push("Its effects change nothing here.".to_owned());
        }
        if preview.miscast > 0.0 {
            let chance = percent(preview.miscast);
            lines.push(format!(
                "Miscast: {chance}. Then no gold is paid; the odds above allow for it."
            ));
        }
        if preview.delay > 0 && !is_empty {
            lines.push(format!(
                "It lands after {}, on whatever is there then.",
                counted(preview.delay, "turn")
            ));
        }
        for change in &preview.payment {
            let who = match change.entity() {
                Some(Entity::Unit(_)) => "The caster".to_owned(),
                _ => format!("{}:", situation.subject_of(change).1),
            };
            lines.push(plain(format!("{who} {}.", situation.tell(change).text)));
        }
        lines
    }

    fn owner(&self, entity: Entity) -> String {
        let owner = self.situation.owner(entity);
        owner
            .map(|it| {
                format!(
                    "{} ({})",
                    self.situation.player_name(it),
                    self.standing(it).word()
                )
            })
            .unwrap_or_default()
    }

    fn changes(&self, outcome: &Outcome) -> String {
        let tell = |(change, chance)| with_chance(self.situation.tell(change).text, chance);
        outcome
            .changes()
            .into_iter()
            .map(tell)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

fn with_chance(text: String, chance: f64) -> String {
    match percent(chance).as_str() {
        "100%" => text,
        chance => format!("{text} ({chance})"),
    }
}

fn shortened(mut table: Table, width: Option<u16>) -> Vec<String> {
    let dropped = table.truncate(MOST_ROWS);
    let mut lines = table.lines(width);
    lines.extend((dropped > 0).then(|| {
        paint(
            DIM,
            format!("… and {dropped} more; --format json has them all"),
        )
    }));
    lines
}

/// An indented line of help, broken between words.
fn wrapped(line: &str, width: Option<u16>) -> Vec<String> {
    let options = textwrap::Options::new(width.map_or(100, usize::from))
        .initial_indent("  ")
        .subsequent_indent("     ");
    textwrap::wrap(&plain(line), options)
        .into_iter()
        .map(|line| line.into_owned())
        .collect()
}
