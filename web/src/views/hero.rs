//! A lesson's run, playing round and round on the home page.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use kubereel::Language;
use kubereel::internals::Level;
use kubereel::internals::protocol::{self, Receiver, Reply};
use yew::prelude::*;

use super::Scene;
use super::graph::GraphView;
use super::transport::{narration, play_button};
use crate::app::{Action, Viewer};
use crate::browser::{self, Host};
use crate::player::{Control, Player};
use crate::source::Source;
use crate::{Shared, tr};

pub const LESSON: &str = "rollout-traffic";
const SPEED: f32 = 2.0;
const ENCORE_MILLISECONDS: u32 = 2500;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub host: Shared<Host>,
    pub language: Language,
    /// The link to the lesson.
    pub children: Html,
}

pub enum News {
    Arrived(Option<Player>),
    Control(Control),
    Again,
}

pub struct Hero {
    player: Option<Player>,
    timer: Option<Timeout>,
}

/// None in a build that has not played the lessons ahead.
async fn fetch(host: &Host) -> Option<Player> {
    let file = Source::Lesson(LESSON.into()).read(host).await.ok()?;
    let mut receiver = Receiver::default();
    for reply in protocol::load(&file.played_ahead?)? {
        if let Reply::Run(part) = reply {
            receiver.take(*part);
        }
    }
    Some(Player::new(
        receiver.runs,
        Level::Story,
        Default::default(),
        None,
    ))
}

impl Component for Hero {
    type Message = News;
    type Properties = Props;

    fn create(cx: &Context<Self>) -> Self {
        let host = cx.props().host.clone();
        cx.link()
            .send_future(async move { News::Arrived(fetch(&host).await) });
        Self {
            player: None,
            timer: None,
        }
    }

    fn update(&mut self, cx: &Context<Self>, news: News) -> bool {
        // The first step only sets the stage.
        let start = |player: &mut Player| {
            player.control(Control::Seek(player.start_of(1)));
            player.is_playing = true;
        };
        match (news, &mut self.player) {
            (News::Arrived(Some(mut player)), _) => {
                player.speed = SPEED;
                start(&mut player);
                if browser::prefers_stillness() {
                    player.control(Control::Seek((player.moment + player.last()) / 2));
                }
                self.player = Some(player);
            }
            (News::Control(control), Some(player)) => {
                let plays_on = control == Control::Tick && player.is_playing;
                player.control(control);
                player.is_playing |= plays_on;
            }
            (News::Again, Some(player)) if player.is_playing => start(player),
            _ => return false,
        }
        let (link, playing) = (
            cx.link().clone(),
            self.player.as_ref().filter(|it| it.is_playing),
        );
        self.timer = playing.map(|player| {
            let (wait, news) = if player.moment == player.last() {
                (ENCORE_MILLISECONDS, News::Again)
            } else {
                (
                    player.dwell(cx.props().language),
                    News::Control(Control::Tick),
                )
            };
            Timeout::new(wait, move || link.send_message(news))
        });
        true
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        let l = cx.props().language;
        let scene = self.player.clone().map(|player| Scene {
            player,
            language: l,
            act: cx.link().batch_callback(|action| match action {
                Action::Control(control) => Some(News::Control(control)),
                _ => None,
            }),
            arrangement: Shared(Rc::new(Viewer)),
        });
        html! {
            <section class="pane hero" aria-label={tr!(l, "A rollout, playing", "一次正在播放的发布")}>
                if let Some(scene) = scene {
                    <div class="picture" inert=true><GraphView ..scene.clone() /></div>
                    <div class="telling">
                        { play_button(&scene) }
                        <p class="narration">{ narration(&scene) }</p>
                    </div>
                }
                { cx.props().children.clone() }
            </section>
        }
    }
}
