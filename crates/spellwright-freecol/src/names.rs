//! The English names of types, from `FreeColMessages.properties`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::load::files::read_in;

const FILE_NAME: &str = "FreeColMessages.properties";

/// What players call each id.
#[derive(Clone, Debug, Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    /// Reads the game's own names, from `strings` beside the folder of rule sets, and then each
    /// folder's. Any of these files may be missing.
    pub(crate) fn load(folders: &[PathBuf]) -> Self {
        let game = folders.first().map(|folder| folder.join("../../strings"));
        let mut names = Self::default();
        game.iter()
            .chain(folders)
            .for_each(|folder| names.read(folder));
        names
    }

    fn read(&mut self, folder: &Path) {
        let Ok(file) = read_in(folder, FILE_NAME) else {
            return;
        };
        for (key, value) in file
            .text()
            .split(['\r', '\n'])
            .filter_map(|line| line.split_once('='))
        {
            if let Some(id) = key.trim().strip_suffix(".name") {
                self.0.insert(id.to_owned(), plain(value.trim()));
            }
        }
    }

    /// The name of an id. Without one, its last part is made into words: "Scrub forest".
    pub fn of(&self, id: &str) -> String {
        let known = self.0.get(id).filter(|name| !name.is_empty());
        known
            .cloned()
            .unwrap_or_else(|| words(id.rsplit('.').next().unwrap_or(id)))
    }
}

/// The default form of a template such as `{{plural:%amount%|one=Fur|default=Furs}}`.
fn plain(value: &str) -> String {
    let Some(template) = value
        .strip_prefix("{{")
        .and_then(|it| it.strip_suffix("}}"))
    else {
        return value.to_owned();
    };
    let forms = || template.split('|').filter_map(|form| form.split_once('='));
    let form = forms()
        .find(|(key, _)| *key == "default")
        .or_else(|| forms().next());
    form.map(|(_, text)| text.to_owned()).unwrap_or_default()
}

fn words(camel_case: &str) -> String {
    let mut text = String::new();
    for letter in camel_case.chars() {
        if text.is_empty() {
            text.extend(letter.to_uppercase());
        } else {
            text.extend(letter.is_uppercase().then_some(' '));
            text.extend(letter.to_lowercase());
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_gives_its_default_form() {
        assert_eq!(
            plain("{{plural:%n%|one=Scout|other=Scouts|default=A scout}}"),
            "A scout"
        );
    }

    #[test]
    fn an_id_without_a_name_becomes_words() {
        assert_eq!(Names::default().of("model.tile.oasisGrove"), "Oasis grove");
    }
}
