//! When two names are one: those of columns, and those in cells.

use crate::diagnostic::Diagnostic;
use crate::light;

/// The column of this name; or failing that, of this name in other letter case or spacing; or the one that also answers to it.
/// It is an error, with no place of its own, when several fit.
pub fn find_column<'a>(
    columns: impl Iterator<Item = (&'a str, &'a [String])> + Clone,
    name: &str,
    path: &str,
) -> Result<Option<usize>, Diagnostic> {
    let first_two = |fits: &dyn Fn(&str, &[String]) -> bool| {
        let mut fitting = columns
            .clone()
            .enumerate()
            .filter(|(_, (own, others))| fits(own, others));
        Some((fitting.next()?, fitting.next()))
    };
    let loose = |name: &str| light::lower(name).replace(char::is_whitespace, "");
    let found = first_two(&|own, _| own == name).or_else(|| {
        let name = loose(name);
        first_two(&|own, _| loose(own) == name)
            .or_else(|| first_two(&|_, others| others.iter().any(|it| loose(it) == name)))
    });
    let Some(((first, (a, _)), Some((second, (b, _))))) = found else {
        return Ok(found.map(|((only, _), _)| only));
    };
    let error = Diagnostic::error(message!(
        "`{name}` is ambiguous: it names both column {} and column {} of {path}",
        first + 1,
        second + 1
    ));
    Err(match a == b {
        true => error.hint("give each column its own name in the file; if a row above or below tells them apart, list both under `header_line`"),
        false => error.hint(message!("write the whole name, as in `{a}` or `{b}`")),
    })
}

/// The same text for names that differ only in case, spacing, width, or punctuation between words.
pub fn folded(name: &str) -> String {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    };
    let name: String = name.trim().chars().map(narrow).collect();
    // In a short code or a symbol, such as `mW`, case has a meaning. As tests, `TRUE` and `true` are one anyway.
    let is_truth = ["true", "false"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(&name));
    if is_truth || (name.chars().filter(|c| c.is_alphabetic()).count() < 3 && name.is_ascii()) {
        return name;
    }
    let lower = light::lower(name.trim_end_matches('.'));
    let is_gap = |c: char| c.is_whitespace() || ".,'’-‐–".contains(c);
    let (mut folded, mut gap) = (String::new(), String::new());
    for letter in lower.chars() {
        if is_gap(letter) {
            gap.push(letter);
            continue;
        }
        // Between digits, as in `1-4` and `1.4`, it has a meaning too.
        if letter.is_numeric() && !folded.ends_with(char::is_alphabetic) {
            folded.extend(gap.chars().filter(|c| !c.is_whitespace() || gap.len() == 1));
        }
        gap.clear();
        folded.push(letter);
    }
    folded + &gap
}
