//! The numbers of equations, their labels, and references to them.

use super::environments::{body, rows};
use super::writer::{Writer, Written};
use crate::common::marks;
use crate::stages::parse::numbering::{Counted, Style};
use proofpress_markup::tex::{Fault, Token, Tokens};
use proofpress_markup::{html, scan};

/// Environments whose lines are numbered, unless their name has a star.
pub const DISPLAYED: [&str; 7] = [
    "equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray",
];

/// What a line says of its own number.
#[derive(Default)]
pub struct Numbered {
    pub labels: Vec<String>,
    /// The `\tag`, what it shows, and whether that stands in brackets.
    tag: Option<(Token, Tokens, bool)>,
    suppressed: bool,
}

impl Numbered {
    /// Takes `\label`, `\tag` and `\notag` out of a line, but for those of a numbered environment within it.
    fn take(&mut self, mut input: Tokens) -> Result<Tokens, Fault> {
        let mut rest = Tokens::default();
        while let Some(token) = input.pop() {
            match token.name() {
                "label" => self.labels.push(label(&input.argument(&token)?)),
                "notag" | "nonumber" => self.suppressed = true,
                "tag" if self.tag.is_some() => {
                    return Err(token
                        .fault("one equation has two tags")
                        .hint("use `align` or `gather`, whose lines each have their own"));
                }
                "tag" => {
                    let bracketed = !input.eat('*');
                    self.tag = Some((token.clone(), input.argument(&token)?, bracketed));
                }
                "begin" if is_displayed(&token, &input) => {
                    let name = input.argument(&token)?;
                    let inside = body(&token, &name.spelling(), &mut input)?;
                    rest = Tokens::read(r"#1\begin{#2}#3\end{#2}", false)
                        .substitute(&[rest, name, inside], &token);
                }
                _ => rest.push(token),
            }
        }
        Ok(rest)
    }

    fn is_asked(&self) -> bool {
        self.tag.is_some() || !self.labels.is_empty()
    }
}

impl Writer<'_, '_> {
    pub fn formula(&mut self, input: Tokens) -> Written {
        let first = input.peek().cloned();
        let rest = self.outer.take(input)?;
        let Some(first) = first.filter(|_| self.outer.is_asked()) else {
            return self.lines(rest);
        };
        if !self.display {
            return Err(first
                .fault("only a displayed formula can have a tag or a label")
                .hint("write it between $$ and $$"));
        }
        let spelling = rest.spelling();
        if DISPLAYED.iter().any(|name| {
            [format!("\\begin{{{name}}}"), format!("\\begin{{{name}*}}")]
                .iter()
                .any(|start| spelling.contains(start))
        }) {
            return self.lines(rest);
        }
        self.equations(&first, "equation*", rest)
    }

    pub fn equations(&mut self, begin: &Token, name: &str, mut body: Tokens) -> Written {
        let base = name.trim_end_matches('*');
        let mut outer = std::mem::take(&mut self.outer);
        // These have one number, however many lines.
        let single = matches!(base, "equation" | "multline");
        if single {
            body = outer.take(body)?;
        }
        let rows = if base == "equation" {
            vec![body]
        } else {
            rows(body)
        };
        let written = if single || base == "gather" {
            base
        } else {
            "align"
        };
        self.put_for(begin, &format!("\\begin{{{written}}}"));
        let last = rows.len() - 1;
        for (at, row) in rows.into_iter().enumerate() {
            let mut own = if at == last {
                std::mem::take(&mut outer)
            } else {
                Numbered::default()
            };
            let row = own.take(row)?;
            self.lines(if base == "eqnarray" {
                in_two_columns(row, begin)
            } else {
                row
            })?;
            let counted = base == name && !own.suppressed && (at == last || !single);
            if counted || own.is_asked() {
                self.number(own)?;
            } else {
                self.put("\\notag ");
            }
            self.put(if at < last { "\\\\ " } else { "" });
        }
        self.put(&format!("\\end{{{written}}}"));
        Ok(())
    }

    fn number(&mut self, line: Numbered) -> Written {
        let (text, bracketed) = match line.tag {
            Some((tag, shown, bracketed)) => {
                let shown = Tokens::read(r"\text{#1}", false).substitute(&[shown], &tag);
                (scan::text_of(&self.apart(&tag, shown)?), bracketed)
            }
            None => (
                self.reader.numbering.next(Counted::Equation).to_string(),
                true,
            ),
        };
        let mut shown = html::escape(&if bracketed {
            format!("({text})")
        } else {
            text.clone()
        });
        // A tag in words is prose, and its numbers need an account.
        if marks::find(&text).is_none()
            && !text.contains(|c: char| c.is_whitespace() || "%=".contains(c))
        {
            shown = marks::generated(&shown);
        }
        for label in line.labels {
            shown = format!(
                "<span id=\"{}\">{shown}</span>",
                self.reader.numbering.anchor(&label)
            );
            let named = self.reader.numbering.name(
                &label,
                Counted::Equation,
                marks::strip(&text).into(),
                self.place,
            );
            self.reader.problems.take(named);
        }
        let letters = self.stand_in(
            ["<mtext>(", ")</mtext>"],
            format!("<mtext class=\"math-number\">{shown}</mtext>"),
        );
        self.put(&format!("\\tag{{{letters}}}"));
        Ok(())
    }

    pub fn reference(&mut self, command: &Token, input: &mut Tokens) -> Written {
        let link = self.link_to(command, input)?;
        self.insert(command, format!("<mtext>{link}</mtext>"));
        Ok(())
    }

    /// The HTML for an `\eqref` or a `\ref`.
    pub fn link_to(&mut self, command: &Token, input: &mut Tokens) -> Result<String, Fault> {
        let label = label(&input.argument(command)?);
        let number = self.reader.reference(&label, self.place, Style::Bare);
        let shown = if command.name() == "eqref" {
            format!("({number})")
        } else {
            number
        };
        let id = html::encode_path(&[&*self.reader.numbering.prefix, &label].concat())
            .replace("%3A", ":");
        Ok(format!("<a href=\"#{id}\">{shown}</a>"))
    }
}

/// A label as an id, which can hold no space.
fn label(typed: &Tokens) -> String {
    typed.spelling().replace(' ', "-")
}

/// Whether the environment whose name starts `input` numbers its own lines.
fn is_displayed(begin: &Token, input: &Tokens) -> bool {
    let mut start = Tokens::default();
    input
        .iter()
        .take(16)
        .for_each(|token| start.push(token.clone()));
    start
        .argument(begin)
        .is_ok_and(|name| DISPLAYED.contains(&name.spelling().trim_end_matches('*')))
}

/// `a &=& b` as `align` has it.
fn in_two_columns(mut row: Tokens, at: &Token) -> Tokens {
    let [left, middle] = [(); 2].map(|()| row.until(|token| token.is('&')).0);
    Tokens::read("#1&#2#3", false).substitute(&[left, middle, row], at)
}
