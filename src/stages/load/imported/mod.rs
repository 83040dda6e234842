//! A site that was made with Hugo, Jekyll, Zola or mdBook: its pages, what it held back, its lists and its bundles.

mod bundles;
mod drafts;
mod exclusions;
mod former;
mod inherited;
pub mod lists;
mod sources;

use proofpress_core::diagnostic::Problems;

use super::Page;
use super::site::{Imported, Site, read_pages};
use former::Former;
use inherited::Inheritance;

/// The pages, with drafts only if they are asked for. What leaves it unsure which they are is `fatal`.
pub(super) fn pages(
    site: &mut Site,
    drafts: bool,
    problems: &mut Problems,
    fatal: &mut Problems,
) -> Vec<Page> {
    let Some(former) = fatal.take(Former::read(site)) else {
        return Vec::new();
    };
    let names = sources::select(&former, &mut site.files, problems);
    let mut pages = read_pages(site, &names, problems, fatal);
    problems.extend(sources::unlinked_html(&pages, &site.files));
    let inheritance = Inheritance::read(&former, &pages, fatal);
    let held_back = drafts::mark(&former, &inheritance, &mut pages, &site.settings, fatal);
    bundles::gather(&former, &inheritance, &pages, &held_back, drafts, site);
    pages.retain(|page| drafts || !page.draft);
    let indexes = lists::add_indexes(&former, &pages, site, problems);
    pages.extend(indexes);
    pages.sort_by_cached_key(|page| page.name.clone());
    site.imported = Imported {
        held_back: if drafts { Vec::new() } else { held_back },
        chapters: former.chapters.unwrap_or_default(),
    };
    pages
}
