//! What the present message changed and why, and an object's YAML at this moment.

use kubereel::internals::{ChangeKind, DiffLine, Message, What, diff, yaml};
use yew::prelude::*;

use super::code::listing;
use super::{Scene, colour_of, tab};
use crate::player::Control;
use crate::tr;

const MOST_CAUSES: usize = 8;

#[function_component]
pub fn Inspector(scene: &Scene) -> Html {
    let (player, l) = (&scene.player, scene.language);
    let prefers_yaml = use_state(|| false);
    let shows_yaml = *prefers_yaml || player.selected.is_some();
    let choose = |yaml: bool| {
        let (prefers_yaml, control) = (prefers_yaml.clone(), scene.control.clone());
        Callback::from(move |_| {
            prefers_yaml.set(yaml);
            if !yaml {
                control.emit(Control::Select(None));
            }
        })
    };
    let trace = &player.reel.played.trace;
    let version = player.subject().and_then(|uid| trace.version_at(&uid, player.reel.changes_at(player.position)));
    let body = match version {
        _ if !shows_yaml => html! { <>{ causes(scene) }{ change(scene) }</> },
        None if player.selected.is_some() => {
            html! { <p class="placeholder">{ tr!(l, "It does not exist yet.", "此时它还不存在。") }</p> }
        }
        None => {
            html! { <p class="placeholder">{ tr!(l, "Click an object to see its YAML at this moment.", "点击一个对象，查看它此刻的 YAML。") }</p> }
        }
        Some(version) => html! {
            <>
                if version.kind == ChangeKind::Deleted { <h3>{ tr!(l, "Deleted. Its last state:", "已删除，最后的状态：") }</h3> }
                { listing(yaml::write(&version.object).lines().map(|line| ("", line))) }
            </>
        },
    };
    html! {
        <>
            <div class="bar">
                <div class="tabs">{ tab(tr!(l, "Why", "原因"), !shows_yaml, choose(false)) }{ tab("YAML".into(), shows_yaml, choose(true)) }</div>
                <span class="subject">{ version.map(|version| version.object.key().to_string()) }</span>
            </div>
            <div class="inspector" tabindex="0" role="group" aria-label={tr!(l, "Inspector", "对象详情")}>{ body }</div>
        </>
    }
}

fn change(scene: &Scene) -> Html {
    let (reel, message, l) = (&scene.player.reel, scene.player.message(), scene.language);
    let trace = &reel.played.trace;
    let Some(change) = trace.change_of(message.entry) else {
        return match &reel.entry(message).what {
            What::Command(_) => {
                html! { <p class="placeholder">{ tr!(l, "Each write shows here as a diff, with what led to it.", "每次写入的差异和起因会显示在这里。") }</p> }
            }
            What::Request(request) => {
                html! { if let Some(error) = &request.error { <p class="refusal">{ &**error }</p> } }
            }
            _ => Html::default(),
        };
    };
    let lines = diff(trace, change);
    let classed = lines.iter().map(|line| match line {
        DiffLine::Added(text) => ("added", text.as_str()),
        DiffLine::Removed(text) => ("removed", text.as_str()),
        DiffLine::Context(text) => ("", text.as_str()),
    });
    let heading = match trace.changes[change].kind {
        ChangeKind::Added => tr!(l, "Created", "新建的对象"),
        ChangeKind::Modified => tr!(l, "Changed", "变更"),
        ChangeKind::Deleted => tr!(l, "Removed", "被删除的对象"),
    };
    // A diff goes above the causes, and a whole object below them.
    html! { <div class={classes!("change", (trace.changes[change].kind == ChangeKind::Modified).then_some("short"))}><h3>{ heading }</h3>{ listing(classed) }</div> }
}

fn causes(scene: &Scene) -> Html {
    let (reel, l) = (&scene.player.reel, scene.language);
    let cause = |cause: Message| {
        let position = reel.position_of(cause.entry);
        let number =
            if reel.messages[position].entry == cause.entry { (position + 1).to_string() } else { "·".into() };
        html! {
            <li class={colour_of(reel.speaker(cause))}>
                <button type="button" onclick={scene.on_click(Control::To(position))}><b>{ number }</b><span>{ reel.label(l, cause) }</span></button>
            </li>
        }
    };
    let mut chain: Vec<Message> = reel.causes(scene.player.message()).collect();
    let skipped = chain.len().saturating_sub(MOST_CAUSES);
    let root = chain.pop();
    html! {
        if let Some(root) = root {
            <div class="causes">
                <h3>{ tr!(l, "Because", "起因") }</h3>
                <ol>
                    { for chain.into_iter().take(MOST_CAUSES - 1).map(cause) }
                    if skipped > 0 { <li class="skipped">{ tr!(l, "… {skipped} more", "… 还有 {skipped} 条") }</li> }
                    { cause(root) }
                </ol>
            </div>
        }
    }
}
