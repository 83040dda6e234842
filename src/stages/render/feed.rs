//! The Atom feed, which needs a `base_url`.

use tera::Value;

use super::context::{self, object, safe};
use super::layout::Layout;
use super::log::Entry;
use super::media::MediaRenderer;
use super::page;
use super::sheet::{FEED, Sheet, SheetKind};
use crate::common::marks::{self, Zone, generated};
use crate::stages::resolve::Filled;
use proofpress_core::date::Date;
use proofpress_core::diagnostic::Problems;
use proofpress_markup::html;

/// How many of the newest posts the feed holds whole. Readers fetch it again and again.
const WHOLE: usize = 100;

/// A post or a correction.
struct Item {
    url: Value,
    published: Date,
    updated: Date,
    title: String,
    summary: String,
    /// A post's place among the pages.
    page: Option<usize>,
    /// Its place among the posts that are held whole.
    body: Option<usize>,
}

/// The feed, with a hole for each of `posts`, which must be audited first.
pub struct Feed {
    sheet: Sheet,
    posts: Vec<Sheet>,
}

impl Feed {
    /// `audit` gives the finished HTML of a post.
    pub fn finish(self, audit: impl FnMut(Sheet) -> String) -> Sheet {
        let posts: Vec<String> = self.posts.into_iter().map(audit).collect();
        let marked = marks::fill(&self.sheet.marked, |index, out| {
            out.push_str(&marks::wrap(Zone::Quoted, &html::escape(&posts[index])));
        });
        Sheet::xml(FEED.into(), marked)
    }
}

pub fn draft(
    media: &MediaRenderer,
    pages: &mut [Filled],
    log: &[Entry],
    problems: &mut Problems,
) -> Option<Feed> {
    let layout = &media.layout;
    let base = layout
        .site
        .settings
        .base_url
        .as_ref()
        .filter(|_| context::has_feed(layout.site))?;
    // The log's own page has the audit of these words.
    let correction = |entry: &Entry| Item {
        url: generated(&format!("{base}{}", entry.address)).into(),
        published: entry.date.into(),
        updated: entry.date.into(),
        title: generated(&entry.title),
        summary: generated(&entry.text),
        page: None,
        body: None,
    };
    let mut items: Vec<Item> = log.iter().rev().map(correction).collect();
    let mut posts = Vec::new();
    for at in context::posts(layout.site, "") {
        let mut item = item(layout, at)?;
        let content = (items.len() - log.len() < WHOLE)
            .then(|| page::content(media, at, &mut pages[at], log, problems));
        if let Some(marked) = content
            .flatten()
            .filter(|marked| !marks::strip(marked).is_empty())
        {
            item.body = Some(posts.len());
            let path = layout.site.pages[at].output.clone();
            posts.push(Sheet::of_page(SheetKind::Post, at, path, marked));
        }
        items.push(item);
    }
    items.sort_by_key(|item| std::cmp::Reverse(item.published.seconds()));
    let updated = items
        .iter()
        .map(|item| item.updated)
        .max_by_key(|moment| moment.seconds())?;
    let variables = [
        (
            "part",
            items
                .into_iter()
                .map(|item| values(layout, item))
                .collect::<Vec<_>>()
                .into(),
        ),
        ("updated", stamp(updated)),
        ("site", layout.shared.clone()),
    ];
    let sheet = Sheet::xml(
        FEED.into(),
        problems.take(layout.engine.render(FEED, variables))?,
    );
    Some(Feed { sheet, posts })
}

fn item(layout: &Layout, at: usize) -> Option<Item> {
    let (page, summary) = (&layout.site.pages[at], &layout.summaries[at]);
    let published = page.post.published?;
    let later = |updated: &Date| updated.seconds() > published.seconds();
    Some(Item {
        url: layout.listed_address(&page.output),
        published,
        updated: page.post.updated.filter(later).unwrap_or(published),
        title: summary.title.clone(),
        summary: summary.description.clone(),
        page: Some(at),
        body: None,
    })
}

fn values(layout: &Layout, item: Item) -> Value {
    let of_page = |key| {
        let value = item
            .page
            .and_then(|at| layout.summaries[at].values(layout.site).get_from_path(key));
        value.cloned().unwrap_or_else(|| "".into())
    };
    object([
        ("author", of_page("author")),
        (
            "tags",
            Some(of_page("tags"))
                .filter(Value::is_array)
                .unwrap_or_else(context::nothing),
        ),
        ("url", item.url),
        ("published", stamp(item.published)),
        ("updated", stamp(item.updated)),
        ("title", item.title.into()),
        ("summary", item.summary.into()),
        (
            "content",
            safe(item.body.map(marks::hole).unwrap_or_default()),
        ),
    ])
}

fn stamp(moment: Date) -> Value {
    generated(&moment.stamp()).into()
}
