//! Commands that clear a blocker.

use crate::base::{Text, Value, map};
use crate::object::{Key, Kind, Object};
use crate::syntax::{self, quoted, target_as};

#[derive(Clone, Debug, PartialEq)]
pub struct Remedy {
    pub command: Text,
    /// False for one with a word in capitals to fill in, and for one that only the real cluster can answer.
    pub is_runnable: bool,
    pub cure: Cure,
    pub aside: Option<Aside>,
    /// Cluster time that it may need after the command has returned.
    pub seconds_to_act: i64,
}

/// What there is to say of one command, beyond its purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aside {
    /// It also deletes the broken Pod, which a new template would not replace.
    DeletesPod,
    /// It works only if a Pending Pod is then placed, and the snapshot has no nodes.
    NeedsNodes,
    /// It works only if a controller acts on an object of this kind, and the snapshot lacks what that controller needs.
    LeftAlone(Kind),
}

impl Remedy {
    /// The steps that play it until it has acted, one on each line.
    pub fn steps(&self) -> String {
        match self.seconds_to_act {
            0 => self.command.to_string(),
            seconds => format!("{}\nsleep {seconds}", self.command),
        }
    }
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
    RaiseMemory,
    AllowSlowStart,
    MendProbePort,
    AddKey,
    MakeSidecar,
    Recreate,
    MendSelector,
    MendTargetPort,
    ChooseNode,
    Unregister,
    RemoveWebhook,
    RelaxSecurity,
}

impl Cure {
    pub(super) fn by(self, command: String) -> Remedy {
        Remedy {
            command: command.into(),
            is_runnable: true,
            cure: self,
            aside: None,
            seconds_to_act: 0,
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
        _ => syntax::target(key),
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

/// Puts a value in place of the one at a JSON pointer, where a merge would keep a part of the old one.
pub fn replace(object: &Object, pointer: &str, value: Value) -> String {
    let patch = Value::from(vec![
        map! { "op" => "replace", "path" => pointer, "value" => value },
    ]);
    format!(
        "{} --type=json -p {}",
        kubectl("patch", object),
        quoted(&patch.to_json())
    )
}

pub fn describe(object: &Object) -> Remedy {
    Cure::Inspect.template(kubectl("describe", object))
}

/// Does not wait, since what is deleted may be held in turn.
pub fn delete(object: &Object) -> String {
    kubectl("delete", object) + " --wait=false"
}

pub fn remove_finalizer(object: &Object, name: &str) -> Remedy {
    let rest = Some(object.finalizers_without(name)).filter(|rest| !rest.is_empty());
    Cure::RemoveFinalizer.by(patch(object, "metadata.finalizers", rest))
}
