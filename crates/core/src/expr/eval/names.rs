//! Finds what a name means: the row, a definition, or a verifier's value.

use num_traits::ToPrimitive;

use super::amount::Amount;
use super::datum::Datum;
use super::list::count_within;
use super::run::{Outcome, Run};
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::uses_row;
use crate::expr::{Expr, Failure, Kind, ROW};
use crate::light::IN_BROWSER;
use crate::value::{Value, child_name};

impl Run<'_> {
    pub fn name(&mut self, whole: &Expr, root: &str, steps: &[Expr]) -> Outcome {
        if let Some(row) = self.row.clone().filter(|_| root == ROW) {
            return self.follow(row, root, steps);
        }
        // What is looked up for each row is read as the whole that it is part of.
        if let Some(fixed) = steps.iter().position(|step| self.looping && uses_row(step)) {
            let (fixed, rest) = steps.split_at(fixed);
            let start = self.once(whole, "start", &|run| run.name(whole, root, fixed))?;
            return self.follow(start, root, rest);
        }
        if let Some(bound) = self.evaluator.definitions.get(root) {
            bound.depth.ok_or(Failure::Reported)?;
            let formula = &bound.definition.formula;
            let key = self.key(&formula.expression, "let");
            let start = self.shared(key, &formula.span, &|run| {
                run.passed_on(&formula.expression)
            })?;
            return self.follow(start, root, steps);
        }
        let keys = self.keys(steps)?;
        let name = spell(root, &keys);
        let datum = self.look_up(whole, root, &keys, &name)?;
        self.trace.read(name, &datum);
        Ok(datum)
    }

    /// Counting a verifier's list publishes its length alone, so only that is read.
    pub fn length(&mut self, argument: &Expr) -> Outcome {
        let (root, steps) = match &argument.kind {
            Kind::Name(root, steps) if self.reads_verifier(argument, root) => (root, steps),
            _ => {
                let whole = self.eval(argument)?;
                return self.count(&whole, argument);
            }
        };
        let keys = self.keys(steps)?;
        let name = spell(root, &keys);
        let counted = format!("len({name})");
        let length = match self.frozen(&counted) {
            Some(kept) => kept.into(),
            None => {
                let whole = self.look_up(argument, root, &keys, &name)?;
                self.count(&whole, argument)?
            }
        };
        self.trace.read(counted, &length);
        Ok(length)
    }

    /// The branch that `if` does not take must still name things that exist.
    pub fn refuse_unknown(&self, expression: &Expr) -> Outcome<()> {
        let known = match &expression.kind {
            // With values by name, as in a browser, only the branch that was taken is at hand.
            Kind::Name(root, _) if root != ROW && self.evaluator.frozen.is_none() => {
                let names = self.evaluator.names;
                let defined = self.evaluator.definitions.get(root).is_some();
                (defined || names.table_of(root).is_some() || names.value_of(root).is_some())
                    .then_some(())
                    .ok_or_else(|| self.unknown(expression, root, root))
            }
            Kind::Call(name, _) => super::functions::find(name).map(drop),
            _ => Ok(()),
        };
        self.placed(known.map_err(Failure::from), expression)?;
        (expression.children().iter()).try_for_each(|part| self.refuse_unknown(part))
    }

    pub fn keys(&mut self, steps: &[Expr]) -> Outcome<Vec<Value>> {
        let key = |step: &Expr| match &step.kind {
            Kind::Constant(key) => Ok(key.clone()),
            _ => match self.operand(step)? {
                key if key.is_single() && !key.is_missing() => Ok(key.to_value()),
                other => self.placed(Err(other.expected("a key or an index").into()), step),
            },
        };
        steps.iter().map(key).collect()
    }

    fn reads_verifier(&self, name: &Expr, root: &str) -> bool {
        let row = root == ROW && self.row.is_some();
        let for_each_row = self.looping && uses_row(name);
        !row && !for_each_row && self.evaluator.definitions.get(root).is_none()
    }

    fn count(&mut self, whole: &Datum, argument: &Expr) -> Outcome {
        let length = match (whole.bare(), whole.text()) {
            (_, Some(text)) => text.chars().count(),
            (Datum::Map(entries), _) => entries.len(),
            (single, _) if single.is_single() => {
                let error = Diagnostic::error(format!("{} has no length", single.kind()));
                return self.placed(Err(error.into()), argument);
            }
            (Datum::Group(_), _) => {
                let error = Diagnostic::error("a group has no length");
                return Err(error.hint("count its rows, as in `len(row.rows)`").into());
            }
            _ => self.aggregated(std::slice::from_ref(whole))?.len(),
        };
        self.trace.note(whole, &self.manner);
        Ok(Amount::whole(length).into())
    }

    fn frozen(&self, name: &str) -> Option<&Value> {
        self.evaluator.frozen?.get(name)
    }

    fn look_up(&mut self, whole: &Expr, root: &str, keys: &[Value], name: &str) -> Outcome {
        let Some(kept) = self.evaluator.frozen.and_then(|frozen| frozen.get(name)) else {
            return self.today(whole, root, keys, name);
        };
        // A table that has not changed still knows its units, dates and lines.
        if self.evaluator.names.table_of(root).is_some()
            && let Ok(today) = self.today(whole, root, keys, name)
            && today.to_value() == *kept
        {
            return Ok(today);
        }
        self.converted(&|| format!("kept {name}"), keys, kept)
    }

    fn today(&mut self, whole: &Expr, root: &str, keys: &[Value], name: &str) -> Outcome {
        let (names, steps) = (self.evaluator.names, whole.children());
        if let Some(table) = names.table_of(root) {
            self.trace.size = self.trace.size.max(table.len());
            return self.descend(table.into(), root, keys, 0, steps);
        }
        let found = names.value_of(root);
        let mut value =
            (found.ok_or_else(|| self.unknown(whole, root, name))?).ok_or(Failure::Reported)?;
        let mut done = 0;
        while let Some(part) = keys.get(done).and_then(|key| part_of(value, key)) {
            if matches!(value, Value::Map(_)) {
                self.note_key(&keys[done]);
            }
            (value, done) = (part, done + 1);
        }
        let start = self.converted(&|| spell(root, &keys[..done]), &keys[..done], value)?;
        self.descend(start, root, keys, done, steps)
    }

    /// A large list or map is converted once for the whole site.
    fn converted(&mut self, name: &dyn Fn() -> String, keys: &[Value], value: &Value) -> Outcome {
        let key = match keys {
            [.., Value::Text(key)] => key,
            // A greater number is itself a year, and the key of something else.
            [.., Value::Text(key), Value::Number(index)] if index.magnitude() < 3 => key,
            _ => "",
        };
        if !matches!(value, Value::List(_) | Value::Map(_)) {
            return Ok(Datum::under(key, value));
        }
        self.shared(format!("={}", name()), self.span, &|run| {
            let (datum, mut left) = (Datum::under(key, value), usize::MAX);
            count_within(&datum, &mut left);
            run.trace.size = usize::MAX - left;
            run.spend(run.trace.size).map(|()| datum)
        })
    }

    fn unknown(&self, whole: &Expr, root: &str, name: &str) -> Diagnostic {
        let start = whole.range.start;
        let error = (self.span.part(start..start + root.len())).error(format!(
            "unknown name `{name}`: there is no verifier `{root}`"
        ));
        if IN_BROWSER {
            return error;
        }
        if ["null", "None", "NA", "NaN", "NULL", "nil"].contains(&root) {
            return error.hint("to leave missing values out, write `known(rows, row.name)`");
        }
        let row = self.row.as_ref().or(self.outer_row.as_ref());
        let columns = row.and_then(Datum::entries).unwrap_or_default();
        if let Some((column, _)) = (columns.iter()).find(|(key, _)| key.eq_ignore_ascii_case(root))
        {
            return error.hint(format!(
                "for the column, write `{}`",
                child_name(ROW, column)
            ));
        }
        if root == ROW {
            return error.hint("`row` is each row in turn within a query, as in `d.where(row.n > 0)`, or in a table's column");
        }
        let mut known = self.evaluator.names.verifiers();
        known.extend(self.evaluator.definitions.names());
        let error = error.suggest(root, known.into_iter().chain(row.map(|_| ROW)));
        if error.hints.is_empty() {
            error.hint("declare it in content/site.toml, or write \\{{ to print the braces")
        } else if row.is_some() && self.outer_row.is_some() {
            error.hint(format!("for the text, write \"{root}\""))
        } else {
            error
        }
    }
}

/// A name in its one spelling.
pub(super) fn spell(root: &str, keys: &[Value]) -> String {
    keys.iter().fold(root.to_owned(), |name, key| match key {
        Value::Text(key) => child_name(&name, key),
        index => format!("{name}[{index}]"),
    })
}

/// A negative index counts from the end.
pub(super) fn position(index: &Value, length: usize) -> Option<usize> {
    let Value::Number(index) = index else {
        return None;
    };
    let index = index.as_integer()?.to_isize()?;
    let start = if index < 0 { length } else { 0 };
    start.checked_add_signed(index).filter(|at| *at < length)
}

fn part_of<'v>(whole: &'v Value, key: &Value) -> Option<&'v Value> {
    match (whole, key) {
        (Value::Map(entries), Value::Text(key)) => entries.get(key),
        (Value::Map(entries), Value::Number(key)) => entries.get(&key.to_string()),
        (Value::List(items), _) => items.get(position(key, items.len())?),
        _ => None,
    }
}
