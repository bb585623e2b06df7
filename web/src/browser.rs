//! What the app needs of JavaScript.

use std::cell::RefCell;

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::Shared;

#[wasm_bindgen]
extern "C" {
    /// See `web/js/runtime.ts`.
    pub type Host;

    /// The address of a file of the site.
    #[wasm_bindgen(method)]
    pub fn locate(this: &Host, path: &str) -> String;

    #[wasm_bindgen(method, catch, js_name = createEditor)]
    pub async fn create_editor(
        this: &Host,
        parent: &Element,
        on_change: &JsValue,
    ) -> Result<JsValue, JsValue>;

    /// `news` is `ready`, `step`, `ended`, `error`, `ran`, `outgrown` or `crashed`.
    #[wasm_bindgen(method)]
    pub fn report(this: &Host, news: &str, position: usize, length: usize, text: &str);

    /// Only the page's host has this and the next two.
    #[wasm_bindgen(method)]
    pub fn save(this: &Host, name: &str, text: &str);

    #[wasm_bindgen(method, catch, js_name = savePng)]
    pub async fn save_png(this: &Host, name: &str, svg: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub async fn copy(this: &Host, text: &str) -> Result<JsValue, JsValue>;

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

thread_local! {
    static WITNESS: RefCell<Option<Shared<Host>>> = const { RefCell::new(None) };
}

pub fn report_panics_to(host: Shared<Host>) {
    WITNESS.set(Some(host));
    yew::set_custom_panic_hook(Box::new(|panic| {
        WITNESS.with_borrow(|host| {
            host.iter()
                .for_each(|host| host.report("crashed", 0, 0, &panic.to_string()))
        });
    }));
}

fn prefers(query: &str) -> bool {
    window()
        .match_media(query)
        .ok()
        .flatten()
        .is_some_and(|list| list.matches())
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
