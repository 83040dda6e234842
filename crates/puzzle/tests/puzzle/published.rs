//! Reads the published data in the folder that `PROOFPRESS_REFERENCE_DATA` names.

use std::{env, fs, path::Path};

/// A file's text, or `None` if the variable is not set.
pub fn read(name: &str) -> Option<String> {
    let path = Path::new(&env::var_os("PROOFPRESS_REFERENCE_DATA")?).join(name);
    Some(fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

/// The number of boards at each distance, from the OEIS.
pub fn distances(width: usize, height: usize) -> Option<Vec<u64>> {
    let sizes: Vec<serde_json::Value> = serde_json::from_str(&read("distances.json")?).unwrap();
    let size = sizes
        .iter()
        .find(|size| size["width"] == width && size["height"] == height);
    Some(serde_json::from_value(size.expect("the size is listed")["counts"].clone()).unwrap())
}
