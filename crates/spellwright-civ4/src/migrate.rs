//! Rewrites legacy spells in the effect dialect.
//!
//! What is written is the definition that loading gives a legacy spell. Each new file is read back
//! and compared with that before it is handed out. Nothing here touches the disk.

mod entry;
mod print;
mod review;
mod schema;
mod standalone;

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use spellwright_core::language::SpellDefinition;
use spellwright_core::{Catalog, SpellId};
use spellwright_source::xml::{Document, Element, Rewrite};
use spellwright_source::{Diagnostic, Severity, SourceFile};

use crate::Mod;
use crate::folder::Origin;
use crate::infos::{Entry, InfoFile, Infos};
use crate::lift::Lift;
use crate::spells::{self, Dialect, SpellEntry, effect_dialect, legacy_dialect};
pub(crate) use schema::SCHEMA_HEADING;

/// What a migration would write, and what it does to each spell.
#[derive(Debug)]
#[non_exhaustive]
pub struct Migration {
    /// The changed and the new files, by paths that begin with the mod's root.
    pub files: Vec<Arc<SourceFile>>,
    /// One report for each spell that was asked for, in the mod's order.
    pub spells: Vec<SpellReport>,
    /// The errors in spell files, which may hide spells, and warnings of schemas left as they are.
    pub findings: Vec<Diagnostic>,
}

/// What a migration does to one spell.
#[derive(Debug)]
#[non_exhaustive]
pub struct SpellReport {
    /// The spell.
    pub id: SpellId,
    /// What becomes of it.
    pub result: SpellResult,
    /// The file that defines it afterwards.
    pub file: PathBuf,
    /// The tags that it gains for what the legacy dialect did without being asked.
    pub added_tags: Vec<&'static str>,
    /// Warnings that need a person, and notes on tags that did nothing.
    pub findings: Vec<Diagnostic>,
}

/// What becomes of a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpellResult {
    /// It is rewritten where it stands.
    Rewritten,
    /// It gets a file in `Spells/`, which replaces the entry that stays as it is.
    Copied,
    /// It is in the effect dialect already.
    Unchanged,
    /// It comes from a layer that is not part of the mod.
    Outside,
    /// It has an error, and stays as it is.
    Failed,
}

#[doc(hidden)]
impl Mod {
    /// Migrates every spell where it stands, with what [`Mod::lift`] made of its Python, and updates the schemas to match.
    ///
    /// # Errors
    /// If a file cannot be rewritten, or does not read back as the same rules.
    pub fn migrate(&self, lifts: &[Lift]) -> Result<Migration, Vec<Diagnostic>> {
        let mut migration = Migrator::new(self, false, lifts).run(self.spells())?;
        let in_spell_files = Infos::load(self.folder(), InfoFile::SPELLS).diagnostics;
        let is_error = |it: &Diagnostic| it.severity == Severity::Error;
        migration
            .findings
            .extend(in_spell_files.into_iter().filter(is_error));
        Ok(migration)
    }

    /// Whether a migration, of all spells or of `only` some, would rewrite this one.
    pub fn would_migrate(&self, spell: SpellId, only: bool) -> bool {
        self.spell(spell).is_some_and(|it| {
            matches!(
                result_of(it, only),
                SpellResult::Rewritten | SpellResult::Copied
            )
        })
    }

    /// Migrates some spells into `Spells/`, and leaves the files that the game reads alone.
    ///
    /// # Errors
    /// As for [`Mod::migrate`].
    pub fn migrate_only(
        &self,
        spells: &[SpellId],
        lifts: &[Lift],
    ) -> Result<Migration, Vec<Diagnostic>> {
        let chosen = self.spells().iter().filter(|it| spells.contains(&it.id));
        Migrator::new(self, true, lifts).run(chosen)
    }
}

struct Migrator<'a> {
    game_mod: &'a Mod,
    lifts: &'a [Lift],
    keeps_shared_files: bool,
    /// Translating takes in the ids of families whose files are absent.
    catalog: Catalog,
    /// The mod's own tags that need no wrapper.
    declared: &'a FxHashSet<String>,
    files: Vec<Arc<SourceFile>>,
    findings: Vec<Diagnostic>,
}

