//! A verifier that hangs, and one that leaves a child behind.

use super::client::Preview;
use crate::harness::Site;

const ANSWER: &str = r#"echo '{"n": 41}'"#;
const HANG: &str = "echo >> ../runs; while [ -d ../content ]; do sleep 0.1; done";

fn site(settings: &str) -> Site {
    let verifier = format!("[verifiers.count]\ncommand = ['sh', 'count.sh']\n{settings}");
    Site::new(&[
        ("content/site.toml", &verifier),
        ("content/count.sh", ANSWER),
        ("content/other.txt", ""),
        ("content/index.md", "There are {{ count.n }}."),
        ("runs", ""),
    ])
}

#[test]
fn a_hung_verifier_is_named_and_ended_once_it_is_mended() {
    for settings in ["", "inputs = ['count.sh']"] {
        let site = site(settings);
        let preview = Preview::of(&site);
        // The first attempt at mending it hangs too.
        for attempt in 1..=2 {
            site.write("content/count.sh", format!("{HANG} # {attempt}"));
            preview.until("/", |_| site.read("runs").len() >= attempt);
            assert!(
                preview
                    .shows("/", "Waiting for the verifier `count`")
                    .body
                    .contains(">41<")
            );
        }
        site.write("content/count.sh", ANSWER.replace("41", "42"));
        assert!(!preview.shows("/", ">42<").body.contains("Waiting for"));
        assert!(
            preview
                .reports
                .try_iter()
                .all(|report| report["ok"] == true)
        );
    }
}

#[test]
fn a_run_goes_on_unless_its_own_inputs_or_settings_change() {
    let site = site("inputs = ['count.sh']");
    let preview = Preview::of(&site);
    preview.settle();
    site.write("content/count.sh", HANG);
    preview.shows("/", "Waiting for");
    let runs = site.read("runs");
    site.write("content/other.txt", "changed");
    preview.settle();
    assert_eq!(site.read("runs"), runs);
    site.edit(
        "content/site.toml",
        "'sh', 'count.sh'",
        r#"'echo', '{"n": 43}'"#,
    );
    preview.shows("/", ">43<");
}

#[test]
fn a_page_is_served_without_its_ending() {
    let site = Site::new(&[
        ("content/index.md", ""),
        ("content/a/about.md", "About us."),
    ]);
    let preview = Preview::of(&site);
    let reply = preview.get("/a/about");
    assert!(reply.status == 200 && reply.body.contains("About us."));
    assert_eq!(preview.get("/a/abou").status, 404);
}

#[test]
#[cfg(target_os = "linux")]
fn a_verifier_that_leaves_a_child_on_its_pipes_has_not_timed_out() {
    let site = site("");
    let child = "setsid sh -c 'touch ../left; while [ -e ../runs ]; do sleep 0.1; done' &";
    site.write(
        "content/count.sh",
        format!("{child}\nuntil [ -e ../left ]; do sleep 0.1; done\n{ANSWER}"),
    );
    assert!(site.built().contains(">41<"));
}

#[test]
fn an_edited_template_shows_on_the_open_page_before_the_others() {
    let site = site("[verifiers.towns]\nfile = 'towns.csv'");
    let template = "---\neach: town in towns\nslug: '{{ town.name }}'\n---\nQuiet {{ town.name }}.";
    site.write("content/towns.csv", "name,people\nash,10\nelm,20\n")
        .write("content/town.md", template);
    let preview = Preview::of(&site);
    let mut events = preview.events("/elm.html");
    let first = events.version();
    site.write("content/count.sh", HANG);
    preview.shows("/", "Waiting for the verifier");
    site.write("content/town.md", template.replace("Quiet", "Busy"));
    assert_ne!(events.version(), first);
    preview.shows("/elm.html", "Busy");
    assert!(preview.get("/ash.html").body.contains("Quiet"));
    site.write("content/count.sh", ANSWER);
    preview.shows("/ash.html", "Busy");
}
