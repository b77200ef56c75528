//! Keeps other web sites away from the server, and anything foreign out of the page.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// With trusted types required and no policy made, the browser itself refuses to parse text as markup.
const CONTENT_POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

const ON_EVERY_RESPONSE: [(&str, &str); 5] = [
    ("content-security-policy", CONTENT_POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match is_from_the_page(request.headers(), port) {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            "Only the workbench's own page may ask this.",
        )
            .into_response(),
    };
    for (name, value) in ON_EVERY_RESPONSE {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A site that has its name resolve to this computer shows in `Host`, and any other in `Origin`.
fn is_from_the_page(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |authority: &str| {
        let (name, asked) = authority.split_once(':').unwrap_or((authority, "80"));
        ["127.0.0.1", "localhost"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name))
            && asked == port.to_string()
    };
    let all_ours = |header: &str, scheme: &str| {
        let mut values = headers.get_all(header).into_iter();
        values.all(|it| {
            it.to_str()
                .ok()
                .and_then(|it| it.strip_prefix(scheme))
                .is_some_and(is_ours)
        })
    };
    headers.contains_key("host") && all_ours("host", "") && all_ours("origin", "http://")
}
