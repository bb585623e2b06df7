//! The element without its editor and terminal, which is all that most readers of an article download.

use kubereel_web::{Host, Mounted};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

#[wasm_bindgen]
pub fn mount(root: Element, host: Host) -> Mounted {
    kubereel_web::mount_viewer(root, host)
}
