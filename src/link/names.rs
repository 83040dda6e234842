//! Finds which of some names a sentence means: a column's labels, or the names of a table's columns.

use std::collections::{BTreeMap, HashMap};

use super::context::{BINDING, Context, OWN, Place};
use super::words::{GENERAL, Role, Word, initials, is_in, terms, words};

/// By how much one name must lead another to be the one meant.
pub const MARGIN: f32 = 0.12;
/// What a pair of words or a word's ending counts for, beside the word itself.
const DETAIL: f32 = 0.5;
/// The most that words for a total weigh. They yield to a name in the figure's clause or in the one that leads to it.
pub const TOTAL: f32 = 0.58;

#[derive(Default)]
pub struct Names {
    /// The names that hold each term.
    index: HashMap<String, (Role, Vec<u32>)>,
    /// For each name, the sum of its stems' rarities.
    sizes: Vec<f32>,
    /// The names that cover the others, as "Total" does.
    pub general: Vec<u32>,
}

/// The terms that a name shares with a sentence.
#[derive(Debug, Clone, Default)]
pub struct Match {
    pub name: u32,
    pub terms: Vec<(String, Role, Place)>,
    /// The weight of its nearest word.
    pub weight: f32,
    /// How much of the name is said, up to 1. Rare words count for more, and so do near ones.
    pub fit: f32,
}

impl Names {
    /// `title` describes them all. The one name that it holds, as a country among its regions, is general.
    pub fn new<S: AsRef<str>>(names: impl Iterator<Item = S>, title: &Context) -> Self {
        let mut all = Self::default();
        for (name, text) in (0..).zip(names) {
            let words = words(text.as_ref());
            all.general.extend(is_general(&words).then_some(name));
            for term in terms(&words)
                .into_iter()
                .filter(|it| it.role != Role::Initials)
                .chain(initials(text.as_ref()))
            {
                let (_, holders) = all.index.entry(term.key).or_insert((term.role, Vec::new()));
                if holders.last() != Some(&name) {
                    holders.push(name);
                }
            }
            all.sizes.push(0.0);
        }
        // Whole numbers add up alike in any order.
        let mut sizes = vec![0_u64; all.sizes.len()];
        for (_, holders) in all.index.values().filter(|(role, _)| *role == Role::Stem) {
            let rarity = (all.rarity(holders) * 1e6) as u64;
            holders
                .iter()
                .for_each(|&name| sizes[name as usize] += rarity);
        }
        all.sizes = sizes.into_iter().map(|size| size as f32 / 1e6).collect();
        let titled: Vec<_> = all
            .matches(title)
            .into_iter()
            .filter(Match::is_whole)
            .collect();
        if let ([only], true, 3..) = (&titled[..], all.general.is_empty(), all.sizes.len()) {
            all.general.push(only.name);
        }
        all
    }

    fn rarity(&self, holders: &[u32]) -> f32 {
        match holders.len() {
            count if count > 1 && count == self.sizes.len() => 0.0,
            count => 1.0 / (count as f32).sqrt(),
        }
    }

    pub fn holds(&self, term: &str) -> bool {
        self.index.contains_key(term)
    }

    /// The names that share a word with the sentence, likeliest first.
    pub fn matches(&self, context: &Context) -> Vec<Match> {
        let mut found: BTreeMap<u32, Match> = BTreeMap::new();
        for (key, place) in &context.terms {
            let Some((role, holders)) = self.index.get(key) else {
                continue;
            };
            let rarity = self.rarity(holders);
            // A word that thousands of names share would cost much, and names none of them.
            for &name in holders.iter().filter(|_| rarity > 0.02) {
                let found = found.entry(name).or_insert_with(|| Match {
                    name,
                    ..Match::default()
                });
                found.terms.push((key.clone(), *role, *place));
                let part = match role {
                    Role::Stem => rarity / self.sizes[name as usize],
                    Role::Initials => rarity,
                    Role::Pair | Role::Spelling => continue,
                };
                found.weight = found.weight.max(place.weight);
                found.fit += part * place.weight;
            }
        }
        // "Without a diploma" does not name "Diploma".
        for (key, place) in context
            .terms
            .iter()
            .filter_map(|(key, place)| Some((key.strip_prefix('¬')?, place)))
        {
            let holders = self
                .index
                .get(key)
                .filter(|_| !context.terms.contains_key(key));
            found.retain(|name, it| {
                it.weight > place.weight
                    || holders.is_none_or(|(_, holders)| holders.binary_search(name).is_err())
            });
        }
        let mut found: Vec<_> = found.into_values().filter(|it| it.weight > 0.0).collect();
        for found in &mut found {
            found.fit = (found.fit / found.weight).min(1.0);
            // "In Canada, Ontario grew the most": the whole is said in passing.
            if self.general == [found.name] {
                found.weight *= TOTAL;
                found
                    .terms
                    .iter_mut()
                    .for_each(|(.., place)| place.weight *= TOTAL);
            }
        }
        found.sort_by(|a, b| b.rank().total_cmp(&a.rank()));
        found
    }

