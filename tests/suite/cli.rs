//! What all commands share: flags, exit codes, colour and JSON.

use std::path::Path;

use serde_json::json;

use crate::harness::{REPOSITORY, Site};

#[test]
fn prints_its_version() {
    let run = Site::new(&[]).run(&["--version"]).passes();
    assert_eq!(
        run.stdout,
        format!("proofpress {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_wrong_command_line_is_exit_code_two() {
    let site = Site::with("{}", "Text.");
    let wrong: [&[&str]; 6] = [
        &[],
        &["publish"],
        &["build", "--fast"],
        &["init"],
        &["serve", "--port", "65536"],
        &["completions", "cmd"],
    ];
    for arguments in wrong {
        let run = site.run(arguments);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{arguments:?}");
        run.says(&["--help"]);
    }
}

#[test]
fn quiet_prints_only_problems_and_answers() {
    let site = Site::with(r#"{"n": 41}"#, "Text.");
    site.run(&["build"]).passes().says(&["Built 1 page"]);
    let run = site.run(&["build", "--quiet"]).passes();
    assert_eq!(run.stdout + &run.stderr, "");
    site.run(&["-q", "values"]).passes().says(&["d.n = 41"]);
    site.write("content/index.md", "1234");
    site.run(&["build", "-q"]).fails(&["content/index.md:1:1"]);
}

#[test]
fn json_gives_each_problem_its_place() {
    let site = Site::with("{}", "Text.\n\nÉ 1234.");
    for command in ["build", "check", "audit", "accept"] {
        let run = site.run(&[command, "--json"]).fails(&[]);
        let (report, problem) = (run.json(), &run.json()["problems"][0]);
        assert_eq!(
            (&report["version"], &report["ok"], run.stderr.as_str()),
            (&json!(1), &json!(false), "")
        );
        let fields = ["severity", "path", "line", "column", "end_column"].map(|key| &problem[key]);
        assert_eq!(json!(fields), json!(["error", "content/index.md", 3, 3, 7]));
    }
    site.write("content/index.md", "Text.");
    assert_eq!(site.run(&["check", "--json"]).passes().json()["ok"], true);
}

#[test]
fn completes_in_each_shell() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        Site::new(&[])
            .run(&["completions", shell, "-q"])
            .passes()
            .says(&["serve", "require-proofs"]);
    }
}

#[test]
fn the_manual_names_every_command_and_flag() {
    let manual =
        std::fs::read_to_string(Path::new(REPOSITORY).join("docs/reference/commands.md")).unwrap();
    let site = Site::new(&[]);
    let help = site.run(&["--help"]).passes().stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed
        .map_while(|line| line.split_whitespace().next())
        .collect();
    assert!(commands.contains(&"serve"), "{help}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = site.run(&[command, "--help"]).passes().stdout;
        let words = help.split(|c: char| !c.is_alphanumeric() && c != '-');
        for name in words.filter(|word| word.starts_with("--")).chain([command]) {
            assert!(
                manual.contains(&format!("`{name}")),
                "docs/reference/commands.md lacks `{name}`"
            );
        }
    }
}

#[test]
fn a_pipe_gets_no_colour() {
    assert!(
        !Site::with("{}", "1234")
            .refuses(&["1234"])
            .stderr
            .contains('\x1b')
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let site = Site::with("{}", "1234");
    for (no_color, coloured) in [("", true), ("1", false)] {
        let mut python = std::process::Command::new("python3");
        python.args([
            "-c",
            "import pty, sys; pty.spawn(sys.argv[1:])",
            env!("CARGO_BIN_EXE_proofpress"),
            "check",
        ]);
        let run = crate::harness::Run::of(python.arg(site.path("")).env("NO_COLOR", no_color))
            .says(&["1234"]);
        assert_eq!(run.stdout.contains("\x1b[0m"), coloured, "{}", run.stdout);
    }
}
