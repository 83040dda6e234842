//! Lists the figures that went and came, by the largest thing that did so: a table, a row or a column.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Comparison;
use super::item::Item;
use super::passage::Holder;
use super::pool::{Pool, key};
use super::rounds::Pair;
use crate::common::words::brief;
use crate::stages::load::lock::pages::Table;

/// For each of today's tables that has lost or gained rows, by its page and place: their names.
pub type Refilled<'a> = BTreeMap<(&'a str, Holder), [Vec<String>; 2]>;

/// A page that `is_published` denies is put by, so that its figures are still guarded when it comes back.
pub fn list<'a>(
    left: &Pool<Item<'a>>,
    pairs: &[Pair<'a>],
    is_published: &dyn Fn(&str) -> bool,
    comparison: &mut Comparison,
) -> Refilled<'a> {
    let place = |it: &Item<'a>| (it.side().name, it.passage.holder);
    // The table, the row and the column of a cell.
    let parts = |side: usize, it: &Item<'a>| {
        let cell = it.passage.cell.as_ref();
        let (row, column) = cell.map_or((0, ""), |it| (it.row.key, it.column));
        let table = key((side, place(it)));
        [table, key((table, row)), key((table, column))]
    };
    let (mut paired, mut successors) = (HashSet::new(), HashMap::new());
    for (old, new) in pairs.iter().filter(|it| it.0.passage.table().is_some()) {
        paired.extend(parts(0, old).into_iter().chain(parts(1, new)));
        successors.entry(place(old)).or_insert(place(new));
    }
    let (mut listed, mut refilled) = (HashSet::new(), Refilled::new());
    let sides = [&left.old, &left.new].into_iter().enumerate();
    for (side, item) in sides.flat_map(|(side, items)| items.iter().map(move |it| (side, it))) {
        let (page, passage) = (item.side().page, &item.passage);
        let parts = parts(side, item);
        let lone = parts.iter().position(|it| !paired.contains(it));
        let is_first = lone.is_some_and(|at| listed.insert(parts[at]));
        let label = match (
            passage.holder,
            passage.cell.as_ref().zip(passage.table()),
            lone,
        ) {
            (Holder::Shown(at), ..) => {
                format!("the {} of the {}", page.shown[at].key, page.shown[at].by)
            }
            (_, None, _) if item.is_computed() => {
                let figure = item.figure();
                format!("{} ({})", brief(&figure.text), brief(&figure.from))
            }
            (_, None, _) => brief(&item.figure().text),
            (_, Some((_, table)), Some(0)) if is_first => label(table),
            (_, Some((cell, table)), Some(1)) if is_first && !cell.points => {
                let today = successors.get(&place(item)).filter(|_| side == 0);
                let rows = refilled.entry(today.copied().unwrap_or(place(item)));
                rows.or_default()[side].push(cell.row.name.clone());
                format!("the row “{}” of {}", brief(&cell.row.name), label(table))
            }
            (_, Some((cell, table)), Some(2)) if is_first => {
                format!("the column “{}” of {}", brief(cell.column), label(table))
            }
            _ => continue,
        };
        if side == 1 {
            comparison.came.push(label);
            continue;
        }
        comparison.went.extend((!page.absent).then_some(label));
        if is_first && !is_published(item.side().name) {
            let absent = comparison.keep_absent(item.side());
            match passage.holder {
                Holder::Sentence(at) => absent.sentences.push(page.sentences[at].clone()),
                Holder::Table(at) if lone == Some(0) => absent.tables.push(page.tables[at].clone()),
                Holder::Table(_) => {}
                Holder::Shown(at) => absent.shown.push(page.shown[at].clone()),
            }
        }
    }
    refilled
}

fn label(table: &Table) -> String {
    match table.title() {
        "" => format!("a {}", table.kind()),
        title => format!("the {} “{}”", table.kind(), brief(title)),
    }
}
