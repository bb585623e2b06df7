//! What `kubectl get -o yaml` or `-o json` printed, read as the objects that a cluster starts with.

use super::paste::{self, uids};
use super::secrets::{scrub, scrubbed};
use super::{Prose, Scenario, Step};
use crate::base::{SortedMap, SortedSet, Text, Value, yaml};
use crate::kubectl::{self, Item};
use crate::object::{Definition, Kind, Object};
use crate::sim::{self, Dump, World};
use crate::syntax::quoted;
use crate::trace::{Limit, Loaded, Note, Notice, Place, Trace, Unusable};

const MOST_KINDS_LISTED: usize = 8;

/// The objects in a paste. None if it cannot be read.
pub fn items_in(text: &str) -> Option<Vec<Item>> {
    items_in_tidied(&paste::tidy(text).text)
}

fn items_in_tidied(text: &str) -> Option<Vec<Item>> {
    let stream = kubectl::read_documents(text);
    let items = stream
        .documents
        .iter()
        .flat_map(|document| kubectl::items_of(&document.value));
    stream.error.is_none().then(|| items.collect())
}

/// Only a server gives an object two of these. People remove the UID before they share a dump.
fn is_from_a_cluster(item: &Item) -> bool {
    let has = |field: &str| !item.value["metadata"][field].is_empty();
    match (has("uid"), has("creationTimestamp"), has("resourceVersion")) {
        (true, true, _) | (true, _, true) | (_, true, true) => true,
        (false, true, false) => !item.value["status"].is_empty(),
        _ => false,
    }
}

/// The objects in a paste. None unless it is a snapshot.
fn snapshot_items_in_tidied(text: &str) -> Option<Vec<Item>> {
    if !text.contains("uid") && !text.contains("creationTimestamp") {
        return None;
    }
    let items = items_in_tidied(text)?;
    let stored = items.iter().filter(|item| is_from_a_cluster(item)).count();
    (stored > 0 && stored * 2 >= items.len()).then_some(items)
}

/// The scenario for a bare snapshot: one step, which lists what it holds. None if the tidied text is no snapshot.
pub fn scenario_for(path: &str, text: &str) -> Option<Result<Scenario, Vec<Notice>>> {
    let items = snapshot_items_in_tidied(text)?;
    let name: Text = path
        .rsplit(['/', '\\'])
        .next()
        .filter(|it| !["", "-"].contains(it))
        .unwrap_or("snapshot.yaml")
        .into();
    Some(read_dump(&path.into(), text, &items).map(|dump| Scenario {
        title: Prose {
            english: name.clone(),
            ..Prose::default()
        },
        world: World {
            snapshot: Some(name.clone()),
            controller_managers: 1,
            ..World::default()
        },
        steps: vec![Step {
            run: listing(&dump.objects).into(),
            ..Step::default()
        }],
        files: vec![(
            name,
            scrubbed(text, items).map_or_else(|| text.into(), Text::from),
        )],
        ..Scenario::default()
    }))
}

fn listing(objects: &[Object]) -> String {
    let mut kinds: Vec<String> = Vec::new();
    // Of a whole cluster's kinds, the workloads tell most.
    let all = || {
        objects
            .iter()
            .map(|object| object.kind)
            .filter(|kind| *kind != Kind::EVENT)
    };
    for kind in all()
        .filter(|kind| kind.pod_spec_path().is_some())
        .chain(all())
    {
        let name = if kind.is_custom() {
            kind.resource()
        } else {
            kind.plural().into()
        };
        if kinds.len() < MOST_KINDS_LISTED && !kinds.contains(&name) {
            kinds.push(name);
        }
    }
    let mut namespaces = objects
        .iter()
        .map(Object::namespace)
        .filter(|namespace| !namespace.is_empty());
    let scope = match namespaces.next() {
        Some(first) if namespaces.any(|other| other != first) => " -A".into(),
        None | Some("default") => String::new(),
        Some(only) => format!(" -n {}", quoted(only)),
    };
    format!(
        "kubectl get {}{scope}",
        if kinds.is_empty() {
            "events".into()
        } else {
            quoted(&kinds.join(","))
        }
    )
}

