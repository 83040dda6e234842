//! The text of a file, and places in it.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::diagnostic::Diagnostic;
use crate::reserved;

/// A file's text as UTF-8 with `\n` line ends and no byte-order mark.
#[derive(Debug)]
pub struct Source {
    /// The path as messages show it.
    pub path: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    /// Lines of the file that come before `text`, in an [`excerpt`].
    lines_before: usize,
}

/// A range of bytes in a [`Source`].
#[derive(Debug, Clone)]
pub struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
            lines_before: 0,
        })
    }

    /// Accepts UTF-8, and UTF-16 with a byte-order mark. Other encodings cannot be told apart.
    pub fn decode(path: String, bytes: Vec<u8>) -> Result<Arc<Self>, Diagnostic> {
        let decoded = match bytes.as_slice() {
            [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
            [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
            _ => String::from_utf8(bytes)
                .map_err(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
        };
        let valid = decoded.is_ok();
        let source = Self::new(path, tidy(decoded.unwrap_or_else(|lossy| lossy)));
        let text = &source.text;
        let broken = if valid {
            memchr::memchr(0, text.as_bytes())
        } else {
            text.find('\u{FFFD}').or(Some(0))
        };
        if let Some(at) = broken {
            return Err(source
                .span(at..at + 1)
                .error("this file is not UTF-8 text")
                .hint("save it with the encoding UTF-8"));
        }
        if let Some(at) = reserved::find_reserved(text) {
            return Err(source
                .span(at..at + 1)
                .error("the noncharacters U+FDD0 to U+FDDF are reserved")
                .hint("delete this character"));
        }
        Ok(source)
    }

    /// The range is moved onto character boundaries, so that an estimate is safe to show.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        let end = self
            .text
            .ceil_char_boundary(range.end.clamp(start, self.text.len()));
        Span {
            source: self.clone(),
            range: start..end,
        }
    }

    /// The line, counted from 1, that holds `offset`, and that line's range without its line end.
    pub fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        (
            self.lines_before + line,
            starts[line - 1]..starts.get(line).map_or(self.text.len(), |next| next - 1),
        )
    }

    /// The offset of a line counted from 1 and a column of characters counted from 0.
    pub fn offset_of(&self, line: usize, column: usize) -> usize {
        let start = self
            .line_starts()
            .get(line.saturating_sub(self.lines_before + 1))
            .copied()
            .unwrap_or(self.text.len());
        self.text[start..]
            .char_indices()
            .nth(column)
            .map_or(self.text.len(), |(at, _)| start + at)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0)
                .chain(memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1))
                .collect()
        })
    }
}

impl Span {
    pub fn text(&self) -> &str {
        &self.source.text[self.range.clone()]
    }

    /// A range counted from this span's start.
    pub fn part(&self, range: Range<usize>) -> Span {
        self.source
            .span(self.range.start + range.start..self.range.start + range.end)
    }

    /// Line and column, both counted from 1.
    pub fn position(&self) -> (usize, usize) {
        let (line, range) = self.source.line_at(self.range.start);
        (
            line,
            self.source.text[range.start..self.range.start]
                .chars()
                .count()
                + 1,
        )
    }

    #[inline(always)]
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self)
    }
}

/// Part of a file that is too large to keep, starting on `line`.
pub fn excerpt(path: &str, line: usize, text: String) -> Arc<Source> {
    Arc::new(Source {
        path: path.into(),
        text,
        line_starts: OnceLock::new(),
        lines_before: line.saturating_sub(1),
    })
}

/// A path as messages show it: as the user could type it.
pub fn shown(path: &Path) -> String {
    path.strip_prefix(".")
        .ok()
        .filter(|rest| *rest != Path::new(""))
        .unwrap_or(path)
        .display()
        .to_string()
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| String::from_utf16_lossy(&units))
}

fn tidy(mut text: String) -> String {
    let marks = text.len() - text.trim_start_matches('\u{FEFF}').len();
    text.drain(..marks);
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}
