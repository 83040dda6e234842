//! Collects what a column of numbers holds beside its machine integers.

use proofpress_core::quantity::Digits;
use proofpress_core::table::{Numbers, Strings, Written};
use proofpress_core::value::Number;

/// So short a number is within the limits, and need not be built to find that out.
const SURELY_FITS: usize = 100;

#[derive(Default)]
pub struct Packer {
    markers: Strings,
    long: Strings,
}

impl Packer {
    /// The number with its point moved `left` places. It is refused if it is beyond the limits.
    pub fn number(&mut self, digits: &Digits, left: i64) -> Result<Written, String> {
        let scaled = digits.scaled(left);
        if let Some(written) =
            scaled.and_then(|(digits, decimals)| Written::number(digits, decimals))
        {
            return Ok(written);
        }
        let plain = digits.plain(left);
        let power = plain.rsplit('e').next().unwrap_or_default();
        if plain.len() > SURELY_FITS || power.trim_start_matches('-').len() > 3 {
            Number::parse(&plain)?;
        }
        self.long.push(&plain);
        Ok(Written::long(self.long.len() - 1))
    }

    /// `None` once there are too many different markers to pack.
    pub fn missing(&mut self, marker: &str) -> Option<Written> {
        let written = Written::missing(self.markers.len())?;
        self.markers.push(marker);
        Some(written)
    }

    pub fn finish(self, digits: Vec<i64>, tags: Vec<u8>) -> Numbers {
        Numbers::new(digits, tags, self.markers, self.long)
    }
}
