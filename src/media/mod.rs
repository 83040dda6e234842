//! Posters and films, made from the values of the text and under its audit; and pictures made by hand, held to theirs.
//!
//! A poster or a film is one more sheet of marked SVG. Pixels are drawn only from what the audit has read.

mod figure;
mod film;
mod fit;
mod fonts;
mod handmade;
mod motion;
mod poster;
mod raster;
mod studio;
pub mod video;

pub use figure::{Figure, REPEATED, is_block};
pub use film::has_film;
pub use fit::fit;
pub use handmade::{Accepted, hold};
pub use poster::{develop, poster_of};
pub use studio::Studio;
