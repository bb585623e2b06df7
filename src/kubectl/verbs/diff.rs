//! `kubectl diff`: each live object against what a dry run of its apply returns.

use super::apply::{as_patch, check_flags, patch_towards};
use crate::base::{SortedMap, Value, yaml};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Fallible, fail};
use crate::kubectl::manifest::{self, Source};
use crate::kubectl::print::unified_diff;
use crate::object::{Kind, LAST_APPLIED, Object};
use crate::trace::Subresource;

const DIFFERS: i32 = 1;
pub const FAILED: i32 = 2;

pub async fn diff(call: &Call<'_>) -> Fallible {
    check_flags(call)?;
    // kubectl fills two folders and has `diff` compare them, so the objects come in the order of their files' names.
    let mut files = SortedMap::new();
    for (object, source) in manifest::load_readable(call).await? {
        let object = manifest::with_owner_uids(call, object);
        if let Some(texts) = call.go_on(before_and_after(call, &object, &source).await) {
            files.insert(file_name(&object), texts);
        }
    }
    if call.has_failed() {
        return Ok(());
    }
    let time = call
        .now()
        .micro_stamp()
        .replace('T', " ")
        .replace('Z', "000 +0000");
    for (name, (live, merged)) in files.iter().filter(|(_, texts)| texts.0 != texts.1) {
        call.say(&format!("diff -u -N /tmp/LIVE/{name} /tmp/MERGED/{name}"));
        call.say(&format!("--- /tmp/LIVE/{name}\t{time}"));
        call.say(&format!("+++ /tmp/MERGED/{name}\t{time}"));
        call.print(&unified_diff(live, merged));
        call.exit.set(DIFFERS);
    }
    Ok(())
}

fn file_name(object: &Object) -> String {
    let version = object["apiVersion"].str().replace('/', ".");
    format!(
        "{version}.{}.{}.{}",
        object.kind,
        object.namespace(),
        object.name()
    )
}

async fn before_and_after(
    call: &Call<'_>,
    object: &Object,
    source: &Source,
) -> Fallible<(String, String)> {
    if object.name().is_empty() {
        fail!("resource name may not be empty");
    }
    let live = call
        .request_for(object, |client| client.get(&object.key()))
        .ok();
    let reply = match &live {
        _ if call.flags.is_on("server-side") => call.request_for(object, |client| {
            client.apply(object, call.flags.is_on("force-conflicts"))
        }),
        None => call.create(object).await,
        Some(live) => {
            // Unlike apply, it leaves the record of the last apply as it is.
            let mut wanted = object.clone();
            wanted["metadata"].default_to("annotations", Value::empty_map());
            wanted.at_mut("metadata.annotations").remove(LAST_APPLIED);
            let patch = as_patch(live, patch_towards(&wanted, live));
            call.patch(live, &patch, Subresource::None).await
        }
    };
    let merged = reply.map_err(|error| source.explain(call, error))?.value;
    let is_secret = object.kind == Kind::SECRET;
    Ok(match live {
        None if is_secret => ("null\n".into(), masked(&merged, &Value::Null, "after")),
        None => (String::new(), yaml::write(&merged)),
        Some(live) if is_secret => (
            masked(&live, &merged, "before"),
            masked(&merged, &live, "after"),
        ),
        Some(live) => (yaml::write(&live), yaml::write(&merged)),
    })
}

/// A value that differs in the other version names its side, so that the line still differs.
fn masked(secret: &Value, other: &Value, side: &str) -> String {
    let mut shown = secret.clone();
    for (key, value) in secret["data"].entries() {
        let mask = match other["data"].get(key) {
            Some(other) if other != value => format!("*** ({side})"),
            _ => "***".into(),
        };
        shown["data"].set(key, mask);
    }
    yaml::write(&shown)
}
