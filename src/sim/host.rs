//! What a simulation puts around the API server: the clock, the random streams, the limits and the trace.

use super::limits::Limits;
use crate::apiserver::{ApiResult, Exchange, Host};
use crate::base::{Random, SortedMap, Time};
use crate::controllers::Images;
use crate::object::{Object, Pod};
use crate::trace::{Actor, ChangeId, ChangeKind, EntryId, Limit, Request, Trace, What};

pub struct SimHost {
    pub now: Time,
    pub trace: Trace,
    pub limits: Limits,
    pub images: Images,
    /// How many requests have been recorded.
    pub requests: u64,
    seed: u64,
    streams: SortedMap<&'static str, Random>,
    /// The first change that no recorded request accounts for.
    next_change: ChangeId,
}

impl SimHost {
    pub fn new(seed: u64, limits: Limits) -> Self {
        Self {
            now: Time::START,
            trace: Trace::default(),
            limits,
            images: Images::new(),
            requests: 0,
            seed,
            streams: SortedMap::new(),
            next_change: 0,
        }
    }

    pub fn begin_counting(&mut self) {
        self.limits.begin_counting(&self.trace);
    }

    /// The limit that ends the run, if it has reached one.
    pub fn exceeded(&self) -> Option<Limit> {
        self.limits.exceeded(&self.trace)
    }

    pub fn record(&mut self, actor: Actor, cause: Option<EntryId>, what: What) -> EntryId {
        self.trace.record(self.now, actor, cause, what)
    }
}

impl Host for SimHost {
    fn now(&self) -> Time {
        self.now
    }

    fn random(&mut self, actor: Actor) -> &mut Random {
        self.streams
            .entry(actor.id())
            .or_insert_with(|| Random::stream(self.seed, actor.id()))
    }

    /// A snapshot of a simulated cluster holds the very UIDs that the same seed would give again.
    fn new_uid(&mut self, actor: Actor) -> String {
        loop {
            let uid = self.random(actor).uuid();
            if self.trace.history(&uid).is_empty() {
                return uid;
            }
        }
    }

    fn admit(&mut self, object: &Object, is_new: bool) -> ApiResult<()> {
        self.limits.admit(object, is_new, &self.trace)
    }

    fn log(&self, pod: &Pod, container: &str, is_previous: bool) -> ApiResult<Option<String>> {
        super::logs::of(&self.images, pod, container, is_previous)
    }

    fn committed(&mut self, kind: ChangeKind, object: &Object) {
        self.trace.record_change(kind, object.clone());
        if let Some(change) = self.trace.changes.last() {
            self.limits.count(change, &self.trace);
        }
    }

    fn audit(&mut self, exchange: Exchange) {
        let Exchange {
            actor,
            cause,
            verb,
            key,
            subresource,
            code,
            error,
        } = exchange;
        let changes = self.next_change..self.trace.changes.len();
        self.next_change = changes.end;
        self.requests += 1;
        self.limits
            .footprint
            .add(error.as_ref().map_or(0, |error| error.len()));
        self.record(
            actor,
            cause,
            What::Request(Request {
                verb,
                key,
                subresource,
                code,
                error,
                changes,
            }),
        );
    }
}
