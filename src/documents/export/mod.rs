//! Writes an audited page as a document, with the claims file by which it is checked when it comes back.

mod chart;
mod claims;
mod markdown;
mod tree;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

use super::text::{Text, is_markdown};
use super::{claims_path, folder_of, pandoc};
use crate::common::stored;
use crate::pipeline::Build;
use crate::stages::load::{Page, beside};
use crate::stages::publish::pixels;
use markdown::{Embeds, Picture, Writer};
use proofpress_markup::html;
use tree::Element;

/// The key of a claims file by which `export` knows that nobody has edited it or its document.
pub const FINGERPRINT: &str = "exported";

/// Gives what its report must add.
pub fn export(
    build: &Build,
    page: &Page,
    out: &Path,
    problems: &mut Problems,
) -> Option<Vec<String>> {
    problems.take(refuse_edited(out))?;
    let scratch =
        problems.take(tempfile::tempdir().map_err(|error| Diagnostic::io("write", out, &error)))?;
    let root = Element::parse(&String::from_utf8_lossy(
        &problems.take(published(build, &page.output))?,
    ));
    let main = ["main", "body"]
        .iter()
        .find_map(|name| root.find(&|it| it.name == *name).pop())
        .unwrap_or(&root);
    let is_markdown = is_markdown(out);
    let mathml: Vec<String> = main
        .find(&|it| it.name == "math")
        .into_iter()
        .map(Element::xml)
        .collect();
    let tex = if is_markdown {
        HashMap::new()
    } else {
        problems.take(as_tex(&mathml, &scratch.path().join("formulas.html")))?
    };

    // Pictures lie in a folder named after the file, until pandoc takes them in.
    let folder = format!(
        "{}-pictures",
        out.file_stem().unwrap_or_default().to_string_lossy()
    );
    let mut pictures: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    let mut picture = |picture: Picture| {
        let (name, bytes) = match picture {
            Picture::Chart(svg) => ("chart.svg".into(), Ok(svg.into_bytes())),
            Picture::File(address) if html::scheme(address).is_some() => return address.to_owned(),
            Picture::File(address) => {
                let path = beside(
                    &page.output,
                    &percent_decode_str(address).decode_utf8_lossy(),
                );
                (
                    path.rsplit('/').next().unwrap_or_default().to_owned(),
                    published(build, &path),
                )
            }
        };
        let (name, bytes) = match name
            .strip_suffix(".svg")
            .filter(|_| !is_markdown || name == "chart.svg")
        {
            Some(stem) => (
                format!("{stem}.png"),
                bytes.and_then(|svg| pixels::png(&String::from_utf8_lossy(&svg))),
            ),
            None => (name, bytes),
        };
        let path = format!("{folder}/{}-{name}", pictures.len() + 1);
        pictures.extend(
            problems
                .take(bytes)
                .map(|bytes| (PathBuf::from(&path), bytes)),
        );
        html::encode_path(&path)
    };
    let link = |address: &str| match (html::scheme(address), &build.site.settings.base_url) {
        (Some(_), _) => Some(address.into()),
        (None, Some(base)) if !address.starts_with('#') => {
            Some(format!("{base}{}", beside(&page.output, address)))
        }
        _ => None,
    };
    let formula = |mathml: &str| tex.get(mathml).map_or(mathml, |tex| tex).replace('\n', " ");
    let mut writer = Writer::new(Embeds {
        for_pandoc: !is_markdown,
        formula: &formula,
        picture: &mut picture,
        link: &link,
    });
    let markdown = writer.page(main);
    let Writer {
        words,
        claims,
        left_out,
        ..
    } = writer;
    let mut notes = Vec::from_iter(
        (left_out > 0)
            .then(|| format!("Drawings that are not charts, and so left out: {left_out}.")),
    );

    let draft = scratch.path().join(out.file_name().unwrap_or_default());
    let bytes = if is_markdown {
        problems
            .take(stored::replace(&draft, markdown.as_bytes()).map(|()| markdown.into_bytes()))?
    } else {
        problems.take(convert(&markdown, &std::mem::take(&mut pictures), &draft))?
    };
    let entries = match Text::read(&draft) {
        Ok(text) => claims::write(build, page, out, text, &words, &claims, problems)?,
        Err(_) => {
            notes.push("pandoc cannot read this format, so the file cannot be checked.".into());
            String::new()
        }
    };
    if problems.has_errors() {
        return None;
    }
    let stamp = format!(
        "{FINGERPRINT} = \"{}\"\n",
        stored::fingerprint([&bytes[..], entries.as_bytes()])
    );
    let files = [
        (out.into(), bytes),
        (claims_path(out), (stamp + &entries).into_bytes()),
    ];
    let pictures = pictures
        .into_iter()
        .map(|(path, bytes)| (folder_of(out).join(path), bytes));
    problems.take(
        pictures
            .chain(files)
            .try_for_each(|(path, bytes)| stored::replace(&path, &bytes)),
    )?;
    Some(notes)
}

