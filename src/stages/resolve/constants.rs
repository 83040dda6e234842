//! The numbers in a claim's formula that its sentence may repeat: those it compares with, and those that select its rows.

use num_traits::{Signed, Zero};
use proofpress_core::expr::{Evaluator, Expr, Formula, Node, Operator};
use proofpress_core::quantity::{Actual, Hedge, Unit};
use proofpress_core::value::{Number, Value};

#[derive(Debug, Clone, Default)]
pub struct Constants {
    pub comparisons: Vec<Comparison>,
    /// How many parts of the check stand beside an `or`.
    pub alternatives: usize,
    /// It compares nothing, and takes the word of a proof or a program.
    pub is_verdict: bool,
    /// The check is false or cannot be worked out, which has been reported.
    pub failed: bool,
    /// What chose rows, by `==` or as a key.
    pub selectors: Vec<String>,
}

/// Something that a check sets against a number. `a > 2 * b` sets `a / b` against 2.
#[derive(Debug, Clone)]
pub struct Comparison {
    pub limit: Number,
    /// How the check says that the subject stands to the limit. `approx` says "about".
    pub asserted: Hedge,
    /// The other side, if it has one value.
    pub subject: Option<Actual>,
    /// Which of the alternatives it is in, if the check may hold without it.
    pub alternative: Option<usize>,
}

impl Constants {
    /// Nothing unless a selector holds a digit, as few do.
    pub fn of_value(selectors: &[Value]) -> Option<Box<Self>> {
        let selectors = with_digits(selectors);
        (!selectors.is_empty()).then(|| {
            Box::new(Self {
                selectors,
                ..Self::default()
            })
        })
    }

    /// `selectors` is nothing for a check that failed.
    pub fn of_check(
        check: &Formula,
        selectors: Option<&[Value]>,
        evaluator: &Evaluator,
    ) -> Box<Self> {
        let actual = |part: &Expr| {
            let part = Formula {
                expression: part.clone(),
                ..check.clone()
            };
            evaluator.answer(&part).ok()?.datum.actual()
        };
        let mut search = Search {
            actual: &actual,
            found: Self {
                is_verdict: true,
                ..Self::default()
            },
        };
        match selectors {
            Some(_) => search.condition(&check.expression, false, None),
            None => search.found.failed = true,
        }
        Box::new(Self {
            selectors: with_digits(selectors.unwrap_or_default()),
            ..search.found
        })
    }
}

fn with_digits(selectors: &[Value]) -> Vec<String> {
    let texts = selectors.iter().map(Value::to_string);
    texts
        .filter(|text| text.contains(char::is_numeric))
        .collect()
}

struct Search<'a> {
    /// Evaluates a part of the check, if that is one number.
    actual: &'a dyn Fn(&Expr) -> Option<Actual>,
    found: Constants,
}

impl Search<'_> {
    /// A part that the check says is true, or false if `negated`.
    fn condition(&mut self, part: &Expr, negated: bool, alternative: Option<usize>) {
        let are_alternatives = match &part.kind {
            Node::Not(inner) => return self.condition(inner, !negated, alternative),
            Node::Binary(Operator::And, _) => negated,
            Node::Binary(Operator::Or, _) => !negated,
            Node::Call(name, _) if ["all", "any", "each"].contains(&name.as_str()) => false,
            Node::Call(name, _) if name == "if" => true,
            _ => return self.comparison(part, negated, alternative),
        };
        for child in part.children() {
            // In `a or b or c`, the first two are one side.
            let same = matches!((&part.kind, &child.kind), (Node::Binary(own, _), Node::Binary(its, _)) if own == its);
            let next = (are_alternatives && !same).then(|| {
                self.found.alternatives += 1;
                self.found.alternatives - 1
            });
            self.condition(child, negated, next.or(alternative));
        }
    }

    /// Notes this part if it compares, and those within it, such as the test of a `where`.
    fn comparison(&mut self, part: &Expr, negated: bool, alternative: Option<usize>) {
        let asserted = match &part.kind {
            Node::Binary(operator, _) => relation(*operator),
            Node::Call(name, _) if name == "approx" => Some(Hedge::About),
            _ => None,
        };
        if let (Some(asserted), [left, right, ..]) = (asserted, part.children()) {
            self.found.is_verdict = false;
            let asserted = if negated {
                asserted.negated()
            } else {
                asserted
            };
            self.note(left, asserted, right, alternative);
            self.note(right, asserted.mirrored(), left, alternative);
        }
        // What a comparison counts or sums is not denied with it.
        for child in part.children() {
            self.comparison(
                child,
                matches!(part.kind, Node::Not(_)) && !negated,
                alternative,
            );
        }
    }

    fn note(
        &mut self,
        subject: &Expr,
        asserted: Hedge,
        other: &Expr,
        alternative: Option<usize>,
    ) -> Option<()> {
        let quotient = |a: &Number, b: &Number| {
            Number::new(b.ratio().is_positive().then(|| a.ratio() / b.ratio())?).ok()
        };
        let value = |part: &Expr| alternative.is_none().then(|| (self.actual)(part)).flatten();
        let (limit, subject) = match (is_constant(subject), is_constant(other)) {
            (true, _) => return None,
            (_, true) => ((self.actual)(other)?.number, value(subject)),
            _ => {
                let limit = quotient(&self.factor(other)?, &self.factor(subject)?);
                let limit = limit.filter(|limit| *limit != Number::integer(1))?;
                let ratio = value(subject).zip(value(other)).and_then(|(above, below)| {
                    let number = Number::new(
                        quotient(&above.number, &below.number)?.ratio() * limit.ratio(),
                    )
                    .ok()?;
                    Some(Actual {
                        unit: Unit::RATIO,
                        ..number.into()
                    })
                });
                (limit, ratio)
            }
        };
        self.found.comparisons.push(Comparison {
            limit,
            asserted,
            subject,
            alternative,
        });
        Some(())
    }

    /// The constant that a part is multiplied by.
    fn factor(&self, part: &Expr) -> Option<Number> {
        let product = match (&part.kind, part.children()) {
            _ if is_constant(part) => {
                return Some((self.actual)(part)?.number).filter(|it| !it.ratio().is_zero());
            }
            (Node::Binary(Operator::Multiply, _), [a, b]) => {
                self.factor(a)?.ratio() * self.factor(b)?.ratio()
            }
            (Node::Binary(Operator::Divide, _), [a, b]) => {
                self.factor(a)?.ratio() / self.factor(b)?.ratio()
            }
            _ => return Some(Number::integer(1)),
        };
        Number::new(product).ok()
    }
}

fn is_constant(part: &Expr) -> bool {
    !matches!(part.kind, Node::Name(..)) && part.children().iter().all(is_constant)
}

fn relation(operator: Operator) -> Option<Hedge> {
    Some(match operator {
        Operator::Less => Hedge::Under,
        Operator::AtMost => Hedge::AtMost,
        Operator::Greater => Hedge::Over,
        Operator::AtLeast => Hedge::AtLeast,
        Operator::Unequal => Hedge::Not,
        Operator::Equal => Hedge::Exactly,
        _ => return None,
    })
}
