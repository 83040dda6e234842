//! Functions that sum a list up.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::amount::{Amount, Measure};
use super::compare::{Purpose, order};
use super::datum::{Datum, measure_of};
use super::functions::amount;
use super::keys::{keys, wide_digits};
use super::list::{List, Store};
use super::run::{Outcome, Run};
use crate::diagnostic::Diagnostic;
use crate::expr::{Expr, Operator};
use crate::light::{self, IN_BROWSER};
use crate::limits;
use crate::value::Number;

impl Run<'_> {
    pub fn sum(&mut self, of: &[Expr]) -> Outcome {
        let items = self.items(of)?;
        let total = self.total(&items)?;
        let measure = total.measure.of_total();
        Ok(total.measuring(measure).into())
    }

    pub fn mean(&mut self, of: &[Expr]) -> Outcome {
        let items = self.some(of)?;
        Ok(self.average(&items)?.into())
    }

    pub fn median(&mut self, of: &[Expr]) -> Outcome {
        let items = self.some(of)?;
        self.at_share(&items, &Amount::scaled(5, 1, Measure::Plain))
    }

    pub fn quantile(&mut self, of: &[Expr]) -> Outcome {
        let (items, share) = (self.some(&of[..1])?, amount(self, &of[1])?);
        if share.high.is_some() || !(Number::integer(0)..=Number::integer(1)).contains(&share.low) {
            let error = Diagnostic::error("a quantile's `q` lies from 0 to 1");
            return Err(error
                .hint("the 90th percentile is `quantile(list, 0.9)`")
                .into());
        }
        self.at_share(&items, &share.measuring(Measure::Plain))
    }

    /// `min` and `max` give the item itself, so that a cell still prints as typed.
    pub fn extreme(&mut self, of: &[Expr], largest: bool) -> Outcome {
        let items = self.some(of)?;
        self.doubt_calendar(&items);
        let at = match items.digits() {
            Some(digits) => place_of_best(&digits.values, largest),
            None => match wide_digits(&items) {
                Some((wide, _)) => place_of_best(&wide, largest),
                None => return Ok(best_of(&items, largest)?.bare().clone()),
            },
        };
        Ok(items.get(at).bare().clone())
    }

    /// The sample standard deviation.
    pub fn deviation(&mut self, of: &[Expr]) -> Outcome {
        let items = self.items(of)?;
        if items.len() < 2 {
            return Err(Diagnostic::error("a deviation needs at least two values").into());
        }
        let (total, count) = (self.total(&items)?, Amount::whole(items.len()));
        let squares = self.squares(&items)?;
        let of_total = self.calculate(&total, Operator::Multiply, &total)?;
        let of_mean = self.calculate(&of_total, Operator::Divide, &count)?;
        let spread = self
            .calculate(&squares, Operator::Subtract, &of_mean)?
            .abs()?;
        let variance =
            self.calculate(&spread, Operator::Divide, &Amount::whole(items.len() - 1))?;
        let deviation = variance.root(2, self.precision)?;
        Ok(deviation.measuring(total.measure.of_total()).into())
    }

    /// `all` and `any`.
    pub fn truths_of(&mut self, of: &[Expr], all: bool) -> Outcome {
        let truths = self.some(of)?.ask(|item| item.truth())?;
        Ok(Datum::Bool(truths.contains(&!all) != all))
    }

    /// The items of one list or map, or else the arguments themselves. They count as used.
    pub fn aggregated(&mut self, arguments: &[Datum]) -> Outcome<List> {
        let list = match arguments {
            [only] => match (only.bare(), only) {
                (Datum::List(list), _) => list.clone(),
                (Datum::Keyed(table), _) => List::rows(table),
                _ => List::of(only.entries().map_or(vec![only.clone()], |entries| {
                    entries.into_iter().map(|(_, item)| item).collect()
                })),
            },
            several => List::of(several.into()),
        };
        self.spend_on(&list)?;
        if let [only] = arguments {
            self.doubt_total_in_map(only);
        }
        self.refuse_totals(&list)?;
        self.trace.note_list(&list, &self.manner);
        Ok(list)
    }

    fn items(&mut self, of: &[Expr]) -> Outcome<List> {
        let arguments: Vec<Datum> =
            (of.iter().map(|argument| self.eval(argument))).collect::<Result<_, _>>()?;
        self.aggregated(&arguments)
    }

    fn some(&mut self, of: &[Expr]) -> Outcome<List> {
        let items = Some(self.items(of)?).filter(|items| items.len() > 0);
        items.ok_or_else(|| Diagnostic::error("this list is empty").into())
    }

    /// In the measure of its items.
    fn total(&mut self, items: &List) -> Outcome<Amount> {
        if let Some(digits) = items.digits() {
            return Ok(digits.amount(
                digits
                    .values
                    .iter()
                    .map(|&one| i128::from(one))
                    .sum::<i128>(),
            ));
        }
        if let (Store::Column(table, column), Some((wide, scale))) =
            (&items.store, wide_digits(items))
            && let Some(total) = wide.into_iter().try_fold(0, i128::checked_add)
        {
            return Ok(Amount::scaled(
                total,
                scale,
                measure_of(&table.columns[*column]),
            ));
        }
        self.add_up(items, false)
    }

    /// Adds up the items or their squares. Those with one denominator go first, which spares most reductions.
    fn add_up(&mut self, items: &List, squared: bool) -> Outcome<Amount> {
        let (mut total, mut years) = (Amount::whole(0), items.len() > 0);
        let mut exact = Vec::with_capacity(items.len());
        for at in 0..items.len() {
            let mut item = number_at(items, at)?;
            years &= item.measure == Measure::Year;
            if squared {
                item = Arc::new(self.calculate(&item, Operator::Multiply, &item)?);
            }
            if item.high.is_some() {
                total = self.add(total, &item)?;
                continue;
            }
            total.measure = total
                .measure
                .after(Operator::Add, &item.measure)?
                .of_total();
            exact.push(item);
        }
        let by_denominator =
            |a: &Arc<Amount>, b: &Arc<Amount>| a.low.ratio().denom().cmp(b.low.ratio().denom());
        light::sort(&mut exact, by_denominator);
        for alike in exact.chunk_by(|a, b| by_denominator(a, b).is_eq()) {
            let above: BigInt = alike.iter().map(|item| item.low.ratio().numer()).sum();
            let below = alike[0].low.ratio().denom().clone();
            let part = self.calculate(
                &Amount::whole(above),
                Operator::Divide,
                &Amount::whole(below),
            )?;
            total = self.add(total, &part)?;
        }
        let measure = if years {
            Measure::Year
        } else {
            total.measure.of_total()
        };
        Ok(total.measuring(measure))
    }

    /// A sum of many different quotients outgrows any exact fraction, and goes on between bounds.
    fn add(&mut self, total: Amount, item: &Amount) -> Outcome<Amount> {
        let long = total.low.digits() > limits::FRACTION_DIGITS / 10 && total.integer().is_none();
        let total = if long {
            total.widened(self.precision)
        } else {
            total
        };
        self.calculate(&total, Operator::Add, item)
    }

    fn squares(&mut self, items: &List) -> Outcome<Amount> {
        let add_square = |total: i128, &one: &i64| total.checked_add(i128::from(one).pow(2));
        if let Some(digits) = items.digits()
            && let Some(total) = digits.values.iter().try_fold(0, add_square)
        {
            return Ok(Amount::scaled(total, 2 * digits.scale, Measure::Plain));
        }
        self.add_up(items, true)
    }

    fn average(&mut self, items: &List) -> Outcome<Amount> {
        let total = self.total(items)?;
        let mean = self.calculate(&total, Operator::Divide, &Amount::whole(items.len()))?;
        Ok(mean.measuring(total.measure))
    }

    /// The value this share of the way through the sorted items, between its two neighbours: R's type 7.
    fn at_share(&mut self, items: &List, share: &Amount) -> Outcome {
        let place = self.calculate(share, Operator::Multiply, &Amount::whole(items.len() - 1))?;
        let whole = place.stepped(num_rational::BigRational::floor)?;
        let beyond = self.calculate(&place, Operator::Subtract, &whole)?;
        items.get(0).amount()?;
        let keys = keys(items, Purpose::Rank)?;
        let mut arranged = keys.to_vec();
        let before = whole.integer().and_then(ToPrimitive::to_usize).unwrap_or(0);
        if IN_BROWSER {
            light::sort(&mut arranged, i64::cmp);
        } else {
            arranged.select_nth_unstable(before);
        }
        let low = arranged[before];
        let high = arranged[before + 1..].iter().copied().min().unwrap_or(low);
        let [low, high] = [low, high].map(|key| keys.iter().position(|known| *known == key));
        let (low, high) = (
            items.get(low.unwrap_or(0)).amount()?,
            items.get(high.unwrap_or(0)).amount()?,
        );
        let gap = self.calculate(&high, Operator::Subtract, &low)?;
        let step = self.calculate(&gap, Operator::Multiply, &beyond)?;
        Ok(self.calculate(&low, Operator::Add, &step)?.into())
    }
}

fn place_of_best<T: Ord>(values: &[T], largest: bool) -> usize {
    let best = if largest {
        values.iter().max()
    } else {
        values.iter().min()
    };
    values
        .iter()
        .position(|value| Some(value) == best)
        .unwrap_or(0)
}

fn best_of(items: &List, largest: bool) -> Result<Datum, Diagnostic> {
    let different = items.repeats().map(|(different, _)| different);
    let better = |best: Datum, item: Datum| {
        let found = order(&item, &best, Purpose::Rank)?;
        Ok(if found.is_ne() && found.is_gt() == largest {
            item
        } else {
            best
        })
    };
    (different.as_ref().unwrap_or(items).iter()).try_fold(items.get(0), better)
}

fn number_at(items: &List, at: usize) -> Result<Arc<Amount>, Diagnostic> {
    let item = items.get(at);
    item.amount().map_err(|mut error| {
        if item.cell().is_none() {
            error.message = format!("item {at}: {}", error.message);
        }
        match item.kind() {
            "a map" => error.hint("name a column of the rows, as in `sum(rows.name)`"),
            _ => error,
        }
    })
}
