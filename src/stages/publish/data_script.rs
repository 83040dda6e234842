//! A verifier's published values as a script, which a page opened from disk may load though it may not fetch.
//!
//! The first line opens a call and gives a head. The second gives the values as text, so that no digit is lost.

use proofpress_core::recheck::VERSION;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const CALL: &str = "proofpressPublished(";

#[derive(Serialize, Deserialize)]
pub struct Head {
    pub version: u32,
    pub name: String,
    /// In version 1 alone: `table`, `value` or `results`.
    #[serde(default, skip_serializing)]
    pub form: String,
    /// The [`digest`] of the file that readers are offered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sha256: Option<String>,
}

impl Head {
    pub fn new(name: &str) -> Self {
        Self {
            version: VERSION,
            name: name.into(),
            form: String::new(),
            sha256: None,
        }
    }
}

/// `json` is on one line.
pub fn write(head: &Head, json: &str) -> String {
    let text = json.replace('\\', "\\\\").replace('\'', "\\'");
    [
        CALL,
        &serde_json::json!(head).to_string(),
        ",\n'",
        &text,
        "');\n",
    ]
    .concat()
}

/// Nothing unless the script is as [`write`] writes it, for a browser might make something else of any other.
pub fn read(script: &str) -> Option<(Head, String)> {
    let (head, rest) = script.strip_prefix(CALL)?.split_once('\n')?;
    let head = serde_json::from_str(head.trim_end().strip_suffix(',')?).ok()?;
    let mut letters = rest
        .trim_end()
        .strip_prefix('\'')?
        .strip_suffix("');")?
        .chars();
    let mut text = String::with_capacity(rest.len());
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '\\' => letters.next().filter(|next| "\\'".contains(*next))?,
            '\'' | '\n' | '\r' => return None,
            other => other,
        });
    }
    Some((head, text))
}

/// SHA-256 without carriage returns, since Git may change a file's line ends on its way to the server.
pub fn digest(bytes: &[u8]) -> String {
    let mut hasher = Sha256::new();
    bytes
        .split(|&byte| byte == b'\r')
        .for_each(|part| hasher.update(part));
    crate::common::stored::hex(&hasher.finalize())
}
