//! The Rust interface, which must give what the program gives.

use proofpress::{ClaimKind, Options, Problems, compile};

use crate::harness::{Site, tree};

#[test]
fn a_build_writes_the_programs_bytes() {
    let site = Site::copy_of("examples/tool-library");
    site.built();
    let build = compile(
        &site.path(""),
        &Options::default(),
        &mut Problems::default(),
    )
    .unwrap();
    build.write(&site.path("by-library")).unwrap();
    assert!(tree(&site.path("by-library")) == tree(&site.path("public")));
}

#[test]
fn an_accepted_figure_is_guarded_unless_the_build_is_lenient() {
    let site = Site::with(r#"{"n": 41}"#, "We found {{ d.n }} nests.\n");
    let (root, problems) = (site.path(""), &mut Problems::default());
    compile(&root, &Options::default(), problems)
        .unwrap()
        .accept()
        .unwrap();
    site.write("content/d.json", r#"{"n": 42}"#);
    assert!(compile(&root, &Options::default(), problems).is_none());
    assert!(
        problems
            .iter()
            .any(|problem| problem.message.contains("41"))
    );
    let lenient = Options {
        verify: Default::default(),
        drafts: false,
        lenient: true,
    };
    assert!(compile(&root, &lenient, &mut Problems::default()).is_some());
}

#[test]
fn a_build_gives_its_claims_and_values_or_says_why_not() {
    let site = Site::with(
        r#"{"n": 41}"#,
        "{{ d.n }} nests in [plot 7]{literal=\"a name\"}.\n",
    );
    let build = compile(
        &site.path(""),
        &Options::default(),
        &mut Problems::default(),
    )
    .unwrap();
    let claims: Vec<_> = build
        .claims()
        .map(|claim| (claim.kind, claim.text, claim.from))
        .collect();
    assert_eq!(
        claims,
        [
            (ClaimKind::Computed, "41", "d.n"),
            (ClaimKind::Literal, "plot 7", "a name")
        ]
    );
    assert_eq!(build.value("d.n + 1").unwrap(), 42.into());
    assert!(build.value("d.m").unwrap_err().has_errors());
}
