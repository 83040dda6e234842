//! A typed figure: what sort it is, the words round it, and how a formula must be scaled to stand for it.

use proofpress_core::date::is_year;
use proofpress_core::quantity::{Direction, Form, Measure, Quantity, Unit};
use proofpress_core::value::Number;

use super::context::{BEFORE, BINDING, Context, NEAR, OWN, Place};
use super::grid::{Column, Grid, Label};
use super::prose::Block;
use super::words::{GENERAL, is_in};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Amount,
    /// A percentage or a fraction.
    Share,
    /// A difference of percentages.
    Points,
    Times,
}

#[derive(Clone, Copy)]
pub enum Trend {
    /// Greater, or not.
    Size(bool),
    /// Faster, or not.
    Speed(bool),
}

pub struct Figure {
    pub quantity: Quantity,
    pub context: Context,
    pub sort: Sort,
    pub trend: Option<Trend>,
    /// Those in its clause, or in one beside it.
    pub years: Vec<String>,
    /// The offsets of the words in its clause that the data does not know. They may make it a figure of something else.
    pub strange: Vec<isize>,
    pub in_table: bool,
    pub is_count: bool,
    /// It may be what another figure is a part of: "44% of the 2,207 acres", "96 of 120".
    pub is_whole: bool,
    /// It has a unit such as metres.
    pub is_measurement: bool,
    /// What is typed before and after its digits, but for a sign.
    pub affixes: [String; 2],
    /// In a table, the unit that its column's header gives.
    pub heading: Option<Unit>,
    /// With what that adds.
    unit: Unit,
}

impl Figure {
    pub fn new(quantity: Quantity, mut context: Context, block: &Block, grids: &[Grid]) -> Self {
        context.add(&block.topic, BEFORE * 0.25);
        context.add(&block.setting, BEFORE * 0.75);
        if let Some(cell) = &block.cell {
            context.add(&cell.headers, BEFORE * 0.7);
            context.add(&cell.left, BEFORE);
            context.add(&cell.header, OWN);
            for [text, header] in &cell.row {
                // A bare number names a row only with the name of its column.
                let is_numeral = !text.contains(char::is_alphabetic);
                context.add(
                    &if is_numeral {
                        format!("{text} {header}")
                    } else {
                        text.clone()
                    },
                    OWN,
                );
            }
        }
        let heading = block
            .cell
            .as_ref()
            .map(|it| Unit::of_header(&it.header).unwrap_or_default());
        let own = quantity
            .other_unit
            .as_ref()
            .filter(|_| quantity.until.is_some())
            .unwrap_or(&quantity.unit);
        let (unit, in_table) = (
            own.under(heading.as_ref().unwrap_or(&Unit::NONE)),
            heading.is_some(),
        );
        // "3 times as many", but not "3 times a day".
        let multiplies = context.has("× x fold", 1..2)
            || (context.has("times", 1..2) && !context.has("a an per in on at during . ,", 2..3));
        let is_times = quantity.form == Form::Multiple || is_in("x ×", unit.symbol()) || multiplies;
        let sort = match &unit.measure {
            Some(Measure::Points) => Sort::Points,
            Some(Measure::Percent) => Sort::Share,
            None if quantity.form == Form::Fraction => Sort::Share,
            _ if is_times
                || (in_table
                    && unit.is_none()
                    && context.mentions("speedup relative ratio", OWN)) =>
            {
                Sort::Times
            }
            _ => Sort::Amount,
        };
        let is_measurement =
            sort == Sort::Amount && matches!(unit.measure, Some(Measure::Other(_)));
        if is_measurement {
            context.add(&block.text[quantity.digits.end..quantity.range.end], OWN);
        }
        // In "59% of the total" the total is another amount.
        context.is_total =
            context.mentions(GENERAL, OWN) && !(sort == Sort::Share && context.has("of", 1..2));
        let is_count = sort == Sort::Amount
            && unit.measure.is_none()
            && quantity.value().as_integer().is_some();
        let after_figure = !context.words.iter().any(|(_, place)| place.offset == -2);
        let is_whole = sort == Sort::Amount
            && (context.has("of", -2..-1) && context.has("the its their all these", -1..0)
                || context.has("of", -1..0) && (after_figure || context.has("out", -2..-1)));
        let (range, digits) = (&quantity.range, &quantity.digits);
        let affixes = [
            block.text[range.start..digits.start].replace(['+', '-', '−', '–'], ""),
            block.text[digits.end..range.end].into(),
        ];
        let trend = trend(&quantity, &block.text, &context, sort);
        // In "57, up from 41 in 2019" the year is not the 57's.
        context.terms.retain(|key, place| {
            trend.is_some() || !(place.base && place.weight < BINDING && is_year(key))
        });
        let is_strange = |(key, place): &(&String, &Place)| {
            place.weight == OWN
                && place.offset > -100
                && key.chars().all(char::is_alphabetic)
                && !grids.iter().any(|it| it.holds(key))
        };
        let strange: Vec<isize> = context
            .terms
            .iter()
            .filter(is_strange)
            .map(|(_, place)| place.offset)
            .collect();
        let near = context
            .words
            .iter()
            .filter(|(word, place)| place.weight >= NEAR && is_year(word));
        let years = near.map(|(word, _)| word.clone()).collect();
        Self {
            years,
            affixes,
            is_whole,
            trend,
            strange,
            quantity,
            context,
            sort,
            in_table,
            is_count,
            is_measurement,
            heading,
            unit,
        }
    }

