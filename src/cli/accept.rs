//! `accept`, and `accept --update`.

use clap::Args;

use super::console::{Console, Report, count};
use super::entries::{self, Survey};
use super::{Place, build};
use crate::common::order::Order;
use crate::common::stored;
use crate::pipeline::{Build, Purpose, compile_for, compile_verified};
use crate::stages::corrections::{self, entry};
use crate::stages::load::{Correction, lock};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::{Source, shown};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Record the figures that moved as an update, which this text explains to readers
    #[arg(long, value_name = "TEXT", value_parser = entries::reason)]
    update: Option<String>,
}

pub fn run(
    Arguments { place, update }: &Arguments,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    let report = match update {
        Some(reason) => with_update(reason, place, console, problems)?,
        None => record(
            &compile_for(
                &Purpose::Check,
                &place.site,
                &place.options(console),
                problems,
            )?,
            problems,
        )?,
    };
    Some(Report::Status(report))
}

fn record(build: &Build, problems: &mut Problems) -> Option<String> {
    let lock = problems.take(build.write_lock())?;
    let published = lock.pages.values().filter(|page| !page.absent);
    let figures = count(published.map(|page| page.count()).sum(), "figure");
    let (entries, path) = (
        count(lock.corrections.len(), "correction"),
        build.site.content.join(lock::FILE),
    );
    let upgraded = build.site.lock.as_ref().is_some_and(lock::Lock::by_name);
    let upgrade = if upgraded {
        "The lock is now of version 2, and holds each printed figure with its sentence.\n"
    } else {
        ""
    };
    let (notes, names) = (build::notes(build), build::names(build));
    Some(format!(
        "{notes}{names}{upgrade}Recorded {figures} and {entries} in {}.\n",
        shown(&path)
    ))
}

/// The entry is tried in memory, so that a site which does not build is left as it was.
fn with_update(
    reason: &str,
    place: &Place,
    console: &Console,
    problems: &mut Problems,
) -> Option<String> {
    let survey = Survey::of(place, console, problems)?;
    let Some((name, text)) = problems.take(draft(&survey, reason))? else {
        let build = compile_verified(
            &Purpose::Check,
            survey.site,
            survey.verified,
            &place.options(console),
            problems,
        )?;
        return Some(
            "No published figure has changed, so there is no update to log.\n".to_owned()
                + &record(&build, problems)?,
        );
    };
    let (moved, doubts) = (summary(&survey), survey.comparisons());
    let Survey {
        mut site, verified, ..
    } = survey;
    let (name, path) = entries::free_name(&site, &name);
    let entry = Correction::parse(
        &name,
        &Source::new(shown(&path), &*text),
        &site.settings,
        problems,
    );
    site.corrections.push(problems.take(entry)?);
    site.corrections
        .order_by(|a, b| (a.date, &a.id).cmp(&(b.date, &b.id)));
    let build = compile_verified(
        &Purpose::Check,
        site,
        verified,
        &place.options(console),
        problems,
    )?;
    problems.take(stored::create(&path, text.as_bytes()))?;
    let Some(recorded) = record(&build, problems) else {
        // Without its lock, the entry would be half an update.
        let _ = std::fs::remove_file(&path);
        return None;
    };
    problems.extend(doubts);
    Some(format!(
        "{moved}Logged the update in {}.\n{recorded}",
        shown(&path)
    ))
}

/// A file name and an entry; nothing if no figure has moved, and no row has come or gone.
fn draft(survey: &Survey, reason: &str) -> Result<Option<(String, String)>, Diagnostic> {
    let Survey { site, ledger, .. } = survey;
    let (date, differences) = (stored::today(), ledger.differences_of(None));
    let pages = ledger
        .comparison
        .refilled
        .iter()
        .filter_map(|&id| site.page_at(id));
    let pages: Vec<&str> = pages.map(|at| &*site.pages[at].name).collect();
    let drafted = corrections::new_entries(site).find(|(_, entry)| !entry.figures.is_empty());
    let text = match (&ledger.moves.unexplained[..], drafted) {
        ([], Some((_, entry))) if differences.is_empty() => {
            let error = entry
                .key("figures")
                .error("this entry already tells of the figures that have moved");
            return Err(error.hint("delete it and run this again, or give it `kind: update` and run `proofpress accept`"));
        }
        ([], _) if differences.is_empty() && pages.is_empty() => return Ok(None),
        ([], _) => entry::draft(date, true, &differences, &pages),
        (moves, _) => {
            corrections::draft(site, moves, date)
                .1
                .replacen("# kind: update", "kind: update", 1)
        }
    };
    Ok(Some((
        entry::name(date, true, &differences),
        entry::with_reason(&text, reason, &differences),
    )))
}

/// How many figures moved, and those that an edit moved.
fn summary(survey: &Survey) -> String {
    let differences = survey.ledger.differences_of(None);
    let figures = differences.iter().flat_map(|it| &it.figures);
    let mut text = format!(
        "{} moved.\n",
        count(
            figures.count() + survey.ledger.moves.unexplained.len(),
            "figure"
        )
    );
    for difference in &differences {
        let mut edited = difference.figures.iter().filter(|it| it.moved.edited);
        let limit = if difference.passage.table.is_some() {
            1
        } else {
            usize::MAX
        };
        for figure in edited.by_ref().take(limit) {
            let (page, moved) = (&difference.passage.page, &figure.moved);
            text += &format!(
                "In {page}, {} became {} by an edit, and not by new data.\n",
                moved.was, moved.now
            );
        }
    }
    text
}
