//! The values that went into a claim, each beside its description.

use num_rational::BigRational;
use proofpress_core::expr::{Datum, Expr, Formula, Kind, Trace};
use proofpress_core::value::{Number, Value};

use super::outline::{as_call, as_path, as_step, as_text, outline};
use super::words::Speaker;
use crate::common::html;
use crate::stages::verify::{Origin, Results, THEOREM_ANCHOR};

const MOST_INPUTS: usize = 12;
/// The significant digits to which a long fraction is shown.
const DIGITS: i64 = 6;

/// Its name in words, its value, its description, and for a theorem the address of its proof.
type Input = Vec<String>;

/// `is_told` says whose single values readers may know.
pub fn of(
    speaker: &Speaker,
    outlined: Option<&Expr>,
    trace: &Trace,
    is_told: impl Fn(&Results) -> bool,
) -> Vec<Input> {
    let mut inputs = Vec::new();
    let mut described = Vec::new();
    for (name, datum) in &trace.reads.names {
        let Some((verifier, results)) = speaker.verified.behind(name) else {
            continue;
        };
        let parsed = Formula::of_name(name)
            .ok()
            .and_then(|it| outline(&it.expression, &[]));
        let (Some(parsed), how) = (parsed, results.description(name).unwrap_or_default()) else {
            continue;
        };
        if matches!(results.origin, Origin::Proof { .. }) {
            inputs
                .extend(theorem(speaker, &parsed, how, results).filter(|it| !inputs.contains(it)));
        } else if datum.is_single() && is_told(results) {
            let given = results.is_given(name).then(|| results.origin_of(name));
            let how = Some(how).filter(|how| {
                !described.contains(how) && results.description(verifier) != Some(how)
            });
            described.extend(how);
            let how: Vec<&str> = how.into_iter().chain(given).collect();
            inputs.push(vec![
                speaker.noun(&parsed),
                shown(speaker, datum),
                how.join(" "),
            ]);
        }
    }
    let mut parts = Vec::new();
    outlined.inspect(|whole| operands(whole, true, &mut parts));
    for part in parts {
        let is_read = as_path(part).is_some_and(|(root, _)| speaker.described(root).is_none());
        let label = speaker.noun(part);
        if !is_read
            && inputs.iter().all(|input| input[0] != label)
            && let Some(datum) = (speaker.value_of)(part).filter(Datum::is_single)
        {
            inputs.push(vec![label, shown(speaker, &datum), String::new()]);
        }
    }
    inputs.truncate(MOST_INPUTS);
    inputs
}

/// The values that a formula's arithmetic and comparisons start from, apart from those that were typed.
fn operands<'e>(expression: &'e Expr, whole: bool, found: &mut Vec<&'e Expr>) {
    let joins = matches!(
        as_call(expression),
        Some(("abs" | "approx" | "floor" | "ceil" | "sqrt" | "root", _))
    );
    match &expression.kind {
        Kind::Constant(_) => {}
        Kind::Call(..) | Kind::Name(..) if !joins => found.extend((!whole).then_some(expression)),
        _ => expression
            .children()
            .iter()
            .for_each(|part| operands(part, false, found)),
    }
}

fn theorem(speaker: &Speaker, read: &Expr, how: &str, results: &Results) -> Option<Input> {
    let name = as_path(counted(read).unwrap_or(read))?
        .1
        .first()?
        .to_string();
    let words = match how {
        "" => speaker.say("theorem", &[("name", &name)]),
        how => how.into(),
    };
    let page = results.told.proof_page.as_ref();
    let address = page.map(|page| {
        format!(
            "{}#{THEOREM_ANCHOR}{}",
            html::encode_path(page),
            html::encode_path(&name)
        )
    });
    Some(vec![
        words,
        speaker.say("proved", &[]),
        String::new(),
        address.unwrap_or_default(),
    ])
}

/// What a printed part of a theorem is. For a check, the theorem's own words say more than its name would.
pub fn about_proof(speaker: &Speaker, whole: &Expr) -> String {
    let list = counted(whole);
    let part = as_step(list.unwrap_or(whole)).and_then(|(_, key)| as_text(key));
    match (part, list) {
        (Some("statement"), None) => speaker.say("theorem.statement", &[]),
        (Some("axioms"), None) => speaker.say("theorem.axioms", &[]),
        (Some("axioms"), Some(_)) => speaker.say("theorem.axioms.counted", &[]),
        _ => String::new(),
    }
}

fn counted(expression: &Expr) -> Option<&Expr> {
    match as_call(expression)? {
        ("len", [list]) => Some(list),
        _ => None,
    }
}

fn shown(speaker: &Speaker, datum: &Datum) -> String {
    let print = |datum: &Datum| {
        Some(
            datum
                .print(&Formula::of_name("x").ok()?, speaker.locale, false)
                .ok()?
                .text,
        )
    };
    match (datum.to_value(), datum.number()) {
        (Value::Bool(truth), _) => speaker.say(if truth { "yes" } else { "no" }, &[]),
        (_, Some(number)) => print(datum).unwrap_or_else(|| {
            let rounded = Datum::from(&Value::from(rounded(&number)));
            speaker.say("about", &[("a", &print(&rounded).unwrap_or_default())])
        }),
        (Value::Text(text), _) if text.len() < 80 => text,
        _ => datum.brief(),
    }
}

/// An exact value as a short decimal, if it is a fraction or a decimal too long to read.
pub fn readable_number(exact: &str) -> Option<String> {
    let number = match exact.split_once('/') {
        Some(_) => Number::new(exact.parse::<BigRational>().ok()?).ok()?,
        None if exact.len() > 14 && exact.contains('.') => Number::parse(exact).ok()?,
        None => return None,
    };
    rounded(&number).decimal()
}

fn rounded(number: &Number) -> Number {
    number.round((DIGITS - 1 - number.magnitude()).max(1))
}
