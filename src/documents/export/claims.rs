//! The claims file of an exported page.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use proofpress_core::diagnostic::{Cause, Diagnostic, Problems};
use proofpress_core::quantity::Quantity;
use proofpress_core::source::{Source, shown};
use toml_edit::{Key, value};

use crate::documents::align::Alignment;
use crate::documents::new_entries::{entry, relative};
use crate::documents::passages::Passages;
use crate::documents::{Document, Text, claims_path, folder_of};
use crate::pipeline::{Build, rehearse};
use crate::stages::load::Page;
use crate::stages::resolve::{Claim, ClaimKind};

/// `text` is the exported file as it is read back. `claims` are elements' ids, with their places in `words`.
pub fn write(
    build: &Build,
    page: &Page,
    out: &Path,
    text: Text,
    words: &str,
    claims: &[(String, Range<usize>)],
    problems: &mut Problems,
) -> Option<String> {
    let sheet = build
        .audited
        .sheets
        .iter()
        .find(|sheet| sheet.path == page.output)?;
    let printed = sheet.printed.iter().filter_map(|it| {
        Some((
            format!("claim-{}", it.anchor?),
            it.id().map(|_| it.claim(&build.audited.documents))?,
        ))
    });
    let printed: HashMap<String, &Claim> = printed.collect();
    let (visible, alignment) = (
        text.visible.text.clone(),
        Alignment::of(words, &text.visible.text),
    );
    let mut found = Vec::new();
    for (id, part) in claims
        .iter()
        .filter(|(_, part)| words[part.clone()].contains(char::is_alphanumeric))
    {
        let Some(claim) = printed.get(id) else {
            continue;
        };
        match alignment.find(part) {
            Some(part) => found.push((part, *claim)),
            None => problems.push(
                claim
                    .span
                    .error(format!("this claim did not survive in {}", shown(out)))
                    .hint("export to another format"),
            ),
        }
    }
    found.sort_by_key(|(part, _)| part.start);
    let passages = Passages::of(&visible, &page.policy.locale);
    let is_figure = |(part, claim): &&(Range<usize>, &Claim)| {
        claim.computed.is_some() && visible[part.clone()].contains(char::is_numeric)
    };
    let figures: Vec<_> = found
        .iter()
        .filter(is_figure)
        .map(|(part, _)| part.clone())
        .collect();
    let entry = |part: &Range<usize>, attributes: &[(&str, String)]| {
        let (was, attributes) = (
            &visible[part.clone()],
            attributes.iter().map(|(key, text)| (*key, &**text)),
        );
        match passages.name(part, &figures, Some(was)) {
            Some(at) => entry([("at", &*at), ("was", was)].into_iter().chain(attributes)),
            None => entry([("at", was)].into_iter().chain(attributes)),
        }
    };
    let mut file = problems.take(settings(build, page, out))?;
    for (part, claim) in &found {
        let quantity = Quantity::at(&visible, part.clone(), &page.policy.locale);
        let is_limit =
            quantity.is_some_and(|it| it.is_strict_bound() && it.phrase.start < part.start);
        file += &entry(part, &attributes(claim, is_limit));
    }

    // What is still unaccounted for was written by the generator, or let through by the page's own settings.
    let source = Source::new(shown(&claims_path(out)), &file);
    let (document, mut site) = Document::open(out, text, source, problems)?;
    site.lock = None;
    let (unaccounted, others): (Vec<_>, Vec<_>) = rehearse(&site, &build.verified)
        .into_iter()
        .partition(|it| it.cause == Cause::Unaccounted);
    let places = unaccounted
        .iter()
        .filter_map(|problem| problem.span.as_ref());
    file.extend(places.map(|span| {
        entry(
            &document.part(span),
            &[("literal", "as the page has it".into())],
        )
    }));
    problems.extend(document.problems(others.into_iter().collect()));
    Some(file)
}

/// `is_limit` if a word such as "over" stands before it, which a `value` would take for a claim to be above it.
fn attributes(claim: &Claim, is_limit: bool) -> Vec<(&'static str, String)> {
    let from = claim.from.clone();
    match (claim.kind, &claim.computed) {
        (_, Some(computed)) if is_limit && computed.is_number && !computed.typed => {
            vec![
                ("check", format!("({from}) == {}", computed.exact)),
                ("literal", "a limit".into()),
            ]
        }
        (_, Some(computed)) if !computed.filters.is_empty() => {
            vec![("value", format!("{from} | {}", computed.filters))]
        }
        (ClaimKind::Computed, _) => vec![("value", from)],
        (ClaimKind::Checked, _) => vec![("check", from)],
        (ClaimKind::Cited, _) => vec![("source", from)],
        (ClaimKind::Literal, _) => vec![("literal", from)],
    }
}

/// The way to the site, and what the page sets for itself.
fn settings(build: &Build, page: &Page, out: &Path) -> Result<String, Diagnostic> {
    let folder = folder_of(out);
    std::fs::create_dir_all(folder).map_err(|error| Diagnostic::io("create", folder, &error))?;
    let mut lines = vec![("site".to_owned(), relative(folder, &build.site.root)?)];
    let (own, inherited) = (&page.policy.locale, &build.site.settings.policy.locale);
    let locale = [
        ("language", &own.tag, &inherited.tag),
        ("group_mark", &own.group, &inherited.group),
        ("decimal_mark", &own.decimal, &inherited.decimal),
        ("currency", &own.currency, &inherited.currency),
    ];
    lines.extend(
        locale
            .iter()
            .filter(|(_, own, inherited)| own != inherited)
            .map(|(key, own, _)| (key.to_string(), own.to_string())),
    );
    lines.extend(
        page.definitions
            .iter()
            .map(|it| (format!("let.{}", Key::new(&it.name)), it.text.clone())),
    );
    Ok(lines
        .iter()
        .map(|(key, text)| format!("{key} = {}\n", value(text)))
        .collect())
}
