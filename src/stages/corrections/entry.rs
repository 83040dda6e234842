//! The text of the entry that moved figures need, and the same entry brought up to date.

use jiff::civil::Date;

use super::Difference;
use super::explain::fingerprint;
use super::figures::{Meaning, typed};
use crate::common::words::{brief, holds};
use crate::stages::load::Correction;
use proofpress_core::date::is_year;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_core::numerals;
use proofpress_core::value::is_name_char;

/// Passages beyond so many are summed up in one item.
const MOST_ITEMS: usize = 40;
const PROMPT: &str =
    "<!-- Say why the figures changed. The log prints each as it was and as it is. -->";
/// A number after one of these names something, and counts nothing.
const LABELS: &str =
    "version release run build edition wave week row line column table page issue round";

/// A file name without `.md`.
pub fn name(date: Date, update: bool, differences: &[Difference]) -> String {
    let first = differences.first();
    let formula = first.and_then(|it| it.figures.first()).map(|it| &*it.name);
    let plain = formula
        .filter(|name| name.contains('.') && name.chars().all(|c| is_name_char(c) || c == '.'));
    let page = first
        .map(|it| it.passage.page.trim_end_matches(".md"))
        .filter(|page| *page != "index");
    let subject = if update {
        "update"
    } else {
        plain.or(page).unwrap_or("correction")
    };
    let words = subject
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let name: String = words
        .flat_map(|word| "-".chars().chain(word.chars()))
        .take(50)
        .collect();
    format!("{date}{}", name.to_ascii_lowercase())
}

/// An entry that lacks only its reason.
pub fn draft(date: Date, update: bool, differences: &[Difference]) -> String {
    let keys = if update {
        "kind: update\n"
    } else {
        "# title: What was wrong\n# found_by: a reader\n# kind: update    # for new data rather than a mistake\n"
    };
    let figures = figures(differences, false);
    format!("---\ndate: {date}\n{keys}{figures}---\n{PROMPT}\n")
}

/// The entry's file with other `figures`; nothing if its own are not as a draft has them.
pub fn refreshed(entry: &Correction, differences: &[Difference]) -> Option<String> {
    let text = &entry.body.source.text;
    let start = text[..entry.body.range.start].find("\nfigures:")? + 1;
    let lines = text[start..entry.body.range.start].split_inclusive('\n');
    let within = |line: &&str| line.starts_with([' ', '\t', '\n']) || line.starts_with("- ");
    let own: Vec<&str> = lines
        .clone()
        .take(1)
        .chain(lines.skip(1).take_while(within))
        .collect();
    let comments: String = own
        .iter()
        .copied()
        .filter(|line| line.trim_start().starts_with('#'))
        .collect();
    let end = start + own.iter().map(|line| line.len()).sum::<usize>();
    Some(
        [
            &text[..start],
            &figures(differences, entry.withheld),
            &comments,
            &text[end..],
        ]
        .concat(),
    )
}

/// Both lists in the order of the site, with each passage once.
pub fn merged(mut all: Vec<Difference>, more: Vec<Difference>) -> Vec<Difference> {
    let own = all.len();
    for difference in more {
        match all[..own]
            .iter_mut()
            .find(|it| it.passage == difference.passage)
        {
            Some(same) => same.figures.extend(difference.figures),
            None => all.push(difference),
        }
    }
    all.sort_by_key(Difference::place);
    all
}

/// The error, if its body is nothing but comments. An empty one has been reported.
pub fn lacks_reason(entry: &Correction) -> Option<Diagnostic> {
    let body = entry.body.text().trim();
    let mut rest = body;
    while let Some(comment) = rest.strip_prefix("<!--") {
        rest = comment.split_once("-->").map_or("", |it| it.1).trim_start();
    }
    let start = entry.body.text().find(body)?;
    let error = entry
        .body
        .part(start..start + body.len())
        .error("this entry gives readers no reason");
    (rest.is_empty() && !body.is_empty())
        .then(|| error.hint("write it here, or run `proofpress correct --why \"the reason\"`"))
}

/// An entry's text with this reason in it, after any that it has.
pub fn with_reason(text: &str, reason: &str, differences: &[Difference]) -> String {
    let reason = declared(reason.trim(), differences);
    match text.trim_end().strip_suffix(PROMPT) {
        Some(start) => format!("{start}{reason}\n"),
        None if text.contains(&format!("\n{reason}\n")) => text.into(),
        None => format!("{}\n\n{reason}\n", text.trim_end()),
    }
}

fn figures(differences: &[Difference], withheld: bool) -> String {
    // JSON strings are YAML strings too.
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    let (listed, others) = differences.split_at(differences.len().min(MOST_ITEMS));
    let mut text = String::from(if listed.is_empty() {
        "figures: []\n"
    } else {
        "figures:\n"
    });
    for Difference {
        passage, figures, ..
    } in listed
    {
        text += &format!("  - page: {}\n", quote(&passage.page));
        let Some(tally) = &passage.table else {
            text.extend((!withheld).then(|| format!("    was: {}\n", quote(&passage.was))));
            text += &format!("    now: {}\n", quote(&passage.now));
            continue;
        };
        let title = if tally.title.is_empty() {
            String::new()
        } else {
            format!(" “{}”", brief(&tally.title))
        };
        let summary = match figures.iter().filter(|it| !it.moved.points).count() {
            0 => format!("Points changed in the chart{title}."),
            count => format!(
                "{count} of {} figures changed in the {}{title}.",
                tally.of.max(count),
                tally.kind
            ),
        };
        text += &format!(
            "    summary: {}\n    fingerprint: \"{}\"\n",
            quote(&summary),
            fingerprint(figures.iter())
        );
    }
    if !others.is_empty() {
        let fingerprint = fingerprint(others.iter().flat_map(|it| &it.figures));
        text += &format!(
            "  - summary: \"Figures changed in {} more places.\"\n    fingerprint: \"{fingerprint}\"\n",
            others.len()
        );
    }
    text
}

/// A reason typed at a prompt, with its dates, labels, moved figures and words such as "twice" declared.
/// Any other number in it is left for the audit.
fn declared(reason: &str, differences: &[Difference]) -> String {
    if reason.contains("]{") || reason.contains("{{") {
        return reason.into();
    }
    let english = Locale::default();
    let is_moved = |number: &str| {
        let mut texts = differences
            .iter()
            .flat_map(|it| &it.figures)
            .flat_map(|it| [&it.moved.was, &it.moved.now]);
        texts.any(|text| holds(text, number))
    };
    let (mut out, mut done) = (String::new(), 0);
    for range in typed::figures(reason, 0..reason.len(), false, &english) {
        let (before, number) = (&reason[..range.start], &reason[range.clone()]);
        let mut words = before.rsplit(' ');
        let (attached, previous) = (
            words.next().unwrap_or_default(),
            words.next().unwrap_or_default(),
        );
        let is_label = LABELS
            .split(' ')
            .any(|it| it.eq_ignore_ascii_case(previous));
        let is_plain = before.matches('`').count() % 2 == 0 && !attached.contains('/');
        let counts = number.contains(char::is_numeric)
            && matches!(Meaning::of(number, &english), Meaning::Quantity(_));
        let is_allowed = !counts || is_year(number) || is_label || is_moved(number);
        if numerals::any_in(number) && is_plain && is_allowed {
            out += &format!(
                "{}[{number}]{{literal=\"part of the reason given\"}}",
                &reason[done..range.start]
            );
            done = range.end;
        }
    }
    out + &reason[done..]
}
