//! What JavaScript calls. `web/js/runtime.ts` has the same as types.

use std::rc::Rc;

use kubereel::Language;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;
use yew::AppHandle;

use crate::app::{Action, App, Arrangement, Pane, Settings};
use crate::browser::Host;
use crate::player::{Control, Player};
use crate::source::Source;
use crate::{Shared, address};

#[wasm_bindgen]
pub struct Mounted(AppHandle<App>);

#[wasm_bindgen]
impl Mounted {
    /// `attribute` is the one of the element that `value` came from.
    pub fn open(&self, attribute: &str, value: String) {
        self.0.send_message(Action::Open(match attribute {
            "scenario" => Source::Lesson(value),
            "src" => Source::Address(value),
            "source" => Source::File {
                name: "scenario.yaml".into(),
                bytes: value.into_bytes(),
            },
            _ => Source::Nothing,
        }));
    }

    pub fn configure(&self, attribute: String, value: Option<String>) {
        self.0.send_message(Action::Configure(attribute, value));
    }

    pub fn speak(&self, tag: &str) {
        self.0
            .send_message(Action::Speak(Language::from_tag(tag).unwrap_or_default()));
    }

    pub fn paint(&self, is_dark: bool) {
        self.0.send_message(Action::Paint { is_dark });
    }

    pub fn suspend(&self, is_suspended: bool) {
        self.0.send_message(Action::Suspend(is_suspended));
    }

    pub fn play(&self, is_playing: bool) {
        self.0
            .send_message(Action::Control(Control::Play(is_playing)));
    }

    pub fn seek(&self, moment: usize) {
        self.0.send_message(Action::Control(Control::Seek(moment)));
    }

    pub fn run(&self, command: String) {
        self.0.send_message(Action::Run(command));
    }

    /// Where the reader is, for the engine that takes over from the viewer. Empty before there is a run.
    pub fn place(&self) -> Vec<f32> {
        let Some(app) = self.0.get_component() else {
            return Vec::new();
        };
        let place = |it: &Player| {
            [
                it.moment as f32,
                it.variant as f32,
                it.speed,
                it.is_playing.into(),
                f32::from(app.pane() as u8),
            ]
        };
        app.player.iter().flat_map(place).collect()
    }

    pub fn resume(&self, place: &[f32]) {
        let [moment, variant, speed, is_playing, pane] = *place else {
            return;
        };
        let controls = [
            Control::Seek(moment as usize),
            Control::Focus(variant as usize),
            Control::Speed(speed),
            Control::Play(is_playing > 0.0),
        ];
        self.0
            .send_message_batch(controls.map(Action::Control).into());
        self.0.send_message(Action::ShowPane(
            [Pane::Sequence, Pane::Cluster, Pane::Editor][pane as usize],
        ));
    }

    /// Forgets everything, for the next element. Yew would never free the listeners of an app that it destroyed.
    pub fn clear(&self) {
        self.0.send_message(Action::Clear);
    }
}

fn mount(root: Element, host: Host, arrangement: Arrangement, language: Language) -> Mounted {
    // After a panic this instance draws nothing more, so JavaScript has to say what happened.
    let witness = Shared(Rc::new(host));
    let settings = Settings {
        host: witness.clone(),
        arrangement,
        language,
    };
    crate::browser::report_panics_to(witness);
    Mounted(yew::Renderer::<App>::with_root_and_props(root, settings).render())
}

#[wasm_bindgen(js_name = mountPage)]
pub fn mount_page(root: Element, host: Host) -> Mounted {
    let tag = address::parameter("lang").or_else(|| gloo::utils::window().navigator().language());
    let arrangement = if address::parameter("embed").is_some() {
        Arrangement::Frame
    } else {
        Arrangement::Page
    };
    mount(
        root,
        host,
        arrangement,
        tag.and_then(|tag| Language::from_tag(&tag))
            .unwrap_or_default(),
    )
}

#[wasm_bindgen(js_name = mountElement)]
pub fn mount_element(root: Element, host: Host) -> Mounted {
    mount(root, host, Arrangement::Element, Language::default())
}
