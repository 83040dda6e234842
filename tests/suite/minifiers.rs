//! `audit` after the minifiers that the manual names.

use std::process::Command;

use crate::harness::{REPOSITORY, Run, Site, text, tree};

const MINIFY_HTML: &str = r#"
const fs = require("node:fs"), { minify } = require("@minify-html/node");
for (const page of process.argv.slice(1)) {
  fs.writeFileSync(page, minify(fs.readFileSync(page), { minify_css: true, minify_js: true }));
}"#;

/// The article, which has every kind of claim and drawing, and a page with a redirect and a tag.
fn built() -> Site {
    let site = Site::copy_of("");
    let page = "---\ntags: [sea]\naliases: [/old/]\n---\nOf [12]{literal=\"a dozen\"} eggs, \
        <img alt=\"Python3\" title=\"B52\" src=\"data:,\"> some *are* left.";
    site.write("content/eggs.md", page);
    site.run_alone(&["build"]).passes();
    site
}

fn terser(site: &Site, flags: &[&str]) {
    let mut command = Command::new(format!(
        "{REPOSITORY}/node_modules/.bin/html-minifier-terser"
    ));
    Run::of(command.args(flags).current_dir(site.path(""))).passes();
}

/// The flags in the manual's command.
fn flags() -> Vec<&'static str> {
    let manual = include_str!("../../docs/guides/publishing.md");
    let line = manual
        .lines()
        .find_map(|line| line.strip_prefix("npx html-minifier-terser "));
    line.unwrap().split(' ').collect()
}

/// The audit passes without a word, and still sees a changed figure.
#[track_caller]
fn still_holds(site: &Site, before: &str) {
    let after = site.read("public/index.html");
    assert!(after.len() < before.len());
    assert!(text(&site.read("public/eggs.html")).contains("Of 12 eggs,"));
    assert_eq!(site.run_alone(&["audit", "--quiet"]).passes().stderr, "");
    site.edit("public/index.html", "</data>", "0</data>");
    site.run_alone(&["audit"]).fails(&["1 error found"]);
}

#[test]
#[ignore = "needs Node and `npm ci`"]
fn minify_html_leaves_every_claim() {
    let site = built();
    let before = site.read("public/index.html");
    let pages = tree(&site.path("public"))
        .into_keys()
        .filter(|name| name.ends_with(".html"));
    let mut node = Command::new("node");
    node.args(["-e", MINIFY_HTML])
        .args(pages.map(|name| site.path("public").join(name)));
    Run::of(node.current_dir(REPOSITORY)).passes();
    still_holds(&site, &before);
}

#[test]
#[ignore = "needs Node and `npm ci`"]
fn terser_with_the_manuals_flags_leaves_every_claim() {
    let site = built();
    let before = site.read("public/index.html");
    terser(&site, &flags());
    still_holds(&site, &before);
}

#[test]
#[ignore = "needs Node and `npm ci`"]
fn terser_without_them_joins_values_to_words_and_is_told() {
    let site = Site::with(r#"{"n": 41}"#, "There are {{ d.n }} seals.");
    site.built();
    let mut flags = flags();
    flags.retain(|flag| *flag != "--conservative-collapse");
    terser(&site, &flags);
    site.run(&["audit"])
        .fails(&["41seals", "--conservative-collapse"]);
}

#[test]
fn attributes_may_come_in_any_order_but_must_keep_their_values() {
    let drawing = r#"<svg><rect x="1" width="2" style="fill: red;"/></svg>"#;
    let site = Site::with("{}", drawing);
    site.built();
    site.edit(
        "public/index.html",
        r#"x="1" width="2" style="fill: red;""#,
        "style=fill:red width=2 x=1 ",
    );
    assert_eq!(site.run(&["audit", "--quiet"]).passes().stderr, "");
    site.edit("public/index.html", "width=2 x=1", "width=1 x=2");
    site.run(&["audit"]).fails(&["drawing's <rect>"]);
}
