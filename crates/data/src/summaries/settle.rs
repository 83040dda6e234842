//! The rows that `summary_rows` sets aside, and the doubts that are left.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::table::{Doubt, Spoils, Table, quoted};

use super::layout::HEADING;
use super::{Found, excess};
use crate::options::{Options, SummaryRow, SummaryRows};

/// A list that is longer than this, in bytes, is no help in a hint.
const LONGEST_LIST: usize = 600;

impl Found<'_> {
    /// In order.
    pub fn chosen(
        &self,
        table: &Arc<Table>,
        setting: &SummaryRows,
        options: &Options,
    ) -> Result<Vec<usize>, Diagnostic> {
        let listed = match setting {
            SummaryRows::Test(test) => return test(table),
            SummaryRows::Listed(listed) => listed,
            _ => {
                return Ok(self
                    .marks
                    .iter()
                    .filter(|(_, mark)| mark.is_labelled)
                    .map(|(row, _)| *row)
                    .collect());
            }
        };
        let (mut rows, mut labels) = (BTreeSet::new(), BTreeSet::new());
        let texts = || table.columns.iter().filter_map(|column| column.typed());
        for item in listed {
            match item {
                SummaryRow::Label(label)
                    if texts().any(|it| it.distinct.iter().any(|it| it == label.text)) =>
                {
                    labels.insert(&*label.text);
                }
                SummaryRow::Line(line, _) if table.lines.row_on(*line).is_some() => {
                    rows.extend(table.lines.row_on(*line))
                }
                _ if options.shared => {}
                SummaryRow::Label(label) => {
                    let error = label.span.error(format!(
                        "no row of {} is labelled \"{}\"",
                        table.path, label.text
                    ));
                    return Err(
                        error.suggest(&label.text, texts().flat_map(|it| it.distinct.iter()))
                    );
                }
                SummaryRow::Line(line, span) => {
                    let error =
                        span.error(format!("no row of {} starts on line {line}", table.path));
                    return Err(error.hint("a number here is a line of the file, counted from 1; a label goes in quotation marks"));
                }
            }
        }
        rows.extend(labelled(table, &labels));
        Ok(rows.into_iter().collect())
    }

    /// One for each level of the rows that are marked and not `chosen`.
    pub fn doubts(&self, table: &Table, chosen: &[usize], options: &Options) -> Vec<Doubt> {
        let mut levels = BTreeMap::<&str, Vec<usize>>::new();
        for (row, mark) in self
            .marks
            .iter()
            .filter(|(row, _)| chosen.binary_search(row).is_err())
        {
            levels.entry(&mark.level).or_default().push(*row);
        }
        let setting = (!levels.is_empty())
            .then(|| self.setting(table, chosen, options))
            .flatten();
        let doubt = |(level, rows): (&str, Vec<usize>)| {
            let (spoils, what) = match level {
                HEADING => (Spoils::Rows, "be a heading"),
                _ => (Spoils::Together, "count the same things as other rows"),
            };
            let message = format!("this row may {what}: it {}", self.marks[&rows[0]].evidence);
            let doubt = Doubt::new(spoils, rows.iter().map(|row| table.line(*row)), message);
            let doubt = match &setting {
                Some(setting) => doubt.settled_by("to set such rows aside", setting),
                None => doubt.hint("to set such rows aside, give `summary_rows` for this verifier a test that they pass, such as \"row.level < 2\""),
            };
            doubt.hint("or leave them out with `where`; if they are rows like the others, set `summary_rows = \"keep\"`")
        };
        let mut doubts: Vec<Doubt> = levels.into_iter().map(doubt).collect();
        doubts.sort_by_key(|doubt| doubt.lines[0]);
        doubts.extend(excess::doubt(self, table, chosen));
        doubts
    }

    /// For all that are marked or chosen: by label if that is short and picks no others, since lines move in a new edition.
    fn setting(&self, table: &Table, chosen: &[usize], options: &Options) -> Option<String> {
        if matches!(options.summary_rows, SummaryRows::Unset)
            && self.marks.values().all(|mark| mark.is_labelled)
        {
            return Some("summary_rows = \"skip\"".into());
        }
        let rows: BTreeSet<usize> = self.marks.keys().chain(chosen).copied().collect();
        // In each column, how many rows that are not to go have each label.
        let remaining = self
            .labels
            .iter()
            .filter(|labels| labels.column.is_some_and(|it| it.typed().is_some()))
            .map(|labels| {
                let mut counts = labels.counts.clone();
                rows.iter().for_each(|row| counts[labels.code(*row)] -= 1);
                (labels, counts)
            });
        let mut remaining: Vec<_> = remaining.collect();
        // Names are easier to check than codes.
        remaining.sort_by_key(|(labels, _)| {
            !labels
                .texts
                .iter()
                .any(|text| text.contains(char::is_lowercase))
        });
        let label = |row: usize| {
            let own = remaining
                .iter()
                .filter(|(labels, counts)| counts[labels.code(row)] == 0);
            own.filter_map(|(labels, _)| labels.texts.get(labels.code(row)).copied())
                .find(|text| !text.is_empty())
        };
        let labels: BTreeSet<&str> = rows.iter().filter_map(|row| label(*row)).collect();
        let are_sure = labelled(table, &labels)
            .iter()
            .all(|row| rows.contains(row));
        [are_sure, false].into_iter().find_map(|by_label| {
            let item = |&row: &usize| {
                label(row)
                    .filter(|_| by_label)
                    .map_or_else(|| table.line(row).to_string(), quoted)
            };
            let mut seen = BTreeSet::new();
            let items: Vec<String> = rows
                .iter()
                .map(item)
                .filter(|item| seen.insert(item.clone()))
                .take(LONGEST_LIST)
                .collect();
            Some(format!("summary_rows = [{}]", items.join(", ")))
                .filter(|it| it.len() <= LONGEST_LIST)
        })
    }
}

/// The rows that have one of these texts in any cell.
fn labelled(table: &Table, labels: &BTreeSet<&str>) -> Vec<usize> {
    let mut rows = Vec::new();
    for typed in table.columns.iter().filter_map(|column| column.typed()) {
        let listed: Vec<bool> = typed
            .distinct
            .iter()
            .map(|text| labels.contains(text))
            .collect();
        rows.extend((0..table.len()).filter(|row| listed[typed.codes[*row] as usize]));
    }
    rows
}
