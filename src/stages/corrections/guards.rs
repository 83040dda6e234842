//! Entries that end earlier ones, and the guards of those that still stand.

use super::Status;
use crate::stages::load::{Correction, Site};
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::{Formula, refuse_vacuous};
use proofpress_markup::tree::Text;

pub fn check(site: &Site, verified: &Verified, statuses: &mut [Status], problems: &mut Problems) {
    for (at, entry) in site.corrections.iter().enumerate() {
        for earlier in entry
            .supersedes
            .iter()
            .filter_map(|name| earlier(site, at, name, problems))
        {
            statuses[earlier].superseded_by = Some(at);
            statuses[earlier].closed_by.get_or_insert(at);
        }
        for earlier in entry
            .closes
            .iter()
            .filter_map(|name| earlier(site, at, name, problems))
        {
            statuses[earlier].closed_by.get_or_insert(at);
        }
    }
    for (entry, _) in site
        .corrections
        .iter()
        .zip(&*statuses)
        .filter(|(_, status)| status.superseded_by.is_none())
    {
        problems.extend(
            entry
                .guard
                .iter()
                .filter_map(|text| guard(entry, text, verified).err())
                .flatten(),
        );
    }
}

fn earlier(site: &Site, later: usize, name: &Text, problems: &mut Problems) -> Option<usize> {
    let (id, entries) = (Correction::id_of(&name.text), &site.corrections);
    let error = match entries.iter().position(|entry| entry.id == id) {
        Some(at)
            if at != later
                && entries[at].date <= entries[later].date
                && !mutual(&entries[at], &entries[later]) =>
        {
            return Some(at);
        }
        Some(_) => name
            .span
            .error(format!("`{id}` is not earlier than this entry"))
            .hint("an entry can end only one that came before it"),
        None => name
            .span
            .error(format!("there is no correction `{id}`"))
            .suggest(id, entries.iter().map(|entry| &entry.id)),
    };
    problems.push(error);
    None
}

/// Two entries of one day must not cancel each other.
fn mutual(earlier: &Correction, later: &Correction) -> bool {
    earlier
        .supersedes
        .iter()
        .any(|name| Correction::id_of(&name.text) == later.id)
}

fn guard(entry: &Correction, text: &Text, verified: &Verified) -> Result<(), Problems> {
    let formula = Formula::parse(&text.text, text.span.clone())?;
    refuse_vacuous(&formula)?;
    if let Some(definitions) = verified.definitions() {
        definitions.refuse_vacuous(&formula)?;
    }
    verified
        .evaluator()
        .check(&formula, "guard")
        .map(drop)
        .map_err(|failure| {
            let hint = format!(
                "if this no longer holds for good reason, add an entry with `supersedes: {}`",
                entry.id
            );
            Problems::from(failure)
                .into_iter()
                .map(|problem| problem.hint(&hint))
                .collect()
        })
}
