//! Lists the lessons for the command line, which carries them. The library needs none.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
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
