//! Seeded random queries over published data, each asked of us and of DuckDB.

use std::process::Command;

use crate::harness::{Run, Site, text};

const QUERIES: usize = 400;

struct Data {
    file: &'static str,
    numbers: &'static [&'static str],
    words: &'static [&'static str],
}

/// A part of a query in both languages.
struct Both {
    ours: String,
    sql: String,
}

struct Writer<'a> {
    data: &'a Data,
    /// The values of each column of `numbers`, then of `words`.
    values: Vec<Vec<String>>,
    /// The columns that the query so far reads, in which no value may be missing.
    read: Vec<&'static str>,
    state: u64,
}

#[test]
#[ignore = "needs DuckDB and the reference data"]
fn random_queries_agree_on_the_reference_penguins() {
    compare(&Data {
        file: "penguins.csv",
        numbers: &[
            "bill_length",
            "bill_depth",
            "flipper_length",
            "body_mass",
            "year",
        ],
        words: &["species", "island", "sex"],
    });
}

#[test]
#[ignore = "needs DuckDB and the reference data"]
fn random_queries_agree_on_the_reference_pockets() {
    compare(&Data {
        file: "pockets.csv",
        numbers: &[
            "price",
            "maxHeightFront",
            "minHeightFront",
            "maxWidthFront",
            "maxHeightBack",
        ],
        // Its brands and fabrics are spelt in several ways, which stops a query that tells them apart.
        words: &["style", "menWomen"],
    });
}

fn compare(data: &Data) {
    let folder = std::env::var("PROOFPRESS_REFERENCE_DATA")
        .expect("PROOFPRESS_REFERENCE_DATA names the folder");
    let site = Site::new(&[(
        "content/site.toml",
        "[verifiers.d]\nfile = 'd.csv'\nmissing = ['NA']",
    )]);
    let file = std::fs::read_to_string(format!("{folder}/{}", data.file)).unwrap();
    // With the units that their names give them, columns could not be added at random.
    site.write(
        "content/d.csv",
        file.replace("_mm,", ",").replace("_g,", ","),
    );
    let values_of = |column| {
        let sql = format!("select distinct {column} from d where {column} is not null order by 1;");
        duckdb(&site, data, &sql)
    };
    let mut writer = Writer {
        data,
        values: data
            .numbers
            .iter()
            .chain(data.words)
            .map(values_of)
            .collect(),
        read: Vec::new(),
        state: 13,
    };
    let queries: Vec<Both> = (0..QUERIES).map(|_| writer.query()).collect();
    let script: String = queries
        .iter()
        .map(|query| format!("select ({});\n", query.sql))
        .collect();
    let theirs = duckdb(&site, data, &script);
    assert_eq!(theirs.len(), QUERIES);
    // Where DuckDB has no answer, as for the mean of no rows, we refuse the query.
    let (answered, empty): (Vec<_>, Vec<_>) = queries
        .iter()
        .zip(&theirs)
        .partition(|(_, theirs)| *theirs != "NULL");
    assert!(answered.len() > QUERIES / 2);
    let page = |queries: &[(&Both, &String)]| {
        let claims = queries
            .iter()
            .map(|(query, _)| format!("{{{{ {} }}}} ¶\n\n", query.ours));
        claims.collect::<String>()
    };
    site.write("templates/page.html", "{{ page.content }}");
    let ours = text(&site.write("content/index.md", page(&answered)).built());
    assert_eq!(ours.matches('¶').count(), answered.len());
    for ((query, theirs), ours) in answered.iter().zip(ours.split('¶').map(str::trim)) {
        let agree = match ours.parse::<f64>().ok().zip(theirs.parse::<f64>().ok()) {
            // DuckDB's means and deviations are floating point.
            Some((a, b)) => (a - b).abs() <= 1e-9 * b.abs().max(1.0),
            None => ours == theirs.replace('&', "&amp;").replace('\'', "&#39;"),
        };
        assert!(
            agree,
            "{} gives {ours}, and {} gives {theirs}",
            query.ours, query.sql
        );
    }
    let count = format!("{} errors found", empty.len());
    site.write("content/index.md", page(&empty))
        .refuses(&[&count]);
}

