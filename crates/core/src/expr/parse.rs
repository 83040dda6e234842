//! Tokens into a tree, by precedence climbing.

use std::ops::Range;

use super::lex::{Token, tokens};
use super::{Expr, Filter, Formula, INDEX, Kind, Operator};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::Span;

const NOT: u8 = 3;
const NEGATE: u8 = 7;

pub fn formula(text: &str, span: Span) -> Result<Formula, Diagnostic> {
    if text.len() > limits::EXPRESSION_BYTES {
        return Err(span
            .error(format!(
                "this expression is longer than the limit of {} bytes",
                limits::EXPRESSION_BYTES
            ))
            .hint("compute it in a verifier"));
    }
    let mut parser = Parser {
        tokens: tokens(text, &span)?,
        at: 0,
        span: &span,
    };
    let expression = parser.expression(0, 0)?;
    let typed = text[..parser.tokens[parser.at].1.start]
        .trim()
        .replace('\n', " ");
    let mut filters = Vec::new();
    while parser.eat("|") {
        filters.push(parser.filter()?);
    }
    if *parser.peek() != Token::End {
        return Err(parser.expected(if filters.is_empty() {
            "an operator or `|`"
        } else {
            "`|`, since filters come last"
        }));
    }
    Ok(Formula {
        expression,
        filters,
        span,
        text: typed,
    })
}

struct Parser<'a> {
    /// Ends with [`Token::End`], which is never passed.
    tokens: Vec<(Token<'a>, Range<usize>)>,
    at: usize,
    span: &'a Span,
}

impl<'a> Parser<'a> {
    /// An expression whose operators bind at least as tightly as `floor`.
    fn expression(&mut self, floor: u8, mut depth: usize) -> Result<Expr, Diagnostic> {
        let start = self.tokens[self.at].1.start;
        let mut left = self.operand(depth)?;
        let mut compared = false;
        while let Some((operator, strength)) =
            self.operator().filter(|&(_, strength)| strength >= floor)
        {
            if compared && operator.compares() {
                return Err(self
                    .here()
                    .error("comparisons do not chain")
                    .hint("write `a < b and b < c`"));
            }
            compared = operator.compares();
            self.at += 1;
            depth += 1;
            let right = self.expression(
                if operator == Operator::Power {
                    NEGATE
                } else {
                    strength + 1
                },
                depth,
            )?;
            left = self.since(start, Kind::Binary(operator, Box::new([left, right])));
        }
        Ok(left)
    }

    /// An atom with its keys, indices and calls.
    fn operand(&mut self, mut depth: usize) -> Result<Expr, Diagnostic> {
        let start = self.tokens[self.at].1.start;
        let mut operand = self.atom(depth)?;
        loop {
            let key = match self.tokens[self.at].clone() {
                (Token::Key(name), _) if self.tokens[self.at + 1].0 == Token::Symbol("(") => {
                    self.at += 2;
                    depth += 1;
                    self.refuse_deep(depth)?;
                    let mut arguments = self.list(")", depth)?;
                    arguments.insert(0, operand);
                    operand = self.since(start, Kind::Call(name.into(), arguments));
                    continue;
                }
                (Token::Key(key), range) => {
                    self.at += 1;
                    self.since(range.start + 1, Kind::Constant(key.into()))
                }
                (Token::Symbol("["), _) => {
                    self.at += 1;
                    let key = self.expression(0, depth + 1)?;
                    self.require("]")?;
                    key
                }
                _ => return Ok(operand),
            };
            // Parentheses end a name, so that its range starts with its first word.
            let whole = operand.range.start == start;
            match &mut operand.kind {
                Kind::Name(_, steps) if whole => steps.push(key),
                Kind::Call(name, parts) if name == INDEX => parts.push(key),
                _ => operand.kind = Kind::Call(INDEX.into(), vec![operand.clone(), key]),
            }
            operand = self.since(start, operand.kind);
        }
    }

    fn refuse_deep(&self, depth: usize) -> Result<(), Diagnostic> {
        if depth <= limits::NESTING {
            return Ok(());
        }
        let message = format!(
            "this expression is nested more than {} deep",
            limits::NESTING
        );
        Err(self.here().error(message).hint("compute it in a verifier"))
    }

