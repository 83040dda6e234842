//! Plants a different marker in every place that is not to be told, and looks for each in every byte of the output.

use std::collections::BTreeSet;
use std::fmt::Write;

use proofpress_puzzle::Random;

use crate::harness::{Site, tree};

const SEEDS: u64 = 18;
const ROWS: usize = 9;
const COLUMNS: [&str; 5] = ["name", "consent", "age", "pay", "note"];
const NAME: usize = 0;
const AGE: usize = 2;
const PAY: usize = 3;

/// Which rows a claim reads of a column.
#[derive(Clone, Copy)]
enum Rows {
    All,
    Consenting,
    First,
}

/// Markdown in which `D` is the table, and the cells that it reads. It prints none of them but the names.
const CLAIMS: [(&str, &[(usize, Rows)]); 9] = [
    ("{{ mean(D.pay) | sig(2) }}", &[(PAY, Rows::All)]),
    ("{{ len(D) }}", &[]),
    ("{{ D[0].age | sig(2) }}", &[(AGE, Rows::First)]),
    ("[Some]{check=\"D[0].pay > 0\"}", &[(PAY, Rows::First)]),
    (
        "{{ len(D.where(row.consent == \"yes\" and row.age > 0)) }}",
        &[(AGE, Rows::Consenting)],
    ),
    (
        "{{ sum(D.where(row.consent == \"yes\").each(row.pay / row.age)) | sig(2) }}",
        &[(PAY, Rows::Consenting), (AGE, Rows::Consenting)],
    ),
    (
        "```table\nrows: D.where(row.consent == \"yes\")\ncolumn: Pay = row.pay | sig(2)\n```",
        &[(PAY, Rows::Consenting)],
    ),
    (
        "```chart\nx: D.where(row.consent == \"yes\").name\ny: D.where(row.consent == \"yes\").age | sig(2)\n```",
        &[(NAME, Rows::Consenting), (AGE, Rows::Consenting)],
    ),
    ("{{ D.group(row.consent).each(len(row.rows)).max() }}", &[]),
];

struct Planter {
    random: Random,
    /// Each marker, with where it was put.
    secrets: Vec<(String, String)>,
}

impl Planter {
    fn below(&mut self, limit: u64) -> u64 {
        self.random.next_u64() % limit
    }

    fn word(&mut self, place: &str) -> String {
        let letters = (0..10).map(|_| char::from(b'a' + self.below(26) as u8));
        let word = format!("Zq{}", letters.collect::<String>());
        self.secrets.push((word.clone(), place.into()));
        word
    }

    fn number(&mut self, place: &str) -> String {
        let digits = (100_000_001 + 10 * self.below(80_000_000)).to_string();
        self.secrets.push((digits.clone(), place.into()));
        digits
    }

    fn row(&mut self, at: usize) -> [String; 5] {
        let consent = if at % 3 == 1 { "no" } else { "yes" };
        let place = |column: usize| format!("row {at} of {}", COLUMNS[column]);
        [
            self.word(&place(0)),
            consent.into(),
            self.number(&place(2)),
            self.number(&place(3)),
            self.word(&place(4)),
        ]
    }
}

