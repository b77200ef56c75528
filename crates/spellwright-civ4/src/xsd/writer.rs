//! Writes the elements of a schema. All text passes through here, so none of it becomes markup.

use spellwright_source::printable;
use spellwright_source::xml::escape;

pub struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    pub fn document(attributes: &[(&str, &str)], content: impl FnOnce(&mut Self)) -> String {
        let mut writer = Self {
            text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned(),
            depth: 0,
        };
        writer.nest("schema", attributes, content);
        writer.text
    }

    pub fn nest(
        &mut self,
        kind: &str,
        attributes: &[(&str, &str)],
        content: impl FnOnce(&mut Self),
    ) {
        self.line(&format!("<{}>", opening(kind, attributes)));
        self.depth += 1;
        content(self);
        self.depth -= 1;
        self.line(&format!("</xs:{kind}>"));
    }

    pub fn leaf(&mut self, kind: &str, attributes: &[(&str, &str)]) {
        self.line(&format!("<{}/>", opening(kind, attributes)));
    }

    pub fn documentation(&mut self, help: &str) {
        let help = escaped(help);
        self.line(&format!(
            "<xs:annotation><xs:documentation>{help}</xs:documentation></xs:annotation>"
        ));
    }

    /// Declares an element of a named type.
    pub fn typed_element(&mut self, name: &str, type_name: &str, help: &str) {
        self.nest("element", &[("name", name), ("type", type_name)], |out| {
            out.documentation(help);
        });
    }

    /// Declares an element that holds others.
    pub fn complex_element(&mut self, name: &str, help: &str, content: impl FnOnce(&mut Self)) {
        self.nest("element", &[("name", name)], |out| {
            out.documentation(help);
            out.nest("complexType", &[], content);
        });
    }

    fn line(&mut self, line: &str) {
        self.text.extend([&"\t".repeat(self.depth), line, "\n"]);
    }
}

fn opening(kind: &str, attributes: &[(&str, &str)]) -> String {
    let attribute = |(name, value): &(&str, &str)| format!(" {name}=\"{}\"", escaped(value));
    format!(
        "xs:{kind}{}",
        String::from_iter(attributes.iter().map(attribute))
    )
}

/// XML forbids control characters and these two, even as references.
fn escaped(text: &str) -> String {
    escape(&printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).into_owned()
}
