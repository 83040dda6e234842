//! A field's TeX, and the HTML that Crossref leaves in it, as text and HTML of our own.

use unicode_normalization::UnicodeNormalization;

use super::addresses::{address, doi, link};
use super::symbols;
use super::tags::without_html;
use crate::tex::{Lexeme, Macros, Token, Tokens};
use crate::{html, scan};
use proofpress_core::limits;

/// Each element, with the commands that put their argument in it, and those that put the rest of their group in it.
const STYLES: [(&str, &[&str], &[&str]); 5] = [
    (
        "i",
        &[
            "emph",
            "textit",
            "textsl",
            "mathit",
            "mkbibemph",
            "mkbibitalic",
        ],
        &["em", "it", "itshape", "sl", "slshape"],
    ),
    (
        "b",
        &["textbf", "mathbf", "boldsymbol", "bm", "mkbibbold"],
        &["bf", "bfseries"],
    ),
    ("code", &["texttt", "mathtt", "code"], &["tt", "ttfamily"]),
    ("sub", &["textsubscript"], &[]),
    ("sup", &["textsuperscript"], &[]),
];
/// Commands that print nothing themselves, and leave what follows to be printed.
const SILENT: &str = "- / ! @ relax protect unskip allowbreak nobreak xspace rm sc sf cal scshape upshape \
    normalfont small text textrm textsc textsf textup textnormal mbox hbox mathrm mathsf \
    operatorname NoCaseChange nocase pkg proglang acro left right autocap underline mathbin \
    mathrel mathop mkbibacro";
/// Commands whose first argument is not printed.
const HIDING: &str = "noopsort noop vphantom phantom hspace hyphenation label foreignlanguage textcolor color \
    hphantom";
const SPACES: [&str; 12] = [
    " ",
    ",",
    ";",
    ":",
    "\\",
    "quad",
    "qquad",
    "space",
    "thinspace",
    "newline",
    "newblock",
    "par",
];

pub struct Markup {
    /// Those of the `@preamble`.
    macros: Macros<'static>,
    /// The commands met that mean nothing to us.
    pub unknown: Vec<String>,
    depth: usize,
}

impl Markup {
    pub fn new(preamble: &str) -> Self {
        let mut macros = Macros::default();
        // A preamble may hold any TeX. What is defined before we lose the thread is kept.
        drop(macros.expand(Tokens::read(preamble, false)));
        Self {
            macros,
            unknown: Vec::new(),
            depth: 0,
        }
    }

    /// The field as text, with what `hold` gives in place of each stretch of HTML, and of words whose case is protected.
    pub fn text(&mut self, field: &str, hold: &mut dyn FnMut(String) -> String) -> String {
        let mut input = Tokens::read(&without_html(field), false);
        if field.contains('\\') {
            input = self.macros.expand(input.clone()).unwrap_or(input);
        }
        let mut out = String::new();
        while let Some(token) = input.pop() {
            // Styles only ever add capitals. As in BibTeX, braces round a command protect nothing.
            let is_lower = |next: &Token| matches!(next.kind, Lexeme::Char(c) if c.is_lowercase());
            let protected = token.is('{') && input.peek().is_some_and(is_lower);
            match self.piece(&token, &mut input, false, &out) {
                html if protected || html.contains('<') => out += &hold(html.nfc().collect()),
                text => out += &text,
            }
        }
        scan::text_of(&out).nfc().collect()
    }

    /// The field as text alone.
    pub fn plain(&mut self, field: &str) -> String {
        self.text(field, &mut |html| html)
    }

    fn run(&mut self, mut input: Tokens, math: bool) -> String {
        if self.depth > limits::NESTING {
            return html::escape(&input.spelling());
        }
        self.depth += 1;
        let mut out = String::new();
        while let Some(token) = input.pop() {
            let piece = self.piece(&token, &mut input, math, &out);
            out += &piece;
        }
        self.depth -= 1;
        out
    }

    /// The HTML of a token and of what it takes from `input`.
    fn piece(&mut self, token: &Token, input: &mut Tokens, math: bool, before: &str) -> String {
        match token.kind {
            Lexeme::Command(_) => self.command(token, input, math),
            Lexeme::Char('{') => self.run(input.until(|end| end.is('}')).0, math),
            Lexeme::Char('$') if !math && is_formula(input) => {
                self.run(input.until(|end| end.is('$')).0, true)
            }
            Lexeme::Char('^') if math => element("sup", &self.argument(token, input, true)),
            Lexeme::Char('_') if math => element("sub", &self.argument(token, input, true)),
            Lexeme::Char(':') if before.ends_with("http") || before.ends_with("https") => {
                address_after(input)
            }
            Lexeme::Char('-') if !math && input.eat('-') => {
                if input.eat('-') { "—" } else { "–" }.into()
            }
            Lexeme::Char('`') => if input.eat('`') { "“" } else { "‘" }.into(),
            Lexeme::Char('\'') if !math && input.eat('\'') => "”".into(),
            Lexeme::Char('~') | Lexeme::Space => " ".into(),
            Lexeme::Char('}') | Lexeme::Hole(_) => String::new(),
            Lexeme::Char(c) => html::escape(c.encode_utf8(&mut [0; 4])),
        }
    }

