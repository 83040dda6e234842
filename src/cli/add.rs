//! `add`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::expr::RESERVED;
use proofpress_core::limits;
use proofpress_core::source::{Source, shown};
use proofpress_core::table::{Doubt, quoted};
use toml_edit::{DocumentMut, Item, Table, Value};

use super::console::Report;
use super::{sketch, values};
use crate::stages::load;
use crate::stages::verify::file::{self, Contents};
use proofpress_markup::tree::{Text, from_toml};

const SHOWN_ROWS: usize = 8;
const SHOWN_LINES: usize = 120;

#[derive(Args)]
pub struct Arguments {
    /// A .csv, .tsv, .xlsx, .jsonl, .json or .toml file
    file: PathBuf,
    /// The folder that holds content/
    #[arg(default_value = ".")]
    site: PathBuf,
    /// What formulas will call it [default: from the file's name]
    #[arg(long)]
    name: Option<String>,
    /// The sheet of a workbook
    #[arg(long)]
    sheet: Option<String>,
}

pub fn run(arguments: &Arguments, problems: &mut Problems) -> Option<Report> {
    problems.take(add(arguments)).map(Report::Text)
}

/// Nothing is written until the name and the place are known to be free.
fn add(arguments: &Arguments) -> Result<String, Problems> {
    let site = load::load_settings(&arguments.site)?;
    let (file, is_there) = place_for(&arguments.file, &site.content)?;
    let name = arguments
        .name
        .clone()
        .unwrap_or_else(|| name_for(&arguments.file));
    let verifiers = site
        .settings
        .verifiers
        .iter()
        .map(|it| it.name.text.as_str());
    refuse_name(&name, verifiers)?;
    let settings = site.content.join("site.toml");
    let old = match fs::read_to_string(&settings) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
        read => read.map_err(|error| Diagnostic::io("read", &settings, &error))?,
    };
    let mut verifier = Table::new();
    verifier.insert("file", file.as_str().into());
    verifier.extend(arguments.sheet.iter().map(|sheet| ("sheet", sheet)));
    let read = read(arguments, &name, site.settings.policy.locale.decimal == ",");
    let tables = read.iter().flat_map(|contents| contents.tables.values());
    let likely = likely_settings(tables.flat_map(|table| &table.doubts));
    let new = declared(&old, &name, verifier, &likely)?;
    // A misspelt sheet is the command's mistake. What else cannot be read is for settings to mend.
    let read = match read {
        Err(problems) if arguments.sheet.is_some() => return Err(problems),
        read => read,
    };
    let path = site.content.join(&file);
    if !is_there {
        copy(&arguments.file, &path)?;
    }
    replace(&settings, &new)?;
    let mut out = format!("{} is `{name}` in {}.", shown(&path), shown(&settings));
    let Contents { value, tables, .. } = read.map_err(|problems| {
        let messages = problems
            .into_iter()
            .map(|problem| problem.hint(format!("{out} `proofpress values` reads it again.")));
        messages.collect::<Problems>()
    })?;
    out += "\n\n";
    let listed = values::listed(&name, &value, &tables, SHOWN_ROWS);
    out.extend(listed.split_inclusive('\n').take(SHOWN_LINES));
    if listed.lines().count() > SHOWN_LINES {
        out += "`proofpress values` shows the rest.\n\n";
    }
    if !likely.is_empty() {
        out += &format!(
            "The likely settings stand in {} as comments. Check each, and take away its `#`.\n",
            shown(&settings)
        );
    }
    if let Some((name, table)) = tables.first() {
        out += &format!(
            "A first sentence for a page:\n\n  {}\n",
            sketch::first_sentence(name, table)
        );
    }
    Ok(out)
}

/// Its name under `content`, and whether it is there already.
fn place_for(file: &Path, content: &Path) -> Result<(String, bool), Diagnostic> {
    let failed = |error| Diagnostic::io("read", file, &error);
    let name = file
        .file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default();
    file::check_name(name)?;
    let size = fs::metadata(file).map_err(failed)?;
    if !size.is_file() || size.len() > limits::TABLE_BYTES {
        let limit = limits::size(limits::TABLE_BYTES);
        return Err(Diagnostic::error(format!(
            "{} is not a file of at most {limit}",
            shown(file)
        )));
    }
    let (whole, root) = (
        fs::canonicalize(file).map_err(failed)?,
        fs::canonicalize(content).map_err(failed)?,
    );
    if let Some(within) = whole.strip_prefix(root).ok().and_then(Path::to_str) {
        return Ok((within.replace(std::path::MAIN_SEPARATOR, "/"), true));
    }
    let within = format!("data/{name}");
    let path = content.join(&within);
    let is_there = path.symlink_metadata().is_ok();
    if is_there && fs::read(&path).ok() != Some(fs::read(file).map_err(failed)?) {
        let error = Diagnostic::error(format!("{} already exists, and differs", shown(&path)));
        return Err(error.hint("`add` overwrites nothing: rename your file, or copy it over that one if it is a new edition"));
    }
    Ok((within, is_there))
}

