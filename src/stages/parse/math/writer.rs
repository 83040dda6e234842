//! Rewrites a formula in the TeX that the converter knows, and mends the MathML that comes back.

use std::ops::Range;
use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::equations::Numbered;
use crate::common::marks;
use crate::stages::parse::Reader;
use proofpress_core::limits;
use proofpress_core::source::Span;
use proofpress_markup::tex::{Fault, Lexeme, Token, Tokens};

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let config = MathCoreConfig {
        allow_unreliable_rendering: true,
        ..MathCoreConfig::default()
    };
    LatexToMathML::new(config).unwrap_or_default()
});

pub type Written = Result<(), Fault>;

pub struct Writer<'w, 'a> {
    pub reader: &'w mut Reader<'a>,
    /// The whole formula.
    pub place: &'w Span,
    pub display: bool,
    /// A number, tag or label that stands outside the environment which takes it.
    pub outer: Numbered,
    tex: String,
    /// Where the TeX from each offset on was typed.
    places: Vec<(usize, Range<usize>)>,
    /// The converter's MathML for each stand-in, and what replaces it.
    mends: Vec<(String, String)>,
    styles: Vec<String>,
    depth: usize,
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn new(reader: &'w mut Reader<'a>, place: &'w Span, display: bool) -> Self {
        let (outer, tex, places, mends, styles, depth) = Default::default();
        Self {
            reader,
            place,
            display,
            outer,
            tex,
            places,
            mends,
            styles,
            depth,
        }
    }

    /// A writer for a formula within this one.
    pub fn inner(&mut self) -> Writer<'_, 'a> {
        Writer {
            depth: self.depth + 1,
            ..Writer::new(self.reader, self.place, false)
        }
    }

    pub fn put(&mut self, tex: &str) {
        self.tex.push_str(tex);
    }

    /// Writes TeX of our own, whose faults are those of `token`.
    pub fn put_for(&mut self, token: &Token, tex: &str) {
        self.places.push((self.tex.len(), token.at.clone()));
        self.put(tex);
    }

    pub fn token(&mut self, token: &Token) {
        match &token.kind {
            Lexeme::Command(name) => self.put_for(token, &format!("\\{name} ")),
            Lexeme::Char(c) => self.put_for(token, c.encode_utf8(&mut [0; 4])),
            Lexeme::Space => self.put(" "),
            Lexeme::Hole(index) => {
                self.put_for(token, &format!("{{\\text{{{}}}}}", marks::hole(*index)))
            }
        }
    }

    /// Runs `write` one level deeper.
    pub fn nested(&mut self, at: &Token, write: impl FnOnce(&mut Self) -> Written) -> Written {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(beyond_limits(at.at.clone()));
        }
        write(self)?;
        self.depth -= 1;
        Ok(())
    }

    pub fn group(&mut self, at: &Token, inside: Tokens) -> Written {
        self.put_for(at, "{");
        self.nested(at, |writer| writer.lines(inside))?;
        self.put("}");
        Ok(())
    }

    /// Letters to convert in place of `html`. The converter will put them between the two parts of `wrapping`.
    pub fn stand_in(&mut self, wrapping: [&str; 2], html: String) -> String {
        let letters = format!("proofpress{}x", self.mends.len());
        self.mends
            .push(([wrapping[0], &letters, wrapping[1]].concat(), html));
        letters
    }

    /// Gives the rest of the group these attributes. The converter sets only colours, so one stands in for them.
    pub fn declare(&mut self, at: &Token, attributes: String) -> Written {
        let known = self.styles.iter().position(|known| *known == attributes);
        let index = known.unwrap_or(self.styles.len());
        if index > usize::from(u8::MAX) {
            return Err(beyond_limits(at.at.clone()));
        }
        self.styles.extend(known.is_none().then_some(attributes));
        self.put_for(at, &format!("\\color[RGB]{{1,254,{index}}}"));
        Ok(())
    }

    pub fn finish(self) -> Result<String, Fault> {
        let mut mathml = convert(&self.tex, self.display).map_err(|(range, message)| {
            let at = self
                .places
                .partition_point(|(from, _)| *from <= range.start);
            let at = self.places[..at].last().map_or(0..0, |(_, at)| at.clone());
            Fault {
                message,
                at,
                hint: None,
            }
        })?;
        for (index, attributes) in self.styles.iter().enumerate() {
            mathml = mathml.replace(&format!(" style=\"color:#01FE{index:02X};\""), attributes);
        }
        mathml = super::valid::valid(&mathml);
        for (stand_in, html) in &self.mends {
            mathml = mathml.replace(stand_in, html);
        }
        Ok(mathml)
    }
}

pub fn convert(tex: &str, display: bool) -> Result<String, (Range<usize>, String)> {
    let display = if display {
        MathDisplay::Block
    } else {
        MathDisplay::Inline
    };
    match CONVERTER.convert_with_local_state(tex, display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => Err((error.0.clone(), error.error_message())),
    }
}

/// The converter recurses into groups and into the arguments of commands.
pub fn beyond_limits(at: Range<usize>) -> Fault {
    let message = format!(
        "it is beyond the limits of {} bytes and {} nested groups",
        limits::FORMULA_BYTES,
        limits::NESTING
    );
    Fault {
        message,
        at,
        hint: Some("split it"),
    }
}
