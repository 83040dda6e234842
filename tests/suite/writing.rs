//! What Markdown with claims prints.

use crate::harness::{Site, text};

const DATA: &str = r#"{"n": 41, "all": 362880, "half": 181440, "price": 1.50, "neg": -2.5, "year": 2024,
    "big": 7755605021665492992000000, "tiny": 0.00001234, "day": "1896-01-04", "list": [1000, 2, 3], "New York": 8,
    "3x3": {"far": 31}, "hostile": "<b>*x*</b> & \"{{ d.n }}\"", "lines": "a 1\n  b 2", "url": "https://example.org/?a=1&b=2",
    "rows": [{"name": "a", "size": 0.25}, {"name": "b", "size": 0.75}], "by": {"x": 2, "y": -1}}"#;

#[track_caller]
fn prints(settings: &str, cases: &[(&str, &str)]) {
    let page: Vec<&str> = cases.iter().map(|(markdown, _)| *markdown).collect();
    let shown = Site::with(DATA, &page.join("\n\n¶\n\n"))
        .set(settings)
        .shown();
    assert_eq!(
        shown.split(" ¶ ").collect::<Vec<_>>(),
        cases
            .iter()
            .map(|(_, expected)| *expected)
            .collect::<Vec<_>>()
    );
}

#[test]
fn expressions_are_exact() {
    prints(
        "",
        &[
            ("{{ d.all }}", "362,880"),
            ("{{ d.price }} {{ d.neg }}", "1.50 −2.5"),
            ("{{ d.big }}", "7,755,605,021,665,492,992,000,000"),
            ("{{ d.big + 1 | plain }}", "7755605021665492992000001"),
            ("{{ d.big == factorial(25) / 2 }}", "true"),
            ("{{ d.n * (0.1 + 0.2) }}", "12.3"),
            (
                "{{ d.n - 1 - 2 * 3 ^ 2 }} {{ -d.list[1] ^ 2 }} {{ d.list[1] ^ 3 ^ 2 }} {{ d.list[1] ^ -2 }}",
                "22 −4 512 0.25",
            ),
            (
                "{{ -d.n % 7 }} {{ floor(d.neg) }} {{ ceil(d.neg) }} {{ abs(d.neg) }}",
                "1 −3 −2 2.5",
            ),
            (
                "{{ d[\"New York\"] }} {{ d.3x3.far }} {{ d.list[-1] }} {{ d.list[d.list[1]] }}",
                "8 31 3 3",
            ),
            (
                "{{ len(d.list) }} {{ sum(d.list) }} {{ mean(d.list) }} {{ median(d.list) }} {{ min(d.list) }} {{ max(d.n, 50) }}",
                "3 1,005 335 3 2 50",
            ),
            (
                "{{ sum(d.rows.size) }} {{ sum(d.by) }} {{ contains(d.rows.name, 'b') }}",
                "1 1 true",
            ),
            (
                "{{ approx(d.n, 40, 1) }} {{ approx(d.n, 40, 0.9) }} {{ not d.n > 1 or d.n < 1 }} {{ d.n > 1 && !(d.n >= 42) }}",
                "true false false true",
            ),
            (
                "{{ all([d.n > 1, d.n > 50]) }} {{ any([d.n > 1, d.n > 50]) }}",
                "false true",
            ),
        ],
    );
}

#[test]
fn filters_round_and_format() {
    prints(
        "",
        &[
            (
                "{{ d.year | plain }} {{ d.neg | plain }} {{ d.n | signed }}",
                "2024 -2.5 +41",
            ),
            (
                "{{ d.neg | round }} {{ -d.neg | round(0) }} {{ d.n | round(2) }} about {{ -d.tiny | round(2) }}",
                "−3 3 41.00 about 0.00",
            ),
            (
                "{{ d.all | sig(2) }} {{ d.tiny | sig(2) }} {{ d.n / 4.101 | sig(3) }} {{ d.price | sig(4) }}",
                "360,000 0.000012 10.0 1.500",
            ),
            (
                "{{ d.half / d.all | percent(1) }} {{ d.n / 300 | percent }} {{ d.n / 300 | sig(3) | percent }}",
                "50.0% 14% 13.7%",
            ),
            (
                "{{ d.big | sci(1) }} {{ d.tiny | sci(2) }} {{ d.n / 4.101 | sci(1) }}",
                "7.8 × 10²⁴ 1.23 × 10⁻⁵ 1.0 × 10¹",
            ),
            (
                "{{ d.all | money }} {{ d.neg | money('€') }} {{ d.all | round(0) | money }}",
                "$362,880.00 −€2.50 $362,880",
            ),
            (
                "{{ d.n | words | capital }} {{ d.list[0] + 5 | words }}",
                "Forty-one one thousand and five",
            ),
            (
                "{{ d.half | words }}",
                "one hundred and eighty-one thousand four hundred and forty",
            ),
            ("{{ d.day | date }}", "4 January 1896"),
            (
                "{{ d.list | join }} and {{ d.list | plain | join('/') }}",
                "1,000, 2, 3 and 1000/2/3",
            ),
            (
                "{{ d.all / 1000 | round }} thousand, {{ d.big / 10^24 | round(1) }} septillion",
                "363 thousand, 7.8 septillion",
            ),
        ],
    );
}

