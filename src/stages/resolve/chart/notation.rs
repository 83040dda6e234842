//! How an axis writes its ticks: in the unit of its values, but never rounded as they are.

use std::sync::Arc;

use super::steps::Round;
use proofpress_core::locale::Locale;

#[derive(Clone, Default)]
pub struct Notation {
    pub locale: Arc<Locale>,
    /// What stands before and after the digits.
    pub unit: (String, String),
    /// The power of ten by which a value is multiplied to be written: 2 for a share with a percent sign.
    pub shift: i64,
    /// No separators, as for years.
    pub plain: bool,
    pub signed: bool,
}

/// The short names of large powers of ten in English.
const SHORT: [(i64, &str); 3] = [(12, "tn"), (9, "bn"), (6, "M")];

impl Notation {
    /// The unit of a value that was printed as `sample`.
    pub fn unit_of(sample: &str) -> (String, String) {
        let is_digit = |c: char| c.is_ascii_digit();
        let (before, rest) = sample.split_at(sample.find(is_digit).unwrap_or(0));
        let is_figure = |c: char| is_digit(c) || ".,'’".contains(c) || c.is_whitespace();
        let figure = &rest[..rest.find(|c| !is_figure(c)).unwrap_or(rest.len())];
        let after = &rest[figure.trim_end_matches(|c| !is_digit(c)).len()..];
        (before.replace(['-', '−'], ""), after.into())
    }

    pub fn is_percent(&self) -> bool {
        self.unit.0.contains('%') || self.unit.1.contains('%')
    }

    /// One of a set of ticks, of which the largest is about `largest`.
    pub fn tick(&self, tick: Round, largest: f64) -> String {
        let shift = self.shift;
        let size = (largest.abs() * 1.000_001).log10().floor() as i64;
        let (size, power) = (size.saturating_add(shift), tick.power + shift);
        let short = SHORT.into_iter().find(|&(from, _)| size >= from);
        let short = short.filter(|&(from, _)| {
            self.locale.is_english() && self.unit.1.is_empty() && !self.plain && power >= from - 1
        });
        let figure = match short {
            _ if tick.count == 0 => "0".into(),
            _ if !(-5..15).contains(&size) => self.scientific(tick.count, power),
            Some((from, name)) => {
                let digits = self.digits(tick.count, power - from);
                let zero = format!("{}0", self.locale.decimal);
                [digits.strip_suffix(&zero).unwrap_or(&digits), name].concat()
            }
            None if size >= 10 && power >= size - 2 => self.scientific(tick.count, power),
            None => self.digits(tick.count, power),
        };
        self.dress(tick.count, &figure)
    }

    /// A number in full.
    pub fn whole(&self, number: Round) -> String {
        let power = number.power + self.shift;
        self.dress(number.count, &self.digits(number.count, power))
    }

    fn dress(&self, count: i64, figure: &str) -> String {
        let sign = match count {
            ..=-1 => "−",
            1.. if self.signed => "+",
            _ => "",
        };
        [sign, &self.unit.0, figure, &self.unit.1].concat()
    }

    fn digits(&self, count: i64, power: i64) -> String {
        let count = count.saturating_abs();
        let digits = Round { count, power }.exact().to_string();
        self.locale.digits(&digits, !self.plain)
    }

    fn scientific(&self, mut count: i64, mut power: i64) -> String {
        while count % 10 == 0 {
            (count, power) = (count / 10, power + 1);
        }
        let places = i64::from(count.unsigned_abs().ilog10());
        let raise = |c: char| {
            let raised = c
                .to_digit(10)
                .and_then(|at| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(at as usize));
            raised.unwrap_or('⁻')
        };
        let exponent: String = (power + places).to_string().chars().map(raise).collect();
        if count.abs() == 1 {
            format!("10{exponent}")
        } else {
            format!("{}×10{exponent}", self.digits(count, -places))
        }
    }
}
