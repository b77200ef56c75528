//! Loading a mod, and its ids.

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::ptr;

use spellwright_ai::Weights;
use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::{Detail, Family, Names};
use spellwright_source::Style;

use crate::errors::*;
use crate::values::{SwTextVisitor, c_text, read_text};

/// The version of this header. A library serves every header up to its own.
pub const SW_VERSION: c_int = 1;

/// A mod's rules, with its scripts.
pub struct SwRules {
    pub(crate) game_mod: Mod,
    pub(crate) weights: Weights,
    detail_names: Vec<CString>,
}

impl SwRules {
    pub(crate) fn names(&self) -> &Names {
        self.game_mod.rules().names()
    }

    pub(crate) fn detail_name(&self, detail: Detail) -> *const c_char {
        self.detail_names[detail as usize].as_ptr()
    }

    fn load(folder: &Path, layers: &Layers) -> Fallible<Self> {
        let refuse = |error: &dyn std::error::Error| SwError::new(SW_CANNOT_LOAD, error);
        // These threads end with the loading, so that a host can unload the library.
        let game_mod = rayon::ThreadPoolBuilder::new()
            .build_scoped(rayon::ThreadBuilder::run, |pool| {
                pool.install(|| Mod::open(folder, layers))
            })
            .map_err(|it| refuse(&it))?
            .map_err(|it| refuse(&it))?;
        let mut weights = Weights::default();
        for written in game_mod.folder().weights() {
            weights
                .set(&written.name, written.value)
                .map_err(|it| refuse(&it))?;
        }
        let detail_names = Detail::ALL.iter().map(|it| c_text(&it.name())).collect();
        Ok(Self {
            game_mod,
            weights,
            detail_names,
        })
    }
}

/// The newest `SW_VERSION` that this library serves.
#[unsafe(no_mangle)]
pub extern "C" fn sw_version() -> c_int {
    SW_VERSION
}

/// Loads the mod in `folder`, over the base game in `base` unless that is null. Pass `SW_VERSION` as
/// `version`. A mistake within the mod is no error: see `sw_rules_problems`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_rules_load(
    version: c_int,
    folder: *const c_char,
    base: *const c_char,
    rules: *mut *mut SwRules,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        guard(error, || {
            let rules = required(Out::at(rules), "rules")?;
            rules.set(ptr::null_mut());
            if !(1..=SW_VERSION).contains(&version) {
                let message =
                    format!("this library serves versions 1 to {SW_VERSION}, not {version}");
                return Err(SwError::new(SW_BAD_VERSION, message));
            }
            let base = (!base.is_null()).then(|| text(base, "base")).transpose()?;
            let layers = Layers {
                base: Vec::from_iter(base.map(PathBuf::from)),
                with: Vec::new(),
            };
            let loaded = SwRules::load(Path::new(text(folder, "folder")?), &layers)?;
            rules.set(Box::into_raw(Box::new(loaded)));
            Ok(())
        })
    }
}

/// Frees rules, unless they are null.
#[unsafe(no_mangle)]
pub extern "C" fn sw_rules_free(rules: Option<Box<SwRules>>) {
    drop(rules);
}

/// Visits what was wrong in the mod's files, each with its place. A spell with an error is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_rules_problems(
    rules: Option<&SwRules>,
    visit: SwTextVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        guard(error, || {
            let (game_mod, visit) = (
                &required(rules, "rules")?.game_mod,
                required(visit, "visit")?,
            );
            for problem in game_mod.diagnostics() {
                visit(
                    context,
                    c_text(&problem.render(game_mod.folder().root(), Style::Plain)).as_ptr(),
                );
            }
            Ok(())
        })
    }
}

/// Finds the id of a key such as "PROMOTION_HASTED". A family is named by its usual prefix, such as
/// "PROMOTION_".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_rules_id(
    rules: Option<&SwRules>,
    family: *const c_char,
    key: *const c_char,
    id: *mut c_int,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        guard(error, || {
            let (family, key) = (find_family(family)?, text(key, "key")?);
            let unknown = || {
                SwError::new(
                    SW_BAD_ARGUMENT,
                    format!("there is no {} `{key}`", family.noun()),
                )
            };
            let index = required(rules, "rules")?
                .names()
                .index(family, key)
                .ok_or_else(unknown)?;
            required(Out::at(id), "id")?.set(index as c_int);
            Ok(())
        })
    }
}

/// The same, but a family whose file neither the mod nor its base has takes in a new key. No other
/// thread may use the rules meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_rules_add_id(
    rules: Option<&mut SwRules>,
    family: *const c_char,
    key: *const c_char,
    id: *mut c_int,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        guard(error, || {
            let names = &mut required(rules, "rules")?
                .game_mod
                .rules_mut()
                .catalog_mut()
                .names;
            let index = names.resolve_index(find_family(family)?, text(key, "key")?);
            required(Out::at(id), "id")?
                .set(index.map_err(|it| SwError::new(SW_BAD_ARGUMENT, it))? as c_int);
            Ok(())
        })
    }
}

/// Visits the keys of a family, in the order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_rules_keys(
    rules: Option<&SwRules>,
    family: *const c_char,
    visit: SwTextVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        guard(error, || {
            let (names, family) = (required(rules, "rules")?.names(), find_family(family)?);
            let visit = required(visit, "visit")?;
            (0..names.count(family))
                .for_each(|it| visit(context, c_text(names.key_at(family, it)).as_ptr()));
            Ok(())
        })
    }
}

/// The pointer is as for `read_text`.
unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Fallible<&'a str> {
    // SAFETY: this function's own condition.
    let bytes = required(unsafe { read_text(pointer) }, name)?;
    bytes
        .to_str()
        .map_err(|_| SwError::new(SW_BAD_ARGUMENT, format!("`{name}` is not UTF-8")))
}

/// Likewise.
unsafe fn find_family(prefix: *const c_char) -> Fallible<Family> {
    // SAFETY: this function's own condition.
    let prefix = unsafe { text(prefix, "family") }?;
    let found = Family::ALL.iter().find(|it| it.prefix() == prefix);
    found.copied().ok_or_else(|| {
        let known = Vec::from_iter(Family::ALL.iter().map(|it| it.prefix())).join(" ");
        SwError::new(
            SW_BAD_ARGUMENT,
            format!("`{prefix}` is none of the families {known}"),
        )
    })
}
