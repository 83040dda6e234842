//! `init`.

use crate::harness::{Site, tree};

#[test]
fn the_starter_builds_alone_and_shows_each_kind_of_claim() {
    let folder = Site::new(&[]);
    folder
        .run(&["init", "a/my site"])
        .passes()
        .says(&["cd 'a/my site'", "proofpress serve"]);
    assert_eq!(
        folder.run_alone(&["build", "a/my site"]).passes().stderr,
        ""
    );
    let page = folder.read("a/my site/public/index.html");
    for kind in ["computed", "checked", "cited", "literal"] {
        assert!(page.contains(&format!("data-claim=\"{kind}\"")), "{kind}");
    }
    assert!(page.contains("<strong>invented</strong>"));
    assert_eq!(
        folder.read("a/my site/.gitignore"),
        "/public/\n/.proofpress/\n"
    );
}

#[test]
fn a_site_in_the_way_is_left_alone() {
    let folder = Site::new(&[("content/mine.md", "Mine."), ("file", "")]);
    let before = tree(&folder.path(""));
    folder
        .run(&["init", "."])
        .fails(&["content already exists", "overwrites nothing"]);
    folder.run(&["init", "file"]).fails(&["cannot create file"]);
    assert_eq!(tree(&folder.path("")), before);
}

#[test]
fn a_repository_keeps_its_own_files() {
    let folder = Site::new(&[(".gitignore", "mine\n"), ("README.md", "Mine.")]);
    folder
        .run(&["init", "."])
        .passes()
        .says(&[".gitignore is unchanged"]);
    assert_eq!(folder.read(".gitignore"), "mine\n");
    assert_eq!(folder.read("README.md"), "Mine.");
    assert!(folder.built().contains("seeds"));
}
