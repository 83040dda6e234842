//! What each address gives. A path is only ever looked up in the output, never joined to a folder.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use tiny_http::{Method, Request};

use super::http::{self, Body, HTML, Reply};
use super::inject;
use super::view::{Current, View};
use crate::stages::load::{Content, normal_name};
use crate::stages::render::NOT_FOUND;
use proofpress_markup::html::encode_path;

/// Followed by a page's path, this is a stream of that page's versions.
const EVENTS: &str = "/.proofpress-events";
/// A stream is written to this often, which is how a closed tab is noticed.
const HEARTBEAT: Duration = Duration::from_secs(10);

enum Route<'a> {
    /// The status, the file's name in the output, and the file.
    File(u16, String, &'a Content),
    Redirect(String),
    /// No build has held yet.
    Unbuilt,
    Missing,
}

pub fn answer(request: Request, current: &Current) -> io::Result<()> {
    let address = request.url().to_owned();
    let (path, query) = address.split_at(address.find('?').unwrap_or(address.len()));
    let is_get = *request.method() == Method::Get;
    let view;
    let reply = if !http::header(&request, "Host").is_some_and(is_loopback) {
        Reply::bare(403)
    } else if !is_get && *request.method() != Method::Head {
        Reply::bare(405).with("Allow", "GET, HEAD")
    } else if let Some((_, text)) = inject::FILES.iter().find(|(own, _)| path == *own) {
        Reply::new(200, &http::content_type(path), Cursor::new(*text))
    } else if let Some(page) = path.strip_prefix(EVENTS).filter(|_| is_get) {
        return versions(page, current, http::events(request)?);
    } else {
        view = current.after(None, Duration::MAX).unwrap_or_default();
        reply(path, query, &view, &current.root).unwrap_or_else(|_| Reply::bare(404))
    };
    reply.send(request)
}

/// Another name means a foreign page that has pointed its own domain at this machine.
/// Any port passes, since the preview may be forwarded.
fn is_loopback(host: &str) -> bool {
    let with_port = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"]
        .iter()
        .any(|own| name.eq_ignore_ascii_case(own))
}

fn reply<'a>(path: &str, query: &str, view: &'a View, root: &Path) -> io::Result<Reply<'a>> {
    let page = |status, html: &[u8], content| {
        let html = inject::page(html, &view.notice, &view.status, &view.version(content));
        Reply::new(status, HTML, Cursor::new(html))
    };
    Ok(match route(path, view) {
        Route::File(status, name, content) => match &*http::content_type(&name) {
            HTML => {
                let mut html = Vec::new();
                open(content, root)?.read_to_end(&mut html)?;
                page(status, &html, Some(content))
            }
            other => Reply::new(status, other, open(content, root)?),
        },
        Route::Redirect(path) => Reply::bare(302).with("Location", &(path + query)),
        Route::Unbuilt => page(500, inject::BLANK.as_bytes(), None),
        Route::Missing => Reply::bare(404),
    })
}

fn route<'a>(path: &str, view: &'a View) -> Route<'a> {
    let Some(base) = view.base() else {
        return Route::Unbuilt;
    };
    let decode = |path| normal_name(&percent_decode_str(path).decode_utf8_lossy());
    let (path, base) = (decode(path), decode(base));
    let find = |path: &str| {
        let name = path.strip_prefix(&base)?;
        // Hosts serve a page without its ending too.
        let endings: &[&str] = if path.ends_with('/') {
            &["index.html"]
        } else {
            &["", ".html"]
        };
        endings.iter().find_map(|ending| {
            let name = [name, ending].concat();
            let content = view.get(&name)?;
            Some(Route::File(200, name, content))
        })
    };
    find(&path).unwrap_or_else(|| {
        // A folder without its slash, or an address without the site's sub-path.
        let rebased = [&base, path.strip_prefix('/').unwrap_or(&path)].concat();
        let meant = [format!("{path}/"), rebased]
            .into_iter()
            .find(|other| find(other).is_some());
        match (meant, view.get(NOT_FOUND)) {
            (Some(meant), _) => Route::Redirect(encode_path(&meant)),
            (None, Some(page)) => Route::File(404, NOT_FOUND.into(), page),
            (None, None) => Route::Missing,
        }
    })
}

fn open<'a>(content: &'a Content, root: &Path) -> io::Result<Box<dyn Body + 'a>> {
    match content {
        Content::Bytes(bytes) => Ok(Box::new(Cursor::new(bytes))),
        // Since the last good build, the file may have become a link that leaves the site.
        Content::Copy(path) => match path.canonicalize()? {
            real if real.is_file() && is_within(&real, root) => Ok(Box::new(File::open(real)?)),
            _ => Err(io::ErrorKind::NotFound.into()),
        },
    }
}

/// `content/` and `templates/` belong to the site even if they are links themselves.
fn is_within(real: &Path, root: &Path) -> bool {
    let mut folders = ["", "content", "templates"].into_iter();
    folders.any(|name| {
        root.join(name)
            .canonicalize()
            .is_ok_and(|folder| real.starts_with(folder))
    })
}

/// Server-sent events: the page's version and the build's status, now and whenever they change.
fn versions(page: &str, current: &Current, mut stream: impl Write) -> io::Result<()> {
    let (mut seen, mut sent) = (None, [None, None]);
    loop {
        seen = current.after(seen.as_ref(), HEARTBEAT);
        let version = seen.as_ref().map(|view| match route(page, view) {
            Route::File(_, name, content) => {
                current.note_open(&name);
                view.version(Some(content))
            }
            _ => view.version(None),
        });
        let status = seen.as_ref().map_or("", |view| &view.status);
        let events = [
            version.map(|version| format!("data: {version}\n\n")),
            Some(format!("event: status\ndata:{status}\n\n")),
        ];
        let news = events
            .iter()
            .flatten()
            .filter(|event| !sent.iter().flatten().any(|old| old == *event));
        stream.write_all((news.cloned().collect::<String>() + ":\n\n").as_bytes())?;
        stream.flush()?;
        sent = events;
    }
}
