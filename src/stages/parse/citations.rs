//! Pandoc's citations: `[see @a, p. 4; @b]`, `[-@a]`, `@a` and `@a [p. 4]`.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::Event;

use super::locators::locator;
use super::markdown::Markdown;
use super::numbering::Counted;
use super::{Hole, Setting};
use crate::common::marks;
use crate::stages::load::{Citations, Works};
use proofpress_core::source::Span;

/// A mention of a work that vouches for no number.
#[derive(Debug, Clone)]
pub struct Citation {
    pub key: String,
    pub span: Span,
    pub form: Form,
    /// Such as `p. 4`, or empty.
    pub locator: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Within brackets: `Reed 1901`.
    Full,
    /// Within brackets, after the sentence has named the authors: `1901`.
    Year,
    /// Part of the sentence: `Reed (1901)`.
    Narrative,
}

/// An `@` and the name after it.
struct Key {
    /// In the marked text.
    range: Range<usize>,
    name: String,
    span: Span,
    is_work: bool,
}

type Located<'t> = (Event<'t>, Range<usize>);

/// The events, with a bracket that runs over several lines as one text, if it may be a citation.
pub fn joined<'t>(
    events: impl Iterator<Item = Located<'t>>,
    text: &'t str,
) -> impl Iterator<Item = Located<'t>> {
    let mut events = events.peekable();
    let may_cite = memchr::memchr2(b'@', b'&', text.as_bytes()).is_some();
    std::iter::from_fn(move || match events.next()? {
        (Event::Text(first), range) if may_cite && first.contains('[') => {
            Some(join(first.into_string(), range, &mut events, text))
        }
        other => Some(other),
    })
}

fn join<'t>(
    mut joined: String,
    mut range: Range<usize>,
    events: &mut Peekable<impl Iterator<Item = Located<'t>>>,
    text: &str,
) -> Located<'t> {
    while let Some(open) = joined
        .rfind(['[', ']'])
        .filter(|&at| joined[at..].starts_with('['))
    {
        let ahead = &text[range.end..text.floor_char_boundary(range.end + 1_000)];
        let cites = ahead.split_once(']').is_some_and(|(inside, _)| {
            inside.contains('@') || joined[open..].contains('@') || joined[..open].contains('@')
        });
        let Some((event, next)) = events
            .next_if(|(event, _)| cites && matches!(event, Event::SoftBreak | Event::Text(_)))
        else {
            break;
        };
        joined += if let Event::Text(more) = &event {
            more
        } else {
            "\n"
        };
        range.end = next.end;
    }
    (Event::Text(joined.into()), range)
}

