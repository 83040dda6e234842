//! Holds a figure to the formulas that its words allow, by the rule of the build.

use proofpress_core::expr::{Evaluator, Formula, refuse_vacuous};
use proofpress_core::locale::Locale;
use proofpress_core::quantity::{Expected, Form, Hedge, Place};
use proofpress_core::value::Number;

use super::amount::Amount;
use super::figure::Figure;
use super::readings::{Naming, Reading};

/// No more formulas than this are tried for one figure.
const TRIED: usize = 40;
/// The greatest chance that may be run of a figure's agreeing with one of its formulas by luck.
const LUCK: f64 = 0.15;
/// A formula that gives more than this many times the figure, or less, is about something else.
const ALIKE: f64 = 4.0;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Agrees {
        formula: String,
    },
    /// Its words lead to a formula that `gives` another figure. `whose` names the cell that holds the typed one.
    Differs {
        formula: String,
        gives: String,
        whose: Option<String>,
    },
    Unknown,
}

struct Tried<'r, 'g> {
    reading: &'r Reading<'g>,
    formula: &'r str,
    /// In the figure's unit.
    value: Number,
    /// It rises or falls as the words say, if they say.
    moves_so: bool,
    holds: bool,
}

pub fn judge(
    figure: &Figure,
    readings: &[Reading],
    evaluator: &Evaluator,
    place: &Place,
) -> Verdict {
    let tried: Vec<Tried> = readings
        .iter()
        .take(TRIED)
        .filter_map(|it| try_out(figure, it, evaluator, place))
        .collect();
    let typed = figure.quantity.number.to_f64().abs();
    let is_alike = |it: &&Tried| (typed / ALIKE..=typed * ALIKE).contains(&it.value.to_f64().abs());
    let is_strange = figure.strange.len() > 1 && figure.quantity.hedge.is_some();
    // A figure that the data holds was more likely copied than worked out afresh.
    let stored = tried
        .iter()
        .position(|it| it.holds && it.reading.cell.is_some());
    if let Some(at) = stored.or(tried.iter().position(|it| it.holds)) {
        let best = &tried[at];
        let likelier = tried
            .iter()
            .filter(|it| !it.holds && it.reading.rank >= best.reading.rank)
            .filter(is_alike);
        let is_confirmed = tried[..at].iter().any(|it| it.holds);
        let luck = likelier.filter(|_| !is_confirmed).count() as f64 * figure.step()
            / typed.max(figure.step());
        let is_level = |it: &Tried| {
            it.holds && it.reading.rank == best.reading.rank && it.reading.cell.is_some()
        };
        // One digit confirms little, so the words must do more.
        let is_faint = typed <= 10.0 * figure.step()
            && (is_strange || (best.reading.column == Naming::None && !best.reading.rows_named));
        return match luck > LUCK || is_faint || tried[at + 1..].iter().any(is_level) {
            true => Verdict::Unknown,
            false => Verdict::Agrees {
                formula: best.formula.into(),
            },
        };
    }
    let differs = |it: &Tried| {
        let whose = it
            .reading
            .cell
            .as_ref()
            .filter(|_| typed >= 10.0 * figure.step())
            .and_then(|cell| whose(figure, cell, &it.value, it.reading.column == Naming::Alone));
        let is_rescaled = [-6, -3, 3, 6].iter().any(|power| {
            it.value.shift(*power).round(figure.quantity.places) == figure.quantity.number
        });
        let is_near = it.reading.column == Naming::Alone
            && (is_rescaled
                || is_slip(figure, &it.value)
                || (is_alike(&it) && figure.strange.len() < 2));
        (is_near || whose.is_some()).then(|| Verdict::Differs {
            formula: it.formula.into(),
            gives: show(figure, it, place.locale),
            whose,
        })
    };
    let is_loose = figure.quantity.form != Form::Digits
        || figure
            .quantity
            .hedge
            .is_some_and(|hedge| !hedge.is_close() && hedge != Hedge::Exactly);
    let is_unpaired = figure.context.listed.1 > 1;
    let named = tried.iter().filter(|it| it.reading.rows_named && !is_loose);
    let named = named.filter(|it| !is_unpaired || it.reading.column == Naming::Alone);
    // A count of the rows ranks high whenever their noun follows, and is seldom what is meant.
    named.take(2).find_map(differs).unwrap_or(Verdict::Unknown)
}

/// Whether the figure is within a tenth of `value`, or has its digits in another order, or all of them but one.
fn is_slip(figure: &Figure, value: &Number) -> bool {
    let [mut typed, mut right] = [&figure.quantity.number, value].map(|it| {
        it.round(figure.quantity.places)
            .to_string()
            .replace('-', "")
            .into_bytes()
    });
    let unlike = typed.iter().zip(&right).filter(|(a, b)| a != b).count();
    let has_digits = typed.len() == right.len()
        && typed
            .iter()
            .filter(|it| (b'1'..=b'9').contains(*it))
            .count()
            > 2;
    typed.sort_unstable();
    right.sort_unstable();
    let off = (value.to_f64() / figure.quantity.number.to_f64()).abs() - 1.0;
    off.abs() < 0.1 || (has_digits && (unlike == 1 || typed == right))
}

