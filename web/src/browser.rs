//! What the app needs of JavaScript and of the address bar.

use gloo::utils::{history, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Url};

#[wasm_bindgen]
extern "C" {
    /// See `web/js/runtime.ts`.
    pub type Host;

    /// The address of a file of the site.
    #[wasm_bindgen(method)]
    pub fn locate(this: &Host, path: &str) -> String;

    #[wasm_bindgen(method, catch, js_name = createEditor)]
    pub async fn create_editor(this: &Host, parent: &Element, on_change: &JsValue) -> Result<JsValue, JsValue>;

    /// See `web/js/editor.ts`.
    pub type Editor;

    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, id: &str, text: &str, language: &str, label: &str);

    #[wasm_bindgen(method)]
    pub fn mark(this: &Editor, line: usize, column: usize, message: &str);

    #[wasm_bindgen(method, js_name = clearMarks)]
    pub fn clear_marks(this: &Editor);

    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, line: usize);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);
}

fn address() -> Option<Url> {
    Url::new(&window().location().href().ok()?).ok()
}

pub fn parameter(name: &str) -> Option<String> {
    address()?.search_params().get(name).filter(|value| !value.is_empty())
}

pub enum Back {
    /// The Back button undoes the change.
    Undoes,
    Skips,
}

pub fn set_parameter(name: &str, value: &str, back: Back) {
    let Some(address) = address() else { return };
    address.search_params().set(name, value);
    // A sandboxed frame may not touch the history, and the app works without it.
    let _ = match back {
        Back::Undoes => history().push_state_with_url(&JsValue::NULL, "", Some(&address.href())),
        Back::Skips => history().replace_state_with_url(&JsValue::NULL, "", Some(&address.href())),
    };
}

fn prefers(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn prefers_dark() -> bool {
    prefers("(prefers-color-scheme: dark)")
}

pub fn prefers_stillness() -> bool {
    prefers("(prefers-reduced-motion: reduce)")
}

pub fn milliseconds() -> f64 {
    web_sys::js_sys::Date::now()
}
