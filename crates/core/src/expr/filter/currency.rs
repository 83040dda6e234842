//! Which symbol `money` prints, so that an amount never changes its currency on the way to the page.

use crate::diagnostic::Diagnostic;
use crate::quantity::Measure;

/// Each line holds the ways to write one currency. A bare `$` may be any of several.
const SPELLINGS: [&str; 22] = [
    "USD US$ $",
    "CAD CA$ C$ $",
    "AUD AU$ A$ $",
    "NZD NZ$ $",
    "MXN MX$ $",
    "HKD HK$ $",
    "SGD S$ $",
    "EUR €",
    "GBP £",
    "JPY JP¥ ¥ ￥ 円",
    "CNY CN¥ RMB ¥ ￥ 元",
    "INR ₹ Rs Rs.",
    "KRW ₩",
    "BRL R$",
    "RUB ₽",
    "TRY ₺",
    "ILS ₪",
    "PLN zł",
    "CZK Kč",
    "SEK kr kr.",
    "NOK kr kr.",
    "DKK kr kr.",
];

/// The symbol that was asked for; failing that the site's; and the data's own where the site's is another.
pub(super) fn symbol_for(
    asked: Option<&str>,
    site: &str,
    measure: Option<&Measure>,
) -> Result<String, Diagnostic> {
    let wanted = asked.unwrap_or(site);
    match measure {
        None => Ok(wanted.into()),
        Some(own) if own.same(&Measure::Currency(wanted.trim().into())) => Ok(wanted.into()),
        Some(Measure::Currency(own)) if asked.is_none() => Ok(own.to_string()),
        Some(own) => Err(Diagnostic::error(format!(
            "this amount is in `{}`, so `money` cannot print it as `{wanted}`",
            own.symbol()
        ))
        .hint("print it in its own unit, or convert it, as in `number(x) * rate`")),
    }
}

/// `symbol` itself, if it is a currency's.
pub fn known(symbol: &str) -> Option<&'static str> {
    let mut all = SPELLINGS.iter().flat_map(|line| line.split(' '));
    all.find(|known| *known == symbol)
}

pub fn are_one(a: &str, b: &str) -> bool {
    let holds = |line: &str, symbol: &str| line.split(' ').any(|known| known == symbol);
    a == b || (SPELLINGS.iter()).any(|line| holds(line, a) && holds(line, b))
}
