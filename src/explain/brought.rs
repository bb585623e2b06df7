//! What is said of several files that were brought together.

use super::tr;
use crate::base::Language;
use crate::trace::Brought;

pub fn describe(l: Language, fact: &Brought) -> String {
    match fact {
        Brought::PassedOver { named, more: 0 } => tr!(l, "not used: {named}", "未使用：{named}"),
        Brought::PassedOver { named, more } => tr!(
            l,
            "not used: {named} and {more} more",
            "未使用：{named}，以及另外 {more} 个文件"
        ),
        Brought::Nothing(path) => tr!(
            l,
            "{path} holds no objects in a .yaml, .yml or .json file",
            "{path} 里没有包含对象的 .yaml、.yml 或 .json 文件"
        ),
        Brought::TwoScenarios(first, second) => tr!(
            l,
            "{first} and {second} are both scenarios: choose one",
            "{first} 和 {second} 都是场景，请只选一个"
        ),
        Brought::NoManifest(path) => tr!(
            l,
            "{path} is a scenario or a snapshot, and only manifests can be applied",
            "{path} 是场景或快照，而这里只能应用清单"
        ),
        Brought::Chart(path) => tr!(
            l,
            "{path} belongs to a Helm chart: use the output of helm template",
            "{path} 属于一个 Helm chart，请改用 helm template 的输出"
        ),
        Brought::Outside(path) => tr!(
            l,
            "{path} is not below the scenario's own folder, so it is not read",
            "{path} 不在场景所在的文件夹之内，因此不会读取"
        ),
        Brought::IdleHooks(names) => tr!(
            l,
            "left out, since an upgrade does not run these hooks: {names}",
            "升级时不会运行这些 hook，因此已略去：{names}"
        ),
        Brought::Repeated(path, object) => tr!(
            l,
            "{path} has {object} more than once, and the last one wins",
            "{path} 里 {object} 出现了不止一次，以最后一个为准"
        ),
        Brought::RefusedBefore(path) => tr!(
            l,
            "Kubernetes 1.34 refuses {path}, so there is nothing to upgrade from",
            "Kubernetes 1.34 不接受 {path}，因此没有可供升级的起点"
        ),
    }
}
