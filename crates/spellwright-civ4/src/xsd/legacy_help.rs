//! What the tags mean that the legacy dialect does not share with the effect dialect.

#[rustfmt::skip]
const HELP: &[(&str, &str)] = &[
    ("bAllowAI", "The AI may choose it. The default is 0."),
    ("bHasCasted", "The same, but the default is 0."),
    ("BuildingClassOwnedPrereq", "A teammate's building counts too."),
    ("iRange", "How far from the caster it reaches. The default is 0."),
    ("bCausesWar", "A human player is warned that it may start a war. It declares none."),
    ("bResistable", "Units may resist it."),
    ("bBuffCasterOnly", "It adds and removes promotions on the caster alone."),
    ("bImmuneTeam", "It spares the caster's whole team."),
    ("bImmuneNeutral", "It spares other teams that are at peace with the caster's."),
    ("bImmuneEnemy", "It spares teams at war with the caster's."),
    ("bImmuneFlying", "It spares flying units."),
    ("bImmuneNotAlive", "It spares units that are not alive."),
    ("AddPromotionType", "Adds this promotion to units. Slots 2 and 3 need slot 1."),
    ("RemovePromotionType", "Removes this promotion from units. Slots 2 and 3 need slot 1."),
    ("bDispel", "Dispels the helpful promotions of enemies and the harmful ones of all others."),
    ("iDamage", "Deals about this much damage to the units around the caster."),
    ("iDamageLimit", "The damage never takes a unit's total past this. The default is 0."),
    ("DamageType", "The kind of damage."),
    ("iImmobileTurns", "Immobilises the units around the caster for this many turns."),
    ("bPush", "Pushes the units around the caster away, except from cities."),
    ("bRemoveHasCasted", "The caster may cast again this turn."),
    ("bSacrificeCaster", "The caster dies."),
    ("ConvertUnitType", "Upgrades the caster to this type."),
    ("CreateUnitType", "Summons units of this type."),
    ("iCreateUnitNum", "How many units it summons."),
    ("bPermanentUnitCreate", "The summons stay, but each caster supports only one."),
    ("bImmobileUnitCreate", "The summons cannot act this turn."),
    ("bCopyCastersPromotions", "The summons get the caster's promotions."),
    ("CreateUnitPromotion", "The summons get this promotion."),
    ("CreateBuildingType", "Adds this building to the caster's city."),
    ("SpreadReligion", "Spreads this religion to the caster's city."),
    ("iChangePopulation", "Changes the size of the caster's city."),
    ("CreateFeatureType", "Puts this feature on the caster's tile."),
    ("CreateImprovementType", "Puts this improvement on the caster's tile."),
    ("bRemoveInvalidFeature", "The game never uses it."),
    ("PyResult", "The Python call that runs when it is cast."),
];

/// The numbered slots of a tag share their help.
pub fn of(name: &str) -> Option<&'static str> {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    let found = HELP.iter().find(|(tag, _)| *tag == stem);
    found.map(|(_, help)| *help)
}

#[cfg(test)]
mod tests {
    use crate::spells::legacy_dialect::tags;

    #[test]
    fn every_legacy_tag_has_help() {
        for (name, _) in tags::changed() {
            assert!(super::of(name).is_some(), "{name}");
        }
    }
}
