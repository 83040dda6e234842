//! What a figure's words may ask of one amount: itself, a sum or a mean of it, or its share.

use std::cmp::Ordering;

use super::amount::{Amount, looks_back};
use super::context::{BINDING, Context, NEAR, OWN};
use super::figure::{Figure, Sort, scaled};
use super::names::Match;
use super::readings::{Naming, Reading};
use super::words::{GENERAL, stem};

pub const MEAN: &str = "mean average averaged averages averaging typical typically";
/// The words that ask for each way of summing up.
const SUMMARIES: [(&str, &str); 4] = [
    ("mean", MEAN),
    ("median", "median typical typically"),
    (
        "max",
        "max maximum peak peaked record most highest largest biggest greatest longest heaviest oldest slowest fastest best worst top",
    ),
    (
        "min",
        "min minimum least fewest lowest smallest shortest lightest youngest cheapest slowest fastest best worst",
    ),
];
/// In the names of data that holds comparisons.
const DERIVED: &str = "change growth increase decrease difference diff delta gap ratio odds risk relative speedup return inflation";

/// What is known while the readings of one amount are listed.
pub struct Reader<'a, 'g> {
    pub figure: &'a Figure,
    pub context: &'a Context,
    pub amount: Amount<'g>,
    pub rank: f32,
    pub column: Naming,
    pub found: &'a mut Vec<Reading<'g>>,
}

