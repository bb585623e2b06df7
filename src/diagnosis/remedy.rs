//! Commands that clear a blocker.

use crate::base::{Text, Value, map};
use crate::kubectl::{self, quoted, target_as};
use crate::object::{Key, Kind, Object};

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub command: Text,
    /// False for one with a word in capitals to fill in, and for one that only the real cluster can answer.
    pub is_runnable: bool,
    pub cure: Cure,
}

/// What a command is for, which also decides its risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cure {
    RemoveFinalizer,
    StopWaiting,
    FinalizeNamespace,
    ForceDelete,
    DeleteUsers,
    DeleteClaim,
    Inspect,
    StartProcess,
    StartNode,
    OutOfService,
    PassProbe,
    Undo,
    UndoAndDelete,
    ReplacePod,
    SetImage,
    Withdraw,
    Resume,
    LowerPartition,
    RollByItself,
    AllowParallelism,
    RaiseQuota,
    StateAmounts,
    CreateMissing,
    AllowUnavailable,
    ScaleDown,
    LowerRequests,
    Uncordon,
    Untaint,
    LabelNode,
    Ungate,
    ScaleUpAndDrain,
    LoosenBudget,
    ReuseVolume,
    CreateVolume,
    FreeName,
}

impl Cure {
    pub(super) fn by(self, command: String) -> Remedy {
        Remedy {
            command: command.into(),
            is_runnable: true,
            cure: self,
        }
    }

    pub(super) fn template(self, command: String) -> Remedy {
        Remedy {
            is_runnable: false,
            ..self.by(command)
        }
    }
}

/// With the short names that people use for the longest types.
pub fn target(key: &Key) -> String {
    match key.kind {
        Kind::CLAIM => target_as("pvc", key),
        Kind::VOLUME => target_as("pv", key),
        Kind::DISRUPTION_BUDGET => target_as("pdb", key),
        _ => kubectl::target(key),
    }
}

pub fn kubectl(verb: &str, object: &Object) -> String {
    format!("kubectl {verb} {}", target(&object.key()))
}

/// Sets one field. Null removes it.
pub fn patch(object: &Object, path: &str, value: impl Into<Value>) -> String {
    let mut patch = map! {};
    *patch.at_mut(path) = value.into();
    format!(
        "{} --type=merge -p {}",
        kubectl("patch", object),
        quoted(&patch.to_json())
    )
}

/// Does not wait, since what is deleted may be held in turn.
pub fn delete(object: &Object) -> String {
    kubectl("delete", object) + " --wait=false"
}

pub fn remove_finalizer(object: &Object, name: &str) -> Remedy {
    let rest = Some(object.finalizers_without(name)).filter(|rest| !rest.is_empty());
    Cure::RemoveFinalizer.by(patch(object, "metadata.finalizers", rest))
}
