//! How much each word of a sentence has to do with one of its figures.

use std::collections::BTreeMap;
use std::ops::Range;

use super::words::{Word, is_in, terms, words};

/// In the figure's own clause.
pub const OWN: f32 = 1.0;
/// In a clause with no figure, which stands before or after it.
pub const LEADING: f32 = 0.72;
pub const TRAILING: f32 = 0.56;
/// The least weight of a word that is the figure's alone.
pub const NEAR: f32 = 0.5;
/// In a clause with no figure that lies beyond another figure, or that says what is compared with.
pub const SHARED: f32 = 0.44;
/// In the clause of an earlier figure, and of a later one.
pub const EARLIER: f32 = 0.36;
pub const LATER: f32 = 0.22;
/// The least weight of a word that binds the figure.
pub const BINDING: f32 = 0.3;
/// In the sentence or the heading before.
pub const BEFORE: f32 = 0.28;

/// The words round one figure.
#[derive(Clone, Default)]
pub struct Context {
    pub terms: BTreeMap<String, Place>,
    /// Each word of the sentence, and where it stands.
    pub words: Vec<(String, Place)>,
    /// Its place in a list of figures, and the list's length.
    pub listed: (usize, usize),
    /// Its clause says that it is a total.
    pub is_total: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub weight: f32,
    /// Words from the figure; negative before it.
    pub offset: isize,
    /// It says what is compared with.
    pub base: bool,
}

impl Context {
    /// Adds text from outside the sentence, such as a heading.
    pub fn add(&mut self, text: &str, weight: f32) {
        let (words, place) = (
            words(text),
            Place {
                weight,
                offset: -1_000,
                base: false,
            },
        );
        self.note(&words, |_| place);
        self.words
            .extend(words.into_iter().map(|word| (word.text, place)));
    }

    pub fn note(&mut self, words: &[Word], place: impl Fn(usize) -> Place) {
        for term in terms(words) {
            let place = place(term.at);
            let known = self.terms.entry(term.key).or_insert(place);
            if place.weight > known.weight {
                *known = place;
            }
        }
    }

    /// The same without the terms that weigh less.
    pub fn within(&self, weight: f32) -> Self {
        let mut narrower = self.clone();
        narrower.terms.retain(|_, place| place.weight >= weight);
        narrower
    }

    /// Whether one of these words has at least this weight.
    pub fn mentions(&self, list: &str, weight: f32) -> bool {
        self.words
            .iter()
            .any(|(word, place)| place.weight >= weight && is_in(list, word))
    }

    /// Whether one of these words stands at one of these offsets.
    pub fn has(&self, list: &str, offsets: Range<isize>) -> bool {
        self.words
            .iter()
            .any(|(word, place)| offsets.contains(&place.offset) && is_in(list, word))
    }
}
