//! `correct`.

use std::path::PathBuf;

use clap::Args;

use super::Place;
use super::console::{Console, Report, count};
use super::entries::{self, Survey};
use crate::common::stored;
use crate::pipeline::{Purpose, compile_verified};
use crate::stages::corrections::{self, Difference, entry};
use crate::stages::load::Correction;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

/// How many of the sentences to read again are quoted.
const LISTED: usize = 10;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The reason that the entry gives to readers
    #[arg(long, value_name = "TEXT", value_parser = entries::reason)]
    why: Option<String>,
}

pub fn run(
    Arguments { place, why }: &Arguments,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    let options = place.options(console);
    let survey = Survey::of(place, &options, false, problems)?;
    let mut done = problems.take(write_entries(&survey, why.as_deref()))?;
    if done.is_empty() {
        let why = match survey.site.lock {
            Some(_) => "no published figure has moved unexplained",
            None => "there is no claims.lock yet; `proofpress accept` writes it",
        };
        // A page with an error may hide a figure that has moved.
        compile_verified(
            &Purpose::Check,
            survey.site,
            survey.verified,
            &options,
            problems,
        )?;
        return Some(Report::Status(format!("Nothing to correct: {why}.\n")));
    }
    // The draft names what was just measured, which another run would not repeat.
    problems.take(survey.verified.keep_measurements(&survey.site))?;
    let mut words = survey
        .contradictions()
        .into_iter()
        .chain(survey.comparisons());
    for problem in words.by_ref().take(LISTED) {
        let place = problem
            .span
            .iter()
            .map(|span| format!("{}:{}: ", span.source.path, span.position().0));
        done.extend(place.chain([format!("{}\n", problem.message)]));
    }
    if let more @ 1.. = words.count() {
        done += &format!(
            "Those pages have {} to read again.\n",
            count(more, "more comparison")
        );
    }
    if survey.faults > 0 {
        done += &format!(
            "The pages also have {}, which `proofpress check` shows.\n",
            count(survey.faults, "error")
        );
    }
    done += match why {
        _ if survey.ledger.comparison.differences.is_empty() => "",
        Some(_) => "Read it, then run `proofpress accept`.\n",
        None => "Say in it what is right and why, then run `proofpress accept`.\n",
    };
    Some(Report::Status(done))
}

/// Brings the drafts up to date, and starts one if need be. It gives a line for each file that it wrote.
fn write_entries(survey: &Survey, why: Option<&str>) -> Result<String, Diagnostic> {
    let Survey { site, ledger, .. } = survey;
    let drafts = corrections::new_entries(site)
        .filter(|(_, entry)| site.lock.is_some() && !entry.figures.is_empty());
    let (drafts, mut left, mut done) = (
        drafts.collect::<Vec<_>>(),
        ledger.differences_of(None),
        String::new(),
    );
    for (place, &(at, draft)) in drafts.iter().enumerate() {
        let stale = ledger.statuses[at].stale;
        // Another reason for other figures makes another entry.
        let takes_rest = place + 1 == drafts.len()
            && (stale || why.is_none() || entry::lacks_reason(draft).is_some() || left.is_empty());
        let is_own = |it: &mut Difference| {
            takes_rest
                || draft
                    .figures
                    .iter()
                    .any(|item| item.was.as_ref() == Some(&it.passage.was))
        };
        let more: Vec<_> = left.extract_if(.., is_own).collect();
        let why = why.filter(|_| takes_rest);
        if stale || why.is_some() || !more.is_empty() {
            done += &revise(
                survey,
                draft,
                entry::merged(ledger.differences_of(Some(at)), more),
                why,
            )?;
        }
    }
    if left.is_empty() {
        return Ok(done);
    }
    let date = stored::today();
    let (name, text) = (
        entry::name(date, false, &left),
        entry::draft(date, false, &left),
    );
    let text = why.map_or(text.clone(), |why| entry::with_reason(&text, why, &left));
    let (_, path) = entries::free_name(site, &name);
    stored::create(&path, text.as_bytes())?;
    Ok(format!("{done}Drafted {}.\n", shown(&path)))
}

fn revise(
    survey: &Survey,
    draft: &Correction,
    differences: Vec<Difference>,
    why: Option<&str>,
) -> Result<String, Diagnostic> {
    let is_draft =
        |name: &&String| name.starts_with("corrections/") && Correction::id_of(name) == draft.id;
    let name = survey.site.files.keys().find(is_draft);
    let path = name.map_or(PathBuf::new(), |name| survey.site.files[name].path.clone());
    if differences.is_empty() {
        return match survey.faults {
            0 => set_aside(path),
            // Its figures may be among those that cannot be worked out.
            _ => Ok(String::new()),
        };
    }
    let text = entry::refreshed(draft, &differences).ok_or_else(|| {
        let error = draft
            .key("figures")
            .error("these `figures` cannot be rewritten in place");
        error.hint("take them out, and run `proofpress correct` again")
    })?;
    let text = why.map_or(text.clone(), |why| {
        entry::with_reason(&text, why, &differences)
    });
    let has_crlf =
        std::fs::read(&path).is_ok_and(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n"));
    stored::replace(
        &path,
        text.replace('\n', if has_crlf { "\r\n" } else { "\n" })
            .as_bytes(),
    )?;
    Ok(format!(
        "Brought {} up to date, and kept your words.\n",
        shown(&path)
    ))
}

/// A draft about figures that are back as they were is no entry, but its words are the author's.
fn set_aside(path: PathBuf) -> Result<String, Diagnostic> {
    let names = (1..).map(|number| path.with_extension(format!("unused-{number}.txt")));
    let aside = names
        .into_iter()
        .find(|it| it.symlink_metadata().is_err())
        .unwrap_or_default();
    std::fs::rename(&path, &aside).map_err(|error| Diagnostic::io("rename", &path, &error))?;
    Ok(format!(
        "The figures in {} are as they were published, so it is now {}.\n",
        shown(&path),
        shown(&aside)
    ))
}
