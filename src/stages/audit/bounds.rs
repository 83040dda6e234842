//! A typed number that the check round it compares something with, as in `[over 40%]{check="share > 0.4"}`.

use std::cmp::Ordering;
use std::ops::Range;

use proofpress_core::locale::Locale;
use proofpress_core::numerals::{self, is_one_of};
use proofpress_core::quantity::{Actual, Direction, Form, Hedge, Measure, Quantity, Unit, find_in};
use proofpress_core::value::Number;

use crate::stages::resolve::{Comparison, Constants};

/// A checked span in its line.
pub struct Checked<'a> {
    line: &'a str,
    span: Range<usize>,
    quantities: Vec<Quantity>,
    check: &'a Constants,
    locale: &'a Locale,
}

impl<'a> Checked<'a> {
    pub fn new(
        line: &'a str,
        span: Range<usize>,
        check: &'a Constants,
        locale: &'a Locale,
    ) -> Self {
        let quantities = find_in(line, span.clone(), locale);
        Self {
            line,
            span,
            quantities,
            check,
            locale,
        }
    }

    /// Whether the check answers for the number at this offset.
    pub fn holds(&self, at: usize) -> bool {
        let Some(typed) = self.quantity(at) else {
            return self.check.failed;
        };
        let parts = typed
            .parts
            .iter()
            .flatten()
            .filter(|part| part.contains(&at));
        let mut parts = parts.filter_map(|part| Quantity::at(self.line, part.clone(), self.locale));
        // Nothing can be compared with "dozens", and a theorem about "half" shows no number.
        let is_proportion = matches!(typed.form, Form::Fraction | Form::Multiple);
        let is_beyond = (typed.form == Form::Vague || (is_proportion && self.check.is_verdict))
            && !self.line[typed.range.clone()].contains(char::is_numeric);
        self.check.failed
            || is_beyond
            || self.is_compared(typed)
            || parts.any(|part| self.is_compared(&part))
    }

    /// The words that are not audited elsewhere, such as "five" or "third", which give what the check tests and do not agree with it.
    pub fn miscounts(&self) -> impl Iterator<Item = Range<usize>> {
        let is_small = |it: &&Quantity| {
            it.form != Form::Vague && !numerals::any_in(&self.line[it.digits.clone()])
        };
        let small = self.quantities.iter().filter(is_small);
        small
            .filter(|it| self.counts(it) && !self.holds(it.digits.start))
            .map(|it| it.digits.clone())
    }

    /// "The two agree" and "the second run" count nothing.
    fn counts(&self, typed: &Quantity) -> bool {
        let before = self
            .line
            .get(self.span.start..typed.digits.start)
            .unwrap_or_default()
            .trim();
        let is_whole_span = typed.digits.end == self.span.end
            && (before.is_empty() || (typed.form != Form::Words && is_one_of(before, "a an the")));
        let earlier = self.line[..typed.phrase.start]
            .split_whitespace()
            .next_back();
        let is_known = is_one_of(
            earlier.unwrap_or_default(),
            "the these those its their our other first last",
        );
        // A count that the check tests and the span leaves out.
        let is_left_out = |it: &Comparison| {
            let is_count = it.limit.as_integer().is_some() && it.limit > Number::integer(1);
            let is_tested = it.subject.as_ref().is_some_and(|it| it.unit.is_none())
                && (it.asserted == Hedge::Exactly || typed.hedge.is_some());
            is_count && is_tested && !self.quantities.iter().any(|typed| self.agrees(typed, it))
        };
        let comparisons = &self.check.comparisons;
        match typed.form {
            _ if is_whole_span => !comparisons.is_empty(),
            Form::Words => {
                !is_known
                    && typed.number > Number::integer(1)
                    && comparisons.iter().any(is_left_out)
            }
            _ => false,
        }
    }

    fn quantity(&self, at: usize) -> Option<&Quantity> {
        self.quantities.iter().find(|it| it.range.contains(&at))
    }

    fn is_compared(&self, typed: &Quantity) -> bool {
        let comparisons = &self.check.comparisons;
        // "Under 10 or over 90" gives every side of its `or`.
        let is_given = |side: usize| {
            let mut own = comparisons.iter().filter(|it| it.alternative == Some(side));
            own.any(|it| self.quantities.iter().any(|typed| self.agrees(typed, it)))
        };
        let gives_all = || {
            self.line[self.span.clone()]
                .split_whitespace()
                .any(|word| word == "or")
                && (0..self.check.alternatives).all(is_given)
        };
        (comparisons.iter())
            .any(|it| self.agrees(typed, it) && (it.alternative.is_none() || gives_all()))
    }

