//! One edition of a page.

use std::sync::Arc;

use crate::stages::corrections::figures::{Today, locale_of};
use crate::stages::load::lock::pages::Page;
use proofpress_core::locale::Locale;

/// A page in the lock, or as it is today.
pub struct Side<'a> {
    /// What it is called today.
    pub name: &'a str,
    pub page: &'a Page,
    pub locale: Arc<Locale>,
    /// For each table, the columns that name its rows.
    pub naming: Vec<Vec<usize>>,
    pub today: Option<&'a Today<'a>>,
}

impl<'a> Side<'a> {
    pub fn new(name: &'a str, page: &'a Page, today: Option<&'a Today<'a>>) -> Self {
        let locale = today.map(|it| it.document.policy.locale.clone());
        let locale = locale.unwrap_or_else(|| locale_of(page).into());
        Self {
            name,
            page,
            naming: page.tables.iter().map(|it| it.naming(&locale)).collect(),
            locale,
            today,
        }
    }

    /// The row that it was made for, if any. No figure moves from one row's page to another's.
    pub fn row(&self) -> &'a str {
        &self.page.row
    }
}
