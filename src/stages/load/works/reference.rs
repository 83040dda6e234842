//! The two forms of citation, and what they and a list print of one work.

/// How citations print.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Citations {
    #[default]
    Numeric,
    AuthorYear,
}

#[derive(Clone, Default)]
pub struct Reference {
    /// Its place in the list of sources.
    pub place: usize,
    pub html: String,
    /// What a citation by author and year prints: "Reed 1901a".
    pub label: String,
    /// The same after the sentence has named the authors.
    pub year: String,
}

impl Citations {
    pub fn brackets(self) -> [char; 2] {
        match self {
            Self::Numeric => ['[', ']'],
            Self::AuthorYear => ['(', ')'],
        }
    }

    /// Of the element that holds a citation's brackets.
    pub fn start_tag(self) -> &'static str {
        match self {
            Self::Numeric => "<span class=\"citation\">",
            Self::AuthorYear => "<span class=\"citation\" data-style=\"author-year\">",
        }
    }
}
