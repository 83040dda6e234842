//! Words for queries: which rows they choose, and what they make of them.

use proofpress_core::expr::{Datum, Expr, Node, Operator, PerRow, ROW, uses_row};
use proofpress_core::table::Cell;
use proofpress_core::value::{Type, Value};

use super::phrase::{Groups, List, Order, Phrase, Row, Rows, as_index, constant, made};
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

/// The part of `whole` that a key leads to. `result` is the two together.
pub fn part(speaker: &mut Speaker, whole: &Expr, key: &Expr, result: &Expr) -> Phrase {
    let (words, index) = (speaker.words, as_index(key));
    let of = speaker.phrase(whole);
    let typed = match &key.kind {
        Node::Constant(typed) => Some(typed.clone()),
        _ => index.map(Value::from),
    };
    let Some(typed) = typed.or_else(|| Some(speaker.value(key)?.to_value())) else {
        let key = speaker.operand(key, false).text;
        return match of {
            Phrase::Rows(mut among) if matches!(speaker.shape(whole), Some(Datum::Keyed(_))) => {
                among.phrases.push(words.say("for-that", &[("a", &key)]));
                Phrase::Row(Row {
                    among,
                    choice: None,
                    named: None,
                })
            }
            Phrase::Row(row) => words
                .in_row(&words.say("column", &[("a", &key)]), &row)
                .into(),
            other => words.two("entry", &key, &words.noun(other).text).into(),
        };
    };
    let name = typed.to_string();
    let index = name
        .parse::<i64>()
        .ok()
        .filter(|_| matches!(typed, Value::Number(_)));
    match (of, index) {
        (Phrase::Path(root, keys), _) => speaker.path(&root, [keys, vec![typed]].concat()),
        (Phrase::Rows(mut among), _) if names_row(speaker, whole, &name) => {
            among.keys.push(name);
            Phrase::Row(Row {
                among,
                choice: None,
                named: None,
            })
        }
        (Phrase::Rows(among), Some(index)) => {
            let choice = place(speaker, &among, index);
            one(speaker, among, Some(choice), result)
        }
        (Phrase::Rows(rows), None) => {
            let item = match (&rows.groups, &*name) {
                (Some(groups), "key") => groups.by.clone(),
                _ => words.quoted(&name),
            };
            let rows = Rows {
                groups: None,
                ..rows
            };
            let cell = made(Node::Name(ROW.into(), vec![constant(typed)]));
            let source = Some(Box::new((whole.clone(), ROW.into(), cell)));
            Phrase::List(List {
                item: item.into(),
                rows,
                source,
                is_column: true,
            })
        }
        (Phrase::Row(row), _) => cell(speaker, row, &name),
        (
            Phrase::List(List {
                source: Some(source),
                ..
            }),
            Some(index),
        ) => {
            let (rows, name, value) = *source;
            speaker.phrase(&value.given(&[(&name, &rows.indexed(&[constant(index)]))]))
        }
        (Phrase::List(list), Some(index))
            if list
                .rows
                .order
                .as_ref()
                .is_some_and(|order| order.by == list.item.text) =>
        {
            let groups = Some(Groups {
                by: list.item.text,
                tests: Vec::new(),
            });
            words
                .within(
                    &place(
                        speaker,
                        &Rows {
                            groups,
                            ..list.rows.clone()
                        },
                        index,
                    ),
                    &list.rows,
                )
                .into()
        }
        (Phrase::List(list), Some(index)) => {
            let choice = Some(place(speaker, &list.rows, index));
            words
                .in_row(
                    &list.item.text,
                    &Row {
                        among: list.rows,
                        choice,
                        named: None,
                    },
                )
                .into()
        }
        (other, _) => words
            .two("of", &words.quoted(&name), &words.noun(other).text)
            .into(),
    }
}

/// The row of a page that was made from one.
pub fn page_row(speaker: &Speaker, row: Phrase, name: &str) -> Phrase {
    let this = speaker.words.say("this", &[("a", &name.replace('_', " "))]);
    let named = Rows {
        keys: vec![this],
        ..Rows::default()
    };
    match row {
        Phrase::Row(row) if row.among.groups.is_some() => Phrase::Row(row),
        _ => Phrase::Row(Row {
            among: Rows::default(),
            choice: None,
            named: Some(named),
        }),
    }
}

