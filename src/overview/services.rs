//! Each Service through the window: whose Pods it selects, and when and why none of them serves.

use super::serving::{self, PodsByLabel, Step, is_ready, leads_to, ports_of, selects, serves};
use super::window::Window;
use super::words::{both, spelled_labels};
use super::workloads::{is_long_running, top_of};
use crate::base::Table;
use crate::explain::tr;
use crate::object::{DaemonSet, Deployment, Key, Kind, Object, Workload};
use crate::played::Prose;
use crate::played::overview::Outage;
use crate::trace::ChangeId;

pub struct Account {
    pub key: Key,
    pub workloads: Vec<Key>,
    pub steps: Vec<Step>,
    /// Each with the workload whose Pod served last.
    pub outages: Vec<(Outage, Option<Key>)>,
}

/// Headless ones come last, since they mostly repeat another.
pub fn accounts(window: &Window<'_>) -> Vec<Account> {
    let mut versions: Table<Key, Vec<ChangeId>> = Table::default();
    for is_headless in [false, true] {
        let services = window
            .objects
            .iter()
            .filter(|object| object.kind == Kind::SERVICE);
        for service in
            services.filter(|service| (service.spec()["clusterIP"].str() == "None") == is_headless)
        {
            versions
                .entry(service.key())
                .or_default()
                .extend(window.versions(service));
        }
    }
    if versions
        .values()
        .flatten()
        .all(|id| window.trace.changes[*id].object.spec()["selector"].is_empty())
    {
        return Vec::new();
    }
    let index = PodsByLabel::of(window);
    versions
        .into_iter()
        .map(|(key, versions)| account(window, &index, key, &versions))
        .collect()
}

fn account<'a>(
    window: &Window<'a>,
    index: &PodsByLabel<'a>,
    key: Key,
    ids: &[ChangeId],
) -> Account {
    let versions = || ids.iter().map(|id| &window.trace.changes[*id].object);
    let pods = index.near(versions());
    let mut workloads = Vec::new();
    for pod in pods
        .iter()
        .filter(|pod| is_long_running(pod) && versions().any(|service| selects(service, pod)))
    {
        workloads.extend(top_of(window, pod).filter(|workload| !workloads.contains(workload)));
    }
    let tally = |port| {
        serving::tally(window, &pods, ids, &|service, pod| {
            service.is_some_and(|service| serves(service, pod, port))
        })
    };
    let mut account = Account {
        key,
        workloads,
        steps: tally(None),
        outages: Vec::new(),
    };
    // One that was removed, or that now leads elsewhere, is not meant to have Pods.
    let Some(service) = window
        .after(&account.key)
        .filter(|it| !it.is_terminating() && !it.spec()["selector"].is_empty())
    else {
        return account;
    };
    account.outages = gaps(window, &account, &account.steps, None, &pods);
    let named = ports_of(service)
        .iter()
        .filter(|port| port["targetPort"].as_str().is_some());
    for number in named
        .map(|port| port["port"].int())
        .filter(|_| ports_of(service).len() > 1)
    {
        for (gap, workload) in gaps(window, &account, &tally(Some(number)), Some(number), &pods) {
            if account
                .outages
                .iter()
                .all(|(known, _)| (known.from, known.lasts) != (gap.from, gap.lasts))
            {
                account.outages.push((gap, workload));
            }
        }
    }
    account
}

fn gaps(
    window: &Window<'_>,
    account: &Account,
    steps: &[Step],
    port: Option<i64>,
    pods: &[&Object],
) -> Vec<(Outage, Option<Key>)> {
    /// A crash loop has no end of them.
    const MOST: usize = 5;
    let mut gaps = Vec::new();
    for (position, step) in steps
        .iter()
        .enumerate()
        .skip(1)
        .filter(|(_, step)| step.level.total() == 0)
        .take(MOST)
    {
        // A new Service whose Pods come and go has served nobody yet. Its workload tells of that.
        if steps[0].level.total() == 0 {
            break;
        }
        let lasts = steps
            .get(position + 1)
            .map(|next| next.level.at - step.level.at);
        let change = &window.trace.changes[step.cause];
        let (cause, workload) = if change.object.kind == Kind::POD {
            let workload = top_of(window, &change.object);
            (
                after_a_pod(window, account, step.cause, workload.as_ref(), port),
                workload,
            )
        } else {
            (
                after_an_edit(window, step.cause, pods, port, lasts.is_some()),
                None,
            )
        };
        gaps.push((
            Outage {
                service: account.key.clone(),
                port,
                from: step.level.at,
                lasts,
                cause,
            },
            workload,
        ));
    }
    gaps
}

fn unknown_target(service: &Object, pod: &Object, number: Option<i64>) -> Prose {
    let mut meant = ports_of(service)
        .iter()
        .filter(|port| number.is_none_or(|number| port["port"].int() == number));
    let name = meant
        .find(|port| !leads_to(port, pod))
        .map_or("", |port| port["targetPort"].str());
    both(|l| {
        tr!(
            l,
            "its Pods have no port named {name}",
            "它的 Pod 没有名为 {name} 的端口"
        )
    })
}

