//! Words for arithmetic, and for the functions that give one value.

use proofpress_core::expr::{Expr, INDEX, Node, Operator};
use proofpress_core::value::Value;

use super::comparisons::{self, denial};
use super::phrase::{Noun, Order, Phrase, Rows, as_call, last_step};
use super::queries::{is_time, list};
use super::speaker::Speaker;

/// A constant, a list or an operator.
pub fn operation(speaker: &mut Speaker, expression: &Expr) -> Noun {
    let words = speaker.words;
    match &expression.kind {
        Node::Constant(value) => words.constant(value).into(),
        Node::Negate(inner) if matches!(inner.kind, Node::Constant(_)) => {
            format!("−{}", speaker.noun(inner).text).into()
        }
        Node::Negate(inner) => words
            .say("negated", &[("a", &speaker.operand(inner, false).text)])
            .into(),
        Node::Not(inner) => Noun::from(denial(speaker, inner)).statement(),
        Node::Binary(operator @ (Operator::And | Operator::Or), _) => {
            comparisons::joined(speaker, *operator, expression).statement()
        }
        Node::Binary(operator, sides) if operator.compares() => {
            comparisons::comparison(speaker, *operator, sides).statement()
        }
        Node::Binary(operator, sides) => arithmetic(speaker, *operator, sides, expression),
        _ => speaker
            .supposing(|speaker| operands(speaker, expression.children()))
            .into(),
    }
}

pub fn call(speaker: &mut Speaker, name: &str, arguments: &[Expr]) -> Noun {
    let (words, key) = (speaker.words, ["function.", name].concat());
    match (name, arguments) {
        ("len", [whole]) => count(speaker, whole),
        ("contains", [list, part]) if matches!(list.kind, Node::List(_)) => {
            let part = speaker.operand(part, false).text;
            let items = speaker.supposing(|speaker| {
                Vec::from_iter(
                    list.children()
                        .iter()
                        .map(|it| speaker.operand(it, false).text),
                )
            });
            let any = items.into_iter().reduce(|a, b| words.two("or", &a, &b));
            Noun::from(words.two("equal", &part, &any.unwrap_or_default())).statement()
        }
        ("number", [value]) => speaker.noun(value),
        ("if", [test, a, b]) => choice(speaker, test, [a, b]),
        ("sum" | "mean" | "median" | "min" | "max" | "sd" | "all" | "any", [items]) => {
            summary(speaker, name, items)
        }
        ("sum" | "mean" | "median" | "min" | "max" | "sd" | "all" | "any", several) => words
            .say(&key, &[("a", &operands(speaker, several))])
            .into(),
        ("change" | "cor" | "days", [a, b]) => {
            let [a, b] = [a, b].map(|it| speaker.operand(it, false));
            words.of_both(&key, [&a, &b], "then-phrase")
        }
        ("rank", [own, all]) => {
            let [own, all] = [own, all].map(|it| speaker.operand(it, false));
            // A row's cell has a rank in its own column, which need not be named again.
            let is_column = own
                .parts
                .as_ref()
                .is_some_and(|[name, _]| *name == all.text);
            let key = if is_column { key + ".column" } else { key };
            words.two(&key, &own.text, &all.text).into()
        }
        _ => {
            // "a divided by b, rounded down" is read from the left, as arithmetic is.
            let follows = ["round", "floor", "ceil", "abs"].contains(&name);
            let mut nouns = arguments.iter().map(|it| speaker.operand(it, follows).text);
            let [a, b, c] = [(); 3].map(|()| nouns.next().unwrap_or_default());
            let key = if name == "round" && (b.is_empty() || b == "0") {
                key + ".whole"
            } else {
                key
            };
            let text = words.say(&key, &[("a", &a), ("b", &b), ("c", &c)]);
            let statement = ["approx", "contains"].contains(&name);
            Noun {
                text,
                compound: statement || follows,
                statement,
                parts: None,
            }
        }
    }
}

fn operands(speaker: &mut Speaker, items: &[Expr]) -> String {
    let nouns: Vec<String> = items
        .iter()
        .map(|item| speaker.operand(item, false).text)
        .collect();
    speaker.words.listed(&nouns)
}

/// Arithmetic is read from the left, so that only what stands on the right needs a step of its own.
fn arithmetic(speaker: &mut Speaker, operator: Operator, sides: &[Expr; 2], whole: &Expr) -> Noun {
    let words = speaker.words;
    if let Some(other) = comparisons::doubled(whole) {
        return words
            .say("twice", &[("a", &speaker.operand(other, false).text)])
            .into();
    }
    let chains =
        !matches!(operator, Operator::Remainder | Operator::Power) && speaker.rows.is_empty();
    let repeats = matches!(&sides[0].kind, Node::Binary(own @ (Operator::Add | Operator::Multiply), _) if *own == operator);
    let (left, right) = (
        speaker.operand(&sides[0], chains || repeats),
        speaker.operand(&sides[1], false),
    );
    let is_printed_share = *whole == speaker.of.formula.expression
        && speaker
            .of
            .formula
            .filters
            .iter()
            .any(|it| it.name == "percent");
    let is_share = operator == Operator::Divide
        && (is_printed_share || is_part(sides))
        && !speaker.of.evaluator.is_constant(&sides[1]);
    let key = if is_share { "share" } else { key(operator) };
    let is_chain = left.compound && !repeats;
    let both = words.of_both(key, [&left, &right], "both");
    if both.parts.is_some() && !is_chain {
        return both.compound();
    }
    let needs_pause = is_share
        || is_chain
        || left.text.split(' ').nth(5).is_some()
        || as_call(&sides[0]).is_some_and(|(name, _)| name != INDEX);
    let left = if needs_pause && chains {
        words.say("then", &[("a", &left.text)])
    } else {
        left.text
    };
    Noun::from(words.two(key, &left, &right.text)).compound()
}

