//! The command line. All reading and printing happens in this folder, a file for each command.

mod io;
mod run;

use std::process::ExitCode;

use clap::Parser;

const EXPECTATION_FAILED: u8 = 1;
const UNUSABLE_INPUT: u8 = 2;

/// An exit status, or a message about an input that cannot be used.
type Outcome = Result<ExitCode, String>;

/// Kubernetes controllers you can watch.
#[derive(Parser)]
#[command(name = "kubereel", version)]
enum Command {
    Run(run::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(arguments) => run::main(arguments),
    };
    outcome.unwrap_or_else(|message| {
        eprintln!("{message}");
        UNUSABLE_INPUT.into()
    })
}
