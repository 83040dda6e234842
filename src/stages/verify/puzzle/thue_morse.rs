//! Taking turns in Thue–Morse order, where the parity of a turn's binary digits says whose it is.

use num_bigint::BigUint;

use super::Explained;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::value::Value;
use proofpress_markup::tree::Node;

/// A split lists every number with this many binary digits or fewer.
const MAX_DIGITS: usize = 12;

const ORDER: &str = "A has each turn whose number, counted from zero, has an even count of ones in binary; B has the rest.";

/// `shares.NAME = [8, 4, 2, 1]`: what each of two players gets by taking these in turn.
pub fn share(node: &Node) -> Result<Value, Diagnostic> {
    let items: Vec<_> = node
        .list()?
        .iter()
        .map(Node::count)
        .collect::<Result<_, _>>()?;
    let total = |takes: fn(usize) -> bool| -> BigUint {
        items
            .iter()
            .enumerate()
            .filter(|&(turn, _)| takes(turn))
            .map(|(_, &item)| item)
            .sum()
    };
    let fairer = "The sum of the items that this player takes in Thue–Morse order.";
    let alternate = "The sum of the items that this player takes when turns simply alternate.";
    Ok(Explained::default()
        .with(
            "items",
            items.clone(),
            "The items as the site's settings give them.",
        )
        .with("order", order(items.len()), ORDER)
        .with("a", total(is_a), fairer)
        .with("b", total(|turn| !is_a(turn)), fairer)
        .with("alternating_a", total(|turn| turn % 2 == 0), alternate)
        .with("alternating_b", total(|turn| turn % 2 == 1), alternate)
        .into())
}

/// `splits.NAME = 3`: the numbers below 2³, dealt out, and the sums of their powers.
pub fn split(node: &Node) -> Result<Value, Diagnostic> {
    let digits = node.count()?;
    if !(1..=MAX_DIGITS).contains(&digits) {
        let message = format!("a split takes from 1 to {MAX_DIGITS} binary digits");
        return Err(node
            .span
            .error(message)
            .hint("3 deals out the numbers from 0 to 7"));
    }
    let count = 1usize << digits;
    let (a, b): (Vec<_>, Vec<_>) = (0..count).partition(|&number| is_a(number));
    let sum = |hand: &[usize], degree| -> BigUint {
        hand.iter()
            .map(|&number| BigUint::from(number).pow(degree))
            .sum()
    };
    let sums: Vec<_> = (0..=digits as u32)
        .map(|degree| (sum(&a, degree), sum(&b, degree)))
        .collect();
    let agreeing = sums.iter().take_while(|(a, b)| a == b).count();

    let summed =
        "Each number in the player's hand was raised to this power, and the results were added.";
    let rows = sums.into_iter().enumerate().map(|(degree, (a, b))| {
        Explained::default()
            .with(
                "degree",
                degree,
                "The power to which the numbers are raised.",
            )
            .with("a", a, summed)
            .with("b", b, summed)
    });
    Ok(Explained::default()
        .with(
            "digits",
            digits,
            "The number of binary digits, as the site's settings give it.",
        )
        .with("count", count, "Two to the power of the number of digits.")
        .with(
            "highest",
            count - 1,
            "The highest number with that many binary digits.",
        )
        .with("order", order(count), ORDER)
        .with("a", a, ORDER)
        .with("b", b, ORDER)
        .with("sums", Value::list(rows), summed)
        .with(
            "first_unequal",
            agreeing,
            "The lowest power at which the two players' sums differ.",
        )
        .into())
}

fn is_a(turn: usize) -> bool {
    turn.count_ones().is_multiple_of(2)
}

fn order(turns: usize) -> String {
    (0..turns)
        .map(|turn| if is_a(turn) { 'A' } else { 'B' })
        .collect()
}
