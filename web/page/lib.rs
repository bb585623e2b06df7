//! The player as the full page.

use kubereel_web::{Host, Mounted};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

#[wasm_bindgen]
pub fn mount(root: Element, host: Host) -> Mounted {
    kubereel_web::mount_page(root, host)
}
