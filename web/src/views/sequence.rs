//! The sequence diagram. Only the rows in view exist in the document.

use kubereel::internals::sequence::{
    ARROW_Y, Figure, HEADER_HEIGHT, LINE_HEIGHT, Lane, Row, Sequence,
};
use web_sys::Element;
use yew::prelude::*;

use super::size::{reveal, use_size};
use super::{Scene, colour_of};
use crate::player::Control;
use crate::tr;

/// Browsers cap an element's height, so a long run scrolls within this many rows either side of the present page of them.
const PAGE: usize = 2000;
const OVERSCAN: f64 = 300.0;

#[function_component]
pub fn SequenceView(scene: &Scene) -> Html {
    let (scroller, scrolled) = (use_node_ref(), use_state_eq(|| 0.0));
    let ((width, height), position) = (use_size(&scroller), scene.player.position);
    let inputs = (scene.player.reel.clone(), scene.language, width);
    let sequence = use_memo(inputs.clone(), |(reel, language, width)| {
        Sequence::new(reel.0.clone(), *language, *width)
    });
    let page = position / PAGE * PAGE;
    let (origin, end) = (
        sequence.top_of(page.saturating_sub(PAGE)),
        sequence.top_of(page + 2 * PAGE),
    );
    {
        let (scroller, top, bottom) = (
            scroller.clone(),
            sequence.top_of(position) - origin,
            sequence.top_of(position + 1) - origin,
        );
        let ahead = f64::from(HEADER_HEIGHT + (height * 0.22).min(130.0));
        use_effect_with((inputs, position, height), move |_| {
            reveal(&scroller, top - 44.0, bottom + ahead)
        });
    }
    let onscroll = {
        let scrolled = scrolled.clone();
        move |event: Event| {
            scrolled.set(
                (f64::from(event.target_unchecked_into::<Element>().scroll_top()) / 100.0).floor()
                    * 100.0,
            )
        }
    };
    let in_view = sequence.rows_between(
        origin + *scrolled - OVERSCAN,
        origin + *scrolled + f64::from(height) + OVERSCAN,
    );
    let total = (end - origin + 16.0)
        .max(f64::from(height - HEADER_HEIGHT))
        .to_string();
    let lifeline = |lane: &Lane| html! { <path class="lifeline" d={format!("M{} 0V{total}", lane.x.round() + 0.5)} /> };
    let speaker = scene.player.reel.entry(scene.player.message()).actor;
    html! {
        <div class="sequence" ref={scroller} {onscroll} tabindex="0" role="group" aria-label={tr!(scene.language, "Sequence diagram", "时序图")}>
            if width > 0.0 {
                <svg class="lanes" width={sequence.width.to_string()} height={HEADER_HEIGHT.to_string()}>
                    { for sequence.lanes.iter().map(|it| lane(it, it.actor == speaker)) }
                </svg>
                <svg width={sequence.width.to_string()} height={total.clone()}>
                    <g>{ for sequence.lanes.iter().map(lifeline) }</g>
                    <g>{ for in_view.map(|at| row(scene, &sequence, at, origin)) }</g>
                </svg>
            }
        </div>
    }
}

fn lane(lane: &Lane, is_speaking: bool) -> Html {
    let height = 14.0 + 13.0 * lane.lines.len() as f32;
    let top = (HEADER_HEIGHT - height) / 2.0;
    html! {
        <g class={classes!("lane", colour_of(lane.actor), is_speaking.then_some("speaking"))}>
            <path class="lifeline" d={format!("M{} 24V{HEADER_HEIGHT}", lane.x.round() + 0.5)} />
            { rectangle("", lane.x - lane.width / 2.0, top, lane.width, height, 8.0) }
            { for lane.lines.iter().zip(0..).map(|(line, number)| text("", lane.x, top + 17.5 + 13.0 * number as f32, line)) }
        </g>
    }
}

pub(super) fn rectangle(
    class: &'static str,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    radius: f32,
) -> Html {
    let [x, y, width, height, rx] =
        [x, y, width.max(0.0), height, radius].map(|number| number.to_string());
    html! { <rect {class} {x} {y} {width} {height} {rx} /> }
}

pub(super) fn text(class: &'static str, x: f32, y: f32, content: &str) -> Html {
    html! { <text {class} x={x.to_string()} y={y.to_string()}>{ content }</text> }
}

fn row(scene: &Scene, sequence: &Sequence, position: usize, origin: f64) -> Html {
    let Row {
        top,
        height,
        actor,
        figure,
    } = sequence.row(position);
    let time = match position.cmp(&scene.player.position) {
        std::cmp::Ordering::Less => "past",
        std::cmp::Ordering::Equal => "current",
        std::cmp::Ordering::Greater => "future",
    };
    let number = text(
        "number",
        sequence.gutter - 6.0,
        ARROW_Y - 3.0,
        &(position + 1).to_string(),
    );
    let block = |class: Classes, lines: &[String]| {
        let line = |(line, number): (&String, u8)| {
            text("", 20.0, 26.0 + LINE_HEIGHT * f32::from(number), line)
        };
        html! { <g {class}>{ rectangle("", 8.0, 7.0, sequence.width - 16.0, height - 14.0, 7.0) }{ for lines.iter().zip(0..).map(line) }</g> }
    };
    let drawn = match figure {
        Figure::Command(lines) => block(classes!("command"), &lines),
        Figure::Output { lines, failed } => {
            block(classes!("output", failed.then_some("failed")), &lines)
        }
        Figure::Pill {
            x,
            width,
            text: label,
            plain,
        } => html! {
            <>
                { number }
                <g class={classes!("pill", plain.then_some("plain"))}>
                    { rectangle("", x, 9.0, width, 25.0, 12.5) }{ text("label", x + width / 2.0, 26.0, &label) }
                </g>
            </>
        },
        Figure::Arrow {
            from,
            to,
            dashed,
            failed,
            label,
            label_x,
        } => {
            let back = if to > from { -8.0 } else { 8.0 };
            let shaft = format!("M{from} {ARROW_Y}H{}", to + back);
            html! {
                <>
                    { number }
                    <g class={classes!("arrow", dashed.then_some("dashed"), failed.then_some("failed"))}>
                        <path class="shaft" d={shaft.clone()} />
                        <path class="head" d={format!("M{to} {ARROW_Y}l{back} -4.5v9z")} />
                        <path class="dot" d={shaft} pathLength="1" />
                        { text("label", label_x, ARROW_Y - 9.0, &label) }
                    </g>
                </>
            }
        }
    };
    html! {
        <g key={position} class={classes!("row", time, colour_of(actor))} aria-hidden={(time == "future").then_some("true")} transform={format!("translate(0 {})", top - origin)} onclick={scene.on_click(Control::To(position))}>
            { rectangle("band", 0.0, 0.0, sequence.width, height, 0.0) }
            <g class="figure">{ drawn }</g>
        </g>
    }
}
