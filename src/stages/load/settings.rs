//! `site.toml`.

pub(super) mod definitions;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::foreign::Generator;
use super::verifier::verifiers;
use super::{File, INDEX, Policy, Verifier, permalinks};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::{Source, shown};
use proofpress_core::value::Value;
use proofpress_markup::tree::{Fields, Node, Text, from_toml};

const FILE: &str = "site.toml";

#[derive(Clone)]
pub struct Settings {
    pub source: Arc<Source>,
    pub title: Option<Text>,
    pub description: Option<Text>,
    pub author: Option<Text>,
    /// Markdown for the head of the corrections log.
    pub corrections_note: Option<Text>,
    /// Ends in a slash.
    pub base_url: Option<String>,
    /// The pages were written for another generator.
    pub imported: bool,
    /// Which one, if the author says.
    pub generator: Option<Generator>,
    /// The day by which an imported page's embargo and expiry are judged.
    pub as_of: Option<jiff::civil::Date>,
    /// Each page is the index of a folder, and links name the folder.
    pub pretty_urls: bool,
    /// The addresses of the pages under each folder, which ends in a slash unless it is the root.
    pub permalinks: Vec<(String, Text)>,
    /// Pages in the order that the navigation lists them.
    pub nav: Vec<Text>,
    pub extra: Option<Value>,
    pub definitions: Vec<proofpress_core::expr::Let>,
    pub policy: Policy,
    pub verifiers: Vec<Verifier>,
}

impl Settings {
    pub(super) fn read(content: &Path, files: &BTreeMap<String, File>) -> Result<Self, Problems> {
        let source = files.get(FILE).map_or_else(
            || Ok(Source::new(shown(&content.join(FILE)), "")),
            File::text,
        )?;
        let root = from_toml(&source.span(0..source.text.len()))?;
        let mut fields = Fields::of(&root);
        let (imported, generator) = fields.get("imported", imported).unwrap_or_default();
        let mut settings = Self {
            title: fields.get("title", Node::text),
            description: fields.get("description", Node::text),
            author: fields.get("author", Node::text),
            corrections_note: fields.get("corrections_note", Node::text),
            base_url: fields.get("base_url", base_url),
            imported,
            generator,
            as_of: fields.get("as_of", Node::date),
            pretty_urls: fields.get("pretty_urls", Node::bool).unwrap_or(false),
            permalinks: fields
                .get("permalinks", permalinks::patterns)
                .unwrap_or_default(),
            nav: fields.get("nav", Node::texts).unwrap_or_default(),
            extra: fields.get("extra", Node::to_value),
            definitions: fields.get("let", definitions::read).unwrap_or_default(),
            policy: Policy::default().overridden(&mut fields),
            verifiers: fields.get("verifiers", verifiers).unwrap_or_default(),
            source,
        };
        let mut names = settings
            .verifiers
            .iter()
            .map(|verifier| verifier.name.text.as_str());
        settings.policy.imported = settings.imported;
        settings.policy.liquid =
            settings.imported && !names.any(|name| ["site", "page"].contains(&name));
        fields.finish().or(settings)
    }

    /// An address as links give it: without `index.html`, if `pretty_urls` is set.
    pub fn shortened(&self, mut address: String) -> String {
        let folder = address.strip_suffix(INDEX).filter(|_| self.pretty_urls);
        if let Some(folder) = folder.filter(|folder| folder.is_empty() || folder.ends_with('/')) {
            address.truncate(folder.len());
        }
        address
    }

    /// The part of `base_url` after its host, which begins and ends with a slash.
    pub fn base_path(&self) -> &str {
        let base = self.base_url.as_deref().unwrap_or_default();
        base.match_indices('/')
            .nth(2)
            .map_or("/", |(at, _)| &base[at..])
    }
}

fn imported(node: &Node) -> Result<(bool, Option<Generator>), Diagnostic> {
    match node.bool() {
        Ok(imported) => Ok((imported, None)),
        Err(_) => Ok((true, Some(node.choice(&Generator::NAMES)?))),
    }
}

fn base_url(node: &Node) -> Result<String, Diagnostic> {
    let Text { text, span } = node.text()?;
    let host = text
        .strip_prefix("https://")
        .or_else(|| text.strip_prefix("http://"))
        .unwrap_or_default();
    if host.is_empty() || host.starts_with('/') || host.contains(['?', '#', ' ', '"', '<', '>']) {
        return Err(span
            .error("this is not the address of a site")
            .hint("write it whole, as in \"https://example.org/lab/\""));
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}
