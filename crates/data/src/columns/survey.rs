//! What a column mostly holds, which decides how each of its cells is read.

use proofpress_core::date::Date;
use proofpress_core::quantity::{Decimal, Marks};

use super::shape::Shape;
use crate::grid::{CODED, RawColumn, Source, simple_number};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Every cell is text, however it looks.
    Codes,
    /// Mostly text. A plain number among it is still a number, as in a file of names and values.
    Text,
    /// Mostly numbers, amounts or dates.
    Figures,
}

pub struct Survey {
    pub role: Role,
    /// One for each text in the column's dictionary.
    pub shapes: Vec<Shape>,
}

impl Survey {
    /// Numbers that are listed as `missing` are moved to the dictionary, where they can have that shape.
    pub fn of(column: &mut RawColumn, missing: &[String], stays_text: bool) -> Self {
        let numeric: Vec<_> = missing
            .iter()
            .filter_map(|marker| number_listed(marker))
            .collect();
        if !numeric.is_empty() {
            column.spell_out(|digits, decimals| numeric.contains(&unpadded((digits, decimals))));
        }
        let shape = |(text, source): (&str, Source)| {
            let listed = missing.iter().any(|marker| marker == text)
                || (!numeric.is_empty()
                    && number_listed(text).is_some_and(|number| numeric.contains(&number)));
            if listed {
                Shape::Missing
            } else {
                Shape::of(text, source)
            }
        };
        let shapes: Vec<Shape> = column.dictionary.iter().map(shape).collect();
        let role = if stays_text {
            Role::Codes
        } else {
            role(column, &shapes)
        };
        Self { role, shapes }
    }

    /// Whether a plain number has these marks.
    pub fn has(&self, column: &RawColumn, marks: Marks) -> bool {
        let is_it = |(&tag, &value): (&u8, &i64)| tag != CODED && simple_marks(value, tag) == marks;
        let may_be_simple = !column.head.numbers_are_sure && marks == Marks::Only(Decimal::Point);
        self.shapes.contains(&Shape::Number(marks))
            || (may_be_simple && column.tags.iter().zip(&column.values).any(is_it))
    }
}

/// As [`Marks::of`] would give for a simple number's text.
pub fn simple_marks(digits: i64, decimals: u8) -> Marks {
    match (decimals, digits.abs()) {
        (0, _) => Marks::Same,
        (3, 1_000..1_000_000) => Marks::Differ(Decimal::Point),
        _ => Marks::Only(Decimal::Point),
    }
}

/// `-999` under `missing` covers `-999.0` and `-999,0` too.
fn number_listed(text: &str) -> Option<(i64, u8)> {
    let plain = Marks::of(text) == Some(Marks::Only(Decimal::Comma));
    simple_number(&if plain {
        text.replace(',', ".")
    } else {
        text.into()
    })
    .map(unpadded)
}

fn unpadded((digits, decimals): (i64, u8)) -> (i64, u8) {
    if decimals > 0 && digits % 10 == 0 {
        unpadded((digits / 10, decimals - 1))
    } else {
        (digits, decimals)
    }
}

fn role(column: &RawColumn, shapes: &[Shape]) -> Role {
    if shapes.is_empty() {
        return Role::Figures;
    }
    let uses = column.uses();
    let cells = || {
        (column.dictionary.iter().zip(shapes).zip(&uses))
            .map(|(((text, _), shape), uses)| (text, *shape, *uses))
    };
    let rows = |wanted: &dyn Fn(&str, Shape) -> bool| -> usize {
        cells()
            .filter(|(text, shape, _)| wanted(text, *shape))
            .map(|(.., uses)| uses)
            .sum()
    };
    let is_number = |shape| matches!(shape, Shape::Number(_));
    if rows(&|text, shape| is_number(shape) && has_leading_zero(text)) > 0 {
        return Role::Codes;
    }
    let simple = column.tags.len() - uses.iter().sum::<usize>();
    let numbers = simple + rows(&|_, shape| is_number(shape));
    let texts = rows(&|_, shape| matches!(shape, Shape::Text | Shape::Bool));
    let others = rows(&|_, shape| matches!(shape, Shape::Amount(_) | Shape::Date | Shape::Vague));
    // `2011-12` is December only among other months.
    if others > 0 && numbers == 0 && rows(&|text, _| Date::two_years(text).is_some()) >= others {
        return Role::Codes;
    }
    if numbers > 0 && texts + others > 0 {
        let codes =
            rows(&|text, shape| !is_number(shape) && shape != Shape::Marker && is_code(text));
        let lookalikes = rows(&|text, shape| is_number(shape) && is_code(text));
        let serials =
            || rows(&|text, _| is_code(text) && text.contains(|c: char| c.is_ascii_digit()));
        if (lookalikes > 0 && codes > 0 && codes + lookalikes > numbers - lookalikes)
            || (texts > 0 && serials() > numbers && is_of_one_length(column))
        {
            return Role::Codes;
        }
    }
    // A row of totals or a note may put one word under a single figure.
    if numbers + others > texts || texts == 0 || (numbers + others, texts) == (1, 1) {
        Role::Figures
    } else {
        Role::Text
    }
}

/// As in `02134`, which arithmetic would spoil.
fn has_leading_zero(text: &str) -> bool {
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Letters, perhaps with digits, as in `AB1`, `LHR` or `4E2`.
fn is_code(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && text.contains(|c: char| c.is_ascii_alphabetic())
}

/// As hashes and serial numbers are, some of which happen to hold no letter.
fn is_of_one_length(column: &RawColumn) -> bool {
    let mut lengths = (0..column.tags.len())
        .map(|row| column.text(row).len())
        .filter(|length| *length > 0);
    lengths
        .next()
        .is_some_and(|first| lengths.all(|length| length == first))
}
