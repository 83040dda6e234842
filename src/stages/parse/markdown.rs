//! One pass over Markdown's events, which marks text with its place and hands special parts on.

use std::collections::HashSet;
use std::ops::Range;

use pulldown_cmark::{
    CodeBlockKind, CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset,
};

use super::conditions::Cut;
use super::headings::{Heading, Headings};
use super::highlight::highlight;
use super::lift::LiftKind;
use super::notes::{self, Notes};
use super::passage::Passage;
use super::raw::{self, Verbatim};
use super::reader::Reader;
use super::vanished::Fate;
use super::{Hole, Setting, blocks, citations, comments, links, mentions, vanished};
use crate::common::marks;
use crate::stages::load::Policy;
use proofpress_core::limits;
use proofpress_core::source::Span;

pub(super) struct Markdown<'r, 'a, 'p> {
    pub reader: &'r mut Reader<'a>,
    pub passage: Passage<'p>,
    pub verbatim: Verbatim,
    /// The start of every id; `None` in a caption or the like, which has no notes.
    prefix: Option<&'p str>,
    /// Each open element: where it starts, and its kind.
    pub elements: Vec<(usize, TagEnd)>,
}

fn options(policy: &Policy, notes: bool) -> Options {
    let mut options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    options.set(Options::ENABLE_FOOTNOTES, notes);
    options.set(Options::ENABLE_MATH, policy.math);
    options.set(Options::ENABLE_SMART_PUNCTUATION, policy.smart_punctuation);
    options
}

/// Where code and comments stand, in order.
pub fn verbatim_ranges(text: &str, policy: &Policy) -> Vec<Range<usize>> {
    let events = Parser::new_ext(text, options(policy, true)).into_offset_iter();
    let is_verbatim = |(event, range): &(Event, Range<usize>)| match event {
        Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => true,
        Event::Start(Tag::HtmlBlock) => raw::is_verbatim(&text[range.clone()]),
        _ => false,
    };
    events.filter(is_verbatim).map(|(_, range)| range).collect()
}

impl<'r, 'a, 'p> Markdown<'r, 'a, 'p> {
    pub fn new(reader: &'r mut Reader<'a>, passage: Passage<'p>, prefix: Option<&'p str>) -> Self {
        Self {
            reader,
            passage,
            verbatim: Verbatim::default(),
            prefix,
            elements: Vec::new(),
        }
    }

