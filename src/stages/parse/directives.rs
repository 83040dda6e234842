//! Finds what another generator would have acted on: shortcodes, Liquid and includes.

use std::collections::HashSet;
use std::ops::Range;

use crate::stages::load::Policy;
use proofpress_core::diagnostic::Problems;
use proofpress_core::limits::EXPRESSION_BYTES;
use proofpress_core::source::Span;
use proofpress_core::value::is_name_char;

const MDBOOK: [&str; 4] = ["include", "rustdoc_include", "playground", "title"];

pub struct Directive<'a> {
    pub range: Range<usize>,
    syntax: Syntax,
    name: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Syntax {
    Hugo,
    Zola,
    MdBook,
    LiquidTag,
    LiquidVariable,
    Kramdown,
}

/// Every directive in order, in code or not.
pub fn find<'a>(text: &'a str, policy: &Policy) -> Vec<Directive<'a>> {
    let mut found: Vec<Directive> = Vec::new();
    for at in memchr::memchr_iter(b'{', text.as_bytes()) {
        if text[..at].ends_with('\\') || found.last().is_some_and(|last| at < last.range.end) {
            continue;
        }
        let rest = &text[at..text.floor_char_boundary(at + EXPRESSION_BYTES)];
        if let Some((syntax, name, close)) = recognise(rest, policy)
            && let Some(length) = rest
                .find(close)
                .filter(|&end| !rest[..end].contains("\n\n"))
        {
            let whole = match syntax {
                // What Liquid was told to leave alone is no value of ours either.
                Syntax::LiquidTag if policy.imported && name == "raw" => text[at..].find("endraw"),
                // A value within braces that were only ever text is still a value.
                _ if !policy.imported && !rest.starts_with("{{") => rest[..length].find("{{"),
                _ => None,
            };
            let range = at..at + whole.unwrap_or(length + close.len());
            found.push(Directive {
                range,
                syntax,
                name,
            });
        }
    }
    found
}

/// Names each directive once. `in_code` tells whether an offset is printed as typed.
pub fn report(
    directives: &[Directive],
    (text, span): (&str, &Span),
    in_code: impl Fn(usize) -> bool,
    policy: &Policy,
    problems: &mut Problems,
) {
    let mut named = HashSet::new();
    for Directive {
        range,
        syntax,
        name,
    } in directives
    {
        // mdBook's includes nearly always stand in a block of code, on a line of their own.
        let line = text[..range.start].rsplit('\n').next().unwrap_or_default();
        let included =
            *syntax == Syntax::MdBook && line.trim_matches([' ', '\t', '>', '#']).is_empty();
        let (in_code, closes) = (
            in_code(range.start),
            name.is_empty() || name.starts_with("end"),
        );
        if (in_code && !included) || (closes && !named.is_empty()) || !named.insert((syntax, name))
        {
            continue;
        }
        let place = span.part(range.clone());
        let problem = place.error(format!("{} `{name}` does nothing here", syntax.name()));
        let problem = problem.hint(syntax.advice());
        let hides =
            *syntax == Syntax::LiquidTag && ["comment", "if", "unless", "capture"].contains(name);
        problems.push(if hides && policy.imported && !in_code {
            problem.hint(
                "what it held back would be published: delete that text, or the tags round it",
            )
        } else if policy.imported || in_code || !text[range.start..].starts_with("{{") {
            problem
                .hint("it is printed as typed; write \\{ if that is what you want")
                .warning()
        } else {
            problem
                .hint("with `imported = true` in site.toml, it is printed as typed with a warning")
        });
    }
}

/// The kind of directive that `text` starts with, its name, and what ends it.
fn recognise<'a>(text: &'a str, policy: &Policy) -> Option<(Syntax, &'a str, &'static str)> {
    let word = |text: &'a str| {
        let text = text.trim_start_matches([' ', '-']);
        text.split_at(
            text.find(|c| !is_name_char(c) && !".-".contains(c))
                .unwrap_or(text.len()),
        )
    };
    if let Some(tag) = text.strip_prefix("{%") {
        let (name, rest) = word(tag);
        let syntax = if rest.starts_with('(') {
            Syntax::Zola
        } else {
            Syntax::LiquidTag
        };
        return name
            .starts_with(char::is_alphabetic)
            .then_some((syntax, name, "%}"));
    }
    if let Some(list) = text.strip_prefix("{:") {
        let (name, rest) = word(list.trim_start().trim_start_matches('#'));
        let chosen =
            list.trim_start().starts_with(['.', '#']) || name == "toc" || rest.starts_with('=');
        let named = name
            .trim_start_matches('.')
            .starts_with(char::is_alphabetic);
        return (chosen && named).then_some((Syntax::Kramdown, name, "}"));
    }
    let inner = text.strip_prefix("{{")?;
    if let Some(shortcode) = inner.strip_prefix(['<', '%']) {
        return Some((Syntax::Hugo, word(shortcode).0, "}}"));
    }
    if let Some(helper) = inner.trim_start().strip_prefix('#') {
        let (name, _) = word(helper);
        return MDBOOK
            .contains(&name)
            .then_some((Syntax::MdBook, name, "}}"));
    }
    let (name, rest) = word(inner);
    // With a dot it is a query, such as `d.n.sum()`.
    if name.starts_with(char::is_alphabetic)
        && !name.contains('.')
        && rest.strip_prefix('(').is_some_and(has_named_arguments)
    {
        return Some((Syntax::Zola, name, "}}"));
    }
    if !policy.liquid {
        return None;
    }
    let (inside, _) = inner.split_once("}}")?;
    let variable = ["site.", "page."]
        .iter()
        .any(|owner| name.starts_with(owner));
    let filter = ["relative_url", "absolute_url"]
        .into_iter()
        .find(|filter| inside.contains(filter));
    let name = filter.or(variable.then_some(name))?;
    Some((Syntax::LiquidVariable, name, "}}"))
}

/// Zola's arguments are all named, or there are none. Neither is true of a function of ours.
fn has_named_arguments(arguments: &str) -> bool {
    let rest = arguments.trim_start();
    let sign = rest.trim_start_matches(is_name_char).trim_start();
    let none = rest
        .strip_prefix(')')
        .is_some_and(|rest| rest.trim_start().starts_with("}}"));
    none || (sign.starts_with('=') && !sign.starts_with("=="))
}

impl Syntax {
    fn name(self) -> &'static str {
        match self {
            Self::Hugo => "the Hugo shortcode",
            Self::Zola => "the Zola shortcode",
            Self::MdBook => "the mdBook directive",
            Self::LiquidTag => "the Liquid tag",
            Self::LiquidVariable => "Liquid's",
            Self::Kramdown => "the kramdown attribute",
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::MdBook => "proofpress includes no files: paste the text in",
            Self::LiquidVariable => {
                "write the text itself; a link that starts with / is made to fit `base_url`"
            }
            Self::Kramdown => {
                "write the element as HTML, or set `toc: true` for a table of contents"
            }
            _ => "write what it stood for in Markdown or HTML",
        }
    }
}
