//! The answer to "is anything stuck?" at one moment: what is, and how far that answer can be trusted.

use super::index::Index;
use super::scene::Scene;
use super::search::{Search, Standing};
use super::{Caveats, Coverage, Diagnosis, chain, listing, rules};
use crate::base::Text;
use crate::object::{Key, Kind, Object, Uid};
use crate::played::Played;
use crate::trace::{Actor, Health, Relation};

const MOST_LISTED: usize = 20;

/// What a question is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Scope {
    Cluster,
    Namespace(Text),
    /// With its name as the question spelled it.
    Object {
        uid: Uid,
        name: Text,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    pub scope: Scope,
    /// The top-most objects that are held up. Those that are stuck come first.
    pub diagnoses: Vec<Diagnosis>,
    /// The tops of the chains for which the list has no room.
    pub more_stuck: Vec<Key>,
    pub more_under_way: Vec<Key>,
    pub coverage: Coverage,
    pub caveats: Caveats,
}

impl Survey {
    /// Listed or not.
    pub fn stuck_count(&self) -> usize {
        self.diagnoses
            .iter()
            .filter(|diagnosis| diagnosis.is_stuck)
            .count()
            + self.more_stuck.len()
    }
}

/// Examines every object in scope, as it is after so many of the trace's entries.
pub fn survey(played: &Played, entries: usize, scope: Scope) -> Survey {
    let index = Index::default();
    let scene = Scene::new(played, entries, &index);
    let objects = objects_in(scene, &scope);
    let mut search = Search::new(scene);
    let namespace = match &scope {
        Scope::Namespace(name) => Some(&**name),
        _ => None,
    };
    let tops = if matches!(scope, Scope::Object { .. }) {
        let top = objects
            .first()
            .and_then(|(object, _)| search.follow(object));
        top.map(|position| listing::Top {
            position,
            folded: 0,
        })
        .into_iter()
        .collect()
    } else {
        for suspect in suspects(scene, &objects, namespace) {
            search.follow(suspect);
        }
        listing::tops(&search)
    };
    let mut survey = Survey {
        diagnoses: Vec::new(),
        more_stuck: Vec::new(),
        more_under_way: Vec::new(),
        coverage: Coverage::of(scene, &objects),
        caveats: Caveats::in_scene(scene, namespace),
        scope,
    };
    for top in tops {
        let visit = &search.visits[top.position];
        if survey.diagnoses.len() < MOST_LISTED {
            survey.diagnoses.push(Diagnosis {
                folded: top.folded,
                ..chain::diagnosis(&search, top.position)
            });
        } else if visit.standing == Standing::Stuck {
            survey.more_stuck.push(visit.object.key());
        } else {
            survey.more_under_way.push(visit.object.key());
        }
    }
    survey
}

fn objects_in<'a>(scene: Scene<'a>, scope: &Scope) -> Vec<(&'a Object, Health)> {
    let content = |namespace: Text| scene.related(Relation::InNamespace(namespace));
    match scope {
        Scope::Cluster => {
            let namespaces = scene
                .all(Kind::NAMESPACE)
                .map(|namespace| namespace.key().name);
            content(Text::default())
                .chain(namespaces.flat_map(content))
                .collect()
        }
        Scope::Namespace(name) => {
            let itself = scene
                .related(Relation::OfKind(Kind::NAMESPACE))
                .filter(|(it, _)| it.name() == &**name);
            itself.chain(content(name.clone())).collect()
        }
        Scope::Object { uid, .. } => {
            let Some(object) = scene.with_uid(uid) else {
                return Vec::new();
            };
            scene
                .related(Relation::OfKind(object.kind))
                .filter(|(it, _)| it.uid() == *uid)
                .collect()
        }
    }
}

/// The objects that may be held up. Owners come before what they own, so that each chain is met at its top.
fn suspects<'a>(
    scene: Scene<'a>,
    objects: &[(&'a Object, Health)],
    namespace: Option<&str>,
) -> Vec<&'a Object> {
    let is_uncollected = scene.stopped_process(Actor::Collector).is_some();
    let mut unowned = Vec::new();
    let mut owned = Vec::new();
    let mut owned_pods = Vec::new();
    for &(object, health) in objects {
        let kind = object.kind;
        if kind == Kind::POD && health == Health::Fine && !is_uncollected {
            continue;
        }
        let has_owner = object.owners().next().is_some();
        let may_be_held = kind.makes_pods() || kind.is_custom() || matches!(kind, Kind::CLAIM | Kind::NODE | Kind::AUTOSCALER | Kind::API_SERVICE)
|| kind == Kind::POD && !has_owner
// One that only waits for its Pods would tell their trouble a second time.
|| kind == Kind::SERVICE && rules::examine(scene, object).is_some_and(|finding| !finding.waits());
        let is_unsettled = matches!(health, Health::Unready | Health::Terminating);
        if !(may_be_held || is_unsettled || is_uncollected && has_owner) {
            continue;
        }
        if !has_owner {
            unowned.push(object);
        } else if kind == Kind::POD {
            owned_pods.push(object);
        } else {
            owned.push(object);
        }
    }
    let restarted = scene.members(Relation::Restarted, Kind::POD, Health::Fine);
    owned_pods.extend(restarted.filter(|pod| namespace.is_none_or(|name| pod.namespace() == name)));
    [unowned, owned, owned_pods].concat()
}
