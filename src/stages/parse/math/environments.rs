//! Lines and environments.

use super::equations::DISPLAYED;
use super::measures::ems;
use super::writer::{Writer, Written};
use proofpress_markup::tex::{Fault, Lexeme, Token, Tokens};

impl Writer<'_, '_> {
    /// Writes mathematics, one line under another if `\\` breaks it.
    pub fn lines(&mut self, input: Tokens) -> Written {
        let mut rows = rows(input);
        if rows.len() == 1 {
            return self.math(rows.remove(0));
        }
        self.table("gathered", "", rows)
    }

    pub fn environment(&mut self, begin: &Token, input: &mut Tokens) -> Written {
        let name = input.argument(begin)?.spelling();
        let mut body = body(begin, &name, input)?;
        let base = name.trim_end_matches('*');
        if base.starts_with("align") && base.ends_with("at") {
            body.argument(begin)?;
        }
        self.put_for(begin, "");
        self.nested(begin, |writer| match base {
            _ if DISPLAYED.contains(&base) => writer.equations(begin, &name, body),
            "CD" => writer.diagram(begin, body),
            "array" | "darray" | "subarray" => {
                body.optional();
                let columns = format!("{{{}}}", columns(body.argument(begin)?));
                writer.table(base, &columns, rows(body))
            }
            "split" | "aligned" | "alignedat" | "gathered" => {
                take_option(&mut body, |option| ["t", "b", "c"].contains(&option));
                writer.table(
                    if base == "gathered" { base } else { "aligned" },
                    "",
                    rows(body),
                )
            }
            "smallmatrix" => writer.table("subarray", "{c}", rows(body)),
            _ if base.ends_with("matrix") && base != name => writer.aligned_matrix(base, body),
            _ => writer.table(&name, "", rows(body)),
        })
    }

    pub fn table(&mut self, name: &str, columns: &str, rows: Vec<Tokens>) -> Written {
        self.put(&format!("\\begin{{{name}}}{columns}"));
        for (at, row) in rows.into_iter().enumerate() {
            self.put(if at > 0 { "\\\\ " } else { "" });
            self.math(row)?;
        }
        self.put(&format!("\\end{{{name}}}"));
        Ok(())
    }

    /// `pmatrix*` and its kin, which say how their columns are aligned.
    fn aligned_matrix(&mut self, name: &str, mut body: Tokens) -> Written {
        let side = take_option(&mut body, |option| ["l", "c", "r"].contains(&option));
        let rows = rows(body);
        let width = rows
            .iter()
            .map(|row| row.iter().filter(|token| token.is('&')).count())
            .max();
        let columns = side
            .as_deref()
            .unwrap_or("c")
            .repeat(width.unwrap_or(0) + 1);
        self.put(&format!("\\begin{{{name}}}"));
        self.table("array", &format!("{{{columns}}}"), rows)?;
        self.put(&format!("\\end{{{name}}}"));
        Ok(())
    }

    /// A commutative diagram, whose rows hold objects and arrows across, then arrows down, by turns.
    fn diagram(&mut self, begin: &Token, body: Tokens) -> Written {
        let mut table = Vec::new();
        for (at, mut row) in rows(body).into_iter().enumerate() {
            let mut cells = Tokens::default();
            loop {
                let (object, sign) = row.until(|token| token.is('@'));
                let Some(sign) = sign else {
                    table.push(Tokens::read("#1#2", false).substitute(&[cells, object], begin));
                    break;
                };
                let (arrow, [first, second]) = arrow(&sign, &mut row)?;
                let form = if at % 2 == 0 {
                    format!("#1#2&{arrow}&")
                } else {
                    format!("#1#2{arrow}&&")
                };
                cells =
                    Tokens::read(&form, false).substitute(&[cells, object, first, second], &sign);
            }
        }
        self.put("{\\displaystyle");
        self.table("matrix", "", table)?;
        self.put("}");
        Ok(())
    }
}

/// The arrow after an `@`, in which `#3` and `#4` stand for its two labels.
fn arrow(sign: &Token, row: &mut Tokens) -> Result<(&'static str, [Tokens; 2]), Fault> {
    let kind = row.pop().map(|token| token.kind);
    let form = match kind {
        Some(Lexeme::Char('=')) => return Ok((r"\xlongequal{\quad}", Default::default())),
        Some(Lexeme::Char('|')) => return Ok((r"\Big\Vert ", Default::default())),
        Some(Lexeme::Char('.')) => return Ok(("", Default::default())),
        Some(Lexeme::Char('>')) => r"\xrightarrow[#4]{\;\;#3\;\;}",
        Some(Lexeme::Char('<')) => r"\xleftarrow[#4]{\;\;#3\;\;}",
        Some(Lexeme::Char('V')) => {
            r"\mathllap{\scriptstyle#3}\Big\downarrow\mathrlap{\scriptstyle#4}"
        }
        Some(Lexeme::Char('A')) => {
            r"\mathllap{\scriptstyle#3}\Big\uparrow\mathrlap{\scriptstyle#4}"
        }
        _ => return Err(sign.fault("an arrow is one of @>>>, @<<<, @VVV, @AAA, @=, @| and @.")),
    };
    Ok((
        form,
        [(); 2].map(|()| row.until(|token| Some(&token.kind) == kind.as_ref()).0),
    ))
}

/// What stands between `begin` and its `\end`.
pub fn body(begin: &Token, name: &str, input: &mut Tokens) -> Result<Tokens, Fault> {
    let mut depth = 0;
    let (body, end) = input.until(|token| {
        depth += isize::from(token.name() == "begin") - isize::from(token.name() == "end");
        depth < 0
    });
    let end = end.ok_or_else(|| begin.fault(format!("`\\begin{{{name}}}` has no `\\end`")))?;
    match input.argument(&end)?.spelling() {
        other if other != name => Err(end.fault(format!(
            "`\\begin{{{name}}}` is ended by `\\end{{{other}}}`"
        ))),
        _ => Ok(body),
    }
}

/// Splits at each `\\` that belongs to no inner group. A last one starts no row.
pub fn rows(mut input: Tokens) -> Vec<Tokens> {
    let mut rows = Vec::new();
    loop {
        let mut depth = 0;
        let (row, end) = input.until(|token| {
            depth += isize::from(matches!(token.name(), "begin" | "left"))
                - isize::from(matches!(token.name(), "end" | "right"));
            depth == 0 && token.name() == "\\"
        });
        if end.is_some() || rows.is_empty() || !row.is_blank() {
            rows.push(row);
        }
        if end.is_none() {
            return rows;
        }
        input.eat('*');
        take_option(&mut input, |option| ems(option).is_some());
    }
}

/// Takes what stands in square brackets at the start, if it `fits`. Anything else there is mathematics.
fn take_option(input: &mut Tokens, fits: impl Fn(&str) -> bool) -> Option<String> {
    input.skip_spaces();
    input.peek().filter(|token| token.is('['))?;
    let mut rest = input.clone();
    let option = rest.optional()?.spelling();
    fits(&option).then(|| {
        *input = rest;
        option
    })
}

/// An array's columns, less the empty `@{}` that only trims their spacing.
fn columns(typed: Tokens) -> String {
    typed.spelling().replace("@{}", "")
}
