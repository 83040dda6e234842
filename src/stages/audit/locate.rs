//! Finds where a piece of finished text was typed.

use super::auditor::Auditor;
use super::line::Typed;
use crate::common::document::DocumentId;
use proofpress_core::source::Span;

/// How far on to look before settling for the start of the text.
const WINDOW: usize = 1 << 16;

/// How far a phrase may start from the last marked place.
const NEAR: usize = 4_000;

pub struct Locator<'a> {
    auditor: &'a Auditor<'a>,
    /// The sheet's own document.
    document: DocumentId,
    /// The last place asked about and how far it has been searched, so that a repeated numeral is found each time.
    cursor: (Typed, usize),
}

impl<'a> Locator<'a> {
    pub fn new(auditor: &'a Auditor<'a>, document: DocumentId) -> Self {
        Self {
            auditor,
            document,
            cursor: (None, 0),
        }
    }

    /// The next occurrence of `text`.
    pub fn find(&mut self, typed: Typed, text: &str) -> Span {
        let Some((document, offset)) = typed else {
            return self.elsewhere(text);
        };
        let source = &self.auditor.documents[document].source;
        let resumed = if self.cursor.0 == typed {
            self.cursor.1
        } else {
            offset
        };
        let search = |from: usize| {
            let window = source.span(from..from + WINDOW);
            occurrences(window.text(), text)
                .next()
                .map(|at| window.range.start + at)
        };
        match search(resumed).or_else(|| search(offset)) {
            Some(at) => {
                self.cursor = (typed, at + text.len());
                source.span(at..at + text.len())
            }
            // It was typed another way, as an entity or across tags.
            None => source.span(resumed..resumed + 1),
        }
    }

    /// The phrase, or as many of its first words as were typed just so.
    pub fn find_phrase(&mut self, typed: Typed, phrase: &str) -> Span {
        let phrase = phrase.trim();
        let line = typed.map(|(document, offset)| {
            self.auditor.documents[document]
                .source
                .span(offset..offset + NEAR)
        });
        let mut starts =
            std::iter::once(phrase).chain(phrase.rmatch_indices(' ').map(|(at, _)| &phrase[..at]));
        let start = starts.find(|start| {
            line.as_ref().is_some_and(|line| {
                line.text()
                    .split("\n\n")
                    .next()
                    .is_some_and(|block| block.contains(start))
            })
        });
        self.find(typed, start.or(phrase.split(' ').next()).unwrap_or(phrase))
    }

    /// Steps over an occurrence that is not a problem.
    pub fn pass(&mut self, typed: Typed, text: &str) {
        if typed.is_some() {
            self.find(typed, text);
        }
    }

    /// Text without a mark comes from a layout, or through one from the settings or some page's front matter.
    fn elsewhere(&self, text: &str) -> Span {
        let (layouts, documents) = (&self.auditor.site.layouts, self.auditor.documents);
        let own = layouts
            .own
            .iter()
            .filter_map(|name| layouts.templates.get(name));
        let sources = || {
            own.clone().chain(
                [&documents[self.document]]
                    .into_iter()
                    .chain(documents.iter())
                    .map(|document| &document.source),
            )
        };
        let search = |visible: bool| {
            sources().find_map(|source| {
                let at = occurrences(&source.text, text)
                    .find(|&at| !visible || !in_markup(&source.text[..at]))?;
                Some(source.span(at..at + text.len()))
            })
        };
        let fallback = || {
            own.clone()
                .next()
                .unwrap_or(&documents[self.document].source)
                .span(0..0)
        };
        search(true)
            .or_else(|| search(false))
            .unwrap_or_else(fallback)
    }
}

/// Where `text` stands as a whole token.
fn occurrences<'t>(source: &'t str, text: &'t str) -> impl Iterator<Item = usize> + 't {
    let joins = |inner: Option<char>, outer: Option<char>| {
        inner.zip(outer).is_some_and(|(inner, outer)| {
            inner.is_ascii_alphanumeric() && outer.is_ascii_alphanumeric()
        })
    };
    source
        .match_indices(text)
        .map(|(at, _)| at)
        .filter(move |&at| {
            !joins(text.chars().next(), source[..at].chars().next_back())
                && !joins(
                    text.chars().next_back(),
                    source[at + text.len()..].chars().next(),
                )
        })
}

/// Whether the text that follows `before` is inside a tag, a style or a script.
fn in_markup(before: &str) -> bool {
    [
        ("<", ">"),
        ("<style", "</style"),
        ("<script", "</script"),
        ("{#", "#}"),
    ]
    .iter()
    .any(|(open, close)| before.rfind(open) > before.rfind(close))
}
