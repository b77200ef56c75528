//! Removing text without leaving empty lines or trailing blanks behind.

use super::{indent_at, is_blank};
use crate::{Edit, SourceFile, Span};

/// The edits that take out `removed` with its space, as far as `others` leave room.
pub fn deletions(file: &SourceFile, mut removed: Vec<Span>, others: &[Edit]) -> Vec<Edit> {
    let mut taken: Vec<usize> = others.iter().map(|it| it.span.start).collect();
    taken.sort_unstable();
    let is_free = |span: &Span| {
        let next = taken.partition_point(|&at| at <= span.start);
        taken.get(next).is_none_or(|&at| at >= span.end)
    };

    // Neighbours on one line go as one, so that a line which they fill goes with them.
    removed.sort_unstable();
    removed.dedup_by(|next, run| {
        let is_one = run.end <= next.start
            && file.text()[run.end..next.start].chars().all(is_blank)
            && is_free(&Span::new(run.start, next.end));
        if is_one {
            run.end = next.end;
        }
        is_one
    });
    let widened = |span| Some(with_its_space(file, span)).filter(is_free);
    let deletion = |span| Edit::delete(widened(span).unwrap_or(span));
    removed.into_iter().map(deletion).collect()
}

/// The span and the blanks on one side of it, or its whole line if nothing else stands there.
fn with_its_space(file: &SourceFile, span: Span) -> Span {
    let text = file.text();
    let start = text[..span.start].trim_end_matches(is_blank).len();
    let rest = text[span.end..].trim_start_matches(is_blank);
    let next_line = ["\r\n", "\n", "\r"]
        .iter()
        .find_map(|end| rest.strip_prefix(end));
    match (indent_at(file, span.start), next_line) {
        (Some(_), Some(next)) => Span::new(start, text.len() - next.len()),
        (None, Some(_)) => Span::new(start, text.len() - rest.len()),
        (_, None) => Span::new(span.start, text.len() - rest.len()),
    }
}
