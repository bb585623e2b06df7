//! `kubectl describe`.

mod container;
mod endpoints;
mod generic;
mod node;
mod plain;
mod pod;
mod policy;
mod sheet;
mod storage;
mod workload;

use sheet::Sheet;

use super::call::Call;
use super::failure::{Fallible, fail};
use super::print::align;
use super::print::spell::{self, NONE};
use super::selection::Wanted;
use crate::base::{SortedMap, SortedSet, Time, Value};
use crate::object::{Collection, Key, Kind, Object, Selector, Uid};

pub fn template_text(template: &Value) -> String {
    let mut sheet = Sheet::default();
    pod::template(&mut sheet, template);
    sheet.text
}

pub async fn describe(call: &Call<'_>) -> Fallible {
    if call.arguments().is_empty() && !call.has_files() {
        fail!(
            "You must specify the type of resource to describe. Use \"kubectl api-resources\" for a complete list of \
             supported resources."
        );
    }
    let mut objects = Vec::new();
    for wanted in call.wanted(call.arguments()).await? {
        objects.extend(call.go_on(find(call, wanted)).unwrap_or_default());
    }
    if objects.is_empty() && !call.has_failed() {
        call.say_none_found(true);
    }
    let events = events_by_subject(call, &objects);
    let related = fetch_related(call, &objects);
    for (index, object) in objects.iter().enumerate() {
        let mut sheet = Sheet::default();
        write(&mut sheet, object, &related, call.now());
        if !call.flags.is_off("show-events")
            && !matches!(
                object.kind,
                Kind::NAMESPACE | Kind::SECRET | Kind::RESOURCE_QUOTA
            )
        {
            write_events(
                &mut sheet,
                events.get(&object.uid()).map_or(&[], Vec::as_slice),
                call.now(),
            );
        }
        call.print(if index > 0 { "\n\n" } else { "" });
        call.print(&align(&sheet.text, 0, 2));
    }
    Ok(())
}

/// A name that nothing has is taken as a prefix.
fn find(call: &Call<'_>, wanted: Wanted) -> Fallible<Vec<Object>> {
    let Wanted::Named(key, _) = wanted else {
        return call.list(wanted.kind());
    };
    call.get(&key)
        .map(|object| vec![object])
        .or_else(|missing| {
            let mut objects = call.list(key.kind)?;
            objects.retain(|object| object.name().starts_with(&*key.name));
            if objects.is_empty() {
                Err(missing.into())
            } else {
                Ok(objects)
            }
        })
}

fn events_by_subject(call: &Call<'_>, objects: &[Object]) -> SortedMap<Uid, Vec<Object>> {
    let mut by_subject: SortedMap<Uid, Vec<Object>> = SortedMap::new();
    if !objects.is_empty() && !call.flags.is_off("show-events") {
        let mut events = call
            .request(|client| client.list(&Key::new(Kind::EVENT, "", ""), &Selector::default()));
        spell::sort_events(&mut events);
        for event in events {
            by_subject
                .entry(event.at("involvedObject.uid").text())
                .or_default()
                .push(event);
        }
    }
    by_subject
}

/// The kinds of which a description tells, besides its own object.
fn kinds_related_to(kind: Kind) -> &'static [Kind] {
    match kind {
        Kind::DEPLOYMENT => &[Kind::REPLICA_SET],
        Kind::REPLICA_SET
        | Kind::REPLICATION_CONTROLLER
        | Kind::STATEFUL_SET
        | Kind::DAEMON_SET => &[Kind::POD],
        Kind::CLAIM | Kind::NODE => &[Kind::POD],
        Kind::SERVICE => &[Kind::ENDPOINT_SLICE],
        Kind::NAMESPACE => &[Kind::RESOURCE_QUOTA, Kind::LIMIT_RANGE],
        _ => &[],
    }
}

/// One list for each kind and namespace, however many objects are described.
fn fetch_related(call: &Call<'_>, objects: &[Object]) -> Collection {
    let mut scopes = SortedSet::new();
    for object in objects {
        scopes.extend(
            kinds_related_to(object.kind)
                .iter()
                .map(|kind| object.sibling(*kind, "")),
        );
    }
    let mut related = Collection::default();
    for scope in scopes.iter() {
        for object in call.peek(|client| client.list(scope, &Selector::default())) {
            related.insert(object);
        }
    }
    related
}

fn write(sheet: &mut Sheet, object: &Object, related: &Collection, now: Time) {
    match object.kind {
        Kind::POD => pod::pod(sheet, object, now),
        Kind::DEPLOYMENT => workload::deployment(sheet, object, related),
        Kind::REPLICA_SET | Kind::REPLICATION_CONTROLLER => {
            workload::replica_set(sheet, object, related)
        }
        Kind::STATEFUL_SET => workload::stateful_set(sheet, object, related),
        Kind::JOB => workload::job(sheet, object),
        Kind::DAEMON_SET => workload::daemon_set(sheet, object, related),
        Kind::CRON_JOB => workload::cron_job(sheet, object),
        Kind::DISRUPTION_BUDGET => policy::budget(sheet, object),
        Kind::AUTOSCALER => policy::autoscaler(sheet, object),
        Kind::CLAIM => storage::claim(sheet, object, related),
        Kind::VOLUME => storage::volume(sheet, object),
        Kind::STORAGE_CLASS => storage::class(sheet, object),
        Kind::PRIORITY_CLASS => policy::priority_class(sheet, object),
        Kind::ENDPOINTS => endpoints::endpoints(sheet, object),
        Kind::ENDPOINT_SLICE => endpoints::slice(sheet, object),
        Kind::NODE => node::node(sheet, object, related, now),
        Kind::SERVICE => plain::service(sheet, object, related),
        Kind::CONFIG_MAP => plain::config_map(sheet, object),
        Kind::SECRET => plain::secret(sheet, object),
        Kind::SERVICE_ACCOUNT => plain::service_account(sheet, object),
        Kind::RESOURCE_QUOTA => plain::quota(sheet, object),
        Kind::NAMESPACE => plain::namespace(sheet, object, related),
        _ => generic::object(sheet, object),
    }
}

fn write_events(sheet: &mut Sheet, events: &[Object], now: Time) {
    let row = |event: &Object| {
        let (age, source) = (spell::event_age(event, now), spell::event_source(event));
        [
            event["type"].str(),
            event["reason"].str(),
            &age,
            source,
            event["message"].str().trim(),
        ]
        .join("\t")
    };
    if events.is_empty() {
        sheet.field("Events", NONE);
    } else {
        sheet.table(
            "Events",
            "Type\tReason\tAge\tFrom\tMessage",
            &events.iter().map(row).collect::<Vec<_>>(),
        );
    }
}
