//! Cells that do not hold what they mean: figures with flags, labels left blank, names in two spellings, and formulas.

use std::collections::{BTreeSet, HashMap};

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::quantity::{Marks, Measure, Unit};
use proofpress_core::table::{Doubt, MISSING_MARKERS, Spoils, folded, quoted};
use rayon::prelude::*;

use super::shape::Shape;
use crate::grid::{Grid, RawColumn, Source};
use crate::options::Options;

/// These mark a note wherever they follow a figure.
const SIGNS: &str = "*†‡§⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn mend(grid: &mut Grid, options: &Options) -> Result<(), Diagnostic> {
    if options
        .flags
        .as_ref()
        .is_none_or(|listed| !listed.is_empty())
    {
        take_flags(grid, options)?;
    }
    match &options.fill {
        Some(names) => (grid.columns_named(names, options)?.into_iter())
            .for_each(|at| fill(&mut grid.columns[at])),
        None => grid.doubts.extend(doubt_blanks(grid)),
    }
    for at in grid.columns_named(&options.same_names, options)? {
        grid.columns[at] = in_one_spelling(&grid.columns[at]);
    }
    for (at, column) in grid.columns.iter().enumerate() {
        let unworked = column
            .dictionary
            .iter()
            .position(|(_, source)| source == Source::Unworked);
        let Some(code) = unworked else { continue };
        let lines = grid.lines_of(column.rows_of(|it| it == code));
        let doubt = Doubt::new(
            Spoils::Cells(at),
            lines,
            format!(
                "`{}` is a formula that was saved with no result",
                column.head.name
            ),
        );
        grid.doubts.push(
            doubt.hint("open the workbook in a spreadsheet, have it recalculate, and save it"),
        );
    }
    Ok(())
}

/// Flags are always taken off, so that their column is one of numbers. Those that `flags` does not list leave a doubt.
fn take_flags(grid: &mut Grid, options: &Options) -> Result<(), Diagnostic> {
    let listed = options.flags.as_deref().unwrap_or_default();
    let is_listed = |flag: &str| {
        let has = |flag: &str| listed.iter().any(|it| it == flag);
        has(flag)
            || flag
                .chars()
                .all(|letter| has(letter.encode_utf8(&mut [0; 4])))
    };
    let text = grid.columns_named(&options.text, options)?;
    let surveys: Vec<_> = (grid.columns.par_iter().enumerate())
        .map(|(at, it)| flags_in(it).filter(|_| !text.contains(&at)))
        .collect();
    // A letter on every figure of a column is its unit, unless it is a flag in another.
    let mut known: BTreeSet<String> = listed.iter().cloned().collect();
    known.extend(
        surveys
            .iter()
            .flatten()
            .filter(|(_, are_flags)| *are_flags)
            .flat_map(|(flags, _)| flags.iter().cloned()),
    );
    let is_made_of_others =
        |flag: &&String| flag.len() > 1 && flag.chars().all(|it| known.contains(&it.to_string()));
    let setting: Vec<String> = known
        .iter()
        .filter(|flag| !is_made_of_others(flag))
        .map(|flag| quoted(flag))
        .collect();
    for (at, survey) in surveys.iter().enumerate() {
        if !survey
            .as_ref()
            .is_some_and(|(flags, _)| flags.iter().any(|it| known.contains(it) || is_listed(it)))
        {
            continue;
        }
        let column = &grid.columns[at];
        let split: Vec<_> = column
            .dictionary
            .iter()
            .map(|(text, source)| split_flag(text, source))
            .collect();
        let unlisted: Vec<usize> = column
            .rows_of(|code| split[code].is_some_and(|(_, flag)| !is_listed(flag)))
            .collect();
        if let Some(&row) = unlisted.first() {
            let message = format!(
                "`{}` has figures such as `{}`, whose mark may be a flag or a unit",
                column.head.name,
                column.text(row)
            );
            let doubt = Doubt::new(Spoils::Cells(at), grid.lines_of(unlisted), message).settled_by(
                "if these only point to notes",
                format!("flags = [{}]", setting.join(", ")),
            );
            grid.doubts
                .push(doubt.hint("if they are part of the cells, set `flags = []`"));
        }
        let bare = |code: usize| {
            split[code].map_or(column.dictionary.get(code), |(figure, _)| {
                (figure, Source::Typed)
            })
        };
        grid.columns[at] = column.rewritten(&bare);
    }
    Ok(())
}

