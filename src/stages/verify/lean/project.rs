//! A Lake project, read without Lake: where its sources lie, and what pins the rest.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::Source;
use proofpress_core::value::from_json;

const LAKEFILES: [&str; 2] = ["lakefile.lean", "lakefile.toml"];
const MANIFEST: &str = "lake-manifest.json";
const TOOLCHAIN: &str = "lean-toolchain";

pub struct Project {
    pub folder: PathBuf,
    /// Where modules are looked for, each with whether it is the project's own and not a local package's.
    pub roots: Vec<(PathBuf, bool)>,
    /// Where Lake puts the packages that it fetches, from `folder`.
    pub fetched: PathBuf,
    /// The lakefiles, the toolchain and the revision of each fetched package.
    pub pins: Vec<String>,
    /// The files that those come from.
    pub files: Vec<PathBuf>,
    /// The release that `lean-toolchain` names.
    pub version: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Manifest {
    packages_dir: Option<PathBuf>,
    #[serde(default)]
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    rev: Option<String>,
    /// Only a local package has this.
    dir: Option<PathBuf>,
}

impl Project {
    /// The nearest project round a proof, looking no higher than the site.
    pub fn around(proof: &Path, content: &Path) -> Result<Option<Self>, Diagnostic> {
        let site = content.parent().unwrap_or(content);
        let mut folders = proof
            .ancestors()
            .skip(1)
            .take_while(|folder| folder.starts_with(site));
        let found = folders.find(|folder| LAKEFILES.iter().any(|name| folder.join(name).is_file()));
        found.map(Self::read).transpose()
    }

    fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let mut project = Self {
            folder: Path::new(".").join(folder).components().collect(),
            roots: Vec::new(),
            fetched: ".lake/packages".into(),
            pins: Vec::new(),
            files: Vec::new(),
            version: None,
        };
        if let Some(toolchain) = project.file(folder.join(TOOLCHAIN))? {
            let name = toolchain.text.trim();
            let release = name
                .rsplit(':')
                .next()
                .unwrap_or(name)
                .trim_start_matches('v');
            project.version = release.starts_with("4.").then(|| release.to_owned());
            project.pins.push(name.into());
        }
        let manifest = project.file(folder.join(MANIFEST))?;
        let manifest: Option<Manifest> = manifest.map(|text| from_json(&text)).transpose()?;
        let Manifest {
            packages_dir,
            packages,
        } = manifest.unwrap_or_default();
        project.fetched = packages_dir.unwrap_or(project.fetched);
        project.add_package(folder, true)?;
        for Package { name, rev, dir } in packages {
            project
                .pins
                .push(format!("{name} {}", rev.unwrap_or_default()));
            dir.map_or(Ok(()), |dir| project.add_package(&folder.join(dir), false))?;
        }
        Ok(project)
    }

    fn add_package(&mut self, folder: &Path, own: bool) -> Result<(), Diagnostic> {
        let mut roots = vec![folder.to_owned()];
        for name in LAKEFILES {
            let Some(lakefile) = self.file(folder.join(name))? else {
                continue;
            };
            // A library's folder counts from its package's, which comes first.
            for setting in lakefile.text.split("srcDir").skip(1) {
                let inner = setting.split(['"', '\'']).nth(1).unwrap_or_default();
                let nested = roots
                    .iter()
                    .map(|root| root.join(inner))
                    .filter(|root| root.is_dir());
                roots.extend(nested.collect::<Vec<_>>());
                roots.sort();
                roots.dedup();
            }
            self.pins.push(lakefile.text.clone());
        }
        self.roots
            .extend(roots.into_iter().rev().map(|root| (root, own)));
        Ok(())
    }

    fn file(&mut self, path: PathBuf) -> Result<Option<Arc<Source>>, Diagnostic> {
        if !path.is_file() {
            return Ok(None);
        }
        let source = crate::common::stored::read_text(&path, limits::TEXT_BYTES)?;
        self.files.push(path);
        Ok(Some(source))
    }
}