impl<'a> Migrator<'a> {
    fn new(game_mod: &'a Mod, keeps_shared_files: bool, lifts: &'a [Lift]) -> Self {
        Self {
            game_mod,
            lifts,
            keeps_shared_files,
            catalog: game_mod.rules().catalog().clone(),
            declared: game_mod.declared_spell_tags(),
            files: Vec::new(),
            findings: Vec::new(),
        }
    }

    fn run(
        mut self,
        spells: impl IntoIterator<Item = &'a SpellEntry>,
    ) -> Result<Migration, Vec<Diagnostic>> {
        let mut reports = Vec::new();
        let mut in_place: Vec<Element> = Vec::new();
        for spell in spells {
            let mut report = self.report(spell);
            match report.result {
                SpellResult::Rewritten => in_place.extend(self.versions(&spell.entry)),
                SpellResult::Copied => report.file = self.copy(&spell.entry)?,
                _ => {}
            }
            reports.push(report);
        }

        in_place.sort_by_key(|it| (it.document().file().path(), it.span()));
        for entries in in_place.chunk_by(|a, b| std::ptr::eq(a.document(), b.document())) {
            self.rewrite(entries)?;
            self.update_schema(entries[0].document());
        }
        Ok(Migration {
            files: self.files,
            spells: reports,
            findings: self.findings,
        })
    }

    fn report(&mut self, spell: &SpellEntry) -> SpellReport {
        let entry = &spell.entry;
        let result = result_of(spell, self.keeps_shared_files);
        let mut report = SpellReport {
            id: spell.id,
            result,
            file: entry.location().file.path().to_owned(),
            added_tags: Vec::new(),
            findings: Vec::new(),
        };
        if matches!(result, SpellResult::Rewritten | SpellResult::Copied) {
            let tags: Vec<Element> = entry.tags().collect();
            let translation = legacy_dialect::translate(&tags, &mut self.catalog);
            review::fill_in(&mut report, entry, translation);
        }
        report
    }

