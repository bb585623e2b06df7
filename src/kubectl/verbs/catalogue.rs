//! Every command and its flags, in the notation of [`crate::kubectl::flags`].

use super::{
    apply, autoscale, create, data, delete, drain, env, events, expose, generate, get, history,
    info, label, node, patch, rollout, run, scale, set, status, wait,
};
use crate::kubectl::call::Call;
use crate::kubectl::failure::Fallible;
use crate::kubectl::{Task, describe};

pub struct Verb {
    pub name: &'static str,
    pub flags: &'static [&'static str],
    pub run: for<'a> fn(&'a Call<'a>) -> Task<'a, Fallible>,
}

pub const NEED_CONTAINERS: &str = "logs,exec,attach,port-forward,cp,top,debug";

pub const NOT_MODELLED: &str = "edit,diff,explain,kustomize,proxy,auth,config,certificate,cluster-info,\
    completion,plugin,alpha,help,options,apply edit-last-applied,apply set-last-applied,apply view-last-applied,\
    set subject,create role,create clusterrole,create rolebinding,create clusterrolebinding,\
    create ingress,create token";

pub const GLOBAL_FLAGS: &str = "namespace/n= request-timeout= cache-dir= insecure-skip-tls-verify match-server-version \
    disable-compression help/h! v/v! context! cluster! user! kubeconfig! server/s! token! as! as-group! as-uid! \
    username! password! certificate-authority! client-certificate! client-key! tls-server-name! warnings-as-errors! \
    kuberc! profile! profile-output! vmodule! log-flush-frequency!";

const FILES: &str = "filename/f= recursive/R kustomize/k!";
const PRINTS: &str = "output/o= template= show-managed-fields allow-missing-template-keys!";
const WRITES: &str = "dry-run? field-manager= record!";
const CREATES: &str = "save-config validate?";
const REMOVES: &str = "force grace-period# timeout~ wait cascade?";
const PICKS: &str = "selector/l= all";
const SEARCHES: &str = "selector/l= field-selector= all-namespaces/A";
const MARKS: &str = "all overwrite list local resource-version=";

macro_rules! verbs {
    ($($name:literal $run:path [$($flags:expr),*];)*) => {
        pub const VERBS: &[Verb] = &[$(Verb { name: $name, flags: &[$($flags),*], run: |call| Box::pin($run(call)) }),*];
    };
}

