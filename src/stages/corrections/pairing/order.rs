//! Lets a list under `| join` follow its table's rows into another order.

use super::item::Item;
use super::rounds::Pair;
use super::verdict::Verdict;
use crate::common::words::words;
use crate::stages::corrections::formulas::{evaluate, old_formula};
use crate::stages::load::Site;
use crate::stages::verify::Verified;
use proofpress_core::value::Value;

/// A list that one of these made has an order that readers rely on.
const ORDERING: [&str; 4] = ["sort", "reverse", "group", "pairs"];

/// `judged` is in the order of today's passages.
pub fn forgive(judged: &mut [(Verdict, Pair)], site: &Site, verified: &Verified) {
    let place = |(_, (_, new)): &(Verdict, Pair)| (new.side().name.as_ptr(), new.passage.holder);
    for sentence in judged.chunk_by_mut(|a, b| place(a) == place(b)) {
        if sentence.iter().all(|it| it.0 == Verdict::Same) {
            continue;
        }
        let lists: Vec<_> = sentence.iter().map(|it| lists(&it.1)).collect();
        for ((verdict, (_, new)), own) in sentence.iter_mut().zip(&lists) {
            let Some([_, own]) = own else { continue };
            // In "Ash, Elm have 5, 7" the two lists must move together.
            let beside = lists.iter().flatten().filter(|it| it[1].len() == own.len());
            let [old, now] = [0, 1].map(|side| {
                let row = |at: usize| beside.clone().map(|it| &it[side][at]).collect::<Vec<_>>();
                let mut rows: Vec<_> = (0..own.len()).map(row).collect();
                rows.sort_unstable();
                rows
            });
            if *verdict != Verdict::Same && old == now {
                *verdict = reordered(new, site, verified).min(*verdict);
            }
        }
    }
}

/// The items of a pair that one formula joined, if there are as many as there were.
fn lists((old, new): &Pair) -> Option<[Vec<String>; 2]> {
    let items = |it: &Item| {
        let filters = old_formula(it.figure())?.filters;
        let separator = match &filters.iter().find(|it| it.name == "join")?.argument {
            Some(Value::Text(separator)) if !separator.is_empty() => separator.as_str(),
            _ => ", ",
        };
        Some(Vec::from_iter(
            it.figure().text.split(separator).map(String::from),
        ))
    };
    Some([items(old)?, items(new)?])
        .filter(|[was, now]| was.len() == now.len() && old.has_origin_of(new))
}

fn reordered(item: &Item, site: &Site, verified: &Verified) -> Verdict {
    let page = site.page_named(item.side().name).into_iter();
    let definitions = page.flat_map(|it| &it.definitions);
    let mut unread: Vec<_> = definitions.chain(&site.settings.definitions).collect();
    let mut formulas = vec![item.figure().from.as_str()];
    let mut verdict = Verdict::Same;
    while let Some(formula) = formulas.pop() {
        if words(formula).any(|word| ORDERING.contains(&word)) {
            return Verdict::Moved;
        }
        // A list that is stored as one, and is no column, may have an order of its own.
        let holder = formula.rsplit_once('.').filter(|_| !formula.contains('('));
        let holder = holder.and_then(|(holder, _)| evaluate(holder, verified, None));
        if holder.is_some_and(|it| matches!(it.to_value(), Value::Map(_))) {
            verdict = Verdict::Unsure;
        }
        let names = || formula.split(|c: char| !c.is_alphanumeric() && c != '_');
        let used = unread.extract_if(.., |it| names().any(|name| name == it.name));
        formulas.extend(used.map(|it| it.text.as_str()));
    }
    verdict
}
