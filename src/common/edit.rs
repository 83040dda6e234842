//! Changes parts of an author's file, and no other byte of it.

use std::path::Path;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::{Source, Span, shown};

/// Text to stand in place of a span.
#[derive(Debug, Clone)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// `text` with the edits, which are in order and do not overlap.
pub fn edited(text: &str, edits: &[Edit]) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for Edit { span, text: new } in edits {
        out.extend([&text[done..span.range.start], new]);
        done = span.range.end;
    }
    out + &text[done..]
}

/// Makes the edits in the file that their spans were read from, all or none. It fails if the file has changed since.
pub fn apply(path: &Path, edits: &[Edit]) -> Result<(), Diagnostic> {
    let Some(source) = edits.first().map(|edit| &edit.span.source) else {
        return Ok(());
    };
    let failed = |error: std::io::Error| Diagnostic::io("write", path, &error);
    let changed = || {
        let error = Diagnostic::error(format!(
            "{} has changed since it was read, and is left as it is",
            shown(path)
        ));
        error.hint("run the command again")
    };
    // A symbolic link stays one.
    let real = std::fs::canonicalize(path).map_err(failed)?;
    let bytes = std::fs::read(&real).map_err(failed)?;
    if Source::decode(shown(path), bytes.clone())?.text != source.text {
        return Err(changed());
    }
    let permissions = std::fs::metadata(&real).map_err(failed)?.permissions();
    if permissions.readonly() {
        return Err(failed(std::io::ErrorKind::PermissionDenied.into()));
    }
    let mut is_same = true;
    let written = super::stored::put(
        &real,
        &rewritten(&bytes, edits),
        Some(permissions),
        |file| {
            // Syncing takes long enough for an editor to save.
            is_same = std::fs::read(&real)? == bytes;
            if is_same {
                Ok(file.persist(&real)?)
            } else {
                Ok(file.into_file())
            }
        },
    );
    if is_same { written } else { Err(changed()) }
}

/// The edits, in the file's own encoding.
fn rewritten(bytes: &[u8], edits: &[Edit]) -> Vec<u8> {
    let utf16 = |read: fn([u8; 2]) -> u16, write: fn(u16) -> [u8; 2]| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(read).collect();
        let text = in_raw_text(&String::from_utf16_lossy(&units), edits);
        text.encode_utf16().flat_map(write).collect()
    };
    match bytes {
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes, u16::to_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes, u16::to_be_bytes),
        _ => in_raw_text(&String::from_utf8_lossy(bytes), edits).into(),
    }
}

/// Spans count neither byte-order marks nor the first half of a CRLF, which `raw` still has.
fn in_raw_text(raw: &str, edits: &[Edit]) -> String {
    let marks = raw.len() - raw.trim_start_matches('\u{FEFF}').len();
    let pairs = raw[marks..].match_indices("\r\n").enumerate();
    let pairs: Vec<usize> = pairs.map(|(earlier, (at, _))| at - earlier).collect();
    let offset = |at: usize| marks + at + pairs.partition_point(|&pair| pair < at);
    let (mut out, mut done) = (String::new(), 0);
    for Edit { span, text } in edits {
        let (start, end) = (offset(span.range.start), offset(span.range.end));
        // A figure may run over the end of a line.
        let line_end = ["\r\n", "\r"]
            .into_iter()
            .find(|it| raw[start..end].contains(it));
        out.extend([
            &raw[done..start],
            &text.replace('\n', line_end.unwrap_or("\n")),
        ]);
        done = end;
    }
    out + &raw[done..]
}
