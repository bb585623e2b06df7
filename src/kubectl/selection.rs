//! Which objects a command means: `TYPE NAME…`, `TYPE/NAME…`, `TYPE,TYPE` with selectors, or `-f`.

use super::call::{Call, DryRun};
use super::failure::{Failure, Fallible, fail};
use super::manifest::{self, Source};
use crate::apiserver::{ApiError, Client, Reason};
use crate::base::suggest::closest;
use crate::object::{Key, Kind, Object, Selector};
use crate::trace::Note;

/// What `all` stands for.
const ALL: [Kind; 10] = [
    Kind::POD,
    Kind::REPLICATION_CONTROLLER,
    Kind::SERVICE,
    Kind::DAEMON_SET,
    Kind::DEPLOYMENT,
    Kind::REPLICA_SET,
    Kind::STATEFUL_SET,
    Kind::AUTOSCALER,
    Kind::CRON_JOB,
    Kind::JOB,
];

const NONE_NAMED: &str = "You must provide one or more resources by argument or filename.\n\
    Example resource specifications include:\n   '-f rsrc.yaml'\n   '--filename=rsrc.json'\n   \
    '<resource> <name>'\n   '<resource>'";

pub enum Wanted {
    Named(Key, Option<Source>),
    Every(Kind),
}

impl Wanted {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Named(key, _) => key.kind,
            Self::Every(kind) => *kind,
        }
    }
}

