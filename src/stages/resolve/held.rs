//! The numbers in a claim's formula that the sentence may repeat: those it compares with, and those that select its rows.

use std::cmp::Ordering;

use proofpress_core::expr::{Evaluator, Expr, Formula, Kind, Operator};
use proofpress_core::value::{Number, Value};

use super::scope::Evaluated;

#[derive(Debug, Clone, Default)]
pub struct Held {
    pub bounds: Vec<Bound>,
    /// The constants that chose rows, by `==` or as a key.
    pub selectors: Vec<Value>,
}

/// A number that is one whole side of a comparison in a check.
#[derive(Debug, Clone)]
pub struct Bound {
    pub number: Number,
    /// How the check says that the other side stands to it. `None` for `approx`.
    pub asserted: Option<Relation>,
    /// How the other side does stand to it, if it has one value and the check depends on this comparison.
    pub found: Option<Ordering>,
    /// What the other side was divided by, as in `x / 10^6 > 2`.
    pub divisor: Option<Number>,
}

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

impl Held {
    /// Nothing unless there is a numeral to hold, as for most claims.
    pub fn of(bounds: Vec<Bound>, selectors: &[Value]) -> Option<Box<Self>> {
        let has_digit = |value: &&Value| match value {
            Value::Text(text) => text.contains(char::is_numeric),
            other => matches!(other, Value::Number(_)),
        };
        let selectors: Vec<Value> = selectors.iter().filter(has_digit).cloned().collect();
        (!bounds.is_empty() || !selectors.is_empty()).then(|| Box::new(Self { bounds, selectors }))
    }

    /// `evaluated` is nothing for a check that failed, whose numerals need not be reported as well.
    pub fn by_check(
        check: &Formula,
        evaluated: Option<&Evaluated>,
        evaluator: &Evaluator,
    ) -> Option<Box<Self>> {
        let number = |part: &Expr| {
            let part = Formula {
                expression: part.clone(),
                ..check.clone()
            };
            evaluator.answer(&part).ok()?.datum.number()
        };
        let mut search = Search {
            number: &number,
            bounds: Vec::new(),
        };
        search.visit(&check.expression, false, evaluated.is_some());
        Self::of(
            search.bounds,
            evaluated.map_or(&[], |it| &it.trace.selectors),
        )
    }
}

struct Search<'a> {
    /// Evaluates a part of the check, if that is one number.
    number: &'a dyn Fn(&Expr) -> Option<Number>,
    bounds: Vec<Bound>,
}

impl Search<'_> {
    /// `needed` says that the check is false unless this part, once `negated`, is true.
    fn visit(&mut self, part: &Expr, negated: bool, needed: bool) {
        let (negated_below, needed_below) = match &part.kind {
            Kind::Not(_) => (!negated, needed),
            Kind::Binary(Operator::And, _) => (negated, needed && !negated),
            Kind::Binary(Operator::Or, _) => (negated, needed && negated),
            Kind::Call(name, _) if ["all", "any", "each"].contains(&name.as_str()) => {
                (negated, false)
            }
            // What a comparison counts or sums is not denied with it.
            _ => (false, false),
        };
        match (&part.kind, part.children()) {
            (Kind::Binary(operator, _), [left, right]) if operator.compares() => {
                let relation = relation(*operator);
                let relation = if negated {
                    relation.negated()
                } else {
                    relation
                };
                self.note(left, Some(relation), right, needed);
                self.note(right, Some(relation.mirrored()), left, needed);
            }
            (Kind::Call(name, _), [left, right, _]) if name == "approx" && !negated => {
                self.note(left, None, right, needed);
                self.note(right, None, left, needed);
            }
            _ => {}
        }
        for child in part.children() {
            self.visit(child, negated_below, needed_below);
        }
    }

    fn note(&mut self, subject: &Expr, asserted: Option<Relation>, side: &Expr, needed: bool) {
        let constant = |part: &Expr| is_constant(part).then(|| (self.number)(part)).flatten();
        let Some(number) = constant(side).filter(|_| !is_constant(subject)) else {
            return;
        };
        let divisor = match &subject.kind {
            Kind::Binary(Operator::Divide, sides) => constant(&sides[1]),
            _ => None,
        };
        let value = needed.then(|| (self.number)(subject)).flatten();
        self.bounds.push(Bound {
            found: value.map(|value| value.cmp(&number)),
            number,
            asserted,
            divisor,
        });
    }
}

fn is_constant(part: &Expr) -> bool {
    !matches!(part.kind, Kind::Name(..)) && part.children().iter().all(is_constant)
}

fn relation(comparison: Operator) -> Relation {
    match comparison {
        Operator::Less => Relation::LESS,
        Operator::AtMost => Relation::AT_MOST,
        Operator::Greater => Relation::GREATER,
        Operator::AtLeast => Relation::AT_LEAST,
        Operator::Unequal => Relation::UNEQUAL,
        _ => Relation::EQUAL,
    }
}
