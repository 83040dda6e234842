//! Layouts, assets and widgets: the built-in ones, and the site's own laid over them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::files::{self, Content, File};
use super::wording::{self, Wording};
use crate::common::embedded::{self, Bundles, Templates};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::Source;

pub const PAGE_SCRIPT: &str = "assets/page.js";
const RUNTIME: &str = "assets/widgets.js";

#[derive(Default)]
pub struct Layouts {
    /// Tera sources by name.
    pub templates: BTreeMap<String, Arc<Source>>,
    /// The names of those that the site wrote.
    pub own: Vec<String>,
    /// By output path; published when a page links to them.
    pub assets: BTreeMap<String, Content>,
    /// The site's own assets, which are always published because a stylesheet may refer to them.
    pub own_assets: Vec<String>,
    pub widgets: BTreeMap<String, Widget>,
    pub wording: Wording,
}

/// The assets that a widget needs, in the order that they load.
#[derive(Clone, Default)]
pub struct Widget {
    pub assets: Vec<String>,
}

impl Layouts {
    pub(super) fn read(
        root: &Path,
        content: &BTreeMap<String, File>,
        problems: &mut Problems,
    ) -> Self {
        let mut layouts = Self::built_in();
        let folder = root.join("templates");
        for (name, file) in if folder.is_dir() {
            files::list(root, &folder, problems)
        } else {
            BTreeMap::new()
        } {
            if name.starts_with("assets/") {
                layouts.assets.extend(
                    problems
                        .take(file.publishable())
                        .map(|content| (name.clone(), content)),
                );
                layouts.own_assets.push(name);
            } else if name == wording::FILE {
                if let Some(source) = problems.take(file.text()) {
                    layouts.wording.translate(&source, problems);
                }
            } else if is_template(&name) {
                problems.take(layouts.add_template(name, &file));
            }
        }
        for name in content
            .keys()
            .filter_map(|path| path.strip_prefix("widgets/")?.strip_suffix(".js"))
            .filter(|name| !name.contains('/'))
        {
            problems.take(layouts.add_widget(name, content));
        }
        // A site's own script may be a copy of the one that took the whole panel from this part.
        let part = "parts/provenance.html";
        if layouts.own_assets.iter().any(|name| name == PAGE_SCRIPT)
            && !layouts.own.iter().any(|name| name == part)
            && let Some(panel) = layouts.templates.get("parts/panel.html").cloned()
        {
            layouts.templates.insert(part.into(), panel);
        }
        layouts
    }

    pub fn built_in() -> Self {
        let mut layouts = Self::default();
        let mut bundle = vec![RUNTIME.to_owned()];
        for (name, bytes) in embedded::files::<Bundles>()
            .filter(|(name, _)| name.ends_with(".js") || name.ends_with(".css"))
        {
            bundle.extend(name.starts_with("board.").then(|| format!("assets/{name}")));
            layouts
                .assets
                .insert(format!("assets/{name}"), Content::Bytes(bytes));
        }
        for (name, bytes) in embedded::files::<Templates>() {
            if name.starts_with("assets/") {
                layouts.assets.insert(name.clone(), Content::Bytes(bytes));
            } else if is_template(&name) && name != wording::FILE {
                layouts.templates.insert(
                    name.clone(),
                    Source::new(
                        format!("(built in) templates/{name}"),
                        String::from_utf8_lossy(&bytes),
                    ),
                );
            }
            if let Some(widget) = name
                .strip_prefix("widgets/")
                .and_then(|name| name.strip_suffix(".html"))
                .filter(|name| !name.starts_with('_'))
            {
                layouts.widgets.insert(
                    widget.into(),
                    Widget {
                        assets: bundle.clone(),
                    },
                );
            }
        }
        layouts
    }

    fn add_template(&mut self, name: String, file: &File) -> Result<(), Diagnostic> {
        self.templates.insert(name.clone(), file.text()?);
        self.own.push(name);
        Ok(())
    }

    fn add_widget(
        &mut self,
        name: &str,
        content: &BTreeMap<String, File>,
    ) -> Result<(), Diagnostic> {
        let part = |suffix: &str| content.get(&format!("widgets/{name}{suffix}"));
        let still = format!("widgets/{name}.html");
        match part(".html") {
            Some(file) => self.add_template(still, file)?,
            None if !self.own.contains(&still) => drop(self.templates.remove(&still)),
            None => {}
        }
        let mut assets = vec![RUNTIME.to_owned()];
        for (suffix, published) in [(".css", ".css"), ("_bg.wasm", ".wasm.js"), (".js", ".js")] {
            let Some(mut content) = part(suffix).map(File::publishable).transpose()? else {
                continue;
            };
            if suffix == "_bg.wasm" {
                // As a script, because a page opened from disk may not fetch.
                content = format!(
                    "proofpress.wasm({}, \"{}\");\n",
                    serde_json::Value::from(name),
                    BASE64_STANDARD.encode(content.bytes()?)
                )
                .into();
            }
            let path = format!("assets/widgets/{name}{published}");
            self.assets.insert(path.clone(), content);
            assets.push(path);
        }
        self.widgets.insert(name.into(), Widget { assets });
        Ok(())
    }
}

fn is_template(name: &str) -> bool {
    [".html", ".xml", ".svg", ".txt", ".tera"]
        .iter()
        .any(|extension| name.ends_with(extension))
}
