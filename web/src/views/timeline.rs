//! The timeline. Its picture is drawn once, and only the playhead moves.

use kubereel::internals::shape::px;
use kubereel::internals::timeline::Timeline;
use web_sys::Element;
use yew::prelude::*;

use super::shapes::{draw, draw_all, length};
use super::size::{scale_for, use_size};
use super::{Scene, legend};
use crate::player::Control;
use crate::{Shared, tr};

/// A wider pane enlarges the picture.
const NATURAL_WIDTH: f32 = 720.0;

#[derive(Properties, PartialEq)]
struct Props {
    timeline: Shared<Timeline>,
}

#[function_component]
fn Picture(props: &Props) -> Html {
    draw_all(&props.timeline.shapes)
}

#[function_component]
pub fn TimelineView(scene: &Scene) -> Html {
    let (player, l) = (&scene.player, scene.language);
    let (scroller, picture) = (use_node_ref(), use_node_ref());
    let (width, height) = use_size(&scroller);
    let scale = scale_for(width, NATURAL_WIDTH);
    let timeline = use_memo(
        (player.reel.clone(), l, width, height),
        |(reel, language, ..)| Timeline::new(reel, *language, width / scale, height / scale),
    );
    let scrub = {
        let (scene, timeline, picture) = (scene.clone(), timeline.clone(), picture.clone());
        Callback::from(move |event: PointerEvent| {
            if let Some(picture) = picture.cast::<Element>().filter(|_| event.buttons() == 1) {
                let at = picture.get_bounding_client_rect();
                let share = (f64::from(event.client_x()) - at.left()) / at.width();
                let position =
                    timeline.position_at(&scene.player.reel, share as f32 * timeline.width);
                scene.control(Control::To(position));
            }
        })
    };
    let x = timeline.x_at(&player.reel, player.position);
    html! {
        <>
            <div class="timeline" ref={scroller} tabindex="0" role="group" aria-label={tr!(l, "Timeline", "时间线")}>
                if width > 0.0 {
                    <svg
                        ref={picture}
                        width={length(width)}
                        height={length((timeline.height * scale).floor())}
                        viewBox={format!("0 0 {} {}", px(timeline.width), px(timeline.height))}
                        onpointerdown={&scrub}
                        onpointermove={scrub}
                    >
                        { player.selected.as_ref().and_then(|uid| timeline.highlight(&player.reel, uid)).as_ref().map(draw) }
                        <Picture timeline={Shared(timeline.clone())} />
                        <g class={classes!("playhead", timeline.is_at_the_end(x).then_some("ended"))} transform={format!("translate({} 0)", px(x))}>
                            { draw_all(&timeline.playhead()) }
                        </g>
                    </svg>
                }
            </div>
            { legend::view(&timeline.legend) }
        </>
    }
}