/// Whether the first is some of what the second totals: the same column, of fewer rows.
fn is_part([part, all]: &[Expr; 2]) -> bool {
    let column = |of: &Expr| last_step(of).map(|(_, key)| key.clone());
    match (as_call(part), as_call(all)) {
        (Some(("sum", [part])), Some(("sum", [all]))) => {
            column(part).is_some() && column(part) == column(all) && is_whole(all)
        }
        (Some(("len", [part])), Some(("len", [all]))) => {
            matches!(as_call(part), Some(("where", [rows, _])) if rows == all)
        }
        _ => false,
    }
}

fn is_whole(column: &Expr) -> bool {
    matches!(&column.kind, Node::Name(_, steps) if steps.len() == 1)
}

fn count(speaker: &mut Speaker, whole: &Expr) -> Noun {
    let words = speaker.words;
    if let Some(("distinct", [values])) = as_call(whole) {
        let values = list(speaker, values);
        return words
            .say("count.different", &[("a", &words.items(&values))])
            .into();
    }
    match speaker.phrase(whole) {
        Phrase::Rows(mut rows) => {
            rows.tests.append(&mut rows.known);
            let noun = match rows.groups.take() {
                Some(groups) => {
                    rows.tests.extend(groups.tests);
                    words.say("count.different", &[("a", &groups.by)])
                }
                None => words.say("count.rows", &[]),
            };
            match words.of_rows(&noun, &rows) {
                all if all.parts.is_none() => words.say("in-all", &[("a", &all.text)]).into(),
                some => some,
            }
        }
        Phrase::List(list) if list.is_column && list.rows.is_described() => {
            words.of_rows(&words.say("count.rows", &[]), &list.rows)
        }
        Phrase::List(list) => words.of_rows(
            &words.say("count.of", &[("a", &list.item.text)]),
            &list.rows,
        ),
        other => words
            .say(
                "function.len",
                &[("a", &speaker.list_noun(whole, other).text)],
            )
            .into(),
    }
}

fn summary(speaker: &mut Speaker, name: &str, items: &Expr) -> Noun {
    let (words, key) = (speaker.words, ["function.", name].concat());
    let list = list(speaker, items);
    let (item, rows) = (&list.item, &list.rows);
    let of_rows = |text: String| match item.compound && rows.groups.is_none() {
        true => words
            .say("by-row", &[("a", &words.within(&text, rows))])
            .into(),
        false => words.of_rows(&text, rows),
    };
    match name {
        "all" | "any" => {
            let test = if item.statement {
                item.text.clone()
            } else {
                words.say("true", &[("a", &item.text)])
            };
            let one = rows
                .groups
                .as_ref()
                .map_or_else(|| words.say("a-row", &[]), |groups| groups.by.clone());
            let rows = Rows {
                groups: None,
                ..rows.clone()
            };
            Noun::from(words.within(&words.two(name, &test, &one), &rows)).statement()
        }
        "min" | "max" if !item.compound && (list.is_column || rows.groups.is_some()) => {
            let first = speaker.shape(items).and_then(|it| it.rows()?.iter().next());
            let order = Order {
                by: item.text.clone(),
                descending: false,
                is_time: first.is_some_and(|it| is_time(&it)),
            };
            let mut rows = rows.clone();
            rows.phrases.extend(
                rows.groups
                    .take()
                    .map(|groups| words.say("for-any", &[("a", &groups.by)])),
            );
            words
                .within(
                    &words.say("the", &[("a", &words.end(&order, name == "max"))]),
                    &rows,
                )
                .into()
        }
        _ if list.is_column && words.has(&format!("{key}.column")) => {
            of_rows(words.say(&format!("{key}.column"), &[("a", &item.text)]))
        }
        _ => of_rows(words.say(&key, &[("a", &item.text)])),
    }
}

/// Where readers may know which way the test went, only that way is told.
fn choice(speaker: &mut Speaker, test: &Expr, branches: [&Expr; 2]) -> Noun {
    let (words, outcome) = (speaker.words, speaker.value(test).map(|it| it.to_value()));
    let statement = if outcome == Some(Value::Bool(false)) {
        denial(speaker, test)
    } else {
        speaker.statement(test)
    };
    let branch = |speaker: &mut Speaker, at: usize| match &branches[at].kind {
        Node::Constant(Value::Text(text)) if !text.is_empty() => words.say("name", &[("a", text)]),
        _ => speaker.operand(branches[at], false).text,
    };
    let text = match outcome {
        Some(Value::Bool(holds)) => {
            words.two("since", &branch(speaker, usize::from(!holds)), &statement)
        }
        _ => {
            let [a, b] = speaker.supposing(|speaker| [0, 1].map(|at| branch(speaker, at)));
            words.say("function.if", &[("a", &statement), ("b", &a), ("c", &b)])
        }
    };
    Noun::from(text).compound()
}

pub fn key(operator: Operator) -> &'static str {
    match operator {
        Operator::Or => "or",
        Operator::And => "and",
        Operator::Equal => "equal",
        Operator::Unequal => "unequal",
        Operator::Less => "less",
        Operator::AtMost => "at-most",
        Operator::Greater => "greater",
        Operator::AtLeast => "at-least",
        Operator::Add => "plus",
        Operator::Subtract => "minus",
        Operator::Multiply => "times",
        Operator::Divide => "divided",
        Operator::Remainder => "remainder",
        Operator::Power => "power",
    }
}
