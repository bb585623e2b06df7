//! Leader election on a Lease. While its holder is alive, neither the renewals nor the others' polls are played.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::apiserver::ApiResult;
use crate::base::time::{millis, seconds};
use crate::base::{SortedSet, Text, Time, map};
use crate::object::{Key, Kind, Lease, Object};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, ElectionWhy, Why};

const LEASE_SECONDS: i64 = 15;
/// A leader that cannot renew for so long exits.
const RENEW_SECONDS: i64 = 10;
/// A leader renews this often. A candidate polls at intervals of up to 1.2 times more.
const RETRY_MILLIS: usize = 2000;
const JITTER_MILLIS: usize = 2400;

/// The identities of the candidates that are running.
pub type Alive = Rc<RefCell<SortedSet<Text>>>;

pub fn lease_key() -> Key {
    Key::new(Kind::LEASE, "kube-system", "kube-controller-manager")
}

pub struct Elector {
    actor: Actor,
    identity: Text,
    alive: Alive,
    /// None while nothing would come of a poll.
    next_poll: Option<Time>,
    leads: bool,
    /// A holder that does not renew for it, and since when this one has seen that.
    silent: Option<(Text, Time)>,
}

impl Elector {
    pub fn new(actor: Actor, identity: Text, alive: &Alive, started: Time) -> Self {
        Self {
            actor,
            identity,
            alive: alive.clone(),
            next_poll: Some(started),
            leads: false,
            silent: None,
        }
    }

    fn interval(&self, cx: &mut Context<'_>) -> Duration {
        let jitter = if self.leads {
            0
        } else {
            cx.random().below(JITTER_MILLIS)
        };
        millis((RETRY_MILLIS + jitter) as u64)
    }

    fn seen_since(&mut self, holder: &Text, now: Time) -> Time {
        self.silent.take_if(|(known, _)| known != holder);
        self.silent.get_or_insert_with(|| (holder.clone(), now)).1
    }

    /// Says whether it must poll again.
    fn poll(&mut self, cx: &mut Context<'_>) -> ApiResult<bool> {
        let Ok(lease) = cx.get_live::<Lease>(&lease_key()) else {
            cx.decide(Why::Election(ElectionWhy::Vacant));
            return self.claim(cx, None).map(|()| false);
        };
        let (holder, duration) = (lease.holder(), lease.duration_seconds());
        if holder == self.identity {
            self.leads = true;
            self.silent = None;
            return Ok(false);
        } else if !self.leads && self.alive.borrow().contains(&holder) {
            cx.decide(Why::Election(ElectionWhy::StandBy { holder }));
            return Ok(false);
        }
        let since = self.seen_since(&holder, cx.now);
        if holder.is_empty() || since + seconds(duration) <= cx.now {
            cx.decide(Why::Election(ElectionWhy::Expired {
                holder,
                seconds: duration,
            }));
            self.claim(cx, Some(&lease)).map(|()| false)
        } else if !self.leads {
            cx.decide(Why::Election(ElectionWhy::NotRenewed {
                holder,
                seconds: duration,
            }));
            Ok(true)
        } else if cx.now < since + seconds(RENEW_SECONDS) {
            cx.decide(Why::Election(ElectionWhy::Deposed {
                holder,
                seconds: RENEW_SECONDS,
            }));
            Ok(true)
        } else {
            self.alive.borrow_mut().remove(&self.identity);
            Ok(false)
        }
    }

    fn claim(&mut self, cx: &mut Context<'_>, lease: Option<&Lease>) -> ApiResult<()> {
        let transitions = lease.map_or(0, |lease| lease.transitions() + 1);
        let spec = map! {
            "holderIdentity" => &self.identity, "leaseDurationSeconds" => LEASE_SECONDS, "leaseTransitions" => transitions,
            "acquireTime" => cx.now.micro_stamp(), "renewTime" => cx.now.micro_stamp(),
        };
        let claimed = match lease {
            Some(lease) => cx.update(&Object::clone(lease).with("spec", spec))?,
            None => cx
                .api()
                .create(&Object::new(&lease_key()).with("spec", spec))?,
        };
        self.leads = true;
        self.silent = None;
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

    fn polls(&self, _: Kind) -> bool {
        true
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let Some(lease) = Lease::of(event.object).filter(|lease| lease.key() == lease_key()) else {
            return;
        };
        let holder = lease.holder();
        let is_as_expected = if self.leads {
            holder == self.identity
        } else {
            holder != self.identity && self.alive.borrow().contains(&holder)
        };
        if event.is_removal() || !is_as_expected {
            event.queue(lease_key());
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, _: &Key) -> ApiResult<()> {
        // The polls that were skipped leave it anywhere between two.
        let due = self.next_poll.unwrap_or_else(|| {
            let interval = self.interval(cx).as_millis() as usize;
            cx.now + millis(cx.random().below(interval) as u64)
        });
        self.next_poll = Some(due);
        if due <= cx.now {
            let polls_again = self.poll(cx).unwrap_or(true);
            self.next_poll = polls_again.then(|| cx.now + self.interval(cx));
        }
        if let Some(next) = self.next_poll {
            cx.requeue_at(next);
        }
        Ok(())
    }
}
