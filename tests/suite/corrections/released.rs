//! Sites whose locks earlier releases wrote.

use serde_json::Value;

use crate::harness::{Site, text};

fn lock(site: &Site) -> Value {
    serde_json::from_str(&site.read("content/claims.lock")).unwrap()
}

/// `data` and `formula` are edits that move a figure: a file, its text and the replacement.
fn is_guarded_and_upgrades(
    site: &Site,
    command: impl Fn(&[&str]) -> crate::harness::Run,
    data: [&str; 3],
    formula: [&str; 3],
) {
    let refuses = |[file, old, new]: [&str; 3]| {
        let before = site.read(file);
        site.edit(file, old, new);
        command(&["check"]).fails(&["moved"]);
        site.write(file, before);
    };
    let log = || {
        command(&["build"]).passes();
        text(&site.read("public/corrections.html"))
    };
    let (old, old_log) = (lock(site), log());
    assert_ne!(old["version"], 3);
    refuses(data);

    command(&["accept"]).passes().says(&["now of version 3"]);
    let (new, bytes) = (lock(site), site.read("content/claims.lock"));
    assert_eq!((&new["version"], &new["values"]), (&3.into(), &Value::Null));
    for kept in ["corrections", "proofs", "media"] {
        assert_eq!(new[kept], old[kept], "{kept}");
    }
    assert!(old["log"].is_null() || new["log"] == old["log"]);
    assert_eq!(log(), old_log);
    command(&["accept"]).passes();
    assert_eq!(site.read("content/claims.lock"), bytes);
    refuses(data);
    refuses(formula);
}

#[test]
fn the_released_article_is_guarded_and_upgrades() {
    let site = Site::copy_of("tests/released/article");
    let data = ["content/site.toml", "12 11 7 6 10 7 14 12", "12 11 7 6"];
    let formula = [
        "content/index.md",
        "more than {{ p.census.3x3.diameter }}",
        "more than {{ p.census.3x3.diameter - 1 }}",
    ];
    is_guarded_and_upgrades(&site, |words| site.run_alone(words), data, formula);
}

#[test]
#[ignore = "needs python3"]
fn the_released_example_is_guarded_and_upgrades() {
    let site = Site::copy_of("tests/released/tool-library");
    let data = ["content/data/loans.csv", "Drill,", "Drill,1"];
    let formula = [
        "content/index.md",
        "loans.before.late / loans.before.count |",
        "loans.before.late / loans.all.count |",
    ];
    is_guarded_and_upgrades(&site, |words| site.run(words), data, formula);
}

#[test]
fn a_lock_of_version_two_is_guarded_and_upgrades() {
    let site = Site::copy_of("tests/released/lakes");
    assert_eq!(lock(&site)["version"], 2);
    let data = ["content/d.csv", "Bel,30", "Bel,31"];
    let formula = ["content/index.md", "sum(d.depth)", "sum(d.depth) + 1"];
    is_guarded_and_upgrades(&site, |words| site.run(words), data, formula);
    assert!(text(&site.read("public/corrections.html")).contains("Was: The lakes are 44 m"));
}
