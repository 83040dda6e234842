//! Where a value falls on an axis.

use crate::stages::resolve::chart::plot::{Axis, extent};
use crate::stages::resolve::chart::steps::Round;

#[derive(Clone, Copy)]
pub struct Scale {
    pub domain: (f64, f64),
    /// Where the ends of the domain are drawn.
    pub range: (f64, f64),
    pub log: bool,
}

impl Scale {
    /// Runs from the least of `values` to the greatest, unless the axis has bounds of its own.
    pub fn tight(axis: &Axis, values: impl IntoIterator<Item = f64>, range: (f64, f64)) -> Self {
        let (low, high) = extent(values.into_iter().chain(axis.min).chain(axis.max));
        let domain = if high - low > high.abs().max(low.abs()) * 1e-12 {
            (low, high)
        } else if axis.log {
            (low / 2.0, high * 2.0)
        } else if high == 0.0 {
            (0.0, 1.0)
        } else {
            (low - low.abs() / 10.0, high + high.abs() / 10.0)
        };
        let log = axis.log;
        Self { domain, range, log }
    }

    /// Widens the ends that the author left free to round numbers, about `parts` steps apart.
    pub fn rounded(self, axis: &Axis, parts: f64, least_step: f64) -> Self {
        let (low, high) = self.domain;
        let (below, above) = if self.log && high / low > 4.0 {
            let fits = |step: &Round| high / low < 1e3 || step.count == 1;
            let steps = || Round::steps(low / 10.0).filter(fits).map(Round::to_f64);
            let below = steps().take_while(|&step| step <= low).last();
            (
                below.unwrap_or(low),
                steps().find(|&step| step >= high).unwrap_or(high),
            )
        } else {
            let step = Round::steps(((high - low) / parts).max(least_step)).next();
            step.map_or(self.domain, |step| step.enclose(self.domain))
        };
        let keeps_low = axis.min.is_some() || (self.log && below <= 0.0);
        let domain = (
            if keeps_low { low } else { below },
            if axis.max.is_some() { high } else { above },
        );
        Self { domain, ..self }
    }

    pub fn at(&self, value: f64) -> f64 {
        let straight = |value: f64| if self.log { value.ln() } else { value };
        let (low, high) = (straight(self.domain.0), straight(self.domain.1));
        let share = (straight(value) - low) / (high - low);
        self.range.0 + share * (self.range.1 - self.range.0)
    }

    /// Two values and their positions, as the attribute for the axis `name`. They are round, since the ends may be data.
    pub fn attribute(&self, name: &str) -> String {
        let (low, high) = self.domain;
        let ends = if self.log {
            [low.log10().floor(), high.log10().ceil()].map(|power| {
                Round {
                    count: 1,
                    power: power as i64,
                }
                .to_f64()
            })
        } else {
            let step = Round::steps((high - low) / 10.0).next();
            step.map_or(self.domain, |step| step.enclose(self.domain))
                .into()
        };
        let ([low, high], log) = (ends, if self.log { " log" } else { "" });
        let [from, to] = ends.map(|end| (self.at(end) * 1e3).round() / 1e3);
        format!(" data-{name}-scale=\"{low:?} {from} {high:?} {to}{log}\"")
    }
}

/// The finest step that ticks may take: nothing is gained by halves among whole numbers.
pub fn least_step(mut values: impl Iterator<Item = f64>, axis: &Axis) -> f64 {
    let is_share = axis.notation.shift > 0;
    f64::from(!is_share && values.all(|value| value.fract() == 0.0))
}
