//! One actor's connection. Each call is one request, and one entry in the trace.

use super::{ApiError, ApiResult, ApiServer, DeleteOptions, Patch};
use crate::base::Text;
use crate::object::{Key, Kind, Object, Pod, Selector};
use crate::trace::{Actor, ChangeKind, EntryId, Part, Request, Verb, What};

/// What to do about a field that the kind does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    Ignore,
    #[default]
    Warn,
    Strict,
}

pub struct Client<'a> {
    pub api: &'a mut ApiServer,
    pub actor: Actor,
    pub cause: Option<EntryId>,
    pub dry_run: bool,
    pub strictness: Strictness,
    /// The name under which managedFields records the writes; by default the actor's process.
    pub manager: Option<Text>,
    /// What the server has warned of so far.
    pub warnings: Vec<String>,
}

impl<'a> Client<'a> {
    pub(super) fn new(api: &'a mut ApiServer, actor: Actor, cause: Option<EntryId>) -> Self {
        Self {
            api,
            actor,
            cause,
            dry_run: false,
            strictness: Strictness::default(),
            manager: None,
            warnings: Vec::new(),
        }
    }

    pub fn get(&mut self, key: &Key) -> ApiResult<Object> {
        self.request(Verb::Get, key, Part::Whole, |client| client.stored(key))
    }

    /// Lists the kind and namespace of `scope`.
    pub fn list(&mut self, scope: &Key, selector: &Selector) -> Vec<Object> {
        let next = self.api.trace.changes.len();
        self.record(Request {
            verb: Verb::List,
            key: scope.clone(),
            part: Part::Whole,
            code: 200,
            error: None,
            changes: next..next,
        });
        self.api
            .store
            .select(scope.kind, &scope.namespace, selector)
            .into_iter()
            .cloned()
            .collect()
    }

    pub fn create(&mut self, object: &Object) -> ApiResult<Object> {
        let mut key = object.key();
        if key.name.is_empty() {
            key.name = object.meta()["generateName"].text();
        }
        self.request(Verb::Post, &key, Part::Whole, |client| {
            let object = client.read_body(object)?;
            client.insert(object, None)
        })
    }

    pub fn update(&mut self, object: &Object, part: Part) -> ApiResult<Object> {
        self.request(Verb::Put, &object.key(), part, |client| {
            let object = if part == Part::Status {
                object.clone()
            } else {
                client.read_body(object)?
            };
            client.replace(object, part, None)
        })
    }

    pub fn patch(&mut self, key: &Key, patch: &Patch, part: Part) -> ApiResult<Object> {
        self.request(Verb::Patch, key, part, |client| {
            client.patch_stored(key, patch, part)
        })
    }

    /// Server-side apply.
    pub fn apply(&mut self, configuration: &Object, force: bool) -> ApiResult<Object> {
        self.request(Verb::Patch, &configuration.key(), Part::Whole, |client| {
            client.apply_configuration(configuration, force)
        })
    }

    /// Returns the object as the request left it.
    pub fn delete(&mut self, key: &Key, options: &DeleteOptions) -> ApiResult<Object> {
        self.request(Verb::Delete, key, Part::Whole, |client| {
            client.delete_stored(key, options)
        })
    }

    pub fn evict(&mut self, pod: &Key, options: &DeleteOptions) -> ApiResult<Object> {
        self.request(Verb::Post, pod, Part::Eviction, |client| {
            client.evict_stored(pod, options)
        })
    }

    pub fn bind(&mut self, pod: &Pod, node: &str) -> ApiResult<Object> {
        self.request(Verb::Post, &pod.key(), Part::Binding, |client| {
            client.assign_node(pod, node)
        })
    }

    pub(super) fn stored(&self, key: &Key) -> ApiResult<Object> {
        self.api
            .store
            .get(key)
            .cloned()
            .ok_or_else(|| ApiError::not_found(key))
    }

    pub(super) fn commit(&mut self, kind: ChangeKind, object: Object) -> Object {
        if self.dry_run {
            return object;
        }
        let object = self.api.commit(kind, object);
        if kind == ChangeKind::Deleted && object.kind.is_custom() {
            self.release_definition(&Key::new(Kind::DEFINITION, "", &object.kind.resource()));
        }
        object
    }

    fn request(
        &mut self,
        verb: Verb,
        key: &Key,
        part: Part,
        serve: impl FnOnce(&mut Self) -> ApiResult<Object>,
    ) -> ApiResult<Object> {
        let first = self.api.trace.changes.len();
        let reply = serve(self);
        let changes = first..self.api.trace.changes.len();
        self.record(match &reply {
            Ok(object) => {
                let created = self
                    .api
                    .trace
                    .changes
                    .get(first)
                    .is_some_and(|change| change.kind == ChangeKind::Added);
                let code = if created || verb == Verb::Post {
                    201
                } else {
                    200
                };
                Request {
                    verb,
                    key: object.key(),
                    part,
                    code,
                    error: None,
                    changes,
                }
            }
            Err(error) => Request {
                verb,
                key: key.clone(),
                part,
                code: error.code(),
                error: Some(error.message.as_str().into()),
                changes,
            },
        });
        reply
    }

    fn record(&mut self, request: Request) {
        self.api
            .trace
            .record(self.api.now, self.actor, self.cause, What::Request(request));
    }
}
