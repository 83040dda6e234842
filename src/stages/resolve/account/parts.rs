//! Words for a part of something: one row or group, a column, or a cell.

use proofpress_core::expr::{Datum, Expr, Node, ROW};
use proofpress_core::table::Cell;
use proofpress_core::value::Value;

use super::phrase::{Groups, List, Phrase, Row, Rows, as_index, constant, made};
use super::speaker::Speaker;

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
                among.each()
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
            among.each()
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
            let row = row_at(speaker, &rows, index);
            if speaker.of.is_point && *result == speaker.of.formula.expression {
                speaker.point = Some(row.clone());
            }
            speaker.phrase(&value.given(&[(&name, &row)]))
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

/// How a row is chosen by its place.
pub fn place(speaker: &Speaker, among: &Rows, index: i64) -> String {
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
pub fn one(speaker: &Speaker, among: Rows, choice: Option<String>, expression: &Expr) -> Phrase {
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
        (None, Some(row)) => own_row(speaker, &row, expression),
        _ => None,
    };
    Phrase::Row(Row {
        among,
        choice,
        named,
    })
}

/// A row by a cell that tells it from all others, or as the one in which the claim is printed.
fn own_row(speaker: &Speaker, row: &Datum, expression: &Expr) -> Option<Rows> {
    let here = |key| Rows {
        phrases: vec![speaker.words.say(key, &[])],
        ..Rows::default()
    };
    let point = (speaker.point.as_ref() == Some(expression)).then(|| here("this-point"));
    let (Datum::Row(table, at), of) = (row, speaker.of) else {
        return point;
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
    is_own.then(|| here("this-row")).or(point)
}

fn cell(speaker: &Speaker, row: Row, name: &str) -> Phrase {
    let words = speaker.words;
    match (&row.among.groups, name) {
        (_, "before" | "after") if row.among.paired => {
            let mut among = words.rows_of(&row);
            among
                .phrases
                .insert(0, words.say(&["pair.", name].concat(), &[]));
            among.each()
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
        && matches!(speaker.shape(rows), Some(Datum::Keyed(table)) if std::iter::once(&table).chain(&table.summaries).any(|it| it.row_named(key).is_some()))
}

/// An expression for one row. Those of a map or a keyed table have places only in a list of them.
pub fn row_at(speaker: &Speaker, rows: &Expr, index: i64) -> Expr {
    let listed = || {
        made(Node::Call(
            "each".into(),
            vec![rows.clone(), made(Node::Name(ROW.into(), Vec::new()))],
        ))
    };
    match speaker.shape(rows) {
        Some(Datum::Keyed(_) | Datum::Map(_)) => listed().indexed(&[constant(index)]),
        _ => rows.indexed(&[constant(index)]),
    }
}
