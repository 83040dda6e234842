//! Makes a draft of each page that the old generator would hold back, and asks where that cannot be told.

use std::collections::HashMap;

use jiff::civil::Date;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_markup::tree::Node;

use super::former::{Former, SUMMARY};
use super::inherited::{Inheritance, Keys, kind};
use crate::common::parallel;
use crate::stages::load::foreign::Generator;
use crate::stages::load::foreign::matter::flag;
use crate::stages::load::foreign::names::{
    bundle, dated, folders, has_folder, is_jekyll_post, is_section, stem,
};
use crate::stages::load::{Page, Settings};

/// A build does not ask the time. This day had come before the program was made, so it has come in every build.
const SURELY_PAST: Date = Date::constant(2026, 12, 31);

/// Gives the names of the pages that were no drafts before.
pub fn mark(
    former: &Former,
    inheritance: &Inheritance,
    pages: &mut [Page],
    settings: &Settings,
    problems: &mut Problems,
) -> Vec<String> {
    let today = settings.as_of.unwrap_or(SURELY_PAST);
    let sections = pages
        .iter()
        .filter(|page| is_section(&page.name) && former.may_be(Generator::Zola));
    let orders: HashMap<&str, String> = sections
        .filter_map(|page| {
            Some((
                folders(&page.name).next()?,
                inheritance.keys(page).get(&["sort_by"])?.text().ok()?.text,
            ))
        })
        .collect();
    let verdicts = parallel::map(pages.iter(), |page| {
        let keys = inheritance.keys(page);
        if page.draft || is_held_back(former, page, &keys) || is_unsorted(page, &keys, &orders) {
            return Ok(true);
        }
        refuse_unlisted(page, &keys)?;
        is_out_of_date(former, page, &keys, today)
    });
    // Whether each bundle, and each section that is a draft, holds back all that is within it.
    let mut enclosures: HashMap<&str, bool> = HashMap::new();
    for (page, verdict) in pages.iter().zip(&verdicts) {
        if let Some(folder) = bundle(&page.name)
            .filter(|_| former.may_be(Generator::Hugo) || former.may_be(Generator::Zola))
        {
            enclosures.insert(folder, matches!(verdict, Ok(true)));
        } else if page.draft && kind(&page.name) == "section" && !former.is(Generator::Hugo) {
            enclosures.extend(folders(&page.name).next().map(|folder| (folder, true)));
        }
    }
    let held_back: Vec<bool> = (pages.iter().zip(verdicts))
        .map(|(page, verdict)| {
            // A bundle's index, in any language, stands beside the bundle and not within it.
            let is_index = stem(&page.name).split('.').next() == Some("index");
            let around = folders(&page.name)
                .skip(usize::from(is_index))
                .filter_map(|folder| enclosures.get(folder));
            let verdict = match around.max() {
                Some(true) => Ok(true),
                Some(false) if former.may_be(Generator::Hugo) && !matches!(verdict, Ok(true)) => {
                    is_resource(former, page)
                }
                _ => verdict,
            };
            problems.take(verdict).unwrap_or(true)
        })
        .collect();
    let newly = pages
        .iter_mut()
        .zip(held_back)
        .filter(|(page, held_back)| *held_back && !page.draft);
    newly
        .map(|(page, _)| {
            page.draft = true;
            page.name.clone()
        })
        .collect()
}

fn is_held_back(former: &Former, page: &Page, keys: &Keys) -> bool {
    let name = page.name.as_str();
    let is = |key, value| keys.get(&[key]).and_then(flag) == Some(value);
    let is_html = |formats: &Node| {
        formats
            .texts()
            .is_ok_and(|all| all.iter().any(|it| it.text.eq_ignore_ascii_case("html")))
    };
    let outputs = keys
        .get(&["outputs"])
        .or(former.get(&format!("outputs.{}", kind(name))));
    is("draft", true)
        || is("published", false)
        || is("headless", true)
        || is("render", false)
        || keys.get(&["redirect_to"]).is_some()
        || keys
            .get(&["build.render", "_build.render"])
            .is_some_and(|node| is_one_of(node, &["never", "link"]))
        || former.may_be(Generator::Hugo) && outputs.is_some_and(|formats| !is_html(formats))
        || former
            .texts("disableKinds")
            .iter()
            .any(|it| it.text.eq_ignore_ascii_case(kind(name)))
        || has_folder(name, "_drafts")
        || former.is(Generator::Jekyll) && is_jekyll_post(name) && dated(stem(name)).is_none()
        || former
            .chapters
            .as_ref()
            .is_some_and(|listed| !listed.contains_key(name) && name != SUMMARY)
}

