//! The passages that an entry moved, as the log shows them: sentences whole, and tables summed up.

use tera::Value;

use crate::common::html;
use crate::common::marks::{self, Zone};
use crate::stages::corrections::{Link, Status};
use crate::stages::load::Correction;
use crate::stages::load::lock::log::{MovedFigure, MovedPassage, Tally};
use crate::stages::render::context::{object, safe};
use crate::stages::render::layout::Layout;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;

/// The passages of an entry after so many are folded away.
const UNFOLDED: usize = 6;
/// Those after so many are only counted. Their figures still have their history.
const LISTED: usize = 500;

/// It goes into the entry's `content`, so that any layout of the log keeps it.
pub fn html(layout: &Layout, entry: &Correction, status: &Status) -> Result<String, Diagnostic> {
    if status.moved.is_empty() {
        return Ok(String::new());
    }
    let links = status
        .links
        .iter()
        .map(Option::as_ref)
        .chain(std::iter::repeat(None));
    let passages = status.moved.iter().zip(links).take(LISTED);
    let passages: Vec<Value> = passages
        .map(|(it, link)| passage(layout, it, link, &entry.policy.locale))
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
            count(status.moved.len() - passages.len(), &entry.policy.locale),
        ),
        ("passages", passages.into()),
        ("update", entry.update.into()),
        ("several_pages", (status.pages.len() > 1).into()),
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
    let marked = |text: &str, side: usize, element: &str| {
        let figures = moved
            .figures
            .iter()
            .map(|it| (it.at[side], [&it.was, &it.now][side].len()));
        safe(highlighted(text, figures.collect(), element))
    };
    object([
        (
            "url",
            link.map_or(String::new(), |link| address(layout, link))
                .into(),
        ),
        ("page", page.unwrap_or_else(Value::none)),
        ("was", marked(&moved.was, 0, "del")),
        ("now", marked(&moved.now, 1, "ins")),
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
    let any = |test: fn(&MovedFigure) -> bool| Value::from(figures.iter().any(test));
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
        ("cells", figures.iter().map(cell).collect::<Vec<_>>().into()),
    ])
}

/// Empty for none, which a layout can test.
fn count(number: usize, locale: &Locale) -> Value {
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

/// A sentence as HTML, with the figures at these offsets and of these lengths in elements.
fn highlighted(text: &str, mut figures: Vec<(usize, usize)>, element: &str) -> String {
    figures.sort_unstable();
    let (text, mut out, mut done) = (marks::defuse(text), String::new(), 0);
    for (at, length) in figures {
        if let Some((before, figure)) = text
            .get(done..at)
            .zip(text.get(at..at.saturating_add(length)))
        {
            out += &format!(
                "{}<{element}>{}</{element}>",
                html::escape(before),
                html::escape(figure)
            );
            done = at + length;
        }
    }
    if text.is_empty() {
        String::new()
    } else {
        marks::wrap(Zone::Quoted, &(out + &html::escape(&text[done..])))
    }
}
