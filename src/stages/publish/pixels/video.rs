//! A film as a video file, drawn frame by frame from its audited SVG and encoded by ffmpeg.
//!
//! Encoders differ, so a video cannot be compared with a fresh one. It ends instead in a stamp: a
//! hash of itself and of the SVG that it was drawn from.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::raster;
use crate::common::parallel;
use crate::stages::load::Content;
use crate::stages::publish::{Audited, script};
use crate::stages::render::SheetKind;
use crate::stages::render::media::{film_file, motion};
use proofpress_core::diagnostic::{Diagnostic, Problems};
use proofpress_core::source::{Source, shown};

const FRAMES_PER_SECOND: u32 = 30;
/// How many frames are held in memory at once.
const BATCH: usize = 30;
/// The head of an MP4 `free` box, which players skip: its length, its type, and our format's version.
const STAMP: &[u8] = b"\0\0\0\x34freeproofpress/1";
const STAMP_BYTES: usize = STAMP.len() + 32;
const INSTALL: &str = "install ffmpeg (`apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`), \
                       or build without --video: the film's SVG needs nothing";

struct Film {
    /// Of its video.
    path: String,
    svg: String,
    script: Arc<Source>,
}

/// Adds to the output each video in `out` that is still true and, with `make`, draws the others.
/// Gives the paths of those that are left out because they have gone stale.
pub fn add(audited: &mut Audited, out: &Path, make: bool) -> Result<Vec<String>, Diagnostic> {
    let (films, mut stale) = (films(audited), Vec::new());
    if make && films.is_empty() {
        return Err(Diagnostic::error("--video finds no film in this site")
            .hint("a film is a page with `scene` blocks"));
    }
    for film in films {
        // A file of the site's own is in the way only of a video that was asked for.
        if !make && audited.output.get(&film.path).is_some() {
            continue;
        }
        let video = match std::fs::read(out.join(&film.path)) {
            Ok(old) if film.is_shown_by(&old) => old,
            _ if make => film.encode().map_err(|mut error| {
                error.message = format!("cannot make {}: {}", film.path, error.message);
                error
            })?,
            old => {
                stale.extend(old.ok().map(|_| film.path));
                continue;
            }
        };
        let (content, source) = (Content::Bytes(video.into()), film.script.path.clone());
        audited.output.add(&film.path, content, Some(source))?;
        script::offer_video(&mut audited.output, &film.path);
    }
    Ok(stale)
}

/// An error for each video in `out` that [`add`] has left out, since its film has changed.
pub fn compare(audited: &Audited, out: &Path) -> Problems {
    let problem = |film: Film| {
        let path = out.join(&film.path);
        let error = match std::fs::read(&path) {
            Ok(_) => Diagnostic::error(format!(
                "{} differs from what the sources give",
                shown(&path)
            )),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return film.links(audited);
            }
            Err(error) => Diagnostic::io("read", &path, &error),
        };
        vec![error.hint("`proofpress build --video` draws it afresh")]
    };
    absent(audited).flat_map(problem).collect()
}

/// A problem for each page that links to a video which the output lacks.
pub fn broken_links(audited: &Audited) -> Problems {
    absent(audited)
        .flat_map(|film| film.links(audited))
        .collect()
}

fn absent(audited: &Audited) -> impl Iterator<Item = Film> {
    let films = films(audited).into_iter();
    films.filter(|film| audited.output.get(&film.path).is_none())
}

fn films(audited: &Audited) -> Vec<Film> {
    let film = |sheet: &crate::stages::audit::Sealed| {
        let page = sheet.path.strip_suffix(".svg")?;
        let svg = audited.output.get(&sheet.path)?.bytes().ok()?;
        Some(Film {
            path: film_file(&format!("{page}.html"), "mp4"),
            svg: String::from_utf8_lossy(&svg).into_owned(),
            script: audited.documents[sheet.document].source.clone(),
        })
    };
    audited
        .sheets
        .iter()
        .filter(|sheet| sheet.kind == SheetKind::Film)
        .filter_map(film)
        .collect()
}

