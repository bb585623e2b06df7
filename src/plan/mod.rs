//! Rehearses an upgrade, and gives a verdict on it.

mod hooks;
mod json;
mod needs;
mod nodes;
mod print;
mod rehearsal;
mod release;

use std::rc::Rc;

pub use rehearsal::{Options, Rehearsal, Side, rehearse};

use crate::base::{Table, Text};
use crate::explain::tr;
use crate::object::Key;
use crate::overview::words::{both, finding, some_of};
use crate::overview::{self, refusals_in};
use crate::played::overview::{App, Concern, Overview, Verdict};
use crate::played::{Played, Prose};
use crate::scenario::{Runner, Scenario};
use crate::trace::{Brought, Gap, Note, Notice};

/// For each seed. The usual limit is what a browser's tab can spare, and a plan is not shown in one.
const MAX_BYTES: usize = 1_000_000_000;

pub struct Plan {
    /// Such as `v1 → v2`.
    pub title: Text,
    pub overview: Overview,
    /// The seed with the most trouble.
    pub worst_seed: u64,
}

/// A verdict on what could not be played to its end would be a guess.
fn obstacles(rehearsal: &Rehearsal, played: &Played, overview: &Overview) -> Vec<Notice> {
    if let Some(limit) = played.exceeded {
        return vec![Note::Limit(limit).into()];
    }
    let mut obstacles = Vec::new();
    for step in rehearsal
        .essential
        .iter()
        .map(|position| &played.steps[*position])
    {
        for (_, refusal) in refusals_in(&played.trace, step) {
            obstacles.push(Note::Refused(refusal.text.english).into());
        }
    }
    if !obstacles.is_empty() {
        let name = rehearsal
            .scenario
            .title
            .english
            .split(" → ")
            .next()
            .unwrap_or_default();
        obstacles.insert(0, Note::Brought(Brought::RefusedBefore(name.into())).into());
    }
    let is_unseen = |key: &Key| {
        played
            .trace
            .latest_named(key, usize::MAX)
            .is_some_and(|birth| {
                played
                    .trace
                    .snapshot
                    .is_partial(&played.trace.changes[birth].object)
            })
    };
    for app in overview
        .apps
        .iter()
        .filter(|app| !app.changes.is_empty() && is_unseen(&app.key))
    {
        obstacles.push(Note::NotModelled(Gap::Partial(app.key.clone())).into());
    }
    obstacles
}

/// Less is worse.
fn standing(app: &App) -> impl Ord + use<> {
    let downtime: u64 = app
        .outages
        .iter()
        .map(|outage| outage.lasts.unwrap_or(u32::MAX.into()))
        .sum();
    (
        app.verdict.min(Verdict::RolledOut),
        std::cmp::Reverse(downtime),
        app.serving().map(|[_, fewest, _]| fewest),
    )
}

/// Each app as it fared at its worst.
fn worst_of(mut overviews: Vec<Overview>) -> Overview {
    let seeds = overviews.len();
    let mut worst = overviews.remove(0);
    let mut apps: Table<Key, (usize, App)> = worst
        .apps
        .drain(..)
        .map(|app| {
            (
                app.key.clone(),
                (usize::from(app.verdict.is_trouble()), app),
            )
        })
        .collect();
    for other in overviews {
        for app in other.apps {
            let (troubled, known) = apps
                .entry(app.key.clone())
                .or_insert_with(|| (0, app.clone()));
            *troubled += usize::from(app.verdict.is_trouble());
            if standing(&app) < standing(known) {
                *known = app;
            }
        }
        if worst.findings.len() < other.findings.len() {
            worst.findings = other.findings;
        }
    }
    for (troubled, mut app) in apps.into_values() {
        if (1..seeds).contains(&troubled) {
            app.findings.push(finding(Concern::Note, |l| {
                tr!(
                    l,
                    "This is a race: it went wrong with {troubled} of {seeds} seeds.",
                    "这是一个竞态：{seeds} 个种子中有 {troubled} 个出了问题。"
                )
            }));
        }
        worst.apps.push(app);
    }
    overview::conclude(&mut worst);
    worst
}

