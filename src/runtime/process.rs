//! A simulated process: one cache, a little behind the store, and the controllers that share it.

use std::time::Duration;

use super::events::Recorder;
use super::queue::Queue;
use super::{Context, Controller, Seen};
use crate::apiserver::ApiServer;
use crate::base::Time;
use crate::object::{Collection, Key, Kind, Object};
use crate::trace::{Actor, ChangeId, ChangeKind, EntryId, Gap, What};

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
    next_change: ChangeId,
    workers: Vec<Worker>,
    /// Where an unfinished round goes on.
    next_worker: usize,
}

impl Process {
    /// Starts by listing everything, as if each object had just been added.
    pub fn start(
        controllers: Vec<Box<dyn Controller>>,
        api: &ApiServer,
        cause: Option<EntryId>,
    ) -> Self {
        let worker = |controller| Worker {
            controller,
            queue: Queue::default(),
            recorder: Recorder::default(),
            busy_until: api.now,
        };
        let workers = controllers.into_iter().map(worker).collect();
        let mut process = Self {
            cache: Collection::default(),
            next_change: api.trace.changes.len(),
            workers,
            next_worker: 0,
        };
        let listed = || api.store().iter().filter(|object| is_watched(object));
        listed().for_each(|object| drop(process.cache.insert(object.clone())));
        for object in listed() {
            let mut seen = Seen::new(ChangeKind::Added, object, None, &process.cache, api.now);
            for worker in process
                .workers
                .iter_mut()
                .filter(|worker| !api.is_still || worker.controller.takes_stock())
            {
                worker.controller.observe(&mut seen);
                if api.is_still {
                    seen.queued.clear()
                } else {
                    worker.enqueue(&mut seen, cause)
                }
            }
        }
        process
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

    fn next_delivery(&self, api: &ApiServer) -> Option<Time> {
        api.trace
            .changes
            .get(self.next_change)
            .map(|change| api.trace.entries[change.entry].at + api.watch_lag)
    }

    pub fn due(&self, api: &ApiServer) -> Option<Time> {
        let mut earliest = self.next_delivery(api);
        for worker in &self.workers {
            if let Some(due) = worker.queue.due().map(|due| due.max(worker.busy_until)) {
                earliest = Some(earliest.map_or(due, |earliest| earliest.min(due)));
            }
        }
        earliest
    }

    /// Delivers what has arrived, then lets each idle controller reconcile one key.
    /// False if that is too much for one turn: the next call goes on from there.
    pub fn work(&mut self, api: &mut ApiServer, gaps: &mut Vec<Gap>) -> bool {
        let (changes, entries) = (self.next_change, api.trace.entries.len());
        while self.next_delivery(api).is_some_and(|due| due <= api.now) {
            if self.next_change - changes == TURN {
                return false;
            }
            self.deliver(api);
        }
        while let Some(worker) = self.workers.get_mut(self.next_worker) {
            self.next_worker += 1;
            if worker.busy_until <= api.now && worker.queue.due().is_some() {
                worker.reconcile_next(api, &self.cache, gaps);
                if api.trace.entries.len() - entries > TURN {
                    return false;
                }
            }
        }
        self.next_worker = 0;
        true
    }

    fn deliver(&mut self, api: &mut ApiServer) {
        let id = self.next_change;
        self.next_change += 1;
        if !is_watched(&api.trace.changes[id].object) {
            return;
        }
        let change = api.trace.changes[id].clone();
        let old = match change.kind {
            ChangeKind::Deleted => self.cache.remove(&change.object.key()),
            _ => self.cache.insert(change.object.clone()),
        };
        let mut seen = Seen::new(
            change.kind,
            &change.object,
            old.as_ref(),
            &self.cache,
            api.now,
        );
        for worker in &mut self.workers {
            worker.controller.observe(&mut seen);
            if !seen.queued.is_empty() {
                let watch = api.trace.record(
                    api.now,
                    worker.controller.actor(),
                    Some(change.entry),
                    What::Watch(id),
                );
                worker.enqueue(&mut seen, Some(watch));
            }
        }
    }
}

fn is_watched(object: &Object) -> bool {
    object.kind != Kind::EVENT
}

impl Worker {
    /// Takes the keys that its controller has just asked for.
    fn enqueue(&mut self, seen: &mut Seen<'_>, cause: Option<EntryId>) {
        seen.queued.dedup();
        for (key, delay) in seen.queued.drain(..) {
            if delay.is_zero() {
                self.queue.add(key, cause)
            } else {
                self.queue.add_at(key, seen.now + delay, cause)
            }
        }
    }

    fn reconcile_next(&mut self, api: &mut ApiServer, cache: &Collection, gaps: &mut Vec<Gap>) {
        let now = api.now;
        let Some((key, trigger)) = self.queue.take(now) else {
            return;
        };
        let actor = self.controller.actor();
        let snapshot = &api.trace.snapshot;
        if !snapshot.partial.is_empty()
            && let Some(object) = cache
                .get(&key)
                .filter(|object| snapshot.keeps_from(actor, object))
        {
            gaps.extend(
                (key.kind.makes_pods() && !object.is_terminating()).then_some(Gap::Partial(key)),
            );
            return;
        }
        let (changes, reads) = (api.trace.changes.len(), cache.reads());
        let begun = What::Reconcile {
            key: key.clone(),
            merged: trigger.merged,
        };
        let reconcile = api.trace.record(now, actor, trigger.cause, begun);
        let mut cx = Context {
            cache,
            now,
            api,
            actor,
            key: &key,
            reconcile,
            cause: reconcile,
            recorder: &mut self.recorder,
            gaps,
            queued: Vec::new(),
            inspected: 0,
        };
        let outcome = self.controller.reconcile(&mut cx, &key);
        let Context {
            queued, inspected, ..
        } = cx;
        // Work that a reconcile leaves for later begins once its requests are answered, and goes back to its trigger.
        let requests = api.trace.entries[reconcile..]
            .iter()
            .filter(|entry| matches!(entry.what, What::Request(_)));
        let answered = now + Duration::from_micros(requests.count() as u64 * MICROS_PER_WRITE);
        for (key, due) in queued {
            self.queue
                .add_at(key, if due <= now { answered } else { due }, trigger.cause);
        }
        match outcome {
            Ok(()) => self.queue.forget_failures(&key),
            Err(_) => self.queue.retry(key, now, trigger.cause),
        }
        if self.controller.works_alone() {
            let (writes, reads) = (
                (api.trace.changes.len() - changes) as u64,
                cache.reads() - reads + inspected,
            );
            let shared = Duration::from_micros(MICROS_PER_RECONCILE + writes * MICROS_PER_WRITE)
                / self.controller.workers();
            self.busy_until = now + shared + Duration::from_micros(reads * MICROS_PER_READ);
        }
    }
}
