//! Tables read from files, with their doubts.
//!
//! **This interface is internal** to `proofpress` and changes with any release.
