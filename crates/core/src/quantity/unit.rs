//! The unit and scale that a column, a value or a typed figure is in.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::affix;
use super::lists::{self, MONEY, Meaning, Size};

/// A number in this unit, times ten to the power `scale`, is so much of `measure`. The default is a bare number.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Unit {
    pub measure: Option<Measure>,
    /// As the data or the words state it: 3 for thousands, −2 for per cent.
    pub scale: i8,
    /// The power of ten that a formula divided by, which may be a change of scale or mere arithmetic.
    pub divided: i8,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Measure {
    Percent,
    /// Percentage points.
    Points,
    /// One amount over another of its kind.
    Ratio,
    /// Its sign or code.
    Currency(Arc<str>),
    Other(Arc<str>),
}

impl Unit {
    pub const NONE: Self = Self::new(None, 0);
    /// 61.5 for 61.5%.
    pub const PER_CENT: Self = Self::new(Some(Measure::Percent), -2);
    /// 0.615 for 61.5%.
    pub const SHARE: Self = Self::new(Some(Measure::Percent), 0);
    pub const RATIO: Self = Self::new(Some(Measure::Ratio), 0);

    pub const fn new(measure: Option<Measure>, scale: i8) -> Self {
        Self {
            measure,
            scale,
            divided: 0,
        }
    }

    /// The unit that is all of `text`: `€`, `kg`, `$m`, `thousand tonnes`, or one that we do not know, such as `bags`.
    pub fn named(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Some((rest, power)) = text.split_once(POWER) {
            let mut unit = Self::named(rest).unwrap_or_default();
            unit.scale = unit.scale.checked_add(power.parse().ok()?)?;
            return Some(unit);
        }
        match text {
            "share" => Some(Self::SHARE),
            "ratio" => Some(Self::RATIO),
            _ => {
                let (currency, rest) = affix::leading_currency(text);
                affix::all_of(currency, rest)
            }
        }
    }

    pub fn is_none(&self) -> bool {
        self.measure.is_none() && self.scale == 0
    }

    /// Without its scale; empty if it has no measure.
    pub fn symbol(&self) -> &str {
        self.measure.as_ref().map_or("", Measure::symbol)
    }

    pub fn currency(&self) -> Option<&str> {
        match &self.measure {
            Some(Measure::Currency(symbol)) => Some(symbol),
            _ => None,
        }
    }

    /// Whether it is a percentage, or percentage points.
    pub fn is_percent(&self) -> bool {
        matches!(self.measure, Some(Measure::Percent | Measure::Points))
    }

    /// One unit, however it is spelt, and one scale.
    pub fn same(&self, other: &Self) -> bool {
        self.scale == other.scale
            && match (&self.measure, &other.measure) {
                (Some(own), Some(theirs)) => own.same(theirs),
                (own, theirs) => own == theirs,
            }
    }

    /// The power of ten that turns a number in this unit into one in `other`. Nothing if they contradict each other.
    pub fn power_to(&self, other: &Self) -> Option<i64> {
        let converted = match (&self.measure, &other.measure) {
            (Some(own), Some(theirs)) if own.contradicts(theirs) => own.power_to(theirs)?,
            _ => 0,
        };
        Some(converted + i64::from(self.scale) - i64::from(other.scale))
    }

    /// The unit that `text` gives the number at `digits`, and the range of the two together.
    pub fn beside(text: &str, digits: Range<usize>) -> (Self, Range<usize>) {
        let affix::Before {
            mut unit, start, ..
        } = affix::before(&text[..digits.start]);
        let length = affix::after(&text[digits.end..], &mut unit);
        (unit, start..digits.end + length)
    }

    /// With what a column's heading adds to it.
    pub fn under(&self, heading: &Self) -> Self {
        match self.scale != 0 || (heading.is_percent() && !self.is_none()) {
            true => self.clone(),
            false => Self::new(
                self.measure.clone().or(heading.measure.clone()),
                heading.scale,
            ),
        }
    }

