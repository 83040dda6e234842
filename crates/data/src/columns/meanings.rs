//! The meaning of each distinct text of a column, in the light of the others.

use proofpress_core::date::{Date, DateOrder};
use proofpress_core::quantity::{Amount, Decimal, Digits, Marks, Unit};
use proofpress_core::table::{Doubt, Lines, Meaning, Spoils, Written, quoted};

use super::decimal::FileMark;
use super::packer::Packer;
use super::shape::{Shape, is_word};
use super::survey::{Role, Survey};
use crate::grid::{CODED, RawColumn, Source};
use crate::options::Options;

const OR_TEXT: &str = "or list the column under `text`";

#[derive(Clone, Copy)]
pub enum Reading {
    Number(Written),
    Amount(Written),
    Missing(Option<Written>),
    Other(Meaning),
}

#[derive(Default)]
pub struct Meanings {
    /// One for each text in the dictionary.
    pub readings: Vec<Reading>,
    pub packer: Packer,
    /// The unit of the first amount.
    pub unit: Option<Unit>,
    /// Whether any amount was typed with its unit, and did not have it from a format.
    pub typed_with_unit: bool,
    pub mixes_units: bool,
    pub unread: Option<Unread>,
}

/// The first cell of a column that cannot be computed with, and why.
pub struct Unread {
    row: usize,
    doubt: Doubt,
}

struct Reader<'a> {
    raw: &'a RawColumn,
    shapes: &'a [Shape],
    role: Role,
    mark: FileMark,
    amount_mark: FileMark,
    order: Option<DateOrder>,
    options: &'a Options,
    found: Meanings,
}

impl Unread {
    pub fn placed(mut self, column: usize, lines: &Lines) -> Doubt {
        self.doubt.spoils = Spoils::Computing(column);
        self.doubt.lines = vec![lines.of(self.row)];
        self.doubt
    }
}

impl Meanings {
    pub fn of(raw: &RawColumn, survey: &Survey, mark: FileMark, options: &Options) -> Self {
        // Numbers that were spelled out since the survey come last in the dictionary.
        let late = raw.dictionary.iter().skip(survey.shapes.len());
        let late = late.map(|(text, source)| Shape::of(text, source));
        let shapes: &Vec<Shape> = &survey.shapes.iter().copied().chain(late).collect();
        let mut reader = Reader {
            raw,
            shapes,
            role: survey.role,
            mark,
            amount_mark: amount_mark(raw, shapes, mark, options),
            order: options.dates.or_else(|| date_order(raw, shapes)),
            options,
            found: Self::default(),
        };
        let sorts_as_text = sorts_as_text(raw, shapes);
        for (code, &shape) in shapes.iter().enumerate() {
            let reading = match shape {
                Shape::Vague if sorts_as_text => Reading::Other(Meaning::Text),
                _ => reader.read(code, shape),
            };
            reader.found.readings.push(reading);
        }
        reader.doubt_bare_numbers();
        reader.found
    }

    /// Each text as a number or a missing one, if all are, and in one unit or none.
    pub fn packed(&self) -> Option<Vec<Written>> {
        let packed = |reading: &Reading| match *reading {
            Reading::Number(written) | Reading::Amount(written) => Some(written),
            Reading::Missing(written) => written,
            Reading::Other(_) => None,
        };
        let all: Option<_> = self.readings.iter().map(packed).collect();
        all.filter(|_| self.unread.is_none())
    }
}