impl Film {
    /// The links to its video, as broken ones.
    fn links(&self, audited: &Audited) -> Vec<Diagnostic> {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        let broken = |sheet: &crate::stages::audit::Sealed| {
            let document = &audited.documents[sheet.document];
            let typed = document.source.text.find(name);
            let place = typed.map_or(0..0, |at| at..at + name.len());
            let error = (document.source.span(place))
                .error(format!(
                    "broken link: `{}` has not been drawn from the film as it now is",
                    self.path
                ))
                .hint("`proofpress build --video` draws it");
            document.policy.links.apply(error)
        };
        let sheets = audited.sheets.iter();
        let linking = sheets.filter(|sheet| sheet.wanted.contains(&self.path));
        linking.filter_map(broken).collect()
    }

    fn is_shown_by(&self, video: &[u8]) -> bool {
        let (body, stamp) = video.split_at(video.len().saturating_sub(STAMP_BYTES));
        stamp == self.stamp(body)
    }

    fn stamp(&self, body: &[u8]) -> Vec<u8> {
        let hash = Sha256::new().chain_update(&self.svg).chain_update(body);
        [STAMP, &hash.finalize()].concat()
    }

    fn encode(&self) -> Result<Vec<u8>, Diagnostic> {
        let picture = self.svg.split(motion::STYLE).next().unwrap_or_default();
        let picture = format!("{picture}</svg>");
        raster::check(&picture, &self.script)?;
        let first = raster::draw(&motion::frame(&picture, 0.0).map_err(Diagnostic::error)?)?;
        let io = |error: std::io::Error| Diagnostic::error(error.to_string());
        let folder = tempfile::tempdir().map_err(io)?;
        let (file, log) = (folder.path().join("film.mp4"), folder.path().join("log"));
        let mut ffmpeg = Command::new("ffmpeg")
            .args("-v error -f rawvideo -pix_fmt rgba -s".split(' '))
            .arg(format!("{}x{}", first.width, first.height))
            .args(["-r", &FRAMES_PER_SECOND.to_string(), "-i", "-"])
            .args("-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p".split(' '))
            // With one thread, the bytes do not depend on the number of cores.
            .args("-c:v libx264 -preset veryfast -crf 20 -threads 1".split(' '))
            .args("-movflags +faststart -fflags +bitexact".split(' '))
            .arg(&file)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(&log).map_err(io)?)
            .spawn()
            .map_err(|error| {
                Diagnostic::error(format!("cannot run ffmpeg: {error}")).hint(INSTALL)
            })?;
        let fed = ffmpeg.stdin.take().map(|pipe| feed(&picture, pipe));
        if !ffmpeg.wait().map_err(io)?.success() {
            let message = std::fs::read_to_string(&log).unwrap_or_default();
            return Err(
                Diagnostic::error(format!("ffmpeg failed: {}", message.trim())).hint(
                    "it must have the libx264 encoder, and the film an even width and height",
                ),
            );
        }
        fed.transpose()?;
        let mut video = std::fs::read(&file).map_err(io)?;
        video.extend(self.stamp(&video));
        Ok(video)
    }
}

/// Writes every frame's pixels. A frame that is held is drawn once.
fn feed(picture: &str, mut pipe: impl Write) -> Result<(), Diagnostic> {
    let seconds: f64 = roxmltree::Document::parse(picture)
        .ok()
        .and_then(|film| film.root_element().attribute("data-seconds")?.parse().ok())
        .ok_or_else(|| Diagnostic::error("the film's <svg> has no `data-seconds`"))?;
    let rate = f64::from(FRAMES_PER_SECOND);
    let numbers: Vec<u32> = (0..(seconds * rate).round() as u32).collect();
    for batch in numbers.chunks(BATCH) {
        let frames = parallel::map(batch, |&number| {
            motion::frame(picture, f64::from(number) / rate)
        })
        .into_iter()
        .collect::<Result<Vec<_>, _>>()
        .map_err(Diagnostic::error)?;
        let runs: Vec<&[String]> = frames.chunk_by(|a, b| a == b).collect();
        let drawn = parallel::map(&runs, |run| raster::draw(&run[0]));
        for (run, pixels) in runs.iter().zip(drawn) {
            let pixels = pixels?;
            run.iter()
                .try_for_each(|_| pipe.write_all(&pixels.rgba))
                .map_err(|error| Diagnostic::error(format!("ffmpeg stopped reading: {error}")))?;
        }
    }
    Ok(())
}
