//! Words for queries: which rows they choose, and what they make of them.

use proofpress_core::expr::{Datum, Expr, Node, Operator, PerRow, uses_row};
use proofpress_core::value::Type;

use super::parts::{one, place, row_at};
use super::phrase::{Groups, List, Order, Phrase, Rows};
use super::speaker::Speaker;

/// Nothing for a function that takes no rows.
pub fn call(speaker: &mut Speaker, name: &str, arguments: &[Expr], whole: &Expr) -> Option<Phrase> {
    let words = speaker.words;
    let (source, by) = (arguments.first()?, arguments.get(1).map(PerRow::of));
    Some(match (name, by) {
        ("where", Some(test)) => changed(speaker, source, |speaker, rows, row| {
            narrow(speaker, rows, row, test)
        }),
        ("known", _) => changed(speaker, source, |speaker, rows, row| {
            let value =
                by.map(|by| speaker.for_each(by.name, row, |speaker| speaker.noun(by.body).text));
            rows.known
                .extend(value.map(|value| words.say("known", &[("a", &value)])));
        }),
        ("sort", _) => changed(speaker, source, |speaker, rows, row| {
            rows.order = Some(order(speaker, source, row, by))
        }),
        ("reverse", _) => changed(speaker, source, |_, rows, _| match &mut rows.order {
            Some(order) => order.descending ^= true,
            None => rows.phrases.push(words.say("reversed", &[])),
        }),
        ("first", _) => changed(speaker, source, |speaker, rows, _| {
            let count = speaker.operand(&arguments[1], false).text;
            rows.phrases.push(match &rows.order {
                Some(order) => words.two("among.best", &count, &words.end(order, false)),
                None => words.say("among.first", &[("a", &count)]),
            });
        }),
        ("group", Some(by)) => {
            let (rows, row) = rows(speaker, source);
            let order = order(speaker, source, row, Some(by));
            let groups = Some(Groups {
                by: order.by.clone(),
                tests: Vec::new(),
            });
            Phrase::Rows(Rows {
                groups,
                order: Some(order),
                ..rows
            })
        }
        ("each", Some(value)) if value.is_row_itself(value.body) => {
            changed(speaker, source, |_, _, _| {})
        }
        ("each", Some(value)) => {
            let (rows, row) = rows(speaker, source);
            let item = speaker.for_each(value.name, row, |speaker| speaker.noun(value.body));
            let is_column = value.column(value.body).is_some();
            let source = Some(Box::new((
                source.clone(),
                value.name.into(),
                value.body.clone(),
            )));
            Phrase::List(List {
                item,
                rows,
                source,
                is_column,
            })
        }
        ("largest" | "smallest", Some(_)) => {
            let (among, row) = rows(speaker, source);
            let among = Rows {
                order: Some(order(speaker, source, row, by)),
                ..among
            };
            let choice = place(speaker, &among, if name == "largest" { -1 } else { 0 });
            one(speaker, among, Some(choice), whole)
        }
        ("only", _) => match speaker.phrase(source) {
            Phrase::Rows(among) => one(speaker, among, None, whole),
            other => Phrase::Value(words.noun(other)),
        },
        ("pairs", _) => Phrase::Rows(Rows {
            paired: true,
            order: None,
            ..rows(speaker, source).0
        }),
        ("unpivot", _) => {
            let (mut rows, _) = rows(speaker, source);
            let [first, last] = [1, 2].map(|at| speaker.noun(&arguments[at]).text);
            rows.phrases.push(words.two("across", &first, &last));
            Phrase::Rows(rows)
        }
        ("matching", _) => changed(speaker, source, |speaker, rows, _| {
            let what = list(speaker, &arguments[1]).item.text;
            select(speaker, rows, &what, &arguments[2]);
        }),
        _ => return None,
    })
}

/// What a function that sums up goes through.
pub fn list(speaker: &mut Speaker, expression: &Expr) -> List {
    match speaker.phrase(expression) {
        Phrase::List(list) => list,
        other => List {
            item: speaker.list_noun(expression, other),
            rows: Rows::default(),
            source: None,
            is_column: false,
        },
    }
}

/// The rows that a query goes through, and what `row` means in it.
fn rows(speaker: &mut Speaker, expression: &Expr) -> (Rows, Phrase) {
    let phrase = speaker.phrase(expression);
    rows_of(speaker, expression, phrase)
}

