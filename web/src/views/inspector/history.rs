//! An object's versions, and who wrote which field.

use kubereel::internals::history::{Version, versions, writers};
use kubereel::internals::{Actor, ChangeKind, Object, actor_name};
use yew::prelude::*;

use crate::player::Control;
use crate::tr;
use crate::views::{Scene, colour_of};

const MOST_VERSIONS: usize = 200;
const MOST_FIELDS: usize = 6;

fn paths<'a>(fields: impl ExactSizeIterator<Item = &'a str>, most: usize) -> Html {
    let more = fields.len().saturating_sub(most);
    html! { <span class="fields">{ for fields.take(most).map(|field| html! { <code>{ field }</code> }) }if more > 0 { <code>{ format!("+{more}") }</code> }</span> }
}

pub fn view(scene: &Scene, object: &Object) -> Html {
    let (played, l) = (&scene.player.reel.played, scene.language);
    let all = versions(&played.trace, &object.uid(), scene.player.changes());
    let (older, shown) = (
        all.len().saturating_sub(MOST_VERSIONS),
        all.take(MOST_VERSIONS).collect::<Vec<_>>(),
    );
    let name = |actor: Actor| actor_name(l, actor).trim_start_matches("the ").to_owned();
    let row = |version: &Version| {
        let is_given = version.entry < played.start();
        html! {
            <li class={colour_of(version.actor)}>
                <button type="button" disabled={is_given} onclick={scene.on_click(Control::Reveal(version.entry))}>
                    <b>{ format!("v{}", version.number) }</b>
                    <span>
                        if is_given { { tr!(l, "before the first step", "第一步之前") } } else {
                            <strong>{ name(version.actor) }</strong>{ format!(" · {:.1} s ", played.seconds_at(version.entry)) }
                            { match version.kind {
                                ChangeKind::Added => tr!(l, "· created", "· 创建").into(),
                                ChangeKind::Deleted => tr!(l, "· removed", "· 删除").into(),
                                ChangeKind::Modified => paths(version.fields.iter().map(String::as_str), MOST_FIELDS),
                            } }
                        }
                    </span>
                </button>
            </li>
        }
    };
    let writer = |(actor, fields): (Actor, Vec<&str>)| {
        html! { <li class={colour_of(actor)}><strong>{ name(actor) }</strong>{ paths(fields.into_iter(), 40) }</li> }
    };
    // Nothing says who wrote what a snapshot brought.
    let witnessed = &shown[..shown.partition_point(|version| version.entry >= played.start())];
    let writers = writers(witnessed);
    html! {
        <>
            if !writers.is_empty() {
                <div class="writers"><h3>{ tr!(l, "Who last wrote each field", "各字段最后由谁写入") }</h3><ul>{ for writers.into_iter().map(writer) }</ul></div>
            }
            <div class="causes versions">
                <h3>{ tr!(l, "Versions", "版本") }</h3>
                <ol>{ for shown.iter().map(row) }</ol>
                if older > 0 { <p class="more">{ tr!(l, "{older} older versions are left out, here and above.", "更早的 {older} 个版本已省略，上面的列表也不包含它们。") }</p> }
            </div>
        </>
    }
}