    /// Whether a column may be what it is worked out from.
    pub fn suits(&self, column: &Column) -> bool {
        self.sort != Sort::Amount
            || !column.is_percent
            || self.in_table
            || self.context.has("point points", 1..2)
    }

    /// Whether it is in a column's currency or unit, which names that column as a word would.
    pub fn shares_unit(&self, column: &Column) -> bool {
        let measures = self.unit.measure.as_ref().zip(column.unit.measure.as_ref());
        self.sort == Sort::Amount
            && measures.is_some_and(|(own, theirs)| {
                own.same(theirs)
                    || (own.contradicts(theirs) && column.unit.power_to(&self.unit).is_some())
            })
    }

    /// The facet and the label that say that rows hold figures of its sort.
    pub fn block_of(&self, grid: &Grid) -> Option<(usize, u32)> {
        let fits = |label: &Label| match (self.sort, &self.unit.measure) {
            (Sort::Amount, None) => label.text.eq_ignore_ascii_case("number"),
            (Sort::Amount, Some(own)) => Unit::named(&label.text)
                .and_then(|it| it.measure)
                .is_some_and(|it| it.same(own)),
            _ => is_in("% percent percentage", &label.text.to_lowercase()),
        };
        let facets = grid
            .facets
            .iter()
            .enumerate()
            .filter(|(_, it)| it.labels.len() < 100);
        facets
            .into_iter()
            .find_map(|(at, facet)| Some((at, facet.labels.iter().position(fits)? as u32)))
    }

    /// Whether it may be one of a column's own values.
    pub fn may_be_cell(&self, column: &Column) -> bool {
        let is_plain = column.unit.is_none() && !column.is_count;
        self.sort == Sort::Amount || column.is_percent || is_plain
    }

    /// The ways to write a formula in a column's unit so that it gives a figure in this one's.
    pub fn of_amount(&self, formula: &str, column: &Column) -> Vec<String> {
        let powers = match self.sort {
            _ if column.has_unit => vec![0],
            Sort::Share | Sort::Points => vec![0, -2],
            _ if column.is_percent => vec![0],
            _ => vec![
                column
                    .unit
                    .power_to(&Unit::new(self.unit.measure.clone(), 0))
                    .unwrap_or(0),
            ],
        };
        powers
            .into_iter()
            .map(|power| scaled(formula, power))
            .collect()
    }

    /// The step of its last digit that says anything: a thousand for "about 9,000".
    pub fn step(&self) -> f64 {
        let Quantity {
            number,
            places,
            hedge,
            form,
            ..
        } = &self.quantity;
        let is_round =
            |places: &i64| number.round(*places) == *number && *places >= -number.magnitude();
        match form {
            Form::Fraction | Form::Multiple => number.to_f64() / 5.0,
            _ if hedge.is_none() || *places > 0 => 10_f64.powi(-*places as i32),
            _ => 10_f64.powi(
                -(0..)
                    .map(|fewer| places - fewer)
                    .take_while(is_round)
                    .last()
                    .unwrap_or(0) as i32,
            ),
        }
    }
}

pub fn scaled(formula: &str, power: i64) -> String {
    let factor = Number::integer(1).shift(power.abs());
    let outside_quotes = || formula.split('"').step_by(2);
    let is_loose = outside_quotes().any(|part| part.contains(" + ") || part.contains(" - "));
    let operator = if power < 0 { '/' } else { '*' };
    match power {
        0 => formula.into(),
        _ if is_loose => format!("({formula}) {operator} {factor}"),
        _ => format!("{formula} {operator} {factor}"),
    }
}

fn trend(quantity: &Quantity, text: &str, context: &Context, sort: Sort) -> Option<Trend> {
    let next = || {
        context.words.iter().filter(|(_, place)| {
            (place.weight == OWN || place.base) && (1..=3).contains(&place.offset)
        })
    };
    let speed = next().find_map(|(word, _)| match word.as_str() {
        "faster" | "quicker" => Some(true),
        "fast" | "quick" if sort == Sort::Times => Some(true),
        "slower" => Some(false),
        "slow" if sort == Sort::Times => Some(false),
        _ => None,
    });
    let comparative = || {
        next()
            .find_map(|(word, _)| Direction::of_comparative(word))
            .filter(|_| {
                sort != Sort::Share
                    && (context.mentions("than", 0.0) || context.has("above below", 1..3))
            })
    };
    let signed = || match text[quantity.range.start..].chars().next()? {
        '+' => Some(Direction::Up),
        '-' | '−' | '–' if sort == Sort::Share => Some(Direction::Down),
        _ => None,
    };
    // "It rose by 5 in May, and by 7 in June".
    let repeated = || {
        let earlier = context
            .words
            .iter()
            .rev()
            .filter(|(_, place)| (-40..0).contains(&place.offset));
        earlier
            .filter(|_| context.has("by", -1..0))
            .find_map(|(word, _)| Direction::of(word))
    };
    let size = quantity
        .verb
        .as_ref()
        .map(|verb| verb.direction)
        .or_else(comparative)
        .or_else(signed)
        .or_else(repeated);
    speed
        .map(Trend::Speed)
        .or(size.map(|direction| Trend::Size(direction == Direction::Up)))
}
