//! Stage six: reads the finished HTML, and passes it only if every number in it is accounted for.

mod again;
mod compare;
mod hints;
mod inspector;
mod judge;
mod links;
mod locate;
mod reading;
mod retires;
mod seal;
mod targets;
mod zones;

use rayon::iter::Either;
use rayon::prelude::*;

pub use compare::compare;
pub use seal::{Printed, Sealed, Unaudited};

use crate::corrections::Ledger;
use crate::diagnostic::Problems;
use crate::load::{Content, Site};
use crate::media;
use crate::record;
use crate::render::{Frame, Rendered};
use crate::resolve::{ClaimKind, Document};
use crate::verify::Verified;
use crate::write::Output;

/// A site that may be published.
pub struct Audited {
    pub output: Output,
    /// What each audited file was found to hold; its text has moved to `output`.
    pub sheets: Vec<Sealed>,
    pub documents: Vec<Document>,
    /// Files that are copied without being read.
    pub copied: Vec<String>,
    retired: retires::Retired,
    pub frame: Frame,
}

/// What the audit of every sheet shares.
struct Auditor<'a> {
    site: &'a Site,
    documents: &'a [Document],
    targets: targets::Targets<'a>,
    retired: retires::Retired,
    equals: hints::Equals<'a>,
}

/// The last gate: it fails if this or any earlier stage has found an error.
pub fn audit(
    rendered: Rendered,
    site: &Site,
    verified: &Verified,
    ledger: &Ledger,
    problems: &mut Problems,
) -> Option<Audited> {
    let Rendered {
        pages,
        sheets,
        documents,
        frame,
    } = rendered;
    let outputs = site.pages.iter().map(|page| &page.output).zip(1..);
    let targets = targets::Targets::new(
        site,
        outputs.chain(sheets.iter().map(|sheet| (&sheet.path, sheet.document))),
    );
    let auditor = Auditor {
        site,
        documents: &documents,
        targets,
        retired: retires::Retired::new(&ledger.retired(site)),
        equals: hints::Equals::new(verified),
    };
    let sheets = pages
        .into_par_iter()
        .enumerate()
        .map(Either::Left)
        .chain(sheets.into_par_iter().map(Either::Right));
    let inspected = problems.gather(sheets, |sheet, found| {
        let sheet = sheet.right_or_else(|(at, text)| frame.set(at, text, site, ledger, found));
        let sealed = inspector::inspect(&auditor, sheet, found);
        let page = &documents[sealed.document].source;
        let picture = found.take(media::develop(&sealed.path, &sealed.text, page));
        (sealed, picture.flatten())
    });
    let (mut sheets, pictures): (Vec<_>, Vec<_>) = inspected.into_iter().unzip();
    links::check_anchors(&sheets, problems);

    let mut output = Output::default();
    let copied = auditor.targets.publish(&sheets, &mut output, problems);
    let volumes = sheets.par_iter().map(|sheet| {
        let (before, after) = sheet.text.split_at(sheet.record_at?);
        Some(
            [
                before,
                &frame
                    .record
                    .body(&sheet.path, &sheets, &documents, verified),
                after,
            ]
            .concat(),
        )
    });
    let (volumes, json): (Vec<_>, _) = rayon::join(
        || volumes.collect(),
        || record::json(&sheets, &documents, verified),
    );
    for ((sheet, volume), picture) in sheets.iter_mut().zip(volumes).zip(pictures) {
        let text = volume.unwrap_or_else(|| std::mem::take(&mut sheet.text));
        let source = Some(sheet.document)
            .filter(|&number| number > 0)
            .map(|number| documents[number].source.path.clone());
        let content = picture.unwrap_or_else(|| text.into());
        problems.take(output.add(&sheet.path, content, source));
    }
    problems.take(output.add(record::JSON, Content::Bytes(json.into()), None));
    problems.take(output.check_folders());
    let retired = auditor.retired;
    (!problems.has_errors()).then_some(Audited {
        output,
        sheets,
        documents,
        copied,
        retired,
        frame,
    })
}

impl Audited {
    /// How many claims of a kind are printed.
    pub fn count(&self, kind: ClaimKind) -> usize {
        self.sheets
            .iter()
            .flat_map(|sheet| &sheet.printed)
            .filter(|printed| printed.account(&self.documents).0 == kind)
            .count()
    }
}
