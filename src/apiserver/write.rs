//! The way of a create or an update: decoding, defaults, admission, validation, and the store.

use super::decode::{Misfit, Problem, decode};
use super::webhooks::Review;
use super::{ApiError, ApiResult, Client, Patch, Reason, Strictness};
use super::{admission, allocation, conversion, custom, defaults, deletion, validation, warnings};
use crate::base::{SortedSet, Value};
use crate::object::schema::Shape;
use crate::object::{Key, Kind, Object, Pod, condition};
use crate::trace::{ChangeKind, Note, Subresource};

const MODIFIED: &str =
    "the object has been modified; please apply your changes to the latest version and try again";
const MAX_GENERATED_PREFIX: usize = 58;

/// A body that could not be read, before the verb has put that into its own words.
pub(super) struct Unreadable(pub Vec<Misfit>);

impl Unreadable {
    pub fn has_unknown_fields(&self) -> bool {
        self.0[0].problem == Problem::UnknownField
    }

    pub fn detail(&self) -> String {
        let listed = self
            .0
            .iter()
            .map(|misfit| misfit.message.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        if self.has_unknown_fields() {
            format!("strict decoding error: {listed}")
        } else {
            listed
        }
    }

    pub fn explain(self, mut error: Box<ApiError>) -> Box<ApiError> {
        for Misfit {
            path,
            message,
            hint,
            ..
        } in self.0
        {
            error
                .hints
                .push((path.clone(), Note::Refused(message.into())));
            error.hints.extend(hint.map(|hint| (path, hint)));
        }
        error
    }
}

impl Client<'_> {
    /// From the version that was sent to the one that is stored. `patched` is the stored object, for a patch.
    fn decode(&mut self, object: &Object, patched: Option<&Object>) -> Result<Object, Unreadable> {
        if let Some((_, read)) = self
            .api
            .last_decoded
            .as_ref()
            .filter(|(body, _)| body == object)
        {
            return Ok(read.clone());
        }
        let mut decoded =
            decode(object, Shape::of(object)).map_err(|misfit| Unreadable(vec![*misfit]))?;
        if let Some(definition) = self.api.store.definition_of(object.kind) {
            let unknown = custom::conform(&mut decoded.value, definition.schema());
            decoded
                .unknown
                .extend(unknown.map_err(|misfit| Unreadable(vec![*misfit]))?);
        }
        let is_repeatable = decoded.unknown.is_empty() && object.kind == Kind::POD;
        match self.strictness {
            Strictness::Strict if !decoded.unknown.is_empty() => {
                return Err(Unreadable(decoded.unknown));
            }
            Strictness::Warn => self
                .warnings
                .extend(decoded.unknown.into_iter().map(|misfit| misfit.message)),
            _ => {}
        }
        let read = Object {
            kind: object.kind,
            value: decoded.value,
        };
        let mut read = match patched {
            Some(stored) => conversion::to_storage_over(read, stored),
            None => conversion::to_storage(read),
        };
        defaults::apply(&mut read);
        read.share_with(object);
        if is_repeatable {
            self.api.last_decoded = Some((object.clone(), read.clone()));
        }
        Ok(read)
    }

    pub(super) fn read_body(&mut self, object: &Object) -> ApiResult<Object> {
        self.serving.has_own_labels = !object.labels().is_empty();
        let read = self.decode(object, None).map_err(|unreadable| {
            let kind = object.kind;
            let version = object["apiVersion"]
                .str()
                .rsplit('/')
                .next()
                .unwrap_or_default();
            let message = format!(
                "{kind} in version \"{version}\" cannot be handled as a {kind}: {}",
                unreadable.detail()
            );
            unreadable.explain(ApiError::new(Reason::BadRequest, message))
        })?;
        Ok(self.without_repeated_owners(read, ""))
    }

