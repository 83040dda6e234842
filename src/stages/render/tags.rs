//! The tags and categories under which pages are filed.

use std::collections::BTreeMap;

use crate::common::document::DocumentId;
use crate::common::marks;
use crate::stages::load::{INDEX, Page, Site, is_jekyll_post, slug_of};
use proofpress_core::quantity::is_amount_sign;
use proofpress_markup::tree::Text;

/// One way of filing pages.
#[derive(Clone, Copy)]
pub enum Filing {
    Tags,
    Categories,
}

/// A tag, with its name as it was first spelt.
pub struct Tag {
    pub name: String,
    pub output: String,
    pub pages: Vec<usize>,
}

impl Filing {
    pub fn folder(self) -> &'static str {
        match self {
            Self::Tags => "tags",
            Self::Categories => "categories",
        }
    }

    fn labels(self, page: &Page) -> &[Text] {
        match self {
            Self::Tags => &page.post.tags,
            // Jekyll's are only a part of the post's address.
            Self::Categories if is_jekyll_post(&page.name) => &[],
            Self::Categories => &page.post.categories,
        }
    }

    /// The tags of the page at this place among the site's pages.
    pub fn of_page(self, site: &Site, at: usize) -> Vec<Tag> {
        let mut tags: Vec<Tag> = Vec::new();
        for label in self.labels(&site.pages[at]) {
            let output = self.output(site, &label.text);
            if tags.iter().all(|tag| tag.output != output) {
                let (name, pages) = (marked(label, DocumentId::page(at)), vec![at]);
                tags.push(Tag {
                    name,
                    output,
                    pages,
                });
            }
        }
        tags
    }

    /// Every tag, in the order of their addresses.
    pub fn all(self, site: &Site) -> Vec<Tag> {
        let mut all: BTreeMap<String, Tag> = BTreeMap::new();
        for tag in (0..site.pages.len()).flat_map(|at| self.of_page(site, at)) {
            let key = tag
                .output
                .trim_end_matches(INDEX)
                .trim_end_matches(".html")
                .to_owned();
            all.entry(key)
                .and_modify(|known| known.pages.extend(&tag.pages))
                .or_insert(tag);
        }
        all.into_values().collect()
    }

    fn output(self, site: &Site, name: &str) -> String {
        let slug = match slug_of(name) {
            none if none.is_empty() => name
                .chars()
                .map(|c| format!("u{:x}", u32::from(c)))
                .collect(),
            slug => slug,
        };
        if site.settings.pretty_urls || slug == "index" {
            format!("{}/{slug}/{INDEX}", self.folder())
        } else {
            format!("{}/{slug}.html", self.folder())
        }
    }
}

/// One word is a name, even `2024`. Anything longer could claim something, and is audited like a title.
fn marked(Text { text, span }: &Text, document: DocumentId) -> String {
    if !proofpress_core::numerals::any_in(text) {
        text.clone()
    } else if text.contains(|c: char| c.is_whitespace() || is_amount_sign(c)) {
        [&marks::at(document, span.range.start), text, marks::NOWHERE].concat()
    } else {
        marks::generated(text)
    }
}
