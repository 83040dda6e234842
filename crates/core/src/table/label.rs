//! The kinds of total, by the words that label them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Alone, or as the last word: "North total". As the first they may start a title: "Total Recall".
const TOTALS: &str = "total|totals|subtotal|sub-total|summe|zwischensumme|gesamt|insgesamt|zusammen|totale|totaal|totalt|totaux|\
    yhteensä|razem|ogółem|celkem|итого|всего|合計|合计|総数|总计|계";
/// Alone, or before a word in lower case. They are also ordinary words, and names of things that are counted.
const LIKELY: &str = "sum|all|overall|combined|both|persons|ensemble|alle|tous|toutes|todos|todas|ambos|tutti|suma|\
    national|nationwide|statewide|citywide|countywide";
const WORLD: &str = "world|global|worldwide|whole world|monde|welt|mundo";
/// Groups of countries, which stand among them. Digits may follow: `EU27_2020`.
const BLOCS: &str = "eu|ea|oecd|efta|asean|euro area|eurozone|european union";
const MEANS: &str = "mean|average|avg|median|durchschnitt|mittelwert|moyenne|promedio|gemiddelde";
const CHANGES: &str = "change|percent change|percentage change|difference";
/// As the first words.
const PARTS: &str =
    "of which|o/w|thereof|including|davon|darunter|dont|di cui|de los cuales|waarvan|varav";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// `Total`, `Total (all towns)`; `North total` is not `of_all`.
    Total {
        of_all: bool,
    },
    /// `Sum`, `All`, `All towns`, `Total cost`.
    Likely {
        of_all: bool,
    },
    /// `Total Recall`, `All Saints`.
    Possible,
    World,
    Bloc,
    /// `Mean`, `Average rent`, `National average`, `Change 2030–31`: worked out from the others, but not their sum.
    Mean,
    /// `of which: bicycles`.
    Part,
}

impl Label {
    pub fn of(cell: &str) -> Option<Self> {
        let bare = cell.trim_matches(|c: char| !c.is_alphabetic());
        if bare.is_empty() || bare.len() > 120 {
            return None;
        }
        let lower = bare.to_lowercase();
        // Most labels have none of these words, and a file may have a million labels.
        static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
            let phrases = [TOTALS, LIKELY, WORLD, BLOCS, MEANS, CHANGES, PARTS]
                .into_iter()
                .flat_map(|it| it.split('|'));
            phrases
                .filter_map(|phrase| words(phrase).next_back())
                .collect()
        });
        words(&lower).find(|word| WORDS.contains(word))?;
        let is = |words: &str, word: &str| words.split('|').any(|it| it == word);
        let head = lower
            .split(['(', '[', ':', ',', ';'])
            .next()?
            .trim_end_matches(|c: char| !c.is_alphabetic());
        let (first, last) = (head.split(' ').next()?, head.rsplit(' ').next()?);
        let of_all = first == last || head == "grand total";
        // A title has capitals, and a phrase has none.
        let is_phrase = bare
            .split(' ')
            .nth(1)
            .is_none_or(|second| second.starts_with(char::is_lowercase));
        let starts = |words: &str| {
            words.split('|').any(|it| {
                head.strip_prefix(it)
                    .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
            })
        };
        // A code may stand last among others: `JAN,EU28`.
        let code = lower.rsplit(',').next()?;
        let is_numbered =
            cell.trim_end().ends_with(|c: char| c.is_ascii_digit()) || cell.ends_with(')');
        let is_bloc = |word: &str| {
            is(BLOCS, word)
                && (word.len() > 2
                    || (bare.ends_with(char::is_uppercase) && (word == "eu" || is_numbered)))
        };
        Some(match () {
            _ if starts(PARTS) => Self::Part,
            // What is left over is no total.
            _ if starts("all other|all others|all remaining|all the rest|total other") => {
                return None;
            }
            _ if is(TOTALS, last) || (head != lower && is(TOTALS, code.trim())) => Self::Total {
                of_all: of_all
                    && is(TOTALS, last)
                    && !last.contains("sub")
                    && !last.contains("zwischen"),
            },
            _ if is(MEANS, last)
                || (is(MEANS, first) && is_phrase)
                || (starts(CHANGES)
                    && !bare
                        .split(' ')
                        .skip(1)
                        .any(|it| it.starts_with(char::is_uppercase))) =>
            {
                Self::Mean
            }
            _ if is(WORLD, head) => Self::World,
            _ if is_bloc(head)
                || is_bloc(code)
                || (starts(BLOCS) && lower.contains("countries")) =>
            {
                Self::Bloc
            }
            _ if is(LIKELY, head) || (is_phrase && is("all|both|alle|tous|todos|ambos", first)) => {
                Self::Likely { of_all: true }
            }
            _ if is(TOTALS, first) && is_phrase => Self::Likely { of_all: false },
            _ if is(TOTALS, first)
                || is("all|both|overall", first)
                || is("overall|combined|all", last) =>
            {
                Self::Possible
            }
            _ => return None,
        })
    }
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}
