//! Decides, for each thing that looks like a number in a line of text, whether it may be printed.

use std::ops::Range;

use super::beside::Beside;
use super::dates;
use super::inspector::Inspector;
use super::locate::Typed;
use super::seal::Unaudited;
use crate::common::marks::ClaimId;
use crate::stages::load::Level;
use proofpress_core::numerals::{self, Kind, Token};
use proofpress_core::quantity::{Form, Quantity, is_currency_sign};
use proofpress_core::value::Number;

/// The visible text between two block boundaries.
#[derive(Default)]
pub struct Line {
    text: String,
    /// Where each stretch starts. No token crosses from one to the next.
    stretches: Vec<(usize, Coverage)>,
    /// Where the text from each offset on was typed.
    places: Vec<(usize, Typed)>,
    /// A claim that is still open ends at `usize::MAX`.
    claims: Vec<(Range<usize>, ClaimId)>,
    joined: bool,
}

/// What is known of a stretch of text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Coverage {
    pub accounted: bool,
    /// Accounts for the numbers that the check holds.
    pub checked: bool,
    pub code: bool,
    pub math: bool,
    pub heading: bool,
}

enum Verdict {
    Accounted,
    Unaudited(&'static str),
    Unaccounted,
    /// A date or a year, which `audit.dates` may let pass.
    Date,
    /// One beside a claim that selects its rows by this other.
    OtherDate(String),
}

impl Line {
    pub fn push(&mut self, text: &str, coverage: Coverage, typed: Typed) {
        if !std::mem::replace(&mut self.joined, true)
            || self
                .stretches
                .last()
                .is_none_or(|(_, last)| *last != coverage)
        {
            self.stretches.push((self.text.len(), coverage));
        }
        if self.places.last().is_none_or(|(_, last)| *last != typed) {
            self.places.push((self.text.len(), typed));
        }
        self.text.push_str(text);
    }

    pub fn begin_claim(&mut self, id: ClaimId) {
        self.claims.push((self.text.len()..usize::MAX, id));
    }

    pub fn end_claim(&mut self) {
        if let Some((range, _)) = self
            .claims
            .iter_mut()
            .rfind(|(range, _)| range.end == usize::MAX)
        {
            range.end = self.text.len();
        }
    }

    pub fn separate(&mut self) {
        self.joined = false;
    }
}

impl Inspector<'_> {
    pub fn judge_line(&mut self) {
        if self.line.text.is_empty() {
            return self.line.claims.clear();
        }
        let mut line = std::mem::take(&mut self.line);
        for (at, &(start, coverage)) in line
            .stretches
            .iter()
            .enumerate()
            .filter(|(_, (_, coverage))| !coverage.accounted)
        {
            let end = line
                .stretches
                .get(at + 1)
                .map_or(line.text.len(), |(next, _)| *next);

            // A formula's digit is judged by the next few symbols of the formula, not by the prose after it.
            let beyond = line.stretches[at..]
                .iter()
                .take(4)
                .find(|(_, next)| coverage.math && !next.math);
            let context = &line.text[..beyond.map_or(line.text.len(), |(from, _)| *from)];
            let mut done = start;
            for mut token in numerals::tokens(&line.text, start..end) {
                if token.range.start < done {
                    continue;
                }
                let (_, typed) = line.places[line
                    .places
                    .partition_point(|(from, _)| *from <= token.range.start)
                    - 1];
                let locale = &self.policy(typed).locale;
                if token.kind == Kind::SmallWord && !coverage.code {
                    let quantity = Quantity::at(&line.text, token.range.start..end, locale);
                    if let Some(quantity) = quantity.filter(|it| is_measured(it, &line.text)) {
                        token = Token {
                            kind: Kind::Quantity,
                            range: quantity.digits,
                        };
                    }
                }
                done = token.range.end;
                let beside = || {
                    Beside::new(
                        &line.text,
                        &line.claims,
                        &token.range,
                        self.auditor.documents,
                        locale,
                    )
                };
                let verdict = match self.verdict(context, &token, coverage, typed) {
                    Verdict::Unaudited(_) if token.kind == Kind::SmallWord && coverage.checked => {
                        match beside() {
                            beside if beside.is_counted() && !beside.is_held() => {
                                Verdict::Unaccounted
                            }
                            _ => Verdict::Accounted,
                        }
                    }
                    Verdict::Unaccounted
                        if beside().is_held() || (typed.is_some() && beside().is_scale()) =>
                    {
                        Verdict::Accounted
                    }
                    Verdict::Unaccounted if dates::is_date(&line.text, &token.range, locale) => {
                        match beside().selected_date() {
                            Some(selector) => Verdict::OtherDate(selector.into()),
                            None => Verdict::Date,
                        }
                    }
                    verdict => verdict,
                };
                self.report(verdict, context, &token, coverage, typed);
            }
        }
        line.text.clear();
        line.stretches.clear();
        line.places.clear();
        line.claims.clear();
        self.line = line;
    }