/// The flags of a column of figures, and whether they cannot be its unit: they differ, or some figure but zero goes without.
fn flags_in(column: &RawColumn) -> Option<(BTreeSet<String>, bool)> {
    let mut flags = column
        .dictionary
        .iter()
        .filter_map(|(text, source)| split_flag(text, source))
        .peekable();
    flags.peek()?;
    let flags: BTreeSet<String> = flags.map(|(_, flag)| flag.to_owned()).collect();
    let (mut words, mut some_bare) = (
        0,
        (0..column.len()).any(|row| column.code(row).is_none() && column.values[row] != 0),
    );
    for ((text, source), uses) in column.dictionary.iter().zip(column.uses()) {
        match Shape::of(text, source) {
            _ if split_flag(text, source).is_some() => {}
            Shape::Number(_) => some_bare = true,
            Shape::Missing | Shape::Marker => {}
            _ => words += uses * usize::from(text.contains(char::is_alphanumeric)),
        }
    }
    let is_sign = flags
        .iter()
        .any(|flag| !flag.starts_with(char::is_alphabetic));
    let are_flags = some_bare || is_sign || flags.len() > 1;
    (words * 4 <= column.len()).then_some((flags, are_flags))
}

/// The two parts of `12.3 p`, `12.3p`, `1,204 (r)`, `r 1204`, `352*` or `: c`.
fn split_flag(text: &str, source: Source) -> Option<(&str, &str)> {
    let is_mark = |c: char| c.is_ascii_alphabetic() || SIGNS.contains(c) || "()[]".contains(c);
    let figure = text.trim_matches(is_mark);
    if source != Source::Typed || figure.len() == text.len() || figure.is_empty() {
        return None;
    }
    let (before, after) = text.split_once(figure)?;
    let flag = Some(after)
        .filter(|_| before.is_empty())
        .or(Some(before).filter(|_| after.is_empty()))?;
    let inner = flag
        .strip_prefix(['(', '['])
        .and_then(|it| it.strip_suffix([')', ']']));
    let letters = inner.unwrap_or(flag);
    let is_apart = inner.is_some() || figure.trim() != figure;
    // `12a` and `B12` are codes, `5k` and `2 kg` amounts.
    let is_unit = || {
        Unit::named(letters).is_some_and(|it| {
            it.scale != 0
                || it
                    .measure
                    .is_some_and(|it| it.contradicts(&Measure::Percent))
        })
    };
    let is_letters = (1..=3).contains(&letters.len())
        && letters
            .bytes()
            .all(|it| it.is_ascii_lowercase() || (letters.len() == 1 && it.is_ascii_uppercase()))
        && (is_apart || (before.is_empty() && (figure.contains(['.', ',']) || figure.len() > 3)))
        && (inner.is_some()
            || !(["k", "K", "m", "M", "g"].contains(&letters) || (letters.len() > 1 && is_unit())));
    let is_power = figure == "10" && letters.starts_with(char::is_numeric);
    let is_signs = !letters.is_empty() && !is_power && letters.chars().all(|c| SIGNS.contains(c));
    let is_figure =
        || Marks::of(figure.trim()).is_some() || MISSING_MARKERS.contains(&figure.trim());
    ((is_letters || is_signs) && is_figure()).then_some((figure.trim(), letters))
}

fn fill(column: &mut RawColumn) {
    let above = (0..column.len()).scan(0, |last, row| {
        *last = if column.is_blank(row) { *last } else { row };
        Some(*last)
    });
    *column = column.pick(above);
}

/// For a first column that names each group on its first row only, beside a column that names the rows of each.
fn doubt_blanks(grid: &Grid) -> Option<Doubt> {
    let [groups, labels, _, ..] = &grid.columns[..] else {
        return None;
    };
    let blank = groups
        .dictionary
        .iter()
        .position(|(text, _)| text.is_empty())?;
    let blanks: Vec<usize> = groups.rows_of(|code| code == blank).collect();
    let is_label = |row: &usize| labels.code(*row).is_some() && !labels.is_blank(*row);
    let named = (0..grid.rows()).filter(|&row| !groups.is_blank(row));
    let in_runs = named
        .clone()
        .filter(|&row| row + 1 < grid.rows() && groups.is_blank(row + 1))
        .count();
    let is_so = blanks.first() > Some(&0)
        && blanks.len() * 2 >= grid.rows()
        && in_runs * 4 >= named.count() * 3
        && blanks.iter().filter(|row| is_label(row)).count() * 10 >= blanks.len() * 9;
    let name = Some(&groups.head.name)
        .filter(|name| !name.is_empty())
        .or(groups.head.other_names.first())?;
    is_so.then(|| {
        Doubt::new(
            Spoils::Cells(0),
            grid.lines_of(blanks),
            format!("`{name}` is blank here, which may mean the same as above"),
        )
        .settled_by("if it does", format!("fill = [{}]", quoted(name)))
        .hint("if it is missing, set `fill = []`")
    })
}

/// Each name in its commonest spelling.
fn in_one_spelling(column: &RawColumn) -> RawColumn {
    let keys: Vec<String> = column
        .dictionary
        .iter()
        .map(|(text, _)| folded(text))
        .collect();
    let (uses, mut commonest) = (column.uses(), HashMap::new());
    for (code, key) in keys.iter().enumerate() {
        let best = commonest.entry(key).or_insert(code);
        *best = if uses[code] > uses[*best] {
            code
        } else {
            *best
        };
    }
    column.rewritten(&|code| column.dictionary.get(commonest[&keys[code]]))
}
