//! The panels and the recheck in a browser.

use std::fmt::Write;

use proofpress_puzzle::Random;

use crate::browser::node_tests;
use crate::harness::{REPOSITORY, Run, Site, tree};

const FORMULAS: usize = 400;

#[test]
#[ignore = "needs Chromium and `npm ci`"]
fn rows_open_and_each_alteration_gets_a_cross() {
    Run::of(&mut node_tests(&super::story(), &["recheck"])).passes();
}

#[test]
#[ignore = "needs Chromium and `npm ci`"]
fn the_tool_library_reads_well_on_a_phone_and_on_paper() {
    let site = Site::copy_of("examples/tool-library");
    let columns =
        ('A'..='L').map(|name| format!("column: Fees {name} = sum(row.rows.loans) * 3 | money\n"));
    site.write(
        "content/wide.md",
        format!(
            "# Wide\n\nSee <https://example.com/a> and [this](https://example.com/b).\n\n\
             ```table\nrows: ledger.group(row.tool)\ncolumn: Tool = row.key\n{}```\n",
            columns.collect::<String>()
        ),
    );
    site.write(
        "content/site.toml",
        site.read("content/site.toml")
            + "\n[verifiers.visits]\nfile = 'visits.csv'\npublish = 'whole'\n",
    );
    site.write("content/visits.csv", "Month,Site,Rainfall,Visitors\n2025-01,Northernmost Pier,84.2,1210\n2025-02,Old Harbour,61.0,640\n");
    site.write(
        "content/visits.md",
        "In all, {{ sum(visits.Visitors) }} came.",
    );
    site.built();
    Run::of(&mut node_tests(&site, &["library"])).passes();
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs WebKitWebDriver, xvfb-run and `npm ci`"]
fn the_panel_the_recheck_and_the_board_work_in_webkit() {
    let (site, article) = (Site::copy_of("examples/tool-library"), Site::copy_of(""));
    site.built();
    article.built();
    std::fs::rename(article.path("public"), site.path("public/article")).unwrap();
    Run::of(node_tests(&site, &["webkit"]).env("PROOFPRESS_BROWSER", "webkit")).passes();
}

#[test]
#[ignore = "needs Chromium and `npm ci`"]
fn a_large_file_waits_to_be_asked_for_and_a_sites_own_panel_works() {
    let rows: String = (0..100_000)
        .map(|at| format!("n{at},{},{}.5\n", at % 2, at % 977))
        .collect();
    let panel =
        std::fs::read_to_string(format!("{REPOSITORY}/templates/parts/panel.html")).unwrap();
    let layout = format!(
        "{{% extends \"base.html\" %}}{{% block scripts %}}{}{{% endblock %}}",
        panel.replace("Computed", "Berechnet")
    );
    let site = Site::new(&[
        (
            "content/site.toml",
            "verifiers.d = { file = 'd.csv', publish = 'whole' }",
        ),
        ("content/d.csv", &format!("name,side,size\n{rows}")),
        (
            "content/index.md",
            "It is {{ median(d.where(row.side == 1).size) }}.",
        ),
        (
            "content/own.md",
            "---\nlanguage: de\ntemplate: own.html\n---\nEs sind {{ len(d) }}.",
        ),
        ("templates/own.html", &layout),
    ]);
    site.built();
    Run::of(&mut node_tests(&site, &["large"])).passes();
}

/// Once against the data that the page was built from, and once against other data, where most claims fail.
#[test]
#[ignore = "needs Chromium and `npm ci`"]
fn native_and_wasm_agree_on_seeded_random_formulas() {
    let mut dice = Dice(Random::new(15));
    let lines: Vec<String> = (0..FORMULAS).map(|_| dice.claim()).collect();
    let (whole, other) = (
        random_site(&mut dice, &lines),
        random_site(&mut dice, &["{{ len(d) }}".into()]),
    );
    let both = Site::new(&[]);
    for (path, bytes) in tree(&whole.path("public")) {
        let is_data = ["d.csv", "assets/data/d.js"].contains(&path.as_str());
        let mixed = if is_data {
            other.read(&format!("public/{path}")).into()
        } else {
            bytes.clone()
        };
        both.write(&format!("public/whole/{path}"), bytes);
        both.write(&format!("public/mixed/{path}"), mixed);
    }
    for (folder, standing) in [("whole", "data"), ("mixed", "fails")] {
        let json = both
            .run(&[
                "audit",
                "--json",
                "--published",
                &format!("public/{folder}"),
            ])
            .json();
        println!("{folder}: {}", json["counts"]);
        assert!(json["counts"][standing].as_u64() > Some(FORMULAS as u64 / 2));
        assert_eq!(json["counts"]["fails"] == 0, folder == "whole");
        both.write(&format!("public/{folder}.json"), json.to_string());
    }
    Run::of(&mut node_tests(&both, &["agreement"])).passes();
}

/// A page of those lines that the build accepts, over fresh random rows.
fn random_site(dice: &mut Dice, lines: &[String]) -> Site {
    let mut csv = String::from("Größe,kind,a,b,cost,day\n");
    for at in 0..60 {
        let kind = dice.pick(&["éa", "Öb", "ßc", "d"]);
        let [a, b, cost, day] = [90_000, 500, 99, 28].map(|limit| 1 + dice.below(limit));
        writeln!(
            csv,
            "{at},{kind},{}.{},{b},€{cost},2024-0{}-{day:02}",
            a as i64 - 20_000,
            dice.below(1_000),
            1 + at % 9
        )
        .unwrap();
    }
    let site = Site::new(&[
        (
            "content/site.toml",
            "verifiers.d = { file = 'd.csv', publish = 'whole' }",
        ),
        ("content/d.csv", &csv),
    ]);
    let check = site
        .write("content/index.md", lines.join("\n\n"))
        .run(&["check", "--json"])
        .json();
    let refused = |at: usize| {
        check["problems"]
            .as_array()
            .unwrap()
            .iter()
            .any(|problem| problem["line"] == 2 * at + 1)
    };
    let kept: Vec<&str> = (0..lines.len())
        .filter(|&at| !refused(at))
        .map(|at| lines[at].as_str())
        .collect();
    site.write("content/index.md", kept.join("\n\n")).built();
    site
}

struct Dice(Random);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn claim(&mut self) -> String {
        let rows = self.rows();
        match self.below(8) {
            0 => format!("{{{{ {rows}.largest(row.a).kind | capital }}}}"),
            1 => format!(
                "{{{{ {}({rows}.day) | date }}}}",
                self.pick(&["min", "max"])
            ),
            2 => format!("{{{{ sum({rows}.cost) | money }}}}"),
            3 => format!(
                "[so]{{check=\"{} < {}\"}}",
                self.number(1).replace('"', "'"),
                self.number(1).replace('"', "'")
            ),
            _ => {
                let filters = [
                    "round(2)",
                    "sig(4)",
                    "percent(1)",
                    "sci(3)",
                    "round(0) | words",
                    "round(3) | signed",
                ];
                format!("{{{{ {} | {} }}}}", self.number(3), self.pick(&filters))
            }
        }
    }

    fn rows(&mut self) -> String {
        match self.below(6) {
            0 => format!("d.where(row.b > {})", self.below(400)),
            1 => format!("d.where(row.kind == \"{}\")", self.pick(&["éa", "Öb", "d"])),
            2 => format!("d.sort(row.a).first({})", 3 + self.below(20)),
            3 => format!("d.group(row.kind)[{}].rows", self.below(3)),
            4 => format!("d.where(month(row.day) != {})", 1 + self.below(9)),
            _ => "d".into(),
        }
    }

    fn number(&mut self, depth: usize) -> String {
        let (rows, column) = (self.rows(), self.pick(&["a", "b", "GRÖßE"]));
        match self.below(if depth == 0 { 4 } else { 8 }) {
            0 => format!("quantile({rows}.{column}, 0.{})", 1 + self.below(9)),
            1 => format!("days(min(d.day), max({rows}.day))"),
            2 | 3 => format!(
                "{}({rows}.{column})",
                self.pick(&["sum", "mean", "median", "min", "max", "len", "sd"])
            ),
            4 => format!("sqrt(abs({}))", self.number(depth - 1)),
            _ => format!(
                "({} {} {})",
                self.number(depth - 1),
                self.pick(&["+", "-", "*", "/"]),
                self.number(depth - 1)
            ),
        }
    }
}
