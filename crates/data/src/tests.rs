//! Seeded properties of the reader. Blocks are small in tests, so rows, quotations and characters all get cut in two.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Format, Options, SummaryRow, SummaryRows};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Source;
use proofpress_core::table::{Cell, Table};
use proofpress_core::value::{Number, Value};

/// How a table is saved. None of this may change what it holds.
#[derive(Debug, Clone)]
struct Dress {
    delimiter: u8,
    line_end: &'static str,
    quote_all: bool,
    decimal_comma: bool,
    utf16: bool,
    above: &'static str,
    below: &'static str,
}

type Row = (String, Option<i64>, i32);

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(12),
        failure_persistence: None,
        // A shrunken table has round figures, which fail for another reason.
        max_shrink_iters: 0,
        ..Config::default()
    }
}

fn read(bytes: &[u8], options: &Options) -> Result<Table, Diagnostic> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    super::read(file.path(), Format::Csv, options).map(|(table, _)| table)
}

fn dress() -> impl Strategy<Value = Dress> {
    let one_of = |choices: &'static [&'static str]| prop::sample::select(choices);
    let above = one_of(&[
        "",
        "Marsh survey\n\n",
        "# made in May\n# free, with credit\n",
        "\n\n",
    ]);
    let below = one_of(&[
        "",
        "\n\n",
        "Source: the wardens\n",
        "\nNotes\nCounted twice\n",
    ]);
    let delimiter = prop::sample::select(&b",;\t|"[..]);
    (
        delimiter,
        one_of(&["\n", "\r\n", "\r"]),
        any::<[bool; 3]>(),
        above,
        below,
    )
        .prop_map(
            |(delimiter, line_end, [quote_all, decimal_comma, utf16], above, below)| Dress {
                delimiter,
                line_end,
                quote_all,
                decimal_comma,
                utf16,
                above,
                below,
            },
        )
}

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let name = "x[a-zé€😀,;|\"\n ]{0,24}z";
    prop::collection::vec(
        (
            name,
            prop::option::weighted(0.9, any::<i64>()),
            any::<i32>(),
        ),
        1..200,
    )
}

/// With two decimals.
fn price(cents: i32) -> Number {
    Number::integer(cents).shift(-2)
}

