//! The four ways in which a number is accounted for.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClaimKind {
    #[default]
    Computed,
    Checked,
    Cited,
    Literal,
}

impl ClaimKind {
    pub const ALL: [Self; 4] = [Self::Computed, Self::Checked, Self::Cited, Self::Literal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Computed => "computed",
            Self::Checked => "checked",
            Self::Cited => "cited",
            Self::Literal => "literal",
        }
    }
}
