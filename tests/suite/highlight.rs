//! Fenced code is coloured at build time, and its text stays as typed.

use crate::harness::Site;

/// What stands between the `code` tags of a page that is one fenced block.
fn fenced(info: &str, code: &str) -> String {
    let page = format!("```{info}\n{code}```\n");
    let html = Site::new(&[("content/index.md", &page)]).built();
    let (_, rest) = html.split_once("<pre><code").unwrap();
    let (block, _) = rest.split_once("</code></pre>").unwrap();
    block.split_once('>').unwrap().1.to_owned()
}

fn text(html: &str) -> String {
    let pieces = html.split('<');
    pieces
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect::<String>()
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&#39;", "'")
        .replace("&amp;", "&")
}

#[test]
fn common_languages_are_coloured() {
    for (info, code, class, part) in [
        ("rust,ignore", "fn main() {}\n", "keyword", "fn"),
        ("Python", "x = 42\n", "constant", "42"),
        ("js", "return x;\n", "keyword", "return"),
        ("shell", "if true; then ls; fi\n", "keyword", "if"),
        ("toml", "n = 12\n", "constant", "12"),
        ("json", "[\"a\"]\n", "string", "&quot;a&quot;"),
        ("sql", "SELECT a FROM b;\n", "keyword", "SELECT"),
        ("r", "x <- TRUE\n", "constant", "TRUE"),
        ("c title=a.c", "/* why */\n", "comment", "/* why */"),
        ("yaml", "n: 12\n", "constant", "12"),
        ("diff", "-old\n", "deleted", "-old\n"),
    ] {
        let html = fenced(info, code);
        let wanted = format!("<span class=\"code-{class}\">{part}</span>");
        assert!(html.contains(&wanted), "{info}: {html}");
        assert_eq!(text(&html), code);
    }
}

#[test]
fn coloured_text_is_exactly_as_typed() {
    let code =
        "\tx = \"</code><script>&amp; {{ d.n }} é盤\"  \n\n# [a]{check=\"b\"} 1880\ny = '''open\n";
    let html = fenced("python", code);
    assert!(html.contains("code-string") && !html.contains("<script"));
    assert_eq!(text(&html), code);
}

#[test]
fn other_languages_stay_plain() {
    for info in ["", "text", "no-such-language"] {
        assert_eq!(fenced(info, "fn a() {}\n"), "fn a() {}\n");
    }
}

#[test]
fn long_lines_and_blocks_stay_plain() {
    for code in ["1,".repeat(1_001) + "\n", "1,\n".repeat(34_000)] {
        assert_eq!(fenced("json", &code), code);
    }
}
