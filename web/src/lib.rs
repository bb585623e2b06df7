//! The kubereel page and the `<kube-reel>` element: one component, in two arrangements.

mod app;
mod browser;
mod draft;
mod headless;
mod lessons;
mod player;
mod views;
mod workbench;

use std::rc::Rc;

use app::{App, Arrangement, Settings};
use browser::Host;
use kubereel::Language;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;
use yew::AppHandle;

/// The first text in English, the second in Chinese.
macro_rules! tr {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        if $language == kubereel::Language::Chinese { format!($chinese) } else { format!($english) }
    };
}

pub(crate) use tr;

/// Lets a large value be a property: two are equal only if they are the same one.
pub struct Shared<T>(Rc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

#[wasm_bindgen]
pub struct Mounted(AppHandle<App>);

#[wasm_bindgen]
impl Mounted {
    pub fn destroy(self) {
        self.0.destroy();
    }
}

fn mount(root: Element, host: Host, arrangement: Arrangement, lesson: String, language: &str) -> Mounted {
    let language = Language::from_tag(language).unwrap_or_default();
    let settings = Settings { host: Shared(Rc::new(host)), arrangement, lesson, language };
    Mounted(yew::Renderer::<App>::with_root_and_props(root, settings).render())
}

#[wasm_bindgen(js_name = mountPage)]
pub fn mount_page(root: Element, host: Host) -> Mounted {
    let language = browser::parameter("lang").or_else(|| gloo::utils::window().navigator().language());
    mount(root, host, Arrangement::Page, lessons::in_address(), &language.unwrap_or_default())
}

#[wasm_bindgen(js_name = mountElement)]
pub fn mount_element(root: Element, host: Host, lesson: String, language: &str) -> Mounted {
    mount(root, host, Arrangement::Embedded, lesson, language)
}
