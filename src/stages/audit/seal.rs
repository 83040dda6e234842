//! Turns marks into elements where elements can stand, and removes the rest.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::common::document::{DocumentId, PerDocument};
use crate::common::marks::{self, ClaimId, Piece};
use crate::stages::load::Level;
use crate::stages::render::SheetKind;
use crate::stages::resolve::{Claim, Document};
use proofpress_core::source::Span;
use proofpress_markup::html::push_escaped;

/// One output file after its audit.
#[derive(Clone, Default)]
pub struct Sealed {
    pub path: String,
    pub document: DocumentId,
    pub kind: SheetKind,
    pub printed: Vec<PrintedClaim>,
    pub unaudited: Vec<Unaudited>,
    pub text: String,
    pub(super) ids: BTreeSet<String>,
    /// Its links to places within pages, to be checked once every page's ids are known.
    pub(super) anchors: Vec<Anchor>,
    /// The files that it links to, which are therefore published.
    pub wanted: Vec<String>,
    /// Where the claims record goes in `text`.
    pub record_at: Option<usize>,
}

/// A claim as it stands on a page.
#[derive(Clone)]
pub struct PrintedClaim {
    pub(super) origin: Origin,
    pub text: String,
    /// The number in its element's id.
    pub anchor: Option<usize>,
    /// In a film, a second at which it is on screen.
    pub(crate) moment: Option<f32>,
    /// The attribute or element that holds it, if it can have no element of its own.
    pub within: Option<Box<str>>,
}

#[derive(Clone)]
pub(super) enum Origin {
    Claim(ClaimId),
    /// By a `data-literal` attribute, which no document lists.
    Declared(Box<Claim>),
}

/// A link to a place within a page.
#[derive(Clone)]
pub struct Anchor {
    pub page: String,
    pub id: String,
    pub place: Span,
    pub level: Level,
}

/// Something that looks like a number and passes unchecked.
#[derive(Clone)]
pub struct Unaudited {
    pub text: Box<str>,
    pub why: &'static str,
}

/// A change to the marked text.
pub(super) enum Edit {
    Replace(Range<usize>, String),
    /// The mark at this offset becomes the start tag of this printed claim.
    Element(usize, usize),
    /// The tag that ends at this offset gains the attributes of this printed claim, and an id if it is free to.
    Attributes(usize, usize, bool),
}

impl PrintedClaim {
    /// None for a literal that was declared in HTML.
    pub fn id(&self) -> Option<ClaimId> {
        match self.origin {
            Origin::Claim(id) => Some(id),
            Origin::Declared(_) => None,
        }
    }

    pub fn claim<'a>(&'a self, documents: &'a PerDocument<Document>) -> &'a Claim {
        match &self.origin {
            Origin::Claim(id) => &documents[id.document].claims[id.index],
            Origin::Declared(claim) => claim,
        }
    }
}

impl Edit {
    fn start(&self) -> usize {
        match self {
            Self::Replace(range, _) => range.start,
            Self::Element(at, _) | Self::Attributes(at, ..) => *at,
        }
    }
}

impl Sealed {
    /// Gives each claim of a film the moment that shows it.
    pub(super) fn time(&mut self, moments: &[(ClaimId, f64)]) {
        for printed in &mut self.printed {
            if let Origin::Claim(id) = printed.origin {
                let found = moments.iter().find(|(claim, _)| *claim == id);
                printed.moment = found.map(|(_, moment)| *moment as f32);
            }
        }
    }

    pub(super) fn seal(
        &mut self,
        marked: &str,
        mut edits: Vec<Edit>,
        documents: &PerDocument<Document>,
    ) {
        edits.sort_by_key(Edit::start);
        let mut writer = Writer {
            out: String::with_capacity(marked.len() + 192 * self.printed.len()),
            end_tags: Vec::new(),
            next_end_tag: "",
            record_at: None,
        };
        let (mut done, mut last_anchor) = (0, 0);
        let may_clash = self.ids.iter().any(|id| id.starts_with("claim-"));
        for edit in edits {
            let Some(before) = marked.get(done..edit.start()) else {
                continue;
            };
            writer.copy(before);
            done = edit.start();
            let (index, element, with_id) = match edit {
                Edit::Replace(range, text) => {
                    writer.out.push_str(&text);
                    done = range.end;
                    continue;
                }
                Edit::Element(_, index) => (index, true, true),
                Edit::Attributes(_, index, free) => (index, false, free),
            };
            if with_id {
                last_anchor = (last_anchor + 1..)
                    .find(|number| !may_clash || !self.ids.contains(&format!("claim-{number}")))
                    .unwrap_or_default();
                self.printed[index].anchor = Some(last_anchor);
            }
            writer.claim(&self.printed[index], element, documents);
        }
        writer.copy(&marked[done..]);
        (self.text, self.record_at) = (writer.out, writer.record_at);
        // The allocator does not give back the room that shrinking in place would leave.
        let mut printed = Vec::with_capacity(self.printed.len());
        printed.append(&mut self.printed);
        self.printed = printed;
    }
}

struct Writer {
    out: String,
    /// What ends each open zone: an end tag, or nothing.
    end_tags: Vec<&'static str>,
    next_end_tag: &'static str,
    record_at: Option<usize>,
}

impl Writer {
    fn copy(&mut self, marked: &str) {
        for (piece, _) in marks::pieces(marked) {
            match piece {
                Piece::Text(text) => self.out.push_str(text),
                Piece::Open(_) => self.end_tags.push(std::mem::take(&mut self.next_end_tag)),
                Piece::Close => self.out.extend(self.end_tags.pop()),
                Piece::Record => self.record_at = Some(self.out.len()),
                Piece::At(_) | Piece::Hole(_) | Piece::Broken => {}
            }
        }
    }

    fn claim(&mut self, printed: &PrintedClaim, element: bool, documents: &PerDocument<Document>) {
        let claim = printed.claim(documents);
        let value = claim.value();
        if element {
            let (start, end) = if value.is_some() {
                ("<data", "</data>")
            } else {
                ("<span", "</span>")
            };
            self.out.push_str(start);
            self.next_end_tag = end;
        }
        let others = claim.fields().filter(|(name, _)| *name != "value");
        let fields = (value.map(|text| ("value", text)).into_iter())
            .chain([("claim", claim.kind.name())])
            .chain(others);
        for (name, text) in fields {
            let start = if name == "value" { " " } else { " data-" };
            self.out.extend([start, name, "=\""]);
            push_escaped(&mut self.out, text);
            self.out.push('"');
        }
        if let Some(number) = printed.anchor {
            let mut digits = itoa::Buffer::new();
            self.out
                .extend([" id=\"claim-", digits.format(number), "\""]);
        }
        self.out.extend(element.then_some('>'));
    }
}
