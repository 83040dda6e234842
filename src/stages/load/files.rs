//! Lists the files of a folder, under names that are the same on every system.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::limits;
use proofpress_core::source::{Source, shown};

/// The hidden names under `static/` that hosts read.
const FOR_HOSTS: [&str; 4] = [".well-known", ".nojekyll", ".htaccess", ".domains"];
const LITTER: [&str; 3] = ["__pycache__", "Thumbs.db", "desktop.ini"];
const MEDIA: &str = "apng avif bmp eps gif ico jpeg jpg m4a m4v mov mp3 mp4 ogg ogv opus pdf png svg tif tiff wav webm webp";

#[derive(Debug, Clone, Default)]
pub struct File {
    pub path: PathBuf,
    /// Reached by a symbolic link that leaves the site: verifiers may read it, but it is never published.
    outside: bool,
    /// The copy of a cited work, which is somebody else's to publish.
    withheld: bool,
    /// The text of a page that the generator adds, which is on no disk.
    made: Option<&'static str>,
    /// On an imported site: it is or was a page's source, so no link leads to the file itself.
    pub is_source: bool,
    /// The old generator passed over it.
    pub(super) is_excluded: bool,
    /// It is published with its bundle, even if nothing links to it.
    pub is_carried: bool,
    /// Where it is published, if not under its own name. The site's files list it there too.
    pub address: Option<String>,
}

/// The bytes of an output file, or the file that holds them.
#[derive(Debug, Clone)]
pub enum Content {
    Bytes(Cow<'static, [u8]>),
    Copy(PathBuf),
}

impl File {
    pub(super) fn withhold(&mut self) {
        self.withheld = true;
    }

    pub(crate) fn is_withheld(&self) -> bool {
        self.withheld
    }

    /// A file that has yet to be written.
    pub(super) fn expected(root: &Path, path: PathBuf) -> Self {
        let real = path.ancestors().find_map(|above| above.canonicalize().ok());
        let places = real.zip(root.canonicalize().ok());
        let outside = places.is_some_and(|(real, site)| !real.starts_with(site));
        Self {
            path,
            outside,
            ..Self::default()
        }
    }

    pub(super) fn made(path: PathBuf, text: &'static str) -> Self {
        let made = Some(text);
        Self {
            path,
            made,
            ..Self::default()
        }
    }

    pub fn publishable(&self) -> Result<Content, Diagnostic> {
        if self.withheld {
            let error = Diagnostic::error(format!(
                "{} is the copy of a source, and is never published",
                shown(&self.path)
            ));
            return Err(
                error.hint("link to the work's own address, and keep the copy out of static/")
            );
        }
        if self.outside {
            let error = Diagnostic::error(format!(
                "{} is reached by a symbolic link that leaves the site",
                shown(&self.path)
            ));
            return Err(error.hint("copy the file into the site if it is meant to be published"));
        }
        Ok(Content::Copy(self.path.clone()))
    }

    pub fn text(&self) -> Result<Arc<Source>, Diagnostic> {
        self.publishable()?;
        self.private_text()
    }

    pub(super) fn size(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }

    /// For a file that is searched and never published.
    pub(crate) fn private_text(&self) -> Result<Arc<Source>, Diagnostic> {
        match self.made {
            Some(text) => Ok(Source::new(shown(&self.path), text)),
            None => crate::common::stored::read_text(&self.path, limits::TEXT_BYTES),
        }
    }
}

impl Content {
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, Diagnostic> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.as_ref().into()),
            Self::Copy(path) => std::fs::read(path)
                .map(Cow::from)
                .map_err(|error| Diagnostic::io("read", path, &error)),
        }
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes().into())
    }
}

/// Systems disagree on whether `é` is one character or two.
pub fn normal_name(name: &str) -> String {
    if name.is_ascii() {
        name.into()
    } else {
        name.nfc().collect()
    }
}

