//! Pairs the figures in the lock with today's, and finds those that read differently.
//!
//! Every figure becomes an [`item::Item`], [`rounds`] pairs those by their clues, and [`verdict`] judges each pair.

mod comparison;
mod differences;
mod item;
mod leftovers;
mod order;
mod passage;
mod pool;
mod renames;
mod retyped;
mod rounds;
mod rows;
mod side;
mod values;
mod verdict;

use std::collections::{HashMap, HashSet};

use super::difference::Difference;
use super::figures::Today;
use super::pages::{name_of, opening, published, row_of};
use crate::common::parallel;
use crate::stages::load::Site;
use crate::stages::load::lock::Lock;
use crate::stages::load::lock::pages::Page;
use crate::stages::resolve::Resolved;
use crate::stages::resolve::passages::Passages;
use crate::stages::verify::Verified;
pub use comparison::Comparison;
use item::items;
use passage::Holder;
use pool::Pool;
use retyped::Prose;
use rounds::Pair;
use side::Side;
use verdict::{Verdict, verdict};

pub fn compare(lock: &Lock, site: &Site, verified: &Verified, resolved: &Resolved) -> Comparison {
    let names: HashSet<&str> = published(site).map(|id| name_of(site, id)).collect();
    let gone = lock.pages.iter().filter(|it| !names.contains(&**it.0));
    let mut old: Vec<Side> = gone.map(|(name, it)| Side::new(name, it, None)).collect();
    let seeks_opening = old.iter().any(|it| !it.page.opening.is_empty());
    let changed = changed_pages(lock, site, resolved, seeks_opening);
    let new = changed.iter();
    let new: Vec<Side> = new
        .map(|it| Side::new(name_of(site, it.id), &it.page, Some(it)))
        .collect();

    let fresh = new.iter().filter(|it| !lock.pages.contains_key(it.name));
    let renames = renames::find(&Vec::from_iter(&old), &Vec::from_iter(fresh));
    for side in &mut old {
        side.name = renames.get(side.name).map_or(side.name, String::as_str);
    }
    let today = new.iter().map(|it| it.name);
    old.extend(today.filter_map(|name| Some(Side::new(name, lock.pages.get(name)?, None))));

    let mut comparison = compare_sides(&old, &new, site, verified, resolved);
    for side in old.iter().filter(|it| !names.contains(it.name)) {
        if !side.page.opening.is_empty() {
            comparison.keep_absent(side).opening = side.page.opening.clone();
        }
    }
    let by_name = values::named(lock, site, verified, resolved);
    comparison.differences.extend(by_name);
    // Values under a name do not say which figures were printed.
    comparison.came.retain(|_| lock.values.is_empty());
    comparison.differences.sort_by_key(Difference::place);
    comparison.renames = renames.clone();
    comparison
}

/// Whether two editions of a page have the same figures and formulas, in whatever words and order.
pub fn is_reworded(old: &Page, new: &Page) -> bool {
    let essence = |page| {
        let side = Side::new("", page, None);
        let mut all: Vec<_> = items(&side, None).iter().map(verdict::essence).collect();
        all.sort_unstable();
        (all, page.absent, &page.language, &page.row)
    };
    old == new || essence(old) == essence(new)
}

/// The pages that are not just as the lock has them.
fn changed_pages<'a>(
    lock: &Lock,
    site: &Site,
    resolved: &'a Resolved,
    seeks_opening: bool,
) -> Vec<Today<'a>> {
    let changed = |id| {
        let mut today = Today::of(id, &resolved.documents[id]);
        today.page.row = row_of(site, id).into();
        let (old, is_empty) = (lock.pages.get(name_of(site, id)), today.page.count() == 0);
        if is_empty && (seeks_opening || old.is_some_and(|it| !it.opening.is_empty())) {
            today.page.opening = opening(site, id);
        }
        old.map_or(!is_empty || seeks_opening, |old| *old != today.page)
            .then_some(today)
    };
    let all = parallel::map(published(site), changed);
    all.into_iter().flatten().collect()
}

fn compare_sides<'a>(
    old: &'a [Side<'a>],
    new: &'a [Side<'a>],
    site: &Site,
    verified: &Verified,
    resolved: &Resolved,
) -> Comparison {
    let by_name = |sides: &'a [Side<'a>]| sides.iter().map(|it| (it.name, it)).collect();
    let [before, today]: [HashMap<&str, &Side>; 2] = [old, new].map(by_name);
    let all = |sides: &'a [Side<'a>], others: &HashMap<&str, &Side>| {
        let of_page = |side: &'a Side<'a>| items(side, others.get(side.name).copied());
        sides.iter().flat_map(of_page).collect()
    };
    let mut pool = Pool {
        old: all(old, &today),
        new: all(new, &before),
    };
    let printed = pool.new.iter().map(rounds::page_and_formula).collect();
    let sure = rounds::sure(&mut pool);

    let mut comparison = Comparison::default();
    let mut tables = leftovers::list(&pool, &sure, &|it| today.contains_key(it), &mut comparison);
    sure.iter().for_each(|pair| comparison.follow(pair));
    let mut unsure = rounds::unsure(&mut pool, &printed);
    let mut prose = HashMap::new();
    for old in pool.old {
        let in_sentence = matches!(old.passage.holder, Holder::Sentence(_));
        if let Some(&side) = today.get(old.side().name).filter(|_| in_sentence) {
            let read = || {
                Some(Prose::of(
                    side,
                    Passages::every(&resolved.texts[side.today?.id]),
                ))
            };
            let prose = prose.entry(side.name).or_insert_with(read);
            unsure.extend(prose.as_ref().and_then(|it| it.pair(old)));
        }
    }

    let judge = |pair: Pair<'a>, most: Verdict| (verdict(&pair.0, &pair.1).min(most), pair);
    let sure = sure.into_iter().map(|it| judge(it, Verdict::Moved));
    let unsure = unsure.into_iter().map(|it| judge(it, Verdict::Unsure));
    let mut judged: Vec<_> = sure.chain(unsure).collect();
    judged.sort_by_key(|(_, (_, new))| (new.side().name, new.passage.holder));
    order::forgive(&mut judged, site, verified);
    differences::gather(&judged, &mut tables, &mut comparison);
    comparison
}
