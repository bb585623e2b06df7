//! Typed views: an object of a known kind, with names for the fields that controllers and the diagnosis read.

mod autoscaler;
mod budget;
mod cluster;
mod container;
mod daemonset;
mod event;
mod field;
mod job;
mod node;
mod pod;
mod quota;
mod service;
mod storage;
mod workload;

pub use autoscaler::Autoscaler;
pub use budget::Budget;
pub use cluster::{Lease, Namespace};
pub use container::ContainerStatus;
pub use daemonset::DaemonSet;
pub use event::Event;
pub use job::{CronJob, Job};
pub use node::{Node, OUT_OF_SERVICE, is_cordoned, node_matches, taint_in_brief, term_matches};
pub use pod::{Pod, Resources, node_name_of, ports_clash, probed_port};
pub use quota::Quota;
pub use service::{ApiService, Service, Unreachable, reach};
pub use storage::{
    Claim, DEFAULT_CLASS, PROVISIONER, StorageClass, Volume, default_class, is_default_class,
};
pub use workload::{ControllerRevision, Deployment, ReplicaSet, StatefulSet, Workload};

use super::Object;

/// For code that hands back the same view that it was given, as an update does.
pub trait TypedView: Sized {
    fn of(object: &Object) -> Option<Self>;
    fn object(&self) -> &Object;
}

impl TypedView for Object {
    fn of(object: &Object) -> Option<Self> {
        Some(object.clone())
    }

    fn object(&self) -> &Object {
        self
    }
}

/// Declares a view: its name, the wider view whose methods it also has, its kinds, and a method for each field.
///
/// A test holds every path to the schema of those kinds, since a mistyped one would only read as null.
macro_rules! view {
    (
        $(#[$doc:meta])*
        $name:ident: $wider:ident for $($kind:ident)|+ {
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $($step:ident).+,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name($wider);

        impl $name {
            /// None for an object of another kind.
            pub fn of(object: &Object) -> Option<Self> {
                if matches!(object.kind, $(Kind::$kind)|+) {
                    <$wider as super::TypedView>::of(object).map(Self)
                } else {
                    None
                }
            }

            $(
                $(#[$field_doc])*
                pub fn $field(&self) -> $type {
                    super::field::FromField::from_field(&self.0$([stringify!($step)])+)
                }
            )*
        }

        impl From<$name> for Object {
            fn from(view: $name) -> Self {
                view.0.into()
            }
        }

        #[cfg(test)]
        impl $name {
            pub(super) const FIELDS: super::tests::Fields = (&[$(Kind::$kind),+], &[$(&[$(stringify!($step)),+]),*]);
        }

        impl super::TypedView for $name {
            fn of(object: &Object) -> Option<Self> {
                Self::of(object)
            }

            fn object(&self) -> &Object {
                self
            }
        }

        impl std::ops::Deref for $name {
            type Target = $wider;

            fn deref(&self) -> &$wider {
                &self.0
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $wider {
                &mut self.0
            }
        }
    };
}

use view;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::object::schema::Shape;
    use crate::object::{Key, Kind};

    /// A view's kinds, and the paths of its fields.
    pub type Fields = (&'static [Kind], &'static [&'static [&'static str]]);

    fn blank(kind: Kind) -> Object {
        Object::new(&Key::new(kind, "default", "a"))
    }

    fn has_field(kind: Kind, path: &[&str]) -> bool {
        let step = |shape: Shape, name: &&str| match shape {
            Shape::Map(_) => Some(shape.element()),
            _ => shape.known_field(name).map(|field| field.shape),
        };
        path.iter()
            .try_fold(Shape::of(&blank(kind)), step)
            .is_some()
    }

    #[test]
    fn every_field_of_a_view_is_in_the_schema() {
        let views = [
            ApiService::FIELDS,
            Autoscaler::FIELDS,
            Budget::FIELDS,
            Claim::FIELDS,
            ControllerRevision::FIELDS,
            CronJob::FIELDS,
            DaemonSet::FIELDS,
            Deployment::FIELDS,
            Job::FIELDS,
            Lease::FIELDS,
            Namespace::FIELDS,
            Node::FIELDS,
            Pod::FIELDS,
            Quota::FIELDS,
            ReplicaSet::FIELDS,
            Service::FIELDS,
            StatefulSet::FIELDS,
            StorageClass::FIELDS,
            Volume::FIELDS,
            Workload::FIELDS,
        ];
        for (kinds, paths) in views {
            for path in paths {
                assert!(
                    kinds.iter().any(|kind| has_field(*kind, path)),
                    "{kinds:?} have no {path:?}"
                );
            }
        }
        assert!(!has_field(Kind::DEPLOYMENT, &["spec", "replica"]));
    }

    #[test]
    fn a_view_exists_only_for_its_kinds() {
        let kinds_with = |has_view: fn(&Object) -> bool| {
            Kind::all()
                .filter(|kind| has_view(&blank(*kind)))
                .collect::<Vec<_>>()
        };
        assert_eq!(kinds_with(|object| Pod::of(object).is_some()), [Kind::POD]);
        assert_eq!(
            kinds_with(|object| Deployment::of(object).is_some()),
            [Kind::DEPLOYMENT]
        );
        let templated =
            Kind::all().filter(|kind| kind.pod_spec_path() == Some("spec.template.spec"));
        assert_eq!(
            kinds_with(|object| Workload::of(object).is_some()),
            templated.collect::<Vec<_>>()
        );
    }
}
