//! A simulated process: one cache, a little behind the store, and the controllers that share it.

use std::time::Duration;

use super::events::Recorder;
use super::queue::Queue;
use super::{Context, Controller, Environment, WatchEvent};
use crate::apiserver::{Commit, Version};
use crate::base::{Sort, Time};
use crate::object::{Collection, Key, Kind, Selector};
use crate::trace::{Actor, ChangeKind, EntryId, What};

// A reconcile takes cluster time in proportion to its work. Triggers merge meanwhile, which keeps large runs linear.
const MICROS_PER_RECONCILE: u64 = 100;
const MICROS_PER_WRITE: u64 = 1000;
const MICROS_PER_READ: u64 = 30;

/// So many deliveries, or trace entries, are enough for one turn.
const TURN: usize = 200;

struct Worker {
    controller: Box<dyn Controller>,
    queue: Queue,
    recorder: Recorder,
    busy_until: Time,
}

pub struct Process {
    cache: Collection,
    /// The version up to which the cache has been told.
    version: Version,
    workers: Vec<Worker>,
    /// Where an unfinished round goes on.
    next_worker: usize,
}

impl Process {
    /// Starts by listing everything, as if each object had just been added.
    pub fn start(
        controllers: Vec<Box<dyn Controller>>,
        environment: &mut dyn Environment,
        cause: Option<EntryId>,
    ) -> Self {
        let now = environment.now();
        let worker = |controller| Worker {
            controller,
            queue: Queue::default(),
            recorder: Recorder::default(),
            busy_until: now,
        };
        let mut workers: Vec<Worker> = controllers.into_iter().map(worker).collect();

        let is_still = environment.is_still();
        let mut client = environment.client(Actor::ApiServer, None);
        client.audits_reads = false;
        let mut kinds = client.discovery().kinds();
        kinds.retain(|kind| is_watched(*kind));
        kinds.order();
        if is_still {
            // What the listing queues is then dropped, so no later kind may wake a Pod that the scheduler has parked.
            kinds.retain(|kind| *kind != Kind::POD);
            kinds.push(Kind::POD);
        }
        let mut listed = Vec::new();
        for kind in kinds {
            listed.extend(client.list(&Key::new(kind, "", ""), &Selector::default()));
        }
        let mut cache = Collection::default();
        for object in &listed {
            cache.insert(object.clone());
        }

        for object in &listed {
            let mut event = WatchEvent::new(ChangeKind::Added, object, None, &cache, now);
            for worker in workers
                .iter_mut()
                .filter(|worker| !is_still || worker.controller.keeps_observed_state())
            {
                worker.controller.observe(&mut event);
                if is_still {
                    event.queued.clear();
                } else {
                    worker.enqueue(&mut event, cause);
                }
            }
        }
        Self {
            cache,
            version: environment.version(),
            workers,
            next_worker: 0,
        }
    }

    /// Its watch needs the changes after this one, so they must not be compacted.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Queues a key for every controller, because something outside the API changed.
    pub fn poke(&mut self, key: &Key, cause: Option<EntryId>) {
        self.workers
            .iter_mut()
            .for_each(|worker| worker.queue.add(key.clone(), cause));
    }

    /// The same for one actor's controller.
    pub fn poke_actor(&mut self, actor: Actor, key: &Key, cause: EntryId) {
        let workers = self
            .workers
            .iter_mut()
            .filter(|worker| worker.controller.actor() == actor);
        workers.for_each(|worker| worker.queue.add(key.clone(), Some(cause)));
    }

