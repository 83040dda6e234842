//! The steps by which a claim was worked out, each with its value where the data is published.

use proofpress_core::expr::{Datum, Expr, Formula, Node};
use proofpress_core::quantity::Measure;
use proofpress_core::value::{Number, Value, child_name};

use super::speaker::Speaker;
use super::vocabulary::{Vocabulary, capital};
use crate::stages::verify::Verified;

/// The significant digits to which a long fraction is shown.
const DIGITS: i64 = 6;
/// Below this power of ten, a number would be mostly zeros.
const SMALLEST: i64 = -5;

#[derive(Default, PartialEq, serde::Serialize)]
pub struct Step {
    pub words: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub value: String,
    /// What it is, or how it was worked out.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// For a theorem: the address of its proof, which is empty unless that is published.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// `about` is its verifier's description, which need stand only once.
    #[serde(skip)]
    pub is_description: bool,
}

impl Step {
    pub fn new(speaker: &Speaker, expression: &Expr, words: &str, about: &str) -> Self {
        let value = speaker.value(expression).filter(Datum::is_single);
        let description = description(speaker.of.verified, expression).filter(|_| about.is_empty());
        Self {
            words: capital(words),
            value: value
                .map(|value| shown(speaker.words, &value))
                .unwrap_or_default(),
            is_description: description.is_some(),
            about: description.unwrap_or(about.into()),
            link: None,
        }
    }
}

/// What a verifier says of this very value, apart from what it says of all of them.
pub fn description(verified: &Verified, expression: &Expr) -> Option<String> {
    let Node::Name(root, steps) = &expression.kind else {
        return None;
    };
    let name = steps
        .iter()
        .try_fold(root.clone(), |name, step| match &step.kind {
            Node::Constant(Value::Text(key)) => Some(child_name(&name, key)),
            Node::Constant(index) => Some(format!("{name}[{index}]")),
            _ => None,
        })?;
    let (verifier, results) = verified.behind(&name)?;
    let own = (results.description(&name)).filter(|own| results.description(verifier) != Some(own));
    let given = results.is_given(&name).then(|| results.origin_of(&name));
    Some(Vec::from_iter(own.into_iter().chain(given)).join(" ")).filter(|text| !text.is_empty())
}

fn shown(words: Vocabulary, datum: &Datum) -> String {
    let print = |filter: &str| {
        let formula = Formula::of_name(&["x", filter].concat()).ok()?;
        Some(datum.print(&formula, words.locale, false).ok()?.text)
    };
    let Some(actual) = datum.actual().filter(|_| datum.text().is_none()) else {
        return match datum.to_value() {
            Value::Text(text) if text.len() >= 80 => datum.brief(),
            other => words.constant(&other),
        };
    };
    let (number, mut unit) = (&actual.number, actual.unit);
    let about = |filter| print(filter).map(|text| words.say("about", &[("a", &text)]));
    let text = match &unit.measure {
        Some(Measure::Currency(_))
            if unit.scale == 0 && unit.divided == 0 && number.round(2) == *number =>
        {
            return print("| money").unwrap_or_default();
        }
        Some(measure)
            if unit.divided == 0
                && (*measure == Measure::Percent
                    || (*measure == Measure::Ratio && actual.direction.is_some())) =>
        {
            return about("| sig(4) | percent").unwrap_or_default();
        }
        _ if number.magnitude() < SMALLEST => about("| sci"),
        _ => print("").or_else(|| {
            about(if number.magnitude() > 2 {
                "| round(1)"
            } else {
                "| sig(4)"
            })
        }),
    };
    unit.measure.take_if(|measure| *measure == Measure::Ratio);
    match text.unwrap_or_default() {
        text if unit.is_none() || unit.divided != 0 => text,
        text => words.two("then-phrase", &text, &unit.to_string()),
    }
}

/// An exact value as a short decimal, if it is a fraction or a decimal too long to read.
pub fn readable_number(exact: &str) -> Option<String> {
    let is_long = exact.contains('/') || (exact.len() > 14 && exact.contains('.'));
    let number = is_long.then(|| Number::read_back(exact))??;
    if number.magnitude() < SMALLEST {
        let formula = Formula::of_name("x | sci(4)").ok()?;
        return Some(
            Datum::from(&Value::from(number))
                .print(&formula, &Default::default(), false)
                .ok()?
                .text,
        );
    }
    number
        .round((DIGITS - 1 - number.magnitude()).max(1))
        .decimal()
}
