//! A document's body with its widgets and lists of posts in place, and its list of sources.

use tera::Value;

use super::context::{self, object, safe};
use super::layout::Layout;
use super::widget;
use crate::common::marks;
use crate::stages::load::{Citations, Policy, listing};
use crate::stages::resolve::{Embed, Filled};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::Text;

/// A correction has a `prefix` for its ids, and lists its own sources.
pub fn html(
    layout: &Layout,
    text: &Filled,
    prefix: &str,
    policy: &Policy,
    problems: &mut Problems,
) -> String {
    let mut assets = indexmap::IndexSet::new();
    let mut body = marks::fill(&text.prose.body, |index, out| {
        let html = match &text.embeds[index] {
            Embed::Widget {
                name,
                values,
                caption,
            } => widget::figure(
                layout,
                name,
                values,
                caption.as_deref(),
                &policy.locale,
                &mut assets,
            ),
            Embed::Posts { folder, limit } => posts(layout, folder.as_ref(), *limit),
            Embed::Media(media) => Err(media.misplaced()),
        };
        out.extend([marks::NOWHERE, &problems.take(html).unwrap_or_default()]);
    });
    body.extend(assets.into_iter().map(widget::load));
    if prefix.is_empty() {
        body
    } else {
        body + &problems
            .take(sources(layout, &text.cited, None, prefix, policy))
            .unwrap_or_default()
    }
}

pub fn sources(
    layout: &Layout,
    cited: &[String],
    note: Option<&String>,
    prefix: &str,
    policy: &Policy,
) -> Result<String, Diagnostic> {
    if cited.is_empty() && note.is_none() {
        return Ok(String::new());
    }
    let work = |(at, html): (usize, String)| {
        object([
            ("id", format!("{prefix}source:{}", at + 1).into()),
            ("html", safe(marks::generated(&html))),
        ])
    };
    let works: Vec<Value> = listing::list(&layout.site.works, cited, policy)
        .into_iter()
        .map(work)
        .collect();
    layout.part(
        "parts/sources.html",
        object([
            ("works", works.into()),
            ("note", safe(note.cloned().unwrap_or_default())),
            (
                "numbered",
                (policy.citations != Some(Citations::AuthorYear)).into(),
            ),
            ("heading", prefix.is_empty().into()),
        ]),
    )
}

fn posts(
    layout: &Layout,
    folder: Option<&Text>,
    limit: Option<usize>,
) -> Result<String, Diagnostic> {
    let start = folder.map_or(String::new(), |folder| {
        format!(
            "{}/",
            crate::stages::load::normal_name(folder.text.trim_matches('/'))
        )
    });
    if let Some(folder) = folder.filter(|_| {
        !layout
            .site
            .files
            .keys()
            .any(|name| name.starts_with(&start))
    }) {
        return Err(folder
            .span
            .error(format!("there is no folder `{start}` in content/")));
    }
    layout.list(context::posts(layout.site, &start).take(limit.unwrap_or(usize::MAX)))
}
