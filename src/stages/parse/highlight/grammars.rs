//! Colours fenced code at build time, with classes that the stylesheet gives colours to.

use std::sync::LazyLock;

use syntect::easy::ScopeRangeIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use proofpress_markup::html;

/// Longer blocks and lines are data rather than writing, and a grammar can be very slow on them.
const BLOCK_BYTES: usize = 100_000;
const LINE_BYTES: usize = 2_000;

/// Names that authors use and the grammars do not answer to.
const ALIASES: [(&str, &str); 5] = [
    ("shell", "sh"),
    ("python3", "py"),
    ("csharp", "cs"),
    ("golang", "go"),
    ("jsonc", "json"),
];

/// The class of a grammar's scope; the first that fits wins. An empty class undoes an outer one.
const CLASSES: [(&str, &str); 16] = [
    ("comment", "comment"),
    ("string.unquoted", ""),
    ("meta.interpolation", ""),
    ("string", "string"),
    ("constant.other", ""),
    ("constant", "constant"),
    ("keyword.operator.word", "keyword"),
    ("keyword.operator", ""),
    ("keyword", "keyword"),
    ("storage", "keyword"),
    ("entity", "name"),
    ("support.function", "name"),
    ("support.macro", "name"),
    ("markup.heading", "keyword"),
    ("markup.inserted", "inserted"),
    ("markup.deleted", "deleted"),
];

/// Loaded by the first block that names a language, so a site without one pays nothing.
static GRAMMARS: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

static SCOPES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let parse = |&(scope, class)| Some((Scope::new(scope).ok()?, class));
    CLASSES.iter().filter_map(parse).collect()
});

/// `code` as HTML with the very same text, or `None` if it is to stay plain.
pub fn highlight(info: &str, code: &str) -> Option<String> {
    let name = info.split([' ', '\t', ',']).next()?.to_ascii_lowercase();
    if matches!(name.as_str(), "" | "text" | "txt" | "plain")
        || code.len() > BLOCK_BYTES
        || code.lines().any(|line| line.len() > LINE_BYTES)
        // Escaping would replace these.
        || code.contains(|c: char| c < ' ' && !"\t\n\r".contains(c))
    {
        return None;
    }
    let alias = ALIASES.iter().find(|(alias, _)| *alias == name);
    let grammar = GRAMMARS.find_syntax_by_token(alias.map_or(&name, |(_, known)| known))?;
    let (mut parser, mut scopes) = (ParseState::new(grammar), ScopeStack::new());
    let mut runs: Vec<(&str, String)> = Vec::new();
    for line in code.split_inclusive('\n') {
        let changes = parser.parse_line(line, &GRAMMARS).ok()?;
        for (range, change) in ScopeRangeIterator::new(&changes, line) {
            scopes.apply(change).ok()?;
            let (class, text) = (class_of(&scopes), line.get(range)?);
            match runs.last_mut() {
                Some((last, run)) if *last == class => run.push_str(text),
                _ if text.is_empty() => {}
                _ => runs.push((class, text.into())),
            }
        }
    }
    let draw = |(class, text): &(&str, String)| match *class {
        "" => html::escape(text),
        _ => format!("<span class=\"code-{class}\">{}</span>", html::escape(text)),
    };
    Some(runs.iter().map(draw).collect())
}

/// The class of the innermost scope that has one.
fn class_of(scopes: &ScopeStack) -> &'static str {
    let class = |&scope: &Scope| SCOPES.iter().find(|(known, _)| known.is_prefix_of(scope));
    let innermost = scopes.as_slice().iter().rev().find_map(class);
    innermost.map_or("", |(_, class)| class)
}
