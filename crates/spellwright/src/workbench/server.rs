//! HTTP for the page: its questions, and word of each change to the files.

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use serde_json::json;
use tokio::sync::watch;

use super::{Bench, assets, guard};
use crate::console::Console;
use crate::failure::Failure;
use crate::watch::Changes;

const JSON: &str = "application/json";
/// Room for over a thousand moves.
const LARGEST_QUESTION: usize = 128 * 1024;
/// Short, since a file that is caught half saved only shows as broken until its next event.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_WAIT: Duration = Duration::from_secs(25);

struct Shared {
    bench: Mutex<Box<dyn Bench>>,
    /// Counts the loads.
    revision: watch::Sender<u64>,
}

/// Serves until the program is ended. `announce` runs once no change can be missed any more.
pub fn serve(
    bench: Box<dyn Bench>,
    listener: TcpListener,
    port: u16,
    console: &mut Console,
    announce: impl FnOnce(&mut Console) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let changes = Changes::of(&bench.sources());
    let shared = Arc::new(Shared {
        bench: Mutex::new(bench),
        // A page that was left open must not take another run's number for its own.
        revision: watch::Sender::new(u64::from(std::process::id()) << 16),
    });
    match changes {
        Ok(changes) => follow(changes, Arc::clone(&shared)),
        Err(error) => console.warn(&format!("the page will not follow your edits: {error}")),
    }
    announce(console)?;
    run(routes(shared, port), listener).map_err(|error| {
        Failure::request(format!("the server has stopped: {error}"), "start it again")
    })
}

fn routes(shared: Arc<Shared>, port: u16) -> Router {
    Router::new()
        .route("/ask", post(ask))
        .route("/revision/after/{known}", get(next_revision))
        .route("/symbols/{name}/{colour}", get(assets::symbol))
        .fallback(get(assets::file))
        .with_state(shared)
        .layer(DefaultBodyLimit::max(LARGEST_QUESTION))
        .layer(middleware::from_fn_with_state(port, guard::admit))
}

fn run(routes: Router, listener: TcpListener) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

fn follow(changes: Changes, shared: Arc<Shared>) {
    thread::spawn(move || {
        while let Some(changed) = changes.next(QUIET) {
            shared.bench().reload(&changed);
            shared.revision.send_modify(|it| *it += 1);
        }
    });
}

impl Shared {
    fn bench(&self) -> MutexGuard<'_, Box<dyn Bench>> {
        // Each question brings its whole situation, so one that panicked spoils no other.
        self.bench.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A question without an answer is no fault of HTTP's, and gets an `error` with status 200.
async fn ask(State(shared): State<Arc<Shared>>, headers: HeaderMap, question: Bytes) -> Response {
    // A form on another site cannot send this type.
    if headers.get(CONTENT_TYPE).is_none_or(|it| it != JSON) {
        return StatusCode::UNSUPPORTED_MEDIA_TYPE.into_response();
    }
    let answer = move || {
        let answer = shared.bench().answer(&question);
        answer
            .unwrap_or_else(|failure| json!({ "error": failure.to_string() }))
            .to_string()
    };
    match tokio::task::spawn_blocking(answer).await {
        Ok(answer) => ([(CONTENT_TYPE, JSON)], answer).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

/// Answers as soon as the revision is another than the known one, or else after a while.
async fn next_revision(State(shared): State<Arc<Shared>>, Path(known): Path<u64>) -> String {
    let mut revision = shared.revision.subscribe();
    let _ = tokio::time::timeout(LONGEST_WAIT, revision.wait_for(|&it| it != known)).await;
    revision.borrow().to_string()
}
