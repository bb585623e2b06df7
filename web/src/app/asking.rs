//! Asks the engine for whatever the app lacks, one request at a time, and takes in the replies.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use kubereel::internals::protocol::{self, Format, Progress, Receiver, Reply, Request};
use wasm_bindgen::prelude::Closure;
use yew::Context;

use super::freeing::free_gradually;
use super::{App, EngineAction, Landing, PageAction, after};
use crate::browser::Engine;
use crate::source::{Failure, Source};
use crate::workbench::Shown;

/// A run that takes longer shows its progress, and is ended as soon as an edit outdates it.
const PATIENCE_MILLISECONDS: u32 = 400;
/// In writes. After a large run the engine is ended, since WebAssembly gives no memory back.
const LARGE_RUN: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    Open,
    Play { revision: u32 },
    Share { revision: u32, with_secrets: bool },
    Export { format: Format, as_png: bool },
}

type OnReply = Closure<dyn Fn(u32, Option<Vec<u8>>, String)>;

/// The runs that have arrived for the request with this ticket.
#[derive(Default)]
struct Inbox {
    ticket: u32,
    receiver: Receiver,
}

impl Inbox {
    /// Keeps a part of a run, and returns any other reply to the present request.
    /// Yew handles all waiting messages in one task, so a large run's parts would stall the page as messages.
    fn sort(&mut self, ticket: u32, heard: Result<Vec<u8>, String>) -> Option<EngineAction> {
        if ticket != self.ticket {
            return None;
        }
        let unknown = || String::from("the player and the engine are of different builds");
        match heard.and_then(|bytes| protocol::decode(&bytes).ok_or_else(unknown)) {
            Ok(Reply::Run(part)) => {
                self.receiver.take(*part);
                None
            }
            other => Some(EngineAction::Heard(ticket, other.map(Box::new))),
        }
    }
}

#[derive(Default)]
pub struct EngineLink {
    connection: Option<(Engine, OnReply)>,
    pub asked: Option<Asked>,
    inbox: Rc<RefCell<Inbox>>,
    timer: Option<Timeout>,
    is_prepared: bool,
    pub is_overdue: bool,
    pub progress: Option<Progress>,
    /// Nothing is asked after either, until the reader tries again or changes something.
    pub was_cancelled: bool,
    pub fault: Option<String>,
}

impl EngineLink {
    fn connected(&mut self, cx: &Context<App>) -> &Engine {
        let connect = || {
            let (link, inbox) = (cx.link().clone(), self.inbox.clone());
            let on_reply: OnReply = Closure::new(move |ticket, reply: Option<Vec<u8>>, fault| {
                let action = inbox.borrow_mut().sort(ticket, reply.ok_or(fault));
                if let Some(action) = action {
                    link.send_message(action);
                }
            });
            (cx.props().host.create_engine(on_reply.as_ref()), on_reply)
        };
        &self.connection.get_or_insert_with(connect).0
    }

    fn ticket(&self) -> u32 {
        self.inbox.borrow().ticket
    }

    /// Has the engine fetched before it is needed.
    pub fn prepare(&mut self, cx: &Context<App>) {
        if !std::mem::replace(&mut self.is_prepared, true) {
            self.connected(cx).prepare_when_idle();
        }
    }

    fn ask(&mut self, cx: &Context<App>, asked: Asked, request: &Request) {
        self.asked = Some(asked);
        self.timer = after(cx, PATIENCE_MILLISECONDS, EngineAction::Overdue);
        let ticket = self.ticket();
        self.connected(cx).ask(ticket, &protocol::encode(request));
    }

    /// Replies to the present request are ignored from now on.
    fn finish(&mut self) {
        self.asked = None;
        self.inbox.replace(Inbox {
            ticket: self.ticket() + 1,
            receiver: Receiver::default(),
        });
        self.timer = None;
        self.is_overdue = false;
        self.progress = None;
    }

    pub fn stop(&mut self) {
        if let Some((engine, _)) = &self.connection {
            engine.stop();
        }
        self.is_prepared = false;
        self.finish();
    }

    /// For another scenario.
    pub fn abandon(&mut self) {
        if self.asked.is_some() {
            self.stop();
        }
        self.resume();
    }

    pub fn resume(&mut self) {
        self.was_cancelled = false;
        self.fault = None;
    }
}

impl App {
    /// Whether there is something new to draw.
    pub(super) fn on_engine(&mut self, cx: &Context<Self>, action: EngineAction) -> bool {
        match action {
            EngineAction::Heard(ticket, _) if ticket != self.engine.ticket() => return false,
            EngineAction::Heard(_, Ok(reply)) => return self.take_reply(cx, *reply),
            EngineAction::Heard(_, Err(fault)) => {
                self.engine.stop();
                self.engine.fault = Some(fault);
            }
            EngineAction::Overdue => self.engine.is_overdue = true,
            EngineAction::Cancel => {
                self.engine.stop();
                self.engine.was_cancelled = true;
                self.outgoing.wanted.clear();
            }
            EngineAction::Retry if self.failure.is_some() => self.fetch(cx, self.awaited.clone()),
            EngineAction::Retry => self.engine.resume(),
        }
        true
    }

