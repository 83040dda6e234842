//! Keeps text that is not needed for a while in temporary files, so that memory does not hold a whole site.
//!
//! The files have no names, and vanish with the process however it ends.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use proofpress_markup::html;

/// Memory is quicker, so a site with no more bytes of text than this touches no file.
const IN_MEMORY: usize = 12 << 20;
/// Threads that share a file wait for each other.
const FILES: usize = 8;

pub struct Spool {
    in_memory: usize,
    offered: AtomicUsize,
    /// `None` where there is no temporary folder.
    files: [OnceLock<Option<Arc<Mutex<File>>>>; FILES],
}

/// A text that a [`Spool`] has taken.
pub struct Spooled {
    file: Arc<Mutex<File>>,
    range: Range<u64>,
}

impl Spool {
    pub fn for_large_sites() -> Self {
        Self::beyond(IN_MEMORY)
    }

    fn beyond(in_memory: usize) -> Self {
        Self {
            in_memory,
            offered: AtomicUsize::new(0),
            files: Default::default(),
        }
    }

    /// Takes the text and leaves it empty, unless memory has room for it or the disk has none.
    pub fn take(&self, text: &mut String) -> Option<Spooled> {
        if self.offered.fetch_add(text.len(), Ordering::Relaxed) < self.in_memory {
            return None;
        }
        let thread = rayon::current_thread_index().unwrap_or_default();
        let open = || Some(Arc::new(Mutex::new(tempfile::tempfile().ok()?)));
        let shared = self.files[thread % FILES].get_or_init(open).as_ref()?;
        let mut file = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0)).ok()?;
        file.write_all(text.as_bytes()).ok()?;
        Some(Spooled {
            file: shared.clone(),
            range: start..start + std::mem::take(text).len() as u64,
        })
    }
}

impl Spooled {
    pub fn read(&self) -> io::Result<String> {
        let mut bytes = vec![0; (self.range.end - self.range.start) as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.range.start))?;
        file.read_exact(&mut bytes)?;
        drop(file);
        let text = html::as_text(&bytes).ok_or(io::ErrorKind::InvalidData)?;
        Ok(text.into())
    }
}

#[cfg(test)]
mod tests {
    use super::Spool;

    #[test]
    fn what_memory_has_no_room_for_comes_back_in_any_order() {
        let spool = Spool::beyond(4);
        let mut texts = ["kept", "é\u{FDD0}", "", "last"].map(String::from);
        let [first, rest @ ..] = texts.each_mut().map(|text| spool.take(text));
        assert!(first.is_none());
        assert_eq!(texts, ["kept", "", "", ""]);
        let read = rest.into_iter().rev().map(|it| it.unwrap().read().unwrap());
        assert_eq!(Vec::from_iter(read), ["last", "", "é\u{FDD0}"]);
    }
}
