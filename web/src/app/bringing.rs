//! Files that the reader brings: to open, to apply on top of what is open, or as one side of an upgrade.

use kubereel::MAX_INPUT_BYTES;
use kubereel::internals::Text;
use kubereel::internals::protocol::{Before, Draft, Input};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Uint8Array};
use yew::Context;

use super::{App, BringAction, PageAction};
use crate::source::Source;

pub type Files = Vec<(Text, Vec<u8>)>;

const SAMPLE: [(&str, &str); 2] = [
    ("v1.yaml", include_str!("../../../examples/shop/v1.yaml")),
    ("v2.yaml", include_str!("../../../examples/shop/v2.yaml")),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    OnTop,
    Before,
    After,
}

/// What was open when files took its place.
pub struct Offer {
    pub title: String,
    draft: Draft,
    files: Files,
}

#[derive(Default)]
pub struct Bringing {
    pub before: Option<Files>,
    pub after: Option<Files>,
    pub offer: Option<Offer>,
    /// The last folder had no files, or the browser could not read one.
    pub has_failed: bool,
}

/// A function that reads a drop or a file field, and reports what it holds.
pub fn reader(cx: &Context<App>) -> impl Fn(Purpose, &JsValue) + use<> {
    let (link, host) = (cx.link().clone(), cx.props().host.clone());
    move |purpose, source| {
        let reading = JsFuture::from(host.read_files(source, MAX_INPUT_BYTES));
        link.send_future(async move {
            let file = |pair: JsValue| {
                let pair = Array::from(&pair);
                (
                    pair.get(0).as_string().unwrap_or_default().into(),
                    Uint8Array::from(pair.get(1)).to_vec(),
                )
            };
            let files = reading
                .await
                .map(|pairs| Array::from(&pairs).iter().map(file).collect());
            BringAction::Arrived(purpose, files.unwrap_or_default())
        });
    }
}

impl App {
    pub(super) fn on_bring(&mut self, cx: &Context<Self>, action: BringAction) {
        let upgrade = |before, after| Source::Brought("".into(), Input::Upgrade { before, after });
        self.bringing.has_failed = false;
        let mut offer = None;
        let source = match action {
            BringAction::Arrived(_, files) if files.is_empty() => {
                return self.bringing.has_failed = true;
            }
            BringAction::Arrived(Purpose::Open, files) => {
                let may_be_applied = |offer: &Offer| {
                    offer
                        .files
                        .iter()
                        .any(|(_, bytes)| looks_like_manifests(bytes))
                };
                offer = self.offer_for(files.clone()).filter(may_be_applied);
                match <[_; 1]>::try_from(files) {
                    Ok([(name, bytes)]) if !name.contains('/') => {
                        Source::Brought(name, Input::Bytes(bytes))
                    }
                    Ok(only) => Source::Brought("".into(), Input::Files(only.into())),
                    Err(files) => Source::Brought("".into(), Input::Files(files)),
                }
            }
            BringAction::Arrived(Purpose::OnTop, files) => match self.offer_for(files) {
                Some(Offer { draft, files, .. }) => upgrade(Before::Draft(draft), files),
                None => return,
            },
            BringAction::Arrived(side, files) => {
                let Bringing { before, after, .. } = &mut self.bringing;
                *(if side == Purpose::Before {
                    &mut *before
                } else {
                    &mut *after
                }) = Some(files);
                match (before.clone(), after.clone()) {
                    (Some(before), Some(after)) => upgrade(Before::Files(before), after),
                    _ => return,
                }
            }
            BringAction::TakeOffer => match self.bringing.offer.take() {
                Some(Offer { draft, files, .. }) => upgrade(Before::Draft(draft), files),
                None => return,
            },
            BringAction::DeclineOffer => return self.bringing.offer = None,
            BringAction::Sample => {
                let [before, after] = SAMPLE.map(|(name, text)| vec![(name.into(), text.into())]);
                upgrade(Before::Files(before), after)
            }
        };
        cx.props()
            .arrangement
            .react(self, cx, PageAction::Visit(source));
        self.bringing.offer = offer;
    }

    /// None unless a run is on screen, from a text that may leave the tab.
    pub fn draft_to_apply_on(&self) -> Option<Draft> {
        let workbench = self
            .workbench
            .as_ref()
            .filter(|it| self.player.is_some() && it.has_steps())?;
        workbench.outgoing(workbench.history.present())
    }

    fn offer_for(&self, files: Files) -> Option<Offer> {
        Some(Offer {
            title: self.title()?,
            draft: self.draft_to_apply_on()?,
            files,
        })
    }
}

/// Neither a scenario nor a dump. It only decides whether to make an offer, and the engine has the last word.
fn looks_like_manifests(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    !text.contains("resourceVersion") && !text.lines().any(|line| line.starts_with("steps:"))
}
