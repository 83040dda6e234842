//! Any list as integers in the same order, which is all that sorting, grouping and ranking need.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::compare::{Purpose, order};
use super::datum::Datum;
use super::list::{List, Store};
use crate::diagnostic::Diagnostic;

pub(super) fn keys(list: &List, purpose: Purpose) -> Result<Cow<'_, [i64]>, Diagnostic> {
    if let Some(digits) = list.digits() {
        return Ok(digits.values);
    }
    if let Some((wide, _)) = wide_digits(list) {
        return ranks(wide.len(), &|a, b| Ok(wide[a].cmp(&wide[b]))).map(Cow::Owned);
    }
    let Some((different, which)) = list.repeats() else {
        return ranks_of(list, purpose).map(Cow::Owned);
    };
    let ranks = ranks_of(&different, purpose)?;
    Ok(which.iter().map(|&at| ranks[at as usize]).collect())
}

/// The places of the keys from least to greatest. Equal keys keep their order.
pub(super) fn sorted(keys: &[i64]) -> Vec<u32> {
    let least = keys.iter().copied().min().unwrap_or(0);
    let spread = (keys.iter().max()).map_or(0, |most| most.abs_diff(least));
    if spread > keys.len() as u64 {
        let mut pairs: Vec<(i64, u32)> = keys.iter().copied().zip(0..).collect();
        crate::light::sort(&mut pairs, Ord::cmp);
        return pairs.into_iter().map(|(_, at)| at).collect();
    }
    // Few different keys, as groups have, are counted.
    let mut starts = vec![0u32; spread as usize + 2];
    for key in keys {
        starts[(key - least) as usize + 1] += 1;
    }
    for at in 1..starts.len() {
        starts[at] += starts[at - 1];
    }
    let mut places = vec![0; keys.len()];
    for (at, key) in keys.iter().enumerate() {
        let start = &mut starts[(key - least) as usize];
        places[*start as usize] = at as u32;
        *start += 1;
    }
    places
}

/// Numbers whose decimals vary too much for one machine integer to hold them all, as a timer's do.
pub(super) fn wide_digits(list: &List) -> Option<(Vec<i128>, u32)> {
    let Store::Column(table, column) = &list.store else {
        return None;
    };
    let numbers = table.columns[*column].numbers()?;
    let parts = || (0..list.len()).map(|at| numbers.parts(list.place(at)));
    let most = parts().try_fold(0, |most: u32, part| Some(most.max(part?.1)))?;
    let padded = |(digits, scale)| {
        10_i128
            .checked_pow(most - scale)?
            .checked_mul(i128::from(digits))
    };
    let wide: Option<_> = parts().map(|part| padded(part?)).collect();
    Some((wide?, most))
}

fn ranks_of(list: &List, purpose: Purpose) -> Result<Vec<i64>, Diagnostic> {
    let mut items = Vec::with_capacity(list.len());
    for item in list.iter() {
        // Even alone, a value must be one that can be ordered.
        order(&item, &item, purpose)?;
        let number = item.as_amount().filter(|_| purpose == Purpose::Rank);
        items.push(number.map_or(item, Datum::Number));
    }
    ranks(items.len(), &|a, b| order(&items[a], &items[b], purpose))
}

type Compare<'a> = &'a dyn Fn(usize, usize) -> Result<Ordering, Diagnostic>;

fn ranks(count: usize, compare: Compare) -> Result<Vec<i64>, Diagnostic> {
    let places = merge_sort((0..count).collect(), compare)?;
    let mut ranks = vec![0; count];
    for pair in places.windows(2) {
        ranks[pair[1]] = ranks[pair[0]] + i64::from(compare(pair[0], pair[1])?.is_ne());
    }
    Ok(ranks)
}

/// The library's sorts cannot stop at an error, and may panic when a comparison has failed.
fn merge_sort(mut left: Vec<usize>, compare: Compare) -> Result<Vec<usize>, Diagnostic> {
    if left.len() < 2 {
        return Ok(left);
    }
    let right = merge_sort(left.split_off(left.len() / 2), compare)?;
    let (mut merged, mut rest) = (Vec::with_capacity(left.len() + right.len()), &right[..]);
    for place in merge_sort(left, compare)? {
        while let [next, after @ ..] = rest
            && compare(place, *next)?.is_gt()
        {
            merged.push(*next);
            rest = after;
        }
        merged.push(place);
    }
    merged.extend(rest);
    Ok(merged)
}
