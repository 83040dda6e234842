//! Reads the plain HTML that Markdown gives, several times as fast as the full tokeniser, and leaves the rest to it.

use super::elements::Elements;
use super::{Tag, Visitor, tokenise};

/// Reads as far as it can be sure of, and gives the offset from which the tokeniser must go on.
pub fn scan(html: &str, elements: &mut Elements, visitor: &mut dyn Visitor) -> usize {
    let bytes = html.as_bytes();
    if memchr::memchr2(0, b'\r', bytes).is_some() {
        return 0;
    }
    let (mut tag, mut done) = (Tag::default(), 0);
    loop {
        let Some(found) = memchr::memchr2(b'<', b'&', &bytes[done..]) else {
            return done;
        };
        let escaped = bytes[done + found] == b'&';
        let start = match escaped.then(|| memchr::memchr(b'<', &bytes[done..])) {
            None => done + found,
            Some(Some(found)) => done + found,
            Some(None) => return done,
        };
        // The text before a `<` that opens no tag goes on beyond it, so the tag is read first.
        let Some(next) = Next::read(html, start, &mut tag) else {
            return done;
        };
        if escaped {
            tokenise(html, done..start, elements, visitor);
        } else if start > done {
            visitor.text(&html[done..start], done, elements.context());
        }
        done = match next {
            Next::Start { self_closing, end } => {
                elements.open(&tag, self_closing, visitor);
                end
            }
            Next::End { name, end } => {
                elements.close(name, visitor);
                end
            }
            Next::Other { end } => {
                tokenise(html, start..end, elements, visitor);
                end
            }
        };
    }
}

/// What stands at a `<`, and where it ends.
enum Next<'a> {
    Start {
        self_closing: bool,
        end: usize,
    },
    End {
        name: &'a str,
        end: usize,
    },
    /// A stretch that the tokeniser can read alone.
    Other {
        end: usize,
    },
}

impl<'a> Next<'a> {
    fn read(html: &'a str, start: usize, tag: &mut Tag) -> Option<Self> {
        let bytes = html.as_bytes();
        if bytes.get(start + 1) == Some(&b'/') {
            let name = name_at(html, start + 2)?;
            let end = start + 2 + name.len();
            return (bytes.get(end) == Some(&b'>')).then_some(Self::End { name, end: end + 1 });
        }
        let Some(name) = name_at(html, start + 1) else {
            const DOCTYPE: &str = "<!doctype html>";
            let end = start + DOCTYPE.len();
            return html
                .get(start..end)?
                .eq_ignore_ascii_case(DOCTYPE)
                .then_some(Self::Other { end });
        };
        tag.begin(name, start);
        let (mut at, mut escaped) = (start + 1 + name.len(), false);
        let self_closing = loop {
            match &bytes[at..] {
                [b'>', ..] => break false,
                [b'/', b'>', ..] => break true,
                [b' ' | b'\n', b' ' | b'\n' | b'/' | b'>', ..] => at += 1,
                [b' ' | b'\n', ..] => at = attribute(html, at + 1, tag, &mut escaped)?,
                _ => return None,
            }
        };
        tag.end = at;
        let end = at + 1 + usize::from(self_closing);
        tag.range.end = end;
        match name {
            "title" | "style" | "script" | "textarea" => {
                raw_text_end(html, name, end).map(|end| Self::Other { end })
            }
            "noscript" | "plaintext" | "xmp" | "iframe" | "noembed" | "noframes" => None,
            _ if escaped => Some(Self::Other { end }),
            _ => Some(Self::Start { self_closing, end }),
        }
    }
}

/// A name in lower case.
fn name_at(html: &str, start: usize) -> Option<&str> {
    let rest = html.as_bytes().get(start..)?;
    let length = rest
        .iter()
        .position(|byte| !matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))?;
    rest[0]
        .is_ascii_lowercase()
        .then(|| &html[start..start + length])
}

/// Adds `name` or `name="value"` to the tag, and gives its end.
fn attribute(html: &str, start: usize, tag: &mut Tag, escaped: &mut bool) -> Option<usize> {
    let name = name_at(html, start)?;
    let after = start + name.len();
    let Some(rest) = html[after..].strip_prefix("=\"") else {
        tag.add(name, html, start);
        return Some(after);
    };
    let value = &rest[..memchr::memchr(b'"', rest.as_bytes())?];
    *escaped |= value.as_bytes().contains(&b'&');
    let end = after + value.len() + 3;
    tag.push(name, after + 1..end, true);
    tag.assign(value);
    Some(end)
}

/// The end of an element whose content is not markup, unless a comment in it could hide its end tag.
fn raw_text_end(html: &str, name: &str, content: usize) -> Option<usize> {
    let close = content + html[content..].find("</")?;
    let rest = html[close + 2..].strip_prefix(name)?.strip_prefix('>')?;
    (!html[content..close].contains("<!")).then_some(html.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::super::{Context, Tag, Visitor, tokenise};
    use super::Elements;

    #[derive(Default)]
    struct Log(Vec<String>);

    impl Visitor for Log {
        fn start(&mut self, tag: &Tag, context: Context) {
            let attributes = tag.attributes.iter();
            let attributes: Vec<_> = attributes
                .map(|it| (&it.name, &it.value, &it.range, it.quoted))
                .collect();
            self.0.push(format!(
                "{} {attributes:?} {} {:?} {context:?}",
                tag.name, tag.end, tag.range
            ));
        }
        fn end(&mut self, context: Context) {
            self.0.push(format!("end {context:?}"));
        }
        fn text(&mut self, text: &str, _: usize, context: Context) {
            self.0.push(format!("{text:?} {context:?}"));
        }
        fn unseen(&mut self, text: &str) {
            self.0.push(format!("unseen {text:?}"));
        }
    }

    const PIECES: &str = "<p>|</p>|<a href=\"x\">|</a>|<br />|<br/>|<i hidden>|<b a=\"&lt;\" c=\"\">|<b a='1'>|<P>|text| |\n|é|&amp;|&|<|>|\"|=|/|\
                          <title>|</title>|<script>|</script>|<style a=\"b\">|</style>|<noscript>|</noscript>|<textarea>|</textarea>|\
                          <xmp>|<svg>|<!--|-->|<!doctype html>|<a |</a |x|x=\"y\"|\r|<i a =\"b\">|<i a=\"1\" a=\"2\">";

    #[test]
    fn plain_html_is_read_to_its_last_tag() {
        let html = "<!doctype html><title>A &amp; B</title><p class=\"a\">b &lt; <a href=\"?a&amp;b\">c</a><br /></p>";
        assert_eq!(
            super::scan(html, &mut Elements::default(), &mut Log::default()),
            html.len()
        );
    }

    proptest! {
        #![proptest_config(Config { cases: 3_000, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_reads_as_the_tokeniser_does(pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..12)) {
            let (html, mut quick, mut full) = (pieces.concat(), Log::default(), Log::default());
            super::super::scan(&html, &mut quick);
            let mut elements = Elements::default();
            tokenise(&html, 0..html.len(), &mut elements, &mut full);
            elements.close_to(0, &mut full);
            prop_assert_eq!(quick.0, full.0, "{}", html);
        }
    }
}
