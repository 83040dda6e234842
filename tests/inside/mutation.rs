//! Plants one fault at a time in the real article, and sees it caught. `--nocapture` prints the counts.

mod lock;

use std::collections::BTreeMap;

use crate::stages::resolve::{Claim, ClaimKind};
use crate::{Build, Options, compile};
use proofpress_core::diagnostic::Problems;
use rayon::prelude::*;

use crate::inside::harness::Site;

const SMALL_WORDS: [&str; 11] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

/// The article, with one cache so that its verifiers run once.
fn article() -> (Site, Options, Build) {
    let (site, options, mut problems) =
        (Site::copy_of(""), Options::default(), Problems::default());
    let build =
        compile(&site.path(""), &options, &mut problems).unwrap_or_else(|| panic!("{problems:?}"));
    (site, options, build)
}

fn claims(build: &Build, kind: ClaimKind) -> impl Iterator<Item = &Claim> {
    build
        .audited
        .documents
        .iter()
        .flat_map(|document| &document.claims)
        .filter(move |claim| claim.kind == kind)
}

/// Whether the article, with `range` of the claim's file replaced, is refused with `message` for that file.
fn is_caught(
    options: &Options,
    original: &Site,
    claim: &Claim,
    range: std::ops::Range<usize>,
    new: &str,
    message: &str,
) -> bool {
    let source = &claim.span.source;
    let path = std::path::Path::new(&source.path)
        .strip_prefix(original.path(""))
        .unwrap()
        .to_str()
        .unwrap();
    let mutant = Site::copy_of("");
    mutant.write(
        path,
        [&source.text[..range.start], new, &source.text[range.end..]].concat(),
    );
    let mut problems = Problems::default();
    let stopped = compile(&mutant.path(""), options, &mut problems).is_none();
    let named = problems.iter().any(|problem| {
        problem.message.contains(message)
            && problem
                .span
                .as_ref()
                .is_some_and(|span| span.source.path.ends_with(path))
    });
    assert_eq!(
        stopped,
        named,
        "{new} in {path}: {:?}",
        problems
            .iter()
            .map(|problem| &problem.message)
            .collect::<Vec<_>>()
    );
    stopped
}

/// Why the design lets this text pass when it is typed at `at`, if it does.
fn excuse(build: &Build, claim: &Claim, typed: &str) -> Option<&'static str> {
    let (at, source) = (claim.span.range.start, &claim.span.source);
    let covers =
        |span: &Claim| span.span.source.path == source.path && span.span.range.contains(&at);
    let line = &source.text[source.line_at(at).1.start..at];
    if SMALL_WORDS.contains(&typed.to_lowercase().as_str()) {
        Some("zero to ten in words")
    } else if !typed.contains(char::is_numeric) && !claim.span.text().contains("words") {
        Some("text with no number in it")
    } else if typed.len() == 1 && line.matches('$').count() % 2 == 1 {
        Some("a lone digit in a formula")
    } else {
        claims(build, ClaimKind::Cited)
            .chain(claims(build, ClaimKind::Literal))
            .any(covers)
            .then_some("inside a cited or literal span")
    }
}

#[test]
fn a_value_typed_correctly_is_still_caught() {
    let (site, options, build) = article();
    let typed_out =
        |claim: &&Claim| claim.span.source.text[..claim.span.range.start].ends_with("{{");
    let values: Vec<&Claim> = claims(&build, ClaimKind::Computed)
        .filter(typed_out)
        .collect();
    let outcomes = values.par_iter().map(|claim| {
        let typed = claim
            .computed
            .as_ref()
            .unwrap()
            .printed
            .replace('\n', " ")
            .replace(['{', '}', '$', '*', '<'], "");
        let caught = is_caught(
            &options,
            &site,
            claim,
            claim.span.range.start - 2..claim.span.range.end + 2,
            &typed,
            "unaccounted",
        );
        if caught {
            "caught"
        } else {
            excuse(&build, claim, &typed)
                .unwrap_or_else(|| panic!("typing {typed} for {} passed", claim.from))
        }
    });
    let mut counts = BTreeMap::new();
    outcomes
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|outcome| *counts.entry(outcome).or_insert(0) += 1);
    println!("typed values: {counts:?}");
    assert!(counts["caught"] >= 50);
}

#[test]
fn a_negated_check_is_caught() {
    let (site, options, build) = article();
    let checks: Vec<&Claim> = claims(&build, ClaimKind::Checked).collect();
    checks.par_iter().for_each(|claim| {
        let start = claim.span.range.start + claim.span.text().rfind(&claim.from).unwrap();
        let negated = format!("not ({})", claim.from);
        assert!(
            is_caught(
                &options,
                &site,
                claim,
                start..start + claim.from.len(),
                &negated,
                "this check is false"
            ),
            "{negated}"
        );
    });
    println!("negated checks: {} caught", checks.len());
    assert!(checks.len() >= 30);
}

/// The ranges of the claim element whose `data-claim` is at `at`: all of it, and its content.
fn element(html: &str, at: usize) -> (std::ops::Range<usize>, std::ops::Range<usize>) {
    let (start, inside) = (
        html[..at].rfind('<').unwrap(),
        at + html[at..].find('>').unwrap() + 1,
    );
    let name = html[start + 1..].split(' ').next().unwrap();
    let (open, close) = (format!("<{name}"), format!("</{name}>"));
    let ends = html[inside..]
        .match_indices(&close)
        .map(|(end, _)| inside + end);
    let end = ends
        .enumerate()
        .find(|&(closed, end)| html[inside..end].matches(&open).count() == closed)
        .unwrap()
        .1;
    (start..end + close.len(), inside..end)
}

#[test]
fn a_claim_altered_or_removed_in_the_html_is_caught() {
    let (site, _, build) = article();
    build.write(&site.path("public")).unwrap();
    assert!(crate::stages::publish::compare(&build.audited, &site.path("public")).is_empty());
    let pages = build
        .audited
        .sheets
        .iter()
        .filter(|sheet| sheet.path.ends_with(".html"));
    let pages: Vec<_> = pages
        .map(|sheet| {
            (
                format!("public/{}", sheet.path),
                site.read(&format!("public/{}", sheet.path)),
            )
        })
        .collect();
    let places: Vec<_> = pages
        .iter()
        .flat_map(|(path, html)| {
            html.match_indices(" data-claim=\"")
                .map(move |(at, _)| (path, html, at))
        })
        .collect();
    places.par_chunks(50).for_each(|places| {
        let copy = Site::new(&[]);
        build.write(&copy.path("public")).unwrap();
        for &(path, html, at) in places {
            let (whole, content) = element(html, at);
            let text = &html[content.clone()];
            // One digit where there is one to change, and a word otherwise.
            let digit = text
                .rfind(|c: char| c.is_ascii_digit())
                .filter(|_| !text.contains(['<', '&']));
            let altered = digit.map_or(format!("not {text}"), |at| {
                format!(
                    "{}{}{}",
                    &text[..at],
                    (text.as_bytes()[at] - b'0' + 1) % 10,
                    &text[at + 1..]
                )
            });
            for (range, new) in [(content, altered.as_str()), (whole, "")] {
                copy.write(
                    path,
                    [&html[..range.start], new, &html[range.end..]].concat(),
                );
                assert!(
                    crate::stages::publish::compare(&build.audited, &copy.path("public"))
                        .has_errors(),
                    "{text} as {new:?} in {path}"
                );
            }
            copy.write(path, html);
        }
    });
    println!(
        "claims in the HTML: {} altered and {0} removed, all caught",
        places.len()
    );
    assert!(places.len() >= 200);
}
