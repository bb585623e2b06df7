//! Installs the site generators that build the examples.

use crate::Result;
use crate::shell::{command, root, run};
use crate::tools::{self, Tool, Wanted};

pub fn ensure_mdbook() -> Result {
    let mdbook = Tool {
        program: "mdbook",
        wanted: Wanted::AtLeast(&[0, 5]),
        conda_package: Some("mdbook=0.5"),
        cargo_install: &["mdbook", "--version", "0.5.2", "--locked"],
    };
    mdbook.ensure()
}

pub fn ensure() -> Result {
    ensure_mdbook()?;
    tools::ensure_npm_packages("examples/vitepress")?;
    ensure_mkdocs()
}

fn ensure_mkdocs() -> Result {
    const ENVIRONMENT: &str = "examples/mkdocs/.venv";
    const REQUIREMENTS: &str = "examples/mkdocs/requirements.txt";
    tools::install_if_changed(
        REQUIREMENTS,
        &format!("{ENVIRONMENT}/installed.txt"),
        || {
            run(&mut command("python3", &["-m", "venv", "--clear", ENVIRONMENT])).map_err(|error| {
            format!("{error}\nMkDocs needs Python 3 with venv (on Debian, `sudo apt-get install python3-venv`).")
        })?;
            let python = root().join(ENVIRONMENT).join("bin/python");
            run(&mut command(
                &python.to_string_lossy(),
                &["-m", "pip", "install", "--quiet", "-r", REQUIREMENTS],
            ))
        },
    )
}
