//! Which part of a run a figure shows.

use serde::{Deserialize, Serialize};

use crate::base::Text;
use crate::object::{Key, Object};
use crate::trace::Trace;

/// An operator's kind, its Deployment, a ReplicaSet, a Pod, and some to spare.
const DEEPEST_OWNERSHIP: usize = 8;

/// Whatever is empty leaves that much of the run alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Framing {
    /// The names of two moments.
    pub from: Text,
    pub to: Text,
    /// The ids of actors.
    pub lanes: Vec<Text>,
    /// Such as `deployment/web`, each with all that it owns.
    pub objects: Vec<Text>,
    /// The scenario's own framing does not apply, and its hidden steps are shown.
    pub is_whole: bool,
}

impl Framing {
    /// This one, with the scenario's own for whatever it leaves open.
    pub fn over(&self, authored: &Self) -> Self {
        if self.is_whole {
            return self.clone();
        }
        let text = |own: &Text, other: &Text| {
            if own.is_empty() {
                other.clone()
            } else {
                own.clone()
            }
        };
        let list = |own: &[Text], other: &[Text]| if own.is_empty() { other } else { own }.to_vec();
        Self {
            from: text(&self.from, &authored.from),
            to: text(&self.to, &authored.to),
            lanes: list(&self.lanes, &authored.lanes),
            objects: list(&self.objects, &authored.objects),
            is_whole: false,
        }
    }

    /// Sets what an attribute, a parameter or a flag of this name stands for. A list has commas or spaces in it.
    pub fn set(&mut self, name: &str, value: &str) {
        let list = || {
            value
                .split([',', ' '])
                .filter(|it| !it.is_empty())
                .map(Text::from)
                .collect()
        };
        match name {
            "from" => self.from = value.into(),
            "to" => self.to = value.into(),
            "lanes" => self.lanes = list(),
            "objects" => self.objects = list(),
            "show" => self.is_whole = value == "all",
            _ => {}
        }
    }

    /// What `set` takes, for each that is set.
    pub fn attributes(&self) -> Vec<(&'static str, String)> {
        let mut attributes = vec![
            (
                "show",
                if self.is_whole {
                    "all".into()
                } else {
                    String::new()
                },
            ),
            ("from", self.from.to_string()),
            ("to", self.to.to_string()),
            ("lanes", self.lanes.join(",")),
            ("objects", self.objects.join(",")),
        ];
        attributes.retain(|(_, value)| !value.is_empty());
        attributes
    }

    pub fn has_key(&self, key: &Key) -> bool {
        self.objects.is_empty() || self.objects.iter().any(|pattern| is_named(key, pattern))
    }

    /// Whether it is among the objects, or is or was owned by one.
    pub fn has_object(&self, trace: &Trace, object: &Object) -> bool {
        let created = |uid: &str| {
            trace
                .history(uid)
                .first()
                .map(|birth| &trace.changes[*birth].object)
        };
        let mut next = Some(object);
        for _ in 0..DEEPEST_OWNERSHIP {
            let Some(object) = next else { break };
            if self.has_key(&object.key()) {
                return true;
            }
            let owner = object
                .owners()
                .chain(created(&object.uid()).into_iter().flat_map(Object::owners))
                .next();
            next = owner.and_then(|owner| created(&owner.uid()));
        }
        false
    }
}

/// `pattern` is a kind as kubectl takes it, a slash or a space, and a name in which one `*` stands for anything.
pub fn is_named(key: &Key, pattern: &str) -> bool {
    let (kind, name) = pattern.split_once(['/', ' ']).unwrap_or((pattern, "*"));
    let has_name = match name.split_once('*') {
        Some((head, tail)) => key
            .name
            .strip_prefix(head)
            .is_some_and(|rest| rest.ends_with(tail)),
        None => *key.name == *name,
    };
    has_name && key.kind.is_called(kind)
}
