//! Each format of file gives rows of cells. None knows what they mean.

pub mod csv;
pub mod json;
mod text;
pub mod workbook;

pub use csv::DELIMITERS;
pub use text::encoding_named;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Tsv,
    Workbook,
    JsonLines,
}

/// Without outer spaces, the padding of fixed-width exports, or the marks that joined files leave.
#[inline]
fn trimmed(cell: &str) -> &str {
    let bytes = cell.as_bytes();
    if bytes.first().is_some_and(u8::is_ascii_graphic)
        && bytes.last().is_some_and(u8::is_ascii_graphic)
    {
        return cell;
    }
    cell.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\0' | '\u{1A}' | '\u{FEFF}' | '\u{200B}')
    })
}

/// How far spaces or dots indent a label, in spaces. One space is more often a slip.
#[inline]
fn depth_of(label: &str) -> usize {
    if label.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return 0;
    }
    let words = label.trim_start_matches([' ', '\u{A0}', '\u{3000}', '.']);
    let indent = label[..label.len() - words.len()].chars();
    let depth = indent
        .map(|c| 1 + usize::from(matches!(c, '.' | '\u{3000}')))
        .sum();
    match depth > 1 && words.contains(char::is_alphabetic) {
        true => depth,
        false => 0,
    }
}