fn published(build: &Build, path: &str) -> Result<Vec<u8>, Diagnostic> {
    let content = build
        .audited
        .output
        .get(path)
        .ok_or_else(|| Diagnostic::error(format!("the site has no file {path}")))?;
    content.bytes().map(Vec::from)
}

fn refuse_edited(out: &Path) -> Result<(), Diagnostic> {
    let (document, claims) = (
        std::fs::read(out),
        std::fs::read_to_string(claims_path(out)),
    );
    let is_ours = |document: &[u8], claims: &str| {
        let (stamp, entries) = claims.split_once('\n').unwrap_or_default();
        stamp.contains(&stored::fingerprint([document, entries.as_bytes()]))
    };
    let edited = match (document, claims) {
        (Ok(document), Ok(claims)) if is_ours(&document, &claims) => return Ok(()),
        _ if out.exists() => out.to_owned(),
        // Without its document, an exported claims file holds nobody's work.
        (_, Ok(claims)) if !claims.starts_with(FINGERPRINT) => claims_path(out),
        _ => return Ok(()),
    };
    let error = Diagnostic::error(format!(
        "{} holds work that `export` did not write, and is left as it is",
        shown(&edited)
    ));
    Err(error.hint("export under another name, or move the file away"))
}

/// pandoc reads MathML only from HTML, and a note only from Markdown, so formulas go through it first.
fn as_tex(mathml: &[String], file: &Path) -> Result<HashMap<String, String>, Diagnostic> {
    stored::replace(
        file,
        mathml
            .iter()
            .map(|it| format!("<p>{it}</p>"))
            .collect::<String>()
            .as_bytes(),
    )?;
    let tree = pandoc::run(file, &["--to=json".as_ref(), file.as_os_str()])?;
    let tree: serde_json::Value = serde_json::from_slice(&tree).unwrap_or_default();
    let tex = |(at, mathml): (usize, &String)| {
        let [kind, tex] = [0, 1].map(|part| &tree["blocks"][at]["c"][0]["c"][part]);
        let tex = tex.as_str().ok_or_else(|| {
            Diagnostic::error(format!(
                "pandoc cannot convert the formula “{}”",
                Element::parse(mathml).text()
            ))
        })?;
        let dollars = if kind["t"] == "DisplayMath" {
            "$$"
        } else {
            "$"
        };
        Ok((mathml.clone(), format!("{dollars}{}{dollars}", tex.trim())))
    };
    mathml.iter().enumerate().map(tex).collect()
}

fn convert(
    markdown: &str,
    pictures: &[(PathBuf, Vec<u8>)],
    out: &Path,
) -> Result<Vec<u8>, Diagnostic> {
    const MARKDOWN: &str = "--from=markdown_strict+pipe_tables+footnotes+tex_math_dollars+backtick_code_blocks+strikeout+task_lists+superscript+subscript+all_symbols_escapable";
    let source = out.with_file_name("page.markdown");
    stored::replace(&source, markdown.as_bytes())?;
    pictures
        .iter()
        .try_for_each(|(path, bytes)| stored::replace(&out.with_file_name(path), bytes))?;
    pandoc::run(
        out,
        &[
            MARKDOWN.as_ref(),
            "--standalone".as_ref(),
            source.as_os_str(),
            "--output".as_ref(),
            out.as_os_str(),
        ],
    )?;
    std::fs::read(out).map_err(|error| Diagnostic::io("read", out, &error))
}
