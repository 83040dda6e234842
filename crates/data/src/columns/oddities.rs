//! Cells that may be something else: markers such as -999, versions such as 1.10, and one name in two spellings.

use std::collections::{BTreeSet, HashMap};

use proofpress_core::table::{
    Cells, Column, Doubt, Lines, Meaning, Numbers, Spoils, folded, quoted, spelt_apart,
};

use super::shape::names_any_of;
use crate::options::Options;

/// How many times as large as any other number of its sign a marker is.
const FAR: u64 = 10;
/// Among more different cells than this, they are codes or measurements, and not names.
const MOST_NAMES: usize = 10_000;

pub fn find(column: &Column, at: usize, lines: &Lines, options: &Options) -> Vec<Doubt> {
    let Some((numbers, (all, scale))) = column.numbers().and_then(|it| Some((it, it.scaled()?)))
    else {
        return Vec::new();
    };
    let name = &column.name;
    let doubt = |odd: &BTreeSet<i64>, message: String| {
        let rows = (0..all.len()).filter(|&row| odd.contains(&all[row]));
        Doubt::new(Spoils::Cells(at), rows.map(|row| lines.of(row)), message)
    };
    let mut doubts = Vec::new();
    let markers = markers(all, scale);
    if !markers.is_empty()
        && options
            .missing
            .as_ref()
            .is_none_or(|listed| !listed.is_empty())
    {
        let typed = markers
            .iter()
            .filter_map(|marker| all.iter().position(|it| it == marker));
        let typed: Vec<String> = typed.map(|row| column.cell(row).to_string()).collect();
        let listed: Vec<String> = options
            .missing
            .iter()
            .flatten()
            .chain(&typed)
            .map(|it| quoted(it))
            .collect();
        let message = format!(
            "`{}` in `{name}` is ambiguous: it may be a number, or stand for a missing one",
            typed.join("` or `")
        );
        let doubt = doubt(&markers, message).settled_by(
            "if it is missing",
            format!("missing = [{}]", listed.join(", ")),
        );
        doubts.push(doubt.hint("if it is a number, set `missing = []`"));
    }
    if let Some((pair, digit)) = versions(numbers, name).filter(|_| options.decimal.is_none()) {
        let message = format!(
            "`{name}` has both {digit} and {digit}0, which are one number but may be two names"
        );
        let doubt = doubt(&[pair].into(), message)
            .settled_by("if they are names", format!("text = [{}]", quoted(name)));
        doubts.push(doubt.hint("if they are numbers, set `decimal = \".\"`"));
    }
    doubts
}

pub fn spellings(column: &Column, at: usize, lines: &Lines) -> Option<Doubt> {
    let Cells::Coded {
        typed, meanings, ..
    } = &column.cells
    else {
        return None;
    };
    let mut by_name = HashMap::<String, Vec<usize>>::new();
    for code in (0..meanings.len())
        .filter(|code| meanings.len() <= MOST_NAMES && meanings[*code] == Meaning::Text)
    {
        by_name
            .entry(folded(typed.distinct.get(code)))
            .or_default()
            .push(code);
    }
    let mut groups: Vec<Vec<usize>> = by_name
        .into_values()
        .filter(|codes| codes.len() > 1)
        .collect();
    let mut first_rows = vec![0; meanings.len() * usize::from(!groups.is_empty())];
    for (row, code) in typed
        .codes
        .iter()
        .enumerate()
        .rev()
        .take_while(|_| !groups.is_empty())
    {
        first_rows[*code as usize] = row;
    }
    groups.sort_by_key(|codes| first_rows[codes[1]]);
    let lines: Vec<usize> = groups
        .iter()
        .map(|codes| lines.of(first_rows[codes[1]]))
        .collect();
    let names = |codes: &Vec<usize>| {
        codes
            .iter()
            .map(|code| typed.distinct.get(*code).to_owned())
            .collect()
    };
    let groups: Vec<Vec<String>> = groups.iter().map(names).collect();
    let (message, name) = (spelt_apart(groups.first()?), quoted(&column.name));
    let doubt = Doubt::new(Spoils::Spellings(at, groups), lines, message);
    Some(
        (doubt.settled_by("if they are one", format!("same_names = [{name}]")))
            .hint(format!("if they differ, set `text = [{name}]`")),
    )
}

/// Those of one digit repeated that lie at either end, far from the rest. One at least is all nines.
fn markers(all: &[i64], scale: u32) -> BTreeSet<i64> {
    let ends = (all.iter()).fold([0, 0], |[least, greatest], &it| {
        [it.min(least), it.max(greatest)]
    });
    let mut found = BTreeSet::new();
    for end in ends
        .into_iter()
        .filter(|end| repeated_digit(*end, scale) == Some(b'9'))
    {
        let near = |it: &&i64| {
            it.signum() == end.signum()
                && it.unsigned_abs().saturating_mul(FAR) > end.unsigned_abs() + 1
        };
        let mut odd = BTreeSet::new();
        let all_odd = all
            .iter()
            .filter(near)
            .all(|&it| !odd.insert(it) || repeated_digit(it, scale).is_some());
        // -999 may have -99 beside it.
        odd.extend(all.iter().filter(|it| {
            **it < 0 && end < 0 && all_odd && repeated_digit(**it, scale) == Some(b'9')
        }));
        if all_odd && all.iter().any(|it| *it != 0 && !odd.contains(it)) {
            found.append(&mut odd);
        }
    }
    found
}

/// That of -99, -99.99, -888.0, 999 or 9998. A price of 999.00 or 99.99 has none.
fn repeated_digit(digits: i64, scale: u32) -> Option<u8> {
    let one = 10_u64.checked_pow(scale)?;
    let (whole, fraction) = (digits.unsigned_abs() / one, digits.unsigned_abs() % one);
    let least = match (digits < 0, scale) {
        (true, _) => 66,
        (false, 0) => 666,
        (false, _) => 6666,
    };
    (whole >= least).then_some(())?;
    let text = format!("{whole}{fraction:0>0$}", scale as usize);
    let (&last, start) = text.trim_end_matches('0').as_bytes().split_last()?;
    let first = *start.first()?;
    let is_repeated = start.iter().all(|digit| *digit == first)
        && (last == first || (first == b'9' && last > b'6' && start.len() > 1));
    (is_repeated && whole % 10 != 0).then_some(last)
}

/// A number that is typed both as 1.1 and as 1.10, where no other has a zero that it does not need.
fn versions(numbers: &Numbers, name: &str) -> Option<(i64, String)> {
    let (all, _) = numbers
        .scaled()
        .filter(|(all, scale)| *scale == 2 && all.len() <= MOST_NAMES)?;
    let with = |decimals| {
        (0..all.len())
            .filter(move |&row| numbers.decimals(row) == Some(decimals))
            .map(|row| all[row])
    };
    let (short, long): (BTreeSet<i64>, BTreeSet<i64>) = (with(1).collect(), with(2).collect());
    let pair = *short.intersection(&long).next()?;
    let counts_up = long.iter().all(|it| {
        it % 100 >= 10 && (long.contains(&(it - 1)) || it % 100 == 10 && short.contains(&(it + 80)))
    });
    (counts_up
        || names_any_of(
            name,
            "version release section chapter clause paragraph item code",
        ))
    .then(|| (pair, format!("{}.{}", pair / 100, pair % 100 / 10)))
}
