//! The namespace controller: empties a deleted namespace, Pods first, and then lets it go.

use crate::apiserver::{ApiResult, DeleteOptions, Propagation};
use crate::base::time::seconds;
use crate::base::{SortedMap, Time, Value};
use crate::object::{Key, Kind, Object, Pod, Selector, condition};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, Part, Why};

/// Time for every API server to learn of the deletion, and to refuse new content.
const HEAD_START: i64 = 5;
/// How long a finalizer is expected to take.
const FINALIZER_SECONDS: i64 = 15;
const OWN_FINALIZER: &str = "kubernetes";
/// The conditions for what cannot go wrong here, with their reasons and messages.
const NO_FAILURES: [(&str, &str, &str); 3] = [
    (
        "DeletionDiscoveryFailure",
        "ResourcesDiscovered",
        "All resources successfully discovered",
    ),
    (
        "DeletionGroupVersionParsingFailure",
        "ParsedGroupVersions",
        "All legacy kube types successfully parsed",
    ),
    (
        "DeletionContentFailure",
        "ContentDeleted",
        "All content successfully deleted, may be waiting on finalization",
    ),
];

pub struct NamespaceController;

impl Controller for NamespaceController {
    fn actor(&self) -> Actor {
        Actor::Namespace
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        if seen.object.kind == Kind::NAMESPACE && seen.object.is_terminating() && !seen.is_removal()
        {
            seen.queue_after(seen.object.key(), seconds(HEAD_START));
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let is_due = |namespace: &&Object| {
            namespace.is_terminating() && namespace.spec()["finalizers"].contains(OWN_FINALIZER)
        };
        let Some(namespace) = cx.cache.get(key).filter(is_due) else {
            return Ok(());
        };
        // Pods go first, so that none runs on without the policies and secrets that it was started with.
        let mut remaining = delete_all(cx, &key.name, &[Kind::POD])?;
        if remaining.is_empty() {
            let is_present = |kind: &Kind| {
                *kind == Kind::EVENT || cx.cache.list(*kind, &key.name).next().is_some()
            };
            let kinds: Vec<Kind> = cx
                .cache
                .kinds()
                .into_iter()
                .filter(|kind| kind.is_namespaced())
                .filter(is_present)
                .collect();
            remaining = delete_all(cx, &key.name, &kinds)?;
        }
        cx.carry_on();
        let namespace = cx.update_status(namespace, status_with(namespace, &remaining, cx.now))?;
        if let Some(estimate) = remaining.iter().map(seconds_to_go).max() {
            cx.decide(Why::NamespaceWaits {
                remaining: remaining.len() as i64,
            });
            cx.again_after(seconds(estimate / 2 + 1));
            return Ok(());
        }
        cx.decide(Why::NamespaceEmpty);
        let others: Value = namespace.spec()["finalizers"]
            .strings()
            .filter(|name| *name != OWN_FINALIZER)
            .map(Value::from)
            .collect();
        cx.api()
            .update(&namespace.with("spec.finalizers", others), Part::Finalize)
            .map(drop)
    }
}

/// Returns what is still there afterwards.
fn delete_all(cx: &mut Context<'_>, namespace: &str, kinds: &[Kind]) -> ApiResult<Vec<Object>> {
    let list = |cx: &mut Context<'_>| -> Vec<Object> {
        kinds
            .iter()
            .flat_map(|kind| {
                cx.api()
                    .list(&Key::new(*kind, namespace, ""), &Selector::default())
            })
            .collect()
    };
    let content = list(cx);
    let doomed: Vec<_> = content
        .iter()
        .filter(|object| !object.is_terminating())
        .collect();
    if doomed.is_empty() {
        return Ok(content);
    }
    cx.decide(Why::NamespaceContent {
        remaining: doomed
            .iter()
            .filter(|object| object.kind != Kind::EVENT)
            .count() as i64,
    });
    let options = DeleteOptions {
        propagation: Some(Propagation::Background),
        ..DeleteOptions::default()
    };
    for object in doomed {
        Context::unless_gone(cx.api().delete(&object.key(), &options))?;
    }
    Ok(list(cx))
}

/// Never negative, though a grace period can be: the next look would be due at once, for ever.
fn seconds_to_go(object: &Object) -> i64 {
    let is_stopping = object.kind == Kind::POD && !Pod::from(object).is_finished();
    if is_stopping {
        object.spec()["terminationGracePeriodSeconds"].int().max(0)
    } else {
        FINALIZER_SECONDS
    }
}

/// Such as `pods. has 2 resource instances, secrets. has 1 resource instances`.
fn tally(names: Vec<String>, verb: &str) -> String {
    let mut counts = SortedMap::new();
    names
        .into_iter()
        .for_each(|name| *counts.entry(name).or_insert(0) += 1);
    let lines = counts
        .iter()
        .map(|(name, count)| format!("{name} {verb} {count} resource instances"));
    lines.collect::<Vec<_>>().join(", ")
}

fn status_with(namespace: &Object, remaining: &[Object], now: Time) -> Value {
    let resources = remaining
        .iter()
        .map(|it| format!("{}.{}", it.kind.plural(), it.kind.group()));
    let finalizers = remaining
        .iter()
        .flat_map(|it| it.finalizers().strings())
        .map(str::to_owned);
    let (resources, finalizers) = (
        tally(resources.collect(), "has"),
        tally(finalizers.collect(), "in"),
    );
    let mut status = namespace.status().clone();
    let mut set = |kind: &str, holds: bool, reason: &str, message: &str| {
        let found = condition::new(
            &format!("Namespace{kind}"),
            condition::spelled(holds),
            reason,
            message,
            now,
        );
        condition::set(&mut status, found);
    };
    for (kind, reason, message) in NO_FAILURES {
        set(kind, false, reason, message);
    }
    if resources.is_empty() {
        set(
            "ContentRemaining",
            false,
            "ContentRemoved",
            "All content successfully removed",
        );
    } else {
        set(
            "ContentRemaining",
            true,
            "SomeResourcesRemain",
            &format!("Some resources are remaining: {resources}"),
        );
    }
    if finalizers.is_empty() {
        set(
            "FinalizersRemaining",
            false,
            "ContentHasNoFinalizers",
            "All content-preserving finalizers finished",
        );
    } else {
        let message =
            format!("Some content in the namespace has finalizers remaining: {finalizers}");
        set(
            "FinalizersRemaining",
            true,
            "SomeFinalizersRemain",
            &message,
        );
    }
    status
}
