//! Keeps data as text when it is written into HTML, XML or an address.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.')
    .remove(b'~');

/// Safe in text and in a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_escaped(&mut out, text);
    out
}

pub fn push_escaped(out: &mut String, text: &str) {
    // Without a branch for each byte, the compiler checks many at once.
    if !text.bytes().fold(false, |found, byte| {
        found | (byte < b' ') | matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'')
    }) {
        return out.push_str(text);
    }
    let mut done = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            b'\'' => "&#39;",
            // XML cannot hold these at all.
            0..=8 | 11 | 12 | 14..=31 => "\u{FFFD}",
            _ => continue,
        };
        out.extend([&text[done..at], entity]);
        done = at + 1;
    }
    out.push_str(&text[done..]);
}

/// `None` unless the bytes are UTF-8. The standard check is several times as slow on text with marks.
pub fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(bytes)
}

/// JSON that cannot end the `<script>` element round it.
pub fn script_json(json: &serde_json::Value) -> String {
    json.to_string().replace('<', "\\u003c")
}

/// A file's path as part of an address.
pub fn encode_path(path: &str) -> String {
    utf8_percent_encode(path, PATH).collect()
}

/// The address of the output file `path` from the site's root. The audit makes such links relative.
pub fn rooted(path: &str) -> String {
    ["/", &encode_path(path)].concat()
}

/// The address of the output file `to`, as seen from the output file `from`.
pub fn relative(from: &str, to: &str) -> String {
    let (mut from, mut to) = (from, to);
    while let (Some((a, from_rest)), Some((b, to_rest))) =
        (from.split_once('/'), to.split_once('/'))
        && a == b
    {
        (from, to) = (from_rest, to_rest);
    }
    "../".repeat(from.matches('/').count()) + &encode_path(to)
}

/// The scheme of an absolute address, in lower case, read as leniently as browsers read it.
pub fn scheme(address: &str) -> Option<String> {
    let (scheme, _) = address.split_once(':')?;
    let mut scheme = scheme.to_ascii_lowercase();
    scheme.retain(|c| c > ' ');
    let valid = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    valid.then_some(scheme)
}

/// Whether following the address could run code.
pub fn is_active(address: &str) -> bool {
    scheme(address)
        .is_some_and(|scheme| matches!(scheme.as_str(), "javascript" | "vbscript" | "data"))
}
