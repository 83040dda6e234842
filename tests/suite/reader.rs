//! What `publish` discloses, and what `audit --published` makes of a copy of the output.

mod browser;
mod markers;

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::harness::{REPOSITORY, Run, Site, tree};

fn story() -> Site {
    let site = Site::copy_of("tests/browser/story");
    site.built();
    site
}

fn audit(site: &Site) -> Run {
    let public = site.path("public");
    Run::of(site.command().args(["audit", "--published"]).arg(public))
}

fn whole_output(site: &Site) -> String {
    let files = tree(&site.path("public")).into_iter();
    files
        .map(|(path, bytes)| path + &String::from_utf8_lossy(&bytes))
        .collect()
}

#[test]
fn a_copy_is_rechecked_with_no_sources_whatever_its_line_ends() {
    let site = story();
    fs::remove_dir_all(site.path("content")).unwrap();
    for file in [
        "index.html",
        "claims.json",
        "data/plots.csv",
        "assets/data/plots.js",
    ] {
        let path = format!("public/{file}");
        site.write(&path, site.read(&path).replace('\n', "\r\n"));
    }
    audit(&site).passes().says(&["in the 53 of its 56 claims"]);
    let json = site
        .run(&["audit", "--json", "--published", "public"])
        .json();
    assert_eq!(
        json["counts"],
        serde_json::json!({"data": 51, "results": 2, "none": 3, "fails": 0})
    );
}

#[test]
fn each_alteration_of_a_copy_is_found() {
    let site = story();
    for (file, old, new, expected) in [
        (
            "index.html",
            ">$239.00<",
            ">$293.00<",
            "The data give $239.00",
        ),
        ("index.html", ">76.1<", ">67.1<", "The data give 76.1"),
        (
            "index.html",
            "value=\"239\"",
            "value=\"240\"",
            "exact value",
        ),
        (
            "index.html",
            "data-x-scale=\"0.0 ",
            "data-x-scale=\"30 ",
            "labels, ticks or lines",
        ),
        (
            "index.html",
            "data-x-cells=\"1\"",
            "data-x-cells=\"3\"",
            "does not draw it",
        ),
        ("index.html", "&gt; 70\"", "&gt; 90\"", "Its test fails"),
        (
            "index.html",
            "from=\"sum(plots.price)\"",
            "from=\"239\"",
            "another `data-from`",
        ),
        ("index.html", ">14<", ">41<", "reads \"14\" in the record"),
        (
            "index.html",
            ">beats clay<",
            ">never beats clay<",
            "It was published as “and beats clay. A”",
        ),
        (
            "index.html",
            "</data> cm, and",
            "</data> km, and",
            "published as “to 61.6 cm, and”",
        ),
        (
            "index.html",
            "</data> pods",
            "</data> million pods",
            "Its words have been changed",
        ),
        (
            "index.html",
            ">Height<",
            ">Height (feet)<",
            "labels, ticks or lines",
        ),
        (
            "index.html",
            ">Tallest, in cm<",
            ">Tallest, in m<",
            "labels, ticks or lines",
        ),
        (
            "index.html",
            ">10</text>",
            ">100</text>",
            "labels, ticks or lines",
        ),
        (
            "index.html",
            "data-claim=\"literal\"",
            "",
            "missing from this page",
        ),
        (
            "index.html",
            "<title>Beans in 40",
            "<title>Beans in 50",
            "missing from this page's title",
        ),
        (
            "404.html",
            "</main>",
            "<b data-claim=computed>9</b>",
            "not in the record",
        ),
        (
            "assets/data/model.js",
            "0.4375",
            "0.5375",
            "The data give 3.8",
        ),
        (
            "assets/data/plots.js",
            "\"clay\"",
            "\"silt\"",
            "does not hold the data",
        ),
        (
            "assets/data/model.js",
            "');",
            "'); alert(1); ('');",
            "is not the published data",
        ),
        (
            "data/plots.csv",
            "A1,clay",
            "A1,loam",
            "does not hold the data",
        ),
        (
            "assets/data/plots.js",
            "sha256",
            "other",
            "does not hold the data",
        ),
        (
            "claims.json",
            "\"file\":\"data/plots.csv\"",
            "\"file\":\"../content/data/plots.csv\"",
            "not a file inside",
        ),
        ("claims.json", "\"version\":2", "\"version\":9", "version 9"),
    ] {
        let path = format!("public/{file}");
        let whole = site.read(&path);
        assert!(whole.contains(old), "{file} has no {old}");
        site.write(&path, whole.replacen(old, new, 1));
        audit(&site).fails(&[expected]);
        site.write(&path, whole);
    }
    audit(&site).passes();
}