    fn atom(&mut self, depth: usize) -> Result<Expr, Diagnostic> {
        self.refuse_deep(depth)?;
        let (token, range) = self.tokens[self.at].clone();
        if matches!(token, Token::End | Token::Key(_))
            || matches!(token, Token::Symbol(symbol) if !["-", "not", "(", "["].contains(&symbol))
        {
            return Err(self.expected("a name or a number"));
        }
        self.at += 1;
        let kind = match token {
            Token::Constant(value) => Kind::Constant(value),
            Token::Word(name) if self.eat("(") => Kind::Call(name.into(), self.list(")", depth)?),
            Token::Word(name) => Kind::Name(name.into(), Vec::new()),
            Token::Symbol("-") => Kind::Negate(Box::new(self.expression(NEGATE, depth + 1)?)),
            Token::Symbol("not") => Kind::Not(Box::new(self.expression(NOT, depth + 1)?)),
            Token::Symbol("[") => Kind::List(self.list("]", depth)?),
            _ => {
                let inner = self.expression(0, depth + 1)?;
                self.require(")")?;
                return Ok(inner);
            }
        };
        Ok(self.since(range.start, kind))
    }

    fn list(&mut self, close: &'static str, depth: usize) -> Result<Vec<Expr>, Diagnostic> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.expression(0, depth + 1)?);
            if !self.eat(",") {
                return self.require(close).map(|()| items);
            }
        }
        Ok(items)
    }

    fn filter(&mut self) -> Result<Filter, Diagnostic> {
        let (Token::Word(name), range) = self.tokens[self.at].clone() else {
            return Err(self.expected("the name of a filter"));
        };
        self.at += 1;
        let arguments = if self.eat("(") {
            self.list(")", 0)?
        } else {
            Vec::new()
        };
        let range = range.start..self.tokens[self.at - 1].1.end;
        let argument = match arguments.as_slice() {
            [] => None,
            [
                Expr {
                    kind: Kind::Constant(value),
                    ..
                },
            ] => Some(value.clone()),
            _ => {
                return Err(self
                    .span
                    .part(range)
                    .error("a filter takes one plain number or string at most"));
            }
        };
        Ok(Filter {
            name: name.into(),
            argument,
            range,
        })
    }

    fn operator(&self) -> Option<(Operator, u8)> {
        let Token::Symbol(symbol) = self.peek() else {
            return None;
        };
        Some(match *symbol {
            "or" => (Operator::Or, 1),
            "and" => (Operator::And, 2),
            "==" => (Operator::Equal, 4),
            "!=" => (Operator::Unequal, 4),
            "<" => (Operator::Less, 4),
            "<=" => (Operator::AtMost, 4),
            ">" => (Operator::Greater, 4),
            ">=" => (Operator::AtLeast, 4),
            "+" => (Operator::Add, 5),
            "-" => (Operator::Subtract, 5),
            "*" => (Operator::Multiply, 6),
            "/" => (Operator::Divide, 6),
            "%" => (Operator::Remainder, 6),
            "^" => (Operator::Power, 8),
            _ => return None,
        })
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.at].0
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = *self.peek() == Token::Symbol(symbol);
        self.at += usize::from(found);
        found
    }

    fn require(&mut self, symbol: &'static str) -> Result<(), Diagnostic> {
        if self.eat(symbol) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{symbol}`")))
        }
    }

    fn since(&self, start: usize, kind: Kind) -> Expr {
        Expr {
            kind,
            range: start..self.tokens[self.at - 1].1.end,
        }
    }

    fn here(&self) -> Span {
        self.span.part(self.tokens[self.at].1.clone())
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let error = self.here().error(format!("expected {wanted}"));
        match self.peek() {
            Token::Symbol(",") => error.hint("write a number without separators, as in 181440"),
            Token::Word("in") => {
                error.hint("for one of several, write `contains([a, b], row.name)`")
            }
            _ => error,
        }
    }
}
