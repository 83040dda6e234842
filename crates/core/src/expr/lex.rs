//! Splits an expression into tokens.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::value::{Number, Value, is_name_char};

/// Longest first. A table cell's `\|` is a `|`.
const SYMBOLS: [(&str, &str); 26] = [
    ("\\|\\|", "or"),
    ("\\|", "|"),
    ("||", "or"),
    ("&&", "and"),
    ("**", "^"),
    ("==", "=="),
    ("=>", "=>"),
    ("!=", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("!", "not"),
    ("<", "<"),
    (">", ">"),
    ("+", "+"),
    ("-", "-"),
    ("−", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("|", "|"),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (",", ","),
];

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    Constant(Value),
    Word(&'a str),
    /// `.key`, where the key may start with a digit.
    Key(&'a str),
    Symbol(&'static str),
    End,
}

pub fn tokens<'a>(
    text: &'a str,
    span: &Span,
) -> Result<Vec<(Token<'a>, Range<usize>)>, Diagnostic> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (token, length) = token(rest, span.part(start..start + 1))?;
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

/// Reads a quoted string from the start of `text`; gives it and its length as typed.
pub fn string(text: &str) -> Option<(String, usize)> {
    let mut chars = text.char_indices().peekable();
    let quote = chars
        .next()
        .map(|(_, c)| c)
        .filter(|c| matches!(c, '"' | '\''))?;
    let mut content = String::new();
    loop {
        match chars.next()? {
            (at, c) if c == quote => return Some((content, at + 1)),
            (_, '\\') => content.push(
                chars
                    .next_if(|&(_, next)| next == quote || next == '\\' || next == '|')
                    .map_or('\\', |(_, next)| next),
            ),
            (_, c) => content.push(c),
        }
    }
}

fn token(text: &str, here: Span) -> Result<(Token<'_>, usize), Diagnostic> {
    let word_from = |from: usize| {
        text[from..]
            .find(|c| !is_name_char(c))
            .map_or(text.len(), |length| from + length)
    };
    let first = text.chars().next().unwrap_or(' ');
    if text.starts_with("<>") {
        return Err(here
            .part(0..2)
            .error("`<>` does not compare")
            .hint("write `!=`"));
    }
    if !(first.is_ascii_alphanumeric() || first == '.')
        && let Some((typed, symbol)) = SYMBOLS.iter().find(|(typed, _)| text.starts_with(typed))
    {
        return Ok((Token::Symbol(symbol), typed.len()));
    }
    match first {
        '.' if text[1..].starts_with(is_name_char) => {
            let end = word_from(1);
            Ok((Token::Key(&text[1..end]), end))
        }
        '0'..='9' => {
            let mut end = word_from(0);
            if text[end..].starts_with('.') {
                end = word_from(end + 1);
            }
            if text[..end].ends_with(['e', 'E']) && text[end..].starts_with(['-', '+']) {
                end = word_from(end + 1);
            }
            let number = Number::parse(&text[..end].replace('_', ""))
                .map_err(|why| here.part(0..end).error(why))?;
            Ok((Token::Constant(number.into()), end))
        }
        '"' | '\'' => {
            let (content, length) = string(text).ok_or_else(|| {
                here.error("this string is never closed")
                    .hint(message!("end it with {first}"))
            })?;
            Ok((Token::Constant(content.into()), length))
        }
        _ if is_name_char(first) => {
            let end = word_from(0);
            let token = match &text[..end] {
                "and" => Token::Symbol("and"),
                "or" => Token::Symbol("or"),
                "not" => Token::Symbol("not"),
                word @ ("true" | "false") => Token::Constant((word == "true").into()),
                word => Token::Word(word),
            };
            Ok((token, end))
        }
        '=' => Err(here.error("`=` does not compare").hint("write `==`")),
        '“' | '”' | '‘' | '’' => Err(here
            .error("this quotation mark is curled")
            .hint("type a straight \" or '")),
        _ => Err(here.error(message!("`{first}` cannot stand in an expression"))),
    }
}
