//! `build --video`, and what becomes of its file.

use std::process::Command;

use super::{bytes, site};
use crate::harness::{Run, Site};

const VIDEO: &str = "public/film.mp4";

#[test]
fn without_ffmpeg_the_error_says_what_to_install_and_nothing_is_written() {
    let site = site();
    site.run_alone(&["build", "--video"])
        .fails(&["cannot make film.mp4", "install ffmpeg"]);
    assert!(!site.path("public").exists());
    site.run_alone(&["build"]).passes();
}

#[test]
fn a_link_to_the_video_is_broken_only_in_a_build_that_lacks_it() {
    let site = site();
    site.built();
    site.write("content/more.md", "See [the video](film.mp4).");
    site.run(&["check"]).passes();
    for command in ["build", "audit"] {
        site.run(&[command])
            .fails(&["broken link: `film.mp4`", "more.md:1:17", "build --video"]);
    }
    assert!(!site.path("public/more.html").exists());
    site.edit("content/more.md", "film.mp4", "index.mp4")
        .refuses(&["there is no `index.mp4`"]);
}

#[test]
fn the_flag_needs_a_film() {
    Site::new(&[("content/index.md", "Text.")])
        .run(&["build", "--video"])
        .fails(&["no film"]);
}

#[test]
fn a_video_that_was_not_drawn_from_the_film_fails_the_audit() {
    let site = site();
    site.built();
    site.write(VIDEO, "an older film")
        .run(&["audit"])
        .fails(&["film.mp4 differs"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_video_decodes_moves_and_never_outlives_its_values() {
    let site = site();
    // A black square that crosses the picture, so that pixels can show the motion.
    site.write(
        "templates/film/bars.svg",
        "<g data-keys=\"0.5 x=0; 1.5 x=1000 linear\"><rect y=\"100\" width=\"200\" height=\"200\"/></g>",
    );
    site.write("content/a/more.md", "See [the video](../film.mp4).");
    site.run(&["build", "--video"]).passes();
    assert!(
        site.read("public/a/more.html")
            .contains("href=\"../film.mp4\"")
    );
    assert!(
        site.read("public/assets/page.js")
            .contains("push(\"film.mp4\")")
    );
    let probe = "-v error -count_frames -of csv=p=0 -show_entries stream=codec_name,width,height,nb_read_frames";
    let probed = Run::of(
        Command::new("ffprobe")
            .args(probe.split(' '))
            .arg(site.path(VIDEO)),
    );
    assert_eq!(
        (probed.stdout.trim(), &*probed.stderr),
        ("h264,1280,720,105", "")
    );

    let line = "-v error -vf format=gray,crop=1280:1:0:200 -f rawvideo -";
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.arg("-i").arg(site.path(VIDEO)).args(line.split(' '));
    let lines = ffmpeg.output().unwrap().stdout;
    for (frame, left) in [(60, 0), (75, 500), (100, 1000)] {
        let found = lines[frame * 1280..][..1280]
            .iter()
            .position(|&grey| grey < 100);
        assert!(
            found.is_some_and(|at| at.abs_diff(left) <= 2),
            "{frame}: {found:?}"
        );
    }

    // While it is true it is kept, with no ffmpeg needed.
    let video = bytes(&site, VIDEO);
    site.edit(
        "content/film.md",
        "```scene bars",
        "More prose.\n\n```scene bars",
    );
    site.run_alone(&["build"]).passes();
    site.run_alone(&["audit"]).passes();
    assert!(video == bytes(&site, VIDEO));

    let mut edited = video.clone();
    edited[video.len() / 2] ^= 1;
    site.write(VIDEO, edited)
        .run(&["audit"])
        .fails(&["film.mp4 differs"]);

    site.write(VIDEO, video).edit("content/d.json", "41", "57");
    site.run(&["audit"]).fails(&["film.mp4 differs"]);
    site.run(&["build"]).fails(&["broken link: `film.mp4`"]);
    site.write("content/a/more.md", "No link.");
    site.run(&["build"])
        .passes()
        .says(&["film.mp4 is out of date"]);
    assert!(!site.path(VIDEO).exists());
}
