//! The reader's zoom, search and unfolding.

use kubereel::Language;
use kubereel::internals::graph::Lens;
use kubereel::internals::shape::within;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::tr;

const ZOOM_STEP: f32 = 1.25;

#[derive(Clone, PartialEq)]
pub struct Looking {
    pub lens: Lens,
    /// 1 is the size at which the graph fits its pane.
    pub zoom: f32,
}

impl Default for Looking {
    fn default() -> Self {
        Self {
            lens: Lens::default(),
            zoom: 1.0,
        }
    }
}

pub fn change(looking: &UseStateHandle<Looking>, change: &dyn Fn(&mut Looking)) {
    let mut changed = (**looking).clone();
    change(&mut changed);
    changed.zoom = within(changed.zoom, 0.25, 3.0);
    looking.set(changed);
}

/// A pinch on a touchpad comes as the wheel with Ctrl.
pub fn pinch(looking: &UseStateHandle<Looking>) -> Callback<WheelEvent> {
    let looking = looking.clone();
    Callback::from(move |event: WheelEvent| {
        if event.ctrl_key() {
            event.prevent_default();
            change(&looking, &|it| {
                it.zoom *= 1.0 - within(event.delta_y() as f32, -20.0, 20.0) / 100.0
            });
        }
    })
}

/// Keeps the middle of the pane where it is while the zoom changes.
#[hook]
pub fn use_steady_centre(scroller: &NodeRef, zoom: f32) {
    let (scroller, last) = (scroller.clone(), use_mut_ref(|| zoom));
    use_effect_with(zoom, move |zoom| {
        let growth = f64::from(zoom / last.replace(*zoom)) - 1.0;
        if let Some(pane) = scroller.cast::<Element>().filter(|_| growth != 0.0) {
            let across = pane.scroll_left() + pane.client_width() / 2;
            let down = pane.scroll_top() + pane.client_height() / 2;
            pane.scroll_by_with_x_and_y(f64::from(across) * growth, f64::from(down) * growth);
        }
    });
}

pub fn view(looking: &UseStateHandle<Looking>, is_crowded: bool, l: Language) -> Html {
    let zoom = |sign: &'static str, label: String, factor: f32| {
        let looking = looking.clone();
        let onclick = Callback::from(move |_| change(&looking, &|it| it.zoom *= factor));
        html! { <button type="button" class="tab" aria-label={label.clone()} title={label} {onclick}>{ sign }</button> }
    };
    let oninput = {
        let looking = looking.clone();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            change(&looking, &|it| it.lens.search = text.clone());
        }
    };
    let find = tr!(l, "Find an object", "查找对象");
    html! {
        <div class="graph-tools">
            if is_crowded || !looking.lens.search.is_empty() {
                <input type="search" aria-label={find.clone()} placeholder={find} {oninput} />
            }
            if (looking.zoom - 1.0).abs() > 0.01 {
                { zoom("↺", tr!(l, "Fit the pane", "适应窗格"), 1.0 / looking.zoom) }
            }
            { zoom("−", tr!(l, "Zoom out", "缩小"), 1.0 / ZOOM_STEP) }
            { zoom("+", tr!(l, "Zoom in", "放大"), ZOOM_STEP) }
        </div>
    }
}
