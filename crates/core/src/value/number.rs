//! Exact numbers, which remember how many decimals they were written with.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::limits::{FRACTION_DIGITS, INTEGER_DIGITS};

/// Equality and order ignore the decimals shown: `1.50` equals `1.5`.
#[derive(Debug, Clone)]
pub struct Number {
    ratio: BigRational,
    decimals: usize,
}

impl Number {
    pub fn integer(integer: impl Into<BigInt>) -> Self {
        Self {
            ratio: BigRational::from_integer(integer.into()),
            decimals: 0,
        }
    }

    /// Refuses a number beyond the limits, which keeps every later operation quick.
    pub fn new(ratio: BigRational) -> Result<Self, String> {
        let limit = if ratio.is_integer() {
            INTEGER_DIGITS
        } else {
            FRACTION_DIGITS
        };
        let number = Self { ratio, decimals: 0 };
        if number.digits() > limit {
            Err(Self::too_large())
        } else {
            Ok(number)
        }
    }

    pub fn too_large() -> String {
        format!(
            "this number is too large: the limit is {INTEGER_DIGITS} digits, or {FRACTION_DIGITS} in a fraction"
        )
    }

    /// Reads `-12`, `1.50` or `6.02e23`, digit for digit.
    pub fn parse(text: &str) -> Result<Self, String> {
        let invalid = || message!("`{text}` is not a finite number");
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (whole_digits, exponent_digits) = (
            whole.strip_prefix(['-', '+']).unwrap_or(whole),
            exponent.strip_prefix(['-', '+']).unwrap_or(exponent),
        );
        let all_digits = [whole_digits, fraction, exponent_digits]
            .iter()
            .all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
        if !all_digits || whole_digits.len() + fraction.len() == 0 || exponent_digits.is_empty() {
            return Err(invalid());
        }
        let shift = i64::from(exponent.parse::<i32>().map_err(|_| Self::too_large())?)
            - fraction.len() as i64;
        let places = shift.unsigned_abs() as usize;
        if (whole_digits.len() + fraction.len()).max(places)
            > if shift < 0 {
                FRACTION_DIGITS
            } else {
                INTEGER_DIGITS
            }
        {
            return Err(Self::too_large());
        }
        let digits: BigInt = [whole, fraction].concat().parse().map_err(|_| invalid())?;
        if shift < 0 {
            Ok(Self::scaled(digits, places))
        } else {
            Self::new((digits * power_of_ten(places)).into())
        }
    }

    /// Reads what a number displays as, such as `1.50` or `1/3`.
    pub fn read_back(text: &str) -> Option<Self> {
        let Some((above, below)) = text.split_once('/') else {
            return Self::parse(text).ok();
        };
        let (above, below) = (Self::parse(above).ok()?, Self::parse(below).ok()?);
        let number = (!below.ratio.is_zero()).then(|| Self::new(above.ratio / below.ratio))?;
        number.ok().filter(|number| number.to_string() == text)
    }

    pub fn ratio(&self) -> &BigRational {
        &self.ratio
    }

    pub fn as_integer(&self) -> Option<&BigInt> {
        self.ratio.is_integer().then(|| self.ratio.numer())
    }

    /// An approximation, for drawing only.
    pub fn to_f64(&self) -> f64 {
        self.ratio.to_f64().unwrap_or(0.0)
    }

    /// About how many digits the longer of numerator and denominator has; never too many.
    pub fn digits(&self) -> usize {
        (self.ratio.numer().bits().max(self.ratio.denom().bits()) * 30_102 / 100_000) as usize
    }

    /// Rounds halves away from zero, and pads. Negative `places` round to tens, hundreds and so on.
    pub fn round(&self, places: i64) -> Self {
        let unit = power_of_ten(places.unsigned_abs() as usize);
        let (above, below) = (self.ratio.numer(), self.ratio.denom());
        let (above, below) = if places < 0 {
            (above.clone(), below * &unit)
        } else {
            (above * &unit, below.clone())
        };
        let nearest: BigInt = (above.abs() * 2 + &below) / (below * 2) * above.signum();
        if places < 0 {
            Self::integer(nearest * unit)
        } else {
            Self::scaled(nearest, places as usize)
        }
    }

    /// The number times ten to the power `places`, with as many decimals fewer.
    pub fn shift(&self, places: i64) -> Self {
        let unit = power_of_ten(places.unsigned_abs() as usize);
        let ratio = if places < 0 {
            &self.ratio / unit
        } else {
            &self.ratio * unit
        };
        Self {
            ratio,
            decimals: (self.decimals as i64 - places).max(0) as usize,
        }
    }

    /// The power of ten of the leading digit; 0 for zero.
    pub fn magnitude(&self) -> i64 {
        if self.ratio.is_zero() {
            return 0;
        }
        let (above, below) = (self.ratio.numer().abs(), self.ratio.denom());
        let guess = above.to_string().len() as i64 - below.to_string().len() as i64;
        let unit = power_of_ten(guess.unsigned_abs() as usize);
        let reached = if guess < 0 {
            above * unit >= *below
        } else {
            above >= below * unit
        };
        if reached { guess } else { guess - 1 }
    }

    /// The number in plain decimal digits, if they come to an end.
    pub fn decimal(&self) -> Option<String> {
        if self.decimals == 0 && self.ratio.is_integer() {
            return Some(self.ratio.numer().to_string());
        }
        let twos = self.ratio.denom().trailing_zeros().unwrap_or(0) as usize;
        let (mut rest, mut fives) = (self.ratio.denom() >> twos, 0);
        while (&rest % 5u8).is_zero() {
            (rest, fives) = (rest / 5u8, fives + 1);
        }
        if !rest.is_one() {
            return None;
        }
        let places = self.decimals.max(twos).max(fives);
        let digits =
            (self.ratio.numer().abs() * power_of_ten(places) / self.ratio.denom()).to_string();
        let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - places);
        Some(format!(
            "{}{whole}.{fraction}",
            if self.ratio.is_negative() { "-" } else { "" }
        ))
    }

    fn scaled(digits: BigInt, decimals: usize) -> Self {
        if decimals == 0 {
            Self::integer(digits)
        } else {
            Self {
                ratio: BigRational::new(digits, power_of_ten(decimals)),
                decimals,
            }
        }
    }
}

fn power_of_ten(exponent: usize) -> BigInt {
    num_traits::pow(BigInt::from(10), exponent)
}

/// Decimal digits where they end, and `1/3` where they do not.
impl std::fmt::Display for Number {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.decimal().unwrap_or_else(|| self.ratio.to_string()))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.ratio.numer() == other.ratio.numer() && self.ratio.denom() == other.ratio.denom()
    }
}

impl Eq for Number {}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        // The library's comparison recurses once for each term of a continued fraction.
        (self.ratio.numer() * other.ratio.denom()).cmp(&(other.ratio.numer() * self.ratio.denom()))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
