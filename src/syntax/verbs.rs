//! Every kubectl command that is modelled, with its flags.
//!
//! A flag is declared as a word of the form `name[/letter][MARK]`. Without a mark the flag is a switch. `=` takes text,
//! `#` a number, `~` a duration, `?` text only after an equals sign, and `!` is not modelled.

/// The names that the program goes by.
pub const KUBECTL: [&str; 3] = ["kubectl", "kubectl.exe", "k"];

/// The editor that a word before `kubectl` names, as in `KUBE_EDITOR=vi`.
pub fn editor_in(word: &str) -> Option<&str> {
    word.strip_prefix("KUBE_EDITOR=")
        .or(word.strip_prefix("EDITOR="))
}

pub struct Verb {
    /// Such as `rollout undo`.
    pub name: &'static str,
    pub flags: &'static [&'static str],
}

#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    pub letter: &'static str,
    pub mark: &'static str,
}

pub fn declared(declarations: &[&'static str]) -> Vec<Flag> {
    let read = |word: &'static str| {
        let (names, mark) =
            word.split_at(word.find(['=', '#', '~', '?', '!']).unwrap_or(word.len()));
        let (name, letter) = names.split_once('/').unwrap_or((names, ""));
        Flag { name, letter, mark }
    };
    declarations
        .iter()
        .flat_map(|words| words.split_whitespace())
        .map(read)
        .collect()
}

pub fn verb_names() -> impl Iterator<Item = &'static str> {
    VERBS.iter().map(|verb| verb.name)
}

pub fn verb_named(name: &str) -> Option<&'static Verb> {
    VERBS.iter().find(|verb| verb.name == name)
}

/// A verb's flags that are modelled, as one begins to type them: `--all`, `--replicas=`.
pub fn flags_of(name: &str) -> Vec<String> {
    let flags = verb_named(name).map_or_else(Vec::new, |verb| {
        declared(&[verb.flags, &["namespace="]].concat())
    });
    let modelled = flags.into_iter().filter(|flag| flag.mark != "!");
    modelled
        .map(|flag| {
            format!(
                "--{}{}",
                flag.name,
                if flag.mark.is_empty() { "" } else { "=" }
            )
        })
        .collect()
}

const FILES: &str = "filename/f= recursive/R kustomize/k!";
const PRINTS: &str = "output/o= template= show-managed-fields allow-missing-template-keys!";
const WRITES: &str = "dry-run? field-manager= record!";
const CREATES: &str = "save-config validate?";
const REMOVES: &str = "force grace-period# timeout~ wait cascade?";
const PICKS: &str = "selector/l= all";
const SEARCHES: &str = "selector/l= field-selector= all-namespaces/A";
const MARKS: &str = "all overwrite list local resource-version=";
const RULES: &str = "verb= resource= resource-name=";
const BINDS: &str = "clusterrole= user= group= serviceaccount=";

macro_rules! verbs {
    ($($name:literal [$($flags:expr),*];)*) => {
        pub const VERBS: &[Verb] = &[$(Verb { name: $name, flags: &[$($flags),*] }),*];
    };
}