/// Written by another library than the one under test.
fn saved(rows: &[Row], dress: &Dress) -> Vec<u8> {
    let quotes = if dress.quote_all {
        csv::QuoteStyle::Always
    } else {
        csv::QuoteStyle::Necessary
    };
    let mut writer = (csv::WriterBuilder::new()
        .delimiter(dress.delimiter)
        .quote_style(quotes))
    .from_writer(Vec::new());
    writer.write_record(["name", "count", "price"]).unwrap();
    for (name, count, cents) in rows {
        let count = count.map(|count| count.to_string()).unwrap_or_default();
        let price = price(*cents)
            .to_string()
            .replace('.', if dress.decimal_comma { "," } else { "." });
        writer.write_record([name, &count, &price]).unwrap();
    }
    let table = String::from_utf8(writer.into_inner().unwrap()).unwrap();
    let text = [dress.above, &table, dress.below]
        .concat()
        .replace('\n', dress.line_end);
    if dress.utf16 {
        format!("\u{FEFF}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    } else {
        text.into()
    }
}

fn expected(rows: &[Row]) -> String {
    let row = |(name, count, cents): &Row| {
        let count = count.map_or(Value::Null, Value::from);
        Value::map([
            ("name", name.as_str().into()),
            ("count", count),
            ("price", price(*cents).into()),
        ])
    };
    Value::list(rows.iter().map(row)).to_string()
}

/// Does with a table all that a build or a browser might.
fn use_all_of(table: &Table) {
    table.to_value();
    table.lines_left_out();
    for (at, column) in table.columns.iter().enumerate() {
        let doubtful = (0..table.len()).any(|row| matches!(column.cell(row), Cell::Doubtful(_)));
        assert!(!doubtful || table.doubt(at).is_some());
        (0..table.len().min(2)).for_each(|row| drop(table.missing(row, at).draw(false)));
    }
    for doubt in &table.doubts {
        table
            .explain(doubt, doubt.lines.first().copied())
            .draw(false);
    }
}

/// The count of rows and the sum of the column `n`, unless a doubt would stop them.
fn answer(table: &Table) -> Result<(usize, i64), Diagnostic> {
    let all = || (0..table.len() as u32).collect();
    table.refuse_use()?;
    table.refuse_together(table.len(), &|row| row)?;
    let column = table
        .column("n")?
        .ok_or_else(|| Diagnostic::error("no such column"))?;
    table.refuse_read(&all, &|read| {
        if read == column { all() } else { Vec::new() }
    })?;
    let number = |row| {
        table
            .cell(row, column)
            .to_string()
            .parse::<i64>()
            .map_err(|_| Diagnostic::error("no number"))
    };
    Ok((
        table.len(),
        (0..table.len()).map(number).sum::<Result<_, _>>()?,
    ))
}

/// How an office publishes a table of towns in regions.
#[derive(Debug, Clone)]
struct Publication {
    titles: &'static str,
    header: &'static str,
    /// A label, in which `{}` is the region's name, and whether it stands above its parts.
    subtotals: Option<(&'static str, bool)>,
    total: Option<(&'static str, bool)>,
    headings: bool,
    indent: &'static str,
    gaps: bool,
    notes: &'static str,
}

fn publication() -> impl Strategy<Value = Publication> {
    let one_of = |choices: &'static [&'static str]| prop::sample::select(choices);
    let summary = |labels| prop::option::of((one_of(labels), any::<bool>()));
    (
        one_of(&[
            "",
            "Table 4. Nests by town,,\n",
            "Marsh Office\nReleased,2031-04-02\n\n",
            "Nests\n,,\nSpring count,,\n",
        ]),
        one_of(&[
            "town,n,m\n",
            ",Counted,\ntown,n,m\n",
            "town,2030,2031\n,n,m\n",
            "town,n,m\n,(nests),(eggs)\n",
            "town,n,m\nMethod,Walk,Boat\n",
        ]),
        summary(&["{}", "{} total", "Subtotal", "Total {}", "", "All of {}"]),
        summary(&["Total", "Fenland", "All towns", "GRAND TOTAL", ""]),
        (
            prop::bool::weighted(0.2),
            one_of(&["", "", "   ", "."]),
            any::<bool>(),
        ),
        one_of(&[
            "",
            "Source: the wardens,,\n",
            "\nNotes\n1 Counted twice\n",
            ",,\n* Flooded in May,,\n",
        ]),
    )
        .prop_map(
            |(titles, header, subtotals, total, (headings, indent, gaps), notes)| Publication {
                titles,
                header,
                subtotals,
                total,
                headings,
                indent,
                gaps,
                notes,
            },
        )
}

/// The file, and the lines of its rows that are no town's.
fn published(regions: &[Vec<(i64, i64)>], dress: &Publication) -> (String, Vec<usize>) {
    type Rows = Vec<(String, bool)>;
    let summed =
        |mut rows: Rows, parts: &[(i64, i64)], summary: Option<(&str, bool)>, name: &str| {
            if let Some((label, is_above)) = summary {
                let (n, m) = parts
                    .iter()
                    .fold((0, 0), |sum, part| (sum.0 + part.0, sum.1 + part.1));
                rows.insert(
                    if is_above { 0 } else { rows.len() },
                    (format!("{},{n},{m}", label.replace("{}", name)), true),
                );
            }
            rows
        };
    let region = |(towns, name): (&Vec<(i64, i64)>, &str)| {
        let town = |((n, m), letter): (&(i64, i64), char)| {
            (
                format!("{}{name}wick {letter},{n},{m}", dress.indent),
                false,
            )
        };
        let mut rows = summed(
            towns.iter().zip('A'..).map(town).collect(),
            towns,
            dress.subtotals,
            name,
        );
        rows.splice(..0, dress.headings.then(|| (format!("{name}:,,"), true)));
        rows.extend(dress.gaps.then(|| (",,".into(), false)));
        rows
    };
    let rows = regions
        .iter()
        .zip(["North", "East", "South", "West"])
        .flat_map(region)
        .collect();
    let rows = summed(rows, &regions.concat(), dress.total, "");
    let top = [dress.titles, dress.header].concat();
    let lines = (top.lines().count() + 1..)
        .zip(&rows)
        .filter(|(_, row)| row.1)
        .map(|(line, _)| line)
        .collect();
    (
        rows.iter().fold(top, |text, (row, _)| text + row + "\n") + dress.notes,
        lines,
    )
}

fn scraps() -> impl Strategy<Value = Vec<u8>> {
    const SCRAPS: [&str; 36] = [
        ",",
        ",",
        ",",
        ";",
        "\t",
        "\n",
        "\n",
        "\n",
        "\r",
        "\"",
        " ",
        "# ",
        "a",
        "b",
        "é",
        "0",
        "1",
        "12",
        "2019",
        "1.234",
        "-",
        ".",
        "e9",
        "$",
        "%",
        "kg",
        "NA",
        "Total",
        "mean",
        "Source: x",
        "3/4/2020",
        "9:05",
        "(",
        ")",
        "99999999999999999999",
        "sep=",
    ];
    let scrap = prop_oneof![30 => prop::sample::select(&SCRAPS[..]).prop_map(Vec::from), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(scrap, 0..50).prop_map(|scraps| scraps.concat())
}

proptest! {
#![proptest_config(seeded(64))]

#[test]
fn a_table_reads_the_same_however_it_is_saved(rows in rows(), dress in dress()) {
    let table = read(&saved(&rows, &dress), &Options::default()).map_err(|error| TestCaseError::fail(error.message))?;
    prop_assert_eq!(table.to_value().to_string(), expected(&rows));
    let mut line = dress.above.matches('\n').count() + 2;
    for (row, (name, ..)) in rows.iter().enumerate() {
        prop_assert_eq!(table.line(row), line);
        line += 1 + name.matches('\n').count();
    }
    let notes = [dress.above, dress.below].concat();
    prop_assert_eq!(table.lines_left_out(), notes.lines().filter(|line| !line.is_empty()).count());

}

}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_gives_a_sound_table_or_an_error(bytes in scraps(), headed: bool) {
        let bytes = [if headed { &b"a,b\n"[..] } else { b"" }, &bytes].concat();
        match read(&bytes, &Options::default()) {
            Ok(table) => use_all_of(&table),
            Err(error) => prop_assert!(error.draw(false).contains(&error.message)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_published_table_gives_the_clean_answer_or_stops(
        regions in prop::collection::vec(prop::collection::vec((1_000..90_000_i64, 1_000..90_000_i64), 2..7), 2..=4),
        dress in publication(),
    ) {
        let (text, others) = published(&regions, &dress);
        let towns = regions.concat();
        let clean = (towns.len(), towns.iter().map(|town| town.0).sum());
        let with = |summary_rows| {
            let options = Options { summary_rows, ..Options::default() };
            read(text.as_bytes(), &options).and_then(|table| answer(&table)).map_err(|error| error.message)
        };
        for answer in [with(SummaryRows::Unset), with(SummaryRows::Skip)].into_iter().flatten() {
            prop_assert_eq!(answer, clean, "{}", &text);
        }
        // Once the other rows are listed, only a row that may belong to the header is left to settle.
        let listed = others.iter().map(|line| SummaryRow::Line(*line, Source::new("", "").span(0..0)));
        let settled = with(SummaryRows::Listed(listed.collect()));
        prop_assert_eq!(settled.clone().ok(), Some(clean).filter(|_| !dress.header.contains("Method")), "{:?}\n{}", settled, &text);
    }
}
