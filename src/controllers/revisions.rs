//! ControllerRevisions: the templates that a workload has had, numbered.

use super::ownership::{self, Scope};
use crate::apiserver::{ApiResult, Reason};
use crate::base::random::name_hash;
use crate::base::{Sort, SortedSet, list, map};
use crate::object::{ControllerRevision, DaemonSet, Kind, Workload};
use crate::runtime::Context;
use crate::trace::Why;

const HASH_LABEL: &str = "controller.kubernetes.io/hash";
const LONGEST_PREFIX: usize = 223;

pub struct History {
    /// Oldest first. The last holds the present template.
    revisions: Vec<ControllerRevision>,
    pub collisions: i64,
}

impl History {
    /// Makes the present template the newest revision: by renumbering the one that holds it, or by creating one.
    pub fn sync(cx: &mut Context<'_>, owner: &Workload) -> ApiResult<Self> {
        let selector = owner.selector();
        let scope = Scope {
            considers: &|revision| selector.matches(revision.labels()),
            ..Scope::every(Kind::CONTROLLER_REVISION)
        };
        let mut revisions: Vec<_> = ownership::claim(cx, owner, &scope)?
            .iter()
            .filter_map(ControllerRevision::of)
            .collect();
        revisions.order_by_key(|revision| (revision.number(), revision.created()));
        let mut history = Self {
            revisions,
            collisions: owner.collision_count().unwrap_or(0),
        };
        let next = history
            .revisions
            .last()
            .map_or(0, |revision| revision.number())
            .saturating_add(1);
        let newest = match history
            .revisions
            .iter()
            .rposition(|revision| revision.template() == *owner.template())
        {
            Some(position) if position + 1 == history.revisions.len() => return Ok(history),
            Some(position) => {
                let mut earlier = history.revisions.remove(position);
                cx.decide(Why::RevisionSeenBefore {
                    name: earlier.name().into(),
                    revision: next,
                });
                earlier.set("revision", next);
                cx.update(&earlier)?
            }
            None => history.create(cx, owner, next)?,
        };
        cx.carry_on();
        history.revisions.push(newest);
        Ok(history)
    }

    fn create(
        &mut self,
        cx: &mut Context<'_>,
        owner: &Workload,
        number: i64,
    ) -> ApiResult<ControllerRevision> {
        let data = map! { "spec" => map! { "template" => owner.template().clone().with("$patch", "replace") } };
        let prefix: String = owner.name().chars().take(LONGEST_PREFIX).collect();
        let label = if owner.kind == Kind::DAEMON_SET {
            DaemonSet::HASH_LABEL
        } else {
            HASH_LABEL
        };
        let hash_at = |collisions: i64| name_hash(&format!("{}{collisions}", data.to_json()));
        loop {
            let hash = hash_at(self.collisions);
            let key = owner.sibling(Kind::CONTROLLER_REVISION, &format!("{prefix}-{hash}"));
            let mut revision = ControllerRevision::named(owner, &key.name);
            revision["metadata"].set("labels", owner.template_labels().clone().with(label, hash));
            revision["metadata"].set("annotations", owner.annotations());
            revision["metadata"].set("ownerReferences", list![owner.as_controller()]);
            revision.set("revision", number);
            revision.set("data", &data);
            cx.decide(Why::NewRevision { revision: number });
            match cx.create(&revision) {
                Err(error) if error.reason == Reason::AlreadyExists => {
                    match cx.get_live::<ControllerRevision>(&key)? {
                        existing if *existing.data() == data => return Ok(existing),
                        _ => self.collisions += 1,
                    }
                }
                reply => return reply,
            }
        }
    }

    pub fn newest(&self) -> &ControllerRevision {
        &self.revisions[self.revisions.len() - 1]
    }

    pub fn named(&self, name: &str) -> Option<&ControllerRevision> {
        self.revisions
            .iter()
            .find(|revision| revision.name() == name)
    }

    /// As a DaemonSet prunes: an old revision whose hash is in use stays, but counts against the limit.
    pub fn prune_counting_used(
        &self,
        cx: &mut Context<'_>,
        owner: &Workload,
        in_use: &SortedSet<&str>,
    ) -> ApiResult<()> {
        let old = &self.revisions[..self.revisions.len() - 1];
        let idle = old
            .iter()
            .filter(|revision| !in_use.contains(revision.labels()[DaemonSet::HASH_LABEL].str()));
        delete_beyond_limit(cx, owner, idle.collect(), old.len() as i64)
    }

    /// Revisions that are in use do not count against `revisionHistoryLimit`.
    pub fn prune(
        &self,
        cx: &mut Context<'_>,
        owner: &Workload,
        in_use: &SortedSet<&str>,
    ) -> ApiResult<()> {
        let idle: Vec<_> = self
            .revisions
            .iter()
            .filter(|revision| !in_use.contains(revision.name()))
            .collect();
        let kept = idle.len() as i64;
        delete_beyond_limit(cx, owner, idle, kept)
    }
}

fn delete_beyond_limit(
    cx: &mut Context<'_>,
    owner: &Workload,
    idle: Vec<&ControllerRevision>,
    kept: i64,
) -> ApiResult<()> {
    let limit = owner.revision_history_limit();
    for revision in idle.into_iter().take(if limit < 0 {
        0
    } else {
        (kept - limit).max(0) as usize
    }) {
        cx.decide(Why::HistoryLimit { kept, limit });
        Context::unless_gone(cx.delete(revision))?;
    }
    Ok(())
}
