//! The grammar of a `.bib` file. A fault spoils one entry, and reading goes on at the next.

use std::ops::Range;
use std::sync::Arc;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::{Source, Span};

/// An entry, a `@string` or a `@preamble`.
pub struct Item<'t> {
    /// In lower case, like the names of fields.
    pub entry_type: String,
    pub key: &'t str,
    /// From the `@` to the end of the key.
    pub head: Span,
    pub fields: Vec<Field<'t>>,
    /// Why the fields stop short.
    pub fault: Option<Diagnostic>,
}

pub struct Field<'t> {
    pub name: String,
    /// What `#` joins.
    pub parts: Vec<Part<'t>>,
    pub range: Range<usize>,
}

pub enum Part<'t> {
    Text(&'t str),
    /// The name of a `@string`.
    Name(&'t str),
}

struct Cursor<'t> {
    source: &'t Arc<Source>,
    at: usize,
    /// Whether `\{` and `\}` are left out of the count of braces. BibTeX counts them, and some exporters do not.
    escapes: bool,
}

pub fn items(source: &Arc<Source>) -> Vec<Item<'_>> {
    let (text, mut items, mut done) = (&source.text, Vec::new(), 0);
    for start in memchr::memchr_iter(b'@', text.as_bytes()) {
        if start < done || is_commented(&text[done..start]) {
            continue;
        }
        let read = |escapes| {
            let mut cursor = Cursor {
                source,
                at: start + 1,
                escapes,
            };
            cursor.item(start).map(|item| (item, cursor.at))
        };
        let Some((mut item, mut end)) = read(false) else {
            continue;
        };
        if item.fault.is_some() {
            (item, end) = read(true)
                .filter(|(again, _)| again.fault.is_none())
                .unwrap_or((item, end));
        }
        done = end;
        items.extend((item.entry_type != "comment").then_some(item));
    }
    items
}

fn is_commented(before: &str) -> bool {
    before
        .bytes()
        .rev()
        .take(1_000)
        .take_while(|&byte| byte != b'\n')
        .any(|byte| byte == b'%')
}

/// Whether a line starts as an entry does, which no line within a field would.
fn starts_entry(line: &str) -> bool {
    line.trim_start_matches([' ', '\t'])
        .strip_prefix('@')
        .is_some_and(|rest| {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            after.len() < rest.len() && after.trim_start_matches(' ').starts_with(['{', '('])
        })
}

impl<'t> Cursor<'t> {
    fn rest(&self) -> &'t str {
        &self.source.text[self.at..]
    }

    fn skip_gaps(&mut self) {
        loop {
            let rest = self
                .rest()
                .trim_start_matches(|c: char| c.is_whitespace() || "\u{FEFF}\u{200B}".contains(c));
            self.at = self.source.text.len() - rest.len();
            if !rest.starts_with('%') {
                return;
            }
            self.at += rest.find('\n').unwrap_or(rest.len());
        }
    }

    fn eat(&mut self, c: char) -> bool {
        self.skip_gaps();
        let found = self.rest().starts_with(c);
        self.at += usize::from(found);
        found
    }

    /// The text up to a space or one of `ends`.
    fn word(&mut self, ends: &str) -> &'t str {
        self.skip_gaps();
        let rest = self.rest();
        let word = &rest[..rest
            .find(|c: char| c.is_whitespace() || ends.contains(c))
            .unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    fn expected(&self, what: &str) -> Diagnostic {
        self.source
            .span(self.at..self.at + 1)
            .error(format!("this is not valid BibTeX: expected {what}"))
    }

    /// Nothing if the `@` is only part of the text between entries.
    fn item(&mut self, start: usize) -> Option<Item<'t>> {
        let kind = self.word("{(@").to_lowercase();
        if kind.is_empty() || !kind.chars().all(char::is_alphanumeric) {
            return None;
        }
        let close = if self.eat('{') {
            '}'
        } else {
            self.eat('(').then_some(')')?
        };
        let (mut key, mut fields) = ("", Vec::new());
        if !matches!(&*kind, "comment" | "string" | "preamble") {
            let line = self.rest().trim_start();
            let length = line.find([',', '\n', close]).unwrap_or(line.len());
            // An entry may lack its key, or the comma after it.
            if !line[..length].contains('=') || !line[..length].contains([' ', '{', '"']) {
                key = line[..length].trim();
                self.at = self.source.text.len() - line.len() + length;
            }
        }
        let head = self.source.span(start..self.at);
        let read = match &*kind {
            "comment" => {
                self.skip_comment();
                Ok(())
            }
            "preamble" => self.value(String::new()).map(|field| fields.push(field)),
            _ => self.fields(close, &mut fields),
        };
        Some(Item {
            entry_type: kind,
            key,
            head,
            fields,
            fault: read.err(),
        })
    }

    fn skip_comment(&mut self) {
        let mut depth = 1;
        let end = self.rest().bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        self.at += end.unwrap_or(0);
    }

    fn fields(&mut self, close: char, fields: &mut Vec<Field<'t>>) -> Result<(), Diagnostic> {
        loop {
            while self.eat(',') {}
            if self.eat(close) {
                return Ok(());
            }
            let start = self.at;
            let name = self.field_name();
            if name.is_empty() || !self.eat('=') {
                self.at = start;
                let error = self.expected(&format!(
                    "`name = value`, or the `{close}` that ends the entry"
                ));
                return Err(error.hint("see that the braces before this pair up"));
            }
            fields.push(self.value(name)?);
            if !self.rest().starts_with([',', close]) {
                return Err(self
                    .expected(&format!("`,` or `{close}`"))
                    .hint("put braces round a value, and a comma after it"));
            }
        }
    }

    /// Web of Science writes names of several words, each with a capital.
    fn field_name(&mut self) -> String {
        let is_capital = |text: &str| text.starts_with(char::is_uppercase);
        let mut name = self.word("=,{}()\"#@").to_owned();
        while is_capital(&name) && self.rest().strip_prefix(' ').is_some_and(is_capital) {
            name += self.word("=,{}()\"#@");
        }
        name.to_lowercase()
    }

    fn value(&mut self, name: String) -> Result<Field<'t>, Diagnostic> {
        self.skip_gaps();
        let (start, mut parts) = (self.at, Vec::new());
        loop {
            parts.push(if self.eat('{') {
                Part::Text(self.delimited(b'}')?)
            } else if self.eat('"') {
                Part::Text(self.delimited(b'"')?)
            } else {
                match self.word(",{})\"#=") {
                    word if word.starts_with(|c: char| !c.is_ascii_digit()) => Part::Name(word),
                    word => Part::Text(word),
                }
            });
            let range = start..self.at;
            if !self.eat('#') {
                return Ok(Field { name, parts, range });
            }
        }
    }

    fn delimited(&mut self, end: u8) -> Result<&'t str, Diagnostic> {
        let (rest, mut depth, mut escaped) = (self.rest(), 0, false);
        for (at, byte) in rest.bytes().enumerate() {
            match byte {
                b'\n' if starts_entry(&rest[at + 1..]) => break,
                _ if std::mem::take(&mut escaped) => {}
                b'\\' => escaped = self.escapes,
                _ if byte == end && depth == 0 => {
                    self.at += at + 1;
                    return Ok(&rest[..at]);
                }
                b'{' => depth += 1,
                b'}' => depth -= 1,
                _ => {}
            }
        }
        let open = self.source.span(self.at - 1..self.at);
        Err(open.error(format!(
            "this is not valid BibTeX: this `{}` is never closed",
            open.text()
        )))
    }
}
