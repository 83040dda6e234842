//! TeX as a stream of tokens, which formulas and bibliographies share.

mod macros;

use std::collections::VecDeque;
use std::ops::Range;

pub use macros::Macros;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lexeme {
    /// Its name, without the backslash.
    Command(String),
    Char(char),
    Space,
    /// Something of the caller's own, by its number, which TeX carries as one symbol.
    Hole(usize),
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Lexeme,
    /// Where it was typed, or where the macro that gave it was used.
    pub at: Range<usize>,
    /// It keeps the meaning that it had before a macro took its name.
    fixed: bool,
}

/// What is wrong, and where in the text that was read.
#[derive(Debug)]
pub struct Fault {
    pub message: String,
    pub at: Range<usize>,
    pub hint: Option<&'static str>,
}

#[derive(Debug, Clone, Default)]
pub struct Tokens(VecDeque<Token>);

impl Token {
    pub fn is(&self, c: char) -> bool {
        self.kind == Lexeme::Char(c)
    }

    /// Its name if it is a command, and otherwise nothing.
    pub fn name(&self) -> &str {
        match &self.kind {
            Lexeme::Command(name) => name,
            _ => "",
        }
    }

    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault {
            message: message.into(),
            at: self.at.clone(),
            hint: None,
        }
    }

    /// How it changes the depth of braces.
    pub fn braces(&self) -> isize {
        isize::from(self.is('{')) - isize::from(self.is('}'))
    }
}

impl Fault {
    pub fn hint(self, hint: &'static str) -> Self {
        Self {
            hint: Some(hint),
            ..self
        }
    }
}

impl Tokens {
    /// With `comments`, a `%` hides the rest of its line.
    pub fn read(text: &str, comments: bool) -> Self {
        Self::read_with(text, comments, |_| None)
    }

    /// `foreign` gives the length of what is no TeX at the start of a text, and its number if it is a hole.
    pub fn read_with(
        text: &str,
        comments: bool,
        foreign: impl Fn(&str) -> Option<(usize, Option<usize>)>,
    ) -> Self {
        let (mut tokens, mut start) = (VecDeque::<Token>::new(), 0);
        while let Some(first) = text[start..].chars().next() {
            let rest = &text[start..];
            let (kind, length) = match first {
                '%' if comments => (None, rest.find('\n').map_or(rest.len(), |end| end + 1)),
                '\\' => command(&rest[1..]),
                _ if first.is_ascii_whitespace() => {
                    let ends_word = |last: &Token| {
                        last.kind == Lexeme::Space
                            || last.name().starts_with(|c: char| c.is_ascii_alphabetic())
                    };
                    (
                        Some(Lexeme::Space).filter(|_| !tokens.back().is_some_and(ends_word)),
                        1,
                    )
                }
                _ => match foreign(rest) {
                    Some((length, hole)) => (hole.map(Lexeme::Hole), length),
                    None => (Some(Lexeme::Char(first)), first.len_utf8()),
                },
            };
            tokens.extend(kind.map(|kind| Token {
                kind,
                at: start..start + length,
                fixed: false,
            }));
            start += length;
        }
        Self(tokens)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Token> {
        self.0.iter()
    }

    pub fn is_blank(&self) -> bool {
        self.iter().all(|token| token.kind == Lexeme::Space)
    }

    pub fn peek(&self) -> Option<&Token> {
        self.0.front()
    }

    pub fn pop(&mut self) -> Option<Token> {
        self.0.pop_front()
    }

    pub fn push(&mut self, token: Token) {
        self.0.push_back(token);
    }

    /// Makes `tokens` the next to be read.
    pub fn prepend(&mut self, tokens: Self) {
        for token in tokens.0.into_iter().rev() {
            self.0.push_front(token);
        }
    }

    pub fn skip_spaces(&mut self) {
        while self.peek().is_some_and(|token| token.kind == Lexeme::Space) {
            self.pop();
        }
    }

    /// Takes `c` if it comes next.
    pub fn eat(&mut self, c: char) -> bool {
        self.peek().is_some_and(|token| token.is(c)) && self.pop().is_some()
    }

    /// The tokens before the first that `ends` outside braces, and that one, if there is one.
    pub fn until(&mut self, mut ends: impl FnMut(&Token) -> bool) -> (Self, Option<Token>) {
        let (mut taken, mut depth) = (Self::default(), 0);
        while let Some(token) = self.pop() {
            if depth <= 0 && ends(&token) {
                return (taken, Some(token));
            }
            depth += token.braces();
            taken.push(token);
        }
        (taken, None)
    }

    /// The rest of the group that `open` began.
    pub fn group(&mut self, open: &Token) -> Result<Self, Fault> {
        match self.until(|token| token.is('}')) {
            (inside, Some(_)) => Ok(inside),
            _ => Err(open.fault("this `{` is never closed")),
        }
    }

    /// One token, or a group without its braces.
    pub fn argument(&mut self, command: &Token) -> Result<Self, Fault> {
        self.skip_spaces();
        match self.pop() {
            Some(open) if open.is('{') => self.group(&open),
            Some(token) if !token.is('}') => Ok(Self([token].into())),
            _ => Err(command.fault(format!("`\\{}` lacks an argument", command.name()))),
        }
    }

    /// An argument in square brackets, if one comes next.
    pub fn optional(&mut self) -> Option<Self> {
        self.skip_spaces();
        self.eat('[').then(|| self.until(|token| token.is(']')).0)
    }

    /// The tokens as text, for a name, a colour or a length.
    pub fn spelling(&self) -> String {
        let mut text = String::new();
        for token in self.iter() {
            match &token.kind {
                Lexeme::Command(name) => text.extend(["\\", name]),
                Lexeme::Char(c) => text.push(*c),
                Lexeme::Space => text.push(' '),
                Lexeme::Hole(_) => text.push_str("{{…}}"),
            }
        }
        text.trim().into()
    }

    /// These tokens with `#1`, `#2` … replaced by `arguments`, as if typed where `call` was.
    pub fn substitute(&self, arguments: &[Self], call: &Token) -> Self {
        let (mut out, mut body) = (Self::default(), self.0.iter().peekable());
        while let Some(token) = body.next() {
            let argument = match body.peek().map(|next| &next.kind) {
                Some(Lexeme::Char(digit @ '1'..='9')) if token.is('#') => {
                    arguments.get(*digit as usize - '1' as usize)
                }
                _ => None,
            };
            body.next_if(|next| argument.is_some() || (token.is('#') && next.is('#')));
            match argument {
                Some(argument) => out.0.extend(argument.iter().cloned()),
                None => out.push(Token {
                    at: call.at.clone(),
                    ..token.clone()
                }),
            }
        }
        out
    }
}

/// The command whose name starts `rest`, and its length with the backslash.
fn command(rest: &str) -> (Option<Lexeme>, usize) {
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let name = match rest.chars().next() {
        None => return (Some(Lexeme::Char('\\')), 1),
        Some(_) if letters > 0 => &rest[..letters],
        Some(c) if c.is_ascii_whitespace() => " ",
        Some(c) => &rest[..c.len_utf8()],
    };
    (Some(Lexeme::Command(name.into())), 1 + name.len())
}
