//! Which generator made the site, and the settings that it left behind.

use std::collections::HashMap;
use std::path::Path;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_markup::tree::{Node, Shape, Text, from_toml, from_yaml};
use pulldown_cmark::{Event, Parser, Tag};

use crate::common::stored;
use crate::stages::load::foreign::Generator;
use crate::stages::load::foreign::matter::{self, find};
use crate::stages::load::foreign::names::{is_jekyll_post, is_section, stem};
use crate::stages::load::{Site, beside};

pub const SUMMARY: &str = "SUMMARY.md";

/// Where settings may lie, and under which names. Hugo's folders may have a file for one key.
const PLACES: [(&str, &[&str]); 4] = [
    ("content", &["_config", "hugo", "zola"]),
    ("", &["_config", "hugo", "zola", "config"]),
    ("config/production", &HUGO_FILES),
    ("config/_default", &HUGO_FILES),
];
const HUGO_FILES: [&str; 6] = [
    "hugo",
    "config",
    "cascade",
    "frontmatter",
    "languages",
    "module",
];

pub struct Former {
    /// Nothing if the files do not tell.
    pub generator: Option<Generator>,
    /// Each file of settings, the one that counts most first.
    pub settings: Vec<Node>,
    /// For a book, each chapter's place in it.
    pub chapters: Option<HashMap<String, usize>>,
    pub has_jekyll_settings: bool,
    has_sections: bool,
    has_index: bool,
}

impl Former {
    pub fn read(site: &Site) -> Result<Self, Diagnostic> {
        let (mut settings, mut found) = (Vec::new(), Vec::new());
        for (place, names) in PLACES {
            for name in names {
                let Some(node) = read(&site.root.join(place), name)? else {
                    continue;
                };
                found.extend(match *name {
                    "_config" => Some(Generator::Jekyll),
                    _ if *name == "zola" || find(&node, "base_url").is_some() => {
                        Some(Generator::Zola)
                    }
                    _ if *name == "hugo" || find(&node, "baseURL").is_some() => {
                        Some(Generator::Hugo)
                    }
                    _ => None,
                });
                let is_whole = ["_config", "config", "hugo", "zola"].contains(name);
                if is_whole {
                    node.entries()?;
                }
                settings.push(if is_whole { node } else { under(name, node) });
            }
        }
        let mut names = site
            .files
            .keys()
            .filter(|name| !name.starts_with("static/"));
        let (has_jekyll_settings, summary) =
            (found.contains(&Generator::Jekyll), site.files.get(SUMMARY));
        found.extend(summary.map(|_| Generator::MdBook));
        found.extend(
            names
                .clone()
                .any(|name| is_jekyll_post(name))
                .then_some(Generator::Jekyll),
        );
        let generator = site.settings.generator.or(found.into_iter().min());
        let summary = summary.filter(|_| generator == Some(Generator::MdBook));
        Ok(Self {
            generator,
            settings,
            has_jekyll_settings,
            chapters: summary
                .map(|file| file.text().map(|it| chapters(&it.text)))
                .transpose()?,
            has_sections: names.clone().any(|name| is_section(name)),
            has_index: names
                .any(|name| !name.contains('/') && ["index", "README"].contains(&stem(name))),
        })
    }

    pub fn is(&self, generator: Generator) -> bool {
        self.generator == Some(generator)
    }

    pub fn may_be(&self, generator: Generator) -> bool {
        match (self.generator, generator) {
            (Some(known), _) => known == generator,
            (None, Generator::Hugo | Generator::Zola) => self.has_sections || !self.has_index,
            (None, Generator::Jekyll) => !self.has_sections,
            (None, Generator::MdBook) => false,
        }
    }

    pub fn get(&self, path: &str) -> Option<&Node> {
        self.settings.iter().find_map(|node| find(node, path))
    }

    pub fn texts(&self, path: &str) -> Vec<Text> {
        self.settings
            .iter()
            .flat_map(|node| matter::texts(node, path))
            .collect()
    }

    pub fn is_on(&self, path: &str) -> bool {
        self.get(path).and_then(matter::flag) == Some(true)
    }
}

/// The file of this name, whichever its ending. JSON is also YAML.
fn read(folder: &Path, name: &str) -> Result<Option<Node>, Diagnostic> {
    let paths =
        ["toml", "yml", "yaml", "json"].map(|ending| folder.join(name).with_extension(ending));
    let Some(at) = paths.iter().position(|path| path.is_file()) else {
        return Ok(None);
    };
    let source = stored::read_text(&paths[at], limits::TEXT_BYTES)?;
    let parse = if at == 0 { from_toml } else { from_yaml };
    let why = "the old generator's settings are read for the pages that they hold back";
    parse(&source.span(0..source.text.len()))
        .map(Some)
        .map_err(|error| error.hint(why))
}

/// A file that holds one key's value, which it may also name itself.
fn under(key: &str, node: Node) -> Node {
    if find(&node, key).is_some() {
        return node;
    }
    let (text, span) = (key.into(), node.span.clone());
    Node {
        span: span.clone(),
        kind: Shape::Map(vec![(Text { text, span }, node)]),
    }
}

fn chapters(summary: &str) -> HashMap<String, usize> {
    let linked = Parser::new(summary).filter_map(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => Some(beside("", &dest_url.replace("%20", " "))),
        _ => None,
    });
    linked.zip(0..).collect()
}
