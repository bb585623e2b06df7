//! The present message or a chosen object: why it is so, what holds it up, its YAML, and its past.

mod causes;
mod change;
mod detour;
mod history;
mod stuck;

use kubereel::Language;
use kubereel::internals::{ChangeKind, Object, Scope, Survey, diagnose, offers, survey, yaml};
use web_sys::HtmlElement;
use yew::prelude::*;

use self::detour::Question;
use super::code::listing;
use super::size::reveal;
use super::{Scene, button, tab};
use crate::app::{Action, CommandAction};
use crate::player::{Control, Player};
use crate::tr;

/// In writes. A larger run is searched for what is stuck only when the reader asks.
const SMALL_RUN: usize = 5000;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Why,
    Stuck,
    Yaml,
    History,
}

impl Tab {
    const ALL: [Self; 4] = [Self::Why, Self::Stuck, Self::Yaml, Self::History];

    fn name(self, l: Language, stuck: usize) -> String {
        match self {
            Self::Why => tr!(l, "Why", "原因"),
            Self::Stuck if stuck == 0 => tr!(l, "Stuck?", "卡住了？"),
            Self::Stuck => tr!(l, "Stuck ({stuck})", "卡住（{stuck}）"),
            Self::Yaml => "YAML".into(),
            Self::History => tr!(l, "History", "历史"),
        }
    }
}

/// The object that the inspector is about, at the player's moment.
struct Subject<'a> {
    object: &'a Object,
    is_deleted: bool,
}

impl<'a> Subject<'a> {
    fn of(player: &'a Player) -> Option<Self> {
        let version = player
            .reel
            .played
            .trace
            .version_at(&player.subject()?, player.changes())?;
        Some(Self {
            object: &version.object,
            is_deleted: version.kind == ChangeKind::Deleted,
        })
    }
}

#[function_component]
pub fn Inspector(scene: &Scene) -> Html {
    let (player, l) = (&scene.player, scene.language);
    let chosen = use_state(|| None);
    let detour = use_state(|| None);
    let scroller = use_node_ref();
    let keeping_focus = keeping_focus(scene, &scroller);
    let question = Question::new(&keeping_focus, &detour);

    let has_snapshot = player.reel.played.scenario.has_snapshot;
    // Looking through the whole cluster is too dear for every frame, and mid-step little is stuck yet.
    let is_cheap = player.reel.played.trace.changes.len() <= SMALL_RUN || has_snapshot;
    let looks = *chosen == Some(Tab::Stuck) || player.is_at_rest() && is_cheap;
    let found = use_memo(
        looks.then(|| (player.reel.clone(), player.entries())),
        |moment| {
            moment
                .as_ref()
                .map(|(reel, entries)| survey(&reel.played, *entries, Scope::Cluster))
        },
    );
    let stuck = Option::as_ref(&found).map_or(0, Survey::stuck_count);

    let shown = match *chosen {
        Some(Tab::Stuck) | None if player.selected.is_some() => Tab::Why,
        // Whoever brings a snapshot has come with that question.
        None if has_snapshot && looks && player.step() == 0 && !question.is_on_detour() => {
            Tab::Stuck
        }
        chosen => chosen.unwrap_or(Tab::Why),
    };
    let choose = |tab: Tab| {
        let (chosen, scene) = (chosen.clone(), scene.clone());
        Callback::from(move |_| {
            chosen.set(Some(tab));
            if tab == Tab::Stuck {
                scene.control(Control::Select(None));
            }
        })
    };
    {
        let scroller = scroller.clone();
        use_effect_with((shown, player.selected.clone()), move |_| {
            reveal(&scroller, 0.0, 0.0)
        });
    }

    let subject = Subject::of(if shown == Tab::Yaml {
        player
    } else {
        &question.scene.player
    });
    let body = match (shown, &subject, &*found) {
        (Tab::Stuck, _, Some(survey)) => {
            stuck::all(&staying_on_stuck(&keeping_focus, chosen.setter()), survey)
        }
        (Tab::Stuck, _, None) => Html::default(),
        (Tab::Why, ..) if player.selected.is_none() => {
            html! { <>{ causes::of_message(&question) }{ change::view(scene) }</> }
        }
        (_, None, _) if player.selected.is_some() => {
            hint(tr!(l, "It does not exist yet.", "此时它还不存在。"))
        }
        (_, None, _) => hint(tr!(
            l,
            "Click an object to see it at this moment.",
            "点击一个对象，查看它此刻的样子。"
        )),
        (Tab::Why, Some(subject), _) => why(&question, subject),
        (Tab::Yaml, Some(subject), _) => as_yaml(l, subject),
        (Tab::History, Some(subject), _) => history::view(&question, subject.object),
    };
    let name = subject
        .filter(|_| shown != Tab::Stuck)
        .map(|subject| subject.object.key().to_string());
    let deselect = tr!(l, "Follow the messages again", "重新跟随消息");
    let class = classes!("inspector", question.is_on_detour().then_some("on-detour"));
    html! {
        <>
            <div class="bar">
                <div class={classes!("tabs", (stuck > 0).then_some("has-stuck"))}>
                    { for Tab::ALL.map(|it| tab(it.name(l, stuck), it == shown, choose(it))) }
                </div>
                <span class="subject">{ name }</span>
                { question.way_back() }
                if player.selected.is_some() {
                    <button type="button" class="tab" aria-label={deselect} onclick={scene.on_click(Control::Select(None))}>
                        { "✕" }
                    </button>
                }
            </div>
            <div ref={scroller} {class} tabindex="0" role="group" aria-label={tr!(l, "Inspector", "对象详情")}>
                { body }
            </div>
        </>
    }
}

