//! The integration tests, as one binary.

pub mod harness;

mod article;
mod browser;
mod bundle;
mod cli;
mod highlight;
mod init;
mod install;
mod layout;
mod lean;
mod media;
mod puzzle;
mod serve;
mod tutorial;
