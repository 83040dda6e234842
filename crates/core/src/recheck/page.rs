//! A finished page as a recheck takes it, whether a browser or the generator read it.

use std::ops::Range;

use crate::locale::Locale;
use crate::quantity::{Place, Quantity, Unit};

/// The attribute that keeps a claim's words as they were built.
pub const WORDS: &str = "data-words";
/// Stands among those words for the start or the end of a block.
pub(super) const EDGE: &str = "¶";
/// The attribute that keeps a frame's fingerprint.
pub const SEAL: &str = "data-seal";

#[derive(Debug, Default)]
pub struct Page {
    pub claims: Vec<Claim>,
    pub frames: Vec<Frame>,
    /// All its text, with a line end between blocks.
    pub text: String,
}

#[derive(Debug, Default)]
pub struct Claim {
    pub element: Element,
    /// Where it and its block stand in the page's text.
    pub range: Range<usize>,
    pub block: Range<usize>,
    /// Whether other elements stand in it.
    pub has_parts: bool,
    pub frame: Option<usize>,
    /// In a table, the place of its column.
    pub column: Option<usize>,
}

/// A chart or a table, whose axes or headings say what its figures mean.
#[derive(Debug, Default)]
pub struct Frame {
    pub element: Element,
    /// Of a table's headings, or of all that a chart draws and says but for its claims and their marks.
    pub fingerprint: u32,
    /// Where the heading of each column stands in the page's text.
    pub headings: Vec<Range<usize>>,
    /// For each cell of its table, the place of its claim among the page's.
    pub cells: Vec<Option<usize>>,
    /// Its bars, points and intervals, each with the scales that it inherits.
    pub marks: Vec<Element>,
}

#[derive(Debug, Clone, Default)]
pub struct Element {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    /// Where the attributes of its start tag end, if it was read from a file.
    pub offset: usize,
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(known, _)| known == name)?;
        Some(value)
    }

    /// Whether it shows this text. A layout may change spacing and letter case, but nothing else.
    pub fn shows(&self, text: &str) -> bool {
        plain(&self.text) == plain(text)
    }

    pub fn is_checkable(&self) -> bool {
        self.get("data-recheck").is_some()
    }
}

impl Page {
    /// A page of claims that have no element, and so no words round them.
    pub fn of(elements: impl Iterator<Item = Element>) -> Self {
        let mut page = Self::default();
        for element in elements {
            let range = page.text.len()..page.text.len() + element.text.len();
            page.text += &element.text;
            page.claims.push(Claim {
                element,
                block: range.clone(),
                range,
                ..Claim::default()
            });
        }
        page
    }

    /// A claim within its block, and under its column's heading.
    pub fn place<'p>(&'p self, claim: &Claim, locale: &'p Locale) -> Place<'p> {
        let (text, range) = self.block(claim);
        let heading = claim.frame.zip(claim.column).map(|(frame, column)| {
            let heading = self.frames[frame].headings.get(column);
            heading
                .and_then(|it| Unit::of_header(self.text[it.clone()].trim()))
                .unwrap_or_default()
        });
        Place {
            text,
            range,
            locale,
            heading,
        }
    }

    /// A claim's text, with the sign, unit, scale, bound and verb of its figure, and one more word on either side.
    pub fn words(&self, claim: &Claim, locale: &Locale) -> String {
        let (block, own) = self.block(claim);
        let phrase = Quantity::at(block, own.clone(), locale).map_or(own.clone(), |it| it.phrase);
        widened(
            block,
            phrase.start.min(own.start)..phrase.end.max(own.end),
            1,
            1,
        )
        .join(" ")
    }

    /// Whether a claim still stands among these [`Self::words`]. This reads no quantity, which keeps a browser's module small.
    pub fn has_words(&self, claim: &Claim, words: &str) -> bool {
        let (block, own) = self.block(claim);
        let spare =
            (words.split(' ').count()).saturating_sub(widened(block, own.clone(), 0, 0).len());
        (0..=spare).any(|before| {
            let found = widened(block, own.clone(), before, spare - before);
            collapse(&found.join(" ")) == collapse(words)
        })
    }

    /// The text of a claim's block, and the claim's place in it.
    fn block(&self, Claim { range, block, .. }: &Claim) -> (&str, Range<usize>) {
        let own = range.start - block.start..range.end - block.start;
        (&self.text[block.clone()], own)
    }
}

/// The words that `range` touches, with so many more before and after.
fn widened(block: &str, range: Range<usize>, before: usize, after: usize) -> Vec<&str> {
    let is_in_word = |c: char| !c.is_whitespace();
    let head = block[..range.start].trim_end_matches(is_in_word);
    let tail = block[range.end..].trim_start_matches(is_in_word);
    let mut words = Vec::from_iter(head.split_whitespace().rev().chain([EDGE]).take(before));
    words.reverse();
    words.extend(block[head.len()..block.len() - tail.len()].split_whitespace());
    words.extend(tail.split_whitespace().chain([EDGE]).take(after));
    words
}

impl Frame {
    pub fn seal(&self) -> String {
        self.fingerprint.to_string()
    }

    /// Whether it was sealed, and has changed since.
    pub fn is_altered(&self) -> bool {
        (self.element.get(SEAL)).is_some_and(|seal| seal != self.seal())
    }
}

/// Text with one space between its words, in one letter case.
pub fn plain(text: &str) -> String {
    crate::light::lower(&collapse(text))
}

pub(super) fn collapse(text: &str) -> String {
    let text = text.replace(is_unseen, "");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The characters that neither a browser nor a minifier changes.
pub(super) fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|&c| !is_unseen(c) && !c.is_whitespace())
}

/// An HTML file cannot hold control characters as they are.
fn is_unseen(c: char) -> bool {
    c == '\u{FFFD}' || (c < ' ' && !"\t\n\r".contains(c))
}