    /// Only a reference that is alike in every field is a repeat. `stage` is part of the warning.
    fn without_repeated_owners(&mut self, object: Object, stage: &str) -> Object {
        let references = object.meta()["ownerReferences"].items();
        if references.len() < 2 {
            return object;
        }
        let mut seen = SortedSet::new();
        let (kept, repeats): (Vec<_>, Vec<_>) =
            references.iter().partition(|it| seen.insert(it.to_json()));
        if repeats.is_empty() {
            return object;
        }
        let uids = repeats
            .iter()
            .map(|it| it["uid"].str())
            .collect::<Vec<_>>()
            .join(", ");
        self.warnings.push(format!(
            ".metadata.ownerReferences contains duplicate entries{stage}; API server dedups owner references in 1.20+, \
             and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: {uids}"
        ));
        let kept: Value = kept.into_iter().cloned().collect();
        object.with("metadata.ownerReferences", kept)
    }

    /// `applied` is the configuration, if this is a server-side apply.
    pub(super) fn insert(
        &mut self,
        submitted: Object,
        applied: Option<&Value>,
    ) -> ApiResult<Object> {
        let mut object = submitted.clone();
        let metadata = &mut object["metadata"];
        for field in [
            "deletionTimestamp",
            "deletionGracePeriodSeconds",
            "generation",
            "managedFields",
            "selfLink",
        ] {
            metadata.remove(field);
        }
        self.api.admit_custom(&object.key())?;
        if object.kind.is_custom() && self.discovery().has_status(object.kind) {
            object.remove("status");
        }
        admission::admit_new(self, &mut object)?;
        self.call_webhooks(
            Kind::MUTATING_WEBHOOKS,
            Review {
                operation: "CREATE",
                object: &object,
                old: None,
            },
        )?;
        self.identify(&mut object);
        defaults::prepare_new(&mut object, self.serving.has_own_labels, self.now);
        validation::check(self.api.store(), &object, None)?;
        if object.kind == Kind::CRD {
            self.api.establish(&mut object, self.now);
        }
        allocation::allocate(self, &mut object, None)?;
        self.warn_of(&object);
        admission::validate(self, &object, None)?;
        self.call_webhooks(
            Kind::VALIDATING_WEBHOOKS,
            Review {
                operation: "CREATE",
                object: &object,
                old: None,
            },
        )?;
        let charged = self.check_quotas(&object, None)?;
        if let Some(existing) = self.api.store.get(&object.key()) {
            return Err(ApiError::already_exists(
                &object.key(),
                existing.is_terminating(),
            ));
        }
        if !object.resource_version().is_empty() {
            let message = "resourceVersion should not be set on objects to be created";
            return Err(
                ApiError::new(Reason::Unknown, message.into()).about("metadata.resourceVersion")
            );
        }
        self.ask_host(&object, true)?;
        object.share_with(&submitted);
        self.commit_quotas(charged);
        self.credit(&submitted, applied);
        Ok(self.commit(ChangeKind::Added, object))
    }

    fn identify(&mut self, object: &mut Object) {
        let prefix: String = object.meta()["generateName"]
            .str()
            .chars()
            .take(MAX_GENERATED_PREFIX)
            .collect();
        let generated = object.name().is_empty() && !prefix.is_empty();
        while generated && (object.name().is_empty() || self.api.store.get(&object.key()).is_some())
        {
            object["metadata"].set(
                "name",
                format!("{prefix}{}", self.host.random(self.actor).name_suffix()),
            );
        }
        let generation = object.kind.has_generation().then_some(1);
        let metadata = &mut object["metadata"];
        metadata.set("uid", self.host.new_uid(self.actor));
        metadata.set("creationTimestamp", self.now);
        metadata.set("generation", generation);
    }

    fn ask_host(&mut self, object: &Object, is_new: bool) -> ApiResult<()> {
        if self.dry_run {
            Ok(())
        } else {
            self.host.admit(object, is_new)
        }
    }

