//! The works that one page cites, as its citations and its list of sources show them.

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::reference::{Citations, Reference};
use super::{Style, Work, Works, csl, is_web};
use crate::stages::load::Policy;

/// The work that a key or a web address means.
pub fn find<'w>(works: &'w Works, key: &str) -> Option<Cow<'w, Work>> {
    let own = works.get(key).map(Cow::Borrowed);
    own.or_else(|| is_web(key).then(|| Cow::Owned(Work::at(key))))
}

/// The reference for each key, given in reading order.
pub fn references(works: &Works, cited: &[String], policy: &Policy) -> Vec<Reference> {
    if cited.is_empty() {
        return Vec::new();
    }
    let (form, language) = (policy.citations.unwrap_or_default(), &policy.locale.tag);
    let found = cited.iter().map(|key| find(works, key).unwrap_or_default());
    let mut found: Vec<(usize, Cow<Work>)> = found.enumerate().collect();
    if form == Citations::AuthorYear {
        found.sort_by_cached_key(|(at, work)| (alphabetical(work), &cited[*at]));
    }
    let listed: Vec<&Work> = found.iter().map(|(_, work)| &**work).collect();
    let references = match style(policy) {
        Some(style) if style.form == Some(form) => style.references(&listed, language),
        style => {
            let reference = |(place, (work, year)): (usize, (&&Work, String))| Reference {
                place,
                html: match style {
                    Some(style) => style.references(&[work], language).remove(0).html,
                    None => csl::built_in(
                        work,
                        (form == Citations::AuthorYear).then_some(&year),
                        language,
                    ),
                },
                label: format!("{} {year}", work.authors).trim().into(),
                year,
            };
            listed
                .iter()
                .zip(years(&listed))
                .enumerate()
                .map(reference)
                .collect()
        }
    };
    let mut in_reading_order = vec![Reference::default(); cited.len()];
    for ((at, _), reference) in found.iter().zip(references) {
        in_reading_order[*at] = reference;
    }
    in_reading_order
}

/// The HTML of each work `cited`, with its place among them, in the order of the list.
pub fn list(works: &Works, cited: &[String], policy: &Policy) -> Vec<(usize, String)> {
    let mut all: Vec<_> = references(works, cited, policy)
        .into_iter()
        .enumerate()
        .collect();
    all.sort_by_cached_key(|(_, reference)| reference.place);
    all.into_iter().map(|(at, it)| (at, it.html)).collect()
}

/// What follows a work's label in a citation that points to a part of it, such as `p. 4`.
pub fn locator(work: &Work, locator: &str, policy: &Policy) -> String {
    if locator.is_empty() {
        return String::new();
    }
    let by_author = Some(Citations::AuthorYear);
    let style = style(policy).filter(|style| [style.form, policy.citations] == [by_author; 2]);
    let pages = locator.strip_prefix("p. ").or(locator.strip_prefix("pp. "));
    (style.zip(pages))
        .and_then(|(style, pages)| style.pages(work, pages, &policy.locale.tag))
        .unwrap_or_else(|| format!(", {locator}"))
}

fn style(policy: &Policy) -> Option<&Style> {
    policy.citation_style.as_ref()?.style.as_deref()
}

/// Each work's year, with a letter where another has the same authors and year.
fn years(works: &[&Work]) -> Vec<String> {
    let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, work) in works
        .iter()
        .enumerate()
        .filter(|(_, it)| !it.year.is_empty())
    {
        alike
            .entry((&work.authors, &work.year))
            .or_default()
            .push(at);
    }
    let mut years: Vec<String> = works.iter().map(|work| work.year.clone()).collect();
    for group in alike.values().filter(|group| group.len() > 1) {
        for (turn, &at) in group.iter().enumerate() {
            if !years[at].ends_with(|c: char| c.is_ascii_digit()) {
                years[at].push('-');
            }
            let letter = char::from(b'a' + (turn % 26) as u8);
            years[at].extend(std::iter::repeat_n(letter, turn / 26 + 1));
        }
    }
    years
}

/// By authors, year and title, whatever their accents and capitals.
fn alphabetical(work: &Work) -> [String; 3] {
    let names = work.description.makers().iter();
    let names: String = names
        .map(|name| format!("{} {} ", name.family, name.given))
        .collect();
    let head = if names.is_empty() {
        &work.authors
    } else {
        &names
    };
    [head, &work.year, &work.description.text("title")].map(|text| {
        let letters = text.to_lowercase();
        letters
            .nfd()
            .filter(|c| c.is_alphanumeric() || *c == ' ')
            .collect()
    })
}
