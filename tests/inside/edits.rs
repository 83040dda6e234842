//! Edits of an author's file.

use std::fs;

use super::harness::Site;
use crate::common::edit::{Edit, apply};
use crate::common::stored::read_text;

#[test]
fn a_file_that_changed_meanwhile_is_left_alone() {
    let site = Site::new(&[("page.md", "We had 41 nests.")]);
    let path = site.path("page.md");
    let edits = [Edit {
        span: read_text(&path, 100).unwrap().span(7..9),
        text: "57".into(),
    }];
    site.write("page.md", "We had 41 nests!");
    assert!(
        apply(&path, &edits)
            .unwrap_err()
            .message
            .contains("has changed")
    );
    assert_eq!(site.read("page.md"), "We had 41 nests!");
    site.write("page.md", "We had 41 nests.");
    apply(&path, &edits).unwrap();
    assert_eq!(site.read("page.md"), "We had 57 nests.");
    assert_eq!(fs::read_dir(site.path("")).unwrap().count(), 1);
}
