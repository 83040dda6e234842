//! The site or the page that a command is given, and how its verifiers run.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use crate::pipeline::Options;
use crate::stages::load::{Page, Site, load};
use crate::stages::resolve::expand;
use crate::stages::verify::{self, Cache, Verified, verify};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::shown;

#[derive(Args)]
pub struct Caching {
    /// Reuse the results of verifiers whose inputs have not changed
    #[arg(long)]
    pub cached: bool,
}

impl Caching {
    pub fn options(&self, console: &Console) -> verify::Options {
        let cache = if self.cached {
            Cache::from_disk()
        } else {
            Cache::default()
        };
        verify::Options {
            show_progress: !console.quiet,
            cache: cache.into(),
            ..verify::Options::default()
        }
    }
}

/// The site, and how its verifiers run.
#[derive(Args)]
pub struct Place {
    /// The folder that holds content/
    #[arg(default_value = ".")]
    pub site: PathBuf,
    /// The output folder [default: SITE/public]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub caching: Caching,
    /// Refuse proof results that are recorded rather than checked now
    #[arg(long)]
    pub require_proofs: bool,
    /// Run the measured verifiers again: all, or those named
    #[arg(long, value_name = "NAMES", num_args = 0.., require_equals = true, value_delimiter = ',')]
    pub measure: Option<Vec<String>>,
}

impl Place {
    pub fn out(&self) -> PathBuf {
        self.out.clone().unwrap_or_else(|| self.site.join("public"))
    }

    pub fn options(&self, console: &Console) -> Options {
        let verify = verify::Options {
            require_proofs: self.require_proofs,
            measure: self.measure.clone(),
            ..self.caching.options(console)
        };
        Options {
            verify,
            ..Options::default()
        }
    }
}

/// The folder above the nearest `content` that holds `page`.
pub fn site_of(page: &Path) -> Option<PathBuf> {
    let above_content = |page: &Path| {
        let content = page
            .ancestors()
            .skip(1)
            .find(|it| it.ends_with("content"))?;
        Some(
            content
                .parent()
                .filter(|it| *it != Path::new(""))
                .unwrap_or(Path::new("."))
                .into(),
        )
    };
    above_content(page).or_else(|| above_content(&std::path::absolute(page).ok()?))
}

/// The place among the site's pages of the first that this file gives.
pub fn page_at(site: &Site, path: &Path) -> Result<usize, Diagnostic> {
    let real = path
        .canonicalize()
        .map_err(|error| Diagnostic::io("read", path, &error))?;
    let is_page = |page: &Page| {
        Path::new(&page.body.source.path)
            .canonicalize()
            .is_ok_and(|it| it == real)
    };
    site.pages
        .iter()
        .position(is_page)
        .ok_or_else(|| no_page(path))
}

pub fn no_page(path: &Path) -> Diagnostic {
    Diagnostic::error(format!("{} is not a page of a site", shown(path)))
        .hint("give a Markdown file under a folder named content")
}

/// The site with its drafts and its pages of rows, if every verifier has run.
pub fn prepare(
    root: &Path,
    options: &verify::Options,
    problems: &mut Problems,
) -> Option<(Site, Verified)> {
    let mut site = load(root, true, problems)?;
    let verified = verify(&site, options, problems);
    expand(&mut site, &verified, problems)?;
    (!problems.has_errors()).then_some((site, verified))
}
