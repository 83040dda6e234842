//! The preview: builds in memory on each save, and tells browsers on loopback when to reload.

mod builder;
mod http;
mod inject;
mod interest;
mod routes;
mod session;
mod triage;
mod view;
mod watch;

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, mpsc};

use crate::pipeline::Build;
use crate::stages::load::{Site, load_settings};
use builder::Builder;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;
use session::Session;
use view::Current;

/// What the preview has to tell the author.
pub enum News<'a> {
    Listening(&'a str),
    /// A build is kept waiting, and this says by what.
    Waiting(&'a str),
    /// A whole build has ended, and failed if there is no `Build`.
    Built(Option<&'a Build>, &'a Problems),
}

/// Runs until the process is ended, unless it cannot start.
pub fn serve(
    root: &Path,
    port: u16,
    show_progress: bool,
    tell: &(dyn Fn(News) + Sync),
) -> Result<(), Problems> {
    let base = match load_settings(root) {
        Ok(site) => base_path(&site),
        // Whatever else is wrong can be mended while the preview runs.
        Err(_) if root.join("content").is_dir() => "/".into(),
        Err(problems) => return Err(problems),
    };
    let real_root = root
        .canonicalize()
        .map_err(|error| Diagnostic::io("read", root, &error))?;
    let cannot_listen = |error| {
        Diagnostic::error(format!("cannot listen on port {port}: {error}")).hint(
            "stop the program that uses it, or choose another with --port (0 picks a free one)",
        )
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    let server = http::server(listener).map_err(cannot_listen)?;

    let (messages, inbox) = mpsc::channel();
    let (orders, order_book) = mpsc::channel();
    let builder = Builder::new(root, &real_root, show_progress, messages)?;
    let current = Arc::new(Current::new(real_root.clone()));
    let session = Session::new(root, current.clone(), orders, builder.running(), tell);
    let thread = || std::thread::Builder::new().stack_size(limits::STACK_BYTES);
    let started = std::thread::scope(|scope| {
        thread().spawn(move || {
            http::answer_all(&server, |request| routes::answer(request, &current))
        })?;
        thread().spawn(move || builder.run(&order_book))?;
        tell(News::Listening(&format!("http://{address}{base}")));
        thread()
            .spawn_scoped(scope, move || session.run(&inbox))
            .map(drop)
    });
    Ok(started.map_err(|error| Diagnostic::error(format!("cannot start threads: {error}")))?)
}

/// The part of `base_url` after its host, which begins and ends with a slash.
fn base_path(site: &Site) -> String {
    format!("/{}", site.settings.base_path().trim_start_matches('/'))
}