fn duckdb(site: &Site, data: &Data, sql: &str) -> Vec<String> {
    let exact: Vec<String> = data
        .numbers
        .iter()
        .map(|name| format!("{name}: 'decimal(9, 3)'"))
        .collect();
    let read = format!(
        "read_csv('content/d.csv', nullstr = 'NA', types = {{{}}})",
        exact.join(", ")
    );
    // We read a cell without its outer spaces.
    let trimmed: Vec<String> = data
        .words
        .iter()
        .map(|name| format!("trim({name}) as {name}"))
        .collect();
    let table = format!(
        "create table d as select * replace ({}) from {read};",
        trimmed.join(", ")
    );
    site.write("script.sql", format!("{table}\n{sql}"));
    let mut command = Command::new("duckdb");
    command.current_dir(site.path("")).args([
        "-list",
        "-noheader",
        "-nullvalue",
        "NULL",
        "-f",
        "script.sql",
    ]);
    Run::of(&mut command)
        .passes()
        .stdout
        .lines()
        .map(String::from)
        .collect()
}

impl Writer<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.state = (self.state.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        (self.state >> 33) as usize % count
    }

    /// A column, and one of its values.
    fn column(&mut self, words: bool) -> (Both, String) {
        let Data { numbers, .. } = self.data;
        let (names, first) = if words {
            (self.data.words, numbers.len())
        } else {
            (*numbers, 0)
        };
        let at = self.below(names.len());
        self.read.push(names[at]);
        let row = self.below(self.values[first + at].len());
        let column = both(format!("row.{}", names[at]), names[at].into());
        (column, self.values[first + at][row].clone())
    }

    fn number(&mut self) -> Both {
        let ((a, _), operator) = (self.column(false), self.below(8));
        let Some(operator) = ["+", "-", "*", "/"].get(operator) else {
            return a;
        };
        let (b, _) = self.column(false);
        // A thing less itself, or over itself, is refused.
        if a.ours == b.ours {
            return a;
        }
        both(
            format!("{} {operator} {}", a.ours, b.ours),
            format!("{} {operator} {}", a.sql, b.sql),
        )
    }

    fn test(&mut self, depth: usize) -> Both {
        if depth > 0 && self.below(2) == 0 {
            let (a, b) = (self.test(depth - 1), self.test(depth - 1));
            let operator = ["and", "or", "and not"][self.below(3)];
            return both(
                format!("({} {operator} {})", a.ours, b.ours),
                format!("({} {operator} {})", a.sql, b.sql),
            );
        }
        let words = self.below(2) == 0;
        let (column, value) = self.column(words);
        let operator = ["==", "!=", "<", "<=", ">", ">="][self.below(if words { 2 } else { 6 })];
        let (ours, sql) = if words {
            (
                format!("\"{value}\""),
                format!("'{}'", value.replace('\'', "''")),
            )
        } else {
            (value.clone(), value)
        };
        both(
            format!("{} {operator} {ours}", column.ours),
            format!("{} {operator} {sql}", column.sql),
        )
    }

    /// One number for the rows that `ROWS` stands for.
    fn summary(&mut self) -> Both {
        let (value, share) = (self.number(), self.below(101) as f64 / 100.0);
        let (list, sql) = (format!("ROWS.each({})", value.ours), value.sql);
        match self.below(9) {
            0 => both("len(ROWS)".into(), "count(*)".into()),
            1 => both(format!("sum({list})"), format!("coalesce(sum({sql}), 0)")),
            2 => both(format!("sd({list})"), format!("stddev_samp({sql})")),
            3 => both(
                format!("quantile({list}, {share})"),
                format!("quantile_cont(({sql})::double, {share})"),
            ),
            4 => {
                let (column, _) = self.column(true);
                both(
                    format!("len(distinct(ROWS.each({})))", column.ours),
                    format!("count(distinct {})", column.sql),
                )
            }
            other => {
                let name = ["mean", "median", "min", "max"][other - 5];
                both(
                    format!("{name}({list})"),
                    format!("{name}(({sql})::double)"),
                )
            }
        }
    }

    /// One number from rows that are named, paired or turned, or from a function that is not rational.
    fn figure(&mut self) -> Both {
        let [a, b, key] = [false, false, true].map(|words| self.column(words).0.sql);
        let (ours, sql) = match self.below(9) {
            0 => (
                format!(
                    "max(ROWS.each(s => s.{a} / sum(ROWS.where(t => t.{key} == s.{key}).{a})))"
                ),
                format!(
                    "select max(x) from (select {a} / sum({a}) over (partition by {key}) x from ROWS)"
                ),
            ),
            1 => (
                format!("mean(ROWS.each(s => rank(s.{a}, ROWS.where(row.{key} == s.{key}).{a})))"),
                format!(
                    "select mean(x) from (select rank() over (partition by {key} order by {a} desc) x from ROWS)"
                ),
            ),
            2 => (
                format!("median(ROWS.pairs().each(change(row.before.{a}, row.after.{b})))"),
                format!(
                    "select median(x) from (select {b} / lag({a}) over (order by rowid) - 1 x from ROWS)"
                ),
            ),
            3 => {
                let [first, last] = [1, 2].map(|at| self.data.numbers[at]);
                self.read.extend([first, last]);
                (
                    format!(
                        "mean(ROWS.unpivot('{first}', '{last}').where(row.value > 15 or row.column == '{last}').value)"
                    ),
                    format!(
                        "select mean(v) from (unpivot (select {first}, {last} from ROWS) on {first}, {last} into name n value v) where v > 15 or n = '{last}'"
                    ),
                )
            }
            4 => (
                format!("cor(ROWS.{a}, ROWS.each(ln(row.{b})))"),
                format!(
                    "select case when count(distinct {a}) > 1 and count(distinct {b}) > 1 then corr({a}, ln({b})) end from ROWS"
                ),
            ),
            5 => (
                format!("exp(mean(ROWS.each(ln(row.{a}))))"),
                format!("select exp(mean(ln({a}))) from ROWS"),
            ),
            6 => (
                format!("log10(max(ROWS.{a}) / 700)"),
                format!("select log10(max({a}) / 700) from ROWS"),
            ),
            7 => (
                format!("sum(ROWS.each(round(row.{a} * 0.25, 1)))"),
                format!("select coalesce(sum(round({a} * 0.25, 1)), 0) from ROWS"),
            ),
            _ => (
                format!("sum(['{a}', '{b}'].each(name => max(ROWS.each(row[name]))))"),
                format!("select max({a}) + max({b}) from ROWS"),
            ),
        };
        both(ours, sql)
    }

    fn query(&mut self) -> Both {
        let test = self.test(2);
        let (ours, sql) = match self.below(9) {
            5.. => {
                let figure = self.figure();
                (figure.ours + " | round(12) | plain", figure.sql)
            }
            0 => {
                let ((key, _), (value, _)) = (self.column(true), self.column(false));
                (
                    format!(
                        "ROWS.group({}).largest([sum(row.rows.each({})), row.key]).key",
                        key.ours, value.ours
                    ),
                    format!(
                        "select {0} from ROWS group by 1 order by sum({1}) desc, {0} desc limit 1",
                        key.sql, value.sql
                    ),
                )
            }
            1 => {
                let ((key, _), (value, _)) = (self.column(true), self.column(false));
                (
                    format!(
                        "median(ROWS.group({}).each(mean(row.rows.each({})))) | round(12) | plain",
                        key.ours, value.ours
                    ),
                    format!(
                        "select median(m) from (select mean({}) m from ROWS group by {})",
                        value.sql, key.sql
                    ),
                )
            }
            2 => {
                let ((name, _), (value, _), at) =
                    (self.column(true), self.column(false), self.below(9));
                (
                    format!("ROWS.sort({}).each({})[{at}]", value.ours, name.ours),
                    format!(
                        "select {} from ROWS order by {}, rowid limit 1 offset {at}",
                        name.sql, value.sql
                    ),
                )
            }
            _ => {
                let summary = self.summary();
                (
                    summary.ours + " | round(12) | plain",
                    format!("select {} from ROWS", summary.sql),
                )
            }
        };
        let read = std::mem::take(&mut self.read).into_iter();
        let (known, present): (String, String) = read
            .map(|name| {
                (
                    format!(".known(row.{name})"),
                    format!(" and {name} is not null"),
                )
            })
            .unzip();
        both(
            ours.replace("ROWS", &format!("d{known}.where({})", test.ours)),
            sql.replace("ROWS", &format!("d where {}{present}", test.sql)),
        )
    }
}

fn both(ours: String, sql: String) -> Both {
    Both { ours, sql }
}
