//! Random quantities in every style, which prose, cells, headers, quotations and the lock must all read alike.

use std::collections::BTreeSet;

use proofpress_puzzle::Random;

use crate::harness::Site;

const COUNT: usize = 120;
const SCALES: [(usize, &[&str]); 6] = [
    (0, &[""]),
    (3, &[" thousand", "k"]),
    (5, &[" lakh"]),
    (6, &[" million", " mln", "mn", " Mio."]),
    (7, &[" crore"]),
    (9, &[" billion", "bn", " bln", " Mrd."]),
];
/// Each unit's spellings, round a `#`, in pairs that a slip may exchange.
const UNITS: [&[&str]; 10] = [
    &["€#", "EUR #", "# euros", "# €"],
    &["£#", "GBP #", "# GBP"],
    &["₹#", "INR #", "# rupees"],
    &["₫#", "VND #", "# ₫"],
    &["# km", "# kilometres", "# kilometers"],
    &["# miles", "# mi"],
    &["# kg", "# kilograms"],
    &["# oz", "# ounces"],
    &["#%", "# per cent", "# percent"],
    &["#"],
];
const PERCENT: usize = 8;

/// So many hundredths, times a scale, of a unit.
#[derive(Clone, Copy)]
struct Amount {
    hundredths: u64,
    scale: usize,
    unit: usize,
}

impl Amount {
    fn random(random: &mut Random) -> Self {
        let unit = random.below(UNITS.len());
        Self {
            // It is never a year, and its last digit counts.
            hundredths: (101 + 10 * random.below(200_000) + random.below(9)) as u64,
            scale: if unit == PERCENT {
                0
            } else {
                random.below(SCALES.len())
            },
            unit,
        }
    }

    /// With one of its digits, its scale or its unit changed.
    fn slipped(self, random: &mut Random) -> Self {
        match random.below(3) {
            0 if self.unit < PERCENT => Self {
                unit: self.unit ^ 1,
                ..self
            },
            1 if self.unit != PERCENT => Self {
                scale: (self.scale + 1) % SCALES.len(),
                ..self
            },
            _ => Self {
                hundredths: self.hundredths + 100,
                ..self
            },
        }
    }

    /// With its scale as a word, or multiplied out.
    fn written(self, random: &mut Random) -> String {
        let (power, words) = SCALES[self.scale];
        let number = match power > 0 && random.below(4) == 0 {
            true => grouped(self.hundredths * 10u64.pow(power as u32 - 2), random),
            false => self.digits(random) + pick(words, random),
        };
        pick(UNITS[self.unit], random).replace('#', &number)
    }

    fn digits(self, random: &mut Random) -> String {
        format!(
            "{}.{:02}",
            grouped(self.hundredths / 100, random),
            self.hundredths % 100
        )
    }

    /// A header and its cell, either of which gives the unit.
    fn column(self, at: usize, random: &mut Random) -> (String, String) {
        let unit = UNITS[self.unit][0].replace('#', SCALES[self.scale].1[0]);
        match unit.is_empty() || random.below(2) == 0 {
            true => (name(at), self.written(random)),
            false => (
                format!("{} ({})", name(at), unit.trim()),
                self.digits(random),
            ),
        }
    }
}

fn pick<'a>(choices: &[&'a str], random: &mut Random) -> &'a str {
    choices[random.below(choices.len())]
}

fn grouped(number: u64, random: &mut Random) -> String {
    let (digits, mark) = (number.to_string(), pick(&["", ",", "\u{202F}"], random));
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(|group| str::from_utf8(group).unwrap());
    groups.collect::<Vec<_>>().join(mark)
}

/// A word of its own for each sentence.
fn name(at: usize) -> String {
    format!(
        "Zu{}{}",
        (b'a' + (at / 26) as u8) as char,
        (b'a' + (at % 26) as u8) as char
    )
}

/// A paragraph for each amount.
fn page(amounts: &[Amount], random: &mut Random, attributes: impl Fn(usize) -> String) -> String {
    let sentence = |(at, amount): (usize, &Amount)| {
        format!(
            "{} has [{}]{{{}}} now.\n\n",
            name(at),
            amount.written(random),
            attributes(at)
        )
    };
    amounts.iter().enumerate().map(sentence).collect()
}

/// The paragraphs of the page that a check stops at.
fn stopped(site: &Site, page: &str) -> BTreeSet<usize> {
    let report = site
        .write("content/index.md", page)
        .run(&["check", "--json"])
        .json();
    let errors =
        (report["problems"].as_array().unwrap().iter()).filter(|it| it["severity"] == "error");
    errors
        .map(|it| it["line"].as_u64().unwrap_or_else(|| panic!("{it}")) as usize / 2)
        .collect()
}

#[test]
fn prose_cells_quotations_and_the_lock_read_a_quantity_alike() {
    let random = &mut Random::new(1896);
    let amounts: Vec<Amount> = (0..COUNT).map(|_| Amount::random(random)).collect();
    let slips: Vec<Amount> = amounts.iter().map(|it| it.slipped(random)).collect();
    let (headers, cells): (Vec<_>, Vec<_>) = (amounts.iter().enumerate())
        .map(|(at, it)| it.column(at, random))
        .unzip();
    let quotations: Vec<String> = amounts.iter().map(|it| it.written(random)).collect();
    let site = Site::new(&[
        (
            "content/site.toml",
            "[verifiers.d]\nfile = \"d.tsv\"\ndecimal = \".\"\n",
        ),
        (
            "content/d.tsv",
            &format!("{}\n{}\n", headers.join("\t"), cells.join("\t")),
        ),
    ]);
    let source = "source=\"https://example.org/\"";
    let readers: [(&str, &dyn Fn(usize) -> String); 3] = [
        ("a cell", &|at| format!("value='d[0][\"{}\"]'", headers[at])),
        ("a quotation", &|at| {
            format!("{source} quote=\"it was {} in all\"", quotations[at])
        }),
        ("the lock", &|_| source.into()),
    ];
    for (reader, attributes) in readers {
        if reader == "the lock" {
            site.write("content/index.md", page(&amounts, random, attributes));
            site.run(&["accept"]).passes();
        }
        for (amounts, is_wrong) in [(&amounts, false), (&slips, true)] {
            let page = page(amounts, random, attributes);
            let stopped = stopped(&site, &page);
            for (at, paragraph) in page.split_terminator("\n\n").enumerate() {
                assert_eq!(
                    stopped.contains(&at),
                    is_wrong,
                    "against {reader}: {paragraph}; the cell is {}",
                    cells[at]
                );
            }
        }
    }
}