    /// "Men and women (45% and 30%)": keeps, of as many names as there are figures, the one in this figure's place.
    /// Also gives how well the least likely of them is named.
    pub fn pair_off(&self, context: &Context) -> Option<(f32, Context)> {
        let (place, length) = Some(context.listed).filter(|(_, length)| *length > 1)?;
        let mut rivals: Vec<Match> = Vec::new();
        for found in self.matches(&context.within(BINDING)).into_iter().take(64) {
            let differs =
                |other: &Match| found.beyond(other).count() > 0 && other.beyond(&found).count() > 0;
            let excludes = |other: &Match| !self.go_together(&found, other);
            if found.fit > 0.3 && rivals.iter().all(|other| differs(other) && excludes(other)) {
                rivals.push(found);
            }
        }
        let last = rivals.get(length - 1)?.rank();
        if rivals
            .get(length)
            .is_some_and(|next| next.rank() > last - MARGIN)
        {
            return None;
        }
        rivals.truncate(length);
        let shared = |key: &str| rivals.iter().all(|it| it.has(key));
        let order = |it: &&Match| {
            let own = it
                .terms
                .iter()
                .filter(|(key, role, _)| *role == Role::Stem && !shared(key));
            own.map(|(.., place)| (place.base, place.offset)).max()
        };
        let mut ordered: Vec<&Match> = rivals.iter().collect();
        ordered.sort_by_key(order);
        let (meant, mut context) = (ordered[place], context.clone());
        context
            .terms
            .retain(|key, _| meant.has(key) || !rivals.iter().any(|it| it.has(key)));
        for (key, _, place) in &meant.terms {
            context.terms.insert(
                key.clone(),
                Place {
                    weight: OWN,
                    base: false,
                    ..*place
                },
            );
        }
        let quality = rivals
            .iter()
            .map(|it| it.fit.min(0.7) + 0.3 * it.weight)
            .fold(f32::MAX, f32::min);
        Some((quality, context))
    }

    /// Whether some name has the words that set each of these apart, as "Men, 2020" has those of "Men" and "2020".
    fn go_together(&self, a: &Match, b: &Match) -> bool {
        let holders = |key: &String| &self.index[key].1;
        a.beyond(b).all(|(mine, _)| {
            b.beyond(a).all(|(theirs, _)| {
                holders(mine)
                    .iter()
                    .any(|name| holders(theirs).binary_search(name).is_ok())
            })
        })
    }
}

/// "Total", "All adults", "Men, both ages" and "Grand total", but not "7 for All Mankind" or "All others".
/// A mean stands for the measurements beside it in the same way.
fn is_general(words: &[Word]) -> bool {
    let mut parts = words.split(|word| is_in(", / ( ) : - –", &word.text));
    let opens = |word: &Word| is_in(GENERAL, &word.text) || word.text == "both";
    let is_rest = words.iter().any(|word| is_in("other others", &word.text));
    let is_mean = matches!(words, [only] if only.text == "mean");
    is_mean
        || (!is_rest
            && parts.any(|part| part.first().is_some_and(opens) || part.last().is_some_and(opens)))
}

impl Match {
    /// What stands for a general name that the sentence does not say.
    pub fn implied(name: u32, weight: f32) -> Self {
        let place = Place {
            weight,
            offset: 0,
            base: false,
        };
        Self {
            name,
            terms: vec![(String::new(), Role::Stem, place)],
            weight,
            fit: 0.8,
        }
    }

    pub fn is_whole(&self) -> bool {
        self.fit > 0.9
    }

    pub fn has(&self, key: &str) -> bool {
        self.terms.iter().any(|(known, ..)| known == key)
    }

    /// Whether it is said only where the sentence says what is compared with.
    pub fn is_base(&self) -> bool {
        self.terms.iter().all(|(.., place)| place.base)
    }

    pub fn has_pair(&self) -> bool {
        self.terms.iter().any(|(_, role, _)| *role == Role::Pair)
    }

    /// In words, from the figure to its nearest one.
    pub fn distance(&self) -> usize {
        self.terms
            .iter()
            .map(|(.., place)| place.offset.unsigned_abs())
            .min()
            .unwrap_or(usize::MAX)
    }

    /// "Ash and Elm", "from 2019 to 2020".
    pub fn is_joined_to(&self, other: &Self, context: &Context) -> bool {
        let [a, b] = [self, other].map(|it| it.terms[0].2.offset);
        a.signum() == b.signum() && context.has("and or to", a.min(b)..a.max(b))
    }

    pub fn rank(&self) -> f32 {
        self.weight * (0.4 + 0.6 * self.fit) + 0.02 * self.terms.len().min(8) as f32
    }

    /// Its words that the other lacks.
    fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a String, f32)> {
        let stems = self
            .terms
            .iter()
            .filter(|(key, role, _)| *role == Role::Stem && !other.has(key));
        stems.map(|(key, _, place)| (key, place.weight))
    }

    /// The weight of its nearest term that the other lacks.
    pub fn edge(&self, other: &Self) -> f32 {
        let own = self.terms.iter().filter(|(key, ..)| !other.has(key));
        own.map(|(_, role, place)| {
            place.weight
                * if matches!(role, Role::Pair | Role::Spelling) {
                    DETAIL
                } else {
                    1.0
                }
        })
        .fold(0.0, f32::max)
    }

    /// How much likelier it is than the other to be the name that is meant.
    pub fn lead(&self, other: &Self) -> f32 {
        self.edge(other) - other.edge(self)
            + 0.6 * (self.fit - other.fit) * self.weight.max(other.weight)
    }

    /// Whether the words rule the other out: it has one that binds the figure, and the other has none as near.
    pub fn excludes(&self, other: &Self) -> bool {
        self.edge(other) >= BINDING.max(other.edge(self) + MARGIN)
    }
}
