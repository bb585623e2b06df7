//! `kubectl get --watch`.

use super::get::sorted;
use crate::apiserver::{Commit, field_selector};
use crate::base::{SortedMap, Time, Value, map};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::flags::{duration, span_of};
use crate::kubectl::print::{Format, GrowingTable, name_of, watch_cells};
use crate::kubectl::selection::Wanted;
use crate::object::{Key, Object};
use crate::trace::{Aside, ChangeKind, Note};

pub async fn watch(call: &Call<'_>, wanted: &[Wanted]) -> Fallible {
    let (since, deadline) = (call.now(), deadline(call)?);
    if call.flags.get("sort-by").is_some() {
        call.complain(
            "warning: --watch requested, --sort-by will be ignored for watch events received",
        );
    }
    let Some(first) = wanted.first() else {
        return Ok(());
    };
    if wanted.iter().any(|other| other.kind() != first.kind()) {
        fail!("you may only specify a single resource type");
    }
    let objects = sorted(call, call.fetch(wanted))?;
    if call.has_failed() || objects.is_empty() && matches!(first, Wanted::Named(..)) {
        return Ok(());
    }
    let mut printer = Printer::new(call);
    if !call.flags.is_on("watch-only") {
        printer.print(ChangeKind::Added, &objects)?;
    }
    if wanted.len() > 1 {
        fail!("you may only watch a single resource or type of resource at a time");
    }

    let labels = call.label_selector()?;
    // The list has already refused a selector that cannot be read.
    let fields =
        field_selector::parse(first.kind(), call.flags.text("field-selector")).unwrap_or_default();
    let is_picked = |object: &Object| match first {
        Wanted::Named(key, _) => object.key() == *key,
        Wanted::Every(kind) => {
            let is_everywhere = !kind.is_namespaced() || call.flags.is_on("all-namespaces");
            (is_everywhere || object.namespace() == call.namespace())
                && labels.matches(object.labels())
                && fields.iter().all(|term| term.holds_for(object))
        }
    };
    let mut picked = objects.into_iter().map(|it| (it.key(), it)).collect();
    let mut goes_on = true;
    while goes_on {
        let version = call.version();
        goes_on = call.await_change(since, deadline).await;
        for commit in call.changes_to(first.kind(), version)? {
            if let Some((event, object)) = event_for(commit, &is_picked, &mut picked) {
                printer.print(event, &[object])?;
            }
        }
    }
    if deadline.is_none() && !call.is_interrupted() {
        call.notify(Note::Aside(Aside::WatchEnded));
    }
    Ok(())
}

fn deadline(call: &Call<'_>) -> Fallible<Option<Time>> {
    let text = call.flags.get("request-timeout").unwrap_or("0");
    let whole = text.parse::<i32>().ok().map(f64::from);
    let Some(seconds) = whole.or_else(|| duration(text)) else {
        fail!(
            "Invalid timeout value. Timeout must be a single integer in seconds, or an integer followed by a \
             corresponding time unit (e.g. 1s | 2m | 3h)"
        )
    };
    let span = span_of(seconds).filter(|span| !span.is_zero());
    Ok(span.map(|span| call.now() + span))
}

/// To a watch, an object that begins to match is added. One that no longer matches is deleted, as it last matched.
fn event_for(
    commit: Commit,
    is_picked: &dyn Fn(&Object) -> bool,
    picked: &mut SortedMap<Key, Object>,
) -> Option<(ChangeKind, Object)> {
    let Commit { kind, object, .. } = commit;
    let earlier = picked.remove(&object.key());
    if kind == ChangeKind::Deleted {
        return earlier.map(|_| (kind, object));
    } else if !is_picked(&object) {
        let last = earlier?.with("metadata.resourceVersion", object.resource_version());
        return Some((ChangeKind::Deleted, last));
    }
    picked.insert(object.key(), object.clone());
    match earlier {
        Some(_) => Some((ChangeKind::Modified, object)),
        None => Some((ChangeKind::Added, object)),
    }
}

struct Printer<'a> {
    call: &'a Call<'a>,
    table: GrowingTable,
    owes_header: bool,
}

impl<'a> Printer<'a> {
    fn new(call: &'a Call<'a>) -> Self {
        Self {
            call,
            table: GrowingTable::default(),
            owes_header: !call.flags.is_on("no-headers"),
        }
    }

    fn print(&mut self, event: ChangeKind, objects: &[Object]) -> Fallible {
        let call = self.call;
        let shows_events = call.flags.is_on("output-watch-events");
        let mut rows = Vec::new();
        for object in objects {
            let mut shown = call.as_shown(object);
            if shows_events {
                shown = map! { "type" => event.name(), "object" => shown };
            }
            match &call.format {
                Format::Name => call.say(&name_of(object)),
                Format::Json if shows_events => call.say(&event_as_json(&shown)),
                format if format.is_structured() => call.print_value(&shown)?,
                _ => {
                    let cells = watch_cells(call, event.name(), object, &shown);
                    let (header, row) = cells.into_iter().unzip();
                    if std::mem::take(&mut self.owes_header) {
                        rows.push(header);
                    }
                    rows.push(row);
                }
            }
        }
        call.print(&self.table.continued(rows));
        Ok(())
    }
}

/// On one line, and with its type first.
fn event_as_json(event: &Value) -> String {
    format!(
        r#"{{"type":{},"object":{}}}"#,
        event["type"].to_json(),
        event["object"].to_json()
    )
}
