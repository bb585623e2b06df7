//! The sequence diagram. Only the rows in view exist in the document.

use kubereel::internals::shape::px;
use std::cmp::Ordering;

use kubereel::internals::sequence::{HEADER_HEIGHT, Lane, Sequence};
use web_sys::Element;
use yew::prelude::*;

use super::shapes::{draw, draw_all, length, pressable};
use super::size::{reveal, scale_for, use_size};
use super::{Scene, colour_of, legend};
use crate::app::DeskAction;
use crate::player::Control;
use crate::tr;

/// Browsers cap an element's height, so a long run scrolls within this many rows either side of the present page of them.
const PAGE: usize = 2000;
const OVERSCAN: f64 = 300.0;
/// A pane with more than this for each lane, and for five at least, enlarges the picture.
const NATURAL_LANE_WIDTH: f32 = 112.0;

#[function_component]
pub fn SequenceView(scene: &Scene) -> Html {
    let scroller = use_node_ref();
    let scrolled = use_state_eq(|| 0.0);
    let (pane_width, pane_height) = use_size(&scroller);
    let scale = scale_for(
        pane_width,
        NATURAL_LANE_WIDTH * scene.player.reel.lanes.len().max(5) as f32,
    );
    let (width, height) = ((pane_width / scale).floor(), pane_height / scale);
    let inputs = (scene.player.reel.clone(), scene.language, width);
    let sequence = use_memo(inputs.clone(), |(reel, language, width)| {
        Sequence::new(reel.0.clone(), *language, *width)
    });

    let position = scene.player.position;
    let page = position / PAGE * PAGE;
    let origin = sequence.top_of(page.saturating_sub(PAGE));
    let end = sequence.top_of(page + 2 * PAGE);
    {
        let scroller = scroller.clone();
        let top = sequence.top_of(position) - origin;
        let bottom = sequence.top_of(position + 1) - origin;
        let ahead = f64::from(HEADER_HEIGHT + (height * 0.22).min(130.0));
        use_effect_with((inputs, position, height), move |_| {
            let scale = f64::from(scale);
            reveal(
                &scroller,
                ((top - 44.0)
                    .max(bottom + f64::from(HEADER_HEIGHT - height))
                    .min(top))
                    * scale,
                (bottom + ahead) * scale,
            )
        });
    }
    let onscroll = {
        let scrolled = scrolled.clone();
        move |event: Event| {
            let top = f64::from(event.target_unchecked_into::<Element>().scroll_top());
            scrolled.set((top / 100.0).floor() * 100.0);
        }
    };

    let top_in_view = origin + *scrolled / f64::from(scale);
    let in_view = sequence.rows_between(
        top_in_view - OVERSCAN,
        top_in_view + f64::from(height) + OVERSCAN,
    );
    let total = ((end - origin) as f32 + 16.0).max(height - HEADER_HEIGHT);
    let speaker = scene.player.reel.entry(scene.player.message()).actor;
    let label = tr!(scene.language, "Sequence diagram", "时序图");
    let sheet = |class: &'static str, height: f32, content: Html| {
        let [drawn_width, drawn_height] =
            [sequence.width, height].map(|it| length((it * scale).floor()));
        html! { <svg {class} width={drawn_width} height={drawn_height} viewBox={format!("0 0 {} {}", px(sequence.width), px(height))}>{ content }</svg> }
    };
    let lanes = html! {
        <>
            { draw(&sequence.header_lifelines()) }
            { for sequence.lanes.iter().map(|it| lane(scene, it, it.actor == speaker)) }
        </>
    };
    let rows = html! {
        <>
            { draw(&sequence.lifelines(0.0, total)) }
            <g>{ for in_view.map(|at| row(scene, &sequence, at, origin)) }</g>
        </>
    };
    html! {
        <>
            <div class="sequence" ref={scroller} {onscroll} tabindex="0" role="group" aria-label={label}>
                if width > 0.0 {
                    { sheet("lanes", HEADER_HEIGHT, lanes) }
                    { sheet("rows", total, rows) }
                }
            </div>
            if width > 0.0 { { legend::view(&sequence.legend()) } }
        </>
    }
}

fn lane(scene: &Scene, lane: &Lane, is_speaking: bool) -> Html {
    let (actor, explains) = (lane.actor, scene.arrangement.is_page());
    let explain = scene
        .act
        .reform(move |()| DeskAction::ExplainActor(actor).into());
    let (onclick, onkeydown) = pressable(explain);
    html! {
        <g
            class={classes!("lane", colour_of(actor), is_speaking.then_some("speaking"))}
            role={explains.then_some("button")}
            tabindex={explains.then_some("0")}
            {onclick}
            {onkeydown}
        >
            { draw_all(&lane.head(is_speaking)) }
        </g>
    }
}

fn row(scene: &Scene, sequence: &Sequence, position: usize, origin: f64) -> Html {
    let row = sequence.row(position);
    let time = match position.cmp(&scene.player.position) {
        Ordering::Less => "past",
        Ordering::Equal => "current",
        Ordering::Greater => "future",
    };
    html! {
        <g
            key={position}
            class={classes!("row", time, colour_of(row.actor))}
            aria-hidden={(time == "future").then_some("true")}
            transform={format!("translate(0 {})", px((row.top - origin) as f32))}
            onclick={scene.on_click(Control::To(position))}
        >
            { draw(&row.band) }
            <g class="figure">{ draw_all(&row.shapes) }</g>
        </g>
    }
}
