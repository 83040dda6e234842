//! `audit`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Place;
use super::console::{Console, Report};
use crate::pipeline::{Build, Options, Purpose, compile_for};
use crate::stages::publish::pixels::video;
use crate::stages::publish::record;
use crate::stages::publish::{Audited, Disclosure, Part, compare};
use crate::stages::render::volumes;
use crate::stages::resolve::{Claim, ClaimKind};
use crate::stages::verify::Results;
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::shown;

/// How many different texts are shown for each reason.
const EXAMPLES: usize = 12;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The output was built with `--drafts`
    #[arg(long)]
    drafts: bool,
    /// Recheck a copy of an output folder from what it publishes, with no sources and no command run
    #[arg(long, value_name = "DIR", conflicts_with_all = ["site", "out", "cached", "require_proofs", "measure", "drafts"])]
    published: Option<PathBuf>,
}

pub fn run(
    Arguments {
        place,
        drafts,
        published,
    }: &Arguments,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    if let Some(folder) = published {
        return super::published::run(folder, console, problems);
    }
    let mut options = Options {
        drafts: *drafts,
        ..place.options(console)
    };
    options.verify.published =
        record::statuses(&std::fs::read(place.out().join(volumes::JSON)).unwrap_or_default());
    let mut build = compile_for(
        &Purpose::Compare(place.out()),
        &place.site,
        &options,
        problems,
    )?;
    problems.take(video::add(&mut build.audited, &place.out(), false))?;
    problems.extend(compare(&build.audited, &place.out()));
    if console.json {
        return Some(Report::Fields(fields(&build)));
    }
    let verdict = if problems.has_errors() {
        "does not match its sources"
    } else {
        "shows every claim as its sources give it"
    };
    Some(Report::Status(format!(
        "{}\n{} {verdict}.\n",
        table(&build),
        shown(&place.out())
    )))
}

/// Each thing that passes unchecked: its page, its text and why.
fn unaudited(audited: &Audited) -> impl Iterator<Item = (&str, &str, &str)> {
    let tokens = audited.sheets.iter().flat_map(|sheet| {
        sheet
            .unaudited
            .iter()
            .map(|item| (sheet.path.as_str(), &*item.text, item.why))
    });
    tokens.chain(
        audited
            .copied
            .iter()
            .map(|path| (path.as_str(), path.as_str(), "a copied file")),
    )
}

fn counts(audited: &Audited) -> impl Iterator<Item = (&'static str, usize)> {
    ClaimKind::ALL
        .into_iter()
        .map(|kind| (kind.name(), audited.count(kind)))
        .chain([("unaudited", unaudited(audited).count())])
}

/// Each kind of evidence, what it means, and how many cited claims have it.
fn evidence(audited: &Audited) -> [(&'static str, &'static str, usize); 3] {
    let mut kinds = [
        (
            "found",
            "with a quotation that is in the copy of the source",
            0,
        ),
        ("quoted", "with a quotation, and no copy to look in", 0),
        ("credited", "with no quotation", 0),
    ];
    let printed = audited.sheets.iter().flat_map(|sheet| &sheet.printed);
    for claim in printed
        .map(|printed| printed.claim(&audited.documents))
        .filter(|claim| claim.kind == ClaimKind::Cited)
    {
        let detail = claim.details.iter().find(|(name, _)| *name == "evidence");
        let own = detail.map_or("credited", |(_, evidence)| evidence);
        kinds
            .iter_mut()
            .filter(|(name, ..)| *name == own)
            .for_each(|(.., count)| *count += 1);
    }
    kinds
}

fn table(build: &Build) -> String {
    let mut text = String::new();
    for (kind, count) in counts(&build.audited) {
        text += &format!("{kind:<10}{count:>7}\n");
        if kind == ClaimKind::Cited.name() && count > 0 {
            text.extend(
                evidence(&build.audited)
                    .map(|(name, meaning, count)| format!("  {name:<8}{count:>7}  {meaning}\n")),
            );
        }
    }
    let mut reasons: BTreeMap<&str, indexmap::IndexSet<&str>> = BTreeMap::new();
    for (_, item, why) in unaudited(&build.audited) {
        reasons.entry(why).or_default().insert(item);
    }
    for (why, items) in reasons {
        let more = if items.len() > EXAMPLES {
            ", … (--json lists all)"
        } else {
            ""
        };
        text += &format!(
            "  {why}: {}{more}\n",
            items
                .into_iter()
                .take(EXAMPLES)
                .collect::<Vec<_>>()
                .join(", ")
        );
    }
    let verifiers = build.verified.iter().zip(&build.audited.disclosures);
    for (at, ((name, results), disclosure)) in verifiers.enumerate() {
        let (gap, origin) = (
            if at == 0 { "\n" } else { "" },
            results.origin_in_this_run(),
        );
        text += &format!(
            "{gap}{name}: {}\n{}",
            origin.sentence(),
            goes_out(disclosure)
        );
    }
    if build.site.lock.is_none() {
        text += "\nThere is no claims.lock, so nothing is guarded: a figure can change unannounced. `proofpress accept` writes it.\n";
    }
    text
}

/// A line for each part of a verifier's data that readers get.
fn goes_out(Disclosure { file, parts, .. }: &Disclosure) -> String {
    let part = |part: &Part| match part {
        Part::Values { values } if values.len() > EXAMPLES => {
            format!("{}, … (--json lists all)", values[..EXAMPLES].join(", "))
        }
        Part::Values { values } => values.join(", "),
        Part::Table {
            table, columns, of, ..
        } if columns.is_empty() => {
            format!("only that {table} has {of} rows")
        }
        Part::Table {
            table,
            columns,
            rows,
            of,
        } => {
            let columns = columns.iter().map(|column| match column.rows {
                all if all == *rows => format!("`{}`", column.name),
                some => format!("`{}` ({some} of them)", column.name),
            });
            let columns = columns.collect::<Vec<_>>().join(", ");
            format!("{rows} of the {of} rows of {table}, in {columns}")
        }
    };
    let file = file.iter().map(|path| format!("all of {path}"));
    let mut lines: Vec<String> = parts.iter().map(part).chain(file).collect();
    if lines.is_empty() {
        lines.push("only what the pages print".into());
    }
    lines
        .iter()
        .map(|line| format!("  published: {line}\n"))
        .collect()
}

fn fields(build: &Build) -> serde_json::Value {
    let audited = &build.audited;
    let claims = audited.sheets.iter().flat_map(|sheet| {
        sheet.printed.iter().map(|printed| {
            let Claim { kind, from, computed, .. } = printed.claim(&audited.documents);
            let value = computed.as_ref().map(|computed| &computed.exact);
            json!({"page": sheet.path, "kind": kind, "text": printed.text, "from": from, "value": value})
        })
    });
    json!({
        "counts": counts(audited).map(|(kind, count)| (kind.to_owned(), count.into())).collect::<serde_json::Map<_, _>>(),
        "evidence": evidence(audited).into_iter().map(|(name, _, count)| (name.to_owned(), count.into())).collect::<serde_json::Map<_, _>>(),
        "guarded": build.site.lock.is_some(),
        "verifiers": build.verified.origins(Results::origin_in_this_run),
        "published": audited.disclosures,
        "claims": claims.collect::<Vec<_>>(),
        "unaudited": unaudited(audited).map(|(page, text, why)| json!({"page": page, "text": text, "why": why})).collect::<Vec<_>>(),
    })
}
