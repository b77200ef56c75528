use spellwright_core::language::EntityKind;
use spellwright_core::{Catalog, Id, PromotionId};
use spellwright_source::Diagnostic;

use crate::check::view::{SpellView, Tags};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A harmful effect hits the caster's own player, and that looks like an oversight.
    ///
    /// `bImmuneTeam` spares only the teammates. This is reported where they are spared and the player
    /// is not, where the effect reaches every player or the whole world, and where it hits everything
    /// on the caster's own tile, the caster included. A ring that hits all sides is taken to be meant.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_GLOBAL</TargetEntity>
    ///     <bImmuneTeam>1</bImmuneTeam>
    ///     <iChangeDisableResearch>5</iChangeDisableResearch>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <SpellEffects>
    ///   <SpellEffect>
    ///     <TargetEntity>ENTITY_GLOBAL</TargetEntity>
    ///     <bImmunePlayer>1</bImmunePlayer>
    ///     <bImmuneTeam>1</bImmuneTeam>
    ///     <iChangeDisableResearch>5</iChangeDisableResearch>
    ///   </SpellEffect>
    /// </SpellEffects>
    /// ```
    "harms-own-player", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for spell in context.effect_spells() {
        // An effect that spares enemies is aimed at one's own side.
        let is_open = |it: &&Tags| {
            !["bImmunePlayer", "bImmuneEnemy", "bCasterOnly"]
                .iter()
                .any(|tag| it.has(tag))
        };
        found.extend(
            spell
                .effects
                .iter()
                .filter(is_open)
                .filter_map(|it| report(spell, it, context.catalog())),
        );
    }
    found
}

fn report(spell: &SpellView, effect: &Tags, catalog: &Catalog) -> Option<Diagnostic> {
    let harm = effect
        .deeds()
        .map(|it| it.tag.name)
        .find(|it| is_harmful(effect, it, catalog))?;
    if effect.has("bImmuneTeam") {
        let message = format!("`{harm}` spares the caster's teammates, but not its own player");
        return Some(
            LINT.at(effect.place_of("bImmuneTeam"), message)
                .with_help("add `bImmunePlayer`"),
        );
    }
    let area = spell
        .tags
        .text("TargetType")
        .unwrap_or("SPELLTARGET_RADIUS");
    let is_wide = spell
        .tags
        .number("iRange")
        .map_or(spell.tags.has("TargetType"), |it| it > 0);
    let picks_its_victims =
        effect.settings.iter().map(|it| it.tag.name).any(|it| {
            it.ends_with("Prereqs") || it.starts_with("AffectedBy") || it == "bImmuneAlive"
        });
    let whom = match area {
        _ if effect.is_on(EntityKind::Player) => "the caster's own player",
        _ if picks_its_victims => return None,
        "SPELLTARGET_WORLD" if !effect.has("bCasterTileOnly") => "what the caster's own player has",
        "SPELLTARGET_RADIUS"
            if is_wide && effect.is_on(EntityKind::Unit) && !effect.has("bImmuneCasterTile") =>
        {
            "the caster itself"
        }
        _ => return None,
    };
    let found = LINT.at(effect.place_of(harm), format!("`{harm}` also hits {whom}"));
    Some(found.with_help("add `bImmunePlayer`, unless that is meant"))
}

fn is_harmful(effect: &Tags, deed: &str, catalog: &Catalog) -> bool {
    let number = effect.number(deed).unwrap_or(0);
    let is_a_curse = |&id: &u32| catalog.promotions[PromotionId::from_index(id)].ai_weight < 0;
    match deed {
        "bKill"
        | "iDamage"
        | "iImmobileTurns"
        | "bSetHasCasted"
        | "iChangeDisableProduction"
        | "iChangeDisableResearch" => number > 0,
        "iChangePopulation" => number < 0,
        "RemoveBuildingType" | "bDispelHelpful" => true,
        "AddPromotion" => effect.ids(deed).iter().flatten().all(is_a_curse),
        _ => false,
    }
}
