//! Where a scenario comes from, and why it may not arrive.

use std::rc::Rc;

use gloo::net::http::Request;
use kubereel::Language;
use kubereel::internals::{Notice, Played, Text, decode_text, describe, preplayed, share};

use crate::browser::Host;
use crate::fingerprint::fingerprint;
use crate::tr;

#[derive(Clone, PartialEq)]
pub enum Source {
    /// The page shows the gallery.
    Nothing,
    /// A file in the site's `scenarios/`.
    Lesson(String),
    Address(String),
    Link(String),
    File {
        name: String,
        bytes: Vec<u8>,
    },
}

pub struct File {
    pub name: Text,
    pub text: Text,
}

pub enum Failure {
    NoSource,
    BadName(String),
    Status(String, u16),
    Network(String),
    /// Many servers answer for a missing file with a page.
    WebPage(String),
    Link(share::Unreadable),
    Unreadable(Notice),
    Attribute {
        name: String,
        value: String,
        allowed: &'static str,
    },
}

impl Source {
    pub fn lesson(&self) -> Option<&str> {
        if let Self::Lesson(name) = self {
            Some(name)
        } else {
            None
        }
    }

    pub async fn read(self, host: &Host) -> Result<File, Failure> {
        let (name, bytes) = match self {
            Self::Nothing => return Err(Failure::NoSource),
            Self::Lesson(name) => {
                let is_plain =
                    |character: char| character.is_alphanumeric() || "-_./".contains(character);
                if name.is_empty() || name.contains("..") || !name.chars().all(is_plain) {
                    return Err(Failure::BadName(name));
                }
                let path = format!("scenarios/{name}.yaml");
                (
                    format!("{name}.yaml"),
                    fetch(&host.locate(&path), &path).await?,
                )
            }
            Self::Address(address) => {
                let name = address
                    .split(['?', '#'])
                    .next()
                    .and_then(|path| path.rsplit('/').next());
                let is_file = |name: &&str| {
                    [".yaml", ".yml", ".json"]
                        .iter()
                        .any(|ending| name.ends_with(ending))
                };
                (
                    name.filter(is_file).unwrap_or("scenario.yaml").into(),
                    fetch(&address, &address).await?,
                )
            }
            Self::Link(word) => (
                "shared.yaml".into(),
                share::decode(&word).map_err(Failure::Link)?.into_bytes(),
            ),
            Self::File { name, bytes } => (name, bytes),
        };
        let text = decode_text(&name, &bytes).map_err(Failure::Unreadable)?;
        Ok(File {
            text: Text::from(&*text),
            name: name.into(),
        })
    }
}

/// The runs of a lesson as the site's build played them, unless the lesson that is served has changed since.
pub async fn preplayed_runs(host: &Host, name: &str) -> Option<Vec<Rc<Played>>> {
    let [lesson, reel] = [
        format!("scenarios/{name}.yaml"),
        format!("reels/{name}.reel"),
    ]
    .map(|path| host.locate(&path));
    let (lesson, reel) = (fetch(&lesson, "").await.ok()?, fetch(&reel, "").await.ok()?);
    preplayed::unpack(reel.strip_prefix(&fingerprint(str::from_utf8(&lesson).ok()?).to_le_bytes())?)
}

async fn fetch(address: &str, called: &str) -> Result<Vec<u8>, Failure> {
    let network = |_| Failure::Network(called.into());
    let response = Request::get(address).send().await.map_err(network)?;
    if !response.ok() {
        return Err(Failure::Status(called.into(), response.status()));
    }
    let bytes = response.binary().await.map_err(network)?;
    if bytes.trim_ascii_start().starts_with(b"<") {
        Err(Failure::WebPage(called.into()))
    } else {
        Ok(bytes)
    }
}

impl Failure {
    pub fn describe(&self, l: Language) -> String {
        match self {
            Self::NoSource => tr!(
                l,
                "There is nothing to play: give the element a scenario or src attribute, or YAML in a <script type=\"application/yaml\">.",
                "没有可播放的内容：请给元素设置 scenario 或 src 属性，或把 YAML 放进 <script type=\"application/yaml\">。"
            ),
            Self::BadName(name) => tr!(
                l,
                "\"{name}\" is not the name of a scenario.",
                "“{name}”不是有效的场景名称。"
            ),
            Self::Status(file, status) => {
                tr!(
                    l,
                    "{file} could not be loaded: the server answered {status}.",
                    "无法加载 {file}：服务器返回 {status}。"
                )
            }
            Self::Network(file) => {
                tr!(
                    l,
                    "{file} could not be loaded: the request failed.",
                    "无法加载 {file}：请求失败。"
                )
            }
            Self::WebPage(file) => tr!(
                l,
                "{file} could not be loaded: the server sent a web page instead of YAML.",
                "无法加载 {file}：服务器返回的是网页，而不是 YAML。"
            ),
            Self::Link(share::Unreadable::Damaged) => tr!(
                l,
                "This link is damaged: it was cut short or changed on its way. Ask for it again, or for the scenario as a file.",
                "这个链接已损坏，可能在传递时被截断或改动了。请向对方重新索取链接，或索取场景文件。"
            ),
            Self::Link(share::Unreadable::Newer) => tr!(
                l,
                "This link was made by a newer kubereel than this site runs.",
                "这个链接由更新版本的 kubereel 生成，本站无法打开。"
            ),
            Self::Unreadable(notice) => describe(l, notice),
            Self::Attribute {
                name,
                value,
                allowed,
            } => {
                tr!(
                    l,
                    "{name}=\"{value}\" is ignored: use {allowed}.",
                    "已忽略 {name}=\"{value}\"，可用的值：{allowed}。"
                )
            }
        }
    }
}
