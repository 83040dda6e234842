//! What a sheet shows and calamine does not tell: hidden lines, merged cells, superscripts and formulas with no result.

use std::collections::{HashMap, HashSet};
use std::error::Error;
use std::io::{BufReader, Read, Seek};
use std::ops::Range;

use proofpress_core::limits;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::options::column_number;

type Outcome<T> = Result<T, Box<dyn Error>>;
/// A line, from 1, and a column, from 0.
pub type Place = (usize, usize);
/// The lines and the columns of a merged cell.
pub type Merged = (Range<usize>, Range<usize>);

#[derive(Default)]
pub struct Parts {
    pub hidden_lines: Vec<usize>,
    pub hidden_columns: Vec<usize>,
    pub merged: Vec<Merged>,
    /// The texts that had the mark of a note, without it.
    pub unmarked: HashMap<Place, String>,
    pub unworked: HashSet<Place>,
}

/// An element as it ends, with its own text.
struct Element<'a> {
    name: &'a str,
    start: &'a BytesStart<'static>,
    text: &'a str,
}

/// The runs of one string, as their elements end.
#[derive(Default)]
struct Runs {
    text: String,
    run: String,
    raised: bool,
    any_raised: bool,
}

pub fn read<R: Read + Seek>(archive: &mut ZipArchive<R>, sheet: &str) -> Outcome<Parts> {
    let mut book = "xl/workbook.xml".to_owned();
    each(archive, "_rels/.rels", &mut |it| {
        if it
            .get("Type")
            .is_some_and(|kind| kind.ends_with("/officeDocument"))
        {
            book = it
                .get("Target")
                .unwrap_or_default()
                .trim_start_matches('/')
                .into();
        }
    })?;
    let (mut id, mut recalculates) = (None, false);
    each(archive, &book, &mut |it| match it.name {
        "sheet" if it.get("name").as_deref() == Some(sheet) => id = it.get("id"),
        "calcPr" => recalculates = it.is("fullCalcOnLoad"),
        _ => {}
    })?;
    let (folder, name) = book.split_at(book.rfind('/').map_or(0, |slash| slash + 1));
    let mut target = String::new();
    each(archive, &format!("{folder}_rels/{name}.rels"), &mut |it| {
        if id.is_some() && it.get("Id") == id {
            target = it.get("Target").unwrap_or_default();
        }
    })?;
    let (mut strings, mut runs) = (Vec::new(), Runs::default());
    each(
        archive,
        &format!("{folder}sharedStrings.xml"),
        &mut |it| match it.name {
            "si" => strings.push(runs.finish()),
            _ => runs.add(&it),
        },
    )?;
    let path = (target.strip_prefix('/').map(String::from)).unwrap_or(format!("{folder}{target}"));
    of_sheet(archive, &path, &strings, recalculates)
}

fn of_sheet<R: Read + Seek>(
    archive: &mut ZipArchive<R>,
    path: &str,
    strings: &[Option<String>],
    recalculates: bool,
) -> Outcome<Parts> {
    let (mut parts, mut runs) = (Parts::default(), Runs::default());
    // What a row's cells hold is kept until it ends, since only it may know their line.
    let (mut line, mut column, mut in_row) = (0, 0, Vec::new());
    let (mut value, mut has_formula) = (String::new(), false);
    each(archive, path, &mut |it| match it.name {
        "v" => value = it.text.into(),
        "f" => has_formula = true,
        "c" => {
            let place = it.get("r").and_then(|name| place(&name));
            column = place.map_or(column, |(_, column)| column);
            let (kind, value) = (it.get("t"), std::mem::take(&mut value));
            let shared = || strings.get(value.parse::<usize>().ok()?)?.clone();
            let unmarked = runs
                .finish()
                .or_else(|| shared().filter(|_| kind.as_deref() == Some("s")));
            // A program that cannot work a formula out saves nothing, or saves 0 and asks the spreadsheet to.
            let is_empty =
                value.is_empty() && !matches!(kind.as_deref(), Some("str" | "inlineStr"));
            if std::mem::take(&mut has_formula) && (is_empty || (recalculates && value == "0")) {
                in_row.push((column, None));
            } else if unmarked.is_some() {
                in_row.push((column, unmarked));
            }
            column += 1;
        }
        "row" => {
            (line, column) = (it.number("r").unwrap_or(line + 1), 0);
            parts.hidden_lines.extend(it.is("hidden").then_some(line));
            for (column, unmarked) in in_row.drain(..) {
                match unmarked {
                    Some(text) => drop(parts.unmarked.insert((line, column), text)),
                    None => drop(parts.unworked.insert((line, column))),
                }
            }
        }
        "col" if it.is("hidden") && parts.hidden_columns.len() < limits::TABLE_COLUMNS => {
            let [first, last] = ["min", "max"].map(|end| it.number(end).unwrap_or(0));
            let columns = first.saturating_sub(1)..last.min(limits::TABLE_COLUMNS);
            parts.hidden_columns.extend(columns);
        }
        "mergeCell" => parts.merged.extend(it.get("ref").and_then(|ends| {
            let (first, last) = ends.split_once(':')?;
            let (first, last) = (place(first)?, place(last)?);
            Some((first.0..last.0 + 1, first.1..last.1 + 1))
        })),
        _ => runs.add(&it),
    })?;
    Ok(parts)
}

