//! Says why a value is not in the unit that its words give, and how to convert it.

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::quantity::{Actual, Measure, Unit, scale_word};

/// `source` names what gives the figure the unit `typed`.
pub fn explain(actual: &Actual, typed: &Unit, source: &str, printed: &str) -> Diagnostic {
    let own = &actual.unit;
    let plural = |scale: i8| {
        scale_word(scale).map_or(format!("units of 10^{scale}"), |word| format!("{word}s"))
    };
    let scale = own.scale.saturating_add(own.divided);
    let rival = match source.starts_with('`') {
        true => format!(
            "this value is in `{}`, but the text says {source}",
            own.symbol()
        ),
        false => format!(
            "this value is in `{}`, but {source} says `{}`",
            own.symbol(),
            typed.symbol()
        ),
    };
    let Some(power) = own
        .power_to(typed)
        .filter(|_| !own.powers_to(typed).is_empty())
    else {
        return Diagnostic::error(rival)
            .hint("name its own unit, or convert it; if the text is right, `number(x)` is x without its unit");
    };
    let power = power + i64::from(own.divided);
    let convert = conversion(power);
    let (message, hint) = match &own.measure {
        _ if typed.is_percent() && (scale != 0 || own.divided != 0) => (
            format!("{printed} is no percentage, as its formula has moved its point"),
            convert,
        ),
        Some(Measure::Ratio) if typed.is_percent() => (
            format!("{printed} is a ratio, which is a hundredth of its percentage"),
            "let `| percent` print it; if it is a percentage, write [%]{literal=\"why\"}".into(),
        ),
        _ if typed.is_percent() => (
            format!(
                "{printed} comes from a column of percentages, where 40% is 0.40, so no percent sign may follow it"
            ),
            "let `| percent` print the sign; for percentage points, multiply by 100".into(),
        ),
        _ if typed.scale == 0 && power != i64::from(scale) => {
            (rival, format!("name its own unit, or {convert}"))
        }
        _ if typed.scale == 0 && scale < 0 => (
            format!(
                "this value is per {}, and nothing beside it says so",
                scale_word(-scale).unwrap_or("power of ten")
            ),
            format!("write \"per\" and that number after it; for the rate per one, {convert}"),
        ),
        _ if typed.scale == 0 => (
            format!(
                "this value is in {}, and nothing beside it says so",
                plural(scale)
            ),
            format!(
                "{convert}, or name its scale after it or in its column's heading; if the page gives the scale elsewhere, `number(x)` is x without it"
            ),
        ),
        _ => {
            let is = match scale {
                0 => format!(
                    "is not divided by a {}",
                    scale_word(typed.scale).unwrap_or("power of ten")
                ),
                _ => format!("is in {}", plural(scale)),
            };
            let declare = match source.starts_with('`') && own.scale == 0 {
                true => format!(
                    "; if the data is scaled already, write [{}]{{literal=\"why\"}}",
                    source.trim_matches('`')
                ),
                false => String::new(),
            };
            (
                format!("{source} says {}, but this value {is}", plural(typed.scale)),
                convert + &declare,
            )
        }
    };
    Diagnostic::error(message).hint(hint)
}

/// The words say "per `base`", which is ten to this power.
pub fn wrong_rate(actual: &Actual, typed: &Unit, power: i8, base: &str) -> Option<Diagnostic> {
    let own =
        i64::from(typed.scale) - i64::from(actual.unit.scale) - i64::from(actual.unit.divided);
    let error = Diagnostic::error(format!(
        "the text says `per {base}`, but this value is per 10^{own}"
    ));
    (own != i64::from(power)).then(|| error.hint(conversion(i64::from(power) - own)))
}

fn conversion(power: i64) -> String {
    format!(
        "{} it by 10^{}",
        if power < 0 { "divide" } else { "multiply" },
        power.abs()
    )
}
