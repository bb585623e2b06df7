//! The address bar: what it asks for, and the links that lead back to a moment.

use gloo::utils::{history, window};
use kubereel::Language;
use kubereel::internals::Level;
use wasm_bindgen::JsValue;
use web_sys::{Url, UrlSearchParams};

use crate::source::Source;

fn current() -> Option<Url> {
    Url::new(&window().location().href().ok()?).ok()
}

/// From the fragment, or else from the query.
pub fn parameter(name: &str) -> Option<String> {
    let address = current()?;
    let fragment = UrlSearchParams::new_with_str(address.hash().trim_start_matches('#')).ok()?;
    fragment
        .get(name)
        .or_else(|| address.search_params().get(name))
}

pub fn source() -> Source {
    let lesson = parameter("scenario")
        .filter(|name| !name.is_empty())
        .map(Source::Lesson);
    parameter("s")
        .map(Source::Link)
        .or(lesson)
        .unwrap_or(Source::Nothing)
}

/// The draft that this entry of the tab's history works on. It outlasts a reload, and is in no link.
pub fn draft() -> Option<String> {
    history().state().ok()?.as_string()
}

// A sandboxed frame may not touch the history, and the app works without it.

pub fn set_draft(id: &str) {
    let _ = history().replace_state(&id.into(), "");
}

pub fn set_language(language: Language) {
    let Some(address) = current() else { return };
    address.search_params().set("lang", language.tag());
    let _ = history().replace_state_with_url(
        &history().state().unwrap_or_default(),
        "",
        Some(&address.href()),
    );
}

/// The address of a lesson, or of the gallery.
pub fn of_lesson(name: Option<&str>) -> String {
    let Some(address) = current() else {
        return String::new();
    };
    address.set_hash("");
    for spent in ["scenario", "start", "detail", "view"] {
        address.search_params().delete(spent);
    }
    name.into_iter()
        .for_each(|name| address.search_params().set("scenario", name));
    address.href()
}

pub fn push(lesson: Option<&str>, draft: Option<&str>) {
    let _ = history().push_state_with_url(
        &draft.map_or(JsValue::NULL, JsValue::from),
        "",
        Some(&of_lesson(lesson)),
    );
}

pub enum Shared<'a> {
    Lesson(&'a str),
    /// As `share::encode` gives it.
    Packed(&'a str),
}

/// A scenario at a moment, as a link says it.
pub struct Link<'a> {
    pub scenario: Shared<'a>,
    pub moment: usize,
    pub level: Level,
    pub language: Language,
}

impl Link<'_> {
    /// `site` ends in a slash.
    pub fn on(&self, site: &str, is_embedded: bool) -> String {
        let (query, fragment) = match self.scenario {
            Shared::Lesson(lesson) => (
                format!(
                    "scenario={}&",
                    web_sys::js_sys::encode_uri_component(lesson)
                ),
                String::new(),
            ),
            Shared::Packed(word) => (String::new(), format!("&s={word}")),
        };
        let detail = self
            .level
            .detail()
            .map_or(String::new(), |name| format!("&detail={name}"));
        let (embed, language, moment) = (
            if is_embedded { "&embed" } else { "" },
            self.language.tag(),
            self.moment,
        );
        // The scenario comes last, so that a link that was cut short fails its checksum.
        format!("{site}?{query}lang={language}{embed}#start={moment}{detail}{fragment}")
    }
}
