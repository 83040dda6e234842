//! Holds a site to its corrections: guards stay true, and no published figure moves unannounced.

mod accepted;
mod changes;
mod corrected;
mod difference;
pub mod entry;
mod explain;
mod figures;
mod formulas;
mod guards;
pub mod handmade;
mod history;
mod ledger;
mod next;
mod pages;
mod pairing;
mod records;
mod withheld;

pub use difference::Difference;
pub use history::{PASSAGE, connect, connect_page};
pub use ledger::{Ledger, Link, Quoted, Status, new_entries};
pub use next::next_lock;

use crate::stages::load::Site;
use crate::stages::load::lock::{self, Lock};
use crate::stages::resolve::Resolved;
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::{Diagnostic, Problems};

/// How a build treats what has changed since the lock was written.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tolerance {
    /// All of it only warns, as in a preview.
    pub lenient: bool,
    /// The author has confirmed what the build cannot tell.
    pub confirmed: bool,
}

pub fn bind(
    site: &Site,
    verified: &Verified,
    resolved: &Resolved,
    Tolerance { lenient, confirmed }: Tolerance,
    problems: &mut Problems,
) -> Ledger {
    let (mut ledger, mut unsettled) = (Ledger::default(), Problems::default());
    ledger.statuses = vec![Status::default(); site.corrections.len()];
    match &site.lock {
        Some(lock) => {
            ledger.comparison = pairing::compare(lock, site, verified, resolved);
            problems.extend(accepted::hold(site, lock, &mut ledger));
            unsettled.extend(explain(site, lock, verified, &mut ledger));
            let differences = &mut ledger.comparison.differences;
            if confirmed {
                differences.iter_mut().for_each(Difference::confirm);
            }
            unsettled.extend(difference::problems(site, differences));
        }
        None => unsettled.extend(lost_lock(site).filter(|_| !confirmed)),
    }
    unsettled.extend(new_entries(site).filter_map(|(_, it)| entry::lacks_reason(it)));
    let soften = |it: Diagnostic| if lenient { it.warning() } else { it };
    problems.extend(unsettled.into_iter().map(soften));
    records::add(site, &mut ledger);
    for (entry, status) in site.corrections.iter().zip(&mut ledger.statuses) {
        corrected::add(site, verified, resolved, entry, status, problems);
    }
    problems.extend(withheld::redact(site, resolved, &mut ledger));
    guards::check(site, verified, &mut ledger.statuses, problems);
    ledger.media = handmade::check(site, resolved, &ledger, lenient, problems);
    ledger
}

/// Shares the differences out among the new entries, and reports what those say that is not so.
fn explain(site: &Site, lock: &Lock, verified: &Verified, ledger: &mut Ledger) -> Problems {
    let (differences, mut problems) = (&mut ledger.comparison.differences, Problems::default());
    for (at, entry) in new_entries(site) {
        problems.extend(changes::explain(at, entry, lock, verified, differences));
    }
    for rest in [false, true] {
        for (at, entry) in new_entries(site) {
            let stale = explain::explain(at, entry, rest, differences);
            ledger.statuses[at].stale |= !stale.is_empty();
            problems.extend(stale);
        }
    }
    problems
}

/// Only a site that had a lock has entries that say which figures moved.
fn lost_lock(site: &Site) -> Option<Diagnostic> {
    let entry = site.corrections.iter().rfind(|it| it.follows_a_lock())?;
    let message = format!(
        "{} is gone, though this entry shows that the site had a lock",
        lock::FILE
    );
    Some(entry.span().error(message).hint(
        "restore it from version control; if it is lost for good, `proofpress accept --confirm` starts another from today's figures",
    ))
}
