//! People remove a dump's UIDs before they share it, or replace them all with one word. Such objects get new ones,
//! and references find them by kind and name.

use crate::base::{SortedMap, SortedSet, Text, Value};

/// No server makes a UID that begins like this.
const MADE_UP: &str = "00000000-0000-0000-0000-";

/// Kind, namespace and name.
type Name = (Text, Text, Text);

pub fn is_made_up(uid: &str) -> bool {
    uid.starts_with(MADE_UP)
}

struct Uids {
    /// The words that stand where UIDs were.
    placeholders: SortedSet<Text>,
    by_name: SortedMap<Name, Text>,
}

pub fn restored(mut objects: Vec<Value>) -> Vec<Value> {
    let Some(placeholders) = placeholders_in(&objects) else {
        return objects;
    };
    let mut uids = Uids {
        placeholders,
        by_name: SortedMap::default(),
    };
    for object in objects
        .iter_mut()
        .filter(|object| object["metadata"].is_map())
    {
        let (name, uid) = (name_of(object), object.at("metadata.uid").text());
        if uids.placeholders.contains(&uid) {
            object["metadata"].set("uid", uids.of(name));
        } else {
            uids.by_name.insert(name, uid);
        }
    }
    for object in &mut objects {
        let namespace = object.at("metadata.namespace").text();
        edit_references(object, &mut |reference| uids.resolve(reference, &namespace));
    }
    objects
}

fn name_of(object: &Value) -> Name {
    (
        object["kind"].text(),
        object.at("metadata.namespace").text(),
        object.at("metadata.name").text(),
    )
}

/// The empty UID, and each that is claimed for two objects. None if every UID is sound.
fn placeholders_in(objects: &[Value]) -> Option<SortedSet<Text>> {
    let mut placeholders = SortedSet::new();
    let mut bearers: SortedMap<Text, Name> = SortedMap::default();
    for object in objects {
        let (name, uid) = (name_of(object), object.at("metadata.uid").text());
        if uid.is_empty() || *bearers.entry(uid.clone()).or_insert(name.clone()) != name {
            placeholders.insert(uid);
        }
    }
    for owner in objects
        .iter()
        .flat_map(|object| object.at("metadata.ownerReferences").items())
    {
        let (kind, name, uid) = (
            owner["kind"].text(),
            owner["name"].text(),
            owner["uid"].text(),
        );
        let bearer =
            bearers
                .entry(uid.clone())
                .or_insert((kind.clone(), Text::default(), name.clone()));
        if uid.is_empty() || bearer.0 != kind || bearer.2 != name {
            placeholders.insert(uid);
        }
    }
    if placeholders.is_empty() {
        return None;
    }
    placeholders.insert(Text::default());
    Some(placeholders)
}

impl Uids {
    fn of(&mut self, name: Name) -> Text {
        let number = self.by_name.len() + 1;
        self.by_name
            .entry(name)
            .or_insert_with(|| format!("{MADE_UP}{number:012}").into())
            .clone()
    }

    /// A reference that kept its UID, to an object that kept its own, is left alone: it may be to an earlier namesake.
    fn resolve(&mut self, reference: &mut Value, own_namespace: &str) {
        let (kind, name) = (reference["kind"].text(), reference["name"].text());
        if kind.is_empty() || name.is_empty() {
            return;
        }
        let cluster_wide = (kind.clone(), Text::default(), name.clone());
        let namespaced = (
            kind,
            reference["namespace"].str_or(own_namespace).into(),
            name,
        );
        let target = if self.by_name.contains_key(&cluster_wide) {
            cluster_wide
        } else {
            namespaced
        };
        let is_lost = self.placeholders.contains(&reference["uid"].text());
        if is_lost || self.by_name.get(&target).is_some_and(|uid| is_made_up(uid)) {
            reference.set("uid", self.of(target));
        }
    }
}

/// The references that controllers and the diagnosis follow by UID.
fn edit_references(object: &mut Value, edit: &mut dyn FnMut(&mut Value)) {
    object.edit("metadata", |metadata| {
        metadata.edit_each("ownerReferences", &mut *edit)
    });
    match &*object["kind"].text() {
        "Event" => object.edit("involvedObject", edit),
        "CronJob" => object.edit("status", |status| status.edit_each("active", edit)),
        // Any other volume waits for its claim or has lost it, and must not seem bound to one of that name.
        "PersistentVolume" if object.at("status.phase").str() == "Bound" => {
            object.edit("spec", |spec| spec.edit("claimRef", edit));
        }
        "EndpointSlice" => object.edit_each("endpoints", |endpoint| {
            endpoint.edit("targetRef", &mut *edit)
        }),
        "Endpoints" => object.edit_each("subsets", |subset| {
            for addresses in ["addresses", "notReadyAddresses"] {
                subset.edit_each(addresses, |address| address.edit("targetRef", &mut *edit));
            }
        }),
        _ => {}
    }
}
