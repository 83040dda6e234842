//! Words for comparisons, and for tests that are made of several.

use proofpress_core::expr::{Expr, Node, Operator};

use super::phrase::{Noun, as_call, as_index, made};
use super::speaker::Speaker;
use super::values::key;

/// By the orders that each allows, which are the bits of its place: less, equal and greater.
const RELATIONS: [Option<Operator>; 8] = [
    None,
    Some(Operator::Less),
    Some(Operator::Equal),
    Some(Operator::AtMost),
    Some(Operator::Greater),
    Some(Operator::Unequal),
    Some(Operator::AtLeast),
    None,
];
const ANY_ORDER: usize = RELATIONS.len() - 1;

pub fn comparison(speaker: &mut Speaker, operator: Operator, sides: &[Expr; 2]) -> Noun {
    let words = speaker.words;
    // "Twice a is less than b" is how a formula says that a is less than half of b.
    if let Some(half) = doubled(&sides[0]).filter(|_| !speaker.of.evaluator.is_constant(&sides[1]))
    {
        let [a, b] = [half, &sides[1]].map(|side| speaker.operand(side, false).text);
        return words
            .two(key(operator), &a, &words.say("half", &[("a", &b)]))
            .into();
    }
    let [a, b] = [0, 1].map(|at| speaker.operand(&sides[at], is_simple(&sides[at])));
    // `x == sort(x)` says that x is in order.
    let is_sorted =
        |key: &&str| operator == Operator::Equal && b.text == words.say(key, &[("a", &a.text)]);
    if let Some(order) = ["rising", "falling"].into_iter().find(is_sorted) {
        return words
            .say(&[order, ".is"].concat(), &[("a", &a.text)])
            .into();
    }
    let counts = as_call(&sides[0]).is_some_and(|(name, _)| name == "len");
    let rows =
        (a.parts.as_ref()).filter(|[noun, _]| counts && *noun == words.say("count.rows", &[]));
    match (rows, operator, as_index(&sides[1])) {
        (Some([_, rows]), Operator::Greater | Operator::Unequal, Some(0)) => {
            words.say("some-row", &[("a", rows)]).into()
        }
        (Some([_, rows]), Operator::Equal | Operator::AtMost, Some(0)) => {
            words.say("no-row", &[("a", rows)]).into()
        }
        _ => words.of_both(key(operator), [&a, &b], "both"),
    }
}

/// `and` or `or`.
pub fn joined(speaker: &mut Speaker, operator: Operator, whole: &Expr) -> Noun {
    let words = speaker.words;
    let tests = match operator {
        Operator::And => parts(whole),
        _ => whole.children().into(),
    };
    let statements = tests.iter().map(|test| match &test.kind {
        Node::Binary(other @ (Operator::And | Operator::Or), _) if *other != operator => {
            words.say("holds", &[("a", &speaker.operand(test, false).text)])
        }
        _ => speaker.statement(test),
    });
    let text = statements.reduce(|a, b| words.two(key(operator), &a, &b));
    text.unwrap_or_default().into()
}

/// What is the case when a value is false.
pub fn denial(speaker: &mut Speaker, test: &Expr) -> String {
    let words = speaker.words;
    match relation(test).and_then(|(orders, sides)| related(ANY_ORDER ^ orders, sides)) {
        Some(opposite) => speaker.statement(&opposite),
        None if matches!(test.kind, Node::Name(..)) => {
            words.say("false", &[("a", &speaker.operand(test, false).text)])
        }
        None => words.say("not", &[("a", &speaker.statement(test))]),
    }
}

/// The tests that `and` joins. Two of the same values are one, since an `else` denies the tests before it.
pub fn parts(whole: &Expr) -> Vec<Expr> {
    let Node::Binary(Operator::And, sides) = &whole.kind else {
        return vec![whole.clone()];
    };
    let mut all = parts(&sides[0]);
    for test in parts(&sides[1]) {
        let both = all.last().and_then(relation).zip(relation(&test));
        let both = both.filter(|((_, ours), (_, theirs))| ours == theirs);
        match both.and_then(|((ours, sides), (theirs, _))| related(ours & theirs, sides)) {
            Some(one) => drop(all.splice(all.len() - 1.., [one])),
            None => all.push(test),
        }
    }
    all
}

/// The orders in which a test allows its two values to stand.
fn relation(test: &Expr) -> Option<(usize, &[Expr; 2])> {
    match &test.kind {
        Node::Not(inner) => relation(inner).map(|(orders, sides)| (ANY_ORDER ^ orders, sides)),
        Node::Binary(operator, sides) => Some((
            RELATIONS.iter().position(|it| *it == Some(*operator))?,
            sides,
        )),
        _ => None,
    }
}

fn related(orders: usize, sides: &[Expr; 2]) -> Option<Expr> {
    Some(made(Node::Binary(RELATIONS[orders]?, sides.clone().into())))
}

/// What a product multiplies by two.
pub fn doubled(product: &Expr) -> Option<&Expr> {
    match (&product.kind, product.children()) {
        (Node::Binary(Operator::Multiply, _), [two, other] | [other, two])
            if as_index(two) == Some(2) =>
        {
            Some(other)
        }
        _ => None,
    }
}

/// One operator on plain values can stand within a comparison.
fn is_simple(side: &Expr) -> bool {
    let is_plain = |part: &Expr| matches!(part.kind, Node::Name(..) | Node::Constant(_));
    let Node::Binary(operator, sides) = &side.kind else {
        return false;
    };
    let repeats = matches!(
        (operator, &sides[0].kind),
        (Operator::Add, Node::Binary(Operator::Add, _))
    );
    !operator.compares()
        && is_plain(&sides[1])
        && (is_plain(&sides[0]) || (repeats && is_simple(&sides[0])))
}
