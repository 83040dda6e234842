//! Packs a column's cells by what they mean.

use proofpress_core::quantity::{Decimal, Marks};
use proofpress_core::table::{Cells, Column, Meaning, Written};

use super::decimal::FileMark;
use super::meanings::{Meanings, Reading, Unread};
use super::survey::{Role, Survey, simple_marks};
use crate::grid::{CODED, RawColumn};
use crate::options::Options;

/// Its unit is that of its cells.
pub fn convert(
    mut raw: RawColumn,
    survey: &Survey,
    mark: FileMark,
    options: &Options,
) -> (Column, Option<Unread>) {
    let (name, other_names) = (raw.head.name.clone(), raw.head.other_names.clone());
    let column = |cells, unit| Column {
        name,
        other_names,
        unit,
        cells,
    };
    // Where the mark is not a point, a simple number with decimals needs a closer look.
    let pointed =
        raw.head.numbers_are_sure || mark.of(Marks::Differ(Decimal::Point)) == Some(Decimal::Point);
    let mut meanings = None;
    if survey.role == Role::Figures && !raw.head.was_text {
        if !pointed {
            raw.spell_out(|digits, decimals| {
                mark.of(simple_marks(digits, decimals)) != Some(Decimal::Point)
            });
        }
        let mut found = Meanings::of(&raw, survey, mark, options);
        if let Some(packed) = found.packed() {
            let unit = found.unit.take().unwrap_or_default();
            return (column(numbers(raw, &packed, found), unit), None);
        }
        meanings = Some(found).filter(|_| raw.tags.iter().all(|tag| *tag == CODED));
    }
    raw.spell_out(|_, _| true);
    let mut meanings = meanings.unwrap_or_else(|| Meanings::of(&raw, survey, mark, options));
    let unread = meanings.unread.take();
    // What formats agree on is the unit of the numbers, whatever words stand among them.
    let is_agreed = !meanings.typed_with_unit && !meanings.mixes_units;
    let unit = meanings.unit.take().filter(|_| is_agreed);
    let cells = coded(raw, meanings, unit.is_some());
    (column(cells, unit.unwrap_or_default()), unread)
}

/// A column in which every text is a number or is missing. `packed` has one for each.
fn numbers(mut raw: RawColumn, packed: &[Written], meanings: Meanings) -> Cells {
    let (mut digits, mut tags) = match meanings.typed_with_unit {
        true => (raw.values.clone(), raw.tags.clone()),
        false => (
            std::mem::take(&mut raw.values),
            std::mem::take(&mut raw.tags),
        ),
    };
    if !packed.is_empty() {
        for (digits, tag) in digits
            .iter_mut()
            .zip(&mut tags)
            .filter(|(_, tag)| **tag == CODED)
        {
            let written = packed[*digits as usize];
            (*digits, *tag) = (written.digits, written.tag);
        }
    }
    let numbers = meanings.packer.finish(digits, tags);
    match meanings.typed_with_unit {
        true => Cells::Amounts {
            numbers,
            typed: raw.into_texts(),
        },
        false => Cells::Numbers(numbers),
    }
}

/// Any other column, once all its cells are in the dictionary.
fn coded(raw: RawColumn, meanings: Meanings, has_unit: bool) -> Cells {
    let (mut digits, mut tags) = (Vec::new(), Vec::new());
    let meaning = |reading: Reading| match reading {
        Reading::Amount(_) if !has_unit => Meaning::Doubtful,
        Reading::Number(written) | Reading::Amount(written) => {
            digits.push(written.digits);
            tags.push(written.tag);
            Meaning::Number(tags.len() as u32 - 1)
        }
        Reading::Missing(_) => Meaning::Missing,
        Reading::Other(meaning) => meaning,
    };
    Cells::Coded {
        meanings: meanings.readings.into_iter().map(meaning).collect(),
        typed: raw.into_texts(),
        numbers: meanings.packer.finish(digits, tags),
    }
}
