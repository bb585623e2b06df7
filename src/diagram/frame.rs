//! A reel cut down to what a figure is about: a range, some lanes, some objects, and the steps that are not hidden.

use std::ops::Range;
use std::rc::Rc;

use super::{Lockstep, Message, Reel};
use crate::base::Text;
use crate::object::{Object, Uid};
use crate::played::{Framing, Played, is_named};
use crate::trace::{Actor, EntryId, What};

#[derive(Debug)]
pub struct Frame {
    pub framing: Framing,
    window: Range<EntryId>,
}

fn window_of(played: &Played, framing: &Framing) -> Range<EntryId> {
    let steps = played.steps.iter().zip(&played.scenario.steps);
    let mut shown = steps
        .filter(|(_, authored)| framing.is_whole || !authored.telling.is_hidden)
        .map(|(step, _)| &step.entries);
    let all = played.start()..played.trace.entries.len();
    let first = shown.next().unwrap_or(&all);
    let last = shown.next_back().unwrap_or(first);
    let named = |name: &str| played.moment_named(name).map(|moment| moment.entries);
    named(&framing.from).map_or(first.start, |it| it.start)
        ..named(&framing.to).map_or(last.end, |it| it.end)
}

impl Reel {
    /// The entries that it spans.
    pub fn window(&self) -> Range<EntryId> {
        let all = self.played.start()..self.played.trace.entries.len();
        self.frame
            .as_ref()
            .map_or(all, |frame| frame.window.clone())
    }

    pub fn shows(&self, object: &Object) -> bool {
        self.frame
            .as_ref()
            .is_none_or(|frame| frame.framing.has_object(&self.played.trace, object))
    }

    fn is_framed_by(&self, framing: &Framing, message: Message) -> bool {
        let (trace, entry) = (&self.played.trace, self.entry(message));
        let step = &self.played.scenario.steps[self.step_of(message)];
        let has_lane = framing.lanes.is_empty()
            || framing.lanes.iter().any(|lane| **lane == *entry.actor.id());
        let has_object = || {
            let subject = self
                .subject(message)
                .and_then(|uid| trace.version_at(&uid, usize::MAX));
            match (&entry.what, subject) {
                (What::Command(_) | What::Output(_), _) => true,
                (_, Some(subject)) => framing.has_object(trace, &subject.object),
                (What::Request(request), None) => framing.has_key(&request.key),
                (_, None) => false,
            }
        };
        (framing.is_whole || !step.telling.is_hidden)
            && (has_lane || step.only_narrates())
            && (framing.objects.is_empty() || has_object())
    }

    /// `wanted` goes before the scenario's own framing. A name that matches nothing is passed over. None if no message is left.
    pub fn framed(self: &Rc<Self>, wanted: &Framing) -> Option<Rc<Self>> {
        let played = &self.played;
        let framing = wanted.over(&played.scenario.framing);
        let hides_steps = !framing.is_whole
            && played
                .scenario
                .steps
                .iter()
                .any(|step| step.telling.is_hidden);
        let mut window = window_of(played, &framing);
        if !hides_steps
            && window == self.window()
            && framing.lanes.is_empty()
            && framing.objects.is_empty()
        {
            return Some(self.clone());
        }
        let mut messages = self.messages.clone();
        messages.retain(|message| {
            window.contains(&message.entry) && self.is_framed_by(&framing, *message)
        });
        let last = messages.last()?.entry;
        // What other lanes go on to do would appear at the last message, with nothing to explain it.
        if !framing.lanes.is_empty() {
            window.end = last + 1;
        }
        let mut reel = Self::of(played.clone(), self.level, messages, self.chronicle.clone());
        if !framing.lanes.is_empty() {
            reel.lanes.retain(|actor| {
                *actor == Actor::ApiServer || framing.lanes.iter().any(|it| **it == *actor.id())
            });
        }
        reel.frame = Some(Rc::new(Frame { framing, window }));
        reel.chronicle = Rc::new(reel.chronicle.within(&reel));
        Some(Rc::new(reel))
    }
}

/// The variants as a framing shows them, and those of its names that match nothing in any. If it leaves one of them no
/// message, they are all shown whole.
pub fn frame_all(reels: &[Rc<Reel>], wanted: &Framing) -> (Vec<Rc<Reel>>, Vec<Text>) {
    let framing = wanted.over(&reels[0].played.scenario.framing);
    let mut unmatched = Vec::new();
    let mut expect = |names: &[Text], matches: &dyn Fn(&Played, &str) -> bool| {
        let is_unmatched = |name: &&Text| {
            !name.is_empty() && !reels.iter().any(|reel| matches(&reel.played, name))
        };
        unmatched.extend(names.iter().filter(is_unmatched).cloned());
    };
    expect(
        &[framing.from.clone(), framing.to.clone()],
        &|played, name| played.moment_named(name).is_some(),
    );
    expect(&framing.lanes, &|played, lane| {
        lane == Actor::ApiServer.id()
            || played
                .trace
                .entries
                .iter()
                .any(|entry| entry.actor.id() == lane)
    });
    expect(&framing.objects, &|played, pattern| {
        object_named(played, pattern, usize::MAX).is_some()
    });
    let framed: Option<Vec<Rc<Reel>>> = reels.iter().map(|reel| reel.framed(wanted)).collect();
    if framed.is_none() && unmatched.is_empty() {
        let attributes: Vec<String> = framing
            .attributes()
            .iter()
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        unmatched.push(if attributes.is_empty() {
            "hidden".into()
        } else {
            attributes.join(" ").into()
        });
    }
    (framed.unwrap_or_else(|| reels.to_vec()), unmatched)
}

/// The latest to be created among the first `changes`.
fn object_named(played: &Played, pattern: &str, changes: usize) -> Option<Uid> {
    let trace = &played.trace;
    let births = trace
        .latest_births(changes)
        .filter(|birth| is_named(&trace.changes[*birth].object.key(), pattern));
    births.max().map(|birth| trace.changes[birth].object.uid())
}

/// Where a name leads.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub variant: usize,
    pub moment: usize,
    /// What it points at.
    pub subject: Option<Uid>,
}

impl Lockstep {
    /// In the first variant that shows it. After the moment's name may come `@` and an object to point at.
    pub fn locate(&self, name: &str) -> Option<Target> {
        let (name, object) = name
            .split_once('@')
            .map_or((name, None), |(name, object)| (name, Some(object.trim())));
        self.reels.iter().enumerate().find_map(|(variant, reel)| {
            let (moment, window) = (reel.played.moment_named(name)?, reel.window());
            let position = match name.trim() {
                "start" => 0,
                "end" => reel.messages.len() - 1,
                _ if moment.entries.end <= window.start || window.end <= moment.entries.start => {
                    return None;
                }
                _ if moment.entries.len() > 1 => reel
                    .first_from(moment.entries.start)
                    .min(reel.messages.len() - 1),
                _ => reel.position_of(moment.entries.start),
            };
            let subject = match object {
                Some(object) => Some(object_named(
                    &reel.played,
                    object,
                    reel.changes_at(position),
                )?),
                None => moment.subject,
            };
            let moment = if name.trim() == "end" {
                self.length() - 1
            } else {
                self.moment(variant, position)
            };
            Some(Target {
                variant,
                moment,
                subject,
            })
        })
    }
}
