//! Files that proofpress stores for later: versioned JSON, replaced in one step.

use std::fs::{File, Permissions};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::{Source, shown};
use proofpress_core::value::from_json;

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<Arc<Source>, Diagnostic> {
    let failed = |error| Diagnostic::io("read", path, &error);
    let metadata = std::fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Diagnostic::error(format!("{} is not a file", shown(path))));
    }
    if metadata.len() > limit {
        let limit = limits::size(limit);
        let message = format!("{} is larger than the limit of {limit}", shown(path));
        return Err(
            Diagnostic::error(message).hint("split it, or let a command verifier sum it up")
        );
    }
    Source::decode(shown(path), std::fs::read(path).map_err(failed)?)
}

/// Reads a stored file whose `version` is at most `newest`; `None` if there is no such file.
pub fn read<T: DeserializeOwned>(
    path: &Path,
    newest: u32,
) -> Result<Option<(T, Arc<Source>)>, Diagnostic> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: u32,
    }
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let source = read_text(path, 4 * limits::DATA_BYTES)?;
    let damaged = |error: Diagnostic| {
        error.hint("proofpress writes this file; restore it from version control")
    };
    let Versioned { version } = from_json(&source).map_err(damaged)?;
    if version > newest {
        let message = format!(
            "this file has format version {version}, and this proofpress reads up to {newest}"
        );
        let at = source.text.find("\"version\"").unwrap_or(0);
        return Err(source
            .span(at..at + 1)
            .error(message)
            .hint("upgrade proofpress"));
    }
    Ok(Some((from_json(&source).map_err(damaged)?, source)))
}

/// Replaces the file whole or not at all.
pub fn write(path: &Path, content: &impl serde::Serialize) -> Result<(), Diagnostic> {
    let json = serde_json::to_string_pretty(content)
        .map_err(|error| Diagnostic::io("write", path, &error.into()))?;
    replace(path, (json + "\n").as_bytes())
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    put(path, bytes, None, |file| Ok(file.persist(path)?))
}

/// The same, but it fails if there is such a file.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    put(path, bytes, None, |file| Ok(file.persist_noclobber(path)?))
}

/// The bytes are on the disk before they have their name, so neither a crash nor a full disk leaves a part of them.
pub(super) fn put(
    path: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
    name: impl FnOnce(NamedTempFile) -> std::io::Result<File>,
) -> Result<(), Diagnostic> {
    let attempt = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        // Opened by hand because a temporary file's default permissions shut other users out.
        let mut file = tempfile::Builder::new()
            .prefix(".proofpress-")
            .make_in(folder, |path| File::create_new(path))?;
        permissions.map_or(Ok(()), |it| file.as_file().set_permissions(it))?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        name(file)?;
        // Not every system can sync a folder, and the file is whole either way.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        std::io::Result::Ok(())
    };
    attempt().map_err(|error| Diagnostic::io("write", path, &error))
}

/// SHA-256 in hexadecimal of a sequence of parts, whose boundaries count.
pub fn fingerprint<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hex(&hasher.finalize())
}

pub fn hex(hash: &[u8]) -> String {
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Today in UTC, or the day of `SOURCE_DATE_EPOCH`. Only stored records ask; no page does.
pub fn today() -> jiff::civil::Date {
    let fixed = std::env::var("SOURCE_DATE_EPOCH")
        .ok()
        .and_then(|seconds| jiff::Timestamp::from_second(seconds.parse().ok()?).ok());
    jiff::tz::Offset::UTC
        .to_datetime(fixed.unwrap_or_else(jiff::Timestamp::now))
        .date()
}
