//! Ticks for an axis of time, at the starts of hours, days, months or years.

use jiff::civil::DateTime;
use proofpress_core::date::MONTHS;

use super::ticks::{MOST, Tick};
use crate::stages::resolve::chart::time;

#[derive(Clone, Copy)]
enum Step {
    Seconds(i64),
    Days(i64),
    Months(i64),
}

/// How dates are written.
#[derive(Clone, Copy)]
pub struct Style {
    /// Other languages get digits alone.
    pub english: bool,
    pub quarters: bool,
}

/// Sets of ticks, from the finest. None is finer than `least_gap`, the spacing of the data in days.
pub fn sets(domain: (f64, f64), least_gap: f64, style: Style) -> Vec<Vec<Tick>> {
    let within_hour = [1, 5, 15, 30, 60, 300, 900, 1_800].into_iter();
    let seconds = within_hour.chain([1, 3, 6, 12].map(|hours| hours * 3_600));
    let years = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000].map(|years| years * 12);
    let least = ((domain.1 - domain.0) / MOST).max(least_gap * 0.9);
    seconds
        .map(Step::Seconds)
        .chain([1, 2, 7, 14].map(Step::Days))
        .chain([1, 2, 3, 6].into_iter().chain(years).map(Step::Months))
        .filter(|step| step.days() >= least.min(365.0) && step.days() * MOST >= domain.1 - domain.0)
        .take(5)
        .map(|step| step.ticks(domain, style))
        .collect()
}

impl Step {
    fn days(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds as f64 / time::DAY,
            Self::Days(days) => days as f64,
            Self::Months(months) => months as f64 * 30.437,
        }
    }

    fn ticks(self, (low, high): (f64, f64), style: Style) -> Vec<Tick> {
        let place = |count: i64| match self {
            Self::Months(months) => {
                let month = 1970 * 12 - (1970 * 12) % months + count * months;
                time::of_month(month.div_euclid(12), month.rem_euclid(12) + 1)
            }
            // Weeks start on a Monday, as 5 January 1970 was.
            Self::Days(days) => Some((4 + count * days) as f64),
            Self::Seconds(seconds) => Some((count * seconds) as f64 / time::DAY),
        };
        let counts = (low / self.days()) as i64 - 5..=(high / self.days()) as i64 + 2;
        let mut last = None;
        let tick = |at: f64| {
            let (label, wider) = self.label(time::moment(at)?, style);
            let is_new = last.replace(wider.clone()).as_ref() != Some(&wider);
            let wider = Some(wider).filter(|wider| is_new && !wider.is_empty());
            let lines = [label].into_iter().chain(wider).collect();
            Some(Tick { at, lines })
        };
        let inside = counts
            .filter_map(place)
            .filter(|at| (low..=high).contains(at));
        inside.filter_map(tick).collect()
    }

    /// A tick's label, and what goes under it whenever that changes.
    fn label(self, moment: DateTime, Style { english, quarters }: Style) -> (String, String) {
        let (year, month, day) = (moment.year(), moment.month(), moment.day());
        let name = &MONTHS[month as usize - 1][..3];
        let clock = format!("{:02}:{:02}", moment.hour(), moment.minute());
        let date = if english {
            format!("{day} {name} {year}")
        } else {
            moment.date().to_string()
        };
        match self {
            Self::Seconds(..60) => (format!("{clock}:{:02}", moment.second()), date),
            Self::Seconds(_) => (clock, date),
            Self::Days(_) if english => (format!("{day} {name}"), year.to_string()),
            Self::Days(_) => (date, String::new()),
            Self::Months(12..) => (year.to_string(), String::new()),
            Self::Months(_) if quarters => (format!("Q{}", (month + 2) / 3), year.to_string()),
            Self::Months(_) if english => (name.into(), year.to_string()),
            Self::Months(_) => (format!("{year}-{month:02}"), String::new()),
        }
    }
}
