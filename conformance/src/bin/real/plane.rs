//! One real control plane, behind the Python program in `conformance/real` that starts it and stands in for its nodes.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use kubereel_conformance::Kubelet;
use serde_json::{Value, json};

use crate::{Result, from_xtask};

/// Keys of a scenario that only the engine can act on.
const SIMULATED_KEYS: [&str; 5] = [
    "operators",
    "controllerManagers",
    "snapshot",
    "watchLagMs",
    "variants",
];

/// What `real/runtime.py` speaks to a kubelet with.
const PYTHON_PACKAGES: [&str; 2] = ["grpcio", "container-runtime-interface-api"];

/// Installs that version if it is not there yet, and returns the folder of its programs.
pub fn install(kubernetes: &str) -> Result<PathBuf> {
    if kubernetes.split('.').count() != 3
        || kubernetes
            .split('.')
            .any(|part| part.parse::<u16>().is_err())
    {
        return Err(format!("{kubernetes} is not a version such as 1.34.3").into());
    }
    let prefix = from_xtask("KUBEREEL_TOOLS")?.join(format!("kubernetes-{kubernetes}"));
    if ["kube-apiserver", "python3"]
        .iter()
        .any(|program| !prefix.join("bin").join(program).exists())
    {
        eprintln!(
            "installing Kubernetes {kubernetes} from conda-forge into {}",
            prefix.display()
        );
        let status = Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args(["server", "client"].map(|part| format!("kubernetes-{part}={kubernetes}")))
            .args(["etcd", "openssl", "python>=3.11", "pip"])
            .status()
            .map_err(|error| {
                format!("micromamba: {error}\nInstall it (https://mamba.readthedocs.io), and run this again.")
            })?;
        if !status.success() {
            return Err(format!(
                "conda-forge has no Kubernetes {kubernetes} for this machine, or cannot be reached"
            )
            .into());
        }
    }
    let pip = [
        "-m",
        "pip",
        "install",
        "--quiet",
        "--root-user-action=ignore",
    ];
    let python = prefix.join("bin/python3");
    if !Command::new(python)
        .args(pip)
        .args(PYTHON_PACKAGES)
        .status()?
        .success()
    {
        return Err(format!("pip could not install {}", PYTHON_PACKAGES.join(" and ")).into());
    }
    Ok(prefix.join("bin"))
}

/// A scenario file as the player takes it: JSON, with each step a map.
pub fn playable(text: &str) -> Result<Value> {
    let mut scenario: Value = serde_yaml::from_str(text)?;
    if let Some(key) = SIMULATED_KEYS
        .iter()
        .find(|key| scenario.get(**key).is_some())
    {
        return Err(format!("a real control plane cannot play a scenario with `{key}`").into());
    }
    for step in scenario
        .get_mut("steps")
        .and_then(Value::as_array_mut)
        .ok_or("there are no steps")?
    {
        let run = step
            .as_str()
            .or(step["run"].as_str())
            .ok_or("a step has no `run`")?;
        if run.starts_with("sim load") || run.starts_with("after ") {
            return Err(format!("a real control plane cannot play `{run}`").into());
        }
        *step = json!({ "run": run });
    }
    Ok(scenario)
}

pub struct Plane {
    player: Child,
    runs: BufReader<ChildStdout>,
}

impl Plane {
    /// The control plane itself starts with the first scenario.
    pub fn new(programs: &Path, kubelet: Kubelet) -> Result<Self> {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("real/play.py");
        let mut command = Command::new(programs.join("python3"));
        let mut player = command
            .arg("-B")
            .arg(script)
            .args((kubelet == Kubelet::Real).then_some("--kubelet"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let runs = BufReader::new(player.stdout.take().ok_or("the player has no output")?);
        Ok(Self { player, runs })
    }

    /// The run, in the form that `kubereel run -o json` prints.
    pub fn play(&mut self, scenario: &Value) -> Result<String> {
        writeln!(
            self.player
                .stdin
                .as_mut()
                .ok_or("the player has no input")?,
            "{scenario}"
        )?;
        let mut run = String::new();
        match self.runs.read_line(&mut run)? {
            0 => Err("the real control plane failed, as told above".into()),
            _ => Ok(run),
        }
    }
}

impl Drop for Plane {
    /// Waiting closes its input, at the end of which it stops the control plane.
    fn drop(&mut self) {
        self.player.wait().ok();
    }
}

/// Gives each plane the same work in a thread of its own.
pub fn on_each<T: Send>(
    planes: &mut [Plane],
    work: &(dyn Fn(&mut Plane) -> Result<T> + Sync),
) -> Result<Vec<T>> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = planes
            .iter_mut()
            .map(|plane| scope.spawn(move || work(plane)))
            .collect();
        threads
            .into_iter()
            .map(|thread| thread.join().map_err(|_| "a thread panicked")?)
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_only_the_engine_can_play_is_refused() {
        let steps =
            playable("steps: [sleep 1, {run: sleep 2, narration: a}]").unwrap()["steps"].take();
        assert_eq!(steps, json!([{ "run": "sleep 1" }, { "run": "sleep 2" }]));
        for (text, cause) in [
            ("operators: [a]\nsteps: [sleep 1]", "operators"),
            ("steps: [sim load a 1]", "sim load"),
            ("3", "no steps"),
        ] {
            assert!(playable(text).unwrap_err().to_string().contains(cause));
        }
    }
}
