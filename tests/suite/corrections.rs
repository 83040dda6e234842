//! The lock, and corrections that bind.

mod harmless;
#[cfg(unix)]
mod killed;
mod released;
mod rows;
mod styles;

use crate::harness::{Site, text, tree};

fn accepted() -> Site {
    let site = Site::with(
        r#"{"n": 41, "limit": 50, "list": [1, 2], "private": 9}"#,
        "{{ d.n }} boards, [few]{check=\"d.n < d.limit\"}\n\n```chart\ny: d.list\n```",
    );
    site.set("base_url = 'https://example.org/lab/'")
        .run(&["accept"])
        .passes();
    site
}

fn entry(site: &Site, name: &str, matter: &str, body: &str) {
    site.write(
        &format!("content/corrections/{name}.md"),
        format!("---\ndate: 2026-10-14\n{matter}\n---\n{body}\n"),
    );
}

#[test]
fn the_lock_holds_what_is_printed_and_nothing_else() {
    let site = accepted();
    let lock = site.read("content/claims.lock");
    assert!(
        lock.contains(r#"{"text":"41 boards, few","figures":[{"text":"41","from":"d.n"},{"text":"few","at":11,"kind":"checked","from":"d.n < d.limit"}]}"#),
        "{lock}"
    );
    assert!(!lock.contains("50") && !lock.contains("private"), "{lock}");
    site.edit("content/d.json", "9", "8")
        .edit("content/d.json", "50", "51")
        .edit("content/d.json", "41", "41.0")
        .built();
    for (old, new, message) in [
        ("41.0", "42", "`d.n` has moved"),
        ("2]", "3]", "from 2 to 3"),
    ] {
        site.edit("content/d.json", old, new).refuses(&[message]);
        site.run(&["accept"]).fails(&[message]);
        site.edit("content/d.json", new, old);
    }
    assert_eq!(site.read("content/claims.lock"), lock);
}

#[test]
fn figures_that_come_or_go_are_reported() {
    let site = accepted();
    site.write("content/index.md", "It cost {{ d.private | money }}.")
        .run(&["build"])
        .passes()
        .says(&[
            "New since claims.lock: $9.00 (d.private)",
            "No longer published: 41 (d.n), few, a chart",
        ]);
}

#[test]
fn a_key_that_a_merge_has_doubled_is_refused() {
    let site = accepted();
    site.edit(
        "content/claims.lock",
        r#""pages": {"#,
        r#""pages": {"index.md": {},"#,
    )
    .refuses(&["duplicate key `index.md`", "claims.lock"]);
}

#[test]
fn a_draft_and_the_lock_stay_small_however_much_has_moved() {
    let rows = |start: usize| {
        (start..start + 2000)
            .map(|n| format!(r#"{{"n": {n}, "secret": "s{n}"}}"#))
            .collect::<Vec<_>>()
    };
    let data = |start| format!(r#"{{"rows": [{}]}}"#, rows(start).join(","));
    let sentences: String = (0..100)
        .map(|at| format!("One is {{{{ d.rows[{at}].n }}}}.\n\n"))
        .collect();
    let site = Site::with(
        &data(0),
        &format!("In all {{{{ sum(d.rows.n) }}}}.\n\n{sentences}"),
    );
    site.run(&["accept"]).passes();
    site.write("content/d.json", data(5000))
        .run(&["correct", "--why", "A miscount."])
        .passes();
    let (_, draft) = tree(&site.path("content/corrections")).pop_first().unwrap();
    assert!(draft.len() < 4000, "{}", draft.len());
    site.run(&["accept"]).passes();
    let lock = site.read("content/claims.lock");
    assert!(
        lock.len() < 30_000 && !lock.contains("secret"),
        "{}",
        lock.len()
    );
    site.built();
    assert!(text(&site.read("public/corrections.html")).contains("One is 5,099."));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_part_of_an_entry_or_a_lock() {
    let page = "It is {{ d.n }}.\n\n".to_owned() + &"And {{ d.m }}.\n\n".repeat(200);
    let site = Site::with(r#"{"n": 1, "m": 5}"#, &page);
    site.run(&["accept"]).passes();
    site.edit("content/d.json", "1", "2");
    let before = tree(&site.path("content"));
    for (blocks, words) in [(0, "correct"), (4, "accept --update New")] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {words}");
        let mut command = std::process::Command::new("sh");
        command
            .args(["-c", &script, env!("CARGO_BIN_EXE_proofpress")])
            .current_dir(site.path(""));
        crate::harness::Run::of(&mut command).fails(&["cannot write"]);
        assert_eq!(tree(&site.path("content")), before);
    }
}

#[test]
fn a_drafted_correction_lets_the_value_move_and_tells_the_reader() {
    let site = accepted();
    site.run(&["correct"])
        .passes()
        .says(&["Nothing to correct"]);
    site.edit("content/d.json", "41", "42")
        .run(&["correct", "--why", "A miscount."])
        .passes();
    let (name, _) = tree(&site.path("content/corrections")).pop_first().unwrap();
    let id = name.strip_suffix(".md").unwrap();
    let html = site.built();
    assert!(
        html.find(&format!("href=\"corrections.html#{id}\""))
            .unwrap()
            < html.find(" boards").unwrap(),
        "{html}"
    );
    let data = html
        .split("application/ld+json\">")
        .nth(1)
        .unwrap()
        .split("</script>")
        .next()
        .unwrap();
    let correction = &serde_json::from_str::<serde_json::Value>(data).unwrap()["correction"][0];
    assert_eq!(
        correction["url"],
        format!("https://example.org/lab/corrections.html#{id}")
    );
    assert_eq!(correction["text"], "A miscount.");
    assert!(
        site.read("public/corrections.html")
            .contains(&format!("id=\"{id}\""))
    );
    assert!(
        site.read("public/feed.xml")
            .contains(&format!("https://example.org/lab/corrections.html#{id}"))
    );

    // The first entry keeps what it printed, and the second draft takes another name.
    site.run(&["accept"]).passes();
    site.edit("content/d.json", "42", "43")
        .run(&["correct", "--why", "A miscount."])
        .passes();
    site.run(&["accept"]).passes();
    site.built();
    let log = text(&site.read("public/corrections.html"));
    assert!(
        log.contains("Was: 41 boards, few Now: 42 boards")
            && log.contains("Was: 42 boards, few Now: 43 boards"),
        "{log}"
    );
    site.run(&["audit"]).passes();
}

#[test]
fn an_entry_explains_a_move_once() {
    let site = accepted();
    entry(
        &site,
        "up",
        "changes: { d.n: { from: 41, to: 42 } }",
        "Recounted.",
    );
    site.edit("content/d.json", "41", "42")
        .run(&["accept"])
        .passes();
    assert!(
        site.built().contains("corrections.html#up"),
        "the page that reads the value is the corrected one"
    );
    entry(
        &site,
        "down",
        "kind: update\nchanges: { d.n: { from: '42', to: '41' } }",
        "New data.",
    );
    site.edit("content/d.json", "42", "41")
        .run(&["accept"])
        .passes();
    site.edit("content/d.json", "41", "42")
        .refuses(&["has moved from 41 to 42"]);
}

#[test]
fn a_guard_and_retired_wording_hold_until_superseded() {
    let site = accepted();
    entry(
        &site,
        "first",
        "guard: d.private == 9\nwas: It visits 362,880 boards.\nretires: ['41 boards too']\nopen: [poster.png]",
        "Mended.",
    );
    site.built();
    assert!(text(&site.read("public/corrections.html")).contains("Still open"));
    site.write("content/other.md", "[141 boards too]{literal=x}")
        .built();
    site.write("content/other.md", "{{ d.n }}\n*boards*&nbsp;too")
        .edit("content/d.json", "9", "8");
    site.refuses(&["this guard is false", "was retired", "other.md"]);
    entry(&site, "second", "closes: first", "The poster is mended.");
    site.refuses(&["this guard is false", "was retired"]);
    entry(
        &site,
        "second",
        "supersedes: first.md",
        "It was right after all.",
    );
    site.built();
    assert!(!text(&site.read("public/corrections.html")).contains("Still open"));
}

#[test]
fn entries_share_a_page_without_sharing_ids() {
    let site = accepted();
    site.write("content/sources.bib", "@misc{a, title = {A}}");
    for name in ["one", "two é"] {
        entry(
            &site,
            name,
            "page: index.md",
            "## Why\n\nSee[^a] [this]{source=a} and [the page](../index.md) or [so](index.md).\n\n[^a]: A note.",
        );
    }
    site.built();
    assert_eq!(
        site.read("public/corrections.html")
            .matches("<a href=\"index.html\">the page</a>")
            .count(),
        2
    );
}

#[test]
fn stored_files_of_format_one_open_whole() {
    let site = Site::with(r#"{"n": 43}"#, "{{ d.n }} {{ m.seconds }}");
    site.edit(
        "content/site.toml",
        "[",
        "[verifiers.m]\ncommand = ['absent']\nmeasured = true\n[",
    );
    site.write("content/measured/m.json", r#"{"version": 1, "date": "2026-01-02", "command": "absent", "inputs": "3d9dd551d68e83851b86d096f0212f90fa22f714f78cd9fe041670d829639bab", "values": {"seconds": 1.50}}"#);
    entry(
        &site,
        "old",
        "version: 1\nchanges: { d.n: { from: '41', to: '42' } }",
        "Then {{ d.n }}.",
    );
    let lock = r#"{"version": 1, "values": {"d.n": 43, "m.seconds": 1.50},
        "corrections": {"old": {"values": {"d.n": 42}, "changes": {"d.n": ["41", "42"]}}}, "proofs": {}}"#;
    site.write(
        "content/claims.lock",
        format!("\u{FEFF}{}", lock.replace('\n', "\r\n")),
    );
    assert!(
        site.shown().contains("43 1.50")
            && text(&site.read("public/corrections.html")).contains("Then 42.")
    );
    site.run(&["accept"]).passes();
    let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(
        parse(&site.read("content/claims.lock"))["corrections"],
        parse(lock)["corrections"]
    );
    site.built();
    assert!(text(&site.read("public/corrections.html")).contains("Then 42."));
}
