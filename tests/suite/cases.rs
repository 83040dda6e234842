//! Small sites with their right results, written out in `tests/cases/`. `CASE=words` runs those whose name or file holds the words.
//!
//! | Line | Means |
//! |---|---|
//! | `=== name` | starts a case, in an empty site. With no site.toml, `d.csv`, `d.tsv`, `d.xlsx` or `d.json` is the verifier `d` |
//! | `--- path [cp1252]` | the lines up to the next mark are this file under `content/`; `\x08` is that character |
//! | `--- path < FILE` | that file is a copy of `tests/cases/FILE` |
//! | `$ words` | runs `proofpress words`; `$ mv A B` and `$ rm A` change `content/` |
//! | `? ok`, `? passes` | the last command gave exit 0 with no warning, or just exit 0 |
//! | `? stops TEXT`, `? warns TEXT`, `? says TEXT` | it gave exit 1, exit 0 with a warning, or either; and it said TEXT |
//! | `? omits TEXT` | it did not say TEXT |
//! | `? secret TEXT` | exit 0, and no file of the output holds TEXT |
//! | `? [in PAGE] shows TEXT`, `hides TEXT` | exit 0, and TEXT is or is not visible in index.html, or in PAGE |
//! | `? [in PAGE] holds TEXT`, `lacks TEXT`, `xml` | the same for the file's own text; or it is well-formed |

use rayon::prelude::*;

use crate::harness::{REPOSITORY, Run, Site, text, tree};

#[test]
fn every_case_comes_out_right() {
    let files = tree(format!("{REPOSITORY}/tests/cases").as_ref());
    let mut cases = Vec::new();
    for (file, bytes) in files
        .iter()
        .filter(|(file, _)| file.ends_with(".txt") && !file.contains('/'))
    {
        let all = format!("\n{}", str::from_utf8(bytes).unwrap());
        assert!(all.contains("\n=== "), "{file} has no case");
        cases.extend(
            all.split("\n=== ")
                .skip(1)
                .map(|case| format!("{file}: {case}")),
        );
    }
    let wanted = std::env::var("CASE").unwrap_or_default();
    let chosen = cases.iter().map(|case| case.split_once('\n').unwrap());
    let chosen: Vec<_> = chosen.filter(|(name, _)| name.contains(&wanted)).collect();
    assert!(!chosen.is_empty(), "no case is named {wanted:?}");
    let faults: Vec<String> = chosen
        .into_par_iter()
        .filter_map(|(name, script)| Some(format!("=== {name}\n{}", first_fault(script)?)))
        .collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Each marked line, with the lines under it.
fn steps(script: &str) -> Vec<(&str, String)> {
    let mut steps: Vec<(&str, String)> = Vec::new();
    for line in script.lines() {
        let is_mark = ["--- ", "$ ", "? "]
            .iter()
            .any(|mark| line.starts_with(mark));
        match steps.last_mut() {
            Some((_, body)) if !is_mark => body.extend([line, "\n"]),
            _ => steps.push((line, String::new())),
        }
    }
    steps
}

fn first_fault(script: &str) -> Option<String> {
    let (site, mut last, mut tested) = (Site::new(&[]), None, false);
    for (line, body) in steps(script) {
        match line.split_once(' ').unwrap_or_default() {
            ("---", file) => write(&site, file, body),
            ("$", command) => last = run(&site, command).or(last),
            ("?", test) => {
                let run = last.as_ref().expect("a command comes before a test");
                tested = true;
                if let Err(found) = holds(&site, run, test) {
                    let (code, stdout, stderr) = (run.code, &run.stdout, &run.stderr);
                    return Some(format!("{line}\nexit {code}: {stderr}{stdout}{found}\n"));
                }
            }
            _ => panic!("{line:?} is no step"),
        }
    }
    (!tested).then(|| "this case tests nothing".into())
}

fn write(site: &Site, file: &str, body: String) {
    if let Some((name, copied)) = file.split_once(" < ") {
        let bytes = std::fs::read(format!("{REPOSITORY}/tests/cases/{copied}")).unwrap();
        site.write(&format!("content/{name}"), bytes);
        return;
    }
    let body = (0..16u8).fold(body, |body, code| {
        body.replace(&format!("\\x{code:02x}"), &char::from(code).to_string())
    });
    match file.strip_suffix(" cp1252") {
        Some(name) => {
            let byte = |c| {
                if c == '€' {
                    0x80
                } else {
                    u8::try_from(c).unwrap()
                }
            };
            let bytes: Vec<u8> = body.chars().map(byte).collect();
            site.write(&format!("content/{name}"), bytes)
        }
        None => site.write(&format!("content/{file}"), body),
    };
}

fn run(site: &Site, command: &str) -> Option<Run> {
    let parts = command.split('"').enumerate();
    let words: Vec<&str> = parts
        .flat_map(|(at, part)| match at % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        })
        .collect();
    let path = |name: &str| site.path(&format!("content/{name}"));
    match words[..] {
        ["mv", from, to] => std::fs::rename(path(from), path(to)).unwrap(),
        ["rm", name] => std::fs::remove_file(path(name)).unwrap(),
        _ => {
            let data = ["d.csv", "d.tsv", "d.xlsx", "d.json"]
                .into_iter()
                .find(|name| path(name).exists());
            if let Some(data) = data.filter(|_| !path("site.toml").exists()) {
                site.set(&format!("[verifiers.d]\nfile = \"{data}\""));
            }
            return Some(site.run(&words));
        }
    }
    None
}

