//! The report of a check: each diagnostic, and a count.

use std::path::Path;

use clap::ValueEnum;
use serde_json::{Value, json};
use spellwright_core::words::counted;
use spellwright_source::{Diagnostic, Record, Severity, Style};

use crate::commands::Answer;
use crate::console::{BAD, Console, GOOD, paint, plain};
use crate::failure::Failure;
use crate::harmless;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum FindingsFormat {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
    /// For code scanning services
    Sarif,
    /// As annotations in a GitHub workflow
    Github,
}

/// Prints the findings. The answer is no if there is an error among them.
pub fn report(
    diagnostics: &[Diagnostic],
    format: FindingsFormat,
    console: &mut Console,
) -> Result<Answer, Failure> {
    let records: Vec<Record> = diagnostics
        .iter()
        .map(|it| it.record(console.root()))
        .collect();
    match format {
        FindingsFormat::Text => console.print(&text(diagnostics, console.root()))?,
        FindingsFormat::Json => console.print_json(&json!({ "diagnostics": records }))?,
        FindingsFormat::Sarif => console.print_json(&sarif(&records))?,
        FindingsFormat::Github => console.print_verbatim(records.iter().map(annotation))?,
    }
    Ok(if count(diagnostics, Severity::Error) == 0 {
        Answer::Yes
    } else {
        Answer::No
    })
}

fn count(diagnostics: &[Diagnostic], severity: Severity) -> usize {
    diagnostics
        .iter()
        .filter(|it| it.severity == severity)
        .count()
}

fn text(diagnostics: &[Diagnostic], root: &Path) -> Vec<String> {
    // The console takes the colours out again where they are not wanted.
    let mut lines: Vec<String> = diagnostics
        .iter()
        .map(|it| format!("{}\n", it.render(root, Style::Coloured).trim_end()))
        .collect();
    let totals = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|it| counted(count(diagnostics, it), &it.to_string()));
    lines.push(paint(
        if count(diagnostics, Severity::Error) == 0 {
            GOOD
        } else {
            BAD
        },
        totals.join(", "),
    ));
    lines
}

fn full_message(record: &Record) -> String {
    match &record.help {
        Some(help) => format!("{}\nhelp: {help}", record.message),
        None => record.message.clone(),
    }
}

fn sarif(records: &[Record]) -> Value {
    let result = |record: &Record| {
        let mut place = json!({ "artifactLocation": { "uri": escaped(&record.file, |it| !it.is_ascii_alphanumeric() && !b"/-._~".contains(&it)) } });
        if let Some((line, column)) = record.line.zip(record.column) {
            place["region"] = json!({ "startLine": line, "startColumn": column });
        }
        json!({
            "ruleId": record.code,
            "level": record.severity,
            "message": { "text": full_message(record) },
            "locations": [{ "physicalLocation": place }],
        })
    };
    json!({
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "spellwright", "version": env!("CARGO_PKG_VERSION") } },
            "columnKind": "unicodeCodePoints",
            "results": Value::from_iter(records.iter().map(result)),
        }],
    })
}

fn annotation(record: &Record) -> String {
    let command = match record.severity {
        Severity::Note => "notice".to_owned(),
        severity => severity.to_string(),
    };
    let in_text = |byte: u8| byte == b'%' || byte.is_ascii_control();
    let file = escaped(&record.file, |byte| {
        in_text(byte) || byte == b':' || byte == b','
    });
    let position = record
        .line
        .zip(record.column)
        .map(|(line, column)| format!(",line={line},col={column}"));
    let message = escaped(&full_message(record), in_text);
    let line = format!(
        "::{command} file={file}{},title={}::{message}",
        position.unwrap_or_default(),
        record.code
    );
    harmless::with_hashes_as(&plain(line), "## ").into_owned()
}

/// Percent-encodes each character that has a byte for which `is_special` holds.
fn escaped(text: &str, is_special: impl Fn(u8) -> bool) -> String {
    let escape = |character: char| {
        let plain = character.to_string();
        if plain.bytes().any(&is_special) {
            plain.bytes().map(|byte| format!("%{byte:02X}")).collect()
        } else {
            plain
        }
    };
    text.chars().map(escape).collect()
}