    fn argument(&mut self, command: &Token, input: &mut Tokens, math: bool) -> String {
        input.skip_spaces();
        // As in `x_\mathrm{a}`, where the command takes an argument in its turn.
        let unbraced = input
            .peek()
            .is_some_and(|next| next.name().starts_with("math") || next.name().starts_with("text"));
        let mut argument = input.argument(command).unwrap_or_default();
        if unbraced && input.peek().is_some_and(|next| next.is('{')) {
            argument = Tokens::read("#1{#2}", false).substitute(
                &[argument, input.argument(command).unwrap_or_default()],
                command,
            );
        }
        self.run(argument, math)
    }

    fn command(&mut self, command: &Token, input: &mut Tokens, math: bool) -> String {
        let name = command.name();
        for (tag, commands, declarations) in STYLES {
            if commands.contains(&name) {
                return element(tag, &self.argument(command, input, math));
            } else if declarations.contains(&name) {
                return element(tag, &self.run(std::mem::take(input), math));
            }
        }
        if let Some(accent) = symbols::accent(name) {
            return accented(&self.argument(command, input, math), accent);
        }
        let mut typed = || input.argument(command).unwrap_or_default().spelling();
        match name {
            _ if SILENT.split(' ').any(|known| known == name) => String::new(),
            _ if SPACES.contains(&name) => " ".into(),
            _ if HIDING.split(' ').any(|known| known == name) => {
                typed();
                String::new()
            }
            "url" | "path" | "nolinkurl" => link(&address(&typed()), None),
            "doi" => link(&doi(&typed()), None),
            "href" => link(
                &address(&typed()),
                Some(self.argument(command, input, false)),
            ),
            "cite" | "citep" | "citet" => format!("[{}]", html::escape(&typed())),
            "mathbb" | "mathcal" | "mathfrak" | "mathscr" | "Bbb" => {
                let letters = typed();
                html::escape(
                    &symbols::mathematics(&format!(
                        "\\{name}{{{}}}",
                        &letters[..letters.floor_char_boundary(100)]
                    ))
                    .unwrap_or(letters),
                )
            }
            "penalty" | "kern" | "hskip" => {
                skip_amount(input, name != "penalty");
                String::new()
            }
            "ensuremath" => self.argument(command, input, true),
            "(" => self.run(input.until(|end| end.name() == ")").0, true),
            "enquote" | "mkbibquote" => format!("“{}”", self.argument(command, input, math)),
            "sqrt" => format!("√{}", bracketed(self.argument(command, input, math))),
            "frac" | "tfrac" | "nicefrac" => [(); 2]
                .map(|()| bracketed(self.argument(command, input, math)))
                .join("/"),
            _ => html::escape(&symbols::symbol(name).unwrap_or_else(|| {
                self.unknown.push(name.into());
                let stands_alone = !input.peek().is_some_and(|next| next.is('{'))
                    || input.iter().nth(1).is_some_and(|next| next.is('}'));
                let space = if input
                    .peek()
                    .is_some_and(|next| matches!(next.kind, Lexeme::Char(c) if c.is_alphanumeric()))
                {
                    " "
                } else {
                    ""
                };
                if stands_alone {
                    [name, space].concat()
                } else {
                    String::new()
                }
            })),
        }
    }
}

/// Skips a number that tunes the typesetting, and any unit of two letters.
fn skip_amount(input: &mut Tokens, has_unit: bool) {
    while "0123456789.-".chars().any(|c| input.eat(c)) {}
    for _ in 0..if has_unit { 2 } else { 0 } {
        input.pop();
    }
    input.skip_spaces();
}

fn element(tag: &str, inside: &str) -> String {
    match inside {
        "∘" if tag == "sup" => "°".into(),
        _ => format!("<{tag}>{inside}</{tag}>"),
    }
}

fn bracketed(part: String) -> String {
    if part.chars().all(char::is_alphanumeric) {
        part
    } else {
        format!("({part})")
    }
}

fn accented(letters: &str, accent: &str) -> String {
    let mut rest = letters.chars();
    match rest.next() {
        None if accent == "\u{303}" => "~".into(),
        None if accent == "\u{302}" => "^".into(),
        None | Some('<' | '&') => letters.into(),
        Some('ı') => format!("i{accent}{}", rest.as_str()),
        Some('ȷ') => format!("j{accent}{}", rest.as_str()),
        Some(first) => format!("{first}{accent}{}", rest.as_str()),
    }
}

/// Whether the `$` just read is closed, and is not one of two prices.
fn is_formula(rest: &Tokens) -> bool {
    let is_digit = |token: &Token| matches!(token.kind, Lexeme::Char(c) if c.is_ascii_digit());
    let mut after = rest.iter().skip_while(|token| !token.is('$'));
    let is_marked = rest
        .iter()
        .take_while(|token| !token.is('$'))
        .any(|token| token.is('^') || !token.name().is_empty());
    after.next().is_some()
        && (is_marked || !(rest.peek().is_some_and(is_digit) && after.next().is_some_and(is_digit)))
}

/// The rest of an address that was typed bare, in which `--` and `~` mean themselves.
fn address_after(input: &mut Tokens) -> String {
    let (rest, space) = input.until(|token| token.kind == Lexeme::Space);
    format!(
        ":{}{}",
        html::escape(&address(&rest.spelling())),
        if space.is_some() { " " } else { "" }
    )
}