/// The snapshot that a scenario names, if it names one.
pub fn dump_in(scenario: &Scenario) -> Result<Option<Dump>, Vec<Notice>> {
    let Some(file) = &scenario.world.snapshot else {
        return Ok(None);
    };
    let missing = || {
        vec![Notice {
            place: scenario.place_of("snapshot"),
            note: Note::NoSuchTarget(file.clone()),
        }]
    };
    let (_, text) = scenario
        .files
        .iter()
        .find(|(name, _)| name == file)
        .ok_or_else(missing)?;
    paste::tidy(text).read(file, |text| {
        match items_in_tidied(text).filter(|items| !items.is_empty()) {
            Some(items) => read_dump(file, text, &items).map(Some),
            None => {
                let empty = Note::Unusable(Unusable::EmptyList).into();
                Err(vec![
                    kubectl::faults_in(file, text)
                        .into_iter()
                        .next()
                        .unwrap_or(empty),
                ])
            }
        }
    })
}

/// Tells the kinds of a snapshot's objects, and defines the custom ones that come without a definition.
#[derive(Default)]
struct Kinds {
    /// By `Kind.group`: one kind may appear in several versions.
    custom: SortedMap<String, Option<Kind>>,
    stand_ins: Vec<Object>,
}

impl Kinds {
    fn learn(&mut self, definition: &Object) {
        if let Some(kind) = Definition(definition).kind() {
            self.custom.insert(kind.in_group(kind.name()), Some(kind));
        }
    }

    /// None for what is only a view of something else, such as an events.k8s.io Event or a PodMetrics.
    fn of(&mut self, value: &Value) -> Option<Kind> {
        let (name, api_version) = (value["kind"].str(), value["apiVersion"].str());
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let built_in = Kind::all().find(|kind| kind.name() == name && kind.group() == group);
        if built_in.is_some() || ["", "events.k8s.io", "metrics.k8s.io"].contains(&group) {
            return built_in;
        }
        *self
            .custom
            .entry(format!("{name}.{group}"))
            .or_insert_with(|| {
                let definition = sim::definition_for(
                    group,
                    version,
                    name,
                    !value.at("metadata.namespace").is_empty(),
                );
                let kind = Definition(&definition).kind();
                self.stand_ins.push(definition);
                kind
            })
    }
}

fn read_dump(file: &Text, text: &str, items: &[Item]) -> Result<Dump, Vec<Notice>> {
    let mut kinds = Kinds::default();
    for item in items
        .iter()
        .filter(|item| item.value["kind"].str() == Kind::CRD.name())
    {
        kinds.learn(&Object {
            kind: Kind::CRD,
            value: item.value.clone(),
        });
    }
    let mut objects = Vec::new();
    let values = uids::restored(items.iter().map(|item| item.value.clone()).collect());
    for (position, (item, value)) in items.iter().zip(values).enumerate() {
        let fault = |path: &str, note: Note| {
            vec![Notice {
                place: place_of(file, text, position, path),
                note,
            }]
        };
        let lacks = |field: &&str| item.value.at(field).str().is_empty();
        if let Some(field) = ["apiVersion", "kind", "metadata.name"]
            .into_iter()
            .find(lacks)
        {
            return Err(fault(field, Note::Missing(field.into())));
        }
        let Some(kind) = kinds.of(&item.value) else {
            continue;
        };
        if ["uid", "creationTimestamp", "resourceVersion"]
            .iter()
            .all(|field| item.value["metadata"][*field].is_empty())
        {
            return Err(fault("metadata.uid", Note::NotFromACluster));
        }
        let mut object = sim::to_storage(Object { kind, value });
        scrub(&mut object.value);
        let namespace = kind
            .is_namespaced()
            .then(|| object.meta()["namespace"].str_or("default").to_owned());
        object["metadata"].set("namespace", namespace);
        objects.push(
            sim::as_held(&object)
                .map_err(|misfit| fault(&misfit.path, Note::Refused(misfit.message.into())))?,
        );
    }
    let objects = without_repeats(objects);
    if objects
        .iter()
        .filter(|object| object.kind != Kind::EVENT)
        .count()
        > sim::MAX_OBJECTS
    {
        return Err(vec![Note::Limit(Limit::Objects(sim::MAX_OBJECTS)).into()]);
    }
    Ok(Dump {
        file: file.clone(),
        objects,
        definitions: kinds.stand_ins,
    })
}

