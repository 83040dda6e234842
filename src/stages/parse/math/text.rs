//! Words within a formula, which may hold formulas in their turn.

use super::writer::{Writer, Written};
use crate::common::marks;
use proofpress_markup::tex::{Lexeme, Token, Tokens};

pub const STYLES: [&str; 10] = [
    "text", "textrm", "textbf", "textit", "textsf", "texttt", "textsc", "emph", "underbar", "sout",
];

/// Commands that words may hold and the converter takes only in mathematics: how many arguments, and their form there.
const LEAVING: [(&str, usize, &str); 13] = [
    ("textcolor", 2, r"\textcolor{#1}{\text{#2}}"),
    ("colorbox", 2, r"\colorbox{#1}{#2}"),
    ("fcolorbox", 3, r"\fcolorbox{#1}{#2}{#3}"),
    ("raisebox", 2, r"\raisebox{#1}{#2}"),
    ("boxed", 1, r"\boxed{#1}"),
    ("underline", 1, r"\underline{\text{#1}}"),
    ("phantom", 1, r"\phantom{\text{#1}}"),
    ("textsuperscript", 1, r"{}^{\text{#1}}"),
    ("textsubscript", 1, r"{}_{\text{#1}}"),
    ("hspace", 1, r"\hspace{#1}"),
    ("eqref", 1, r"\eqref{#1}"),
    ("ref", 1, r"\ref{#1}"),
    ("qquad", 0, r"\qquad"),
];

impl Writer<'_, '_> {
    pub fn text(&mut self, style: &Token, words: Tokens) -> Written {
        self.put("{");
        self.styled(style, &format!("\\{}{{", style.name()), "", words)?;
        self.put("}");
        Ok(())
    }

    /// `opening` starts these words' style, within the styles that `outer` starts.
    fn styled(&mut self, at: &Token, opening: &str, outer: &str, words: Tokens) -> Written {
        self.put_for(at, opening);
        self.nested(at, |writer| writer.words(&[outer, opening].concat(), words))?;
        self.put("}");
        Ok(())
    }

    fn words(&mut self, open: &str, mut input: Tokens) -> Written {
        while let Some(token) = input.pop() {
            let name = token.name();
            let form = |form: &str, arguments: &[Tokens]| {
                Tokens::read(form, false).substitute(arguments, &token)
            };
            if let Some((_, count, meaning)) = LEAVING.iter().find(|(known, ..)| *known == name) {
                let arguments = (0..*count)
                    .map(|_| input.argument(&token))
                    .collect::<Result<Vec<_>, _>>()?;
                self.leave(&token, open, form(meaning, &arguments))?;
                continue;
            }
            match &token.kind {
                Lexeme::Char('{') => self.styled(&token, "{", open, input.group(&token)?)?,
                Lexeme::Char('$') => self.leave(&token, open, input.until(|end| end.is('$')).0)?,
                Lexeme::Char('-') if input.eat('-') => {
                    self.put(if input.eat('-') { "—" } else { "–" })
                }
                Lexeme::Char('`') if input.eat('`') => self.put("“"),
                Lexeme::Char('\'') if input.eat('\'') => self.put("”"),
                // The converter would drop a space after `\%`.
                Lexeme::Space => self.put("~"),
                Lexeme::Hole(index) => self.put(&marks::hole(*index)),
                _ if name == "(" => {
                    self.leave(&token, open, input.until(|end| end.name() == ")").0)?
                }
                _ if STYLES.contains(&name) => self.styled(
                    &token,
                    &format!("\\{name}{{"),
                    open,
                    input.argument(&token)?,
                )?,
                _ if ["bf", "it", "rm", "sf", "tt"].contains(&name) => {
                    return self.styled(&token, &format!("\\text{name}{{"), open, input);
                }
                _ if name == "color" => {
                    let colour = input.argument(&token)?;
                    return self.leave(
                        &token,
                        open,
                        form(r"\textcolor{#1}{\text{#2}}", &[colour, input]),
                    );
                }
                _ => self.token(&token),
            }
        }
        Ok(())
    }

    /// Ends the styles that are `open`, writes mathematics, and starts them again.
    fn leave(&mut self, at: &Token, open: &str, math: Tokens) -> Written {
        self.put(&"}".repeat(open.matches('{').count()));
        self.group(at, math)?;
        self.put(open);
        Ok(())
    }
}
