//! Tokens into a tree, by precedence climbing.

use std::ops::Range;

use super::filter::FilterKind;
use super::lex::{Token, tokens};
use super::spreadsheet::{self, SHEET};
use super::{
    ARROW, Expr, FILTER, Filter, Formula, INDEX, NAMED, Node, Operator, PerRow, ROW, arrow, per_row,
};
use crate::diagnostic::Diagnostic;
use crate::light::IN_BROWSER;
use crate::limits;
use crate::source::Span;

const NOT: u8 = 3;
const NEGATE: u8 = 7;

pub fn formula(text: &str, span: Span) -> Result<Formula, Diagnostic> {
    if text.len() > limits::EXPRESSION_BYTES {
        return Err(span
            .error(message!(
                "this expression is longer than the limit of {} bytes",
                limits::EXPRESSION_BYTES
            ))
            .hint("compute it in a verifier"));
    }
    if IN_BROWSER {
        return read(text, span);
    }
    if spreadsheet::is_formula(text) {
        let part = |kind| Expr {
            kind,
            range: 0..text.len(),
        };
        let expression = part(Node::Call(
            SHEET.into(),
            vec![part(Node::Constant(text.into()))],
        ));
        return Ok(Formula {
            expression,
            filters: Vec::new(),
            span,
            text: text.trim().into(),
        });
    }
    let start = span.range.start;
    read(text, span.clone()).map_err(|mut error| {
        let respelt = spreadsheet::respelt(text.trim());
        let at = error
            .span
            .as_ref()
            .map_or(0, |place| place.range.start - start);
        if respelt != text.trim() && read(&respelt, span).is_ok() {
            error.hints.push(message!("here it is `{respelt}`"));
        } else if error.hints.is_empty() {
            let column = spreadsheet::column_in_brackets(text, at);
            error.hints.extend(
                column.map(|it| format!("a name with spaces or signs goes in brackets: `{it}`")),
            );
        }
        error
    })
}

