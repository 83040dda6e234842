//! A picture or a video made by hand, as a page shows it.

use crate::stages::corrections::Ledger;
use crate::stages::corrections::handmade::{find, open};
use crate::stages::load::Correction;
use crate::stages::parse::media::Media;
use crate::stages::render::context::{self, object};
use crate::stages::render::layout::Layout;
use crate::stages::render::sheet::LOG;
use proofpress_markup::html;
use proofpress_markup::tree::Text;

const VIDEOS: [&str; 5] = [".mp4", ".webm", ".ogv", ".mov", ".m4v"];

pub fn shown(
    layout: &Layout,
    ledger: &Ledger,
    at: usize,
    media: &Media,
    file: &Text,
) -> Option<tera::Value> {
    let page = &layout.site.pages[at];
    let (name, _) = find(layout.site, &page.name, file).ok()?;
    let notice = |entry: &Correction| {
        let [date, _] = context::dates(Some(entry.date), &page.policy.locale);
        let url = format!("/{LOG}#{}", html::encode_path(&entry.id));
        object([("url", url.into()), ("date", date)])
    };
    let notices: Vec<_> = open(layout.site, ledger, name).map(notice).collect();
    let video = VIDEOS.iter().any(|end| name.to_lowercase().ends_with(end));
    Some(object([
        ("url", html::rooted(name).into()),
        ("alt", context::text(media.words.description.as_ref())),
        ("video", video.into()),
        ("open", notices.into()),
    ]))
}
