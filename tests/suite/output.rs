//! Writing the output folder without losing anything.

use crate::harness::{Run, Site, tree};

fn site() -> Site {
    let site = Site::with(r#"{"n": 41}"#, "{{ d.n }}");
    site.write("content/old/page.md", "Old.");
    site
}

#[test]
fn a_build_removes_only_what_a_build_wrote() {
    let site = site();
    site.write("public/draft.md", "mine")
        .write("content/gone/page.md", "Gone.")
        .built();
    site.write("public/old/notes.txt", "mine");
    for folder in ["content/old", "content/gone"] {
        std::fs::remove_dir_all(site.path(folder)).unwrap();
    }
    site.built();
    assert!(!site.path("public/old/page.html").exists() && !site.path("public/gone").exists());
    assert_eq!(
        (
            site.read("public/draft.md"),
            site.read("public/old/notes.txt")
        ),
        ("mine".into(), "mine".into())
    );
}

#[test]
fn a_failed_build_and_a_check_change_nothing() {
    let site = site();
    site.built();
    site.edit("content/d.json", "41", "42");
    let before = tree(&site.path(""));
    site.run(&["check"]).passes();
    assert_eq!(tree(&site.path("")), before);
    site.write("content/bad.md", "42");
    let before = tree(&site.path(""));
    site.refuses(&["bad.md:1:1"]);
    assert_eq!(tree(&site.path("")), before);
}

#[test]
fn a_folder_among_the_sources_or_a_file_in_the_way_is_refused() {
    let site = site();
    site.write("mine/index.html", "mine")
        .write("mine/old", "mine");
    let before = tree(&site.path(""));
    for out in [
        ".",
        "..",
        "content",
        "content/out",
        "templates",
        "new/../content",
    ] {
        site.run(&["build", "--out", out])
            .fails(&["overlaps the sources"]);
    }
    for command in ["build", "check"] {
        site.run(&[command, "--out", "mine"])
            .fails(&["mine/index.html is in the way", "mine/old is in the way"]);
    }
    site.run(&["build", "--out", "mine/old"])
        .fails(&["cannot create mine/old"]);
    assert_eq!(tree(&site.path("")), before);
}

#[test]
fn a_manifest_cannot_point_outside() {
    let site = site();
    site.write(
        "public/.proofpress-manifest.json",
        r#"{"version": 1, "files": ["../content/index.md"]}"#,
    );
    site.refuses(&["outside the output folder"]);
    assert_eq!(site.read("content/index.md"), "{{ d.n }}");
}

#[test]
fn a_file_may_become_a_folder_and_back() {
    let site = site();
    site.write("content/static/a", "file").built();
    std::fs::remove_file(site.path("content/static/a")).unwrap();
    site.write("content/static/a/b", "inner").built();
    assert_eq!(site.read("public/a/b"), "inner");
    std::fs::remove_dir_all(site.path("content/static/a")).unwrap();
    site.write("content/static/a", "file").built();
    assert_eq!(site.read("public/a"), "file");
}

#[test]
fn the_same_input_gives_the_same_bytes_even_from_builds_at_once() {
    let (site, twin) = (site(), site());
    for page in 0..50 {
        site.write(&format!("content/p{page}.md"), "{{ d.n }}");
        twin.write(&format!("content/p{}.md", 49 - page), "{{ d.n }}");
    }
    std::thread::scope(|scope| {
        (0..4).for_each(|_| drop(scope.spawn(|| site.run(&["build"]).passes())))
    });
    Run::of(
        site.command()
            .arg("build")
            .arg(twin.path(""))
            .env("RAYON_NUM_THREADS", "1"),
    )
    .passes();
    assert_eq!(tree(&site.path("public")), tree(&twin.path("public")));
}

#[test]
fn what_a_killed_build_left_is_cleared_up() {
    let site = site();
    site.built();
    let whole = tree(&site.path("public"));
    // Killed while moving files in: the manifest claims more than is there, and staged files remain.
    site.edit(
        "public/.proofpress-manifest.json",
        "[",
        "[\"half.html\", \"never.html\",",
    );
    site.write("public/half.html", "new")
        .write("public/.proofpress-staging/0/1", "staged")
        .built();
    assert_eq!(tree(&site.path("public")), whole);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_write_that_fails_part_way_leaves_the_old_site() {
        let site = site();
        site.built();
        let before = tree(&site.path("public"));
        site.edit("content/d.json", "41", "42")
            .write("content/static/large.bin", vec![0; 1 << 20]);
        // A limit on file size fails a write as a full disk does.
        let mut shell = std::process::Command::new("sh");
        shell
            .args([
                "-c",
                "trap '' XFSZ; ulimit -f 200; exec \"$0\" build",
                env!("CARGO_BIN_EXE_proofpress"),
            ])
            .current_dir(site.path(""));
        Run::of(&mut shell).fails(&["cannot write public/large.bin"]);
        assert_eq!(tree(&site.path("public")), before);
    }

    #[test]
    fn symbolic_links_neither_loop_nor_leak() {
        let outside = Site::new(&[("secret.txt", "secret"), ("data.json", "{\"n\": 7}")]);
        let linked = |target: &std::path::Path, link: &str| {
            let site = site();
            std::fs::create_dir_all(site.path(link).parent().unwrap()).unwrap();
            let _ = std::fs::remove_file(site.path(link));
            symlink(target, site.path(link)).unwrap();
            site
        };
        linked("..".as_ref(), "content/old/up").refuses(&["content/old/up makes a loop"]);
        linked("self".as_ref(), "content/self").refuses(&["symbolic link content/self"]);
        linked(&outside.path("secret.txt"), "content/static/a.txt").refuses(&["leaves the site"]);
        linked(&outside.path("secret.txt"), "content/a.md").refuses(&["leaves the site"]);
        linked(&outside.path(""), "content/raw")
            .write("content/b.md", "[a](raw/secret.txt)")
            .refuses(&["leaves the site"]);
        linked(&outside.path(""), "public/old").refuses(&["public/old is in the way"]);
        assert_eq!(tree(&outside.path("")).len(), 2);
        assert_eq!(
            linked(&outside.path("data.json"), "content/d.json").shown(),
            "7"
        );
        assert_eq!(
            linked("nowhere".as_ref(), "content/.#index.md").shown(),
            "41"
        );
        assert!(
            linked("old/page.md".as_ref(), "content/alias.md")
                .run(&["build"])
                .passes()
                .stdout
                .contains("3 pages")
        );
    }
}
