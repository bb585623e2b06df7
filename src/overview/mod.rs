//! Reads a run app by app: what its last change did to each, and what went wrong.

mod assumptions;
mod edits;
mod leftovers;
mod refusals;
mod services;
mod serving;
mod stuck;
mod warnings;
mod window;
pub mod words;
mod workloads;

pub use assumptions::ASSUMED;
pub use leftovers::{is_hook, was_applied};
pub use refusals::of_step as refusals_in;

use crate::base::{Sort, SortedSet, Table, Text};
use crate::diagnosis::diagnose_each;
use crate::object::{Key, Kind, Object, Uid, Workload};
use crate::played::overview::{App, Finding, Overview, Verdict};
use crate::played::{Played, Prose};
use services::Account;
use window::Window;
use workloads::Member;

/// None unless the run has an upgrade, or at least so many workloads.
pub fn of(played: &Played, fewest_workloads: usize) -> Option<Overview> {
    let window = Window::of(played);
    let members = workloads::in_window(&window);
    if !window.is_upgrade && members.len() < fewest_workloads {
        return None;
    }
    let mut draft = Draft {
        apps: members
            .iter()
            .map(|(key, member)| (key.clone(), begin_app(&window, member)))
            .collect(),
        owners: members
            .keys()
            .map(|key| (key.clone(), key.clone()))
            .collect(),
        findings: Vec::new(),
        window,
    };
    for account in services::accounts(&draft.window) {
        draft.add_service(account);
    }
    for (about, refusal) in refusals::in_window(&draft.window) {
        draft.file(about.as_ref(), refusal);
    }
    draft.diagnose(&members);
    for (about, warning) in warnings::of_claims(&draft.window, members.values()) {
        draft.file(about.as_ref(), warning);
    }
    for (member, app) in members.values().zip(draft.apps.values_mut()) {
        for key in warnings::of_configuration(&draft.window, member, app) {
            draft.owners.insert(key, app.key.clone());
        }
    }
    Some(draft.finish())
}

/// Orders the apps, and writes the lines that count them.
pub fn conclude(overview: &mut Overview) {
    overview.apps.order_by_key(|app| {
        let downtime = app
            .outages
            .iter()
            .map(|outage| outage.lasts.unwrap_or(u64::MAX))
            .max();
        let rank = if app.verdict.is_trouble() {
            app.verdict
        } else if app.findings.is_empty() {
            Verdict::Untouched
        } else {
            Verdict::RolledOut
        };
        (
            rank,
            app.verdict,
            std::cmp::Reverse(downtime),
            app.name.clone(),
        )
    });
    let last_of = |app: &App| app.levels.last().map_or(0, |level| level.at);
    overview.length = overview.apps.iter().map(last_of).max().unwrap_or(0);
    words::sum_up(overview);
}

fn begin_app(window: &Window<'_>, member: &Member<'_>) -> App {
    let key = member.object.key();
    let first_write = window
        .writes
        .get(&key)
        .map_or(0, |writes| window.millis_at(writes[0]));
    let is_long_running = workloads::is_long_running(member.object);
    let steps = serving::tally(window, &member.pods, &[], &|_, pod| serving::is_ready(pod));
    let replaced = member
        .pods
        .iter()
        .filter(|pod| is_long_running && window.is_old(pod) && window.is_gone(pod));
    App {
        name: key.name.clone(),
        services: Vec::new(),
        verdict: Verdict::Untouched,
        is_new: window.before(&key).is_none(),
        changes: edits::of(window, &key),
        replaced: replaced.map(|pod| pod.name().into()).collect(),
        pods: member.pods_at_the_end(window),
        took: member
            .finished_at(window)
            .map(|end| end.saturating_sub(first_write)),
        levels: if is_long_running {
            serving::levels_of(&steps)
        } else {
            Vec::new()
        },
        outages: Vec::new(),
        findings: Vec::new(),
        result: Prose::default(),
        key,
    }
}

struct Draft<'a> {
    window: Window<'a>,
    apps: Table<Key, App>,
    /// The app that an object belongs to.
    owners: Table<Key, Key>,
    findings: Vec<Finding>,
}

