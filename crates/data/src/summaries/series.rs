//! A table's figures as integers, by row or added up by label. This only raises doubts, so it may approximate.

use std::borrow::Cow;
use std::ops::Range;

use proofpress_core::table::{Cell, Cells, Column, Meaning, Numbers, Table};
use rayon::prelude::*;

use crate::columns::names_any_of;

/// How far a total may be from the sum of rounded parts.
const ROUNDING: f64 = 0.002;
/// Numbers that lie within so few of each other may be codes, such as 0 for both sexes.
const CODE_RANGE: i64 = 1_000;

pub struct Series<'a> {
    pub columns: Vec<Figures<'a>>,
    /// The number of members: rows, or labels.
    pub len: usize,
}

#[derive(Clone)]
pub struct Figures<'a> {
    pub column: &'a Column,
    pub name: &'a str,
    /// Among the columns of the series by row.
    pub place: usize,
    /// A missing one is 0.
    pub values: Cow<'a, [i64]>,
    /// What they were rounded to.
    pub step: f64,
    /// How many roundings each has been through.
    roundings: f64,
}

/// A column that may name the rows, with a code for each name.
pub struct Labels<'a> {
    /// Nothing for the headings that stand between the rows.
    pub column: Option<&'a Column>,
    /// Whether it is the first that holds words, or the first of all.
    pub leads: bool,
    codes: Codes<'a>,
    pub texts: Vec<&'a str>,
    /// The number of rows that have each code.
    pub counts: Vec<usize>,
}

enum Codes<'a> {
    Listed(Cow<'a, [u32]>),
    /// Whole numbers from this least one, after 0 for a missing one.
    Numbers(&'a Numbers, &'a [i64], i64),
}

impl<'a> Series<'a> {
    pub fn of(table: &'a Table) -> Self {
        let mut columns: Vec<&Column> = table
            .columns
            .iter()
            .filter(|it| holds_amounts(it, table.len()))
            .collect();
        let every = columns.len().div_ceil(most_columns(table));
        // The last are the likeliest to be complete, and to be no codes.
        columns = columns.into_iter().rev().step_by(every.max(1)).collect();
        let figures = columns
            .into_iter()
            .rev()
            .filter_map(Figures::of)
            .enumerate();
        Self {
            columns: figures
                .map(|(place, figures)| Figures { place, ..figures })
                .collect(),
            len: table.len(),
        }
    }

    /// The same with nothing in these members.
    pub fn without(&self, members: impl Iterator<Item = usize> + Clone) -> Series<'_> {
        let emptied = |column: &'_ Figures<'a>| {
            let mut values = column.values.to_vec();
            members.clone().for_each(|member| values[member] = 0);
            values
        };
        let columns = self.columns.iter().map(|column| Figures {
            values: match members.clone().next() {
                Some(_) => emptied(column).into(),
                None => Cow::Borrowed(&column.values[..]),
            },
            ..*column
        });
        Series {
            columns: columns.collect(),
            len: self.len,
        }
    }

    /// With one member for each label.
    pub fn by(&self, labels: &Labels) -> Self {
        let added = |column: &Figures<'a>| {
            let mut sums = vec![0_i64; labels.counts.len()];
            for (row, value) in column.values.iter().enumerate() {
                let sum = &mut sums[labels.code(row)];
                *sum = sum.saturating_add(*value);
            }
            Figures {
                values: sums.into(),
                roundings: (self.len as f64 / labels.used() as f64).sqrt(),
                ..*column
            }
        };
        let others = self.columns.par_iter().filter(|it| {
            labels
                .column
                .is_none_or(|own| !std::ptr::eq(own, it.column))
        });
        Self {
            columns: others.map(added).collect(),
            len: labels.counts.len(),
        }
    }
}

