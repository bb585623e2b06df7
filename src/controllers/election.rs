//! Leader election on a Lease. Renewals are not written: a holder that is alive is taken to renew every two seconds.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::apiserver::ApiResult;
use crate::base::time::seconds;
use crate::base::{SortedSet, Text, Time, map};
use crate::object::{Key, Kind, Object};
use crate::runtime::{Context, Controller, Seen};
use crate::trace::{Actor, ElectionWhy, Why};

const LEASE_SECONDS: i64 = 15;
const BEAT_MICROS: u128 = 2_000_000;

/// The identities of the candidates that are running.
pub type Alive = Rc<RefCell<SortedSet<Text>>>;

pub fn lease_key() -> Key {
    Key::new(Kind::LEASE, "kube-system", "kube-controller-manager")
}

pub fn holder_of(lease: &Object) -> Text {
    lease.spec()["holderIdentity"].text()
}

pub struct Elector {
    actor: Actor,
    identity: Text,
    alive: Alive,
    started: Time,
    /// A holder that has stopped renewing, and when its Lease runs out by this candidate's own clock.
    silent: Option<(Text, Time)>,
}

/// How long ago the last beat was, of one that began at `start`.
fn since_beat(start: Time, now: Time) -> Duration {
    Duration::from_micros((now.since(start).as_micros() % BEAT_MICROS) as u64)
}

impl Elector {
    pub fn new(actor: Actor, identity: Text, alive: &Alive, started: Time) -> Self {
        Self {
            actor,
            identity,
            alive: alive.clone(),
            started,
            silent: None,
        }
    }

    /// A candidate looks every two seconds, so it acts at its first look after the Lease has run out.
    fn takeover_time(&mut self, lease: &Object, now: Time) -> Time {
        let holder = holder_of(lease);
        if let Some((_, at)) = self.silent.as_ref().filter(|(known, _)| *known == holder) {
            return *at;
        }
        let duration = if holder.is_empty() {
            0
        } else {
            lease.spec()["leaseDurationSeconds"].int()
        };
        let expiry = now.earlier_by(since_beat(self.started, now)) + seconds(duration);
        let at = expiry + seconds(duration % 2);
        self.silent = Some((holder, at));
        at
    }

    fn claim(&self, cx: &mut Context<'_>, lease: Option<&Object>) -> ApiResult<()> {
        let transitions = lease.map_or(0, |lease| lease.spec()["leaseTransitions"].int() + 1);
        let spec = map! {
            "holderIdentity" => &self.identity, "leaseDurationSeconds" => LEASE_SECONDS, "leaseTransitions" => transitions,
            "acquireTime" => cx.now.micro_stamp(), "renewTime" => cx.now.micro_stamp(),
        };
        let claimed = match lease {
            Some(lease) => cx.update(&lease.clone().with("spec", spec))?,
            None => cx
                .api()
                .create(&Object::new(&lease_key()).with("spec", spec))?,
        };
        cx.report(
            &claimed,
            "LeaderElection",
            format!("{} became leader", self.identity),
        );
        Ok(())
    }
}

impl Controller for Elector {
    fn actor(&self) -> Actor {
        self.actor
    }

    fn observe(&mut self, seen: &mut Seen<'_>) {
        if seen.object.kind == Kind::LEASE && seen.object.key() == lease_key() {
            seen.queue(lease_key());
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let Some(lease) = cx.cache.get(key) else {
            cx.decide(Why::Election(ElectionWhy::Vacant));
            return self.claim(cx, None);
        };
        let holder = holder_of(lease);
        if holder == self.identity {
            return Ok(());
        } else if self.alive.borrow().contains(&holder) {
            cx.decide(Why::Election(ElectionWhy::StandBy { holder }));
            return Ok(());
        }
        let (takeover, seconds) = (
            self.takeover_time(lease, cx.now),
            lease.spec()["leaseDurationSeconds"].int(),
        );
        if cx.now < takeover {
            cx.decide(Why::Election(ElectionWhy::NotRenewed { holder, seconds }));
            cx.again_at(takeover);
            return Ok(());
        }
        cx.decide(Why::Election(ElectionWhy::Expired { holder, seconds }));
        self.claim(cx, Some(lease))
    }
}
