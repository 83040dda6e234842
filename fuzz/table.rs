//! What the fuzzer and the property tests put a data file through.

use proofpress::internal::{load, verify};
use proofpress_core::diagnostic::Problems;

const FILES: [&str; 3] = ["d.csv", "d.jsonl", "d.xlsx"];
const SETTINGS: &str = "[verifiers]
plain.file = 'd.csv'
told = { file = 'd.csv', summary_rows = 'skip', decimal = ',', missing = ['-1'], header_line = 2, last_line = 9 }
lines.file = 'd.jsonl'
book.file = 'd.xlsx'
";

/// Reads `bytes` in every format of table, and draws every problem.
pub fn read(bytes: &[u8]) {
    let root = std::env::temp_dir().join(format!("proofpress-fuzz-{}", std::process::id()));
    let content = root.join("content");
    std::fs::create_dir_all(&content).unwrap();
    std::fs::write(content.join("site.toml"), SETTINGS).unwrap();
    for file in FILES {
        std::fs::write(content.join(file), bytes).unwrap();
    }
    let site = load::load_settings(&root).unwrap();
    let mut problems = Problems::default();
    let verified = verify::verify(&site, &verify::Options::default(), &mut problems);
    for problem in problems.iter() {
        assert!(problem.span.is_some(), "{}", problem.draw(false));
        problem.draw(false);
    }
    let all_read = verified.iter().count() == verified.names().count();
    assert_eq!(all_read, !problems.has_errors());
    std::fs::remove_dir_all(root).unwrap();
}
