//! The corrections log, and what a corrected page says of it.

mod moved;

use std::collections::BTreeMap;

use serde_json::json;
use tera::Value;

use super::body;
use super::context::{self, object, safe};
use super::layout::Layout;
use super::sheet::LOG;
use crate::common::marks::{self, Zone};
use crate::stages::corrections::{Ledger, Quoted};
use crate::stages::load::Change;
use crate::stages::resolve::Filled;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::Text;
use proofpress_markup::{html, scan};

/// A changed list may be huge; the lock's history has it whole.
const SHOWN_BYTES: usize = 300;
/// The pages of an entry after so many are only counted.
const NAMED_PAGES: usize = 8;

pub struct Entry {
    /// For layouts.
    pub values: Value,
    /// Its address from the site's root, without the leading slash.
    pub address: String,
    pub date: jiff::civil::Date,
    /// The pages that it corrects, by their places, in order.
    pub pages: Vec<usize>,
    /// Unmarked plain text, for feeds and structured data.
    pub title: String,
    pub text: String,
    /// If it is about several pages, each one's own passages.
    passages: BTreeMap<usize, Vec<Quoted>>,
    /// Its place among the site's corrections.
    at: usize,
}

/// The entries, oldest first.
pub fn entries(
    layout: &Layout,
    ledger: &Ledger,
    texts: Vec<Filled>,
    problems: &mut Problems,
) -> Vec<Entry> {
    texts
        .iter()
        .enumerate()
        .map(|(at, text)| entry(layout, ledger, at, text, problems))
        .collect()
}

/// What heads the page at `at`, which has these entries, newest first.
pub fn notice(layout: &Layout, at: usize, entries: &[&Entry]) -> Result<String, Diagnostic> {
    let mut all = Vec::new();
    for entry in entries {
        let own = entry.passages.get(&at).map_or(&[][..], |it| it);
        let own = moved::html(layout, &layout.site.corrections[entry.at], own, false)?;
        let mut values = entry.values.as_map().cloned().unwrap_or_default();
        values.insert("on_this_page".into(), safe(own));
        all.push(Value::from(values));
    }
    Ok(layout.part("parts/corrected.html", all.into())? + &structured_data(layout, at, entries))
}

/// schema.org's account of a page's corrections.
fn structured_data(layout: &Layout, at: usize, entries: &[&Entry]) -> String {
    let (path, summary) = (&layout.site.pages[at].output, &layout.summaries[at]);
    let root = layout
        .site
        .settings
        .base_url
        .clone()
        .unwrap_or_else(|| "../".repeat(path.matches('/').count()));
    let comment = |entry: &&Entry| json!({"@type": "CorrectionComment", "text": entry.text, "datePublished": entry.date.to_string(), "url": format!("{root}{}", entry.address)});
    let data = json!({
        "@context": "https://schema.org",
        "@type": "Article",
        "headline": marks::strip(&summary.title),
        "correction": entries.iter().map(comment).collect::<Vec<_>>(),
    });
    format!(
        "<script type=\"application/ld+json\">{}</script>\n",
        html::script_json(&data)
    )
}

