//! Cards and edges. They keep their keys, so the style sheet can make them glide.

use kubereel::internals::graph::{Card, Edge, Graph};
use kubereel::internals::palette::revision_class;
use kubereel::internals::shape::{Form, px};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::tools::{Looking, change};
use crate::player::Control;
use crate::views::shapes::{draw, draw_all, pressable};
use crate::views::{Scene, class_of_tone, colour_of};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = CSS, js_name = supports)]
    fn css_supports(condition: &str) -> bool;
}

/// `position` is the one that the graph shows.
pub fn view(
    scene: &Scene,
    graph: &Graph,
    position: usize,
    looking: &UseStateHandle<Looking>,
) -> Html {
    let (reel, focus) = (&scene.player.reel, scene.player.subject());
    let paths_glide = css_supports("d: path('M0 0')");
    let card = |card: &Card| {
        let has_focus = card.uid.is_some() && card.uid == focus;
        self::card(card, has_focus, on_press(scene, card, looking))
    };
    let effect = |card: &Card| {
        let tag = card.effect(reel, position, scene.language)?;
        let speaker = colour_of(reel.speaker(reel.messages[position]));
        Some(
            html! { <g key={position} class={speaker} transform={corner_of(card)}>{ draw(&tag) }</g> },
        )
    };
    html! {
        <>
            <g class={classes!((!paths_glide).then_some("fading"))}>
                { for graph.edges.iter().map(|it| edge(it, paths_glide)) }
            </g>
            <g>{ for graph.cards.iter().map(card) }</g>
            <g>{ for graph.cards.iter().find_map(effect) }</g>
        </>
    }
}

fn on_press(scene: &Scene, card: &Card, looking: &UseStateHandle<Looking>) -> Callback<()> {
    let (act, looking, fold, uid) = (
        scene.act.clone(),
        looking.clone(),
        card.fold.clone(),
        card.uid.clone(),
    );
    Callback::from(move |()| match &fold {
        Some(fold) => change(&looking, &|it| it.lens.unfolded.push(fold.clone())),
        None => act.emit(Control::Select(uid.clone()).into()),
    })
}

/// Safari cannot animate a path. There an edge that moves is a new element, which fades in as its cards arrive.
fn edge(edge: &Edge, paths_glide: bool) -> Html {
    let key = match &edge.shape.form {
        Form::Path(path) if !paths_glide => format!("{} {path}", edge.id),
        _ => edge.id.clone(),
    };
    html! { <g {key} class={edge.revision.map(revision_class)}>{ draw_all(&edge.shapes()) }</g> }
}

fn corner_of(card: &Card) -> String {
    let (x, y) = card.corner();
    format!("translate({} {})", px(x), px(y))
}

fn card(card: &Card, has_focus: bool, on_press: Callback<()>) -> Html {
    let (onclick, onkeydown) = pressable(on_press);
    let class = classes!(
        "card",
        class_of_tone(card.tone),
        card.fold.as_ref().map(|_| "fold"),
        has_focus.then_some("focus"),
        card.is_found.then_some("found"),
        card.keeper.map(colour_of),
        card.revision.map(revision_class)
    );
    html! {
        <g
            key={&*card.id}
            {class}
            data-kind={card.kind.to_string()}
            transform={corner_of(card)}
            role="button"
            tabindex="0"
            aria-description={card.title.clone()}
            {onclick}
            {onkeydown}
        >
            { draw(&card.halo()) }
            { draw_all(&card.shapes) }
        </g>
    }
}