/// The first spelling that holds, or else the one that comes nearest.
fn try_out<'r, 'g>(
    figure: &Figure,
    reading: &'r Reading<'g>,
    evaluator: &Evaluator,
    place: &Place,
) -> Option<Tried<'r, 'g>> {
    let quantity = &figure.quantity;
    let (mut nearest, mut moves_so) = (None::<Tried>, None);
    let distance = |value: &Number| (value.to_f64().abs() - quantity.number.to_f64().abs()).abs();
    for formula in &reading.spellings {
        let expected = expected(formula, evaluator, place.locale);
        let Some((expected, actual)) = expected
            .as_ref()
            .and_then(|it| Some((it, it.actual.as_ref()?)))
        else {
            continue;
        };
        let moves_so = *moves_so.get_or_insert(
            reading
                .rises
                .is_none_or(|rises| rises == (actual.number > Number::integer(0))),
        );
        let values = expected
            .quantity(place)
            .ok()?
            .readings(actual)
            .into_iter()
            .map(|(_, value)| value);
        let Some(value) = values.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            continue;
        };
        // The build takes "over 9,000" for a million, but that would confirm no formula.
        let is_close = quantity.hedge.is_none()
            || distance(&value)
                <= figure.step()
                    * if quantity.hedge == Some(Hedge::About) {
                        0.5
                    } else {
                        1.0
                    };
        let holds = moves_so && is_close && expected.holds(place).is_ok();
        let tried = Tried {
            reading,
            formula,
            value,
            moves_so,
            holds,
        };
        if holds {
            return Some(tried);
        }
        nearest = nearest
            .filter(|it| distance(&it.value) <= distance(&tried.value))
            .or(Some(tried));
    }
    nearest
}

fn expected(formula: &str, evaluator: &Evaluator, locale: &Locale) -> Option<Expected> {
    let formula = Formula::of_name(formula).ok()?;
    refuse_vacuous(&formula).ok()?;
    Expected::of(&evaluator.answer(&formula).ok()?.datum, &formula, locale).ok()
}

/// The labels or the column of the one cell beside this that holds the figure. `value` is this one in its unit.
fn whose(figure: &Figure, cell: &Amount, value: &Number, column_named: bool) -> Option<String> {
    let (grid, own) = (cell.rows.grid, cell.rows.rows[0] as usize);
    let factor = value.to_f64() / (cell.column().number)(own)?.to_f64();
    let is_typed = |it: Number| {
        (it.to_f64() * factor - figure.quantity.number.to_f64()).abs() < figure.step() / 2.0
    };
    let holds =
        |column: usize, row: usize| (grid.columns[column].number)(row).is_some_and(is_typed);
    let labels = |row: usize| {
        let tested = cell.rows.tests.iter().map(|it| &grid.facets[it.facet]);
        let others = tested.filter(|it| it.codes[row] != it.codes[own]);
        others
            .map(|it| it.labels[it.codes[row] as usize].text.as_str())
            .filter(|it| !it.is_empty())
            .collect::<Vec<_>>()
            .join(", ")
    };
    let rows = (0..grid.len)
        .filter(|&row| row != own && holds(cell.column, row))
        .map(labels);
    let columns =
        (0..grid.columns.len()).filter(|&at| column_named && at != cell.column && holds(at, own));
    let mut names = rows.chain(columns.map(|at| grid.columns[at].name.clone()));
    names
        .next()
        .filter(|name| !name.is_empty() && names.next().is_none())
}

/// To the figure's own decimals, or as many more as tell the two apart.
fn show(figure: &Figure, tried: &Tried, locale: &Locale) -> String {
    let (places, value) = (figure.quantity.places.max(0), &tried.value);
    let differs = |places: &i64| {
        ![&figure.quantity.number, &Number::integer(0)].contains(&&value.round(*places))
    };
    let places = (places..places + 6)
        .find(differs)
        .filter(|_| tried.moves_so)
        .unwrap_or(places);
    let (digits, [before, after]) = (value.round(places).to_string(), &figure.affixes);
    let sign = if digits.starts_with('-') && tried.reading.rises.is_none() {
        "−"
    } else {
        ""
    };
    let way = if tried.moves_so { "" } else { " the other way" };
    format!(
        "{sign}{before}{}{after}{way}",
        locale.digits(digits.trim_start_matches('-'), true)
    )
}

impl Verdict {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Agrees { .. } => "agrees",
            Self::Differs { .. } => "differs",
            Self::Unknown => "unknown",
        }
    }
}