impl Call<'_> {
    pub fn kinds(&self) -> Vec<Kind> {
        self.discover(|served| served.kinds())
    }

    pub fn kind_named(&self, typed: &str) -> Fallible<Kind> {
        if typed == "ev" {
            self.warn(
                "short name \"ev\" could also match lower priority resource events.events.k8s.io",
            );
        }
        if let Some(kind) = self.discover(|served| served.kind_typed(typed)) {
            return Ok(kind);
        }
        if let Some(near) = closest(typed, self.kinds().into_iter().map(Kind::plural)) {
            self.notify(Note::DidYouMean(near.into()));
        }
        fail!(
            "the server doesn't have a resource type {:?}",
            typed.split('.').next().unwrap_or(typed)
        )
    }

    fn kinds_named(&self, typed: &str) -> Fallible<Vec<Kind>> {
        let mut kinds = Vec::new();
        for word in typed.split(',').filter(|word| !word.is_empty()) {
            let mut meant = if word == "all" {
                ALL.to_vec()
            } else {
                Vec::new()
            };
            meant.extend(self.discover(|served| served.kinds_in(word)));
            if meant.is_empty() {
                meant.push(self.kind_named(word)?);
            }
            for kind in meant {
                if !kinds.contains(&kind) {
                    kinds.push(kind);
                }
            }
        }
        Ok(kinds)
    }

    pub fn has_selector(&self) -> bool {
        !self.flags.text("selector").is_empty() || !self.flags.text("field-selector").is_empty()
    }

    pub fn has_files(&self) -> bool {
        self.flags.get("filename").is_some()
    }

    pub async fn wanted(&self, arguments: &[String]) -> Fallible<Vec<Wanted>> {
        if self.flags.is_on("all") && self.has_selector() {
            fail!("cannot set --all and --selector at the same time");
        } else if !self.has_files() {
            return self.wanted_by_words(arguments);
        }
        if !arguments.is_empty() {
            fail!(
                "when paths, URLs, or stdin is provided as input, you may not specify a resource by arguments as well"
            );
        }
        let loaded = manifest::load_readable(self).await?.into_iter();
        Ok(loaded
            .map(|(object, source)| Wanted::Named(object.key(), Some(source)))
            .collect())
    }

    fn wanted_by_words(&self, arguments: &[String]) -> Fallible<Vec<Wanted>> {
        let Some((types, names)) = arguments.split_first() else {
            fail!("{NONE_NAMED}")
        };
        let mut named = Vec::new();
        if arguments.iter().any(|word| word.contains('/')) {
            for word in arguments {
                named.push(self.type_and_name(word)?);
            }
        } else if names.is_empty() {
            let lists_by_default = matches!(self.verb, "get" | "describe" | "edit")
                || self.verb.starts_with("rollout");
            let kinds = self.kinds_named(types)?;
            if !lists_by_default && !self.has_selector() && !self.flags.is_on("all") {
                fail!("resource(s) were provided, but no name was specified");
            }
            return Ok(kinds.into_iter().map(Wanted::Every).collect());
        } else {
            for kind in self.kinds_named(types)? {
                named.extend(names.iter().map(|name| self.key(kind, name)));
            }
        }
        // The selector of `expose` is that of the new Service.
        let has_selector = self.has_selector() && self.verb != "expose";
        let picks = has_selector
            || self.flags.is_on("all") && (self.verb == "delete" || !types.contains('/'));
        if picks && types.contains('/') {
            fail!("selectors and the all flag cannot be used when passing resource/name arguments");
        } else if picks {
            fail!("name cannot be provided when a selector is specified");
        } else if self.flags.is_on("all-namespaces")
            && named.iter().any(|key| key.kind.is_namespaced())
        {
            fail!("a resource cannot be retrieved by name across all namespaces");
        } else if named.iter().any(|key| key.name.is_empty()) {
            fail!("resource name may not be empty");
        }
        Ok(named
            .into_iter()
            .map(|key| Wanted::Named(key, None))
            .collect())
    }

    pub fn type_and_name(&self, word: &str) -> Fallible<Key> {
        match word.split_once('/') {
            None => fail!(
                "there is no need to specify a resource type as a separate argument when passing arguments in \
                 resource/name form (e.g. 'kubectl get resource/<resource_name>' instead of \
                 'kubectl get resource resource/<resource_name>'"
            ),
            Some((_, name)) if name.contains('/') => {
                fail!("arguments in resource/name form may not have more than one slash")
            }
            Some((kind, name)) if kind.is_empty() || name.is_empty() || kind.contains(',') => {
                fail!("arguments in resource/name form must have a single resource and name")
            }
            Some((kind, name)) => Ok(self.key(self.kind_named(kind)?, name)),
        }
    }

    pub fn label_selector(&self) -> Fallible<Selector> {
        Selector::parse(self.flags.text("selector"))
            .map_err(|part| Failure::Client(format!("unable to parse requirement: {part:?}")))
    }

    fn search(&self, client: &mut Client<'_>, kind: Kind) -> Fallible<Vec<Object>> {
        let (labels, fields) = (
            self.flags.text("selector"),
            self.flags.text("field-selector"),
        );
        let refuse = |why: &str| {
            let resource = format!(
                "{}/{}, Resource={}",
                kind.group(),
                kind.version(),
                kind.plural()
            );
            let message = format!(
                "Unable to find {resource:?} that match label selector {labels:?}, field selector {fields:?}: {why}"
            );
            Failure::Server(ApiError::new(Reason::BadRequest, message))
        };
        let namespace = if self.flags.is_on("all-namespaces") {
            ""
        } else {
            self.namespace()
        };
        let selector = self
            .label_selector()
            .map_err(|failure| refuse(failure.bare()))?;
        client
            .list_where(&Key::new(kind, namespace, ""), &selector, fields)
            .map_err(|error| refuse(&error.message))
    }

    /// The objects of a kind that the command's namespace and selectors pick.
    pub fn list(&self, kind: Kind) -> Fallible<Vec<Object>> {
        self.request(|client| self.search(client, kind))
    }

    /// Whether a fetch would find anything.
    pub fn exists(&self, wanted: &Wanted) -> Fallible<bool> {
        self.peek(|client| match wanted {
            Wanted::Named(key, _) => Ok(client.get(key).is_ok()),
            Wanted::Every(kind) => Ok(!self.search(client, *kind)?.is_empty()),
        })
    }

    /// What is missing is a failure for the end, unless the command was told to ignore it.
    pub fn fetch(&self, wanted: &[Wanted]) -> Vec<Object> {
        let fetch_one = |wanted: &Wanted| match wanted {
            Wanted::Every(kind) => self.list(*kind),
            Wanted::Named(key, _) => match self.get(key) {
                Err(_) if self.flags.is_on("ignore-not-found") => Ok(Vec::new()),
                Ok(object) => Ok(vec![object]),
                // A missing namespace is the better explanation.
                Err(missing) if ["", "default"].contains(&&*key.namespace) => Err(missing.into()),
                Err(missing) => Err(self
                    .get(&Key::new(Kind::NAMESPACE, "", &key.namespace))
                    .err()
                    .unwrap_or(missing)
                    .into()),
            },
        };
        wanted
            .iter()
            .filter_map(|wanted| self.go_on(fetch_one(wanted)))
            .flatten()
            .collect()
    }

    /// Each command has its own words for a name beside `--local`, and some ignore it.
    fn check_local(&self, arguments: &[String]) -> Fallible {
        let stem = if self.verb == "label" { "pod" } else { "rsrc" };
        match self.verb {
            _ if self.dry_run == DryRun::Server => {
                fail!(
                    "cannot specify --local and --dry-run=server - did you mean --dry-run=client?"
                )
            }
            "label" | "annotate" if !arguments.is_empty() => {
                fail!(
                    "can only use local files by -f {stem}.yaml or --filename={stem}.json when --local=true is set"
                )
            }
            "label" | "annotate" if !self.has_files() => {
                fail!(
                    "one or more files must be specified as -f {stem}.yaml or --filename={stem}.json"
                )
            }
            "patch" if !arguments.is_empty() => {
                fail!("cannot specify --local and server resources")
            }
            "set image" | "set resources" if !arguments.is_empty() => fail!(
                "you must specify resources by --filename when --local is set.\n\
                 Example resource specifications include:\n   '-f rsrc.yaml'\n   '--filename=rsrc.json'"
            ),
            _ if !self.has_files() => fail!("{NONE_NAMED}"),
            _ => Ok(()),
        }
    }

    pub async fn objects(&self, arguments: &[String]) -> Fallible<Vec<Object>> {
        if self.flags.is_on("local") {
            self.check_local(arguments)?;
            return Ok(manifest::load_readable(self)
                .await?
                .into_iter()
                .map(|(object, _)| object)
                .collect());
        }
        Ok(self.fetch(&self.wanted(arguments).await?))
    }

    pub fn say_none_found(&self, namespaced: bool) {
        if namespaced && !self.flags.is_on("all-namespaces") {
            self.complain(&format!(
                "No resources found in {} namespace.",
                self.namespace()
            ));
        } else {
            self.complain("No resources found");
        }
    }
}
