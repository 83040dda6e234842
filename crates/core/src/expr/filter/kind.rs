//! The filters that exist, and their arguments.

use num_traits::ToPrimitive;

use crate::diagnostic::Diagnostic;
use crate::expr::Filter;
use crate::value::Value;

const MOST_PLACES: i64 = 1_000;

macro_rules! filters {
    ($($kind:ident = $name:literal),*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum FilterKind { $($kind),* }

        const KINDS: &[FilterKind] = &[$(FilterKind::$kind),*];
        pub const NAMES: [&str; KINDS.len()] = [$($name),*];
    };
}
filters!(
    Plain = "plain",
    Words = "words",
    Round = "round",
    Sig = "sig",
    Percent = "percent",
    Sci = "sci",
    Money = "money",
    Date = "date",
    Join = "join",
    Code = "code",
    Signed = "signed",
    Capital = "capital",
    Ordinal = "ordinal",
    Pvalue = "pvalue",
    Apa = "apa"
);

impl FilterKind {
    pub fn of(filter: &Filter) -> Result<Self, Diagnostic> {
        let name = filter.name.as_str();
        let Some(at) = NAMES.iter().position(|known| *known == name) else {
            return Err(Diagnostic::error(message!("unknown filter `{name}`")).suggest(name, NAMES));
        };
        let kind = KINDS[at];
        if filter.argument.is_some() && !kind.rounds() && kind != Self::Join {
            return Err(Diagnostic::error(message!("`{name}` takes no argument")));
        }
        Ok(kind)
    }

    /// Whether it needs more of a cell than its text.
    pub fn computes(self) -> bool {
        !matches!(self, Self::Code | Self::Plain | Self::Join | Self::Capital)
    }

    pub fn rounds(self) -> bool {
        matches!(
            self,
            Self::Round | Self::Sig | Self::Percent | Self::Sci | Self::Money | Self::Pvalue
        )
    }
}

/// The argument as a count of digits.
pub fn places(filter: &Filter, least: i64) -> Result<Option<i64>, Diagnostic> {
    let whole = match &filter.argument {
        None => return Ok(None),
        Some(Value::Number(number)) => number.as_integer().and_then(ToPrimitive::to_i64),
        Some(_) => None,
    };
    match whole {
        Some(places) if (least..=MOST_PLACES).contains(&places) => Ok(Some(places)),
        _ => Err(Diagnostic::error(message!(
            "`{}` takes a whole number from {least} to {MOST_PLACES}",
            filter.name
        ))),
    }
}

/// Typed text that is printed inside a claim, so it may hold no number of its own.
pub fn symbol(filter: &Filter) -> Result<Option<&str>, Diagnostic> {
    match &filter.argument {
        None => Ok(None),
        Some(Value::Text(text)) if crate::light::IN_BROWSER || !crate::numerals::any_in(text) => {
            Ok(Some(text))
        }
        Some(_) => Err(Diagnostic::error(message!(
            "`{}` takes a quoted string with no number in it",
            filter.name
        ))),
    }
}
