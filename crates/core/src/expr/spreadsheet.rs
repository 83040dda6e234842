//! Hints for authors who write as they would in a spreadsheet: their own formula in our spelling.

use super::lex::string;
use super::{Expr, Formula, Node, ROW};
use crate::table::Table;
use crate::value::{Number, Value, child_name, is_name_char};

/// The call that a formula such as `=SUM(B2:B9)` is read as, so that its error can name the author's columns.
pub(super) const SHEET: &str = "=";

/// Those that take the same arguments here.
#[rustfmt::skip]
const FUNCTIONS: [(&str, &str); 27] = [
    ("SUM", "sum"), ("AVERAGE", "mean"), ("AVG", "mean"), ("MEAN", "mean"), ("MEDIAN", "median"), ("MIN", "min"), ("MAX", "max"),
    ("STDEV", "sd"), ("PERCENTILE", "quantile"), ("CORREL", "cor"), ("PEARSON", "cor"), ("RANK", "rank"), ("UNIQUE", "distinct"),
    ("ROWS", "len"), ("ABS", "abs"), ("SQRT", "sqrt"), ("ROUND", "round"), ("INT", "floor"), ("LN", "ln"), ("LOG10", "log10"),
    ("EXP", "exp"), ("IF", "if"), ("AND", "all"), ("OR", "any"), ("YEAR", "year"), ("MONTH", "month"), ("LOWER", "lower"),
];

/// A cell such as `B2`, or with no line a whole column.
#[derive(Clone, Copy)]
struct Reference {
    column: usize,
    line: Option<usize>,
}

/// Whether it starts with `=`, or holds a range of cells.
pub(super) fn is_formula(text: &str) -> bool {
    let mut ranges = false;
    if text.contains(':') {
        rewritten(text, &mut |rest| {
            ranges |= range(rest).is_some_and(|(_, to, _)| to.is_some());
            None
        });
    }
    ranges || text.trim_start().starts_with('=')
}

/// With our operators and quotation marks.
pub(super) fn respelt(text: &str) -> String {
    let straight = text.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
    #[rustfmt::skip]
    const SIGNS: [(&str, &str); 14] = [
        ("==", "=="), ("=>", "=>"), ("!=", "!="), ("<=", "<="), (">=", ">="), ("<>", "!="), ("=", "=="), (";", ","),
        ("≠", "!="), ("≤", "<="), ("≥", ">="), ("×", "*"), (".S(", "("), (".INC(", "("),
    ];
    rewritten(&straight, &mut |rest| {
        let (theirs, ours) = SIGNS.iter().find(|(theirs, _)| rest.starts_with(theirs))?;
        Some((ours.to_string(), theirs.len()))
    })
}

/// A whole formula, with the cells that it names taken from this table. Nothing unless it has them all.
pub(super) fn translated(text: &str, table: Option<(&str, &Table)>) -> Option<String> {
    let mut whole = true;
    let text = rewritten(&respelt(text.trim().trim_start_matches('=')), &mut |rest| {
        let (from, to, length) = range(rest)?;
        let name = table.and_then(|(name, table)| cells(name, table, from, to));
        whole &= name.is_some();
        Some((name?, length))
    });
    let formula = Formula::of_name(&text).ok().filter(|_| whole)?;
    let Expr { range, .. } = &formula.expression;
    Some(
        [
            &text[..range.start],
            &call(&formula.expression, &text)?,
            &text[range.end..],
        ]
        .concat(),
    )
}

/// The name of a column that was typed with its spaces or signs, as in `row.Median rent`, if an error at `at` is within one.
pub(super) fn column_in_brackets(text: &str, at: usize) -> Option<String> {
    let dot = text[..text.ceil_char_boundary(at + 1)].rfind('.')?;
    let (before, after) = (&text[..dot], &text[dot + 1..]);
    let (mut open, mut end) = (0, after.len());
    for (place, letter) in after.char_indices() {
        open += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        if open < 0 || (open == 0 && "=<>!+*/,|".contains(letter)) {
            end = place;
            break;
        }
    }
    let name = [" - ", " and ", " or "]
        .iter()
        .fold(&after[..end], |name, sign| {
            name.split(sign).next().unwrap_or(name)
        });
    let whole = before.rsplit(|letter| !is_name_char(letter)).next()?;
    let ends_well = name
        .trim_end()
        .ends_with(|letter| is_name_char(letter) || ")]%`\"'".contains(letter));
    let is_name = ends_well && whole.starts_with(char::is_alphabetic) && at <= dot + name.len();
    is_name.then(|| child_name(whole, name.trim().trim_matches(['`', '[', ']', '"', '\''])))
}

/// Replaces what `replace` knows at the start of the rest, outside strings and names.
fn rewritten(text: &str, replace: &mut dyn FnMut(&str) -> Option<(String, usize)>) -> String {
    let (mut out, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let word = || {
            rest[first.len_utf8()..]
                .find(|letter| !is_name_char(letter))
                .map_or(rest.len(), |end| end + first.len_utf8())
        };
        let copied = match string(rest) {
            Some((_, length)) => length,
            None if is_name_char(first) || first == '.' => word(),
            None => first.len_utf8(),
        };
        let (piece, length) = replace(rest).unwrap_or_else(|| (rest[..copied].into(), copied));
        out += &piece;
        rest = &rest[length..];
    }
    out
}

/// `B2`, `$B$2:$B$9` or `B:B` at the start of the text, and its length.
fn range(text: &str) -> Option<(Reference, Option<Reference>, usize)> {
    let (from, rest) = reference(text)?;
    let (to, rest) = rest
        .strip_prefix(':')
        .and_then(reference)
        .map_or((None, rest), |(to, rest)| (Some(to), rest));
    let ends = !rest.starts_with(|letter| is_name_char(letter) || "(.[".contains(letter));
    (ends && (to.is_some() || from.line.is_some())).then_some((from, to, text.len() - rest.len()))
}

