//! A date as programs read it, and as people do.

use std::fmt::{self, Display};

use super::spellings::month_name;
use super::{Date, Precision};

impl Date {
    /// With its month named, in the language of a tag such as `en-US`; or as ISO 8601 has it, where the names are not known.
    /// An instant gives its day.
    pub fn in_words(self, tag: &str) -> String {
        let language = tag.split('-').next().unwrap_or(tag).to_ascii_lowercase();
        let (year, of) = (self.year(), matches!(&*language, "es" | "pt"));
        let name = self.month().and_then(|month| month_name(&language, month));
        match (name, self.day().map(|day| day.day())) {
            (Some(month), Some(day)) if tag.eq_ignore_ascii_case("en-us") => {
                format!("{month} {day}, {year}")
            }
            (Some(month), Some(day)) if language == "de" => format!("{day}. {month} {year}"),
            (Some(month), Some(day)) if of => format!("{day} de {month} de {year}"),
            (Some(month), Some(day)) => format!("{day} {month} {year}"),
            (Some(month), None) if of => format!("{month} de {year}"),
            (Some(month), None) => format!("{month} {year}"),
            (None, _) => match self.quarter().filter(|_| self.month().is_none()) {
                Some(quarter) => format!("Q{quarter} {year}"),
                None => self.to(Precision::Day).to_string(),
            },
        }
    }

    /// Its start to the second, as RFC 3339 writes it. A time with no zone is taken as UTC.
    pub fn stamp(mut self) -> String {
        self.precision = Precision::Instant;
        self.clock.nanoseconds = 0;
        self.clock.offset.get_or_insert(0);
        self.to_string()
    }
}

/// As ISO 8601 has it, and `2024-Q1`. [`Date::read`] gives the same date back.
impl Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.year() < 0 { "-00" } else { "" };
        write!(out, "{sign}{:04}", self.year().abs())?;
        match (self.quarter(), self.month()) {
            (_, Some(month)) => write!(out, "-{month:02}")?,
            (Some(quarter), None) => write!(out, "-Q{quarter}")?,
            (None, None) => {}
        }
        if let Some(day) = self.day() {
            write!(out, "-{:02}", day.day())?;
        }
        if self.precision < Precision::Instant {
            return Ok(());
        }
        let seconds = self.clock.seconds;
        let (hour, minute, second) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
        write!(out, "T{hour:02}:{minute:02}:{second:02}")?;
        if self.clock.nanoseconds > 0 {
            let fraction = format!(".{:09}", self.clock.nanoseconds);
            out.write_str(fraction.trim_end_matches('0'))?;
        }
        match self.clock.offset {
            None => Ok(()),
            Some(0) => out.write_str("Z"),
            Some(offset) => {
                let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.abs());
                write!(out, "{sign}{:02}:{:02}", size / 60, size % 60)
            }
        }
    }
}
