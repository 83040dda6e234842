//! Runs pandoc, and turns its tree of a document into Markdown that holds every word of the text.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::shown;
use serde_json::Value as Json;

/// Runs it in the folder of `file`, which is where a document's other files are sought.
pub fn run(file: &Path, arguments: &[&OsStr]) -> Result<Vec<u8>, Diagnostic> {
    let folder = super::folder_of(file);
    let done = Command::new("pandoc")
        .args(arguments)
        .current_dir(folder)
        .output()
        .map_err(|error| {
            let error = Diagnostic::error(format!(
                "{} needs pandoc, which cannot be run: {error}",
                shown(file)
            ));
            error
                .hint("install it from https://pandoc.org/installing.html, and put it on your path")
        })?;
    if !done.status.success() {
        let why = String::from_utf8_lossy(&done.stderr);
        return Err(Diagnostic::error(format!(
            "pandoc failed on {}: {}",
            shown(file),
            why.trim()
        )));
    }
    Ok(done.stdout)
}

/// `changes` is what to do with tracked changes: `accept` or `reject`. Either leaves comments out.
pub fn read(file: &Path, changes: &str) -> Result<String, Diagnostic> {
    let whole = std::path::absolute(file).map_err(|error| Diagnostic::io("read", file, &error))?;
    let arguments = [
        "--to=json".as_ref(),
        "--track-changes".as_ref(),
        changes.as_ref(),
        whole.as_os_str(),
    ];
    let tree: Json = serde_json::from_slice(&run(file, &arguments)?)
        .map_err(|error| Diagnostic::io("read", file, &error.into()))?;
    let mut writer = Writer::default();
    for key in ["title", "subtitle", "abstract"] {
        writer.write(&tree["meta"][key]);
        writer.end_block();
    }
    writer.write(&tree["blocks"]);
    Ok(writer.text + &writer.notes)
}

/// Text as Markdown that means nothing but itself.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| {
        "\\`*_[]<>|#~^&$"
            .contains(c)
            .then_some('\\')
            .into_iter()
            .chain([c])
    };
    text.chars().flat_map(escape).collect()
}

#[derive(Default)]
struct Writer {
    text: String,
    notes: String,
}

impl Writer {
    /// A kind of node that is not named here gives the text that it holds, so a newer pandoc's lose none.
    fn write(&mut self, node: &Json) {
        if let Json::Array(nodes) = node {
            return nodes.iter().for_each(|node| self.write(node));
        }
        let Some(kind) = node["t"].as_str() else {
            return;
        };
        let content = &node["c"];
        let string = |json: &Json| json.as_str().unwrap_or_default().to_owned();
        match kind {
            "Str" | "MetaString" => {
                // What starts a line could be taken for a list's mark.
                let text = escaped(&string(content));
                let starts_line = self.text.is_empty() || self.text.ends_with('\n');
                let mark = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
                let is_mark = starts_line && ["-", "+", ".", ")"].contains(&&text[mark..]);
                self.text.extend([
                    &text[..mark],
                    if is_mark { "\\" } else { "" },
                    &text[mark..],
                ]);
            }
            "Space" | "SoftBreak" | "LineBreak" => self.text.push(' '),
            "Code" => self.code(&string(&content[1])),
            "Math" => self.formula(&string(&content[1])),
            "Quoted" => self.between("\"", &content[1], "\""),
            "Superscript" => self.between("<sup>", content, "</sup>"),
            "Subscript" => self.between("<sub>", content, "</sub>"),
            // Before pandoc 3 this is where a figure has its caption.
            "Image" if string(&content[2][1]).starts_with("fig:") => self.write(&content[1]),
            "Image" | "CodeBlock" | "RawBlock" | "RawInline" => {}
            "Header" => {
                let level = content[0].as_u64().unwrap_or(1).clamp(1, 6) as usize;
                self.between(&format!("{} ", "#".repeat(level)), &content[2], "\n\n");
            }
            "Note" => {
                let note = self.apart(content);
                self.notes.extend([&note, "\n\n"]);
            }
            "Table" => self.table(content),
            "Para" | "Plain" => self.between("", content, "\n\n"),
            "LineBlock" => items(content).for_each(|line| self.between("", line, "\n\n")),
            "DefinitionList" => items(content).for_each(|item| {
                self.between("", &item[0], "\n\n");
                self.write(&item[1]);
            }),
            _ => self.write(content),
        }
    }

    fn between(&mut self, before: &str, content: &Json, after: &str) {
        self.text.push_str(before);
        self.write(content);
        self.text.push_str(after);
    }

    fn end_block(&mut self) {
        self.text.push_str("\n\n");
    }

    fn apart(&mut self, content: &Json) -> String {
        let text = std::mem::take(&mut self.text);
        self.write(content);
        std::mem::replace(&mut self.text, text)
    }

    fn code(&mut self, code: &str) {
        let code = code.replace(['`', '|', '\n'], " ");
        if !code.trim().is_empty() {
            let gap = if self.text.ends_with('`') { " " } else { "" };
            self.text.extend([gap, "`", code.trim(), "`"]);
        }
    }

    /// As on a page, a lone digit in a formula claims nothing. The rest is code, so that only its numbers are audited.
    fn formula(&mut self, tex: &str) {
        let mut done = 0;
        for token in proofpress_core::numerals::tokens(tex, 0..tex.len()) {
            let (numeral, after) = (&tex[token.range.clone()], &tex[token.range.end..]);
            if numeral.starts_with(char::is_numeric)
                && (numeral.len() > 1 || after.starts_with("\\%"))
            {
                self.code(&tex[done..token.range.start]);
                let percent = if after.starts_with("\\%") { "%" } else { "" };
                self.text.extend([" ", numeral, percent, " "]);
                done = token.range.end + 2 * percent.len();
            }
        }
        self.code(&tex[done..]);
    }

    /// Its parts are attributes, a caption, columns, a head, bodies and a foot.
    fn table(&mut self, table: &Json) {
        self.write(&table[1][1]);
        let bodies = items(&table[4]).flat_map(|body| items(&body[2]).chain(items(&body[3])));
        let width = items(&table[2]).count();
        for (at, row) in items(&table[3][1])
            .chain(bodies)
            .chain(items(&table[5][1]))
            .enumerate()
        {
            for cell in items(&row[1]) {
                let text = self.apart(&cell[4]).replace("|\n", "\n").replace('\n', " ");
                let spanned = cell[3].as_u64().unwrap_or(1).saturating_sub(1) as usize;
                self.text
                    .extend(["| ", text.trim(), " ", &"| ".repeat(spanned)]);
            }
            if at == 0 {
                self.text.extend(["|\n", &"|-".repeat(width)]);
            }
            self.text.push_str("|\n");
        }
        self.end_block();
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}
