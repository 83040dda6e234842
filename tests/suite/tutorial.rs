//! Follows docs/tutorial.md: saves the files that it gives, runs its commands and compares what they print.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::harness::{REPOSITORY, Run, Site};

/// The tutorial's stand-in for today.
const DATE: &str = "2026-12-25";

struct Reader {
    site: Site,
    folder: PathBuf,
}

#[test]
fn the_tutorial_works_as_written() {
    let text = std::fs::read_to_string(Path::new(REPOSITORY).join("docs/tutorial.md")).unwrap();
    let text = text.replace("\r\n", "\n").replace(
        DATE,
        &jiff::tz::Offset::UTC
            .to_datetime(jiff::Timestamp::now())
            .date()
            .to_string(),
    );
    let mut reader = Reader {
        site: Site::new(&[]),
        folder: PathBuf::new(),
    };
    for (event, range) in Parser::new(&text).into_offset_iter() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) = event else {
            continue;
        };
        let body = text[range.clone()]
            .split_once('\n')
            .unwrap()
            .1
            .trim_end()
            .trim_end_matches('`');
        if &*language == "console" {
            format!("\n{body}")
                .split("\n$ ")
                .skip(1)
                .for_each(|step| reader.type_in(step));
        } else {
            let lead = text[..range.start].trim_end().lines().last().unwrap();
            let path = lead
                .split_once("Save this as `")
                .and_then(|(_, rest)| rest.strip_suffix("`:"));
            let path = reader
                .folder
                .join(path.unwrap_or_else(|| panic!("no file is named in: {lead}")));
            reader.site.write(path.to_str().unwrap(), body);
        }
    }
    let page = reader.site.read("garden/public/beans.html");
    assert!(
        page.contains(">1,756<") && page.contains("corrections.html#"),
        "{page}"
    );
    assert!(
        reader
            .site
            .read("garden/public/corrections.html")
            .contains("basket")
    );
    assert!(
        reader
            .site
            .read("garden/content/beans.md")
            .contains("[1,756]{value=\"sum(harvest.pods)\"}")
    );
}

impl Reader {
    /// A command, and on the lines after it what it should print.
    fn type_in(&mut self, step: &str) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut command = self.site.command();
        command
            .current_dir(self.site.path("").join(&self.folder))
            .env("PATH", "");
        let printed = match line.split(' ').collect::<Vec<_>>()[..] {
            ["cd", folder] => return self.folder.push(folder),
            ["proofpress", "serve"] => {
                // The usual port may be taken on this machine.
                let mut child = command
                    .args(["serve", "--port", "0"])
                    .stdout(Stdio::piped())
                    .stderr(Stdio::null())
                    .spawn()
                    .unwrap();
                let lines = BufReader::new(child.stdout.take().unwrap()).lines();
                let printed: Vec<_> = lines
                    .take(shown.lines().count())
                    .map(Result::unwrap)
                    .collect();
                child.kill().unwrap();
                child.wait().unwrap();
                let printed = printed.join("\n");
                printed.replace(printed.split('/').nth(2).unwrap(), "127.0.0.1:4000")
            }
            ["proofpress", ref arguments @ ..] => {
                let run = Run::of(command.args(arguments));
                assert_eq!(
                    run.code,
                    i32::from(shown.starts_with("error")),
                    "{line}: {}",
                    run.stderr
                );
                run.stderr + &run.stdout
            }
            _ => panic!("unknown command: {line}"),
        };
        assert_eq!(printed.trim_end(), shown.trim_end(), "{line}");
    }
}
