//! Finds what a name means: a row, a definition, or a verifier's value.

use num_traits::ToPrimitive;

use super::datum::Datum;
use super::index::{self, note_key, position, spell};
use super::run::{Binding, Run};
use super::sharing::Key;
use super::work::Outcome;
use super::{functions, statistics, unknown};
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::{NAMED, arrow, is_row, uses_row};
use crate::expr::{Definition, Expr, Failure, Node};
use crate::value::Value;

pub(super) fn value(run: &mut Run, whole: &Expr, root: &str, steps: &[Expr]) -> Outcome {
    if let Some(row) = run.row(root).cloned() {
        return follow(run, row, root.trim_start_matches(NAMED), steps);
    }
    if let Some(Definition { formula, .. }) = definition(run, root)? {
        if arrow(&formula.expression).is_some() {
            let error = Diagnostic::error(message!("the definition `{root}` takes a value"));
            return Err(error
                .hint(message!("give it one, as in `{root}(row)`"))
                .into());
        }
        let start = run.at(&formula.span, |run| {
            run.once(&formula.expression, "let", &|run| {
                run.passed_on(&formula.expression)
            })
        })?;
        return follow(run, start, root, steps);
    }
    // What is looked up for each row is read as the whole that it is part of.
    let varying = steps
        .iter()
        .position(|step| run.work.looping && uses_row(step));
    let (fixed, rest) = steps.split_at(varying.unwrap_or(steps.len()));
    let keys = keys(run, fixed)?;
    let name = spell(root, &keys);
    let datum = look_up(run, whole, root, &keys, &name)?;
    run.work.trace.reads.name(&name, &datum);
    follow(run, datum, &name, rest)
}

/// Calls a definition such as `s => s.n * 2`.
pub(super) fn apply<'a>(
    run: &mut Run<'a>,
    definition: &'a Definition,
    arguments: &[Expr],
) -> Outcome {
    let Definition { name, formula, .. } = definition;
    let Some((names, body)) = arrow(&formula.expression) else {
        let error = Diagnostic::error(message!("the definition `{name}` takes no value"));
        return Err(error
            .hint(message!("write `{name}` alone, or define it as `x => …`"))
            .into());
    };
    let names: Vec<&str> = names.collect();
    if names.len() != arguments.len() {
        let error = Diagnostic::error(message!("`{name}` is given the wrong number of values"));
        return Err(error
            .hint(message!(
                "write `{name}({})`",
                names.join(", ").replace(NAMED, "")
            ))
            .into());
    }
    let mut scope = Vec::new();
    for (name, argument) in names.into_iter().zip(arguments) {
        scope.push(Binding::new(name, run.passed_on(argument)?));
    }
    // Definitions that call each other twice over multiply work as a loop does.
    run.looping(|run| run.work.spend(1))?;
    let outer = std::mem::replace(&mut run.scope, scope);
    let outcome = run.at(&formula.span, |run| run.passed_on(body));
    run.scope = outer;
    outcome
}

pub(super) fn definition<'a>(run: &Run<'a>, name: &str) -> Outcome<Option<&'a Definition>> {
    match run.evaluator.definitions.get(name) {
        Some(bound) if bound.depth.is_none() => Err(Failure::Reported),
        bound => Ok(bound.map(|bound| &*bound.definition)),
    }
}

/// Counting a verifier's list publishes its length alone, so only that is read.
pub(super) fn length(run: &mut Run, argument: &Expr) -> Outcome {
    let (root, steps) = match &argument.kind {
        Node::Name(root, steps) if reads_verifier(run, argument, root) => (root, steps),
        _ => {
            let whole = run.eval(argument)?;
            return count(run, &whole, argument);
        }
    };
    let keys = keys(run, steps)?;
    let name = spell(root, &keys);
    let counted = format!("len({name})");
    let length = match run.evaluator.frozen.and_then(|frozen| frozen.get(&counted)) {
        Some(length) => length.into(),
        None => {
            let whole = look_up(run, argument, root, &keys, &name)?;
            count(run, &whole, argument)?
        }
    };
    run.work.trace.reads.name(&counted, &length);
    Ok(length)
}

fn count(run: &mut Run, whole: &Datum, argument: &Expr) -> Outcome {
    let length = statistics::length(&mut run.work, whole);
    if whole.is_single() {
        run.placed(length, argument)
    } else {
        length
    }
}

/// The branch that `if` does not take must still name things that exist.
pub(super) fn refuse_unknown(run: &Run, expression: &Expr) -> Outcome<()> {
    let evaluator = run.evaluator;
    let defined = |name| evaluator.definitions.get(name).is_some();
    let known = match &expression.kind {
        // With values by name, as in a browser, only the branch that was taken is at hand.
        _ if evaluator.frozen.is_some() => return Ok(()),
        Node::Name(root, _) if !is_row(root) && !defined(root) => {
            let names = evaluator.names;
            (names.table_of(root).is_some() || names.value_of(root).is_some())
                .then_some(())
                .ok_or_else(|| unknown::name(run, expression, root, root))
        }
        Node::Call(name, _) if functions::signature(name).is_none() && !defined(name) => {
            Err(unknown::function(run, expression, name))
        }
        _ => Ok(()),
    };
    run.placed(known.map_err(Failure::from), expression)?;
    (expression.children().iter()).try_for_each(|part| refuse_unknown(run, part))
}

