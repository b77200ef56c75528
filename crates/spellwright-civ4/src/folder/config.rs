//! `spellwright.toml`: the settings that a mod carries with it.

mod relocate;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use spellwright_source::{Diagnostic, Location, Span};
use toml::Spanned;

use super::layer::Layer;
use crate::check::{Levels, Lint};

pub(super) const FILE_NAME: &str = "spellwright.toml";

/// The size of the largest TOML file. Its tree takes some hundred times as much.
pub(crate) const TOML_MEBIBYTES: usize = 1;

const MOST_LAYERS: usize = 100;

/// The file as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    base: Vec<Spanned<String>>,
    with: Option<Spanned<Vec<Spanned<String>>>>,
    lints: BTreeMap<Spanned<String>, Spanned<String>>,
    weights: BTreeMap<Spanned<String>, toml::Value>,
}

#[derive(Default)]
pub(super) struct Config {
    pub(super) base: Vec<Named>,
    pub(super) with: Vec<Named>,
    /// Where the whole list of those stands.
    pub(super) with_span: Option<Span>,
    pub(super) lints: Levels,
    pub(super) weights: Vec<Weight>,
}

/// A weight of the AI that a mod sets. Whether there is one of that name is for the AI to say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Weight {
    /// Such as `war` or `promotion.iCombatPercent`.
    pub name: String,
    /// Its value.
    pub value: f64,
    /// Where it, or its group, is named.
    pub location: Location,
}

/// Far beyond any sensible weight, and low enough that no sum of them overflows.
const LARGEST_WEIGHT: f64 = 1e9;

fn add_weights(
    name: &str,
    value: &toml::Value,
    location: &Location,
    all: &mut Vec<Weight>,
) -> Result<(), Diagnostic> {
    if let Some(group) = value.as_table() {
        return (group.iter())
            .try_for_each(|(tag, it)| add_weights(&format!("{name}.{tag}"), it, location, all));
    }
    let number = value.as_float().or(value.as_integer().map(|it| it as f64));
    let value = number
        .filter(|it| it.abs() <= LARGEST_WEIGHT)
        .ok_or_else(|| {
            let message = format!(
                "the weight `{name}` must be a number within ±{LARGEST_WEIGHT}, without quotes"
            );
            Diagnostic::error("bad-config", location.clone(), message)
        })?;
    all.push(Weight {
        name: name.to_owned(),
        value,
        location: location.clone(),
    });
    Ok(())
}

impl Config {
    /// Reads the mod's settings, which are empty if it has no such file.
    pub(super) fn read(own: &Layer) -> Result<Self, Diagnostic> {
        let Some(file) = own.file(FILE_NAME) else {
            return Ok(Self::default());
        };
        let source = file.source()?;
        source.require_at_most(TOML_MEBIBYTES)?;
        let written: Written = toml::from_str(source.text()).map_err(|error| {
            let location = Location::new(&source, error.span().unwrap_or_default());
            Diagnostic::error("bad-config", location, error.message())
        })?;

        let with = written.with.iter().flat_map(Spanned::get_ref);
        if let Some(excess) = written.base.iter().chain(with).nth(MOST_LAYERS) {
            let message = format!("this layer passes the limit of {MOST_LAYERS}");
            return Err(Diagnostic::error(
                "bad-config",
                Location::new(&source, excess.span()),
                message,
            ));
        }

        let folder = file.path().parent().unwrap_or(own.root());
        let named = |path: &Spanned<String>| Named {
            // The file travels with the mod, from Windows to other systems too.
            path: folder.join(path.get_ref().replace('\\', "/")),
            written_at: Some(Location::new(&source, path.span())),
        };
        let mut lints = Levels::default();
        for (code, level) in &written.lints {
            let refuse = |text: &Spanned<String>, message| {
                Diagnostic::error("bad-config", Location::new(&source, text.span()), message)
            };
            let lint = Lint::find(code.get_ref()).map_err(|it| refuse(code, it))?;
            lints.set(
                lint,
                level.get_ref().parse().map_err(|it| refuse(level, it))?,
            );
        }
        let mut weights = Vec::new();
        for (name, value) in &written.weights {
            add_weights(
                name.get_ref(),
                value,
                &Location::new(&source, name.span()),
                &mut weights,
            )?;
        }
        Ok(Self {
            lints,
            weights,
            base: written.base.iter().map(named).collect(),
            with: written
                .with
                .iter()
                .flat_map(Spanned::get_ref)
                .map(named)
                .collect(),
            with_span: written.with.map(|it| it.span().into()),
        })
    }
}

/// The path of a layer, and where it was asked for.
pub(super) struct Named {
    path: PathBuf,
    written_at: Option<Location>,
}

impl Named {
    /// A path that came from the caller rather than from the file.
    pub(super) fn given(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            written_at: None,
        }
    }

    /// Opens the path, blaming a failure on the setting that named it.
    pub(super) fn open<T>(
        &self,
        open: impl FnOnce(&Path) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        // Mistakes are quoted, so a mod must not have just any of the user's files read.
        let is_xml = self
            .path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("xml"));
        if let Some(location) = &self.written_at
            && self.path.is_file()
            && !is_xml
        {
            let message = "a layer must be a folder or an `.xml` file";
            return Err(Diagnostic::error("bad-config", location.clone(), message));
        }
        open(&self.path).map_err(|mut error| {
            if let Some(location) = &self.written_at {
                error.place = location.clone().into();
                error
                    .help
                    .get_or_insert_with(|| format!("paths are relative to `{FILE_NAME}`"));
            }
            error
        })
    }
}
