//! The nodes, each with its Pods.

use kubereel::internals::{NodeGroup, Tile, pods_by_node};
use yew::prelude::*;

use super::size::reveal_child;
use super::{Scene, class_of_tone};
use crate::player::Control;
use crate::tr;

#[function_component]
pub fn NodesView(scene: &Scene) -> Html {
    let (list, player, l) = (use_node_ref(), &scene.player, scene.language);
    let focus = player.subject();
    let (all, more_nodes) = pods_by_node(&player.reel, player.position, focus.as_ref(), l);
    {
        let list = list.clone();
        use_effect_with(focus.clone(), move |_| reveal_child(&list, ".focus"));
    }
    let has_focus = |tile: &Tile| tile.uid.is_some() && tile.uid == focus;
    let tile = |class: &'static str, tile: &Tile| {
        html! {
            <button
                key={tile.uid.as_deref().unwrap_or_default()}
                type="button"
                class={classes!(class, class_of_tone(tile.tone), has_focus(tile).then_some("focus"))}
                title={tile.name.clone()}
                onclick={scene.on_click(Control::Select(tile.uid.clone()))}
            >
                <code>{ &tile.name }</code><b>{ &tile.state }</b>
            </button>
        }
    };
    let more = |count: usize| html! { if count > 0 { <p class="more">{ tr!(l, "+ {count} more", "还有 {count} 个") }</p> } };
    let group = |group: &NodeGroup| {
        html! {
            <section key={group.node.name.clone()} class={classes!("node", class_of_tone(group.node.tone))}>
                { tile("heading", &group.node) }
                { for group.labels.iter().map(|label| html! { <p class="node-label">{ label }</p> }) }
                { for group.taints.iter().map(|taint| html! { <p class="taint">{ taint }</p> }) }
                <div>{ for group.pods.iter().map(|pod| tile("pod", pod)) }</div>
                { more(group.more_pods) }
            </section>
        }
    };
    html! {
        <div class="nodes" ref={list} tabindex="0" role="group" aria-label={tr!(l, "Nodes", "节点")}>
            <>{ for all.iter().map(group) }</>
            { more(more_nodes) }
        </div>
    }
}