fn assumptions_of(rehearsal: &Rehearsal, seeds: u64) -> Vec<Prose> {
    let scenario = &rehearsal.scenario;
    let command = if rehearsal.is_server_side {
        "kubectl apply --server-side"
    } else {
        "kubectl apply"
    };
    let mut assumptions = vec![
        both(|l| {
            tr!(
                l,
                "The new release is applied as {command} does it, file by file.",
                "新版本按 {command} 的方式逐个文件应用。"
            )
        }),
        both(|l| match seeds {
            1 => tr!(
                l,
                "One seed was tried, so a race may end otherwise.",
                "只尝试了 1 个种子，竞态可能有别的结果。"
            ),
            _ => tr!(
                l,
                "Each app is shown at the worst of {seeds} seeds.",
                "每个应用显示的是 {seeds} 个种子中最差的结果。"
            ),
        }),
    ];
    let images = scenario.world.images.keys().map(Text::to_string);
    let (used, unused): (Vec<String>, Vec<String>) =
        images.partition(|image| scenario.files.iter().any(|(_, text)| text.contains(image)));
    if !used.is_empty() {
        assumptions.push(both(|l| {
            let images = some_of(l, &used, usize::MAX);
            tr!(
                l,
                "These images behave as declared: {images}.",
                "这些镜像按声明的方式运行：{images}。"
            )
        }));
    }
    for name in unused
        .iter()
        .map(String::as_str)
        .chain(rehearsal.unused_waivers.iter().map(|it| &**it))
    {
        assumptions.push(both(|l| {
            tr!(
                l,
                "{name} matches nothing that either release names, so it had no effect.",
                "{name} 与两个版本引用的任何东西都不匹配，因此没有起作用。"
            )
        }));
    }
    assumptions
}

pub fn play(seed: u64, rehearsal: &Rehearsal) -> Result<Overview, Vec<Notice>> {
    let mut scenario: Scenario = rehearsal.scenario.clone();
    scenario.world.seed = seed;
    let played = Runner::with_memory_limit(Rc::new(scenario), MAX_BYTES)?.finish();
    let overview = overview::of(&played, 0).unwrap_or_default();
    let obstacles = obstacles(rehearsal, &played, &overview);
    if obstacles.is_empty() {
        Ok(overview)
    } else {
        Err(obstacles)
    }
}

/// From what `play` gave for at least one seed, from the scenario's own on.
pub fn plan(rehearsal: &Rehearsal, overviews: Vec<Overview>) -> Plan {
    let (first, seeds) = (rehearsal.scenario.world.seed, overviews.len() as u64);
    let troubles = |overview: &Overview| {
        overview
            .apps
            .iter()
            .filter(|app| app.verdict.is_trouble())
            .count()
    };
    let worst_seed = (first..)
        .zip(&overviews)
        .min_by_key(|(_, overview)| std::cmp::Reverse(troubles(overview)))
        .map_or(first, |(seed, _)| seed);
    let mut overview = worst_of(overviews);
    overview
        .assumptions
        .splice(2..2, assumptions_of(rehearsal, seeds));
    if overview
        .all_findings()
        .any(|it| matches!(it.concern, Concern::Stuck | Concern::Refused))
    {
        overview.assumptions.push(both(|l| tr!(l, "What only the new release names does not exist, unless --assume says so: secret/NAME, crd/NAME, node/LABEL.", "只有新版本引用的东西视为不存在，除非用 --assume 声明，例如 secret/NAME、crd/NAME、node/LABEL。")));
    }
    Plan {
        title: rehearsal.scenario.title.english.clone(),
        overview,
        worst_seed,
    }
}
