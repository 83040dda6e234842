//! The executable needs nothing beside it. `.ci/install` tries Cargo's packaging and installing too.

use std::process::Command;

use crate::harness::{Run, Site};

#[test]
fn a_lone_copy_of_the_executable_builds_the_article_and_a_new_site() {
    let site = Site::copy_of("");
    // A link where possible: a file that was just written cannot be run while another test forks.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (built, copy) = (
        env!("CARGO_BIN_EXE_proofpress"),
        folder
            .path()
            .join(format!("proofpress{}", std::env::consts::EXE_SUFFIX)),
    );
    std::fs::hard_link(built, &copy)
        .or_else(|_| std::fs::copy(built, &copy).map(drop))
        .unwrap();
    let run = |arguments: &[&str]| {
        Run::of(
            Command::new(&copy)
                .args(arguments)
                .env_clear()
                .env("PATH", "")
                .current_dir(site.path("")),
        )
        .passes()
    };
    run(&["build"]).says(&["A recorded result"]);
    assert!(site.read("public/index.html").contains("181,440"));
    assert!(!site.read("public/assets/board.js").is_empty());
    run(&["init", "new"]);
    run(&["build", "new"]).says(&["Built 1 page"]);
}
