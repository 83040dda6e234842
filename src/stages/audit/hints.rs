//! Says what to do about an unaccounted number.

use proofpress_core::diagnostic::{Cause, Diagnostic};
use proofpress_core::numerals::{Token, TokenKind, is_one_of};
use proofpress_core::source::Span;

use super::line::Coverage;

/// The error for `token` of `line`, which was typed at `place`.
pub fn unaccounted(
    place: &Span,
    line: &str,
    token: &Token,
    coverage: Coverage,
    is_date: bool,
    terms: &[String],
) -> Diagnostic {
    let (text, in_words) = (
        &line[token.range.clone()],
        token.kind != TokenKind::Numeral && token.kind != TokenKind::Name,
    );
    let noun = if in_words { "quantity" } else { "number" };
    let mut error = place
        .error(format!("unaccounted {noun} `{text}`"))
        .because(Cause::Unaccounted);
    if let Some(name) = versioned_name(line, token) {
        let known = terms.iter().map(String::as_str);
        let terms = known
            .chain([name])
            .map(|term| serde_json::Value::from(term).to_string());
        let terms = terms.collect::<Vec<_>>().join(", ");
        error = error.hint(format!(
            "if this is a name, put this line at the top of content/site.toml: terms = [{terms}]"
        ));
    }
    let path = &place.source.path;
    error.hint(if !crate::stages::load::is_prose(path) && !path.ends_with(".toml") {
        "move it into a page, or put data-literal=\"why\" on its element".into()
    } else if coverage.code {
        "`audit.code` is on: print it with {{ name | code }}, or put the code in [..]{literal=\"why\"} or <div data-literal=\"why\">".into()
    } else if coverage.checked {
        "a check accounts for a number only if all of it depends on comparing something with that number, the way that the words say: \"over\" needs >, and no such word needs == or approx; otherwise give it a span with value=\"…\"".into()
    } else if is_date {
        format!("cite it with [{text}]{{source=key}}, compute it with {{{{ name }}}}, or let dates pass with audit.dates = \"off\" in content/site.toml")
    } else if in_words {
        format!("check it with [{text}]{{check=\"…\"}}, compute it with {{{{ name | words }}}}, or cite or declare it")
    } else {
        format!("compute it with {{{{ name }}}}, cite it with [{text}]{{source=key}}, declare it with [{text}]{{literal=\"why\"}}, or list a name under `terms`")
    })
}

/// The numeral with the word before it, if the two look like "Ubuntu 16.04", "Windows 10" or "ripgrep 0.1.2".
fn versioned_name<'l>(line: &'l str, token: &Token) -> Option<&'l str> {
    let text = &line[token.range.clone()];
    let lead = line[..token.range.start].strip_suffix([' ', '\u{A0}'])?;
    let earlier = lead.trim_end_matches(|c: char| c.is_alphanumeric() || "+#.-".contains(c));
    let word = &lead[earlier.len()..];
    let points = text.matches('.').count();
    // A capital says little at the start of a sentence, where "About 16.04" has one too.
    let starts_sentence =
        earlier.trim_end().ends_with(['.', '!', '?']) || earlier.trim().is_empty();
    let is_name =
        word.contains(char::is_uppercase) && (!starts_sentence || (points > 0 && !is_common(word)));
    let is_word = word.starts_with(char::is_alphabetic) && !word.ends_with('.');
    let is_version = token.kind == TokenKind::Numeral
        && !text.contains([',', ':'])
        && !line[token.range.end..].starts_with('%');
    (is_word && is_version && (is_name || (points > 1 && !is_common(word))))
        .then(|| &line[earlier.len()..token.range.end])
}

fn is_common(word: &str) -> bool {
    const COMMON: &str = "a about all almost an and around at by for from in just nearly of on only over roughly some the to under with";
    is_one_of(word, COMMON)
}
