//! `accept`, and `accept --update`.

use clap::Args;

use super::console::{Console, Report, count};
use super::entries::{self, Survey};
use super::{Place, build};
use crate::common::stored;
use crate::pipeline::{Build, Options, Purpose, compile_for, compile_verified};
use crate::stages::corrections::{self, Difference, entry};
use crate::stages::load::{Correction, lock};
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::{Source, shown};

/// How many of the figures that an edit moved are spelt out.
const NAMED: usize = 10;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Record the figures that moved as an update, which this text explains to readers
    #[arg(long, value_name = "TEXT", value_parser = entries::reason)]
    update: Option<String>,
    /// Confirm what the build cannot tell: no listed figure replaces another, and each listed comparison holds
    #[arg(long)]
    confirm: bool,
}

pub fn run(
    Arguments {
        place,
        update,
        confirm,
    }: &Arguments,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    let (options, confirmed) = (place.options(console), *confirm);
    let report = match update {
        Some(reason) => with_update(reason, place, &options, confirmed, problems)?,
        None => record(
            &compile_for(
                &Purpose::Accept { confirmed },
                &place.site,
                &options,
                problems,
            )?,
            problems,
        )?,
    };
    Some(Report::Status(report))
}

/// What `build` and `check` say of the lock.
pub fn advice(build: &Build) -> String {
    match came_and_went(build) {
        _ if build.site.lock.is_none() => {
            format!(
                "There is no {}, so no figure is guarded until you run `proofpress accept`.\n",
                lock::FILE
            )
        }
        lines if lines.is_empty() => lines,
        lines => lines + "Run `proofpress accept` when you publish.\n",
    }
}

fn came_and_went(build: &Build) -> String {
    let comparison = &build.ledger.comparison;
    let lists = [
        ("New since claims.lock", &comparison.came),
        ("No longer published", &comparison.went),
    ];
    lists
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(build::named)
        .collect()
}

fn record(build: &Build, problems: &mut Problems) -> Option<String> {
    let lock = problems.take(build.write_lock())?;
    let published = lock.pages.values().filter(|page| !page.absent);
    let mut report = build::notes(build) + &came_and_went(build);
    if build
        .site
        .lock
        .iter()
        .any(|old| old.version != lock.version)
    {
        report += &format!(
            "The lock is now of version {}, which earlier releases refuse.\n",
            lock.version.0
        );
    }
    Some(format!(
        "{report}Recorded {} and {} in {}.\n",
        count(published.map(|page| page.count()).sum(), "figure"),
        count(lock.corrections.len(), "correction"),
        shown(&build.site.content.join(lock::FILE))
    ))
}

/// The entry is tried in memory, so that a site which does not build is left as it was.
///
/// Measurements are written first, then the entry, then the lock. Wherever a run is killed, the next goes on from there.
fn with_update(
    reason: &str,
    place: &Place,
    options: &Options,
    confirmed: bool,
    problems: &mut Problems,
) -> Option<String> {
    let survey = Survey::of(place, options, confirmed, problems)?;
    let differences = survey.ledger.differences_of(None);
    let draft = corrections::new_entries(&survey.site)
        .map(|it| it.1)
        .rfind(|it| it.has_figures);
    let is_refilled = survey.ledger.refilled().next().is_some();
    let nothing_to_log = match draft {
        _ if !differences.is_empty() => None,
        Some(draft) if draft.update => Some(format!(
            "The update is already logged in {}.\n",
            draft.body.source.path
        )),
        _ if is_refilled => None,
        Some(draft) => {
            let error = draft
                .key("figures")
                .error("this entry already tells of the figures that have moved");
            problems.push(error.hint("delete it and run this again, or give it `kind: update` and run `proofpress accept`"));
            return None;
        }
        None => Some("No published figure has changed, so there is no update to log.\n".to_owned()),
    };
    if let Some(report) = nothing_to_log {
        let build = compile_verified(
            &Purpose::Accept { confirmed },
            survey.site,
            survey.verified,
            options,
            problems,
        )?;
        return Some(report + &record(&build, problems)?);
    }

    let hint = "if it still holds, run this again with `--confirm`";
    let comparisons = survey.comparisons().into_iter().filter(|_| !confirmed);
    problems.extend(comparisons.map(|it| it.hint(hint)));
    let (date, mut site) = (stored::today(), survey.site);
    let text = entry::with_reason(
        &entry::draft(date, true, &differences),
        reason,
        &differences,
    );
    let (name, path) = entries::free_name(&site, &entry::name(date, true, &differences));
    let entry = Correction::parse(
        &name,
        &Source::new(shown(&path), &*text),
        &site.settings,
        problems,
    );
    site.corrections.push(problems.take(entry)?);
    (site.corrections).sort_by(|a, b| (a.date, &a.id).cmp(&(b.date, &b.id)));
    let build = compile_verified(
        &Purpose::Accept { confirmed },
        site,
        survey.verified,
        options,
        problems,
    )?;

    problems.take(build.verified.keep_measurements(&build.site))?;
    problems.take(stored::create(&path, text.as_bytes()))?;
    let Some(recorded) = record(&build, problems) else {
        // An error says that nothing was done.
        let _ = std::fs::remove_file(&path);
        return None;
    };
    Some(format!(
        "{}Logged the update in {}.\n{recorded}",
        summary(&differences),
        shown(&path)
    ))
}

/// How many figures moved, and those that an edit moved.
fn summary(differences: &[Difference]) -> String {
    let figures = differences.iter().flat_map(|it| &it.figures);
    let mut text = format!("{} moved.\n", count(figures.count(), "figure"));
    let mut edited = differences.iter().flat_map(
        |Difference {
             passage, figures, ..
         }| {
            let most = if passage.table.is_some() {
                1
            } else {
                usize::MAX
            };
            let edited = figures.iter().map(|it| &it.moved).filter(|it| it.edited);
            edited.take(most).map(|it| (&passage.page, it))
        },
    );
    for (page, moved) in edited.by_ref().take(NAMED) {
        text += &format!(
            "In {page}, {} became {} by an edit, and not by new data.\n",
            moved.was, moved.now
        );
    }
    match edited.count() {
        0 => text,
        more => format!("{text}So did {}.\n", count(more, "other")),
    }
}