    /// The entry, and those in the mod that it replaces: they count again when a module is removed.
    fn versions(&self, entry: &'a Entry) -> Vec<Element<'a>> {
        let has_fragments = self.game_mod.folder().merges_modules();
        let stands_alone = |earlier: &&Entry| match earlier.origin() {
            Origin::Mod => true,
            Origin::Module => !has_fragments,
            _ => false,
        };
        let earlier = entry.replaced().iter().filter(stands_alone);
        let earlier = earlier.filter(|it| {
            !self.keeps_shared_files
                && entry.origin() != Origin::Spells
                && !it.is_damaged()
                && !effect_dialect::is_meant(it)
        });
        earlier.chain([entry]).map(Entry::element).collect()
    }

    fn copy(&mut self, entry: &Entry) -> Result<PathBuf, Vec<Diagnostic>> {
        let path = standalone::free_path(entry.id(), self.game_mod.folder(), &self.files);
        let (document, _) = Document::parse(SourceFile::from_text(&path, standalone::text(entry)));
        self.rewrite(&Vec::from_iter(
            spell_elements(&document).into_iter().take(1),
        ))?;
        Ok(path)
    }

    /// Rewrites entries of one file, which are in its order.
    fn rewrite(&mut self, entries: &[Element]) -> Result<(), Vec<Diagnostic>> {
        let Some(document) = entries.first().map(|it| it.document()) else {
            return Ok(());
        };
        let mut rewrite = Rewrite::new(document);
        let mut meant = Vec::new();
        for (place, element) in spell_elements(document).into_iter().enumerate() {
            if entries.contains(&element) {
                let tags: Vec<Element> = element.children().collect();
                let mut translation = legacy_dialect::translate(&tags, &mut self.catalog);
                self.lift(element, &mut translation.definition);
                entry::rewrite(
                    &mut rewrite,
                    &tags,
                    &translation,
                    &mut self.catalog.names,
                    self.declared,
                );
                if element.name() != InfoFile::SPELLS.entry {
                    rewrite.rename(element, InfoFile::SPELLS.entry);
                }
                meant.push((place, element, translation.definition));
            }
        }
        let file = rewrite.finish().map_err(|error| vec![error])?;
        self.verify(&file, &meant)?;
        self.files.push(file);
        Ok(())
    }

    /// An earlier version of a spell, which a module replaces, is lifted only if it is the same.
    fn lift(&mut self, element: Element, definition: &mut SpellDefinition) {
        let rules = self.game_mod.rules();
        let id = element
            .child("Type")
            .and_then(|it| rules.names().get::<SpellId>(&it.text()));
        let is_verified = |lift: &&Lift| {
            let compared = rules
                .spell(lift.id)
                .filter(|_| Some(lift.id) == id && lift.changes_the_spell());
            compared.is_some_and(|it| legacy_dialect::is_same(it.definition(), definition))
        };
        if let Some(lifted) = self
            .lifts
            .iter()
            .find(is_verified)
            .and_then(|it| it.applied_to(definition, &mut self.catalog.names))
        {
            *definition = lifted;
        }
    }

    fn verify(
        &mut self,
        file: &Arc<SourceFile>,
        meant: &[(usize, Element, SpellDefinition)],
    ) -> Result<(), Vec<Diagnostic>> {
        let (document, _) = Document::parse(SourceFile::decode(file.path(), file.to_bytes()));
        let written = spell_elements(&document);
        let mut errors = Vec::new();
        for (place, old, definition) in meant {
            let read_back = written
                .get(*place)
                .filter(|it| !it.is_damaged())
                .and_then(|element| {
                    let tags: Vec<Element> = element.children().collect();
                    let is_declared = |name: &str| self.declared.contains(name);
                    effect_dialect::read(&tags, &mut self.catalog.names, &is_declared).ok()
                });
            if !read_back.is_some_and(|(it, _)| legacy_dialect::is_same(&it, definition)) {
                let message =
                    "this spell would not read back as the same rule, so nothing is written";
                let error = Diagnostic::error("migration-differs", old.name_location(), message);
                errors.push(error.with_help("this is a fault in spellwright; please report it"));
            }
        }
        if errors.is_empty() {
            Ok(())
        } else {
            Err(errors)
        }
    }

    fn update_schema(&mut self, spells: &Document) {
        let found = spells::schema::file_of(spells, self.game_mod.folder());
        let is_due = |it: &crate::folder::ModFile| {
            matches!(it.origin(), Origin::Mod | Origin::Module)
                && !self.keeps_shared_files
                && self.files.iter().all(|done| done.path() != it.path())
                && self
                    .findings
                    .iter()
                    .all(|failed| failed.place.path() != it.path())
        };
        match found.filter(is_due).map(|it| schema::updated(&it)) {
            Some(Ok(file)) => self.files.extend(file),
            // The spells load without it, so it holds nothing up.
            Some(Err(error)) => {
                let message = format!("this schema is left as it is: {}", error.message);
                self.findings
                    .push(Diagnostic::warning(error.code, error.place, message));
            }
            None => {}
        }
    }
}

/// Whatever may be an entry: loading accepts one with a wrong name if it has a `Type`.
fn spell_elements(document: &Document) -> Vec<Element<'_>> {
    document
        .elements()
        .filter(|it| it.name() == InfoFile::SPELLS.entry || it.child("Type").is_some())
        .collect()
}

fn result_of(spell: &SpellEntry, keeps_shared_files: bool) -> SpellResult {
    let entry = &spell.entry;
    match entry.origin() {
        _ if spell.left_out => SpellResult::Failed,
        _ if spell.dialect == Dialect::Effects => SpellResult::Unchanged,
        Origin::With => SpellResult::Outside,
        Origin::Base if !keeps_shared_files => SpellResult::Outside,
        Origin::Spells => SpellResult::Rewritten,
        // Fragments cannot be merged into effects, so the whole goes to a file of its own.
        _ if keeps_shared_files || entry.is_merged() => SpellResult::Copied,
        _ => SpellResult::Rewritten,
    }
}
