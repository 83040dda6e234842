//! What the preview shows at one moment, and the waiting for that to change.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::inject;
use crate::pipeline::Build;
use crate::stages::load::Content;
use crate::stages::publish::Output;
use crate::stages::render::volumes;
use proofpress_core::diagnostic::Problems;

/// A browser follows only the tabs that can be seen.
const OPEN_PAGES: usize = 4;

/// The files of one good build.
pub struct Edition {
    output: Output,
    base: String,
    /// Changes when a file that pages load does.
    assets: u64,
}

#[derive(Default, Clone)]
pub struct View {
    /// The last good build.
    edition: Option<Arc<Edition>>,
    /// Pages compiled alone since then.
    patches: HashMap<String, Arc<Content>>,
    /// The latest problems, as HTML.
    pub notice: Arc<str>,
    /// What a slow build is waiting for. Browsers show it without reloading.
    pub status: Arc<str>,
}

/// Where the builds hand a view to the connections.
pub struct Current {
    /// The site's folder, without symbolic links.
    pub root: PathBuf,
    view: Mutex<Option<Arc<View>>>,
    changed: Condvar,
    /// The pages that browsers last asked to follow, by their paths in the output, the latest last.
    open: Mutex<Vec<String>>,
}

impl Edition {
    pub fn take_from(build: &mut Build) -> Self {
        let output = std::mem::take(&mut build.audited.output);
        let sheets = build.audited.sheets.iter().map(|sheet| sheet.path.as_str());
        // Of the generated files, a page loads only pictures.
        let unloaded = sheets.filter(|path| path.ends_with(".html") || path.ends_with(".xml"));
        let generated: HashSet<&str> = unloaded.chain([volumes::JSON]).collect();
        let mut assets = DefaultHasher::new();
        for (path, content) in output.iter().filter(|(path, _)| !generated.contains(path)) {
            path.hash(&mut assets);
            hash(content, &mut assets);
        }
        Self {
            output,
            base: super::base_path(&build.site),
            assets: assets.finish(),
        }
    }
}

impl View {
    /// Takes the outcome of a whole build. A failed one leaves the last good pages.
    pub fn renew(&mut self, edition: Option<Edition>, problems: &Problems) {
        if let Some(edition) = edition {
            self.edition = Some(Arc::new(edition));
            self.patches.clear();
        }
        self.status = Arc::default();
        self.notice = inject::notice(problems).into();
    }

    pub fn patch(&mut self, path: &str, html: String) {
        self.patches.insert(path.into(), Arc::new(html.into()));
    }

    /// The path that the site is served under; nothing until a build has held.
    pub fn base(&self) -> Option<&str> {
        self.edition.as_ref().map(|edition| edition.base.as_str())
    }

    pub fn get(&self, path: &str) -> Option<&Content> {
        let patch = self.patches.get(path).map(Arc::as_ref);
        patch.or_else(|| self.edition.as_ref()?.output.get(path))
    }

    /// Differs whenever a browser that has this page would show something else.
    pub fn version(&self, page: Option<&Content>) -> String {
        let mut hasher = DefaultHasher::new();
        let edition = self
            .edition
            .as_ref()
            .map(|edition| (edition.assets, &edition.base));
        (edition, &self.notice).hash(&mut hasher);
        page.inspect(|page| hash(page, &mut hasher));
        format!("{:016x}", hasher.finish())
    }
}

impl Current {
    pub fn new(root: PathBuf) -> Self {
        Self {
            root,
            view: Mutex::default(),
            changed: Condvar::new(),
            open: Mutex::default(),
        }
    }

    /// A page stays among these when its stream ends, since that is how it reloads.
    pub fn note_open(&self, path: &str) {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|other| other != path);
        open.push(path.into());
        if open.len() > OPEN_PAGES {
            open.remove(0);
        }
    }

    pub fn open_pages(&self) -> Vec<String> {
        self.open
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    pub fn show(&self, view: View) {
        *self.view.lock().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(view));
        self.changed.notify_all();
    }

    /// The current view, once there is one that is not `seen` or patience runs out.
    pub fn after(&self, seen: Option<&Arc<View>>, patience: Duration) -> Option<Arc<View>> {
        let view = self.view.lock().unwrap_or_else(PoisonError::into_inner);
        let same =
            |view: &mut Option<Arc<View>>| view.as_ref().map(Arc::as_ptr) == seen.map(Arc::as_ptr);
        let waited = self.changed.wait_timeout_while(view, patience, same);
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}

fn hash(content: &Content, hasher: &mut DefaultHasher) {
    match content {
        Content::Bytes(bytes) => bytes.hash(hasher),
        Content::Copy(path) => path
            .metadata()
            .map(|file| (file.len(), file.modified().ok()))
            .ok()
            .hash(hasher),
    }
}
