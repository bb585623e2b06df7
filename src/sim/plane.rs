//! The API server on its simulated host, as kubectl and the processes meet it.

use std::time::Duration;

use super::host::SimHost;
use super::limits::Limits;
use super::{StartError, World};
use crate::apiserver::{ApiResult, ApiServer, Client, Connection, Exchange, Host, Version, Watch};
use crate::base::time::millis;
use crate::base::{Random, Time};
use crate::object::{Collection, Object};
use crate::runtime::{Activity, Environment, Unseen};
use crate::trace::{Actor, ChangeId, ChangeKind, EntryId, Gap, Subresource, Trace, Verb, What};

pub struct ControlPlane {
    pub(super) api: ApiServer,
    pub(super) host: SimHost,
    watch_lag: Duration,
    /// The store holds a snapshot that no step has changed.
    pub(super) is_still: bool,
    /// What the controllers have met that a real cluster would act on.
    pub(super) gaps: Vec<Gap>,
}

impl ControlPlane {
    pub(super) fn new(world: &World, max_bytes: usize) -> Self {
        Self {
            api: ApiServer::default(),
            host: SimHost::new(world.seed, Limits::new(max_bytes)),
            watch_lag: millis(world.watch_lag.unwrap_or(1)),
            is_still: false,
            gaps: Vec::new(),
        }
    }

    pub fn store(&self) -> &Collection {
        self.api.store()
    }

    pub fn trace(&self) -> &Trace {
        &self.host.trace
    }

    /// The trace has one change for each version.
    fn change_with(&self, version: Version) -> ChangeId {
        let later = (self.api.version() - version) as usize;
        self.trace().changes.len() - 1 - later
    }

    pub(super) fn check_limits(&self) -> Result<(), StartError> {
        self.host
            .exceeded()
            .map_or(Ok(()), |limit| Err(StartError::Limit(limit)))
    }

    /// Puts an object in the store as it is. It enters the trace as a read, since nobody in this run wrote it.
    /// Past a limit it is left out, and the cluster will not start.
    pub(super) fn restore(&mut self, object: Object) {
        if self.host.exceeded().is_some() {
            return;
        }
        self.host.committed(ChangeKind::Added, &object);
        self.host.audit(Exchange {
            actor: Actor::ApiServer,
            cause: None,
            verb: Verb::Get,
            key: object.key(),
            subresource: Subresource::None,
            code: 200,
            error: None,
        });
        self.api.restore(object);
    }
}

impl Connection for ControlPlane {
    fn now(&self) -> Time {
        self.host.now
    }

    fn client(&mut self, actor: Actor, cause: Option<EntryId>) -> Client<'_> {
        self.api.client(&mut self.host, actor, cause)
    }

    fn version(&self) -> Version {
        self.api.version()
    }

    fn watch(&self, from: Version) -> ApiResult<Watch<'_>> {
        self.api.watch(from)
    }
}

impl Environment for ControlPlane {
    fn random(&mut self, actor: Actor) -> &mut Random {
        self.host.random(actor)
    }

    fn watch_lag(&self) -> Duration {
        self.watch_lag
    }

    fn record(&mut self, actor: Actor, cause: Option<EntryId>, what: What) -> EntryId {
        self.host.record(actor, cause, what)
    }

    fn record_delivery(&mut self, actor: Actor, version: Version) -> EntryId {
        let change = self.change_with(version);
        self.record(
            actor,
            Some(self.trace().changes[change].entry),
            What::Watch(change),
        )
    }

    fn cause_of(&self, version: Version) -> EntryId {
        self.trace().changes[self.change_with(version)].entry
    }

    fn activity(&self) -> Activity {
        let trace = self.trace();
        Activity {
            entries: trace.entries.len(),
            requests: self.host.requests,
            writes: trace.changes.len() as u64,
        }
    }

    fn note_unmodelled(&mut self, gap: Gap) {
        if !self.gaps.contains(&gap) {
            self.gaps.push(gap);
        }
    }

    fn is_still(&self) -> bool {
        self.is_still
    }

    fn may_reconcile(&mut self, actor: Actor, object: &Object) -> bool {
        !self.keeps_from(actor, object)
    }

    fn unseen(&self) -> &dyn Unseen {
        &self.host.trace.snapshot
    }
}
