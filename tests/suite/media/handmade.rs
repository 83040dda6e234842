//! A file made by hand is held to the values that it declares.

use crate::harness::Site;

const ENTRY: &str = "content/corrections/count.md";
const STALE: [&str; 2] = ["a/chart.svg still shows 41", "which is now 42"];

/// A site whose picture was accepted, and whose value has since been corrected.
fn moved() -> Site {
    let site = Site::with(r#"{"count": 41}"#, "Text.");
    site.write("content/a/chart.svg", "<svg>\n41</svg>").write(
        "content/a/page.md",
        "```media\nfile: chart.svg\nalt: A chart\nshows: d.count\ncaption: Drawn in ink.\n```",
    );
    site.run(&["accept"]).passes();
    site.built();
    assert_eq!(site.read("public/a/chart.svg"), "<svg>\n41</svg>");
    site.edit("content/d.json", "41", "42").write(
        ENTRY,
        "---\ndate: 2026-01-02\nchanges: {d.count: {from: 41, to: 42}}\n---\nWe miscounted.",
    );
    site
}

#[test]
fn a_moved_value_stops_the_build_until_the_file_is_replaced() {
    let site = moved();
    site.refuses(&STALE).says(&["page.md:4:8"]);
    site.run(&["accept"]).fails(&STALE);
    site.write("content/a/chart.svg", "<svg>\r\n41</svg>")
        .refuses(&STALE);
    site.write("content/a/chart.svg", "<svg>42</svg>").built();
    assert!(!site.read("public/a/page.html").contains("out of date"));
}

#[test]
fn an_open_correction_lets_it_stand_beside_a_notice_until_it_is_closed() {
    let site = moved();
    site.edit(ENTRY, "changes:", "open: [a/chart.svg]\nchanges:")
        .built();
    let page = site.read("public/a/page.html");
    let figure = page.split("<figure class=\"media\">").nth(1).unwrap();
    let figure = figure.split("</figure>").next().unwrap();
    assert!(figure.contains("out of date") && figure.contains("../corrections.html#count"));

    // Accepting the site does not pass the old file off as new.
    site.run(&["accept"]).passes();
    site.write(
        "content/corrections/later.md",
        "---\ndate: 2026-01-03\ncloses: count\n---\nRedrawn.",
    )
    .refuses(&STALE);
    site.write("content/a/chart.svg", "<svg>42</svg>").built();
    assert!(!site.read("public/a/page.html").contains("out of date"));
}

#[test]
fn a_declaration_needs_its_file_and_its_values() {
    Site::with(
        r#"{"count": 41}"#,
        "```media\nfile: no.mp4\nalt: A film\nshows: d.count\n```",
    )
    .refuses(&["there is no file `no.mp4`", "index.md:2:7"]);
    Site::with("{}", "```media\nfile: d.json\n```")
        .refuses(&["`alt` is missing", "`shows` is missing"]);
}
