//! Admission webhooks. No server runs behind one, so all that is known of it is whether it can be reached.

use super::{ApiError, ApiResult, Client, Reason};
use crate::base::Value;
use crate::object::{Collection, Key, Kind, Object, Selector, Unreachable, reach};

/// What is asked of the webhooks. `old` is the stored object, for an update.
#[derive(Clone, Copy)]
pub struct Review<'a> {
    pub operation: &'static str,
    pub object: &'a Object,
    pub old: Option<&'a Object>,
}

impl Client<'_> {
    /// `configurations` is the kind of the mutating ones, or of the validating ones.
    pub(super) fn call_webhooks(&self, configurations: Kind, review: Review<'_>) -> ApiResult<()> {
        let store = self.api.store();
        // Or else a broken one could never be removed.
        if !store.has_held(configurations) || review.object.kind.group() == configurations.group() {
            return Ok(());
        }
        let subresource = self.serving.subresource.name();
        for webhook in store
            .list(configurations, "")
            .flat_map(|it| it["webhooks"].items())
        {
            let service = webhook.at("clientConfig.service");
            if webhook["failurePolicy"].str() == "Fail"
                && matches(store, webhook, review, subresource)
                && let Err(unreachable) = reach(store, service)
            {
                return Err(failure(webhook, service, &unreachable));
            }
        }
        Ok(())
    }

    /// For a request that has nothing to validate between the two.
    pub(super) fn call_all_webhooks(
        &self,
        operation: &'static str,
        object: &Object,
    ) -> ApiResult<()> {
        let review = Review {
            operation,
            object,
            old: None,
        };
        self.call_webhooks(Kind::MUTATING_WEBHOOKS, review)?;
        self.call_webhooks(Kind::VALIDATING_WEBHOOKS, review)
    }
}

/// One with `matchConditions` is taken not to match, since CEL is not evaluated.
fn matches(store: &Collection, webhook: &Value, review: Review<'_>, subresource: &str) -> bool {
    let (object, kind) = (review.object, review.object.kind);
    let covers = |rule: &Value| {
        let lists =
            |field: &str, wanted: &str| rule[field].contains(wanted) || rule[field].contains("*");
        let names_resource = |named: &str| {
            let (resource, part) = named.split_once('/').unwrap_or((named, ""));
            ["*", kind.plural()].contains(&resource) && ["*", subresource].contains(&part)
        };
        let scope = if kind.is_namespaced() {
            "Namespaced"
        } else {
            "Cluster"
        };
        lists("operations", review.operation)
            && lists("apiGroups", kind.group())
            && lists("apiVersions", kind.version())
            && rule["resources"].strings().any(names_resource)
            && ["*", scope].contains(&rule["scope"].str())
    };
    let namespace = match kind {
        Kind::NAMESPACE => Some(object),
        _ => store.get(&Key::new(Kind::NAMESPACE, "", object.namespace())),
    };
    let selects = |field: &str, object: &Object| {
        Selector::from_spec(&webhook[field]).matches(object.labels())
    };
    webhook["rules"].items().iter().any(covers)
        && webhook["matchConditions"].is_empty()
        && namespace.is_none_or(|namespace| selects("namespaceSelector", namespace))
        && review
            .old
            .into_iter()
            .chain([object])
            .any(|version| selects("objectSelector", version))
}

fn failure(webhook: &Value, service: &Value, unreachable: &Unreachable) -> Box<ApiError> {
    let (name, port) = (service["name"].str(), service["port"].int());
    let cause = match unreachable {
        Unreachable::Missing => format!("service {name:?} not found"),
        Unreachable::LacksPort => format!("no service port {port} found for service {name:?}"),
        Unreachable::NoEndpoints { address, .. } => {
            format!("dial tcp {address}:{port}: connect: connection refused")
        }
    };
    let url = format!(
        "https://{name}.{}.svc:{port}{}?timeout={}s",
        service["namespace"].str(),
        service["path"].str_or("/"),
        webhook["timeoutSeconds"].int()
    );
    let message = format!(
        "Internal error occurred: failed calling webhook {:?}: failed to call webhook: Post {url:?}: {cause}",
        webhook["name"].str()
    );
    ApiError::new(Reason::InternalError, message)
}
