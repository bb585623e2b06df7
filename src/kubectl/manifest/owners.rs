//! A convenience of scenarios, and none of kubectl's: an owner reference without a UID gets that of the object it names.

use crate::kubectl::call::Call;
use crate::object::{Key, Object};
use crate::trace::Note;

/// Called just before the object is sent, so its owner may stand earlier in the same file.
pub fn with_owner_uids(call: &Call<'_>, mut object: Object) -> Object {
    if !call.finds_owners_by_name || object.owners().next().is_none() {
        return object;
    }
    let namespace = object.meta()["namespace"]
        .str_or(call.namespace())
        .to_owned();
    object["metadata"].edit_each("ownerReferences", |reference| {
        if reference["uid"].exists() {
            return;
        }
        let (kind, name) = (reference["kind"].text(), reference["name"].text());
        let found = call.discover(|server| match reference["apiVersion"].as_str() {
            Some(api_version) => server.kind_of(api_version, &kind),
            None => server.kind_typed(&kind),
        });
        match found.and_then(|kind| {
            call.peek(|client| client.get(&Key::new(kind, &namespace, &name)))
                .ok()
        }) {
            Some(owner) => {
                reference.default_to("apiVersion", owner.kind.api_version());
                reference.set("uid", owner.uid());
            }
            None => call.notify(Note::NoSuchOwner(format!("{kind} {name}").into())),
        }
    });
    object
}
