//! The restricted level: every container gives up what it does not need.

use super::subject::{Check, Fault, Subject, distinct, fault, named, plural};
use crate::base::Value;

/// In the order in which their faults are listed.
pub const CHECKS: [Check; 6] = [escalation, capabilities, volumes, non_root, user, seccomp];

const VOLUME_FIELDS: [&str; 10] = [
    "name",
    "configMap",
    "csi",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
];

fn escalation(subject: &Subject<'_>) -> Option<Fault> {
    if subject.version < 8 || subject.is_exempt_as_windows() {
        return None;
    }
    let who = subject.containers_where(|container| {
        *container.at("securityContext.allowPrivilegeEscalation") != Value::Bool(false)
    })?;
    fault(
        "allowPrivilegeEscalation != false",
        format!("{who} must set securityContext.allowPrivilegeEscalation=false"),
    )
}

fn capabilities(subject: &Subject<'_>) -> Option<Fault> {
    if subject.version < 22 || subject.is_exempt_as_windows() {
        return None;
    }
    let keeping = subject.containers_where(|container| {
        !container
            .at("securityContext.capabilities.drop")
            .contains("ALL")
    });
    let must_drop =
        keeping.map(|who| format!("{who} must set securityContext.capabilities.drop=[\"ALL\"]"));
    let parts: Vec<String> = must_drop
        .into_iter()
        .chain(subject.added_capabilities(&["NET_BIND_SERVICE"]))
        .collect();
    fault("unrestricted capabilities", parts.join("; ")).filter(|_| !parts.is_empty())
}

fn volumes(subject: &Subject<'_>) -> Option<Fault> {
    let mut names = Vec::new();
    let mut types = Vec::new();
    for volume in subject.spec["volumes"].items() {
        if let Some(kind) = volume.keys().find(|field| !VOLUME_FIELDS.contains(field)) {
            names.push(volume["name"].str());
            types.push(kind);
        }
    }
    let (verb, types) = (
        plural(names.len(), "uses", "use"),
        named("restricted volume type", &distinct(types)),
    );
    fault(
        "restricted volume types",
        format!("{} {verb} {types}", named("volume", &names)),
    )
    .filter(|_| !names.is_empty())
}

/// The containers that leave a field to a Pod which does not set it.
fn silent_on(subject: &Subject<'_>, path: &str) -> Option<String> {
    let is_silent = |holder: &Value| holder["securityContext"].at(path).is_null();
    subject
        .containers_where(is_silent)
        .filter(|_| is_silent(subject.spec))
}

fn non_root(subject: &Subject<'_>) -> Option<Fault> {
    let detail = match subject.setters("runAsNonRoot", |flag| !flag.is_true()) {
        Some(setters) => format!(
            "{} must not set securityContext.runAsNonRoot=false",
            setters.who
        ),
        None => format!(
            "pod or {} must set securityContext.runAsNonRoot=true",
            silent_on(subject, "runAsNonRoot")?
        ),
    };
    fault("runAsNonRoot != true", detail)
}

fn user(subject: &Subject<'_>) -> Option<Fault> {
    let setters = subject
        .setters("runAsUser", |user| user.int() == 0)
        .filter(|_| subject.version >= 23)?;
    fault(
        "runAsUser=0",
        format!("{} must not set runAsUser=0", setters.who),
    )
}

fn seccomp(subject: &Subject<'_>) -> Option<Fault> {
    if subject.version < 19 || subject.is_exempt_as_windows() {
        return None;
    }
    subject.unconfined_seccomp().or_else(|| {
        let who = silent_on(subject, "seccompProfile")?;
        fault("seccompProfile", format!("pod or {who} must set securityContext.seccompProfile.type to \"RuntimeDefault\" or \"Localhost\""))
    })
}
