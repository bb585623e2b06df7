//! `cargo xtask record`.

use std::fs;
use std::path::{Path, PathBuf};

use kubereel_conformance::{Difference, Kubelet, Recording};
use serde_json::{Value, json};

use crate::plane::{self, Plane};
use crate::{Result, simulate, upgrade};

/// Play scenarios on a real control plane, and write NAME.real.json beside each, or in conformance/lessons for a
/// lesson. Their steps run in bash. An upgrade is played once, on real kubelets, and gets a real.json.
#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, upgrades, or folders of them.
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
    if !path.is_dir() || upgrade::is_upgrade(path) {
        return Ok(vec![path.into()]);
    }
    let mut entries = fs::read_dir(path)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    entries.retain(|entry| {
        entry.is_dir()
            || entry
                .extension()
                .is_some_and(|extension| extension == "yaml")
    });
    entries.sort();
    Ok(entries
        .iter()
        .map(|entry| scenarios_at(entry))
        .collect::<Result<Vec<_>>>()?
        .concat())
}

/// A scenario, or one of its variants.
struct Case {
    path: PathBuf,
    variant: Option<usize>,
    playable: Value,
}

impl Case {
    fn all_in(path: &Path) -> Result<Vec<Self>> {
        let mut scenario: Value = serde_yaml::from_str(&fs::read_to_string(path)?)?;
        let case = |variant, scenario: &Value| {
            Ok(Self {
                path: path.into(),
                variant,
                playable: plane::playable(&scenario.to_string())?,
            })
        };
        let Some(Value::Array(variants)) = scenario
            .as_object_mut()
            .and_then(|keys| keys.remove("variants"))
        else {
            return Ok(vec![case(None, &scenario)?]);
        };
        let steps = |holder: &Value| holder["steps"].as_array().cloned().unwrap_or_default();
        let shared = steps(&scenario);
        let flatten = |(position, variant)| {
            scenario["steps"] = [shared.clone(), steps(variant)].concat().into();
            case(Some(position), &scenario)
        };
        variants.iter().enumerate().map(flatten).collect()
    }

    /// The site serves all of `scenarios/`, so the lessons' recordings are kept elsewhere.
    fn recording_path(&self) -> PathBuf {
        let number = self
            .variant
            .map(|position| format!("{}.", position + 1))
            .unwrap_or_default();
        let beside = self.path.with_extension(format!("{number}real.json"));
        match beside
            .parent()
            .filter(|folder| folder.ends_with("scenarios"))
            .zip(beside.file_name())
        {
            Some((folder, file)) => folder.with_file_name("conformance/lessons").join(file),
            None => beside,
        }
    }

    fn simulate(&self, kubelet: Kubelet) -> Result<String> {
        let run = simulate(&self.path, kubelet)?;
        let Some(position) = self.variant else {
            return Ok(run);
        };
        Ok(
            json!({ "steps": serde_json::from_str::<Value>(&run)?["variants"][position]["steps"] })
                .to_string(),
        )
    }
}

pub fn main(kubernetes: &str, kubelet: Kubelet, arguments: &Arguments) -> Result {
    let mut cases = Vec::new();
    let mut upgrades = Vec::new();
    for given in &arguments.cases {
        for path in scenarios_at(given)? {
            if upgrade::is_upgrade(&path) {
                upgrades.push(path);
                continue;
            }
            match Case::all_in(&path) {
                Ok(found) => cases.extend(found),
                Err(error) if given.is_dir() => println!("{}: skipped: {error}", path.display()),
                Err(error) => return Err(format!("{}: {error}", path.display()).into()),
            }
        }
    }
    if !upgrades.is_empty() && (arguments.check || arguments.more) {
        return Err("an upgrade is recorded from one run, without --check or --more".into());
    }
    let programs = plane::install(kubernetes)?;
    for folder in &upgrades {
        upgrade::record(kubernetes, &programs, folder)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
    }
    if cases.is_empty() {
        return Ok(());
    }
    let mut planes = (0..arguments.runs)
        .map(|_| Plane::new(&programs, kubelet))
        .collect::<Result<Vec<_>>>()?;
    let mut failed = 0;
    for case in &cases {
        let path = &case.recording_path();
        let runs = plane::on_each(&mut planes, &|plane| plane.play(&case.playable))?;
        let outcome = if arguments.check {
            check(path, &runs)
        } else {
            record(kubernetes, kubelet, case, &runs, arguments.more)
        };
        let differences = outcome.map_err(|error| format!("{}: {error}", path.display()))?;
        differences
            .iter()
            .take(5)
            .for_each(|difference| println!("{difference}"));
        failed += usize::from(!differences.is_empty());
    }
    if failed > 0 {
        Err(format!("{failed} of {} cases differ", cases.len()).into())
    } else {
        Ok(())
    }
}

fn recording_of(path: &Path) -> Result<Recording> {
    let text = fs::read_to_string(path).map_err(|error| format!("no recording: {error}"))?;
    Ok(Recording::read(&text)?)
}

/// Returns where the real runs depart from the recording.
fn check(path: &Path, runs: &[String]) -> Result<Vec<Difference>> {
    let recording = recording_of(path)?;
    let differences = runs
        .iter()
        .map(|run| Ok(recording.differences(run)?))
        .collect::<Result<Vec<_>>>()?;
    let alike = differences.iter().filter(|found| found.is_empty()).count();
    println!(
        "{}: {alike} of {} real runs match the recording of {}",
        path.display(),
        runs.len(),
        recording.kubernetes
    );
    Ok(differences.concat())
}

/// Returns where the engine departs from the new recording.
fn record(
    kubernetes: &str,
    kubelet: Kubelet,
    case: &Case,
    runs: &[String],
    adds: bool,
) -> Result<Vec<Difference>> {
    let path = &case.recording_path();
    let mut recording = Recording::of(kubernetes, kubelet, &runs[0])?;
    for run in &runs[1..] {
        recording.add(&Recording::of(kubernetes, kubelet, run)?);
    }
    if adds {
        let earlier = recording_of(path)?;
        if earlier.kubernetes != kubernetes
            || earlier.kubelet != kubelet
            || !earlier.has_steps_of(&recording)
        {
            return Err("the recording is of other steps, another version or another kubelet, so nothing can be added to it".into());
        }
        recording.add(&earlier);
    }
    fs::write(path, recording.write())?;
    if let Some(timeline) = serde_json::from_str::<Value>(&runs[0])?["timeline"].as_str() {
        fs::write(path.with_extension("txt"), format!("{timeline}\n"))?;
    }
    let differences = recording.differences(&case.simulate(kubelet)?)?;
    println!(
        "{}: {} runs recorded; the engine differs in {} facts",
        path.display(),
        recording.runs,
        differences.len()
    );
    Ok(differences)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_variant_of_a_lesson_is_a_case_with_the_steps_of_its_recording() {
        let lesson =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios/cascade-compare.yaml");
        let cases = Case::all_in(&lesson).unwrap();
        assert_eq!(cases.len(), 3);
        for case in cases {
            let recorded: Value =
                serde_json::from_slice(&fs::read(case.recording_path()).unwrap()).unwrap();
            let last = |it: &Value| it["steps"][1]["run"].as_str().unwrap().to_owned();
            assert_eq!(last(&case.playable), last(&recorded));
        }
    }
}
