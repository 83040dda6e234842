//! A new edition of the data behind a page for each row.

use crate::harness::{Site, text, tree};

const TEMPLATE: &str = "---\neach: pond in d\nslug: \"{{ pond.code }}\"\n---\n\
    It has {{ pond.newts }} newts. It is the wettest place for miles.\n";

/// Every pond but the first gains `more` newts.
fn census(ponds: impl Iterator<Item = usize>, more: usize) -> String {
    let row = |at| format!("p{at},{}\n", 100 + 2 * at + if at == 0 { 0 } else { more });
    "code,newts\n".to_owned() + &ponds.map(row).collect::<String>()
}

#[test]
fn an_update_is_one_entry_and_each_page_shows_its_own_part() {
    let site = Site::new(&[
        ("content/site.toml", "[verifiers.d]\nfile = \"d.csv\"\n"),
        ("content/d.csv", &census(0..60, 0)),
        ("content/index.md", "The ponds."),
        ("content/pond.md", TEMPLATE),
    ]);
    site.run(&["accept"]).passes();
    // One pond goes, one comes, and the rest change places.
    site.write(
        "content/d.csv",
        census((0..61).rev().filter(|&at| at != 7), 0),
    );
    site.run(&["check"]).passes();

    site.write("content/d.csv", census((0..60).rev(), 501));
    let update = ["accept", "--update", "The spring census."];
    let runs = [
        site.refuses(&["on 59 pages", "`p1` (from 102 to 603)"]),
        site.run(&update).fails(&["the wettest place"]),
        site.run(&[&update[..], &["--confirm"]].concat()).passes(),
    ];
    for run in runs {
        let lines = run.stdout.lines().chain(run.stderr.lines()).count();
        assert!(
            lines < 15 && !run.stderr.contains("by an edit"),
            "{}",
            run.stderr
        );
    }
    assert_eq!(tree(&site.path("content/corrections")).len(), 1);
    site.built();
    let page = text(&site.read("public/p59.html"));
    assert!(
        page.contains("Was: It has 218 newts. Now: It has 719 newts."),
        "{page}"
    );
    assert_eq!(page.matches("Was:").count(), 1);
    assert!(!site.read("public/p0.html").contains("updated"));
}
