//! Today's `<production>` entries for a tile's flat lines.

use spellwright_core::difficulty::resolve;
use spellwright_source::xml::escape;

use super::LEVEL_MARK;
use crate::model::{Output, Place, Production};

/// A `<production>` to be written.
pub struct Entry {
    pub is_centre: bool,
    pub level: Option<String>,
    pub outputs: Vec<Output>,
}

/// The general entries of the centre and of workers, and those of each level that differs.
pub fn entries(productions: &[Production]) -> Vec<Entry> {
    let mut levels = vec![None];
    for production in productions {
        if !levels.contains(&production.level) {
            levels.push(production.level.clone());
        }
    }
    let mut entries = Vec::new();
    for is_centre in [true, false] {
        let general = outputs_at(productions, is_centre, None);
        for level in &levels {
            let outputs = outputs_at(productions, is_centre, level.as_deref());
            let is_needed = match level {
                None => !outputs.is_empty(),
                Some(_) => !amounts(&outputs).eq(amounts(&general)),
            };
            let entry = |outputs| Entry {
                is_centre,
                level: level.clone(),
                outputs,
            };
            if is_needed && (is_centre || outputs.is_empty()) {
                entries.push(entry(outputs));
            } else if is_needed {
                entries.extend(outputs.into_iter().map(|it| entry(vec![it])));
            }
        }
    }
    entries
}

fn amounts(outputs: &[Output]) -> impl Iterator<Item = (&str, i32)> {
    outputs.iter().map(|it| (it.goods.as_str(), it.amount))
}

fn outputs_at(productions: &[Production], is_centre: bool, level: Option<&str>) -> Vec<Output> {
    let mut winners = resolve(productions, level);
    winners.retain(|it| matches!(it.place, Place::WorkedGoods(_)) != is_centre);
    winners.sort_by_key(|it| it.place == Place::Secondary);
    let mut outputs: Vec<Output> = Vec::new();
    for output in winners.iter().flat_map(|it| &it.outputs) {
        // A centre whose two goods are the same gives both amounts.
        match outputs.iter_mut().find(|it| it.goods == output.goods) {
            Some(earlier) => earlier.amount = earlier.amount.saturating_add(output.amount),
            None => outputs.push(output.clone()),
        }
    }
    outputs
}

impl Entry {
    pub fn lines(&self) -> Vec<String> {
        let place = if self.is_centre {
            " unattended=\"true\""
        } else {
            ""
        };
        let mark = |level: &String| format!(" {LEVEL_MARK}=\"{}\"", escape(level));
        let level = self.level.as_ref().map(mark).unwrap_or_default();
        let mut lines = vec![format!("<production{place}{level}>")];
        lines.extend(amounts(&self.outputs).map(|(goods, amount)| {
            format!(
                "\t<output goods-type=\"{}\" value=\"{amount}\"/>",
                escape(goods)
            )
        }));
        lines.push("</production>".to_owned());
        lines
    }
}
