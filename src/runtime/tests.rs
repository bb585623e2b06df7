//! A process with a controller that only tells what it is asked to reconcile, and sees.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::*;
use crate::apiserver::tests::{PlainHost, config_map, server};
use crate::apiserver::{ApiError, ApiServer, Client, Connection, Patch, Reason, Version, Watch};
use crate::base::time::millis;
use crate::base::{Random, map};
use crate::object::{Kind, Selector};
use crate::trace::{EntryId, Gap, Snapshot, Subresource, What};

const LAG: Duration = millis(10);

struct Bench {
    api: ApiServer,
    host: PlainHost,
    is_still: bool,
    nothing_unseen: Snapshot,
}

impl Connection for Bench {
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

impl Environment for Bench {
    fn random(&mut self, _: Actor) -> &mut Random {
        &mut self.host.random
    }

    fn watch_lag(&self) -> Duration {
        LAG
    }

    fn record(&mut self, _: Actor, _: Option<EntryId>, _: What) -> EntryId {
        0
    }

    fn record_delivery(&mut self, _: Actor, _: Version) -> EntryId {
        0
    }

    fn cause_of(&self, _: Version) -> EntryId {
        0
    }

    fn activity(&self) -> Activity {
        Activity {
            entries: 0,
            requests: self.host.audited.len() as u64,
            writes: self.api.version(),
        }
    }

    fn note_unmodelled(&mut self, _: Gap) {}

    fn is_still(&self) -> bool {
        self.is_still
    }

    fn may_reconcile(&mut self, _: Actor, object: &Object) -> bool {
        object.name() != "withheld"
    }

