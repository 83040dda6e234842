//! Macros: `\newcommand`, `\def`, `\let` and their kin.

use std::collections::BTreeMap;

use super::{Fault, Lexeme, Token, Tokens};

/// How many tokens the macros of one text may give.
const BUDGET: usize = 50_000;

#[derive(Debug, Clone, Default)]
pub struct Macros<'a> {
    own: BTreeMap<String, Macro>,
    /// Those that hold unless one of our own has the name.
    inherited: Option<&'a Macros<'a>>,
}

#[derive(Debug, Clone, Default)]
struct Macro {
    /// For each argument, the token that ends it, if it is not simply a group.
    parameters: Vec<Option<Lexeme>>,
    /// What must stand between the name and the first argument.
    opening: Vec<Lexeme>,
    /// The first argument when none is given in square brackets.
    default: Option<Tokens>,
    body: Tokens,
}

impl<'a> Macros<'a> {
    pub fn inheriting(inherited: &'a Macros<'a>) -> Self {
        Self {
            own: BTreeMap::new(),
            inherited: Some(inherited),
        }
    }

    /// Learns the definitions in `input`, and gives the rest with every macro replaced.
    pub fn expand(&mut self, mut input: Tokens) -> Result<Tokens, Fault> {
        let (mut out, mut spent) = (Tokens::default(), 0);
        while let Some(token) = input.pop() {
            if let Some(found) = self.get(token.name()).filter(|_| !token.fixed) {
                let expansion = found.call(&token, &mut input)?;
                spent += expansion.0.len() + 1;
                if spent > BUDGET {
                    let fault = token.fault(format!(
                        "the macro `\\{}` expands without end",
                        token.name()
                    ));
                    return Err(
                        fault.hint("a macro may not use itself; keep an old meaning with \\let")
                    );
                }
                input.prepend(expansion);
            } else if !self.define(&token, &mut input)? {
                out.push(token);
            }
        }
        Ok(out)
    }

    fn get(&self, name: &str) -> Option<&Macro> {
        self.own.get(name).or_else(|| self.inherited?.get(name))
    }

    /// Whether `command` starts a definition, which is then taken from `input`.
    fn define(&mut self, command: &Token, input: &mut Tokens) -> Result<bool, Fault> {
        let read = match command.name() {
            "global" | "long" => return Ok(true),
            "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand" => {
                Self::latex
            }
            "DeclareMathOperator" => Self::operator,
            "def" | "gdef" => Self::plain,
            "edef" | "xdef" => Self::expanded,
            "let" => Self::alias,
            _ => return Ok(false),
        };
        let starred = input.eat('*');
        let named = input.argument(command)?;
        let Some(name) = named.iter().map(Token::name).find(|name| !name.is_empty()) else {
            return Err(command.fault(format!(
                "`\\{}` needs a name that starts with a backslash",
                command.name()
            )));
        };
        let found = read(self, command, starred, input)?;
        if command.name() != "providecommand" || self.get(name).is_none() {
            self.own.insert(name.into(), found);
        }
        Ok(true)
    }

    fn latex(&self, command: &Token, _: bool, input: &mut Tokens) -> Result<Macro, Fault> {
        let count = match input.optional().map(|count| count.spelling().parse()) {
            None => 0,
            Some(Ok(count @ 0..=9usize)) => count,
            Some(_) => return Err(command.fault("a macro takes from 0 to 9 arguments")),
        };
        Ok(Macro {
            parameters: vec![None; count],
            opening: Vec::new(),
            default: input.optional(),
            body: input.argument(command)?,
        })
    }

    fn operator(&self, command: &Token, starred: bool, input: &mut Tokens) -> Result<Macro, Fault> {
        let form = if starred {
            r"\operatorname*{#1}"
        } else {
            r"\operatorname{#1}"
        };
        let body = Tokens::read(form, false).substitute(&[input.argument(command)?], command);
        Ok(Macro {
            body,
            ..Macro::default()
        })
    }

    fn plain(&self, command: &Token, _: bool, input: &mut Tokens) -> Result<Macro, Fault> {
        let mut found = Macro::default();
        while let Some(token) = input.pop() {
            if token.is('{') {
                found.body = input.group(&token)?;
                return Ok(found);
            }
            match found.parameters.last_mut() {
                _ if token.is('#') => {
                    input.pop();
                    found.parameters.push(None);
                }
                None => found.opening.push(token.kind),
                Some(end @ None) => *end = Some(token.kind),
                Some(_) => return Err(token.fault("only one symbol may end a macro's argument")),
            }
        }
        Err(command.fault("this definition has no body in braces"))
    }

    /// A body that keeps today's meaning of the macros in it.
    fn expanded(&self, command: &Token, starred: bool, input: &mut Tokens) -> Result<Macro, Fault> {
        let mut found = self.plain(command, starred, input)?;
        for token in std::mem::take(&mut found.body).0 {
            match self
                .get(token.name())
                .filter(|inner| inner.parameters.is_empty())
            {
                Some(inner) => found.body.0.extend(inner.body.iter().cloned()),
                None => found.body.push(token),
            }
            if found.body.0.len() > BUDGET {
                return Err(command.fault("this macro is too long"));
            }
        }
        Ok(found)
    }

    fn alias(&self, command: &Token, _: bool, input: &mut Tokens) -> Result<Macro, Fault> {
        input.eat('=');
        input.skip_spaces();
        let token = input
            .pop()
            .ok_or_else(|| command.fault("`\\let` needs a meaning to give"))?;
        Ok(self.get(token.name()).cloned().unwrap_or_else(|| Macro {
            body: Tokens(
                [Token {
                    fixed: true,
                    ..token
                }]
                .into(),
            ),
            ..Macro::default()
        }))
    }
}

impl Macro {
    fn call(&self, call: &Token, input: &mut Tokens) -> Result<Tokens, Fault> {
        let unlike = || call.fault(format!("`\\{}` is not used as it was defined", call.name()));
        if !self
            .opening
            .iter()
            .all(|kind| input.pop().is_some_and(|token| token.kind == *kind))
        {
            return Err(unlike());
        }
        let mut arguments = Vec::new();
        for end in &self.parameters {
            arguments.push(match (end, &self.default) {
                (_, Some(default)) if arguments.is_empty() => input
                    .optional()
                    .unwrap_or_else(|| default.substitute(&[], call)),
                (None, _) => input.argument(call)?,
                (Some(end), _) => match input.until(|token| token.kind == *end) {
                    (argument, Some(_)) => argument,
                    _ => return Err(unlike()),
                },
            });
        }
        let longest = arguments
            .iter()
            .map(|argument| argument.0.len())
            .max()
            .unwrap_or(0);
        if longest * self.body.iter().filter(|token| token.is('#')).count() > BUDGET {
            return Err(call.fault(format!("the macro `\\{}` gives too much", call.name())));
        }
        Ok(self.body.substitute(&arguments, call))
    }
}
