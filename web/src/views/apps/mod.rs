//! A row for each app, trouble first.

mod strip;

use kubereel::Language;
use kubereel::internals::overview::{self, Finding, Overview, Verdict};
use kubereel::internals::{Key, Text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{button, on_click};
use crate::app::{Action, App, AppsAction};
use crate::{Shared, tr};

/// Of the apps that are fine, so many are shown before the rest is folded.
const FINE_ROWS: usize = 12;
const ROWS_AT_A_TIME: usize = 100;
const MOST_FIELDS: usize = 3;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub overview: Shared<Overview>,
    pub title: String,
    pub language: Language,
    pub act: Callback<Action>,
}

fn finding(finding: &Finding, l: Language) -> Html {
    let class = match finding.concern.verdict() {
        Some(Verdict::Stuck) => "held",
        Some(_) => "bad",
        None => "warned",
    };
    html! { <p {class}>{ finding.text.text(l) }</p> }
}

fn result(app: &overview::App, l: Language) -> Html {
    let class = if app.verdict == Verdict::Untouched {
        "quiet"
    } else {
        "fine"
    };
    html! {
        <>
            if !app.result.text(l).is_empty() { <p {class}>{ app.result.text(l) }</p> }
            { for app.findings.iter().map(|it| finding(it, l)) }
        </>
    }
}

/// Labels come last, since a chart changes them with every release.
fn change(app: &overview::App, l: Language) -> Html {
    if app.is_new {
        return html! { <td class="app-change">{ tr!(l, "added", "新增") }</td> };
    }
    let mut fields: Vec<&str> = Vec::new();
    for is_labels in [false, true] {
        for edit in app
            .changes
            .iter()
            .filter(|edit| edit.field.ends_with("labels") == is_labels)
        {
            if !fields.contains(&&*edit.field) {
                fields.push(&edit.field);
            }
        }
    }
    let named = fields[..fields.len().min(MOST_FIELDS)].join(", ");
    let more =
        (fields.len() > MOST_FIELDS).then(|| format!("\u{a0}+{}", fields.len() - MOST_FIELDS));
    html! { <td class="app-change" title={fields.join(", ")}>{ named }{ more }</td> }
}

fn row(app: &overview::App, props: &Props, axis: u64) -> Html {
    let (l, key) = (props.language, app.key.clone());
    let onclick = props
        .act
        .reform(move |_| AppsAction::Open(key.clone()).into());
    html! {
        <tr {onclick}>
            <th scope="row"><button type="button" title={app.key.to_string()}>{ &*app.name }</button></th>
            if props.overview.has_change { { change(app, l) } }
            <td class="app-count">{ strip::pods(app.pods, l) }</td>
            if props.overview.has_change { <td class="app-serving">{ strip::serving(app, axis, l) }</td> }
            <td class="app-result">{ result(app, l) }</td>
        </tr>
    }
}

fn has_word(app: &overview::App, word: &str) -> bool {
    let services = app.services.iter().map(|(key, _)| &key.name);
    let names = [&app.name, &app.key.namespace]
        .into_iter()
        .chain(services)
        .chain(&app.replaced);
    names
        .chain(app.changes.iter().map(|edit| &edit.field))
        .any(|name: &Text| name.to_lowercase().contains(word))
        || word.starts_with(&format!("{}-", app.key.name))
}

/// Closed, it shows its first entry.
fn list(label: String, keys: &[Key], word: &str, l: Language) -> Html {
    let names: Vec<String> = keys
        .iter()
        .map(Key::to_string)
        .filter(|name| name.to_lowercase().contains(word))
        .collect();
    match &names[..] {
        [] => Html::default(),
        [only] => html! { <p>{ tr!(l, "{label}: {only}", "{label}：{only}") }</p> },
        _ => {
            let count = names.len();
            html! { <details><summary>{ tr!(l, "{label}: {count} objects", "{label}：{count} 个对象") }</summary><p>{ names.join(", ") }</p></details> }
        }
    }
}

