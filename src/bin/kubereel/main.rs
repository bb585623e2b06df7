//! The command line. All reading and printing happens in this folder, a file for each command.

mod check;
mod export;
mod io;
mod lessons;
mod run;
mod why;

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
    Why(why::Arguments),
    Export(export::Arguments),
    Check(check::Arguments),
    Lessons(lessons::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(arguments) => run::main(arguments),
        Command::Why(arguments) => why::main(arguments),
        Command::Export(arguments) => export::main(arguments),
        Command::Check(arguments) => check::main(arguments),
        Command::Lessons(arguments) => lessons::main(arguments),
    };
    outcome.unwrap_or_else(|message| {
        eprintln!("{message}");
        UNUSABLE_INPUT.into()
    })
}
