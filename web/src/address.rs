//! The address bar: what it asks for, and the links that lead back to a moment.

use gloo::utils::{history, window};
use kubereel::Language;
use kubereel::internals::{Framing, Level};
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

/// A stored draft, and the version of it that a tab has open.
#[derive(Clone, PartialEq)]
pub struct Bookmark {
    pub draft: String,
    pub version: Option<i64>,
}

impl Bookmark {
    fn to_state(&self) -> JsValue {
        self.version
            .map_or_else(
                || self.draft.clone(),
                |version| format!("{} {version}", self.draft),
            )
            .into()
    }
}

/// What this entry of the tab's history works on. It outlasts a reload, and is in no link.
pub fn bookmark() -> Option<Bookmark> {
    let state = history().state().ok()?.as_string()?;
    let (draft, version) = state.split_once(' ').unwrap_or((&state, ""));
    Some(Bookmark {
        draft: draft.into(),
        version: version.parse().ok(),
    })
}

// A sandboxed frame may not touch the history, and the app works without it.

pub fn set_bookmark(wanted: &Bookmark) {
    // Browsers limit how often the history may be written.
    if bookmark().as_ref() != Some(wanted) {
        let _ = history().replace_state(&wanted.to_state(), "");
    }
}

pub fn set_language(tag: &str) {
    let Some(address) = current() else { return };
    address.search_params().set("lang", tag);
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
    for spent in [
        "scenario", "start", "detail", "view", "from", "to", "lanes", "objects", "show",
    ] {
        address.search_params().delete(spent);
    }
    name.into_iter()
        .for_each(|name| address.search_params().set("scenario", name));
    address.href()
}

pub fn push(lesson: Option<&str>, bookmark: Option<&Bookmark>) {
    let state = bookmark.map_or(JsValue::NULL, Bookmark::to_state);
    let _ = history().push_state_with_url(&state, "", Some(&of_lesson(lesson)));
}

pub enum Shared<'a> {
    Lesson(&'a str),
    /// As `share::encode` gives it.
    Packed(&'a str),
}

/// A scenario at a moment, as a link says it.
pub struct Link<'a> {
    pub scenario: Shared<'a>,
    /// Without one, the page chooses what to show first.
    pub moment: Option<usize>,
    pub level: Level,
    pub view: Option<&'static str>,
    pub framing: &'a Framing,
    pub language: Language,
}

impl Link<'_> {
    /// `site` ends in a slash.
    pub fn on(&self, site: &str, is_embedded: bool) -> String {
        let (query, packed) = match self.scenario {
            Shared::Lesson(lesson) => (
                format!(
                    "scenario={}&",
                    web_sys::js_sys::encode_uri_component(lesson)
                ),
                None,
            ),
            Shared::Packed(word) => (String::new(), Some(format!("s={word}"))),
        };
        let mut options = Vec::from_iter(self.moment.map(|moment| ("start", moment.to_string())));
        options.extend(self.framing.attributes());
        options.extend(self.level.detail().map(|name| ("detail", name.into())));
        options.extend(self.view.map(|name| ("view", name.into())));
        let option = |(name, value): &(&str, String)| {
            format!("{name}={}", web_sys::js_sys::encode_uri_component(value))
        };
        let (embed, language) = (if is_embedded { "&embed" } else { "" }, self.language.tag());
        // The scenario comes last, so that a link that was cut short fails its checksum.
        let fragment: Vec<String> = options.iter().map(option).chain(packed).collect();
        format!(
            "{site}?{query}lang={language}{embed}#{}",
            fragment.join("&")
        )
    }
}
