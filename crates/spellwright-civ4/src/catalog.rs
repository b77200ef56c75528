//! Fills the engine's [`Catalog`] from a mod's info files.
//!
//! The files are parsed in parallel. Then all ids are defined, so that any entry may name any
//! other, and last the entries are read: one line per field in `units`, `places` and `players`.

mod files;
mod places;
mod players;
mod progress;
mod tags;
mod translator;
mod units;

use rayon::prelude::*;
use spellwright_core::{Catalog, Family, Id, Names, Table};
use spellwright_source::Diagnostic;

use crate::defines::Defines;
use crate::folder::ModFolder;
use crate::infos::{InfoFile, Infos};
use crate::text::Texts;
use tags::Tags;
pub use translator::Translator;
pub(crate) use translator::looks_like_a_key;

/// All that a mod defines apart from its spells.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The ids and their properties. A family whose file is absent is left open.
    pub catalog: Catalog,
    /// The global defines, of which the catalog holds only those that spells depend on.
    pub defines: Defines,
    /// The text, in the language that was asked for.
    pub translator: Translator,
    /// What was wrong with the info files, the defines and the text.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the catalog was read from, in which scripts look up the other tags.
    pub(crate) infos: Vec<(InfoFile<'static>, Infos)>,
}

/// Loads a mod's catalog, with display names in a language such as
/// [`ENGLISH`](crate::text::ENGLISH). An undefined id gets a warning and is dropped.
pub fn load(folder: &ModFolder, language: &str) -> Loaded {
    // Only names need the text, so its many files are parsed while one thread fills the catalog.
    let ((mut catalog, infos, defines, found), texts) =
        rayon::join(|| load_unnamed(folder), || Texts::load(folder));
    let diagnostics = [defines.diagnostics(), texts.diagnostics(), &found].concat();
    let translator = Translator::new(texts, language);
    for (family, infos) in &infos {
        name_ids(&mut catalog.names, *family, infos, &translator);
    }
    let files = files::ALL.iter().zip(infos);
    Loaded {
        infos: files
            .map(|(&(_, file), (_, infos))| (file, infos))
            .collect(),
        catalog,
        defines,
        translator,
        diagnostics,
    }
}

fn load_unnamed(folder: &ModFolder) -> (Catalog, Vec<(Family, Infos)>, Defines, Vec<Diagnostic>) {
    let load_infos = |&(family, file)| (family, Infos::load(folder, file));
    let files = files::ALL.par_iter().with_max_len(1);
    let (mut infos, defines): (Vec<_>, _) =
        rayon::join(|| files.map(load_infos).collect(), || Defines::load(folder));

    let (mut catalog, mut diagnostics) = (Catalog::default(), Vec::new());
    for (family, infos) in &mut infos {
        diagnostics.append(&mut infos.diagnostics);
        if !infos.present {
            catalog.names.leave_open(*family);
        }
        for entry in &infos.entries {
            catalog.names.define(*family, entry.id(), Some(""));
        }
    }
    read_entries(&mut catalog, &infos, &mut diagnostics);
    read_defines(&mut catalog, &defines, &mut diagnostics);
    read_yields(&mut catalog, folder, &mut diagnostics);
    read_builds(&mut catalog, folder, &mut diagnostics);
    (catalog, infos, defines, diagnostics)
}

fn name_ids(names: &mut Names, family: Family, infos: &Infos, translator: &Translator) {
    let name_tag = match family {
        Family::Civilization => "ShortDescription",
        _ => "Description",
    };
    for entry in &infos.entries {
        let written = entry.tag(name_tag).or_else(|| entry.tag("Description"));
        let name = written.and_then(|tag| translator.name(&tag.text()));
        names.define(family, entry.id(), name.as_deref());
    }
}

fn read_entries(it: &mut Catalog, infos: &[(Family, Infos)], diagnostics: &mut Vec<Diagnostic>) {
    let mut filler = Filler {
        infos,
        names: &mut it.names,
        diagnostics,
    };
    filler.fill(&mut it.bonuses, places::bonus);
    filler.fill(&mut it.buildings, places::building);
    filler.fill(&mut it.building_limits, places::building_limits);
    filler.fill(&mut it.civics, progress::civic);
    filler.fill(&mut it.civilizations, players::civilization);
    filler.fill(&mut it.culture_levels, places::culture_level);
    filler.fill(&mut it.features, places::feature);
    filler.fill(&mut it.game_speeds, players::game_speed);
    filler.fill(&mut it.improvements, places::improvement);
    filler.fill(&mut it.leaders, players::leader);
    filler.fill(&mut it.promotions, units::promotion);
    filler.fill(&mut it.religions, progress::religion);
    filler.fill(&mut it.routes, places::route);
    filler.fill(&mut it.techs, progress::tech);
    filler.fill(&mut it.terrains, places::terrain);
    filler.fill(&mut it.traits, players::leader_trait);
    filler.fill(&mut it.units, units::unit);
    filler.fill(&mut it.unit_limits, units::class_limits);
    filler.fill(&mut it.usual_buildings, |tags, usual| {
        *usual = tags.id("DefaultBuilding")
    });
    filler.fill(&mut it.usual_units, |tags, usual| {
        *usual = tags.id("DefaultUnit")
    });
    filler.fill(&mut it.votes, players::vote);
    filler.fill(&mut it.vote_sources, players::vote_source);
}

