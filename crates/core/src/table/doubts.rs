//! What may not be what it seems, and the setting that settles it. A doubt stops only the claims that it would spoil.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Table;
use crate::diagnostic::Diagnostic;

/// Rows that add up to more than so many times their total cannot all be its parts.
pub const WELL_OVER: f64 = 1.1;

#[derive(Debug, Clone)]
pub struct Doubt {
    pub spoils: Spoils,
    /// The lines that it is about, in order. With none, it is about all.
    pub lines: Vec<usize>,
    pub message: String,
    pub hints: Vec<String>,
    /// The line of `site.toml` that is likeliest to settle it.
    pub setting: Option<String>,
}

/// Which claims a doubt stops.
#[derive(Debug, Clone, PartialEq)]
pub enum Spoils {
    /// Any that reads the table.
    Table,
    /// Those that take any of its rows into their result.
    Rows,
    /// Those too that count their way past them, as `d[5]` does.
    Positions,
    /// Those that take any of its rows together with others.
    Together,
    /// Those that take rows whose shares of a total add up to [`WELL_OVER`] it. The shares are by line, in order.
    Excess(Vec<(usize, Share)>),
    /// Those that read its cells in this column, if only to test them.
    Cells(usize),
    /// Those that order or compute with a [`super::Cell::Doubtful`] of this column.
    Computing(usize),
    /// Those that tell apart the names of one of these groups in this column, or select by one of them.
    Spellings(usize, Vec<Vec<String>>),
}

/// The share of a total that a row has, together with the other rows of the same `member`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Share {
    pub member: usize,
    pub share: f64,
}

/// Neighbouring lines that were left out for one reason.
#[derive(Debug, Clone)]
pub struct LeftOut {
    pub lines: RangeInclusive<usize>,
    /// As in "above the header".
    pub reason: String,
    /// The start of the first line, for the author. Readers are not shown it.
    pub text: String,
}

impl Doubt {
    pub fn new(
        spoils: Spoils,
        lines: impl IntoIterator<Item = usize>,
        message: impl Into<String>,
    ) -> Self {
        Self {
            spoils,
            lines: lines.into_iter().collect(),
            message: message.into(),
            hints: Vec::new(),
            setting: None,
        }
    }

    /// `when` starts the hint, as "if it is a note" does.
    pub fn settled_by(mut self, when: &str, setting: impl Into<String>) -> Self {
        let setting = self.setting.insert(setting.into());
        self.hints
            .push(format!("{when}, set `{setting}` for this verifier"));
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// As in "lines 5, 6, 9 and 30 more".
    pub fn lines_in_words(&self) -> String {
        const LISTED: usize = 8;
        let listed: Vec<String> = self
            .lines
            .iter()
            .take(LISTED)
            .map(usize::to_string)
            .collect();
        match self.lines.len() {
            0 => "all lines".into(),
            1 => format!("line {}", listed[0]),
            2..=LISTED => format!("lines {}", listed.join(", ")),
            count => format!("lines {} and {} more", listed.join(", "), count - LISTED),
        }
    }
}

/// Each gives an error that the caller places at the claim.
impl Table {
    pub fn lines_left_out(&self) -> usize {
        let count = |run: &LeftOut| (run.lines.end() + 1).saturating_sub(*run.lines.start());
        self.left_out.iter().map(count).sum()
    }

    /// Whether a row may count the same things as others, and no setting has said.
    pub fn sums_up(&self, row: usize) -> bool {
        let line = self.line(row);
        (self.doubts.iter())
            .any(|it| it.spoils == Spoils::Together && it.lines.binary_search(&line).is_ok())
    }

    /// For ordering or computing with a [`super::Cell::Doubtful`].
    pub fn doubt(&self, column: usize) -> Option<Diagnostic> {
        let doubt = self
            .doubts
            .iter()
            .find(|it| it.spoils == Spoils::Computing(column))?;
        Some(self.explain(doubt, doubt.lines.first().copied()))
    }

    /// For a claim that took the rows that are `counted` into its result, and looked at those that are `read` in each column.
    pub fn refuse_read(
        &self,
        counted: &dyn Fn() -> Vec<u32>,
        read: &dyn Fn(usize) -> Vec<u32>,
    ) -> Result<(), Diagnostic> {
        self.refuse(&|doubt| {
            let among = |rows: Vec<u32>| {
                let mut lines = rows.into_iter().map(|row| self.line(row as usize));
                lines
                    .find(|line| doubt.lines.is_empty() || doubt.lines.binary_search(line).is_ok())
                    .map(Some)
            };
            match doubt.spoils {
                Spoils::Rows | Spoils::Positions => among(counted()),
                Spoils::Cells(column) => among(read(column)),
                _ => None,
            }
        })
    }

