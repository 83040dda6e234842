//! Regenerates `widgets/dist`: Rust to WebAssembly, then glue, scripts and module into one script.
//!
//! Names of widgets, as arguments, limit it to those.
//!
//! `--no-modules DIR` instead writes the board's module to `DIR` the way an author's own wasm-bindgen
//! widget is made, which the browser tests use.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use proofpress_bundle::{WIDGETS, Widget};
use wasm_bindgen_cli_support::Bindgen;

const WORK: &str = "target/bundle";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let authored = match arguments.as_slice() {
        [flag, folder] if flag == "--no-modules" => Some(std::path::absolute(folder)?),
        _ => None,
    };
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    if let Some(folder) = authored {
        return bindgen("board")?.no_modules(true)?.generate(folder);
    }
    let names = WIDGETS.map(|widget| widget.name);
    if !arguments.iter().all(|name| names.contains(&name.as_str())) {
        bail!("usage: bundle [{}]... | --no-modules DIR", names.join("|"));
    }
    WIDGETS
        .iter()
        .filter(|widget| arguments.is_empty() || arguments.iter().any(|name| name == widget.name))
        .try_for_each(bundle)
}

fn bundle(widget: &Widget) -> Result<()> {
    let name = widget.name;
    if Path::new(&format!("widgets/{name}/Cargo.toml")).exists() {
        let mut bindgen = bindgen(name)?;
        bindgen.web(true)?.omit_default_module_path(true);
        bindgen
            .typescript(true)
            .generate(format!("{WORK}/{name}"))?;
        pack_module(widget)?;
    }
    for output in widget.outputs {
        match output.rsplit_once('.') {
            Some((_, "js")) => esbuild(name, "script/main.js", output)?,
            Some((_, "css")) => esbuild(name, "style/main.css", output)?,
            _ => drop(fs::copy(
                format!("{WORK}/{name}/engine.d.ts"),
                format!("widgets/dist/{output}"),
            )?),
        }
    }
    fs::write(
        widget.fingerprint_path(),
        widget.fingerprint(Path::new("."))?,
    )?;
    println!("Wrote {} in widgets/dist", widget.outputs.join(", "));
    Ok(())
}

fn bindgen(name: &str) -> Result<Bindgen> {
    let mut bindgen = Bindgen::new();
    bindgen.input_module("engine", without_panic_messages(&compile(name)?)?);
    bindgen.out_name("engine");
    Ok(bindgen)
}

/// A panic stops a module with no message, so it may as well trap at once, and the code that words it can go.
fn without_panic_messages(path: &Path) -> Result<walrus::Module> {
    const PANICS: [&str; 4] = [
        "9panicking",
        "_fail",
        "capacity_overflow",
        "handle_alloc_error",
    ];
    let mut config = walrus::ModuleConfig::new();
    config
        .generate_name_section(false)
        .generate_producers_section(false);
    let mut module = config.parse_file(path)?;
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        let is_standard =
            name.contains("4core") || name.contains("5alloc") || name.contains("3std");
        if is_standard
            && !name.contains("proofpress")
            && PANICS.iter().any(|part| name.contains(part))
            && let walrus::FunctionKind::Local(local) = &mut function.kind
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(module)
}

