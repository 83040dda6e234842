//! Which verifiers a save reruns.

use std::fs;

use super::client::Preview;
use crate::harness::Site;

/// A command `name` that notes each run outside the watched folders, then runs `script`.
fn command(name: &str, script: &str, settings: &str) -> String {
    format!(
        "[verifiers.{name}]\ncommand = ['sh', '-c', 'echo >> ../{name}.runs; {script}']\n{settings}\n"
    )
}

fn site(verifiers: &str, page: &str) -> Site {
    let site = Site::with(r#"{"n": 41}"#, page);
    site.write("content/site.toml", verifiers);
    site
}

fn runs<const N: usize>(site: &Site, preview: &Preview, names: [&str; N]) -> [usize; N] {
    preview.settle();
    names.map(|name| site.read(&format!("{name}.runs")).len())
}

#[test]
fn only_verifiers_whose_inputs_changed_run_again() {
    let verifiers = [
        command("own", "cat d.json", "inputs = ['d.json']"),
        command("far", "cat ../data/e.json", "inputs = ['../data/*.json']"),
        command("any", "cat d.json", ""),
        command("slow", "cat d.json", "measured = true"),
    ];
    let site = site(
        &verifiers.concat(),
        "First {{ own.n }} {{ far.n }} {{ any.n + 100 }} {{ slow.n + 200 }}",
    );
    site.write("data/e.json", r#"{"n": 71}"#);
    let preview = Preview::of(&site);
    let counts = || runs(&site, &preview, ["own", "far", "any", "slow"]);
    assert_eq!(counts(), [1, 1, 1, 1]);

    site.write("content/.index.md.swp", "")
        .write("content/new.md", "New.");
    site.write(
        "content/index.md.tmp",
        site.read("content/index.md").replace("First", "Second"),
    );
    fs::rename(
        site.path("content/index.md.tmp"),
        site.path("content/index.md"),
    )
    .unwrap();
    preview.shows("/", "Second");
    assert_eq!(counts(), [1, 1, 1, 1]);

    site.write("content/d.json", r#"{"n": 42}"#);
    let page = preview.shows("/", ">142<").body;
    assert!(page.contains(">42<") && page.contains(">241<"));
    assert_eq!(counts(), [2, 1, 2, 1]);

    site.write("data/e.json", r#"{"n": 72}"#);
    preview.shows("/", ">72<");
    assert_eq!(counts(), [2, 2, 3, 1]);
    assert!(!site.path("content/measured").exists());
}

#[test]
fn follows_data_files_outside_content() {
    let site = site(
        "[verifiers.far]\nfile = '../data/deep/e.json'\n[verifiers.link]\nfile = 'link.json'",
        "{{ far.n }} {{ link.n }}",
    );
    site.write("store/f.json", r#"{"n": 81}"#);
    std::os::unix::fs::symlink("../store/f.json", site.path("content/link.json")).unwrap();
    let preview = Preview::of(&site);
    preview.shows("/", "cannot read");
    for n in [71, 72] {
        site.write("data/deep/e.json", format!(r#"{{"n": {n}}}"#));
        preview.shows("/", &format!(">{n}<"));
    }
    preview.settle();
    site.write("store/f.json", r#"{"n": 82}"#);
    preview.shows("/", ">82<");
}

#[test]
fn what_a_verifier_writes_starts_no_loop() {
    for (script, settings, most) in [
        ("echo $$ > new.txt; cat d.json", "", 1),
        ("echo > log-$$.txt; cat d.json", "", 1),
        ("echo $$ > old.txt; cat d.json", "", 2),
        (
            "echo $$ > old.txt; cat d.json",
            "inputs = ['*.txt', 'd.json']",
            3,
        ),
        ("echo $$ > old.txt; exit 1", "", 3),
    ] {
        let site = site(&command("v", script, settings), "{{ v.n }}");
        site.write("content/old.txt", "");
        let preview = Preview::of(&site);
        let [count] = runs(&site, &preview, ["v"]);
        assert!(count <= most, "{script}: {count} runs");
    }
}

#[test]
fn a_picture_that_a_verifier_draws_is_published() {
    let site = site(
        &command("v", "echo drawn > plot.svg; cat d.json", ""),
        "![A plot](plot.svg)",
    );
    let preview = Preview::of(&site);
    preview.until("/plot.svg", |reply| reply.body == "drawn\n");
    assert_eq!(runs(&site, &preview, ["v"]), [1]);
}

#[test]
fn saves_during_a_slow_verifier_are_not_lost_and_prose_does_not_wait() {
    let script =
        "cat d.json; touch ../read; while [ -e ../hold ] && [ -d ../content ]; do sleep 0.05; done";
    let site = site(&command("v", script, ""), "First {{ v.n }}");
    let preview = Preview::of(&site);
    fs::rename(site.path("read"), site.path("hold")).unwrap();
    site.write("content/d.json", r#"{"n": 42}"#);
    preview.until("/", |_| site.path("read").exists());
    site.edit("content/index.md", "First", "Second");
    assert!(preview.shows("/", "Second").body.contains(">41<"));
    site.write("content/d.json", r#"{"n": 43}"#);
    fs::remove_file(site.path("hold")).unwrap();
    assert!(preview.shows("/", ">43<").body.contains("Second"));
}
