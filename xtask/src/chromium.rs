//! Finds or installs the browser that the tests drive.

use std::env;
use std::path::PathBuf;

use crate::Result;
use crate::shell::{command, find, output, run};

pub const SETTING: &str = "KUBEREEL_CHROMIUM";
/// The test harness knows the same names, so that a test can be run without xtask.
const NAMES: [&str; 4] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
];
/// Without the font, Chinese text is drawn as boxes.
const DEBIAN_PACKAGES: [&str; 2] = ["chromium", "fonts-noto-cjk"];

pub fn ensure() -> Result<PathBuf> {
    if let Some(path) = env::var_os(SETTING)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
    {
        if !path.is_file() {
            return Err(format!(
                "{SETTING} is set to {}, which is not a file",
                path.display()
            )
            .into());
        }
        return Ok(std::path::absolute(path)?);
    }
    if on_path().is_none()
        && find("apt-get").is_some()
        && output("id", &["-u"]).as_deref() == Some("0")
    {
        // One unreachable source fails the update, yet the install may well succeed.
        if let Err(error) = run(&mut command("apt-get", &["update"])) {
            eprintln!("warning: {error}");
        }
        run(
            command("apt-get", &["install", "--yes", "--no-install-recommends"])
                .args(DEBIAN_PACKAGES)
                .env("DEBIAN_FRONTEND", "noninteractive"),
        )?;
    }
    on_path().ok_or_else(|| {
        format!(
            "the browser tests need Chromium or Chrome: install it (on Debian, `sudo apt-get install {}`), \
             or set {SETTING} to its executable",
            DEBIAN_PACKAGES.join(" ")
        )
        .into()
    })
}

fn on_path() -> Option<PathBuf> {
    NAMES.into_iter().find_map(find)
}
