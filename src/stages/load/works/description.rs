//! A work in the terms of the Citation Style Language.

use std::collections::BTreeMap;

use proofpress_core::date::Date;
use proofpress_markup::bibtex::addresses::{doi, is_web};
use proofpress_markup::bibtex::names::Name;
use proofpress_markup::{html, scan};

/// The name that stands for BibTeX's "and others".
pub const OTHERS: &str = "et al.";
/// The first of the private characters that hold the places of `pieces`.
const HELD: u32 = 0xF_0000;

#[derive(Debug, Clone, Default)]
pub struct Description {
    pub texts: BTreeMap<&'static str, String>,
    pub people: BTreeMap<&'static str, Vec<Name>>,
    pub dates: BTreeMap<&'static str, Date>,
    /// HTML that no style may alter.
    pieces: Vec<String>,
}

impl Description {
    pub fn of_address(address: &str) -> Self {
        Self {
            texts: [("type", "webpage".into()), ("URL", address.into())].into(),
            ..Self::default()
        }
    }

    /// Text that was made of these variables, as HTML.
    pub fn html(&self, text: &str) -> String {
        let mut out = String::new();
        for c in html::escape(text).chars() {
            match u32::from(c)
                .checked_sub(HELD)
                .and_then(|at| self.pieces.get(at as usize))
            {
                Some(piece) => out += piece,
                None => out.push(c),
            }
        }
        out
    }

    /// A variable as plain text, which is empty if it has none.
    pub fn text(&self, variable: &str) -> String {
        let html = self.texts.get(variable).map(|text| self.html(text));
        scan::text_of(&html.unwrap_or_default())
    }

    /// The authors, or else the editors.
    pub fn makers(&self) -> &[Name] {
        let first = self.people.get("author").or(self.people.get("editor"));
        first.map_or(&[], Vec::as_slice)
    }

    /// Where on the web the work is.
    pub fn address(&self) -> Option<String> {
        let own = self.texts.get("DOI").map(|id| doi(id));
        let own = own.or_else(|| self.texts.get("URL").cloned());
        let linked = |piece: &String| {
            let (_, rest) = piece.split_once("<a href=\"")?;
            rest.split('"').next().map(scan::text_of)
        };
        own.filter(|own| is_web(own))
            .or_else(|| self.pieces.iter().rev().find_map(linked))
    }

    /// Keeps HTML, and gives the character that stands for it in a variable.
    pub fn hold(&mut self, html: String) -> String {
        let place = char::from_u32(HELD + self.pieces.len() as u32);
        self.pieces.push(html);
        place.into_iter().collect()
    }
}
