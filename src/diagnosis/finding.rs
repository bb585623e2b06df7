//! What a rule finds, built up link by link.

use super::{Cause, Link, Remedy};
use crate::object::{Key, Object};
use crate::trace::Actor;

/// What holds one object up.
#[derive(Default)]
pub struct Finding<'a> {
    pub links: Vec<Link>,
    pub remedies: Vec<Remedy>,
    /// The objects that it waits for.
    pub next: Vec<&'a Object>,
    /// Who moves it on, once those are out of the way.
    pub actor: Option<Actor>,
    pub is_stuck: bool,
}

impl<'a> Finding<'a> {
    pub fn of(object: &Object, cause: Cause) -> Self {
        Self::default().then(object, cause)
    }

    /// Nothing but its turn with a controller.
    pub fn awaiting(object: &Object, actor: Actor) -> Self {
        Self::of(object, Cause::Awaits { actor }).by(actor)
    }

    pub fn then(mut self, object: &Object, cause: Cause) -> Self {
        let uid = (!object.is_stand_in()).then(|| object.uid());
        self.links.push(Link {
            uid,
            key: object.key(),
            cause,
        });
        self
    }

    /// A link for something that is not in the store.
    pub fn then_absent(mut self, key: Key, cause: Cause) -> Self {
        self.links.push(Link {
            uid: None,
            key,
            cause,
        });
        self
    }

    /// Adds the cluster's own words, if there are any.
    pub fn quoting(self, message: &str) -> Self {
        match self
            .links
            .last()
            .map(|last| last.key.clone())
            .filter(|_| !message.is_empty())
        {
            Some(key) => self.then_absent(
                key,
                Cause::Reported {
                    message: message.into(),
                },
            ),
            None => self,
        }
    }

    pub fn stuck(self) -> Self {
        self.stuck_if(true)
    }

    pub fn stuck_if(self, is_stuck: bool) -> Self {
        Self { is_stuck, ..self }
    }

    pub fn by(self, actor: Actor) -> Self {
        Self {
            actor: Some(actor),
            ..self
        }
    }

    pub fn after(mut self, objects: impl IntoIterator<Item = &'a Object>) -> Self {
        self.next.extend(objects);
        self
    }

    /// Whether `after` was given any object.
    pub fn waits(&self) -> bool {
        !self.next.is_empty()
    }

    pub fn cured(self, remedy: Remedy) -> Self {
        self.cured_by([remedy])
    }

    pub fn cured_by(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.remedies.extend(remedies);
        self
    }
}
