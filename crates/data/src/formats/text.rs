//! A text file of any size and encoding, in blocks of whole lines.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use encoding_rs::{Decoder, Encoding, UTF_8};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::shown;
use proofpress_core::table::{Doubt, LineReader, Spoils};
use proofpress_core::{limits, reserved};

use crate::grid::File;

/// Small enough to stay in a core's cache. Tests use less, so that their rows meet the ends of blocks.
const BLOCK_BYTES: u64 = if cfg!(test) { 2048 } else { 512 << 10 };

/// Lines that each end with `\n`.
#[derive(Default)]
pub struct Block {
    pub first_line: usize,
    pub text: String,
}

pub struct Blocks {
    path: PathBuf,
    file: std::fs::File,
    decoder: Decoder,
    /// The start of a line that the last read cut in two.
    unfinished: String,
    after_return: bool,
    ended: bool,
    next_line: usize,
    /// The first line that does not fit the encoding.
    misread: Option<usize>,
}

/// Python and Windows spell some names in their own ways.
pub fn encoding_named(name: &str) -> Option<&'static Encoding> {
    let lower = name.to_ascii_lowercase();
    let spellings = [
        lower.replace('_', "-"),
        lower.replace(['-', '_'], ""),
        (lower.replace("-sig", "").replace("cp932", "sjis")).replace("macroman", "mac"),
    ];
    (spellings.iter()).find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// A byte-order mark overrides `encoding`.
pub fn open(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<(Blocks, File), Diagnostic> {
    let encoding = encoding.unwrap_or(UTF_8);
    let file = File {
        path: shown(path),
        line_reader: Some(line_reader(path, encoding)),
        ..File::default()
    };
    Ok((Blocks::open(path, encoding)?, file))
}

/// Remembers the lines that it has found, since many pages may fail on the same one.
fn line_reader(path: &Path, encoding: &'static Encoding) -> LineReader {
    let (path, seen) = (path.to_owned(), Mutex::new(HashMap::new()));
    Arc::new(move |line| {
        let find = || {
            let blocks = Blocks::open(&path, encoding).ok()?.map_while(Result::ok);
            let block = blocks.take_while(|block| block.first_line <= line).last()?;
            let text = block.text.split('\n').nth(line - block.first_line)?;
            Some(text[..text.floor_char_boundary(limits::SPAN_BYTES)].to_owned())
        };
        seen.lock().ok()?.entry(line).or_insert_with(find).clone()
    })
}

impl Blocks {
    /// For the bytes so far, if some did not fit the encoding.
    pub fn doubt(&self) -> Option<Doubt> {
        let name = self.decoder.encoding().name();
        let doubt = Doubt::new(
            Spoils::Table,
            [self.misread?],
            format!("this is not {name} text"),
        );
        Some(doubt
            .settled_by("if it is in a language of western Europe", "encoding = \"windows-1252\"")
            .hint("otherwise name its own encoding, such as \"windows-1250\" or \"shift_jis\", or save it as UTF-8"))
    }

    fn open(path: &Path, encoding: &'static Encoding) -> Result<Self, Diagnostic> {
        Ok(Self {
            path: path.into(),
            file: std::fs::File::open(path)
                .map_err(|error| Diagnostic::io("read", path, &error))?,
            decoder: encoding.new_decoder(),
            unfinished: String::new(),
            after_return: false,
            ended: false,
            next_line: 1,
            misread: None,
        })
    }

    fn block(&mut self) -> Result<Option<Block>, Diagnostic> {
        let mut text = std::mem::take(&mut self.unfinished);
        while !self.ended {
            let before = text.len();
            self.read_into(&mut text)?;
            let end = memchr::memrchr(b'\n', &text.as_bytes()[before..]);
            if let Some(end) = end.filter(|_| !self.ended) {
                self.unfinished = text.split_off(before + end + 1);
                break;
            } else if text.len() as u64 > limits::ROW_BYTES {
                let (line, limit) = (self.next_line, limits::size(limits::ROW_BYTES));
                let path = shown(&self.path);
                let message = format!("line {line} of {path} is longer than the limit of {limit}");
                return Err(Diagnostic::error(message));
            }
        }
        if text.is_empty() {
            return Ok(None);
        } else if !text.ends_with('\n') {
            text.push('\n');
        }
        if let Cow::Owned(safe) = reserved::defuse(&text) {
            text = safe;
        }
        let first_line = self.next_line;
        self.next_line += line_ends(&text);
        Ok(Some(Block { first_line, text }))
    }

    /// Adds the next part of the file, with `\n` for its line ends.
    fn read_into(&mut self, text: &mut String) -> Result<(), Diagnostic> {
        let mut bytes = Vec::with_capacity(BLOCK_BYTES as usize);
        ((&mut self.file).take(BLOCK_BYTES).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::io("read", &self.path, &error))?;
        self.ended = (bytes.len() as u64) < BLOCK_BYTES;
        let is_start = self.next_line == 1 && text.is_empty();
        let room = self.decoder.max_utf8_buffer_length(bytes.len());
        let mut part = String::with_capacity(room.unwrap_or(0));
        let (.., misread) = self.decoder.decode_to_string(&bytes, &mut part, self.ended);
        if is_start {
            self.refuse_other_than_text(&bytes, &part)?;
        }
        let mut rest = (part.strip_prefix('\n').filter(|_| self.after_return)).unwrap_or(&part);
        self.after_return = part.ends_with('\r');
        text.reserve(rest.len() + 1);
        while let Some(at) = memchr::memchr(b'\r', rest.as_bytes()) {
            text.extend([&rest[..at], "\n"]);
            rest = &rest[at + 1..];
            rest = rest.strip_prefix('\n').unwrap_or(rest);
        }
        text.push_str(rest);
        if misread && self.misread.is_none() {
            let before = text.split(char::REPLACEMENT_CHARACTER).next();
            self.misread = Some(self.next_line + line_ends(before.unwrap_or_default()));
        }
        Ok(())
    }

    fn refuse_other_than_text(&self, bytes: &[u8], text: &str) -> Result<(), Diagnostic> {
        let (what, hint) = match (bytes, text.as_bytes()) {
            ([b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] | [0x1F, 0x8B, ..], _) => (
                "is a workbook or an archive, not text",
                "unpack it, or save it as .csv or .xlsx under a name that says which",
            ),
            (_, [0, ..] | [_, 0, ..]) => (
                "has bytes of zero, as UTF-16 does",
                "set `encoding = \"utf-16le\"` or `encoding = \"utf-16be\"` for this verifier",
            ),
            _ => return Ok(()),
        };
        Err(Diagnostic::error(format!("{} {what}", shown(&self.path))).hint(hint))
    }
}

impl Iterator for Blocks {
    type Item = Result<Block, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        self.block().transpose()
    }
}

impl Block {
    /// Cuts off and returns the lines from `line` on.
    pub fn split_off(&mut self, line: usize) -> Self {
        let within = line.saturating_sub(self.first_line);
        let starts = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|end| end + 1);
        let start = [0].into_iter().chain(starts).nth(within);
        Self {
            first_line: self.first_line + within,
            text: self.text.split_off(start.unwrap_or(self.text.len())),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.text.lines())
    }
}

pub fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
