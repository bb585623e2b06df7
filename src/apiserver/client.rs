//! One actor's way to the server. Each call is one request.

use super::fields::Authorship;
use super::{
    ApiError, ApiResult, ApiServer, DeleteOptions, Discovery, Exchange, Host, Patch, Version, Watch,
};
use super::{Reason, conversion, field_selector, warnings};
use crate::base::{Text, Time};
use crate::object::{Key, Kind, Object, Pod, Selector, TypedView};
use crate::trace::{Actor, ChangeKind, EntryId, Subresource, Verb};

/// All that kubectl or a controller has of a cluster.
pub trait Connection {
    fn now(&self) -> Time;

    fn client(&mut self, actor: Actor, cause: Option<EntryId>) -> Client<'_>;

    /// The version from which to watch, after a read at this moment.
    fn version(&self) -> Version;

    fn watch(&self, from: Version) -> ApiResult<Watch<'_>>;
}

/// What to do about a field that the kind does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strictness {
    Ignore,
    #[default]
    Warn,
    Strict,
}

pub struct Client<'a> {
    pub(super) api: &'a mut ApiServer,
    pub(super) host: &'a mut dyn Host,
    pub(super) now: Time,
    pub(super) actor: Actor,
    cause: Option<EntryId>,
    pub(super) serving: Serving,
    pub dry_run: bool,
    pub strictness: Strictness,
    /// The name under which managedFields records the writes; by default the actor's process.
    pub manager: Option<Text>,
    /// False keeps reads from the audit: those that fill a cache, or only complete what another request found.
    pub audits_reads: bool,
    /// The version in which it reads and patches; by default the one that is stored.
    pub api_version: Option<Text>,
    /// False spares the server the work of finding them.
    pub takes_warnings: bool,
    /// What the server has warned of so far.
    pub warnings: Vec<String>,
}

/// The request under way.
pub(super) struct Serving {
    pub verb: Verb,
    pub subresource: Subresource,
    /// Of the change that is committed next.
    pub authorship: Option<Authorship>,
    /// Whether the body came with labels, before any default.
    pub has_own_labels: bool,
    has_created: bool,
}

impl Serving {
    fn new(verb: Verb, subresource: Subresource) -> Self {
        Self {
            verb,
            subresource,
            authorship: None,
            has_own_labels: false,
            has_created: false,
        }
    }
}

impl<'a> Client<'a> {
    pub(super) fn new(
        api: &'a mut ApiServer,
        host: &'a mut dyn Host,
        actor: Actor,
        cause: Option<EntryId>,
    ) -> Self {
        Self {
            api,
            now: host.now(),
            host,
            actor,
            cause,
            serving: Serving::new(Verb::Get, Subresource::None),
            dry_run: false,
            strictness: Strictness::default(),
            manager: None,
            audits_reads: true,
            api_version: None,
            takes_warnings: false,
            warnings: Vec::new(),
        }
    }