    /// Whether it is a length of time.
    pub fn is_time(&self) -> bool {
        self.measure.as_ref().and_then(Measure::measures) == Some("time")
    }

    pub fn is_speed(&self) -> bool {
        self.measure.as_ref().and_then(Measure::measures) == Some("speed")
    }

    /// Its reading as a scale, if its symbol is a letter such as `m`.
    pub fn as_scale(&self) -> Option<Self> {
        let letter = Some(self.symbol()).filter(|symbol| symbol.len() == 1 && self.scale == 0)?;
        lists::meanings(letter)
            .iter()
            .find_map(|(_, meaning)| match meaning {
                Meaning::Letter(power) => Some(Self {
                    measure: None,
                    scale: *power,
                    ..*self
                }),
                _ => None,
            })
    }
}

impl Measure {
    pub fn symbol(&self) -> &str {
        match self {
            Self::Percent => "%",
            Self::Points => "percentage points",
            Self::Ratio => "ratio",
            Self::Currency(symbol) | Self::Other(symbol) => symbol,
        }
    }

    /// Whether they may be two spellings of one: `km` and `kilometres`, `$` and `USD`, `bag` and `bags`.
    pub fn same(&self, other: &Self) -> bool {
        let (own, theirs) = (self.symbol(), other.symbol());
        let plural = |one: &str, many: &str| one.len() > 1 && many.strip_suffix('s') == Some(one);
        own == theirs
            || plural(own, theirs)
            || plural(theirs, own)
            || self.power_to(other) == Some(0)
    }

    /// Whether we know both, and they are not the same.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.measures().is_some() && other.measures().is_some() && !self.same(other)
    }

    /// Whether they contradict each other as two units of one kind do, such as `km` and `miles`.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        let kinds = [self.measures(), other.measures()];
        let shared = self
            .sizes()
            .any(|own| other.sizes().any(|theirs| own.measures == theirs.measures));
        (shared || kinds[0] == kinds[1] || kinds.contains(&Some(SHARES))) && self.contradicts(other)
    }

    /// One of this is ten to that power of `other`, if they have one base.
    fn power_to(&self, other: &Self) -> Option<i64> {
        self.sizes().find_map(|own| {
            let theirs = other.sizes().find(|theirs| theirs.base == own.base)?;
            Some(i64::from(own.power) - i64::from(theirs.power))
        })
    }

    fn measures(&self) -> Option<&'static str> {
        match self {
            Self::Percent | Self::Points => Some(SHARES),
            Self::Currency(_) => Some(MONEY),
            _ => self.sizes().next().map(|size| size.measures),
        }
    }

    fn sizes(&self) -> impl Iterator<Item = &'static Size> + use<> {
        (lists::meanings(self.symbol()).iter()).filter_map(|(_, meaning)| match meaning {
            Meaning::Unit(size) => Some(size),
            _ => None,
        })
    }
}

const SHARES: &str = "shares";
/// Stands before a scale that has no word.
const POWER: &str = "×10^";

/// As [`Unit::named`] reads it: `%`, `kg`, `thousand`, `$ million`, `million tonnes`.
impl fmt::Display for Unit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let symbol = self.symbol();
        let scale = self
            .scale
            .saturating_add(if self.is_percent() { 2 } else { 0 });
        let plain = !self.is_percent() && self.measure != Some(Measure::Ratio);
        match lists::scale_word(scale).filter(|_| plain) {
            _ if self.scale == 0 && self.measure == Some(Measure::Percent) => {
                out.write_str("share")
            }
            _ if scale == 0 => out.write_str(symbol),
            None => write!(out, "{symbol}{POWER}{scale}"),
            Some(word) if symbol.is_empty() => out.write_str(word),
            Some(word) if self.currency().is_some() => write!(out, "{symbol} {word}"),
            Some(word) => write!(out, "{word} {symbol}"),
        }
    }
}
