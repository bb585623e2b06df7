//! `record` and `differ`. They are a program of the conformance crate, so that the other tasks need not compile it.

use crate::Result;
use crate::shell::{command, root, run, tools_home};

pub fn run_task(task: &str, options: &[&str]) -> Result {
    run(&mut command(
        "cargo",
        &["build", "--quiet", "--bin", "kubereel"],
    ))?;
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    run(command(
        "cargo",
        &[
            "run",
            "--quiet",
            "--package",
            "kubereel-conformance",
            "--",
            task,
        ],
    )
    .args(options)
    .env("KUBEREEL", root().join(target).join("debug/kubereel"))
    .env("KUBEREEL_TOOLS", tools_home()))
}
