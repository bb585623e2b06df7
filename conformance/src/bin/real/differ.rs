//! `cargo xtask differ`.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use kubereel_conformance::generate::{Mode, pod_scenario, scenario};
use kubereel_conformance::{Kubelet, Recording};

use crate::plane::{self, Plane};
use crate::{Result, simulate};

/// Play generated scenarios on a real control plane and in the engine, and compare. Scenarios and recordings are kept
/// in target/differ, so that after a change to the engine the same seeds are judged again at once.
#[derive(clap::Args)]
pub struct Arguments {
    /// The first seed.
    #[arg(long, default_value_t = 0)]
    from: u64,
    /// How many seeds.
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// How many control planes share the work.
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=16))]
    jobs: u8,
    /// A scenario that differs is played again, until it has this many real runs or they disagree on that very fact.
    #[arg(long, default_value_t = 3)]
    runs: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Same,
    /// The engine departed from the first real run only where later ones did too.
    Race,
    Differs,
}

pub fn main(kubernetes: &str, kubelet: Kubelet, arguments: &Arguments) -> Result {
    let folder = Path::new("target/differ")
        .join(kubernetes)
        .join(match kubelet {
            Kubelet::StandIn => "stand-in",
            Kubelet::Real => "kubelet",
        });
    fs::create_dir_all(&folder)?;
    let programs = plane::install(kubernetes)?;
    let mut planes = (0..arguments.jobs)
        .map(|_| Plane::new(&programs, kubelet))
        .collect::<Result<Vec<_>>>()?;
    let (next, end) = (
        AtomicU64::new(arguments.from),
        arguments.from.saturating_add(arguments.count),
    );
    let work = |plane: &mut Plane| {
        let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|seed| *seed < end);
        seeds
            .map(|seed| judge(plane, kubernetes, kubelet, &folder, seed, arguments.runs))
            .collect::<Result<Vec<_>>>()
    };
    let verdicts = plane::on_each(&mut planes, &work)?.concat();
    let [same, races, differing] = [Verdict::Same, Verdict::Race, Verdict::Differs]
        .map(|it| verdicts.iter().filter(|verdict| **verdict == it).count());
    println!(
        "{} scenarios: {same} the same, {races} the same but for races, {differing} different",
        verdicts.len()
    );
    if differing > 0 {
        Err(format!("the scenarios that differ are in {}", folder.display()).into())
    } else {
        Ok(())
    }
}

fn judge(
    plane: &mut Plane,
    kubernetes: &str,
    kubelet: Kubelet,
    folder: &Path,
    seed: u64,
    most_runs: usize,
) -> Result<Verdict> {
    let text = match kubelet {
        Kubelet::StandIn => scenario(seed, Mode::Calm),
        Kubelet::Real => pod_scenario(seed),
    };
    let path = folder.join(format!("{seed}.yaml"));
    let is_known = fs::read_to_string(&path).is_ok_and(|known| known == text);
    let real_run = |number: usize| path.with_extension(format!("run-{number}.json"));
    if !is_known {
        for stale in (1..).map(real_run).take_while(|run| run.exists()) {
            fs::remove_file(stale)?;
        }
        fs::write(&path, &text)?;
    }
    let simulated = simulate(&path, kubelet)?;
    let mut play = |number: usize| -> Result<Recording> {
        if !real_run(number).exists() {
            fs::write(real_run(number), plane.play(&plane::playable(&text)?)?)?;
        }
        Ok(Recording::of(
            kubernetes,
            kubelet,
            &fs::read_to_string(real_run(number))?,
        )?)
    };
    let mut recording = play(1)?;
    let first = recording.differences(&simulated)?;
    let mut lasting = first.clone();
    while !lasting.is_empty() && recording.runs < most_runs {
        recording.add(&play(recording.runs + 1)?);
        lasting = recording.differences(&simulated)?;
    }
    fs::write(path.with_extension("real.json"), recording.write())?;
    let (verdict, word, shown) = match (first.is_empty(), lasting.is_empty()) {
        (true, _) => (Verdict::Same, "the same", &[][..]),
        (false, true) => (
            Verdict::Race,
            "the same but for a race, such as",
            &first[..1],
        ),
        (false, false) => (
            Verdict::Differs,
            "DIFFERENT",
            &lasting[..lasting.len().min(4)],
        ),
    };
    println!(
        "seed {seed}: {word}{}",
        shown
            .iter()
            .map(|difference| format!("\n{difference}"))
            .collect::<String>()
    );
    Ok(verdict)
}
