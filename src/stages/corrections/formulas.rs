//! Formulas and values that the lock and the entries hold as text.

use crate::stages::load::lock::pages::Figure;
use crate::stages::resolve::{ClaimKind, Document};
use crate::stages::verify::Verified;
use proofpress_core::expr::{self, Datum, Evaluator, Expr, Formula, Memo, Names, Node, ROW};
use proofpress_core::locale::Locale;
use proofpress_core::source::Span;
use proofpress_core::value::{Number, Value, Values};

/// A verifier or a definition, and the keys and indices typed after it.
pub type Path = (String, Vec<Value>);

/// Today's value, or that with some names given their `earlier` values.
pub fn evaluate(formula: &str, verified: &Verified, earlier: Option<&Values>) -> Option<Datum> {
    let formula = Formula::of_name(formula).ok()?;
    let (memo, mut evaluator) = (Memo::default(), verified.evaluator());
    let definitions = verified.definitions().unwrap_or_default();
    if earlier.is_some() {
        evaluator = Evaluator::new(verified, &definitions, &memo);
        evaluator.frozen = earlier;
    }
    Some(evaluator.answer(&formula).ok()?.datum)
}

pub fn value_of(text: &str) -> Value {
    Number::read_back(text)
        .map(Value::from)
        .or_else(|| serde_json::from_str(text).ok())
        .unwrap_or_else(|| text.into())
}

/// A formula that has a figure's filters.
pub fn old_formula(figure: &Figure) -> Option<Formula> {
    let bar = if figure.filters.is_empty() { "" } else { "|" };
    Formula::of_name(&format!("old.figure {bar} {}", figure.filters)).ok()
}

/// A value as that figure's filters print it.
pub fn reprinted(value: &Value, figure: &Figure, locale: &Locale) -> Option<String> {
    let printed = expr::print(value, &old_formula(figure)?, locale, false);
    Some(proofpress_markup::scan::collapse(&printed.ok()?.text).to_string())
}

/// The first place in a document that reads a name.
pub fn reader<'d>(document: &'d Document, name: &str, verified: &Verified) -> Option<&'d Span> {
    let claims = document.claims.iter();
    let claims = claims.filter(|it| matches!(it.kind, ClaimKind::Computed | ClaimKind::Checked));
    let shown = document
        .passages
        .shown
        .iter()
        .map(|it| (&it.from, &it.span));
    let mut formulas = claims.map(|it| (&it.from, &it.span)).chain(shown);
    let found = formulas.find(|(formula, _)| reads(formula, name, verified));
    found.map(|(_, span)| span)
}

/// Whether a formula may read a name, itself or through a definition.
pub fn reads(formula: &str, name: &str, verified: &Verified) -> bool {
    let verifiers = verified.verifiers();
    let is_defined = |(root, _): &Path| root != ROW && !verifiers.contains(&root.as_str());
    paths(formula).iter().any(is_defined) || overlaps(formula, name)
}

/// Whether a formula reads a name, a part of it, or a whole that holds it.
pub fn overlaps(formula: &str, name: &str) -> bool {
    let named = paths(name);
    paths(formula)
        .iter()
        .any(|read| named.iter().any(|named| overlap(named, read)))
}

pub fn paths(formula: &str) -> Vec<Path> {
    fn collect(expression: &Expr, paths: &mut Vec<Path>) {
        if let Node::Name(root, steps) = &expression.kind {
            let constant = |step: &Expr| match &step.kind {
                Node::Constant(key) => Some(key.clone()),
                _ => None,
            };
            paths.push((root.clone(), steps.iter().filter_map(constant).collect()));
        }
        expression
            .children()
            .iter()
            .for_each(|part| collect(part, paths));
    }
    let mut paths = Vec::new();
    if let Ok(formula) = Formula::of_name(formula) {
        collect(&formula.expression, &mut paths);
    }
    paths
}

/// `d[1].n` is part of `d.n`, and is `d.n[1]`.
fn overlap(a: &Path, b: &Path) -> bool {
    let [(a_keys, a_indices), (b_keys, b_indices)] = [a, b].map(|(_, steps)| {
        steps
            .iter()
            .partition::<Vec<_>, _>(|step| matches!(step, Value::Text(_)))
    });
    let within = |part: &[&Value], whole: &[&Value]| part.iter().all(|key| whole.contains(key));
    let from_end = |index: &Value| index.to_string().starts_with('-');
    a.0 == b.0
        && (within(&a_keys, &b_keys) || within(&b_keys, &a_keys))
        && a_indices
            .iter()
            .zip(b_indices)
            .all(|(a, b)| *a == b || from_end(a) != from_end(b))
}
