//! Operators with limits, and brackets with bars.

use super::writer::{Writer, Written};
use proofpress_markup::tex::{Fault, Lexeme, Token, Tokens};

impl Writer<'_, '_> {
    /// The converter sets limits only on operators that are plain words.
    pub fn operator(&mut self, command: &Token, input: &mut Tokens) -> Written {
        let (starred, is_name) = (input.eat('*'), command.name() == "operatorname");
        let mut body = input.argument(command)?;
        let is_plain = |token: &Token| {
            token.name().len() < 2
                && !token.is('^')
                && !token.is('_')
                && !matches!(token.kind, Lexeme::Hole(_))
        };
        input.skip_spaces();
        let asked = input
            .peek()
            .map(Token::name)
            .filter(|name| name.ends_with("limits"))
            .map(|name| name == "limits");
        if is_name && asked.is_none() && body.iter().all(is_plain) {
            self.put_for(
                command,
                if starred {
                    "\\operatorname*"
                } else {
                    "\\operatorname"
                },
            );
            return self.group(command, body);
        }
        let apply = |form: &str, arguments: &[Tokens]| {
            Tokens::read(form, false).substitute(arguments, command)
        };
        if is_name {
            body = apply(r"\mathrm{#1}", &[body]);
        }
        if asked.is_some() {
            input.pop();
        }
        if asked.unwrap_or(self.display && (starred || !is_name)) {
            for _ in 0..2 {
                input.skip_spaces();
                let form = if input.eat('_') {
                    r"\underset{#1}{#2}"
                } else if input.eat('^') {
                    r"\overset{#1}{#2}"
                } else {
                    break;
                };
                body = apply(form, &[script(command, input)?, body]);
            }
        }
        self.put_for(command, "\\mathop");
        self.group(command, body)
    }
}

/// A subscript or superscript, which may be a command with its argument, as in `_\mathrm{x}`.
fn script(command: &Token, input: &mut Tokens) -> Result<Tokens, Fault> {
    input.skip_spaces();
    let takes_one = input.peek().is_some_and(|token| {
        ["math", "text"]
            .iter()
            .any(|start| token.name().starts_with(start))
    });
    let first = input.argument(command)?;
    if !takes_one {
        return Ok(first);
    }
    Ok(Tokens::read("#1{#2}", false).substitute(&[first, input.argument(command)?], command))
}

/// `\Set{x | y}` and its kin, whose bars grow with their brackets.
pub fn barred(command: &Token, input: &mut Tokens) -> Written {
    let (form, bar, mut left) = match command.name() {
        "set" => (r"{\{\,#1\,\}}", r"\mid", 1),
        "Set" => (r"{\left\{\:#1\:\right\}}", r"\;\middle|\;", 1),
        _ => (
            r"{\left\langle#1\right\rangle}",
            r"\,\middle|\,",
            usize::MAX,
        ),
    };
    let (mut rest, mut inside) = (input.argument(command)?, Tokens::default());
    loop {
        let (part, found) = rest.until(|token| left > 0 && token.is('|'));
        let form = if found.is_some() {
            format!("#1#2{bar}")
        } else {
            "#1#2".into()
        };
        inside = Tokens::read(&form, false).substitute(&[inside, part], command);
        if found.is_none() {
            break;
        }
        left -= 1;
    }
    input.prepend(Tokens::read(form, false).substitute(&[inside], command));
    Ok(())
}