impl Reader<'_> {
    fn read(&mut self, code: usize, shape: Shape) -> Reading {
        let (text, source) = self.raw.dictionary.get(code);
        match (shape, self.role) {
            (Shape::Missing, _) | (Shape::Marker, Role::Figures) => Reading::Missing(self.found.packer.missing(text)),
            (Shape::Bool, _) => Reading::Other(Meaning::Bool(text == "true")),
            // Among words, `4E2` is a code.
            (Shape::Number(_), Role::Text) if text.contains('E') && !text.contains(['.', ',', '+', '-']) => Reading::Other(Meaning::Text),
            (Shape::Number(marks), Role::Figures | Role::Text) => self.number(code, text, marks),
            // It has a doubt of its own.
            _ if source == Source::Unworked => Reading::Missing(self.found.packer.missing(text)),
            (_, Role::Codes | Role::Text) => Reading::Other(Meaning::Text),
            (Shape::Amount(marks), _) => self.amount(code, text, source, marks),
            (Shape::Date, _) => self.date(code, text),
            (Shape::Vague, _) => self.doubt(code, |_| {
                let hint = format!("write a plain number with any minus sign first, or a whole date with a year of four digits; {OR_TEXT}");
                doubt(format!("`{text}` is neither a plain number nor a whole date")).hint(hint)
            }),
            (Shape::Text, _) => self.doubt(code, |reader| {
                let mut found = doubt(format!("`{text}` is text, in a column of numbers or dates"))
                    .settled_by("if it stands for a missing value", reader.missing_with(text))
                    .hint("otherwise mend the cell, or leave its row out with `where`");
                // A dash is likely to, and a word is not.
                found.setting.take_if(|_| is_word(text));
                found

            }),
        }
    }

    /// The setting for a text and the column's other marks of a missing value.
    fn missing_with(&self, text: &str) -> String {
        let texts = self.raw.dictionary.iter().zip(self.shapes);
        let others = texts.filter(|((other, _), shape)| {
            **shape == Shape::Text && (*other == text || !is_word(other))
        });
        let listed = self.options.missing.iter().flatten().map(String::as_str);
        let all: Vec<String> = listed
            .chain(others.map(|((text, _), _)| text).take(8))
            .map(quoted)
            .collect();
        format!("missing = [{}]", all.join(", "))
    }

    fn number(&mut self, code: usize, text: &str, marks: Marks) -> Reading {
        let decimal = self.mark.of(marks);
        let Some(digits) = decimal.and_then(|decimal| Digits::read(text, decimal)) else {
            return self.doubt_mark(code, text, marks, decimal);
        };
        match self.found.packer.number(&digits, 0) {
            Ok(written) => Reading::Number(written),
            Err(why) => self.doubt(code, |_| {
                doubt(why).hint("if this is text, list the column under `text`")
            }),
        }
    }

    fn amount(&mut self, code: usize, text: &str, source: Source, marks: Marks) -> Reading {
        let Some(amount) = Amount::split(text) else {
            return Reading::Other(Meaning::Text);
        };
        let is_typed = source != Source::Formatted;
        self.found.typed_with_unit |= is_typed;
        let (unit, left) = match amount.unit == Unit::PER_CENT && is_typed {
            true => (Unit::SHARE, 2),
            false => (amount.unit, 0),
        };
        let first = self.found.unit.get_or_insert_with(|| unit.clone()).clone();
        if !first.same(&unit) {
            self.found.mixes_units = true;
            return self.doubt(code, |_| mixed(text, &first));
        }
        let decimal = match source {
            Source::Number | Source::Formatted => Some(Decimal::Point),
            _ => self.amount_mark.of(marks),
        };
        let digits = decimal.and_then(|decimal| Digits::read(amount.digits, decimal));
        let packer = &mut self.found.packer;
        match digits.and_then(|digits| packer.number(&digits.negated(amount.negated), left).ok()) {
            Some(written) => Reading::Amount(written),
            None => self.doubt_mark(code, text, marks, decimal),
        }
    }

    fn date(&mut self, code: usize, text: &str) -> Reading {
        let [day_first, month_first] = Date::readings(text);
        let date = match self.order {
            Some(DateOrder::DayFirst) => day_first,
            Some(DateOrder::MonthFirst) => month_first,
            None => day_first.filter(|_| day_first == month_first),
        };
        match date {
            Some(date) => Reading::Other(Meaning::Date(date)),
            None => self.doubt(code, |_| match day_first.and(month_first) {
                None => doubt(format!(
                    "`{text}` has its day and month in another order than this column's other dates"
                ))
                .hint("write every date in one order, and check `dates` for this verifier"),
                Some(_) => doubt(format!(
                    "`{text}` is ambiguous: its day or its month may come first"
                ))
                .settled_by("if the day does", "dates = \"day-first\"")
                .hint("if the month does, set `dates = \"month-first\"`"),
            }),
        }
    }

    /// Beside typed amounts, only zero needs no unit. A format is often given to a few cells only.
    fn doubt_bare_numbers(&mut self) {
        let (raw, found) = (self.raw, &mut self.found);
        let Some(unit) =
            (found.unit.as_ref()).filter(|_| found.unread.is_none() && found.typed_with_unit)
        else {
            return;
        };
        let is_odd = |row: &usize| match raw.code(*row).map(|code| found.readings[code]) {
            None => raw.values[*row] != 0,
            Some(Reading::Number(written)) => written.digits != 0 || written.tag == CODED,
            Some(reading) => !matches!(reading, Reading::Amount(_) | Reading::Missing(Some(_))),
        };
        found.unread = (0..raw.len()).find(is_odd).map(|row| {
            let doubt = mixed(&raw.text(row), unit);
            Unread { row, doubt }
        });
    }

    fn doubt_mark(
        &mut self,
        code: usize,
        text: &str,
        marks: Marks,
        decimal: Option<Decimal>,
    ) -> Reading {
        self.doubt(code, |_| match (marks, decimal) {
            (Marks::Differ(marks_found), None) => {
                let [groups, decimals] = if marks_found == Decimal::Comma {
                    ['.', ',']
                } else {
                    [',', '.']
                };
                doubt(format!(
                    "`{text}` is ambiguous: its mark may separate thousands or decimals"
                ))
                .settled_by("if thousands", format!("decimal = \"{groups}\""))
                .hint(format!(
                    "if decimals, set `decimal = \"{decimals}\"`; {OR_TEXT}"
                ))
            }
            _ => doubt(format!(
                "`{text}` does not fit the decimal mark of this file's other numbers"
            ))
            .hint(format!(
                "use one mark throughout, and check `decimal` for this verifier; {OR_TEXT}"
            )),
        })
    }

    /// The column keeps its first doubt.
    fn doubt(&mut self, code: usize, explain: impl FnOnce(&Self) -> Doubt) -> Reading {
        if self.found.unread.is_none() {
            let row = self.raw.rows_of(|it| it == code).next().unwrap_or(0);
            let doubt = explain(self);
            self.found.unread = Some(Unread { row, doubt });
        }
        Reading::Other(Meaning::Doubtful)
    }
}

