//! The text of a PDF file, by Poppler's `pdftotext`.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::source::shown;

use super::process::{self, Failure};
use crate::common::passage::APART;
use proofpress_markup::scan;

const PDF_TIME: Duration = Duration::from_secs(120);

pub fn text(path: &Path) -> Result<String, Diagnostic> {
    let whole = std::path::absolute(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    let failed =
        |why: &str| Diagnostic::error(format!("pdftotext could not read {}: {why}", shown(path)));
    // Only the default order untangles columns, and only `-raw` follows a sentence round a figure, so both are searched.
    let read = |flags: &[&str]| match process::run(
        Command::new("pdftotext")
            .args(flags)
            .args(["-bbox", "-enc", "UTF-8"])
            .arg(&whole)
            .arg("-"),
        PDF_TIME,
    ) {
        Ok(done) if done.status.success() => Ok(joined(&String::from_utf8_lossy(&done.stdout))),
        Ok(done) => Err(process::with_stderr(
            failed("it may be damaged or locked"),
            &done.stderr,
        )),
        Err(Failure::NotStarted(error)) => Err(failed(&format!("it did not start ({error})"))
            .hint("install Poppler (poppler-utils), or give a copy as text")),
        Err(Failure::TimedOut { .. }) => Err(failed("it took too long")),
        Err(Failure::TooMuchOutput) => Err(failed("its text is too long")),
    };
    Ok(read(&[])? + "\n.\n" + &read(&["-raw"])?)
}

/// The words that `-bbox` lists. Plain text would join a note's mark to the number before it, and here they are two words.
fn joined(listing: &str) -> String {
    let (mut text, mut last) = (String::new(), [0.0; 4]);
    for line in listing
        .lines()
        .filter(|line| line.trim_start().starts_with("<word "))
    {
        let mut numbers = line
            .split('"')
            .skip(1)
            .step_by(2)
            .map(|number| number.parse().unwrap_or(0.0));
        let corners: [f32; 4] = std::array::from_fn(|_| numbers.next().unwrap_or(0.0));
        let ([left, top, _, bottom], [_, last_top, last_right, last_bottom]) = (corners, last);
        let height = bottom - top;
        let is_level = (top - last_top).abs() + (bottom - last_bottom).abs() < height / 10.0;
        // A raised word, a new line or the next column of a table is no group of thousands.
        text.push(if is_level && left - last_right < height / 2.0 {
            ' '
        } else {
            APART
        });
        text += &scan::text_of(line);
        last = corners;
    }
    text
}
