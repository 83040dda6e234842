//! What a save changes in the preview.

use std::fs;

use super::client::Preview;
use crate::harness::Site;

const NOTICE: &str = "proofpress-problems";

#[test]
fn follows_each_way_of_saving() {
    let site = Site::with(r#"{"n": 41}"#, "First {{ d.n }}.");
    let preview = Preview::of(&site);
    site.edit("content/index.md", "First", "Overwritten");
    preview.shows("/", "Overwritten");
    site.write("content/index.md.tmp", "Renamed {{ d.n }}.");
    fs::rename(
        site.path("content/index.md.tmp"),
        site.path("content/index.md"),
    )
    .unwrap();
    preview.shows("/", "Renamed");
    fs::rename(
        site.path("content/index.md"),
        site.path("content/index.md~"),
    )
    .unwrap();
    site.write("content/index.md", "Replaced {{ d.n }}.");
    preview.shows("/", "Replaced");
    site.write("content/d.json", r#"{"n": 42}"#);
    preview.shows("/", ">42<");
    site.write("content/a/b/new.md", "Added.");
    preview.shows("/a/b/new.html", "Added.");
    fs::remove_dir_all(site.path("content/a")).unwrap();
    preview.until("/a/b/new.html", |reply| reply.status == 404);
}

#[test]
fn follows_a_templates_folder_that_comes_and_goes() {
    let site = Site::with("{}", "Text.");
    let preview = Preview::of(&site);
    for _ in 0..2 {
        site.write("templates/page.html", "Laid out: {{ page.content }}");
        preview.shows("/", "Laid out");
        site.edit("templates/page.html", "Laid", "Set");
        preview.shows("/", "Set out");
        fs::remove_dir_all(site.path("templates")).unwrap();
        preview.shows("/", "<main");
    }
}

#[test]
fn shows_errors_as_text_over_the_last_good_page_and_recovers() {
    let site = Site::with("{}", "Sound.");
    let preview = Preview::of(&site);
    site.write("content/index.md", "Unsound: 1234 <b>boards</b>.");
    let broken = preview.shows("/", "content/index.md:1:10").body;
    assert!(
        broken.contains("<p>Sound.</p>") && broken.contains("&lt;b&gt;boards"),
        "{broken}"
    );
    site.write("content/index.md", "Mended.");
    assert!(!preview.shows("/", "<p>Mended.").body.contains(NOTICE));
}

#[test]
fn shows_errors_alone_before_any_good_build() {
    let site = Site::new(&[
        ("content/site.toml", "title = "),
        ("content/index.md", "Sound."),
    ]);
    let preview = Preview::of(&site);
    assert_eq!(preview.shows("/", "content/site.toml:1").status, 500);
    site.write("content/site.toml", "");
    assert_eq!(preview.shows("/", "Sound.").status, 200);
}

#[test]
fn a_moved_value_only_warns() {
    let site = Site::with(r#"{"n": 41}"#, "{{ d.n }}");
    site.run(&["accept"]).passes();
    let preview = Preview::of(&site);
    site.write("content/d.json", r#"{"n": 42}"#);
    let page = preview.shows("/", ">42<").body;
    assert!(
        page.contains("1 warning") && page.contains("moved from 41 to 42"),
        "{page}"
    );
}

#[test]
fn a_browser_is_told_once_and_only_of_what_it_shows() {
    let site = Site::with("{}", "First.");
    site.write("content/other.md", "Other.")
        .write("templates/assets/style.css", "");
    let preview = Preview::of(&site);
    let mut events = preview.events("/");
    let mut told = || {
        let version = events.version();
        assert!(
            preview
                .get("/")
                .body
                .contains(&format!("data-version=\"{version}\""))
        );
        preview.settle();
        version
    };
    let first = told();
    site.write("content/other.md", "Another.");
    preview.shows("/other.html", "Another.");
    site.write("content/index.md", "Second.");
    let second = told();
    site.write("templates/assets/style.css", "p { color: red }");
    let third = told();
    assert!(first != second && second != third);
}

#[test]
fn the_whole_build_follows_an_edited_page() {
    let site = Site::with(r#"{"n": 41}"#, "## Proof\n");
    site.write("content/other.md", "[See](index.md#proof)");
    let preview = Preview::of(&site);
    site.write("content/index.md", "## Proof\n\n{{ d.n }}");
    preview.shows("/claims.json", "d.n");
    site.write("content/index.md", "## Sketch\n");
    preview.shows("/", "has no anchor");
}
