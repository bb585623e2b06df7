//! The namespace controller: empties a deleted namespace, Pods first, and then lets it go.

use crate::apiserver::{ApiResult, DeleteOptions, Propagation};
use crate::base::time::seconds;
use crate::base::{SortedMap, Time, Value};
use crate::object::{Key, Kind, Namespace, Object, Pod, Selector, condition};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Subresource, Why};

/// Time for every API server to learn of the deletion, and to refuse new content.
const HEAD_START: i64 = 5;
/// How long a finalizer is expected to take.
const FINALIZER_SECONDS: i64 = 15;
const OWN_FINALIZER: &str = "kubernetes";
/// The conditions for what cannot go wrong here, with their reasons and messages.
const NO_FAILURES: [(&str, &str, &str); 2] = [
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

    /// It learns of these from discovery, at each try.
    fn polls(&self, kind: Kind) -> bool {
        kind == Kind::API_SERVICE
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if event.object.kind == Kind::NAMESPACE
            && event.object.is_terminating()
            && !event.is_removal()
        {
            event.queue_after(event.object.key(), seconds(HEAD_START));
        } else if event.object.kind == Kind::API_SERVICE {
            let namespaces = event.cache.list(Kind::NAMESPACE, "");
            for namespace in namespaces.filter(|namespace| namespace.is_terminating()) {
                event.queue_after(namespace.key(), seconds(HEAD_START));
            }
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let is_due = |namespace: &Namespace| {
            namespace.is_terminating() && namespace.content_finalizers().contains(OWN_FINALIZER)
        };
        let Some(namespace) = &cx.cache.get(key).and_then(Namespace::of).filter(is_due) else {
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
        let failing = cx.api().discovery().failing();
        let namespace = cx.update_status(
            namespace,
            status_with(namespace, &remaining, &failing, cx.now),
        )?;
        if let Some(estimate) = remaining.iter().map(seconds_to_go).max() {
            cx.decide(Why::NamespaceWaits {
                remaining: remaining.len() as i64,
            });
            cx.requeue_after(seconds(estimate / 2 + 1));
            return Ok(());
        }
        if !failing.is_empty() {
            cx.decide(Why::Undiscovered {
                groups: failing.join(", ").into(),
            });
            return Ok(());
        }
        cx.decide(Why::NamespaceEmpty);
        let others: Value = namespace
            .content_finalizers()
            .strings()
            .filter(|name| *name != OWN_FINALIZER)
            .map(Value::from)
            .collect();
        cx.api()
            .update(
                &Object::clone(&namespace).with("spec.finalizers", others),
                Subresource::Finalize,
            )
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
    for kind in kinds {
        if doomed.iter().any(|object| object.kind == *kind) {
            cx.api()
                .delete_collection(&Key::new(*kind, namespace, ""), &options)?;
        }
    }
    Ok(list(cx))
}

/// Never negative, though a grace period can be: the next look would be due at once, for ever.
fn seconds_to_go(object: &Object) -> i64 {
    match Pod::of(object) {
        Some(pod) if !pod.is_finished() => pod.grace_period_seconds().max(0),
        _ => FINALIZER_SECONDS,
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

fn status_with(namespace: &Object, remaining: &[Object], failing: &[String], now: Time) -> Value {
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
    if failing.is_empty() {
        set(
            "DeletionDiscoveryFailure",
            false,
            "ResourcesDiscovered",
            "All resources successfully discovered",
        );
    } else {
        let each: Vec<String> = failing
            .iter()
            .map(|group| format!("{group}: stale GroupVersion discovery: {group}"))
            .collect();
        let message = format!(
            "Discovery failed for some groups, {} failing: unable to retrieve the complete list of server APIs: {}",
            failing.len(),
            each.join(", ")
        );
        set(
            "DeletionDiscoveryFailure",
            true,
            "DiscoveryFailed",
            &message,
        );
    }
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
