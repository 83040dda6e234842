//! Commands that a macro cannot give: boxes, colours, sizes and the like.

use super::measures::bare_length;
use super::operators::barred;
use super::writer::{Writer, Written};
use proofpress_markup::tex::{Fault, Lexeme, Token, Tokens};

const SIZES: [(&str, u8); 11] = [
    ("tiny", 50),
    ("sixptsize", 60),
    ("scriptsize", 70),
    ("footnotesize", 80),
    ("small", 90),
    ("normalsize", 100),
    ("large", 120),
    ("Large", 144),
    ("LARGE", 173),
    ("huge", 207),
    ("Huge", 249),
];

/// Commands whose look is a class of the style sheet.
const CLASSES: [(&str, &str); 7] = [
    ("boxed", "boxed"),
    ("angl", "actuarial"),
    ("phase", "phasor"),
    ("mathreflectbox", "reflected"),
    ("mathllap", "lap lap-left"),
    ("mathclap", "lap lap-centre"),
    ("mathrlap", "lap"),
];

impl Writer<'_, '_> {
    /// Writes mathematics that holds no line break of its own.
    pub fn math(&mut self, mut input: Tokens) -> Written {
        while let Some(token) = input.pop() {
            match &token.kind {
                Lexeme::Char('{') => self.group(&token, input.group(&token)?)?,
                Lexeme::Command(_) => self.command(&token, &mut input)?,
                _ => self.token(&token),
            }
        }
        Ok(())
    }

    fn command(&mut self, command: &Token, input: &mut Tokens) -> Written {
        let name = command.name();
        if let Some((_, class)) = CLASSES.iter().find(|(known, _)| *known == name) {
            return self.wrap(
                command,
                format!(" class=\"math-{class}\""),
                input.argument(command)?,
            );
        }
        if let Some((_, size)) = SIZES.iter().find(|(known, _)| *known == name) {
            return self.declare(command, format!(" style=\"font-size:{size}%\""));
        }
        match name {
            _ if super::text::STYLES.contains(&name) => {
                self.text(command, input.argument(command)?)?
            }
            "begin" => self.environment(command, input)?,
            "left" => self.fenced(command, input)?,
            "eqref" | "ref" => self.reference(command, input)?,
            "color" => self.colour(command, input)?,
            "textcolor" => {
                self.put("{");
                self.colour(command, input)?;
                self.group(command, input.argument(command)?)?;
                self.put("}");
            }
            "colorbox" | "fcolorbox" | "raisebox" | "rule" => self.boxed(command, input)?,
            "operatorname" | "mathop" => self.operator(command, input)?,
            "Set" | "set" | "Braket" => barred(command, input)?,
            "href" | "url" => self.link(command, input)?,
            "verb" => self.verbatim(command, input)?,
            "char" => self.character(command, input)?,
            "smash" => drop(input.optional()),
            "mathchoice" => {
                let choices = [(); 4].map(|()| input.argument(command));
                let choices = choices.into_iter().collect::<Result<Vec<_>, _>>()?;
                self.group(command, choices[usize::from(!self.display)].clone())?;
            }
            "above" => {
                let thickness = bare_length(command, input)?;
                self.put_for(
                    command,
                    if thickness.starts_with("0pt") {
                        "\\atop "
                    } else {
                        "\\over "
                    },
                );
            }
            "hspace" | "kern" | "hskip" | "mkern" | "mskip" => {
                input.eat('*');
                let length = bare_length(command, input)?;
                let space = if length.ends_with("mu") {
                    "mspace"
                } else {
                    "hspace"
                };
                self.put_for(command, &format!("\\{space}{{{length}}}"));
            }
            _ => {
                self.token(command);
                if name
                    .to_ascii_lowercase()
                    .trim_end_matches(['l', 'r', 'm', 'g'])
                    == "bi"
                    || matches!(name, "right" | "middle")
                {
                    self.delimiter(input);
                }
            }
        }
        Ok(())
    }

    /// Writes MathML of our own.
    pub fn insert(&mut self, command: &Token, mathml: String) {
        let letters = self.stand_in(["<mtext>", "</mtext>"], mathml);
        self.put_for(command, &format!("{{\\text{{{letters}}}}}"));
    }

    fn fenced(&mut self, left: &Token, input: &mut Tokens) -> Written {
        self.token(left);
        self.delimiter(input);
        let mut depth = 0;
        let (inside, right) = input.until(|token| {
            depth += isize::from(token.name() == "left") - isize::from(token.name() == "right");
            depth < 0
        });
        self.nested(left, |writer| writer.lines(inside))?;
        right.map_or(Ok(()), |right| self.command(&right, input))
    }

    fn delimiter(&mut self, input: &mut Tokens) {
        input.skip_spaces();
        let Some(token) = input.peek().filter(|token| token.braces() == 0).cloned() else {
            return;
        };
        input.pop();
        match token.name() {
            name if name == "lt" || token.is('<') => self.put_for(&token, "\\langle "),
            name if name == "gt" || token.is('>') => self.put_for(&token, "\\rangle "),
            _ => self.token(&token),
        }
    }

    /// The MathML of a formula within this one.
    pub fn apart(&mut self, at: &Token, tokens: Tokens) -> Result<String, Fault> {
        let mut writer = self.inner();
        writer.group(at, tokens)?;
        writer.finish()
    }
}
