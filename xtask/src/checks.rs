//! Everything a change must pass, the quickest checks first.

use std::fs;
use std::process::Command;

use crate::shell::{command, root, run};
use crate::tools::{self, WASM_TARGET};
use crate::{Result, browsers, generators, site};

const BROWSER_TESTS: &str = "web/tests";

pub fn run_all() -> Result {
    // A tool that cannot be installed should be named now, not after minutes of compiling.
    let browsers = browsers::ensure_all()?;
    tools::ensure_linters()?;
    tools::ensure_site_tools()?;
    generators::ensure()?;

    run(&mut command("cargo", &["fmt", "--all", "--check"]))?;
    run(&mut command("npm", &["run", "--silent", "lint"]))?;
    run(&mut command("npm", &["run", "--silent", "typecheck"]))?;
    clippy(&["--workspace", "--all-targets"])?;
    // Apart, or the engine's features would be on for the player too.
    clippy(&[
        "--package",
        "kubereel-page",
        "--package",
        "kubereel-element",
        "--package",
        "kubereel-viewer",
        "--target",
        WASM_TARGET,
    ])?;
    clippy(&["--package", "kubereel-engine", "--target", WASM_TARGET])?;
    run(&mut command("cargo", &["test", "--workspace"]))?;
    site::dist()?;
    run(node_tests().envs(browsers).args(browser_tests()?))
}

/// Too slow for every change, since an install from a git URL builds the wasm from nothing.
pub fn install_from_git() -> Result {
    let chromium = browsers::CHROMIUM.ensure()?;
    site::dist()?;
    run(node_tests()
        .envs([chromium])
        .arg(format!("{BROWSER_TESTS}/from-git.mjs")))
}

fn node_tests() -> Command {
    command("node", &["--test", "--test-reporter=spec"])
}

fn clippy(selection: &[&str]) -> Result {
    run(command("cargo", &["clippy"])
        .args(selection)
        .args(["--", "-D", "warnings"]))
}

/// Listed here because Node.js 20 does not expand patterns.
fn browser_tests() -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join(BROWSER_TESTS))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".test.mjs") {
            files.push(format!("{BROWSER_TESTS}/{name}"));
        }
    }
    files.sort();
    Ok(files)
}
