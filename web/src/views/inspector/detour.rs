//! Following a link of a chain or of a History list moves the player, and the list stays as it was.

use std::rc::Rc;

use kubereel::internals::EntryId;
use yew::prelude::*;

use crate::app::Action;
use crate::player::{Control, Player};
use crate::tr;
use crate::views::Scene;

#[derive(Clone, PartialEq)]
pub struct Detour {
    /// Where the reader was before the first link.
    from: Player,
    followed: Vec<EntryId>,
}

impl Detour {
    /// It ends when the reader moves on in any other way.
    fn lasts(&self, now: &Player) -> bool {
        Rc::ptr_eq(&self.from.reel.played, &now.reel.played)
            && self.from.selected == now.selected
            && self.followed.contains(&now.message().entry)
            && !now.is_playing
    }
}

/// What the inspector answers.
#[derive(Clone, PartialEq)]
pub struct Question {
    /// The moment that it is about: the present one, unless the reader is on a detour.
    pub scene: Scene,
    pub now: Player,
    detour: Option<Detour>,
    keep: UseStateSetter<Option<Detour>>,
}

impl Question {
    pub fn new(present: &Scene, state: &UseStateHandle<Option<Detour>>) -> Self {
        let detour = (**state)
            .clone()
            .filter(|detour| detour.lasts(&present.player));
        let mut scene = present.clone();
        if let Some(detour) = &detour {
            scene.player = detour.from.clone();
        }
        Self {
            scene,
            now: present.player.clone(),
            detour,
            keep: state.setter(),
        }
    }

    pub fn is_on_detour(&self) -> bool {
        self.detour.is_some()
    }

    pub fn follow(&self, entry: EntryId) -> Callback<MouseEvent> {
        let question = self.clone();
        Callback::from(move |_| {
            let start = || Detour {
                from: question.now.clone(),
                followed: Vec::new(),
            };
            let mut detour = question.detour.clone().unwrap_or_else(start);
            detour.followed.push(entry);
            question.keep.set(Some(detour));
            question.scene.control(Control::Reveal(entry));
        })
    }

    /// The value of a link's `aria-current`.
    pub fn current(&self, entry: EntryId) -> Option<&'static str> {
        (self.is_on_detour() && self.now.message().entry == entry).then_some("step")
    }

    /// For buttons that act on the moment in question, and so must go back to it first.
    pub fn returning_scene(&self) -> Scene {
        let question = self.clone();
        let act = Callback::from(move |action: Action| {
            question.go_back();
            question.scene.act.emit(action);
        });
        Scene {
            act,
            ..self.scene.clone()
        }
    }

    pub fn way_back(&self) -> Html {
        if !self.is_on_detour() {
            return Html::default();
        }
        let (question, l) = (self.clone(), self.scene.language);
        let title = tr!(
            l,
            "Back to the moment that you asked about",
            "回到提问时的那一刻"
        );
        html! {
            <button type="button" class="tab way-back" {title} onclick={move |_| question.go_back()}>
                { tr!(l, "↩ Back", "↩ 返回") }
            </button>
        }
    }

    fn go_back(&self) {
        let Some(Detour { from, .. }) = &self.detour else {
            return;
        };
        self.keep.set(None);
        if from.reel.level != self.now.reel.level {
            self.scene.control(Control::Detail(from.reel.level));
        }
        self.scene.control(Control::Seek(from.moment));
    }
}
