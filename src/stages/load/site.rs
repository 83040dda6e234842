//! A site, and its documents by their numbers.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Mutex;

use super::lock::Lock;
use super::{Correction, File, Layouts, Page, Settings, Works, each};
use crate::common::document::{DocumentId, Role};
use crate::common::parallel;
use proofpress_core::diagnostic::{Diagnostic, Problems};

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
    pub imported: Imported,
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

    /// As [`parallel::gather`], for work on documents. What is wrong at one place of a template is said once, with its rows.
    pub fn gather<T: Send, U: Send>(
        &self,
        problems: &mut Problems,
        items: impl IntoIterator<Item = T>,
        document_of: impl Fn(&T) -> DocumentId + Sync,
        work: impl Fn(T, &mut Problems) -> U + Sync,
    ) -> Vec<U> {
        let of_rows = Mutex::new(Vec::new());
        let results = parallel::gather(problems, items, |item, found| {
            let page = self.page_at(document_of(&item));
            let result = work(item, found);
            if let Some(at) = page.filter(|&at| self.pages[at].row.is_some() && !found.is_empty())
                && let Ok(mut all) = of_rows.lock()
            {
                all.push((at, std::mem::take(found)));
            }
            result
        });
        let mut of_rows = of_rows.into_inner().unwrap_or_default();
        of_rows.sort_by_key(|(at, _)| *at);
        let named = of_rows.into_iter().filter_map(|(at, found)| {
            let row = self.pages[at].row.as_ref()?;
            Some((&*row.each, row.of, &*row.slug, found))
        });
        problems.extend(each::fold(named));
        results
    }
}

/// What is known of an imported site beyond its pages.
#[derive(Default)]
pub struct Imported {
    /// The pages that are drafts though they do not say `draft` themselves.
    pub held_back: Vec<String>,
    /// Each chapter's place in a book's `SUMMARY.md`.
    pub(super) chapters: HashMap<String, usize>,
}

pub(super) fn read_pages(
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

pub(super) fn read_all<T: Send>(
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
