//! `serve`: what it answers, when it reloads, and which verifiers it reruns.

pub mod client;
mod http;
mod reload;
#[cfg(unix)]
mod verifiers;
