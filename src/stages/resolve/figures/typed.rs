//! A span with `value`: the author's own words, as a computed claim.

use std::ops::Range;

use proofpress_core::diagnostic::{Cause, Diagnostic};

use proofpress_core::locale::Locale;
use proofpress_core::quantity::{Direction, Expected, Miss, Place, Quantity, Unit};
use proofpress_core::source::Span;
use proofpress_core::value::Number;

pub struct Typed {
    pub expected: Expected,

    /// With its brackets and attributes.
    pub span: Span,
    /// It is printed once for each row, so no one text may do.
    pub is_repeated: bool,
}

/// A typed figure that its formula does not give.
#[derive(Debug, Clone)]
pub struct Missed {
    /// The bytes that `rewritten` replaces, or the span's words.
    pub span: Span,
    /// Or why a word must change.
    pub rewritten: Result<String, String>,
}

impl Typed {
    pub(super) fn unreadable(&self) -> Diagnostic {
        let error = self
            .span
            .error("this span with `value` stands where no reader reads it");
        error.hint("print the value with {{ … }} instead")
    }

    pub(super) fn miss(&self, place: &Place) -> Option<(Diagnostic, Missed)> {
        let miss = self.expected.holds(place).err()?;
        let quantity = self
            .expected
            .quantity(place)
            .ok()
            .filter(|_| self.expected.actual.is_some());
        let typed = quantity
            .as_ref()
            .map_or(place.words(), |it| &place.text[it.phrase.clone()]);
        let value = self.value(place.locale, quantity.as_ref());
        let edit = self
            .expected
            .rewrite(place)
            .map_err(|miss| miss.to_string());
        let edit = edit.and_then(|(range, new)| match self.source_of(&range, place) {
            _ if self.is_repeated => Err("it is printed for each row".into()),
            Some(span) => Ok((span, new)),
            None => Err("markup or a bracket stands within the figure".into()),
        });
        let error = match miss {
            Miss::Count => self.words().error(miss.to_string()),
            _ => self
                .words()
                .error(format!("you typed {typed}; the formula gives {value}")),
        };
        let hint = match (miss, &edit) {
            (Miss::Count, _) => {
                "put the brackets round that alone, and give each of the others its own span"
            }
            (Miss::Direction, _) if self.has_risen() => {
                "it rose: reword it; if the formula gives the size of a fall, write it as change(from, to), or as the new less the old"
            }
            (Miss::Direction, _) => {
                "it fell: reword it; if the formula has its two values the wrong way round, exchange them"
            }
            (Miss::Unit, _) => {
                "name its own unit, or convert it; if the text is right, `number(x)` is x without its unit"
            }
            (Miss::NoneOrAll, _) => {
                "it is neither none nor all: type more digits, or write \"about\" before it"
            }
            (_, Ok(_)) => "if the formula is right, `proofpress refresh` rewrites the figure",
            (_, Err(_)) if quantity.as_ref().is_some_and(|it| it.unit.is_percent()) => {
                "reword it; if the data holds 40% as 40, divide it by 100"
            }
            _ => {
                "reword it, or mend the formula; a word such as \"about\" allows a tenth either way"
            }
        };
        let (span, rewritten) = match edit {
            Ok((span, new)) => (span, Ok(new)),
            Err(why) => (self.words(), Err(why)),
        };
        let missed = Missed { span, rewritten };
        Some((error.hint(hint).because(Cause::Missed), missed))
    }

    fn has_risen(&self) -> bool {
        let actual = self.expected.actual.as_ref();
        actual.is_some_and(|it| {
            it.direction != Some(Direction::Down) && it.number > Number::integer(0)
        })
    }

    /// For a message: a percentage beside a typed one, with enough digits to show how they differ.
    fn value(&self, locale: &Locale, typed: Option<&Quantity>) -> String {
        let (Some(actual), Some(typed)) = (&self.expected.actual, typed) else {
            return self.expected.printed.clone().unwrap_or_default();
        };
        let as_percent = actual.unit.is_percent()
            || (typed.unit.is_percent() && actual.unit.scale == 0 && actual.unit.divided == 0);
        let number = actual.number.shift(if as_percent {
            i64::from(actual.unit.scale) + 2
        } else {
            0
        });
        let places = (typed.places + 1).max(2 - number.magnitude());
        let digits = number.round(places).to_string();
        let digits = if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            &digits
        };
        let sign = if digits.starts_with('-') { "−" } else { "" };
        let digits = digits.trim_start_matches('-');

        let digits = locale.digits(digits, !typed.is_like_a_year());
        let scale = Unit::new(None, actual.unit.scale);
        match actual.unit.currency() {
            _ if as_percent => locale.percentage(sign, &digits),
            Some(symbol) => format!("{} {scale}", locale.amount(sign, &digits, symbol)),
            None if actual.unit == Unit::RATIO => locale.signed(sign, &digits),
            None => format!("{} {}", locale.signed(sign, &digits), actual.unit),
        }
        .trim_end()
        .into()
    }

    /// What stands between the brackets.
    fn words(&self) -> Span {
        let end = self.span.text().find("]{").filter(|end| *end > 0);
        end.map_or(self.span.clone(), |end| self.span.part(1..end))
    }

    /// Where a range of the place's text was typed, if that is within the brackets and free of markup.
    fn source_of(&self, range: &Range<usize>, place: &Place) -> Option<Span> {
        let (old, words) = (&place.text[range.clone()], self.words());
        let earlier = place
            .text
            .get(place.range.start..range.start)
            .filter(|_| range.end <= place.range.end)?;
        let found: Vec<_> = words.text().match_indices(old).collect();
        let (at, _) = found
            .get(earlier.matches(old).count())
            .filter(|_| found.len() == place.words().matches(old).count())?;
        Some(words.part(*at..at + old.len()))
    }
}
