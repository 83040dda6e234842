//! Commands, data files, the cache and measured snapshots.

use serde_json::json;

use crate::harness::Site;

#[test]
fn a_spreadsheet_reads_the_same_as_a_clean_file() {
    let read = |bytes: &[u8]| {
        let site = Site::new(&[("content/site.toml", "verifiers.d.file = 'd.csv'")]);
        site.write("content/d.csv", bytes)
            .run(&["values", "--json"])
            .passes()
            .stdout
    };
    let clean = "name,size,code\n\"é, f\",1234.50,007\ng,-2,10\nh,,11\n";
    let expected = read(clean.as_bytes());
    let rows = r#"{"d": [{"name": "é, f", "size": 1234.50, "code": "007"}, {"name": "g", "size": -2, "code": "10"}, {"name": "h", "size": null, "code": "11"}]}"#;
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&expected).unwrap(),
        serde_json::from_str::<serde_json::Value>(rows).unwrap()
    );
    let utf16: Vec<u8> = "\u{FEFF}name\tsize\tcode\r\né, f\t1234.50\t007\r\ng\t-2\t10\r\nh\t\t11"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(read(&utf16), expected);
    for saved in [
        "\u{FEFF}name;size;code\r\né, f;1234,50;007\r\ng;-2;10\r\nh;;11\r\n",
        "Sizes, 2026;;\n;;\nname;size;code;\né, f;1.234,50;007;\n;;\ng;−2;10;\nh;;11;\n\n",
        "sep=;\nname;size;code\ré, f;1 234,50;007\rg;-2;10\rh;;11",
        "Sizes\n\n name , size , code \n\"é, f\",\"1,234.50\",\"007\"\ng, -2 ,10\nh,,11\n,,\n",
    ] {
        assert_eq!(read(saved.as_bytes()), expected, "{saved}");
    }
}

#[test]
fn settings_settle_what_a_csv_leaves_open() {
    let settings = "[verifiers.d]\nfile = 'd.csv'\ndecimal = ','\ndelimiter = ';'\nkey = 'city'\ntext = ['id']\nheader_line = 2";
    let site = Site::new(&[
        ("content/site.toml", settings),
        (
            "content/d.csv",
            "Made;today\ncity;people;id\nNew York;1.234;5\n",
        ),
    ]);
    assert_eq!(
        site.run(&["values", "--json"]).passes().json(),
        json!({"d": {"New York": {"city": "New York", "people": 1234, "id": "5"}}})
    );
}

#[test]
fn a_row_of_totals_is_counted_only_on_request() {
    let settings = "verifiers.d = { file = 'd.csv', summary_rows = 'skip' }";
    let site = Site::new(&[
        ("content/site.toml", settings),
        ("content/d.csv", "name,size\nx,1\ny,2\nGrand total:,3\n"),
        ("content/index.md", "{{ sum(d.size) }}"),
    ]);
    assert_eq!(site.shown(), "3");
    assert_eq!(site.edit("content/site.toml", "skip", "keep").shown(), "6");
}

#[test]
fn no_digit_is_lost_from_json_or_toml() {
    let digits = [
        "10461394944000",
        "9007199254740993",
        "9223372036854775808",
        "7755605021665492992000000",
    ];
    let site = Site::with(
        &format!("{{\"n\": [{}]}}", digits.join(",")),
        "{{ d.n | plain | join }} {{ t.big | plain }} {{ t.price }}\n\n```widget w\nn: d.n\n```",
    );
    site.write(
        "content/t.toml",
        "big = 9_007_199_254_740_993\nprice = 0.10",
    )
    .write("content/widgets/w.js", "");
    site.edit(
        "content/site.toml",
        "[",
        "[verifiers.t]\nfile = 't.toml'\n[",
    );
    assert!(
        site.shown()
            .starts_with(&format!("{} 9007199254740993 0.10", digits.join(", ")))
    );
    assert!(
        site.read("public/index.html").contains(
            r#"[10461394944000,{"$int":"9007199254740993"},{"$int":"9223372036854775808"}"#
        )
    );
    assert!(site.read("public/claims.json").contains(&digits.join(",")));
    site.run(&["accept"]).passes();
    site.edit("content/d.json", "9007199254740993", "9007199254740992")
        .refuses(&["from 9007199254740993 to 9007199254740992"]);
}

#[test]
fn readers_see_how_a_value_was_obtained() {
    let site = Site::with(
        r#"{"a": {"n": 1, "m": 2, "_how": {"n": "Counted by tens"}}, "b": 3}"#,
        "{{ d.a.n }} {{ d.a.m }} {{ len(d.a) }}",
    );
    site.edit(
        "content/site.toml",
        "file",
        "how = 'From the ledger.'\nfile",
    );
    let html = site.built();
    assert!(
        html.contains("data-how=\"Counted by tens. This was read from a file, d.json.\""),
        "{html}"
    );
    let (before, _) = html.split_once(" id=\"claim-3\">2<").unwrap();
    assert!(
        before
            .rsplit('<')
            .next()
            .unwrap()
            .contains("data-how=\"From the ledger. This was read from a file, d.json.\""),
        "{html}"
    );
    site.run(&["values"])
        .passes()
        .says(&["d.a.n = 1\n", "d.b = 3\n"]);
}

#[cfg(unix)]
mod commands {
    use super::*;

    /// A verifier `d` that runs a script, which notes each run in `runs`.
    fn scripted(script: &str, settings: &str) -> Site {
        Site::new(&[
            (
                "content/site.toml",
                &format!("[verifiers.d]\ncommand = ['sh', 'count.sh']\n{settings}"),
            ),
            (
                "content/count.sh",
                &format!("printf x >> ../runs\n{script}"),
            ),
            ("content/data/a.txt", "41"),
            ("content/index.md", "{{ d.n }}"),
        ])
    }

