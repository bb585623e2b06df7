//! A custom resource, by the condition that its operator reports.

use super::finding::Finding;
use super::remedy;
use super::scene::Scene;
use super::{Cause, Cure, rules};
use crate::base::Value;
use crate::object::{Definition, Key, Kind, Object, condition};
use crate::syntax::namespace_flag;
use crate::trace::{Actor, Operated, Relation};

/// What operators that a scenario does not declare commonly report.
const USUAL_CONDITIONS: [&str; 3] = ["Ready", "Available", "Synced"];

pub fn examine<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    match scene.operator_of(object) {
        Some(operated) => declared(scene, object, operated),
        None => undeclared(scene, object),
    }
}

/// Whether its operator is declared, or says yes or no in one of the usual conditions.
pub fn can_judge(scene: Scene<'_>, object: &Object) -> bool {
    let is_reported = |kind: &&str| {
        matches!(
            condition::find(object.status(), kind)["status"].str(),
            "True" | "False"
        )
    };
    scene.operator_of(object).is_some() || USUAL_CONDITIONS.iter().any(is_reported)
}

fn unmet<'a>(object: &Object, condition: &Value) -> Finding<'a> {
    Finding::of(
        object,
        Cause::Condition {
            kind: condition["type"].text(),
            reason: condition["reason"].text(),
        },
    )
}

fn undeclared<'a>(scene: Scene<'a>, object: &'a Object) -> Option<Finding<'a>> {
    let mut usual = USUAL_CONDITIONS
        .into_iter()
        .map(|kind| condition::find(object.status(), kind));
    let reported = usual.find(|it| it["status"].str() == "False")?;
    let dependents = scene
        .related(Relation::OwnedBy(object.uid()))
        .map(|(dependent, _)| dependent);
    let held = dependents
        .filter(|it| it.kind.pod_spec_path().is_some() && rules::examine(scene, it).is_some());
    let finding = unmet(object, reported)
        .quoting(reported["message"].str())
        .after(held);
    let look = Cure::Inspect.template(remedy::kubectl("describe", object));
    Some(if finding.waits() {
        finding
    } else {
        finding.stuck().cured(look)
    })
}

fn declared<'a>(scene: Scene<'a>, object: &'a Object, operated: &Operated) -> Option<Finding<'a>> {
    let (actor, kind) = (Actor::operator(&operated.operator), &*operated.condition);
    let reported = condition::find(object.status(), kind);
    if reported.is_null() || object.observed_generation().is_some() && !object.is_observed() {
        return Some(Finding::awaiting(object, actor));
    } else if condition::holds(object.status(), kind) {
        return None;
    }
    let (finding, message) = (unmet(object, reported).by(actor), reported["message"].str());
    let child = child_named_in(scene, object, message);
    let is_leaving = |other: &Object| {
        other.is_terminating()
            || !other.is_controlled_by(object) && other.owners().any(|it| scene.is_gone(it))
    };
    Some(
        match (
            reported["reason"].str(),
            child.as_ref().and_then(|key| scene.get(key)),
            child,
        ) {
            ("NameConflict", Some(other), _) if is_leaving(other) => finding.after([other]),
            ("NameConflict", Some(other), _) => finding
                .then(other, Cause::NotOurs)
                .stuck()
                .cured(Cure::FreeName.by(remedy::delete(other))),
            ("ReferenceMissing", None, Some(key)) => {
                let apply = format!(
                    "kubectl apply -f {}.yaml{}",
                    key.kind.name().to_ascii_uppercase(),
                    namespace_flag(&key.namespace)
                );
                finding
                    .then_absent(key, Cause::Missing)
                    .stuck()
                    .cured(Cure::CreateMissing.template(apply))
            }
            ("Waiting", child, _) => finding.after(child),
            ("NameConflict" | "ReferenceMissing", ..) => finding,
            _ => finding.quoting(message).stuck(),
        },
    )
}

/// A declared operator's messages begin with the child's kind and name.
fn child_named_in(scene: Scene<'_>, parent: &Object, message: &str) -> Option<Key> {
    let mut words = message.split(' ');
    let (kind, name) = (words.next()?, words.next()?);
    let custom = scene
        .all(Kind::CRD)
        .filter_map(|definition| Definition(definition).kind());
    let kind = Kind::all()
        .chain(custom)
        .find(|known| known.name() == kind)?;
    let elsewhere = || {
        scene
            .all(kind)
            .find(|object| object.name() == name)
            .map(Object::key)
    };
    let near = Key::new(
        kind,
        if parent.namespace().is_empty() {
            "default"
        } else {
            parent.namespace()
        },
        name,
    );
    Some(
        scene
            .get(&near)
            .map(Object::key)
            .or_else(elsewhere)
            .unwrap_or(near),
    )
}
