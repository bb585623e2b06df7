//! Any view's shapes as SVG elements. The style sheet paints them by their classes.

use kubereel::internals::shape::{Form, Shape, px};
use yew::prelude::*;

pub fn length(pixels: f32) -> String {
    px(pixels).to_string()
}

pub fn draw_all(shapes: &[Shape]) -> Html {
    shapes.iter().map(draw).collect()
}

pub fn draw(shape: &Shape) -> Html {
    let class = shape.class;
    match &shape.form {
        Form::Rectangle { at, radius } => html! {
            <rect
                {class}
                x={length(at.x)}
                y={length(at.y)}
                width={length(at.width.max(0.0))}
                height={length(at.height)}
                rx={length(*radius)}
            />
        },
        Form::Path(path) => html! { <path {class} d={path.clone()} /> },
        Form::Dot(path) => html! { <path {class} d={path.clone()} pathLength="1" /> },
        Form::Text { text, .. } if text.is_empty() => Html::default(),
        Form::Text { x, y, text, .. } => html! {
            <text {class} x={length(*x)} y={length(*y)}>{ text }</text>
        },
        Form::Group(shapes) => html! { <g {class}>{ draw_all(shapes) }</g> },
    }
}

/// SVG has no buttons, so a group that acts as one needs both of these.
pub fn pressable(on_press: Callback<()>) -> (Callback<MouseEvent>, Callback<KeyboardEvent>) {
    let onclick = on_press.reform(|_| ());
    let onkeydown = Callback::from(move |event: KeyboardEvent| {
        if event.key() == "Enter" || event.key() == " " && !super::keys::is_pointing() {
            event.prevent_default();
            on_press.emit(());
        }
    });
    (onclick, onkeydown)
}
