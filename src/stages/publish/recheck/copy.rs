//! A copy of an output folder. It may come from anyone, so no path in it may lead outside it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;
use proofpress_core::recheck::{self, Data, Recheck};
use proofpress_core::source::{Source, shown};
use proofpress_core::value::from_json;
use serde_json::Value;

use super::{text, version_1};
use crate::stages::load::normal_name;
use crate::stages::publish::{data_script, download, extract::Extract, record};
use crate::stages::render::volumes;
use crate::stages::verify;
use proofpress_markup::tree::from_yaml;

pub struct Copy {
    folder: PathBuf,
    record: Value,
}

impl Copy {
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        let mut copy = Self {
            folder: folder.into(),
            record: Value::Null,
        };
        let hint = "give the folder that `proofpress build` wrote, or a whole copy of it";
        let source = copy.text(volumes::JSON).map_err(|error| error.hint(hint))?;
        copy.record = from_json(&source)?;
        match copy.record["version"]
            .as_u64()
            .filter(|_| copy.record["claims"].is_array())
        {
            Some(version) if version <= record::VERSION.into() => Ok(copy),
            Some(version) => Err(source
                .span(0..1)
                .error(format!("this record has version {version}"))
                .hint("a later proofpress wrote it: use that one")),
            None => Err(source
                .span(0..1)
                .error("this is not a claims record")
                .hint(hint)),
        }
    }

    pub fn claims(&self) -> impl Iterator<Item = &Value> {
        self.record["claims"].as_array().into_iter().flatten()
    }

    pub fn html_files(&self) -> impl Iterator<Item = String> {
        let files = walkdir::WalkDir::new(&self.folder).into_iter().flatten();
        files
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| {
                let name = entry
                    .path()
                    .strip_prefix(&self.folder)
                    .ok()?
                    .to_str()?
                    .replace('\\', "/");
                name.ends_with(".html").then(|| normal_name(&name))
            })
    }

    pub fn path(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        let path = self.folder.join(name);
        let real = |path: &Path| {
            path.canonicalize()
                .map_err(|error| Diagnostic::io("read", path, &error))
        };
        let found = real(&path)?;
        if found.starts_with(real(&self.folder)?) && found.is_file() {
            Ok(path)
        } else {
            Err(Diagnostic::error(format!(
                "{name} is not a file inside {}",
                shown(&self.folder)
            )))
        }
    }

    pub fn text(&self, name: &str) -> Result<Arc<Source>, Diagnostic> {
        crate::common::stored::read_text(&self.path(name)?, 4 * limits::DATA_BYTES)
    }

    /// Ready to judge, with all that the verifiers have published.
    pub fn load(&self, problems: &mut Problems) -> Recheck {
        let locale = recheck::locale(&self.record["locale"].to_string());
        let mut recheck = Recheck::new(locale.unwrap_or_default());
        for (name, verifier) in self.record["verifiers"].as_object().into_iter().flatten() {
            if let Some(published) = verifier.get("published") {
                let data = problems.take(self.data(name, published));
                recheck.add(name, published["standing"] == "results", data);
            }
        }
        recheck
    }

    /// What a browser is given, provided that the file which readers are offered says the same.
    fn data(&self, name: &str, published: &Value) -> Result<Data, Diagnostic> {
        let path = |key| percent_decode_str(text(published, key)).decode_utf8_lossy();
        let script = self.text(&path("script"))?;
        let read = data_script::read(&script.text).and_then(|(head, text)| {
            let data = match head.version {
                1 => Data::read(&version_1::convert(name, &head.form, &text)?),
                recheck::VERSION => Data::read(&text),
                _ => None,
            };
            Some((head.sha256, data.filter(|_| head.name == name)?))
        });
        let (hash, data) = read.ok_or_else(|| {
            Diagnostic::error(format!(
                "{} is not the published data of `{name}`",
                script.path
            ))
        })?;
        if published["standing"] == "results" {
            return Ok(data);
        }
        let file = self.path(&path("file"))?;
        let bytes = std::fs::read(&file).map_err(|error| Diagnostic::io("read", &file, &error))?;
        // Whoever changed the file could have changed its hash too, so its cells are compared as well.
        let offered = match published.get("settings") {
            Some(settings) => self.reread(name, &path("file"), settings, &data),
            None => Some(String::from_utf8_lossy(&bytes).into()),
        };
        let digest = |text: String| data_script::digest(text.as_bytes());
        if hash != Some(data_script::digest(&bytes))
            || offered.map(digest) != Some(digest(download::of(&data).1))
        {
            return Err(Diagnostic::error(format!(
                "{} does not hold the data in {}, which the pages were computed from",
                shown(&file),
                script.path
            )));
        }
        Ok(data)
    }

    /// An author's own file, in the form of an extract.
    fn reread(&self, name: &str, file: &str, settings: &Value, like: &Data) -> Option<String> {
        let settings = Source::new(volumes::JSON, settings.to_string());
        let settings = from_yaml(&settings.span(0..settings.text.len())).ok()?;
        let mut file = verify::reread(&self.folder, name, file, &settings)?;
        // In version 1 a JSON file's lists were values, and no tables.
        file.tables
            .retain(|table, _| like.tables.iter().any(|(known, _)| known == table));
        let data = Data::read(&Extract::whole(name, &file.value, &file.tables).write(false))?;
        Some(download::of(&data).1)
    }
}
