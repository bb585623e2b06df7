//! `kubectl apply --prune`: deletes what an earlier apply made, and the present files leave out.

use super::delete;
use crate::base::SortedSet;
use crate::kubectl::call::{Call, DryRun};
use crate::kubectl::failure::{Fallible, fail};
use crate::object::{Key, Kind, LAST_APPLIED};

/// In the order in which kubectl goes through them.
const DEFAULT_ALLOWLIST: [Kind; 16] = [
    Kind::CONFIG_MAP,
    Kind::ENDPOINTS,
    Kind::CLAIM,
    Kind::POD,
    Kind::REPLICATION_CONTROLLER,
    Kind::SECRET,
    Kind::SERVICE,
    Kind::JOB,
    Kind::CRON_JOB,
    Kind::INGRESS,
    Kind::DAEMON_SET,
    Kind::DEPLOYMENT,
    Kind::REPLICA_SET,
    Kind::STATEFUL_SET,
    Kind::NAMESPACE,
    Kind::VOLUME,
];

/// The kinds to look through. None without `--prune`.
pub fn kinds(call: &Call<'_>) -> Fallible<Option<Vec<Kind>>> {
    if !call.flags.is_on("prune") {
        return Ok(None);
    }
    let mut kinds = Vec::new();
    for entry in call.flags.all("prune-allowlist") {
        kinds.push(allowed_kind(call, entry)?);
    }
    if !call.flags.is_on("all") && !call.has_selector() {
        fail!(
            "all resources selected for prune without explicitly passing --all. To prune all resources, pass the --all \
             flag. If you did not mean to prune all resources, specify a label selector"
        );
    } else if call.flags.is_on("force") {
        fail!("--force cannot be used with --prune");
    } else if call.flags.is_on("server-side") {
        fail!(
            "--prune is in alpha and doesn't currently work on objects created by server-side apply"
        );
    }
    if kinds.is_empty() {
        kinds = DEFAULT_ALLOWLIST.to_vec();
    }
    Ok(Some(kinds))
}

/// Reads `apps/v1/Deployment` or `core/v1/Pod`.
fn allowed_kind(call: &Call<'_>, entry: &str) -> Fallible<Kind> {
    let [group, version, name] = entry.split('/').collect::<Vec<_>>()[..] else {
        fail!("invalid GroupVersionKind format: {entry}, please follow <group/version/kind>")
    };
    let api_version = match group {
        "" | "core" => version.to_owned(),
        _ => format!("{group}/{version}"),
    };
    match call.discover(|served| served.kind_of(&api_version, name)) {
        Some(kind) => Ok(kind),
        None => fail!("no matches for kind {name:?} in version {api_version:?}"),
    }
}

/// Only the namespaces of the objects that are `kept` are looked into.
pub async fn prune(call: &Call<'_>, kinds: &[Kind], kept: &SortedSet<Key>) -> Fallible {
    if call.flags.get("prune-allowlist").is_none() {
        // It comes with or without --namespace. The real line has a log header, with a time and a process id.
        call.complain(
            "Deprecated: kubectl apply will no longer prune non-namespaced resources by default when used with the \
             --namespace flag in a future release. To preserve the current behaviour, list the resources you want to \
             target explicitly in the --prune-allowlist flag.",
        );
    }
    let (namespaced, others): (Vec<Kind>, Vec<Kind>) =
        kinds.iter().partition(|kind| kind.is_namespaced());
    let namespaces: SortedSet<&str> = kept
        .iter()
        .filter(|key| key.kind.is_namespaced())
        .map(|key| &*key.namespace)
        .collect();
    for namespace in namespaces {
        for kind in &namespaced {
            prune_scope(call, &Key::new(*kind, namespace, ""), kept).await?;
        }
    }
    for kind in others {
        prune_scope(call, &Key::new(kind, "", ""), kept).await?;
    }
    Ok(())
}

async fn prune_scope(call: &Call<'_>, scope: &Key, kept: &SortedSet<Key>) -> Fallible {
    let selector = call.label_selector()?;
    for object in call.peek(|client| client.list(scope, &selector)) {
        if object.annotation(LAST_APPLIED).is_none() || kept.contains(&object.key()) {
            continue;
        }
        if call.dry_run != DryRun::Client {
            let options = delete::options(call)?;
            call.pace().await;
            if let Err(error) = call.request(|client| client.delete(&object.key(), &options)) {
                let kind = scope.kind;
                let reach = if kind.is_namespaced() {
                    "namespaced"
                } else {
                    "nonNamespaced"
                };
                fail!(
                    "error pruning {reach} object {}/{}, Kind={kind}: {error}",
                    kind.group(),
                    kind.version()
                );
            }
        }
        call.report(&object, "pruned")?;
    }
    Ok(())
}
