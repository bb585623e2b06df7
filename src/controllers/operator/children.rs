//! Bringing one child into line with its template.

use super::{Child, Lifecycle, template};
use crate::apiserver::{ApiResult, Client, Strictness};
use crate::object::{Collection, Key, Object, condition};
use crate::runtime::Context;
use crate::trace::{OperatorWhy, Subresource, Why};

const WAITING: &str = "Waiting";

/// Why the parent's condition does not hold.
pub struct Shortfall {
    pub reason: &'static str,
    pub message: String,
}

impl Shortfall {
    pub fn passes_by_itself(&self) -> bool {
        self.reason == WAITING
    }
}

/// A misspelt field in a template should show in the parent's condition, not vanish.
fn strictly<'a>(cx: &'a mut Context<'_>) -> Client<'a> {
    let mut client = cx.api();
    client.strictness = Strictness::Strict;
    client
}

impl Child {
    /// None if the cluster has no such kind.
    pub(super) fn wanted(&self, cache: &Collection, parent: &Object) -> Option<Object> {
        let mut value = template::fill(&self.template, parent);
        let kind = cache.kind_of(value["apiVersion"].str(), value["kind"].str())?;
        let namespace = value
            .at("metadata.namespace")
            .str_or(if parent.namespace().is_empty() {
                "default"
            } else {
                parent.namespace()
            });
        let key = Key::new(kind, namespace, value.at("metadata.name").str());
        value["metadata"].set(
            "namespace",
            Some(key.namespace).filter(|namespace| !namespace.is_empty()),
        );
        Some(Object { kind, value })
    }

    pub(super) fn converge(
        &self,
        cx: &mut Context<'_>,
        parent: &Object,
    ) -> ApiResult<Option<Shortfall>> {
        let short = |reason, message| Ok(Some(Shortfall { reason, message }));
        let Some(mut wanted) = self.wanted(cx.cache, parent) else {
            let [kind, version] =
                ["kind", "apiVersion"].map(|field| self.template[field].to_json());
            return short(
                "UnknownKind",
                format!("no matches for kind {kind} in version {version}"),
            );
        };
        let (key, is_owned) = (
            wanted.key(),
            matches!(self.lifecycle, Lifecycle::Owned | Lifecycle::Adopted),
        );
        let live = match cx.cache.get(&key) {
            None if self.lifecycle == Lifecycle::Referenced => {
                cx.decide(Why::Operator(OperatorWhy::ReferenceMissing {
                    child: key.clone(),
                }));
                return short("ReferenceMissing", format!("{key} does not exist"));
            }
            None => {
                cx.decide(Why::Operator(OperatorWhy::Missing {
                    child: key.clone(),
                    is_owned,
                }));
                if is_owned {
                    wanted["metadata"]["ownerReferences"].push(parent.as_controller());
                }
                strictly(cx).create(&wanted)?
            }
            Some(live) if self.lifecycle == Lifecycle::Referenced || live.is_terminating() => {
                live.clone()
            }
            Some(live) if !is_owned || live.is_controlled_by(parent) => {
                self.restore(cx, live, live.clone(), &wanted)?
            }
            Some(live) if self.lifecycle == Lifecycle::Adopted && live.controller().is_none() => {
                cx.decide(Why::Operator(OperatorWhy::TakeOver { child: key.clone() }));
                let mut taken = live.clone();
                taken["metadata"]["ownerReferences"].push(parent.as_controller());
                self.restore(cx, live, taken, &wanted)?
            }
            Some(_) => {
                cx.decide(Why::Operator(OperatorWhy::NotOurs { child: key.clone() }));
                return short(
                    "NameConflict",
                    format!("{key} exists and is not controlled by this {}", parent.kind),
                );
            }
        };
        Ok(self.still_awaited(&live))
    }

    fn still_awaited(&self, live: &Object) -> Option<Shortfall> {
        let is_stale = live.observed_generation().is_some() && !live.is_observed();
        let awaited = self
            .awaits
            .as_ref()
            .filter(|awaited| is_stale || !condition::holds(live.status(), awaited))?;
        Some(Shortfall {
            reason: WAITING,
            message: format!("{} is not {awaited} yet", live.key()),
        })
    }

    /// Starts from the live object, so that defaults and what others have written survive.
    fn restore(
        &self,
        cx: &mut Context<'_>,
        live: &Object,
        mut restored: Object,
        wanted: &Object,
    ) -> ApiResult<Object> {
        let drifted: Vec<&str> = self
            .manages
            .iter()
            .filter(|field| field.restore(&mut restored, wanted))
            .map(|field| &*field.text)
            .collect();
        if restored == *live {
            return Ok(restored);
        } else if !drifted.is_empty() {
            cx.decide(Why::Operator(OperatorWhy::Drifted {
                child: live.key(),
                fields: drifted.join(", ").into(),
            }));
        }
        strictly(cx).update(&restored, Subresource::None)
    }
}
