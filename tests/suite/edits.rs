//! What `link --write` and `refresh` write always builds, and changes nothing else.

use std::cell::Cell;
use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::harness::Site;

const FARMS: [&str; 3] = ["Holt", "O'Dell", "Côte Nord"];
/// A farm's name stands for `@`, and its figures for the other signs.
const SENTENCES: [&str; 8] = [
    "@ picked ₁ pears.",
    "@ picked **₁** pears\nand ₂ plums.",
    "> @ had ₂ plums, or\n> so we [heard](#).",
    "- In all there were ∑ pears  \n  (a record).",
    "| Farm | Pears | Plums |\n|---|---|---|\n| @ | ₁ | *₂* |",
    "@ grew % of all the pears.",
    "`₁` is code, and é is a letter. @'s plums: ₂.",
    "@ picked ₂ pears.",
];

#[derive(Debug, Clone, Copy)]
enum Saved {
    Plain,
    Crlf,
    MixedWithMark,
    Utf16,
}

impl Saved {
    fn encode(self, text: &str) -> Vec<u8> {
        let crlf = text.replace('\n', "\r\n");
        match self {
            Self::Plain => text.into(),
            Self::Crlf => crlf.into(),
            Self::MixedWithMark => format!("\u{FEFF}{}", text.replacen('\n', "\r\n", 3)).into(),
            Self::Utf16 => format!("\u{FEFF}{crlf}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        }
    }

    /// With its line ends and its mark.
    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Utf16 => {
                char::decode_utf16(bytes.as_chunks().0.iter().map(|it| u16::from_le_bytes(*it)))
                    .map(Result::unwrap)
                    .collect()
            }
            _ => String::from_utf8(bytes.into()).unwrap(),
        }
    }
}

fn csv(crops: &[[u32; 2]; 3]) -> String {
    let rows = FARMS
        .iter()
        .zip(crops)
        .map(|(farm, [pears, plums])| format!("{farm},{pears},{plums}\n"));
    "farm,pears,plums\n".to_owned() + &rows.collect::<String>()
}

/// The text with `keep` of each span's words and attributes in place of the span.
fn with_spans(text: &str, keep: impl Fn(&str, &str) -> String) -> String {
    let (mut out, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("]{value=") {
        let ((plain, words), (attributes, next)) = (
            before.rsplit_once('[').unwrap(),
            after.split_once('}').unwrap(),
        );
        out.extend([plain, &keep(words, attributes)]);
        rest = next;
    }
    out + rest
}

#[test]
fn what_is_written_builds_and_nothing_else_changes() {
    let crops = || prop::array::uniform3(prop::array::uniform2(100..40_000_u32));
    let sentences = prop::collection::vec((select(&SENTENCES[..]), 0..3_usize), 1..6);
    let saved = select(
        &[
            Saved::Plain,
            Saved::Crlf,
            Saved::MixedWithMark,
            Saved::Utf16,
        ][..],
    );
    let config = Config {
        cases: 32,
        rng_seed: RngSeed::Fixed(26),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..Config::default()
    };
    let (linked, refreshed) = (Cell::new(0), Cell::new(0));
    let property = |(old, new, sentences, saved): ([[u32; 2]; 3], _, Vec<_>, Saved)| {
        let all: u32 = old.iter().map(|[pears, _]| pears).sum();
        let fill = |&(sentence, at): &(&str, usize)| {
            let ([pears, plums], share) = (old[at], f64::from(old[at][0]) / f64::from(all) * 100.0);
            let figures = [
                ('₁', pears.to_string()),
                ('₂', plums.to_string()),
                ('∑', all.to_string()),
                ('%', format!("{share:.1}%")),
            ];
            figures
                .iter()
                .fold(sentence.replace('@', FARMS[at]), |text, (sign, figure)| {
                    text.replace(*sign, figure)
                })
        };
        let draft = saved.encode(&sentences.iter().map(fill).collect::<Vec<_>>().join("\n\n"));
        // Figures that are not linked may then stand.
        let settings = "audit.numbers = \"off\"\n[verifiers.d]\nfile = \"d.csv\"\n";
        let site = Site::new(&[
            ("content/site.toml", settings),
            ("content/d.csv", &csv(&old)),
        ]);
        let page = || saved.decode(&fs::read(site.path("content/index.md")).unwrap());
        site.write("content/index.md", &draft)
            .run(&["link", "content/index.md", "--write"]);
        let with_links = page();
        assert_eq!(
            with_spans(&with_links, |words, _| words.into()),
            saved.decode(&draft)
        );
        site.run(&["check"]).passes();
        linked.set(linked.get() + with_links.matches("]{value=").count());

        if site
            .write("content/d.csv", csv(&new))
            .run(&["refresh"])
            .code
            == 0
        {
            let without_digits = |words: &str, attributes: &str| {
                words.replace(|c: char| c.is_numeric() || ",.".contains(c), "") + attributes
            };
            assert_eq!(
                with_spans(&page(), without_digits),
                with_spans(&with_links, without_digits)
            );
            site.run(&["check"]).passes();
            refreshed.set(refreshed.get() + usize::from(page() != with_links));
        } else {
            assert_eq!(page(), with_links);
        }
        Ok(())
    };
    TestRunner::new(config)
        .run(&(crops(), crops(), sentences, saved), property)
        .unwrap();
    assert!(
        linked.get() > 60 && refreshed.get() > 20,
        "{linked:?} {refreshed:?}"
    );
}

#[test]
#[cfg(unix)]
fn a_page_keeps_its_mode_and_its_symbolic_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let site = Site::with(r#"{"nests": 57}"#, "Words.");
    let (real, link) = (site.path("kept.md"), site.path("content/kept.md"));
    site.write("kept.md", "We had [41]{value=\"d.nests\"} nests.");
    fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&real, &link).unwrap();
    site.run(&["refresh"]).passes();
    assert!(link.is_symlink() && site.read("kept.md").contains("[57]"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn json_gives_each_verdict() {
    let site = Site::with(
        r#"{"nests": 570, "eggs": 1900}"#,
        "We had 570 nests.\n\nThey held 1,800 eggs.\n\nThe van did 88 trips.",
    );
    let report = site.run(&["link", "content/index.md", "--json"]).json();
    let expected = serde_json::json!([
        {"line": 1, "column": 8, "typed": "570", "verdict": "agrees", "formula": "d.nests"},
        {"line": 3, "column": 11, "typed": "1,800", "verdict": "differs", "formula": "d.eggs", "gives": "1,900", "belongs_to": null},
        {"line": 5, "column": 13, "typed": "88", "verdict": "unknown"},
    ]);
    assert_eq!(
        (&report["numbers"], &report["ok"]),
        (&expected, &false.into())
    );
}
