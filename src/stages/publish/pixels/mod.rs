//! Posters and videos, drawn from SVG that the audit has read.

pub mod poster;
#[cfg_attr(not(feature = "posters"), path = "no_raster.rs")]
mod raster;
pub mod video;

pub use raster::png;

/// Four bytes for each, row by row.
struct Pixels {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}