/// The part of `start`, which messages call `root`, that `steps` lead to.
pub(super) fn follow(run: &mut Run, start: Datum, root: &str, steps: &[Expr]) -> Outcome {
    let keys = keys(run, steps)?;
    descend(run, start, root, &keys, 0, steps)
}

/// Goes on from `whole`, which the first `done` keys led to.
fn descend(
    run: &mut Run,
    mut whole: Datum,
    root: &str,
    keys: &[Value],
    done: usize,
    steps: &[Expr],
) -> Outcome {
    for (at, key) in keys.iter().enumerate().skip(done) {
        let unknown = || index::missing(&whole, key, &spell(root, &keys[..at]), &spell(root, keys));
        let found = index::part(&mut run.work, &whole, key);
        let found = found.and_then(|part| part.ok_or_else(|| unknown().into()));
        whole = run.placed(found, &steps[at])?;
    }
    Ok(whole)
}

fn keys(run: &mut Run, steps: &[Expr]) -> Outcome<Vec<Value>> {
    let key = |step: &Expr| match &step.kind {
        Node::Constant(key) => Ok(key.clone()),
        _ => match run.testing(|run| run.operand(step))? {
            key if key.is_single() && !key.is_missing() => Ok(key.to_value()),
            other => run.placed(Err(other.expected("a key or an index").into()), step),
        },
    };
    steps.iter().map(key).collect()
}

fn reads_verifier(run: &Run, name: &Expr, root: &str) -> bool {
    let for_each_row = run.work.looping && uses_row(name);
    run.row(root).is_none() && !for_each_row && run.evaluator.definitions.get(root).is_none()
}

fn look_up(run: &mut Run, whole: &Expr, root: &str, keys: &[Value], name: &str) -> Outcome {
    let Some(frozen) = run.evaluator.frozen.and_then(|frozen| frozen.get(name)) else {
        return today(run, whole, root, keys, name);
    };
    // A table that has not changed still knows its units, dates and lines.
    if run.evaluator.names.table_of(root).is_some()
        && let Ok(today) = today(run, whole, root, keys, name)
        && today.to_value() == *frozen
    {
        return Ok(today);
    }
    converted(run, &|| format!("frozen {name}"), keys, frozen)
}

fn today(run: &mut Run, whole: &Expr, root: &str, keys: &[Value], name: &str) -> Outcome {
    let (names, steps) = (run.evaluator.names, whole.children());
    // A table may stand under the keys of a map, as `d.people` does.
    let texts = keys
        .iter()
        .take_while(|key| matches!(key, Value::Text(_)))
        .count();
    let table_at = |done: usize| Some((names.table_of(&spell(root, &keys[..done]))?, done));
    if let Some((table, done)) = (0..=texts).find_map(table_at) {
        run.work.doubt(|| table.refuse_use())?;
        run.work.trace.size = run.work.trace.size.max(table.len());
        keys[..done]
            .iter()
            .for_each(|key| note_key(&mut run.work, key));
        return descend(run, table.into(), root, keys, done, steps);
    }
    let found = names.value_of(root);
    let mut value =
        (found.ok_or_else(|| unknown::name(run, whole, root, name))?).ok_or(Failure::Reported)?;
    let mut done = 0;
    while let Some(part) = keys.get(done).and_then(|key| part_of(value, key)) {
        if matches!(value, Value::Map(_)) {
            note_key(&mut run.work, &keys[done]);
        }
        (value, done) = (part, done + 1);
    }
    let start = converted(run, &|| spell(root, &keys[..done]), &keys[..done], value)?;
    descend(run, start, root, keys, done, steps)
}

/// A large list or map is converted once for the whole site.
fn converted(run: &mut Run, name: &dyn Fn() -> String, keys: &[Value], value: &Value) -> Outcome {
    let is_small = |index: &crate::value::Number| {
        index.as_integer().and_then(ToPrimitive::to_i32) < Some(1_000)
    };
    let key = match keys {
        [.., Value::Text(key)] => key,
        // A greater number is itself a year, and the key of something else.
        [.., Value::Text(key), Value::Number(index)] if is_small(index) => key,
        _ => "",
    };
    if !matches!(value, Value::List(_) | Value::Map(_)) {
        return Ok(Datum::under(key, value, None, &mut 0));
    }
    let name = name();
    Key::new(run, &format!("={name}")).share(run, &|run| {
        let mut count = 0;
        let datum = Datum::under(key, value, Some(&name.as_str().into()), &mut count);
        // Each value has two numbers.
        run.work.trace.size = count as usize / 2;
        run.work.spend(run.work.trace.size).map(|()| datum)
    })
}

fn part_of<'v>(whole: &'v Value, key: &Value) -> Option<&'v Value> {
    match (whole, key) {
        (Value::Map(entries), Value::Text(key)) => entries.get(key),
        (Value::Map(entries), Value::Number(key)) => entries.get(&key.to_string()),
        (Value::List(items), _) => items.get(position(key, items.len())?),
        _ => None,
    }
}
