//! `build` and `check`.

use clap::Args;

use super::console::{Console, Report, count};
use super::{Place, accept};
use crate::pipeline::{Build, Options, Purpose, compile_for};
use crate::stages::publish::pixels::video;
use crate::stages::verify::Origin;
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::shown;

/// How many names are spelt out in a line about names that came or went.
const NAMED: usize = 10;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Include the pages that are marked `draft`
    #[arg(long)]
    drafts: bool,
    /// Also draw each film as an MP4 file, which needs ffmpeg
    #[arg(long)]
    video: bool,
    /// Compare the addresses with those in another generator's output, and fail if a page is lost
    #[arg(long, value_name = "DIR")]
    against: Option<std::path::PathBuf>,
}

pub fn run(
    Arguments {
        place,
        drafts,
        video,
        against,
    }: &Arguments,
    writes: bool,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    let options = Options {
        drafts: *drafts,
        ..place.options(console)
    };
    if !writes && super::document::is_file(&place.site) {
        return super::document::check(&place.site, &options, problems);
    }
    let out = place.out();
    let purpose = if writes {
        Purpose::Write(out.clone())
    } else {
        Purpose::Check
    };
    let mut build = compile_for(&purpose, &place.site, &options, problems)?;
    let stale = problems.take(video::add(&mut build.audited, &out, *video))?;
    if writes {
        problems.extend(video::broken_links(&build.audited));
    }
    let addresses = against
        .as_ref()
        .map(|old| super::against::compare(&build, old, problems));
    if problems.has_errors() {
        return None;
    }
    let claims = build
        .audited
        .sheets
        .iter()
        .map(|sheet| sheet.printed.len())
        .sum();
    let size = format!(
        "{} with {}",
        count(build.site.pages.len(), "page"),
        count(claims, "claim")
    );
    if addresses.is_none() || writes {
        problems.take(build.publish(&out))?;
    }
    let done = if writes {
        options.verify.cache.save(&build.site);
        format!("Built {size} in {}.\n", shown(&out))
    } else {
        format!("Checked {size}: all hold.\n")
    };
    let advice = accept::advice(&build);
    let removed = |path: &String| {
        format!("{path} is out of date, so a build leaves it out; --video draws it afresh.\n")
    };
    let report = notes(&build) + &stale.iter().map(removed).collect::<String>() + &advice + &done;
    // The process is about to end, and freeing a large site takes a noticeable time.
    std::mem::forget(build);
    Some(Report::Status(addresses.unwrap_or_default() + &report))
}

/// A line for each verifier that was not run afresh, and one for the pages that were held back unasked.
pub fn notes(build: &Build) -> String {
    let note = |(name, results): (&str, &crate::stages::verify::Results)| match results.origin {
        Origin::Measured { .. } | Origin::Proof { recorded: true, .. } => {
            Some(format!("{name}: {}\n", results.origin.sentence()))
        }
        _ => results
            .reused
            .then(|| format!("{name}: A cached result, since its inputs have not changed.\n")),
    };
    let drafts = &build.site.imported.held_back;
    let drafts =
        (!drafts.is_empty()).then(|| named(("Held back, as by the old generator", drafts)));
    build
        .verified
        .iter()
        .filter_map(note)
        .chain(drafts)
        .collect()
}

pub fn named((label, names): (&str, &Vec<String>)) -> String {
    let more = if names.len() > NAMED {
        format!(" and {} more", names.len() - NAMED)
    } else {
        String::new()
    };
    format!(
        "{label}: {}{more}\n",
        names[..names.len().min(NAMED)].join(", ")
    )
}
