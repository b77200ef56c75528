//! The page's files, which are built into the program. No address leads to the disk.

use axum::extract::Path;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use crate::picture::SYMBOLS;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

const SVG: &str = "image/svg+xml";

pub async fn file(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => Some("text/html; charset=utf-8"),
        Some("css") => Some("text/css; charset=utf-8"),
        Some("js") => Some("text/javascript; charset=utf-8"),
        Some("svg") => Some(SVG),
        _ => None,
    };
    match kind.zip(PAGE.get_file(path)) {
        Some((kind, file)) => ([(CONTENT_TYPE, kind)], file.contents()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// One of the symbols that pictures use, in a colour given as hex digits.
pub async fn symbol(Path((name, colour)): Path<(String, String)>) -> Response {
    let is_symbol = name.bytes().all(|it| it.is_ascii_lowercase())
        && SYMBOLS.contains(&format!("id=\"{name}\""));
    if !is_symbol || !colour.bytes().all(|it| it.is_ascii_hexdigit()) {
        return StatusCode::NOT_FOUND.into_response();
    }
    let frame =
        r#"xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="-12 -12 24 24""#;
    let svg = format!(r##"<svg {frame}>{SYMBOLS}<use href="#{name}" color="#{colour}"/></svg>"##);
    ([(CONTENT_TYPE, SVG)], svg).into_response()
}
