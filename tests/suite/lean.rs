//! Sites with proofs: a Lake project with a local package, the versions of Lean that are refused, and a build without Lean.

use std::os::unix::fs::PermissionsExt;

use crate::harness::{Run, Site, text};

const SETTINGS: &str = "[verifiers.proof]\nlean = '../tide/Tide/Main.lean'\ntheorems = ['t']";
const LAKEFILE: &str =
    "name = 'tide'\n[[require]]\nname = 'sea'\npath = '../sea'\n[[lean_lib]]\nname = 'Tide'\n";
const PACKAGE: &str = "def depth (n : Nat) := n + n\ntheorem deep : depth 2 = 4 := rfl\ntheorem gap : 1 = 2 := sorry\n";

fn project() -> Site {
    Site::new(&[
        ("content/site.toml", SETTINGS),
        ("content/index.md", "{{ proof.t.statement | code }}"),
        ("tide/lakefile.toml", LAKEFILE),
        ("tide/lean-toolchain", "leanprover/lean4:v4.33.0\n"),
        (
            "tide/Tide/Main.lean",
            "import Tide.Basic\ntheorem t : depth 2 = 4 := basic\n",
        ),
        (
            "tide/Tide/Basic.lean",
            "import Sea\ntheorem basic : depth 2 = 4 := deep\n",
        ),
        (
            "sea/lakefile.toml",
            "name = 'sea'\n[[lean_lib]]\nname = 'Sea'\nsrcDir = 'src'\n",
        ),
        ("sea/src/Sea.lean", PACKAGE),
    ])
}

/// Builds with a `lean` that only gives this version.
fn build_with(site: &Site, version: &str) -> Run {
    site.write(
        "bin/lean",
        format!("#!/bin/sh\necho 'Lean (version {version}, Release)'"),
    );
    std::fs::set_permissions(site.path("bin/lean"), PermissionsExt::from_mode(0o755)).unwrap();
    Run::of(site.command().arg("build").env("PATH", site.path("bin")))
}

#[test]
fn an_old_lean_or_another_than_the_projects_is_refused() {
    build_with(&project(), "4.9.1").fails(&["Lean 4.9.1 is older than 4.33"]);
    build_with(&project(), "4.100.0-rc1")
        .fails(&["asks for Lean 4.33.0, but `lean` is 4.100.0-rc1"]);
}

#[test]
#[ignore = "needs Lean"]
fn a_record_covers_the_project_its_packages_and_its_toolchain() {
    let site = project();
    site.run(&["accept", "--require-proofs"]).passes();
    site.run_alone(&["build"]).passes().says(&["recorded"]);
    assert!(text(&site.read("public/index.html")).contains("t : depth 2 = 4"));
    for (path, old, new) in [
        ("sea/src/Sea.lean", "n + n", "n * n"),
        ("tide/Tide/Basic.lean", "deep", "rfl"),
        ("tide/lean-toolchain", "4.33", "4.34"),
        (
            "tide/lakefile.toml",
            "[[require]]",
            "leanOptions.autoImplicit = false\n[[require]]",
        ),
    ] {
        site.edit(path, old, new)
            .run_alone(&["build"])
            .fails(&["have changed"]);
        site.edit(path, new, old);
    }
    site.write("tide/Tide/Scratch.lean", "unfinished")
        .run_alone(&["build"])
        .passes();
}

#[test]
#[ignore = "needs Lean"]
fn the_gate_reaches_into_packages() {
    let site = project();
    site.edit(
        "tide/Tide/Main.lean",
        "depth 2 = 4 := basic",
        "2 = 1 := gap.symm",
    );
    site.write(
        "tide/Tide/Basic.lean",
        "import Sea\nexample : False := sorry\n",
    );
    let run = site.refuses(&["`t` rests on `sorry`", "Tide/Basic.lean:2:1"]);
    assert!(!run.stderr.contains("Sea.lean"), "{}", run.stderr);
    site.edit("sea/src/Sea.lean", "= 4 := rfl", "= 5 := by decide");
    site.refuses(&["src/Sea.lean:2:34", "is false"]);
}

#[test]
#[ignore = "needs Lean"]
fn a_match_and_a_structure_print_as_check_prints_them() {
    let proof = "structure P where\n  x : Nat\n\
        theorem t (n : Nat) : (match n with | 0 => P.mk 1 | _ + 1 => ⟨1⟩) = ⟨1⟩ := by cases n <;> rfl";
    let site = project();
    site.edit("content/site.toml", "../tide/Tide/Main", "P")
        .write("content/P.lean", proof);
    let shown = site.shown();
    assert!(
        shown.contains("(match n with | 0 =&gt; { x := 1 }"),
        "{shown}"
    );
}

#[test]
#[ignore = "needs Lean"]
fn a_private_theorem_gets_a_hint() {
    let site = project();
    site.edit("content/site.toml", "../tide/Tide/Main", "P");
    site.write("content/P.lean", "module\ntheorem t : True := trivial");
    site.refuses(&["no theorem `t`", "public theorem"]);
}

#[test]
#[ignore = "needs Lean"]
fn a_projects_options_apply_to_a_proof_that_imports_nothing() {
    let site = project();
    site.write(
        "tide/Tide/Main.lean",
        "theorem t (h : heigth = true) : heigth = true := h",
    );
    site.run(&["check"]).passes();
    site.write(
        "tide/lakefile.toml",
        format!("{LAKEFILE}[leanOptions]\nautoImplicit = false\n"),
    );
    site.refuses(&["heigth"]);
}

#[test]
#[ignore = "needs Lean"]
fn an_accepted_site_builds_without_lean_and_says_so() {
    let settings = "[verifiers.proof]\nlean = 'P.lean'\ntheorems = ['N.t']";
    let page = "[It holds]{check='proof[\"N.t\"].proved'}: {{ proof[\"N.t\"].statement | code }}";
    let site = Site::new(&[
        ("content/site.toml", settings),
        ("content/P.lean", "theorem N.t : 1 < 2 := by decide"),
        ("content/index.md", page),
    ]);
    site.run_alone(&["build"]).fails(&["has no record"]);
    site.run(&["accept"]).passes();
    site.run(&["build", "--require-proofs"]).passes();
    let checked = site.read("public/index.html");
    assert!(checked.contains("N.t : 1 &lt; 2") && !checked.contains("recorded result"));

    site.run_alone(&["audit"]).passes().says(&["recorded"]);

    site.run_alone(&["build"]).passes();
    assert!(site.read("public/index.html").contains("recorded result"));
    site.run(&["audit", "--json"])
        .passes()
        .says(&["\"status\": \"proved\""]);
    site.run_alone(&["audit"]).passes().says(&["recorded"]);
    site.run_alone(&["build", "--require-proofs"])
        .fails(&["refuses a recorded result"]);
    site.edit("content/P.lean", "1 < 2", "2 < 1");
    site.run_alone(&["build"])
        .fails(&["have changed", "site.toml:2:"]);
    site.refuses(&["content/P.lean:1:27", "is false"]);
}