fn entry(
    layout: &Layout,
    ledger: &Ledger,
    at: usize,
    text: &Filled,
    problems: &mut Problems,
) -> Entry {
    let (entry, status, prose) = (
        &layout.site.corrections[at],
        &ledger.statuses[at],
        &text.prose,
    );
    let address = |at: usize| {
        format!(
            "{LOG}#{}",
            html::encode_path(&layout.site.corrections[at].id)
        )
    };
    let link = |other: Option<usize>| {
        let values = other.map(|at| {
            let [date, _] =
                context::dates(Some(layout.site.corrections[at].date), &entry.policy.locale);
            object([("url", format!("/{}", address(at)).into()), ("date", date)])
        });
        values.unwrap_or_else(Value::none)
    };
    let quoted = |text: &str| {
        let cut = text.floor_char_boundary(SHOWN_BYTES);
        Value::from(marks::wrap(
            Zone::Quoted,
            &[&text[..cut], if cut < text.len() { "…" } else { "" }].concat(),
        ))
    };
    let all = |texts: &[Text]| {
        Value::from(
            texts
                .iter()
                .map(|text| quoted(&text.text))
                .collect::<Vec<_>>(),
        )
    };
    let change = |change: &Change| {
        object([
            ("name", quoted(&change.name.text)),
            ("from", quoted(&change.from)),
            ("to", quoted(&change.to)),
        ])
    };
    let [date, iso_date] = context::dates(Some(entry.date), &entry.policy.locale);
    let (changes, retires, guard) = match status.withheld {
        true => (&[][..], &[][..], None),
        false => (&entry.changes[..], &entry.retires[..], entry.guard.as_ref()),
    };
    // The author's `was` is then the first half of a passage, and the body answers it.
    let leads = status.moved.is_empty()
        && status
            .passages
            .iter()
            .any(|it| entry.was.iter().any(|was| was.text == it.0.was));
    let was = prose.note.clone().filter(|_| !status.withheld && !leads);
    let several_pages = status.pages.len() > 1;
    let mut passages = BTreeMap::<_, Vec<_>>::new();
    for passage in status.passages.iter().filter(|_| several_pages) {
        if let Some(page) = passage.1.as_ref().map(|link| link.page) {
            passages.entry(page).or_default().push(passage.clone());
        }
    }
    let body = body::html(
        layout,
        text,
        &format!("{}:", entry.id),
        &entry.policy,
        problems,
    );
    let moved = problems
        .take(moved::html(layout, entry, &status.passages, several_pages))
        .unwrap_or_default();
    let kind = if entry.update { "Update" } else { "Correction" };
    let values = object([
        ("id", entry.id.as_str().into()),
        ("url", format!("/{}", address(at)).into()),
        ("date", date),
        ("iso_date", iso_date),
        ("update", entry.update.into()),
        ("title", context::text(prose.title.as_ref())),
        ("edition", context::text(prose.label.as_ref())),
        ("found_by", context::text(prose.credit.as_ref())),
        ("was", safe(was.unwrap_or_default())),
        ("withheld", status.withheld.into()),
        (
            "passage",
            status
                .link
                .as_ref()
                .map_or(String::new(), |link| moved::address(layout, link))
                .into(),
        ),
        (
            "content",
            safe(if leads { moved + &body } else { body + &moved }),
        ),
        (
            "pages",
            status
                .pages
                .iter()
                .take(NAMED_PAGES)
                .map(|&page| layout.page(page))
                .collect::<Vec<_>>()
                .into(),
        ),
        (
            "more_pages",
            moved::count(
                status.pages.len().saturating_sub(NAMED_PAGES),
                &entry.policy.locale,
            ),
        ),
        (
            "changes",
            changes.iter().map(change).collect::<Vec<_>>().into(),
        ),
        (
            "guard",
            guard.map_or("".into(), |guard| quoted(&guard.text)),
        ),
        ("retires", all(retires)),
        ("open", all(&entry.open)),
        ("superseded_by", link(status.superseded_by)),
        ("closed_by", link(status.closed_by)),
    ]);
    let subject = prose.title.as_ref().or(status
        .pages
        .first()
        .filter(|_| status.pages.len() <= NAMED_PAGES)
        .map(|&page| &layout.summaries[page].title));
    let title = subject.map_or(kind.into(), |subject| {
        format!("{kind}: {}", marks::strip(subject))
    });
    Entry {
        values,
        address: address(at),
        date: entry.date,
        pages: status.pages.clone(),
        passages,
        at,
        title,
        text: match scan::text_of(&marks::strip(&prose.body)) {
            reason if reason.is_empty() => moved::summary(status),
            reason => reason,
        },
    }
}
