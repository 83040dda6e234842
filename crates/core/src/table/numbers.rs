//! A column of exact numbers, in machine integers wherever they fit.

use super::Strings;
use crate::value::Number;

/// Tags below this count a number's typed decimals. The rest, but for [`LONG`], are missing cells.
const FIRST_MARKER: u8 = 128;
/// The tag of a number whose digits are kept as text.
const LONG: u8 = u8::MAX;

#[derive(Debug, Default)]
pub struct Numbers {
    /// Each number times ten to the power of `scale`, or of its own decimals if there is no scale.
    digits: Vec<i64>,
    tags: Vec<u8>,
    scale: Option<u8>,
    markers: Strings,
    long: Strings,
    missing: usize,
}

/// A cell of [`Numbers`], packed as a reader holds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Written {
    pub digits: i64,
    pub tag: u8,
}

impl Written {
    /// `12.50` has the digits 1250 and 2 decimals.
    pub fn number(digits: i64, decimals: usize) -> Option<Self> {
        let tag = u8::try_from(decimals).ok()?;
        (tag < FIRST_MARKER).then_some(Self { digits, tag })
    }

    /// A missing cell, by its place among the markers.
    pub fn missing(marker: usize) -> Option<Self> {
        let tag = u8::try_from(marker + usize::from(FIRST_MARKER)).ok()?;
        (tag < LONG).then_some(Self { digits: 0, tag })
    }

    /// A number by its place among the long ones.
    pub fn long(at: usize) -> Self {
        Self {
            digits: at as i64,
            tag: LONG,
        }
    }
}

impl Numbers {
    /// Takes the two halves of each row's [`Written`]. `long` holds what [`Number::parse`] accepts.
    pub fn new(mut digits: Vec<i64>, tags: Vec<u8>, markers: Strings, long: Strings) -> Self {
        let scale = long.is_empty().then(|| align(&mut digits, &tags)).flatten();
        Self {
            missing: tags.iter().filter(|tag| is_marker(**tag)).count(),
            digits,
            tags,
            scale,
            markers,
            long,
        }
    }

    /// Every number times ten to one power, and that power, if they all fit. A missing cell is 0.
    pub fn scaled(&self) -> Option<(&[i64], u32)> {
        Some((&self.digits, self.scale?.into()))
    }

    /// One number as digits and a count of decimals, unless it is missing or too long.
    #[inline]
    pub fn parts(&self, row: usize) -> Option<(i64, u32)> {
        let tag = self.tags[row];
        (tag < FIRST_MARKER).then(|| (self.digits[row], self.scale.unwrap_or(tag).into()))
    }

    /// The number with the decimals that it was typed with, unless it is missing.
    pub fn get(&self, row: usize) -> Option<Number> {
        let typed = self.tags[row];
        if typed == LONG {
            return Number::parse(self.long.get(self.digits[row] as usize)).ok();
        }
        let (digits, scale) = self.parts(row)?;
        // Only a zero can be padded by more places than a machine integer has.
        let padding = 10_i64.checked_pow(scale - u32::from(typed));
        let number = Number::integer(padding.map_or(0, |padding| digits / padding));
        Some(match typed {
            0 => number,
            _ => number.shift(-i64::from(typed)),
        })
    }

    #[inline]
    pub fn is_missing(&self, row: usize) -> bool {
        is_marker(self.tags[row])
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// How many decimals a number was typed with.
    pub fn decimals(&self, row: usize) -> Option<u8> {
        Some(self.tags[row]).filter(|tag| *tag < FIRST_MARKER)
    }

    /// How many cells are missing.
    pub fn missing(&self) -> usize {
        self.missing
    }

    pub(super) fn marker(&self, row: usize) -> &str {
        if self.is_missing(row) {
            self.markers.get((self.tags[row] - FIRST_MARKER).into())
        } else {
            ""
        }
    }
}

#[inline]
fn is_marker(tag: u8) -> bool {
    (FIRST_MARKER..LONG).contains(&tag)
}

/// Pads every number to the most decimals that any has, unless one would overflow.
fn align(digits: &mut [i64], tags: &[u8]) -> Option<u8> {
    let present = || tags.iter().copied().filter(|tag| *tag < FIRST_MARKER);
    let scale = present().max().unwrap_or(0);
    if present().all(|tag| tag == scale) {
        return Some(scale);
    }
    let padded = |digits: i64, tag: u8| match digits {
        0 => Some(0),
        _ => digits.checked_mul(10_i64.checked_pow((scale - tag).into())?),
    };
    let mut pairs = digits.iter().zip(tags);
    pairs.try_for_each(|(&digits, &tag)| padded(digits, tag).map(drop))?;
    for (digits, &tag) in digits.iter_mut().zip(tags) {
        *digits = padded(*digits, tag)?;
    }
    Some(scale)
}
