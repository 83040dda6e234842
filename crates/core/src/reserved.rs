//! The noncharacters that the generator uses as marks, and that no input may hold.

use std::borrow::Cow;

/// Makes text from outside unable to pass for a mark.
pub fn defuse(text: &str) -> Cow<'_, str> {
    match find(text) {
        None => text.into(),
        Some(_) => text
            .replace(|c| is_reserved(u32::from(c)), "\u{FFFD}")
            .into(),
    }
}

/// The offset of the first mark.
#[inline]
pub fn find(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    // Marks often come in a row, so the start is tried before any search.
    while !matches!(bytes[at..], [0xEF, 0xB7, 0x90..=0x9F, ..]) {
        at += 1 + memchr::memchr(0xEF, bytes.get(at + 1..)?)?;
    }
    Some(at)
}

/// The offset of a reserved character, typed or as a character reference.
pub fn find_reserved(text: &str) -> Option<usize> {
    find(text).or_else(|| {
        memchr::memmem::find_iter(text.as_bytes(), b"&#").find(|&at| {
            let rest = &text[at + 2..];
            let (digits, radix) = rest
                .strip_prefix(['x', 'X'])
                .map_or((rest, 10), |hex| (hex, 16));
            let end = digits
                .find(|c: char| !c.is_digit(radix))
                .unwrap_or(digits.len());
            u32::from_str_radix(&digits[..end], radix).is_ok_and(is_reserved)
        })
    })
}

fn is_reserved(code: u32) -> bool {
    (0xFDD0..=0xFDDF).contains(&code)
}
