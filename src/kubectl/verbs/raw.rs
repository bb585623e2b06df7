//! `kubectl delete --raw`: a request with no options, so each kind's own defaults show.

use crate::apiserver::{ApiError, DeleteOptions};
use crate::base::Value;
use crate::kubectl::call::Call;
use crate::kubectl::failure::Fallible;
use crate::object::{Key, Kind};
use crate::trace::Gap;

pub fn delete(call: &Call<'_>, path: &str) -> Fallible {
    if !call.arguments().is_empty() || call.has_files() || call.has_selector() {
        return Err(Gap::Flag("--raw with a file, a selector or a name".into()).into());
    }
    let key = key_at(call, path)?;
    let object = call.request(|client| client.delete(&key, &DeleteOptions::default()))?;
    let is_gone = call.peek(|client| client.get(&key)).is_err();
    if !is_gone
        || matches!(
            key.kind,
            Kind::POD | Kind::SERVICE | Kind::CLAIM | Kind::VOLUME | Kind::SERVICE_ACCOUNT
        )
    {
        call.say(&object.to_json());
        return Ok(());
    }
    let quoted = |text: &str| Value::from(text).to_json();
    let group = Some(key.kind.group()).filter(|group| !group.is_empty());
    call.say(&format!(
        r#"{{"kind":"Status","apiVersion":"v1","metadata":{{}},"status":"Success","details":{{"name":{},{}"kind":{},"uid":{}}}}}"#,
        quoted(&key.name),
        group.map_or(String::new(), |group| format!("\"group\":{},", quoted(group))),
        quoted(key.kind.plural()),
        quoted(&object.uid())
    ));
    Ok(())
}

fn key_at(call: &Call<'_>, path: &str) -> Fallible<Key> {
    let unmodelled = || Gap::Flag("--raw with anything but the path of one object".into()).into();
    let steps: Vec<&str> = path.trim_matches('/').split('/').collect();
    let (api_version, rest) = match &steps[..] {
        _ if path.contains('?') => return Err(unmodelled()),
        ["api", version, rest @ ..] => ((*version).to_owned(), rest),
        ["apis", group, version, rest @ ..] => (format!("{group}/{version}"), rest),
        _ => return Err(ApiError::no_such_resource().into()),
    };
    let (namespace, plural, name) = match *rest {
        ["namespaces", namespace, plural, name] => (namespace, plural, name),
        [plural, name] => ("", plural, name),
        _ => return Err(unmodelled()),
    };
    let is_it = |kind: &Kind| {
        kind.api_version() == api_version
            && kind.plural() == plural
            && kind.is_namespaced() != namespace.is_empty()
    };
    let kind = call.discover(|discovery| discovery.kinds().into_iter().find(is_it));
    Ok(Key::new(
        kind.ok_or_else(ApiError::no_such_resource)?,
        namespace,
        name,
    ))
}
