//! Compiling one page against the rest of a build, as the preview does.

use super::harness::Site;
use crate::{Build, Options, Problems, compile};

fn compiled(site: &Site) -> Build {
    let mut problems = Problems::default();
    compile(&site.path(""), &Options::default(), &mut problems)
        .unwrap_or_else(|| panic!("{problems:?}"))
}

#[test]
fn a_page_compiled_alone_is_the_page_of_a_whole_build() {
    let site = Site::with(
        r#"{"n": 41}"#,
        "---\ntitle: All {{ d.n }}\nnav: true\ntoc: true\n---\nFirst.\n\nThe mended words.\n",
    );
    site.write(
        "content/a/post.md",
        "---\ndate: 2026-01-02\nnav: true\n---\n# Post\n\n## End\n",
    );
    site.write(
        "content/corrections/slip.md",
        "---\ndate: 2026-01-03\npage: index.md\npassage: mended words\n---\nMended.",
    );
    let mut build = compiled(&site);
    site.edit(
        "content/index.md",
        "First.",
        "## Now\n\n{{ d.n + 1 }}, [here](a/post.md#end).[^a]\n\n[^a]: A note.\n\n```posts\n```",
    );
    let (alone, whole) = (build.compile_page(1).unwrap(), compiled(&site));
    assert!(alone.contains(">42<") && alone.contains("id=\"passage:1\""));
    assert_eq!(
        alone.as_bytes(),
        &*whole
            .audited
            .output
            .get("index.html")
            .unwrap()
            .bytes()
            .unwrap()
    );
}

#[test]
fn a_page_is_not_compiled_alone_past_an_error_or_a_change_that_others_show() {
    for (page, alone) in [
        ("# Title\n\nEdited.", true),
        ("# Title\n\n1234", false),
        ("# Title\n\n[So]{check=\"d.n == 1\"}", false),
        ("# Title\n\n[Gone](gone.md)", false),
        ("# Title\n\n[Gone](#gone)", false),
        ("# Title\n\n[Newly published](d.json)", false),
        ("# Retitled\n", false),
        ("---\nnav: true\n---\n# Title\n", false),
    ] {
        let site = Site::with(r#"{"n": 41}"#, "# Title\n");
        let mut build = compiled(&site);
        site.write("content/index.md", page);
        assert_eq!(build.compile_page(0).is_some(), alone, "{page}");
    }
}

#[test]
fn the_article_takes_the_short_way() {
    let site = Site::copy_of("");
    let settings = site.read("content/site.toml");
    // The proof's values come from a file here, so that the test is as quick with Lean as without.
    let lock: serde_json::Value = serde_json::from_str(&site.read("content/claims.lock")).unwrap();
    let proof = lock["proofs"]["proof"]["theorems"].to_string();
    let (before, _) = settings.split_once("lean = ").unwrap();
    site.write("content/proof.json", proof);
    site.write("content/site.toml", format!("{before}file = 'proof.json'"));
    site.write("content/static/proof-proof.html", "");
    let mut build = compiled(&site);
    let at = build
        .site
        .pages
        .iter()
        .position(|page| page.name == "index.md")
        .unwrap();
    site.write(
        "content/index.md",
        site.read("content/index.md") + "\nAn afterword.\n",
    );
    assert!(build.compile_page(at).unwrap().contains("An afterword."));
}
