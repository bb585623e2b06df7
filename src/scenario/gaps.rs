//! What a real cluster would do with an object, and this one does not. `docs/model.md` lists the same.

use crate::base::Value;
use crate::object::{Claim, Collection, Kind, Object, Quantity, Schedule, configuration};
use crate::sim::{KubeletMode, World};
use crate::trace::{Gap, Hook};

/// What the simple kubelet does not look at.
const POD_FIELDS: [&str; 3] = ["initContainers", "readinessGates", "activeDeadlineSeconds"];
const CONTAINER_FIELDS: [&str; 4] = [
    "readinessProbe",
    "livenessProbe",
    "startupProbe",
    "lifecycle",
];

pub fn in_object(object: &Object, store: &Collection, world: &World) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = fields_of(object)
        .into_iter()
        .map(|field| Gap::Field(field.into()))
        .collect();
    gaps.extend(of_kind(object.kind));
    gaps.extend(servers_of(object).map(|name| Gap::Server(name.into())));
    let Some(spec) = object.kind.pod_spec_path().map(|path| object.at(path)) else {
        return gaps;
    };
    if spec["resourceClaims"].exists() {
        gaps.push(Gap::Field("resourceClaims".into()));
    }
    if world.kubelet == KubeletMode::Simple {
        gaps.extend(with_simple_kubelet(object, spec, store, world));
        return gaps;
    }
    for hook in [Hook::PostStart, Hook::PreStop] {
        let mut commands = configuration::containers_in(spec)
            .map(|container| container["lifecycle"][hook.field()].at("exec.command"));
        if commands.any(|command| command.exists()) {
            gaps.push(Gap::HookCommand(hook.field().into()));
        }
    }
    gaps
}

fn with_simple_kubelet(
    object: &Object,
    spec: &Value,
    store: &Collection,
    world: &World,
) -> Vec<Gap> {
    let containers = spec["containers"].items();
    let mut fields: Vec<String> = Vec::new();
    fields.extend(
        POD_FIELDS
            .into_iter()
            .filter(|field| spec[*field].exists())
            .map(String::from),
    );
    for field in CONTAINER_FIELDS {
        if containers.iter().any(|container| container[field].exists()) {
            fields.push(field.into());
        }
    }
    if object.kind != Kind::POD && spec["restartPolicy"].str() == "OnFailure" {
        fields.push("backoffLimit".into());
    }
    for image in containers.iter().map(|container| container["image"].str()) {
        if world
            .images
            .get(image)
            .is_some_and(|image| image.word().is_none())
        {
            fields.push(format!("images.{image}"));
        }
    }
    let mut gaps: Vec<Gap> = fields
        .into_iter()
        .map(|field| Gap::ContainerField(field.into()))
        .collect();
    for reference in configuration::in_pod(spec) {
        let key = object.sibling(reference.kind, reference.name);
        if store.get(&key).is_none() {
            gaps.push(Gap::MissingConfiguration(key));
        }
    }
    gaps
}

/// The webhooks and the APIServices that something outside the API server answers for.
fn servers_of(object: &Object) -> impl Iterator<Item = &str> {
    let is_hooks = matches!(
        object.kind,
        Kind::MUTATING_WEBHOOKS | Kind::VALIDATING_WEBHOOKS
    );
    let hooks = object["webhooks"].items().iter().filter(move |_| is_hooks);
    let is_remote = object.kind == Kind::API_SERVICE && object.spec()["service"].exists();
    hooks
        .map(|hook| hook["name"].str())
        .chain(is_remote.then(|| object.name()))
}

fn of_kind(kind: Kind) -> Option<Gap> {
    match kind {
        Kind::POD
        | Kind::DEPLOYMENT
        | Kind::REPLICA_SET
        | Kind::REPLICATION_CONTROLLER
        | Kind::STATEFUL_SET => None,
        Kind::SERVICE
        | Kind::ENDPOINT_SLICE
        | Kind::ENDPOINTS
        | Kind::CLAIM
        | Kind::VOLUME
        | Kind::STORAGE_CLASS => None,
        Kind::NAMESPACE
        | Kind::NODE
        | Kind::SERVICE_ACCOUNT
        | Kind::PRIORITY_CLASS
        | Kind::RUNTIME_CLASS => None,
        Kind::DAEMON_SET
        | Kind::JOB
        | Kind::CRON_JOB
        | Kind::AUTOSCALER
        | Kind::DISRUPTION_BUDGET => None,
        Kind::RESOURCE_QUOTA | Kind::LIMIT_RANGE | Kind::CRD | Kind::CSI_NODE => None,
        Kind::MUTATING_WEBHOOKS | Kind::VALIDATING_WEBHOOKS | Kind::API_SERVICE => None,
        _ if kind.is_custom() => None,
        // Plain data, on a real cluster too.
        Kind::CONFIG_MAP
        | Kind::SECRET
        | Kind::CONTROLLER_REVISION
        | Kind::EVENT
        | Kind::LEASE
        | Kind::POD_TEMPLATE => None,
        Kind::ROLE | Kind::ROLE_BINDING | Kind::CLUSTER_ROLE | Kind::CLUSTER_ROLE_BINDING => {
            Some(Gap::Authorization)
        }
        Kind::NETWORK_POLICY => Some(Gap::Enforcement(kind)),
        Kind::ADMISSION_POLICY
        | Kind::ADMISSION_POLICY_BINDING
        | Kind::FLOW_SCHEMA
        | Kind::PRIORITY_LEVEL => Some(Gap::Enforcement(kind)),
        _ => Some(Gap::Controller(kind)),
    }
}

