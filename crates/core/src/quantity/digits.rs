//! Numbers in digits, with either decimal mark and any marks between their groups.

use crate::value::Number;

/// What may stand between groups of digits, whichever the decimal mark is.
pub const GROUP_MARKS: [char; 6] = [' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’'];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

/// Under which decimal marks a text is a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    /// Either, and it is the same number.
    Same,
    Only(Decimal),
    /// Either, as with `1,234`, and it matters which. This is the mark that it holds.
    Differ(Decimal),
}

/// A number taken apart.
pub struct Digits<'a> {
    negative: bool,
    /// With any marks between its groups.
    whole: &'a str,
    fraction: &'a str,
    exponent: &'a str,
}

impl Marks {
    pub fn of(text: &str) -> Option<Self> {
        let fits = |decimal| Digits::read(text, decimal).is_some();
        Some(match (fits(Decimal::Point), fits(Decimal::Comma)) {
            (false, false) => return None,
            (true, false) => Self::Only(Decimal::Point),
            (false, true) => Self::Only(Decimal::Comma),
            _ if text.contains('.') => Self::Differ(Decimal::Point),
            _ if text.contains(',') => Self::Differ(Decimal::Comma),
            _ => Self::Same,
        })
    }
}

impl<'a> Digits<'a> {
    pub fn read(text: &'a str, decimal: Decimal) -> Option<Self> {
        let (mark, group) = match decimal {
            Decimal::Point => ('.', ','),
            Decimal::Comma => (',', '.'),
        };
        let (negative, rest) = signed(text);
        let (mantissa, exponent) = rest.split_once(['e', 'E']).unwrap_or((rest, "0"));
        let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
        let power = exponent.strip_prefix(['-', '+']).unwrap_or(exponent);
        let valid = (all_digits(whole) || is_grouped(whole, group))
            && all_digits(fraction)
            && all_digits(power)
            && !power.is_empty()
            && whole.len() + fraction.len() > 0;
        valid.then_some(Self {
            negative,
            whole,
            fraction,
            exponent,
        })
    }

    pub fn negated(self, negate: bool) -> Self {
        Self {
            negative: self.negative != negate,
            ..self
        }
    }

    /// The digits and the count of decimals, with the point moved `left` places, if they fit a machine integer.
    pub fn scaled(&self, left: i64) -> Option<(i64, usize)> {
        let mut digits = self.digits().try_fold(0_i64, |sum, digit| {
            sum.checked_mul(10)?.checked_add((digit - b'0').into())
        })?;
        let decimals =
            self.fraction.len() as i64 + left - i64::from(self.exponent.parse::<i32>().ok()?);
        if decimals < 0 {
            digits = digits.checked_mul(10_i64.checked_pow(u32::try_from(-decimals).ok()?)?)?;
        }
        Some((
            if self.negative { -digits } else { digits },
            decimals.max(0) as usize,
        ))
    }

    /// The same, as `Number::parse` reads it.
    pub fn plain(&self, left: i64) -> String {
        let digits: String = self.digits().map(char::from).collect();
        let exponent = self.exponent.parse::<i32>().unwrap_or(i32::MAX);
        let power = i64::from(exponent) - left - self.fraction.len() as i64;
        format!("{}{digits}e{power}", if self.negative { "-" } else { "" })
    }

    /// Nothing if it is too large.
    pub fn number(&self) -> Option<Number> {
        Number::parse(&self.plain(0)).ok()
    }

    /// The decimal place of the last digit.
    pub fn places(&self) -> i64 {
        self.fraction.len() as i64 - i64::from(self.exponent.parse::<i32>().unwrap_or(0))
    }

    fn digits(&self) -> impl Iterator<Item = u8> {
        self.whole
            .bytes()
            .chain(self.fraction.bytes())
            .filter(u8::is_ascii_digit)
    }
}

/// Whether the text starts with a minus sign, and what follows any sign.
pub fn signed(text: &str) -> (bool, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// In threes, or in India's twos before the last three.
fn is_grouped(whole: &str, group: char) -> bool {
    let mut groups = whole.split(|c| c == group || GROUP_MARKS.contains(&c));
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else {
        return false;
    };
    let even = |size| {
        groups
            .clone()
            .all(|group| group.len() == size && all_digits(group))
    };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && all_digits(first)
        && all_digits(last)
        && (even(3) || even(2))
}
