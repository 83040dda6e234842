//! `export`.

use std::path::PathBuf;

use clap::Args;
use proofpress_core::diagnostic::Problems;
use proofpress_core::source::shown;

use super::console::{Console, Report};
use super::place::{Caching, no_page, page_at, site_of};
use crate::documents::{claims_path, export::export};
use crate::pipeline::{Options, Purpose, compile_verified};
use crate::stages::load::{load, normal_name};
use crate::stages::verify::verify;

#[derive(Args)]
pub struct Arguments {
    /// A page, such as content/index.md; a draft will do
    page: PathBuf,
    /// The file to write: Markdown, or whatever pandoc takes its ending for
    out: PathBuf,
    #[command(flatten)]
    caching: Caching,
}

pub fn run(
    Arguments { page, out, caching }: &Arguments,
    console: &Console,
    problems: &mut Problems,
) -> Option<Report> {
    let root = problems.take(site_of(page).ok_or_else(|| no_page(page)))?;
    let mut site = load(&root, true, problems)?;
    // The page of a row has a name, but no file.
    let name = match page_at(&site, page) {
        Ok(at) => site.pages[at].name.clone(),
        Err(_) => normal_name(
            &page
                .strip_prefix(&site.content)
                .or(page.strip_prefix("content"))
                .unwrap_or(page)
                .to_string_lossy()
                .replace('\\', "/"),
        ),
    };
    site.pages.retain(|page| !page.draft || page.name == name);
    let options = Options {
        verify: caching.options(console),
        ..Options::default()
    };
    let verified = verify(&site, &options.verify, problems);
    let build = compile_verified(&Purpose::Memory, site, verified, &options, problems)?;
    let unknown = || no_page(page).suggest(&name, build.site.pages.iter().map(|page| &page.name));
    let found = problems.take(build.site.page_named(&name).ok_or_else(unknown))?;
    let notes = export(&build, found, out, problems)?
        .into_iter()
        .map(|note| note + "\n");
    let done = format!("Wrote {} and {}.\n", shown(out), shown(&claims_path(out)));
    Some(Report::Status(notes.chain([done]).collect()))
}