#[test]
fn the_language_governs_number_formats() {
    let page = "{{ d.all + 0.5 }} {{ d.price | percent }} {{ d.price | money }} {{ d.day | date }}";
    prints(
        "language = 'de'\ncurrency = '€'",
        &[(page, "362.880,5 150\u{A0}% 1,50\u{A0}€ 4. Januar 1896")],
    );
    prints(
        "language = 'en-US'",
        &[(page, "362,880.5 150% $1.50 January 4, 1896")],
    );
    prints(
        "language = 'en-IN'",
        &[("{{ d.all * 100 }}", "3,62,88,000")],
    );
    prints(
        "language = 'tlh'\ndecimal_mark = '·'\ngroup_mark = '_'",
        &[("{{ d.all + 0.5 }}", "362_880·5")],
    );
    assert!(
        Site::with(DATA, "---\nlanguage: fr\n---\nOui.")
            .built()
            .contains("<html lang=\"fr\"")
    );
}

#[test]
fn code_is_printed_as_typed() {
    prints(
        "",
        &[
            (
                "`{{ tile.label }}` and `[a]{check=\"1\"}`",
                "{{ tile.label }} and [a]{check=\"1\"}",
            ),
            ("`{{` then {{ d.n }} then `}}`", "{{ then 41 then }}"),
            (
                "```\n{{ tile.label }} {{ open\n[x]{literal=\n42\n```",
                "{{ tile.label }} {{ open [x]{literal= 42",
            ),
            ("    {{ indented }}", "{{ indented }}"),
            (
                "<code>{{ a }}</code> {{ d.n }} <!-- {{ b --> \\{{ c }}",
                "{{ a }} 41 {{ c }}",
            ),
            (
                "<div><pre><code>{{ a }}</code></pre>{{ d.n }}</div>",
                "{{ a }}41",
            ),
            ("| a |\n|---|\n| `{{ x | y }}` |", "a {{ x | y }}"),
            ("[`a[0]` and `]`]{literal=\"x\"}", "a[0] and ]"),
        ],
    );
    let html = Site::with(
        DATA,
        "- a\n\n  ```\n  {{ one\n    two }}\n  ```\n\n{{ d.lines | code }}",
    )
    .built();
    assert!(html.contains("{{ one\n  two }}\n</code>"), "{html}");
    assert!(
        html.contains("<pre><code><data value=\"a 1\n  b 2\""),
        "{html}"
    );
}

#[test]
fn markdown_does_not_reach_into_claims() {
    prints(
        "smart_punctuation = true",
        &[
            (
                "| a | b |\n|---|---|\n| {{ d.n | round(1) }} | {{ d.n \\| round(2) }} |",
                "ab 41.041.00",
            ),
            (
                "{{ d.n * 2 * d.n }} \"[it's]{check=\"d.rows[0].name == 'a' || d.n*2*3 < 0\"}\"",
                "3,362 “it’s”",
            ),
            ("> [half]{check=\"2 * d.half\n> == d.all\"}", "half"),
            (
                "[a [b]{literal=x} c](https://example.org) [[half]{check=\"d.n > 0\"} 7]{literal=y}",
                "a b c half 7",
            ),
        ],
    );
    let html = Site::with(
        DATA,
        "[_a_]{literal=x} *[b]{literal=x}* [c]{literal=x}\n\n[c]: https://example.org",
    )
    .built();
    assert!(
        html.contains("><em>a</em></span> <em><span") && html.contains(">c</span>"),
        "{html}"
    );
}

