//! Decides whether the engine is built, marks the form of a saved run, and lists the lessons for the command line, which carries them. The library needs none.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

include!("src/base/fingerprint.rs");

/// A saved run has no names of fields in it, so it can be read only with the very types that it was written with. These
/// are the sources that say how something is serialised, and the table of kinds, which goes by position.
fn add_types(folder: &Path, text: &mut String) -> Result<(), Box<dyn Error>> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            add_types(&path, text)?;
        } else if path.extension().is_some_and(|it| it == "rs") {
            let source = fs::read_to_string(&path)?;
            if source.contains("Serialize") {
                text.extend(source.split_whitespace());
            }
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    // A crate that asks for no feature at all has the engine, and features may only add, so the player has to opt out.
    println!("cargo::rustc-check-cfg=cfg(engine)");
    if env::var_os("CARGO_FEATURE_PLAYER").is_none()
        || env::var_os("CARGO_FEATURE_ENGINE").is_some()
    {
        println!("cargo::rustc-cfg=engine");
    }
    let mut types = String::new();
    for folder in ["base", "diagram", "object", "played", "protocol", "trace"] {
        println!("cargo::rerun-if-changed=src/{folder}");
        add_types(&Path::new("src").join(folder), &mut types)?;
    }
    println!(
        "cargo::rustc-env=KUBEREEL_TYPES={:016x}",
        fingerprint(types.as_bytes())
    );
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=scenarios");
    let mut names = Vec::new();
    for entry in fs::read_dir("scenarios")? {
        names.extend(
            entry?
                .file_name()
                .to_str()
                .and_then(|name| name.strip_suffix(".yaml"))
                .map(String::from),
        );
    }
    names.sort();
    let row = |name: &String| {
        let path = format!("/scenarios/{name}.yaml");
        format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
    };
    let rows: String = names
        .iter()
        .filter(|name| !name.starts_with('.'))
        .map(row)
        .collect();
    Ok(fs::write(
        Path::new(&env::var("OUT_DIR")?).join("lessons.rs"),
        format!("&[{rows}]"),
    )?)
}
