//! Old elements at which today's game would stop reading a file.

use spellwright_source::xml::Element;

use super::Migrator;
use crate::load::sections::NATIONS;

impl Migrator<'_> {
    /// `<nation-types>` held both kinds of nation. Each run of one kind becomes a section.
    pub(super) fn split_nation_types(&mut self, section: Element) {
        let section_of = |element: &Element| match element.name() {
            "indian-nation-type" => "indian-nation-types",
            _ => NATIONS,
        };
        let types: Vec<Element> = section.children().collect();
        let [first, last] = [types.first(), types.last()].map(|it| it.map_or(NATIONS, section_of));
        self.rewrite.rename_tags(section, first, last);
        for pair in types.windows(2) {
            let (before, after) = (section_of(&pair[0]), section_of(&pair[1]));
            if before != after {
                let seam = [format!("</{before}>"), format!("<{after}>")];
                self.rewrite.insert_after_outdented(pair[0], section, &seam);
            }
        }
        self.count("`nation-types` sections under today's names");
    }

    /// Pictures moved to `resources.properties`, and the game gives up on a mod that has `<art>`.
    pub(super) fn silence_art(&mut self, root: Element) {
        let types = root.children().flat_map(Element::children);
        for art in types.flat_map(|it| it.children_named("art")) {
            self.rewrite.comment_out(art);
            self.count("`art` elements turned into comments, since the game rejects them");
        }
    }
}
