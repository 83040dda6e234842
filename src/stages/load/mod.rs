//! Reads a site's files.

mod address;
mod correction;
mod document;
pub mod each;
mod files;
mod front_matter;
mod imported;
pub mod language;
mod layouts;
pub mod lock;
mod outputs;
mod overlooked;
mod page;
mod pattern;
mod policy;
mod post;
mod settings;
mod verifier;
mod wording;
mod works;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use address::{Alias, INDEX, slug_of};
pub use correction::{Change, Correction, Quotation};
pub use document::load_document;
pub use files::{Content, File, beside, files_in, is_ignored, is_media, normal_name};
pub use imported::{is_jekyll_post, is_section};
pub use language::locale_of;
pub use layouts::{Layouts, PAGE_SCRIPT, Widget};
pub use page::Page;
pub use pattern::Pattern;
pub use policy::{Level, Policy};
pub use settings::Settings;
pub use verifier::{Publish, Verifier, VerifierKind, check_name as check_verifier_name};
pub use wording::Wording;
pub use works::{Citations, Copy, Reference, Work, Works, is_web, listing};

use crate::common::document::{DocumentId, Role};
use crate::common::parallel;
use lock::Lock;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

/// Everything that an author wrote, read but not yet understood.
pub struct Site {
    pub root: PathBuf,
    pub content: PathBuf,
    pub settings: Settings,
    /// In the order of their paths; drafts only if they were asked for.
    pub pages: Vec<Page>,
    /// Oldest first.
    pub corrections: Vec<Correction>,
    pub works: Works,
    pub layouts: Layouts,
    pub lock: Option<Lock>,
    /// Every file under `content/`, by its path there.
    pub files: BTreeMap<String, File>,
    pub imported: imported::Imported,
}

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

impl Site {
    pub fn documents(&self) -> Vec<DocumentId> {
        let count = 1 + self.pages.len() + self.corrections.len();
        (0..count).map(DocumentId::numbered).collect()
    }

    pub fn role(&self, document: DocumentId) -> Role {
        document.role(self.pages.len())
    }

    /// The page whose source has this path under `content/`.
    pub fn page_named(&self, name: &str) -> Option<&Page> {
        let at = self
            .pages
            .binary_search_by(|page| page.name.as_str().cmp(name));
        self.pages.get(at.ok()?)
    }

    /// A document's place among the pages, if it is one.
    pub fn page_at(&self, document: DocumentId) -> Option<usize> {
        match self.role(document) {
            Role::Page(at) => Some(at),
            _ => None,
        }
    }

    /// The correction that a document is, if it is one.
    pub fn correction_of(&self, document: DocumentId) -> Option<&Correction> {
        match self.role(document) {
            Role::Correction(at) => self.corrections.get(at),
            _ => None,
        }
    }

    pub fn correction_id(&self, at: usize) -> DocumentId {
        DocumentId::correction(at, self.pages.len())
    }

    /// Reads a page again. Nothing if it cannot be read, or if more than its body has changed.
    pub fn reload_body(&mut self, at: usize, problems: &mut Problems) -> Option<()> {
        let old = &self.pages[at];
        let file = self.files.get(old.file())?;
        let page = Page::read(old.file(), file, &self.files, &self.settings, problems);
        let page = problems.take(page)?;
        // The rest has been settled with the other pages in view.
        self.pages[at].body = (page.front_matter() == old.front_matter()).then_some(page.body)?;
        Some(())
    }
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
            overlooked::IMPORT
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

pub fn is_markdown(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
}

/// Markdown under either of its endings. Only an imported site has pages that end in `.markdown`.
pub fn is_prose(name: &str) -> bool {
    is_markdown(name) || name.ends_with(".markdown")
}

fn read_pages(
    site: &Site,
    names: &[String],
    problems: &mut Problems,
    fatal: &mut Problems,
) -> Vec<Page> {
    let read = |name: &String, found: &mut Problems| {
        Page::read(name, &site.files[name], &site.files, &site.settings, found)
    };
    read_all(names, read, problems, fatal)
}

fn read_all<T: Send>(
    files: &[String],
    read: impl Fn(&String, &mut Problems) -> Result<T, Diagnostic> + Sync,
    problems: &mut Problems,
    fatal: &mut Problems,
) -> Vec<T> {
    parallel::gather(problems, files, read)
        .into_iter()
        .filter_map(|result| fatal.take(result))
        .collect()
}
