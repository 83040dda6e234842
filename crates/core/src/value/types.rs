//! The types of value, and what messages call them.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Empty,
    Boolean,
    Date,
    Number,
    Text,
    List,
    Map,
    /// A branch of `if` with a filter of its own.
    Printed,
}

impl Type {
    pub fn name(self) -> &'static str {
        match self {
            Self::Empty => "an empty value",
            Self::Boolean => "a Boolean",
            Self::Number => "a number",
            Self::Text => "text",
            Self::Date => "a date",
            Self::List => "a list",
            Self::Map => "a map",
            Self::Printed => "a value that a filter has printed",
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name())
    }
}