    pub(super) fn ask_engine(&mut self, cx: &Context<Self>) {
        let revision = self.workbench.as_ref().map(|workbench| workbench.revision);
        if let Some(
            Asked::Play { revision: asked }
            | Asked::Share {
                revision: asked, ..
            },
        ) = self.engine.asked
            && Some(asked) != revision
            && self.engine.is_overdue
            && !self.is_typing
        {
            self.engine.stop();
        }
        if self.engine.asked.is_some() || self.engine.was_cancelled || self.engine.fault.is_some() {
            return;
        }
        if let Some((asked, request)) = self.next_request(cx) {
            self.engine.ask(cx, asked, &request);
        }
    }

    fn next_request(&mut self, cx: &Context<Self>) -> Option<(Asked, Request)> {
        if let Some(file) = self.unopened.clone() {
            return Some((
                Asked::Open,
                Request::Open {
                    name: file.name,
                    input: file.input,
                    origin: file.origin,
                },
            ));
        }
        let workbench = self.workbench.as_ref()?;
        if !workbench.is_answered() {
            return Some((
                Asked::Play {
                    revision: workbench.revision,
                },
                Request::Play(workbench.request()),
            ));
        }
        self.outgoing_request(cx)
    }

    /// The replies that the engine gave when the site was built.
    pub(super) fn replay_saved(
        &mut self,
        cx: &Context<Self>,
        replies: impl Iterator<Item = Reply>,
    ) {
        self.engine.asked = self.workbench.as_ref().map(|workbench| Asked::Play {
            revision: workbench.revision,
        });
        for reply in replies {
            if let Reply::Shared(_) = reply {
                self.engine.asked = self.share_to_ask();
            }
            self.take_reply(cx, reply);
        }
    }

    fn take_reply(&mut self, cx: &Context<Self>, reply: Reply) -> bool {
        let (asked, is_last) = (self.engine.asked, reply.is_last());
        let has_news = is_last || self.engine.is_overdue && matches!(reply, Reply::Progress(_));
        let runs = if is_last {
            std::mem::take(&mut self.engine.inbox.borrow_mut().receiver.runs)
        } else {
            Vec::new()
        };
        if runs
            .iter()
            .any(|run| run.played.trace.changes.len() > LARGE_RUN)
        {
            self.engine.stop();
            runs.iter()
                .for_each(|run| free_gradually(run.played.clone()));
        } else if is_last {
            self.engine.finish();
        }
        let workbench = self.workbench.as_mut().filter(|it| {
            asked
                == Some(Asked::Play {
                    revision: it.revision,
                })
        });
        match (reply, workbench) {
            (Reply::Opened(opened), _) => match (opened, self.unopened.take()) {
                (Ok(original), file) => {
                    self.begin_work(original, file.map(|file| file.origin).unwrap_or_default())
                }
                (Err(unopened), _) => self.failure = Some(Failure::Unopened(unopened)),
            },
            (Reply::Shared(shared), _) => self.outgoing.take_shared(asked, shared),
            (Reply::Exported(text), _) => self.save_export(cx, asked, text),
            (Reply::Progress(progress), _) => self.engine.progress = Some(progress),
            // The draft has changed since it was asked about.
            (
                Reply::StandsAlone
                | Reply::Prepared(_)
                | Reply::Run(_)
                | Reply::Played(_)
                | Reply::Refused(_),
                None,
            ) => {}
            (Reply::StandsAlone, Some(workbench)) => {
                let pasted = workbench.take_back_paste();
                cx.props()
                    .arrangement
                    .react(self, cx, PageAction::Visit(Source::Pasted(pasted)));
            }
            (Reply::Prepared(prepared), Some(workbench)) => {
                let has_news = !prepared.rewritten.is_empty();
                workbench.take_prepared(*prepared);
                return has_news;
            }
            (Reply::Run(part), Some(_)) => self.engine.inbox.borrow_mut().receiver.take(*part),
            (Reply::Played(faults), Some(workbench)) => {
                workbench.answered = workbench.revision;
                let played = Shown {
                    runs,
                    version: workbench.history.present().clone(),
                    revision: workbench.revision,
                };
                let follows_an_edit =
                    self.landing == Landing::AfterEdit && workbench.history.is_edited();
                match workbench.screen.judge(played, faults, follows_an_edit) {
                    Some(runs) => self.show(cx, runs),
                    None => self.fall_back(cx),
                }
            }
            (Reply::Refused(faults), Some(workbench)) => {
                workbench.answered = workbench.revision;
                workbench.screen.refuse(faults);
                self.fall_back(cx);
            }
        }
        has_news
    }
}
