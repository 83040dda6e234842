//! A cell that holds a number with a unit, a currency or a percent sign.

use super::digits::{Marks, signed};
use super::{Unit, affix};

#[derive(Debug, Clone)]
pub struct Amount<'a> {
    /// Perhaps a number: its marks are not checked here.
    pub digits: &'a str,
    /// A minus sign or brackets stand outside the unit.
    pub negated: bool,
    pub unit: Unit,
    /// What stands before the digits.
    before: &'a str,
}

impl<'a> Amount<'a> {
    pub fn split(text: &'a str) -> Option<Self> {
        let bracketed = text
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'));
        let (negative, rest) = signed(bracketed.unwrap_or(text));
        let first = rest.find(|c: char| c.is_ascii_digit())?;
        let end = rest[first..]
            .find(|c| affix::is_unit_letter(c) || c == '/')
            .map_or(rest.len(), |length| first + length);
        let before = rest[..first].trim_end_matches(['-', '−', '+']);
        // The point of `Rs.5` is the currency's, and that of `$.5` the number's.
        let before = match super::is_currency(before.trim()) {
            true => before,
            false => before.strip_suffix('.').unwrap_or(before),
        };
        let digits = rest[before.len()..end].trim();
        let after = &rest[rest[..end].trim_end().len()..];
        let leading = affix::before(before);
        if leading.start > 0
            || (before.is_empty() && after.trim_start().starts_with('/'))
            || ["st", "nd", "rd", "th"].contains(&after)
        {
            return None;
        }
        let unit = affix::all_of(leading.unit, after)?;
        // Only money goes in brackets to be negative.
        (bracketed.is_none() || unit.currency().is_some()).then_some(Self {
            digits,
            negated: negative || bracketed.is_some(),
            unit,
            before: before.trim(),
        })
    }

    /// Dollars and pounds that come first are nearly always written with a decimal point.
    pub fn has_decimal_point(&self) -> bool {
        ["$", "US$", "£", "¥", "₹"].contains(&self.before)
    }
}

/// A number with a qualifier, in accountants' brackets, or in digits of another script.
pub fn is_vague(text: &str) -> bool {
    let bare = text.trim_matches(|c| "<>≤≥=~≈±()[]*†+- ".contains(c));
    Marks::of(bare).is_some()
        || (!bare.is_ascii() && bare.chars().all(|c| c.is_numeric() || ".,．，".contains(c)))
}
