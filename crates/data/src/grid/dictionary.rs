//! The distinct texts of a column, each with a code.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use proofpress_core::table::Strings;

/// What the file's format says about a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// Nothing: it means what it looks like.
    Typed,
    /// It is a number or a percentage, which we have written with a decimal point.
    Number,
    /// It is no plain number, even if it looks like one.
    Text,
    Bool,
    /// It is a number, which we have written with the unit that its format shows.
    Formatted,
    /// It is a formula that was saved with no result.
    Unworked,
}

#[derive(Default, Clone)]
pub struct Dictionary {
    texts: Strings,
    sources: Vec<Source>,
    codes: HashTable<u32>,
    hasher: RandomState,
}

impl Dictionary {
    /// Codes count up from 0, in the order in which texts are first seen.
    #[inline]
    pub fn code(&mut self, text: &str, source: Source) -> u32 {
        let hash = self.hasher.hash_one(text);
        let is_it = |&code: &u32| {
            self.texts.get(code as usize) == text && self.sources[code as usize] == source
        };
        if let Some(&code) = self.codes.find(hash, is_it) {
            return code;
        }
        let code = self.texts.len() as u32;
        self.texts.push(text);
        self.sources.push(source);
        let rehash = |&code: &u32| self.hasher.hash_one(self.texts.get(code as usize));
        self.codes.insert_unique(hash, code, rehash);
        code
    }

    pub fn get(&self, code: usize) -> (&str, Source) {
        (self.texts.get(code), self.sources[code])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, Source)> + Clone {
        self.texts.iter().zip(self.sources.iter().copied())
    }

    pub fn into_strings(self) -> Strings {
        self.texts
    }
}