    pub fn discovery(&self) -> Discovery<'_> {
        Discovery(&self.api.store)
    }

    pub fn get(&mut self, key: &Key) -> ApiResult<Object> {
        self.request(Verb::Get, key, Subresource::None, |client| {
            client.stored(key)
        })
    }

    /// Lists the kind and namespace of `scope`.
    pub fn list(&mut self, scope: &Key, selector: &Selector) -> Vec<Object> {
        self.begin(Verb::List, scope, Subresource::None);
        self.audit(scope.clone(), None);
        let listed = self
            .api
            .store
            .select(scope.kind, &scope.namespace, selector);
        listed
            .into_iter()
            .map(|object| self.as_read(object.clone()))
            .collect()
    }

    /// The same with a field selector, such as `status.phase!=Running`.
    pub fn list_where(
        &mut self,
        scope: &Key,
        selector: &Selector,
        fields: &str,
    ) -> ApiResult<Vec<Object>> {
        let terms = match field_selector::parse(scope.kind, fields) {
            Ok(terms) => terms,
            Err(message) => {
                let error = ApiError::new(Reason::BadRequest, message);
                self.begin(Verb::List, scope, Subresource::None);
                self.audit(scope.clone(), Some(&error));
                return Err(error);
            }
        };
        let mut objects = self.list(scope, selector);
        objects.retain(|object| terms.iter().all(|term| term.holds_for(object)));
        Ok(objects)
    }

    pub fn create(&mut self, object: &Object) -> ApiResult<Object> {
        let mut key = object.key();
        if key.name.is_empty() {
            key.name = object.meta()["generateName"].text();
        }
        self.request(Verb::Post, &key, Subresource::None, |client| {
            let object = client.read_body(object)?;
            client.insert(object, None)
        })
    }

    pub fn update(&mut self, object: &Object, subresource: Subresource) -> ApiResult<Object> {
        self.request(Verb::Put, &object.key(), subresource, |client| {
            let object = if subresource == Subresource::Status {
                object.clone()
            } else {
                client.read_body(object)?
            };
            client.replace(object, subresource, None)
        })
    }

    pub fn patch(
        &mut self,
        key: &Key,
        patch: &Patch,
        subresource: Subresource,
    ) -> ApiResult<Object> {
        self.request(Verb::Patch, key, subresource, |client| {
            client.patch_stored(key, patch, subresource)
        })
    }

    /// Server-side apply.
    pub fn apply(&mut self, configuration: &Object, force: bool) -> ApiResult<Object> {
        self.request(
            Verb::Patch,
            &configuration.key(),
            Subresource::None,
            |client| client.apply_configuration(configuration, force),
        )
    }

    /// Returns the object as the request left it.
    pub fn delete(&mut self, key: &Key, options: &DeleteOptions) -> ApiResult<Object> {
        self.request(Verb::Delete, key, Subresource::None, |client| {
            client.delete_stored(key, options)
        })
    }

    /// Deletes every object of the kind and namespace of `scope`, in one request.
    pub fn delete_collection(&mut self, scope: &Key, options: &DeleteOptions) -> ApiResult<()> {
        self.begin(Verb::DeleteCollection, scope, Subresource::None);
        let reply = self.delete_all_stored(scope, options);
        self.audit(scope.clone(), reply.as_ref().err().map(Box::as_ref));
        reply
    }

    pub fn evict(&mut self, pod: &Key, options: &DeleteOptions) -> ApiResult<Object> {
        self.request(Verb::Post, pod, Subresource::Eviction, |client| {
            client.evict_stored(pod, options)
        })
    }

    /// None if what the container printed is not known.
    pub fn log(
        &mut self,
        pod: &Key,
        container: &str,
        is_previous: bool,
    ) -> ApiResult<Option<String>> {
        let mut log = Some(String::new());
        self.request(Verb::Get, pod, Subresource::Log, |client| {
            let pod = client.stored_as::<Pod>(pod)?;
            if !pod.node().is_empty() {
                log = client.host.log(&pod, container, is_previous)?;
            }
            Ok(pod.into())
        })?;
        Ok(log)
    }

    pub fn bind(&mut self, pod: &Pod, node: &str) -> ApiResult<Object> {
        self.request(Verb::Post, &pod.key(), Subresource::Binding, |client| {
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

    /// For a subresource, which only the view's kinds have.
    pub(super) fn stored_as<V: TypedView>(&self, key: &Key) -> ApiResult<V> {
        V::of(&self.stored(key)?).ok_or_else(ApiError::no_such_resource)
    }

    pub(super) fn commit(&mut self, kind: ChangeKind, object: Object) -> Object {
        if self.dry_run {
            return object;
        }
        let before = if kind == ChangeKind::Modified {
            self.api.store.get(&object.key()).cloned()
        } else {
            None
        };
        let object = self.api.commit(kind, object, self.now);
        self.serving.has_created |= kind == ChangeKind::Added;
        self.note_author(kind, before, &object);
        self.host.committed(kind, &object);
        if kind == ChangeKind::Deleted && object.kind.is_custom() {
            self.release_definition(&Key::new(Kind::CRD, "", &object.kind.resource()));
        }
        object
    }

    pub(super) fn request(
        &mut self,
        verb: Verb,
        key: &Key,
        subresource: Subresource,
        serve: impl FnOnce(&mut Self) -> ApiResult<Object>,
    ) -> ApiResult<Object> {
        self.begin(verb, key, subresource);
        let reply = serve(self);
        match &reply {
            Ok(object) => self.audit(object.key(), None),
            Err(error) => self.audit(key.clone(), Some(error)),
        }
        reply.map(|object| self.as_read(object))
    }

    fn begin(&mut self, verb: Verb, key: &Key, subresource: Subresource) {
        self.serving = Serving::new(verb, subresource);
        if self.takes_warnings {
            self.warnings
                .extend(warnings::deprecation(key.kind).map(String::from));
        }
    }

    pub(super) fn in_asked_version(&self, object: Object) -> Object {
        match &self.api_version {
            Some(api_version) => conversion::to_version(object, api_version),
            None => object,
        }
    }

    fn as_read(&self, mut object: Object) -> Object {
        // A Service that became an ExternalName keeps its traffic policy in the store, where nobody sees it.
        if object.kind == Kind::SERVICE && object.spec()["type"].str() == "ExternalName" {
            object["spec"].remove("internalTrafficPolicy");
        }
        self.in_asked_version(object)
    }

    fn audit(&mut self, key: Key, error: Option<&ApiError>) {
        let Serving {
            verb,
            subresource,
            has_created,
            ..
        } = self.serving;
        if verb.is_read() && !self.audits_reads {
            return;
        }
        let code = match error {
            Some(error) => error.code(),
            None if has_created || verb == Verb::Post => 201,
            None => 200,
        };
        let error = error.map(|error| error.message.as_str().into());
        self.host.audit(Exchange {
            actor: self.actor,
            cause: self.cause,
            verb,
            key,
            subresource,
            code,
            error,
        });
    }
}
