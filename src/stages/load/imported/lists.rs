//! The lists of pages that the old generator's layouts would have made.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use proofpress_core::diagnostic::Problems;
use proofpress_core::value::Value;

use super::former::{Former, SUMMARY};
use crate::stages::load::foreign::Generator;
use crate::stages::load::foreign::names::{folders, is_section};
use crate::stages::load::{File, INDEX, Page, Site};

/// A front page where there is none, and for Hugo an index for each top folder that has none.
pub fn add_indexes(
    former: &Former,
    pages: &[Page],
    site: &mut Site,
    problems: &mut Problems,
) -> Vec<Page> {
    let aliases = pages
        .iter()
        .flat_map(|page| &page.post.aliases)
        .map(|alias| &alias.output);
    let taken: HashSet<&String> = pages
        .iter()
        .map(|page| &page.output)
        .chain(aliases)
        .collect();
    let tops = pages.iter().filter_map(|page| {
        page.name
            .split_inclusive('/')
            .next()
            .filter(|it| it.ends_with('/'))
    });
    let is_bare = |folder: &&str| {
        let has = |name: &str| site.files.contains_key(&[folder, name].concat());
        !["tags/", "categories/"].contains(folder) && !has("_index.md") && !has("index.md")
    };
    let mut wanted: BTreeSet<&str> = tops
        .filter(|_| former.may_be(Generator::Hugo))
        .filter(is_bare)
        .collect();
    wanted.extend((!pages.is_empty()).then_some(""));
    let mut added = Vec::new();
    for folder in wanted {
        let mut names = ["_index.md", "_index.markdown"]
            .into_iter()
            .map(|name| [folder, name].concat());
        let Some(name) = names.find(|name| !site.files.contains_key(name)) else {
            continue;
        };
        let is_untitled = folder.is_empty() && site.settings.title.is_none();
        let file = File::made(
            site.content.join(&name),
            if is_untitled {
                "---\ntitle: Home\n---\n"
            } else {
                ""
            },
        );
        let page = Page::read(&name, &file, &site.files, &site.settings, problems);
        let is_free = |page: &Page| {
            !taken.contains(&page.output)
                && !site.files.contains_key(&format!("static/{}", page.output))
        };
        if let Some(page) = problems.take(page).filter(is_free) {
            site.files.insert(name, file);
            added.push(page);
        }
    }
    added
}

/// The pages that an imported front page or section lists after its text, unless its author has seen to that.
pub fn listed_by(site: &Site, at: usize) -> Vec<usize> {
    let page = &site.pages[at];
    if !site.settings.imported || !(is_section(&page.name) || page.output == INDEX) {
        return Vec::new();
    }
    let has_layout = page
        .template
        .as_ref()
        .is_some_and(|name| site.layouts.templates.contains_key(&name.text));
    let has_own = has_layout || site.layouts.own.iter().any(|name| name == "page.html");
    let body = page.body.text();
    if !body.trim().is_empty()
        && (has_own || body.contains("```posts") || body.contains("~~~posts"))
    {
        return Vec::new();
    }
    let folder = folders(&page.name)
        .next()
        .filter(|_| page.output != INDEX)
        .unwrap_or_default();
    let first = site
        .pages
        .partition_point(|other| other.name.as_str() < folder);
    let within =
        (first..site.pages.len()).take_while(|&other| site.pages[other].name.starts_with(folder));
    let is_listed = |other: &Page| other.output != "404.html" && other.name != SUMMARY;
    let mut listed: Vec<usize> = within
        .filter(|&other| other != at && is_listed(&site.pages[other]))
        .collect();
    listed.sort_by_cached_key(|&other| {
        let page = &site.pages[other];
        let weight = match page.extra.as_ref().and_then(|extra| extra.get("weight")) {
            Some(Value::Number(weight)) => weight.to_f64() as i64,
            _ => i64::MAX,
        };
        let date = page.post.published.map(|date| date.seconds());
        (
            site.imported.chapters.get(&page.name),
            Reverse(date),
            weight,
        )
    });
    listed
}