impl Markdown<'_, '_, '_> {
    /// Pushes the marked text of `range` with a hole for each citation, and gives its last part.
    pub fn citations<'t>(
        &mut self,
        marked: String,
        typed: &str,
        range: &Range<usize>,
        out: &mut Vec<Event<'t>>,
    ) -> Event<'t> {
        let Some(works) = self
            .reader
            .works
            .filter(|_| marked.contains('@') && self.setting() == Setting::Inline)
        else {
            return Event::Text(marked.into());
        };
        let keys = self.keys(&marked, typed, range, works);
        let (mut done, mut at) = (0, 0);
        while let Some(key) = keys.get(at) {
            let bracket = bracket(&marked, key.range.start).filter(|bracket| bracket.start >= done);
            let within = bracket.as_ref().map_or(1, |bracket| {
                keys[at..]
                    .iter()
                    .take_while(|key| key.range.end < bracket.end)
                    .count()
                    .max(1)
            });
            let group = &keys[at..at + within];
            at += within;
            let style = self.reader.policy.citations;
            if bracket.is_some() {
                self.refuse_unread(group, style, works);
            }
            let Some(style) =
                style.filter(|_| group.iter().all(|key| key.is_work) && key.range.start >= done)
            else {
                continue;
            };
            let (start, end) = match bracket {
                Some(bracket) => {
                    out.push(Event::Text(marked[done..bracket.start].to_owned().into()));
                    let inside = self.bracketed(&marked, &bracket, group, style);
                    // A claim between the brackets keeps them part of the sentence.
                    let is_aside = marks::pieces(&marked[bracket.clone()])
                        .all(|(piece, _)| !matches!(piece, marks::Piece::Hole(_)));
                    let [open, close] = style.brackets();
                    let start = if is_aside {
                        style.start_tag()
                    } else {
                        "<span>"
                    };
                    out.extend([
                        Event::InlineHtml(format!("{start}{open}").into()),
                        Event::Text(inside.into()),
                        Event::InlineHtml(format!("{close}</span>").into()),
                    ]);
                    (None, bracket.end)
                }
                None => {
                    let located = marked[key.range.end..].strip_prefix(" [").and_then(|rest| {
                        locator(rest).filter(|(_, length)| rest[*length..].starts_with(']'))
                    });
                    let (locator, length) = located
                        .map_or_else(Default::default, |(locator, length)| (locator, length + 3));
                    (
                        Some(
                            [
                                &marked[done..key.range.start],
                                &self.cite(key, Form::Narrative, locator),
                            ]
                            .concat(),
                        ),
                        key.range.end + length,
                    )
                }
            };
            out.extend(start.map(|text| Event::Text(text.into())));
            done = end;
        }
        Event::Text(marked[done..].to_owned().into())
    }

    /// `typed` is the whole lifted text, which alone shows what was escaped.
    fn keys(&self, marked: &str, typed: &str, range: &Range<usize>, works: &Works) -> Vec<Key> {
        let (mut keys, mut searched) = (Vec::new(), range.start);
        for (at, _) in marked.match_indices('@') {
            let Some((name, length)) = name(&marked[at + 1..], works) else {
                continue;
            };
            let Some(start) = typed[searched..range.end]
                .find(&marked[at..=at + length])
                .map(|start| searched + start)
            else {
                continue;
            };
            searched = start + 1 + length;
            let is_apart =
                !marked[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || "/_.".contains(c));
            if is_apart && !typed[..start].ends_with('\\') && Counted::of(name).is_none() {
                keys.push(Key {
                    range: at..at + 1 + length,
                    name: name.into(),
                    span: self.place(&(start..searched)),
                    is_work: works.contains_key(name),
                });
            }
        }
        keys
    }

    /// What stands between the brackets. Words round a key stay the author's, and are audited as such.
    fn bracketed(
        &mut self,
        marked: &str,
        bracket: &Range<usize>,
        keys: &[Key],
        style: Citations,
    ) -> String {
        let (mut inside, mut done, mut bare) = (String::new(), bracket.start + 1, true);
        for key in keys {
            let before = &marked[done.min(key.range.start)..key.range.start];
            let (before, form) = before
                .strip_suffix('-')
                .map_or((before, Form::Full), |before| (before, Form::Year));
            inside += match before.trim() {
                ";" if style == Citations::Numeric && bare => ", ",
                ";" => "; ",
                _ => before,
            };
            let rest = &marked[key.range.end..bracket.end];
            let spaced = rest.strip_prefix(',').unwrap_or(rest).trim_start();
            let (locator, length) = locator(spaced)
                .map_or_else(Default::default, |(locator, length)| {
                    (locator, length + rest.len() - spaced.len())
                });
            (done, bare) = (key.range.end + length, length == 0);
            inside += &self.cite(key, form, locator);
        }
        inside + &marked[done..bracket.end - 1]
    }

    fn cite(&mut self, key: &Key, form: Form, locator: String) -> String {
        let citation = Citation {
            key: key.name.clone(),
            span: key.span.clone(),
            form,
            locator,
        };
        self.reader.hole(Hole::Citation(Box::new(citation)))
            + &marks::at(self.reader.document, key.span.range.end)
    }

    /// Outside brackets an `@` may well start somebody's handle, and nothing is said.
    fn refuse_unread(&mut self, keys: &[Key], style: Option<Citations>, works: &Works) {
        let error = match (
            style,
            keys.iter().find(|key| key.is_work == style.is_none()),
        ) {
            (_, None) => return,
            (None, Some(key)) => key
                .span
                .error("this looks like a citation, but citations are off")
                .hint("set `citations` to \"numeric\" or \"author-year\", or write \\@"),
            (Some(_), Some(key)) => key
                .span
                .error(format!("unknown source `{}`", key.name))
                .suggest(&key.name, works.keys())
                .hint("add the work to content/sources.bib, mend the key, or write \\@"),
        };
        self.reader.problems.push(error);
    }
}

/// The key that `text` starts with, and its length as typed. Punctuation after it is the sentence's.
fn name<'t>(text: &'t str, works: &Works) -> Option<(&'t str, usize)> {
    if let Some(rest) = text.strip_prefix('{') {
        return rest.split_once('}').map(|(name, _)| (name, name.len() + 2));
    }
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let whole = &text[..text
        .find(|c| !is_letter(c) && !":.-+/&#$%?~".contains(c))
        .unwrap_or(text.len())];
    let whole = whole.trim_end_matches(|c| !is_letter(c));
    // A script without spaces may run straight on from the key.
    let ascii = whole
        .split(|c: char| c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase())
        .next()
        .unwrap_or(whole);
    let name = if works.contains_key(whole) || ascii.is_empty() {
        whole
    } else {
        ascii
    };
    name.starts_with(is_letter).then_some((name, name.len()))
}

/// The square brackets round the offset `at`, if no others are within them.
fn bracket(text: &str, at: usize) -> Option<Range<usize>> {
    let start = text[..at]
        .rfind(['[', ']'])
        .filter(|&start| text[start..].starts_with('['))?;
    let end = at
        + text[at..]
            .find(['[', ']'])
            .filter(|&end| text[at + end..].starts_with(']'))?;
    Some(start..end + 1)
}
