//! Reading well-formed XML.

use std::borrow::Cow;

use spellwright_source::SourceFile;
use spellwright_source::xml::{Document, Element, escape};

fn parse(text: &str) -> Document {
    let (document, diagnostics) = Document::parse(SourceFile::from_text("a.xml", text));
    assert_eq!(diagnostics, []);
    document
}

#[test]
fn elements_are_found_by_local_name() {
    let document = parse("<?xml version='1.0'?><x:a><b><c/></b >stray<x:d/><b/></x:a>\n");
    let root = document.root().unwrap();
    assert_eq!(root.name(), "a");
    assert_eq!(
        root.children().map(Element::name).collect::<Vec<_>>(),
        ["b", "d", "b"]
    );
    assert_eq!(root.children_named("b").count(), 2);
    assert_eq!(root.child("c"), None);
    assert_eq!(root.text(), "stray");
    assert_eq!(document.elements().count(), 5);

    let first = root.child("b").unwrap();
    assert_eq!(document.element(first.id()), Some(first));
    assert!(!root.is_damaged());
}

#[test]
fn values_are_decoded_and_trimmed() {
    for (content, value) in [
        ("", ""),
        ("\r\n 1\t", "1"),
        ("a\r\nb\rc", "a\nb\nc"),
        ("&lt;&gt;&amp;&quot;&apos;", "<>&\"'"),
        ("&#233;&#xE9;&#146;", "éé’"),
        (" <![CDATA[<b>&amp;]]> ", "<b>&amp;"),
        ("<!-- <old> & --> UNIT<!---->_X <?pi?>", "UNIT_X"),
        (&escape("é<&>\"\r]]>"), "é<&>\"\r]]>"),
    ] {
        assert_eq!(
            parse(&format!("<a>{content}</a>")).root().unwrap().text(),
            value
        );
    }
    assert!(matches!(
        parse("<a>\r\n b </a>").root().unwrap().text(),
        Cow::Borrowed("b")
    ));
}

#[test]
fn locations_cover_what_they_name() {
    let document = parse("<a><b> value </b><c/><!-- note --></a>");
    let [b, c] = ["b", "c"].map(|name| document.root().unwrap().child(name).unwrap());
    assert_eq!(b.location().text(), "<b> value </b>");
    assert_eq!(b.name_location().text(), "b");
    assert_eq!(b.text_location().text(), "value");
    assert_eq!(c.text_location().text(), "<c/>");

    let comment = document.comments().next().unwrap();
    assert_eq!(
        (comment.text, document.file().slice(comment.span)),
        ("note", "<!-- note -->")
    );
}

#[test]
fn attributes_have_values_and_spans() {
    let document = parse("<a id = 'x &amp;\r\ny>' xsi:type=\"'\"/>");
    let root = document.root().unwrap();
    assert_eq!(root.attributes().count(), 2);
    assert_eq!(root.attribute("id").unwrap().value(), "x & y>");

    let attribute = root.attribute("type").unwrap();
    let spans = [
        attribute.span(),
        attribute.name_span(),
        attribute.value_span(),
    ];
    assert_eq!(
        spans.map(|span| document.file().slice(span)),
        ["xsi:type=\"'\"", "xsi:type", "'"]
    );
}

#[test]
fn declared_entities_are_never_expanded() {
    let text = "<!DOCTYPE a [<!ENTITY e 'boom'>]><a>&e;</a>";
    let (document, diagnostics) = Document::parse(SourceFile::from_text("a.xml", text));
    assert_eq!(document.root().unwrap().text(), "&e;");
    assert_eq!(diagnostics.len(), 1);
    parse("<!DOCTYPE a SYSTEM 'a.dtd'><a/>");
}
