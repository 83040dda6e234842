//! Joins the log to the pages: each entry links to its passages, and each figure is given its history.

mod page;

use std::collections::BTreeMap;

use super::pages::page_named;
use super::{Ledger, Link, Quoted, Status, changes};
use crate::common::document::DocumentId;
use crate::stages::load::lock::log::{MovedFigure, MovedPassage};
use crate::stages::load::{Correction, Site};
use crate::stages::resolve::{Document, Filled, Resolved};
pub use page::PASSAGE;
use page::{Marks, Page};
use proofpress_core::diagnostic::Problems;

/// The corrected pages, by their places among the site's pages.
type Pages<'a> = BTreeMap<usize, Page<'a>>;

pub fn connect(site: &Site, ledger: &mut Ledger, resolved: &mut Resolved, problems: &mut Problems) {
    let mut pages = Pages::new();
    for &at in ledger.statuses.iter().flat_map(|status| &status.pages) {
        let id = DocumentId::page(at);
        let page = || Page::new(at, &resolved.documents[id], &resolved.texts[id]);
        pages.entry(at).or_insert_with(page);
    }
    for (at, marks) in link_entries(site, &mut ledger.statuses, pages, problems) {
        let id = DocumentId::page(at);
        marks.add_to(site, &mut resolved.documents[id], &mut resolved.texts[id]);
    }
}

/// Marks a page that is compiled alone as the whole build will, so that a preview need not reload it twice.
pub fn connect_page(
    site: &Site,
    ledger: &Ledger,
    at: usize,
    document: &mut Document,
    text: &mut Filled,
) {
    if ledger.statuses.iter().any(|it| it.pages.contains(&at)) {
        let pages = Pages::from([(at, Page::new(at, document, text))]);
        let (statuses, unheard) = (&mut ledger.statuses.clone(), &mut Problems::default());
        for (_, marks) in link_entries(site, statuses, pages, unheard) {
            marks.add_to(site, document, text);
        }
    }
}

fn link_entries(
    site: &Site,
    statuses: &mut [Status],
    mut pages: Pages,
    problems: &mut Problems,
) -> Vec<(usize, Marks)> {
    for (at, status) in statuses.iter_mut().enumerate().rev() {
        let entry = &site.corrections[at];
        let link = |moved: &MovedPassage| {
            let page = pages.get_mut(&page_named(site, &moved.page)?)?;
            page.note(at, &moved.figures)
                .or_else(|| match &moved.table {
                    Some(tally) => page.table(&tally.title),
                    None => page.alike(&moved.now)?.1,
                })
        };
        let links = status.moved.iter().map(link);
        status.passages = status.moved.iter().cloned().zip(links).collect();
        let named = entry.passage.as_ref().and_then(|words| {
            let found = status.pages.iter().find_map(|it| pages.get_mut(it)?.find(&words.text));
            let error = words.span.error("this passage is on none of the entry's pages");
            let hint = "give `page`, and a few words of one sentence as the page prints them, or `#` and a heading's id";
            let is_lost = found.is_none() && status.absent.is_empty();
            problems.extend(is_lost.then(|| error.hint(hint).warning()));
            found
        });
        status.link = named.as_ref().and_then(|(_, link)| link.clone());
        if status.moved.is_empty() {
            let by_name = note_changes(at, entry, status, &mut pages);
            status.passages = generated(entry, status, named, &mut pages);
            status.link = status.link.take().or(by_name);
        }
        let passages = &status.passages;
        status
            .link
            .take_if(|link| passages.iter().any(|it| it.1.as_ref() == Some(link)));
    }
    pages
        .into_iter()
        .map(|(at, page)| (at, page.marks))
        .collect()
}

/// Gives the figures that an entry's `changes` name their history, and links to the first.
fn note_changes(at: usize, entry: &Correction, status: &Status, pages: &mut Pages) -> Option<Link> {
    let figures = entry.changes.iter().map(|change| MovedFigure {
        was: if status.withheld {
            String::new()
        } else {
            change.from.clone()
        },
        from: change.name.text.clone(),
        ..MovedFigure::default()
    });
    let figures = Vec::from_iter(figures);
    let links = status
        .pages
        .iter()
        .filter_map(|it| pages.get_mut(it)?.note(at, &figures));
    Vec::from_iter(links).into_iter().next()
}

/// For an entry that the lock has no passage for: today's sentences, beside its `was` or what its `changes` undo.
fn generated(
    entry: &Correction,
    status: &Status,
    named: Option<Quoted>,
    pages: &mut Pages,
) -> Vec<Quoted> {
    let was = entry.was.as_ref().filter(|_| !status.withheld);
    let was = was.map_or("", |it| &it.text);
    let mut found = Vec::from_iter(named);
    for at in status.pages.iter().filter(|_| !status.withheld) {
        let Some(page) = pages.get_mut(at) else {
            continue;
        };
        let (sentences, locale) = (
            &page.today.page.sentences,
            &page.today.document.policy.locale,
        );
        let changed = sentences
            .iter()
            .filter(|_| !entry.changes.is_empty())
            .filter_map(|it| changes::passage(it, entry, locale));
        for passage in Vec::from_iter(changed) {
            let link = page.find(&passage.now).and_then(|it| it.1);
            found.retain(|it| it.0.now != passage.now);
            found.push((passage, link));
        }
        if found.is_empty() {
            found.extend(page.alike(was));
        }
    }
    found.retain(|it| !it.0.now.is_empty());
    for (first, _) in found.iter_mut().take(1).filter(|_| !was.is_empty()) {
        first.was = was.into();
    }
    found
}
