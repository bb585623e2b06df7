//! Events, thinned as client-go thins them: repeats are counted, floods combined, and excess dropped.

use std::time::Duration;

use super::Environment;
use crate::apiserver::Patch;
use crate::base::text::shared;
use crate::base::{SortedMap, SortedSet, Table, Text, Time, Value, map};
use crate::object::{Key, Kind, Object, Uid};
use crate::trace::{Actor, EntryId, Gap, Subresource};

const BURST: u64 = 25;
/// After a burst, so often one more may be said of an object.
pub const REFILL: Duration = Duration::from_secs(300);
const COMBINE_AT: usize = 10;
const COMBINE_WINDOW: Duration = Duration::from_secs(600);
/// Once one controller has written so many about Pods, it writes only first Warnings. The rest would fill the memory.
const MOST_ABOUT_PODS: usize = 3000;

pub struct Report<'a> {
    pub about: &'a Object,
    /// The Event's type: Normal or Warning.
    pub level: &'static str,
    pub reason: &'a str,
    pub text: String,
    /// The part of the object that it is about.
    pub field_path: Option<Text>,
    /// How many occurrences it stands for.
    pub times: i64,
}

impl<'a> Report<'a> {
    pub fn new(about: &'a Object, level: &'static str, reason: &'a str, text: String) -> Self {
        Self {
            about,
            level,
            reason,
            text,
            field_path: None,
            times: 1,
        }
    }
}

#[derive(Default)]
pub struct Recorder {
    subjects: Table<(Uid, &'static str), Subject>,
    last_nanos: i64,
    about_pods: usize,
    /// The Events of one node share it.
    last_source: Value,
}

/// What has been said of one object, in Events of one type.
#[derive(Default)]
struct Subject {
    spent: u64,
    refilled: Time,
    reasons: SortedMap<Text, Series>,
}

#[derive(Default)]
struct Series {
    recent: SortedSet<Text>,
    last: Time,
    /// The Event and its count, by field path and message. The combined Event has neither.
    written: SortedMap<(Option<Text>, Text), (Key, i64)>,
}

impl Subject {
    fn may_speak(&mut self, now: Time) -> bool {
        let earned = now.since(self.refilled).as_secs() / REFILL.as_secs();
        if earned > 0 || self.spent == 0 {
            (self.spent, self.refilled) = (self.spent.saturating_sub(earned), now);
        }
        let allowed = self.spent < BURST;
        self.spent += u64::from(allowed);
        allowed
    }
}

impl Series {
    fn is_flood(&mut self, message: &Text, now: Time) -> bool {
        if now.since(self.last) > COMBINE_WINDOW {
            self.recent.clear();
        }
        self.last = now;
        self.recent.insert(message.clone());
        self.recent.len() >= COMBINE_AT && self.recent.pop_first().is_some()
    }
}

impl Recorder {
    pub fn takes_repeats(&self) -> bool {
        self.about_pods < MOST_ABOUT_PODS
    }

    /// False if it is dropped. Nobody retries an Event, so a refusal drops it too.
    pub fn record(
        &mut self,
        environment: &mut dyn Environment,
        actor: Actor,
        cause: EntryId,
        report: Report<'_>,
    ) -> bool {
        let Report {
            about,
            level,
            reason,
            text,
            field_path,
            times,
        } = report;
        let is_thinned = about.kind == Kind::POD && !self.takes_repeats();
        if is_thinned {
            environment.note_unmodelled(Gap::PodEvents(MOST_ABOUT_PODS));
            if level == "Normal" {
                return false;
            }
        }
        let now = environment.now();
        let subject = self.subjects.entry((about.uid(), level)).or_default();
        if !subject.may_speak(now) {
            return false;
        }
        let series = subject.reasons.entry(shared(reason)).or_default();
        let text = shared(&text);
        let (identity, message) = match series.is_flood(&text, now) {
            true => (
                (None, Text::default()),
                format!("(combined from similar events): {text}").into(),
            ),
            false => ((field_path.clone(), text.clone()), text),
        };
        self.about_pods += usize::from(about.kind == Kind::POD);
        if let Some((key, count)) = series.written.get_mut(&identity) {
            *count += times;
            if is_thinned {
                return false;
            }
            let patch = Patch::Merge(
                map! { "count" => *count, "lastTimestamp" => now, "message" => &message },
            );
            if environment
                .client(actor, Some(cause))
                .patch(key, &patch, Subresource::None)
                .is_ok()
            {
                return true;
            }
        }
        // Two controllers must not take one name in the same instant.
        let offset = environment.activity().writes as i64 % 1000;
        self.last_nanos = (now.unix_nanos() + offset).max(self.last_nanos + 1);
        let prefix = about
            .name()
            .char_indices()
            .nth(230)
            .map_or(about.name(), |(end, _)| &about.name()[..end]);
        let name = format!("{prefix}.{:x}", self.last_nanos);
        let (component, namespace) = (
            actor.event_source(),
            about.meta()["namespace"].str_or("default"),
        );
        let host = (actor == Actor::Kubelet).then(|| &about.spec()["nodeName"]);
        let source = map! { "component" => (actor != Actor::Scheduler).then_some(component), "host" => host };
        if source != self.last_source {
            self.last_source = source;
        }
        let value = map! {
            "apiVersion" => Kind::EVENT.api_version(), "count" => 1, "firstTimestamp" => now,
            "involvedObject" => about.reference().with("fieldPath", field_path), "kind" => Kind::EVENT.name(),
            "lastTimestamp" => now, "message" => message, "metadata" => map! { "name" => name, "namespace" => namespace },
            "reason" => reason, "reportingComponent" => component, "reportingInstance" => host,
            "source" => &self.last_source, "type" => level,
        };
        let event = Object {
            kind: Kind::EVENT,
            value,
        };
        let is_written = environment
            .client(actor, Some(cause))
            .create(&event)
            .is_ok();
        if is_written {
            series.written.insert(identity, (event.key(), 1));
        }
        is_written
    }
}