impl<'g> Reader<'_, 'g> {
    pub fn all(mut self) {
        let Figure { sort, trend, .. } = *self.figure;
        let (amount, context) = (self.amount.clone(), self.context);
        let latest = amount.rows.latest().map(|rows| amount.over(rows));
        let compares = trend.is_some()
            || sort == Sort::Times
            || sort == Sort::Points
            || context.mentions("difference gap margin change changed apart", NEAR);
        let follows = |it: &Match| it.weight == OWN && it.terms[0].2.offset > 0;
        let has_own_date = amount.rows.tests.iter().any(|it| {
            amount.rows.grid.facets[it.facet].is_dated() && it.named.as_ref().is_some_and(follows)
        });
        // "512 more than Elm" is no cell, unless the data holds changes or ratios itself.
        let is_derived = sort == Sort::Times
            || (trend.is_some()
                && (context.mentions("than", NEAR / 2.0)
                    || self.figure.quantity.verb.as_ref().is_some_and(|it| it.firm)));
        let is_stored = self.figure.in_table
            || DERIVED
                .split(' ')
                .any(|word| amount.rows.grid.holds(stem(word)));
        if !amount.rows.tied && (!is_derived || is_stored) {
            let certain = amount.rows.is_certain(self.figure.in_table)
                && !compares
                && (sort == Sort::Amount || amount.column().is_percent);
            self.plain(
                &amount,
                certain
                    && (!looks_back(context) || has_own_date || amount.rows.time().is_none())
                    && (latest.is_none() || context.is_total || context.mentions(MEAN, OWN)),
            );
            latest
                .iter()
                .for_each(|latest| self.plain(latest, certain && !looks_back(context)));
            let named = amount.over(amount.rows.keeping(|it| it.named.is_some()));
            if named.rows.rows.len() > amount.rows.rows.len() {
                self.plain(&named, false);
            }
        }
        if looks_back(context) && !has_own_date && !is_derived {
            let earlier = latest
                .as_ref()
                .unwrap_or(&amount)
                .rows
                .at_date(Ordering::Less);
            earlier
                .iter()
                .for_each(|rows| self.plain(&amount.over(rows.clone()), false));
        }
        for subject in std::iter::once(&amount).chain(&latest) {
            if compares {
                self.compare(subject);
            } else if subject.rows.tied {
                self.together(subject);
            } else if sort == Sort::Share {
                self.shares(subject);
            }
        }
        if sort == Sort::Amount && !amount.rows.tied && context.has("per", 1..4) {
            for divisor in amount
                .rivals(&context.within(OWN))
                .iter()
                .filter(|it| it.column != amount.column)
            {
                self.add(
                    vec![format!(
                        "{} / {}",
                        amount.formula("sum"),
                        divisor.formula("sum")
                    )],
                    None,
                    false,
                    -0.02,
                );
            }
            self.found.iter_mut().for_each(|it| it.rows_named = false);
        }
        // "44% of the 2,207 acres".
        if self.figure.is_whole {
            self.found.iter_mut().for_each(|it| it.rows_named = false);
            for whole in amount.wholes().iter().chain(&amount.neighbours()) {
                self.add(
                    self.figure.of_amount(&whole.formula("sum"), whole.column()),
                    None,
                    false,
                    0.01,
                );
                self.is_of(whole);
            }
        }
    }

    pub fn add(
        &mut self,
        spellings: Vec<String>,
        rises: Option<bool>,
        rows_named: bool,
        bonus: f32,
    ) {
        let (rank, column) = (self.rank + bonus, self.column);
        self.found.push(Reading {
            spellings,
            rises,
            rank,
            rows_named,
            column,
            cell: None,
        });
    }

    /// Notes that the last reading is just this amount.
    fn is_of(&mut self, amount: &Amount<'g>) {
        if let Some(last) = self.found.last_mut().filter(|_| amount.is_cell()) {
            last.cell = Some(amount.clone());
        }
    }

    /// A cell, or cells summed up in the way that the words ask.
    fn plain(&mut self, amount: &Amount<'g>, certain: bool) {
        let (figure, column) = (self.figure, amount.column());
        if amount.is_cell() {
            if figure.may_be_cell(column) {
                let cell = amount.formula("");
                let in_full = amount.row_scale().map(|scale| scaled(&cell, scale.into()));
                self.add(
                    in_full
                        .into_iter()
                        .chain(figure.of_amount(&cell, column))
                        .collect(),
                    None,
                    certain,
                    0.0,
                );
                self.is_of(amount);
            }
            return;
        }
        let asked = |weight: f32| -> Vec<&str> {
            let summaries = SUMMARIES
                .iter()
                .filter(|(_, words)| self.context.mentions(words, weight));
            summaries.map(|(function, _)| *function).collect()
        };
        let (own, mut functions) = (asked(OWN), asked(BINDING));
        if !own.contains(&"mean")
            && !own.contains(&"median")
            && !column.is_percent
            && figure.sort == Sort::Amount
        {
            functions.push("sum");
        }
        let is_plain =
            functions == ["sum"] && (self.context.is_total || !amount.rows.tests.is_empty());
        for function in functions.iter().filter(|_| figure.may_be_cell(column)) {
            let certain = certain
                && (is_plain
                    || (own == [*function]
                        && function.starts_with("me")
                        && !column.stems.contains(*function)));
            self.add(
                figure.of_amount(&amount.formula(function), column),
                None,
                certain,
                -0.01,
            );
        }
    }

    /// "Ash and Elm have 8,590".
    fn together(&mut self, amount: &Amount<'g>) {
        let Some(other) = amount
            .rivals(self.context)
            .into_iter()
            .find(|it| it.column == amount.column)
        else {
            return;
        };
        let sum = format!("{} + {}", amount.formula("sum"), other.formula("sum"));
        if self.figure.may_be_cell(amount.column()) {
            self.add(
                self.figure.of_amount(&sum, amount.column()),
                None,
                false,
                -0.05,
            );
        }
        for whole in amount
            .wholes()
            .iter()
            .filter(|_| self.figure.sort == Sort::Share)
        {
            self.add(
                vec![format!("({sum}) / {}", whole.formula("sum"))],
                None,
                false,
                -0.1,
            );
        }
    }

    fn shares(&mut self, part: &Amount<'g>) {
        if part.column().is_percent {
            return;
        }
        let has_shares = part.rows.grid.columns.iter().any(|it| it.is_percent);
        let (wholes, neighbours) = (part.wholes(), part.neighbours());
        let named = part
            .rivals(&self.context.within(BINDING))
            .into_iter()
            .filter(|it| it.column != part.column);
        let certain = part.rows.is_certain(self.figure.in_table)
            && !has_shares
            && self.context.has("of", 1..2)
            && self.context.mentions(GENERAL, OWN);
        let others: Vec<Amount> = named.chain(neighbours).collect();
        for (at, whole) in wholes.iter().chain(&others).enumerate() {
            let share = format!("{} / {}", part.formula("sum"), whole.formula("sum"));
            self.add(
                vec![share],
                None,
                certain && at == 0,
                -0.06 - 0.01 * at as f32 - f32::from(has_shares),
            );
        }
    }
}
