//! A passage whose figures read differently, and the errors that say so.

use std::sync::Arc;

use indexmap::IndexMap;

use super::pages::row_of;
use crate::common::ClaimKind;
use crate::common::document::DocumentId;
use crate::common::words::brief;
use crate::stages::load::Site;
use crate::stages::load::lock::log::{MovedFigure, MovedPassage};
use crate::stages::load::lock::pages::Figure;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::locale::Locale;
use proofpress_core::source::Span;

/// How many of a table's cells, or of a template's pages, an error lists.
const LISTED: usize = 3;

/// A sentence, a table or the like. With no figures, it is a table that has only lost or gained rows.
#[derive(Clone)]
pub struct Difference {
    pub document: DocumentId,
    /// Without its figures.
    pub passage: MovedPassage,
    pub figures: Vec<Differing>,
}

#[derive(Clone)]
pub struct Differing {
    pub moved: MovedFigure,
    /// Otherwise the new figure may have replaced the old one, and the author can confirm that it has not.
    pub sure: bool,
    pub old: Figure,
    /// How the old one was written.
    pub locale: Arc<Locale>,
    /// A formula for today's that stands alone.
    pub name: String,
    pub span: Span,
    /// By its place among the site's corrections.
    pub explained_by: Option<usize>,
}

/// A page's row, and the figures of one passage there that share an error.
type OnPage<'a> = (&'a str, &'a MovedPassage, Vec<&'a Differing>);

/// An error for each unexplained figure of a sentence, and for each table. The pages of one template share theirs.
pub fn problems(site: &Site, differences: &[Difference]) -> Vec<Diagnostic> {
    let mut places = IndexMap::<_, Vec<OnPage>>::new();
    for (at, difference) in differences.iter().enumerate() {
        let (passage, row) = (&difference.passage, row_of(site, difference.document));
        let errors: Vec<Vec<_>> = match passage.table {
            None => difference.unexplained().map(|it| vec![it]).collect(),
            Some(_) => {
                let (sure, unsure) = difference.unexplained().partition(|it| it.sure);
                vec![sure, unsure]
            }
        };
        for (number, figures) in errors.into_iter().enumerate().filter(|it| !it.1.is_empty()) {
            let Differing { span, sure, .. } = figures[0];
            let alone = row.is_empty().then_some((at, number));
            let place = (&span.source.path, span.range.start, sure, alone);
            places
                .entry(place)
                .or_default()
                .push((row, passage, figures));
        }
    }
    places.values().map(|pages| problem(pages)).collect()
}

fn problem(pages: &[OnPage]) -> Diagnostic {
    let (row, passage, figures) = &pages[0];
    let (first, many) = (figures[0], figures.len() > 1);
    let verb = match (first.sure, many) {
        (true, false) => "has moved",
        (true, true) => "have moved",
        (false, _) => "may have moved",
    };
    let mut hints = Vec::new();
    let message = match &passage.table {
        None => {
            let name = match first.old.kind {
                ClaimKind::Computed if !first.name.is_empty() && first.sure => {
                    format!(" `{}`", brief(&first.name))
                }
                _ => String::new(),
            };
            let was = || format!("readers have read “{}”", passage.was);
            hints.extend((first.moved.edited || !first.sure).then(was));
            format!("the published figure{name} {verb} {}", first.movement())
        }
        Some(tally) => {
            hints.extend(figures.iter().take(LISTED).map(|it| it.in_cell()));
            match many {
                true => format!(
                    "{} published figures {verb} in this {}",
                    figures.len(),
                    tally.kind
                ),
                false => format!("a published figure {verb} in this {}", tally.kind),
            }
        }
    };
    if !row.is_empty() {
        let example = |(row, _, figures): &OnPage| format!("`{row}` ({})", figures[0].in_cell());
        let rows: Vec<_> = pages.iter().take(LISTED).map(example).collect();
        hints.push(match pages.len() {
            1 => format!("this is on the page for {}", rows[0]),
            count => format!(
                "this is on {count} pages, such as those for {}",
                rows.join(", ")
            ),
        });
    }
    hints.push(match (first.sure, first.moved.edited) {
        (true, true) => "`proofpress correct` drafts the correction that this needs",
        (true, false) => "`proofpress correct` drafts a correction; for new data, run `proofpress accept --update \"what is new\"`",
        (false, true) => "if what readers read was wrong, run `proofpress correct`; if it was right, `proofpress accept --confirm`",
        (false, false) => "if what readers read was wrong, run `proofpress correct`; for new data, `proofpress accept --update \"what is new\"`; otherwise `proofpress accept --confirm`",
    }.into());
    hints
        .into_iter()
        .fold(first.span.error(message), Diagnostic::hint)
}

impl Difference {
    pub fn place(&self) -> (DocumentId, Option<usize>) {
        let first = self.figures.first();
        (self.document, first.map(|it| it.span.range.start))
    }

    /// Drops the figures that only may have moved, unless an entry was written for their sake.
    pub fn confirm(&mut self) {
        let any_sure = self.figures.iter().any(|it| it.sure);
        self.figures
            .retain(|it| it.sure || it.explained_by.is_some() && !any_sure);
    }

    pub fn unexplained(&self) -> impl Iterator<Item = &Differing> + Clone {
        self.figures.iter().filter(|it| it.explained_by.is_none())
    }
}

impl Differing {
    fn movement(&self) -> String {
        match &self.moved {
            MovedFigure { points: true, .. } => {
                "its points are not those that were published".into()
            }
            MovedFigure { was, now, .. } => format!("from {} to {}", brief(was), brief(now)),
        }
    }

    fn in_cell(&self) -> String {
        let place = [&*self.moved.row, &self.moved.column];
        let place: Vec<_> = place.into_iter().filter(|it| !it.is_empty()).collect();
        let colon = if place.is_empty() { "" } else { ": " };
        format!("{}{colon}{}", place.join(", "), self.movement())
    }
}
