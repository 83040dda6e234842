//! The preview's server, with what `tiny_http` leaves to it: content types, ranges and streams.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::net::TcpListener;
use std::ops::Range;

use mime_guess::mime;
use tiny_http::{Header, Request, Response, Server};

pub const HTML: &str = "text/html; charset=utf-8";
const TEXT: &str = "text/plain; charset=utf-8";

pub struct Reply<'a> {
    status: u16,
    headers: Vec<Header>,
    body: Box<dyn Body + 'a>,
}

pub trait Body: Read + Seek {}
impl<T: Read + Seek> Body for T {}

pub fn server(listener: TcpListener) -> io::Result<Server> {
    // Connections inherit this. Without it a body waits for its head to be acknowledged.
    #[cfg(unix)]
    std::net::TcpStream::from(std::os::fd::OwnedFd::from(listener.try_clone()?))
        .set_nodelay(true)?;
    Server::from_listener(listener, None).map_err(io::Error::other)
}

/// Each request has a thread, since some wait for a build and some never end.
pub fn answer_all(server: &Server, answer: impl Fn(Request) -> io::Result<()> + Sync) {
    std::thread::scope(|scope| {
        for request in server.incoming_requests() {
            // A request that gets no thread is dropped, which answers it with an error.
            let _ = std::thread::Builder::new().spawn_scoped(scope, || answer(request));
        }
    });
}

pub fn header<'r>(request: &'r Request, name: &'static str) -> Option<&'r str> {
    let found = request.headers().iter().find(|it| it.field.equiv(name));
    found.map(|header| header.value.as_str())
}

/// A file of no known type is shown as text, as a proof or a script should be.
pub fn content_type(path: &str) -> String {
    match mime_guess::from_path(path).first() {
        Some(known) if known.type_() == mime::TEXT => format!("{known}; charset=utf-8"),
        Some(known) => known.to_string(),
        None => TEXT.into(),
    }
}

/// Answers with server-sent events, which the caller writes and flushes.
pub fn events(request: Request) -> io::Result<impl Write> {
    let mut stream = request.into_writer();
    stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n")?;
    stream.write_all(b"Cache-Control: no-store\r\nConnection: close\r\n\r\n")?;
    Ok(stream)
}

impl<'a> Reply<'a> {
    pub fn new(status: u16, content_type: &str, body: impl Body + 'a) -> Self {
        let (headers, body) = (Vec::new(), Box::new(body));
        Self {
            status,
            headers,
            body,
        }
        .with("Content-Type", content_type)
        .with("Cache-Control", "no-store")
        .with("Accept-Ranges", "bytes")
    }

    /// A reply whose text is its status.
    pub fn bare(status: u16) -> Self {
        let reason = tiny_http::StatusCode(status).default_reason_phrase();
        Self::new(status, TEXT, Cursor::new(reason))
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.extend(Header::from_bytes(name, value));
        self
    }

    pub fn send(mut self, request: Request) -> io::Result<()> {
        let length = self.body.seek(SeekFrom::End(0))?;
        let asked = header(&request, "Range").filter(|_| self.status == 200);
        let (status, part, sent) = match asked.and_then(|asked| range(asked, length)) {
            None => (self.status, 0..length, None),
            Some(part) if part.is_empty() => (416, 0..0, Some("*".into())),
            Some(Range { start, end }) => (206, start..end, Some(format!("{start}-{}", end - 1))),
        };
        if let Some(bytes) = sent {
            self = self.with("Content-Range", &format!("bytes {bytes}/{length}"));
        }
        self.body.seek(SeekFrom::Start(part.start))?;
        let size = part.end - part.start;
        let body = self.body.take(size);
        let response = Response::new(
            status.into(),
            self.headers,
            body,
            size.try_into().ok(),
            None,
        );
        request.respond(response.with_chunked_threshold(usize::MAX))
    }
}

/// The bytes that a `Range` header asks for: empty if they lie beyond the end, and nothing if the
/// header is to be ignored, as one with several ranges may be.
fn range(header: &str, length: u64) -> Option<Range<u64>> {
    Some(
        match header.strip_prefix("bytes=")?.trim().split_once('-')? {
            ("", tail) => length.saturating_sub(tail.parse().ok()?)..length,
            (first, "") => first.parse().ok()?..length,
            (first, last) => {
                first.parse().ok()?..length.min(last.parse::<u64>().ok()?.saturating_add(1))
            }
        },
    )
}