/// The name under `content/` that a path typed in the page `from` means.
pub fn beside(from: &str, path: &str) -> String {
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.truncate(if path.starts_with('/') {
        0
    } else {
        parts.len() - 1
    });
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    normal_name(&parts.join("/"))
}

pub fn list(root: &Path, folder: &Path, problems: &mut Problems) -> BTreeMap<String, File> {
    let mut files = BTreeMap::new();
    let site = root.canonicalize().unwrap_or_else(|_| root.into());
    let leaves = |path: &Path| {
        path.canonicalize()
            .is_ok_and(|real| !real.starts_with(&site))
    };
    let mut exits: Vec<PathBuf> = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| !entry.path().strip_prefix(folder).is_ok_and(is_ignored))
    {
        let entry = match entry {
            Ok(entry) => entry,
            // Editors mark an open file with a hidden link that points nowhere.
            Err(error)
                if error
                    .path()
                    .and_then(Path::file_name)
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) =>
            {
                continue;
            }
            Err(error) => {
                problems.push(unreadable(&error, folder));
                continue;
            }
        };
        if entry.depth() > 0 && entry.path_is_symlink() && leaves(entry.path()) {
            exits.push(entry.path().into());
        }
        if !entry.file_type().is_file() {
            continue;
        }
        let path = entry.into_path();
        let Some(name) = path
            .strip_prefix(folder)
            .ok()
            .and_then(Path::to_str)
            .filter(|name| crate::common::marks::find(name).is_none())
        else {
            problems.push(
                Diagnostic::error(format!("the name of {} is not UTF-8 text", shown(&path)))
                    .hint("rename the file"),
            );
            continue;
        };
        let name = normal_name(&name.replace(std::path::MAIN_SEPARATOR, "/"));
        let file = File {
            outside: exits.iter().any(|exit| path.starts_with(exit)),
            path,
            ..File::default()
        };
        if let Some(twin) = files.insert(name, file) {
            problems.push(
                Diagnostic::error(format!(
                    "two files are named {}, spelt with different accents",
                    shown(&twin.path)
                ))
                .hint("rename one"),
            );
        }
    }
    files
}

/// The names of the files in any folder.
pub fn files_in(folder: &Path, problems: &mut Problems) -> impl Iterator<Item = String> + use<> {
    list(folder, folder, problems).into_keys()
}

/// Whether a path from `content/` is no part of the site: it is hidden, or a tool left it behind.
pub fn is_ignored(path: &Path) -> bool {
    let is_static = path.starts_with("static");
    let mut names = path.iter().map(|name| name.to_string_lossy());
    names.any(|name| match &*name {
        "node_modules" => !is_static,
        hidden if hidden.starts_with('.') => !(is_static && FOR_HOSTS.contains(&hidden)),
        name => {
            LITTER.contains(&name)
                || name.starts_with("~$")
                || name.ends_with('~')
                || name.starts_with('#') && name.ends_with('#')
        }
    })
}

/// Whether a file's name says that it is a picture, a recording or a PDF.
pub fn is_media(name: &str) -> bool {
    let ending = name.rsplit_once('.').unwrap_or_default().1;
    let mut endings = MEDIA.split(' ');
    endings.any(|known| known.eq_ignore_ascii_case(ending))
}

fn unreadable(error: &walkdir::Error, folder: &Path) -> Diagnostic {
    let path = error.path().unwrap_or(folder);
    match error.io_error() {
        Some(cause) if path.is_symlink() => Diagnostic::io("follow the symbolic link", path, cause)
            .hint("remove the link, or point it at a file"),
        Some(cause) => Diagnostic::io("read", path, cause),
        None => Diagnostic::error(format!("the symbolic link {} makes a loop", shown(path)))
            .hint("remove the link"),
    }
}

pub fn is_markdown(name: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
}

/// Markdown under either of its endings. Only an imported site has pages that end in `.markdown`.
pub fn is_prose(name: &str) -> bool {
    is_markdown(name) || name.ends_with(".markdown")
}
