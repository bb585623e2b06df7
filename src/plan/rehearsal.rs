//! An upgrade as a scenario: unseen steps bring the earlier release to rest, and the last one applies the new release.

use serde::{Deserialize, Serialize};

use super::needs::{self, Waivers};
use super::release::{Identity, Release, stub};
use super::{hooks, nodes};
use crate::base::{SortedSet, Text, Value, yaml};
use crate::kubectl::{Files, is_within};
use crate::object::Kind;
use crate::overview::{is_hook, was_applied};
use crate::played::overview::UPGRADE;
use crate::scenario::bundle::{self, Bundle};
use crate::scenario::{Prose, Scenario, Step, read};
use crate::sim::World;
use crate::trace::{Brought, Note, Notice};

/// Some files, and what the reader calls them.
#[derive(Serialize, Deserialize)]
pub struct Side {
    pub name: Text,
    pub files: Files,
}

#[derive(Default)]
pub struct Options {
    /// Without nodes, they are chosen to fit.
    pub world: Option<World>,
    pub namespace: Option<Text>,
    pub prunes: bool,
    pub is_server_side: bool,
    pub waivers: Vec<Text>,
}

pub struct Rehearsal {
    pub scenario: Scenario,
    /// What was skipped around the objects.
    pub notes: Vec<Notice>,
    pub unused_waivers: Vec<Text>,
    pub is_server_side: bool,
    /// The steps that must succeed for the earlier release to stand.
    pub essential: Vec<usize>,
}

/// Hooks, and Jobs that clean up after themselves, are gone by the time of the next release.
fn is_transient(identity: &Identity, object: &Value) -> bool {
    let runs_once = matches!(identity.built_in_kind(), Some(Kind::JOB | Kind::POD));
    runs_once && (is_hook(object) || object.at("spec.ttlSecondsAfterFinished").exists())
}

/// Client-side apply keeps a copy in an annotation, so such an object must have been applied server-side.
fn is_too_large_to_record(object: &Value) -> bool {
    const MOST_ANNOTATION_BYTES: usize = 256 << 10;
    object.to_json().len() > MOST_ANNOTATION_BYTES
}

fn is_protected(object: &Value) -> bool {
    let annotations = object.at("metadata.annotations");
    annotations["helm.sh/resource-policy"].str() == "keep"
        || annotations["argocd.argoproj.io/sync-options"]
            .str()
            .contains("Prune=false")
}

fn to_prune(before: &Release, after: &Release) -> Vec<Value> {
    let namespaces: SortedSet<&str> = after
        .objects
        .iter()
        .map(|(identity, _)| &*identity.namespace)
        .filter(|it| !it.is_empty())
        .collect();
    let is_ours = |identity: &Identity, object: &Value| {
        !before.is_snapshot || was_applied(object) && namespaces.contains(&*identity.namespace)
    };
    let gone = before.objects.iter().filter(|(identity, object)| {
        !after.has(identity)
            && is_ours(identity, object)
            && !is_hook(object)
            && !is_protected(object)
    });
    // In reverse, so that a definition outlasts its objects.
    gone.rev().map(|(_, object)| stub(object)).collect()
}

impl Rehearsal {
    /// Returns its name, which no file of the reader's has.
    fn add_file(&mut self, name: &str, objects: &[Value]) -> String {
        let mut name = name.to_owned();
        while self
            .scenario
            .files
            .iter()
            .any(|(known, _)| **known == *name)
        {
            name.insert(0, '_');
        }
        let documents: Vec<String> = objects.iter().map(yaml::write).collect();
        self.scenario
            .files
            .push((name.as_str().into(), documents.join("---\n").into()));
        name
    }

    fn command_for(&self, bundle: &Bundle) -> String {
        let manner = if self.is_server_side {
            " --server-side --force-conflicts"
        } else {
            ""
        };
        format!("kubectl apply {}{manner}", bundle.flags())
    }

    fn add_unseen_step(&mut self, command: &str, is_essential: bool) {
        let mut step = Step::of(command);
        step.telling.is_hidden = true;
        self.essential
            .extend(is_essential.then_some(self.scenario.steps.len()));
        self.scenario.steps.push(step);
    }

    fn install(
        &mut self,
        bundle: &Bundle,
        before: &Release,
        after: &Release,
        waivers: &mut Waivers,
    ) {
        bundle.add_to(&mut self.scenario);
        if self.scenario.world.nodes.is_empty() && !before.is_snapshot {
            self.scenario.world.nodes = nodes::for_upgrade(before, after, waivers);
        }
        let stand_ins: Vec<Value> = needs::stand_ins(before, after, waivers)
            .into_iter()
            .map(|it| it.value)
            .collect();
        if !stand_ins.is_empty() {
            let file = self.add_file("assumed.yaml", &stand_ins);
            self.add_unseen_step(&format!("kubectl apply -f {file}"), false);
        }
        if !bundle.manifests.is_empty() {
            let apply = self.command_for(bundle);
            let holds_others_up = [
                Kind::CRD,
                Kind::MUTATING_WEBHOOKS,
                Kind::VALIDATING_WEBHOOKS,
                Kind::POD,
            ];
            if holds_others_up
                .into_iter()
                .any(|kind| before.of_kind(kind).next().is_some())
            {
                self.add_unseen_step(&apply, false);
            }
            self.add_unseen_step(&apply, true);
        }
        let transient = before
            .objects
            .iter()
            .filter(|(identity, object)| is_transient(identity, object));
        let transient: Vec<Value> = transient.map(|(_, object)| stub(object)).collect();
        if !transient.is_empty() {
            let file = self.add_file("finished.yaml", &transient);
            self.add_unseen_step(
                &format!("kubectl delete -f {file} --ignore-not-found"),
                false,
            );
        }
    }
}

