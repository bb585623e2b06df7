//! The open scenario as a link.

use kubereel::internals::share;
use yew::Context;

use super::App;
use crate::HAS_ENGINE;
use crate::address::{Link, Shared};
use crate::draft::Document;

/// The last draft that was packed, since the element draws its link anew at every moment.
#[derive(Default)]
pub struct Packed {
    visit: u32,
    documents: Vec<Document>,
    text: String,
}

impl App {
    /// The name of the open lesson, as long as that is all it takes to say what is open.
    pub fn unedited_lesson(&self) -> Option<&str> {
        let is_edited = self
            .workbench
            .as_ref()
            .is_some_and(|workbench| workbench.draft.is_edited());
        self.lesson
            .as_deref()
            .filter(|name| !name.is_empty() && !is_edited)
    }

    pub fn link(&self, cx: &Context<Self>, is_embedded: bool) -> Option<String> {
        let mut packed = self.packed.borrow_mut();
        let scenario = match self.unedited_lesson() {
            Some(name) => Shared::Lesson(name),
            None => {
                let draft = &self.workbench.as_ref().filter(|_| HAS_ENGINE)?.draft;
                if packed.visit != self.visit || packed.documents != draft.documents {
                    let text = share::encode(&draft.to_file(false));
                    *packed = Packed {
                        visit: self.visit,
                        documents: draft.documents.clone(),
                        text,
                    };
                }
                Shared::Packed(&packed.text)
            }
        };
        let (moment, level) = self
            .player
            .as_ref()
            .map(|player| (player.moment, player.reel.level))
            .unwrap_or_default();
        Some(
            Link {
                scenario,
                moment,
                level,
                language: self.language,
            }
            .on(&cx.props().host.locate("./"), is_embedded),
        )
    }
}
