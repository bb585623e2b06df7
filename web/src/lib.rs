//! The kubereel page and the `<kube-reel>` element.

use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;
use yew::prelude::*;

#[function_component]
fn App() -> Html {
    html! { <h1>{ "kubereel" }</h1> }
}

/// Renders the app into `root`.
#[wasm_bindgen]
pub fn mount(root: Element) {
    yew::Renderer::<App>::with_root(root).render();
}
