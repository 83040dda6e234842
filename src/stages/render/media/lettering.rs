//! The words in a film's pictures: what they are, for the transcript, and when each claim is on screen.

use std::mem::take;

use super::motion::{self, Motion};
use crate::common::marks::{self, ClaimId, Zone};
use proofpress_markup::scan::{self, Context, Tag, Visitor};

/// The marked text of each `<text>` of a scene. Neighbours in one `<g>` are kept together.
pub(super) fn lettering(svg: &str) -> Vec<Vec<String>> {
    let mut reader = Lettering::default();
    scan::scan(&format!("<svg>{svg}</svg>"), &mut reader);
    reader.groups
}

#[derive(Default)]
struct Lettering {
    groups: Vec<Vec<String>>,
    /// Whether the next text belongs with the last.
    joined: bool,
    /// The depth of the open `<text>`, and what it holds so far.
    open: Option<usize>,
    text: String,
    /// The depth of the element that is being left out.
    omitted: Option<usize>,
}

impl Visitor for Lettering {
    fn start(&mut self, tag: &Tag, context: Context) {
        if tag.get("data-transcript") == Some("omit") {
            self.omitted.get_or_insert(context.depth);
        }
        match tag.name.as_str() {
            "text" if self.omitted.is_none() => self.open = Some(context.depth),
            "tspan" if tag.get("x").is_some() => self.text.push(' '),
            "g" => self.joined = false,
            _ => {}
        }
    }

    fn end(&mut self, context: Context) {
        self.omitted.take_if(|depth| *depth == context.depth);
        if self.open.take_if(|depth| *depth == context.depth).is_none() {
            return;
        }
        let text = scan::collapse(&take(&mut self.text));
        if marks::strip(&text).trim().is_empty() {
            return;
        }
        // The film's own audit answers for these words, so the transcript only quotes them.
        let text = marks::wrap(Zone::Quoted, &text) + marks::NOWHERE;
        let in_group = context.depth > 2;
        match self.groups.last_mut() {
            Some(group) if self.joined && in_group => group.push(text),
            _ => self.groups.push(vec![text]),
        }
        self.joined = in_group;
    }

    fn text(&mut self, text: &str, _: usize, _: Context) {
        if self.open.is_some() {
            self.text.push_str(text);
        }
    }
}

/// For each claim of a film, a second at which it can be read.
pub fn moments(film: &str) -> Vec<(ClaimId, f64)> {
    let mut reader = Moments::default();
    scan::scan(film, &mut reader);
    reader.found
}

#[derive(Default)]
struct Moments {
    found: Vec<(ClaimId, f64)>,
    seconds: f64,
    /// The moving groups that are open, and the depth of each.
    motions: Vec<Motion>,
    depths: Vec<usize>,
}

impl Visitor for Moments {
    fn start(&mut self, tag: &Tag, context: Context) {
        if let Some(seconds) = tag.get("data-seconds") {
            self.seconds = seconds.parse().unwrap_or_default();
        }
        if let Some(motion) = tag.get(motion::ATTRIBUTE).and_then(Motion::read) {
            self.motions.push(motion);
            self.depths.push(context.depth);
        }
    }

    fn end(&mut self, context: Context) {
        if self.depths.pop_if(|at| *at == context.depth).is_some() {
            self.motions.pop();
        }
    }

    fn text(&mut self, text: &str, _: usize, context: Context) {
        for id in marks::claims(text).filter(|_| !context.unseen) {
            let moment = Motion::clearest(&self.motions, self.seconds);
            self.found.push((id, moment));
        }
    }
}
