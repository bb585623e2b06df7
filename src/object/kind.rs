//! The kinds that the API server stores.

use std::cell::RefCell;
use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(Identity);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    BuiltIn(u16),
    /// Compared by its names, so that no run depends on the runs before it.
    Custom(&'static Row),
}

thread_local! {
    // The names of custom kinds are kept for good, each spelling once, so that a finished run stays readable.
    // They say nothing of what a run serves: that is up to the definitions in its store.
    static CUSTOM_ROWS: RefCell<Vec<&'static Row>> = const { RefCell::new(Vec::new()) };
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    name: &'static str,
    api_version: &'static str,
    plural: &'static str,
    short_names: &'static str,
    traits: u8,
}

const NAMESPACED: u8 = 1;
/// It has a status subresource.
const STATUS: u8 = 2;
/// It counts generations.
const GENERATION: u8 = 4;

macro_rules! kinds {
    ($($constant:ident $name:literal $api_version:literal $plural:literal $short_names:literal [$($trait:ident),*];)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),* }

        #[allow(dead_code)]
        impl Kind {
            $(pub const $constant: Kind = Kind(Identity::BuiltIn(Position::$constant as u16));)*
        }

        const ROWS: &[Row] = &[
            $(Row { name: $name, api_version: $api_version, plural: $plural, short_names: $short_names, traits: 0 $(| $trait)* }),*
        ];
    };
}