/// An error holds what was found on the page.
fn holds(site: &Site, run: &Run, test: &str) -> Result<(), String> {
    let (page, test) = test
        .strip_prefix("in ")
        .and_then(|rest| rest.split_once(' '))
        .unwrap_or(("index.html", test));
    let (word, wanted) = test.split_once(' ').unwrap_or((test, ""));
    let said = [&*run.stdout, &run.stderr].concat();
    let (passed, warned) = (run.code == 0, run.stderr.contains("warning"));
    let file = std::fs::read_to_string(
        site.path(
            &page
                .strip_prefix("../")
                .map_or(format!("public/{page}"), String::from),
        ),
    );
    let file = file.ok().filter(|_| passed);
    let (verdict, found) = match word {
        "ok" => (passed && !warned, None),
        "passes" => (passed, None),
        "stops" => (run.code == 1 && said.contains(wanted), None),
        "warns" => (passed && warned && said.contains(wanted), None),
        "says" => (said.contains(wanted), None),
        "omits" => (!said.contains(wanted), None),
        "secret" if passed => {
            let tells = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(wanted);
            let leak = tree(&site.path("public"))
                .into_iter()
                .find(|(_, bytes)| tells(bytes));
            (leak.is_none(), leak.map(|(path, _)| path))
        }
        "secret" => (false, None),
        "xml" => {
            let is_xml = |file: &String| roxmltree::Document::parse(file).is_ok();
            (file.as_ref().is_some_and(is_xml), file)
        }
        "shows" | "hides" | "holds" | "lacks" => {
            let seen = matches!(word, "shows" | "hides");
            let found = file.map(|file| if seen { visible(&file) } else { file });
            let there = found.as_ref().map(|found| found.contains(wanted));
            (there == Some(matches!(word, "shows" | "holds")), found)
        }
        _ => panic!("{test:?} is no test"),
    };
    verdict.then_some(()).ok_or(found.unwrap_or_default())
}

fn visible(html: &str) -> String {
    let mut html = html.to_owned();
    for name in ["script", "style", "template", "annotation"] {
        while let Some(start) = html.find(&format!("<{name}")) {
            let close = format!("</{name}>");
            let end = start + html[start..].find(&close).unwrap() + close.len();
            html.replace_range(start..end, "");
        }
    }
    let entities = [
        ("&nbsp;", " "),
        ("\u{A0}", " "),
        ("\u{202F}", " "),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&amp;", "&"),
    ];
    let plain = |text: String, (entity, plain)| text.replace(entity, plain);
    entities.into_iter().fold(text(&html), plain)
}
