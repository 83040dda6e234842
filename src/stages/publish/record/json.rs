//! `claims.json`: one claim a line. Values are strings, which no reader of JSON rounds.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Deserialize;
use serde_json::json;

use super::{Record, link};
use crate::stages::audit::PrintedClaim;
use crate::stages::resolve::Details;
use proofpress_markup::html;

pub const VERSION: u32 = 2;

impl Record<'_> {
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(
            out,
            "{{\"version\":{VERSION},\n\"verifiers\":{},\n",
            self.published.verifiers()
        )?;
        if self.published.has_data() {
            writeln!(
                out,
                "\"locale\":{},",
                json!(*self.site.settings.policy.locale)
            )?;
        }
        out.write_all(b"\"claims\":[")?;
        let (mut separator, mut lines) = ("\n", Vec::new());
        for sheet in self.sheets {
            let page = html::encode_path(&sheet.path);
            for printed in &sheet.printed {
                lines.extend(std::mem::replace(&mut separator, ",\n").bytes());
                self.line(&mut lines, &sheet.path, &link(&page, printed), printed)?;
            }
            out.write_all(&lines)?;
            lines.clear();
        }
        out.write_all(b"\n]}\n")
    }

    fn line(
        &self,
        out: &mut Vec<u8>,
        page: &str,
        link: &str,
        printed: &PrintedClaim,
    ) -> io::Result<()> {
        let claim = printed.claim(self.documents);
        let keys = [
            ("page", Some(page)),
            ("link", Some(link)),
            ("kind", Some(claim.kind.name())),
            ("text", Some(&printed.text)),
            ("within", printed.within.as_deref()),
        ];
        let present = keys
            .into_iter()
            .filter_map(|(key, text)| Some((key, text?)));
        let mut before = b'{';
        for (key, text) in present.chain(claim.fields()) {
            out.extend([std::mem::replace(&mut before, b','), b'"']);
            out.extend_from_slice(key.as_bytes());
            out.extend_from_slice(b"\":");
            if Details::holds_json(key) {
                out.extend_from_slice(text.as_bytes());
            } else {
                serde_json::to_writer(&mut *out, text)?;
            }
        }
        out.push(b'}');
        Ok(())
    }
}

/// Each verifier's status in the record of a published site; none if that cannot be read, which the audit reports.
pub fn statuses(json: &[u8]) -> HashMap<String, String> {
    #[derive(Deserialize, Default)]
    struct Record {
        verifiers: HashMap<String, Verifier>,
    }
    #[derive(Deserialize)]
    struct Verifier {
        status: String,
    }
    let record: Record = serde_json::from_slice(json).unwrap_or_default();
    record
        .verifiers
        .into_iter()
        .map(|(name, verifier)| (name, verifier.status))
        .collect()
}
