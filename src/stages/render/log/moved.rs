//! The passages that an entry moved, as the log shows them: sentences whole, and tables summed up.

use std::ops::Range;

use tera::Value;

use crate::common::marks::{self, Zone};
use crate::common::words;
use crate::stages::corrections::{Link, Quoted, Status};
use crate::stages::load::Correction;
use crate::stages::load::lock::log::{MovedFigure, MovedPassage, Tally};
use crate::stages::render::context::{object, safe};
use crate::stages::render::layout::Layout;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_markup::html;

/// The passages of an entry after so many are folded away.
const UNFOLDED: usize = 6;
/// Those after so many are only counted. Their figures still have their history.
const LISTED: usize = 500;

/// It goes into the entry's `content`, so that any layout of the log keeps it.
pub fn html(
    layout: &Layout,
    entry: &Correction,
    all: &[Quoted],
    several_pages: bool,
) -> Result<String, Diagnostic> {
    if all.is_empty() {
        return Ok(String::new());
    }
    let passages = all.iter().take(LISTED);
    let passages: Vec<Value> = passages
        .map(|(it, link)| passage(layout, it, link.as_ref(), &entry.policy.locale))
        .collect();
    // One more is not worth a fold.
    let unfolded = if passages.len() > UNFOLDED + 1 {
        UNFOLDED
    } else {
        passages.len()
    };
    let values = object([
        ("unfolded", unfolded.into()),
        (
            "folded",
            count(passages.len() - unfolded, &entry.policy.locale),
        ),
        (
            "unlisted",
            count(all.len() - passages.len(), &entry.policy.locale),
        ),
        ("passages", passages.into()),
        ("update", entry.update.into()),
        ("several_pages", several_pages.into()),
    ]);
    layout.part("parts/moved.html", values)
}

pub fn address(layout: &Layout, link: &Link) -> String {
    format!(
        "{}#{}",
        html::rooted(&layout.site.pages[link.page].output),
        link.fragment
    )
}

fn passage(layout: &Layout, moved: &MovedPassage, link: Option<&Link>, locale: &Locale) -> Value {
    let page = link.map(|link| layout.page(link.page));
    let texts = [&moved.was, &moved.now].map(|it| marks::defuse(it).to_string());
    // In a sentence that was rewritten, or whose other half is withheld, only the figures are marked.
    let changed = words::changed([&texts[0], &texts[1]]).unwrap_or_else(|| {
        [0, 1].map(|side| {
            let range = |it: &MovedFigure| {
                it.at[side]..it.at[side].saturating_add([&it.was, &it.now][side].len())
            };
            moved.figures.iter().map(range).collect()
        })
    });
    let marked = |side: usize, element| safe(highlighted(&texts[side], &changed[side], element));
    object([
        (
            "url",
            link.map_or(String::new(), |link| address(layout, link))
                .into(),
        ),
        ("page", page.unwrap_or_else(Value::none)),
        // Without its claims, which each passage of a page would repeat.
        (
            "page_title",
            quoted(&link.map_or("".into(), |it| {
                marks::strip(&layout.summaries[it.page].title)
            })),
        ),
        ("was", marked(0, "del")),
        ("now", marked(1, "ins")),
        ("edited", moved.figures.iter().any(|it| it.edited).into()),
        (
            "table",
            moved
                .table
                .as_ref()
                .map_or_else(Value::none, |it| table(it, &moved.figures, locale)),
        ),
    ])
}

/// Plain text that stands for an entry which gives no reason.
pub fn summary(status: &Status) -> String {
    let sentence = |moved: &MovedPassage| match &moved.table {
        Some(tally) => format!("Figures in a {} have changed.", tally.kind),
        None => format!("Now: {}", moved.now),
    };
    status
        .moved
        .iter()
        .take(UNFOLDED)
        .map(sentence)
        .collect::<Vec<_>>()
        .join(" ")
}

fn table(tally: &Tally, figures: &[MovedFigure], locale: &Locale) -> Value {
    let cell = |it: &MovedFigure| {
        object([
            ("row", quoted(&it.row)),
            ("column", quoted(&it.column)),
            ("was", quoted(&it.was)),
            ("now", quoted(&it.now)),
            ("edited", it.edited.into()),
        ])
    };
    let (points, figures): (Vec<_>, Vec<_>) = figures.iter().partition(|it| it.points);
    let any = |test: fn(&MovedFigure) -> bool| Value::from(figures.iter().any(|it| test(it)));
    object([
        ("kind", tally.kind.as_str().into()),
        ("title", quoted(&tally.title)),
        ("changed", count(tally.changed, locale)),
        ("of", count(tally.of, locale)),
        ("all", (tally.changed >= tally.of).into()),
        ("one", (tally.changed == 1).into()),
        (
            "unlisted",
            count(tally.changed.saturating_sub(figures.len()), locale),
        ),
        ("added", quoted(&tally.added.join("; "))),
        ("removed", quoted(&tally.removed.join("; "))),
        ("has_rows", any(|it| !it.row.is_empty())),
        ("has_columns", any(|it| !it.column.is_empty())),
        ("points", (!points.is_empty()).into()),
        (
            "cells",
            figures.into_iter().map(cell).collect::<Vec<_>>().into(),
        ),
    ])
}

/// Empty for none, which a layout can test.
pub fn count(number: usize, locale: &Locale) -> Value {
    quoted(&if number == 0 {
        String::new()
    } else {
        locale.digits(&number.to_string(), true)
    })
}

fn quoted(text: &str) -> Value {
    if text.is_empty() {
        "".into()
    } else {
        marks::wrap(Zone::Quoted, &marks::defuse(text)).into()
    }
}

/// A sentence as HTML, with these stretches in elements.
fn highlighted(text: &str, stretches: &[Range<usize>], element: &str) -> String {
    let (mut stretches, mut out, mut done) = (stretches.to_vec(), String::new(), 0);
    stretches.sort_unstable_by_key(|it| it.start);
    for stretch in stretches.into_iter().filter(|it| !it.is_empty()) {
        if let Some(parts) = text.get(done..stretch.start).zip(text.get(stretch.clone())) {
            let [before, marked] = [parts.0, parts.1].map(html::escape);
            out += &format!("{before}<{element}>{marked}</{element}>");
            done = stretch.end;
        }
    }
    if text.is_empty() {
        String::new()
    } else {
        marks::wrap(Zone::Quoted, &(out + &html::escape(&text[done..])))
    }
}
