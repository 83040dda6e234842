//! What a command prints: problems on standard error, and its report on standard output.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::Args;
use serde_json::json;

use crate::common::parallel;
use proofpress_core::diagnostic::{Diagnostic, Problems, Severity};

#[derive(Args)]
pub struct Console {
    /// Print only problems and what was asked for
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// Print one JSON object on standard output, problems included
    #[arg(long, global = true)]
    pub json: bool,
    /// Also print each problem as an annotation for GitHub Actions
    #[arg(long, global = true, conflicts_with = "json")]
    annotations: bool,
}

pub enum Report {
    /// What was done, which `--quiet` leaves out.
    Status(String),
    /// What was asked for.
    Text(String),
    /// Fields to go beside `ok` and `problems`.
    Fields(serde_json::Value),
    /// JSON that is the whole answer.
    Data(serde_json::Value),
}

impl Console {
    pub fn conclude(&self, report: Option<Report>, mut problems: Problems) -> ExitCode {
        problems.sort();
        let ok = !problems.has_errors();
        let text = match report {
            Some(Report::Data(data)) => {
                self.list(&problems);
                format!("{data:#}\n")
            }
            report if self.json => {
                let mut object = json!({"version": 1, "ok": ok, "problems": problems.iter().map(Diagnostic::to_json).collect::<Vec<_>>()});
                match (report, object.as_object_mut()) {
                    (Some(Report::Fields(serde_json::Value::Object(fields))), Some(object)) => {
                        object.extend(fields)
                    }
                    (Some(Report::Status(text) | Report::Text(text)), _) => {
                        object["message"] = text.trim_end().into()
                    }
                    _ => {}
                }
                format!("{object:#}\n")
            }
            report => {
                self.list(&problems);
                match report {
                    Some(Report::Text(text)) => text,
                    Some(Report::Status(text)) if !self.quiet => text,
                    _ => String::new(),
                }
            }
        };
        match std::io::stdout().write_all(text.as_bytes()) {
            // A reader such as `head` may stop early.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
            _ => ExitCode::from(u8::from(!ok)),
        }
    }

    /// Draws the problems on standard error.
    pub fn list(&self, problems: &Problems) {
        let colour = std::io::stderr().is_terminal()
            && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let folded = super::repeats::fold(problems);
        let mut text = parallel::map(&folded, |problem| problem.draw(colour) + "\n\n").concat();
        if problems.has_errors() {
            text += &format!("{} found.\n", count(problems.errors(), "error"));
        }
        if self.annotations {
            text.extend(folded.iter().map(annotation));
        }
        let _ = std::io::stderr().write_all(text.as_bytes());
    }
}

/// A workflow command. What it escapes would otherwise end a field, or start another command.
fn annotation(problem: &Diagnostic) -> String {
    let escaped = |text: &str| {
        text.replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A")
    };
    let level = if problem.severity == Severity::Error {
        "error"
    } else {
        "warning"
    };
    let place = problem.span.as_ref().map_or(String::new(), |span| {
        let (line, column) = span.position();
        let file = escaped(&span.source.path)
            .replace(':', "%3A")
            .replace(',', "%2C");
        format!(" file={file},line={line},col={column}")
    });
    let lines: Vec<&str> = [&problem.message]
        .into_iter()
        .chain(&problem.hints)
        .map(|line| &**line)
        .collect();
    format!("::{level}{place}::{}\n", escaped(&lines.join("\n")))
}

/// "1 page", "2,000 pages".
pub fn count(number: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        proofpress_core::locale::Locale::default().digits(&number.to_string(), true),
        if number == 1 { "" } else { "s" }
    )
}
