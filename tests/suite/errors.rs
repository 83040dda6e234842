//! Each error, with its expected message written beside the bad input in `tests/errors/`.
//!
//! A case starts with `=== name`, and each of its files with `--- path`. The last part, `--- problems`,
//! lists everything that `check` must report, and nothing else may be.

use crate::harness::Site;

const DATA: &str = r#"{"n": 41, "all": 362880, "reached": 181440, "name": "Ada", "list": [1, 2, 3], "empty": [],
    "float": 0.30000000000000004, "nothing": null, "script": "javascript:go()", "New York": 8,
    "rows": [{"name": "a", "size": 1}, {"name": "b", "size": 2}]}"#;

fn reported(site: &Site) -> String {
    let run = site.run(&["check", "--json"]).fails(&[]);
    let mut text = String::new();
    for problem in run.json()["problems"].as_array().unwrap() {
        if let Some(path) = problem["path"].as_str() {
            text += &format!("{path}:{}:{}: ", problem["line"], problem["column"]);
        }
        let severity = if problem["severity"] == "warning" {
            "warning: "
        } else {
            ""
        };
        // The system's own words differ from one system to the next.
        let message = problem["message"]
            .as_str()
            .unwrap()
            .replace("No such file or directory (os error 2)", "…");
        text += &format!("{severity}{message}\n");
        for hint in problem["hints"].as_array().unwrap() {
            text += &format!("    {}\n", hint.as_str().unwrap());
        }
    }
    text
}

fn run_cases(cases: &str) {
    let mut wrong = String::new();
    for case in format!("\n{cases}").split("\n=== ").skip(1) {
        let (input, expected) = case.split_once("\n--- problems").unwrap_or((case, ""));
        let site = Site::new(&[
            ("content/site.toml", "[verifiers.d]\nfile = \"d.json\"\n"),
            ("content/d.json", DATA),
            (
                "content/sources.bib",
                "@book{slocum2006, title = {The 15 Puzzle}}",
            ),
        ]);
        for file in input.split("\n--- ").skip(1) {
            let (path, text) = file.split_once('\n').unwrap_or((file, ""));
            site.write(path, format!("{text}\n"));
        }
        let found = reported(&site);
        if found.trim() != expected.trim() {
            wrong += &format!("=== {}\n{found}", case.lines().next().unwrap());
        }
        assert!(!site.path("public").exists());
    }
    assert!(
        wrong.is_empty(),
        "these cases reported something else:\n{wrong}"
    );
}

#[test]
fn mistakes_in_writing() {
    run_cases(include_str!("../errors/writing.txt"));
}

#[test]
fn mistakes_in_files_and_settings() {
    run_cases(include_str!("../errors/files.txt"));
}

#[test]
fn a_problem_is_drawn_with_its_place_its_line_and_a_way_to_mend_it() {
    let site = Site::with(DATA, "# Échiquier\n\nÉ 181,440 boards.\n");
    site.refuses(&[
        "content/index.md:3:3",
        "3 | É 181,440 boards.",
        "^^^^^^^",
        "{{ name }}",
        "1 error found",
    ]);
    let long = format!("{}42", "word ".repeat(1000));
    site.write("content/index.md", long)
        .refuses(&["content/index.md:1:5001", "word 42"]);
}
