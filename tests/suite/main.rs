//! The integration tests, as one binary.

pub mod harness;

mod article;
mod audit;
mod blog;
mod browser;
mod bundle;
mod cases;
mod charts;
mod cli;
mod commonmark;
mod corrections;
mod documents;
mod edits;
mod errors;
mod evidence;
mod formulas;
mod highlight;
mod init;
mod install;
mod interface;
mod layers;
mod layout;
#[cfg(unix)]
mod lean;
mod manual;
mod media;
mod minifiers;
mod output;
mod quantities;
mod queries;
mod reader;
mod serve;
mod site;
mod tables;
mod tutorial;
mod validity;
mod verifiers;
mod writing;
