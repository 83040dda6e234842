//! The claims near a typed number, which may answer for it.

use std::ops::Range;

use super::bounds::Checked;
use super::line::Line;
use super::selecting;
use crate::common::document::PerDocument;

use crate::stages::resolve::{Claim, ClaimKind, Document};
use proofpress_core::date::Date;
use proofpress_core::locale::Locale;
use proofpress_core::numerals;
use proofpress_core::quantity::{Quantity, Unit};

/// How many claims on each side are looked at, so that a huge line stays cheap.
const NEAR: usize = 16;
/// How far from a date, in bytes, another is looked for.
const FAR: usize = 400;

pub struct Beside<'a> {
    line: &'a str,
    token: &'a Range<usize>,
    /// The computed and the checked ones, and whether each has been held to the words round it.
    claims: Vec<(Range<usize>, &'a Claim, bool)>,
    locale: &'a Locale,
}

impl<'a> Beside<'a> {
    pub fn new(
        line: &'a Line,
        token: &'a Range<usize>,
        documents: &'a PerDocument<Document>,
        locale: &'a Locale,
    ) -> Self {
        let (claims, line) = (&line.claims, line.text.as_str());
        let next = claims.partition_point(|(range, _)| range.start <= token.start);
        let near = claims.iter().skip(next.saturating_sub(NEAR)).take(2 * NEAR);
        let near = near.map(|(range, id)| {
            let document = &documents[id.document];
            let is_judged = document.passages.place_of(id.index).is_some();
            (
                range.start..range.end.min(line.len()),
                &document.claims[id.index],
                is_judged,
            )
        });
        let claims = near
            .filter(|(_, claim, _)| matches!(claim.kind, ClaimKind::Computed | ClaimKind::Checked));
        Self {
            line,
            token,
            claims: claims.collect(),
            locale,
        }
    }

    /// Whether a check round the number compares with it, or its nearest claim selects rows by it.
    pub fn is_accounted_for(&self) -> bool {
        self.checks().any(|check| check.holds(self.token.start))
            || self.selector(self.token).is_some()
    }

    /// The small words within `range` that a check round them counts otherwise.
    pub fn miscounts(&self, range: &Range<usize>) -> Vec<Range<usize>> {
        let words = self
            .checks()
            .flat_map(|check| check.miscounts().collect::<Vec<_>>());
        words
            .filter(|word| range.contains(&word.start) && self.selector(word).is_none())
            .collect()
    }

    /// Whether it is the "million" of a computed number, or the 1,000 that it is a rate per.
    pub fn is_scale(&self) -> bool {
        self.claims.iter().any(|(range, claim, is_judged)| {
            let computed = claim
                .computed
                .as_ref()
                .filter(|it| it.is_number && *is_judged && range.end <= self.token.start);
            computed.is_some_and(|computed| {
                let end = Unit::beside(self.line, range.clone()).1.end;
                let rate = Quantity::rate(self.line, end, self.locale).filter(|_| computed.is_rate);
                self.token.end <= end
                    || rate.is_some_and(|(_, base)| base.contains(&self.token.start))
            })
        })
    }

    /// The date that selects the rows of the nearest claim, unless the sentence gives that too.
    pub fn selected_date(&self) -> Option<&'a str> {
        let (line, token) = (self.line, self.token);
        // "In March 2019" is right for 2019, and "in 2019" for a day of it.
        let typed = super::dates::mention(line, token)
            .or_else(|| Some(Date::read(&line[token.clone()])?.into()));
        let dates = self
            .selectors(token)
            .filter_map(|selector| Some((selector, Date::read(selector)?)));
        let mut dates = dates.peekable();
        let (first, _) = *dates.peek()?;
        let near = line.floor_char_boundary(token.start.saturating_sub(FAR))
            ..line.ceil_char_boundary(token.end + FAR);
        let others = numerals::tokens(line, near).map(|other| other.range);
        let others = others.filter(|other| {
            !selecting::ends_sentence(
                line,
                &(other.start.min(token.start)..other.end.max(token.end)),
            )
        });
        let given: Vec<&str> = others.filter_map(|other| self.selector(&other)).collect();
        dates
            .all(|(selector, date)| {
                !given.contains(&selector) && typed.is_some_and(|it| !it.fits(date.into()))
            })
            .then_some(first)
    }

    /// The selector of its nearest claim that a numeral spells.
    fn selector(&self, token: &Range<usize>) -> Option<&'a str> {
        self.selectors(token)
            .find(|selector| selecting::spells(selector, self.line, token, self.locale))
    }

    fn selectors(&self, token: &Range<usize>) -> impl Iterator<Item = &'a str> + use<'a> {
        let nearest = selecting::nearest(
            self.line,
            token,
            self.claims.iter().map(|(range, ..)| range),
        );
        let constants = nearest.and_then(|at| self.claims[at].1.constants.as_ref());
        constants
            .into_iter()
            .flat_map(|it| &it.selectors)
            .map(String::as_str)
    }

    fn checks(&self) -> impl Iterator<Item = Checked<'_>> {
        let around = (self.claims.iter()).filter(|(range, claim, _)| {
            claim.kind == ClaimKind::Checked && range.contains(&self.token.start)
        });
        around.filter_map(|(range, claim, _)| {
            Some(Checked::new(
                self.line,
                range.clone(),
                claim.constants.as_ref()?,
                self.locale,
            ))
        })
    }
}
