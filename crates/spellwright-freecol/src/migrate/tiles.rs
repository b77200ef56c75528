//! Tile production: from one line per goods type to whole alternatives.
//!
//! In 2010 a level's line replaced the general line for the same goods. Today a level's entry hides
//! all general ones, so each level that differs anywhere is written out in full.

mod entries;
mod inherited;

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::Migrator;
use crate::Level;
use crate::load::attributes::Attributes;
use crate::load::sections::keeps_children;
use crate::load::tiles::{implied_centre, output};
use crate::model::limits::{self, count_outputs};
use crate::model::{Place, Production};
use entries::{Entry, entries};

pub const FOOD: &str = "model.goods.food";
/// What tiles have given in place of food since 0.10.
const GRAIN: &str = "model.goods.grain";
const LEVEL_MARK: &str = "production-level";
const LINE_ATTRIBUTES: [&str; 4] = ["goods-type", "value", "difficulty", "tile-production"];

impl Migrator<'_> {
    pub(super) fn migrate_tile(&mut self, tile: Element) {
        let id = tile.get("id").unwrap_or_default();
        let all = tile
            .children()
            .filter(|it| it.name().ends_with("production"));
        let all: Vec<Element> = all.collect();
        let live = all
            .rsplit(|it| it.is_true("delete"))
            .next()
            .unwrap_or_default();
        let (lines, modern): (Vec<Element>, Vec<Element>) =
            live.iter().partition(|it| is_flat(**it));
        modern.iter().for_each(|it| self.migrate_marks(*it));
        let adds_to_earlier = keeps_children(tile) && live.len() == all.len();
        if !adds_to_earlier {
            self.tiles.insert(id.clone(), Vec::new());
            self.modern_entries.remove(&id);
        }
        if let Some(entry) = modern.first() {
            self.modern_entries
                .insert(id.clone(), entry.name_location());
        }
        if lines.is_empty() {
            return;
        }

        let mut productions = self.inherited(&id, tile);
        let replaces_earlier = !productions.is_empty();
        productions.extend(lines.iter().filter_map(|it| self.read_line(*it)));
        if let Err(error) = limits::OUTPUTS.check(count_outputs(&productions), tile) {
            self.findings.push(error);
            return;
        }
        productions.extend(implied_centre(tile, &productions));
        self.food_to_grain(&mut productions);
        if let Some(secondary) = tile.attribute("secondary-goods") {
            self.rewrite.remove_attribute(secondary);
        }

        self.write_entries(&lines, &entries(&productions), replaces_earlier);
        self.count("tile types whose production is rewritten");
        let modern_entry = self.modern_entries.remove(&id);
        self.tiles.insert(id, productions);
        if let Some(place) = modern_entry {
            let message = "this tile mixes both dialects; its old lines are rewritten without regard to this entry";
            let warning = Diagnostic::warning("meaning-not-kept", place, message);
            self.findings
                .push(warning.with_help("look at the tile with `spellwright freecol resolve`"));
        }
    }

    /// An entry of today's shape may still name its place and level in an older way.
    fn migrate_marks(&mut self, entry: Element) {
        let level = self
            .production_level(entry)
            .or_else(|| entry.get("productionLevel"));
        let renames = [
            (
                &["colonyCenterTile"][..],
                "unattended",
                entry.get("colonyCenterTile"),
            ),
            (
                &["difficulty", "tile-production", "productionLevel"],
                LEVEL_MARK,
                level,
            ),
        ];
        for (old_names, name, value) in renames {
            let old = old_names.iter().find_map(|it| entry.attribute(it));
            if let Some((old, value)) = old.zip(value).filter(|_| entry.get(name).is_none()) {
                self.rewrite.replace_attribute(old, name, &value);
                self.count("attributes of production under today's names");
            }
        }
    }

    fn read_line(&mut self, line: Element) -> Option<Production> {
        let output = self.require(output(line))?;
        for unknown in line
            .attributes()
            .filter(|it| !LINE_ATTRIBUTES.contains(&it.name()))
        {
            let message = format!("`{}` meant nothing here, and is dropped", unknown.name());
            let place = line.locate(unknown.span());
            self.findings
                .push(Diagnostic::warning("meaning-not-kept", place, message));
        }
        Some(Production {
            place: match line.name() {
                "primary-production" => Place::Primary,
                "secondary-production" => Place::Secondary,
                _ => Place::WorkedGoods(output.goods.clone()),
            },
            level: self.production_level(line),
            outputs: vec![output],
            inputs: Vec::new(),
            location: line.location(),
        })
    }

    fn production_level(&mut self, line: Element) -> Option<String> {
        let Some(level) = self.named_level(line) else {
            return line.get("tile-production");
        };
        let is_twin =
            |it: &&Level| it.id != level.id && it.tile_production == level.tile_production;
        if let Some(twin) = self.levels.iter().find(is_twin) {
            let message = format!(
                "{} has the same `tileProduction` as {}, so this applies to both",
                twin.short_id(),
                level.short_id()
            );
            self.findings.push(Diagnostic::warning(
                "meaning-not-kept",
                line.location(),
                message,
            ));
        }
        level.tile_production
    }

    fn food_to_grain(&mut self, productions: &mut [Production]) {
        let has_grain = self.base.is_none_or(|base| {
            let goods = base.tables.others.get("goods-types");
            goods.is_some_and(|ids| ids.contains(GRAIN))
        });
        if self.is_rule_set || !has_grain {
            return;
        }
        for Production { place, outputs, .. } in productions {
            if *place == Place::WorkedGoods(FOOD.to_owned()) {
                *place = Place::WorkedGoods(GRAIN.to_owned());
            }
            for output in outputs.iter_mut().filter(|it| it.goods == FOOD) {
                output.goods = GRAIN.to_owned();
                self.count("lines whose food is now grain");
            }
        }
    }

    /// Each entry takes the place of a line that it came from, so that comments stay beside it.
    fn write_entries(&mut self, lines: &[Element], entries: &[Entry], replaces_earlier: bool) {
        let mut texts = vec![Vec::new(); lines.len()];
        if replaces_earlier {
            texts[0].push("<production delete=\"true\"/>".to_owned());
        }
        let first_centre = lines.iter().position(|it| it.name() != "production");
        for entry in entries {
            let is_source = |line: &Element| {
                entry
                    .outputs
                    .iter()
                    .any(|it| it.location == line.location())
            };
            let place = match entry {
                Entry {
                    is_centre: true, ..
                } => first_centre.unwrap_or(0),
                Entry { level: None, .. } => {
                    lines.iter().position(is_source).unwrap_or(lines.len() - 1)
                }
                _ => lines.len() - 1,
            };
            texts[place].extend(entry.lines());
        }
        for (line, text) in lines.iter().zip(texts) {
            self.rewrite.replace(*line, &text);
        }
    }
}

fn is_flat(element: Element) -> bool {
    element.name() != "production"
        || (element.children().next().is_none() && element.get("goods-type").is_some())
}
