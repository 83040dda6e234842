//! Freezes what a correction printed from a table, a list or a definition, so that the lock need not keep those.

use super::scope::{Evaluated, Scope};
use proofpress_core::expr::{Answer, Datum, Formula, Trace};
use proofpress_core::locale::Locale;
use proofpress_core::value::{Number, Value};

/// The result that an accepted correction has for this very formula, and that result as the lock holds it.
pub fn recall(scope: &Scope, formula: &Formula) -> Option<(Evaluated, Value)> {
    let all = scope.frozen().filter(|_| scope.row.is_none())?;
    let frozen = all.get(&key(formula))?;
    let frozen = match frozen {
        Value::Text(text) if !formula.filters.is_empty() => {
            fraction(text).map_or(frozen.clone(), Value::from)
        }
        _ => frozen.clone(),
    };
    let evaluated = match scope.evaluator().answer(formula).ok() {
        Some(Answer { datum, trace }) if result(&datum, formula, &scope.locale) == frozen => {
            let how = scope.how(&trace);
            Evaluated { datum, trace, how }
        }
        // The trace still accounts for the numerals that select rows.
        other => Evaluated {
            datum: (&frozen).into(),
            trace: other.map(|answer| answer.trace).unwrap_or_default(),
            how: scope.site.layouts.wording.say("origin.kept", &[]),
        },
    };
    Some((evaluated, frozen))
}

/// In a correction, a formula's result stands in for what it read, unless that is only single values.
pub fn result_to_freeze(
    scope: &Scope,
    datum: &Datum,
    trace: &Trace,
    formula: &Formula,
) -> Option<Value> {
    if !(scope.is_correction && scope.row.is_none() && datum.is_single()) {
        return None;
    }
    let is_frozen = |name: &String| scope.frozen().is_some_and(|all| all.contains_key(name));
    let by_name =
        (trace.reads.names.iter()).all(|(name, datum)| datum.is_single() || is_frozen(name));
    (!by_name || !trace.definitions.is_empty()).then(|| result(datum, formula, &scope.locale))
}

/// A value that prints as the datum does, though it does not know its column.
fn result(datum: &Datum, formula: &Formula, locale: &Locale) -> Value {
    let text = |datum: &Datum| Some(datum.print(formula, locale, false).ok()?.text);
    let date = datum.date().map(|date| date.to_string().into());
    let mut values = [
        Some(datum.to_value()),
        datum.number().map(Value::from),
        date,
        text(datum).map(Value::from),
    ]
    .into_iter()
    .flatten();
    values
        .find(|value| text(&value.into()) == text(datum))
        .unwrap_or_else(|| datum.to_value())
}

/// No name has braces.
pub fn key(formula: &Formula) -> String {
    let filters = super::claim::filters_of(formula);
    let bar = if filters.is_empty() { "" } else { " | " };
    format!("{{{{ {}{bar}{filters} }}}}", formula.text)
}

/// A number that has no decimal form, which the lock holds as text such as `1/3`.
pub fn fraction(text: &str) -> Option<Number> {
    Number::read_back(text).filter(|_| text.contains('/'))
}