pub fn rehearse(before: &Side, after: &Side, options: &Options) -> Result<Rehearsal, Vec<Notice>> {
    let (files, idle_hooks) = hooks::only_for(hooks::OF_AN_UPGRADE, &after.files);
    let mut new = Bundle::of(&after.name, &files)?;
    if !idle_hooks.is_empty() {
        new.notes
            .push(Note::Brought(Brought::IdleHooks(idle_hooks.join(", ").into())).into());
    }
    if new.snapshot.is_some() {
        return Err(vec![
            Note::Brought(Brought::NoManifest(after.name.clone())).into(),
        ]);
    }
    let mut rehearsal = Rehearsal {
        scenario: Scenario::default(),
        notes: new.notes.clone(),
        unused_waivers: Vec::new(),
        is_server_side: options.is_server_side,
        essential: Vec::new(),
    };
    let mut waivers = Waivers::of(&options.waivers);
    let mut pruning = String::new();
    let old_name = if let Some((name, text)) = bundle::scenario_among(&before.files)? {
        rehearsal.scenario = continuation_of(read(name, text)?);
        make_room_for(&mut new, &rehearsal.scenario.files);
        new.add_to(&mut rehearsal.scenario);
        let unused: Vec<Text> = before
            .files
            .iter()
            .map(|(other, _)| other.clone())
            .filter(|other| other != name)
            .collect();
        rehearsal.notes.extend(bundle::passed_over(&unused));
        rehearsal.scenario.title.english.clone()
    } else {
        let (files, _) = hooks::only_for(
            &[hooks::OF_AN_INSTALL, hooks::OF_AN_UPGRADE].concat(),
            &before.files,
        );
        let mut old = Bundle::of(&before.name, &files)?;
        if old.name == new.name {
            old.move_into("before");
            new.move_into("after");
        }
        make_room_for(&mut new, &old.manifests);
        rehearsal.notes.extend(old.notes.iter().cloned());
        rehearsal.scenario.world = options.world.clone().unwrap_or(World {
            controller_managers: 1,
            ..World::default()
        });
        let world = &mut rehearsal.scenario.world;
        world.namespace = options.namespace.clone().or(world.namespace.take());
        let [before, after] = [&old, &new].map(|bundle| Release::of(bundle, world.namespace()));
        for (name, release) in [(&old.name, &before), (&new.name, &after)] {
            let repeated = release
                .repeated()
                .map(|it| format!("{} {}", it.kind, it.name));
            rehearsal.notes.extend(repeated.map(|object| {
                Note::Brought(Brought::Repeated(name.clone(), object.into())).into()
            }));
        }
        new.add_to(&mut rehearsal.scenario);
        rehearsal.is_server_side |= old.objects.iter().any(is_too_large_to_record);
        rehearsal.install(&old, &before, &after, &mut waivers);
        let pruned = to_prune(&before, &after);
        if options.prunes && !pruned.is_empty() {
            pruning = format!(
                " && kubectl delete -f {} --ignore-not-found --wait=false",
                rehearsal.add_file("pruned.yaml", &pruned)
            );
        }
        old.name
    };
    let mut upgrade = Step::of(&(rehearsal.command_for(&new) + &pruning));
    upgrade.telling.id = UPGRADE.into();
    rehearsal.scenario.steps.push(upgrade);
    rehearsal.scenario.world.waits_for_rollouts = true;
    rehearsal.scenario.title = Prose {
        english: format!("{old_name} → {}", new.name).into(),
        ..Prose::default()
    };
    rehearsal.unused_waivers = waivers.unused().cloned().collect();
    Ok(rehearsal)
}

/// Keeps the files of the two sides apart.
fn make_room_for(new: &mut Bundle, taken: &Files) {
    let is_in_the_way = |paths: Vec<Text>| {
        taken
            .iter()
            .any(|(name, _)| paths.iter().any(|path| is_within(name, path)))
    };
    while is_in_the_way(new.paths()) {
        new.move_into("after");
    }
}

/// A scenario's cluster and its first variant's steps, without what its author says of them.
fn continuation_of(scenario: Scenario) -> Scenario {
    let run = scenario.runs().swap_remove(0);
    let unseen = |step: &Step| {
        let mut step = Step::of(&step.run);
        step.telling.is_hidden = true;
        step
    };
    Scenario {
        steps: run
            .steps
            .iter()
            .filter(|step| !step.only_narrates())
            .map(unseen)
            .collect(),
        title: run.title,
        world: run.world,
        files: run.files,
        carried: run.carried,
        ..Scenario::default()
    }
}
