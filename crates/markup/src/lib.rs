//! Trees read from TeX, BibTeX, HTML, YAML and TOML.
//!
//! **This interface is internal** to `proofpress` and changes with any release.