struct Filler<'a> {
    infos: &'a [(Family, Infos)],
    names: &'a mut Names,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Filler<'_> {
    fn fill<I: Id, T: Default>(&mut self, table: &mut Table<I, T>, read: fn(&mut Tags, &mut T)) {
        let of_family = self.infos.iter().filter(|(family, _)| *family == I::FAMILY);
        let entries = of_family.flat_map(|(_, infos)| &infos.entries);
        for (id, entry) in (0..).map(I::from_index).zip(entries) {
            let mut tags = Tags::of(entry, self.names, self.diagnostics);
            read(&mut tags, &mut table[id]);
        }
    }
}

fn read_defines(catalog: &mut Catalog, defines: &Defines, diagnostics: &mut Vec<Diagnostic>) {
    let constants = &mut catalog.defines;
    let maxima = &mut constants.max_tactics;
    for (name, constant) in [
        ("SPELL_RESIST_CHANCE_BASE", &mut constants.resist_base),
        ("SPELL_RESIST_CHANCE_MIN", &mut constants.resist_min),
        ("SPELL_RESIST_CHANCE_MAX", &mut constants.resist_max),
        ("MUTATION_CHANCE", &mut constants.mutation_chance),
        (
            "GLOBAL_COUNTER_LIMIT_DEFAULT",
            &mut constants.armageddon_base,
        ),
        (
            "GLOBAL_COUNTER_LIMIT_PER_PLAYER",
            &mut constants.armageddon_per_player,
        ),
        ("MAX_WITHDRAWAL_PROBABILITY", &mut maxima.withdrawal),
        ("MAX_INTERCEPTION_PROBABILITY", &mut maxima.interception),
        ("MAX_EVASION_PROBABILITY", &mut maxima.evasion),
    ] {
        *constant = defines.int(name).unwrap_or(*constant);
    }
    if let Some(most) = defines.int("NUM_SPELL_EFFECTS") {
        // Each effect may look at every other, and at every tile.
        const MOST_EFFECTS: usize = 500;
        constants.max_spell_effects = usize::try_from(most).unwrap_or(0).min(MOST_EFFECTS);
    }

    if let Some(kind) = defines.text("INVISIBLE_TYPE") {
        kind.clone_into(&mut constants.usual_invisibility);
    }
    constants.counts_summons_per_caster = defines
        .int("COUNT_SUMMONS_PER_CASTER")
        .is_some_and(|it| it != 0);

    let mut promotion = |names: &[&str]| {
        let (key, location) = names
            .iter()
            .filter_map(|name| defines.text(name).zip(defines.location(name)))
            .find(|(key, _)| !matches!(*key, "" | "NONE"))?;
        let warn = |unknown| diagnostics.push(tags::undefined(&unknown, location.clone()));
        catalog.names.resolve(key).map_err(warn).ok()
    };
    constants.commander_promotion =
        promotion(&["GREAT_COMMANDER_PROMOTION", "GREAT_GENERAL_PROMOTION"]);
    constants.hidden_nationality_promotion = promotion(&["HIDDEN_NATIONALITY_PROMOTION"]);
    constants.mutated_promotion = promotion(&["MUTATED_PROMOTION"]);
    constants.weapon_promotions =
        [1, 2, 3].map(|tier| promotion(&[&format!("WEAPON_PROMOTION_TIER{tier}")]));
}

/// Without the file, the base game's values stay.
fn read_yields(catalog: &mut Catalog, folder: &ModFolder, diagnostics: &mut Vec<Diagnostic>) {
    let mut infos = Infos::load(folder, files::YIELDS);
    diagnostics.append(&mut infos.diagnostics);
    let constants = &mut catalog.defines;
    for (kind, entry) in infos
        .entries
        .iter()
        .enumerate()
        .take(constants.hills_yields.len())
    {
        constants.hills_yields[kind] = entry.integer("iHillsChange", diagnostics);
        constants.lake_yields[kind] = entry.integer("iLakeChange", diagnostics);
        constants.least_city_yields[kind] = entry.integer("iMinCity", diagnostics);
    }
}

fn read_builds(catalog: &mut Catalog, folder: &ModFolder, diagnostics: &mut Vec<Diagnostic>) {
    let mut infos = Infos::load(folder, files::BUILDS);
    diagnostics.append(&mut infos.diagnostics);
    for entry in &infos.entries {
        let mut tags = Tags::of(entry, &mut catalog.names, diagnostics);
        if let Some(improvement) = tags.id("ImprovementType") {
            catalog.improvements[improvement].built_with = tags.id("PrereqTech");
        }
    }
}
