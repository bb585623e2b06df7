//! The ownership graph in its pane: how large it is, which part is in view, and which moment it shows.

mod cards;
mod tools;

use gloo::timers::callback::Timeout;
use kubereel::internals::graph::{self, Extent, Graph};
use kubereel::internals::shape::{px, within};
use kubereel::internals::{Decimal, Sort, What};
use tools::{Looking, use_steady_centre};
use web_sys::Element;
use yew::prelude::*;

use super::shapes::length;
use super::size::{reveal_area, use_size};
use super::{Scene, legend};
use crate::player::Player;
use crate::{browser, tr};

const LARGEST_SCALE: f32 = 1.6;
/// As long as the dot in `sequence.css` takes to arrive.
const TRAVEL_MILLISECONDS: u32 = 500;
/// Kept in view around the card in focus.
const SURROUNDINGS: f32 = 28.0;

/// The player's position, but a request that has just set out shows its effect only once it has arrived.
#[hook]
fn use_arrived_position(player: &Player) -> usize {
    let (arrived, redraw) = (use_mut_ref(|| player.position), use_force_update());
    let message = player.message();
    let travels = player.position == *arrived.borrow() + 1
        && matches!(player.reel.entry(message).what, What::Request(_))
        && player.speed <= 1.0
        && !browser::prefers_stillness();
    if !travels {
        *arrived.borrow_mut() = player.position;
    }
    let shown = *arrived.borrow();
    use_effect_with(travels.then_some(player.position), move |travelling| {
        let timer = travelling.map(|position| {
            Timeout::new(TRAVEL_MILLISECONDS, move || {
                *arrived.borrow_mut() = position;
                redraw.force_update();
            })
        });
        move || drop(timer)
    });
    shown
}

#[function_component]
pub fn GraphView(scene: &Scene) -> Html {
    let (player, l) = (&scene.player, scene.language);
    let scroller = use_node_ref();
    let (width, height) = use_size(&scroller);
    let looking = use_state(Looking::default);
    let position = use_arrived_position(player);

    let extent = use_memo(
        (player.reel.clone(), l, width),
        |(reel, language, width)| Extent::of(reel, *language, *width),
    );
    let room = (width / looking.zoom.min(1.0)).floor();
    let mut lens = looking.lens.clone();
    lens.selected = player.selected.clone();
    let graph = use_memo(
        (player.reel.clone(), position, l, room, lens),
        |(reel, position, language, room, lens)| {
            let mut graph = Graph::through(lens, reel, *position, *language, extent.style, *room);
            // An element that moves in the document starts its animation again, so the order must not change.
            graph.cards.order_by(|a, b| a.id.cmp(&b.id));
            graph
        },
    );

    let (widest, tallest) = (
        extent.width.max(graph.used_width),
        extent.height.max(graph.height),
    );
    let scale = looking.zoom * within((width / widest).min(height / tallest), 1.0, LARGEST_SCALE);
    let drawn_width = (graph.used_width * scale).floor().max(width);
    let drawn_height = (graph.height * scale).floor().max(height);
    let left = ((drawn_width - graph.width * scale) / 2.0).round();
    let top = ((height - tallest * scale) / 2.0).max(0.0).round();
    let focus = player.subject();
    {
        let found = graph
            .cards
            .iter()
            .filter(|card| card.is_found)
            .min_by_key(|card| card.at.y as i32);
        let focused = found.or(graph
            .cards
            .iter()
            .find(|card| card.uid.is_some() && card.uid == focus));
        let (scroller, area) = (scroller.clone(), focused.map(|card| card.at));
        // Unfolding moves cards, and must not take the reader away from what they have unfolded.
        let target = focused.map(|card| card.id.clone());
        use_effect_with((target, position, width, height), move |_| {
            if let Some(at) = area {
                let across = (
                    left + at.x * scale - SURROUNDINGS,
                    left + (at.x + at.width) * scale + SURROUNDINGS,
                );
                let down = (
                    top + at.y * scale - SURROUNDINGS,
                    top + (at.y + at.height) * scale + SURROUNDINGS,
                );
                reveal_area(&scroller, across, down);
            }
        });
    }
    use_steady_centre(&scroller, looking.zoom);
    let pan = {
        let scroller = scroller.clone();
        move |event: PointerEvent| {
            let is_dragging = event.buttons() == 1 && event.pointer_type() == "mouse";
            if let Some(scroller) = scroller.cast::<Element>().filter(|_| is_dragging) {
                scroller.scroll_by_with_x_and_y(
                    -f64::from(event.movement_x()),
                    -f64::from(event.movement_y()),
                );
            }
        }
    };
    let label = tr!(l, "Ownership graph", "所有权关系图");
    html! {
        <>
            <div class="graph" ref={scroller} tabindex="0" role="group" aria-label={label} onpointermove={pan} onwheel={tools::pinch(&looking)}>
                if graph.cards.is_empty() && looking.lens.is_searching() {
                    <p class="placeholder">{ tr!(l, "Nothing has that name, kind or state now.", "此刻没有名称、类型或状态与之相符的对象。") }</p>
                } else if graph.cards.is_empty() {
                    <p class="placeholder">{ tr!(l, "Objects appear here as they are created.", "对象创建后会出现在这里。") }</p>
                } else if width > 0.0 {
                    <svg width={length(drawn_width)} height={length(drawn_height)}>
                        <g class="canvas" transform={format!("translate({} {}) scale({})", px(left), px(top), Decimal(scale.into(), 3))}>
                            { cards::view(scene, &graph, position, &looking) }
                        </g>
                    </svg>
                }
            </div>
            <div class="graph-foot">
                { legend::view(&graph::legend(std::slice::from_ref(&graph), l)) }
                { tools::view(&looking, graph.is_crowded, l) }
            </div>
        </>
    }
}
