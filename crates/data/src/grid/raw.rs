//! A column's cells as typed, before anything is known of their meaning.

use std::borrow::Cow;

use proofpress_core::table::Texts;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::dictionary::{Dictionary, Source};

/// The tag of a cell whose value is a code in the dictionary.
pub const CODED: u8 = u8::MAX;
/// As many digits as always fit a machine integer.
const MOST_DIGITS: usize = 18;

/// What is known of a column beside its cells.
#[derive(Default, Clone)]
pub struct Head {
    pub name: String,
    /// What it answers to as well: each row of its header, or its letter.
    pub other_names: Vec<String>,
    /// The texts that may give its unit, the nearest first.
    pub captions: Vec<String>,
    /// Where it stands in the file, from 0.
    pub place: usize,
    /// Whether the header has a cell over it, and not only one that spreads to it.
    pub is_named: bool,
    /// The power of ten by which a workbook's format shortens its numbers.
    pub shown_scale: i8,
    /// Whether simple numbers come from the format, so that no decimal comma can change them.
    pub numbers_are_sure: bool,
    /// Whether its numbers were text, and still compare with text.
    pub was_text: bool,
}

/// Most cells of a large file are simple numbers such as `-12.50`, whose text follows from their digits and
/// their count of decimals. They are held as those two, and any other cell by its code.
#[derive(Default, Clone)]
pub struct RawColumn {
    pub head: Head,
    pub values: Vec<i64>,
    /// A count of decimals, or [`CODED`].
    pub tags: Vec<u8>,
    pub dictionary: Dictionary,
}

impl RawColumn {
    pub fn new(head: Head) -> Self {
        Self {
            head,
            ..Self::default()
        }
    }

    #[inline]
    pub fn push(&mut self, text: &str, source: Source) {
        let (value, tag) = self.pack(text, source);
        self.values.push(value);
        self.tags.push(tag);
    }

    pub fn append(&mut self, part: &Self) {
        let codes: Vec<i64> = (part.dictionary.iter())
            .map(|(text, source)| self.dictionary.code(text, source).into())
            .collect();
        if codes.is_empty() {
            self.values.extend_from_slice(&part.values);
        } else {
            let recoded = |(&value, &tag): (&i64, &u8)| match tag {
                CODED => codes[value as usize],
                _ => value,
            };
            let cells = part.values.iter().zip(&part.tags);
            self.values.extend(cells.map(recoded));
        }
        self.tags.extend_from_slice(&part.tags);
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    #[inline]
    pub fn code(&self, row: usize) -> Option<usize> {
        (self.tags[row] == CODED).then_some(self.values[row] as usize)
    }

    /// The rows that hold a text whose code is `wanted`.
    pub fn rows_of(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&row| self.code(row).is_some_and(&wanted))
    }

    /// How many rows hold each text.
    pub fn uses(&self) -> Vec<usize> {
        let mut uses = vec![0; self.dictionary.iter().len()];
        let codes = (0..self.len()).filter_map(|row| self.code(row));
        codes.for_each(|code| uses[code] += 1);
        uses
    }

    pub fn text(&self, row: usize) -> Cow<'_, str> {
        match self.code(row) {
            Some(code) => self.dictionary.get(code).0.into(),
            None => spelled(self.values[row], self.tags[row]).into(),
        }
    }

    pub fn is_blank(&self, row: usize) -> bool {
        (self.code(row)).is_some_and(|code| self.dictionary.get(code).0.is_empty())
    }

    /// Moves the simple numbers that are `chosen`, by digits and decimals, into the dictionary.
    pub fn spell_out(&mut self, chosen: impl Fn(i64, u8) -> bool) {
        let source = match self.head.numbers_are_sure {
            true => Source::Number,
            false => Source::Typed,
        };
        for (value, tag) in self.values.iter_mut().zip(&mut self.tags) {
            if *tag != CODED && chosen(*value, *tag) {
                *value = self.dictionary.code(&spelled(*value, *tag), source).into();
                *tag = CODED;
            }
        }
    }

    /// A column of these rows, with only the texts that they hold.
    pub fn pick(&self, rows: impl Iterator<Item = usize>) -> Self {
        self.rebuilt(rows, &|code| self.dictionary.get(code))
    }

    /// The same rows, with another text for each code.
    pub fn rewritten<'a>(&self, text: &dyn Fn(usize) -> (&'a str, Source)) -> Self {
        self.rebuilt(0..self.len(), text)
    }

    pub fn into_texts(mut self) -> Texts {
        self.spell_out(|_, _| true);
        Texts {
            codes: self.values.iter().map(|&code| code as u32).collect(),
            distinct: self.dictionary.into_strings(),
        }
    }

    fn rebuilt<'a>(
        &self,
        rows: impl Iterator<Item = usize>,
        text: &dyn Fn(usize) -> (&'a str, Source),
    ) -> Self {
        let mut new = Self::new(self.head.clone());
        let mut packed = vec![None; self.dictionary.iter().len()];
        for row in rows {
            let (value, tag) = match self.code(row) {
                Some(code) => *packed[code].get_or_insert_with(|| {
                    let (text, source) = text(code);
                    new.pack(text, source)
                }),
                None => (self.values[row], self.tags[row]),
            };
            new.values.push(value);
            new.tags.push(tag);
        }
        new
    }

    #[inline]
    fn pack(&mut self, text: &str, source: Source) -> (i64, u8) {
        // Where the format has numbers of its own, a `1.200` that is text may be over a thousand.
        let is_plain = |(_, decimals): &(i64, u8)| match source {
            Source::Typed => *decimals == 0 || !self.head.numbers_are_sure,
            other => other == Source::Number,
        };
        let simple = simple_number(text).filter(is_plain);
        simple.unwrap_or_else(|| (self.dictionary.code(&composed(text), source).into(), CODED))
    }
}

/// The digits and the count of decimals, if [`spelled`] would give the same text back.
#[inline]
pub fn simple_number(text: &str) -> Option<(i64, u8)> {
    let (negative, bytes) = match text.as_bytes() {
        [b'-', rest @ ..] => (true, rest),
        all => (false, all),
    };
    if !matches!(bytes, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..]) || bytes.len() > MOST_DIGITS
    {
        return None;
    }
    let (mut digits, mut decimals) = (0_i64, 0);
    for (at, &byte) in bytes.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' if decimals == 0 && at + 1 < bytes.len() => {
                decimals = (bytes.len() - at - 1) as u8
            }
            _ => return None,
        }
    }
    (!negative || digits != 0).then_some((if negative { -digits } else { digits }, decimals))
}

fn spelled(digits: i64, decimals: u8) -> String {
    let decimals = usize::from(decimals);
    let mut text = format!("{:0width$}", digits.unsigned_abs(), width = decimals + 1);
    if decimals > 0 {
        text.insert(text.len() - decimals, '.');
    }
    if digits < 0 {
        text.insert(0, '-');
    }
    text
}

/// Joins accents to their letters, as a keyboard types them, where the file holds them apart.
#[inline]
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc_quick(text.chars()) != IsNormalized::Maybe {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}
