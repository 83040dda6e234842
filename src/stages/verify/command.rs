//! A verifier that is any program printing one JSON object or list.

use std::process::Command;

use super::process::{self, with_stderr};
use super::{Job, Origin, Outcome};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::Source;
use proofpress_core::value::{Value, from_json};

pub fn run(job: &Job) -> Result<Outcome, Problems> {
    super::table::options(job.settings, None)?;
    let (name, span) = (job.name, &job.subject.span);
    let as_list = |error: Diagnostic| {
        error.hint("there is no shell: list the words, as in [\"python3\", \"count.py\"]")
    };
    job.subject.list().map_err(as_list)?;
    let words: Vec<String> = job
        .subject
        .texts()?
        .into_iter()
        .map(|word| word.text)
        .collect();
    let (program, arguments) = words
        .split_first()
        .ok_or_else(|| as_list(span.error("this command is empty")))?;

    // Systems differ on whether a relative program is found before or after changing folder.
    let local = program
        .contains('/')
        .then(|| std::path::absolute(job.content.join(program)).ok())
        .flatten();
    let mut command = Command::new(local.unwrap_or_else(|| program.into()));
    let finished = process::run(
        command.args(arguments).current_dir(job.content),
        job.timeout,
    )
    .map_err(|failure| failure.explain(name, program).at(span))?;
    let failed = |what: String| {
        with_stderr(
            span.error(format!("verifier `{name}` {what}")),
            &finished.stderr,
        )
    };
    if !finished.status.success() {
        return Err(failed(format!("failed ({})", finished.status)).into());
    }
    let wanted = "it must print one JSON object or list on standard output, and anything else on standard error";
    let parsed =
        Source::decode(format!("(output of {name})"), finished.stdout).and_then(|output| {
            if output.text.trim().is_empty() {
                Ok(None)
            } else {
                from_json::<Value>(&output).map(Some)
            }
        });
    match parsed {
        Ok(Some(value @ (Value::Map(_) | Value::List(_)))) => Ok(Outcome {
            value,
            origin: Origin::Command {
                command: words.join(" "),
            },
        }),
        Ok(Some(other)) => Err(failed(format!(
            "printed {}, not an object or a list",
            other.kind()
        ))
        .hint(wanted)
        .into()),
        Ok(None) => Err(failed("printed nothing".into()).hint(wanted).into()),
        Err(cause) => {
            let error = failed(format!(
                "printed output that cannot be used: {}",
                cause.message
            ))
            .hint(cause.hints.first().map_or(wanted, String::as_str));
            Err(cause
                .span
                .iter()
                .fold(error, |error, place| error.related(place, "here"))
                .into())
        }
    }
}
