//! Lengths and colours, from TeX into CSS.

use proofpress_markup::tex::{Fault, Lexeme, Token, Tokens};

/// A length in braces, or bare as in `\kern-1.5em`.
pub fn bare_length(command: &Token, input: &mut Tokens) -> Result<String, Fault> {
    input.skip_spaces();
    if input.peek().is_some_and(|token| token.is('{')) {
        return Ok(input.argument(command)?.spelling().replace(' ', ""));
    }
    let mut length = String::new();
    while length.chars().filter(char::is_ascii_alphabetic).count() < 2 {
        match input.pop().map(|token| token.kind) {
            Some(Lexeme::Char(c)) => length.push(c),
            Some(Lexeme::Space) => {}
            _ => {
                return Err(command.fault(format!(
                    "`\\{}` needs a length, such as 1em",
                    command.name()
                )));
            }
        }
    }
    Ok(length)
}

/// A length in ems, of which TeX has ten points.
pub fn ems(length: &str) -> Option<f64> {
    let (number, unit) = length.split_at(length.find(|c: char| c.is_ascii_alphabetic())?);
    let size = match unit {
        "em" => 1.0,
        "ex" => 0.431,
        "mu" => 1.0 / 18.0,
        "pt" | "bp" | "px" => 0.1,
        "pc" => 1.2,
        "mm" => 0.2845,
        "cm" => 2.845,
        "in" => 7.227,
        _ => return None,
    };
    Some(number.trim().parse::<f64>().ok()? * size)
}

pub fn css_length(command: &Token, length: &str) -> Result<String, Fault> {
    let ems = ems(length)
        .ok_or_else(|| command.fault(format!("`{length}` is not a length, such as 1em")))?;
    Ok(format!("{ems:.3}em"))
}

pub fn css_colour(command: &Token, name: &str) -> Result<String, Fault> {
    let digits = name.trim_start_matches('#');
    if [3, 4, 6, 8].contains(&digits.len()) && digits.chars().all(|c| c.is_ascii_hexdigit()) {
        Ok(format!("#{digits}"))
    } else if !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic()) {
        Ok(name.into())
    } else {
        Err(command
            .fault(format!("`{name}` is not a colour"))
            .hint("give a name, or digits as in #1a2b3c"))
    }
}
