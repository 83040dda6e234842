//! Decides, for each thing that looks like a number in a line of text, whether it may be printed.

use std::ops::Range;

use super::beside::Beside;
use super::line::Typed;
use super::line::{Coverage, Line};
use super::numbering::Numbering;
use super::report::Report;
use super::seal::Unaudited;
use super::{dates, hints};
use crate::stages::load::{Level, Policy};
use proofpress_core::numerals::{self, Token, TokenKind};
use proofpress_core::quantity::{Form, Quantity, Unit, is_currency_sign, is_share_sign};
use proofpress_core::value::Number;

enum Verdict {
    Accounted,
    Unaudited(&'static str),
    Unaccounted,
    /// A date or a year, which `audit.dates` may let pass.
    Date,
    /// One beside a claim that selects its rows by this other.
    OtherDate(String),
}

/// Judges a finished line, and empties it.
pub fn line(line: &mut Line, numbering: &mut Numbering, report: &mut Report) {
    let documents = report.auditor.documents;
    for (stretch, coverage, context) in line.open_stretches().filter(|(it, ..)| !it.is_empty()) {
        for token in audited(line, &stretch, coverage, report) {
            let typed = line.typed_at(token.range.start);
            let policy = report.policy(typed);
            let verdict =
                by_its_form(context, &token, coverage, policy, numbering).unwrap_or_else(|| {
                    let beside = Beside::new(line, &token.range, documents, &policy.locale);
                    // A scale word in a layout has not been held to the value before it.
                    if beside.is_accounted_for() || (typed.is_some() && beside.is_scale()) {
                        Verdict::Accounted
                    } else if is_label(&line.text, &token.range) {
                        Verdict::Unaudited("a scale")
                    } else if dates::is_date(&line.text, &token.range, &policy.locale) {
                        beside
                            .selected_date()
                            .map_or(Verdict::Date, |date| Verdict::OtherDate(date.into()))
                    } else {
                        Verdict::Unaccounted
                    }
                });
            record(verdict, context, &token, coverage, typed, report);
        }
    }
    line.clear();
}

/// The tokens of a stretch. A small word is a quantity if it measures something, or if its check counts otherwise.
fn audited(line: &Line, stretch: &Range<usize>, coverage: Coverage, report: &Report) -> Vec<Token> {
    let locale = &report.policy(line.typed_at(stretch.start)).locale;
    let quantity = |range| Token {
        kind: TokenKind::Quantity,
        range,
    };
    let tokens = numerals::tokens(&line.text, stretch.clone()).map(|token| {
        let is_small = token.kind == TokenKind::SmallWord && !coverage.code;
        let read =
            is_small.then(|| Quantity::at(&line.text, token.range.start..stretch.end, locale));
        let measured = read.flatten().filter(|it| is_measured(it, &line.text));
        measured.map_or(token, |it| quantity(it.digits))
    });
    let mut tokens: Vec<Token> = tokens.collect();
    if coverage.checked && !coverage.code {
        let beside = Beside::new(line, stretch, report.auditor.documents, locale);
        tokens.extend(beside.miscounts(stretch).into_iter().map(quantity));
        tokens.sort_by_key(|token| (token.range.start, token.kind == TokenKind::SmallWord));
    }
    tokens.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    tokens
}

/// The verdict on a token that needs no claim.
fn by_its_form(
    line: &str,
    token: &Token,
    coverage: Coverage,
    policy: &Policy,
    numbering: &mut Numbering,
) -> Option<Verdict> {
    let (before, text, after) = (
        &line[..token.range.start],
        &line[token.range.clone()],
        &line[token.range.end..],
    );
    Some(Verdict::Unaudited(match token.kind {
        TokenKind::SmallWord | TokenKind::Quantity if coverage.code => {
            return Some(Verdict::Accounted);
        }
        TokenKind::SmallWord if coverage.checked => return Some(Verdict::Accounted),
        TokenKind::SmallWord => "a small number in words",
        TokenKind::Address => "an address",
        _ if coverage.code && policy.code == Level::Off => "in code",
        // Straight after a number, as in `e9`, it is more of the number.
        TokenKind::Name if !before.ends_with(char::is_numeric) || coverage.math => "a name",
        _ if (policy.terms.iter()).any(|term| numerals::term_covers(term, line, &token.range)) => {
            "a term"
        }
        TokenKind::Numeral if coverage.math && is_notation(before, text, after) => {
            "notation in a formula"
        }
        TokenKind::Numeral if coverage.heading && numbering.heading(before, text, after) => {
            "a heading's number"
        }
        TokenKind::Numeral if numbering.item(before, text, after) => "an item's number",
        _ => return None,
    }))
}

fn record(
    verdict: Verdict,
    line: &str,
    token: &Token,
    coverage: Coverage,
    typed: Typed,
    report: &mut Report,
) {
    let (policy, text) = (report.policy(typed), &line[token.range.clone()]);
    let (level, why) = match verdict {
        Verdict::Accounted => return report.locator.pass(typed, text),
        Verdict::Unaudited(why) => (Level::Off, why),
        _ if coverage.code => (policy.code, "the audit is relaxed"),
        Verdict::Date if policy.dates != Level::Error && policy.numbers != Level::Off => {
            (policy.dates, "a date")
        }
        _ => (policy.numbers, "the audit is relaxed"),
    };
    if level != Level::Error {
        report.sealed.unaudited.push(Unaudited {
            text: text.into(),
            why,
        });
    }
    if level == Level::Off {
        return report.locator.pass(typed, text);
    }
    let (place, terms) = (
        report.locator.find(typed, text),
        &report.auditor.site.settings.policy.terms,
    );
    let mut problem = hints::unaccounted(
        &place,
        line,
        token,
        coverage,
        matches!(verdict, Verdict::Date),
        terms,
    );
    if let Verdict::OtherDate(selector) = verdict {
        problem
            .hints
            .insert(0, format!("the figure beside it is for {selector}"));
    }
    report.problems.extend(level.apply(problem));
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

/// Whether it is the scale of other figures, as in `(thousands)`, `£000` or "in millions of tonnes".
fn is_label(line: &str, token: &Range<usize>) -> bool {
    let before = line[..token.start].trim_end_matches(['\'', '’', '‘', ' ']);
    let lead = before.trim_end_matches(char::is_alphabetic);
    let opens = before[lead.len()..].eq_ignore_ascii_case("in")
        || before.ends_with(|c| is_currency_sign(c) || "([".contains(c));
    let label = line[token.start..line.floor_char_boundary(token.end + 40)]
        .split([')', ']', ',', ':', ';', '.'])
        .next()
        .unwrap_or_default();
    if !opens {
        return false;
    }
    let (scale, unit) = label.split_once(' ').unwrap_or((label, ""));
    let unit = unit.strip_prefix("of ").unwrap_or(unit);
    let is_scale = Unit::of_header(&format!("({scale})")).is_some_and(|it| it.scale > 0)
        && !scale.starts_with('1');
    let is_known = || Unit::of_header(&format!("({unit})")).is_some();
    is_scale
        && (unit.is_empty() || is_known() || line[token.start + label.len()..].starts_with(')'))
}

/// A lone digit, unless a unit or a decimal point makes it a measurement.
fn is_notation(before: &str, text: &str, after: &str) -> bool {
    let measured = after.trim_start().starts_with(is_share_sign)
        || before.trim_end().ends_with(is_currency_sign);
    let decimal = after
        .strip_prefix('.')
        .is_some_and(|rest| rest.starts_with(char::is_numeric));
    text.len() == 1 && !measured && !decimal
}
