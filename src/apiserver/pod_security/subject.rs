//! The Pod or template that the checks look at, and how they name what they find.

use crate::base::{Sort, Value};
use crate::object::configuration;

pub struct Fault {
    pub reason: &'static str,
    pub detail: String,
}

pub type Check = fn(&Subject<'_>) -> Option<Fault>;

pub struct Subject<'a> {
    pub metadata: &'a Value,
    pub spec: &'a Value,
    /// The x of v1.x. Each check holds from some version on.
    pub version: u32,
    /// Some restricted checks then take the place of baseline ones.
    pub is_restricted: bool,
}

pub fn fault(reason: &'static str, detail: String) -> Option<Fault> {
    Some(Fault { reason, detail })
}

pub fn plural<'a>(count: usize, one: &'a str, several: &'a str) -> &'a str {
    if count == 1 { one } else { several }
}

pub fn quoted(names: &[&str]) -> String {
    format!("\"{}\"", names.join("\", \""))
}

/// `container "a"`, `containers "a", "b"`.
pub fn named(noun: &str, names: &[&str]) -> String {
    format!("{noun}{} {}", plural(names.len(), "", "s"), quoted(names))
}

pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.order();
    items.dedup();
    items
}

/// Who sets a field of a security context to what it may not be.
pub struct Setters<'a> {
    /// `pod and container "a"`.
    pub who: String,
    pub values: Vec<&'a Value>,
}

impl<'a> Subject<'a> {
    pub fn containers(&self) -> impl Iterator<Item = &'a Value> + use<'a> {
        configuration::containers_in(self.spec)
    }

    pub fn names_where(&self, is_bad: impl Fn(&'a Value) -> bool) -> Vec<&'a str> {
        self.containers()
            .filter(|container| is_bad(container))
            .map(|container| container["name"].str())
            .collect()
    }

    /// None if there is no such container.
    pub fn containers_where(&self, is_bad: impl Fn(&'a Value) -> bool) -> Option<String> {
        let names = self.names_where(is_bad);
        (!names.is_empty()).then(|| named("container", &names))
    }

    /// `path` is below `securityContext`, which the Pod and each container have.
    pub fn setters(&self, path: &str, is_bad: impl Fn(&Value) -> bool) -> Option<Setters<'a>> {
        let bad_in = |holder: &'a Value| {
            Some(holder["securityContext"].at(path)).filter(|value| value.exists() && is_bad(value))
        };
        let pod = bad_in(self.spec).map(|_| "pod".to_owned());
        let who: Vec<String> = pod
            .into_iter()
            .chain(self.containers_where(|container| bad_in(container).is_some()))
            .collect();
        let values = [self.spec]
            .into_iter()
            .chain(self.containers())
            .filter_map(bad_in)
            .collect();
        (!who.is_empty()).then(|| Setters {
            who: who.join(" and "),
            values,
        })
    }

    /// The containers that add a capability which is not allowed, with those.
    pub fn added_capabilities(&self, allowed: &[&str]) -> Option<String> {
        let added = |container: &'a Value| {
            container
                .at("securityContext.capabilities.add")
                .strings()
                .filter(|name| !allowed.contains(name))
        };
        let who = self.containers_where(|container| added(container).next().is_some())?;
        let names = quoted(&distinct(self.containers().flat_map(added)));
        Some(format!(
            "{who} must not include {names} in securityContext.capabilities.add"
        ))
    }

    pub fn unconfined_seccomp(&self) -> Option<Fault> {
        let setters = self.setters("seccompProfile.type", |kind| {
            !["RuntimeDefault", "Localhost"].contains(&kind.str())
        })?;
        let kinds = quoted(&distinct(setters.values.iter().map(|kind| kind.str())));
        fault(
            "seccompProfile",
            format!(
                "{} must not set securityContext.seccompProfile.type to {kinds}",
                setters.who
            ),
        )
    }

    /// Such a Pod cannot set what three of the restricted checks ask for.
    pub fn is_exempt_as_windows(&self) -> bool {
        self.version >= 25 && self.spec.at("os.name").str() == "windows"
    }
}
