//! Limits on input, far above real use, so that a mistake gets a quick refusal.

const MIB: u64 = 1 << 20;

/// Bytes in a page, a layout or a settings file.
pub const TEXT_BYTES: u64 = 32 * MIB;
/// Bytes in a table's file.
pub const TABLE_BYTES: u64 = 1024 * MIB;
/// Cells in a table, each of which takes nine bytes while it is read.
pub const TABLE_CELLS: usize = 200_000_000;
/// Rows in a table.
pub const TABLE_ROWS: usize = 50_000_000;
/// Columns in a table: as many as a spreadsheet has.
pub const TABLE_COLUMNS: usize = 16_384;
/// Bytes in one row of a table.
pub const ROW_BYTES: u64 = 32 * MIB;
/// Bytes in any other data file, in the lock, or on a verifier's standard output.
pub const DATA_BYTES: u64 = 64 * MIB;
/// Bytes of memory, as estimated, that the values of one JSON text may take.
pub const JSON_MEMORY: usize = 1536 << 20;
/// Values and tables in a TOML file, as its punctuation counts them.
pub const TOML_VALUES: usize = 2_000_000;
/// Depth of Markdown, expressions, settings and data.
pub const NESTING: usize = 100;
/// Bytes in one value or attribute block.
pub const EXPRESSION_BYTES: usize = 2_000;
/// Bytes between the brackets of a span.
pub const SPAN_BYTES: usize = 10_000;
/// Bytes in one formula.
pub const FORMULA_BYTES: usize = 10_000;
/// Digits in an integer.
pub const INTEGER_DIGITS: usize = 100_000;
/// Digits above or below the line of a fraction.
pub const FRACTION_DIGITS: usize = 5_000;
/// A thread's stack. Parsers of data, expressions and formulas recurse, within [`NESTING`].
pub const STACK_BYTES: usize = 64 << 20;

/// A limit in bytes, for a message.
pub fn size(bytes: u64) -> String {
    format!("{} MiB", bytes / MIB)
}
