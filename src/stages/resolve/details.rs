//! What a reader is told of a claim beyond its kind, its origin and how it was obtained.

/// Texts by name. Each becomes the attribute `data-NAME` and a key in `claims.json`.
///
/// Most claims have none, and then this takes no memory of its own.
#[derive(Debug, Clone, Default)]
pub struct Details(Box<[(&'static str, Box<str>)]>);

impl Details {
    /// An empty text removes the name.
    pub fn set(&mut self, name: &'static str, text: &str) {
        let mut all = std::mem::take(&mut self.0).into_vec();
        all.retain(|(other, _)| *other != name);
        all.extend((!text.is_empty()).then(|| (name, text.into())));
        self.0 = all.into();
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter()
            .find(|(known, _)| *known == name)
            .map(|(_, text)| text)
    }

    /// Whether the text of this name is JSON, which `claims.json` holds as it is.
    pub fn holds_json(name: &str) -> bool {
        matches!(name, "steps" | "let" | "locale" | "history")
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(name, text)| (*name, &**text))
    }
}