/// Of a name such as `B7`.
fn place(name: &str) -> Option<Place> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    Some((
        digits.parse::<u32>().ok()? as usize,
        column_number(letters)?,
    ))
}

/// Visits the elements of a part as they end. A part that is not there has none.
fn each<R: Read + Seek>(
    archive: &mut ZipArchive<R>,
    path: &str,
    visit: &mut dyn FnMut(Element),
) -> Outcome<()> {
    let is_it = |at: &usize| {
        archive
            .name_for_index(*at)
            .and_then(Result::ok)
            .is_some_and(|it| it.replace('\\', "/").eq_ignore_ascii_case(path))
    };
    let Some(at) = (0..archive.len()).find(is_it) else {
        return Ok(());
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_index(at)?));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut open, mut text) = (Vec::new(), Vec::new(), String::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(_) if open.len() > limits::NESTING => {
                return Err("it is nested too deeply".into());
            }
            Event::Start(start) => {
                open.push(start.into_owned());
                text.clear();
            }
            Event::Text(part) => text += &part.xml10_content(),
            Event::GeneralRef(name) => {
                text += &quick_xml::escape::unescape(&format!("&{};", name.as_ref()))?
            }
            Event::End(_) => {
                let start = &open.pop().ok_or("an element ends that never began")?;
                let (name, text) = (start.local_name().into_inner(), &text);
                visit(Element { name, start, text });
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

impl Element<'_> {
    fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.start.attributes();
        let found = (attributes.with_checks(false).flatten())
            .find(|it| it.key.local_name().into_inner() == name)?;
        Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
    }

    fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse::<u32>().ok().map(|it| it as usize)
    }

    fn is(&self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }
}

impl Runs {
    fn add(&mut self, element: &Element) {
        match element.name {
            "vertAlign" => self.raised = element.get("val").as_deref() == Some("superscript"),
            "t" => self.run = element.text.replace("_x000D_", ""),
            "r" if std::mem::take(&mut self.raised) => {
                self.any_raised = true;
                self.text += &raised(&self.text, &self.run);
            }
            "r" => self.text += &self.run,
            _ => {}
        }
    }

    /// The text, if it had a superscript.
    fn finish(&mut self) -> Option<String> {
        let Self {
            text, any_raised, ..
        } = std::mem::take(self);
        Some(text).filter(|text| any_raised && !text.trim().is_empty())
    }
}

/// What stays of a superscript: nothing, unless it is a power or ends an ordinal.
fn raised(before: &str, run: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let word = before
        .rsplit(|c: char| !c.is_alphanumeric() && !".,".contains(c))
        .next();
    let power = || {
        run.chars()
            .map(|c| c.to_digit(10).map_or(c, |it| DIGITS[it as usize]))
            .collect()
    };
    match (word.unwrap_or_default(), run.trim()) {
        ("m" | "km" | "cm" | "mm" | "ft" | "mi", "2" | "3") => power(),
        ("10" | "x10", digits) if digits.parse::<i8>().is_ok() => power(),
        (_, "st" | "nd" | "rd" | "th") => run.into(),
        _ if run.ends_with(' ') => " ".into(),
        _ => String::new(),
    }
}