#[test]
fn a_file_altered_along_with_its_hash_is_found() {
    let site = story();
    let hash = || -> String {
        let digest = Sha256::digest(site.read("public/data/plots.csv"));
        digest.iter().map(|byte| format!("{byte:02x}")).collect()
    };
    let old = hash();
    site.edit("public/data/plots.csv", "A1,clay", "A1,loam");
    site.edit("public/assets/data/plots.js", &old, &hash());
    audit(&site).fails(&["does not hold the data"]);
}

#[test]
fn a_bound_and_a_line_are_held_and_other_words_are_free() {
    let site = Site::new(&[
        (
            "content/site.toml",
            "verifiers.d = { file = 'd.csv', publish = true }",
        ),
        ("content/d.csv", "day,n\n1,76\n2,90\n3,81\n"),
        (
            "content/index.md",
            "We saw about {{ mean(d.n) | round(0) }} birds.\n\n```chart\nkind: line\nx: d.day\ny: d.n\n```\n",
        ),
    ]);
    let built = site.built();
    for (old, new, expected) in [
        (
            "saw about ",
            "saw under ",
            "It was published as “saw about 82 birds",
        ),
        (
            "class=\"chart-line\" d=\"M",
            "class=\"chart-line\" d=\"M0 0 ",
            "labels, ticks or lines",
        ),
    ] {
        site.edit("public/index.html", old, new);
        audit(&site).fails(&[expected]);
        site.write("public/index.html", &built);
    }
    site.edit("public/index.html", "We saw", "Volunteers saw");
    audit(&site)
        .passes()
        .says(&["cannot know whether the data are true"]);
}