fn read(text: &str, span: Span) -> Result<Formula, Diagnostic> {
    let mut parser = Parser {
        tokens: tokens(text, &span)?,
        at: 0,
        span: &span,
        named: Vec::new(),
    };
    let expression = parser.value(0)?;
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
    /// The names that the arrows around this place give.
    named: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    /// An expression, or an arrow such as `s => s.n` or `(a, b) => a / b`.
    fn value(&mut self, depth: usize) -> Result<Expr, Diagnostic> {
        let (start, outer) = (self.tokens[self.at].1.start, self.named.len());
        let is_heading =
            |token: &Token| matches!(token, Token::Word(_) | Token::Symbol("(" | "," | ")"));
        let rest = &self.tokens[self.at..];
        let length = rest
            .iter()
            .take_while(|(token, _)| is_heading(token))
            .count();
        let heading: Vec<&Token> = rest[..length].iter().map(|(token, _)| token).collect();
        let names = match heading[..] {
            _ if rest[length].0 != Token::Symbol("=>") => None,
            [Token::Word(name)] => Some(vec![*name]),
            [Token::Symbol("("), ref names @ .., Token::Symbol(")")] => {
                let name = |part: &[&Token<'a>]| match part {
                    [Token::Word(name)] => Some(*name),
                    _ => None,
                };
                names
                    .split(|token| **token == Token::Symbol(","))
                    .map(name)
                    .collect()
            }
            _ => None,
        };
        let Some(names) = names else {
            return self.expression(0, depth);
        };
        self.at += length + 1;
        self.named.extend(&names);
        let name = |name: &&str| self.since(start, Node::Constant(self.marked(name).into()));
        let mut parts: Vec<Expr> = names.iter().map(name).collect();
        parts.push(self.expression(0, depth + 1)?);
        self.named.truncate(outer);
        Ok(self.since(start, Node::Call(ARROW.into(), parts)))
    }

    fn marked(&self, name: &str) -> String {
        match name != ROW && self.named.contains(&name) {
            true => format!("{NAMED}{name}"),
            false => name.into(),
        }
    }

    /// A call, from after its opening bracket. In `a.f(b)`, `a` is its `receiver`.
    fn call(
        &mut self,
        name: &str,
        receiver: Option<Expr>,
        start: usize,
        depth: usize,
    ) -> Result<Expr, Diagnostic> {
        let mut arguments = Vec::from_iter(receiver);
        arguments.extend(self.list(")", depth, name == "if")?);
        if per_row(name)
            && arguments
                .get(1)
                .and_then(arrow)
                .is_some_and(|(names, _)| names.count() > 1)
        {
            let error = self
                .span
                .part(arguments[1].range.clone())
                .error("a query names one row");
            return Err(error.hint("for a row and the one before it, use `pairs(rows)`"));
        }
        Ok(narrowing(
            self.since(start, Node::Call(name.into(), arguments)),
        ))
    }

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
            left = self.since(start, Node::Binary(operator, Box::new([left, right])));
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
                    operand = self.call(name, Some(operand), start, depth)?;
                    continue;
                }
                (Token::Key(key), range) => {
                    self.at += 1;
                    self.since(range.start + 1, Node::Constant(key.into()))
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
                Node::Name(_, steps) if whole => steps.push(key),
                Node::Call(name, parts) if name == INDEX => parts.push(key),
                _ => operand.kind = Node::Call(INDEX.into(), vec![operand.clone(), key]),
            }
            operand = self.since(start, operand.kind);
        }
    }

    fn refuse_deep(&self, depth: usize) -> Result<(), Diagnostic> {
        if depth <= limits::NESTING {
            return Ok(());
        }
        let message = message!(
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
            Token::Constant(value) => Node::Constant(value),
            Token::Word(name) if self.eat("(") => return self.call(name, None, range.start, depth),
            Token::Word(name) => Node::Name(self.marked(name), Vec::new()),
            Token::Symbol("-") => Node::Negate(Box::new(self.expression(NEGATE, depth + 1)?)),
            Token::Symbol("not") => Node::Not(Box::new(self.expression(NOT, depth + 1)?)),
            Token::Symbol("[") => Node::List(self.list("]", depth, false)?),
            _ => {
                let inner = self.expression(0, depth + 1)?;
                self.require(")")?;
                return Ok(inner);
            }
        };
        Ok(self.since(range.start, kind))
    }

    fn list(
        &mut self,
        close: &'static str,
        depth: usize,
        filtered: bool,
    ) -> Result<Vec<Expr>, Diagnostic> {
        let mut items = Vec::new();
        while !self.eat(close) {
            let (mut item, mut depth) = (self.value(depth + 1)?, depth);
            while filtered && self.eat("|") {
                depth += 1;
                self.refuse_deep(depth)?;
                item = self.filtered(item)?;
            }
            items.push(item);
            if !self.eat(",") {
                return self.require(close).map(|()| items);
            }
        }
        Ok(items)
    }

    fn filtered(&mut self, value: Expr) -> Result<Expr, Diagnostic> {
        let (start, filter) = (value.range.start, self.filter()?);
        FilterKind::of(&filter).map_err(|error| error.at(&self.span.part(filter.range.clone())))?;
        let constants = [Some(filter.name.into()), filter.argument]
            .into_iter()
            .flatten();
        let constants = constants.map(|constant| Expr {
            kind: Node::Constant(constant),
            range: filter.range.clone(),
        });
        Ok(self.since(
            start,
            Node::Call(
                FILTER.into(),
                [value].into_iter().chain(constants).collect(),
            ),
        ))
    }

    fn filter(&mut self) -> Result<Filter, Diagnostic> {
        let (Token::Word(name), range) = self.tokens[self.at].clone() else {
            return Err(self.expected("the name of a filter"));
        };
        self.at += 1;
        let arguments = if self.eat("(") {
            self.list(")", 0, false)?
        } else {
            Vec::new()
        };
        let range = range.start..self.tokens[self.at - 1].1.end;
        let argument = match arguments.as_slice() {
            [] => None,
            [
                Expr {
                    kind: Node::Constant(value),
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
            Err(self.expected(&message!("`{symbol}`")))
        }
    }

    fn since(&self, start: usize, kind: Node) -> Expr {
        Expr {
            kind,
            range: start..self.tokens[self.at - 1].1.end,
        }
    }

    fn here(&self) -> Span {
        self.span.part(self.tokens[self.at].1.clone())
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let error = self.here().error(message!("expected {wanted}"));
        match self.peek() {
            _ if matches!(self.tokens[..self.at], [.., (Token::Constant(_), _), (Token::Symbol("%"), _)]) => {
                error.hint("type a percentage as a plain number: 0.05 beside cells such as `5%`, and 5 under a header such as `Rate (%)`")
            }
            Token::Symbol(",") => error.hint("write a number without separators, as in 181440"),
            Token::Symbol("|") => error.hint("a filter comes last, or ends a branch of `if`; to compute with a rounded number, write `round(x, n)`"),
            Token::Word("in") => {
                error.hint("for one of several, write `contains([a, b], row.name)`")
            }
            _ => error,
        }
    }
}

/// Makes `where(rows, a and b)` into `where(rows, a).where(b)`, so that `b` reads only the rows that pass `a`.
fn narrowing(call: Expr) -> Expr {
    let (Node::Call(name, _), [rows, test]) = (&call.kind, call.children()) else {
        return call;
    };
    let row = PerRow::of(test);
    match &row.body.kind {
        Node::Binary(Operator::And, sides)
            if name == "where" && sides.iter().all(|side| row.varies(side)) =>
        {
            let select = |rows: Expr, side: &Expr| {
                let mut test = test.clone();
                match &mut test.kind {
                    Node::Call(_, parts) => parts[1] = side.clone(),
                    _ => test = side.clone(),
                }
                narrowing(Expr {
                    kind: Node::Call(name.clone(), vec![rows, test]),
                    range: call.range.clone(),
                })
            };
            sides.iter().fold(rows.clone(), select)
        }
        _ => call,
    }
}