/// The Service itself was changed.
fn after_an_edit(
    window: &Window<'_>,
    id: ChangeId,
    pods: &[&Object],
    port: Option<i64>,
    ends: bool,
) -> Prose {
    let change = &window.trace.changes[id];
    let service = &change.object;
    let mut then = pods
        .iter()
        .filter_map(|pod| Some(&window.trace.version_at(&pod.uid(), id)?.object));
    if window.at(&service.key(), id).is_none() {
        return both(|l| tr!(l, "it is deleted, and made anew", "它被删除后又重新创建"));
    } else if let Some(pod) = then.find(|pod| is_ready(pod) && selects(service, pod)) {
        return unknown_target(service, pod, port);
    }
    let selector = spelled_labels(&service.spec()["selector"]);
    if ends
        || pods
            .iter()
            .any(|pod| selects(service, pod) && !window.is_gone(pod))
    {
        return both(|l| {
            tr!(
                l,
                "its new selector {selector} leaves out the old Pods before a new one is Ready",
                "新的选择器 {selector} 在新 Pod 就绪之前就排除了旧 Pod"
            )
        });
    }
    let old = window
        .trace
        .before(change)
        .map(|before| spelled_labels(&before.spec()["selector"]))
        .unwrap_or_default();
    both(|l| {
        tr!(
            l,
            "its new selector {selector} matches no Pod. It was {old}",
            "新的选择器 {selector} 没有匹配到任何 Pod，原来是 {old}"
        )
    })
}

/// The last Pod stopped serving.
fn after_a_pod(
    window: &Window<'_>,
    account: &Account,
    id: ChangeId,
    workload: Option<&Key>,
    port: Option<i64>,
) -> Prose {
    let pod = &window.trace.changes[id].object;
    let name = pod.name();
    if window
        .at(&pod.key(), id)
        .is_some_and(|pod| !pod.is_terminating())
    {
        return both(|l| {
            tr!(
                l,
                "its last Pod, {name}, stops being Ready",
                "最后一个 Pod {name} 不再就绪"
            )
        });
    }
    let removed = both(|l| {
        tr!(
            l,
            "its last Pod, {name}, is removed",
            "最后一个 Pod {name} 被移除"
        )
    });
    let Some(key) = workload.filter(|key| key.kind != Kind::POD) else {
        return removed;
    };
    let Some(now) = window
        .at(key, id)
        .filter(|it| !it.is_terminating())
        .and_then(Workload::of)
    else {
        return both(|l| {
            tr!(
                l,
                "{key} is deleted, and no other Pod is Ready",
                "{key} 被删除，而没有其他就绪的 Pod"
            )
        });
    };
    let next = now.new_pod(now.template());
    let service = window.at(&account.key, id).unwrap_or(pod);
    let is_template_new = window
        .before(key)
        .and_then(Workload::of)
        .is_some_and(|before| before.template() != now.template());
    if key.kind.is_scalable() && now.replicas() == 0 {
        both(|l| tr!(l, "{key} is scaled to 0", "{key} 被缩容到 0"))
    } else if !is_template_new {
        removed
    } else if !selects(service, &next)
        && window
            .after(&account.key)
            .is_some_and(|it| !selects(it, &next))
        && key.kind == Kind::DEPLOYMENT
    {
        let selector = spelled_labels(&service.spec()["selector"]);
        both(|l| {
            tr!(
                l,
                "the new Pods' labels do not match its selector {selector}",
                "新 Pod 的标签与它的选择器 {selector} 不匹配"
            )
        })
    } else if ports_of(service)
        .iter()
        .any(|it| port.is_none_or(|port| it["port"].int() == port) && !leads_to(it, &next))
        && (port.is_some() || !ports_of(service).iter().any(|it| leads_to(it, &next)))
    {
        unknown_target(service, &next, port)
    } else {
        by_strategy(&now)
    }
}

fn by_strategy(workload: &Workload) -> Prose {
    let kind = workload.kind;
    let by_limit = |limit: String| {
        both(|l| {
            tr!(
                l,
                "maxUnavailable {limit} lets every old Pod stop before a new one is Ready",
                "maxUnavailable 为 {limit}，允许所有旧 Pod 在新 Pod 就绪之前停止"
            )
        })
    };
    if let Some(set) =
        DaemonSet::of(workload).filter(|set| set.max_unavailable().as_int() != Some(1))
    {
        return by_limit(set.max_unavailable().plain());
    }
    match Deployment::of(workload) {
        Some(deployment) if deployment.is_rolling() => {
            by_limit(deployment.unavailable_limit().plain())
        }
        Some(_) if workload.replicas() == 1 => both(|l| {
            tr!(
                l,
                "Recreate stops the only Pod first",
                "Recreate 会先停止唯一的 Pod"
            )
        }),
        Some(_) => both(|l| {
            tr!(
                l,
                "Recreate stops every old Pod first",
                "Recreate 会先停止所有旧 Pod"
            )
        }),
        None => both(|l| {
            tr!(
                l,
                "a {kind} stops a Pod before it replaces it, and no other is Ready",
                "{kind} 会先停止 Pod 再替换它，而此时没有其他就绪的 Pod"
            )
        }),
    }
}
