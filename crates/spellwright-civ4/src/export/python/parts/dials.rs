//! The parts that set or change a number.

use super::{Writer, deed};
use crate::export::python::code::Code;
use crate::export::python::filters;

/// The numbers that effects turn, each with its least value and its setter. In that, `{new}` is the
/// new value and `{by}` the change.
#[rustfmt::skip]
const DIALS: &[(&str, Option<i32>, &str)] = &[
    ("Damage", Some(0), "setDamage(it, {new})"),
    ("Level", Some(1), "it.unit.setLevel({new})"),
    ("Experience", Some(0), "it.unit.setExperience({new}, -1)"),
    ("Duration", Some(0), "it.unit.setDuration({new})"),
    ("ImmobileTimer", Some(0), "it.unit.setImmobileTimer({new})"),
    ("Strength", None, "it.unit.setBaseCombatStr({new})"),
    ("Defence", None, "it.unit.setBaseCombatStrDefense({new})"),
    ("FortifyTurns", None, "it.unit.setFortifyTurns({new})"),
    ("FreePromotionPicks", None, "it.unit.changeFreePromotionPick({by})"),
    ("Population", Some(1), "it.city.setPopulation({new})"),
    ("AngerTurns", None, "it.city.changeHurryAngerTimer({by})"),
    ("HappinessTurns", None, "it.city.changeHappinessTimer({by})"),
    ("DisorderTurns", Some(0), "it.city.setOccupationTimer({new})"),
    ("Food", None, "it.city.changeFood({by})"),
    ("Production", None, "it.city.changeProduction({by})"),
    ("Culture", None, "it.city.changeCulture(it.owner(), {by}, True)"),
    ("Gold", None, "it.player.changeGold({by})"),
    ("GoldenAgeTurns", None, "it.player.changeGoldenAgeTurns({by})"),
    ("Sanctuary", None, "it.player.changeSanctuaryTimer({by})"),
    ("DisableProduction", Some(0), "it.player.changeDisableProduction({by})"),
    ("DisableResearch", Some(0), "it.player.changeDisableResearch({by})"),
    ("DisableSpellcasting", Some(0), "it.player.changeDisableSpellcasting({by})"),
    ("GreatPeople", None, "it.player.setGreatPeopleCreated({new})"),
    ("GreatPeopleCost", None, "it.player.setGreatPeopleThresholdModifier({new})"),
    ("CivCounter", None, "it.player.setCivCounter({new})"),
];

impl Writer<'_> {
    pub(super) fn rolled(&self, least: i32) -> String {
        match self.tags.number("iRandomAmount") {
            Some(sides @ 2..) => format!("it.cast.roll({least}, {sides})"),
            _ => least.to_string(),
        }
    }

    pub(super) fn dial(&self, tag: &str) -> Option<Code> {
        let is_change = !tag.starts_with("iSet");
        let stem = if tag == "iHeal" {
            "Damage"
        } else {
            tag.strip_prefix("iSet").or(tag.strip_prefix("iChange"))?
        };
        let &(_, floor, mut setter) = DIALS.iter().find(|it| it.0 == stem)?;
        if tag == "iChangeExperience" {
            // Only this asks whether the unit can learn.
            setter = "it.unit.changeExperience({by}, -1, False, False, False)";
        }
        let (old, least) = (filters::number(stem)?, self.tags.number(tag)?);
        let is_scaled = stem.starts_with("Disable") || stem == "Sanctuary";
        // The proposal's own tags take no roll.
        let is_fixed = stem.starts_with("Disable") || tag == "iChangePopulation";
        let mut amount = if is_fixed {
            least.to_string()
        } else {
            self.rolled(least)
        };
        let spread = if is_fixed {
            0
        } else {
            self.tags.number("iRandomAmount").unwrap_or(1).max(1) - 1
        };
        let (mut least, mut most) = (i64::from(least), i64::from(least) + i64::from(spread));
        if tag == "iHeal" {
            (amount, least, most) = (format!("-{amount}").replace("--", ""), -most, -least);
        }
        if is_scaled {
            amount = format!("scaledTurns({amount})");
        }

        let floor = floor.filter(|&it| least < if is_change { 0 } else { it.into() });
        let floored =
            |value: String| floor.map_or(value.clone(), |it| format!("max({it}, {value})"));
        let (new, by) = match (is_change, floor) {
            (false, _) => (
                floored(amount.clone()),
                format!("{} - {old}", floored(amount.clone())),
            ),
            (true, None) => (format!("{old} + {amount}"), amount.clone()),
            (true, Some(floor)) => (
                floored(format!("{old} + {amount}")),
                format!("max({amount}, {floor} - {old})"),
            ),
        };
        let mut conditions = Vec::new();
        match floor {
            _ if !is_change => {
                conditions.extend((least == most).then(|| format!("{old} != {new}")))
            }
            _ if (least, most) == (0, 0) => conditions.push("False".to_owned()),
            Some(floor) if most <= 0 => conditions.push(format!("{old} > {floor}")),
            _ => {}
        }
        conditions.extend((is_scaled && least == most).then(|| format!("{amount} != 0")));
        let action = setter.replace("{new}", &new).replace("{by}", &by);
        Some(deed(
            action.replace("+ -", "- ").replace(", 0 - it", ", -it"),
            conditions,
        ))
    }
}