/// Compiles a widget's crate and returns the module's path.
fn compile(name: &str) -> Result<PathBuf> {
    let mut cargo = wasm_cargo()?;
    cargo.args([
        "build",
        "--release",
        "--package",
        &format!("proofpress-{name}"),
    ]);
    cargo.args(["--target", "wasm32-unknown-unknown", "--target-dir", WORK]);
    for setting in [
        "opt-level='z'",
        "lto=true",
        "codegen-units=1",
        "panic='abort'",
        "strip='debuginfo'",
    ] {
        cargo.args(["--config", &format!("profile.release.{setting}")]);
    }
    // Panic messages name source files. Those of dependencies would give away the builder's folders.
    let registries = cargo_home()?.join("registry").join("src");
    let mut flags = Vec::new();
    for registry in fs::read_dir(registries).into_iter().flatten() {
        let folder = registry?.path();
        flags.push(format!("--remap-path-prefix={}=crates", folder.display()));
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    run(&mut cargo).context(
        "compiling to WebAssembly needs the wasm32-unknown-unknown target: \
         add it with rustup, or set PROOFPRESS_WASM_CARGO to a cargo that has it",
    )?;
    Ok(Path::new(WORK).join(format!(
        "wasm32-unknown-unknown/release/proofpress_{name}.wasm"
    )))
}

fn wasm_cargo() -> Result<Command> {
    let Some(program) = env::var_os("PROOFPRESS_WASM_CARGO").map(PathBuf::from) else {
        return Ok(Command::new("cargo"));
    };
    let mut cargo = Command::new(&program);
    // Cargo finds rustc and the linker on PATH, so those of its own toolchain must come first.
    if let Some(folder) = program.parent().filter(|folder| folder.is_dir()) {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let folders = std::iter::once(folder.to_owned()).chain(env::split_paths(&inherited));
        cargo.env("PATH", env::join_paths(folders)?);
        cargo.env_remove("RUSTC").env_remove("LD_LIBRARY_PATH");
    }
    Ok(cargo)
}

fn cargo_home() -> Result<PathBuf> {
    env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")))
        .context("cannot find cargo's home folder: set CARGO_HOME")
}

/// Writes the module as a script. It is compressed first, as base64 spoils a server's compression.
fn pack_module(&Widget { name, large, .. }: &Widget) -> Result<()> {
    let path = format!("{WORK}/{name}/engine_bg.wasm");
    let packed = if large {
        run(tool("wasm-opt").args([
            &path,
            "--zero-filled-memory",
            "--flatten",
            "--rereloop",
            "-Oz",
            "-Oz",
            "-o",
            &path,
        ]))
        .context("bundling needs wasm-opt: run `npm ci` first")?;
        let module = fs::read(path)?;
        let mut options = LzmaOptions::with_preset(9);
        // Instructions have no alignment.
        (options.pb, options.lc, options.nice_len) = (0, 4, 273);
        let mut lzma = LzmaWriter::new_use_header(Vec::new(), &options, Some(module.len() as u64))?;
        lzma.write_all(&module)?;
        lzma.finish()?
    } else {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
        gzip.write_all(&fs::read(path)?)?;
        gzip.finish()?
    };
    let base64 = BASE64_STANDARD.encode(packed);
    let script = format!("export default \"{base64}\";");
    Ok(fs::write(format!("{WORK}/{name}/packed.js"), script)?)
}

fn esbuild(name: &str, source: &str, output: &str) -> Result<()> {
    let banner = format!("/* Generated from widgets/{name} by `npm run bundle`. Do not edit. */");
    run(tool("esbuild")
        .arg(format!("widgets/{name}/{source}"))
        .arg(format!("--outfile=widgets/dist/{output}"))
        // Two names for the glue, so that each widget's scripts can be checked against its own types.
        .args(
            ["engine".into(), format!("{name}-engine")]
                .map(|alias: String| format!("--alias:{alias}=./{WORK}/{name}/engine.js")),
        )
        .arg(format!("--alias:engine-packed=./{WORK}/{name}/packed.js"))
        .args([
            format!("--banner:js={banner}"),
            format!("--banner:css={banner}"),
        ])
        .args([
            "--bundle",
            "--minify",
            "--format=iife",
            "--log-level=warning",
        ])
        .arg("--target=chrome111,firefox113,safari16.4"))
    .context("bundling needs esbuild: run `npm ci` first")
}

fn tool(name: &str) -> Command {
    let ending = if cfg!(windows) { ".cmd" } else { "" };
    Command::new(Path::new("node_modules/.bin").join([name, ending].concat()))
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .status()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