    /// The next change for the cache, and when it arrives.
    fn next_delivery<'a>(&self, environment: &'a dyn Environment) -> Option<(&'a Commit, Time)> {
        let commit = environment.watch(self.version).ok()?.next()?;
        Some((commit, commit.at + environment.watch_lag()))
    }

    pub fn due(&self, environment: &dyn Environment) -> Option<Time> {
        let mut earliest = self.next_delivery(environment).map(|(_, arrival)| arrival);
        for worker in &self.workers {
            if let Some(due) = worker.queue.due().map(|due| due.max(worker.busy_until)) {
                earliest = Some(earliest.map_or(due, |earliest| earliest.min(due)));
            }
        }
        earliest
    }

    /// Delivers what has arrived, and after each change lets every idle controller reconcile one key. A real worker
    /// waits on its queue, so it has taken a key before the next change comes. Triggers merge only while it is busy.
    ///
    /// False if that is too much for one turn: the next call goes on from there.
    pub fn work(&mut self, environment: &mut dyn Environment) -> bool {
        let now = environment.now();
        let entries = environment.activity().entries;
        for _ in 0..TURN {
            if self.next_worker == 0
                && let Some(commit) = self.arrival(environment).cloned()
            {
                self.deliver(commit, environment);
            }
            while let Some(worker) = self.workers.get_mut(self.next_worker) {
                self.next_worker += 1;
                if worker.busy_until <= now && worker.queue.due().is_some_and(|due| due <= now) {
                    worker.reconcile_next(environment, &self.cache);
                    if environment.activity().entries - entries > TURN {
                        return false;
                    }
                }
            }
            self.next_worker = 0;
            if self.arrival(environment).is_none() {
                return true;
            }
        }
        false
    }

    /// The next change for the cache, if it is here by now.
    fn arrival<'a>(&self, environment: &'a dyn Environment) -> Option<&'a Commit> {
        let (commit, arrival) = self.next_delivery(environment)?;
        (arrival <= environment.now()).then_some(commit)
    }

    fn deliver(&mut self, commit: Commit, environment: &mut dyn Environment) {
        self.version = commit.version;
        if !is_watched(commit.object.kind) {
            return;
        }
        let old = match commit.kind {
            ChangeKind::Deleted => self.cache.remove(&commit.object.key()),
            ChangeKind::Added | ChangeKind::Modified => self.cache.insert(commit.object.clone()),
        };
        let mut event = WatchEvent::new(
            commit.kind,
            &commit.object,
            old.as_ref(),
            &self.cache,
            environment.now(),
        );
        for worker in &mut self.workers {
            worker.controller.observe(&mut event);
            if !event.queued.is_empty() {
                let cause = if worker.controller.polls(commit.object.kind) {
                    environment.cause_of(commit.version)
                } else {
                    environment.record_delivery(worker.controller.actor(), commit.version)
                };
                worker.enqueue(&mut event, Some(cause));
            }
        }
    }
}

fn is_watched(kind: Kind) -> bool {
    kind != Kind::EVENT
}

impl Worker {
    /// Takes the keys that its controller has just asked for.
    fn enqueue(&mut self, event: &mut WatchEvent<'_>, cause: Option<EntryId>) {
        event.queued.dedup();
        for (key, delay) in event.queued.drain(..) {
            if delay.is_zero() {
                self.queue.add(key, cause)
            } else {
                self.queue.add_at(key, event.now + delay, cause)
            }
        }
    }

    fn reconcile_next(&mut self, environment: &mut dyn Environment, cache: &Collection) {
        let now = environment.now();
        let Some((key, trigger)) = self.queue.take(now) else {
            return;
        };
        let actor = self.controller.actor();
        if cache
            .get(&key)
            .is_some_and(|object| !environment.may_reconcile(actor, object))
        {
            return;
        }
        let before = environment.activity();
        let reads_before = cache.reads();
        let begun = What::Reconcile {
            key: key.clone(),
            merged: trigger.merged,
        };
        let reconcile = environment.record(actor, trigger.cause, begun);
        let mut cx = Context {
            cache,
            now,
            environment,
            actor,
            key: &key,
            reconcile,
            cause: reconcile,
            recorder: &mut self.recorder,
            queued: Vec::new(),
            inspected: 0,
        };
        let outcome = self.controller.reconcile(&mut cx, &key);
        let Context {
            queued, inspected, ..
        } = cx;
        // Work that a reconcile leaves for later begins once its requests are answered, and goes back to its trigger.
        let after = environment.activity();
        let answered =
            now + Duration::from_micros((after.requests - before.requests) * MICROS_PER_WRITE);
        for (key, due) in queued {
            self.queue
                .add_at(key, if due <= now { answered } else { due }, trigger.cause);
        }
        match outcome {
            Ok(()) => self.queue.forget_failures(&key),
            Err(_) => self.queue.retry(key, now, trigger.cause),
        }
        if self.controller.is_one_process() {
            let writes = after.writes - before.writes;
            let reads = cache.reads() - reads_before + inspected;
            let shared = Duration::from_micros(MICROS_PER_RECONCILE + writes * MICROS_PER_WRITE)
                / self.controller.workers();
            self.busy_until = now + shared + Duration::from_micros(reads * MICROS_PER_READ);
        }
    }
}
