//! Small values as kubectl spells them: ages, label lists, access modes.

use crate::base::{Sort, Time, Value};
use crate::object::{Object, Volume};

pub const NONE: &str = "<none>";

pub fn or(text: impl Into<String>, fallback: &str) -> String {
    Some(text.into())
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| fallback.into())
}

/// A scalar as text, and nothing as the empty string.
pub fn shown(value: &Value) -> String {
    if value.is_null() {
        String::new()
    } else {
        value.plain()
    }
}

pub fn joined(items: impl IntoIterator<Item = impl Into<String>>, separator: &str) -> String {
    items
        .into_iter()
        .map(Into::into)
        .collect::<Vec<String>>()
        .join(separator)
}

/// One field of each item of a list, between commas.
pub fn each(list: &Value, field: &str) -> String {
    joined(list.items().iter().map(|item| shown(&item[field])), ",")
}

/// `key=value` for each entry.
pub fn pairs(map: &Value) -> Vec<String> {
    map.entries()
        .iter()
        .map(|(key, value)| format!("{key}={}", shown(value)))
        .collect()
}

pub fn labels(map: &Value) -> String {
    or(pairs(map).join(","), NONE)
}

/// Two units while the smaller one still matters, then one.
pub fn span(seconds: u64) -> String {
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    let both = |large, large_unit, small, small_unit| match small {
        0 => format!("{large}{large_unit}"),
        _ => format!("{large}{large_unit}{small}{small_unit}"),
    };
    match minutes {
        0..2 => format!("{seconds}s"),
        2..10 => both(minutes, 'm', seconds % 60, 's'),
        10..180 => format!("{minutes}m"),
        _ if hours < 8 => both(hours, 'h', minutes % 60, 'm'),
        _ if hours < 48 => format!("{hours}h"),
        _ if days < 8 => both(days, 'd', hours % 24, 'h'),
        _ => format!("{days}d"),
    }
}

pub fn age(stamp: &Value, now: Time) -> String {
    Time::of(stamp).map_or("<unknown>".into(), |then| span(now.since(then).as_secs()))
}

/// When an Event was seen; `field` is `firstTimestamp` or `lastTimestamp`.
pub fn seen<'a>(event: &'a Value, field: &str) -> &'a Value {
    [&event[field], &event["eventTime"]]
        .into_iter()
        .find(|stamp| stamp.exists())
        .unwrap_or(event.at("metadata.creationTimestamp"))
}

/// Such as `5s (x3 over 20s)`.
pub fn event_age(event: &Value, now: Time) -> String {
    let [first, last] =
        ["firstTimestamp", "lastTimestamp"].map(|field| age(seen(event, field), now));
    if event["count"].int() > 1 {
        format!("{last} (x{} over {first})", event["count"].int())
    } else {
        first
    }
}

/// Oldest first. Their times are whole seconds, so the order of writing tells more.
pub fn sort_events(events: &mut [Object]) {
    events.order_by_key(|event| event.resource_version().parse::<u64>().ok());
}

pub fn event_source(event: &Value) -> &str {
    event
        .at("source.component")
        .str_or(event["reportingComponent"].str())
}

/// Of a claim or a volume.
pub fn phase(object: &Object) -> &str {
    if object.is_terminating() {
        "Terminating"
    } else {
        object.phase()
    }
}

pub fn claim_of(volume: &Volume) -> String {
    volume.claim().map_or(String::new(), |claim| {
        format!("{}/{}", claim.namespace, claim.name)
    })
}

pub fn access_modes(modes: &Value) -> String {
    let short = [
        ("ReadWriteOnce", "RWO"),
        ("ReadOnlyMany", "ROX"),
        ("ReadWriteMany", "RWX"),
        ("ReadWriteOncePod", "RWOP"),
    ];
    joined(
        short
            .iter()
            .filter(|(mode, _)| modes.contains(mode))
            .map(|(_, short)| *short),
        ",",
    )
}

/// The first three, and how many more there are.
pub fn abridged(items: &[String], fallback: &str) -> String {
    match items.split_at_checked(3) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} + {} more...", first.join(","), rest.len())
        }
        _ => or(items.join(","), fallback),
    }
}

pub fn node_roles(labels: &Value) -> String {
    let roles = labels
        .keys()
        .filter_map(|key| key.strip_prefix("node-role.kubernetes.io/"));
    or(
        joined(roles.chain(labels["kubernetes.io/role"].as_str()), ","),
        NONE,
    )
}

/// Go's `%#v`, in which a failed template shows its input.
pub fn as_go_source(value: &Value) -> String {
    match value {
        Value::Null => "interface {}(nil)".into(),
        Value::Str(text) => format!("{text:?}"),
        Value::List(items) => format!(
            "[]interface {{}}{{{}}}",
            joined(items.iter().map(as_go_source), ", ")
        ),
        Value::Map(entries) => {
            let entries = entries
                .iter()
                .map(|(key, value)| format!("{key:?}:{}", as_go_source(value)));
            format!("map[string]interface {{}}{{{}}}", joined(entries, ", "))
        }
        other => other.plain(),
    }
}
