//! How a language writes numbers.

/// What stands for the digits in a pattern.
pub const NUMBER: char = '#';
/// What stands for the currency's symbol in a pattern.
pub const SYMBOL: char = '¤';
/// Keeps a sign to the left of its digits in text that runs from right to left.
const LEFT_TO_RIGHT: &str = "\u{200E}";

/// Plain data, so that a reader's browser needs no tables of languages.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Locale {
    /// The language tag, as the `lang` attribute has it.
    pub tag: String,
    pub group: String,
    pub decimal: String,
    /// The symbol that `money` prints unless told another.
    pub currency: String,
    /// A pattern such as `# %`.
    pub percent: String,
    /// A pattern such as `¤#`.
    pub money: String,
    /// The pattern for a symbol such as `CHF`, whose letters must not touch the digits.
    pub money_in_letters: String,
    /// Groups of two after the first three, as in India.
    pub lakhs: bool,
    /// Four digits have no separator, as in Spanish.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub groups_from_five: bool,
    pub right_to_left: bool,
}

impl Locale {
    /// The value of the `dir` attribute.
    pub fn direction(&self) -> &'static str {
        if self.right_to_left { "rtl" } else { "ltr" }
    }

    pub fn signed(&self, sign: &str, digits: &str) -> String {
        let guarded = self.right_to_left && !sign.is_empty();
        [if guarded { LEFT_TO_RIGHT } else { "" }, sign, digits].concat()
    }

    pub fn percentage(&self, sign: &str, digits: &str) -> String {
        self.fill(&self.percent, sign, digits, "")
    }

    pub fn amount(&self, sign: &str, digits: &str, symbol: &str) -> String {
        let beside_digits = if self.money.find(SYMBOL) < self.money.find(NUMBER) {
            symbol.chars().next_back()
        } else {
            symbol.chars().next()
        };
        let spaced = symbol.len() > 1 && beside_digits.is_some_and(char::is_alphabetic);
        let pattern = if spaced {
            &self.money_in_letters
        } else {
            &self.money
        };
        self.fill(pattern, sign, digits, symbol)
    }

    fn fill(&self, pattern: &str, sign: &str, digits: &str, symbol: &str) -> String {
        let (before, after) = pattern.split_once(NUMBER).unwrap_or(("", pattern));
        let [before, after] = [before, after].map(|part| part.replace(SYMBOL, symbol));
        if self.right_to_left {
            before + &self.signed(sign, digits) + &after
        } else {
            [sign, &before, digits, &after].concat()
        }
    }

    pub fn is_english(&self) -> bool {
        self.language() == "en"
    }

    /// Writes unsigned decimal digits such as `1234.5` with this language's marks.
    pub fn digits(&self, plain: &str, grouped: bool) -> String {
        let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
        let grouped = grouped && !(self.groups_from_five && whole.len() < 5);
        let mut out = String::with_capacity(plain.len() + 8);
        for (at, digit) in whole.char_indices() {
            let left = whole.len() - at;
            let boundary = if self.lakhs {
                left >= 3 && left % 2 == 1
            } else {
                left % 3 == 0
            };
            if grouped && at > 0 && boundary {
                out.push_str(&self.group);
            }
            out.push(digit);
        }
        if !fraction.is_empty() {
            out.extend([&self.decimal, fraction]);
        }
        out
    }

    fn language(&self) -> String {
        self.tag
            .split('-')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase()
    }
}

impl Default for Locale {
    fn default() -> Self {
        Self {
            tag: "en".into(),
            group: ",".into(),
            decimal: ".".into(),
            currency: "$".into(),
            percent: "#%".into(),
            money: "¤#".into(),
            money_in_letters: "¤\u{A0}#".into(),
            lakhs: false,
            groups_from_five: false,
            right_to_left: false,
        }
    }
}
