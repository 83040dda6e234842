//! Orders.

use std::cmp::Ordering;

/// The orders that a comparison allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Relation {
    less: bool,
    equal: bool,
    greater: bool,
}

impl Relation {
    pub const LESS: Self = Self::of(true, false, false);
    pub const AT_MOST: Self = Self::of(true, true, false);
    pub const EQUAL: Self = Self::of(false, true, false);
    pub const UNEQUAL: Self = Self::of(true, false, true);
    pub const AT_LEAST: Self = Self::of(false, true, true);
    pub const GREATER: Self = Self::of(false, false, true);

    const fn of(less: bool, equal: bool, greater: bool) -> Self {
        Self {
            less,
            equal,
            greater,
        }
    }

    pub fn negated(self) -> Self {
        Self::of(!self.less, !self.equal, !self.greater)
    }

    /// With its two sides exchanged.
    pub fn mirrored(self) -> Self {
        Self::of(self.greater, self.equal, self.less)
    }

    pub fn allows(self, order: Ordering) -> bool {
        match order {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }

    pub fn implies(self, other: Self) -> bool {
        [Ordering::Less, Ordering::Equal, Ordering::Greater]
            .into_iter()
            .all(|order| !self.allows(order) || other.allows(order))
    }
}
