//! The numbers of a document's figures, tables and equations, and the references to them.

use std::collections::BTreeMap;

use super::{Hole, Reader};
use crate::common::marks;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::Span;
use proofpress_markup::html;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    Figure,
    Table,
    Equation,
}

/// How a reference prints.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `2`, with no element round it.
    Bare,
    /// `Figure 2`, likewise.
    Unlinked,
    /// `Figure 2`, as a link.
    Named,
}

#[derive(Default)]
pub struct Numbering {
    /// The start of every id in the document.
    pub prefix: String,
    counts: [usize; 3],
    targets: BTreeMap<String, Target>,
    references: Vec<Reference>,
}

struct Target {
    counted: Counted,
    shown: String,
    span: Span,
}

struct Reference {
    hole: usize,
    id: String,
    span: Span,
    style: Style,
}

impl Counted {
    const ALL: [Self; 3] = [Self::Figure, Self::Table, Self::Equation];

    /// What an id names, going by how it starts.
    pub fn of(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|counted| id.starts_with(counted.start()))
    }

    pub fn start(self) -> &'static str {
        ["fig-", "tbl-", "eq-"][self as usize]
    }

    fn word(self, language: &str) -> &'static str {
        let language = language.split('-').next().unwrap_or_default();
        let words = match &*language.to_ascii_lowercase() {
            "da" => ["Figur", "Tabel", "Ligning"],
            "de" => ["Abbildung", "Tabelle", "Gleichung"],
            "es" => ["Figura", "Tabla", "Ecuación"],
            "fr" => ["Figure", "Tableau", "Équation"],
            "it" => ["Figura", "Tabella", "Equazione"],
            "ja" => ["図", "表", "式"],
            "nb" | "no" => ["Figur", "Tabell", "Ligning"],
            "nl" => ["Figuur", "Tabel", "Vergelijking"],
            "pl" => ["Rysunek", "Tabela", "Równanie"],
            "pt" => ["Figura", "Tabela", "Equação"],
            "ru" => ["Рисунок", "Таблица", "Уравнение"],
            "sv" => ["Figur", "Tabell", "Ekvation"],
            "zh" => ["图", "表", "公式"],
            _ => ["Figure", "Table", "Equation"],
        };
        words[self as usize]
    }

    /// Such as `Figure 2`.
    pub fn label(self, shown: &str, language: &str) -> String {
        format!("{} {shown}", self.word(language))
    }
}

impl Numbering {
    pub fn next(&mut self, counted: Counted) -> usize {
        self.counts[counted as usize] += 1;
        self.counts[counted as usize]
    }

    /// Lets references to `id` print `shown`, which is plain text.
    pub fn name(
        &mut self,
        id: &str,
        counted: Counted,
        shown: String,
        span: &Span,
    ) -> Result<(), Diagnostic> {
        if let Some(first) = self.targets.get(id) {
            return Err(span
                .error(format!("the id `{id}` is used twice on this page"))
                .related(&first.span, "first used here")
                .hint("rename one, so that references can tell them apart"));
        }
        let span = span.clone();
        let target = Target {
            counted,
            shown,
            span,
        };
        self.targets.insert(id.into(), target);
        Ok(())
    }

    /// The `id` attribute of what was named `id`, escaped.
    pub fn anchor(&self, id: &str) -> String {
        html::escape(&[&self.prefix, id].concat())
    }

    fn write(&self, reference: &Reference, language: &str) -> Result<Hole, Diagnostic> {
        let Reference { id, span, .. } = reference;
        let target = self.targets.get(id).ok_or_else(|| self.unknown(id, span))?;
        let text = match reference.style {
            Style::Bare => target.shown.clone(),
            _ => target.counted.label(&target.shown, language),
        };
        let mut markup = html::escape(&text);
        if reference.style == Style::Named {
            let anchor = self.anchor(id);
            markup = format!("<a class=\"reference\" href=\"#{anchor}\">{markup}</a>");
        }
        Ok(Hole::Written {
            html: marks::generated(&markup),
            text: marks::generated(&text),
        })
    }

    fn unknown(&self, id: &str, span: &Span) -> Diagnostic {
        let hint = match Counted::of(id) {
            Some(Counted::Figure) => {
                format!(
                    "write `id: {id}` in a chart, or ![caption](picture){{#{id}}} as a paragraph"
                )
            }
            Some(Counted::Table) => format!("write `id: {id}` in a table block"),
            Some(Counted::Equation) => format!("write {{#{id}}} after the formula's closing $$"),
            None => format!("write \\label{{{id}}} in a numbered equation"),
        };
        let error = span
            .error(format!("nothing on this page has the id `{id}`"))
            .suggest(id, self.targets.keys())
            .hint(hint);
        // On a page that numbers nothing, `@eq-club` may well be somebody's handle.
        if self.targets.is_empty() && span.text().starts_with('@') {
            error.hint("to print it as it is, write \\@").warning()
        } else {
            error
        }
    }
}

impl Reader<'_> {
    /// A hole for the number of `id`, which may be named later in the document.
    pub(super) fn reference(&mut self, id: &str, span: &Span, style: Style) -> String {
        self.numbering.references.push(Reference {
            hole: self.holes.len(),
            id: id.into(),
            span: span.clone(),
            style,
        });
        // What is printed if there is no such id.
        let text = marks::generated(span.text());
        let html = html::escape(&text);
        self.hole(Hole::Written { html, text })
    }

    pub(super) fn write_references(&mut self) {
        for reference in &self.numbering.references {
            let written = self.numbering.write(reference, &self.policy.locale.tag);
            if let Some(hole) = self.problems.take(written) {
                self.holes[reference.hole] = hole;
            }
        }
    }
}
