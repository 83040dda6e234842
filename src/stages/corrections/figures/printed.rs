//! Finds the figures in one passage.

use std::ops::Range;

use super::meaning::covering;
use super::typed;
use crate::common::ClaimKind;
use crate::common::words::words;
use crate::stages::load::lock::pages::Figure;
use crate::stages::resolve::passages::{Owner, Passages};
use crate::stages::resolve::{Claim, Document};
use proofpress_core::locale::Locale;
use proofpress_core::quantity::Measure;
use proofpress_core::source::Span;

/// A checked span with more words than this is a statement, which may be reworded like any other.
const MOST_CHECKED_WORDS: usize = 4;

/// One of today's figures.
#[derive(Clone)]
pub struct Printed<'a> {
    pub document: &'a Document,
    pub passages: &'a Passages,
    pub passage: usize,
    pub figure: Figure,
    pub claim: Option<usize>,
    /// The range in the passage of its own text, without what was typed round it.
    pub bare: Range<usize>,
}

impl Printed<'_> {
    pub fn claim(&self) -> Option<&Claim> {
        self.claim.map(|at| &self.document.claims[at])
    }

    pub fn span(&self) -> Span {
        let typed = self.passages.all()[self.passage].typed as usize;
        match self.claim() {
            Some(claim) if self.figure.kind == ClaimKind::Computed => {
                let text = claim.span.text();
                let start = text.len() - text.trim_start().len();
                claim.span.part(start..text.trim_end().len().max(start))
            }
            Some(claim) => claim.span.clone(),
            None => self.document.source.span(typed..typed),
        }
    }
}

/// The figures of a passage, in order.
pub fn printed(document: &Document, passage: usize) -> Vec<Printed<'_>> {
    printed_in(document, &document.passages, passage)
}

/// The same, for passages that were read afresh from the document's text.
pub fn printed_in<'a>(
    document: &'a Document,
    passages: &'a Passages,
    passage: usize,
) -> Vec<Printed<'a>> {
    let text = passages.text(passage);
    let found = bare_figures(document, passages, passage);
    let (mut figures, mut done) = (Vec::with_capacity(found.len()), 0);
    for (at, (bare, owner)) in found.iter().enumerate() {
        // The figure before has taken this as its scale word, or another span has covered it.
        if bare.start < done {
            continue;
        }
        let mut later = found[at + 1..].iter().map(|(next, _)| next.start);
        let limit =
            later.find(|&next| next >= bare.end && text[next..].starts_with(char::is_numeric));
        let range = extended(text, bare.clone(), &document.policy.locale);
        let range = range.start.max(done)..range.end.min(limit.unwrap_or(text.len()));
        done = range.end;
        let claim = owner.claim();
        figures.push(Printed {
            document,
            passages,
            passage,
            figure: Figure {
                text: text[range.clone()].into(),
                at: range.start,
                ..origin(document, claim)
            },
            claim,
            bare: bare.clone(),
        });
    }
    figures
}

/// With its sign, currency and scale. Another unit is read from the sentence when two figures are compared.
fn extended(text: &str, bare: Range<usize>, locale: &Locale) -> Range<usize> {
    let Some(quantity) = covering(text, bare.clone(), locale) else {
        return bare;
    };
    let is_measured = matches!(quantity.unit.measure, Some(Measure::Other(_)));
    let end = match is_measured && quantity.unit.scale == 0 && quantity.other_unit.is_none() {
        true => quantity.digits.end,
        false => quantity.range.end,
    };
    bare.start.min(quantity.range.start)..bare.end.max(end)
}

/// Each computed text, each date or number that was typed in a span, and what a check holds in words.
fn bare_figures(
    document: &Document,
    passages: &Passages,
    passage: usize,
) -> Vec<(Range<usize>, Owner)> {
    let is_span = |owner: Owner| match owner {
        Owner::Claim(at) => document.claims[at as usize]
            .computed
            .as_ref()
            .is_none_or(|it| it.typed),
        other => other == Owner::Declared,
    };
    let (text, zones) = (passages.text(passage), passages.zones(passage));
    let mut found = Vec::new();
    for (owner, range) in zones.clone().filter(|(_, range)| !range.is_empty()) {
        if is_span(owner) {
            let written = zones.clone().filter(|(other, _)| !is_span(*other));
            let stretches = without(range.clone(), written.map(|(_, range)| range));
            let (kind, locale) = (
                origin(document, owner.claim()).kind,
                &document.policy.locale,
            );
            let in_stretch = |it| typed::figures(text, it, kind == ClaimKind::Checked, locale);
            let mut typed: Vec<_> = stretches.into_iter().flat_map(in_stretch).collect();
            // A formula may give a name, and a check may hold a finding such as "stayed flat".
            let is_brief = words(&text[range.clone()]).count() <= MOST_CHECKED_WORDS
                && zones
                    .clone()
                    .filter(|it| range.contains(&it.1.start))
                    .count()
                    == 1;
            let is_whole = kind == ClaimKind::Computed || kind == ClaimKind::Checked && is_brief;
            typed.extend((is_whole && typed.is_empty()).then_some(range));
            found.extend(typed.into_iter().map(|range| (range, owner)));
        } else if owner != Owner::Generated {
            found.push((range, owner));
        }
    }
    found.sort_by_key(|(range, _)| range.start);
    found
}

/// What is left of a range between holes that are in order.
fn without(range: Range<usize>, holes: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let (mut left, mut start) = (Vec::new(), range.start);
    for hole in holes.filter(|hole| range.contains(&hole.start)) {
        left.extend((start < hole.start).then_some(start..hole.start));
        start = start.max(hole.end);
    }
    left.extend((start < range.end).then_some(start..range.end));
    left
}

fn origin(document: &Document, claim: Option<usize>) -> Figure {
    let claim = claim.map(|at| &document.claims[at]);
    let kind = claim.map_or(ClaimKind::Literal, |claim| claim.kind);
    // A literal's reason is wording, which may change freely.
    let claim = claim.filter(|_| kind != ClaimKind::Literal);
    let computed = claim.and_then(|claim| claim.computed.as_ref());
    Figure {
        kind,
        from: claim.map_or(String::new(), |claim| claim.from.clone()),
        typed: computed.is_some_and(|it| it.typed),
        filters: computed.map_or(String::new(), |it| it.filters.to_string()),
        definitions: computed.map_or(String::new(), |it| it.definitions.to_string()),
        ..Figure::default()
    }
}