#[test]
fn strings_are_text_everywhere() {
    let page = "---\ntitle: '{{ d.hostile }}'\n---\n{{ d.hostile }} ![{{ d.hostile }}](https://example.org/a.png) [a]({{ d.url }}) [b](https://example.org/{{ d.all }})";
    let html = Site::with(DATA, page).built();
    let escaped = "&lt;b&gt;*x*&lt;/b&gt; &amp; &quot;{{ d.n }}&quot;";
    assert!(
        !html.contains("<b>*x*") && !html.contains("<em>x"),
        "{html}"
    );
    for expected in [
        format!("<title>{escaped}"),
        format!(">{escaped}</data>"),
        format!("alt=\"{escaped}\""),
    ] {
        assert!(html.contains(&expected), "{expected} in {html}");
    }
    assert!(
        html.contains("href=\"https://example.org/?a=1&amp;b=2\"")
            && html.contains("href=\"https://example.org/362880\""),
        "{html}"
    );
}

#[test]
fn values_work_wherever_prose_does_and_reach_the_record() {
    let page = "---\ntitle: '{{ d.n }} boards'\ndescription: '[Half]{check=\"2 * d.half == d.all\"}'\nmath: true\ntoc: true\n---\n\
        ## The {{ d.n }}\n\n[{{ d.all }}](https://example.org)[^a] ![{{ d.half }}](https://example.org/a.png)\n\n\
        $\\frac{{{ d.all }}}{2} + x^{{ d.n }} + \\frac{{a}}{{b}}$\n\n[^a]: {{ d.price }}";
    let site = Site::with(DATA, page);
    let html = site.built();
    assert!(
        html.contains("<title>41 boards")
            && html.contains("alt=\"181,440\"")
            && html.contains("content=\"Half\""),
        "{html}"
    );
    assert!(
        html.contains("<mfrac><mtext><data value=\"362880\"")
            && html.contains("<mi>x</mi><mtext><data value=\"41\""),
        "{html}"
    );
    let record: serde_json::Value = serde_json::from_str(&site.read("public/claims.json")).unwrap();
    let claims = record["claims"].as_array().unwrap();
    let find = |text: &str| {
        claims
            .iter()
            .find(|claim| claim["text"] == text)
            .unwrap_or_else(|| panic!("{text} in {claims:?}"))
    };
    assert_eq!(
        (&find("181,440")["within"], &find("181,440")["value"]),
        (&"alt".into(), &"181440".into())
    );
    assert_eq!(find("Half")["kind"], "checked");
    let anchor = find("1.50")["link"]
        .as_str()
        .unwrap()
        .strip_prefix("index.html#")
        .unwrap();
    assert!(html.contains(&format!("id=\"{anchor}\">1.50</data>")));
    assert!(
        site.read("public/claims.html")
            .contains(&format!("<a href=\"index.html#{anchor}\">1.50</a>"))
    );
}

#[test]
fn honest_prose_passes_and_is_listed_as_unaudited() {
    let page = "---\nmath: true\nterms: ['Python 3.*', 15-puzzle]\n---\n## 1 Opening\n\n### 1.1 More\n\n## 7. Later\n\n## Step 3\n\n\
        One of ten, in Q1 on x86-64 with CO<sub>2</sub>, at https://example.org/2024/5, $x^2$, `42`, Python\n3.11 and the 15-puzzle.\n\
        A third reason, the last quarter, a double-click, its half-life, example.org/7 often.\n\n3. a list\n";
    let site = Site::with(DATA, page);
    site.write("content/static/old.html", "<p>99</p>").built();
    let report = site.run(&["audit", "--json"]).passes().json();
    let listed = report["unaudited"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|item| item["page"] == "index.html" || item["page"] == "old.html");
    let listed: Vec<&str> = listed.map(|item| item["text"].as_str().unwrap()).collect();
    assert_eq!(
        listed,
        [
            "1",
            "1.1",
            "7",
            "3",
            "One",
            "ten",
            "Q1",
            "x86-64",
            "CO2",
            "https://example.org/2024/5,",
            "2",
            "42",
            "3.11",
            "15",
            "example.org/7",
            "old.html"
        ]
    );
}

#[test]
fn a_dollar_is_money_unless_math_is_on() {
    prints("", &[("$a$ and ${{ d.n }}", "$a$ and $41")]);
}

#[test]
fn a_relaxed_audit_is_admitted_on_the_page() {
    let site = Site::with(DATA, "---\naudit: { numbers: warn }\n---\nAbout 42.");
    site.run(&["build"])
        .passes()
        .says(&["warning: unaccounted number `42`"]);
    assert!(site.shown().contains("only warns"));
    site.edit("content/index.md", "warn", "off");
    assert!(
        site.run(&["build"]).passes().stderr.is_empty() && site.shown().contains("audit is off")
    );
    site.write("content/other.md", "About 42.")
        .refuses(&["other.md:1:7"]);
}

