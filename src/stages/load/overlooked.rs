//! Tells of what an author probably meant to publish, and does not.

use super::foreign::IMPORT;
use super::{INDEX, Site, is_markdown, is_prose};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

pub(super) fn check(site: &Site, problems: &mut Problems) {
    problems.extend(front_page(site).map(Diagnostic::warning));
    problems.extend(other_ending(site));
}

fn front_page(site: &Site) -> Option<Diagnostic> {
    let aliases = site
        .pages
        .iter()
        .flat_map(|page| &page.post.aliases)
        .map(|alias| &alias.output);
    let mut outputs = site.pages.iter().map(|page| &page.output).chain(aliases);
    if outputs.any(|output| output == INDEX) || site.files.contains_key("static/index.html") {
        return None;
    }
    let error = Diagnostic::error("this site has no front page, so its own address leads nowhere");
    let foreign = ["_index.md", "README.md", "index.markdown"].into_iter();
    let mut foreign = foreign.filter(|_| !site.settings.imported);
    Some(match foreign.find(|name| site.files.contains_key(*name)) {
        _ if site.files.contains_key("index.md") => error.hint("content/index.md is a draft"),
        Some(name) => error.hint(format!("rename {name} to index.md or, {IMPORT}")),
        None => error.hint("write content/index.md; a `posts` block in it lists the dated pages"),
    })
}

fn other_ending(site: &Site) -> Option<Diagnostic> {
    let mut files = site
        .files
        .iter()
        .filter(|(_, file)| !site.settings.imported && !file.is_withheld());
    let (_, file) = files
        .find(|(name, _)| is_prose(name) && !is_markdown(name) && !name.starts_with("static/"))?;
    let error = Diagnostic::error(format!(
        "{} is not a page, nor is any other .markdown file",
        shown(&file.path)
    ));
    Some(error.hint(format!("rename them to .md or, {IMPORT}")))
}
