//! Builds and serves the page. Trunk.toml and web/index.html say how.

use crate::shell::{command, run};
use crate::{Result, browsers, generators, tools};

pub fn serve(options: &[&str]) -> Result {
    trunk(&[&["serve"], options].concat())
}

pub fn dist() -> Result {
    trunk(&["build", "--release"])
}

pub fn bench() -> Result {
    tools::ensure_npm_packages("bench")?;
    dist()?;
    run(&mut command("cargo", &["build", "--release"]))?;
    run(command("node", &["bench/run.mjs"]).envs([browsers::CHROMIUM.ensure()?]))
}

fn trunk(arguments: &[&str]) -> Result {
    tools::ensure_site_tools()?;
    if std::env::var_os("KUBEREEL_WITHOUT_ARTICLE").is_none() {
        generators::ensure_mdbook()?;
    }
    // Trunk runs cargo offline.
    run(&mut command("cargo", &["fetch"]))?;
    let mut trunk = command("trunk", arguments);
    trunk.env("TRUNK_SKIP_VERSION_CHECK", "true");
    // Trunk exits on any value but `true` and `false`, the customary `1` included.
    if let Some(value) = std::env::var_os("NO_COLOR") {
        trunk.env("NO_COLOR", (!value.is_empty()).to_string());
    }
    run(&mut trunk)
}
