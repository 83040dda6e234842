//! `audit --published`.

use std::collections::BTreeMap;
use std::path::Path;

use proofpress_core::diagnostic::Problems;
use proofpress_core::recheck::Verdict;
use proofpress_core::source::shown;
use serde_json::json;

use super::console::{Console, Report};
use crate::stages::load::Wording;
use crate::stages::publish::recheck::{Finding, recheck};

/// Each standing's name in JSON, and in words.
const STANDINGS: [(&str, &str); 4] = [
    ("data", "recomputed from the data"),
    ("results", "rechecked from a program's results"),
    ("none", "not checkable here"),
    ("fails", "failed"),
];

pub fn run(folder: &Path, console: &Console, problems: &mut Problems) -> Option<Report> {
    let findings = recheck(folder, problems)?;
    let mut counts = [0; 4];
    findings
        .iter()
        .for_each(|finding| counts[standing(finding)] += 1);
    if console.json {
        let counts = STANDINGS
            .iter()
            .zip(counts)
            .map(|((name, _), count)| (name.to_string(), count.into()));
        let claims: Vec<_> = findings.iter().map(fields).collect();
        return Some(Report::Fields(
            json!({"counts": serde_json::Map::from_iter(counts), "claims": claims}),
        ));
    }
    let mut text = String::new();
    for ((name, words), count) in STANDINGS.into_iter().zip(counts) {
        text += &format!("{words:<36}{count:>7}\n");
        if name == "none" {
            text += &reasons(&findings);
        }
    }
    let verdict = match counts[0] + counts[1] {
        _ if problems.has_errors() => "does not agree with what it publishes".into(),
        0 => "publishes nothing from which a claim could be rechecked".into(),
        count => format!(
            "agrees with what it publishes in the {count} of its {} claims that can be rechecked",
            findings.len()
        ),
    };
    Some(Report::Status(format!(
        "{text}\n{} {verdict}.\n{}\n",
        shown(folder),
        Wording::default().say("page.report.limit", &[])
    )))
}

/// Its place in [`STANDINGS`].
fn standing(finding: &Finding) -> usize {
    match finding.verdict {
        Verdict::Data => 0,
        Verdict::Results => 1,
        Verdict::Unchecked(_) => 2,
        Verdict::Fails(..) => 3,
    }
}

fn fields(finding: &Finding) -> serde_json::Value {
    let Finding {
        page,
        link,
        text,
        verdict,
    } = finding;
    let mut fields = json!({"page": page, "link": link, "text": text, "standing": STANDINGS[standing(finding)].0});
    match verdict {
        Verdict::Unchecked(why) => fields["why"] = why.as_str().into(),
        Verdict::Fails(fault, expected) => {
            fields["problem"] = fault.name().into();
            fields["expected"] = expected.as_str().into();
        }
        Verdict::Data | Verdict::Results => {}
    }
    fields
}

fn reasons(findings: &[Finding]) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for finding in findings {
        if let Verdict::Unchecked(why) = &finding.verdict {
            *counts.entry(why).or_default() += 1;
        }
    }
    let wording = Wording::default();
    let words: BTreeMap<&str, &str> = wording.under("page.why.").collect();
    let line = |(why, count): (&str, usize)| {
        format!("  {count} where {}\n", words.get(why).unwrap_or(&why))
    };
    counts.into_iter().map(line).collect()
}