/// One that [`Unread::placed`] will complete.
fn doubt(message: String) -> Doubt {
    Doubt::new(Spoils::Table, [], message)
}

fn mixed(text: &str, unit: &Unit) -> Doubt {
    let unit = if unit.is_percent() {
        "%".into()
    } else {
        unit.to_string()
    };
    doubt(format!(
        "this column mixes units: `{text}` is not in `{unit}`, as other cells are"
    ))
    .hint(format!("give every cell the same unit, {OR_TEXT}"))
}

/// Amounts go by the setting, then by each other, then by the file's plain numbers, and last by their currency.
fn amount_mark(raw: &RawColumn, shapes: &[Shape], mark: FileMark, options: &Options) -> FileMark {
    let shown = [Decimal::Point, Decimal::Comma]
        .into_iter()
        .find(|decimal| shapes.contains(&Shape::Amount(Marks::Only(*decimal))));
    let by_currency = || {
        let first = shapes
            .iter()
            .position(|shape| matches!(shape, Shape::Amount(_)))?;
        let amount = Amount::split(raw.dictionary.get(first).0)?;
        // Pesos are written `$1.200` for over a thousand.
        let pesos = !mark.points_are_decimal
            && shapes.contains(&Shape::Amount(Marks::Differ(Decimal::Point)));
        (amount.has_decimal_point() && !pesos).then_some(Decimal::Point)
    };
    FileMark {
        known: options
            .decimal
            .or(shown)
            .or(mark.known)
            .or_else(by_currency),
        ..mark
    }
}

/// The order that the column's dates show, unless they show both.
fn date_order(raw: &RawColumn, shapes: &[Shape]) -> Option<DateOrder> {
    let dates = raw
        .dictionary
        .iter()
        .zip(shapes)
        .filter(|(_, shape)| **shape == Shape::Date);
    let year_first = |text: &str| text.bytes().take(4).all(|byte| byte.is_ascii_digit());
    let dates = dates
        .map(|((text, _), _)| text)
        .filter(|text| !year_first(text));
    let mut shown = dates.filter_map(|text| match Date::readings(text) {
        [Some(_), None] => Some(DateOrder::DayFirst),
        [None, Some(_)] => Some(DateOrder::MonthFirst),
        _ => None,
    });
    shown
        .next()
        .filter(|first| shown.all(|order| order == *first))
}

/// Times such as `09:05` and `17:30`, all of one length, are in the right order as text.
fn sorts_as_text(raw: &RawColumn, shapes: &[Shape]) -> bool {
    let filled = raw
        .dictionary
        .iter()
        .zip(shapes)
        .filter(|(_, shape)| !matches!(shape, Shape::Missing | Shape::Marker));
    let mut texts = filled.map(|((text, _), _)| text).peekable();
    let length = texts.peek().map(|first| first.len());
    texts.all(|text| {
        Some(text.len()) == length
            && text.contains(':')
            && text.chars().all(|c| c.is_ascii_digit() || ":.".contains(c))
    })
}
