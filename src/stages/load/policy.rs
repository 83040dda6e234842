//! The settings that a page may override.

use std::sync::Arc;

use super::Citations;
use super::works::CitationStyle;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_core::quantity::is_amount_sign;
use proofpress_markup::tree::{Fields, Node, Text};

/// How one file is read and audited.
#[derive(Debug, Clone)]
pub struct Policy {
    pub math: bool,
    pub smart_punctuation: bool,
    /// Without it, `[@key]` is text.
    pub citations: Option<Citations>,
    /// Boxed, since every page has a policy.
    pub citation_style: Option<Box<CitationStyle>>,
    /// Another generator's directives only warn.
    pub imported: bool,
    /// `{{ site.… }}` and `{{ page.… }}` are among them.
    pub liquid: bool,
    pub locale: Arc<Locale>,
    pub terms: Arc<[String]>,
    pub numbers: Level,
    pub links: Level,
    /// For numerals in code.
    pub code: Level,
    /// For words that their figures contradict.
    pub wording: Level,
    /// For dates and years in prose.
    pub dates: Level,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Level {
    #[default]
    Error,
    Warn,
    Off,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            math: false,
            smart_punctuation: false,
            citations: None,
            citation_style: None,
            imported: false,
            liquid: false,
            locale: Arc::default(),
            terms: Arc::default(),
            numbers: Level::Error,
            links: Level::Error,
            code: Level::Off,
            wording: Level::Error,
            dates: Level::Error,
        }
    }
}

impl Policy {
    /// This policy with the keys that a file sets.
    pub(super) fn overridden(&self, fields: &mut Fields) -> Self {
        let mut policy = self.with_writing(fields);
        fields.get("audit", |node| {
            let level = |node: &Node| {
                node.choice(&[
                    ("error", Level::Error),
                    ("warn", Level::Warn),
                    ("off", Level::Off),
                ])
            };
            let mut audit = Fields::of(node);
            policy.numbers = audit.get("numbers", level).unwrap_or(self.numbers);
            policy.links = audit.get("links", level).unwrap_or(self.links);
            policy.code = audit.get("code", level).unwrap_or(self.code);
            policy.wording = audit.get("wording", level).unwrap_or(self.wording);
            policy.dates = audit.get("dates", level).unwrap_or(self.dates);
            audit.finish().or(())
        });
        policy
    }

    /// The same, without leave to relax the audit.
    pub(super) fn with_writing(&self, fields: &mut Fields) -> Self {
        Self {
            math: fields.get("math", Node::bool).unwrap_or(self.math),
            smart_punctuation: fields
                .get("smart_punctuation", Node::bool)
                .unwrap_or(self.smart_punctuation),
            citations: fields.get("citations", citations).or(self.citations),
            citation_style: (fields.get("citation_style", Node::text))
                .map(|name| Box::new(name.into()))
                .or_else(|| self.citation_style.clone()),
            terms: fields.get("terms", terms).map_or_else(
                || self.terms.clone(),
                |own| self.terms.iter().cloned().chain(own).collect(),
            ),
            locale: locale(&self.locale, fields),
            ..*self
        }
    }
}

impl Level {
    /// The problem as this level reports it, if it does.
    pub fn apply(self, problem: Diagnostic) -> Option<Diagnostic> {
        match self {
            Self::Error => Some(problem),
            Self::Warn => Some(problem.warning()),
            Self::Off => None,
        }
    }
}

fn locale(inherited: &Arc<Locale>, fields: &mut Fields) -> Arc<Locale> {
    let language = fields.get("language", Node::text);
    let [group, decimal, currency] =
        ["group_mark", "decimal_mark", "currency"].map(|key| fields.get(key, symbol));
    if language.is_none()
        && [&group, &decimal, &currency]
            .iter()
            .all(|mark| mark.is_none())
    {
        return inherited.clone();
    }
    let (base, known) = language.as_ref().map_or_else(
        || (Locale::clone(inherited), true),
        |tag| super::language::locale_of(&tag.text.replace('_', "-")),
    );
    if let Some(tag) = language.filter(|_| !known && decimal.is_none()) {
        let error = tag.span.error(format!(
            "proofpress does not know how `{}` writes numbers",
            tag.text
        ));
        fields.problems.push(error.hint(
            "use a tag such as \"en\" or \"de-CH\", or also set `decimal_mark` and `group_mark`",
        ));
    }
    let (group, decimal) = (
        group.unwrap_or(base.group.clone()),
        decimal.unwrap_or(base.decimal.clone()),
    );
    Arc::new(Locale {
        group,
        decimal,
        currency: currency.unwrap_or(inherited.currency.clone()),
        ..base
    })
}

fn citations(node: &Node) -> Result<Citations, Diagnostic> {
    node.choice(&[
        ("numeric", Citations::Numeric),
        ("author-year", Citations::AuthorYear),
    ])
}

fn symbol(node: &Node) -> Result<String, Diagnostic> {
    let Text { text, span } = node.text()?;
    if text.contains(char::is_numeric) {
        Err(span.error("a symbol may hold no digit"))
    } else {
        Ok(text)
    }
}

fn terms(node: &Node) -> Result<Vec<String>, Diagnostic> {
    let term = |term: Text| {
        if term
            .text
            .chars()
            .all(|c| c.is_numeric() || "*.,+-− ".contains(c) || is_amount_sign(c))
            && !term.text.trim_matches(['-', '*']).contains('-')
        {
            let error = term
                .span
                .error(format!("`{}` is a bare number, not a name", term.text));
            return Err(error.hint("a term is a whole name, such as \"Python 3.*\"; mark a lone number with [..]{literal=\"why\"}"));
        }
        Ok(term.text.trim().to_owned())
    };
    node.texts()?.into_iter().map(term).collect()
}
