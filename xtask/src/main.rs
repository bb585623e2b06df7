//! `cargo xtask`: builds, serves and tests kubereel, installing the tools that takes.

mod browsers;
mod checks;
mod generators;
mod readme;
mod real;
mod schema;
mod shell;
mod site;
mod tools;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo xtask COMMAND

  serve [OPTIONS]  serve the page and rebuild it on every change; options go to `trunk serve`
  dist             write the static site to dist/
  test             check format and lints, then run the Rust and browser tests
  bench            build the site, and measure its wasm and Webernetes in Node.js
  packages         install the last commit from a git URL, with cargo and with npm, and try both
  browsers         install Chromium, Firefox, WebKitGTK and their drivers for the tests
  generators       install mdBook, MkDocs and VitePress for the sites in examples/
  record CASE...   play scenarios on a real control plane and write their recordings; see --help
  differ           play generated scenarios on a real control plane and in the engine; see --help
  readme           redraw the README's animation
  schema DIR       rewrite src/object/schema.txt from the OpenAPI v3 documents in DIR";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments.as_slice() {
        ["serve", options @ ..] => site::serve(options),
        ["dist"] => site::dist(),
        ["test"] => checks::run_all(),
        ["bench"] => site::bench(),
        ["packages"] => checks::install_from_git(),
        ["browsers"] => browsers::ensure_all().map(drop),
        ["generators"] => generators::ensure(),
        [task @ ("record" | "differ"), options @ ..] => real::run_task(task, options),
        ["readme"] => readme::redraw(),
        ["schema", documents] => schema::generate(
            documents.as_ref(),
            &shell::root().join("src/object/schema.txt"),
        ),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
