//! The script of every page: the bundle, with the site's wording and verifiers ahead of it.

use serde_json::json;

use super::Output;
use super::published::Published;
use crate::stages::load::{Content, PAGE_SCRIPT, Site};
use crate::stages::render::LOG;
use proofpress_markup::html;

/// What the script loads by itself, so that no page links to it.
pub const COMPANIONS: [&str; 2] = ["assets/page.css", "assets/recheck.js"];

pub fn page_script(site: &Site, published: &Published) -> Content {
    let wording = &site.layouts.wording;
    let facts = json!({
        "wording": wording.under("page.").map(|(key, text)| (key.into(), text.into())).collect::<serde_json::Map<_, _>>(),
        "translated": wording.is_translated(),
        "verifiers": published.verifiers(),
        "locale": *site.settings.policy.locale,
        "log": LOG,
    });
    let mut script = format!("globalThis.proofpressSite = {facts};\n").into_bytes();
    if let Some(Content::Bytes(bundle)) = site.layouts.assets.get(PAGE_SCRIPT) {
        script.extend_from_slice(bundle);
    }
    Content::Bytes(script.into())
}

/// Has the script link to a video, which is drawn only after the pages are finished.
pub fn offer_video(output: &mut Output, path: &str) {
    if let Some(Content::Bytes(script)) = output.get_mut(PAGE_SCRIPT) {
        let path = json!(html::encode_path(path));
        let line = format!("(globalThis.proofpressVideos ??= []).push({path});\n");
        *script = [line.as_bytes(), script].concat().into();
    }
}