impl<'a> Figures<'a> {
    fn of(column: &'a Column) -> Option<Self> {
        let values: Cow<[i64]> = match &column.cells {
            Cells::Numbers(numbers) | Cells::Amounts { numbers, .. } => in_one_scale(numbers),
            Cells::Coded {
                typed,
                meanings,
                numbers,
            } => {
                let numbers = in_one_scale(numbers);
                let value = |code: &u32| match meanings[*code as usize] {
                    Meaning::Number(at) => numbers[at as usize],
                    _ => 0,
                };
                typed.codes.iter().map(value).collect()
            }
        };
        let roundness = |value: &i64| {
            (1..19)
                .take_while(|&power| value % 10_i64.pow(power) == 0)
                .count()
        };
        let mut powers: Vec<usize> = values
            .iter()
            .filter(|it| **it != 0)
            .take(200)
            .map(roundness)
            .collect();
        // A few long decimals do not make the others exact.
        powers.sort_unstable();
        Some(Self {
            column,
            name: &column.name,
            place: 0,
            step: 10_f64.powi(*powers.get(powers.len() / 4)? as i32),
            roundings: 1.0,
            values,
        })
    }

    /// The same column with no values.
    pub fn emptied(&self) -> Self {
        let values = Cow::default();
        Self { values, ..*self }
    }

    #[inline]
    pub fn get(&self, member: usize) -> f64 {
        self.values[member] as f64
    }

    /// The sum of some members, and how many are not zero.
    pub fn sum(&self, members: Range<usize>) -> (f64, usize) {
        let add = |(sum, count): (i128, usize), value: &i64| {
            (sum + i128::from(*value), count + usize::from(*value != 0))
        };
        let (sum, count) = self.values[members].iter().fold((0, 0), add);
        (sum as f64, count)
    }

    /// If so many parts add up to `total` but for their rounding, the odds against that being chance.
    pub fn odds(&self, total: f64, (sum, parts): (f64, usize)) -> Option<f64> {
        let (size, gap) = (total.abs(), (total - sum).abs());
        let slack = self.step * self.roundings * (parts + 1) as f64 / 2.0;
        (size > 0.0 && gap <= slack.min(size * ROUNDING) + size * 1e-12)
            .then(|| size / self.step.max(2.0 * gap))
    }
}

/// How many columns of each sort are tried. Every row of them is.
fn most_columns(table: &Table) -> usize {
    match table.len() {
        ..=10_000 => 16,
        10_001..=100_000 => 8,
        _ => 2,
    }
}

/// With six decimals, where they have too many for one scale.
fn in_one_scale(numbers: &Numbers) -> Cow<'_, [i64]> {
    let near = |row| {
        numbers.parts(row).map_or(0, |(digits, decimals)| {
            (digits as f64 * 10_f64.powi(6 - decimals as i32)) as i64
        })
    };
    (numbers.scaled()).map_or_else(
        || (0..numbers.len()).map(near).collect(),
        |(all, _)| all.into(),
    )
}

pub fn holds_numbers(column: &Column) -> bool {
    match &column.cells {
        Cells::Coded {
            meanings, numbers, ..
        } => numbers.len() * 2 >= meanings.len(),
        _ => true,
    }
}

/// Years, codes and the numbers of the rows add up only by chance.
fn holds_amounts(column: &Column, rows: usize) -> bool {
    let first = column
        .numbers()
        .and_then(Numbers::scaled)
        .map(|(all, _)| &all[..rows.min(100)]);
    let counts_up = first.is_some_and(|first| {
        first.len() > 2
            && first
                .windows(2)
                .all(|it| it[0].checked_add(1) == Some(it[1]))
    });
    holds_numbers(column)
        && !counts_up
        && !column.holds_years()
        && !names_any_of(&column.name, "id code fips zip rank")
}

