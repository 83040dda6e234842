//! Words for arithmetic, comparisons, and the functions that give one value.

use proofpress_core::expr::{Expr, INDEX, Node, Operator};
use proofpress_core::value::Value;

use super::phrase::{Noun, Order, Phrase, Rows, as_call, as_index, last_step, made};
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
        Node::Not(inner) => Noun::statement(denial(speaker, inner)),
        Node::Binary(operator @ (Operator::And | Operator::Or), sides) => {
            let [a, b] = [0, 1].map(|at| match &sides[at].kind {
                Node::Binary(other @ (Operator::And | Operator::Or), _) if other != operator => {
                    words.say("holds", &[("a", &speaker.operand(&sides[at], false).text)])
                }
                _ => speaker.statement(&sides[at]),
            });
            Noun::statement(words.two(key(*operator), &a, &b))
        }
        Node::Binary(operator, sides) if operator.compares() => {
            let [a, b] = [0, 1].map(|at| speaker.operand(&sides[at], is_simple(&sides[at])).text);
            Noun::statement(words.two(key(*operator), &a, &b))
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
            Noun::statement(words.two("equal", &part, &any.unwrap_or_default()))
        }
        ("number", [value]) => speaker.noun(value),
        ("if", [test, a, b]) => choice(speaker, test, [a, b]),
        ("sum" | "mean" | "median" | "min" | "max" | "sd" | "all" | "any", [items]) => {
            summary(speaker, name, items)
        }
        ("sum" | "mean" | "median" | "min" | "max" | "sd" | "all" | "any", several) => words
            .say(&key, &[("a", &operands(speaker, several))])
            .into(),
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

/// What is the case when a value is false.
fn denial(speaker: &mut Speaker, test: &Expr) -> String {
    use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    let opposites = [(Equal, Unequal), (Less, AtLeast), (Greater, AtMost)]
        .into_iter()
        .flat_map(|(a, b)| [(a, b), (b, a)]);
    let words = speaker.words;
    let is_statement = !matches!(test.kind, Node::Name(..));
    match &test.kind {
        Node::Binary(operator, sides)
            if let Some((_, opposite)) = opposites.clone().find(|(own, _)| own == operator) =>
        {
            speaker.statement(&made(Node::Binary(opposite, sides.clone())))
        }
        _ if is_statement => words.say("not", &[("a", &speaker.statement(test))]),
        _ => words.say("false", &[("a", &speaker.operand(test, false).text)]),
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
    if let Some(two) = sides
        .iter()
        .position(|side| operator == Operator::Multiply && as_index(side) == Some(2))
    {
        let other = &sides[1 - two];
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
    // Rows that both are of are named once.
    if let (Some([a, rows]), Some([b, same])) = (&left.parts, &right.parts)
        && rows == same
    {
        return Noun::compound(words.two("both", &words.two(key, a, b), rows));
    }
    let needs_pause = is_share
        || (left.compound && !repeats)
        || left.text.split(' ').nth(5).is_some()
        || as_call(&sides[0]).is_some_and(|(name, _)| name != INDEX);
    let left = if needs_pause && chains {
        words.say("then", &[("a", &left.text)])
    } else {
        left.text
    };
    Noun::compound(words.two(key, &left, &right.text))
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

/// One operator on two plain values can stand within a comparison.
fn is_simple(side: &Expr) -> bool {
    let is_plain = |part: &Expr| matches!(part.kind, Node::Name(..) | Node::Constant(_));
    matches!(&side.kind, Node::Binary(operator, sides) if !operator.compares() && sides.iter().all(is_plain))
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
            words.of_rows(&noun, &rows)
        }
        Phrase::List(list) if list.is_column && list.rows.is_described() => {
            words.of_rows(&words.say("count.rows", &[]), &list.rows)
        }
        Phrase::List(list) => words.of_rows(
            &words.say("count.of", &[("a", &list.item.text)]),
            &list.rows,
        ),
        other => words
            .say("function.len", &[("a", &words.noun(other).text)])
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
            Noun::statement(words.within(&words.two(name, &test, &one), &rows))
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
    Noun::compound(match outcome {
        Some(Value::Bool(holds)) => {
            words.two("since", &branch(speaker, usize::from(!holds)), &statement)
        }
        _ => {
            let [a, b] = speaker.supposing(|speaker| [0, 1].map(|at| branch(speaker, at)));
            words.say("function.if", &[("a", &statement), ("b", &a), ("c", &b)])
        }
    })
}

fn key(operator: Operator) -> &'static str {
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