#[test]
fn a_layout_can_declare_a_literal() {
    let site = Site::with(DATA, "Hello.");
    let html = site
        .write(
            "templates/page.html",
            "<p data-literal=\"the year of founding\">Since 1999<p>{{ page.content }}",
        )
        .built();
    assert!(
        html.contains("data-claim=\"literal\" data-from=\"the year of founding\""),
        "{html}"
    );
    site.edit("templates/page.html", "1999<p>", "1999<p>2000")
        .refuses(&["`2000`"]);
}

#[test]
fn tables_and_charts_come_from_values() {
    prints(
        "",
        &[
            ("```table\nrows: d.rows\n```", "namesize a0.25 b0.75"),
            (
                "> ```table\n> rows: d.by\n> column: Key = row.key\n> column: Of {{ d.n }} = row.value / d.n | percent\n> caption: Long\n>   caption.\n> ```",
                "KeyOf 41 x5% y−2% Long caption.",
            ),
        ],
    );
    let html = Site::with(DATA, "```chart\nx: d.rows.name\ny: d.rows.size | percent\ny_label: Share\n```\n\n```chart\ny: d.list\n```").built();
    assert!(
        html.contains("width=\"33.33%\"") && html.contains("width=\"100.00%\""),
        "{html}"
    );
    assert!(
        html.contains("aria-label=\"Bar chart of Share. Highest: 75% at b. Lowest: 25% at a."),
        "{html}"
    );
    assert!(
        html.contains("height=\"250.0\"><title data-repeats=\"0\">0: 1,000</title>")
            && html.contains("data-from=\"d.list[2]\""),
        "{html}"
    );
}

#[test]
fn citations_are_numbered_and_formatted() {
    let site = Site::with(
        DATA,
        "[In 1974]{source=wilson}, [twice]{source=\"book, wilson\"}.",
    );
    site.write("content/sources.bib", r#"@article{wilson, author = {Wilson, Richard M. and G{\"o}del, K.}, title = {The ``15'' <puzzle>},
        journal = {JCT B}, volume = 16, number = 1, pages = {86--96}, year = 1974, url = {javascript:go()}}
        @book{book, title = {A Book}, publisher = {Press}, doi = {10.1/x}} @misc{unused, title = {Unused}}"#);
    let shown = site.shown();
    assert!(
        shown.starts_with("In 1974&nbsp;[1], twice&nbsp;[2, 1]."),
        "{shown}"
    );
    assert!(
        shown.contains(
            "Richard M. Wilson and K. Gödel, “The “15” &lt;puzzle&gt;”, JCT B, 16(1), 86–96, 1974."
        ),
        "{shown}"
    );
    let html = site.read("public/index.html");
    assert!(
        html.contains("href=\"https://doi.org/10.1/x\"")
            && !html.contains("href=\"javascript")
            && !text(&html).contains("Unused")
    );
}

#[test]
fn input_beyond_the_limits_is_refused() {
    let deep = |open: &str, inner: &str, close: &str, times: usize| {
        [&open.repeat(times), inner, &close.repeat(times)].concat()
    };
    for (page, expected) in [
        (
            format!("{{{{ {} }}}}", deep("(", "d.n", ")", 200)),
            "nested more than 100 deep",
        ),
        (
            format!("{{{{ d.n{} }}}}", "+1".repeat(200)),
            "nested more than 100 deep",
        ),
        (
            format!("{{{{ d.n {} }}}}", " ".repeat(2500)),
            "longer than the limit",
        ),
        (deep(">", " a", "", 50_000), "nested more than 100 deep"),
        (
            format!("---\nmath: true\n---\n${}$", deep("\\sqrt{", "x", "}", 200)),
            "beyond the limits",
        ),
        (
            format!("---\nextra: {}\n---\n", deep("[", "", "]", 200)),
            "nested more than 100 deep",
        ),
        ("a".repeat(33 << 20), "larger than the limit of 32 MiB"),
    ] {
        Site::with(DATA, &page).refuses(&[expected]);
    }
    Site::with(&deep("[", "", "]", 50_000), "").refuses(&["d.json:1:", "recursion limit"]);
    let unbraced = Site::with(
        DATA,
        &format!("---\nmath: true\n---\n${} x$", "\\hat".repeat(2400)),
    );
    assert!(matches!(unbraced.run(&["build"]).code, 0 | 1));
}
