//! Footnotes: numbered as they are first referred to, and gathered at the end.

use std::ops::Range;

use indexmap::IndexMap;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::vanished::unless_imported;
use crate::common::marks;
use crate::stages::load::Policy;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::Span;
use proofpress_markup::html;

pub struct Notes<'t> {
    prefix: String,
    /// How often each label has been referred to.
    references: IndexMap<String, usize>,
    definitions: IndexMap<String, (Vec<Event<'t>>, Span)>,
}

/// The references from `start` on that Markdown left as text, since nothing defines them: their labels and places.
pub fn undefined(text: &str, start: usize) -> impl Iterator<Item = (&str, Range<usize>)> {
    memchr::memchr_iter(b'[', &text.as_bytes()[start..]).filter_map(move |at| {
        let at = start + at;
        let (label, _) = text[at..].strip_prefix("[^")?.split_once(']')?;
        let is_label = !label.is_empty()
            && label
                .chars()
                .all(|c| c.is_alphanumeric() || "-_:.".contains(c));
        // A class of characters, such as [^a-z], is no note.
        let is_class = matches!(
            label.as_bytes(),
            [_, b'-', _] | [_, b'-', _, _, b'-', _, ..]
        );
        (is_label && !is_class && !text[..at].ends_with('\\'))
            .then(|| (label, at..at + label.len() + "[^]".len()))
    })
}

pub fn lost(label: &str, place: &Span, policy: &Policy) -> Diagnostic {
    let error = place.error(format!("there is no footnote `{label}`"));
    let hint =
        format!("add a paragraph that starts with [^{label}]:, or write \\[^ to print it as typed");
    unless_imported(error.hint(hint), policy)
}

pub fn unreferred(label: &str, note: &Span, policy: &Policy) -> Diagnostic {
    let message = format!("nothing refers to the footnote `{label}`, so it would be left out");
    let hint = format!("write [^{label}] where it belongs, or delete the note");
    unless_imported(note.error(message).hint(hint), policy)
}

impl<'t> Notes<'t> {
    pub fn new(prefix: &str) -> Self {
        Self {
            prefix: html::escape(prefix),
            references: IndexMap::new(),
            definitions: IndexMap::new(),
        }
    }

    pub fn refer(&mut self, label: &str) -> Event<'t> {
        let entry = self.references.entry(label.to_lowercase());
        let (number, prefix) = (entry.index() + 1, &self.prefix);
        let times = *entry.and_modify(|times| *times += 1).or_insert(1);
        let id = if times == 1 {
            format!(" id=\"{prefix}mark:{number}\"")
        } else {
            String::new()
        };
        let mark = format!(
            "<sup class=\"note-mark\"{id}><a href=\"#{prefix}note:{number}\" role=\"doc-noteref\">{number}</a></sup>"
        );
        Event::InlineHtml(marks::generated(&mark).into())
    }

    /// Takes the definition that `out` ends with.
    pub fn define(&mut self, out: &mut Vec<Event<'t>>, span: Span, problems: &mut Problems) {
        let start = out
            .iter()
            .rposition(|event| matches!(event, Event::Start(Tag::FootnoteDefinition(_))))
            .unwrap_or(out.len());
        let mut events = out.drain(start..);
        let Some(Event::Start(Tag::FootnoteDefinition(label))) = events.next() else {
            return;
        };
        if let Some((_, first)) = self
            .definitions
            .insert(label.to_lowercase(), (events.collect(), span.clone()))
        {
            problems.push(
                span.error(format!("the footnote `{label}` is defined twice"))
                    .related(&first, "first here")
                    .hint("give one another label"),
            );
        }
    }

    /// Gives the label and the place of each note that nothing refers to.
    pub fn append(mut self, out: &mut Vec<Event<'t>>) -> Vec<(String, Span)> {
        let prefix = &self.prefix;
        if !self.references.is_empty() {
            out.push(Event::Html(
                "<section class=\"notes\" role=\"doc-endnotes\">\n<ol>\n".into(),
            ));
            for (label, number) in self.references.keys().zip(1..) {
                let (mut events, _) = self.definitions.swap_remove(label).unzip();
                let last = events.as_mut().and_then(|events| {
                    events.pop_if(|event| *event == Event::End(TagEnd::Paragraph))
                });
                let back = format!(
                    " <a class=\"note-back\" href=\"#{prefix}mark:{number}\" role=\"doc-backlink\" aria-label=\"Back to the text\">↩\u{FE0E}</a>"
                );
                out.push(Event::Html(
                    format!("<li id=\"{prefix}note:{number}\">").into(),
                ));
                out.extend(
                    events
                        .into_iter()
                        .flatten()
                        .chain([Event::InlineHtml(back.into())])
                        .chain(last),
                );
                out.push(Event::Html("</li>\n".into()));
            }
            out.push(Event::Html("</ol>\n</section>\n".into()));
        }
        let unreferred = self.definitions.into_iter();
        unreferred.map(|(label, (_, span))| (label, span)).collect()
    }
}
