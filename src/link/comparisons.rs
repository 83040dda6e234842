//! Differences, changes and ratios of two amounts.

use super::amount::Amount;
use super::context::BINDING;
use super::figure::{Sort, Trend};
use super::forms::{MEAN, Reader};
use super::readings::Naming;

impl<'g> Reader<'_, 'g> {
    pub fn compare(&mut self, subject: &Amount<'g>) {
        let named = subject.rivals(&self.context.within(BINDING));
        let certain = subject.rows.is_certain(self.figure.in_table)
            || (subject.rows.tied && subject.time().is_some());
        let implied = if named.iter().any(|it| it.column == subject.column) {
            Vec::new()
        } else {
            subject.counterparts(self.context)
        };
        let count = named.len();
        let distant = subject
            .rivals(self.context)
            .into_iter()
            .filter(|_| count == 0);
        let totals = subject.wholes().into_iter().filter(Amount::is_cell);
        let others: Vec<Amount> = named
            .into_iter()
            .chain(implied)
            .chain(distant)
            .chain(totals)
            .collect();
        let function = if self.context.mentions(MEAN, BINDING) {
            "mean"
        } else {
            "sum"
        };
        let is_mentioned =
            subject.rows.named().any(|it| it.weight >= BINDING) || self.column != Naming::None;
        for (at, other) in others.iter().enumerate() {
            // A change runs forwards in time, whichever date is said first.
            let is_reversed = subject.time().is_some()
                && other.time() > subject.time()
                && (at >= count || !self.context.mentions("than", 0.0));
            let [now, base] = if is_reversed {
                [other, subject]
            } else {
                [subject, other]
            }
            .map(|it| it.formula(function));
            let certain = certain
                && at == 0
                && subject.is_cell()
                && (others.len() == 1 || other.time() != subject.time());
            if at == 0
                && count > 0
                && subject.column().time.is_some()
                && other.column().time != subject.column().time
            {
                self.column = Naming::Alone;
            }
            self.compared(&now, &base, certain, -0.01 * at as f32 + 0.005);
            if !is_mentioned
                || (subject.rows.tied && subject.time().is_none() && self.figure.in_table)
            {
                self.compared(&base, &now, false, -0.01 * at as f32);
            }
        }
        if self.figure.sort == Sort::Times && self.figure.in_table && subject.is_cell() {
            let all = subject.over(subject.rows.keeping(|_| false));
            self.add(
                vec![format!("{} / {}", subject.formula(""), all.formula("min"))],
                None,
                false,
                -0.1,
            );
            self.add(
                vec![format!("{} / {}", all.formula("max"), subject.formula(""))],
                None,
                false,
                -0.1,
            );
        }
    }

    fn compared(&mut self, now: &str, base: &str, certain: bool, bonus: f32) {
        let (figure, column) = (self.figure, self.amount.column());
        let rises = figure.trend.map(|trend| match trend {
            Trend::Size(up) => up,
            Trend::Speed(faster) => faster == column.is_rate,
        });
        let falls = rises == Some(false);
        if figure.sort == Sort::Times {
            let ratio = if falls {
                format!("{base} / {now}")
            } else {
                format!("{now} / {base}")
            };
            return self.add(vec![ratio], None, certain, bonus);
        }
        if figure.sort == Sort::Share {
            let mut spellings = vec![format!("change({base}, {now})")];
            spellings.extend(falls.then(|| format!("-change({base}, {now})")));
            self.add(spellings, rises, certain && !column.is_percent, bonus);
            // "25% faster" is also said of the work done in the same time.
            if falls && matches!(figure.trend, Some(Trend::Speed(true))) {
                self.add(
                    vec![format!("change({now}, {base})")],
                    Some(true),
                    false,
                    bonus - 0.002,
                );
            }
        }
        if figure.sort != Sort::Share || figure.may_be_cell(column) {
            let mut spellings = figure.of_amount(&format!("{now} - {base}"), column);
            if falls || (rises.is_none() && !figure.in_table) {
                spellings.extend(figure.of_amount(&format!("{base} - {now}"), column));
            }
            self.add(
                spellings,
                rises,
                certain && figure.sort != Sort::Share,
                bonus - 0.004,
            );
        }
    }
}
