//! Trees read from TeX, BibTeX, HTML, YAML and TOML. Nothing here knows of claims.
//!
//! **This interface is internal** to `proofpress` and changes with any release.

pub mod bibtex;
pub mod html;
pub mod scan;
pub mod tex;
pub mod tree;
