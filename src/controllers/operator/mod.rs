//! The one controller behind every operator that a scenario declares.

mod children;
mod cleanup;
mod declaration;
mod field;
mod template;

use children::Shortfall;
use cleanup::Cleanup;
pub use declaration::{Child, Declaration, Lifecycle};
pub use field::FieldPath;

use crate::apiserver::{ApiResult, Reason};
use crate::base::{SortedSet, map};
use crate::object::{Collection, Key, Kind, Object, Uid, condition};
use crate::runtime::{Context, Controller, WatchEvent};
use crate::trace::{Actor, OperatorWhy, Subresource, Why};

pub struct Operator {
    declaration: Declaration,
    actor: Actor,
    under_way: Vec<Cleanup>,
    /// The parents whose slow clean-up has finished.
    cleaned: SortedSet<Uid>,
}

impl Controller for Operator {
    fn actor(&self) -> Actor {
        self.actor
    }

    fn observe(&mut self, event: &mut WatchEvent<'_>) {
        let (object, cache) = (event.object, event.cache);
        let is_like = |child: &&Child| {
            child.lifecycle != Lifecycle::External
                && child.template["kind"].str() == object.kind.name()
        };
        let like: Vec<&Child> = self.declaration.children.iter().filter(is_like).collect();
        if like.is_empty() && object.kind.name() != &*self.declaration.kind {
            return;
        }
        let Some(kind) = self.parent_kind(cache) else {
            return;
        };
        if object.kind == kind && !event.is_removal() {
            event.queue(object.key());
        }
        match object.controller_key(kind).filter(|_| !event.is_removal()) {
            Some(parent) => event.queue(parent),
            None if like.is_empty() => {}
            None => {
                let wants_it = |parent: &&Object| {
                    like.iter().any(|child| {
                        child
                            .wanted(cache, parent)
                            .is_some_and(|it| it.key() == object.key())
                    })
                };
                event.queue_all(cache.list(kind, "").filter(wants_it).map(Object::key));
            }
        }
    }

    fn reconcile(&mut self, cx: &mut Context<'_>, key: &Key) -> ApiResult<()> {
        self.finish_cleanups(cx, key)?;
        match cx
            .cache
            .get(key)
            .filter(|object| Some(object.kind) == self.parent_kind(cx.cache))
        {
            Some(parent) if parent.is_terminating() => self.finalize(cx, parent),
            Some(parent) => self.converge(cx, parent.clone()),
            None => Ok(()),
        }
    }
}

impl Operator {
    pub fn new(declaration: &Declaration) -> Self {
        let actor = Actor::operator(&declaration.name);
        Self {
            declaration: declaration.clone(),
            actor,
            under_way: Vec::new(),
            cleaned: SortedSet::new(),
        }
    }

    fn parent_kind(&self, cache: &Collection) -> Option<Kind> {
        cache.kind_of(&self.declaration.api_version, &self.declaration.kind)
    }

    fn converge(&self, cx: &mut Context<'_>, mut parent: Object) -> ApiResult<()> {
        // The finalizer goes on first, so that nothing external can exist without it.
        if let Some(finalizer) = self
            .declaration
            .finalizer
            .as_ref()
            .filter(|name| !parent.finalizers().contains(name))
        {
            cx.decide(Why::Operator(OperatorWhy::NeedsFinalizer));
            parent["metadata"]["finalizers"].push(finalizer);
            parent = cx.update(&parent)?;
        }
        let (mut first_shortfall, mut outcome) = (None, Ok(()));
        for child in &self.declaration.children {
            let shortfall = match child.converge(cx, &parent) {
                Ok(shortfall) => shortfall,
                Err(error) if matches!(error.reason, Reason::Conflict | Reason::AlreadyExists) => {
                    return Err(error);
                }
                Err(error) => {
                    let refusal = Shortfall {
                        reason: "Refused",
                        message: error.message.clone(),
                    };
                    outcome = Err(error);
                    Some(refusal)
                }
            };
            // A child that is merely not ready yet must not hide one that never will be.
            if first_shortfall
                .as_ref()
                .is_none_or(Shortfall::passes_by_itself)
            {
                first_shortfall = shortfall.or(first_shortfall);
            }
        }
        self.report(cx, &parent, first_shortfall)?;
        outcome
    }

    fn report(
        &self,
        cx: &mut Context<'_>,
        parent: &Object,
        shortfall: Option<Shortfall>,
    ) -> ApiResult<()> {
        let (state, reason, message) = match &shortfall {
            Some(Shortfall { reason, message }) => ("False", *reason, message.as_str()),
            None => ("True", "Reconciled", ""),
        };
        let mut reported = parent.clone();
        let found = condition::new(&self.declaration.condition, state, reason, message, cx.now);
        let has_subresource = cx
            .cache
            .definition_of(parent.kind)
            .is_some_and(|definition| definition.has_status());
        // Without the subresource, writing the status would itself start the next generation.
        reported["status"]
            .extend(&map! { "observedGeneration" => has_subresource.then(|| parent.generation()) });
        condition::set(&mut reported["status"], found);
        if reported == *parent {
            return Ok(());
        }
        cx.carry_on();
        let stored = cx.api().update(
            &reported,
            if has_subresource {
                Subresource::Status
            } else {
                Subresource::None
            },
        )?;
        if stored != *parent && shortfall.as_ref().is_some_and(|it| !it.passes_by_itself()) {
            cx.warn(parent, reason, message.into());
        }
        Ok(())
    }
}
