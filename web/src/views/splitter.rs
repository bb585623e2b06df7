//! The gap between two panes, which sets the size of the one before it.

use gloo::utils::document_element;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::preferences::Preference;

const KEY_STEP: i32 = 4;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The style sheet reads `--NAME-size`.
    pub name: &'static str,
    pub label: String,
    /// In percent of what the panes share.
    pub usual: i32,
    /// The panes stand one above the other.
    #[prop_or_default]
    pub is_horizontal: bool,
}

fn percent_at(event: &PointerEvent, is_horizontal: bool) -> Option<i32> {
    let splitter: Element = event
        .target_dyn_into()
        .filter(|it: &Element| it.has_pointer_capture(event.pointer_id()))?;
    let pane = splitter
        .previous_element_sibling()?
        .get_bounding_client_rect();
    let all = splitter.parent_element()?.get_bounding_client_rect();
    let share = if is_horizontal {
        (f64::from(event.client_y()) - pane.top()) / all.height()
    } else {
        (f64::from(event.client_x()) - pane.left()) / all.width()
    };
    Some((share * 100.0) as i32)
}

#[function_component]
pub fn Splitter(props: &Props) -> Html {
    let &Props {
        name,
        usual,
        is_horizontal,
        ..
    } = props;
    let size = use_state_eq(|| {
        Preference::Size(name)
            .get()
            .and_then(|it| it.parse().ok())
            .unwrap_or(usual)
    });
    use_effect_with(*size, move |size| {
        let style = document_element().unchecked_into::<HtmlElement>().style();
        let _ = style.set_property(&format!("--{name}-size"), &format!("{size}%"));
    });
    let resize = {
        let size = size.clone();
        Callback::from(move |percent: i32| {
            let percent = percent.clamp(15, 80);
            Preference::Size(name).set(&percent.to_string());
            size.set(percent);
        })
    };
    let now = *size;
    let onkeydown = {
        let resize = resize.clone();
        move |event: KeyboardEvent| match event.key().as_str() {
            "ArrowLeft" | "ArrowUp" => resize.emit(now - KEY_STEP),
            "ArrowRight" | "ArrowDown" => resize.emit(now + KEY_STEP),
            _ => {}
        }
    };
    let onpointermove = {
        let resize = resize.clone();
        move |event: PointerEvent| {
            if let Some(percent) = percent_at(&event, is_horizontal) {
                resize.emit(percent);
            }
        }
    };
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event
            .target_unchecked_into::<Element>()
            .set_pointer_capture(event.pointer_id());
    };
    html! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label={props.label.clone()}
            aria-orientation={if is_horizontal { "horizontal" } else { "vertical" }}
            aria-valuenow={now.to_string()}
            ondblclick={resize.reform(move |_| usual)}
            {onkeydown}
            {onpointermove}
            {onpointerdown}
        />
    }
}