verbs! {
    "get" get::get [FILES, PRINTS, SEARCHES, "no-headers show-labels show-kind label-columns/L= sort-by= ignore-not-found \
        chunk-size# watch/w! watch-only! output-watch-events! raw! subresource= server-print!"];
    "describe" describe::describe [FILES, "selector/l= all-namespaces/A show-events chunk-size#"];
    "events" events::events [PRINTS, "all-namespaces/A for= types= no-headers chunk-size# watch/w!"];
    "wait" wait::wait [FILES, PRINTS, SEARCHES, "all for= timeout~ local!"];
    "apply" apply::apply [FILES, PRINTS, WRITES, PICKS, REMOVES, "validate? server-side force-conflicts openapi-patch \
        overwrite! prune! prune-allowlist! subresource!"];
    "create" create::create [FILES, PRINTS, WRITES, CREATES, "selector/l= edit! raw! windows-line-endings!"];
    "replace" create::replace [FILES, PRINTS, WRITES, CREATES, REMOVES, "raw! subresource!"];
    "delete" delete::delete [FILES, SEARCHES, REMOVES, "all now ignore-not-found output/o= dry-run? interactive/i! raw!"];
    "create deployment" generate::deployment [PRINTS, WRITES, CREATES, "image= replicas/r# port#"];
    "create job" generate::job [PRINTS, WRITES, CREATES, "image= from="];
    "create cronjob" generate::cron_job [PRINTS, WRITES, CREATES, "image= schedule= restart="];
    "create namespace" generate::namespace [PRINTS, WRITES, CREATES];
    "create serviceaccount" generate::service_account [PRINTS, WRITES, CREATES];
    "create quota" generate::quota [PRINTS, WRITES, CREATES, "hard= scopes="];
    "create poddisruptionbudget" generate::budget [PRINTS, WRITES, CREATES, "selector= min-available= max-unavailable="];
    "create priorityclass" generate::priority_class [PRINTS, WRITES, CREATES, "value# global-default description= \
        preemption-policy="];
    "create configmap" data::config_map [PRINTS, WRITES, CREATES, "from-literal= from-file= from-env-file= append-hash!"];
    "create secret generic" data::secret [PRINTS, WRITES, CREATES, "from-literal= from-file= from-env-file= type= append-hash!"];
    "create service clusterip" expose::service [PRINTS, WRITES, CREATES, "tcp= clusterip="];
    "create service nodeport" expose::service [PRINTS, WRITES, CREATES, "tcp= node-port#"];
    "create service loadbalancer" expose::service [PRINTS, WRITES, CREATES, "tcp="];
    "create service externalname" expose::service [PRINTS, WRITES, CREATES, "tcp= external-name="];
    "run" run::run [PRINTS, WRITES, "image= image-pull-policy= port= env= labels/l= annotations= restart= command \
        privileged overrides= override-type= save-config quiet/q stdin/i tty/t rm attach expose! leave-stdin-open! \
        pod-running-timeout!"];
    "expose" expose::expose [FILES, PRINTS, WRITES, "port= target-port= protocol= name= type= selector= labels/l= \
        cluster-ip= external-ip= load-balancer-ip= session-affinity= overrides= override-type= save-config"];
    "scale" scale::scale [FILES, PRINTS, PICKS, "replicas# current-replicas# resource-version= timeout~ dry-run? record!"];
    "patch" patch::patch [FILES, PRINTS, WRITES, "patch/p= patch-file= type= local subresource="];
    "label" label::label [FILES, PRINTS, WRITES, SEARCHES, MARKS];
    "annotate" label::annotate [FILES, PRINTS, WRITES, SEARCHES, MARKS];
    "set image" set::image [FILES, PRINTS, WRITES, PICKS, "local"];
    "set env" env::env [FILES, PRINTS, WRITES, PICKS, "local containers/c= env/e= from= keys= prefix= list overwrite resolve!"];
    "set resources" set::resources [FILES, PRINTS, WRITES, PICKS, "local containers/c= limits= requests="];
    "set selector" set::selector [FILES, PRINTS, WRITES, "local all resource-version!"];
    "set serviceaccount" set::service_account [FILES, PRINTS, WRITES, "local all"];
    "rollout status" status::status [FILES, "selector/l= watch/w timeout~ revision#"];
    "rollout pause" rollout::pause [FILES, PRINTS, "selector/l= field-manager="];
    "rollout resume" rollout::resume [FILES, PRINTS, "selector/l= field-manager="];
    "rollout restart" rollout::restart [FILES, PRINTS, "selector/l= field-manager="];
    "rollout history" history::history [FILES, PRINTS, "selector/l= revision#"];
    "rollout undo" history::undo [FILES, PRINTS, "selector/l= to-revision# dry-run?"];
    "cordon" node::cordon ["selector/l= dry-run?"];
    "uncordon" node::cordon ["selector/l= dry-run?"];
    "drain" drain::drain ["selector/l= dry-run? force ignore-daemonsets delete-emptydir-data disable-eviction \
        grace-period# timeout~ pod-selector= skip-wait-for-delete-timeout# chunk-size#"];
    "autoscale" autoscale::autoscale [FILES, PRINTS, WRITES, "min# max# cpu= cpu-percent# memory= name= save-config"];
    "taint" node::taint [PRINTS, WRITES, PICKS, "overwrite validate?"];
    "version" info::version ["client output/o!"];
    "api-resources" info::resources ["namespaced api-group= no-headers output/o= cached verbs! categories! sort-by!"];
    "api-versions" info::versions [];
}
