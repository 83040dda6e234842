//! Boxes, colours, links and characters that are given as typed.

use super::measures::{css_colour, css_length};
use super::writer::{Writer, Written, convert};
use crate::common::marks;
use proofpress_markup::html;
use proofpress_markup::tex::{Lexeme, Token, Tokens};

impl Writer<'_, '_> {
    /// Writes a group that has these attributes.
    pub fn wrap(&mut self, command: &Token, attributes: String, inside: Tokens) -> Written {
        self.put("{");
        self.declare(command, attributes)?;
        // A second row keeps its spacing, however the first is laid out.
        self.declare(command, String::new())?;
        self.group(command, inside)?;
        self.put("}");
        Ok(())
    }

    pub fn colour(&mut self, command: &Token, input: &mut Tokens) -> Written {
        let model = input
            .optional()
            .map(|model| format!("[{}]", model.spelling()));
        let name = input.argument(command)?.spelling();
        let typed = format!("\\color{}{{{name}}}", model.as_deref().unwrap_or(""));
        if model.is_some() || convert(&typed, false).is_ok() {
            self.put_for(command, &typed);
            return Ok(());
        }
        self.declare(
            command,
            format!(" style=\"color:{}\"", css_colour(command, &name)?),
        )
    }

    pub fn boxed(&mut self, command: &Token, input: &mut Tokens) -> Written {
        let lift = input
            .optional()
            .map_or(Ok("0".into()), |lift| css_length(command, &lift.spelling()))?;
        let mut next = || input.argument(command).map(|argument| argument.spelling());
        let style = match command.name() {
            "colorbox" => format!(
                "padding:0.3em;background:{}",
                css_colour(command, &next()?)?
            ),
            "fcolorbox" => format!(
                "padding:0.3em;border:1px solid {};background:{}",
                css_colour(command, &next()?)?,
                css_colour(command, &next()?)?
            ),
            "raisebox" => format!(
                "position:relative;bottom:{}",
                css_length(command, &next()?)?
            ),
            _ => {
                let (width, height) = (
                    css_length(command, &next()?)?,
                    css_length(command, &next()?)?,
                );
                let rule = format!(
                    "<mspace width=\"{width}\" height=\"{height}\" style=\"position:relative;bottom:{lift};background:currentColor\"/>"
                );
                self.insert(command, rule);
                return Ok(());
            }
        };
        let inside =
            Tokens::read(r"\text{#1}", false).substitute(&[input.argument(command)?], command);
        self.wrap(command, format!(" style=\"{style}\""), inside)
    }

    pub fn link(&mut self, command: &Token, input: &mut Tokens) -> Written {
        let address = input.argument(command)?.spelling().replace('\\', "");
        if html::is_active(&address) {
            return Err(command.fault("following this address could run code"));
        }
        let address = html::escape(&address);
        let text = match command.name() {
            "url" => address.clone(),
            _ => self.apart(command, input.argument(command)?)?,
        };
        self.insert(
            command,
            format!("<mtext><a href=\"{address}\">{text}</a></mtext>"),
        );
        Ok(())
    }

    pub fn verbatim(&mut self, command: &Token, input: &mut Tokens) -> Written {
        input.eat('*');
        let edge = input.pop().map(|edge| edge.kind);
        let (inside, end) = input.until(|token| Some(&token.kind) == edge.as_ref());
        end.ok_or_else(|| command.fault("this `\\verb` is never closed"))?;
        self.insert(
            command,
            format!(
                "<mtext><code>{}</code></mtext>",
                html::escape(&inside.spelling())
            ),
        );
        Ok(())
    }

    pub fn character(&mut self, command: &Token, input: &mut Tokens) -> Written {
        let radix = if input.eat('"') {
            16
        } else if input.eat('\'') {
            8
        } else {
            10
        };
        let mut digits = String::new();
        while let Some(&Lexeme::Char(digit)) = input.peek().map(|token| &token.kind)
            && digit.is_digit(radix)
        {
            digits.push(digit);
            input.pop();
        }
        let found = u32::from_str_radix(&digits, radix)
            .ok()
            .and_then(char::from_u32)
            .map(String::from);
        let found =
            found.filter(|text| marks::find(text).is_none() && !text.contains(char::is_control));
        let found =
            found.ok_or_else(|| command.fault("`\\char` needs the number of a character"))?;
        self.insert(command, format!("<mtext>{}</mtext>", html::escape(&found)));
        Ok(())
    }
}
