//! The files that come with the program, by their paths within their folders.

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "starter/"]
pub struct Starter;

#[derive(Embed)]
#[folder = "templates/"]
pub struct Templates;

#[derive(Embed)]
#[folder = "widgets/dist/"]
pub struct Bundles;

/// Each file of a folder, but for the hidden ones that tools leave in a checkout.
pub fn files<E: Embed>() -> impl Iterator<Item = (String, Cow<'static, [u8]>)> {
    E::iter()
        .filter(|name| !name.split('/').any(|part| part.starts_with('.')))
        .filter_map(|name| Some((name.to_string(), E::get(&name)?.data)))
}