impl Draft<'_> {
    fn file(&mut self, about: Option<&Key>, finding: Finding) {
        let app = about.and_then(|key| self.apps.get_mut(self.owners.get(key)?));
        app.map_or(&mut self.findings, |app| &mut app.findings)
            .push(finding);
    }

    fn add_service(&mut self, mut account: Account) {
        let service = &account.key;
        if account.workloads.is_empty() {
            let namesakes = [Kind::DEPLOYMENT, Kind::STATEFUL_SET, Kind::DAEMON_SET]
                .map(|kind| service.sibling(kind, &service.name));
            account.workloads.extend(
                namesakes
                    .into_iter()
                    .find(|key| self.apps.contains_key(key)),
            );
        }
        let levels = serving::levels_of(&account.steps);
        let totals = levels.iter().map(|level| level.total());
        let serving = [
            levels[0].total(),
            totals.min().unwrap_or(0),
            levels[levels.len() - 1].total(),
        ];
        for workload in &account.workloads {
            let app = &mut self.apps[workload];
            app.services.push((service.clone(), serving));
            app.changes.extend(edits::of(&self.window, service));
            if self.owners.get(service).is_none() {
                self.owners.insert(service.clone(), workload.clone());
                app.findings
                    .extend(warnings::of_ports(&self.window, workload, service));
            }
        }
        for (outage, last_to_serve) in account.outages {
            let workload = last_to_serve.as_ref().or(account.workloads.first());
            let finding = words::of_outage(&outage, workload);
            let Some(app) = workload.and_then(|key| self.apps.get_mut(key)) else {
                self.findings.push(finding);
                continue;
            };
            if app.outages.is_empty() && outage.port.is_none() {
                app.levels = levels.clone();
            }
            // Several Services of one app that go down together are one outage.
            if app
                .outages
                .iter()
                .all(|known| (known.from, known.lasts) != (outage.from, outage.lasts))
            {
                app.findings.push(finding);
            }
            app.outages.push(outage);
        }
    }

    fn diagnose(&mut self, members: &Table<Key, Member<'_>>) {
        let window = &self.window;
        let others: Vec<&Object> = window
            .objects
            .iter()
            .copied()
            .filter(|object| stuck::is_suspect(window, object))
            .collect();
        let all = members
            .values()
            .map(|member| member.object)
            .chain(others.iter().copied());
        let diagnoses = diagnose_each(window.played, &all.map(Object::uid).collect::<Vec<Uid>>());
        for ((member, app), diagnosis) in
            members.values().zip(self.apps.values_mut()).zip(&diagnoses)
        {
            let finding = stuck::of_app(window, member, app, diagnosis.as_ref());
            app.findings.extend(finding);
        }
        let has_operators = window.objects.iter().any(|object| object.kind.is_custom());
        for (object, diagnosis) in others.into_iter().zip(&diagnoses[members.len()..]) {
            let key = object.key();
            let is_told = self
                .owners
                .get(&key)
                .is_some_and(|app| self.apps[app].outages.iter().any(|it| it.service == key));
            if let Some(finding) = diagnosis
                .as_ref()
                .filter(|_| !is_told)
                .and_then(|it| stuck::of_other(object, it, has_operators))
            {
                self.file(Some(&key), finding);
            }
        }
    }

    fn finish(self) -> Overview {
        let Self {
            window,
            apps,
            owners,
            mut findings,
        } = self;
        let left_behind = leftovers::in_window(&window);
        let left: SortedSet<&Key> = left_behind.iter().collect();
        let mut apps: Vec<App> = apps.into_values().collect();
        for app in &mut apps {
            if app.outages.is_empty() {
                app.findings.extend(warnings::of_a_pause(app));
            }
            app.findings.order_by_key(|finding| finding.concern);
            app.verdict = verdict_of(&window, app);
            app.result = words::both(|l| words::result_of(l, app, left.contains(&app.key)));
        }
        tell_apart(&mut apps);
        findings.order_by_key(|finding| finding.concern);
        let (kept, removed): (Vec<Key>, Vec<Key>) = window
            .writes
            .keys()
            .cloned()
            .partition(|key| window.keeps(key));
        // A chart puts its version in the labels of everything.
        let is_changed = |key: &Key| {
            window.before(key).is_none_or(Object::is_stand_in)
                || edits::of(&window, key)
                    .iter()
                    .any(|edit| &*edit.field != "labels")
        };
        let mut overview = Overview {
            has_change: !window.steps.is_empty(),
            is_upgrade: window.is_upgrade,
            apps,
            findings,
            also_changed: kept
                .into_iter()
                .filter(|key| !owners.contains_key(key) && is_changed(key))
                .collect(),
            left_behind,
            removed: removed
                .into_iter()
                .filter(|key| window.before(key).is_some())
                .collect(),
            assumptions: assumptions::in_window(&window),
            ..Overview::default()
        };
        conclude(&mut overview);
        overview
    }
}

fn verdict_of(window: &Window<'_>, app: &App) -> Verdict {
    let template = |object: &Object| Workload::of(object).map(|it| it.template().clone());
    if let Some(trouble) = app
        .findings
        .first()
        .and_then(|finding| finding.concern.verdict())
    {
        return trouble;
    }
    match (
        window.before(&app.key),
        window.after(&app.key).filter(|it| !it.is_terminating()),
    ) {
        (None, _) => Verdict::Added,
        (_, None) => Verdict::Removed,
        (Some(before), Some(after))
            if !app.replaced.is_empty()
                && app.pods.new > 0
                && template(before) != template(after) =>
        {
            Verdict::RolledOut
        }
        _ if app.changes.is_empty() && app.replaced.is_empty() => Verdict::Untouched,
        _ => Verdict::Changed,
    }
}

/// Apps of one name get their namespaces, and if that is not enough, their kinds.
fn tell_apart(apps: &mut [App]) {
    let fuller: [fn(&Key) -> String; 2] = [
        |key| format!("{}/{}", key.namespace, key.name),
        words::full_name,
    ];
    for name_of in fuller {
        let mut counts: Table<Text, usize> = Table::default();
        for app in apps.iter() {
            *counts.entry(app.name.clone()).or_default() += 1;
        }
        for app in apps.iter_mut().filter(|app| counts[&app.name] > 1) {
            app.name = name_of(&app.key).into();
        }
    }
}
