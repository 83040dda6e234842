//! Looks for retired wording, whatever its spacing, case or style of quotes.

use super::line::Typed;
use proofpress_markup::tree::Text;

#[derive(Clone, Default)]
pub struct Retired(Vec<(String, Text)>);

/// A page's visible text, folded.
#[derive(Default)]
pub struct Wording {
    folded: String,
    /// The offsets at which space was removed, in order.
    gaps: Vec<usize>,
    places: Vec<(usize, Typed)>,
}

impl Retired {
    pub fn new(phrases: &[&Text]) -> Self {
        let fold = |phrase: &&Text| {
            let mut wording = Wording::default();
            wording.push(&phrase.text);
            (wording.folded, Text::clone(phrase))
        };
        Self(
            phrases
                .iter()
                .map(fold)
                .filter(|(folded, _)| !folded.is_empty())
                .collect(),
        )
    }

    /// Adds to the wording, unless there is nothing to look for.
    pub fn read(&self, wording: &mut Wording, text: &str, typed: Typed) {
        if !self.0.is_empty() {
            wording.places.push((wording.folded.len(), typed));
            wording.push(text);
        }
    }

    /// Each occurrence as whole words: "41 boards" is not in "141 boards".
    pub fn find<'a>(&'a self, wording: &Wording) -> Vec<(&'a Text, Typed)> {
        let mut found = Vec::new();
        for (folded, phrase) in &self.0 {
            for at in memchr::memmem::find_iter(wording.folded.as_bytes(), folded)
                .filter(|&at| wording.parts_at(at) && wording.parts_at(at + folded.len()))
            {
                found.push((
                    phrase,
                    wording.places[wording.places.partition_point(|(from, _)| *from <= at) - 1].1,
                ));
            }
        }
        found
    }
}

impl Wording {
    pub fn separate(&mut self) {
        if self.gaps.last() != Some(&self.folded.len()) {
            self.gaps.push(self.folded.len());
        }
    }

    fn push(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}' => {}
                '‘' | '’' => self.folded.push('\''),
                '“' | '”' => self.folded.push('"'),
                // One dash however many hyphens it was typed with.
                '-' | '‐' | '‑' | '–' | '—' | '−' => self
                    .folded
                    .extend((!self.folded.ends_with('-')).then_some('-')),
                '…' => self.folded.push_str("..."),
                _ if c.is_whitespace() => self.separate(),
                _ => self.folded.extend(c.to_lowercase()),
            }
        }
    }

    /// Whether one word or number ends at this offset before another starts.
    fn parts_at(&self, at: usize) -> bool {
        let is_word = |c: char| c.is_numeric() || c.is_lowercase();
        self.gaps.binary_search(&at).is_ok()
            || !(self.folded[..at].ends_with(is_word) && self.folded[at..].starts_with(is_word))
    }
}