    const READ: &str = r#"echo "{\"n\": $(cat data/*.txt)}""#;

    #[test]
    fn a_build_recomputes_and_a_cache_follows_its_inputs() {
        let site = scripted(READ, "inputs = ['data/*.txt']");
        assert_eq!(
            (site.shown(), site.shown(), site.read("runs")),
            ("41".into(), "41".into(), "xx".into())
        );
        site.run(&["build", "--cached"]).passes().says(&["cached"]);
        assert_eq!(site.read("runs"), "xx");
        let changes = [
            ("data/a.txt", "42", ">42<"),
            ("data/b.txt", "0", ">420<"),
            ("count.sh", "echo '{\"n\": 7}'", ">7<"),
        ];
        for (path, text, expected) in changes {
            site.write(&format!("content/{path}"), text)
                .run(&["build", "--cached"])
                .passes();
            assert!(
                site.read("public/index.html").contains(expected),
                "after {path}"
            );
        }
        site.write(".proofpress/cache/d.json", "damaged")
            .run(&["build", "--cached"])
            .passes();
        assert!(!site.path("public/count.sh").exists() && !site.path("public/data").exists());
    }

    #[test]
    fn a_command_without_inputs_is_never_cached() {
        let site = scripted(READ, "");
        site.run(&["build", "--cached"]).passes();
        site.write("content/data/a.txt", "42")
            .run(&["build", "--cached"])
            .passes();
        assert!(site.read("public/index.html").contains(">42<"));
    }

    #[test]
    fn a_measurement_is_kept_until_asked_for() {
        let site = scripted(READ, "measured = true\ninputs = ['data/*.txt']");
        site.run(&["check"]).passes();
        assert!(!site.path("content/measured").exists());
        crate::harness::Run::of(
            site.command()
                .arg("build")
                .env("SOURCE_DATE_EPOCH", "86400"),
        )
        .passes();
        site.run(&["build"]).passes();
        assert!(
            site.read("public/index.html")
                .contains("measured on 1970-01-02")
                && site.shown() == "41"
        );
        site.run(&["audit"]).passes();
        site.write("content/data/a.txt", "42");
        site.run(&["build"]).fails(&["measured on 1970-01-02"]);
        site.run(&["build", "--measure=e"])
            .fails(&["no measured verifier `e`"]);
        site.run(&["build", "--measure"]).passes();
        assert_eq!(
            (site.shown(), site.read("runs")),
            ("42".into(), "xxx".into())
        );
    }

    #[test]
    fn a_bad_command_stops_the_build() {
        for (script, expected) in [
            (
                "echo '{\"n\": 1}'; echo 'out of cheese' >&2; exit 3",
                &["failed (exit status: 3)", "out of cheese", "site.toml:2:11"][..],
            ),
            ("", &["printed nothing"]),
            ("echo 1", &["printed a number, not an object or a list"]),
            ("echo starting; echo '{}'", &["not valid JSON", "starting"]),
            ("echo '{\"n\": 1} {\"n\": 2}'", &["trailing characters"]),
            ("echo '{\"n\": 1, \"n\": 2}'", &["duplicate key `n`"]),
            ("echo '{\"n\": NaN}'", &["NaN"]),
            ("yes", &["more than the limit of 64 MiB"]),
        ] {
            scripted(script, "")
                .refuses(expected)
                .says(&["1 error found"]);
        }
    }

    #[test]
    fn a_timeout_ends_the_whole_process_group() {
        let site = scripted(
            "sleep 600 &\necho $! > ../child\necho stuck >&2\nwait",
            "timeout = 2",
        );
        site.refuses(&["timed out after 2 s", "stuck"]);
        let state = std::process::Command::new("ps")
            .args(["-o", "stat=", "-p", site.read("child").trim()])
            .output()
            .unwrap();
        let state = String::from_utf8_lossy(&state.stdout);
        assert!(
            state.trim().is_empty() || state.trim().starts_with('Z'),
            "the child is still there: {state}"
        );
    }

    #[test]
    fn verifiers_run_at_the_same_time() {
        // Each waits for the other, so one at a time could only time out.
        let meet = "touch ../$1; until [ -e ../$2 ]; do sleep 0.05; done; echo '{\"n\": 1}'";
        let settings = "[verifiers]\na = { command = ['sh', 'meet.sh', 'a', 'b'], timeout = 60 }\nb = { command = ['sh', 'meet.sh', 'b', 'a'], timeout = 60 }";
        assert_eq!(
            Site::new(&[
                ("content/site.toml", settings),
                ("content/meet.sh", meet),
                ("content/index.md", "{{ a.n + b.n }}")
            ])
            .shown(),
            "2"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn the_example_of_a_command_verifier_builds() {
    let shown = crate::harness::text(&Site::copy_of("examples/primes").built());
    assert!(shown.contains("78,498 primes below 1,000,000"), "{shown}");
}

#[test]
fn the_data_story_builds_and_follows_its_ledger() {
    let site = Site::copy_of("examples/tool-library");
    let shown = crate::harness::text(&site.built());
    for expected in [
        "opened in 2020",
        "made 316 loans",
        "£1,233.00",
        "18.9%",
        "invented",
        "corrected",
    ] {
        assert!(shown.contains(expected), "{expected} in {shown}");
    }
    assert_eq!(
        site.run(&["audit", "--json"]).passes().json()["counts"]["literal"],
        0
    );
    let ledger = site.read("content/data/loans.csv");
    site.write(
        "content/data/loans.csv",
        format!("{ledger}{}\n", ledger.lines().last().unwrap()),
    );
    site.refuses(&["this guard is false", "len(ledger) = 31"]);
}
