//! The loop of a preview: show an edited page at once, and run the whole build behind it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::News;
use super::builder::{Built, Message};
use super::triage::{Order, Triage, is_prose};
use super::view::{Current, View};
use super::watch::Change;
use crate::pipeline::Build;
use crate::stages::load::{Page, load_settings, normal_name};
use crate::stages::verify::Running;

/// The pause before a whole build when a save is over; it gathers the events of that one save.
const AFTER_SAVE: Duration = Duration::from_millis(1);
/// The pause when a file may be half written or temporary, or when the browser is already reloading.
const UNHURRIED: Duration = Duration::from_millis(50);
/// A stream of changes delays a build no longer than this.
const LONGEST: Duration = Duration::from_millis(500);
/// How long a build may take before the preview says what it is waiting for.
const PATIENCE: Duration = Duration::from_secs(1);
/// When more pages than this change together, as on a change of branch, one whole build is quicker.
const ALONE: usize = 16;

pub struct Session<'a> {
    root: PathBuf,
    /// Without symbolic links, as the paths of changes are.
    content: PathBuf,
    current: Arc<Current>,
    orders: Sender<Order>,
    running: Arc<Running>,
    tell: &'a (dyn Fn(News) + Sync),
    triage: Triage,
    view: View,
    /// The last whole build, while it is sound enough to compile a page against.
    build: Option<Build>,
    /// While a whole build runs, when to look next at what it is waiting for.
    building: Option<Instant>,
    /// Something that verifiers may read was saved during that build.
    edited: bool,
    /// A verifier of that build was ended, so another must follow.
    cancelled: bool,
    /// When the next whole build is due, and the latest that it may be put off to.
    due: Option<(Instant, Instant)>,
    /// The pages that were shown since the last whole build began.
    overtaking: BTreeSet<PathBuf>,
    /// The last build failed and was not shown.
    unshown: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        root: &Path,
        current: Arc<Current>,
        orders: Sender<Order>,
        running: Arc<Running>,
        tell: &'a (dyn Fn(News) + Sync),
    ) -> Self {
        Self {
            root: root.into(),
            content: current.root.join("content"),
            current,
            orders,
            running,
            tell,
            triage: Triage::default(),
            view: View::default(),
            build: None,
            building: None,
            edited: false,
            cancelled: false,
            due: None,
            overtaking: BTreeSet::new(),
            unshown: false,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Message>) {
        self.start(Some(Order::default()));
        loop {
            let next = self
                .due
                .map(|(due, _)| due)
                .into_iter()
                .chain(self.building)
                .min();
            let wait = next.map_or(Duration::MAX, |next| {
                next.saturating_duration_since(Instant::now())
            });
            match inbox.recv_timeout(wait) {
                Ok(Message::Changed(change)) => self.changed(change),
                Ok(Message::Surveyed(known)) => self.triage.known = known,
                Ok(Message::Built(built)) => self.built(*built),
                Err(RecvTimeoutError::Timeout) if self.building.is_some() => self.supervise(),
                Err(RecvTimeoutError::Timeout) => {
                    let order = self.triage.order();
                    self.start(order);
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn changed(
        &mut self,
        Change {
            path,
            heard,
            complete,
        }: Change,
    ) {
        let shown = complete && self.overtaking.len() < ALONE && self.patch(&path);
        if shown {
            self.overtaking.insert(path.clone());
            self.current.show(self.view.clone());
        }
        let lasting = is_prose(&path) || self.triage.known.contains(&path);
        let pause = if complete && lasting && !shown {
            AFTER_SAVE
        } else {
            UNHURRIED
        };
        let latest = self
            .due
            .map_or(Instant::now() + LONGEST, |(_, latest)| latest);
        self.due = Some((latest.min(Instant::now() + pause), latest));
        self.triage.pending.insert(path, heard);
    }

    /// Ends the verifiers that a save has outdated, and names those that keep the build waiting.
    fn supervise(&mut self) {
        let now = Instant::now();
        let saved = self.due.take_if(|(due, _)| *due <= now).is_some();
        self.edited |= saved && self.triage.has_edits();
        // It is asked again later, since a verifier may still be waiting its turn.
        if self.edited {
            let site = load_settings(&self.root).ok();
            self.cancelled |= self.running.cancel_outdated(site.as_ref());
        }
        if self.building.is_some_and(|next| next <= now) {
            self.building = Some(now + PATIENCE);
            let status = match &self.running.names()[..] {
                [] => String::new(),
                [name] => format!("Waiting for the verifier `{name}`…"),
                names => format!("Waiting for the verifiers `{}`…", names.join("`, `")),
            };
            if status != *self.view.status {
                if !status.is_empty() {
                    (self.tell)(News::Waiting(&status));
                }
                self.view.status = status.into();
                self.current.show(self.view.clone());
            }
        }
    }

    /// Compiles the page at `path` alone, if it is a page and that is enough. Of a template's pages, only the open ones.
    fn patch(&mut self, path: &Path) -> bool {
        let (Some(build), Ok(name)) = (&mut self.build, path.strip_prefix(&self.content)) else {
            return false;
        };
        let name = normal_name(
            &name
                .to_string_lossy()
                .replace(std::path::MAIN_SEPARATOR, "/"),
        );
        let open = self.current.open_pages();
        let is_edited = |page: &Page| {
            page.file() == name && (page.row.is_none() || open.contains(&page.output))
        };
        let pages = build.site.pages.iter().enumerate();
        let edited: Vec<usize> = pages
            .filter_map(|(at, page)| is_edited(page).then_some(at))
            .collect();
        for &at in &edited {
            let Some(html) = build.compile_page(at) else {
                discard(self.build.take());
                return false;
            };
            self.view.patch(&build.site.pages[at].output, html);
        }
        !edited.is_empty()
    }

    fn built(
        &mut self,
        Built {
            good,
            problems,
            run,
        }: Built,
    ) {
        self.building = None;
        if !self.triage.pending.is_empty() {
            let soon = Instant::now() + AFTER_SAVE;
            self.due.get_or_insert((soon, soon));
        }
        self.triage.last_run = run.or(self.triage.last_run.take());
        let (build, edition) = good.unzip();
        let old = (std::mem::replace(&mut self.build, build), self.view.clone());
        // A build that met a half-saved file fails for no fault of the author's, and another follows.
        let overtaken = edition.is_none() && !self.unshown && !self.triage.pending.is_empty();
        let cancelled = std::mem::take(&mut self.cancelled) && edition.is_none();
        let order = (overtaken || cancelled)
            .then(|| self.triage.order())
            .flatten();
        let order = order.or_else(|| cancelled.then(Order::default));
        self.unshown = order.is_some() && !cancelled;
        if order.is_some() {
            self.start(order);
        } else {
            (self.tell)(News::Built(self.build.as_ref(), &problems));
            self.view.renew(edition, &problems);
            // The build is older than these saves, whose pages must not go back.
            for path in std::mem::take(&mut self.overtaking) {
                self.patch(&path);
            }
            self.current.show(self.view.clone());
        }
        discard(old);
    }

    fn start(&mut self, order: Option<Order>) {
        self.due = None;
        self.edited = false;
        self.overtaking.clear();
        let started = order.is_some_and(|order| self.orders.send(order).is_ok());
        self.building = started.then(|| Instant::now() + PATIENCE);
    }
}

/// Freeing a large site takes longer than compiling a page, so it is done out of the way.
fn discard(value: impl Send + 'static) {
    rayon::spawn(move || drop(value));
}
