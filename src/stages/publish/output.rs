//! The files of a finished site.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::stages::load::Content;
use proofpress_core::diagnostic::Diagnostic;

const ITSELF: &str = "proofpress itself";

/// Each file by its path, with the source that it comes from unless the generator adds it.
#[derive(Clone, Default)]
pub struct Output(BTreeMap<String, (Content, Option<String>)>);

impl Output {
    pub fn add(
        &mut self,
        path: &str,
        content: Content,
        source: Option<String>,
    ) -> Result<(), Diagnostic> {
        if let Some((_, other)) = self.0.get(path) {
            return Err(clash(path, other, &source));
        }
        if path.starts_with(super::write::PRIVATE) {
            return Err(clash(path, &None, &source));
        }
        self.0.insert(path.into(), (content, source));
        Ok(())
    }

    /// Refuses a file whose path another file needs for a folder.
    pub fn check_folders(&self) -> Result<(), Diagnostic> {
        for (path, (_, source)) in &self.0 {
            if let Some((folder, (_, other))) = path
                .match_indices('/')
                .find_map(|(at, _)| self.0.get_key_value(&path[..at]))
            {
                return Err(clash(folder, other, source));
            }
        }
        Ok(())
    }

    /// Names the paths that differ only in letter case. Where that would lose a file, it is an error.
    pub(crate) fn twins(&self) -> Vec<Diagnostic> {
        let mut capitalised: HashMap<String, &String> = HashMap::new();
        let mut twins = Vec::new();
        for path in self
            .0
            .keys()
            .filter(|path| path.contains(char::is_uppercase))
        {
            let lower = path.to_lowercase();
            let plain = self
                .0
                .get_key_value(&lower)
                .map(|(plain, _)| plain)
                .filter(|plain| *plain != path);
            let Some(twin) = capitalised.insert(lower, path).or(plain) else {
                continue;
            };
            let [first, second] =
                [path, twin].map(|path| self.0[path].1.as_deref().unwrap_or(ITSELF));
            let message = format!(
                "{path} and {twin} differ only in letter case, so macOS and Windows keep just one"
            );
            let problem = Diagnostic::error(message)
                .hint(format!("they come from {first} and {second}; rename one"));
            twins.push(if cfg!(any(target_os = "macos", windows)) {
                problem
            } else {
                problem.warning()
            });
        }
        twins
    }

    pub fn get(&self, path: &str) -> Option<&Content> {
        self.0.get(path).map(|(content, _)| content)
    }

    pub(super) fn get_mut(&mut self, path: &str) -> Option<&mut Content> {
        self.0.get_mut(path).map(|(content, _)| content)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Content)> {
        self.0
            .iter()
            .map(|(path, (content, _))| (path.as_str(), content))
    }
}

/// Whether the file at `path` holds these bytes. Neither is read whole, since either may be huge.
pub fn is_same(content: &Content, path: &Path) -> bool {
    const PIECE: usize = 1 << 16;
    let open = |path: &Path| {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        let piece = PIECE.min(length as usize).max(1);
        io::Result::Ok((length, BufReader::with_capacity(piece, file)))
    };
    let compare = || -> io::Result<bool> {
        let (length, file) = open(path)?;
        Ok(match content {
            Content::Bytes(bytes) => length == bytes.len() as u64 && agree(&bytes[..], file)?,
            Content::Copy(source) if source == path => true,
            Content::Copy(source) => {
                let (wanted, source) = open(source)?;
                length == wanted && agree(source, file)?
            }
        })
    };
    compare().unwrap_or(false)
}

fn agree(mut first: impl BufRead, mut second: impl BufRead) -> io::Result<bool> {
    loop {
        let (a, b) = (first.fill_buf()?, second.fill_buf()?);
        let length = a.len().min(b.len());
        if length == 0 || a[..length] != b[..length] {
            return Ok(a.is_empty() && b.is_empty());
        }
        first.consume(length);
        second.consume(length);
    }
}

fn clash(path: &str, first: &Option<String>, second: &Option<String>) -> Diagnostic {
    let [first, second] = [first, second].map(|source| source.as_deref().unwrap_or(ITSELF));
    Diagnostic::error(format!(
        "two sources have the one output {path}: {first} and {second}"
    ))
    .hint("rename one")
}