fn fields_of(object: &Object) -> Vec<&'static str> {
    let (spec, size) = (object.spec(), |amount: &Value| {
        Quantity::of(amount).millis()
    });
    let candidates: &[(&str, bool)] = match object.kind {
        Kind::SERVICE => &[
            ("type: LoadBalancer", spec["type"].str() == "LoadBalancer"),
            ("trafficDistribution", spec["trafficDistribution"].exists()),
            (
                "topology-aware hints",
                ["topology-mode", "topology-aware-hints"]
                    .iter()
                    .any(|name| {
                        object
                            .annotation(&format!("service.kubernetes.io/{name}"))
                            .is_some_and(|mode| mode.eq_ignore_ascii_case("auto"))
                    }),
            ),
        ],
        Kind::MUTATING_WEBHOOKS | Kind::VALIDATING_WEBHOOKS => &[(
            "matchConditions",
            object["webhooks"]
                .items()
                .iter()
                .any(|hook| hook["matchConditions"].exists()),
        )],
        Kind::CLAIM => &[
            ("dataSource", spec["dataSource"].exists()),
            (
                "volume expansion",
                object.phase() == "Bound"
                    && Claim::of(object).is_some_and(|claim| {
                        size(claim.requested()) > size(object.at("status.capacity.storage"))
                    }),
            ),
        ],
        Kind::NODE => &[(
            "exclude-disruption",
            object.labels()["node.kubernetes.io/exclude-disruption"].exists(),
        )],
        Kind::CRON_JOB => &[
            (
                "timeZone",
                !["", "UTC", "Etc/UTC"].contains(&spec["timeZone"].str()),
            ),
            (
                "@every",
                spec["schedule"].str().starts_with(Schedule::INTERVAL),
            ),
        ],
        Kind::AUTOSCALER => &[
            (
                "metrics other than Pods' CPU",
                spec["metrics"]
                    .items()
                    .iter()
                    .any(|it| it.at("resource.name").str() != "cpu"),
            ),
            (
                "behavior.tolerance",
                spec["behavior"]
                    .entries()
                    .iter()
                    .any(|(_, rules)| rules["tolerance"].exists()),
            ),
        ],
        Kind::RESOURCE_QUOTA => {
            &["CrossNamespacePodAffinity", "VolumeAttributesClass"].map(|scope| {
                (
                    scope,
                    spec["scopes"].contains(scope)
                        || spec
                            .at("scopeSelector.matchExpressions")
                            .find("scopeName", scope)
                            .exists(),
                )
            })
        }
        Kind::CRD => return fields_of_definition(spec),
        Kind::CLUSTER_ROLE => &[("aggregationRule", object["aggregationRule"].exists())],
        Kind::SECRET => &[(
            "service account tokens",
            object["type"].str() == "kubernetes.io/service-account-token",
        )],
        Kind::DEPLOYMENT => &[(
            "deprecated.deployment.rollback.to",
            object
                .annotation("deprecated.deployment.rollback.to")
                .is_some(),
        )],
        _ => &[],
    };
    candidates
        .iter()
        .filter(|(_, is_used)| *is_used)
        .map(|(field, _)| *field)
        .collect()
}

fn fields_of_definition(spec: &Value) -> Vec<&'static str> {
    const UNCHECKED: [&str; 10] = [
        "x-kubernetes-validations",
        "x-kubernetes-list-type",
        "x-kubernetes-map-type",
        "pattern",
        "format",
        "multipleOf",
        "oneOf",
        "anyOf",
        "allOf",
        "not",
    ];
    fn uses(schema: &Value, keyword: &str) -> bool {
        let properties = schema["properties"]
            .entries()
            .iter()
            .map(|(_, property)| property);
        let mut inner = properties
            .chain([&schema["items"], &schema["additionalProperties"]])
            .filter(|it| it.is_map());
        schema[keyword].exists() || inner.any(|inner| uses(inner, keyword))
    }
    let versions = spec["versions"].items();
    let any = |path: &str| versions.iter().any(|version| version.at(path).exists());
    let mut fields: Vec<_> = ["subresources.scale", "selectableFields", "deprecated"]
        .into_iter()
        .filter(|path| any(path))
        .collect();
    fields.extend((versions.len() > 1).then_some("conversion between versions"));
    fields.extend(UNCHECKED.into_iter().filter(|keyword| {
        versions
            .iter()
            .any(|it| uses(it.at("schema.openAPIV3Schema"), keyword))
    }));
    fields
}
