//! The stages in order. Each returns its own type, so unverified text cannot reach the renderer.

use std::path::{Path, PathBuf};

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::Formula;
use proofpress_core::value::Value;

use crate::common::document::DocumentId;
use crate::common::spool::Spool;
use crate::link;
use crate::stages::audit::wording;
use crate::stages::corrections::{self, Ledger, Tolerance};
use crate::stages::load::lock::Lock;
use crate::stages::load::{Site, load};
use crate::stages::parse::parse;
use crate::stages::publish::write::{self, Staging};
use crate::stages::publish::{Audited, Store, assemble};
use crate::stages::render::render;
use crate::stages::resolve::{ClaimKind, expand, resolve_into, resolve_page};
use crate::stages::verify::{self, Verified, verify};

/// How a site is built. The default is what `proofpress build` does.
#[derive(Default)]
pub struct Options {
    /// How the verifiers run.
    pub verify: verify::Options,
    /// Include the pages that are marked `draft`.
    pub drafts: bool,
    /// Let a figure that has moved pass with a warning, as a preview does.
    pub lenient: bool,
}

/// What the finished files are wanted for, which decides where they wait.
pub(crate) enum Purpose {
    Memory,
    /// They are not wanted.
    Check,
    /// Only the lock is wanted, and the author may have confirmed what it cannot tell.
    Accept {
        confirmed: bool,
    },
    /// To be compared with this folder.
    Compare(PathBuf),
    /// To be written to this folder.
    Write(PathBuf),
}

/// A site in which every claim holds, ready to be written.
pub struct Build {
    pub(crate) site: Site,
    pub(crate) verified: Verified,
    pub(crate) ledger: Ledger,
    pub(crate) audited: Audited,
    store: Store,
}

/// A claim as it is printed.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct PrintedClaim<'a> {
    /// The path of its file in the output.
    pub page: &'a str,
    /// How it is accounted for.
    pub kind: ClaimKind,
    /// What the reader sees.
    pub text: &'a str,
    /// The expression, the check, the source's key or the reason.
    pub from: &'a str,
}

/// Builds the site whose `content/` is in `root`, and runs its verifiers' commands, but writes no output.
///
/// Every problem is added to `problems`, warnings included. There is no build if any is an error.
pub fn compile(root: &Path, options: &Options, problems: &mut Problems) -> Option<Build> {
    compile_for(&Purpose::Memory, root, options, problems)
}

pub(crate) fn compile_for(
    purpose: &Purpose,
    root: &Path,
    options: &Options,
    problems: &mut Problems,
) -> Option<Build> {
    let site = load(root, options.drafts, problems)?;
    let verified = verify(&site, &options.verify, problems);
    compile_verified(purpose, site, verified, options, problems)
}

/// The same, for a site whose verifiers have run.
pub(crate) fn compile_verified(
    purpose: &Purpose,
    mut site: Site,
    verified: Verified,
    options: &Options,
    problems: &mut Problems,
) -> Option<Build> {
    expand(&mut site, &verified, problems)?;
    let Some((ledger, audited, store)) =
        stages(purpose, &site, &verified, options.lenient, problems)
    else {
        link::offer(&site, &verified, problems);
        return None;
    };
    Some(Build {
        site,
        verified,
        ledger,
        audited,
        store,
    })
}

/// The problems that a build would find, where a figure that has moved since the lock only warns.
pub(crate) fn rehearse(site: &Site, verified: &Verified) -> Problems {
    let mut problems = Problems::default();
    stages(&Purpose::Check, site, verified, true, &mut problems);
    problems
}

fn stages(
    purpose: &Purpose,
    site: &Site,
    verified: &Verified,
    lenient: bool,
    problems: &mut Problems,
) -> Option<(Ledger, Audited, Store)> {
    let spool = purpose.spool();
    let mut resolved = resolve_into(spool.as_ref(), &parse(site), site, verified, problems);
    // Its files are then closed by the threads that read them last, while the others work on.
    drop(spool);
    let confirmed = matches!(purpose, Purpose::Accept { confirmed: true });
    let tolerance = Tolerance { lenient, confirmed };
    let mut ledger = corrections::bind(site, verified, &resolved, tolerance, problems);
    // The log's links need anchors in these pages. The others are recalled as they are laid out.
    for &at in ledger.statuses.iter().flat_map(|status| &status.pages) {
        problems.take(resolved.texts[DocumentId::page(at)].recall())?;
    }
    corrections::connect(site, &mut ledger, &mut resolved, problems);
    wording::check(site, verified, &resolved.documents, problems);
    let rendered = render(resolved, site, &ledger, problems)?;
    let store = purpose.store(&site.root, problems);
    let audited = assemble(rendered, site, verified, &ledger, &store, problems)?;
    Some((ledger, audited, store))
}

