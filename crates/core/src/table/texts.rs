//! Many short texts in one allocation.

/// A list of texts, of at most 4 GiB in all.
#[derive(Debug, Default, Clone)]
pub struct Strings {
    joined: String,
    ends: Vec<u32>,
}

/// A text for each row, with each distinct text held once.
#[derive(Debug, Default)]
pub struct Texts {
    /// For each row, a place in `distinct`.
    pub codes: Vec<u32>,
    /// In no particular order.
    pub distinct: Strings,
}

impl Strings {
    pub fn push(&mut self, text: &str) {
        self.joined.push_str(text);
        self.ends.push(self.joined.len() as u32);
    }

    #[inline]
    pub fn get(&self, at: usize) -> &str {
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start as usize..self.ends[at] as usize]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }
}

impl Texts {
    #[inline]
    pub fn get(&self, row: usize) -> &str {
        self.distinct.get(self.codes[row] as usize)
    }
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let mut all = Self::default();
        texts.into_iter().for_each(|text| all.push(text.as_ref()));
        all
    }
}
