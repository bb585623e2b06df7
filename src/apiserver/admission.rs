//! The default admission plugins that kubereel models.

use super::{ApiError, ApiResult, Client, limit_range};
use crate::base::{Value, list, map};
use crate::object::configuration::TOKEN_VOLUME;
use crate::object::{
    Claim, Collection, DaemonSet, Key, Kind, Object, Quantity, StorageClass, Volume, default_class,
};

const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

/// A plugin's reason for refusing, and the field that it is about.
type Refusal = (String, &'static str);

pub fn admit_new(client: &mut Client<'_>, object: &mut Object) -> ApiResult<()> {
    let name = object.meta()["name"].str_or(object.meta()["generateName"].str());
    let key = object.sibling(object.kind, name);
    if key.kind.is_namespaced() {
        let namespace = client
            .stored(&Key::new(Kind::NAMESPACE, "", &key.namespace))
            .map_err(|error| error.about("metadata.namespace"))?;
        if namespace.is_terminating() {
            return Err(ApiError::namespace_terminating(&key));
        }
    }
    match object.kind {
        Kind::POD => admit_pod(client, object)
            .map_err(|(why, field)| ApiError::forbidden(&key, &why).about(field))?,
        Kind::CLAIM => {
            if object.spec()["storageClassName"].is_null()
                && object.annotation(Claim::BETA_CLASS).is_none()
            {
                let class =
                    default_class(client.api.store(), Kind::STORAGE_CLASS).map(Object::name);
                object["spec"].set("storageClassName", class);
            }
            protect(object, Claim::PROTECTION);
        }
        Kind::PRIORITY_CLASS => admit_default_priority(client.api.store(), object)?,
        Kind::VOLUME => protect(object, Volume::PROTECTION),
        Kind::INGRESS if object.annotation("kubernetes.io/ingress.class").is_none() => {
            let class = default_class(client.api.store(), Kind::INGRESS_CLASS).map(Object::name);
            object["spec"].default_to("ingressClassName", class);
        }
        _ => {}
    }
    Ok(())
}

/// The plugins that only judge, once the object is valid.
pub fn validate(client: &mut Client<'_>, object: &Object, old: Option<&Object>) -> ApiResult<()> {
    let has_new_amounts = old.is_none_or(|old| {
        object.kind == Kind::CLAIM && old.spec()["resources"] != object.spec()["resources"]
    });
    if matches!(object.kind, Kind::POD | Kind::CLAIM) && has_new_amounts {
        limit_range::check(client.api.store(), object)
            .map_err(|why| ApiError::forbidden(&object.key(), &why).about("spec"))?;
    }
    client.check_pod_security(object, old)
}

pub fn admit_update(old: &Object, object: &mut Object) {
    if let (Some(old), Some(new)) = (DaemonSet::of(old), DaemonSet::of(object)) {
        let generation = old
            .annotation(DaemonSet::TEMPLATE_GENERATION)
            .and_then(|it| it.parse::<u32>().ok())
            .unwrap_or(0);
        let generation = u64::from(generation) + u64::from(old.template() != new.template());
        object.annotate(DaemonSet::TEMPLATE_GENERATION, generation.to_string());
    }
    if object.kind == Kind::POD {
        tolerate_node_trouble(&mut object["spec"]);
        for field in ["priority", "preemptionPolicy"] {
            object["spec"].default_to(field, &old.spec()[field]);
        }
    }
}

/// A claim may grow only if its class says that its volumes can.
pub fn admit_resize(store: &Collection, old: &Object, new: &Object) -> ApiResult<()> {
    let (Some(old), Some(new)) = (Claim::of(old), Claim::of(new)) else {
        return Ok(());
    };
    let size = |claim: &Claim| Quantity::of(claim.requested()).millis();
    let class = store.get(&old.class_key()).and_then(StorageClass::of);
    if size(&new) <= size(&old) || class.is_some_and(|class| class.allows_expansion()) {
        return Ok(());
    }
    let why = "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize";
    Err(ApiError::forbidden(&old.key(), why).about("spec.resources.requests.storage"))
}

pub fn admit_default_priority(store: &Collection, class: &Object) -> ApiResult<()> {
    if class.kind != Kind::PRIORITY_CLASS || !class["globalDefault"].is_true() {
        return Ok(());
    }
    let mut others = store
        .list(Kind::PRIORITY_CLASS, "")
        .filter(|other| other.name() != class.name());
    others
        .find(|other| other["globalDefault"].is_true())
        .map_or(Ok(()), |other| {
            let why = format!(
                "PriorityClass {} is already marked as default. Only one default can exist",
                other.name()
            );
            Err(ApiError::forbidden(&class.key(), &why).about("globalDefault"))
        })
}

fn protect(object: &mut Object, finalizer: &str) {
    if !object.finalizers().contains(finalizer) {
        object["metadata"]["finalizers"].push(finalizer);
    }
}

fn admit_pod(client: &mut Client<'_>, pod: &mut Object) -> Result<(), Refusal> {
    limit_range::apply_defaults(client.api.store(), pod);
    use_service_account(client, pod)?;
    let (store, spec) = (client.api.store(), &mut pod["spec"]);
    resolve_priority(store, spec).map_err(|why| (why, "spec.priorityClassName"))?;
    tolerate_node_trouble(spec);
    apply_runtime_class(store, spec).map_err(|why| (why, "spec.runtimeClassName"))
}

fn use_service_account(client: &mut Client<'_>, pod: &mut Object) -> Result<(), Refusal> {
    let key = pod.sibling(
        Kind::SERVICE_ACCOUNT,
        pod.spec()["serviceAccountName"].str_or("default"),
    );
    let account = client.stored(&key).map_err(|_| {
        let why = format!(
            "error looking up service account {}/{1}: serviceaccount \"{1}\" not found",
            key.namespace, key.name
        );
        (why, "spec.serviceAccountName")
    })?;
    let spec = &mut pod["spec"];
    spec.set("serviceAccountName", &key.name);
    spec.set("serviceAccount", &key.name);
    spec.default_to("imagePullSecrets", &account["imagePullSecrets"]);
    let choice = [
        &spec["automountServiceAccountToken"],
        &account["automountServiceAccountToken"],
    ]
    .into_iter()
    .find(|choice| choice.exists());
    if choice.is_none_or(Value::is_true) {
        mount_token(spec, &client.host.random(client.actor).name_suffix());
    }
    Ok(())
}

fn mount_token(spec: &mut Value, suffix: &str) {
    let existing = spec["volumes"]
        .items()
        .iter()
        .map(|volume| volume["name"].text())
        .find(|name| name.starts_with(TOKEN_VOLUME));
    let name = existing
        .clone()
        .unwrap_or_else(|| format!("{TOKEN_VOLUME}{suffix}").into());
    let mut mounted = false;
    for containers in ["initContainers", "containers"] {
        spec.edit_each(containers, |container| {
            if container["volumeMounts"]
                .find("mountPath", TOKEN_PATH)
                .is_null()
            {
                container["volumeMounts"]
                    .push(map! { "name" => &name, "mountPath" => TOKEN_PATH, "readOnly" => true });
                mounted = true;
            }
        });
    }
    if mounted && existing.is_none() {
        spec["volumes"]
            .push(map! { "name" => name, "projected" => TOKEN_PROJECTION.with(Value::clone) });
    }
}

thread_local! {
    // Built once, so that every Pod shares it.
    static TOKEN_PROJECTION: Value = {
        let namespace = map! { "path" => "namespace", "fieldRef" => map! { "apiVersion" => "v1", "fieldPath" => "metadata.namespace" } };
        map! { "defaultMode" => 420, "sources" => list![
            map! { "serviceAccountToken" => map! { "expirationSeconds" => 3607, "path" => "token" } },
            map! { "configMap" => map! { "name" => "kube-root-ca.crt", "items" => list![map! { "key" => "ca.crt", "path" => "ca.crt" }] } },
            map! { "downwardAPI" => map! { "items" => list![namespace] } },
        ] }
    };
    static NODE_TOLERATIONS: [Value; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"]
        .map(|key| map! { "key" => key, "operator" => "Exists", "effect" => "NoExecute", "tolerationSeconds" => 300 });
}

fn resolve_priority(store: &Collection, spec: &mut Value) -> Result<(), String> {
    let class = match spec["priorityClassName"].as_str() {
        Some(name) => Some(
            store
                .get(&Key::new(Kind::PRIORITY_CLASS, "", name))
                .ok_or(format!("no PriorityClass with name {name} was found"))?,
        ),
        None => store
            .list(Kind::PRIORITY_CLASS, "")
            .filter(|class| class["globalDefault"].is_true())
            .min_by_key(|class| class["value"].int()),
    };
    let priority = class.map_or(0, |class| class["value"].int());
    let policy = class.map_or("PreemptLowerPriority", |class| {
        class["preemptionPolicy"].str()
    });
    let refuse = |what: String, computed: String| {
        format!(
            "the {what} must not be provided in pod spec; priority admission controller computed {computed} from the given PriorityClass name"
        )
    };
    if let Some(given) = spec["priority"].as_int().filter(|given| *given != priority) {
        return Err(refuse(
            format!("integer value of priority ({given})"),
            priority.to_string(),
        ));
    }
    if let Some(given) = spec["preemptionPolicy"]
        .as_str()
        .filter(|given| *given != policy)
    {
        return Err(refuse(
            format!("string value of PreemptionPolicy ({given})"),
            policy.into(),
        ));
    }
    spec.set("priorityClassName", class.map(Object::name));
    spec.set("priority", priority);
    spec.set("preemptionPolicy", policy);
    Ok(())
}

fn tolerate_node_trouble(spec: &mut Value) {
    for default in NODE_TOLERATIONS.with(Clone::clone) {
        let covers = |given: &Value| {
            ["key", "effect"]
                .iter()
                .all(|field| given[*field].is_empty() || given[*field] == default[*field])
        };
        if !spec["tolerations"].items().iter().any(covers) {
            spec["tolerations"].push(default);
        }
    }
}

fn apply_runtime_class(store: &Collection, spec: &mut Value) -> Result<(), String> {
    let Some(name) = spec["runtimeClassName"].as_str() else {
        return Ok(());
    };
    let class = store
        .get(&Key::new(Kind::RUNTIME_CLASS, "", name))
        .ok_or(format!("pod rejected: RuntimeClass \"{name}\" not found"))?;
    spec.default_to("overhead", class.at("overhead.podFixed"));
    for (key, value) in class.at("scheduling.nodeSelector").entries() {
        if let Some(own) = spec["nodeSelector"][&**key]
            .as_str()
            .filter(|own| *own != value.str())
        {
            return Err(format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {}; pod.spec.nodeSelector[{key}] = {own}",
                value.str()
            ));
        }
        spec["nodeSelector"].set(key, value);
    }
    for toleration in class.at("scheduling.tolerations").items() {
        if !spec["tolerations"].items().contains(toleration) {
            spec["tolerations"].push(toleration);
        }
    }
    Ok(())
}
