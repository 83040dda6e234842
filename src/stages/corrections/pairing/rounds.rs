//! Pairs old figures with new ones, clue by clue.

use std::collections::HashSet;

use super::item::{Clue, Item};
use super::passage::{Holder, Subject};
use super::pool::{Pool, key};
use super::verdict::{TOUCHED_UP, Verdict, verdict};
use crate::common::words::ALIKE;
use crate::stages::corrections::figures::{Sort, is_time};

pub type Pair<'a> = (Item<'a>, Item<'a>);

const ON_ITS_PAGE: [Clue; 9] = [
    Clue::NamingSentence,
    Clue::WordsHeadingAndFormula,
    Clue::WordsAndHeading,
    Clue::WordsAndFormula,
    Clue::Words,
    Clue::Formula,
    Clue::Heading,
    Clue::Column,
    Clue::Value,
];
/// A sentence with more words than this is hardly written twice by chance.
const FEW_WORDS: usize = 3;

/// The pairs that are surely one figure.
pub fn sure<'a>(pool: &mut Pool<Item<'a>>) -> Vec<Pair<'a>> {
    let mut pairs = Vec::new();
    for clue in ON_ITS_PAGE {
        let on_page = |it: &Item| Some(key((it.side().name, it.clue(clue)?)));
        let is_enough = |old: &Item, new: &Item| match clue {
            Clue::Formula if old.is_computed() => true,
            // A source, a check or a value may be that of many figures.
            Clue::Formula | Clue::Value => {
                old.figure().text == new.figure().text && old.likeness(new) >= TOUCHED_UP
            }
            _ => true,
        };
        pairs.extend(by_clue(pool, &on_page, &is_enough));
    }
    for clue in [Clue::WordsAndFormula, Clue::Formula] {
        let anywhere = |it: &Item| {
            let counts = clue != Clue::Formula || it.is_computed() && !it.side().page.absent;
            let origin = (it.side().row(), it.clue(clue)?, &it.figure().definitions);
            counts.then(|| key(origin))
        };
        let is_enough = |old: &Item, _: &Item| {
            let has_source = !old.figure().from.is_empty();
            old.is_computed() || has_source && old.passage.words.len() > FEW_WORDS
        };
        pairs.extend(by_clue(pool, &anywhere, &is_enough));
    }
    pairs
}

/// Of the figures that share a clue, those that still agree go first. The rest pair if the clue alone is enough.
fn by_clue<'a>(
    pool: &mut Pool<Item<'a>>,
    clue: &dyn Fn(&Item) -> Option<u64>,
    is_enough: &dyn Fn(&Item, &Item) -> bool,
) -> Vec<Pair<'a>> {
    let with_text = |it: &Item| Some(key((clue(it)?, &it.figure().text)));
    let mut pairs = pool.take(&with_text, &agree);
    pairs.extend(pool.take(clue, &|old, new| is_restyled(old, new) && agree(old, new)));
    pairs.extend(pool.take_best(clue, &|old, new| {
        let is_one = is_enough(old, new) && subject(old, new) == Subject::Same;
        is_one.then(|| old.likeness(new))
    }));
    pairs
}

/// Of the figures that went and came, those that may have replaced one another.
///
/// `printed` has each page and formula that prints a figure today.
pub fn unsure<'a>(pool: &mut Pool<Item<'a>>, printed: &HashSet<u64>) -> Vec<Pair<'a>> {
    pool.old
        .retain(|old| !matches!(old.passage.holder, Holder::Shown(_)) && !old.side().page.absent);
    let is_repeated =
        |old: &mut Item| old.is_computed() && printed.contains(&page_and_formula(old));
    let repeated: Vec<_> = pool.old.extract_if(.., is_repeated).collect();
    // One that is still printed, in other words and by another formula, has not been replaced.
    let on_page = |it: &Item| it.passage.table().is_none().then(|| key(it.side().name));
    pool.take(&on_page, &agree);
    let anywhere = |it: &Item| on_page(it).map(|_| key((it.side().row(), it.meaning().sort())));
    pool.take(&anywhere, &|old, new| {
        old.figure().text.len() > 2 && agree(old, new)
    });

    let in_row = |it: &Item| {
        let row = &it.passage.table().and(it.passage.cell.as_ref())?.row;
        Some(key((it.side().name, row.key, it.meaning().sort())))
    };
    let in_column = |it: &Item| {
        let cell = it.passage.table().and(it.passage.cell.as_ref())?;
        Some(key((it.side().name, cell.column, it.position)))
    };
    let worded = |it: &Item| {
        let words = it.clue(Clue::Words)?;
        (it.passage.words.len() > FEW_WORDS).then(|| key((it.side().row(), words)))
    };
    let may_be_one = |old: &Item, new: &Item| subject(old, new) != Subject::Renumbered;
    // A table of the latest years loses one as it gains one.
    let is_dated = |it: &Item| {
        let row = it.passage.cell.as_ref().map_or("", |it| &it.row.name);
        is_time(row, &it.side().locale)
    };
    let mut pairs = pool.take(&in_row, &agree);
    pairs.extend(pool.take(&in_row, &may_be_one));
    pairs.extend(pool.take(&in_column, &|old, new| {
        may_be_one(old, new) && !(is_dated(old) && is_dated(new))
    }));
    pairs.extend(pool.take_best(&on_page, &|old, new| {
        let likeness = old.likeness(new);
        let is_alike = weight(old).is_some() && weight(old) == weight(new);
        ((is_alike || likeness >= ALIKE && old.is_finding() == new.is_finding())
            && may_be_one(old, new))
        .then_some(likeness)
    }));
    pairs.extend(pool.take(&worded, &may_be_one));
    pool.old.extend(repeated);
    pairs
}

pub fn page_and_formula(item: &Item) -> u64 {
    key((item.side().name, item.clue(Clue::Formula)))
}

/// A quick test. In one style and the same words, two texts are two values.
fn is_restyled(old: &Item, new: &Item) -> bool {
    let [was, now] = [old, new].map(Item::figure);
    !(old.is_computed() && new.is_computed())
        || (was.typed || now.typed || was.filters != now.filters)
        || old.passage.words != new.passage.words
        || old.passage.labels() != new.passage.labels()
        || old.side().locale.decimal != new.side().locale.decimal
}

fn agree(old: &Item, new: &Item) -> bool {
    verdict(old, new) == Verdict::Same
}

fn subject(old: &Item, new: &Item) -> Subject {
    match old.is_computed() && old.has_origin_of(new) {
        true => Subject::Same,
        false => old.passage.subject(&new.passage),
    }
}

/// The sort of a figure that says something by itself, as a typed "two" or "higher" does not.
fn weight(item: &Item) -> Option<Sort> {
    let stands_alone = item.is_computed() || item.figure().text.contains(char::is_numeric);
    stands_alone.then(|| item.meaning().sort())
}
