//! What the holes of a document become.

use std::ops::{Index, IndexMut};

use crate::common::marks;

#[derive(Clone, Default)]
pub struct Fill {
    pub html: String,
    /// For a title or a table of contents.
    pub text: String,
    /// For the start of a span: how many zones it opens, and the links to the works that it cites.
    pub opened: (usize, Vec<String>),
}

/// One for each hole so far.
pub struct Fills(Vec<Fill>);

impl Fill {
    pub fn new(html: String, text: String) -> Self {
        Self {
            html,
            text,
            ..Self::default()
        }
    }

    /// What no title can hold.
    pub fn block(html: String) -> Self {
        Self::new(html, String::new())
    }
}

impl Fills {
    pub fn with_capacity(holes: usize) -> Self {
        Self(Vec::with_capacity(holes))
    }

    pub fn push(&mut self, fill: Fill) {
        self.0.push(fill);
    }

    pub fn html(&self, marked: &str) -> String {
        marks::fill(marked, |at, out| out.push_str(&self[at].html))
    }

    pub fn text(&self, marked: &str) -> String {
        marks::fill(marked, |at, out| out.push_str(&self[at].text))
    }
}

impl Index<usize> for Fills {
    type Output = Fill;

    fn index(&self, hole: usize) -> &Fill {
        &self.0[hole]
    }
}

impl IndexMut<usize> for Fills {
    fn index_mut(&mut self, hole: usize) -> &mut Fill {
        &mut self.0[hole]
    }
}
