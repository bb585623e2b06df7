//! A custom resource, by the condition that its operator reports.

use super::chain::Finding;
use super::remedy::{self, namespace_flag};
use super::scene::Scene;
use super::{Cause, Cure};
use crate::object::{Definition, Key, Kind, Object, Workload, condition};
use crate::trace::{Actor, Relation};

/// What operators that a scenario does not declare commonly report.
const USUAL_CONDITIONS: [&str; 3] = ["Ready", "Available", "Synced"];

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let dependents = || scene.related(Relation::OwnedBy(object.uid())).map(|(dependent, _)| dependent);
    let reported = |kind: &str| condition::find(object.status(), kind);
    let finding = |kind: &str| {
        Finding::of(object, Cause::Condition { kind: kind.into(), reason: reported(kind)["reason"].text() })
    };
    let Some(operated) = scene.operator_of(object) else {
        let kind = USUAL_CONDITIONS.into_iter().find(|kind| reported(kind)["status"].str() == "False")?;
        let finding = finding(kind).quoting(reported(kind)["message"].str());
        let mut held = dependents()
            .filter(|it| it.kind.pod_spec_path().is_some() && super::chain::examine(scene, it).is_some())
            .peekable();
        let look = Cure::Inspect.template(remedy::kubectl("describe", object));
        return Some(if held.peek().is_some() { finding.after(held) } else { finding.stuck().cured(look) });
    };
    let (actor, kind) = (Actor::operator(&operated.operator), &*operated.condition);
    if reported(kind).is_null() || object.status()["observedGeneration"].exists() && !object.is_observed() {
        return Some(Finding::awaiting(object, actor));
    } else if condition::holds(object.status(), kind) {
        return None;
    }
    let (finding, message) = (finding(kind).by(actor), reported(kind)["message"].str());
    let child = child_named_in(scene, object, message);
    Some(match (reported(kind)["reason"].str(), child.as_ref().and_then(|key| scene.get(key)), child) {
        ("NameConflict", Some(other), _)
            if other.is_terminating()
                || !other.is_controlled_by(object) && other.owners().any(|it| scene.is_gone(it)) =>
        {
            finding.after([other])
        }
        ("NameConflict", Some(other), _) => {
            finding.then(other, Cause::NotOurs).stuck().cured(Cure::FreeName.by(remedy::delete(other)))
        }
        ("ReferenceMissing", None, Some(key)) => {
            let apply =
                format!("kubectl apply -f {}.yaml{}", key.kind.name().to_uppercase(), namespace_flag(&key.namespace));
            finding.then_absent(key, Cause::Missing).stuck().cured(Cure::CreateMissing.template(apply))
        }
        ("Waiting", child, _) => finding.after(child),
        ("NameConflict" | "ReferenceMissing", ..) => finding,
        _ => finding.quoting(message).stuck(),
    })
}

/// A declared operator's messages begin with the child's kind and name.
fn child_named_in(scene: Scene<'_>, parent: &Object, message: &str) -> Option<Key> {
    let mut words = message.split(' ');
    let (kind, name) = (words.next()?, words.next()?);
    let custom = scene.all(Kind::DEFINITION).filter_map(|definition| Definition(definition).kind());
    let kind = Kind::all().chain(custom).find(|known| known.name() == kind)?;
    let elsewhere = || scene.all(kind).find(|object| object.name() == name).map(Object::key);
    let near = Key::new(kind, parent.meta()["namespace"].str_or("default"), name);
    Some(scene.get(&near).map(Object::key).or_else(elsewhere).unwrap_or(near))
}
