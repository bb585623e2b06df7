//! `cargo xtask record`.

use std::fs;
use std::path::{Path, PathBuf};

use kubereel_conformance::{Difference, Recording};

use crate::plane::{self, Plane};
use crate::{Result, simulate};

/// Play scenarios on a real control plane, and write NAME.real.json beside each. Their steps run in bash.
#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, or folders of them.
    #[arg(required = true)]
    cases: Vec<PathBuf>,
    /// How many control planes play each, side by side.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=16))]
    runs: u8,
    /// Add these runs to the recording that is there.
    #[arg(long, conflicts_with = "check")]
    more: bool,
    /// Write nothing, and fail if a real run departs from the recording that is there.
    #[arg(long)]
    check: bool,
}

fn scenarios_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.retain(|entry| entry.is_dir() || entry.extension().is_some_and(|extension| extension == "yaml"));
    entries.sort();
    Ok(entries.iter().map(|entry| scenarios_at(entry)).collect::<Result<Vec<_>>>()?.concat())
}

pub fn main(kubernetes: &str, arguments: &Arguments) -> Result {
    let mut cases = Vec::new();
    for given in &arguments.cases {
        for path in scenarios_at(given)? {
            match fs::read_to_string(&path).map_err(Into::into).and_then(|text| plane::playable(&text)) {
                Ok(scenario) => cases.push((path, scenario)),
                Err(error) if given.is_dir() => println!("{}: skipped: {error}", path.display()),
                Err(error) => return Err(format!("{}: {error}", path.display()).into()),
            }
        }
    }
    let programs = plane::install(kubernetes)?;
    let mut planes = (0..arguments.runs).map(|_| Plane::new(&programs)).collect::<Result<Vec<_>>>()?;
    let mut failed = 0;
    for (path, scenario) in &cases {
        let runs = plane::on_each(&mut planes, &|plane| plane.play(scenario))?;
        let outcome =
            if arguments.check { check(path, &runs) } else { record(kubernetes, path, &runs, arguments.more) };
        let differences = outcome.map_err(|error| format!("{}: {error}", path.display()))?;
        differences.iter().take(5).for_each(|difference| println!("{difference}"));
        failed += usize::from(!differences.is_empty());
    }
    if failed > 0 { Err(format!("{failed} of {} cases differ", cases.len()).into()) } else { Ok(()) }
}

fn recording_of(path: &Path) -> Result<Recording> {
    let text =
        fs::read_to_string(path.with_extension("real.json")).map_err(|error| format!("no recording: {error}"))?;
    Ok(Recording::read(&text)?)
}

/// Returns where the real runs depart from the recording.
fn check(path: &Path, runs: &[String]) -> Result<Vec<Difference>> {
    let recording = recording_of(path)?;
    let differences = runs.iter().map(|run| Ok(recording.differences(run)?)).collect::<Result<Vec<_>>>()?;
    let alike = differences.iter().filter(|found| found.is_empty()).count();
    println!("{}: {alike} of {} real runs match the recording of {}", path.display(), runs.len(), recording.kubernetes);
    Ok(differences.concat())
}

/// Returns where the engine departs from the new recording.
fn record(kubernetes: &str, path: &Path, runs: &[String], adds: bool) -> Result<Vec<Difference>> {
    let mut recording = Recording::of(kubernetes, &runs[0])?;
    for run in &runs[1..] {
        recording.add(&Recording::of(kubernetes, run)?);
    }
    if adds {
        let earlier = recording_of(path)?;
        if earlier.kubernetes != kubernetes || !earlier.has_steps_of(&recording) {
            return Err("the recording is of other steps, or of another version, so nothing can be added to it".into());
        }
        recording.add(&earlier);
    }
    fs::write(path.with_extension("real.json"), recording.write())?;
    let differences = recording.differences(&simulate(path)?)?;
    println!("{}: {} runs recorded; the engine differs in {} facts", path.display(), recording.runs, differences.len());
    Ok(differences)
}