    /// Whether the comparison has the typed number, and runs the way that its words say.
    fn agrees(&self, typed: &Quantity, comparison: &Comparison) -> bool {
        let unit = comparison
            .subject
            .as_ref()
            .map_or(Unit::NONE, |it| it.unit.clone());
        // A subject of 1 or less is a share to `readings`, but here the limit says which it is.
        let probe = Actual {
            unit,
            ..Number::integer(10).into()
        };
        let readings = typed
            .readings(&probe)
            .into_iter()
            .map(|(unit, ten)| (unit, ten.magnitude() - 1));
        let readings: Vec<_> = readings.collect();
        as_typed(typed, comparison).iter().any(|it| {
            readings.iter().any(|(unit, power)| {
                let subject = it
                    .subject
                    .as_ref()
                    .map(|subject| subject.number.shift(*power));
                let is_limit = it.limit.shift(*power) == typed.number;
                self.hedges(typed).into_iter().any(|hedge| {
                    follows(typed, hedge, unit, is_limit, it.asserted, subject.as_ref())
                })
            })
        })
    }

    /// What the words may say of how the subject stands to the number.
    fn hedges(&self, typed: &Quantity) -> Vec<Hedge> {
        if let Some(hedge) = typed.bound(self.line) {
            return vec![hedge];
        }
        let is_range = |low: &Quantity| {
            let link = low.until.map_or("", |high| &self.line[low.range.end..high]);
            let earlier = self.line[..low.range.start]
                .split_whitespace()
                .next_back()
                .unwrap_or_default();
            !link.is_empty()
                && !link.contains("or")
                && (!link.contains("and") || earlier.eq_ignore_ascii_case("between"))
        };
        let opens = |it: &Quantity| it.until == Some(typed.digits.start) && is_range(it);
        // Words of another language may say either.
        let is_foreign = !self.locale.is_english() && typed.range != self.span;
        let low = (is_foreign || is_range(typed)).then_some(Hedge::AtLeast);
        let high = (is_foreign || self.quantities.iter().any(opens)).then_some(Hedge::AtMost);
        [Some(Hedge::Exactly), low, high]
            .into_iter()
            .flatten()
            .collect()
    }
}

/// Whether the typed number, with `hedge`, is true of the subject of a comparison. `is_limit` says that it is its limit.
fn follows(
    typed: &Quantity,
    hedge: Hedge,
    unit: &Unit,
    is_limit: bool,
    asserted: Hedge,
    subject: Option<&Number>,
) -> bool {
    let holds = |hedge, subject| {
        Quantity {
            hedge: Some(hedge),
            ..typed.clone()
        }
        .holds_size(subject, unit)
        .is_ok()
    };
    let is_equality = matches!(asserted, Hedge::Exactly | Hedge::About);
    match (hedge, subject) {
        (Hedge::Exactly, _) => {
            is_limit && is_equality && subject.is_none_or(|subject| holds(Hedge::About, subject))
        }
        // A fraction in words is seldom the limit itself: "about half" lies between two.
        (_, Some(subject)) => {
            (is_limit || hedge.is_close() || typed.form != Form::Digits) && holds(hedge, subject)
        }
        (Hedge::About, None) => is_limit && is_equality,
        (_, None) => {
            let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater];
            is_limit
                && !hedge.is_close()
                && orders
                    .into_iter()
                    .all(|order| !asserted.allows(order) || hedge.allows(order))
        }
    }
}

/// The comparison, in each of the terms that the number's verb may put it: a ratio of 0.9 and a change of −0.1 are both a fall of 10%.
fn as_typed(typed: &Quantity, comparison: &Comparison) -> Vec<Comparison> {
    let moved = comparison.subject.as_ref().and_then(|it| it.direction);
    let is_ratio = moved.is_none()
        && comparison
            .subject
            .as_ref()
            .is_some_and(|it| it.unit.measure == Some(Measure::Ratio));
    // Each is a sign and an offset.
    let mut terms = vec![];
    match typed.verb.as_ref().map(|verb| verb.direction) {
        None if typed.form == Form::Multiple && moved.is_some() => terms.push((1, 1)),
        None => terms.push((1, 0)),
        Some(direction) => {
            let sign = if direction == Direction::Up { 1 } else { -1 };
            terms.extend(
                moved
                    .is_none_or(|moved| moved == direction)
                    .then_some((1, 0)),
            );
            terms.extend((sign < 0).then_some((-1, 0)));
            terms.extend(is_ratio.then_some((sign, -sign)));
        }
    }
    let restated = |(sign, offset): (i32, i32)| {
        let map = |number: &Number| {
            Number::new(
                number.ratio() * Number::integer(sign).ratio() + Number::integer(offset).ratio(),
            )
            .ok()
        };
        Some(Comparison {
            limit: map(&comparison.limit)?,
            asserted: if sign < 0 {
                comparison.asserted.mirrored()
            } else {
                comparison.asserted
            },
            subject: comparison
                .subject
                .as_ref()
                .and_then(|it| Some(map(&it.number)?.into())),
            alternative: comparison.alternative,
        })
    };
    terms.into_iter().filter_map(restated).collect()
}
