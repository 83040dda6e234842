//! Words by which a row says that it sums up others.

const TOTALS: [&str; 20] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sub-total",
    "sub total",
    "summe",
    "gesamt",
    "insgesamt",
    "zusammen",
    "totale",
    "totaal",
    "totalt",
    "totaux",
    "yhteensä",
    "razem",
    "итого",
    "всего",
    "合計",
    "合计",
];
/// These are also ordinary words, and names of things that are counted.
const PERHAPS_TOTALS: [&str; 10] = [
    "sum", "all", "overall", "combined", "ensemble", "alle", "tous", "todos", "suma", "both",
];
const MEANS: [&str; 8] = [
    "mean",
    "average",
    "avg",
    "durchschnitt",
    "mittelwert",
    "moyenne",
    "promedio",
    "gemiddelde",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    /// `Total`, or `Total (all towns)`.
    Total,
    /// `Sum`, `All`.
    Perhaps,
    /// `All towns` or `North total`, but also `Total Recall`.
    Phrase,
    Mean,
}

impl Label {
    pub fn of(cell: &str) -> Option<Self> {
        if cell.len() > 80 || !cell.contains(char::is_alphabetic) {
            return None;
        }
        let lower = cell.to_lowercase();
        let bare = lower.trim_matches(|c: char| !c.is_alphabetic());
        let head = bare
            .split(['(', '[', ':', ','])
            .next()
            .unwrap_or_default()
            .trim();
        let (first, last) = (bare.split(' ').next()?, bare.rsplit(' ').next()?);
        if TOTALS.contains(&head) {
            Some(Self::Total)
        } else if PERHAPS_TOTALS.contains(&head) {
            Some(Self::Perhaps)
        } else if MEANS.contains(&head) {
            Some(Self::Mean)
        } else {
            let means_total = |word| TOTALS.contains(&word) || PERHAPS_TOTALS.contains(&word);
            (means_total(first) || means_total(last)).then_some(Self::Phrase)
        }
    }
}
