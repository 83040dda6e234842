//! The stages in order. Each returns its own type, so unverified text cannot reach the renderer.

use std::path::Path;

use crate::audit::{Audited, audit};
use crate::corrections::{self, Ledger};
use crate::diagnostic::{Diagnostic, Problems};
use crate::load::{Site, load};
use crate::lock::Lock;
use crate::parse::parse;
use crate::render::render;
use crate::resolve::{resolve, resolve_page};
use crate::verify::{self, Verified, verify};

#[derive(Default)]
pub struct Options {
    pub verify: verify::Options,
    /// Include the pages that are marked `draft`.
    pub drafts: bool,
    /// Let a moved value pass with a warning, as a preview does.
    pub lenient: bool,
}

/// A site in which every claim holds, ready to be written.
pub struct Build {
    pub site: Site,
    pub verified: Verified,
    pub ledger: Ledger,
    pub audited: Audited,
    /// The lock that accepting this build would write.
    pub lock: Lock,
}

/// Everything but the write. Problems, warnings included, are added to `problems`; any error means no build.
pub fn compile(root: &Path, options: &Options, problems: &mut Problems) -> Option<Build> {
    let site = load(root, options.drafts, problems)?;
    let verified = verify(&site, &options.verify, problems);
    let parsed = parse(&site);
    let resolved = resolve(parsed, &site, &verified, problems);
    let ledger = corrections::bind(&site, &verified, &resolved, options.lenient, problems);
    let mut lock = corrections::next_lock(&site, &verified, &resolved);
    lock.media = crate::media::hold(&site, &resolved, &ledger, options.lenient, problems);
    let rendered = render(resolved, &site, &ledger, problems)?;
    let audited = audit(rendered, &site, &verified, &ledger, problems)?;
    Some(Build {
        site,
        verified,
        ledger,
        audited,
        lock,
    })
}

impl Build {
    /// The same stages for one page whose body was edited, against the rest of this build: its new HTML.
    ///
    /// Checks that span the site are left to the next [`compile`]. After `None`, which means a
    /// problem or a change that other pages show, this build is of no further use.
    pub fn compile_page(&mut self, at: usize) -> Option<String> {
        let problems = &mut Problems::default();
        self.site.reload_body(at, problems)?;
        let Self {
            site,
            verified,
            ledger,
            audited,
            ..
        } = self;
        let draft = parse(site).draft(1 + at, problems);
        let (document, text) = resolve_page(draft, at, site, verified, problems);
        let sheet = audited
            .frame
            .render_page(at, text, site, ledger, problems)?;
        audited.audit_page(sheet, document, site, verified, problems)
    }

    pub fn write(&self, out: &Path) -> Result<(), Problems> {
        crate::write::write(&self.audited, &self.site.root, out)?;
        Ok(self.verified.keep_measurements(&self.site)?)
    }

    /// Records the published values in `claims.lock`.
    pub fn accept(&self) -> Result<(), Diagnostic> {
        self.verified.keep_measurements(&self.site)?;
        self.lock.write(&self.site.content)
    }
}
