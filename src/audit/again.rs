//! Audits one page afresh, against the rest of an audited site.

use super::{Audited, Auditor, hints, inspector, links, targets};
use crate::diagnostic::Problems;
use crate::load::Site;
use crate::render::Sheet;
use crate::resolve::Document;
use crate::verify::Verified;

impl Audited {
    /// The page's finished HTML. Nothing after an error, or if it links to a file not yet published.
    pub fn audit_page(
        &mut self,
        sheet: Sheet,
        document: Document,
        site: &Site,
        verified: &Verified,
        problems: &mut Problems,
    ) -> Option<String> {
        let at = self.sheets.iter().position(|old| old.path == sheet.path)?;
        self.documents[sheet.document] = document;
        let sheets = self
            .sheets
            .iter()
            .map(|sheet| (&sheet.path, sheet.document));
        let auditor = Auditor {
            site,
            documents: &self.documents,
            targets: targets::Targets::new(site, sheets),
            retired: std::mem::take(&mut self.retired),
            equals: hints::Equals::new(verified),
        };
        let mut sealed = inspector::inspect(&auditor, sheet, problems);
        self.retired = auditor.retired;
        let published = |path| self.sheets.iter().any(|old| old.wanted.contains(path));
        let text = sealed
            .wanted
            .iter()
            .all(published)
            .then(|| std::mem::take(&mut sealed.text));
        self.sheets[at] = sealed;
        links::check_anchors(&self.sheets, problems);
        text.filter(|_| !problems.has_errors())
    }
}