fn reference(text: &str) -> Option<(Reference, &str)> {
    let text = text.trim_start_matches('$');
    let letters = text.bytes().take(3).take_while(u8::is_ascii_uppercase);
    let (count, column) = letters.fold((0, 0), |(count, column), letter| {
        (count + 1, column * 26 + usize::from(letter - b'@'))
    });
    let digits = text[count..].trim_start_matches('$');
    let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    Some((
        Reference {
            column: column.checked_sub(1)?,
            line: digits[..digits.len() - rest.len()].parse().ok(),
        },
        rest,
    ))
}

fn cells(name: &str, table: &Table, from: Reference, to: Option<Reference>) -> Option<String> {
    let column = &table.columns.get(from.column)?.name;
    let before = |line: usize| {
        (0..table.len())
            .take_while(|&row| table.line(row) < line)
            .count()
    };
    let Some(to) = to else {
        let row = Some(before(from.line?))
            .filter(|&row| row < table.len() && Some(table.line(row)) == from.line)?;
        let row = table
            .key(row)
            .map_or(format!("{name}[{row}]"), |key| child_name(name, key));
        return Some(child_name(&row, column));
    };
    let (start, end) = (
        from.line.map_or(0, before),
        to.line.map_or(table.len(), |line| before(line + 1)),
    );
    let rows = match (start, end) {
        _ if to.column != from.column => return None,
        (0, _) if end == table.len() => name.into(),
        (0, _) => format!("{name}.first({end})"),
        _ => return None,
    };
    Some(child_name(&rows, column))
}

/// An expression of `text` with our functions in place of a spreadsheet's.
fn call(expression: &Expr, text: &str) -> Option<String> {
    let Node::Call(name, arguments) = &expression.kind else {
        return spliced(expression, text);
    };
    if super::eval::signature(name).is_some() {
        return spliced(expression, text);
    }
    let parts: Vec<String> = arguments
        .iter()
        .map(|it| call(it, text))
        .collect::<Option<_>>()?;
    let (name, ours) = (name.to_uppercase(), |theirs: &str| {
        Some(FUNCTIONS.iter().find(|it| it.0 == theirs)?.1)
    });
    let tested = |tests: &[String]| -> Option<String> {
        let (rows, _) = split(tests.first()?)?;
        let test = |pair: &[String]| {
            let (_, column) = split(&pair[0]).filter(|(own, _)| *own == rows)?;
            Some(format!("{ROW}{column} {}", criterion(pair.get(1)?)?))
        };
        let tests: Option<Vec<String>> = tests.chunks(2).map(test).collect();
        Some(format!("{rows}.where({})", tests?.join(" and ")))
    };
    let of = |rows: String, column: &str| Some(rows + split(column)?.1);
    Some(match (&*name, &parts[..]) {
        ("COUNT" | "COUNTA", [list]) => format!("len(known({list}))"),
        ("COUNTIF" | "COUNTIFS", tests) => format!("len({})", tested(tests)?),
        ("SUMIF" | "AVERAGEIF", [column, _, others @ ..]) => {
            let values = of(tested(&parts[..2])?, others.first().unwrap_or(column))?;
            format!("{}({values})", ours(name.strip_suffix("IF")?)?)
        }
        ("SUMIFS" | "AVERAGEIFS" | "MAXIFS" | "MINIFS", [column, tests @ ..]) => {
            format!(
                "{}({})",
                ours(name.strip_suffix("IFS")?)?,
                of(tested(tests)?, column)?
            )
        }
        ("XLOOKUP", [key, keys, column]) => {
            of(tested(&[keys.clone(), key.clone()])? + ".only()", column)?
        }
        ("SUMPRODUCT", [a, b]) => {
            let ((rows, a), (_, b)) = (split(a)?, split(b)?);
            format!("sum({rows}.each({ROW}{a} * {ROW}{b}))")
        }
        _ => format!("{}({})", ours(&name)?, parts.join(", ")),
    })
}

/// Its own text, with that of its parts translated.
fn spliced(expression: &Expr, text: &str) -> Option<String> {
    let (mut out, mut done) = (String::new(), expression.range.start);
    for part in expression.children() {
        out += text.get(done..part.range.start)?;
        out += &call(part, text)?;
        done = part.range.end;
    }
    Some(out + text.get(done..expression.range.end)?)
}

/// `d` and `.sold`.
fn split(column: &str) -> Option<(&str, &str)> {
    let at = if column.ends_with("\"]") {
        column.rfind("[\"")
    } else {
        column.rfind('.')
    };
    Some(column.split_at(at?))
}

/// `">5"` as `> 5`, and `"tea"` as `== "tea"`. Nothing for a wildcard.
fn criterion(typed: &str) -> Option<String> {
    let Some((text, _)) = string(typed) else {
        return Some(format!("== {typed}"));
    };
    let signs = [
        ("<>", "!="),
        (">=", ">="),
        ("<=", "<="),
        (">", ">"),
        ("<", "<"),
        ("=", "=="),
        ("", "=="),
    ];
    let (sign, value) = signs
        .iter()
        .find_map(|(theirs, ours)| Some((ours, text.strip_prefix(theirs)?.trim())))?;
    let value = Number::parse(value).map_or_else(|_| Value::from(value), Value::from);
    (!text.contains(['*', '?'])).then(|| format!("{sign} {}", value.brief()))
}
