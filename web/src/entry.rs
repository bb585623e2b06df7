//! What JavaScript calls. `web/js/runtime.ts` has the same as types.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::protocol;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;
use yew::AppHandle;

use crate::app::{
    Action, App, Arrangement, Caller, CommandAction, Embedded, Frame, Page, Settings, SourceAction,
    ViewAction, Viewer,
};
use crate::browser::Host;
use crate::player::Control;
use crate::preferences::Preference;
use crate::source::Source;
use crate::{Shared, address};

#[wasm_bindgen]
pub struct Mounted(AppHandle<App>);

#[wasm_bindgen]
impl Mounted {
    /// `attribute` is the one of the element that `value` came from.
    pub fn open(&self, attribute: &str, value: String) {
        self.0.send_message(SourceAction::Open(match attribute {
            "scenario" => Source::Lesson(value),
            "src" => Source::Address(value),
            "source" => Source::Inline(value),
            _ => Source::Nothing,
        }));
    }

    pub fn configure(&self, attribute: String, value: Option<String>) {
        self.0.send_message(ViewAction::Configure(attribute, value));
    }

    pub fn speak(&self, tag: &str) {
        self.0.send_message(ViewAction::Speak(
            Language::from_tag(tag).unwrap_or_default(),
        ));
    }

    pub fn paint(&self, is_dark: bool) {
        self.0.send_message(ViewAction::Paint { is_dark });
    }

    pub fn suspend(&self, is_suspended: bool) {
        self.0.send_message(ViewAction::Suspend(is_suspended));
    }

    pub fn play(&self, is_playing: bool) {
        self.0.send_message(Control::Play(is_playing));
    }

    pub fn seek(&self, moment: usize) {
        self.0.send_message(Control::Seek(moment));
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&self, name: String) {
        self.0.send_message(ViewAction::GoTo(name));
    }

    /// The position of a named moment, if it is shown.
    pub fn locate(&self, name: &str) -> Option<usize> {
        match self.0.get_component()?.locate(name)? {
            Control::Go(target) => Some(target.moment),
            Control::Seek(moment) => Some(moment),
            _ => None,
        }
    }

    pub fn run(&self, command: String) {
        self.0
            .send_message(CommandAction::Run(command, Caller::Script));
    }

    /// What a viewer has on screen, and what the reader has asked of it. Empty if it has nothing open.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self) -> Vec<u8> {
        let handover = self.0.get_component().and_then(|app| app.hand_over());
        handover.map(|it| protocol::encode(&it)).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&self, handover: &[u8]) {
        if let Some(handover) = protocol::decode(handover) {
            self.0.send_message(Action::TakeOver(handover));
        }
    }

    /// Forgets everything, for the next element. Yew would never free the listeners of an app that it destroyed.
    pub fn clear(&self) {
        self.0.send_message(SourceAction::Clear);
    }
}

fn mount(
    root: Element,
    host: Host,
    arrangement: Rc<dyn Arrangement>,
    language: Language,
) -> Mounted {
    // After a panic this instance draws nothing more, so JavaScript has to say what happened.
    let witness = Shared(Rc::new(host));
    let settings = Settings {
        host: witness.clone(),
        arrangement: Shared(arrangement),
        language,
    };
    crate::browser::report_panics_to(witness);
    Mounted(yew::Renderer::<App>::with_root_and_props(root, settings).render())
}

pub fn mount_page(root: Element, host: Host) -> Mounted {
    let is_framed = address::parameter("embed").is_some();
    let tag = address::parameter("lang")
        .or_else(|| Preference::Language.get().filter(|_| !is_framed))
        .or_else(|| gloo::utils::window().navigator().language());
    let arrangement: Rc<dyn Arrangement> = if is_framed {
        Rc::new(Frame)
    } else {
        Rc::new(Page)
    };
    mount(
        root,
        host,
        arrangement,
        tag.and_then(|tag| Language::from_tag(&tag))
            .unwrap_or_default(),
    )
}

pub fn mount_element(root: Element, host: Host) -> Mounted {
    mount(root, host, Rc::new(Embedded), Language::default())
}

pub fn mount_viewer(root: Element, host: Host) -> Mounted {
    mount(root, host, Rc::new(Viewer), Language::default())
}
