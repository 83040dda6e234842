//! A Markdown text as a reader meets it, with the place where each character was typed.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use proofpress_markup::scan::{self, Context, Visitor};

pub const BETWEEN_CELLS: &str = " | ";

#[derive(Default)]
pub struct Visible {
    /// A line for each paragraph, heading or table row, in [`plain`] characters.
    pub text: String,
    /// For each byte of `text`, where it was typed.
    typed: Vec<Range<usize>>,
    /// Emphasis, links and code as typed, inner ones first.
    inlines: Vec<Range<usize>>,
    /// Code as typed, in order.
    code: Vec<Range<usize>>,
    /// What the stages are not to read, as typed: pictures, front matter and the labels of fences.
    pub unread: Vec<Range<usize>>,
    /// Rows of cells, in `text`. The first row is the header.
    pub tables: Vec<Vec<Vec<Range<usize>>>>,
    pub headings: Vec<Heading>,
    /// The outermost blocks but footnotes, as typed.
    pub blocks: Vec<Range<usize>>,
}

pub struct Heading {
    pub level: usize,
    /// In the visible text.
    pub words: Range<usize>,
    pub typed_at: usize,
}

/// The character that an editor's variants of it are compared as.
pub fn plain(c: char) -> char {
    match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

impl Visible {
    /// What lies in one of the ranges `left_out` is not read.
    pub fn of(markdown: &str, left_out: &[Range<usize>]) -> Self {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_FOOTNOTES;
        let has_matter = markdown.starts_with("---\n");
        let matter = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let options = if has_matter {
            options | matter
        } else {
            options
        };
        let mut visible = Self::default();
        let (mut depth, mut skipped_to, mut start) = (0, 0, 0);
        for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
            if depth == 0 && !matches!(event, Event::Start(Tag::FootnoteDefinition(_))) {
                visible.blocks.push(range.clone());
            }
            depth += usize::from(matches!(event, Event::Start(_)));
            depth -= usize::from(matches!(event, Event::End(_)));
            if range.start < skipped_to {
                continue;
            }
            let is_unread = matches!(
                event,
                Event::Start(Tag::Image { .. } | Tag::MetadataBlock(_))
            );
            if is_unread
                || left_out
                    .binary_search_by_key(&range.start, |block| block.start)
                    .is_ok()
            {
                skipped_to = range.end;
                visible.unread.push(range);
                continue;
            }
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    if let CodeBlockKind::Fenced(label) = kind
                        && let Some(at) = markdown[range.clone()].find(&*label)
                    {
                        visible
                            .unread
                            .push(range.start + at..range.start + at + label.len());
                    }
                    skipped_to = range.end;
                }
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    skipped_to = range.end;
                    let html = &markdown[range.clone()];
                    scan::scan(
                        html,
                        &mut Html {
                            visible: &mut visible,
                            html,
                            base: range.start,
                        },
                    );
                    if event == Event::Start(Tag::HtmlBlock) {
                        visible.end_line();
                    }
                }
                Event::Text(text) => visible.push_text(&text, markdown, range),
                Event::Code(text) => {
                    visible.push_text(&text, markdown, range.clone());
                    visible.code.push(range.clone());
                    visible.inlines.push(range);
                }
                Event::SoftBreak | Event::HardBreak => visible.push(' ', range),
                Event::End(
                    TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link,
                ) => visible.inlines.push(range),
                Event::Start(
                    Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. },
                ) => {}
                Event::Start(Tag::Table(_)) => visible.tables.push(Vec::new()),
                Event::Start(Tag::TableHead | Tag::TableRow) => {
                    visible.end_line();
                    visible
                        .tables
                        .last_mut()
                        .into_iter()
                        .for_each(|rows| rows.push(Vec::new()));
                }
                Event::Start(Tag::TableCell) => start = visible.start_cell(range.start),
                Event::End(TagEnd::TableCell) => {
                    let cell = start..visible.text.trim_end().len().max(start);
                    let row = visible.tables.last_mut().and_then(|rows| rows.last_mut());
                    row.into_iter().for_each(|row| row.push(cell.clone()));
                }
                Event::End(TagEnd::Heading(level)) => {
                    visible.headings.push(Heading {
                        level: level as usize,
                        words: start..visible.text.len(),
                        typed_at: range.start,
                    });
                    visible.end_line();
                }
                Event::Start(_) | Event::End(_) => {
                    visible.end_line();
                    start = visible.text.len();
                }
                _ => {}
            }
        }
        visible
    }

    /// Where a part of the text was typed, with the whole of any markup that it begins or ends in.
    pub fn typed(&self, part: &Range<usize>) -> Range<usize> {
        let mut typed = self.typed[part.start].start..self.typed[part.end - 1].end;
        for inline in &self.inlines {
            let (begins_in, ends_in) = (
                inline.contains(&typed.start),
                inline.contains(&(typed.end - 1)),
            );
            if begins_in != ends_in
                || (begins_in && self.is_code(inline.start) && self.is_code(typed.start))
            {
                typed = typed.start.min(inline.start)..typed.end.max(inline.end);
            }
        }
        typed
    }

    /// The part of the text that was typed in a range.
    pub fn part(&self, typed: &Range<usize>) -> Range<usize> {
        let start = self.typed.partition_point(|place| place.end <= typed.start);
        start
            ..self
                .typed
                .partition_point(|place| place.start < typed.end)
                .max(start)
    }

    /// Each character outside code, with the place where it was typed.
    pub fn prose(&self) -> impl Iterator<Item = (char, &Range<usize>)> {
        let all = self.text.char_indices().map(|(at, c)| (c, &self.typed[at]));
        all.filter(|(_, typed)| !self.is_code(typed.start))
    }

    pub fn is_code(&self, typed_at: usize) -> bool {
        let next = self.code.partition_point(|code| code.end <= typed_at);
        self.code
            .get(next)
            .is_some_and(|code| code.start <= typed_at)
    }

    fn push_text(&mut self, text: &str, markdown: &str, range: Range<usize>) {
        let Some(at) = markdown[range.clone()].find(text) else {
            return text.chars().for_each(|c| self.push(c, range.clone()));
        };
        for (offset, c) in text.char_indices() {
            let start = range.start + at + offset;
            let is_escaped =
                offset == 0 && c.is_ascii_punctuation() && markdown[..start].ends_with('\\');
            let is_entity = markdown[range.clone()].starts_with('&') && range.len() > text.len();
            let end = if is_entity {
                range.end
            } else {
                start + c.len_utf8()
            };
            self.push(c, start - usize::from(is_escaped)..end);
        }
    }

    fn push(&mut self, c: char, typed: Range<usize>) {
        let c = plain(c);
        if c != ' ' || !(self.text.is_empty() || self.text.ends_with([' ', '\n'])) {
            self.text.push(c);
            self.typed.resize(self.text.len(), typed);
        }
    }

    fn start_cell(&mut self, typed_at: usize) -> usize {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            BETWEEN_CELLS
                .chars()
                .for_each(|c| self.push(c, typed_at..typed_at));
        }
        self.text.len()
    }

    fn end_line(&mut self) {
        if let Some(last) = self.typed.last().filter(|_| !self.text.ends_with('\n')) {
            self.typed.push(last.end..last.end);
            self.text.push('\n');
        }
    }
}

/// Reads the text of raw HTML.
struct Html<'a> {
    visible: &'a mut Visible,
    html: &'a str,
    base: usize,
}

impl Visitor for Html<'_> {
    fn start(&mut self, tag: &scan::Tag, context: Context) {
        let (start, end) = (self.base + tag.range.start, self.base + tag.range.end);
        match &*tag.name {
            "img" => self.visible.unread.push(start..end),
            "td" | "th" => drop(self.visible.start_cell(start)),
            "br" | "sup" | "sub" => self.visible.push(' ', start..start),
            _ if context.block => self.visible.end_line(),
            _ => {}
        }
    }

    fn end(&mut self, _: Context) {}

    fn text(&mut self, text: &str, offset: usize, context: Context) {
        let mut at = offset;
        for c in text.chars().filter(|_| !context.unseen) {
            let rest = &self.html[at..];
            let length = match rest.split_once(';') {
                Some((name, _)) if rest.starts_with('&') && !name.contains(' ') => name.len() + 1,
                _ => rest.chars().next().map_or(0, char::len_utf8),
            };
            self.visible
                .push(c, self.base + at..self.base + at + length);
            at += length;
        }
    }
}
