//! What a tile with `preserve` already has, in the flat form that its old lines are laid over.

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use crate::migrate::Migrator;
use crate::model::{Output, Place, Production, dropped_inputs};
use crate::resolve::alternative_rows;
use crate::{Kind, Rules, Value};

impl Migrator<'_> {
    pub(super) fn inherited(&mut self, id: &str, tile: Element) -> Vec<Production> {
        match (self.tiles.get(id), self.base) {
            (Some(earlier), _) => earlier.clone(),
            (None, Some(base)) => {
                self.findings.extend(dropped_inputs(&base.tables, id));
                flattened(base, id)
            }
            (None, None) if self.is_rule_set => Vec::new(),
            (None, None) => {
                let message = format!("this changes the production that `{id}` has in a rule set");
                let error = Diagnostic::error("needs-rules", tile.name_location(), message);
                self.findings
                    .push(error.with_help("name that rule set with --rules"));
                Vec::new()
            }
        }
    }
}

/// The tile's general lines, and a line for each place where a level differs from them.
fn flattened(base: &Rules, id: &str) -> Vec<Production> {
    let amounts = |production: &Production| {
        let outputs = production.outputs.iter();
        outputs
            .map(|it| (it.goods.clone(), it.amount))
            .collect::<Vec<_>>()
    };
    let general = lines_at(base, id, None);
    let mut lines = general.clone();
    for level in base
        .levels()
        .iter()
        .filter_map(|it| it.tile_production.clone())
    {
        let own = lines_at(base, id, Some(level.clone()));
        let hidden = general
            .iter()
            .filter(|it| own.iter().all(|own| own.place != it.place));
        lines.extend(hidden.map(|line| Production {
            level: Some(level.clone()),
            outputs: Vec::new(),
            ..line.clone()
        }));
        let is_general = |own: &Production| {
            general
                .iter()
                .any(|it| it.place == own.place && amounts(it) == amounts(own))
        };
        lines.extend(own.into_iter().filter(|own| !is_general(own)));
    }
    lines
}

fn lines_at(base: &Rules, id: &str, level: Option<String>) -> Vec<Production> {
    let tile = base.tables.tiles.get(id).filter(|it| it.is_listed);
    let mut rows = tile.map_or_else(Vec::new, |it| {
        alternative_rows(id, &it.content, level.as_deref())
    });
    // The first of a centre's outputs is its primary goods, and all others are secondary.
    rows.sort_by(|a, b| (a.source.span, &a.key).cmp(&(b.source.span, &b.key)));
    let mut lines: Vec<Production> = Vec::new();
    for row in rows {
        let Value::Amount(amount) = row.value else {
            continue;
        };
        let place = match row.key.kind {
            Kind::Centre if lines.iter().any(|it| it.place == Place::Primary) => Place::Secondary,
            Kind::Centre => Place::Primary,
            _ => Place::WorkedGoods(row.key.item.clone()),
        };
        let output = Output {
            goods: row.key.item,
            amount,
            location: row.source.clone(),
        };
        match lines.iter_mut().find(|it| it.place == place) {
            Some(line) => line.outputs.push(output),
            None => lines.push(Production {
                place,
                level: level.clone(),
                outputs: vec![output],
                inputs: Vec::new(),
                location: row.source,
            }),
        }
    }
    lines
}
