//! Audits one page afresh, against the rest of an audited site.

use super::Audited;
use crate::stages::audit::{Auditor, check_anchors};
use crate::stages::load::Site;
use crate::stages::render::Sheet;
use crate::stages::resolve::Document;
use proofpress_core::diagnostic::Problems;

impl Audited {
    /// The page's finished HTML. Nothing after an error, or if it links to a file not yet published.
    pub fn audit_page(
        &mut self,
        sheet: Sheet,
        document: Document,
        site: &Site,
        problems: &mut Problems,
    ) -> Option<String> {
        let at = self.sheets.iter().position(|old| old.path == sheet.path)?;
        self.documents[sheet.document] = document;
        let sheets = self
            .sheets
            .iter()
            .map(|sheet| (&sheet.path, sheet.document));
        let auditor = Auditor::new(site, &self.documents, &self.retired, sheets);
        let mut sealed = auditor.inspect(sheet, problems);
        let published = |path| self.sheets.iter().any(|old| old.wanted.contains(path));
        let text = sealed
            .wanted
            .iter()
            .all(published)
            .then(|| super::take_text(&mut sealed, site, &self.documents));
        sealed.text = String::new();
        self.sheets[at] = sealed;
        check_anchors(&self.sheets, problems);
        text.filter(|_| !problems.has_errors())
    }
}
