//! The CommonMark examples, through the real pipeline.

use html5gum::{Token, Tokenizer};

use crate::harness::Site;

/// The examples that differ on purpose. One that starts to pass fails the test too.
const DIFFERENT: &[(u64, &str)] = &[(
    98,
    "two `---` lines that open a file are empty front matter",
)];

/// Tags and text, without comments, which are never published, the ids that headings gain or the classes that code gains.
fn normal(html: &str) -> String {
    let (mut out, mut in_code) = (String::new(), false);
    for Ok(token) in Tokenizer::new(html) {
        match token {
            Token::StartTag(tag) if in_code && tag.name == b"span" => {}
            Token::EndTag(tag) if in_code && tag.name == b"span" => {}
            Token::StartTag(mut tag) => {
                in_code |= tag.name == b"code";
                tag.attributes.retain(|name, _| {
                    !(tag.name.len() == 2 && tag.name[0] == b'h' && *name == b"id")
                });
                let attributes: Vec<_> = tag
                    .attributes
                    .iter()
                    .map(|(name, value)| (name, &value.value))
                    .collect();
                out = format!(
                    "{}<{:?} {attributes:?}>",
                    out.trim_end_matches('\n'),
                    tag.name
                );
            }
            Token::EndTag(tag) => {
                in_code &= tag.name != b"code";
                out += &format!("</{:?}>", tag.name);
            }
            Token::String(text) => out += &String::from_utf8_lossy(&text),
            _ => {}
        }
    }
    out.trim().into()
}

#[test]
#[ignore = "needs the reference data"]
fn the_reference_examples_pass_but_for_a_short_list() {
    let folder = std::env::var("PROOFPRESS_REFERENCE_DATA")
        .expect("PROOFPRESS_REFERENCE_DATA names the folder");
    let examples: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(format!("{folder}/commonmark-spec.json")).unwrap())
            .unwrap();
    assert_eq!(examples.len(), 652);
    let site = Site::new(&[
        (
            "content/site.toml",
            "[audit]\nnumbers = 'off'\nlinks = 'off'",
        ),
        ("templates/page.html", "{{ page.content }}"),
        ("templates/parts/unaudited.html", ""),
    ]);
    for example in &examples {
        site.write(
            &format!("content/e{}.md", example["example"]),
            example["markdown"].as_str().unwrap(),
        );
    }
    site.run(&["build"]).passes();
    let mut report = String::new();
    for example in &examples {
        let number = example["example"].as_u64().unwrap();
        let (found, expected) = (
            site.read(&format!("public/e{number}.html")),
            example["html"].as_str().unwrap(),
        );
        if (normal(&found) == normal(expected))
            == DIFFERENT.iter().any(|(listed, _)| *listed == number)
        {
            report += &format!(
                "example {number}: {}\n  expected {expected:?}\n  found    {found:?}\n",
                example["markdown"]
            );
        }
    }
    assert!(report.is_empty(), "{report}");
}
