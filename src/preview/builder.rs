//! Whole builds, on a thread of their own so that an edited page need not wait for one.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::SystemTime;

use super::triage::{Order, Run};
use super::view::Edition;
use super::watch::{Change, Watch};
use crate::pipeline::{Build, Options, compile};
use crate::stages::load::load_settings;
use crate::stages::verify;
use proofpress_core::diagnostic::{Diagnostic, Problems};

pub struct Builder {
    root: PathBuf,
    options: Options,
    watch: Watch,
    messages: Sender<Message>,
    /// A rerun that is owed until site.toml can be read.
    rerun: bool,
}

/// What the builder and its watch tell the session.
pub enum Message {
    Changed(Change),
    /// The watched files and folders that were there when a build began.
    Surveyed(BTreeSet<PathBuf>),
    Built(Box<Built>),
}

pub struct Built {
    /// The build, and the files that have moved out of it to be served.
    pub good: Option<(Build, Edition)>,
    pub problems: Problems,
    pub run: Option<Run>,
}

impl Builder {
    pub fn new(
        root: &Path,
        real_root: &Path,
        show_progress: bool,
        messages: Sender<Message>,
    ) -> Result<Self, Diagnostic> {
        let verify = verify::Options {
            show_progress,
            cache: verify::Cache::for_preview().into(),
            ..verify::Options::default()
        };
        let mut options = Options {
            verify,
            ..Options::default()
        };
        (options.drafts, options.lenient) = (true, true);
        let changes = messages.clone();
        let watch = Watch::new(real_root, move |change| {
            drop(changes.send(Message::Changed(change)))
        })?;
        Ok(Self {
            root: root.into(),
            options,
            watch,
            messages,
            rerun: false,
        })
    }

    pub fn running(&self) -> Arc<verify::Running> {
        self.options.verify.running.clone()
    }

    pub fn run(mut self, orders: &Receiver<Order>) {
        for order in orders {
            let built = self.build(&order);
            let _ = self.messages.send(Message::Built(Box::new(built)));
        }
    }

    fn build(&mut self, order: &Order) -> Built {
        let (mut problems, cache) = (Problems::default(), &self.options.verify.cache);
        // Watches are set before anything is read, so that no save falls between the two.
        let verifiers = load_settings(&self.root)
            .map(|site| site.settings.verifiers)
            .ok();
        let known = self.watch.survey(verifiers.as_deref(), &mut problems);
        let _ = self.messages.send(Message::Surveyed(known));
        self.rerun |= order.rerun;
        for verifier in verifiers.iter().flatten() {
            if self.rerun && verifier.may_read_anything() {
                cache.forget(&verifier.name.text);
            }
        }
        self.rerun &= verifiers.is_none();
        let start = SystemTime::now();
        // Without an answer the preview would show a stale page for ever.
        let attempt = catch_unwind(AssertUnwindSafe(|| {
            compile(&self.root, &self.options, &mut problems)
        }));
        let build = problems.take(attempt.map_err(|_| {
            Diagnostic::error("proofpress itself has failed; the terminal says where")
        }));
        problems.sort();
        let good = build.flatten().map(|mut build| {
            let edition = Edition::take_from(&mut build);
            (build, edition)
        });
        let run = cache.take_last_command().map(|end| Run { start, end });
        Built {
            good,
            problems,
            run,
        }
    }
}
