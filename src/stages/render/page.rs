//! One page in its layout.
//!
//! Notices, sources and widgets' scripts are part of `page.content`, so the barest layout keeps them.

use tera::Value;

use super::body;
use super::context::{self, object};
use super::layout::{Layout, USUAL};
use super::log::{self, Entry};
use super::media::MediaRenderer;
use super::sheet::{Sheet, SheetKind};
use super::tags::Filing;
use super::volumes::Volumes;
use crate::common::document::DocumentId;
use crate::common::marks;
use crate::stages::load::{Page, Policy};
use crate::stages::parse::Heading;
use crate::stages::resolve::Filled;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::html;
use proofpress_markup::tree::Text;

/// The layouts' `page.content`.
pub fn content(
    media: &MediaRenderer,
    at: usize,
    text: &mut Filled,
    log: &[Entry],
    problems: &mut Problems,
) -> Option<String> {
    let layout = &media.layout;
    problems.take(text.recall())?;
    let page = &layout.site.pages[at];
    let entries: Vec<&Entry> = log
        .iter()
        .rev()
        .filter(|entry| entry.pages.binary_search(&at).is_ok())
        .collect();
    let toc = if page.toc {
        toc(&text.prose.headings)
    } else {
        Vec::new()
    };
    let mut top = problems.take(notices(layout, at, &page.policy, &entries))?;
    if !toc.is_empty() {
        top += &problems.take(layout.part("parts/toc.html", toc.into()))?;
    }
    media.place(at, text, problems);
    let mut content = body::html(layout, text, "", &page.policy, problems);
    let listed = crate::stages::load::listed_by(layout.site, at);
    if !listed.is_empty() {
        content.extend([
            marks::NOWHERE,
            &problems.take(layout.list(listed.into_iter()))?,
        ]);
    }
    // A page that opens with its own title keeps it first.
    let title_end = content.starts_with("<h1").then(|| content.find("</h1>\n"));
    let after_title = title_end.flatten().map_or(0, |end| end + "</h1>\n".len());
    content.insert_str(after_title, &top);
    content += &problems.take(body::sources(
        layout,
        &text.cited,
        text.prose.note.as_ref(),
        "",
        &page.policy,
    ))?;
    Some(content)
}

pub fn sheet(
    media: &MediaRenderer,
    record: &Volumes,
    at: usize,
    mut text: Filled,
    log: &[Entry],
    problems: &mut Problems,
) -> Option<Sheet> {
    let layout = &media.layout;
    let (page, summary) = (&layout.site.pages[at], &layout.summaries[at]);
    let content = content(media, at, &mut text, log, problems)?;
    let template = template(layout, page, problems)?;
    let tags = Filing::Tags.of_page(layout.site, at);
    let own = [
        ("image", image(layout, page).unwrap_or_default().into()),
        (
            "tag_links",
            tags.iter()
                .map(|tag| context::tag_link(layout.site, tag))
                .collect::<Vec<_>>()
                .into(),
        ),
        ("headed", summary.headed.into()),
        ("draft", page.draft.into()),
        (
            "record",
            record.address(DocumentId::page(at), &page.output).into(),
        ),
    ];
    let marked = problems.take(layout.lay_out(
        template,
        &page.output,
        &summary.own_values(layout.site),
        own,
        &page.policy,
        content,
    ))?;
    let path = page.output.clone();
    Some(Sheet::of_page(SheetKind::Page, at, path, marked))
}

/// An imported page may name a layout that stayed behind, and gets the usual one.
fn template<'p>(layout: &Layout, page: &'p Page, problems: &mut Problems) -> Option<&'p str> {
    let Some(Text { text: name, span }) = &page.template else {
        return Some(USUAL);
    };
    if layout.engine.has(name) {
        return Some(name);
    }
    let error = span.error(format!("there is no layout `{name}` in templates/"));
    if layout.site.settings.imported {
        problems.push(error.hint(format!("{USUAL} is used instead")).warning());
        return Some(USUAL);
    }
    problems.push(error.suggest(name, layout.site.layouts.templates.keys()));
    None
}

/// The address of a page's sharing image, whole if the site's own is known.
fn image(layout: &Layout, page: &Page) -> Option<String> {
    let path = super::media::poster_of(page)?;
    layout
        .permalink(&path)
        .or_else(|| Some(html::rooted(&path)))
}

fn notices(
    layout: &Layout,
    at: usize,
    policy: &Policy,
    entries: &[&Entry],
) -> Result<String, Diagnostic> {
    let mut notices = layout.admission(policy)?;
    if !entries.is_empty() {
        notices += &log::notice(layout, at, entries)?;
    }
    Ok(notices)
}

/// The headings themselves are audited, so their copies here need no second account.
fn toc(headings: &[Heading]) -> Vec<Value> {
    let entry = |heading: &Heading| {
        object([
            ("level", heading.level.into()),
            ("id", heading.id.as_str().into()),
            (
                "title",
                marks::generated(&marks::strip(&heading.text)).into(),
            ),
        ])
    };
    headings
        .iter()
        .filter(|heading| (2..=3).contains(&heading.level))
        .map(entry)
        .collect()
}
