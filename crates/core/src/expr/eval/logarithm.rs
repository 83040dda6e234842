//! Logarithms and powers of e, between two exact bounds.
//!
//! Each series runs on integers with [`GUARD`] bits to spare. Its error stays far below [`SLACK`], which is then allowed on both sides.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::amount::Amount;
use super::dimension::Dimension;
use crate::diagnostic::Diagnostic;
use crate::expr::Operator;
use crate::value::Number;

const GUARD: usize = 64;
/// As a power of two. A series has under 2¹³ terms that lose a few units each, and is multiplied by less than 2¹⁹.
const SLACK: usize = 40;
/// Beyond this, a power of e has more digits than a fraction may.
const LARGEST_POWER: i32 = 2_000;

type Bounds = fn(&BigRational, usize) -> [BigInt; 2];

pub(super) fn ln(of: &Amount, precision: usize) -> Result<Amount, Diagnostic> {
    if !of.low.ratio().is_positive() {
        return Err(Diagnostic::error(
            "only a number above zero has a logarithm",
        ));
    }
    Ok(match of.integer() {
        Some(one) if one.is_one() => Amount::whole(0),
        _ => rising(of, precision, ln_bounds),
    })
}

pub(super) fn log10(of: &Amount, precision: usize) -> Result<Amount, Diagnostic> {
    let power = of.low.magnitude();
    if of.high.is_none() && Number::integer(1).shift(power) == of.low {
        return Ok(Amount::whole(power));
    }
    ln(of, precision)?.apply(
        Operator::Divide,
        &ln(&Amount::whole(10), precision)?,
        precision,
    )
}

pub(super) fn exp(of: &Amount, precision: usize) -> Result<Amount, Diagnostic> {
    let size = of.abs()?;
    if *size.upper() > Number::integer(LARGEST_POWER) {
        return Err(Diagnostic::error(message!(
            "`exp` takes a number from -{LARGEST_POWER} to {LARGEST_POWER}"
        )));
    }
    if size.upper().ratio().is_zero() {
        return Ok(Amount::whole(1));
    }
    if of.low >= Number::integer(-1) {
        return Ok(rising(of, precision, exp_bounds));
    }
    Amount::whole(1).apply(
        Operator::Divide,
        &rising(&size, precision, exp_bounds),
        precision,
    )
}

/// A function that rises has its bounds at those of its argument.
fn rising(of: &Amount, precision: usize, bounds: Bounds) -> Amount {
    // A number with many digits may lie very near to 1, and its logarithm to 0.
    let places = precision + of.low.digits().min(precision);
    let bits = places * 10 / 3 + GUARD;
    let [low, high] = bounds(of.low.ratio(), bits);
    let high = of.high.as_ref().map_or(high, |upper| {
        let [_, high] = bounds(upper.ratio(), bits);
        high
    });
    let decimal = |fixed: BigInt, step: u8| {
        let digits = (fixed * BigInt::from(10).pow(places as u32)) >> bits;
        Number::integer(digits + step).shift(-(places as i64))
    };
    Amount {
        low: decimal(low, 0),
        high: Some(decimal(high, 1)),
        dimension: Dimension::default(),
    }
}

/// With x = m·2ᵏ, ln x = 2 artanh((m − 1) / (m + 1)) + 2k artanh(1/3).
fn ln_bounds(of: &BigRational, bits: usize) -> [BigInt; 2] {
    let twos = of.numer().bits() as i64 - of.denom().bits() as i64;
    let (above, below) = (
        of.numer() << (-twos).max(0) as usize,
        of.denom() << twos.max(0) as usize,
    );
    let of_two = artanh(&BigInt::one(), &BigInt::from(3), bits);
    let value = (artanh(&(&above - &below), &(above + below), bits) + of_two * twos) * 2;
    let slack = BigInt::one() << SLACK;
    [&value - &slack, value + slack]
}

/// For a fraction within a third of zero.
fn artanh(above: &BigInt, below: &BigInt, bits: usize) -> BigInt {
    let mut power = (above.abs() << bits) / below;
    let square = (&power * &power) >> bits;
    let (mut sum, mut odd) = (BigInt::zero(), 1u32);
    while !power.is_zero() {
        sum += &power / odd;
        (power, odd) = ((power * &square) >> bits, odd + 2);
    }
    sum * above.signum()
}

/// For a power from −1 up: the series for a small part of it, squared until it is whole again.
fn exp_bounds(of: &BigRational, bits: usize) -> [BigInt; 2] {
    const HALVINGS: usize = 12;
    let part = (of.numer() << (bits - HALVINGS)) / of.denom();
    let one = BigInt::one() << bits;
    let (mut term, mut sum, mut count) = (one.clone(), BigInt::zero(), 0u32);
    while !term.is_zero() {
        sum += &term;
        count += 1;
        term = term * &part / (&one * count);
    }
    for _ in 0..HALVINGS {
        sum = (&sum * &sum) >> bits;
    }
    let slack = &sum >> (bits - SLACK);
    [&sum - &slack, sum + slack]
}
