//! Pod Security admission: a namespace's labels name the level that its Pods must meet, or are warned of.

mod baseline;
mod restricted;
mod subject;

use std::fmt;

use subject::{Fault, Subject};

use super::error::FieldError;
use super::{ApiError, ApiResult, Client};
use crate::base::{Sort, SortedMap, Value};
use crate::object::{Key, Kind, Object, configuration};

const LABEL: &str = "pod-security.kubernetes.io/";
const LEVELS: [&str; 3] = ["privileged", "baseline", "restricted"];

#[derive(Clone, Copy, PartialEq)]
struct Policy {
    /// A position in `LEVELS`.
    level: usize,
    /// The x of v1.x. None for the latest.
    version: Option<u32>,
}

impl fmt::Display for Policy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self
            .version
            .map_or("latest".into(), |minor| format!("v1.{minor}"));
        write!(formatter, "\"{}:{version}\"", LEVELS[self.level])
    }
}

fn minor_of(version: &str) -> Option<u32> {
    version
        .strip_prefix("v1.")
        .filter(|minor| minor.bytes().all(|it| it.is_ascii_digit()))?
        .parse()
        .ok()
}

impl Policy {
    /// `mode` is `enforce` or `warn`. None if the namespace has no label for it.
    fn of(namespace: &Object, mode: &str) -> Option<Self> {
        let label = |suffix: &str| namespace.labels()[&*format!("{LABEL}{mode}{suffix}")].as_str();
        let level = LEVELS.iter().position(|level| Some(*level) == label(""))?;
        Some(Self {
            level,
            version: label("-version").and_then(minor_of),
        })
    }

    fn faults_in(self, metadata: &Value, spec: &Value) -> Vec<Fault> {
        let subject = Subject {
            metadata,
            spec,
            version: self.version.unwrap_or(u32::MAX),
            is_restricted: self.level == 2,
        };
        let mut faults = Vec::new();
        if self.level > 0 {
            faults.extend(baseline::CHECKS.iter().filter_map(|check| check(&subject)));
        }
        if subject.is_restricted {
            faults.extend(
                restricted::CHECKS
                    .iter()
                    .filter_map(|check| check(&subject)),
            );
        }
        faults
    }

    fn objection(self, metadata: &Value, spec: &Value) -> Option<String> {
        let faults = self.faults_in(metadata, spec);
        let told: Vec<String> = faults
            .iter()
            .map(|Fault { reason, detail }| format!("{reason} ({detail})"))
            .collect();
        (!told.is_empty()).then(|| format!("PodSecurity {self}: {}", told.join(", ")))
    }
}

fn images_of(pod: &Object) -> impl Iterator<Item = &Value> {
    configuration::containers_in(pod.spec()).map(|container| &container["image"])
}

impl Client<'_> {
    pub(super) fn check_pod_security(
        &mut self,
        object: &Object,
        old: Option<&Object>,
    ) -> ApiResult<()> {
        if object.kind == Kind::NAMESPACE {
            return self.check_security_labels(object, old);
        }
        let Some(path) = object.kind.pod_spec_path() else {
            return Ok(());
        };
        let namespace = self
            .api
            .store()
            .get(&Key::new(Kind::NAMESPACE, "", object.namespace()));
        let Some(namespace) =
            namespace.filter(|it| it.labels().keys().any(|key| key.starts_with(LABEL)))
        else {
            return Ok(());
        };
        let is_pod = object.kind == Kind::POD;
        if is_pod && old.is_some_and(|old| images_of(old).eq(images_of(object))) {
            return Ok(());
        }
        let holder = path
            .strip_suffix(".spec")
            .map_or(&object.value, |template| object.at(template));
        let objection = |policy: Policy| policy.objection(&holder["metadata"], &holder["spec"]);
        let enforced = Policy::of(namespace, "enforce");
        if let Some(objection) = enforced.filter(|_| is_pod).and_then(objection) {
            return Err(
                ApiError::forbidden(&object.key(), &format!("violates {objection}")).about("spec"),
            );
        }
        if let Some(objection) = Policy::of(namespace, "warn")
            .or(enforced)
            .and_then(objection)
        {
            self.warnings.push(format!("would violate {objection}"));
        }
        Ok(())
    }

    fn check_security_labels(&mut self, namespace: &Object, old: Option<&Object>) -> ApiResult<()> {
        let mut faults = Vec::new();
        for mode in ["enforce", "audit", "warn"] {
            let is_level: fn(&str) -> bool = |level| LEVELS.contains(&level);
            let is_version: fn(&str) -> bool =
                |version| version == "latest" || minor_of(version).is_some();
            for (suffix, is_valid, wanted) in [
                ("", is_level, "one of privileged, baseline, restricted"),
                ("-version", is_version, "\"latest\" or \"v1.x\""),
            ] {
                let label = format!("{LABEL}{mode}{suffix}");
                if let Some(value) = namespace.labels()[&*label]
                    .as_str()
                    .filter(|value| !is_valid(value))
                {
                    let detail = format!("Invalid value: {value:?}: must be {wanted}");
                    faults.push(FieldError {
                        path: format!("metadata.labels[{label}]"),
                        detail,
                    });
                }
            }
        }
        if !faults.is_empty() {
            return Err(ApiError::invalid(&namespace.key(), faults));
        }
        let (Some(old), Some(policy)) = (old, Policy::of(namespace, "enforce")) else {
            return Ok(());
        };
        if Policy::of(old, "enforce")
            .is_none_or(|before| before.version != policy.version || before.level < policy.level)
        {
            self.warn_of_existing_pods(namespace.name(), policy);
        }
        Ok(())
    }

    fn warn_of_existing_pods(&mut self, namespace: &str, policy: Policy) {
        // By what is wrong with them: the first Pod, and how many others.
        let mut alike: SortedMap<String, (&str, usize)> = SortedMap::new();
        for pod in self.api.store.list(Kind::POD, namespace) {
            let reasons: Vec<&str> = policy
                .faults_in(pod.meta(), pod.spec())
                .iter()
                .map(|fault| fault.reason)
                .collect();
            if !reasons.is_empty() {
                alike.entry(reasons.join(", ")).or_insert((pod.name(), 0)).1 += 1;
            }
        }
        let mut lines: Vec<String> = Vec::new();
        for (reasons, (first, count)) in alike.iter() {
            lines.push(match count {
                1 => format!("{first}: {reasons}"),
                2 => format!("{first} (and 1 other pod): {reasons}"),
                _ => format!("{first} (and {} other pods): {reasons}", count - 1),
            });
        }
        lines.order();
        if !lines.is_empty() {
            self.warnings.push(format!("existing pods in namespace {namespace:?} violate the new PodSecurity enforce level {policy}"));
        }
        self.warnings.extend(lines);
    }
}
