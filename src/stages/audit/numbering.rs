//! Numerals that number the parts of a text and claim nothing: those of headings, and "(1) … (2)" in a sentence.

/// Words that a heading's number may follow.
const DIVISIONS: [&str; 6] = ["Chapter", "Part", "Section", "Step", "Appendix", "§"];
/// After one of these, a bracketed number is a count, as in "cats (1) and dogs (2)".
const CONNECTIVES: [&str; 8] = ["and", "or", "but", "vs", "versus", "against", "than", "to"];

/// The numbers that a sheet has reached.
#[derive(Default)]
pub struct Numbering {
    /// Of the last numbered heading.
    section: Vec<u8>,
    /// Of the last item in a sentence.
    item: u8,
}

impl Numbering {
    /// `3. Title` and `Part 3` are numbering; a bare `3 Title` only if it follows on from the last.
    pub fn heading(&mut self, before: &str, text: &str, after: &str) -> bool {
        let Ok(number) = text
            .split('.')
            .map(|part| part.parse().ok().filter(|&part: &u8| part < 100).ok_or(()))
            .collect::<Result<Vec<u8>, _>>()
        else {
            return false;
        };
        let (before, depth) = (before.trim_start(), number.len() - 1);
        let last = |at: usize| self.section.get(at).copied().unwrap_or(0);
        let in_sequence = (0..=depth).any(|level| {
            (0..level).all(|at| number[at] == last(at))
                && number[level] == last(level) + 1
                && number[level + 1..].iter().all(|&part| part == 1)
        });
        let titled = after.starts_with(' ') && !after.trim_start().starts_with(char::is_lowercase);
        let passes = if before.is_empty() {
            after.starts_with(". ") || after.starts_with(") ") || (titled && in_sequence)
        } else {
            DIVISIONS.contains(&before.trim_end())
        };
        if passes {
            self.section = number;
        }
        passes
    }

    /// `(1)` or `1)` before its item. The first needs a second, unless it starts its paragraph; the others follow on.
    pub fn item(&mut self, before: &str, text: &str, after: &str) -> bool {
        let Some(number) = text.parse::<u8>().ok().filter(|_| is_marker(before, after)) else {
            return false;
        };
        let lead = before.strip_suffix('(').unwrap_or(before).trim_end();
        let passes = if number == 1 {
            let second = after
                .match_indices("2)")
                .any(|(at, _)| is_marker(&after[..at], &after[at + 1..]));
            lead.is_empty() || (second && !ends_in_a_name(lead))
        } else {
            let last = format!("{})", self.item);
            self.item > 0
                && number.checked_sub(1) == Some(self.item)
                && (lead.is_empty() || before.contains(&last))
        };
        if passes {
            self.item = number;
        }
        passes
    }
}

fn is_marker(before: &str, after: &str) -> bool {
    let lead = before.strip_suffix('(').unwrap_or(before);
    let item = after
        .strip_prefix(')')
        .filter(|item| item.starts_with(char::is_whitespace));
    let first = item.and_then(|item| item.split_whitespace().next());
    let introduced = lead.trim_end().ends_with([':', ';', ',', '.'])
        || lead.trim().is_empty()
        || lead.ends_with(" and ")
        || lead.ends_with(" or ");
    (lead.is_empty() || lead.ends_with(char::is_whitespace))
        && first.is_some_and(|word| introduced || !CONNECTIVES.contains(&word))
}

/// As in "Leeds (1) beat York (2)". A sentence's first word has a capital anyway.
fn ends_in_a_name(lead: &str) -> bool {
    const OPENERS: [&str; 9] = ["I", "We", "You", "It", "They", "Either", "Both", "If", "To"];
    let word = lead.rsplit(char::is_whitespace).next().unwrap_or_default();
    word.starts_with(char::is_uppercase)
        && word.ends_with(char::is_alphanumeric)
        && !OPENERS.contains(&word)
}
