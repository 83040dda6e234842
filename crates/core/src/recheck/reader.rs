//! Makes a [`Page`] from elements and texts, which come from a browser's document or from a file.

use super::page::{Claim, Element, Frame, Page, letters};

const INLINE: &str = "a abbr b bdi button cite code data del dfn em i ins kbd mark q s samp small span \
                      strong sub sup time tspan u var wbr";
const SCALES: [&str; 2] = ["data-x-scale", "data-y-scale"];
/// A mark has one of these, and is measured against its claims.
const MARKS: [&str; 3] = ["data-x-cells", "data-y-cells", "data-repeats"];
/// What places any other shape.
const GEOMETRY: &str = "data-x-scale data-y-scale x y x1 y1 x2 y2 cx cy d points transform viewbox";

#[derive(Default)]
pub struct Reader {
    page: Page,
    open: Vec<Open>,
    /// Where the current block starts in the page's text.
    block: usize,
    /// The claims that have ended in it.
    ended: Vec<usize>,
    /// How many cells of the current row have begun.
    cells: usize,
}

/// What holds within an element.
#[derive(Clone, Default)]
struct Open {
    is_block: bool,
    is_unseen: bool,
    /// Whether text here belongs to the frame's fingerprint.
    is_sealed: bool,
    in_frame: bool,
    in_cell: bool,
    is_heading: bool,
    in_claim: bool,
    /// The element's own place among the claims, or among the frame's marks.
    claim: Option<usize>,
    mark: Option<usize>,
    scales: Vec<(String, String)>,
}

impl Reader {
    /// The names of attributes are in lower case.
    pub fn start(&mut self, element: Element) {
        let outer = self.open.last().cloned().unwrap_or_default();
        let tag = element.tag.as_str();
        let mut open = Open {
            is_block: !outer.in_claim && !INLINE.split(' ').any(|name| name == tag),
            is_unseen: outer.is_unseen || ["script", "style", "template"].contains(&tag),
            is_heading: false,
            claim: None,
            mark: None,
            ..outer
        };
        if open.is_block {
            self.end_block();
        }
        for at in self.open.iter().filter_map(|open| open.claim) {
            self.page.claims[at].has_parts = true;
        }
        let classes = element.get("class").unwrap_or_default();
        let is_chart = tag == "figure" && classes.split(' ').any(|class| class == "chart");
        if open.in_frame {
            self.in_frame(&element, &mut open);
        } else if is_chart || tag == "table" {
            (open.in_frame, open.is_sealed) = (true, is_chart);
            self.page.frames.push(Frame {
                element: element.clone(),
                ..Frame::default()
            });
        }
        if element.get("data-claim").is_some() {
            let (at, start) = (self.page.claims.len(), self.page.text.len());
            (open.claim, open.in_claim, open.is_sealed) = (Some(at), true, false);
            let frame = self.page.frames.last_mut().filter(|_| open.in_cell);
            if let Some(cell) = frame.and_then(|frame| frame.cells.last_mut()) {
                cell.get_or_insert(at);
            }
            self.page.claims.push(Claim {
                element,
                range: start..start,
                frame: open.in_frame.then(|| self.page.frames.len() - 1),
                column: open.in_cell.then(|| self.cells.saturating_sub(1)),
                ..Claim::default()
            });
        }
        self.open.push(open);
    }

    pub fn text(&mut self, text: &str) {
        let open = self.open.last();
        if open.is_some_and(|open| open.is_unseen) {
            return;
        }
        self.page.text += text;
        if let Some(frame) = self.page.frames.last_mut() {
            if open.is_some_and(|open| open.is_sealed) {
                add(&mut frame.fingerprint, text);
            }
            for at in self.open.iter().filter_map(|open| open.mark) {
                frame.marks[at].text += text;
            }
        }
    }

    /// Ends the innermost element.
    pub fn end(&mut self) {
        let open = self.open.pop().unwrap_or_default();
        if let Some(at) = open.claim {
            let claim = &mut self.page.claims[at];
            claim.range.end = self.page.text.len();
            claim.element.text = self.page.text[claim.range.clone()].into();
            self.ended.push(at);
        }
        let frame = self.page.frames.last_mut().filter(|_| open.is_heading);
        if let Some(heading) = frame.and_then(|frame| frame.headings.last_mut()) {
            heading.end = self.page.text.len();
        }
        if open.is_block {
            self.end_block();
        }
    }

    pub fn finish(mut self) -> Page {
        (0..self.open.len()).for_each(|_| self.end());
        self.end_block();
        self.page
    }

    fn end_block(&mut self) {
        for at in self.ended.drain(..) {
            self.page.claims[at].block = self.block..self.page.text.len();
        }
        self.page.text.push('\n');
        self.block = self.page.text.len();
    }

    fn in_frame(&mut self, element: &Element, open: &mut Open) {
        let Some(frame) = self.page.frames.last_mut() else {
            return;
        };
        let is_scale = |(name, _): &&(String, String)| SCALES.contains(&name.as_str());
        (open.scales).extend(element.attributes.iter().filter(is_scale).cloned());
        let here = self.page.text.len();
        match element.tag.as_str() {
            "thead" => open.is_sealed = true,
            "tr" => self.cells = 0,
            "th" => {
                (self.cells, open.is_heading) = (self.cells + 1, frame.cells.is_empty());
                frame.headings.extend(open.is_heading.then_some(here..here));
            }
            "td" => {
                (self.cells, open.in_cell) = (self.cells + 1, true);
                frame.cells.push(None);
            }
            _ => {}
        }
        if MARKS.iter().any(|name| element.get(name).is_some()) {
            let mut mark = element.clone();
            mark.attributes.extend(open.scales.iter().rev().cloned());
            (open.mark, open.is_sealed) = (Some(frame.marks.len()), false);
            frame.marks.push(mark);
        } else if open.is_sealed {
            for place in GEOMETRY.split(' ').filter_map(|name| element.get(name)) {
                add(&mut frame.fingerprint, place);
                add(&mut frame.fingerprint, ";");
            }
        }
    }
}

/// A step of FNV-1a. It need only notice an edit: whoever can forge the page can forge any hash in it.
fn add(fingerprint: &mut u32, text: &str) {
    for letter in letters(text) {
        *fingerprint = (*fingerprint ^ u32::from(letter)).wrapping_mul(16_777_619);
    }
}
