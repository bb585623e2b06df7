//! The player as the element. It is a module of its own, so that an article does not download the page's other panes.

use kubereel_web::{Host, Mounted};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

#[wasm_bindgen]
pub fn mount(root: Element, host: Host) -> Mounted {
    kubereel_web::mount_element(root, host)
}