impl<'a> Labels<'a> {
    /// Those in words come first.
    pub fn of(table: &'a Table, headings: &[usize]) -> Vec<Self> {
        let most = most_columns(table).min(8);
        let worded = table
            .columns
            .iter()
            .filter_map(Self::in_words)
            .take(most.max(4) * 2);
        let coded = table.columns.iter().take(most).filter_map(Self::in_numbers);
        let mut all: Vec<Self> = worded
            .chain(Self::in_headings(table, headings))
            .chain(coded)
            .collect();
        all.par_iter_mut().enumerate().for_each(|(at, labels)| {
            labels.leads = (at == 0 && !labels.texts.is_empty())
                || labels
                    .column
                    .is_none_or(|it| std::ptr::eq(it, &table.columns[0]));
            let mut counts = std::mem::take(&mut labels.counts);
            (0..table.len()).for_each(|row| counts[labels.code(row)] += 1);
            labels.counts = counts;
        });
        all
    }

    #[inline]
    pub fn code(&self, row: usize) -> usize {
        match &self.codes {
            Codes::Listed(codes) => codes[row] as usize,
            Codes::Numbers(numbers, ..) if numbers.is_missing(row) => 0,
            Codes::Numbers(_, all, least) => (all[row] - least) as usize + 1,
        }
    }

    pub fn used(&self) -> usize {
        self.counts.iter().filter(|count| **count > 0).count()
    }

    /// Whether adding up by them gives other members than the rows are.
    pub fn repeat(&self) -> bool {
        (3..=self.counts.iter().sum::<usize>() * 2 / 3).contains(&self.used())
    }

    /// A total has no more rows than its parts have each. A label with many adds up to much anyway.
    pub fn has_fewer_rows(&self, code: usize) -> bool {
        let others = self
            .counts
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != code);
        others.map(|(_, count)| count).max() >= Some(&self.counts[code])
    }

    fn new(
        column: Option<&'a Column>,
        codes: Codes<'a>,
        texts: Vec<&'a str>,
        count: usize,
    ) -> Self {
        Self {
            column,
            leads: false,
            codes,
            texts,
            counts: vec![0; count],
        }
    }

    fn in_words(column: &'a Column) -> Option<Self> {
        let Cells::Coded {
            typed, meanings, ..
        } = &column.cells
        else {
            return None;
        };
        let is_word = |meaning: &Meaning| matches!(meaning, Meaning::Text | Meaning::Doubtful);
        let (codes, count) = (Codes::Listed(typed.codes[..].into()), meanings.len());
        // Among figures, a dash is no label.
        let is_label = |(meaning, text): (&Meaning, &str)| {
            is_word(meaning) && text.contains(char::is_alphanumeric)
        };
        let is_labels = meanings.iter().zip(typed.distinct.iter()).any(is_label);
        is_labels.then(|| Self::new(Some(column), codes, typed.distinct.iter().collect(), count))
    }

    fn in_numbers(column: &'a Column) -> Option<Self> {
        let numbers = column.numbers()?;
        let (all, _) = numbers.scaled().filter(|(_, scale)| *scale == 0)?;
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        for row in (0..all.len()).filter(|row| !numbers.is_missing(*row)) {
            (least, most) = (least.min(all[row]), most.max(all[row]));
            most.checked_sub(least)
                .filter(|range| *range < CODE_RANGE)?;
        }
        let count = usize::try_from(most.checked_sub(least)?).ok()? + 2;
        Some(Self::new(
            Some(column),
            Codes::Numbers(numbers, all, least),
            vec![""],
            count,
        ))
    }

    fn in_headings(table: &'a Table, headings: &[usize]) -> Option<Self> {
        let text = |&row: &usize| {
            let mut cells = table.columns.iter().map(|column| column.cell(row));
            cells.find_map(|cell| match cell {
                Cell::Text(text) | Cell::Doubtful(text) => Some(text),
                _ => None,
            })
        };
        let texts: Vec<&str> = [Some("-")]
            .into_iter()
            .chain(headings.iter().map(text))
            .map(Option::unwrap_or_default)
            .collect();
        let codes = || {
            (0..table.len())
                .map(|row| headings.partition_point(|it| *it <= row) as u32)
                .collect()
        };
        (headings.len() > 1)
            .then(|| Self::new(None, Codes::Listed(codes()), texts, headings.len() + 1))
    }
}
