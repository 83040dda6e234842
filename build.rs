//! Lists the built-in layouts, assets and widgets and the starter site, so that the binary carries them.

use std::fmt::Write;
use std::path::{Path, PathBuf};

const FOLDERS: [&str; 3] = ["starter", "templates", "widgets/dist"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?);
    let mut files = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        if root.join(folder).is_dir() {
            list(&root, folder, &mut files)?;
        }
    }
    files.sort();
    let mut table = String::from("&[\n");
    for name in files {
        writeln!(
            table,
            "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),"
        )?;
    }
    Ok(std::fs::write(
        Path::new(&std::env::var("OUT_DIR")?).join("embedded.rs"),
        table + "]",
    )?)
}

fn list(root: &Path, folder: &str, files: &mut Vec<String>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            list(root, &name, files)?;
        } else if !name.contains("/.") {
            files.push(name);
        }
    }
    Ok(())
}
