//! Holds each figure to the words round it, once its sentence is finished.

mod explain;
mod printed;
mod quoted;
mod rounded;
mod typed;

use std::collections::HashMap;

pub use printed::under_titles;
pub use quoted::Quotation;
pub use typed::{Missed, Typed};

use super::claim::Claim;
use super::passages::Passages;
use crate::stages::load::Policy;
use proofpress_core::diagnostic::Problems;
use proofpress_core::quantity::{Actual, Place, Unit};

/// What a claim's words have yet to be compared with.
pub enum Pending {
    /// The number that a formula in braces gave, or nothing for a list.
    Printed(Option<Actual>),
    Typed(Box<Typed>),
    Quoted(Box<Quotation>),
}

/// A claim in its passage.
struct Figure<'a> {
    place: Place<'a>,
    claim: usize,
    claims: &'a [Claim],
    passages: &'a Passages,
    passage: usize,
}

/// Gives each typed claim its text, and lists those that miss. `pending` holds places among `claims`.
pub fn judge(
    pending: &[(usize, Pending)],
    claims: &mut [Claim],
    passages: &Passages,
    policy: &Policy,
    problems: &mut Problems,
) -> Vec<Missed> {
    let (mut missed, mut headings) = (Vec::new(), HashMap::new());
    for (at, (claim, wanted)) in pending.iter().enumerate() {
        let Some((passage, range)) = passages.place_of(*claim) else {
            if let Pending::Typed(typed) = wanted {
                problems.push(typed.unreadable());
            }
            continue;
        };
        let heading = passages.all()[passage].cell.map(|cell| {
            let read = || {
                Unit::of_header(passages.row_and_column(cell).1)
                    .filter(|_| cell.row > 0)
                    .unwrap_or_default()
            };
            headings
                .entry((cell.table, cell.column, cell.row > 0))
                .or_insert_with(read)
                .clone()
        });
        let place = Place {
            text: passages.text(passage),
            range,
            locale: &policy.locale,
            heading,
        };
        let figure = Figure {
            place,
            claim: *claim,
            claims,
            passages,
            passage,
        };
        let as_printed =
            |actual| printed::misfit(actual, &figure).and_then(|error| policy.numbers.apply(error));
        match wanted {
            Pending::Printed(actual) => problems.extend(as_printed(actual.as_ref())),
            Pending::Quoted(_) => problems.extend(quoted::unsupported(
                &pending[..=at],
                &pending[at + 1..],
                &figure,
                &policy.terms,
            )),
            Pending::Typed(typed) => {
                let is_as_printed = typed.expected.is_printed_at(&figure.place);
                if is_as_printed {
                    problems.extend(as_printed(typed.expected.exact.as_ref()));
                } else if let Some((error, miss)) = typed.miss(&figure.place) {
                    problems.push(error);
                    missed.push(miss);
                }
                let words = figure.place.words().into();
                if let Some(computed) = &mut claims[*claim].computed {
                    computed.printed = words;
                    // Otherwise its verb has been judged here.
                    computed.direction = computed.direction.filter(|_| is_as_printed);
                }
            }
        }
    }
    missed
}
