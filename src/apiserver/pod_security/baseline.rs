//! The baseline level: nothing that reaches into the node.

use super::subject::{Check, Fault, Subject, distinct, fault, named, plural, quoted};
use crate::base::Value;

/// In the order in which their faults are listed.
pub const CHECKS: [Check; 12] = [
    app_armor,
    capabilities,
    host_namespaces,
    host_paths,
    host_ports,
    probe_hosts,
    privileged,
    proc_mount,
    se_linux,
    seccomp,
    sysctls,
    host_process,
];

const CAPABILITIES: [&str; 13] = [
    "AUDIT_WRITE",
    "CHOWN",
    "DAC_OVERRIDE",
    "FOWNER",
    "FSETID",
    "KILL",
    "MKNOD",
    "NET_BIND_SERVICE",
    "SETFCAP",
    "SETGID",
    "SETPCAP",
    "SETUID",
    "SYS_CHROOT",
];
/// Each with the version from which it is allowed.
const SYSCTLS: [(&str, u32); 12] = [
    ("kernel.shm_rmid_forced", 0),
    ("net.ipv4.ip_local_port_range", 0),
    ("net.ipv4.tcp_syncookies", 0),
    ("net.ipv4.ping_group_range", 0),
    ("net.ipv4.ip_unprivileged_port_start", 0),
    ("net.ipv4.ip_local_reserved_ports", 27),
    ("net.ipv4.tcp_keepalive_time", 29),
    ("net.ipv4.tcp_fin_timeout", 29),
    ("net.ipv4.tcp_keepalive_intvl", 29),
    ("net.ipv4.tcp_keepalive_probes", 29),
    ("net.ipv4.tcp_rmem", 32),
    ("net.ipv4.tcp_wmem", 32),
];

fn app_armor(subject: &Subject<'_>) -> Option<Fault> {
    let (mut who, mut values) = (Vec::new(), Vec::new());
    if let Some(setters) =
        subject.setters("appArmorProfile.type", |kind| kind.str() == "Unconfined")
    {
        who.push(setters.who);
        values.push("Unconfined".to_owned());
    }
    let fields = values.len();
    for (key, value) in subject.metadata["annotations"].entries() {
        let is_allowed =
            ["", "runtime/default"].contains(&value.str()) || value.str().starts_with("localhost/");
        if key.starts_with("container.apparmor.security.beta.kubernetes.io/") && !is_allowed {
            values.push(format!("{key}={:?}", value.str()));
        }
    }
    if values.len() > fields {
        who.push(plural(values.len() - fields, "annotation", "annotations").into());
    } else if values.is_empty() {
        return None;
    }
    let values: Vec<&str> = values.iter().map(String::as_str).collect();
    let reason = plural(
        values.len(),
        "forbidden AppArmor profile",
        "forbidden AppArmor profiles",
    );
    fault(
        reason,
        format!(
            "{} must not set AppArmor profile type to {}",
            who.join(" and "),
            quoted(&values)
        ),
    )
}

fn capabilities(subject: &Subject<'_>) -> Option<Fault> {
    let detail = subject
        .added_capabilities(&CAPABILITIES)
        .filter(|_| !subject.is_restricted || subject.version < 22)?;
    fault("non-default capabilities", detail)
}

fn host_namespaces(subject: &Subject<'_>) -> Option<Fault> {
    let shared = ["hostNetwork", "hostPID", "hostIPC"]
        .into_iter()
        .filter(|field| subject.spec[*field].is_true());
    let shared: Vec<String> = shared.map(|field| format!("{field}=true")).collect();
    fault("host namespaces", shared.join(", ")).filter(|_| !shared.is_empty())
}

fn host_paths(subject: &Subject<'_>) -> Option<Fault> {
    let volumes = subject.spec["volumes"]
        .items()
        .iter()
        .filter(|volume| volume["hostPath"].exists());
    let names: Vec<&str> = volumes.map(|volume| volume["name"].str()).collect();
    fault("hostPath volumes", named("volume", &names))
        .filter(|_| !names.is_empty() && !subject.is_restricted)
}

