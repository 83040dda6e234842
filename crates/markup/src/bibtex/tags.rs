//! The HTML that publishers leave in their metadata.

/// Turns the tags and entities of a publisher's metadata into TeX.
pub fn without_html(field: &str) -> String {
    let mut text = field.to_owned();
    if !field.contains(['<', '&', '\\']) {
        return text;
    }
    for (typed, plain) in [
        ("$\\less$", "<"),
        ("$\\greater$", ">"),
        ("{\\textless}", "<"),
        ("{\\textgreater}", ">"),
        ("$\\mathsemicolon$", ";"),
        ("{\\&}", "&"),
        ("\\&", "&"),
        ("&amp;", "&"),
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&apos;", "'"),
        ("&nbsp;", " "),
    ] {
        text = text.replace(typed, plain);
    }
    for (tag, command) in [
        ("i", "emph"),
        ("em", "emph"),
        ("italic", "emph"),
        ("b", "textbf"),
        ("strong", "textbf"),
        ("tt", "texttt"),
        ("sub", "textsubscript"),
        ("sup", "textsuperscript"),
        ("scp", "text"),
        ("title", "text"),
    ] {
        for tag in [tag.to_owned(), tag.to_uppercase()] {
            let (open, close) = (format!("<{tag}>"), format!("</{tag}>"));
            if text.contains(&close) {
                text = text
                    .replace(&open, &format!("\\{command}{{"))
                    .replace(&close, "}");
            }
        }
    }
    let is_mathml = |part: &str| part.trim_start_matches('/').starts_with("mml:");
    let mut parts = text.split('<');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        match part.split_once('>').filter(|_| is_mathml(part)) {
            Some((_, after)) => text + after,
            None => text + "<" + part,
        }
    })
}
