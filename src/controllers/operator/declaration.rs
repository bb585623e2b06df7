//! An operator as a scenario declares it.

use super::field::FieldPath;
use crate::base::{Text, Value};

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Text,
    /// The custom kind that it looks after.
    pub api_version: Text,
    pub kind: Text,
    /// Holds a deleted parent until its external children are gone.
    pub finalizer: Option<Text>,
    pub cleanup_seconds: i64,
    /// The type of the condition that it reports.
    pub condition: Text,
    pub children: Vec<Child>,
}

#[derive(Clone, Debug)]
pub struct Child {
    pub template: Value,
    pub lifecycle: Lifecycle,
    /// The fields that are kept as the template has them. The others are written only once.
    pub manages: Vec<FieldPath>,
    /// A condition of the child that must hold before the parent's does.
    pub awaits: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifecycle {
    /// Created with an owner reference. Another's object of the same name is a conflict.
    Owned,
    /// Owned, and an object of the same name that has no controller is taken over.
    Adopted,
    /// Created without an owner, never watched, and deleted by the finalizer.
    External,
    /// Someone else's: it must exist, and is never written.
    Referenced,
}

impl Lifecycle {
    pub const NAMED: [(&str, Self); 4] = [
        ("owned", Self::Owned),
        ("adopted", Self::Adopted),
        ("external", Self::External),
        ("referenced", Self::Referenced),
    ];
}
