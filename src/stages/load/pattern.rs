//! An entry of a verifier's `inputs`: a file, a folder, or a pattern such as `data/**/*.csv`.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_markup::tree::Text;

#[derive(Clone)]
pub struct Pattern {
    /// What stands before the first name with a wildcard, from `content/`.
    pub base: String,
    /// Which of the files below `base` count, if not all.
    glob: Option<GlobMatcher>,
}

impl Pattern {
    /// The name of a file that exists is no pattern, whatever its characters.
    pub fn read(content: &Path, Text { text, span }: &Text) -> Result<Self, Diagnostic> {
        let typed = text.trim_start_matches("./");
        let Some(wild) = typed
            .find(['*', '?', '[', '{'])
            .filter(|_| !content.join(typed).exists())
        else {
            return Ok(Self::all_of(typed));
        };
        let (base, rest) = typed.split_at(typed[..wild].rfind('/').map_or(0, |slash| slash + 1));
        let glob = GlobBuilder::new(rest).literal_separator(true).build();
        let glob = glob
            .map_err(|error| span.error(format!("this pattern is not valid: {}", error.kind())))?;
        Ok(Self {
            base: base.into(),
            glob: Some(glob.compile_matcher()),
        })
    }

    pub fn all_of(base: &str) -> Self {
        Self {
            base: base.into(),
            glob: None,
        }
    }

    /// Whether a path from `base` counts.
    pub fn matches(&self, rest: &Path) -> bool {
        self.glob.as_ref().is_none_or(|glob| glob.is_match(rest))
    }

    /// How many folders deep below `base` a file that counts may lie, counting its own name.
    pub fn depth(&self) -> usize {
        let pattern = self.glob.as_ref().map(|glob| glob.glob().glob());
        pattern
            .filter(|it| !it.contains("**"))
            .map_or(usize::MAX, |it| it.matches('/').count() + 1)
    }
}