    fn unseen(&self) -> &dyn Unseen {
        &self.nothing_unseen
    }
}

type Act = fn(&mut Context<'_>, &Key) -> ApiResult<()>;

struct Probe {
    /// A line for each reconcile: the millisecond, the name, and the value that the cache showed.
    log: Rc<RefCell<Vec<String>>>,
    act: Act,
}

impl Controller for Probe {
    fn actor(&self) -> Actor {
        Actor::Deployment
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        if event.object.kind == Kind::CONFIG_MAP {
            event.queue(event.object.key());
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        let value = cx
            .cache
            .get(key)
            .map_or("", |object| object.at("data.value").str());
        self.log.borrow_mut().push(format!(
            "{} {}={value}",
            cx.now.since(Time::START).as_millis(),
            key.name
        ));
        (self.act)(cx, key)
    }
}

impl Bench {
    fn new() -> Self {
        let (api, host) = server();
        Self {
            api,
            host,
            is_still: false,
            nothing_unseen: Snapshot::default(),
        }
    }

    fn write(&mut self, name: &str, value: &str) {
        let object = config_map(name).with("data.value", value);
        let mut client = self.client(Actor::Kubectl, None);
        client
            .update(&object, Subresource::None)
            .or_else(|_| client.create(&object))
            .unwrap();
    }

    /// Starts a probe, makes the writes, and returns its log after a second.
    fn play(&mut self, act: Act, writes: &[(&str, &str)]) -> Vec<String> {
        let log = Rc::default();
        let mut process = Process::start(
            vec![Box::new(Probe {
                log: Rc::clone(&log),
                act,
            })],
            self,
            None,
        );
        for (name, value) in writes {
            self.write(name, value);
        }
        while let Some(due) = process
            .due(self)
            .filter(|due| *due <= Time::START + millis(1000))
        {
            self.host.now = self.host.now.max(due);
            process.work(self);
        }
        log.take()
    }
}

fn do_nothing(_: &mut Context<'_>, _: &Key) -> ApiResult<()> {
    Ok(())
}

#[test]
fn a_process_lists_what_there_is_and_hears_of_the_rest_later() {
    let mut bench = Bench::new();
    bench.write("old", "1");
    assert_eq!(
        bench.play(do_nothing, &[("new", "1")]),
        ["0 old=1", "10 new=1"]
    );
}

#[test]
fn a_still_cluster_gives_no_work_until_something_changes() {
    let mut bench = Bench::new();
    bench.write("a", "1");
    bench.write("b", "1");
    bench.is_still = true;
    assert_eq!(bench.play(do_nothing, &[("b", "2")]), ["10 b=2"]);
}

#[test]
fn what_the_environment_withholds_is_not_reconciled() {
    assert_eq!(
        Bench::new().play(do_nothing, &[("withheld", "1"), ("a", "1")]),
        ["10 a=1"]
    );
}

#[test]
fn an_idle_controller_acts_on_the_first_change_and_the_rest_merge() {
    let writes = [("a", "1"), ("b", "1"), ("a", "2"), ("a", "3")];
    assert_eq!(
        Bench::new().play(do_nothing, &writes),
        ["10 a=1", "10 b=1", "10 a=3"]
    );
}

#[test]
fn a_write_from_a_lagging_cache_meets_a_conflict() {
    let mut bench = Bench::new();
    bench.write("a", "1");
    let label: Act = |cx, key| {
        let cached = cx.cache.get(key).unwrap().clone();
        cx.update(&cached.with("metadata.labels.seen", "yes"))
            .map(drop)
    };
    assert_eq!(
        bench.play(label, &[("a", "2")])[..3],
        ["0 a=1", "5 a=1", "10 a=2"]
    );
    let codes: Vec<u16> = bench
        .host
        .audited
        .iter()
        .filter(|it| it.actor == Actor::Deployment)
        .map(|it| it.code)
        .collect();
    assert_eq!(codes[..3], [409, 409, 200]);
}

#[test]
fn a_failed_reconcile_is_tried_again_ever_later() {
    let fail: Act = |_, _| Err(ApiError::new(Reason::Unknown, String::new()));
    assert_eq!(
        Bench::new().play(fail, &[("a", "1")])[..4],
        ["10 a=1", "15 a=1", "25 a=1", "45 a=1"]
    );
}

#[test]
fn a_reconcile_can_ask_for_another() {
    let requeue: Act = |cx, _| {
        cx.requeue_after(millis(400));
        Ok(())
    };
    assert_eq!(
        Bench::new().play(requeue, &[("a", "1")]),
        ["10 a=1", "410 a=1", "810 a=1"]
    );
}

#[test]
fn writes_keep_the_next_key_waiting() {
    let write_five_times: Act = |cx, _| {
        for number in 0..5 {
            let labels = map! { "at" => format!("{}-{number}", cx.now.unix_nanos()) };
            let patch = Patch::Merge(map! { "metadata" => map! { "labels" => labels } });
            cx.api().patch(
                &Key::new(Kind::NAMESPACE, "", "default"),
                &patch,
                Subresource::None,
            )?;
        }
        Ok(())
    };
    assert_eq!(
        Bench::new().play(write_five_times, &[("a", "1"), ("b", "1")]),
        ["10 a=1", "15 b=1"]
    );
}

/// The messages and counts of the Events that are left by reporting these.
fn events_after(act: Act) -> Vec<(String, i64)> {
    let mut bench = Bench::new();
    bench.play(act, &[("a", "1")]);
    let events = bench
        .client(Actor::Kubectl, None)
        .list(&Key::new(Kind::EVENT, "", ""), &Selector::default());
    events
        .iter()
        .map(|event| (event["message"].str().into(), event["count"].int()))
        .collect()
}

#[test]
fn a_repeated_event_is_counted_up_to_the_burst() {
    let events = events_after(|cx, key| {
        for _ in 0..40 {
            cx.report(cx.cache.get(key).unwrap(), "Reason", "same".into());
        }
        Ok(())
    });
    assert_eq!(events, [("same".into(), 25)]);
}

#[test]
fn a_flood_of_like_events_is_combined() {
    let events = events_after(|cx, key| {
        for number in 1..=12 {
            cx.report(cx.cache.get(key).unwrap(), "Reason", number.to_string());
        }
        Ok(())
    });
    assert_eq!(events.len(), 10);
    assert_eq!(events[9], ("(combined from similar events): 12".into(), 3));
}

#[test]
fn expectations_hold_until_the_cache_has_seen_the_writes_or_patience_ends() {
    let owner = config_map("owner").with("metadata.uid", "1");
    let pod = Object::new(&Key::new(Kind::POD, "default", "a"))
        .with("metadata.ownerReferences", vec![owner.as_controller()]);
    let (cache, now) = (Collection::default(), Time::START);
    let mut expectations = Expectations::default();
    expectations.expect_creation(&owner, now);
    assert!(!expectations.are_met(&owner, now));
    expectations.observe(&WatchEvent::new(ChangeKind::Added, &pod, None, &cache, now));
    assert!(expectations.are_met(&owner, now));

    expectations.expect_deletion(&owner, &pod, now);
    assert!(!expectations.are_met(&owner, now + Duration::from_secs(300)));
    assert!(expectations.are_met(&owner, now + Duration::from_secs(301)));
}