#[test]
fn a_typed_figure_is_held_to_its_formula() {
    let site = Site::new(&[
        (
            "content/site.toml",
            "verifiers.d = { file = 'd.json', publish = true }",
        ),
        ("content/d.json", r#"{"n": 8812, "day": "2024-03-14"}"#),
        (
            "content/index.md",
            "On [14 March]{value=\"d.day\"} nearly [9,000]{value=\"d.n\"} came.\n\n\
             | Day | People (thousands) |\n|---|---|\n| First | [8.8]{value=\"d.n\"} |\n",
        ),
    ]);
    let built = site.built();
    audit(&site).passes().says(&["in the 3 of its 3 claims"]);
    // Every copy of the words is changed, so that only the formula can tell.
    for (old, new) in [
        ("nearly ", "over "),
        ("14 March", "15 March"),
        ("(thousands)", "(millions)"),
    ] {
        site.write("public/index.html", built.replace(old, new));
        audit(&site).fails(&["The data give"]);
    }
}

/// The folder was built by the release that wrote version 1 of the record and of the data.
#[test]
fn a_copy_of_version_1_is_still_rechecked() {
    let site = Site::new(&[]);
    for (path, bytes) in tree(&Path::new(REPOSITORY).join("tests/released/output")) {
        site.write(&format!("public/{path}"), bytes);
    }
    audit(&site).passes().says(&["in the 9 of its 9 claims"]);
    site.edit("public/index.html", ">5.5<", ">6.5<");
    audit(&site).fails(&["The data give 5.5"]);
    site.edit("public/assets/data/d.js", "Bude", "Bute");
    audit(&site).fails(&["does not hold the data"]);
}

#[test]
fn a_program_publishes_only_what_the_pages_read() {
    let output = whole_output(&story());
    assert!(output.contains(r#""values":{"model.slope":0.4375}"#));
    assert!(output.contains(r#""cells":[[1],3.25]"#));
    assert!(!output.contains("not-for-readers"));
}

#[test]
fn no_path_of_the_authors_machine_is_published() {
    let site = Site::new(&[
        ("own tools/n.json", r#"{"n": 41}"#),
        ("own tools/d.csv", "item,n\na,1\nb,2\nc,\"1,5\"\nTotal,3\n"),
        ("content/index.md", "{{ a.n }}, {{ b.n }} and {{ d[0].n }}."),
    ]);
    let [json, csv] = ["n.json", "d.csv"].map(|name| site.path("own tools").join(name));
    site.write(
        "content/site.toml",
        format!(
            "verifiers.a.command = ['/bin/cat', {json:?}]\n\
             verifiers.b = {{ command = ['/bin/cat', {json:?}], measured = true }}\n\
             verifiers.d = {{ file = {csv:?}, publish = 'whole' }}\n"
        ),
    );
    Run::of(site.command().arg("build").arg(site.path(""))).passes();
    let output = whole_output(&site);
    assert!(output.contains("Recomputed by running cat."));
    for path in [
        "/bin/",
        "own tools",
        "own%20tools",
        site.path("").to_str().unwrap(),
    ] {
        assert!(!output.contains(path), "{path} was published");
    }
    audit(&site).passes();
}

#[test]
fn a_long_record_starts_with_the_front_page() {
    let site = Site::with(
        r#"{"n": 41}"#,
        "---\ntitle: Welcome\n---\nThere are {{ d.n }}.",
    );
    site.write(
        "content/about.md",
        format!("# About\n\n{}", "{{ d.n }} ".repeat(1_000)),
    );
    site.write("content/zoo.md", "# Zoo\n\n{{ d.n }}");
    assert!(site.built().contains("\"claims-1.html#page:index.html\""));
    assert!(
        site.read("public/claims.html")
            .contains(">Welcome – About</a>")
    );
    let volume = site.read("public/claims-1.html");
    assert!(
        volume.find("id=\"page:index.html\"").unwrap()
            < volume.find("id=\"page:about.html\"").unwrap()
    );
}

/// The article's proof, by its recorded result.
#[test]
fn a_theorem_is_told_in_words_and_its_source_is_shown_only_if_published() {
    let article = Site::copy_of("");
    let lock: serde_json::Value =
        serde_json::from_str(&article.read("content/claims.lock")).unwrap();
    let settings: toml::Table = article.read("content/site.toml").parse().unwrap();
    let proof = &settings["verifiers"]["proof"];
    let output = |publish: bool| {
        let site = Site::new(&[(
            "content/index.md",
            "It [flips]{check=\"proof.swap_flips.proved\"}.",
        )]);
        for (name, bytes) in tree(&article.path("content/proofs")) {
            site.write(&format!("content/proofs/{name}"), bytes);
        }
        let lock = serde_json::json!({"version": 1, "values": {}, "proofs": lock["proofs"]});
        let keys = ["lean", "theorems", "axioms"].map(|key| format!("{key} = {}\n", proof[key]));
        site.write("content/claims.lock", lock.to_string());
        site.write(
            "content/site.toml",
            format!("[verifiers.proof]\n{}publish = {publish}", keys.concat()),
        );
        site.run_alone(&["build"]).passes();
        audit(&site).passes().says(&["1 where it rests on a proof"]);
        whole_output(&site)
    };
    let (closed, open) = (output(false), output(true));
    assert!(closed.contains("the theorem swap_flips."));
    for shown in [
        r#"Exchanging two distinct entries flips the parity of the inversions.""#,
        "proof-proof.html#theorem:swap_flips",
        "id=\"theorem:swap_flips\">/-- Exchanging",
        "induction l generalizing",
    ] {
        assert!(open.contains(shown) && !closed.contains(shown), "{shown}");
    }
}
