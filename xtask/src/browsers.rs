//! Finds or installs the browsers that the tests drive, and what driving them takes.

use std::env;
use std::path::PathBuf;

use crate::Result;
use crate::shell::{command, find, output, run};
use crate::tools::{Tool, Wanted};

/// An environment variable, and the executable that it names to the tests.
pub type Setting = (&'static str, PathBuf);

/// The tests know the same setting and names, so that one can be run without xtask.
pub struct Program {
    title: &'static str,
    setting: &'static str,
    names: &'static [&'static str],
    debian_packages: &'static [&'static str],
}

pub const CHROMIUM: Program = Program {
    title: "Chromium or Chrome",
    setting: "KUBEREEL_CHROMIUM",
    names: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
    ],
    // Without the font, Chinese text is drawn as boxes.
    debian_packages: &["chromium", "fonts-noto-cjk"],
};
const FIREFOX: Program = Program {
    title: "Firefox",
    setting: "KUBEREEL_FIREFOX",
    names: &["firefox-esr", "firefox"],
    debian_packages: &["firefox-esr"],
};
const WEBKIT: Program = Program {
    title: "WebKitGTK's WebDriver",
    setting: "KUBEREEL_WEBKIT_DRIVER",
    names: &["WebKitWebDriver"],
    debian_packages: &["webkit2gtk-driver"],
};
const XVFB: Program = Program {
    title: "Xvfb",
    setting: "KUBEREEL_XVFB",
    names: &["Xvfb"],
    debian_packages: &["xvfb"],
};

pub fn ensure_all() -> Result<Vec<Setting>> {
    let mut settings = vec![CHROMIUM.ensure()?, FIREFOX.ensure()?];
    if cfg!(target_os = "linux") {
        settings.extend([WEBKIT.ensure()?, XVFB.ensure()?]);
    } else {
        eprintln!("note: the run in WebKit is skipped, because WebKitGTK runs only on Linux");
    }
    settings.push(ensure_geckodriver()?);
    Ok(settings)
}

/// Debian has no package of it.
fn ensure_geckodriver() -> Result<Setting> {
    let geckodriver = Tool {
        program: "geckodriver",
        wanted: Wanted::AtLeast(&[0, 36]),
        conda_package: Some("geckodriver>=0.36"),
        cargo_install: &["geckodriver", "--version", "0.37.1", "--locked"],
    };
    geckodriver.ensure()?;
    Ok((
        "KUBEREEL_GECKODRIVER",
        find(geckodriver.program).ok_or("geckodriver is not on PATH")?,
    ))
}

impl Program {
    pub fn ensure(&self) -> Result<Setting> {
        let Self {
            title,
            setting,
            debian_packages,
            ..
        } = *self;
        if let Some(path) = env::var_os(setting)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
        {
            if !path.is_file() {
                return Err(format!(
                    "{setting} is set to {}, which is not a file",
                    path.display()
                )
                .into());
            }
            return Ok((setting, std::path::absolute(path)?));
        }
        if self.on_path().is_none() && can_use_apt() {
            apt_install(debian_packages)?;
        }
        let path = self.on_path().ok_or_else(|| {
            format!(
                "the browser tests need {title}: install it (on Debian, `sudo apt-get install {}`), \
                 or set {setting} to its executable",
                debian_packages.join(" ")
            )
        })?;
        Ok((setting, path))
    }

    fn on_path(&self) -> Option<PathBuf> {
        self.names.iter().copied().find_map(find)
    }
}

fn can_use_apt() -> bool {
    find("apt-get").is_some() && output("id", &["-u"]).as_deref() == Some("0")
}

fn apt_install(packages: &[&str]) -> Result {
    // One unreachable source fails the update, yet the install may well succeed.
    if let Err(error) = run(&mut command("apt-get", &["update"])) {
        eprintln!("warning: {error}");
    }
    run(
        command("apt-get", &["install", "--yes", "--no-install-recommends"])
            .args(packages)
            .env("DEBIAN_FRONTEND", "noninteractive"),
    )
}
