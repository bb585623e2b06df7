//! Installs missing build tools into cargo's `bin` folder, where a plain `trunk serve` finds them too.

use std::fs;
use std::path::Path;

use crate::Result;
use crate::shell::{cargo_home, command, find, output, root, run, tools_home, user_path};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub fn ensure_linters() -> Result {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if output("cargo", &[subcommand, "--version"]).is_none() {
            rustup_add("component", component)?;
        }
    }
    Ok(())
}

pub fn ensure_site_tools() -> Result {
    ensure_npm_packages(".")?;
    ensure_wasm_target()?;

    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let bindgen =
        locked_version(&lock, "wasm-bindgen").ok_or("Cargo.lock does not list wasm-bindgen")?;
    let tools = [
        Tool {
            program: "trunk",
            wanted: Wanted::AtLeast(&[0, 21]),
            conda_package: Some("trunk=0.21"),
            cargo_install: &["trunk", "--version", "0.21.14", "--locked"],
        },
        Tool {
            program: "wasm-opt",
            wanted: Wanted::AtLeast(&[116]),
            conda_package: Some("binaryen>=116"),
            cargo_install: &["wasm-opt", "--version", "0.116.1", "--locked"],
        },
        Tool {
            program: "wasm-bindgen",
            wanted: Wanted::Exactly(bindgen),
            conda_package: None,
            cargo_install: &[
                "wasm-bindgen-cli",
                "--version",
                bindgen,
                "--bin",
                "wasm-bindgen",
            ],
        },
    ];
    tools.iter().try_for_each(Tool::ensure)
}

fn ensure_wasm_target() -> Result {
    let libraries = output(
        "rustc",
        &["--print", "target-libdir", "--target", WASM_TARGET],
    );
    if libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    rustup_add("target", WASM_TARGET)
}

fn rustup_add(kind: &str, name: &str) -> Result {
    run(&mut command("rustup", &[kind, "add", name])).map_err(|error| {
        format!("{error}\nInstall Rust's {name} {kind} the way you installed Rust.").into()
    })
}

pub fn ensure_npm_packages(folder: &str) -> Result {
    if !Wanted::AtLeast(&[20, 19]).is_met_by_program("node") || find("npm").is_none() {
        return Err(
            "install Node.js 20.19 or later, with npm (https://nodejs.org), and run this again"
                .into(),
        );
    }
    let (lock, stamp) = (
        format!("{folder}/package-lock.json"),
        format!("{folder}/node_modules/.installed-lock.json"),
    );
    // They are all development dependencies, which NODE_ENV=production would leave out.
    install_if_changed(&lock, &stamp, || {
        run(command("npm", &["ci", "--include=dev"]).current_dir(root().join(folder)))
    })
}

/// `stamp` keeps a copy of the `list` that was last installed.
pub fn install_if_changed(list: &str, stamp: &str, install: impl FnOnce() -> Result) -> Result {
    let (wanted, stamp) = (fs::read(root().join(list))?, root().join(stamp));
    if fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        install()?;
        fs::write(stamp, wanted)?;
    }
    Ok(())
}

pub struct Tool<'a> {
    pub program: &'a str,
    pub wanted: Wanted<'a>,
    pub conda_package: Option<&'a str>,
    pub cargo_install: &'a [&'a str],
}

impl Tool<'_> {
    pub fn ensure(&self) -> Result {
        if self.wanted.is_met_by_program(self.program) {
            return Ok(());
        }
        self.install()?;
        let bin = cargo_home().join("bin");
        if !user_path().contains(&bin) {
            eprintln!(
                "note: add {} to PATH to use {} without `cargo xtask`",
                bin.display(),
                self.program
            );
        }
        Ok(())
    }

    fn install(&self) -> Result {
        // A prebuilt package takes seconds, where compiling takes minutes.
        if let Some(package) = self.conda_package
            && cfg!(unix)
            && find("micromamba").is_some()
        {
            match self.install_prebuilt(package) {
                Ok(()) => return Ok(()),
                Err(error) => eprintln!("warning: {error}; compiling {} instead", self.program),
            }
        }
        run(command("cargo", &["install", "--force", "--root"])
            .arg(cargo_home())
            .args(self.cargo_install))
        .map_err(|error| {
            format!(
                "{error}\nPut {} {} on PATH and run this again.",
                self.program, self.wanted
            )
            .into()
        })
    }

    fn install_prebuilt(&self, package: &str) -> Result {
        let prefix = tools_home().join(self.program);
        run(command(
            "micromamba",
            &[
                "create",
                "--yes",
                "--quiet",
                "--override-channels",
                "--channel",
                "conda-forge",
            ],
        )
        .arg("--prefix")
        .arg(&prefix)
        .arg(package))?;
        // A link, not a copy: the program finds its shared libraries relative to where it really is.
        let bin = cargo_home().join("bin");
        fs::create_dir_all(&bin)?;
        run(command("ln", &["-sf"])
            .arg(prefix.join("bin").join(self.program))
            .arg(bin))?;
        if !self.wanted.is_met_by_program(self.program) {
            return Err(format!("the prebuilt {} does not run here", self.program).into());
        }
        Ok(())
    }
}

pub enum Wanted<'a> {
    AtLeast(&'a [u32]),
    Exactly(&'a str),
}

impl Wanted<'_> {
    fn is_met_by_program(&self, program: &str) -> bool {
        output(program, &["--version"]).is_some_and(|banner| self.is_met_by(&banner))
    }

    fn is_met_by(&self, banner: &str) -> bool {
        let mut words = banner
            .split_whitespace()
            .map(|word| word.trim_start_matches('v'));
        let Some(version) = words.find(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        else {
            return false;
        };
        match self {
            Self::Exactly(wanted) => version == *wanted,
            Self::AtLeast(least) => version
                .split('.')
                .map_while(|part| part.parse::<u32>().ok())
                .ge(least.iter().copied()),
        }
    }
}

impl std::fmt::Display for Wanted<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Exactly(version) => f.write_str(version),
            Self::AtLeast(least) => {
                write!(
                    f,
                    "{} or later",
                    least
                        .iter()
                        .map(u32::to_string)
                        .collect::<Vec<_>>()
                        .join(".")
                )
            }
        }
    }
}

fn locked_version<'a>(lock: &'a str, package: &str) -> Option<&'a str> {
    let name = format!("name = \"{package}\"");
    lock.lines()
        .skip_while(|line| *line != name)
        .nth(1)?
        .strip_prefix("version = \"")?
        .strip_suffix('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        assert!(Wanted::AtLeast(&[0, 21]).is_met_by("trunk 0.21.14"));
        assert!(!Wanted::AtLeast(&[0, 21]).is_met_by("trunk 0.9.2"));
        assert!(Wanted::AtLeast(&[20, 19]).is_met_by("v22.1.0"));
        assert!(Wanted::AtLeast(&[116]).is_met_by("wasm-opt version 116 (version_116)"));
        assert!(!Wanted::Exactly("0.2.13").is_met_by("wasm-bindgen 0.2.130"));
    }

    #[test]
    fn the_locked_version_is_that_of_the_exact_name() {
        let lock = "name = \"a-cli\"\nversion = \"1.0.0\"\n\nname = \"a\"\nversion = \"2.0.0\"\n";
        assert_eq!(locked_version(lock, "a"), Some("2.0.0"));
        assert_eq!(locked_version(lock, "b"), None);
    }
}