    fn warn_of(&mut self, object: &Object) {
        if self.takes_warnings {
            self.warnings.extend(warnings::about(object));
        }
    }

    pub(super) fn replace(
        &mut self,
        submitted: Object,
        subresource: Subresource,
        applied: Option<&Value>,
    ) -> ApiResult<Object> {
        let key = submitted.key();
        let old = self.stored(&key)?;
        if !submitted.uid().is_empty() && submitted.uid() != old.uid() {
            return Err(deletion::uid_mismatch(&old, &submitted.uid()));
        }
        if !["", old.resource_version()].contains(&submitted.resource_version()) {
            return Err(ApiError::conflict(&key, MODIFIED).about("metadata.resourceVersion"));
        }
        let review = Review {
            operation: "UPDATE",
            object: &submitted,
            old: Some(&old),
        };
        self.call_webhooks(Kind::MUTATING_WEBHOOKS, review)?;
        let mut object = if subresource == Subresource::Status {
            self.revise_status(&old, &submitted)?
        } else {
            self.revise(&old, &submitted, subresource)?
        };
        self.call_webhooks(Kind::VALIDATING_WEBHOOKS, review)?;
        object.share_with(&old);
        if deletion::is_released(&old, &object) {
            return Ok(self.commit(ChangeKind::Deleted, old));
        }
        if object == old
            && applied.is_none_or(|configuration| !self.changes_ownership(&old, configuration))
        {
            return Ok(old);
        }
        if subresource == Subresource::None && matches!(key.kind, Kind::SERVICE | Kind::CLAIM) {
            let charged = self.check_quotas(&object, Some(&old))?;
            self.commit_quotas(charged);
        }
        if subresource == Subresource::Status {
            self.api.statuses.share_with(&mut object);
        }
        self.credit(
            if subresource == Subresource::Status {
                &object
            } else {
                &submitted
            },
            applied,
        );
        Ok(self.commit(ChangeKind::Modified, object))
    }

    fn revise_status(&mut self, old: &Object, submitted: &Object) -> ApiResult<Object> {
        if !old.kind.is_custom() {
            return with_status_of(old, submitted);
        } else if !self.discovery().has_status(old.kind) {
            return Err(ApiError::not_found(&old.key()));
        }
        let object = self.read_body(&Object {
            kind: old.kind,
            value: old.value.clone().with("status", submitted.status()),
        })?;
        validation::check(self.api.store(), &object, Some(old))?;
        Ok(object)
    }

    /// Takes from a request what a client may change, and from the stored object the rest.
    fn revise(
        &mut self,
        old: &Object,
        submitted: &Object,
        subresource: Subresource,
    ) -> ApiResult<Object> {
        let mut object = submitted.clone();
        let metadata = &mut object["metadata"];
        metadata.remove("managedFields");
        for field in ["uid", "resourceVersion", "creationTimestamp", "generation"] {
            metadata.set(field, &old.meta()[field]);
        }
        if old.is_terminating() {
            metadata.set("deletionTimestamp", &old.meta()["deletionTimestamp"]);
            metadata.default_to(
                "deletionGracePeriodSeconds",
                &old.meta()["deletionGracePeriodSeconds"],
            );
        }
        if self.discovery().has_status(old.kind) {
            object.set("status", old.status());
        }
        if old.kind == Kind::NAMESPACE && subresource != Subresource::Finalize {
            object.set("spec", old.spec());
        }
        admission::admit_update(old, &mut object);
        allocation::carry_over(old, &mut object);
        validation::check(self.api.store(), &object, Some(old))?;
        if object.kind == Kind::CRD {
            self.api.establish(&mut object, self.now);
        }
        admission::admit_resize(self.api.store(), old, &object)?;
        admission::admit_default_priority(self.api.store(), &object)?;
        if subresource == Subresource::None {
            admission::validate(self, &object, Some(old))?;
        }
        allocation::allocate(self, &mut object, Some(old))?;
        self.ask_host(&object, false)?;
        if old.kind.has_generation() && starts_a_generation(old, &object) {
            object["metadata"].set("generation", old.generation() + 1);
            self.warn_of(&object);
        }
        Ok(object)
    }

