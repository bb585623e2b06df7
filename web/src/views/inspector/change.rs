//! What the present message changed.

use kubereel::internals::{ChangeKind, DiffLine, What, diff};
use yew::prelude::*;

use crate::tr;
use crate::views::Scene;
use crate::views::code::listing;

/// An EndpointSlice has over a thousand lines, which would be drawn anew at every message.
const FOLDED_LINES: usize = 80;

pub fn view(scene: &Scene) -> Html {
    html! { <Change ..scene.clone() /> }
}

#[function_component]
fn Change(scene: &Scene) -> Html {
    let unfolded = use_state(|| None);
    let (reel, message, l) = (&scene.player.reel, scene.player.message(), scene.language);
    let trace = &reel.played.trace;
    let Some(change) = trace.change_of(message.entry) else {
        return match &reel.entry(message).what {
            What::Command(_) => super::hint(tr!(
                l,
                "Each write shows here, with what led to it. Click an object to ask about it, or to act on it.",
                "每次写入及其起因会显示在这里。点击一个对象，可以追问它的来历，或对它进行操作。"
            )),
            What::Request(request) => {
                html! { if let Some(error) = &request.error { <p class="refusal">{ &**error }</p> } }
            }
            _ => Html::default(),
        };
    };
    let lines = diff(trace, change);
    let shown = if *unfolded == Some(change) {
        lines.len()
    } else {
        FOLDED_LINES
    };
    let (rest, onclick) = (lines.len().saturating_sub(shown), move |_| {
        unfolded.set(Some(change))
    });
    let classed = lines.iter().take(shown).map(|line| match line {
        DiffLine::Added(text) => ("added", text.as_str()),
        DiffLine::Removed(text) => ("removed", text.as_str()),
        DiffLine::Context(text) => ("", text.as_str()),
    });
    let heading = match trace.changes[change].kind {
        ChangeKind::Added => tr!(l, "Created", "新建的对象"),
        ChangeKind::Modified => tr!(l, "Changed", "变更"),
        ChangeKind::Deleted => tr!(l, "Removed", "被删除的对象"),
    };
    // A short diff goes above the causes, and a long one below them.
    html! {
        <div class={classes!("change", (lines.len() <= 8).then_some("short"))}>
            <h3>{ heading }</h3>
            { listing(classed) }
            if rest > 0 { <button type="button" class="skipped" {onclick}>{ tr!(l, "… {rest} more lines", "… 还有 {rest} 行") }</button> }
        </div>
    }
}
