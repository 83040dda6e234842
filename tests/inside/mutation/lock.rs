//! Edits each formula, name and typed number of the accepted article, and sees the lock stop it.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::stages::resolve::{Claim, ClaimKind};
use crate::{Build, compile};
use proofpress_core::diagnostic::Problems;
use rayon::prelude::*;

use super::{article, claims};
use crate::inside::harness::Site;

/// Its kind, its file under the site's root, and what it replaces with what.
struct Edit(&'static str, String, Range<usize>, String);

fn path(site: &Site, claim: &Claim) -> String {
    let path = std::path::Path::new(&claim.span.source.path);
    path.strip_prefix(site.path(""))
        .unwrap()
        .to_str()
        .unwrap()
        .replace('\\', "/")
}

/// Each formula gains a term, and gives way to the next one that prints something else of its sort.
fn formula_edits(site: &Site, build: &Build) -> Vec<Edit> {
    let in_braces =
        |claim: &&Claim| claim.span.source.text[..claim.span.range.start].ends_with("{{");
    let values: Vec<_> = claims(build, ClaimKind::Computed)
        .filter(in_braces)
        .collect();
    let exact = |claim: &Claim| claim.computed.as_ref().unwrap().exact.clone();
    let sort = |claim: &Claim| {
        (
            exact(claim).parse::<f64>().is_ok(),
            exact(claim).starts_with('['),
        )
    };
    let mut edits = Vec::new();
    for (at, claim) in values.iter().enumerate() {
        let start = claim.span.range.start + claim.span.text().find(&claim.from).unwrap();
        let edit = |kind, new| {
            Edit(
                kind,
                path(site, claim),
                start..start + claim.from.len(),
                new,
            )
        };
        edits.extend(
            sort(claim)
                .0
                .then(|| edit("a formula", format!("{} + 1", claim.from))),
        );
        let mut others = values[at..].iter().chain(&values);
        let other = others.find(|other| {
            sort(other) == sort(claim) && exact(other) != exact(claim) && !other.from.contains('"')
        });
        edits.extend(other.map(|other| edit("a name", other.from.clone())));
    }
    edits
}

/// Each line such as `board: p.boards.loyd` takes another name that the article gives for that key.
fn block_edits(site: &Site) -> Vec<Edit> {
    let mut lines = Vec::new();
    for file in
        ["index", "film", "test-by-hand", "another-parity"].map(|name| format!("content/{name}.md"))
    {
        let text = site.read(&file);
        for (at, _) in text.match_indices(": p.") {
            let key = text[..at].rsplit('\n').next().unwrap().trim();
            let name = text[at + 2..].lines().next().unwrap();
            lines.push((file.clone(), at + 2, key.to_owned(), name.to_owned()));
        }
    }
    let edit = |(file, at, key, name): &(String, usize, String, String)| {
        let (.., other) = lines
            .iter()
            .find(|(.., other_key, other)| other_key == key && other != name)?;
        Some(Edit(
            "a name in a block",
            file.clone(),
            *at..at + name.len(),
            other.clone(),
        ))
    };
    lines.iter().filter_map(edit).collect()
}

/// The last digit of each number in a cited or literal span.
fn typed_edits(site: &Site, build: &Build) -> Vec<Edit> {
    let mut edits = Vec::new();
    for claim in claims(build, ClaimKind::Cited).chain(claims(build, ClaimKind::Literal)) {
        let text = claim.span.text();
        let words = &text[..text.rfind("]{").unwrap_or(0)];
        for (at, digit) in words.match_indices(|c: char| c.is_ascii_digit()) {
            let in_formula = words[..at].matches("{{").count() > words[..at].matches("}}").count();
            if !in_formula && !words[at + 1..].starts_with(|c: char| c.is_ascii_digit()) {
                let (start, next) = (
                    claim.span.range.start + at,
                    digit.parse::<u8>().unwrap() % 9 + 1,
                );
                edits.push(Edit(
                    "a typed number",
                    path(site, claim),
                    start..start + 1,
                    next.to_string(),
                ));
            }
        }
    }
    edits
}

#[test]
fn an_edit_that_changes_a_figure_is_stopped() {
    let (site, options, build) = article();
    build.accept().unwrap();
    let mut edits = formula_edits(&site, &build);
    edits.extend(
        block_edits(&site)
            .into_iter()
            .chain(typed_edits(&site, &build)),
    );
    // An entry's words stay free to edit.
    edits.retain(|Edit(_, file, ..)| !file.starts_with("content/corrections/"));
    let outcome = |Edit(kind, file, range, new): &Edit| {
        let (mutant, mut text) = (Site::copy_of(""), site.read(file));
        let old = text[range.clone()].to_owned();
        text.replace_range(range.clone(), new);
        mutant
            .write(file, text)
            .write("content/claims.lock", site.read("content/claims.lock"));
        let mut problems = Problems::default();
        let stopped = compile(&mutant.path(""), &options, &mut problems).is_none();
        let by_lock = problems.iter().any(|problem| {
            problem.message.contains("moved")
                && problem
                    .span
                    .as_ref()
                    .is_some_and(|span| span.source.path.ends_with(file))
        });
        assert!(stopped, "{new} for {old} in {file} passed");
        (
            *kind,
            if by_lock {
                "by the lock"
            } else {
                "by another error"
            },
        )
    };
    let mut counts = BTreeMap::new();
    for outcome in edits.par_iter().map(outcome).collect::<Vec<_>>() {
        *counts.entry(outcome).or_insert(0) += 1;
    }
    println!("edits stopped: {counts:?}");
    let by_lock = counts.iter().filter(|((_, how), _)| *how == "by the lock");
    assert_eq!(by_lock.clone().count(), 4);
    assert!(20 * by_lock.map(|(_, count)| count).sum::<usize>() >= 19 * edits.len());
}
