//! Puts text through the evaluator, over a small table of invented sales.

use std::sync::Arc;

use proofpress_core::diagnostic::Problems;
use proofpress_core::expr::{Answer, Definitions, Evaluator, Formula, Let, Memo, Names};
use proofpress_core::locale::Locale;
use proofpress_core::table::{Cells, Column, Meaning, Numbers, Strings, Table, Texts, Written};
use proofpress_core::value::Value;

/// The same rows twice: `d` is a table, and `j` is a list as JSON gives it.
pub struct Sales {
    table: Arc<Table>,
    list: Value,
}

impl Sales {
    /// Six rows, on lines 2 to 7. The last has no `cost`.
    pub fn new() -> Self {
        let costs = [(15, 1), (225, 2), (-3, 0), (0, 0), (150, 2)];
        let cost = |at: usize| {
            costs
                .get(at)
                .map_or(Written::missing(0), |&(digits, decimals)| {
                    Written::number(digits, decimals)
                })
        };
        let whole = |digits: [i64; 6]| digits.map(|one| Written::number(one, 0));
        Self::with(
            [
                words("town", [1, 2, 0, 1, 2, 0]),
                numbers("n", whole([5, 9, 4, 8, 2, 5])),
                numbers("large", whole([i64::MAX, i64::MIN, 7, -1, 1 << 40, 7])),
                numbers("cost", (0..6).map(cost)),
            ],
            6,
        )
    }

    /// Other rows with the same columns. A town is 0, 1 or 2.
    #[cfg(test)]
    pub fn of(rows: &[[i64; 4]]) -> Self {
        let column =
            |name, at: usize| numbers(name, rows.iter().map(|row| Written::number(row[at], 0)));
        let towns = words("town", rows.iter().map(|row| row[0] as u32));
        Self::with(
            [towns, column("n", 1), column("large", 2), column("cost", 3)],
            rows.len(),
        )
    }

    fn with(columns: [Column; 4], rows: usize) -> Self {
        let mut table = Table {
            path: "d.csv".into(),
            columns: columns.into(),
            ..Table::default()
        };
        table.lines.extend(2, rows);
        Self {
            list: table.to_value(),
            table: Arc::new(table),
        }
    }

    /// As a reader would, who has no doubts.
    #[cfg(test)]
    pub fn rechecked(&self, formula: &str) -> Option<Answer> {
        let (definitions, memo) = (Definitions::none(), Memo::default());
        let mut evaluator = Evaluator::new(self, &definitions, &memo);
        evaluator.rechecking = true;
        evaluator.answer(&Formula::of_name(formula).ok()?).ok()
    }

    /// The first line is a formula, and those after it define `a`, `b` and `c`.
    pub fn answer(&self, text: &str) -> Option<Answer> {
        let (mut lines, mut problems) = (text.lines(), Problems::default());
        let formula = Formula::of_name(lines.next()?).ok()?;
        let given: Vec<Let> = (["a", "b", "c"].into_iter().zip(lines))
            .map(|(name, text)| Let::new(name, text))
            .collect();
        let (definitions, memo) = (
            Definitions::new(None, &given, self, &mut problems),
            Memo::default(),
        );
        problems.take(definitions.refuse_vacuous(&formula));
        let evaluator = Evaluator::new(self, &definitions, &memo);
        let answer = problems.take(evaluator.answer(&formula));
        if let Some(answer) = &answer {
            problems.take(answer.datum.print(&formula, &Locale::default(), false));
            let again = evaluator.answer(&formula).expect("it has an answer twice");
            assert_eq!(again.datum.brief(), answer.datum.brief());
        }
        assert!(problems.iter().all(|problem| problem.span.is_some()));
        answer
    }
}

impl Names for Sales {
    fn value_of(&self, verifier: &str) -> Option<Option<&Value>> {
        (verifier == "j").then_some(Some(&self.list))
    }

    fn table_of(&self, verifier: &str) -> Option<&Arc<Table>> {
        (verifier == "d").then_some(&self.table)
    }

    fn verifiers(&self) -> Vec<&str> {
        vec!["d", "j"]
    }
}

fn numbers(name: &str, cells: impl IntoIterator<Item = Option<Written>>) -> Column {
    let (digits, tags) = (cells.into_iter().flatten())
        .map(|cell| (cell.digits, cell.tag))
        .unzip();
    let numbers = Numbers::new(digits, tags, [""].into_iter().collect(), Strings::default());
    column(name, Cells::Numbers(numbers))
}

fn words(name: &str, codes: impl IntoIterator<Item = u32>) -> Column {
    let distinct = ["Oak", "Ash", "Elm"];
    let cells = Cells::Coded {
        typed: Texts {
            codes: codes.into_iter().collect(),
            distinct: distinct.iter().collect(),
        },
        meanings: vec![Meaning::Text; distinct.len()],
        numbers: Numbers::default(),
    };
    column(name, cells)
}

fn column(name: &str, cells: Cells) -> Column {
    Column {
        name: name.into(),
        cells,
        other_names: Vec::new(),
        unit: Default::default(),
    }
}
