//! Documents that pandoc reads and writes. Those in Markdown are in `tests/cases/documents.txt`.

use std::process::Command;

use crate::harness::{Run, Site};

const CLAIMS: &str =
    "verifiers.d.file = 'd.json'\n[[claim]]\nat = 'found {} nests'\nvalue = 'd.n'\n";

fn pandoc(site: &Site, arguments: &[&str]) -> String {
    Run::of(
        Command::new("pandoc")
            .args(arguments)
            .current_dir(site.path("")),
    )
    .passes()
    .stdout
}

/// A Word file made from pandoc's Markdown, with one claim.
fn word(markdown: &str) -> Site {
    let site = Site::new(&[
        ("d.json", r#"{"n": 1315}"#),
        ("draft.md", markdown),
        ("story.docx.claims.toml", CLAIMS),
    ]);
    pandoc(&site, &["draft.md", "--output=story.docx"]);
    site
}

#[test]
fn without_pandoc_the_error_says_how_to_get_it() {
    let site = Site::new(&[("story.docx", "PK"), ("story.docx.claims.toml", "")]);
    site.run_alone(&["check", "story.docx"])
        .fails(&["needs pandoc", "pandoc.org/installing"]);
}

#[test]
#[ignore = "needs pandoc"]
fn notes_tables_captions_and_formulas_are_text_and_are_placed_by_heading() {
    let site = word(
        "# Results\n\nWe found **1,315** nests.[^a] So $x^2 = 0.37$.\n\n[^a]: In 23 woods.\n\n\
         | Wood | Nests |\n|---|---|\n| Ash | 451 |\n\n: Counted on 61 days.\n",
    );
    let run = site.run(&["check", "story.docx"]);
    run.fails(&[
        "`23`",
        "`0.37`",
        "`61`",
        "story.docx, under “Results”: “Ash | 451”",
        "4 errors",
    ]);
}

#[test]
#[ignore = "needs pandoc"]
fn tracked_changes_count_as_accepted_and_comments_are_not_text() {
    let changed = "We found [1,200]{.deletion author=E}[1,315]{.insertion author=E} nests.\
                   [Not 99?]{.comment-start id=0 author=E} Good.[]{.comment-end id=0}";
    word(changed)
        .run(&["check", "story.docx"])
        .passes()
        .says(&["Tracked changes were counted as accepted"]);
    let plain = word("We found 1,315 nests.")
        .run(&["check", "story.docx"])
        .passes();
    assert!(!plain.stdout.contains("Tracked"));
}

#[test]
#[ignore = "needs pandoc"]
fn refresh_rewrites_latex_and_leaves_word_alone() {
    let tex = "% 1,200 at first\r\n\\section{Results}\r\nWe found\r\n\\textbf{1,200} nests.\r\n";
    let site = word("We found 1,200 nests.");
    site.write("paper.tex", tex)
        .write("paper.tex.claims.toml", CLAIMS);
    site.run(&["check", "paper.tex"])
        .fails(&["paper.tex:4", "1,315"]);
    site.run(&["refresh", "paper.tex"]).passes();
    assert_eq!(site.read("paper.tex"), tex.replace("{1,200}", "{1,315}"));

    let before = std::fs::read(site.path("story.docx")).unwrap();
    site.run(&["refresh", "story.docx"])
        .fails(&["`1,200` should now be `1,315`"]);
    assert!(std::fs::read(site.path("story.docx")).unwrap() == before);
}

#[test]
#[ignore = "needs pandoc"]
fn the_paper_goes_to_word_and_back() {
    let site = Site::copy_of("examples/paper");
    site.run(&["export", "content/index.md", "paper.docx"])
        .passes();
    site.run(&["check", "paper.docx"]).passes();
    let markdown = pandoc(
        &site,
        &[
            "paper.docx",
            "--to=markdown",
            "--wrap=none",
            "--extract-media=.",
        ],
    );
    assert_eq!(markdown.matches(".png").count(), 7, "{markdown}");
    for part in ["\\frac", "Porcelain", "Imaginary Physics Society"] {
        assert!(markdown.contains(part), "no {part} in {markdown}");
    }

    let edited = markdown
        .replace("We timed 72 mugs of tea", "The study follows 72 cups")
        .replace("of 18.8", "of 19.8");
    assert!(edited.contains("follows 72") && edited.contains("19.8"));
    site.write("edited.md", edited);
    pandoc(&site, &["edited.md", "--output=paper.docx"]);
    site.run(&["check", "paper.docx"])
        .fails(&["19.8", "18.8", "1 error found"]);
    site.run(&["export", "content/index.md", "paper.docx"])
        .fails(&["left as it is"]);
}

#[test]
fn every_example_checks_as_it_is_exported() {
    for folder in ["starter", "examples/tool-library"] {
        let site = Site::copy_of(folder);
        site.run(&["export", "content/index.md", "sent/out.md"])
            .passes();
        site.run(&["check", "sent/out.md"])
            .passes()
            .says(&["all hold"]);
    }
}
