//! Reads back why a Pod was not created or not placed, from the message in a condition or an Event.

use super::{Key, Kind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal<'a> {
    /// `requested` is such as `pods=1,requests.cpu=500m`. It is empty if the Pod states no amount that the quota limits.
    Quota {
        name: &'a str,
        requested: &'a str,
    },
    Missing(Kind, &'a str),
    /// It could not be called.
    Webhook {
        name: &'a str,
        service: Option<Key>,
    },
    PodSecurity,
    Other,
}

/// The words around the name of an object that was looked for in vain.
const NOT_FOUND: [(Kind, &str, &str); 4] = [
    (Kind::SERVICE_ACCOUNT, "serviceaccount \"", "\" not found"),
    (Kind::CLAIM, "persistentvolumeclaim \"", "\" not found"),
    (Kind::RUNTIME_CLASS, "RuntimeClass \"", "\" not found"),
    (
        Kind::PRIORITY_CLASS,
        "no PriorityClass with name ",
        " was found",
    ),
];

impl<'a> Refusal<'a> {
    pub fn of(message: &'a str) -> Self {
        let between =
            |before: &str, after: &str| Some(message.split_once(before)?.1.split_once(after)?.0);
        if let Some(name) = between("exceeded quota: ", ", ") {
            return Self::Quota {
                name,
                requested: between(", requested: ", ", used: ").unwrap_or_default(),
            };
        } else if let Some(name) = between("failed quota: ", ": must specify") {
            return Self::Quota {
                name,
                requested: "",
            };
        }
        if let Some(name) = between("failed calling webhook \"", "\"") {
            let service = between("https://", ".svc").and_then(|host| host.split_once('.'));
            return Self::Webhook {
                name,
                service: service.map(|(name, namespace)| Key::new(Kind::SERVICE, namespace, name)),
            };
        } else if message.contains("violates PodSecurity") {
            return Self::PodSecurity;
        }
        let named = |(kind, before, after): (Kind, &str, &str)| {
            between(before, after)
                .filter(|name| !name.contains(' '))
                .map(|name| Self::Missing(kind, name))
        };
        NOT_FOUND.into_iter().find_map(named).unwrap_or(Self::Other)
    }
}
