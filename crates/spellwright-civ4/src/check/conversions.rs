//! Effects that turn one thing into another, and how they chain.

use spellwright_core::{Family, Names};
use spellwright_source::{Diagnostic, Location};

use super::Lint;
use super::view::{SpellView, Tags};

/// A tag that sets a field, with the filter on the same field.
pub struct Conversion {
    pub deed: &'static str,
    pub filter: &'static str,
    family: Family,
}

const fn conversion(deed: &'static str, filter: &'static str, family: Family) -> Conversion {
    Conversion {
        deed,
        filter,
        family,
    }
}

pub const CONVERSIONS: [Conversion; 6] = [
    conversion("ConvertTerrain", "TerrainOrPrereqs", Family::Terrain),
    conversion("ConvertFeature", "FeatureOrPrereqs", Family::Feature),
    conversion(
        "ConvertImprovement",
        "ImprovementOrPrereqs",
        Family::Improvement,
    ),
    conversion("ConvertBonus", "BonusOrPrereqs", Family::Bonus),
    conversion("ConvertPlot", "PlotTypeOrPrereqs", Family::Plot),
    conversion("ConvertUnitType", "UnitOrPrereqs", Family::UnitType),
];

/// Each rung of a ladder of promotions asks for the one below.
const LADDERS: [Conversion; 2] = [
    conversion("AddPromotion", "PromotionAndPrereqs", Family::Promotion),
    conversion("AddPromotion", "PromotionOrPrereqs", Family::Promotion),
];

/// Two effects, of which the later takes up what the earlier made.
pub struct Chain {
    pub is_in_a_cycle: bool,
    places: [Location; 2],
    middle: String,
    last: String,
}

pub fn chains(spell: &SpellView, names: &Names) -> Vec<Chain> {
    let mut found = Vec::new();
    let effects = &spell.effects;
    for kind in CONVERSIONS
        .iter()
        .chain(&LADDERS)
        .filter(|_| !spell.tags.has("bFirstEffectOnly"))
    {
        let name = |id: Option<u32>| {
            id.map_or_else(
                || format!("no {}", kind.family.noun()),
                |it| names.name_at(kind.family, it).to_owned(),
            )
        };
        for (index, first) in effects
            .iter()
            .enumerate()
            .filter(|(_, it)| kind.is_a_step(it) && !it.has("bFinal"))
        {
            let made = first.ids(kind.deed)[0];
            let follows = |&later: &usize| {
                let next = &effects[later];
                kind.next(next, made).is_some_and(|it| it != made)
                    && spell.analysis.may_overlap(index, later, kind.family)
            };
            if let Some(next) = (index + 1..effects.len())
                .find(follows)
                .map(|it| &effects[it])
            {
                found.push(Chain {
                    is_in_a_cycle: kind.leads_back(effects, made),
                    places: [first.place_of(kind.deed), next.place_of(kind.filter)],
                    middle: name(made),
                    last: name(next.ids(kind.deed)[0]),
                });
            }
        }
    }
    found
}

impl Conversion {
    /// It takes some values and not others. Whatever converts everything is a first stage by design.
    fn is_a_step(&self, effect: &Tags) -> bool {
        let filters: &[&str] = match self.family {
            Family::Promotion => &[
                "PromotionAndPrereqs",
                "PromotionOrPrereqs",
                "PromotionAndBlocks",
            ],
            _ => &[self.filter],
        };
        effect.ids(self.deed).len() == 1 && filters.iter().any(|it| effect.has(it))
    }

    /// What an effect makes of a value, if it takes it.
    fn next(&self, effect: &Tags, value: Option<u32>) -> Option<Option<u32>> {
        let made = effect.ids(self.deed).first().copied();
        made.filter(|_| effect.ids(self.filter).contains(&value))
    }

    fn leads_back(&self, effects: &[Tags], start: Option<u32>) -> bool {
        let mut reached = vec![start];
        let mut explored = 0;
        while let Some(&value) = reached.get(explored) {
            for made in effects
                .iter()
                .filter_map(|it| self.next(it, value))
                .filter(|&it| it != value)
            {
                if made == start {
                    return true;
                }
                if !reached.contains(&made) {
                    reached.push(made);
                }
            }
            explored += 1;
        }
        false
    }
}

impl Chain {
    pub fn report(self, lint: &Lint, help: &str) -> Diagnostic {
        let Self {
            places: [first, next],
            middle,
            last,
            ..
        } = self;
        let message = format!("what gets {middle} here goes on to {last} in the same cast");
        lint.at(first, message)
            .with_related(next, "this effect takes it up")
            .with_help(help)
    }
}
