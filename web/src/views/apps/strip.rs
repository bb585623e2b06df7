//! An app's two small pictures: its Pods at the end, and how many served over time.

use kubereel::Language;
use kubereel::internals::Decimal;
use kubereel::internals::overview::{App, Level, Pods};
use yew::prelude::*;

use crate::tr;

const MOST_PODS: usize = 6;
/// In hundredths of the width: for how it stood before the change, and the least that shows.
const LEAD: f64 = 6.0;
const VISIBLE: f64 = 0.5;

/// A round number of seconds, with some room after the last event.
pub fn axis_for(millis: u64) -> u64 {
    let seconds = (millis * 11 / 10).div_ceil(1000).max(5);
    let unit = match seconds {
        0..=30 => 5,
        31..=120 => 10,
        _ => 60,
    };
    seconds.next_multiple_of(unit)
}

pub fn pods(pods: Pods, l: Language) -> Html {
    let Pods { old, new, unready } = pods;
    let label = tr!(
        l,
        "{old} old, {new} new, {unready} not Ready",
        "{old} 个旧的，{new} 个新的，{unready} 个未就绪"
    );
    let groups = [("rev-1", old), ("rev-2", new), ("unready", unready)]
        .into_iter()
        .filter(|(_, count)| *count > 0);
    let group = |(class, count): (&'static str, usize)| {
        if old + new + unready <= MOST_PODS {
            (0..count).map(|_| html! { <i {class} /> }).collect()
        } else {
            html! { <><i {class} /><span>{ count }</span></> }
        }
    };
    html! { <span class="app-pods" role="img" aria-label={label.clone()} title={label}>{ for groups.map(group) }</span> }
}

/// Defined once for all strips.
pub fn hatching() -> Html {
    html! {
        <svg class="unseen" aria-hidden="true">
            <pattern id="no-pod-serves" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(-45)">
                <rect width="2.6" height="6" />
            </pattern>
        </svg>
    }
}

pub fn serving(app: &App, axis_seconds: u64, l: Language) -> Html {
    let Some([before, fewest, after]) = app.serving() else {
        return Html::default();
    };
    let percent = |share: f64| format!("{}%", Decimal(share, 2));
    let x_of = |position: usize| match app.levels.get(position) {
        Some(_) if position == 0 => 0.0,
        Some(level) => LEAD + (100.0 - LEAD) * level.at as f64 / (axis_seconds * 1000) as f64,
        None => 100.0,
    };
    // A surge that is over at once would only make the whole strip thinner.
    let lasting = app
        .levels
        .iter()
        .enumerate()
        .filter(|(position, _)| x_of(position + 1) - x_of(*position) >= VISIBLE);
    let most = lasting
        .map(|(_, level)| level.total())
        .max()
        .unwrap_or(0)
        .max(1) as f64;
    let stretch = |(position, level): (usize, &Level)| {
        let (x, end) = (x_of(position), x_of(position + 1));
        let bar = |class: &'static str, base: f64, count: f64, least_width: f64| {
            html! {
                <rect {class} x={percent(x)} width={percent((end - x).max(least_width))} y={percent(100.0 - 100.0 * (base + count) / most)} height={percent(100.0 * count / most)} />
            }
        };
        if level.total() == 0 && before > 0 && !app.outages.is_empty() {
            return bar("down", 0.0, most, 1.5);
        }
        html! { <>{ bar("rev-1", 0.0, level.old as f64, 0.0) }{ bar("rev-2", level.old as f64, level.new as f64, 0.0) }</> }
    };
    let label = tr!(
        l,
        "Serving: {before} before, {fewest} at the fewest, {after} at the end",
        "在服务的 Pod：之前 {before} 个，最少 {fewest} 个，最后 {after} 个"
    );
    html! { <svg class="app-strip" role="img" aria-label={label.clone()}><title>{ label }</title>{ for app.levels.iter().enumerate().map(stretch) }</svg> }
}
