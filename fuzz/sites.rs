//! What the fuzzers and the property tests put a page or a data file through.

#![allow(dead_code, reason = "each user takes one of the two")]

use proofpress::{Options, Problems, compile};

const FILES: [&str; 3] = ["d.csv", "d.jsonl", "d.xlsx"];
const TABLES: &str = "[verifiers]
plain.file = 'd.csv'
set = { file = 'd.csv', summary_rows = 'skip', decimal = ',', missing = ['-1'], header_line = 2, last_line = 9 }
lines.file = 'd.jsonl'
book.file = 'd.xlsx'
";

/// Reads `text` as a page, and as a formula.
pub fn page(text: &str) {
    let formula = format!("{{{{ {text} }}}}");
    let pages = [
        ("index.md", text.as_bytes()),
        ("formula.md", formula.as_bytes()),
    ];
    build("math = true", &pages);
}

/// Reads `bytes` in every format of table.
pub fn table(bytes: &[u8]) {
    let mut files = FILES.map(|name| (name, bytes)).to_vec();
    files.push(("index.md", b"Words."));
    build(TABLES, &files);
}

/// Every error must have a place, and be drawn.
fn build(settings: &str, files: &[(&str, &[u8])]) {
    let root = tempfile::tempdir().unwrap();
    let content = root.path().join("content");
    std::fs::create_dir(&content).unwrap();
    for (name, bytes) in files.iter().chain([&("site.toml", settings.as_bytes())]) {
        std::fs::write(content.join(name), bytes).unwrap();
    }
    let mut problems = Problems::default();
    let build = compile(root.path(), &Options::default(), &mut problems);
    for problem in problems.iter() {
        let drawn = problem.draw(false);
        assert!(
            problem.span.is_some() || drawn.starts_with("warning"),
            "{drawn}"
        );
    }
    assert_eq!(build.is_some(), !problems.has_errors());
}
