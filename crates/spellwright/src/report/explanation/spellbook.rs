//! What the HTML and Markdown pages have in common.

use spellwright_core::words::counted;

use super::Article;

/// What holds for every spell, and so is not repeated for each.
pub(super) const GROUND_RULES: &str = "No unit casts while it is immobile or a promotion forbids it. \
    Unless a spell is an ability, it cannot be cast while its player's spellcasting is disabled, and \
    it spares other units that are immune to magic. Effects happen in order. “Friendly” means \
    of the caster's team.";

/// Spells for players to read.
pub struct Spellbook {
    pub(super) title: String,
    pub(super) summary: String,
    /// Sorted by name.
    pub(super) articles: Vec<Article>,
}

impl Spellbook {
    pub fn new(mod_name: &str, level: Option<&str>, mut articles: Vec<Article>) -> Self {
        articles.sort_by_cached_key(|it| (it.initial(), it.name.to_lowercase()));
        let level = level.map(|it| format!(" at the difficulty level {it}"));
        Self {
            title: format!("Spellbook of {mod_name}"),
            summary: format!(
                "{}{}, put into words from the mod's own rules.",
                counted(articles.len(), "spell"),
                level.unwrap_or_default()
            ),
            articles,
        }
    }

    /// The spells by their first letter. A single spell needs no index.
    pub(super) fn index(&self) -> impl Iterator<Item = (String, &[Article])> {
        let groups = self.articles.chunk_by(|a, b| a.initial() == b.initial());
        groups
            .filter(|_| self.articles.len() > 1)
            .map(|group| (group[0].initial(), group))
    }

    /// A spell's name, numbered if an earlier one has the same.
    pub(super) fn label(&self, article: &Article) -> String {
        let earlier = self.articles.iter().take_while(|it| it.id != article.id);
        match earlier.filter(|it| it.name == article.name).count() {
            0 => article.name.clone(),
            namesakes => format!("{} ({})", article.name, namesakes + 1),
        }
    }
}

impl Article {
    fn initial(&self) -> String {
        let letter = self.name.chars().next().filter(|it| it.is_alphabetic());
        letter.unwrap_or('#').to_uppercase().to_string()
    }

    /// Made from the id, so that links last. It needs no escaping, and no two ids share one.
    pub(super) fn anchor(&self) -> String {
        let safe = |it: char| match it {
            'A'..='Z' | '0'..='9' | '_' => it.to_ascii_lowercase().to_string(),
            _ => format!("-{:x}-", u32::from(it)),
        };
        self.id.chars().map(safe).collect()
    }
}

/// A line of a rule, with its text passed through `prose` and its Python calls through `code`.
pub(super) fn with_calls(
    line: &str,
    prose: fn(&str) -> String,
    code: fn(&str) -> String,
) -> String {
    // A backtick in a name or a call leaves it unclear which is which, so all counts as prose.
    if line.contains("``") || line.matches('`').count() % 2 == 1 {
        return prose(line);
    }
    let pieces = line.split('`').zip([prose, code].into_iter().cycle());
    pieces.map(|(piece, write)| write(piece)).collect()
}
