//! The last stage: takes each sheet through its audit, adds the claims record, and owns the output and its writing.

mod again;
mod compare;
mod copies;
mod data_script;
mod download;
mod extract;
mod output;
pub mod pixels;
mod published;
pub mod recheck;
pub mod record;
mod script;
mod store;
pub mod write;

use proofpress_core::diagnostic::Problems;
use rayon::iter::Either;

pub use compare::compare;
pub use output::Output;
pub use published::{Disclosure, Part};
pub use store::Store;

use published::Published;
use record::Record;

use crate::common::document::{DocumentId, PerDocument};
use crate::common::parallel;
use crate::stages::audit::{Auditor, Retired, Sealed, check_anchors};
use crate::stages::corrections::Ledger;
use crate::stages::load::{Content, Site};
use crate::stages::render::{FEED, Frame, Rendered, Sheet, SheetKind, volumes};
use crate::stages::resolve::{ClaimKind, Disclosed, Document};
use crate::stages::verify::Verified;

/// A site that may be published.
pub struct Audited {
    pub output: Output,
    /// What each audited file was found to hold; its text has moved to `output`.
    pub sheets: Vec<Sealed>,
    pub documents: PerDocument<Document>,
    /// Files that are copied without being read.
    pub copied: Vec<String>,
    /// What goes out of each verifier.
    pub disclosures: Vec<Disclosure>,
    pub retired: Retired,
    pub frame: std::sync::Arc<Frame>,
}

/// The last gate: it fails if this or any earlier stage has found an error.
///
/// Each page is laid out, audited and handed to `store` in one go, so that memory never holds them all.
pub fn assemble(
    rendered: Rendered,
    site: &Site,
    verified: &Verified,
    ledger: &Ledger,
    store: &Store,
    problems: &mut Problems,
) -> Option<Audited> {
    let Rendered {
        pages,
        feed,
        mut sheets,
        documents,
        frame,
    } = rendered;
    let mut disclosed = Disclosed::default();
    (documents.iter()).for_each(|document| disclosed.join(&document.disclosed));
    let unread = (verified.iter()).filter(|(name, _)| !disclosed.verifiers.contains(*name));
    for proof in unread.filter_map(|(_, results)| results.provenance.proof_page.as_ref()) {
        sheets.retain(|sheet| sheet.path != *proof);
    }
    let retired = Retired::new(&ledger.retired(site));
    let outputs = site.pages.iter().map(|page| &page.output);
    let feed_path = feed.as_ref().map(|_| FEED.to_owned());
    let paths = outputs
        .zip((0..).map(DocumentId::page))
        .chain(sheets.iter().map(|sheet| (&sheet.path, sheet.document)))
        .chain(feed_path.iter().map(|path| (path, DocumentId::SETTINGS)));
    let auditor = Auditor::new(site, &documents, &retired, paths);
    sheets.extend(feed.map(|feed| feed.finish(|post| auditor.inspect(post, problems).text)));
    let pages = pages.into_iter().enumerate().map(Either::Left);
    let sheets = pages.chain(sheets.into_iter().map(Either::Right));
    let document_of = |sheet: &Either<(usize, _), Sheet>| match sheet {
        Either::Left((at, _)) => DocumentId::page(*at),
        Either::Right(sheet) => sheet.document,
    };
    let inspected = site.gather(problems, sheets, document_of, |sheet, found| {
        let sheet = sheet.right_or_else(|(at, text)| frame.set(at, text, site, ledger, found));
        let mut sealed = auditor.inspect(sheet, found);
        let content = finish(&mut sealed, site, &documents, store, found);
        (sealed, content)
    });
    let (sheets, contents): (Vec<_>, Vec<_>) = inspected.into_iter().unzip();
    check_anchors(&sheets, problems);

    let mut output = Output::default();
    let published = Published::gather(site, verified, &disclosed, store, problems);
    let script = script::page_script(site, &published);
    let copied = copies::add(site, &sheets, script, &mut output, problems);
    published.add_to(&mut output, problems);
    let record = Record {
        site,
        frame: &frame,
        sheets: &sheets,
        documents: &documents,
        published: &published,
        listed: record::by_volume(&sheets, &frame.record),
    };
    let fill = |sheet: &Sealed| {
        let (before, after) = sheet.text.split_at(sheet.record_at.unwrap_or_default());
        let body = record.body(&sheet.path);
        store.keep(&sheet.path, [before, &body, after].concat().into())
    };
    let (contents, json): (Vec<_>, _) = rayon::join(
        || {
            let all = sheets.iter().zip(contents);
            parallel::map(all, |(sheet, content)| {
                content.unwrap_or_else(|| fill(sheet))
            })
        },
        || store.keep_pieces(volumes::JSON, |out| record.write_json(out)),
    );
    for (sheet, content) in sheets.iter().zip(contents) {
        let source = (sheet.document != DocumentId::SETTINGS)
            .then(|| documents[sheet.document].source.path.clone());
        problems.take(output.add(&sheet.path, content, source));
    }
    problems.take(output.add(volumes::JSON, json, None));
    problems.take(output.check_folders());
    problems.extend(output.twins());
    problems.take(store.failure());
    (!problems.has_errors()).then_some(Audited {
        disclosures: published.disclosures(site, verified, &output),
        output,
        sheets,
        documents,
        copied,
        retired,
        frame,
    })
}

/// The file that an audited sheet becomes. A page of the record must wait for all the others.
fn finish(
    sealed: &mut Sealed,
    site: &Site,
    documents: &PerDocument<Document>,
    store: &Store,
    problems: &mut Problems,
) -> Option<Content> {
    if sealed.record_at.is_some() {
        return None;
    }
    let text = match store {
        Store::Nowhere if sealed.kind == SheetKind::Page => String::new(),
        _ => take_text(sealed, site, documents),
    };
    sealed.text = String::new();
    Some(match sealed.kind {
        SheetKind::Page | SheetKind::Post | SheetKind::Listing => {
            store.keep(&sealed.path, text.into())
        }
        // Its video may yet be drawn from it.
        SheetKind::Film => text.into(),
        SheetKind::Poster => {
            let page = &documents[sealed.document].source;
            let png = problems.take(pixels::poster::draw(&sealed.path, &text, page));
            png.flatten().unwrap_or_else(|| text.into())
        }
    })
}

/// A sheet's text, with what a recheck needs to hold a page to its words.
fn take_text(sealed: &mut Sealed, site: &Site, documents: &PerDocument<Document>) -> String {
    let mut claims = sealed.printed.iter().map(|it| it.claim(documents));
    if sealed.kind == SheetKind::Page && claims.any(|claim| claim.is_checkable()) {
        recheck::sealed(&sealed.text, &site.settings.policy.locale)
    } else {
        std::mem::take(&mut sealed.text)
    }
}

impl Audited {
    /// How many claims of a kind are printed.
    pub fn count(&self, kind: ClaimKind) -> usize {
        self.sheets
            .iter()
            .flat_map(|sheet| &sheet.printed)
            .filter(|printed| printed.claim(&self.documents).kind == kind)
            .count()
    }
}
