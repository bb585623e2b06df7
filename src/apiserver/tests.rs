//! The server on a host that is no simulation: it needs no trace, no controller and no kubectl.

use super::*;
use crate::base::{Random, map};
use crate::object::{Key, Selector};
use crate::trace::Verb;

pub struct PlainHost {
    pub now: Time,
    pub random: Random,
    pub audited: Vec<Exchange>,
}

impl Default for PlainHost {
    fn default() -> Self {
        Self {
            now: Time::START,
            random: Random::stream(0, "test"),
            audited: Vec::new(),
        }
    }
}

impl Host for PlainHost {
    fn now(&self) -> Time {
        self.now
    }

    fn random(&mut self, _: Actor) -> &mut Random {
        &mut self.random
    }

    fn admit(&mut self, _: &Object, _: bool) -> ApiResult<()> {
        Ok(())
    }

    fn committed(&mut self, _: ChangeKind, _: &Object) {}

    fn audit(&mut self, exchange: Exchange) {
        self.audited.push(exchange);
    }
}

/// With the namespace `default`, at version 1.
pub fn server() -> (ApiServer, PlainHost) {
    let mut api = ApiServer::default();
    let mut host = PlainHost::default();
    api.client(&mut host, Actor::ApiServer, None)
        .create(&Object::new(&Key::new(Kind::NAMESPACE, "", "default")))
        .unwrap();
    host.audited.clear();
    (api, host)
}

pub fn config_map(name: &str) -> Object {
    Object::new(&Key::new(Kind::CONFIG_MAP, "default", name))
}

fn watched(api: &ApiServer, from: Version) -> Vec<String> {
    let line = |commit: &Commit| {
        format!(
            "{} {} {}",
            commit.object.resource_version(),
            commit.kind.name(),
            commit.object.name()
        )
    };
    api.watch(from).unwrap().map(line).collect()
}

#[test]
fn a_watch_goes_on_from_the_version_of_a_reply() {
    let (mut api, mut host) = server();
    let mut client = api.client(&mut host, Actor::Kubectl, None);
    let first = client.create(&config_map("a")).unwrap();
    client.create(&config_map("b")).unwrap();
    client
        .delete(&first.key(), &DeleteOptions::default())
        .unwrap();
    assert_eq!(
        watched(&api, first.resource_version().parse().unwrap()),
        ["3 ADDED b", "4 DELETED a"]
    );
    assert!(watched(&api, api.version()).is_empty());
    assert!(watched(&api, api.version() + 1).is_empty());
}

#[test]
fn a_watch_from_a_compacted_version_is_refused() {
    let (mut api, mut host) = server();
    for name in ["a", "b"] {
        api.client(&mut host, Actor::Kubectl, None)
            .create(&config_map(name))
            .unwrap();
    }
    api.compact(2);
    assert_eq!(watched(&api, 2), ["3 ADDED b"]);
    assert_eq!(api.watch(1).unwrap_err().code(), 410);
}

#[test]
fn a_collection_is_deleted_in_one_request() {
    let (mut api, mut host) = server();
    let mut client = api.client(&mut host, Actor::Kubectl, None);
    client.create(&config_map("a")).unwrap();
    client.create(&config_map("b")).unwrap();
    client
        .delete_collection(&config_map("").key(), &DeleteOptions::default())
        .unwrap();
    assert!(
        client
            .list(&config_map("").key(), &Selector::default())
            .is_empty()
    );
    let verbs: Vec<Verb> = host.audited.iter().map(|exchange| exchange.verb).collect();
    assert_eq!(
        verbs,
        [Verb::Post, Verb::Post, Verb::DeleteCollection, Verb::List]
    );
}

#[test]
fn a_scale_that_was_read_before_a_change_is_refused() {
    let (mut api, mut host) = server();
    let mut client = api.client(&mut host, Actor::Autoscaler, None);
    let labels = map! { "app" => "a" };
    let controller = Object::new(&Key::new(Kind::REPLICATION_CONTROLLER, "default", "a"))
        .with("spec.template.metadata.labels", labels)
        .with(
            "spec.template.spec.containers",
            vec![map! { "name" => "a", "image" => "a" }],
        );
    let key = client.create(&controller).unwrap().key();
    let read = client.get_scale(&key).unwrap();
    assert_eq!(
        client
            .update_scale(&Scale {
                replicas: 2,
                ..read.clone()
            })
            .unwrap()
            .replicas,
        2
    );
    assert_eq!(
        client
            .update_scale(&Scale {
                replicas: 3,
                ..read
            })
            .unwrap_err()
            .reason,
        Reason::Conflict
    );
}

#[test]
fn a_terminating_namespace_is_told_by_its_cause() {
    let (mut api, mut host) = server();
    let mut client = api.client(&mut host, Actor::Kubectl, None);
    let shop = client
        .create(&Object::new(&Key::new(Kind::NAMESPACE, "", "shop")))
        .unwrap();
    client
        .delete(&shop.key(), &DeleteOptions::default())
        .unwrap();
    let refusal = client
        .create(&config_map("a").with("metadata.namespace", "shop"))
        .unwrap_err();
    assert!(refusal.is_namespace_terminating());
    assert!(!ApiError::new(refusal.reason, refusal.message).is_namespace_terminating());
}
