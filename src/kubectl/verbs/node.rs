//! `kubectl cordon`, `uncordon` and `taint`.

use super::label::objects_and_changes;
use crate::apiserver::{label_value_faults, qualified_name_faults};
use crate::base::{Value, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::object::{Kind, Object, is_cordoned};

pub async fn cordon(call: &Call<'_>) -> Fallible {
    set_schedulable(call, call.verb == "uncordon")
        .await
        .map(drop)
}

/// Returns the nodes that the command names.
pub async fn set_schedulable(call: &Call<'_>, schedulable: bool) -> Fallible<Vec<Object>> {
    let mut words = call.arguments().to_vec();
    if words.is_empty() && !call.has_selector() {
        return Err(call.misuse(&format!("USAGE: {} NODE [flags]", call.verb)));
    } else if !words.is_empty() && call.has_selector() {
        return Err(call.misuse("cannot specify both a node name and a --selector option"));
    } else if !words.iter().any(|word| word.contains('/')) {
        words.insert(0, "nodes".into());
    }
    let done = if schedulable {
        "uncordoned"
    } else {
        "cordoned"
    };
    let mut nodes = call.objects(&words).await?;
    for node in &nodes {
        if node.kind != Kind::NODE {
            call.report(node, "skipped")?;
        } else if is_cordoned(node) != schedulable {
            call.report(node, &format!("already {done}"))?;
        } else {
            let changed = node
                .clone()
                .with("spec.unschedulable", (!schedulable).then_some(true));
            call.report(&call.change(node, &changed).await?, done)?;
        }
    }
    nodes.retain(|node| node.kind == Kind::NODE);
    Ok(nodes)
}

/// `key[=value][:effect]`
fn parse_taint(spec: &str) -> Fallible<Value> {
    let (pair, effect) = spec
        .split_once(':')
        .map_or((spec, None), |(pair, effect)| (pair, Some(effect)));
    if let Some(effect) =
        effect.filter(|effect| !["NoSchedule", "PreferNoSchedule", "NoExecute"].contains(effect))
    {
        fail!("invalid taint effect: {effect}, unsupported taint effect");
    }
    let (key, value) = pair
        .split_once('=')
        .filter(|_| effect.is_some())
        .unwrap_or((pair, ""));
    if let Some(faults) = [label_value_faults(value), qualified_name_faults(key)]
        .iter()
        .find(|it| !it.is_empty())
    {
        fail!("invalid taint spec: {spec}, {}", faults.join("; "));
    }
    Ok(map! { "key" => key, "value" => (!value.is_empty()).then_some(value), "effect" => effect })
}

fn covers(pattern: &Value, taint: &Value) -> bool {
    pattern["key"] == taint["key"]
        && (pattern["effect"].is_null() || pattern["effect"] == taint["effect"])
}

/// Checks the form `TYPE NAME…` before anything is fetched.
fn require_nodes(call: &Call<'_>, words: &[String]) -> Fallible {
    let Some((typed, names)) = words
        .split_first()
        .filter(|(typed, _)| !typed.contains('/'))
    else {
        return Ok(());
    };
    if call
        .kind_named(typed)
        .map_err(|failure| Failure::Verbatim(failure.bare().into()))?
        != Kind::NODE
    {
        fail!("invalid resource type {typed}, only node types are supported");
    } else if names.is_empty() && !call.has_selector() && !call.flags.is_on("all") {
        fail!("at least one resource name must be specified since 'all' parameter is not set");
    }
    Ok(())
}

pub async fn taint(call: &Call<'_>) -> Fallible {
    let words = call.arguments();
    let first_effect = words
        .iter()
        .position(|word| word.contains(':'))
        .unwrap_or(words.len());
    let (nodes, specs) = words.split_at(
        objects_and_changes(&words[..first_effect], "taint")?
            .0
            .len(),
    );
    if specs.is_empty() {
        return Err(call.misuse("at least one taint update is required"));
    }
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for spec in specs {
        let taint = parse_taint(spec.strip_suffix('-').unwrap_or(spec))
            .map_err(|failure| call.misuse(failure.bare()))?;
        if spec.ends_with('-') {
            removed.push(taint);
        } else if taint["effect"].is_null() {
            return Err(call.misuse(&format!("invalid taint spec: {spec}")));
        } else if added.iter().any(|earlier| covers(earlier, &taint)) {
            let [key, value, effect] = ["key", "value", "effect"].map(|field| taint[field].str());
            let shown = format!("{{{key} {value} {effect} <nil>}}");
            return Err(call.misuse(&format!(
                "duplicated taints with the same key and effect: {shown}"
            )));
        } else {
            added.push(taint);
        }
    }
    require_nodes(call, nodes)?;
    let clashes = removed
        .iter()
        .filter(|pattern| added.iter().any(|taint| covers(pattern, taint)));
    let clashes: Vec<String> = clashes
        .map(|it| format!("{}={}", it["key"].str(), it["effect"].str()))
        .collect();
    if !clashes.is_empty() {
        fail!(
            "can not both modify and remove the following taint(s) in the same command: {}",
            clashes.join(", ")
        );
    }
    for node in call.objects(nodes).await? {
        call.go_on(taint_one(call, &node, &added, &removed).await);
    }
    Ok(())
}

async fn taint_one(call: &Call<'_>, node: &Object, added: &[Value], removed: &[Value]) -> Fallible {
    if node.kind != Kind::NODE {
        fail!(
            "invalid resource type {}, only node types are supported",
            node.kind.plural()
        );
    }
    let old = node.spec()["taints"].items();
    let is_present = |pattern: &&Value| old.iter().any(|taint| covers(pattern, taint));
    let overwrites = call.flags.is_on("overwrite");
    if let Some(clash) = added.iter().find(is_present).filter(|_| !overwrites) {
        fail!(
            "node {} already has {} taint(s) with same effect(s) and --overwrite is false",
            node.name(),
            clash["key"].str()
        );
    } else if let Some(absent) = removed.iter().find(|pattern| !is_present(pattern)) {
        let effect = absent["effect"]
            .as_str()
            .map_or(String::new(), |effect| format!(":{effect}"));
        fail!("taint \"{}{effect}\" not found", absent["key"].str());
    }
    let kept = old.iter().filter(|taint| {
        !added
            .iter()
            .chain(removed)
            .any(|pattern| covers(pattern, taint))
    });
    let changed = node.clone().with(
        "spec.taints",
        added.iter().chain(kept).cloned().collect::<Value>(),
    );
    let done = match (added.is_empty(), removed.is_empty()) {
        (false, true) if !overwrites => "tainted",
        (true, false) if !overwrites => "untainted",
        _ => "modified",
    };
    call.report(&call.change(node, &changed).await?, done)
}
