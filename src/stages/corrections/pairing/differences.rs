//! Gathers the pairs that disagree by the passages that readers will be shown.

use std::collections::BTreeMap;

use super::item::Item;
use super::leftovers::Refilled;
use super::passage::Holder;
use super::rounds::Pair;
use super::verdict::{Verdict, quoted};
use super::{Comparison, values};
use crate::stages::corrections::difference::{Difference, Differing};
use crate::stages::load::lock::log::{MovedFigure, MovedPassage, Tally};

/// What one [`Difference`] is about, within its page.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group<'a> {
    /// With the page and place of the old one.
    Sentence(Holder, &'a str, Holder),
    TypedTable(u32),
    Whole(Holder),
}

/// `judged` is in the order of today's passages.
pub fn gather<'a>(
    judged: &[(Verdict, Pair<'a>)],
    refilled: &mut Refilled<'a>,
    comparison: &mut Comparison,
) {
    let mut found = BTreeMap::new();
    for (verdict, (old, new)) in judged {
        let (page, holder) = (new.side().name, new.passage.holder);
        let Some(today) = new.side().today else {
            continue;
        };
        let group = match (holder, typed_table(new)) {
            (Holder::Sentence(_), Some(table)) => Group::TypedTable(table),
            (Holder::Sentence(_), None) => {
                Group::Sentence(holder, old.side().name, old.passage.holder)
            }
            _ => Group::Whole(holder),
        };
        let rows = refilled.remove(&(page, holder));
        if *verdict == Verdict::Same && rows.is_none() {
            let is_sentence = matches!(group, Group::Sentence(..));
            if is_sentence && old.passage.text != new.passage.text {
                comparison.reworded.push(passage(old, new, None));
            }
            continue;
        }
        let difference = found
            .entry((today.id, group))
            .or_insert_with(|| Difference {
                document: today.id,
                passage: passage(old, new, rows),
                figures: Vec::new(),
            });
        match (verdict, old.passage.holder, holder) {
            (Verdict::Same, ..) => {}
            (_, Holder::Shown(was), Holder::Shown(now)) => {
                let shown = [&old.side().page.shown[was], &new.side().page.shown[now]];
                let parts = new.span().map(|span| values::differing(shown, &span));
                difference.figures.extend(parts.into_iter().flatten());
            }
            _ => difference.figures.extend(differing(old, new, *verdict)),
        }
    }
    comparison.reworded.dedup();
    comparison.differences.extend(found.into_values());
}

fn typed_table(item: &Item) -> Option<u32> {
    let printed = item.printed.as_ref()?;
    let cell = printed.passages.all()[printed.passage].cell?;
    item.passage.cell.as_ref().map(|_| cell.table)
}

/// `rows` are those that its table has lost and gained.
fn passage(old: &Item, new: &Item, rows: Option<[Vec<String>; 2]>) -> MovedPassage {
    let (side, [removed, added]) = (new.side(), rows.unwrap_or_default());
    let tally = match (new.passage.holder, typed_table(new).zip(side.today)) {
        (Holder::Shown(at), _) => Some(values::tally(&side.page.shown[at])),
        (Holder::Table(at), _) => {
            let table = &side.page.tables[at];
            Some(Tally {
                kind: table.kind().into(),
                title: table.title().into(),
                changed: 0,
                of: table.count_beside(&side.naming[at], &side.locale),
                added,
                removed,
            })
        }
        (_, typed) => typed.map(|(table, today)| Tally {
            kind: "table".into(),
            title: new.passage.under.into(),
            of: today.count_in(table),
            ..Tally::default()
        }),
    };
    let text = |it: &Item| match tally {
        Some(_) => String::new(),
        None => it.passage.text.to_string(),
    };
    MovedPassage {
        page: side.name.into(),
        was: text(old),
        now: text(new),
        table: tally,
        figures: Vec::new(),
    }
}

fn differing(old: &Item, new: &Item, verdict: Verdict) -> Option<Differing> {
    let (sure, [(was_at, was), (now_at, now)]) = (verdict == Verdict::Moved, quoted(old, new));
    let [before, cell] = [old, new].map(|it| it.passage.cell.clone().unwrap_or_default());
    // One that may be another row's is not passed off as this row's own history.
    let name = |was: &str, now: &str| match sure || was == now || was.is_empty() {
        true => now.to_owned(),
        false => format!("{was} → {now}"),
    };
    let in_sentence = new.passage.cell.is_none();
    Some(Differing {
        moved: MovedFigure {
            row: name(&before.row.name, &cell.row.name),
            column: name(before.column, cell.column),
            at: if in_sentence {
                [was_at, now_at]
            } else {
                [0, 0]
            },
            from: new.figure().from.clone(),
            edited: is_edited(old, new, [&was, &now]),
            points: cell.points,
            was,
            now,
        },
        sure,
        old: old.figure().clone(),
        locale: old.side().locale.clone(),
        name: new
            .printed
            .as_ref()
            .map_or(new.figure(), |it| &it.figure)
            .from
            .clone(),
        span: new.span()?,
        explained_by: None,
    })
}

/// Whether the page's source is why a figure reads differently, and not its data.
fn is_edited(old: &Item, new: &Item, [was, now]: [&str; 2]) -> bool {
    let Some(printed) = &new.printed else {
        return !old.has_origin_of(new);
    };
    if !old.has_origin_of(new) {
        // Under `if`, data may choose another passage, while the old one stays in the source.
        let (source, from) = (&printed.document.source.text, &old.figure().from);
        return old.passage.words == new.passage.words || from.is_empty() || !source.contains(from);
    }
    // The same digits may have another currency, unit or the like typed beside them.
    let own = &printed.passages.text(printed.passage)[printed.bare.clone()];
    let digits = |text: &str| text.replace(|c: char| !c.is_numeric(), "");
    !new.is_computed() || own != now && was.contains(own) && digits(was) == digits(own)
}
