//! The ownership graph. Cards and edges keep their keys, so the style sheet can make them glide.

use kubereel::internals::graph::{Card, Edge, Graph, Label, Role, Tie};
use yew::prelude::*;

use super::sequence::{rectangle, text};
use super::size::{reveal, use_size};
use super::{Scene, class_of_tone, colour_of};
use crate::app::Action;
use crate::player::Control;
use crate::tr;

/// Below this, text is too small to read and the pane scrolls instead.
const SMALLEST_SCALE: f32 = 0.62;

#[function_component]
pub fn GraphView(scene: &Scene) -> Html {
    let (scroller, player, l) = (use_node_ref(), &scene.player, scene.language);
    let (width, height) = use_size(&scroller);
    let graph = use_memo(
        (player.reel.clone(), player.position, l, width),
        |(reel, position, language, width)| {
            let mut graph = Graph::at(reel, *position, *language, *width);
            // An element that moves in the document starts its animation again, so the order must not change.
            graph.cards.sort_by(|a, b| a.id.cmp(&b.id));
            graph
        },
    );
    let scale = (width / graph.width)
        .min((height / graph.height).max(0.78))
        .clamp(SMALLEST_SCALE, 1.0);
    let (focus, drawn_width) = (player.subject(), (graph.width * scale).floor().max(width));
    let band = graph
        .cards
        .iter()
        .find(|card| card.uid.is_some() && card.uid == focus)
        .map(|card| (card.at.y * scale, card.at.height * scale));
    {
        let scroller = scroller.clone();
        use_effect_with(band, move |band| {
            band.iter().for_each(|(top, height)| {
                reveal(
                    &scroller,
                    f64::from(top - 12.0),
                    f64::from(top + height + 12.0),
                )
            })
        });
    }
    let placement = format!(
        "translate({} 0) scale({scale})",
        ((drawn_width - graph.width * scale) / 2.0).round()
    );
    html! {
        <>
            <div class="graph" ref={scroller} tabindex="0" role="group" aria-label={tr!(l, "Ownership graph", "所有权关系图")}>
                if graph.cards.is_empty() {
                    <p class="placeholder">{ tr!(l, "Objects appear here as they are created.", "对象创建后会出现在这里。") }</p>
                } else if width > 0.0 {
                    <svg width={drawn_width.to_string()} height={(graph.height * scale).floor().max(height).to_string()}>
                        <g class="canvas" transform={placement}>
                            <g>{ for graph.edges.iter().map(edge) }</g>
                            <g>{ for graph.cards.iter().map(|it| card(scene, it, it.uid.is_some() && it.uid == focus)) }</g>
                        </g>
                    </svg>
                }
            </div>
            { legend(scene, &graph) }
        </>
    }
}

fn class_of(tie: Tie) -> &'static str {
    match tie {
        Tie::Owns => "edge owns",
        Tie::Blocks => "edge blocks",
        Tie::Dangles => "edge dangles",
        Tie::Uses => "edge uses",
    }
}

fn edge(edge: &Edge) -> Html {
    html! { <path key={edge.id.clone()} class={class_of(edge.tie)} d={edge.path.clone()} /> }
}

/// Only of the lines that are on screen.
fn legend(scene: &Scene, graph: &Graph) -> Html {
    let l = scene.language;
    let meanings = [
        (Tie::Owns, tr!(l, "owns", "拥有")),
        (Tie::Blocks, tr!(l, "blocks its owner", "阻塞所有者删除")),
        (Tie::Dangles, tr!(l, "owner is gone", "所有者已不存在")),
        (Tie::Uses, tr!(l, "uses", "使用")),
    ];
    let used = meanings
        .into_iter()
        .filter(|(tie, _)| graph.edges.iter().any(|edge| edge.tie == *tie));
    let item = |(tie, meaning)| html! { <li><svg width="20" height="8" aria-hidden="true"><path class={class_of(tie)} d="M0 4H20" /></svg>{ meaning }</li> };
    html! { <ul class="legend">{ for used.map(item) }</ul> }
}

fn card(scene: &Scene, card: &Card, has_focus: bool) -> Html {
    let tone = class_of_tone(card.tone);
    let label = |Label {
                     x,
                     y,
                     text: content,
                     role,
                 }: &Label| match role {
        Role::Caption => text("caption", *x, *y, content),
        Role::Name => text("name", *x, *y, content),
        Role::Badge => text("badge", *x, *y, content),
        Role::Finalizer => text("finalizer", *x, *y, content),
    };
    let (select, act) = (Control::Select(card.uid.clone()), scene.act.clone());
    let onclick = scene.on_click(select.clone());
    let onkeydown = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            act.emit(Action::Control(select.clone()));
        }
    };
    let class = classes!(
        "card",
        tone,
        card.is_chip.then_some("chip"),
        has_focus.then_some("focus"),
        card.keeper.map(colour_of)
    );
    let (width, height) = (card.at.width, card.at.height);
    html! {
        <g key={&*card.id} {class} data-kind={card.kind.to_string()} transform={format!("translate({} {})", card.at.x.round(), card.at.y.round())}
            role="button" tabindex="0" aria-description={card.title.clone()} {onclick} {onkeydown}>
            { rectangle("halo", -3.0, -3.0, width + 6.0, height + 6.0, 10.0) }
            { rectangle("body", 0.0, 0.0, width, height, 7.0) }
            { for card.labels.iter().map(label) }
        </g>
    }
}