verbs! {
    "get" [FILES, PRINTS, SEARCHES, "no-headers show-labels show-kind label-columns/L= sort-by= ignore-not-found \
        chunk-size# watch/w watch-only output-watch-events raw! subresource= server-print!"];
    "describe" [FILES, "selector/l= all-namespaces/A show-events chunk-size#"];
    "events" [PRINTS, "all-namespaces/A for= types= no-headers chunk-size# watch/w!"];
    "logs" ["selector/l= container/c= previous/p all-containers tail# prefix follow/f! since! since-time! timestamps! \
        limit-bytes! all-pods! ignore-errors! max-log-requests! pod-running-timeout!"];
    "wait" [FILES, PRINTS, SEARCHES, "all for= timeout~ local!"];
    "apply" [FILES, PRINTS, WRITES, PICKS, REMOVES, "validate? server-side force-conflicts openapi-patch \
        overwrite! prune prune-allowlist= applyset! subresource!"];
    "diff" [FILES, "selector/l= server-side force-conflicts field-manager= concurrency# prune! prune-allowlist! \
        show-managed-fields!"];
    "edit" [FILES, "field-manager= validate? output/o! output-patch! save-config! subresource! record! template! \
        show-managed-fields! allow-missing-template-keys! windows-line-endings!"];
    "explain" ["recursive api-version= output/o="];
    "create" [FILES, PRINTS, WRITES, CREATES, "selector/l= edit! raw! windows-line-endings!"];
    "replace" [FILES, PRINTS, WRITES, CREATES, REMOVES, "raw! subresource!"];
    "delete" [FILES, SEARCHES, REMOVES, "all now ignore-not-found output/o= dry-run? interactive/i! raw="];
    "create deployment" [PRINTS, WRITES, CREATES, "image= replicas/r# port#"];
    "create job" [PRINTS, WRITES, CREATES, "image= from="];
    "create cronjob" [PRINTS, WRITES, CREATES, "image= schedule= restart="];
    "create namespace" [PRINTS, WRITES, CREATES];
    "create serviceaccount" [PRINTS, WRITES, CREATES];
    "create quota" [PRINTS, WRITES, CREATES, "hard= scopes="];
    "create poddisruptionbudget" [PRINTS, WRITES, CREATES, "selector= min-available= max-unavailable="];
    "create priorityclass" [PRINTS, WRITES, CREATES, "value# global-default description= \
        preemption-policy="];
    "create ingress" [PRINTS, WRITES, CREATES, "rule= class= default-backend= annotation="];
    "create role" [PRINTS, WRITES, CREATES, RULES];
    "create clusterrole" [PRINTS, WRITES, CREATES, RULES, "non-resource-url= aggregation-rule="];
    "create rolebinding" [PRINTS, WRITES, CREATES, BINDS, "role="];
    "create clusterrolebinding" [PRINTS, WRITES, CREATES, BINDS];
    "create configmap" [PRINTS, WRITES, CREATES, "from-literal= from-file= from-env-file= append-hash!"];
    "create secret generic" [PRINTS, WRITES, CREATES, "from-literal= from-file= from-env-file= type= append-hash!"];
    "create service clusterip" [PRINTS, WRITES, CREATES, "tcp= clusterip="];
    "create service nodeport" [PRINTS, WRITES, CREATES, "tcp= node-port#"];
    "create service loadbalancer" [PRINTS, WRITES, CREATES, "tcp="];
    "create service externalname" [PRINTS, WRITES, CREATES, "tcp= external-name="];
    "run" [PRINTS, WRITES, "image= image-pull-policy= port= env= labels/l= annotations= restart= command \
        privileged overrides= override-type= save-config quiet/q stdin/i tty/t rm attach expose! leave-stdin-open! \
        pod-running-timeout!"];
    "expose" [FILES, PRINTS, WRITES, "port= target-port= protocol= name= type= selector= labels/l= \
        cluster-ip= external-ip= load-balancer-ip= session-affinity= overrides= override-type= save-config"];
    "scale" [FILES, PRINTS, PICKS, "replicas# current-replicas# resource-version= timeout~ dry-run? record!"];
    "patch" [FILES, PRINTS, WRITES, "patch/p= patch-file= type= local subresource="];
    "label" [FILES, PRINTS, WRITES, SEARCHES, MARKS];
    "annotate" [FILES, PRINTS, WRITES, SEARCHES, MARKS];
    "set image" [FILES, PRINTS, WRITES, PICKS, "local"];
    "set env" [FILES, PRINTS, WRITES, PICKS, "local containers/c= env/e= from= keys= prefix= list overwrite resolve!"];
    "set resources" [FILES, PRINTS, WRITES, PICKS, "local containers/c= limits= requests="];
    "set selector" [FILES, PRINTS, WRITES, "local all resource-version!"];
    "set serviceaccount" [FILES, PRINTS, WRITES, "local all"];
    "rollout status" [FILES, "selector/l= watch/w timeout~ revision#"];
    "rollout pause" [FILES, PRINTS, "selector/l= field-manager="];
    "rollout resume" [FILES, PRINTS, "selector/l= field-manager="];
    "rollout restart" [FILES, PRINTS, "selector/l= field-manager="];
    "rollout history" [FILES, PRINTS, "selector/l= revision#"];
    "rollout undo" [FILES, PRINTS, "selector/l= to-revision# dry-run?"];
    "cordon" ["selector/l= dry-run?"];
    "uncordon" ["selector/l= dry-run?"];
    "drain" ["selector/l= dry-run? force ignore-daemonsets delete-emptydir-data disable-eviction \
        grace-period# timeout~ pod-selector= skip-wait-for-delete-timeout# chunk-size#"];
    "autoscale" [FILES, PRINTS, WRITES, "min# max# cpu= cpu-percent# memory= name= save-config"];
    "taint" [PRINTS, WRITES, PICKS, "overwrite validate?"];
    "version" ["client output/o!"];
    "api-resources" ["namespaced api-group= no-headers output/o= cached verbs! categories! sort-by!"];
    "api-versions" [];
    "help" [];
}
