//! The lessons in the order of the picker, and fetching one.

use gloo::net::http::Request;
use kubereel::Language;

use crate::browser::{self, Host};
use crate::tr;

const TITLES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/titles.rs"));
/// A plain manifest to paste over.
const PLAYGROUND: &str = "playground";

pub fn chapters(language: Language) -> [(String, &'static [&'static str]); 6] {
    [
        (
            tr!(language, "Deployments", "Deployment"),
            &["deployment-create", "deployment-experiment", "deployment-rolling-update"],
        ),
        (tr!(language, "StatefulSets", "StatefulSet"), &["statefulset-create", "statefulset-update"]),
        (
            tr!(language, "Garbage collection", "垃圾收集"),
            &["cascade-background", "cascade-foreground", "cascade-orphan", "owner-missing"],
        ),
        (
            tr!(language, "Operators", "Operator"),
            &[
                "operator-name-conflict",
                "operator-finalizer",
                "operator-field-ownership",
                "operator-labels",
                "operator-name-reuse",
                "operator-hpa-fight",
                "operator-existing-service",
            ],
        ),
        (tr!(language, "The control plane", "控制面"), &["leader-election"]),
        (tr!(language, "Your own", "自己动手"), &[PLAYGROUND]),
    ]
}

pub fn title(name: &str, language: Language) -> String {
    match TITLES.iter().find(|(known, ..)| *known == name) {
        Some((_, english, chinese)) => tr!(language, "{english}", "{chinese}"),
        None if name == PLAYGROUND => tr!(language, "Paste a manifest", "粘贴你的清单"),
        None => name.to_owned(),
    }
}

pub fn in_address() -> String {
    browser::parameter("scenario").unwrap_or_else(|| chapters(Language::English)[0].1[0].to_owned())
}

pub enum Unavailable {
    BadName,
    Status(u16),
    Network,
}

pub async fn fetch(host: &Host, name: &str) -> Result<Vec<u8>, Unavailable> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./".contains(character);
    if name.is_empty() || name.contains("..") || !name.chars().all(is_plain) {
        return Err(Unavailable::BadName);
    }
    let response =
        Request::get(&host.locate(&format!("scenarios/{name}.yaml"))).send().await.map_err(|_| Unavailable::Network)?;
    if !response.ok() {
        return Err(Unavailable::Status(response.status()));
    }
    response.binary().await.map_err(|_| Unavailable::Network)
}

impl Unavailable {
    pub fn describe(&self, name: &str, language: Language) -> String {
        match self {
            Self::BadName => tr!(language, "\"{name}\" is not the name of a scenario.", "“{name}”不是有效的场景名称。"),
            Self::Status(status) => tr!(
                language,
                "scenarios/{name}.yaml could not be loaded: the server answered {status}.",
                "无法加载 scenarios/{name}.yaml：服务器返回 {status}。"
            ),
            Self::Network => tr!(
                language,
                "scenarios/{name}.yaml could not be loaded: the request failed.",
                "无法加载 scenarios/{name}.yaml：请求失败。"
            ),
        }
    }
}