kinds! {
    CONFIG_MAP "ConfigMap" "v1" "configmaps" "cm" [NAMESPACED];
    ENDPOINTS "Endpoints" "v1" "endpoints" "ep" [NAMESPACED];
    EVENT "Event" "v1" "events" "ev" [NAMESPACED];
    LIMIT_RANGE "LimitRange" "v1" "limitranges" "limits" [NAMESPACED];
    NAMESPACE "Namespace" "v1" "namespaces" "ns" [STATUS];
    NODE "Node" "v1" "nodes" "no" [STATUS];
    CLAIM "PersistentVolumeClaim" "v1" "persistentvolumeclaims" "pvc" [NAMESPACED, STATUS];
    VOLUME "PersistentVolume" "v1" "persistentvolumes" "pv" [STATUS];
    POD "Pod" "v1" "pods" "po" [NAMESPACED, STATUS, GENERATION];
    POD_TEMPLATE "PodTemplate" "v1" "podtemplates" "" [NAMESPACED, GENERATION];
    REPLICATION_CONTROLLER "ReplicationController" "v1" "replicationcontrollers" "rc" [NAMESPACED, STATUS, GENERATION];
    RESOURCE_QUOTA "ResourceQuota" "v1" "resourcequotas" "quota" [NAMESPACED, STATUS];
    SECRET "Secret" "v1" "secrets" "" [NAMESPACED];
    SERVICE_ACCOUNT "ServiceAccount" "v1" "serviceaccounts" "sa" [NAMESPACED];
    SERVICE "Service" "v1" "services" "svc" [NAMESPACED, STATUS];
    MUTATING_WEBHOOKS "MutatingWebhookConfiguration" "admissionregistration.k8s.io/v1" "mutatingwebhookconfigurations" "" [GENERATION];
    ADMISSION_POLICY "ValidatingAdmissionPolicy" "admissionregistration.k8s.io/v1" "validatingadmissionpolicies" "" [STATUS, GENERATION];
    ADMISSION_POLICY_BINDING "ValidatingAdmissionPolicyBinding" "admissionregistration.k8s.io/v1" "validatingadmissionpolicybindings" "" [GENERATION];
    VALIDATING_WEBHOOKS "ValidatingWebhookConfiguration" "admissionregistration.k8s.io/v1" "validatingwebhookconfigurations" "" [GENERATION];
    CRD "CustomResourceDefinition" "apiextensions.k8s.io/v1" "customresourcedefinitions" "crd,crds" [STATUS, GENERATION];
    API_SERVICE "APIService" "apiregistration.k8s.io/v1" "apiservices" "" [STATUS];
    CONTROLLER_REVISION "ControllerRevision" "apps/v1" "controllerrevisions" "" [NAMESPACED];
    DAEMON_SET "DaemonSet" "apps/v1" "daemonsets" "ds" [NAMESPACED, STATUS, GENERATION];
    DEPLOYMENT "Deployment" "apps/v1" "deployments" "deploy" [NAMESPACED, STATUS, GENERATION];
    REPLICA_SET "ReplicaSet" "apps/v1" "replicasets" "rs" [NAMESPACED, STATUS, GENERATION];
    STATEFUL_SET "StatefulSet" "apps/v1" "statefulsets" "sts" [NAMESPACED, STATUS, GENERATION];
    AUTOSCALER "HorizontalPodAutoscaler" "autoscaling/v2" "horizontalpodautoscalers" "hpa" [NAMESPACED, STATUS];
    CRON_JOB "CronJob" "batch/v1" "cronjobs" "cj" [NAMESPACED, STATUS, GENERATION];
    JOB "Job" "batch/v1" "jobs" "" [NAMESPACED, STATUS, GENERATION];
    SIGNING_REQUEST "CertificateSigningRequest" "certificates.k8s.io/v1" "certificatesigningrequests" "csr" [STATUS];
    LEASE "Lease" "coordination.k8s.io/v1" "leases" "" [NAMESPACED];
    ENDPOINT_SLICE "EndpointSlice" "discovery.k8s.io/v1" "endpointslices" "" [NAMESPACED, GENERATION];
    FLOW_SCHEMA "FlowSchema" "flowcontrol.apiserver.k8s.io/v1" "flowschemas" "" [STATUS, GENERATION];
    PRIORITY_LEVEL "PriorityLevelConfiguration" "flowcontrol.apiserver.k8s.io/v1" "prioritylevelconfigurations" "" [STATUS, GENERATION];
    INGRESS_CLASS "IngressClass" "networking.k8s.io/v1" "ingressclasses" "" [GENERATION];
    INGRESS "Ingress" "networking.k8s.io/v1" "ingresses" "ing" [NAMESPACED, STATUS, GENERATION];
    IP_ADDRESS "IPAddress" "networking.k8s.io/v1" "ipaddresses" "ip" [];
    NETWORK_POLICY "NetworkPolicy" "networking.k8s.io/v1" "networkpolicies" "netpol" [NAMESPACED, GENERATION];
    SERVICE_CIDR "ServiceCIDR" "networking.k8s.io/v1" "servicecidrs" "" [STATUS];
    RUNTIME_CLASS "RuntimeClass" "node.k8s.io/v1" "runtimeclasses" "" [];
    DISRUPTION_BUDGET "PodDisruptionBudget" "policy/v1" "poddisruptionbudgets" "pdb" [NAMESPACED, STATUS, GENERATION];
    CLUSTER_ROLE_BINDING "ClusterRoleBinding" "rbac.authorization.k8s.io/v1" "clusterrolebindings" "" [];
    CLUSTER_ROLE "ClusterRole" "rbac.authorization.k8s.io/v1" "clusterroles" "" [];
    ROLE_BINDING "RoleBinding" "rbac.authorization.k8s.io/v1" "rolebindings" "" [NAMESPACED];
    ROLE "Role" "rbac.authorization.k8s.io/v1" "roles" "" [NAMESPACED];
    DEVICE_CLASS "DeviceClass" "resource.k8s.io/v1" "deviceclasses" "" [GENERATION];
    RESOURCE_CLAIM "ResourceClaim" "resource.k8s.io/v1" "resourceclaims" "" [NAMESPACED, STATUS];
    RESOURCE_CLAIM_TEMPLATE "ResourceClaimTemplate" "resource.k8s.io/v1" "resourceclaimtemplates" "" [NAMESPACED];
    RESOURCE_SLICE "ResourceSlice" "resource.k8s.io/v1" "resourceslices" "" [GENERATION];
    PRIORITY_CLASS "PriorityClass" "scheduling.k8s.io/v1" "priorityclasses" "pc" [GENERATION];
    CSI_DRIVER "CSIDriver" "storage.k8s.io/v1" "csidrivers" "" [];
    CSI_NODE "CSINode" "storage.k8s.io/v1" "csinodes" "" [];
    CSI_CAPACITY "CSIStorageCapacity" "storage.k8s.io/v1" "csistoragecapacities" "" [NAMESPACED];
    STORAGE_CLASS "StorageClass" "storage.k8s.io/v1" "storageclasses" "sc" [];
    VOLUME_ATTACHMENT "VolumeAttachment" "storage.k8s.io/v1" "volumeattachments" "" [STATUS];
    VOLUME_ATTRIBUTES_CLASS "VolumeAttributesClass" "storage.k8s.io/v1" "volumeattributesclasses" "vac" [];
}

impl Kind {
    /// The built-in kinds.
    pub fn all() -> impl Iterator<Item = Kind> {
        (0..ROWS.len() as u16).map(|position| Kind(Identity::BuiltIn(position)))
    }

    pub fn of(api_version: &str, name: &str) -> Option<Kind> {
        Self::all().find(|kind| kind.name() == name && kind.serves(api_version))
    }

    pub(super) fn custom(api_version: &str, name: &str, plural: &str, is_namespaced: bool) -> Kind {
        let traits = if is_namespaced {
            NAMESPACED | GENERATION
        } else {
            GENERATION
        };
        let is_it = |row: &&Row| {
            (row.name, row.api_version, row.plural, row.traits)
                == (name, api_version, plural, traits)
        };
        Kind(Identity::Custom(CUSTOM_ROWS.with_borrow_mut(|rows| {
            rows.iter().copied().find(is_it).unwrap_or_else(|| {
                let [name, api_version, plural] =
                    [name, api_version, plural].map(|text| &*String::from(text).leak());
                let row = Box::leak(Box::new(Row {
                    name,
                    api_version,
                    plural,
                    short_names: "",
                    traits,
                }));
                rows.push(row);
                row
            })
        })))
    }

