//! The committed widget bundle: fresh, small, and free of the paths of whoever made it.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use proofpress_bundle::{WIDGETS, Widget};

use crate::harness::{REPOSITORY, Site, tree};

const BOARD: &Widget = &WIDGETS[0];

#[test]
fn the_bundle_is_made_from_the_sources_as_they_are() {
    for widget in WIDGETS {
        let stale = widget.stale_files(Path::new(REPOSITORY)).unwrap();
        assert!(stale.is_empty(), "run `npm run bundle`: {stale:?} changed");
    }
}

#[test]
fn a_file_changed_added_or_removed_makes_the_bundle_stale() {
    let copy = copy_of_sources();
    let stale = || BOARD.stale_files(&copy.path("")).unwrap();
    let parity = copy.read("crates/puzzle/src/parity.rs");

    copy.write("crates/puzzle/src/parity.rs", parity.replace('\n', "\r\n"));
    assert_eq!(stale(), [""; 0]);

    copy.write("crates/puzzle/src/parity.rs", parity + "\n");
    copy.write("widgets/board/script/new.js", "");
    fs::remove_file(copy.path("widgets/board/style/tray.css")).unwrap();
    copy.write("widgets/dist/board.js", "");
    assert_eq!(
        stale(),
        [
            "crates/puzzle/src/parity.rs",
            "widgets/board/script/new.js",
            "widgets/board/style/tray.css",
            "widgets/dist/board.js"
        ]
    );
}

#[test]
fn all_that_the_widgets_load_is_under_60_kb_gzipped() {
    let files = [
        "templates/assets/widgets.js",
        "widgets/dist/board.js",
        "widgets/dist/board.css",
    ];
    let sizes = files.map(gzipped);
    println!("{files:?} gzip to {sizes:?} bytes");
    assert!(sizes.iter().sum::<usize>() < 60_000);
}

#[test]
fn the_recheck_is_at_most_150_kb_gzipped() {
    let size = gzipped("widgets/dist/recheck.js");
    println!("the recheck gzips to {size} bytes");
    assert!(size <= 150_000);
}

#[test]
fn the_bundle_names_no_folder_of_its_maker() {
    let script = read("widgets/dist/board.js");
    let packed = script.split('"').max_by_key(|text| text.len()).unwrap();
    let mut module = Vec::new();
    GzDecoder::new(&BASE64_STANDARD.decode(packed).unwrap()[..])
        .read_to_end(&mut module)
        .unwrap();
    assert!(module.starts_with(b"\0asm"));

    let text = script.replace(packed, "") + &String::from_utf8_lossy(&module);
    for folder in [".cargo", ".rustup", "/home/", "/Users/", "/tmp/", "/opt/"] {
        assert!(!text.contains(folder), "the bundle names {folder}");
    }
}

fn gzipped(path: &str) -> usize {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(read(path).as_bytes()).unwrap();
    gzip.finish().unwrap().len()
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap()
}

/// The files that the fingerprint covers, with a fresh fingerprint.
fn copy_of_sources() -> Site {
    let copy = Site::new(&[]);
    for covered in &BOARD.covered() {
        let source = Path::new(REPOSITORY).join(covered);
        if source.is_file() {
            copy.write(covered, read(covered));
            continue;
        }
        for (path, bytes) in tree(&source) {
            copy.write(&format!("{covered}/{path}"), bytes);
        }
    }
    copy.write(
        &BOARD.fingerprint_path(),
        BOARD.fingerprint(&copy.path("")).unwrap(),
    );
    copy
}
