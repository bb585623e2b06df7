//! What a real cluster would do with an object, and this one does not. `docs/model.md` lists the same.

use crate::base::Value;
use crate::object::{Claim, Collection, Kind, Object, Quantity, Schedule};
use crate::trace::Gap;

const POD_FIELDS: [&str; 4] = [
    "initContainers",
    "readinessGates",
    "activeDeadlineSeconds",
    "resourceClaims",
];
const CONTAINER_FIELDS: [&str; 4] = [
    "readinessProbe",
    "livenessProbe",
    "startupProbe",
    "lifecycle",
];

pub fn in_object(object: &Object, store: &Collection) -> Vec<Gap> {
    let mut gaps: Vec<Gap> = fields_of(object)
        .into_iter()
        .map(|field| Gap::Field(field.into()))
        .collect();
    gaps.extend(of_kind(object.kind));
    if let Some(spec) = object.kind.pod_spec_path().map(|path| object.at(path)) {
        let is_used = |field: &&str| {
            spec["containers"]
                .items()
                .iter()
                .any(|container| container[*field].exists())
        };
        let fields = POD_FIELDS
            .into_iter()
            .filter(|field| spec[*field].exists())
            .chain(CONTAINER_FIELDS.into_iter().filter(is_used));
        gaps.extend(fields.map(|field| Gap::ContainerField(field.into())));
        let needed = configuration_of(spec)
            .into_iter()
            .map(|(kind, name)| object.sibling(kind, name));
        gaps.extend(
            needed
                .filter(|key| store.get(key).is_none())
                .map(Gap::MissingConfiguration),
        );
    }
    gaps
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
        Kind::RESOURCE_QUOTA | Kind::DEFINITION => None,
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
        Kind::NETWORK_POLICY
        | Kind::LIMIT_RANGE
        | Kind::MUTATING_WEBHOOKS
        | Kind::VALIDATING_WEBHOOKS => Some(Gap::Enforcement(kind)),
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
        ],
        Kind::ENDPOINTS => &[("EndpointSlice mirroring", true)],
        Kind::CLAIM => &[
            ("dataSource", spec["dataSource"].exists()),
            (
                "volume expansion",
                object.phase() == "Bound"
                    && size(Claim::from(object).requested())
                        > size(object.at("status.capacity.storage")),
            ),
        ],
        Kind::NODE => &[(
            "exclude-disruption",
            object.labels()["node.kubernetes.io/exclude-disruption"].exists(),
        )],
        Kind::JOB => &[(
            "restarts that count against backoffLimit",
            restarts_in_place(spec),
        )],
        Kind::CRON_JOB => &[
            (
                "restarts that count against backoffLimit",
                restarts_in_place(spec.at("jobTemplate.spec")),
            ),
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
        Kind::DEFINITION => return fields_of_definition(spec),
        Kind::NAMESPACE => &[(
            "Pod Security admission",
            object
                .labels()
                .keys()
                .any(|key| key.starts_with("pod-security.kubernetes.io/")),
        )],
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

fn restarts_in_place(job: &Value) -> bool {
    job.at("template.spec.restartPolicy").str() == "OnFailure"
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

/// The ConfigMaps and Secrets without which a real kubelet would not start the Pod.
fn configuration_of(spec: &Value) -> Vec<(Kind, &str)> {
    let mut sources: Vec<(Kind, &Value)> = Vec::new();
    for volume in spec["volumes"].items().iter().flat_map(|volume| {
        volume
            .at("projected.sources")
            .items()
            .iter()
            .chain([volume])
    }) {
        sources.extend([
            (Kind::CONFIG_MAP, &volume["configMap"]),
            (Kind::SECRET, &volume["secret"]),
        ]);
    }
    for container in spec["containers"].items() {
        for source in container["envFrom"].items() {
            sources.extend([
                (Kind::CONFIG_MAP, &source["configMapRef"]),
                (Kind::SECRET, &source["secretRef"]),
            ]);
        }
        for source in container["env"]
            .items()
            .iter()
            .map(|variable| &variable["valueFrom"])
        {
            sources.extend([
                (Kind::CONFIG_MAP, &source["configMapKeyRef"]),
                (Kind::SECRET, &source["secretKeyRef"]),
            ]);
        }
    }
    let required = sources
        .into_iter()
        .filter(|(_, source)| source.exists() && !source["optional"].is_true());
    required
        .map(|(kind, source)| (kind, source["name"].str_or(source["secretName"].str())))
        .collect()
}