    /// `==` for the hottest loops, which a build for size would otherwise make a call.
    #[inline(always)]
    pub(super) fn is(self, other: Self) -> bool {
        if let (Identity::BuiltIn(a), Identity::BuiltIn(b)) = (self.0, other.0) {
            a == b
        } else {
            self == other
        }
    }

    pub fn is_custom(self) -> bool {
        matches!(self.0, Identity::Custom(_))
    }

    /// Whether it has a scale subresource.
    pub fn is_scalable(self) -> bool {
        matches!(
            self,
            Self::DEPLOYMENT
                | Self::REPLICA_SET
                | Self::STATEFUL_SET
                | Self::REPLICATION_CONTROLLER
        )
    }

    fn row(self) -> &'static Row {
        match self.0 {
            Identity::BuiltIn(position) => &ROWS[usize::from(position)],
            Identity::Custom(row) => row,
        }
    }

    fn serves(self, api_version: &str) -> bool {
        api_version == self.api_version()
            || self == Self::AUTOSCALER && api_version == "autoscaling/v1"
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn api_version(self) -> &'static str {
        self.row().api_version
    }

    pub fn group(self) -> &'static str {
        self.api_version()
            .split_once('/')
            .map_or("", |(group, _)| group)
    }

    pub fn version(self) -> &'static str {
        self.api_version().rsplit('/').next().unwrap_or_default()
    }

    pub fn plural(self) -> &'static str {
        self.row().plural
    }

    /// By its name, its plural or a short name, in any case.
    pub fn is_called(self, word: &str) -> bool {
        let mut names = self.short_names().chain([self.name(), self.plural()]);
        names.any(|name| name.eq_ignore_ascii_case(word))
    }

    pub(super) fn short_names<'a>(self) -> impl Iterator<Item = &'a str> {
        self.row().short_names.split_terminator(',')
    }

    fn has_trait(self, flag: u8) -> bool {
        self.row().traits & flag != 0
    }

    pub fn is_namespaced(self) -> bool {
        self.has_trait(NAMESPACED)
    }

    pub fn has_status(self) -> bool {
        self.has_trait(STATUS)
    }

    pub fn has_generation(self) -> bool {
        self.has_trait(GENERATION)
    }

    /// `name.group`, or `name` alone in the core group.
    pub fn in_group(self, name: &str) -> String {
        if self.group().is_empty() {
            name.to_owned()
        } else {
            format!("{name}.{}", self.group())
        }
    }

    /// `deployments.apps`, as the API's errors name it.
    pub fn resource(self) -> String {
        self.in_group(self.plural())
    }

    /// `deployment.apps`, as kubectl names it.
    pub fn singular(self) -> String {
        self.in_group(&self.name().to_ascii_lowercase())
    }

    pub fn makes_pods(self) -> bool {
        self.pod_spec_path().is_some() && !matches!(self, Self::POD | Self::POD_TEMPLATE)
    }

    /// Where objects of this kind keep a Pod's spec.
    pub fn pod_spec_path(self) -> Option<&'static str> {
        match self {
            Self::POD => Some("spec"),
            Self::POD_TEMPLATE => Some("template.spec"),
            Self::CRON_JOB => Some("spec.jobTemplate.spec.template.spec"),
            Self::DEPLOYMENT
            | Self::REPLICA_SET
            | Self::REPLICATION_CONTROLLER
            | Self::STATEFUL_SET
            | Self::DAEMON_SET
            | Self::JOB => Some("spec.template.spec"),
            _ => None,
        }
    }
}

/// The apiVersion that serves a kind today.
pub fn successor_of(kind: &str) -> Option<&'static str> {
    Kind::all()
        .find(|known| known.name() == kind)
        .map(Kind::api_version)
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A kind in a preplayed run.
#[derive(Serialize, Deserialize)]
enum Packed<'a> {
    BuiltIn(u16),
    Custom(#[serde(borrow)] [&'a str; 3], bool),
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Identity::BuiltIn(position) => Packed::BuiltIn(position),
            Identity::Custom(row) => Packed::Custom(
                [row.api_version, row.name, row.plural],
                self.is_namespaced(),
            ),
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match Packed::deserialize(from)? {
            Packed::BuiltIn(position) => Self(Identity::BuiltIn(position)),
            Packed::Custom([api_version, name, plural], is_namespaced) => {
                Self::custom(api_version, name, plural, is_namespaced)
            }
        })
    }
}