/// Outputs that overlap hold an object twice. The later one wins.
fn without_repeats(mut objects: Vec<Object>) -> Vec<Object> {
    let (mut keys, mut uids) = (SortedSet::new(), SortedSet::new());
    objects.reverse();
    objects.retain(|object| keys.insert(object.key()) && uids.insert(object.uid()));
    objects.reverse();
    objects
}

/// Of a field of the item with that position among all.
fn place_of(file: &Text, text: &str, position: usize, path: &str) -> Option<Place> {
    let documents = kubectl::read_documents(text)
        .documents
        .into_iter()
        .enumerate();
    let mut items = documents.flat_map(|(at, it)| {
        kubectl::items_of(&it.value)
            .into_iter()
            .map(move |item| (at, item))
    });
    let (document, item) = items.nth(position)?;
    Some(Place {
        file: file.clone(),
        at: yaml::locate(text, document, &format!("{}{path}", item.prefix))?,
    })
}

/// What was loaded, dropped and unknown.
pub fn account_of(trace: &Trace) -> Vec<Note> {
    const MOST_NAMED: usize = 4;
    let snapshot = &trace.snapshot;
    let loaded = || {
        trace.changes[snapshot.loaded.clone()]
            .iter()
            .map(|change| &change.object)
    };
    let named = |mut names: Vec<String>| {
        names.dedup();
        let more = if names.len() > MOST_NAMED {
            ", …"
        } else {
            ""
        };
        names.truncate(MOST_NAMED);
        (!names.is_empty()).then(|| Text::from(names.join(", ") + more))
    };
    let owners = loaded()
        .flat_map(Object::owners)
        .filter(|owner| snapshot.unknown_owners.contains(&owner.uid()));
    let rest = || {
        trace.changes[snapshot.loaded.end..]
            .iter()
            .map(|change| &change.object)
    };
    let stands_in = |kind: &Kind| rest().any(|object| object.kind == *kind && object.is_stand_in());
    let stand_ins: Vec<&str> = Kind::all().filter(stands_in).map(Kind::name).collect();
    let partial = loaded().filter(|object| object.kind.makes_pods() && snapshot.is_partial(object));
    let secrets = loaded()
        .filter(|object| object.kind == Kind::SECRET)
        .count();
    let made_up = loaded()
        .filter(|object| uids::is_made_up(&object.uid()))
        .count();
    let facts = [
        Some(Loaded::Objects {
            count: snapshot.loaded.len(),
            clock: snapshot.clock.stamp().into(),
        }),
        (secrets > 0).then_some(Loaded::SecretsDropped(secrets)),
        (made_up > 0).then_some(Loaded::MadeUpUids(made_up)),
        named(
            owners
                .map(|owner| format!("{} {}", owner.kind_name(), owner.name()))
                .collect(),
        )
        .map(Loaded::UnknownOwners),
        named(partial.map(|object| object.key().to_string()).collect()).map(Loaded::Partial),
        (!stand_ins.is_empty()).then(|| Loaded::StandIns(stand_ins.join(", ").into())),
    ];
    facts.into_iter().flatten().map(Note::Snapshot).collect()
}