    /// For rows that are added up, counted, ranked or grouped. `row` gives each of so many.
    pub fn refuse_together(
        &self,
        count: usize,
        row: &dyn Fn(usize) -> usize,
    ) -> Result<(), Diagnostic> {
        let lines = || (0..count).map(|at| self.line(row(at)));
        self.refuse(&|doubt| match &doubt.spoils {
            Spoils::Rows | Spoils::Positions | Spoils::Together => {
                let is_among = |line: &usize| doubt.lines.binary_search(line).is_ok();
                let first = lines().find(is_among)?;
                (doubt.spoils != Spoils::Together || !lines().all(|it| is_among(&it)))
                    .then_some(Some(first))
            }
            Spoils::Excess(shares) => {
                let share =
                    |line| Some(shares[shares.binary_search_by_key(&line, |it| it.0).ok()?].1);
                let members: BTreeMap<usize, f64> = lines()
                    .filter_map(share)
                    .map(|it| (it.member, it.share))
                    .collect();
                (members.values().sum::<f64>() > WELL_OVER).then(|| doubt.lines.first().copied())
            }
            _ => None,
        })
    }

    /// For any use of the table.
    pub fn refuse_use(&self) -> Result<(), Diagnostic> {
        self.refuse(&|doubt| (doubt.spoils == Spoils::Table).then(|| doubt.lines.first().copied()))
    }

    /// For a name in a column that is told apart from others.
    pub fn refuse_spelling(&self, column: usize, name: &str) -> Result<(), Diagnostic> {
        let other = |doubt: &Doubt| match &doubt.spoils {
            Spoils::Spellings(own, groups) if *own == column => {
                let at = groups
                    .iter()
                    .position(|names| names.iter().any(|it| it == name))?;
                let doubt = Doubt {
                    message: spelt_apart(&groups[at]),
                    lines: vec![doubt.lines[at]],
                    spoils: Spoils::Cells(column),
                    hints: doubt.hints.clone(),
                    setting: None,
                };
                Some(self.explain(&doubt, Some(doubt.lines[0])))
            }
            _ => None,
        };
        self.doubts.iter().find_map(other).map_or(Ok(()), Err)
    }

    /// For a row that is taken by its place from the start.
    pub fn refuse_position(&self, row: usize) -> Result<(), Diagnostic> {
        let is_above = |line: &&usize| **line <= self.line(row);
        self.refuse(&|doubt| {
            doubt
                .lines
                .first()
                .filter(|_| doubt.spoils == Spoils::Positions)
                .filter(is_above)
                .map(|line| Some(*line))
        })
    }

    /// For computing with a missing cell.
    pub fn missing(&self, row: usize, column: usize) -> Diagnostic {
        // What hides the value, or makes this no row, is the cause.
        let this = || vec![row as u32];
        if let Err(cause) = self.refuse_read(&this, &|read| {
            if read == column { this() } else { Vec::new() }
        }) {
            return cause;
        }
        let (name, line) = (&self.columns[column].name, self.line(row));
        Diagnostic::error(message!("`{name}` is missing on line {line} of {}", self.path))
            .related(&self.place(row, column), "a missing value")
            .hint("to leave missing values out, write `known(list)`, or `known(rows, row.name)` for whole rows")
    }

    /// The one form in which a doubt stops a claim.
    pub fn explain(&self, doubt: &Doubt, line: Option<usize>) -> Diagnostic {
        let Doubt { message, hints, .. } = doubt;
        let mut error = Diagnostic::error(match line {
            Some(line) => format!("line {line} of {}: {message}", self.path),
            None => format!("{}: {message}", self.path),
        });
        if let Some(line) = line {
            let place = match (self.lines.row_on(line), &doubt.spoils) {
                (Some(row), &Spoils::Cells(column) | &Spoils::Computing(column)) => {
                    self.place(row, column)
                }
                (Some(row), _) => self.row_place(row),
                (None, _) => super::line_place(
                    &self.path,
                    self.line_reader.as_ref(),
                    line,
                    self.column_names(),
                ),
            };
            let label = match doubt.lines.len() {
                1 => "here".into(),
                _ => format!("this holds for {}", doubt.lines_in_words()),
            };
            error = error.related(&place, label);
        }
        hints.iter().fold(error, Diagnostic::hint)
    }

    /// `spoilt` says whether a doubt stops the claim, and at which line.
    fn refuse(&self, spoilt: &dyn Fn(&Doubt) -> Option<Option<usize>>) -> Result<(), Diagnostic> {
        // A reader's browser has no doubts, and needs none of this code.
        let doubts = self.doubts.iter().filter(|_| !crate::light::IN_BROWSER);
        let mut found = doubts.filter_map(|doubt| Some(self.explain(doubt, spoilt(doubt)?)));
        found.next().map_or(Ok(()), Err)
    }
}

/// A text as TOML writes it, for a setting in a hint.
pub fn quoted(text: &str) -> String {
    crate::value::Value::list([text])
        .to_string()
        .trim_matches(['[', ']'])
        .into()
}

pub fn spelt_apart(names: &[String]) -> String {
    format!(
        "\"{}\" count as different names, but differ only in case, spacing or punctuation",
        names.join("\" and \"")
    )
}
