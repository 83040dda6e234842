//! `accept --update`, killed at each of its writes.

use std::collections::BTreeSet;
use std::process::Command;

use crate::harness::{Site, text, tree};

/// The measurement is smaller than the entry, and the entry than the lock.
fn measured_again() -> Site {
    let page = (0..12).map(|at| {
        format!(
            "After a long wait in the cold, run [{at}]{{literal=n}} took {{{{ m.ms + {at} }}}}.\n\n"
        )
    });
    let site = Site::new(&[
        (
            "content/site.toml",
            "[verifiers.m]\ncommand = ['cat', 'm.txt']\nmeasured = true\n",
        ),
        ("content/m.txt", r#"{"ms": 410}"#),
        ("content/index.md", &page.collect::<String>()),
    ]);
    site.run(&["accept"]).passes();
    site.edit("content/m.txt", "410", "730");
    site
}

/// A write beyond the limit on a file's size kills the program, with no chance to tidy up.
#[test]
fn the_next_run_finishes_it() {
    let words = ["accept", "--measure", "--update", "A new run."];
    let mut states = BTreeSet::new();
    for blocks in [0, 1, 6] {
        let site = measured_again();
        let lock = site.read("content/claims.lock");
        let mut command = Command::new("sh");
        command
            .args([
                "-c",
                &format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" \"$@\""),
            ])
            .arg(env!("CARGO_BIN_EXE_proofpress"))
            .args(words)
            .current_dir(site.path(""));
        assert_eq!(command.output().unwrap().status.code(), None);
        assert_eq!(site.read("content/claims.lock"), lock);
        let entries = || {
            let names = tree(&site.path("content")).into_keys();
            names
                .filter(|it| it.ends_with("-update.md") || it.ends_with("-2.md"))
                .count()
        };
        states.insert((
            site.read("content/measured/m.json").contains("730"),
            entries(),
        ));

        site.run(&words).passes();
        assert!(site.shown().contains("took 730.") && entries() == 1);
        assert!(text(&site.read("public/corrections.html")).contains("took 410."));
        assert!(site.read("content/claims.lock").contains("-update"));
        assert!(
            !tree(&site.path("public"))
                .keys()
                .any(|it| it.contains("corrections/"))
        );
    }
    assert_eq!(states, [(false, 0), (true, 0), (true, 1)].into());
}