/// A button that runs a command is gone once it has run, and would take the focus with it.
fn keeping_focus(scene: &Scene, inspector: &NodeRef) -> Scene {
    let inspector = inspector.clone();
    let act = scene.act.reform(move |action| {
        if let (Action::Command(_), Some(inspector)) = (&action, inspector.cast::<HtmlElement>()) {
            let _ = inspector.focus();
        }
        action
    });
    Scene {
        act,
        ..scene.clone()
    }
}

/// Whoever runs a remedy wants to see whether it worked, even if the tab had opened by itself.
fn staying_on_stuck(scene: &Scene, choose: UseStateSetter<Option<Tab>>) -> Scene {
    let act = scene.act.reform(move |action| {
        if !matches!(action, Action::Control(_)) {
            choose.set(Some(Tab::Stuck));
        }
        action
    });
    Scene {
        act,
        ..scene.clone()
    }
}

fn hint(text: String) -> Html {
    html! { <p class="placeholder">{ text }</p> }
}

fn why(question: &Question, subject: &Subject<'_>) -> Html {
    let scene = question.returning_scene();
    let diagnosis = diagnose(
        &scene.player.reel.played,
        scene.player.entries(),
        &subject.object.uid(),
    );
    html! {
        <>
            if !subject.is_deleted {
                { actions(&scene, subject.object) }
            }
            { diagnosis.map(|diagnosis| stuck::one(&scene, &diagnosis)) }
            { causes::of_object(question, subject.object) }
        </>
    }
}

fn as_yaml(l: Language, subject: &Subject<'_>) -> Html {
    html! {
        <>
            if subject.is_deleted {
                <h3>{ tr!(l, "Deleted. Its last state:", "已删除，最后的状态：") }</h3>
            }
            { listing(yaml::write(subject.object).lines().map(|line| ("", line))) }
        </>
    }
}

fn actions(scene: &Scene, object: &Object) -> Html {
    let (l, compared) = (scene.language, object.clone());
    let compare = scene
        .act
        .reform(move |_| CommandAction::CompareDeletions(compared.clone()).into());
    html! {
        <div class="actions" role="group" aria-label={tr!(l, "Actions", "操作")}>
            { for offers(object, l).into_iter().map(|offer| scene.run_button(offer.label, &offer.commands)) }
            { button(tr!(l, "Compare the three ways to delete this", "对比三种删除方式"), compare) }
        </div>
    }
}
