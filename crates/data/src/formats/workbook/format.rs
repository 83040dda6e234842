//! What a number format, as ECMA-376 §18.8.31 defines it, says about the meaning of a number.

use proofpress_core::quantity::is_currency;

/// A format's sections, each with its test, such as `[<1]`, if it has one.
#[derive(Default)]
pub struct NumberFormat(Vec<(Option<(String, f64)>, Section)>);

#[derive(Clone, Default)]
pub struct Section {
    /// The number is shown a hundred times as large, with at least so many decimals.
    pub percent: Option<usize>,
    /// A currency, or a percent sign that is only printed.
    pub unit: Option<String>,
    /// Each comma after the last digit shortens the number by a thousand.
    pub scale: i8,
    /// It pads a code, such as a postcode, with zeros to this width.
    pub width: usize,
}

impl NumberFormat {
    pub fn of(code: &str) -> Self {
        let mut sections = Vec::new();
        let mut letters = code.chars().peekable();
        while letters.peek().is_some() {
            let (mut test, mut digits, mut printed) = (None, String::new(), String::new());
            while let Some(letter) = letters.next().filter(|letter| *letter != ';') {
                match letter {
                    '"' => printed.extend(letters.by_ref().take_while(|it| *it != '"')),
                    '\\' => printed.extend(letters.next()),
                    // These leave room for the next character, or repeat it.
                    '_' | '*' => drop(letters.next()),
                    '[' => {
                        let inner: String = letters.by_ref().take_while(|it| *it != ']').collect();
                        let bound = inner.trim_start_matches(['<', '>', '=']);
                        match inner.strip_prefix('$') {
                            Some(currency) => printed.extend(currency.split('-').next()),
                            None => {
                                test = bound
                                    .parse()
                                    .ok()
                                    .map(|it| (inner.replace(bound, ""), it))
                                    .or(test)
                            }
                        }
                    }
                    '0' | '#' | '?' | '.' | ',' | '%' => digits.push(letter),
                    other => printed.push(other),
                }
            }
            sections.push((test, Section::of(&digits, &printed)));
        }
        Self(sections)
    }

    /// Sections with no test only write the sign in different ways, so the first of them speaks for all.
    pub fn section(&self, number: f64) -> Section {
        let holds = |(operator, bound): &(String, f64)| {
            operator.contains(match number.total_cmp(bound) {
                std::cmp::Ordering::Less => '<',
                std::cmp::Ordering::Equal => '=',
                std::cmp::Ordering::Greater => '>',
            })
        };
        let found = self
            .0
            .iter()
            .find(|(test, _)| test.as_ref().is_none_or(holds));
        found
            .map(|(_, section)| section.clone())
            .unwrap_or_default()
    }
}

impl Section {
    fn of(digits: &str, printed: &str) -> Self {
        let symbol = printed.trim_matches(|c: char| c.is_whitespace() || "-+()".contains(c));
        let decimals = digits
            .split_once('.')
            .map_or(0, |(_, it)| it.matches('0').count());
        let commas = digits.len() - digits.trim_end_matches(',').len();
        let is_padding = (2..=30).contains(&digits.len()) && digits.bytes().all(|it| it == b'0');
        // Of `£0.0,,"m"` only the currency counts: the letter belongs to the shortened number.
        let symbol = match commas {
            0 => symbol,
            _ => symbol.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == ' '),
        };
        Self {
            percent: digits.contains('%').then_some(decimals.min(15)),
            unit: (symbol == "%" || is_currency(symbol)).then(|| symbol.into()),
            scale: 3 * commas.min(6) as i8,
            width: digits.len() * usize::from(is_padding && printed.is_empty()),
        }
    }
}
