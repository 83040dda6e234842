//! A verifier's settings for its table, and the tables among the values of JSON, TOML or a command.

use std::sync::Arc;

use proofpress_core::date::DateOrder;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::{Datum, Definitions, Evaluator, Failure, Formula, Memo};
use proofpress_core::quantity::Decimal;
use proofpress_core::table::Table;
use proofpress_core::value::{Value, child_name};
use proofpress_data::{DELIMITERS, Format, Name, Options, RowTest, SummaryRow, SummaryRows};

use super::Verified;
use proofpress_markup::tree::{Fields, Node, Shape, Text};

/// Tables, each with the name that a formula reads it by, such as `d` or `d.people`.
pub type Tables = indexmap::IndexMap<String, Arc<Table>>;

/// Reads the keys that mean something for this format, or for lists of objects, and refuses any other.
pub fn options(settings: &Node, format: Option<Format>) -> Result<Options, Problems> {
    let mut fields = Fields::of(settings).knowing(super::COMMON_KEYS);
    let decimals = [(".", Decimal::Point), (",", Decimal::Comma)];
    let orders = [
        ("day-first", DateOrder::DayFirst),
        ("month-first", DateOrder::MonthFirst),
    ];
    let mut options = Options {
        key: fields.get("key", |node| node.text().map(name)),
        summary_rows: fields.get("summary_rows", summary_rows).unwrap_or_default(),
        text: fields.get("text", names).unwrap_or_default(),
        missing: fields.get("missing", words),
        flags: fields.get("flags", words),
        fill: fields.get("fill", names),
        same_names: fields.get("same_names", names).unwrap_or_default(),
        decimal: fields.get("decimal", |node| node.choice(&decimals)),
        dates: fields.get("dates", |node| node.choice(&orders)),
        ..Options::default()
    };
    if matches!(format, Some(Format::Csv | Format::Tsv | Format::Workbook)) {
        options.header_line = fields.get("header_line", header_lines).unwrap_or_default();
        let header = options.header_line.last().copied().unwrap_or(0);
        options.first_line = fields.get("first_line", |node| {
            line(
                node,
                header + 1,
                "the first row cannot come before the header",
            )
        });
        let first = options.first_line.unwrap_or(header).max(1);
        options.last_line = fields.get("last_line", |node| {
            line(node, first, "the last line cannot come before the header")
        });
        options.columns = fields.get("columns", |node| {
            let Text { text, span } = node.text()?;
            let wrong = || span.error("expected the letters of the first column and the last");
            proofpress_data::column_range(&text)
                .ok_or_else(|| wrong().hint("write them as in \"A:M\""))
        });
    }
    if matches!(format, Some(Format::Csv | Format::Tsv)) {
        options.delimiter = fields.get("delimiter", |node| node.choice(&DELIMITERS));
        options.quotes = fields.get("quotes", Node::bool);
    }
    if format == Some(Format::Workbook) {
        options.sheet = fields.get("sheet", |node| node.text().map(name));
        options.hidden = fields.get("hidden", |node| {
            node.choice(&[("keep", true), ("skip", false)])
        });
    } else if format.is_some() {
        options.encoding = fields.get("encoding", |node| {
            let Text { text, span } = node.text()?;
            proofpress_data::encoding_named(&text).ok_or_else(|| {
                span.error(format!("`{text}` is not an encoding that proofpress knows"))
                    .hint("write a name such as \"utf-8\", \"windows-1252\", \"macintosh\" or \"shift_jis\"")
            })
        });
    }
    fields.finish().or(options)
}

/// The lists of objects that `value` is, or holds under keys.
pub fn within(value: &Value, name: &str, mut options: Options) -> Result<Tables, Diagnostic> {
    fn add(
        value: &Value,
        name: String,
        options: &Options,
        tables: &mut Tables,
    ) -> Result<(), Diagnostic> {
        let describes_itself = |item: &Value| {
            super::verified::DESCRIPTIONS
                .iter()
                .any(|key| item.get(key).is_some())
        };
        match value {
            Value::List(items) if !items.iter().any(describes_itself) => {
                let table = proofpress_data::of_list(items, &name, options)?;
                tables.extend(table.map(|table| (name, Arc::new(table))));
            }
            Value::Map(entries) => {
                for (key, inner) in entries
                    .iter()
                    .filter(|(_, it)| matches!(it, Value::List(_) | Value::Map(_)))
                {
                    add(inner, child_name(&name, key), options, tables)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
    options.shared = matches!(value, Value::Map(_));
    let mut tables = Tables::new();
    add(value, name.into(), &options, &mut tables).map(|()| tables)
}

fn name(Text { text, span }: Text) -> Name {
    Name { text, span }
}

fn names(node: &Node) -> Result<Vec<Name>, Diagnostic> {
    Ok(node.texts()?.into_iter().map(name).collect())
}

fn words(node: &Node) -> Result<Vec<String>, Diagnostic> {
    Ok(node
        .texts()?
        .iter()
        .map(|it| it.text.trim().into())
        .collect())
}

fn line(node: &Node, least: usize, too_early: &str) -> Result<usize, Diagnostic> {
    let line = Some(node.count()?).filter(|line| *line >= least);
    line.ok_or_else(|| node.span.error(too_early).hint("lines are counted from 1"))
}

fn header_lines(node: &Node) -> Result<Vec<usize>, Diagnostic> {
    let Shape::List(items) = &node.kind else {
        return Ok(vec![node.count()?.max(1)]);
    };
    let mut lines: Vec<usize> = Vec::new();
    for item in items {
        lines.push(line(
            item,
            lines.last().unwrap_or(&0) + 1,
            "the header's lines must be in order",
        )?);
    }
    Ok(lines)
}

fn summary_rows(node: &Node) -> Result<SummaryRows, Diagnostic> {
    let row = |item: &Node| match item.kind {
        Shape::Number(_) => Ok(SummaryRow::Line(item.count()?, item.span.clone())),
        _ => item.text().map(name).map(SummaryRow::Label),
    };
    Ok(match &node.kind {
        Shape::List(items) => SummaryRows::Listed(items.iter().map(row).collect::<Result<_, _>>()?),
        Shape::Text(text) if text.contains("row") => SummaryRows::Test(row_test(&node.text()?)?),
        _ => match node.choice(&[("skip", true), ("keep", false)]) {
            Ok(true) => SummaryRows::Skip,
            Ok(false) => SummaryRows::Keep,
            Err(error) => {
                return Err(
                    error.hint("or a list of labels or lines, or a test such as \"row.level < 2\"")
                );
            }
        },
    })
}

fn row_test(Text { text, span }: &Text) -> Result<RowTest, Diagnostic> {
    let (test, span) = (Formula::parse(text, span.clone())?, span.clone());
    Ok(Arc::new(move |table| {
        let (names, definitions, memo) = (Verified::new([]), Definitions::none(), Memo::default());
        let mut evaluator = Evaluator::new(&names, &definitions, &memo);
        // The test is what settles the table's doubts.
        evaluator.rechecking = true;
        let mut rows = Vec::new();
        for row in 0..table.len() {
            evaluator.row = Some(Datum::Row(table.clone(), row));
            match evaluator
                .answer(&test)
                .map(|answer| answer.datum.to_value())
            {
                Ok(Value::Bool(passes)) => rows.extend(passes.then_some(row)),
                Err(Failure::Problem(problem)) => return Err(problem),
                _ => {
                    return Err(span
                        .error("this must be true or false of each row")
                        .hint("write a test such as \"row.level < 2\""));
                }
            }
        }
        Ok(rows)
    }))
}
