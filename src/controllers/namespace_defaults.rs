//! The two objects that every active namespace is given, and given again if they are deleted.

use crate::apiserver::{ApiResult, Reason};
use crate::base::map;
use crate::object::{Key, Kind, Object};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, Why};

pub enum NamespaceDefault {
    ServiceAccount,
    RootCertificate,
}

const CERTIFICATE: &str = "-----BEGIN CERTIFICATE-----\n(simulated)\n-----END CERTIFICATE-----\n";

impl NamespaceDefault {
    fn identity(&self) -> (Kind, &'static str) {
        match self {
            Self::ServiceAccount => (Kind::SERVICE_ACCOUNT, "default"),
            Self::RootCertificate => (Kind::CONFIG_MAP, "kube-root-ca.crt"),
        }
    }

    fn complete(&self, object: Object) -> Object {
        match self {
            Self::ServiceAccount => object,
            Self::RootCertificate => object.with("data", map! { "ca.crt" => CERTIFICATE }),
        }
    }
}

impl Controller for NamespaceDefault {
    fn actor(&self) -> Actor {
        match self {
            Self::ServiceAccount => Actor::ServiceAccount,
            Self::RootCertificate => Actor::RootCertificate,
        }
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (object, (kind, name)) = (event.object, self.identity());
        if object.kind == Kind::NAMESPACE && !object.is_terminating() {
            event.queue(object.key());
        } else if object.kind == kind && object.name() == name && event.old.is_some() {
            event.queue(Key::new(Kind::NAMESPACE, "", object.namespace()));
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, namespace: &Key) -> ApiResult<()> {
        if cx.cache.get(namespace).is_none_or(Object::is_terminating) {
            return Ok(());
        }
        let (kind, name) = self.identity();
        let key = Key::new(kind, &namespace.name, name);
        let existing = cx.cache.get(&key);
        let wanted = self.complete(existing.cloned().unwrap_or_else(|| Object::new(&key)));
        if existing == Some(&wanted) {
            return Ok(());
        }
        cx.decide(Why::NamespaceNeeds { object: key });
        match if existing.is_some() {
            cx.update(&wanted)
        } else {
            cx.api().create(&wanted)
        } {
            Err(error)
                if error.reason != Reason::AlreadyExists && !error.is_namespace_terminating() =>
            {
                Err(error)
            }
            _ => Ok(()),
        }
    }
}