fn rows_of(speaker: &Speaker, expression: &Expr, phrase: Phrase) -> (Rows, Phrase) {
    let rows = match phrase {
        Phrase::Rows(rows) => rows,
        Phrase::List(list) => return (list.rows, Phrase::Value(list.item)),
        other => {
            let (name, shape) = (speaker.words.noun(other), speaker.shape(expression));
            let first = shape.and_then(|it| it.rows()?.iter().next());
            if first.is_some_and(|item| item.is_single()) {
                return (Rows::default(), Phrase::Value(name));
            }
            Rows {
                phrases: vec![speaker.words.say("in", &[("a", &name.text)])],
                ..Rows::default()
            }
        }
    };
    let among = Rows {
        groups: rows.groups.clone(),
        paired: rows.paired,
        ..Rows::default()
    };
    (rows, among.each())
}

/// The same kind of thing as `source`, with its rows changed.
fn changed(
    speaker: &mut Speaker,
    source: &Expr,
    change: impl FnOnce(&mut Speaker, &mut Rows, Phrase),
) -> Phrase {
    let phrase = speaker.phrase(source);
    let is_column = matches!(&phrase, Phrase::List(list) if list.is_column);
    let (mut rows, row) = rows_of(speaker, source, phrase);
    change(speaker, &mut rows, row.clone());
    match row {
        Phrase::Value(item) => Phrase::List(List {
            item,
            rows,
            source: None,
            is_column,
        }),
        _ => Phrase::Rows(rows),
    }
}

fn narrow(speaker: &mut Speaker, rows: &mut Rows, row: Phrase, test: PerRow) {
    let is_of_group = rows.groups.is_some();
    speaker.for_each(test.name, row, |speaker| {
        match (&test.body.kind, test.body.children()) {
            (Node::Binary(Operator::Unequal, _), [varying, fixed] | [fixed, varying])
                if !is_of_group
                    && test.column(varying).is_some()
                    && let Some(value) = speaker.value(fixed) =>
            {
                let (words, what) = (speaker.words, speaker.noun(varying).text);
                rows.tests
                    .push(words.two("unequal", &what, &words.value(&value)));
            }
            (Node::Binary(Operator::Equal, _), [varying, fixed] | [fixed, varying])
                if test
                    .column(varying)
                    .is_some_and(|it| !is_of_group || it == "key")
                    && !test.varies(fixed) =>
            {
                let what = speaker.noun(varying).text;
                select(speaker, rows, &what, fixed);
            }
            _ => {
                let statement = speaker.statement(test.body);
                rows.groups
                    .as_mut()
                    .map_or(&mut rows.tests, |groups| &mut groups.tests)
                    .push(statement);
            }
        }
    });
}

/// Narrows rows to those in which `what` equals an expression.
fn select(speaker: &mut Speaker, rows: &mut Rows, what: &str, value: &Expr) {
    let words = speaker.words;
    let typed = (speaker.of.evaluator.is_constant(value))
        .then(|| speaker.shape(value))
        .flatten();
    let noun = speaker.operand(value, false).text;
    match typed.or_else(|| speaker.value(value)) {
        Some(value) => words.select(rows, what, &value),
        None if uses_row(value) && noun == what => {
            rows.phrases.push(words.say("same", &[("a", what)]))
        }
        None => rows.tests.push(words.two("equal", what, &noun)),
    }
}

fn order(speaker: &mut Speaker, source: &Expr, row: Phrase, by: Option<PerRow>) -> Order {
    let Some(by) = by else {
        return Order {
            by: speaker.words.noun(row).text,
            descending: false,
            is_time: false,
        };
    };
    let (value, descending) = match &by.body.kind {
        Node::Negate(inner) => (&**inner, true),
        _ => (by.body, false),
    };
    let first = value.given(&[(by.name, &row_at(speaker, source, 0))]);
    let is_time =
        by.column(value).is_some() && speaker.shape(&first).is_some_and(|it| is_time(&it));
    let by = speaker.for_each(by.name, row, |speaker| speaker.operand(value, false).text);
    Order {
        by,
        descending,
        is_time,
    }
}

pub fn is_time(value: &Datum) -> bool {
    value.is_year() || value.kind() == Type::Date
}