/// What a function that sums up goes through.
pub fn list(speaker: &mut Speaker, expression: &Expr) -> List {
    match speaker.phrase(expression) {
        Phrase::List(list) => list,
        other => List {
            item: speaker.words.noun(other),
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
    (
        rows,
        Phrase::Row(Row {
            among,
            choice: None,
            named: None,
        }),
    )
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
    let first = value.given(&[(by.name, &source.indexed(&[constant(0)]))]);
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

/// How a row is chosen by its place.
fn place(speaker: &Speaker, among: &Rows, index: i64) -> String {
    let (words, last) = (speaker.words, index < 0);
    let number = words.count(if last {
        index.unsigned_abs()
    } else {
        index as u64 + 1
    } as usize);
    let noun = among
        .groups
        .as_ref()
        .map_or_else(|| words.say("a-row", &[]), |groups| groups.by.clone());
    let Some(order) = &among.order else {
        return match index {
            0 => words.say("place.first", &[]),
            -1 => words.say("place.last", &[]),
            _ => words.say(
                if last { "place.from-end" } else { "place" },
                &[("a", &number)],
            ),
        };
    };
    let end = words.end(order, last);
    match (index, order.by == noun) {
        (0 | -1, true) if order.is_time => words.say("the", &[("a", &end)]),
        (_, true) => {
            let key = if order.descending == last {
                "place.in-order"
            } else {
                "place.in-reverse"
            };
            words.two(key, &noun, &number)
        }
        (0 | -1, false) => words.two("with", &noun, &end),
        _ => words.say("place.by", &[("a", &noun), ("b", &number), ("c", &end)]),
    }
}

/// One row or group, by its key or its label where readers may know that.
fn one(speaker: &Speaker, among: Rows, choice: Option<String>, expression: &Expr) -> Phrase {
    let words = speaker.words;
    let named = match (
        &among.groups,
        choice.as_ref().and_then(|_| speaker.shape(expression)),
    ) {
        (Some(groups), _) if choice.is_some() || !groups.tests.is_empty() => speaker
            .value(&expression.indexed(&[constant("key")]))
            .map(|key| {
                let mut rows = Rows {
                    groups: None,
                    ..among.clone()
                };
                words.select(&mut rows, &groups.by, &key);
                rows
            }),
        (None, Some(row)) => own_row(speaker, &row),
        _ => None,
    };
    Phrase::Row(Row {
        among,
        choice,
        named,
    })
}

/// A row by a cell that tells it from all others, or as the one in which the claim is printed.
fn own_row(speaker: &Speaker, row: &Datum) -> Option<Rows> {
    let (Datum::Row(table, at), of) = (row, speaker.of) else {
        return None;
    };
    let read = (of.reads.tables.iter()).find(|it| std::sync::Arc::ptr_eq(&it.table, table));
    let label = |(column, cells): (usize, &proofpress_core::table::Column)| {
        let is_unique = cells.typed()?.distinct.len() == table.len();
        // A label that is itself the figure would explain nothing.
        let is_public = of.is_whole || read?.read.contains(*at, column);
        match table.cell(*at, column) {
            Cell::Text(label) if is_unique && is_public && !read?.counted.contains(*at, column) => {
                Some(label.to_owned())
            }
            _ => None,
        }
    };
    let label = (of.is_open && !speaker.hypothetical)
        .then(|| table.columns.iter().enumerate().find_map(label));
    if let Some(label) = label.flatten() {
        return Some(Rows {
            keys: vec![label],
            ..Rows::default()
        });
    }
    let is_own = matches!(&of.evaluator.row, Some(Datum::Row(own, row)) if std::sync::Arc::ptr_eq(own, table) && row == at);
    is_own.then(|| Rows {
        phrases: vec![speaker.words.say("this-row", &[])],
        ..Rows::default()
    })
}

fn cell(speaker: &Speaker, row: Row, name: &str) -> Phrase {
    let words = speaker.words;
    match (&row.among.groups, name) {
        (_, "before" | "after") if row.among.paired => {
            let mut among = words.rows_of(&row);
            among
                .phrases
                .insert(0, words.say(&["pair.", name].concat(), &[]));
            Phrase::Row(Row {
                among,
                choice: None,
                named: None,
            })
        }
        (Some(_), "rows") => Phrase::Rows(words.rows_of(&row)),
        (Some(groups), "key") => {
            // Where the groups only stand in the order of their keys, a place among them says nothing.
            let is_by_key = (row.among.order.as_ref())
                .is_some_and(|order| order.by == groups.by && !order.is_time);
            let key = match &row.choice {
                Some(_) if is_by_key => words.say("one-of", &[("a", &groups.by)]),
                choice => choice.clone().unwrap_or(groups.by.clone()),
            };
            words
                .within(
                    &key,
                    &Rows {
                        groups: None,
                        ..row.among
                    },
                )
                .into()
        }
        _ => Phrase::Value(words.of_rows(&words.quoted(name), &words.rows_of(&row))),
    }
}

/// Whether this key picks a row of a keyed table, and not a column.
fn names_row(speaker: &Speaker, rows: &Expr, key: &str) -> bool {
    matches!(rows.kind, Node::Name(..))
        && matches!(speaker.shape(rows), Some(Datum::Keyed(table)) if table.row_named(key).is_some())
}
