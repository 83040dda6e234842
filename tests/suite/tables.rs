//! Workbooks, encodings and large files, which the cases cannot write out as text.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::harness::Site;

#[path = "../../fuzz/sites.rs"]
mod fuzzed;

const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
/// A cell such as `0.25@2` is a number in the format with that index. After these come a bold style and an indented one.
const FORMATS: [&str; 9] = [
    "General",
    "dd/mm/yyyy",
    "0.0%",
    "00000",
    "0&quot;%&quot;",
    "[$£-809]#,##0.00",
    "[$€-407]0",
    "#,##0.0,",
    "[&lt;1]0%;0",
];

/// Sheets by name, each with rows on lines and cells between bars.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let each = |write: &dyn Fn(usize, &str) -> String, names: &[&str]| -> String {
        names
            .iter()
            .enumerate()
            .map(|(at, name)| write(at, name))
            .collect()
    };
    let names: Vec<&str> = sheets.iter().map(|(name, _)| *name).collect();
    let listed = each(
        &|at, name| {
            format!(
                r#"<sheet name="{name}" sheetId="{}" r:id="s{at}"/>"#,
                at + 1
            )
        },
        &names,
    );
    let links = each(
        &|at, _| {
            format!(
                r#"<Relationship Id="s{at}" Type="{RELATIONS}/worksheet" Target="worksheets/{at}.xml"/>"#
            )
        },
        &names,
    );
    let formats = each(
        &|at, code| format!(r#"<numFmt numFmtId="{}" formatCode="{code}"/>"#, 164 + at),
        &FORMATS,
    );
    let styles = each(
        &|at, _| format!(r#"<xf numFmtId="{}"/>"#, 164 + at),
        &FORMATS,
    );
    let mut parts = vec![
        (
            "_rels/.rels".to_owned(),
            format!(
                r#"<Relationships><Relationship Id="w" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml".into(),
            format!(
                r#"<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "xl/styles.xml".into(),
            format!(
                r#"<styleSheet><numFmts>{formats}</numFmts><fonts><font><sz val="9"/></font><font><b/></font></fonts><cellXfs>{styles}<xf fontId="1"/><xf><alignment indent="1"/></xf></cellXfs></styleSheet>"#
            ),
        ),
    ];
    parts.extend(
        (sheets.iter().enumerate())
            .map(|(at, (_, rows))| (format!("xl/worksheets/{at}.xml"), sheet(rows))),
    );
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// `=` is a formula with no result, `^` starts a superscript and `~` a hidden row. Lines at the end such as `A1:B2` merge, and `#3` hides a column.
fn sheet(rows: &str) -> String {
    let cell = |text: &str| {
        let (value, style) = text.split_once('@').unwrap_or((text, "0"));
        let runs = match value.split_once('^') {
            Some((text, raised)) => format!(
                r#"<r><t>{text}</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>{raised}</t></r>"#
            ),
            None => format!("<t>{value}</t>"),
        };
        match value.parse::<f64>() {
            Ok(_) => format!(r#"<c s="{style}"><v>{value}</v></c>"#),
            Err(_) if value == "=" => "<c><f>1+1</f><v/></c>".into(),
            Err(_) => format!(r#"<c s="{style}" t="inlineStr"><is>{runs}</is></c>"#),
        }
    };
    let (mut columns, mut cells, mut merges) = (String::new(), String::new(), String::new());
    for line in rows.lines() {
        if let Some(at) = line.strip_prefix('#') {
            columns += &format!(r#"<cols><col min="{at}" max="{at}" hidden="1"/></cols>"#);
        } else if line.len() == 5 && line.as_bytes()[2] == b':' {
            merges += &format!(r#"<mergeCell ref="{line}"/>"#);
        } else {
            let row: String = line.trim_start_matches('~').split('|').map(cell).collect();
            cells += &format!(r#"<row hidden="{}">{row}</row>"#, line.starts_with('~'));
        }
    }
    format!(
        "<worksheet>{columns}<sheetData>{cells}</sheetData><mergeCells>{merges}</mergeCells></worksheet>"
    )
}

fn book(rows: &str, page: &str) -> Site {
    site("d.xlsx", workbook(&[("Plots", rows)]), page)
}

fn set<'a>(site: &'a Site, setting: &str) -> &'a Site {
    site.edit(
        "content/site.toml",
        "[verifiers.d]\n",
        &format!("[verifiers.d]\n{setting}\n"),
    )
}

fn site(file: &str, bytes: impl AsRef<[u8]>, page: &str) -> Site {
    let settings = format!("[verifiers.d]\nfile = '{file}'\n");
    let site = Site::new(&[("content/site.toml", &settings), ("content/index.md", page)]);
    site.write(&format!("content/{file}"), bytes);
    site
}

fn values(site: &Site) -> serde_json::Value {
    site.run(&["values", "--json"]).passes().json()["d"].clone()
}

#[test]
fn a_workbook_keeps_its_dates_percentages_and_codes() {
    let rows = "Marsh survey\n\n|day|wet|post|tilt|depth\n\
        |45391@1|0.07@2|2134@3|5@4|0.30000000000000004\n|45288@1|0.125@2|90210@3|7@4|1234.567\n\nSource: invented";
    let page = "{{ max(d.day) | date }}, {{ mean(d.wet) | percent(2) }}, {{ sum(d.depth) }}";
    let site = site("d.xlsx", workbook(&[("Plots", rows)]), page);
    assert_eq!(site.shown(), "9 April 2024, 9.75%, 1,234.867");
    let first =
        json!({"day": "2024-04-09", "wet": "7.0%", "post": "02134", "tilt": 5, "depth": 0.3});
    assert_eq!(values(&site)[0], first);
}

#[test]
fn numbers_that_a_workbook_holds_as_text_follow_their_own_mark() {
    let site = site(
        "d.xlsx",
        workbook(&[("Plots", "n\n 1.200\n 2,5\n1.125")]),
        "{{ sum(d.n) }}",
    );
    assert_eq!(site.shown(), "1,203.625");
    site.write("content/d.xlsx", workbook(&[("Plots", "n\n 1.200\n1.125")]));
    site.refuses(&["`1.200` is ambiguous", "decimal"]);
}

#[test]
fn a_workbook_with_several_tables_must_be_told_which() {
    let sheets = [
        ("Empty", ""),
        ("Spring", "n\n4\n6"),
        ("Autumn", "plot|n\na|1\nb|"),
    ];
    let site = site("d.xlsx", workbook(&sheets), "{{ sum(d.n) }}");
    site.refuses(&["\"Spring\", \"Autumn\"", "sheet = \"Spring\""]);
    site.edit("content/site.toml", "xlsx'", "xlsx'\nsheet = 'autumn'");
    site.refuses(&["d.xlsx[Autumn]:3", "known"]);
    site.edit("content/site.toml", "autumn", "Autum");
    site.refuses(&["no sheet `Autum`", "did you mean `Autumn`?"]);
}

#[test]
fn a_cover_and_a_page_of_notes_are_no_tables() {
    let sheets = [
        ("Cover", "Marsh survey\nSpring edition"),
        ("Plots", "plot|n\na|4\nb|7"),
        ("Notes", "Counted by torchlight"),
    ];
    assert_eq!(
        site("d.xlsx", workbook(&sheets), "{{ sum(d.n) }}").shown(),
        "11"
    );
}

#[test]
fn merged_headers_join_and_merged_labels_fill_but_merged_figures_count_once() {
    let rows = "Marsh survey\nside|plot^1|2030||fee\n||nests|eggs^2\nNorth^3|a|4|9|50\n|b|7^1|12\nSouth|c|20|31|60\nA1:E1\nA2:A3\nB2:B3\nC2:D2\nE2:E3\nA4:A5\nE4:E5";
    let page = "{{ sum(d.where(row.side == \"North\")[\"2030 nests\"]) }}, {{ sum(d.eggs) }}, {{ len(d.plot) }}, {{ sum(known(d.fee)) }}";
    assert_eq!(book(rows, page).shown(), "11, 52, 3, 110");
}

#[test]
fn a_superscript_that_is_a_power_stays() {
    let site = book("plot|area (km^2\na|4\nb|10^3", "");
    assert_eq!(values(&site)[1], json!({"plot": "b", "area (km²": "10³"}));
}

#[test]
fn what_is_hidden_stops_only_the_claims_that_take_it() {
    let rows = "plot|n|warden\na|4|Pike\n~b|70|Rudd\nc|9|Dace\n#3";
    assert_eq!(
        book(rows, "{{ d.where(row.plot == \"c\").only().n }}").shown(),
        "9"
    );
    book(rows, "{{ d[0].warden }}").refuses(&["column C, `warden`, is hidden"]);
    let site = book(rows, "{{ sum(d.n) }}");
    site.refuses(&["line 3", "hidden"]);
    assert_eq!(set(&site, "hidden = 'keep'").shown(), "83");
    assert_eq!(site.edit("content/site.toml", "keep", "skip").shown(), "13");
    assert_eq!(values(&site)[0], json!({"plot": "a", "n": 4}));
}

#[test]
fn a_formula_with_no_result_is_not_a_missing_value() {
    let site = book("plot|n|m\na|4|5\nb|7|=", "{{ sum(known(d.m)) }}");
    site.refuses(&["saved with no result"]);
    assert_eq!(
        site.write("content/index.md", "{{ sum(d.n) }}").shown(),
        "11"
    );
}

#[test]
fn a_format_gives_a_currency_or_a_percentage_and_may_do_the_headers_dividing() {
    let rows =
        "plot|rent|mixed|Stems (thousands)|wet\na|40@5|4@5|12500@7|0.4@8\nb|-2.5|7@6|3100@7|12@8";
    let page = "{{ sum(d.rent) | money }}, {{ d[0].rent }}, {{ sum(d[\"Stems (thousands)\"]) }}, {{ d[0].wet }}, {{ d[1].wet }}";
    assert_eq!(book(rows, page).shown(), "£37.50, 40, 15,600, 40%, 12");
    book(rows, "{{ sum(d.mixed) }}").refuses(&["mixes units"]);
}

#[test]
fn indents_and_bold_figures_give_summaries_away() {
    let indented = book(
        "kind|rate\nWaders|12\nsnipe@10|15\nruff@10|9\nDucks|7\nteal@10|7",
        "{{ mean(d.rate) }}",
    );
    indented.refuses(&["stands over indented rows", "[\"Waders\", \"Ducks\"]"]);
    let bold = "kind|n\nWaders|25@9\nsnipe|15\nruff|9\nDucks|14@9\nteal|7\nsmew|5";
    book(bold, "{{ sum(d.n) }}").refuses(&["is in bold"]);
    assert_eq!(
        book(&bold.replacen("@9", "", 1), "{{ sum(d.n) }}").shown(),
        "75"
    );
}

const REGISTER: &str =
    "Stems (thousands),,\narea,2030,2031\nFenland,5327,9418\nAsh,1204,2311 p\nElm,4123,7107\n";

#[test]
fn add_declares_a_file_with_its_likely_settings_and_a_sentence_that_builds() {
    let old = "\u{FEFF}# Our site\r\ntitle   = 'Marsh'  # short\r\n\r\n[verifiers.d]\r\nfile = 'd.json'\r\n# key = 'x'\r\n";
    let site = Site::new(&[
        ("content/site.toml", old),
        ("content/d.json", "{}"),
        ("Fen Register 2031.csv", REGISTER),
    ]);
    let run = site.run(&["add", "Fen Register 2031.csv"]).passes().says(&[
        "3 rows and 3 columns",
        "thousand",
        "doubt: line 3",
    ]);
    let added = "\r\n[verifiers.fen_register]\r\nfile = \"data/Fen Register 2031.csv\"\r\n# flags = [\"p\"]\r\n# summary_rows = [\"Fenland\"]\r\n";
    assert_eq!(site.read("content/site.toml"), [old, added].concat());
    site.write(
        "content/index.md",
        run.stdout.lines().last().unwrap().trim(),
    );
    assert_eq!(site.shown(), "The table gives 1,204 thousand for Ash.");
    site.edit("content/site.toml", "# flags", "flags").edit(
        "content/site.toml",
        "# summary",
        "summary",
    );
    site.write(
        "content/index.md",
        "{{ sum(fen_register[\"2031\"]) }} thousand",
    );
    assert_eq!(site.shown(), "9,418 thousand");
}

#[test]
fn add_overwrites_nothing_and_changes_nothing_when_it_refuses() {
    let site = Site::new(&[
        ("content/data/fen.csv", "n\n1\n"),
        ("fen.csv", REGISTER),
        ("fen.xls", ""),
        ("bad.csv", "a,b\n1,2,3\n4,5\n"),
    ]);
    site.write("book.xlsx", workbook(&[("Plots", "n\n4")]));
    let before = crate::harness::tree(&site.path("content"));
    site.run(&["add", "fen.csv"])
        .fails(&["already exists, and differs"]);
    site.run(&["add", "fen.xls"]).fails(&["reads .csv"]);
    site.run(&["add", "gone.csv"])
        .fails(&["cannot read gone.csv"]);
    site.run(&["add", "bad.csv", "--name", "not"])
        .fails(&["cannot name a verifier"]);
    site.run(&["add", "book.xlsx", "--sheet", "Plot"])
        .fails(&["did you mean `Plots`?"]);
    assert_eq!(crate::harness::tree(&site.path("content")), before);
    site.run(&["add", "content/data/fen.csv"]).passes();
    site.run(&["add", "content/data/fen.csv"])
        .fails(&["there is a verifier `fen` already"]);
    // What settings can mend is declared all the same.
    site.run(&["add", "bad.csv"])
        .fails(&["has no name", "is `bad` in"]);
    assert_eq!(
        site.read("content/site.toml"),
        "[verifiers.fen]\nfile = \"data/fen.csv\"\n\n[verifiers.bad]\nfile = \"data/bad.csv\"\n"
    );
}

#[test]
fn a_file_that_is_not_what_its_name_says_is_refused() {
    let whole = workbook(&[("Plots", "n\n4")]);
    site("d.xlsx", &whole[..whole.len() / 2], "").refuses(&["cannot be read as a workbook"]);
    site("d.xlsx", "n\n4\n", "").refuses(&["cannot be read as a workbook"]);
    site("d.csv", whole, "").refuses(&["is a workbook or an archive"]);
}

#[test]
fn a_stated_encoding_is_followed() {
    let site = site("d.csv", b"name,n\n\x88\xaf,4\n", "");
    site.edit("content/site.toml", "csv'", "csv'\nencoding = 'shift_jis'");
    assert_eq!(values(&site), json!([{"name": "葦", "n": 4}]));
}

#[test]
fn a_table_of_many_blocks_is_summed_exactly_and_keeps_its_lines() {
    let rows: String = (1..=60_000)
        .map(|n| format!("\"plot\n{}\",{n}.01\n", n % 7))
        .collect();
    let site = site("d.csv", format!("name,n\n{rows}"), "{{ sum(d.n) }}");
    assert_eq!(site.shown(), "1,800,030,600");
    site.edit("content/d.csv", ",59999.01", ",NA")
        .refuses(&["d.csv:119998"]);
}

#[test]
fn a_total_is_found_at_the_end_of_a_long_file() {
    let figure = |row: u64| 1_000 + row * 7_919 % 9_001;
    let rows: String = (0..120_000)
        .map(|row| format!("plot {},{}\n", row % 40, figure(row)))
        .collect();
    let total: u64 = (0..120_000).map(figure).sum();
    let site = site(
        "d.csv",
        format!("name,n\n{rows}Fenland,{total}\n"),
        "{{ sum(d.n) }}",
    );
    site.refuses(&["line 120002", "[\"Fenland\"]"]);
}

#[test]
fn a_file_beyond_a_limit_is_refused() {
    let huge = site("d.csv", "", "");
    let file = std::fs::File::create(huge.path("content/d.csv")).unwrap();
    file.set_len((1 << 30) + 1).unwrap();
    huge.refuses(&["larger than the limit of 1024 MiB"]);
    let wide = "a,".repeat(17_000);
    site("d.csv", format!("{wide}\n"), "").refuses(&["16384 columns"]);
    let ragged = format!("{}\n{}", &wide[..20_000], "x\n".repeat(100_000));
    site("d.csv", ragged, "").refuses(&["this row has 1 of the header's"]);
}

#[test]
fn a_workbook_with_any_cells_is_read_or_refused() {
    let cells = [
        "", "|", "|", "\n", "\n", "a", "Total", "1", "1e308@2", "-1@1", "1e9@1", "0.5@1", "1e-320",
        "-4@3", " 1,5", "60@1",
    ];
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let rows = proptest::collection::vec(proptest::sample::select(cells.to_vec()), 0..24);
    let read = |rows: Vec<&str>| {
        fuzzed::table(&workbook(&[("Plots", &rows.join("|"))]));
        Ok(())
    };
    runner.run(&rows, read).unwrap();
}
