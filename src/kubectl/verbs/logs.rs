//! `kubectl logs`.

use std::cmp::Reverse;

use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::object::{Kind, Object, Pod, Selector, Service, Workload, configuration};
use crate::trace::{Gap, Note};

const DEFAULT_CONTAINER: &str = "kubectl.kubernetes.io/default-container";
/// With a selector, unless `--tail` says otherwise.
const LINES_OF_EACH: i64 = 10;

pub async fn logs(call: &Call<'_>) -> Fallible {
    let (pods, container) = match call.arguments() {
        [] if call.has_selector() => (
            call.list(Kind::POD)?.iter().filter_map(Pod::of).collect(),
            None,
        ),
        [_, ..] if call.has_selector() => fail!("only a selector (-l) or a POD name is allowed"),
        [target] => (vec![pod_of(call, target)?], None),
        [target, container] => (vec![pod_of(call, target)?], Some(container.as_str())),
        _ => {
            let usage = "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\n\
                         POD or TYPE/NAME is a required argument for the logs command";
            return Err(call.misuse(usage));
        }
    };
    if pods.is_empty() {
        call.say_none_found(true);
    }
    for pod in &pods {
        for name in containers_of(call, pod, container.or(call.flags.get("container")))? {
            print_log(call, pod, name)?;
        }
    }
    Ok(())
}

/// Of a workload or a Service, the Pod that has come furthest.
fn pod_of(call: &Call<'_>, target: &str) -> Fallible<Pod> {
    let key = if target.contains('/') {
        call.type_and_name(target)?
    } else {
        call.key(Kind::POD, target)
    };
    let object = call.get(&key)?;
    if let Some(pod) = Pod::of(&object) {
        return Ok(pod);
    }
    let Some(selector) = selector_of(&object) else {
        fail!(
            "cannot get the logs from *v1.{0}: selector for *v1.{0} not implemented",
            object.kind
        );
    };
    let listed = call.request(|client| client.list(&key.sibling(Kind::POD, ""), &selector));
    let pods: Vec<Pod> = listed.iter().filter_map(Pod::of).collect();
    let progress = |pod: &&Pod| {
        (
            Reverse((
                !pod.node().is_empty(),
                pod.phase() == "Running",
                pod.is_ready(),
                pod.restarts(),
            )),
            pod.created(),
        )
    };
    let Some(chosen) = pods.iter().min_by_key(progress) else {
        fail!("timed out waiting for the condition");
    };
    if pods.len() > 1 {
        call.complain(&format!(
            "Found {} pods, using pod/{}",
            pods.len(),
            chosen.name()
        ));
    }
    Ok(chosen.clone())
}

fn selector_of(object: &Object) -> Option<Selector> {
    let of_service = || {
        Service::of(object)
            .filter(Service::selects_pods)
            .map(|service| service.selector())
    };
    Workload::of(object)
        .map(|workload| workload.selector())
        .or_else(of_service)
}

fn containers_of<'a>(
    call: &Call<'_>,
    pod: &'a Pod,
    asked: Option<&'a str>,
) -> Fallible<Vec<&'a str>> {
    let names =
        || configuration::containers_in(pod.spec()).map(|container| container["name"].str());
    if call.flags.is_on("all-containers") {
        return Ok(names().collect());
    }
    let marked = pod
        .annotation(DEFAULT_CONTAINER)
        .filter(|name| pod.container(name).exists());
    match asked.or(marked) {
        Some(name) if pod.container(name).exists() => Ok(vec![name]),
        Some(name) => fail!("container {name} is not valid for pod {}", pod.name()),
        None => {
            let first = pod.spec()["containers"][0]["name"].str();
            if names().count() > 1 {
                let main = pod
                    .containers()
                    .iter()
                    .map(|container| container["name"].str().to_owned());
                let init = pod
                    .init_containers()
                    .iter()
                    .map(|container| format!("{} (init)", container["name"].str()));
                call.complain(&format!(
                    "Defaulted container {first:?} out of: {}",
                    main.chain(init).collect::<Vec<_>>().join(", ")
                ));
            }
            Ok(vec![first])
        }
    }
}

fn print_log(call: &Call<'_>, pod: &Pod, container: &str) -> Fallible {
    let Some(log) =
        call.request(|client| client.log(&pod.key(), container, call.flags.is_on("previous")))?
    else {
        call.notify(Note::NotModelled(Gap::Logs(
            pod.container(container)["image"].text(),
        )));
        return Ok(());
    };
    let tail = call
        .flags
        .number("tail")
        .or(call.has_selector().then_some(LINES_OF_EACH));
    let skipped = tail
        .and_then(|tail| usize::try_from(tail).ok())
        .map_or(0, |tail| log.lines().count().saturating_sub(tail));
    let prefix = if call.flags.is_on("prefix") {
        format!("[pod/{}/{container}] ", pod.name())
    } else {
        String::new()
    };
    for line in log.lines().skip(skipped) {
        call.say(&format!("{prefix}{line}"));
    }
    Ok(())
}