/// The first words of the file's name.
fn name_for(file: &Path) -> String {
    let stem = file
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words = stem
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.starts_with(char::is_alphabetic));
    let name = words.take(2).collect::<Vec<_>>().join("_");
    match name.is_empty() || name == "row" || RESERVED.contains(&name.as_str()) {
        true => "data".into(),
        false => name,
    }
}

fn refuse_name<'a>(name: &str, mut taken: impl Iterator<Item = &'a str>) -> Result<(), Diagnostic> {
    load::check_verifier_name(name)?;
    match taken.any(|other| other == name) {
        true => Err(
            Diagnostic::error(format!("there is a verifier `{name}` already"))
                .hint("give this one another with `--name`"),
        ),
        false => Ok(()),
    }
}

fn read(arguments: &Arguments, name: &str, points_may_group: bool) -> Result<Contents, Problems> {
    let sheet = arguments
        .sheet
        .iter()
        .map(|sheet| format!("sheet = {}", quoted(sheet)));
    let (path, settings) = (
        arguments.file.to_string_lossy(),
        Source::new("--sheet", sheet.collect::<String>()),
    );
    let file = Text {
        text: path.to_string(),
        span: Source::new("FILE", &*path).span(0..path.len()),
    };
    let settings = from_toml(&settings.span(0..settings.text.len()))?;
    file::read(Path::new(""), name, &file, &settings, points_may_group)
}

/// One line for each key, with the lists of several doubts joined.
fn likely_settings<'a>(doubts: impl Iterator<Item = &'a Doubt>) -> Vec<String> {
    let mut all = Table::new();
    for setting in doubts.filter_map(|doubt| doubt.setting.as_ref()?.parse::<DocumentMut>().ok()) {
        for (key, item) in setting.iter() {
            let known = all.entry(key).or_insert_with(|| item.clone());
            let Some((known, more)) = known.as_array_mut().zip(item.as_array()) else {
                continue;
            };
            for value in more {
                let is_same = |other: &Value| {
                    (other.as_str(), other.as_integer()) == (value.as_str(), value.as_integer())
                };
                if !known.iter().any(is_same) {
                    known.push(value.clone());
                }
            }
            known.fmt();
        }
    }
    all.to_string()
        .lines()
        .map(|line| line.replace(char::is_control, " "))
        .collect()
}

/// The settings with one more verifier, and with their comments, their line ends and any byte-order mark as they were.
fn declared(
    old: &str,
    name: &str,
    mut verifier: Table,
    likely: &[String],
) -> Result<String, Diagnostic> {
    let text = old.trim_start_matches('\u{FEFF}');
    let unfit = || {
        Diagnostic::error("the verifier cannot be added to content/site.toml")
            .hint("declare it by hand")
    };
    let mut settings: DocumentMut = text.parse().map_err(|_| unfit())?;
    // A comment at the end belongs to what is above it, and must stay there.
    let ending = settings
        .trailing()
        .as_str()
        .unwrap_or_default()
        .trim_end()
        .to_owned();
    let is_last = |item: &Item| {
        settings
            .iter()
            .last()
            .is_none_or(|(key, _)| key == "verifiers")
            || item.is_none()
    };
    if is_last(settings.get("verifiers").unwrap_or(&Item::None)) && !ending.is_empty() {
        verifier.decor_mut().set_prefix(format!("{ending}\n\n"));
        settings.set_trailing("");
    }
    let verifiers = settings.entry("verifiers").or_insert_with(|| {
        let mut table = Table::new();
        table.set_implicit(true);
        table.into()
    });
    if let Some(last) = verifier
        .iter_mut()
        .last()
        .and_then(|(_, item)| item.as_value_mut())
        .filter(|_| verifiers.is_table())
    {
        last.decor_mut().set_suffix(
            likely
                .iter()
                .map(|line| format!("\n# {line}"))
                .collect::<String>(),
        );
    }
    (verifiers.as_table_like_mut().ok_or_else(unfit)?).insert(name, verifier.into());
    let mut new = settings.to_string();
    if old.contains("\r\n") {
        new = new.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok([&old[..old.len() - text.len()], &new].concat())
}

fn copy(from: &Path, to: &Path) -> Result<(), Diagnostic> {
    let copy = || {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        std::io::copy(&mut File::open(from)?, &mut File::create_new(to)?)
    };
    copy()
        .map(drop)
        .map_err(|error| Diagnostic::io("write", to, &error))
}

/// All at once, so that a failure leaves the old file whole.
fn replace(path: &Path, text: &str) -> Result<(), Diagnostic> {
    let replace = || {
        let Ok(target) = fs::canonicalize(path) else {
            return File::create_new(path)?.write_all(text.as_bytes());
        };
        let mut new = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        new.write_all(text.as_bytes())?;
        new.as_file()
            .set_permissions(fs::metadata(&target)?.permissions())?;
        new.persist(&target).map(drop).map_err(|error| error.error)
    };
    replace().map_err(|error| Diagnostic::io("write", path, &error))
}
