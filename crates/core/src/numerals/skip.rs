//! Passes over ordinary words, which is nearly all that the audit does with prose.

use super::words::STARTS;

/// For each three letters, a bit that says whether a word that starts with them may be a token.
const STARTERS: [u8; 1 << 12] = starters();
/// Eight bytes are tested at once, and each one's answer is its top bit.
const EACH: u64 = u64::from_le_bytes([1; 8]);
const TOPS: u64 = 0x80 * EACH;

/// The start of the first stretch between spaces, from `from` on, that may hold a token.
pub fn to_notable(text: &[u8], from: usize) -> Option<usize> {
    let text = &text[from..];
    let found = first_notable(text)?;
    let space = text[..found].iter().rposition(|&byte| byte == b' ');
    Some(space.map_or(from, |space| from + space + 1))
}

/// The offset of a digit, a slash, a byte beyond ASCII, or a word that starts as a token may.
fn first_notable(text: &[u8]) -> Option<usize> {
    let (mut at, mut letter_before) = (0, 0);
    while at < text.len() {
        let bytes = match text[at..].first_chunk() {
            Some(eight) => u64::from_le_bytes(*eight),
            None => (text[at..].iter().rev()).fold(0, |all, &byte| all << 8 | u64::from(byte)),
        };
        let letters = between(bytes | (0x20 * EACH), b'a', b'z');
        let notable = between(bytes, b'/', b'9') | (bytes & TOPS);
        let mut candidates = notable | (letters & !(letters << 8 | letter_before));
        while candidates != 0 {
            let bit = candidates.trailing_zeros();
            let start = at + bit as usize / 8;
            if notable >> bit & 1 == 1 || is_starter(&text[start..]) {
                return Some(start);
            }
            candidates &= candidates - 1;
        }
        (at, letter_before) = (at + 8, letters >> 56);
    }
    None
}

/// Which bytes lie in this range of ASCII, if their own top bits are ignored.
fn between(bytes: u64, low: u8, high: u8) -> u64 {
    let at_least = |bound: u8| (bytes & !TOPS) + u64::from(0x80 - bound) * EACH;
    at_least(low) & !at_least(high + 1) & TOPS
}

/// It may say so of a shorter word too.
fn is_starter(word: &[u8]) -> bool {
    word.first_chunk().is_some_and(|&[a, b, c]| {
        let three = code(a, b, c);
        STARTERS[three >> 3] >> (three & 7) & 1 == 1
    })
}

/// The same for letters of either case.
const fn code(a: u8, b: u8, c: u8) -> usize {
    (a as usize & 31) << 10 | (b as usize & 31) << 5 | (c as usize & 31)
}

const fn starters() -> [u8; 1 << 12] {
    let (mut bits, mut at, words) = ([0; 1 << 12], 0, STARTS.as_bytes());
    while at < words.len() {
        let three = code(words[at], words[at + 1], words[at + 2]);
        bits[three >> 3] |= 1 << (three & 7);
        at += 4;
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::to_notable;

    #[test]
    fn a_token_is_found_at_any_offset_and_ordinary_words_are_passed() {
        let prose = "we met at the mid-term @[`{:. stone x";
        for end in 0..=prose.len() {
            assert_eq!(to_notable(&prose.as_bytes()[..end], 0), None);
            for token in ["0", "x9", "a/b", "é", "Ten", "zero", "(HALF", "a-two"] {
                let text = format!("{} {token}", &prose[..end]);
                assert_eq!(to_notable(text.as_bytes(), 0), Some(end + 1), "{text}");
            }
        }
    }
}
