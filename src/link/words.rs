//! Turns a sentence, a label or a column's name into terms that can be compared.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words that name nothing.
const EMPTY: &str = "a an the of in on at by for to from with and or as is are was were be been being has have had \
    having do does did it its this that these those their they them his her he she we our who whom which whose there \
    than then but while whereas also per s about among between into during will would can could if so such each both";
/// Words that mark a label as the one that covers the others, or a figure as a total.
pub const GENERAL: &str = "total totals all overall altogether combined together everything everyone nationally nationwide";
pub const NEGATIONS: &str = "no non not without never neither nor";
/// Words that tell labels apart, as in "under 25", but alone name none. Each line counts as its first word.
const QUALIFIERS: [&str; 4] = [
    "more over above older greater higher plus least + > ≥",
    "less under below younger fewer lower < ≤",
    "only alone solely exclusively",
    "other others",
];
/// Each line counts as its first word.
const SYNONYMS: [&str; 11] = [
    "female females woman women girl girls",
    "male males man men boy boys",
    "child children kids",
    "people person persons population residents inhabitants",
    "mean means average averages averaged averaging avg",
    "min minimum",
    "max maximum",
    "stddev sd stdev deviation ±",
    "number numbers count num",
    "percent percentage percentages pct proportion share %",
    "sale sales sell sells selling sold",
];
const ENDINGS: [&str; 13] = [
    "ation", "ment", "ing", "ity", "ian", "ion", "ant", "ish", "ese", "ed", "al", "ly", "an",
];

/// A run of letters, a numeral, or one mark of punctuation.
#[derive(Debug, Clone)]
pub struct Word {
    pub range: Range<usize>,
    /// In lower case, with no accents and no commas.
    pub text: String,
    /// In capitals, as `US` and `IT` are, so that it is a name whatever it spells.
    pub capitals: bool,
}

pub struct Term {
    pub key: String,
    /// The place of its word.
    pub at: usize,
    pub role: Role,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Stem,
    /// The word with its ending, which tells "employers" from "employed".
    Spelling,
    /// A word in capitals, which may be a name's initials.
    Initials,
    /// Two words that stand close together.
    Pair,
}

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub fn words(text: &str) -> Vec<Word> {
    let (mut found, mut chars) = (Vec::new(), text.char_indices().peekable());
    while let Some((start, first)) = chars.next() {
        let (mut last, mut end) = (first, start + first.len_utf8());
        while first.is_alphanumeric()
            && let Some((at, c)) = chars.next_if(|&(at, c)| continues(last, c, &text[at..]))
        {
            (last, end) = (c, at + c.len_utf8());
        }
        let typed = &text[start..end];
        if first.is_whitespace() || first == '_' {
            continue;
        }
        let plain = if typed.is_ascii() {
            typed.to_ascii_lowercase()
        } else {
            let bare = typed.nfkd().filter(|&c| !is_combining_mark(c));
            bare.flat_map(char::to_lowercase).collect()
        };
        found.push(Word {
            range: start..end,
            text: if first.is_numeric() {
                plain.replace(',', "")
            } else {
                plain
            },
            capitals: typed.chars().all(char::is_uppercase)
                && (typed.len() > 1 || start > 0 || end == text.len()),
        });
    }
    found
}

/// Whether `c`, with which `rest` starts, belongs to the same word as `last`.
fn continues(last: char, c: char, rest: &str) -> bool {
    // Scripts from here on have no spaces, so each character is a word.
    let is_letter = |c: char| (c.is_alphabetic() && c < '\u{2E80}') || is_combining_mark(c);
    match c {
        '.' | ',' => last.is_numeric() && rest[1..].starts_with(char::is_numeric),
        _ if c.is_numeric() => last.is_numeric() || matches!(last, '.' | ','),
        _ => is_letter(last) && is_letter(c) && !(last.is_lowercase() && c.is_uppercase()),
    }
}

/// The terms of some words. A negation becomes part of the word that it governs.
pub fn terms(words: &[Word]) -> Vec<Term> {
    let (mut found, mut recent, mut negated) = (Vec::new(), Vec::<String>::new(), false);
    for (at, Word { text, capitals, .. }) in words.iter().enumerate() {
        let first_of = |lines: &[&'static str]| {
            let line = lines.iter().find(|line| is_in(line, text))?;
            line.split(' ').next()
        };
        let (qualifier, synonym) = (first_of(&QUALIFIERS), first_of(&SYNONYMS));
        let is_word = text.starts_with(char::is_alphanumeric);
        // The sign of "95% confidence" says nothing of what a column holds.
        let is_sign = !is_word && at > 0 && text == "%" && words[at - 1].is_numeral();
        if !capitals && is_in(NEGATIONS, text) {
            negated = true;
        } else if qualifier.or(synonym).is_none() && !is_word {
            negated &= text == "-";
            recent.retain(|_| !is_in(", ; / ( )", text));
        } else if !is_sign && !is_in(GENERAL, text) && (*capitals || !is_in(EMPTY, text)) {
            let sign = if std::mem::take(&mut negated) {
                "¬"
            } else {
                ""
            };
            let key = format!("{sign}{}", stem(qualifier.or(synonym).unwrap_or(text)));
            let mut add = |key, role| found.push(Term { key, at, role });
            for earlier in recent.iter().rev().take(2) {
                add(
                    format!("{} {}", earlier.min(&key), earlier.max(&key)),
                    Role::Pair,
                );
            }
            if *capitals && (2..5).contains(&text.len()) {
                add(format!("^{text}"), Role::Initials);
            }
            if qualifier.is_none() {
                add(key.clone(), Role::Stem);
            }
            if qualifier.or(synonym).is_none() && stem(text) != singular(text) {
                add(format!("={sign}{}", singular(text)), Role::Spelling);
            }
            recent.push(key);
        }
    }
    found
}

/// The term by which `UK` names "United Kingdom".
pub fn initials(name: &str) -> Option<Term> {
    let capitals: String = name
        .split(' ')
        .filter_map(|word| word.chars().next())
        .filter(char::is_ascii_uppercase)
        .collect();
    (2..5).contains(&capitals.len()).then(|| Term {
        key: format!("^{}", capitals.to_lowercase()),
        at: 0,
        role: Role::Initials,
    })
}

impl Word {
    pub fn is_numeral(&self) -> bool {
        self.text.starts_with(char::is_numeric)
    }
}

fn singular(word: &str) -> &str {
    let bare = word.strip_suffix('s');
    bare.filter(|bare| bare.len() > 2 && !bare.ends_with('s'))
        .unwrap_or(word)
}

/// What "Canada" and "Canadians", or "obese" and "obesity", have in common.
pub fn stem(word: &str) -> &str {
    let word = singular(word);
    let mut shorter = ENDINGS
        .iter()
        .filter_map(|ending| word.strip_suffix(ending));
    let word = shorter.find(|rest| rest.len() > 3).unwrap_or(word);
    let bare = word
        .strip_suffix("ie")
        .or(word.strip_suffix(['a', 'e', 'i', 'o', 'y']));
    bare.filter(|bare| bare.len() > 2).unwrap_or(word)
}
