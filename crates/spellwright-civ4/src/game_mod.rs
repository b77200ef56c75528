//! A mod, loaded whole.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use spellwright_core::{Catalog, Engine, Ruleset, SpellId, UnitId, World};
use spellwright_scripts::{ImportCache, Library};
use spellwright_source::{Diagnostic, SourceFile};

use crate::catalog::{self, Translator};
use crate::defines::Defines;
use crate::folder::{Layers, ModFile, ModFolder};
use crate::infos::{InfoFile, Infos};
use crate::scenario::Scenario;
use crate::script_data::InfoTables;
use crate::spells::{self, SpellEntry};
use crate::text::ENGLISH;

/// A mod's rules and text, with what was wrong in its files. Whatever could be read is usable.
#[derive(Debug)]
pub struct Mod {
    folder: ModFolder,
    rules: Ruleset,
    defines: Defines,
    translator: Translator,
    spells: Vec<SpellEntry>,
    /// The tags that its schemas allow in a spell.
    declared: FxHashSet<String>,
    diagnostics: Vec<Diagnostic>,
    imports: ImportCache,
    tables: InfoTables,
}

impl Mod {
    /// Opens and loads the mod at `path`.
    ///
    /// # Errors
    /// Only if it cannot be opened at all. Mistakes within it become [`Mod::diagnostics`].
    pub fn open(path: &Path, layers: &Layers) -> Result<Self, Diagnostic> {
        ModFolder::open(path, layers).map(Self::load)
    }

    /// Loads an opened mod.
    pub fn load(folder: ModFolder) -> Self {
        Self::load_in(folder, ENGLISH)
    }

    /// Loads an opened mod with its names and text in a language such as `German`. English stands
    /// in where a translation is missing.
    pub fn load_in(folder: ModFolder, language: &str) -> Self {
        Self::load_with(folder, language, None)
    }

    /// The same mod with some spell files and scripts over it. Every id keeps its index, so both can
    /// be asked about one world.
    pub(crate) fn overlaid(&self, files: Vec<(String, String)>) -> Self {
        Self::load_with(
            self.folder.overlaid(files),
            ENGLISH,
            Some(self.rules.catalog().clone()),
        )
    }

    fn load_with(folder: ModFolder, language: &str, known: Option<Catalog>) -> Self {
        let (loaded, spell_infos) = rayon::join(
            || catalog::load(&folder, language),
            || Infos::load(&folder, InfoFile::SPELLS),
        );
        let mut rules = Ruleset::new(known.unwrap_or(loaded.catalog));
        let declared = spells::schema::declared_tags(&spell_infos, &folder);
        let spells = spells::load(&spell_infos, &mut rules, &loaded.translator, &|name| {
            declared.contains(name)
        });

        let mut diagnostics = [
            folder.diagnostics(),
            &loaded.diagnostics,
            &spell_infos.diagnostics,
        ]
        .concat();
        diagnostics.extend(
            spells
                .iter()
                .flat_map(|spell| spell.diagnostics.iter().cloned()),
        );
        Self {
            folder,
            rules,
            defines: loaded.defines,
            translator: loaded.translator,
            spells,
            declared,
            diagnostics,
            imports: ImportCache::default(),
            tables: InfoTables::new(
                loaded
                    .infos
                    .into_iter()
                    .chain([(InfoFile::SPELLS, spell_infos)]),
            ),
        }
    }

    /// Its files.
    pub fn folder(&self) -> &ModFolder {
        &self.folder
    }

    /// Its rules.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// Its rules, to add to.
    pub fn rules_mut(&mut self) -> &mut Ruleset {
        // Scripts look up ids as they are imported.
        self.imports = ImportCache::default();
        &mut self.rules
    }

    /// An engine for its rules, which runs its Python if it has any.
    pub fn engine(&self) -> Engine<'_> {
        Engine::new(&self.rules).with_scripts(self)
    }

    /// Its text.
    #[doc(hidden)]
    pub fn translator(&self) -> &Translator {
        &self.translator
    }

    /// Every spell in its files, in order, including those that are left out for an error.
    #[doc(hidden)]
    pub fn spells(&self) -> &[SpellEntry] {
        &self.spells
    }

    /// How a spell is written.
    #[doc(hidden)]
    pub fn spell(&self, id: SpellId) -> Option<&SpellEntry> {
        self.spells.iter().find(|spell| spell.id == id)
    }

    /// The tags of its own that its spells set, each with those spells, in order of appearance.
    #[doc(hidden)]
    pub fn foreign_tags(&self) -> Vec<(&str, Vec<SpellId>)> {
        let mut found: Vec<(&str, Vec<SpellId>)> = Vec::new();
        for (id, spell) in self.rules.spells() {
            for (name, _) in &spell.definition().foreign_tags {
                match found.iter_mut().find(|(known, _)| known == name) {
                    Some((_, spells)) => spells.push(id),
                    None => found.push((name, vec![id])),
                }
            }
        }
        found
    }

    /// The scenarios that come with it.
    pub fn scenario_files(&self) -> Vec<ModFile> {
        let folders = ["XML/Scenarios", "PrivateMaps"].iter();
        let files = folders.flat_map(|it| self.folder.files_under(it).unwrap_or_default());
        files
            .filter(|file| file.has_suffix(Scenario::SUFFIX))
            .collect()
    }

    /// Its Python files, unless neither it nor a base has a `python/` folder.
    #[doc(hidden)]
    pub fn script_library(&self) -> Option<&Library> {
        self.folder.script_library().map(Arc::as_ref)
    }

    pub(crate) fn import_cache(&self) -> &ImportCache {
        &self.imports
    }

    pub(crate) fn info_tables(&self) -> &InfoTables {
        &self.tables
    }

    pub(crate) fn defines(&self) -> &Defines {
        &self.defines
    }

    pub(crate) fn declared_spell_tags(&self) -> &FxHashSet<String> {
        &self.declared
    }

    /// What was wrong in its files.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A spell's help for one caster: the mod's own text, then the rule in words.
    pub fn help(&self, world: &dyn World, caster: UnitId, spell: SpellId) -> Vec<String> {
        let player = world.unit(caster).and_then(|unit| world.player(unit.owner));
        let level = player.and_then(|player| player.handicap);
        let key = self
            .rules
            .spell(spell)
            .and_then(|spell| spell.text("Help", level));
        let own = key
            .and_then(|key| self.translator.name(key))
            .unwrap_or_default();
        own.lines()
            .map(str::to_owned)
            .chain(self.engine().help(world, caster, spell))
            .collect()
    }

    /// Reads a scenario of this mod, with warnings about what had to be left out.
    ///
    /// # Errors
    /// At the first fault that the game would not get past.
    pub fn read_scenario(
        &mut self,
        file: &Arc<SourceFile>,
    ) -> Result<(Scenario, Vec<Diagnostic>), Diagnostic> {
        self.imports = ImportCache::default();
        Scenario::read(file, self.rules.catalog_mut(), &self.defines)
    }
}
