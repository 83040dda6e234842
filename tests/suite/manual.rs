//! The manual's examples build, and print what it says that they print.
//!
//! A fence marked `file=PATH` is a file of that page's site. A table row whose first cell is code that
//! starts with `{{` is an example, and its second cell the result.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use crate::harness::{REPOSITORY, Site, text, tree};

fn events(markdown: &str) -> Vec<Event<'_>> {
    TextMergeStream::new(Parser::new_ext(markdown, Options::ENABLE_TABLES)).collect()
}

/// Builds the page's site, and gives the text of its front page.
fn build(page: &str) -> String {
    let markdown = std::fs::read_to_string(format!("{REPOSITORY}/{page}")).unwrap();
    let (site, mut examples, mut results) = (Site::new(&[]), Vec::new(), Vec::new());
    for window in events(&markdown).windows(6) {
        match window {
            [
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))),
                Event::Text(code),
                ..,
            ] => {
                if let Some((_, path)) = info.split_once(" file=") {
                    site.write(path, code.as_bytes());
                }
            }
            [
                Event::Start(Tag::TableRow),
                _,
                Event::Code(example),
                Event::End(TagEnd::TableCell),
                _,
                Event::Text(result),
            ] if example.starts_with("{{") => {
                examples.push(example.to_string());
                results.push(result.to_string());
            }
            _ => {}
        }
    }
    let front = site
        .write("content/examples.md", examples.join("\n\n¶\n\n"))
        .shown();
    assert_eq!(
        text(&site.read("public/examples.html")),
        results.join(" ¶ ")
    );
    front
}

#[test]
fn the_examples_build() {
    assert!(build("docs/reference/writing.md").starts_with("1,815 people said yes, exactly half."));
    assert!(
        build("docs/reference/queries.md").starts_with("Tea made up 39% of sales in three towns.")
    );
    assert_eq!(
        build("docs/guides/data.md"),
        "Of 2,450 people, 800 live in New Elm. Rents reach 410 €."
    );
    assert!(build("docs/guides/readers.md").contains("The women average 165.5 cm"));
    assert!(build("docs/reference/settings.md").contains("Made with Python 3.11"));
    assert!(build("docs/guides/citations.md").contains("1896 (Pike 1901, p. 75)"));
    assert!(build("docs/guides/charts.md").contains("2024700 mm660 mm730 mm905 mm"));
    assert!(build("docs/guides/pages-from-rows.md").contains("New Elm810"));
    assert!(build("docs/guides/formulas.md").contains("Put Equation 1 into (2)."));
    assert!(build("docs/guides/corrections.md").contains("The hut stands north of the weir."));
}

#[test]
#[ignore = "needs Python"]
fn the_example_verifiers_run() {
    assert!(
        build("docs/guides/figures.md").starts_with("The line in Figure 1 has a slope of 0.5.")
    );
    assert_eq!(
        build("docs/reference/verifiers.md"),
        "Of two towns, New Elm covers 12.25 hectares."
    );
}

#[test]
#[ignore = "needs duckdb"]
fn the_recipe_for_duckdb_runs() {
    assert_eq!(
        build("docs/guides/duckdb.md"),
        "The north side took $30.30 of $37.80."
    );
}

#[test]
fn links_lead_to_files() {
    let root = std::path::Path::new(REPOSITORY);
    let pages = tree(&root.join("docs"))
        .into_keys()
        .filter(|name| name.ends_with(".md"))
        .map(|name| root.join("docs").join(name));
    for page in pages.chain([root.join("README.md")]) {
        for event in events(&std::fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                assert!(
                    page.with_file_name(dest_url.split('#').next().unwrap())
                        .exists(),
                    "{dest_url} in {}",
                    page.display()
                );
            }
        }
    }
}