#[function_component]
pub fn AppsView(props: &Props) -> Html {
    let (overview, l) = (&props.overview, props.language);
    let (word, unfolded) = (use_state(String::new), use_state(|| 0));
    let oninput = {
        let word = word.clone();
        move |event: InputEvent| {
            word.set(
                event
                    .target_unchecked_into::<HtmlInputElement>()
                    .value()
                    .trim()
                    .to_lowercase(),
            )
        }
    };
    let found: Vec<&overview::App> = overview
        .apps
        .iter()
        .filter(|app| has_word(app, &word))
        .collect();
    let troubled = found
        .iter()
        .take_while(|app| !app.findings.is_empty())
        .count();
    let is_listed = |app: &&&overview::App| {
        app.verdict != Verdict::Untouched || !overview.is_upgrade || !word.is_empty()
    };
    let fine = found[troubled..]
        .iter()
        .take_while(is_listed)
        .count()
        .min(FINE_ROWS);
    let (shown, folded) =
        found.split_at(((troubled + fine).min(ROWS_AT_A_TIME) + *unfolded).min(found.len()));
    let unfold = {
        let unfolded = unfolded.clone();
        move |_| unfolded.set(*unfolded + ROWS_AT_A_TIME)
    };
    let axis = strip::axis_for(overview.length);
    let search = tr!(l, "Find an object…", "查找对象…");
    html! {
        <div class="apps">
            <div class="apps-head">
                <h2>{ &props.title }</h2>
                <b class={if overview.has_trouble() { "bad" } else { "fine" }}>{ overview.headline.text(l) }</b>
                <span>{ overview.tally.text(l) }</span>
                <input type="search" aria-label={search.clone()} placeholder={search} {oninput} />
            </div>
            if !overview.findings.is_empty() {
                <div class="apps-findings">{ for overview.findings.iter().take(ROWS_AT_A_TIME).map(|it| finding(it, l)) }</div>
            }
            { strip::hatching() }
            if !shown.is_empty() {
                <table>
                    <thead>
                        <tr>
                            <th scope="col">{ tr!(l, "App", "应用") }</th>
                            if overview.has_change { <th scope="col">{ tr!(l, "Change", "变化") }</th> }
                            <th scope="col">{ tr!(l, "Pods at the end", "最终的 Pod") }</th>
                            if overview.has_change { <th scope="col">{ tr!(l, "Serving, 0 to {axis} s", "服务情况，0 至 {axis} 秒") }</th> }
                            <th scope="col">{ tr!(l, "Result", "结果") }</th>
                        </tr>
                    </thead>
                    <tbody>{ for shown.iter().map(|app| row(app, props, axis)) }</tbody>
                </table>
            }
            <div class="apps-foot">
                if found.is_empty() && !word.is_empty() { <p>{ tr!(l, "No app matches.", "没有匹配的应用。") }</p> }
                if !folded.is_empty() { <button type="button" onclick={unfold}>{ what_is_folded(folded, overview, l) }</button> }
                { list(tr!(l, "Left behind", "被遗留"), &overview.left_behind, &word, l) }
                { list(tr!(l, "Removed", "已移除"), &overview.removed, &word, l) }
                { list(tr!(l, "Also changed", "其他变化"), &overview.also_changed, &word, l) }
                <details>
                    <summary>{ tr!(l, "Assumptions", "假设") }</summary>
                    <ul>{ for overview.assumptions.iter().map(|it| html! { <li>{ it.text(l) }</li> }) }</ul>
                </details>
                if overview.has_change { { legend(l) } }
            </div>
        </div>
    }
}

fn what_is_folded(folded: &[&overview::App], overview: &Overview, l: Language) -> String {
    let count = folded.len();
    if !folded[0].findings.is_empty() {
        tr!(
            l,
            "{count} more, some with trouble or warnings",
            "另外 {count} 个，其中有些存在问题或警告"
        )
    } else if overview.has_change && folded[0].verdict == Verdict::Untouched {
        tr!(l, "{count} untouched", "{count} 个未变")
    } else {
        tr!(l, "{count} more without trouble", "另外 {count} 个没有问题")
    }
}

fn legend(l: Language) -> Html {
    let entries = [
        ("rev-1", tr!(l, "old Pod", "旧 Pod")),
        ("rev-2", tr!(l, "new Pod", "新 Pod")),
        ("unready", tr!(l, "not Ready", "未就绪")),
    ];
    html! { <p class="app-pods apps-legend">{ for entries.map(|(class, name)| html! { <><i {class} /><span>{ name }</span></> }) }</p> }
}

/// Above the pictures of one app: the way back, and its verdict.
pub fn opened(app: &App, cx: &Context<App>) -> Html {
    let (Some(opened), l) = (app.apps.opened(), app.language) else {
        return Html::default();
    };
    html! {
        <section class="pane opened-app">
            { button(tr!(l, "← All apps", "← 所有应用"), on_click(cx, || AppsAction::Show)) }
            <h2>{ &*opened.name }</h2>
            <div class="app-result">{ result(opened, l) }</div>
        </section>
    }
}
