//! The command line. All reading and printing happens in this folder, a file for each command.

mod build;
mod check;
mod export;
mod fences;
mod inputs;
mod io;
mod lessons;
mod markdown;
mod mdbook;
mod plan;
mod publish;
mod run;
mod side_by_side;
mod walk;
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
    Plan(plan::Arguments),
    Export(export::Arguments),
    Check(check::Arguments),
    Build(build::Arguments),
    Fences(fences::Arguments),
    Mdbook(mdbook::Arguments),
    /// Print the JSON Schema of a scenario file, for your editor.
    Schema,
    Lessons(lessons::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run(arguments) => run::main(arguments),
        Command::Why(arguments) => why::main(arguments),
        Command::Plan(arguments) => plan::main(arguments),
        Command::Export(arguments) => export::main(arguments),
        Command::Check(arguments) => check::main(arguments),
        Command::Build(arguments) => build::main(arguments),
        Command::Fences(arguments) => fences::main(arguments),
        Command::Mdbook(arguments) => mdbook::main(arguments),
        Command::Schema => io::print(kubereel::internals::JSON_SCHEMA).map(|()| ExitCode::SUCCESS),
        Command::Lessons(arguments) => lessons::main(arguments),
    };
    outcome.unwrap_or_else(|message| {
        eprintln!("{message}");
        UNUSABLE_INPUT.into()
    })
}
