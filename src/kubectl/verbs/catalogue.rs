//! What each command of `syntax::VERBS` runs, and the commands that are not modelled.

use super::{
    apply, autoscale, create, data, delete, diff, drain, edit, env, events, expose, generate, get,
    help, history, info, ingress, label, logs, node, patch, roles, rollout, run, scale, set,
    status, wait,
};
use crate::kubectl::call::Call;
use crate::kubectl::failure::Fallible;
use crate::kubectl::{Task, describe, explain};

pub const NEED_CONTAINERS: &str = "exec,attach,port-forward,cp,top,debug";

pub const NOT_MODELLED: &str = "kustomize,proxy,auth,config,certificate,cluster-info,\
    completion,plugin,alpha,options,apply edit-last-applied,apply set-last-applied,apply view-last-applied,\
    set subject,create token";

pub const GLOBAL_FLAGS: &str = "namespace/n= request-timeout= cache-dir= insecure-skip-tls-verify match-server-version \
    disable-compression help/h v/v! context! cluster! user! kubeconfig! server/s! token! as! as-group! as-uid! \
    username! password! certificate-authority! client-certificate! client-key! tls-server-name! warnings-as-errors! \
    kuberc! profile! profile-output! vmodule! log-flush-frequency!";

pub fn start<'a>(verb: &str, call: &'a Call<'a>) -> Option<Task<'a, Fallible>> {
    Some(match verb {
        "get" => Box::pin(get::get(call)),
        "describe" => Box::pin(describe::describe(call)),
        "events" => Box::pin(events::events(call)),
        "logs" => Box::pin(logs::logs(call)),
        "wait" => Box::pin(wait::wait(call)),
        "apply" => Box::pin(apply::apply(call)),
        "diff" => Box::pin(diff::diff(call)),
        "edit" => Box::pin(edit::edit(call)),
        "explain" => Box::pin(explain::explain(call)),
        "help" => Box::pin(help::help(call)),
        "create" => Box::pin(create::create(call)),
        "replace" => Box::pin(create::replace(call)),
        "delete" => Box::pin(delete::delete(call)),
        "create deployment" => Box::pin(generate::deployment(call)),
        "create job" => Box::pin(generate::job(call)),
        "create cronjob" => Box::pin(generate::cron_job(call)),
        "create namespace" => Box::pin(generate::namespace(call)),
        "create serviceaccount" => Box::pin(generate::service_account(call)),
        "create quota" => Box::pin(generate::quota(call)),
        "create poddisruptionbudget" => Box::pin(generate::budget(call)),
        "create priorityclass" => Box::pin(generate::priority_class(call)),
        "create ingress" => Box::pin(ingress::ingress(call)),
        "create role" => Box::pin(roles::role(call)),
        "create clusterrole" => Box::pin(roles::cluster_role(call)),
        "create rolebinding" => Box::pin(roles::binding(call)),
        "create clusterrolebinding" => Box::pin(roles::cluster_binding(call)),
        "create configmap" => Box::pin(data::config_map(call)),
        "create secret generic" => Box::pin(data::secret(call)),
        "create service clusterip" => Box::pin(expose::service(call)),
        "create service nodeport" => Box::pin(expose::service(call)),
        "create service loadbalancer" => Box::pin(expose::service(call)),
        "create service externalname" => Box::pin(expose::service(call)),
        "run" => Box::pin(run::run(call)),
        "expose" => Box::pin(expose::expose(call)),
        "scale" => Box::pin(scale::scale(call)),
        "patch" => Box::pin(patch::patch(call)),
        "label" => Box::pin(label::label(call)),
        "annotate" => Box::pin(label::annotate(call)),
        "set image" => Box::pin(set::image(call)),
        "set env" => Box::pin(env::env(call)),
        "set resources" => Box::pin(set::resources(call)),
        "set selector" => Box::pin(set::selector(call)),
        "set serviceaccount" => Box::pin(set::service_account(call)),
        "rollout status" => Box::pin(status::status(call)),
        "rollout pause" => Box::pin(rollout::pause(call)),
        "rollout resume" => Box::pin(rollout::resume(call)),
        "rollout restart" => Box::pin(rollout::restart(call)),
        "rollout history" => Box::pin(history::history(call)),
        "rollout undo" => Box::pin(history::undo(call)),
        "cordon" => Box::pin(node::cordon(call)),
        "uncordon" => Box::pin(node::cordon(call)),
        "drain" => Box::pin(drain::drain(call)),
        "autoscale" => Box::pin(autoscale::autoscale(call)),
        "taint" => Box::pin(node::taint(call)),
        "version" => Box::pin(info::version(call)),
        "api-resources" => Box::pin(info::resources(call)),
        "api-versions" => Box::pin(info::versions(call)),
        _ => return None,
    })
}
