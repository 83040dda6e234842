//! Web addresses and DOIs, which are not TeX.

use crate::html;

/// An address without the escapes that keep TeX from tripping on it.
pub fn address(typed: &str) -> String {
    let mut text: String = typed.split_whitespace().collect();
    for (escaped, plain) in [
        ("\\url", ""),
        ("\\textunderscore", "_"),
        ("\\textasciitilde", "~"),
        ("$\\sim$", "~"),
        ("\\textless", "<"),
        ("\\textgreater", ">"),
        ("$\\backslash$", ""),
        ("\\textbackslash", ""),
        ("&amp;", "&"),
    ] {
        text = text.replace(escaped, plain);
    }
    text.replace(['\\', '{', '}'], "")
}

/// The address of a DOI, however it is prefixed.
pub fn doi(typed: &str) -> String {
    let text = address(typed);
    let is_address = text.starts_with("http");
    let Some(start) = text
        .find("10.")
        .filter(|&start| !is_address || text[..start].ends_with("doi.org/"))
    else {
        return if is_address {
            text
        } else {
            format!("https://doi.org/{text}")
        };
    };
    let reserved = [
        ('<', "%3C"),
        ('>', "%3E"),
        ('#', "%23"),
        ('?', "%3F"),
        ('"', "%22"),
        ('[', "%5B"),
        (']', "%5D"),
    ];
    reserved.iter().fold(
        format!("https://doi.org/{}", &text[start..]),
        |text, (c, code)| text.replace(*c, code),
    )
}

pub fn is_web(address: &str) -> bool {
    matches!(html::scheme(address).as_deref(), Some("http" | "https"))
}

/// `html` as a link, or the address itself. Only the web is linked to.
pub fn link(address: &str, html: Option<String>) -> String {
    let escaped = html::escape(address);
    match html.as_ref().unwrap_or(&escaped) {
        shown if is_web(address) => format!("<a href=\"{escaped}\">{shown}</a>"),
        shown => shown.clone(),
    }
}