/// Zola passes over a page that lacks what its section is sorted by. `orders` has that for each section's folder.
fn is_unsorted(page: &Page, keys: &Keys, orders: &HashMap<&str, String>) -> bool {
    let section = folders(&page.name).nth(usize::from(bundle(&page.name).is_some()));
    let lacks = match section
        .and_then(|folder| orders.get(folder))
        .map(String::as_str)
    {
        Some("date") => page.date.is_none(),
        Some("update_date") => page.date.is_none() && page.post.updated.is_none(),
        Some("title" | "title_bytes") => page.title.is_none(),
        Some("weight") => keys.get(&["weight"]).is_none(),
        _ => false,
    };
    lacks && !is_section(&page.name)
}

/// Hugo's build options are words, and were once truth values.
fn is_one_of(node: &Node, words: &[&str]) -> bool {
    flag(node) == Some(false)
        || node
            .text()
            .is_ok_and(|it| words.contains(&&*it.text.to_lowercase()))
}

/// Every page here is in the lists, the feed and the sitemap, which would give a hidden address away.
fn refuse_unlisted(page: &Page, keys: &Keys) -> Result<(), Diagnostic> {
    let list = keys
        .get(&["build.list", "_build.list"])
        .filter(|node| is_one_of(node, &["never"]));
    let hidden = keys
        .get(&["hidden"])
        .filter(|node| flag(node) == Some(true));
    match list
        .map(|node| ("list", node))
        .or(hidden.map(|node| ("hidden", node)))
    {
        Some((key, node)) if page.output != "404.html" => Err(node
            .span
            .error(format!(
                "`{key}` kept a page out of every list, and proofpress lists all that it publishes"
            ))
            .hint(format!(
                "write `draft: true` to keep the page back, or remove `{key}` to publish it"
            ))),
        _ => Ok(()),
    }
}

/// Whether it has expired. An embargo or an expiry after `today` is the author's to settle.
fn is_out_of_date(
    former: &Former,
    page: &Page,
    keys: &Keys,
    today: Date,
) -> Result<bool, Diagnostic> {
    if former.is(Generator::Zola) || former.is(Generator::MdBook) {
        return Ok(false);
    }
    let dated = |setting: &str, names: &[&str]| {
        let own = former.texts(&format!("frontmatter.{setting}"));
        let mut names = own.iter().map(|it| &*it.text).chain(names.iter().copied());
        // Jekyll's `published` is a truth value, and Hugo's a date.
        let node = names.find_map(|name| keys.get(&[name]).filter(|node| flag(node).is_none()));
        let found = node
            .map(|node| node.date().map(|date| (date, node.span.clone())))
            .transpose();
        // Hugo writes the year 1 for no date.
        found.map(|found| found.filter(|(date, _)| date.year() > 1))
    };
    let expiry = dated("expiryDate", &["expiryDate", "unpublishDate"])?;
    if let Some((date, span)) = expiry.filter(|_| !former.is_on("buildExpired")) {
        if date <= today {
            return Ok(true);
        }
        return Err(span
            .error(format!(
                "this page expires on {date}, and a build does not ask the time"
            ))
            .hint(
                "remove this date to publish the page, and write `draft: true` when it is to go",
            ));
    }
    let named = page.date.map(|date| (date, page.body.source.span(0..0)));
    match dated("publishDate", &["publishDate", "pubDate", "published", "date"])?.or(named) {
        Some((date, span)) if date > today && !former.is_on("buildFuture") && !former.is_on("future") => Err(span
            .error(format!("this page is held back until {date}, and a build does not ask the time"))
            .hint(format!("write `draft: true` in it or, once that day has come, `as_of = {date}` in site.toml"))),
        _ => Ok(false),
    }
}

/// Markdown beside a bundle's index is never a page to Hugo. To Zola it is one if it has front matter.
fn is_resource(former: &Former, page: &Page) -> Result<bool, Diagnostic> {
    if former.is(Generator::Hugo) || page.body.range.start == 0 {
        return Ok(true);
    }
    let message =
        "this file lies in a bundle, where Hugo would not publish it and other generators would";
    Err(page
        .body
        .source
        .span(0..0)
        .error(message)
        .hint("name the generator in site.toml: `imported = \"hugo\"` or `imported = \"zola\"`"))
}