    pub(super) fn patch_stored(
        &mut self,
        key: &Key,
        patch: &Patch,
        subresource: Subresource,
    ) -> ApiResult<Object> {
        let old = self.stored(key)?;
        let shown = self.in_asked_version(old.clone());
        let patched = Object {
            kind: old.kind,
            value: patch.apply_to(&shown)?,
        };
        if patched.namespace() != &*key.namespace {
            let message = "the namespace of the provided object does not match the namespace sent on the request";
            return Err(ApiError::new(Reason::BadRequest, message.into()));
        }
        if patched.key() != *key {
            let message = format!(
                "the name of the object ({}) does not match the name on the URL ({})",
                patched.name(),
                key.name
            );
            return Err(ApiError::new(Reason::BadRequest, message));
        }
        if !patched.uid().is_empty() && patched.uid() != old.uid() {
            return Err(ApiError::invalid_field(
                key,
                "metadata.uid",
                format!("Invalid value: {:?}: field is immutable", patched.uid()),
            ));
        }
        if patched["apiVersion"] != shown["apiVersion"] || patched["kind"] != old["kind"] {
            return Err(ApiError::new(
                Reason::BadRequest,
                "a patch may not change apiVersion or kind".into(),
            ));
        }
        let object = if subresource == Subresource::Status {
            patched
        } else {
            let read = self
                .decode(&patched, Some(&old))
                .map_err(|unreadable| patch.refusal(&patched, unreadable))?;
            self.without_repeated_owners(read, " after mutating admission happens")
        };
        self.replace(object, subresource, None)
    }

    pub(super) fn assign_node(&mut self, pod: &Pod, node: &str) -> ApiResult<Object> {
        let mut bound = self.stored_as::<Pod>(&pod.key())?;
        let refuse = |why: String| {
            ApiError::new(
                Reason::Conflict,
                format!(
                    "Operation cannot be fulfilled on pods/binding \"{0}\": pod {0} {why}",
                    pod.name()
                ),
            )
        };
        if bound.uid() != pod.uid() {
            return Err(deletion::uid_mismatch(&bound, &pod.uid()));
        } else if bound.is_terminating() {
            return Err(refuse(
                "is being deleted, cannot be assigned to a host".into(),
            ));
        } else if !bound.node().is_empty() {
            return Err(refuse(format!(
                "is already assigned to node \"{}\"",
                bound.node()
            )));
        }
        self.call_all_webhooks("CREATE", &bound)?;
        bound["spec"].set("nodeName", node);
        condition::set(
            &mut bound["status"],
            condition::new("PodScheduled", "True", "", "", self.now),
        );
        self.api.statuses.share_with(&mut bound);
        Ok(self.commit(ChangeKind::Modified, bound.into()))
    }
}

/// The status subresource also takes annotations: that is how a Deployment gets its revision without a new generation.
fn with_status_of(old: &Object, submitted: &Object) -> ApiResult<Object> {
    let mut object = old.clone();
    let status = decode(submitted.status(), Shape::of(old).field("status").shape);
    let status = status.map_err(|misfit| ApiError::new(Reason::BadRequest, misfit.message))?;
    object.set("status", status.value);
    object["metadata"].set("annotations", submitted.annotations());
    Ok(object)
}

fn starts_a_generation(old: &Object, new: &Object) -> bool {
    let content = old
        .keys()
        .chain(new.keys())
        .any(|key| key != "metadata" && old[key] != new[key]);
    match old.kind {
        Kind::DEPLOYMENT => content || old.annotations() != new.annotations(),
        Kind::ENDPOINT_SLICE => content || old.labels() != new.labels(),
        Kind::PRIORITY_CLASS => false,
        _ => content,
    }
}
