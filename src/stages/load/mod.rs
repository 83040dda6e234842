//! Reads a site's files.

mod address;
mod correction;
mod document;
pub mod each;
mod files;
mod foreign;
mod front_matter;
mod imported;
pub mod language;
mod layouts;
pub mod lock;
mod outputs;
mod overlooked;
mod page;
mod pattern;
mod permalinks;
mod policy;
mod post;
mod settings;
mod site;
mod verifier;
mod wording;
mod works;

use std::path::Path;

pub use address::{Alias, slug_of};
pub use correction::{Change, Correction, Quotation};
pub use document::load_document;
pub use files::{
    Content, File, beside, files_in, is_ignored, is_markdown, is_media, is_prose, normal_name,
};
pub use foreign::names::{is_jekyll_post, is_section};
pub use imported::lists::listed_by;
pub use language::locale_of;
pub use layouts::{Layouts, PAGE_SCRIPT};
pub use page::Page;
pub use pattern::Pattern;
pub use permalinks::INDEX;
pub use policy::{Level, Policy};
pub use settings::Settings;
pub use site::Site;
pub use verifier::{Publish, Verifier, VerifierKind, check_name as check_verifier_name};
pub use wording::Wording;
pub use works::{Citations, Copy, Reference, Work, Works, is_web, listing};

use lock::Lock;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;
use site::{read_all, read_pages};

/// Fails when a file cannot be understood at all, since later problems would be mere echoes.
pub fn load(root: &Path, drafts: bool, problems: &mut Problems) -> Option<Site> {
    let site = read(root, drafts, problems);
    problems
        .take(site)
        .inspect(|site| overlooked::check(site, problems))
}

/// A site's files, settings and lock: enough to run its verifiers.
pub fn load_settings(root: &Path) -> Result<Site, Problems> {
    let content = root.join("content");
    if !content.is_dir() {
        let error = Diagnostic::error(format!(
            "{} is not a site: it has no content folder",
            shown(root)
        ));
        return Err(error
            .hint("write content/index.md, or start a site with `proofpress init DIR`")
            .into());
    }
    let mut problems = Problems::default();
    let mut files = files::list(root, &content, &mut problems);
    let lock = problems.take(Lock::read(&content)).flatten();
    let Some(settings) = problems.take(Settings::read(&content, &files)) else {
        return Err(problems);
    };
    outputs::expect(
        root,
        &content,
        &settings.verifiers,
        &mut files,
        &mut problems,
    );
    let (pages, corrections, works, layouts) = Default::default();
    problems.or(Site {
        root: root.into(),
        content,
        settings,
        pages,
        corrections,
        works,
        layouts,
        lock,
        files,
        imported: Default::default(),
    })
}

fn read(root: &Path, drafts: bool, problems: &mut Problems) -> Result<Site, Problems> {
    let (mut site, mut fatal) = (load_settings(root)?, Problems::default());
    let layouts = Layouts::read(root, &site.files, &mut fatal);
    let works = works::read(&mut site.files, &layouts.wording, problems);
    let works = fatal.take(works).unwrap_or_default();
    let (entries, own): (Vec<String>, Vec<String>) = (site.files.iter())
        .filter(|(name, file)| {
            is_markdown(name) && !file.is_withheld() && !name.starts_with("static/")
        })
        .map(|(name, _)| name.clone())
        .partition(|name| name.starts_with("corrections/"));
    let mut pages = if site.settings.imported {
        imported::pages(&mut site, drafts, problems, &mut fatal)
    } else {
        read_pages(&site, &own, problems, &mut fatal)
    };
    let Site {
        files, settings, ..
    } = &site;
    if pages.is_empty() && fatal.is_empty() {
        let error = Diagnostic::error(format!("{} holds no page", shown(&site.content)));
        let foreign = files
            .keys()
            .any(|name| is_prose(name) && !is_markdown(name));
        fatal.push(error.hint(if foreign {
            foreign::IMPORT
        } else {
            "write content/index.md"
        }));
    }
    pages.retain(|page| drafts || !page.draft);
    let read_entry =
        |name: &String, found: &mut Problems| Correction::read(name, &files[name], settings, found);
    let mut corrections = read_all(&entries, read_entry, problems, &mut fatal);
    corrections.sort_by(|a, b| (a.date, &a.id).cmp(&(b.date, &b.id)));
    let policies = pages.iter_mut().map(|page| &mut page.policy);
    let policies = policies.chain(corrections.iter_mut().map(|entry| &mut entry.policy));
    works::load_styles(
        policies.chain([&mut site.settings.policy]),
        &site.files,
        &mut fatal,
    );

    fatal.or(Site {
        pages,
        corrections,
        works,
        layouts,
        ..site
    })
}
