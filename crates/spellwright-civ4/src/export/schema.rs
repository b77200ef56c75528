//! The tags that the game's schema allows in a spell, and the schema as it was before `migrate`.

use std::sync::Arc;

use spellwright_source::xml::{Document, Element};
use spellwright_source::{Edit, SourceFile, Span};

use crate::Mod;
use crate::infos::InfoFile;
use crate::migrate::SCHEMA_HEADING;
use crate::spells::schema::{self, USUAL_NAME, element_type};

/// More Naval AI's, for a mod that brings no schema.
const USUAL_ORDER: &str = "Type Description Civilopedia Strategy Help PromotionPrereq1 PromotionPrereq2 \
    UnitPrereq UnitClassPrereq UnitCombatPrereq UnitInStackPrereq BuildingPrereq BuildingClassOwnedPrereq \
    CivilizationPrereq FeatureOrPrereq1 FeatureOrPrereq2 ImprovementPrereq PromotionInStackPrereq \
    ReligionPrereq StateReligionPrereq TechPrereq VotePrereq bAllowAI bAllowAuto bAllowAutomateTerrain \
    bAdjacentToWaterOnly bCasterMustBeAlive bCasterNoDuration bCausesWar bGlobal bInBordersOnly bInCityOnly \
    iAIWeight iCasterMinLevel bDisplayWhenDisabled bHasCasted bIgnoreHasCasted bResistable iRange \
    iResistModify iDamage iDamageLimit DamageType AddPromotionType1 AddPromotionType2 AddPromotionType3 \
    RemovePromotionType1 RemovePromotionType2 RemovePromotionType3 bBuffCasterOnly ConvertUnitType \
    CreateBuildingType CreateFeatureType CreateImprovementType SpreadReligion CreateUnitType iCreateUnitNum \
    bCopyCastersPromotions bPermanentUnitCreate bImmobileUnitCreate CreateUnitPromotion bImmuneTeam \
    bImmuneNeutral bImmuneEnemy bImmuneFlying bImmuneNotAlive bAbility bDispel bPush bRemoveHasCasted \
    bSacrificeCaster bNoInterruptUnitCycling iChangePopulation iCost iDelay iImmobileTurns iMiscastChance \
    PyMiscast PyResult PyRequirement PyHelp Effect Sound HotKey bAltDown bShiftDown bCtrlDown bGraphicalOnly \
    iHotKeyPriority Button iOrderPriority";

pub(super) struct Schema {
    order: Vec<String>,
    /// Whether it is the mod's own. If not, any tag may be.
    pub is_known: bool,
}

impl Schema {
    pub fn of(game_mod: &Mod) -> Self {
        let folder = game_mod.folder();
        let main = folder.file(&super::entries::main_path());
        let file = match main.and_then(|it| it.document(&mut Vec::new())) {
            Some(spells) => schema::file_of(&spells, folder),
            None => folder.file(&format!("XML/Units/{USUAL_NAME}")),
        };
        let source = file.and_then(|it| it.source().ok());
        let original = source.map(|it| Document::parse(restored(&it).unwrap_or(it)).0);
        let declared = (original.as_ref())
            .and_then(|it| element_type(it, InfoFile::SPELLS.entry))
            .map(schema::children);
        Self {
            is_known: declared.is_some(),
            order: declared.unwrap_or_else(|| USUAL_ORDER.split(' ').map(str::to_owned).collect()),
        }
    }

    pub fn allows(&self, tag: &str) -> bool {
        !self.is_known || self.order.iter().any(|it| it == tag)
    }

    /// A tag's place. One that is not listed comes last.
    pub fn rank(&self, tag: &str) -> usize {
        self.order
            .iter()
            .position(|it| it == tag)
            .unwrap_or(usize::MAX)
    }
}

/// A schema without what `migrate` has added to it, unless there is nothing of that.
pub(super) fn restored(file: &Arc<SourceFile>) -> Option<Arc<SourceFile>> {
    let (document, _) = Document::parse(Arc::clone(file));
    let spell = element_type(&document, InfoFile::SPELLS.entry)?;
    let headings = document.comments().filter(|it| it.text == SCHEMA_HEADING);
    let space_before = |offset: usize| file.text()[..offset].trim_end().len();
    let mut edits = Vec::new();
    for heading in headings.map(|it| it.span) {
        if heading.end <= spell.span().start {
            edits.push(Edit::delete(Span::new(heading.start, spell.span().start)));
        } else if spell.span().contains(heading) {
            let end = spell.children().map(Element::span).last()?.end;
            edits.push(Edit::delete(Span::new(space_before(heading.start), end)));
            let order = spell.attribute("order").map(|it| it.span());
            edits.extend(order.map(|it| Edit::delete(Span::new(space_before(it.start), it.end))));
        }
    }
    (!edits.is_empty()).then(|| file.edited(&edits).ok())?
}