#[test]
fn no_marker_reaches_any_byte_of_the_output() {
    let mut found = Vec::new();
    for seed in 0..SEEDS {
        found.extend(leaks(seed).iter().map(|it| format!("seed {seed}: {it}")));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

fn leaks(seed: u64) -> Vec<String> {
    let mut planter = Planter {
        random: Random::new(seed),
        secrets: Vec::new(),
    };
    let publish = !seed.is_multiple_of(3);
    let rows: Vec<[String; 5]> = (0..ROWS).map(|at| planter.row(at)).collect();
    let site = Site::new(&[]);
    let (verifier, table) = source(&site, seed / 3 % 6, &rows, &mut planter);
    let (mut page, mut read, mut printed) = (String::new(), BTreeSet::new(), BTreeSet::new());
    for (claim, cells) in CLAIMS {
        // A table whose rows have names has no places.
        if planter.below(5) < 2 || (verifier.contains("key") && claim.contains("D[0]")) {
            continue;
        }
        writeln!(page, "{}\n", claim.replace('D', table)).unwrap();
        for &(column, which) in cells {
            let is_read = |at: &usize| match which {
                Rows::All => true,
                Rows::Consenting => rows[*at][1] == "yes",
                Rows::First => *at == 0,
            };
            let set = if column == NAME {
                &mut printed
            } else {
                &mut read
            };
            set.extend((0..ROWS).filter(is_read).map(|at| &rows[at][column]));
        }
    }
    let (scoop, how) = (
        planter.word("a draft's file"),
        planter.word("a draft's verifier"),
    );
    let settings = format!(
        "base_url = 'https://example.org/'\n\
         [verifiers.d]\n{verifier}\npublish = {publish}\n\
         [verifiers.e]\nfile = 'e.json'\n\
         [verifiers.scoop]\nfile = '{scoop}.json'\nhow = '{how}'\npublish = true\n"
    );
    let (comment, unsaid) = (planter.word("a comment"), planter.word("a draft"));
    let [checked, rounded] = ["a check's input", "unrounded digits"].map(|it| planter.number(it));
    page = format!(
        "---\ntitle: Of {{{{ e.b | sig(2) }}}}\ndate: 2024-03-14\n---\n{page}\
         It is [large]{{check=\"e.a > e.a / 2 + len({table})\"}}. <!-- {comment} -->\n"
    );
    site.write("content/site.toml", settings)
        .write(
            "content/e.json",
            format!("{{\"a\": {checked}, \"b\": {rounded}}}"),
        )
        .write(&format!("content/{scoop}.json"), "{\"n\": 5}")
        .write("content/index.md", &page)
        .write(
            "content/next.md",
            format!("---\ndraft: true\n---\n{unsaid} {{{{ scoop.n }}}}"),
        );
    site.built();
    // What goes out is enough for each figure.
    super::audit(&site).passes();

    let mut output = Vec::new();
    for (path, bytes) in tree(&site.path("public")) {
        assert!(
            !bytes.starts_with(b"PK") && !bytes.starts_with(b"\x1F\x8B"),
            "{path} is compressed"
        );
        output.push((
            path.clone(),
            path + &String::from_utf8_lossy(&bytes).replace(',', ""),
        ));
    }
    let mut leaks = Vec::new();
    for (marker, place) in &planter.secrets {
        let holder = output.iter().find(|(_, text)| text.contains(marker));
        match (
            holder,
            printed.contains(marker) || (publish && read.contains(marker)),
        ) {
            (Some((path, _)), false) => leaks.push(format!("{place} is in {path} ({verifier})")),
            (None, true) => leaks.push(format!("{place} was read, and is not published")),
            _ => {}
        }
    }
    leaks
}

/// Writes the rows in one of six ways. Gives the verifier's settings, and the name of its table.
fn source(
    site: &Site,
    way: u64,
    rows: &[[String; 5]],
    planter: &mut Planter,
) -> (String, &'static str) {
    let lines: Vec<String> = rows.iter().map(|row| row.join(",") + "\n").collect();
    let csv = format!(
        "# {}\n{}\n{}",
        planter.word("a file's comment"),
        COLUMNS.join(","),
        lines.concat()
    );
    let object = |[name, consent, age, pay, note]: &[String; 5], more: &str| {
        format!(
            r#"{{"name":"{name}","consent":"{consent}","age":{age},"pay":{pay},"note":"{note}"{more}}}"#
        )
    };
    let list = |more| Vec::from_iter(rows.iter().map(|row| object(row, more))).join(",");
    let unread = planter.word("an unread key");
    let nested = |more| format!(r#"{{"token":"{unread}","people":[{}]}}"#, list(more));
    let (file, text, table) = match way {
        0 | 1 => ("d.csv", csv, "d"),
        2 => ("d.json", format!("[{}]", list("")), "d"),
        3 => ("d.json", nested(r#","tags":{"a":[]}"#), "d.people"),
        _ => ("d.json", nested(""), "d.people"),
    };
    site.write(&format!("content/{file}"), text);
    let settings = match way {
        1 => "file = 'd.csv'\nkey = 'name'".into(),
        5 => format!(
            "command = ['sh', '-c', 'cat d.json', '{}']",
            planter.word("an argument")
        ),
        _ => format!("file = '{file}'"),
    };
    (settings, table)
}

#[test]
fn withheld_text_is_in_no_byte_of_the_output() {
    let site = Site::with(
        r#"{"who": "Zqwithheld", "age": 41}"#,
        "It was {{ d.who }}, aged {{ d.age }}.",
    );
    site.write(
        "content/site.toml",
        "base_url = 'https://example.org/'\nverifiers.d = { file = 'd.json', publish = true }",
    );
    site.run(&["accept"]).passes();
    site.edit("content/d.json", "Zqwithheld", "a man");
    site.write(
        "content/corrections/2099-01-01-name.md",
        "---\ndate: 2099-01-01\nwithheld: true\nfigures:\n  - page: index.md\n    \
         was: It was Zqwithheld, aged 41.\n    now: It was a man, aged 41.\n---\nWe should not have named him.",
    );
    site.run(&["accept"]).passes();
    site.built();
    let output = super::whole_output(&site);
    assert!(output.contains("We should not have named him.") && !output.contains("Zqwithheld"));
}
