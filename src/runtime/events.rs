//! Events, thinned as client-go thins them: repeats are counted, floods combined, and excess dropped.

use std::time::Duration;

use crate::apiserver::{Client, Patch};
use crate::base::text::shared;
use crate::base::{SortedMap, SortedSet, Table, Text, Time, map, memory};
use crate::object::{Key, Kind, Object, Uid};
use crate::trace::{Actor, Part};

const BURST: u64 = 25;
const REFILL: Duration = Duration::from_secs(300);
const COMBINE_AT: usize = 10;
const COMBINE_WINDOW: Duration = Duration::from_secs(600);

#[derive(Default)]
pub struct Recorder {
    subjects: Table<(Uid, &'static str), Subject>,
    last_nanos: i64,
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
    /// The Event and its count, by message. The combined Event is under the empty message.
    written: SortedMap<Text, (Key, i64)>,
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

impl Drop for Recorder {
    fn drop(&mut self) {
        memory::dispose(self.subjects.len(), std::mem::take(&mut self.subjects));
    }
}

impl Recorder {
    /// Nobody retries an Event, so a refusal is dropped.
    pub fn record(
        &mut self,
        mut client: Client<'_>,
        about: &Object,
        level: &'static str,
        reason: &str,
        text: String,
    ) {
        let now = client.api.now;
        let subject = self.subjects.entry((about.uid(), level)).or_default();
        if !subject.may_speak(now) {
            return;
        }
        let series = subject.reasons.entry(shared(reason)).or_default();
        let text = Text::from(text);
        let (identity, message) = match series.is_flood(&text, now) {
            true => (
                Text::default(),
                format!("(combined from similar events): {text}").into(),
            ),
            false => (text.clone(), text),
        };
        if let Some((key, count)) = series.written.get_mut(&identity) {
            *count += 1;
            let patch = Patch::Merge(
                map! { "count" => *count, "lastTimestamp" => now, "message" => &message },
            );
            if client.patch(key, &patch, Part::Whole).is_ok() {
                return;
            }
        }
        // Two controllers must not take one name in the same instant.
        let offset = client.api.trace.changes.len() as i64 % 1000;
        self.last_nanos = (now.unix_nanos() + offset).max(self.last_nanos + 1);
        let prefix = about
            .name()
            .char_indices()
            .nth(230)
            .map_or(about.name(), |(end, _)| &about.name()[..end]);
        let name = format!("{prefix}.{:x}", self.last_nanos);
        let (source, namespace) = (
            client.actor.event_source(),
            about.meta()["namespace"].str_or("default"),
        );
        let value = map! {
            "apiVersion" => Kind::EVENT.api_version(), "count" => 1, "firstTimestamp" => now,
            "involvedObject" => about.reference(), "kind" => Kind::EVENT.name(), "lastTimestamp" => now,
            "message" => message, "metadata" => map! { "name" => name, "namespace" => namespace }, "reason" => reason,
            "reportingComponent" => source,
            "source" => map! { "component" => (client.actor != Actor::Scheduler).then_some(source) }, "type" => level,
        };
        let event = Object {
            kind: Kind::EVENT,
            value,
        };
        if client.create(&event).is_ok() {
            series.written.insert(identity, (event.key(), 1));
        }
    }
}