    pub fn run(mut self, taken: &HashSet<&str>) -> (String, Vec<Heading>) {
        let text = std::mem::take(&mut self.passage.lifted.text);
        let (lifted, prefix) = (text.as_str(), self.prefix.unwrap_or_default());
        let (mut headings, mut notes) = (Headings::default(), Notes::new(prefix));
        let options = options(self.reader.policy, self.prefix.is_some());
        let masked = self.mask_formulas(&text, options);
        let parser = Parser::new_ext(masked.as_ref().unwrap_or(&text), options);
        let mut events =
            citations::joined(TextMergeWithOffset::new(parser.into_offset_iter()), &text);
        let mut out = Vec::with_capacity(text.len() / 16);
        let may_lose_notes = self.prefix.is_some() && text.contains("[^");
        let may_lose_links = links::spaced_file(&text).is_some();
        // Nothing is cited or numbered without `@` or `{#`, which a reference or an escape may spell.
        let may_mention =
            memchr::memchr3(b'@', b'&', b'\\', text.as_bytes()).is_some() || text.contains("{#");
        let (mut placed, mut cell_end) = (false, 0);
        while let Some((event, range)) = events.next() {
            if self.elements.len() > limits::NESTING {
                let error = self
                    .place(&range)
                    .error(format!("this is nested more than {} deep", limits::NESTING));
                self.reader
                    .problems
                    .push(error.hint("flatten the lists, quotes or emphasis round it"));
                return Default::default();
            }
            if may_lose_notes && matches!(event, Event::Text(_)) && !self.verbatim.is_open() {
                for (label, within) in notes::undefined(&text[..range.end], range.start) {
                    self.reader.problems.push(notes::lost(
                        label,
                        &self.place(&within),
                        self.reader.policy,
                    ));
                }
            }
            if may_lose_links && matches!(event, Event::Text(_)) && !self.verbatim.is_open() {
                self.reader
                    .problems
                    .extend(links::unread(&self.place(&range)));
            }
            let event = match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    self.code_block(kind, &range, &mut events, &mut out)
                }
                Event::Start(Tag::HtmlBlock) => {
                    let lines = events.by_ref().map_while(|(event, _)| {
                        if let Event::Html(line) | Event::Text(line) = event {
                            Some(line)
                        } else {
                            None
                        }
                    });
                    let html: String = lines.map(CowStr::into_string).collect();
                    Event::Html(self.raw(&html, &range, range.start).into())
                }
                Event::InlineHtml(html) => {
                    Event::InlineHtml(self.raw(&html, &range, self.element()).into())
                }
                Event::Start(Tag::Paragraph) if Self::is_captioned(&text[range.clone()], &out) => {
                    self.captioned(&range, &mut events, &mut out)
                }
                Event::Start(tag) => self.start(tag, &range, &mut out),
                Event::End(end) => {
                    self.elements.pop();
                    match end {
                        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => {
                            let joined =
                                vanished::joined(self.passage.typed(), &self.place(&range));
                            self.reader.problems.extend(joined);
                        }
                        TagEnd::TableCell => cell_end = cell_end.max(range.end),
                        TagEnd::TableRow => {
                            let rest =
                                self.place(&(cell_end.clamp(range.start, range.end)..range.end));
                            let lost = vanished::beyond_last_column(&rest, self.reader.policy);
                            self.passage.settle(&rest);
                            self.reader.problems.extend(lost);
                        }
                        TagEnd::Heading(_) => headings.end(&mut out, self.place(&range)),
                        TagEnd::FootnoteDefinition => {
                            notes.define(&mut out, self.place(&range), self.reader.problems);
                            continue;
                        }
                        TagEnd::Paragraph if self.end_paragraph(&mut out, &text[range]) => continue,
                        _ => {}
                    }
                    Event::End(end)
                }
                // A word can be found by searching on from the last place that was marked.
                Event::Text(text)
                    if placed && !self.verbatim.is_open() && is_words(&text, may_mention) =>
                {
                    Event::Text(text)
                }
                Event::Text(text) if !self.verbatim.is_open() => {
                    let offset = self.passage.lifted.offset(range.start);
                    let (setting, element) = (self.setting(), self.element());
                    let marked =
                        self.reader
                            .claims(&mut self.passage, &text, offset, setting, element);
                    if may_mention {
                        let marked = self.mentions(marked, &range);
                        self.citations(marked, lifted, &range, &mut out)
                    } else {
                        // A copy is quicker than giving back the spare room.
                        Event::Text(CowStr::Boxed(marked.as_str().into()))
                    }
                }
                Event::Text(text) => Event::Text(self.as_typed(text, &range)),
                Event::Code(text) => Event::Code(self.as_typed(text, &range)),
                Event::InlineMath(_) => self.formula(&text[range.clone()], false, &range),
                Event::DisplayMath(_) => self.formula(&text[range.clone()], true, &range),
                Event::FootnoteReference(label) => notes.refer(&label),
                other => other,
            };
            placed = stays_placed(&event, placed);
            out.push(event);
        }
        for (label, span) in notes.append(&mut out) {
            self.leave_out_note(&label, &span);
        }
        let headings = headings.assign(
            &mut out,
            prefix,
            taken,
            self.passage.lifted.original,
            self.reader.problems,
        );
        let mut html = String::with_capacity(text.len() * 3 / 2);
        pulldown_cmark::html::push_html(&mut html, out.into_iter());
        (self.finish(html), headings)
    }

    /// For a page that is HTML from start to end.
    pub fn run_html(mut self) -> String {
        let text = std::mem::take(&mut self.passage.lifted.text);
        let html = self.raw(&text, &(0..text.len()), 0);
        self.finish(html)
    }

    fn finish(self, mut html: String) -> String {
        self.reader
            .problems
            .take(comments::remove(&mut html, self.passage.span));
        let Passage {
            fates, verbatim, ..
        } = &self.passage;
        let dropped = vanished::dropped(self.passage.typed(), fates, verbatim, &html);
        self.reader.problems.extend(dropped);
        self.passage.close(self.reader.policy, self.reader.problems);
        html
    }

    /// Nothing refers to this footnote, which is right only if a passage that was dropped did.
    fn leave_out_note(&mut self, label: &str, note: &Span) {
        let (Passage { lifted, cuts, .. }, mark) = (&self.passage, format!("[^{label}]"));
        let refers = |cut: &Cut| {
            lifted.original[cut.range.clone()]
                .to_lowercase()
                .contains(&mark)
        };
        if !cuts.iter().any(refers) {
            self.reader
                .problems
                .push(notes::unreferred(label, note, self.reader.policy));
        } else {
            for fate in self.passage.settle(note) {
                if let Fate::Hole(at) = fate {
                    let (html, text) = Default::default();
                    self.reader.holes[at] = Hole::Written { html, text };
                }
            }
        }
    }

    /// The place in the source of a range of the lifted text.
    pub fn place(&self, range: &Range<usize>) -> Span {
        self.passage
            .span
            .part(self.passage.lifted.offset(range.start)..self.passage.lifted.offset(range.end))
    }

    pub fn at(&self, range: &Range<usize>) -> String {
        marks::at(
            self.reader.document,
            self.passage.span.range.start + self.passage.lifted.offset(range.start),
        )
    }

    pub fn keep_verbatim(&mut self, range: &Range<usize>) {
        let lifted = &self.passage.lifted;
        self.passage
            .verbatim
            .push(lifted.offset(range.start)..lifted.offset(range.end));
    }

    pub fn setting(&self) -> Setting {
        let inside = |end| self.elements.iter().any(|(_, open)| *open == end);
        match (inside(TagEnd::Image), inside(TagEnd::Link)) {
            (true, _) => Setting::Bare,
            (_, true) => Setting::Linked,
            _ => Setting::Inline,
        }
    }

    fn element(&self) -> usize {
        self.elements.last().map_or(0, |(start, _)| {
            start * (limits::NESTING + 2) + self.elements.len()
        })
    }

    fn as_typed<'t>(&mut self, text: CowStr<'t>, range: &Range<usize>) -> CowStr<'t> {
        self.keep_verbatim(range);
        if marks::find(&text).is_none() {
            return text;
        }
        let typed = self.passage.lifted.restore(&text);
        let in_cell = self
            .elements
            .iter()
            .any(|(_, open)| *open == TagEnd::TableCell);
        if in_cell {
            typed.replace("\\|", "|")
        } else {
            typed
        }
        .into()
    }

    /// A value alone in a paragraph may turn out to be a block of code, so its hole takes the paragraph's place.
    fn end_paragraph(&mut self, out: &mut Vec<Event>, lifted: &str) -> bool {
        self.verbatim.end_paragraph();
        let mut pieces = marks::pieces(lifted.trim()).map(|(piece, _)| piece);
        let (Some(marks::Piece::Hole(index)), None, Some(_)) =
            (pieces.next(), pieces.next(), self.prefix)
        else {
            return false;
        };
        let lift = &self.passage.lifted.lifts[index];
        let start = self.passage.span.range.start + lift.range.start + 2;
        match (self.reader.holes.last_mut(), &out[..]) {
            (
                Some(Hole::Value(formula, setting)),
                [.., Event::Start(Tag::Paragraph), Event::Text(text)],
            ) if lift.kind == LiftKind::Value && formula.span.range.start == start => {
                *setting = Setting::Alone;
                let alone = Event::Html(text.to_string().into());
                out.splice(out.len() - 2.., [alone]);
                true
            }
            _ => false,
        }
    }

    fn code_block<'t>(
        &mut self,
        kind: CodeBlockKind<'t>,
        range: &Range<usize>,
        events: &mut impl Iterator<Item = (Event<'t>, Range<usize>)>,
        out: &mut Vec<Event<'t>>,
    ) -> Event<'t> {
        self.keep_verbatim(range);
        let parts: Vec<_> = events
            .map_while(|(event, range)| {
                if let Event::Text(text) = event {
                    Some((text, range))
                } else {
                    None
                }
            })
            .collect();
        let info = if let CodeBlockKind::Fenced(info) = &kind {
            self.passage.lifted.restore(info)
        } else {
            String::new()
        };
        if blocks::is_block(&info) {
            let (fence, inside) = (
                self.place(range),
                parts
                    .first()
                    .zip(parts.last())
                    .map(|(first, last)| self.place(&(first.1.start..last.1.end))),
            );
            let html = blocks::html(self.reader, &info, fence, inside.as_ref());
            return Event::Html(html.unwrap_or_default().into());
        }
        let code: String = parts
            .iter()
            .map(|(text, _)| self.passage.lifted.restore(text))
            .collect();
        let coloured = highlight(&info, &code).map(|html| Event::InlineHtml(html.into()));
        out.extend([
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info.into()))),
            coloured.unwrap_or(Event::Text(code.into())),
        ]);
        Event::End(TagEnd::CodeBlock)
    }
}

fn is_words(text: &str, may_mention: bool) -> bool {
    let is_notable = text.bytes().fold(false, |found, byte| {
        found | byte.is_ascii_digit() | !byte.is_ascii()
    });
    !(is_notable || (may_mention && mentions::any_in(text)))
}

/// Whether a search from the last mark would still meet nothing misleading before the text that follows `event`.
fn stays_placed(event: &Event, placed: bool) -> bool {
    match event {
        // A link has a mark of its own before it.
        Event::Text(_) | Event::Start(Tag::Link { .. }) => true,
        Event::Start(Tag::Emphasis | Tag::Strong)
        | Event::End(TagEnd::Emphasis | TagEnd::Strong)
        | Event::SoftBreak => placed,
        Event::Code(skipped) => placed && !proofpress_core::numerals::any_in(skipped),
        _ => false,
    }
}