/// `container "a" uses hostPort 80`.
fn users_of(
    subject: &Subject<'_>,
    noun: &str,
    used_by: fn(&Value) -> Vec<String>,
) -> Option<String> {
    let users = subject.names_where(|container| !used_by(container).is_empty());
    let used = distinct(subject.containers().flat_map(used_by));
    let (verb, ending) = (
        plural(users.len(), "uses", "use"),
        plural(used.len(), "", "s"),
    );
    (!users.is_empty()).then(|| {
        format!(
            "{} {verb} {noun}{ending} {}",
            named("container", &users),
            used.join(", ")
        )
    })
}

fn host_ports(subject: &Subject<'_>) -> Option<Fault> {
    let ports = |container: &Value| {
        let numbers = container["ports"]
            .items()
            .iter()
            .map(|port| port["hostPort"].int());
        numbers
            .filter(|number| *number != 0)
            .map(|number| number.to_string())
            .collect()
    };
    fault("hostPort", users_of(subject, "hostPort", ports)?)
}

fn probe_hosts(subject: &Subject<'_>) -> Option<Fault> {
    let hosts = |container: &Value| {
        let handlers = [
            "livenessProbe",
            "readinessProbe",
            "startupProbe",
            "lifecycle.postStart",
            "lifecycle.preStop",
        ]
        .map(|path| container.at(path));
        let hosts = handlers
            .into_iter()
            .flat_map(|handler| [handler.at("httpGet.host"), handler.at("tcpSocket.host")]);
        hosts
            .filter(|host| !host.is_empty())
            .map(|host| format!("{:?}", host.str()))
            .collect()
    };
    let noun = "probe or lifecycle host";
    fault(
        noun,
        users_of(subject, noun, hosts).filter(|_| subject.version >= 34)?,
    )
}

fn privileged(subject: &Subject<'_>) -> Option<Fault> {
    let who = subject
        .containers_where(|container| container.at("securityContext.privileged").is_true())?;
    fault(
        "privileged",
        format!("{who} must not set securityContext.privileged=true"),
    )
}

fn proc_mount(subject: &Subject<'_>) -> Option<Fault> {
    let setters = subject.setters("procMount", |mount| mount.str() != "Default")?;
    let mounts = quoted(&distinct(setters.values.iter().map(|mount| mount.str())));
    fault(
        "procMount",
        format!(
            "{} must not set securityContext.procMount to {mounts}",
            setters.who
        ),
    )
}

fn se_linux(subject: &Subject<'_>) -> Option<Fault> {
    let has_bad_type = |options: &Value| match options["type"].str() {
        "" | "container_t" | "container_init_t" | "container_kvm_t" => false,
        "container_engine_t" => subject.version < 31,
        _ => true,
    };
    let setters = subject.setters("seLinuxOptions", |options| {
        has_bad_type(options) || !options["user"].is_empty() || !options["role"].is_empty()
    })?;
    let types = distinct(
        setters
            .values
            .iter()
            .filter(|options| has_bad_type(options))
            .map(|options| options["type"].str()),
    );
    let mut parts = Vec::new();
    if !types.is_empty() {
        parts.push(named("type", &types));
    }
    for field in ["user", "role"] {
        if setters
            .values
            .iter()
            .any(|options| !options[field].is_empty())
        {
            parts.push(format!("{field} may not be set"));
        }
    }
    fault(
        "seLinuxOptions",
        format!(
            "{} set forbidden securityContext.seLinuxOptions: {}",
            setters.who,
            parts.join("; ")
        ),
    )
}

fn seccomp(subject: &Subject<'_>) -> Option<Fault> {
    subject
        .unconfined_seccomp()
        .filter(|_| subject.version >= 19 && !subject.is_restricted)
}

fn sysctls(subject: &Subject<'_>) -> Option<Fault> {
    let is_allowed = |name: &str| {
        SYSCTLS
            .iter()
            .any(|(safe, since)| *safe == name && *since <= subject.version)
    };
    let names = subject
        .spec
        .at("securityContext.sysctls")
        .items()
        .iter()
        .map(|sysctl| sysctl["name"].str());
    let forbidden: Vec<&str> = names.filter(|name| !is_allowed(name)).collect();
    fault("forbidden sysctls", forbidden.join(", ")).filter(|_| !forbidden.is_empty())
}

fn host_process(subject: &Subject<'_>) -> Option<Fault> {
    let who = subject
        .setters("windowsOptions.hostProcess", Value::is_true)?
        .who;
    fault(
        "hostProcess",
        format!("{who} must not set securityContext.windowsOptions.hostProcess=true"),
    )
}
