//! Seeded quantities in two styles: the lock takes them for one exactly when their values and units are the same.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::Site;

/// The spellings of each unit, with `#` for the number.
const UNITS: &[&[&str]] = &[
    &["£#", "GBP #"],
    &["€#", "# euros", "EUR #"],
    &["₹#", "# rupees"],
    &["# km", "# kilometres", "# kilometers"],
    &["# miles"],
    &["# kg", "# kilograms"],
    &["# hours", "# hrs"],
];
/// Each power of ten, with its words.
const SCALES: &[(u32, &str)] = &[
    (0, ""),
    (3, " thousand"),
    (5, " lakh"),
    (6, " million"),
    (6, " mln"),
    (7, " crore"),
    (9, " billion"),
    (9, " bn"),
];

/// Which of a unit's spellings, and which scale.
type Style = (usize, (u32, &'static str));

fn typed(value: u64, unit: &[&str], (spelling, (power, word)): Style) -> String {
    let number = format!("{}{word}", value / 10u64.pow(power));
    unit[spelling % unit.len()].replace('#', &number)
}

fn page(figures: impl Iterator<Item = String>) -> String {
    let sentence = |(at, figure)| {
        let name = "a".repeat(at + 1);
        format!("The ledger of {name} gives [{figure}]{{literal=\"copied\"}} for it.\n\n")
    };
    figures.enumerate().map(sentence).collect()
}

fn style() -> impl Strategy<Value = Style> {
    (0..3usize, select(SCALES))
}

proptest! {
    #![proptest_config(Config { cases: 2, rng_seed: RngSeed::Fixed(22), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn a_style_is_no_change_and_a_unit_or_a_scale_is(
        all in prop::collection::vec((1..900u64, 0..UNITS.len(), style(), style()), 60),
    ) {
        let edition = |factor: u64, next: usize| page(all.iter().map(|&(billions, unit, _, style)| {
            typed(billions * factor, UNITS[(unit + next) % UNITS.len()], style)
        }));
        let billion = 1_000_000_000;
        let first = all.iter().map(|&(billions, unit, style, _)| typed(billions * billion, UNITS[unit], style));
        let site = Site::new(&[("content/index.md", &page(first))]);
        site.run(&["accept"]).passes();
        site.write("content/index.md", edition(billion, 0)).run(&["check"]).passes();
        for changed in [edition(1000 * billion, 0), edition(billion, 1)] {
            let run = site.write("content/index.md", changed).run(&["check"]).fails(&[]);
            prop_assert_eq!(run.stderr.matches("moved from").count(), all.len());
        }
    }
}