    fn verdict(&mut self, line: &str, token: &Token, coverage: Coverage, typed: Typed) -> Verdict {
        let (before, text, after) = (
            &line[..token.range.start],
            &line[token.range.clone()],
            &line[token.range.end..],
        );

        match token.kind {
            Kind::SmallWord | Kind::Quantity if coverage.code => Verdict::Accounted,

            Kind::SmallWord => Verdict::Unaudited("a small number in words"),
            Kind::Address => Verdict::Unaudited("an address"),
            _ if coverage.code && self.policy(typed).code == Level::Off => {
                Verdict::Unaudited("in code")
            }
            // Straight after a number, as in `e9`, it is more of the number.
            Kind::Name if !before.ends_with(char::is_numeric) || coverage.math => {
                Verdict::Unaudited("a name")
            }
            _ if self
                .policy(typed)
                .terms
                .iter()
                .any(|term| numerals::term_covers(term, line, &token.range)) =>
            {
                Verdict::Unaudited("a term")
            }
            Kind::Numeral if coverage.math && is_notation(before, text, after) => {
                Verdict::Unaudited("notation in a formula")
            }
            Kind::Numeral if coverage.heading && self.numbering.heading(before, text, after) => {
                Verdict::Unaudited("a heading's number")
            }
            Kind::Numeral if self.numbering.item(before, text, after) => {
                Verdict::Unaudited("an item's number")
            }
            _ => Verdict::Unaccounted,
        }
    }

    fn report(
        &mut self,
        verdict: Verdict,
        line: &str,
        token: &Token,
        coverage: Coverage,
        typed: Typed,
    ) {
        let (policy, text) = (self.policy(typed), &line[token.range.clone()]);
        let (level, why) = match verdict {
            Verdict::Accounted => return self.locator.pass(typed, text),
            Verdict::Unaudited(why) => (Level::Off, why),
            _ if coverage.code => (policy.code, "the audit is relaxed"),
            Verdict::Date if policy.dates != Level::Error && policy.numbers != Level::Off => {
                (policy.dates, "a date")
            }
            _ => (policy.numbers, "the audit is relaxed"),
        };
        if level != Level::Error {
            self.sealed.unaudited.push(Unaudited {
                text: text.into(),
                why,
            });
        }
        if level == Level::Off {
            return self.locator.pass(typed, text);
        }
        let place = self.locator.find(typed, text);
        let mut problem = self.auditor.explain(
            &place,
            line,
            token,
            coverage,
            matches!(verdict, Verdict::Date),
        );
        if let Verdict::OtherDate(selector) = verdict {
            problem
                .hints
                .insert(0, format!("the figure beside it is for {selector}"));
        }
        self.problems.extend(level.apply(problem));
    }
}

/// Whether a small word measures something, as in "five per cent" or "nine in ten". "One day" seldom does.
fn is_measured(quantity: &Quantity, line: &str) -> bool {
    // "Two Rs" are letters, and no rupees.
    let unit = line[quantity.digits.end..quantity.range.end].trim_start_matches([' ', '-']);
    let is_letter = unit.starts_with(char::is_alphabetic)
        && unit.trim_end_matches(['s', '.']).len() <= 1
        && unit != "ms";
    let is_idiom = quantity.unit.is_time() && quantity.number == Number::integer(1);
    quantity.parts.is_some()
        || (quantity.form == Form::Words
            && quantity.unit.measure.is_some()
            && !is_idiom
            && !is_letter)
}

/// A lone digit, unless a unit or a decimal point makes it a measurement.
fn is_notation(before: &str, text: &str, after: &str) -> bool {
    let measured =
        after.trim_start().starts_with(['%', '‰']) || before.trim_end().ends_with(is_currency_sign);
    let decimal = after
        .strip_prefix('.')
        .is_some_and(|rest| rest.starts_with(char::is_numeric));
    text.len() == 1 && !measured && !decimal
}