impl Purpose {
    fn spool(&self) -> Option<Spool> {
        match self {
            Self::Memory => None,
            _ => Some(Spool::for_large_sites()),
        }
    }

    fn store(&self, root: &Path, problems: &mut Problems) -> Store {
        match self {
            _ if problems.has_errors() => Store::Nowhere,
            Self::Memory => Store::Memory,
            Self::Check | Self::Accept { .. } => Store::Nowhere,
            Self::Compare(out) => Store::Beside(out.clone()),
            Self::Write(out) => problems
                .take(Staging::open(root, out))
                .map_or(Store::Nowhere, Store::Staged),
        }
    }
}

impl Build {
    /// Every printed claim, page by page.
    pub fn claims(&self) -> impl Iterator<Item = PrintedClaim<'_>> {
        self.audited.sheets.iter().flat_map(move |sheet| {
            sheet.printed.iter().map(move |printed| {
                let claim = printed.claim(&self.audited.documents);
                let (kind, from) = (claim.kind, claim.from.as_str());
                PrintedClaim {
                    page: &sheet.path,
                    kind,
                    text: &printed.text,
                    from,
                }
            })
        })
    }

    /// The value of an expression over the site's verifiers and the `let` table of its `site.toml`.
    pub fn value(&self, expression: &str) -> Result<Value, Problems> {
        let formula = Formula::of_name(expression)?;
        Ok(self.verified.evaluator().answer(&formula)?.datum.to_value())
    }

    /// Writes the site to the folder `out`, touching only what a build wrote there.
    pub fn write(&self, out: &Path) -> Result<(), Problems> {
        self.commit(&Staging::open(&self.site.root, out)?)
    }

    /// Records what is published in `claims.lock`, as `proofpress accept` does.
    pub fn accept(&self) -> Result<(), Diagnostic> {
        self.write_lock().map(drop)
    }

    fn commit(&self, staging: &Staging) -> Result<(), Problems> {
        write::commit(&self.audited.output, staging)?;
        Ok(self.verified.keep_measurements(&self.site)?)
    }

    /// The same stages for one page whose body was edited, against the rest of this build: its new HTML.
    ///
    /// Checks that span the site are left to the next [`compile`]. After `None`, which means a
    /// problem or a change that other pages show, this build is of no further use.
    pub(crate) fn compile_page(&mut self, at: usize) -> Option<String> {
        let problems = &mut Problems::default();
        self.site.reload_body(at, problems)?;
        let Self {
            site,
            verified,
            ledger,
            audited,
            ..
        } = self;
        let (mut document, mut text) = resolve_page(&parse(site), at, site, verified, problems);
        corrections::connect_page(site, ledger, at, &mut document, &mut text);
        let sheet = audited
            .frame
            .render_page(at, text, site, ledger, problems)?;
        audited.audit_page(sheet, document, site, problems)
    }

    /// Commits a build that was made for [`Purpose::Write`]. For any other, finds what would stop a write to `out`.
    pub(crate) fn publish(&mut self, out: &Path) -> Result<(), Problems> {
        match std::mem::replace(&mut self.store, Store::Nowhere) {
            Store::Staged(staging) => self.commit(&staging),
            _ => write::rehearse(&self.audited.output, &self.site.root, out),
        }
    }

    /// Records the published figures in `claims.lock`, and gives the lock that it wrote.
    pub(crate) fn write_lock(&self) -> Result<Lock, Diagnostic> {
        let lock = corrections::next_lock(
            &self.site,
            &self.verified,
            &self.audited.documents,
            &self.ledger,
        );
        self.verified.keep_measurements(&self.site)?;
        lock.write(&self.site.content).map(|()| lock)
    }
}
