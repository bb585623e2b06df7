//! What the app needs of JavaScript.

use std::cell::RefCell;

use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use web_sys::js_sys::{Date, Math};

use crate::Shared;

#[wasm_bindgen]
extern "C" {
    /// See `web/js/runtime.ts`.
    pub type Host;

    /// The address of a file of the site.
    #[wasm_bindgen(method)]
    pub fn locate(this: &Host, path: &str) -> String;

    /// The address of a lesson's runs, if the site's build has played it ahead.
    #[wasm_bindgen(method, js_name = locateReel)]
    pub fn locate_reel(this: &Host, lesson: &str) -> Option<String>;

    #[wasm_bindgen(method, catch, js_name = createEditor)]
    pub async fn create_editor(
        this: &Host,
        parent: &Element,
        on_change: &JsValue,
    ) -> Result<JsValue, JsValue>;

    /// An engine that is fetched when it is first asked. `on_reply` gets each reply, or else what went wrong.
    #[wasm_bindgen(method, js_name = createEngine)]
    pub fn create_engine(this: &Host, on_reply: &JsValue) -> Engine;

    /// `news` is `ready`, `step`, `ended`, `error`, `ran`, `outgrown` or `crashed`.
    #[wasm_bindgen(method)]
    pub fn report(this: &Host, news: &str, position: usize, length: usize, text: &str);

    /// Only the page's host has this and the next three. It gives pairs of a path and bytes.
    #[wasm_bindgen(method, js_name = readFiles)]
    pub fn read_files(
        this: &Host,
        drop_or_field: &JsValue,
        most_bytes: usize,
    ) -> web_sys::js_sys::Promise;

    #[wasm_bindgen(method)]
    pub fn save(this: &Host, name: &str, text: &str);

    #[wasm_bindgen(method, catch, js_name = savePng)]
    pub async fn save_png(this: &Host, name: &str, svg: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch)]
    pub async fn copy(this: &Host, text: &str) -> Result<JsValue, JsValue>;

    /// See `web/js/engine.ts`.
    pub type Engine;

    #[wasm_bindgen(method)]
    pub fn ask(this: &Engine, ticket: u32, request: &[u8]);

    /// Ends whatever it is doing, and frees its memory.
    #[wasm_bindgen(method)]
    pub fn stop(this: &Engine);

    #[wasm_bindgen(method, js_name = prepareWhenIdle)]
    pub fn prepare_when_idle(this: &Engine);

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

    #[wasm_bindgen(method, js_name = goTo)]
    pub fn go_to(this: &Editor, line: usize);

    #[wasm_bindgen(method, js_name = forgetUndo)]
    pub fn forget_undo(this: &Editor);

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

/// The same query as in `web/css/compact.css`.
pub fn is_compact() -> bool {
    prefers("(width < 1100px), (height < 520px)")
}

pub fn prefers_stillness() -> bool {
    prefers("(prefers-reduced-motion: reduce)")
}

/// Microseconds since 1970, of which the last three digits are random, so that two tabs do not get the same.
pub fn stamp() -> i64 {
    (Date::now() * 1000.0 + Math::random() * 1000.0) as i64
}
