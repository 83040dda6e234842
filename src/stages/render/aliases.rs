//! A small page at each former address, which sends the reader on.

use std::collections::HashMap;

use super::context::object;
use super::layout::Layout;
use super::sheet::{Sheet, SheetKind};
use crate::common::document::DocumentId;
use crate::stages::load::{Alias, Page};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::html;

pub fn redirects(layout: &Layout, problems: &mut Problems) -> Vec<Sheet> {
    let pages = &layout.site.pages;
    if pages.iter().all(|page| page.post.aliases.is_empty()) {
        return Vec::new();
    }
    let mut taken: HashMap<&str, &Page> = pages
        .iter()
        .map(|page| (page.output.as_str(), page))
        .collect();
    let mut sheets = Vec::new();
    for page in pages {
        for alias in &page.post.aliases {
            match taken.insert(&alias.output, page) {
                None => sheets.extend(problems.take(redirect(layout, alias, page))),
                Some(same) if same.name == page.name => {}
                Some(other) => {
                    let message = format!("this alias is already an address of {}", other.name);
                    problems.push(
                        alias
                            .span
                            .error(message)
                            .hint("an address can lead to one page only"),
                    );
                }
            }
        }
    }
    sheets
}

fn redirect(layout: &Layout, alias: &Alias, page: &Page) -> Result<Sheet, Diagnostic> {
    let url = layout
        .site
        .settings
        .shortened(html::relative(&alias.output, &page.output));
    let url = if url.is_empty() { "./".into() } else { url };
    let part = object([
        (
            "permalink",
            layout
                .permalink(&page.output)
                .unwrap_or_else(|| url.clone())
                .into(),
        ),
        ("url", url.into()),
    ]);
    Ok(Sheet {
        path: alias.output.clone(),
        marked: layout.part("parts/redirect.html", part)?,
        document: DocumentId::SETTINGS,
        kind: SheetKind::Page,
    })
}
