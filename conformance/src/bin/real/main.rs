//! Plays scenarios on a real control plane. `cargo xtask record` and `differ` run it, and say where its programs are.

mod differ;
mod plane;
mod record;
mod upgrade;

use std::path::Path;
use std::process::{Command, ExitCode};

use clap::Parser;
use kubereel_conformance::Kubelet;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Arguments {
    /// The version to install from conda-forge and play on.
    #[arg(long, global = true, value_name = "VERSION", default_value = "1.34.3")]
    kubernetes: String,
    /// Real kubelets in place of the stand-in. This needs Linux, with user namespaces, `unshare` and `ip`.
    #[arg(long, global = true)]
    kubelet: bool,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    Record(record::Arguments),
    Differ(differ::Arguments),
}

fn from_xtask(variable: &str) -> Result<std::path::PathBuf> {
    Ok(std::env::var_os(variable)
        .ok_or(format!(
            "{variable} is not set: run this through `cargo xtask`"
        ))?
        .into())
}

/// The engine's run of a scenario file.
fn simulate(scenario: &Path, kubelet: Kubelet) -> Result<String> {
    let mode = if kubelet == Kubelet::Real {
        "full"
    } else {
        "simple"
    };
    let output = Command::new(from_xtask("KUBEREEL")?)
        .args(["run", "-o", "json", "--kubelet", mode])
        .arg(scenario)
        .output()?;
    match output.stdout.is_empty() {
        true => Err(String::from_utf8_lossy(&output.stderr).into()),
        false => Ok(String::from_utf8(output.stdout)?),
    }
}

fn main() -> ExitCode {
    let Arguments {
        kubernetes,
        kubelet,
        task,
    } = Arguments::parse();
    let kubelet = if kubelet {
        Kubelet::Real
    } else {
        Kubelet::StandIn
    };
    let outcome = match task {
        Task::Record(arguments) => record::main(&kubernetes, kubelet, &arguments),
        Task::Differ(arguments) => differ::main(&kubernetes, kubelet, &arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
