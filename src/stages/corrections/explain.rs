//! Matches the `figures` of a new entry with the passages that read differently.

use super::difference::{Difference, Differing};
use crate::common::stored;
use crate::common::words::holds;
use crate::stages::load::{Correction, Quotation};
use proofpress_core::diagnostic::{Diagnostic, Problems};

/// Enough of a hash to tell one draft from the next.
const FINGERPRINT_DIGITS: usize = 12;

/// Gives the entry at `at` the figures that it quotes, and reports what it quotes that is not so.
///
/// With `rest`, it is the turn of the item that stands for all the passages that no other names.
pub fn explain(
    at: usize,
    entry: &Correction,
    rest: bool,
    differences: &mut [Difference],
) -> Problems {
    let is_rest = |it: &&Quotation| it.fingerprint.is_some() && it.page.is_none();
    let mut problems = Problems::default();
    for quotation in entry.figures.iter().filter(|it| is_rest(it) == rest) {
        let mut found: Vec<&mut Difference> = differences.iter_mut().collect();
        if rest {
            let left = fingerprint(found.iter().flat_map(|it| it.unexplained()));
            found.retain(|_| quotation.fingerprint.as_ref() == Some(&left));
        } else {
            found.retain(|it| quotes(quotation, entry.withheld, at, it));
        }
        // Its page may have been renamed since.
        let on_page = |it: &&mut Difference| quotation.page.as_ref() == Some(&it.passage.page);
        if found.iter().any(on_page) {
            found.retain(on_page);
        }
        problems.extend(found.is_empty().then(|| stale(quotation)));
        for figure in found.into_iter().flat_map(|it| &mut it.figures) {
            figure.explained_by.get_or_insert(at);
        }
    }
    problems
}

/// Of those that have surely moved, if there are any, since the others may be confirmed away.
pub fn fingerprint<'a>(figures: impl Iterator<Item = &'a Differing> + Clone) -> String {
    let any_sure = figures.clone().any(|it| it.sure);
    let moved = figures.filter(|it| it.sure == any_sure);
    let mut moved: Vec<_> = moved
        .map(|it| [&it.moved.row, &it.old.text, &it.moved.now])
        .collect();
    moved.sort_unstable();
    stored::fingerprint(moved.into_iter().flatten())[..FINGERPRINT_DIGITS].into()
}

/// The new sentence may have been reworded since, so long as its figures stand.
fn quotes(quotation: &Quotation, withheld: bool, at: usize, difference: &Difference) -> bool {
    let Difference {
        passage, figures, ..
    } = difference;
    let mut free = figures
        .iter()
        .filter(|it| it.explained_by.is_none_or(|by| by == at));
    match (&quotation.fingerprint, &quotation.now) {
        _ if free.clone().next().is_none() => false,
        (Some(typed), _) => *typed == fingerprint(free),
        (None, Some(now)) => {
            quotation
                .was
                .as_ref()
                .map_or(withheld, |was| *was == passage.was)
                && passage.table.is_none()
                && (*now == passage.now || free.all(|it| holds(now, &it.moved.now)))
        }
        (None, None) => false,
    }
}

fn stale(quotation: &Quotation) -> Diagnostic {
    (quotation.span)
        .error("this is not how the page has changed since it was published")
        .hint("`proofpress correct` brings the entry up to date, and keeps your words")
}
