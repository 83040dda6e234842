//! A static-site generator that stops unless every printed number is computed, cited or declared.
//!
//! Most users want the `proofpress` program. As a library, [`compile`] builds a site and reports its [`Problems`],
//! and the [`Build`] gives its claims and values and writes it.
//!
//! ```
//! use proofpress::{ClaimKind, Options, Problems, compile};
//!
//! # let folder = tempfile::tempdir()?;
//! # let root = folder.path();
//! let content = root.join("content");
//! std::fs::create_dir(&content)?;
//! std::fs::write(content.join("site.toml"), "verifiers.towns.file = 'towns.csv'")?;
//! std::fs::write(content.join("towns.csv"), "town,people\nAsh,1200\nElm,800\n")?;
//! std::fs::write(content.join("index.md"), "In all, {{ sum(towns.people) }} people.")?;
//!
//! let mut problems = Problems::default();
//! let build = compile(root, &Options::default(), &mut problems);
//! for problem in problems.iter() {
//!     eprintln!("{}", problem.draw(false));
//! }
//! let build = build.ok_or("the site has errors")?;
//!
//! let claim = build.claims().next().unwrap();
//! assert_eq!((claim.page, claim.kind, claim.text), ("index.html", ClaimKind::Computed, "2,000"));
//! assert_eq!(build.value("max(towns.people)").unwrap(), 1200.into());
//! build.write(&root.join("public")).unwrap();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature, on by default | Gives |
//! |---|---|
//! | `citation-styles` | references in any CSL style |
//! | `posters` | posters, films and videos |
//! | `highlighting` | colours in fenced code |
//! | `preview` | `proofpress serve` |
//! | `mimalloc` | a quicker allocator for the program; it needs a C compiler |

// A few methods serve only the preview. The default build finds what nothing uses.
#![cfg_attr(not(feature = "preview"), allow(dead_code))]

#[doc(hidden)]
pub mod cli;
mod common;
mod documents;
mod edits;
mod link;
mod pipeline;
#[cfg(feature = "preview")]
mod preview;
mod stages;

pub use pipeline::{Build, Options, PrintedClaim, compile};
#[doc(inline)]
pub use proofpress_core::diagnostic::{Diagnostic, Problems, Severity};
#[doc(inline)]
pub use proofpress_core::value::{Number, Value};
pub use stages::resolve::ClaimKind;

// The fuzzers' code names the crate, and these tests run it too.
#[cfg(test)]
extern crate self as proofpress;
#[cfg(test)]
#[path = "../tests/inside/mod.rs"]
mod inside;
