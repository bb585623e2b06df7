//! Where a scenario comes from, and why it may not arrive.

use gloo::net::http::Request;
use kubereel::Language;
use kubereel::internals::protocol::{Input, Origin, Unopened};
use kubereel::internals::{Text, built, describe};
use yew::platform::pinned::oneshot;

use crate::browser::Host;
use crate::tr;

#[derive(Clone, Default, PartialEq)]
pub enum Source {
    /// The page shows the gallery.
    #[default]
    Nothing,
    /// A file in the site's `scenarios/`.
    Lesson(String),
    Address(String),
    /// The text that an element holds.
    Inline(String),
    Link(String),
    Pasted(Text),
    /// One file with its name, or several.
    Brought(Text, Input),
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct File {
    pub name: Text,
    pub input: Input,
    pub origin: Origin,
    /// What the site's build got when it played a lesson, which may have changed since.
    pub played_ahead: Option<Vec<u8>>,
}

pub enum Failure {
    NoSource,
    BadName(String),
    Status(String, u16),
    Network(String),
    /// Many servers answer for a missing file with a page.
    WebPage(String),
    Unopened(Unopened),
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
        let file = |name: &str, input, origin| File {
            name: name.into(),
            input,
            origin,
            played_ahead: None,
        };
        Ok(match self {
            Self::Nothing => return Err(Failure::NoSource),
            Self::Lesson(name) => lesson(host, name).await?,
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
                let name = name.filter(is_file).unwrap_or("scenario.yaml");
                File::of(name, fetch(&address, &address).await?, Origin::Given)
            }
            Self::Inline(text) => file("scenario.yaml", Input::Text(text.into()), Origin::Given),
            Self::Link(word) => file("shared.yaml", Input::Link(word), Origin::Link),
            Self::Pasted(text) => file("pasted.yaml", Input::Text(text), Origin::Brought),
            // What a reader brings passes the gate, so even a built file is played anew.
            Self::Brought(name, input) => file(&name, input, Origin::Brought),
        })
    }
}

impl File {
    /// A scenario's text, or a `.reel` file that holds it and its run.
    fn of(name: &str, bytes: Vec<u8>, origin: Origin) -> Self {
        let (input, played_ahead) = match built::unpack(&bytes) {
            Some((source, _)) => (source.to_vec(), Some(bytes)),
            None => (bytes, None),
        };
        Self {
            name: name.into(),
            input: Input::Bytes(input),
            origin,
            played_ahead,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        matches!(&self.input, Input::Bytes(bytes) if bytes == text.as_bytes())
    }
}

async fn lesson(host: &Host, name: String) -> Result<File, Failure> {
    let is_plain = |character: char| character.is_alphanumeric() || "-_./".contains(character);
    if name.is_empty() || name.contains("..") || !name.chars().all(is_plain) {
        return Err(Failure::BadName(name));
    }
    if name.ends_with(".reel") {
        let path = format!("scenarios/{name}");
        return Ok(File::of(
            "scenario.yaml",
            fetch(&host.locate(&path), &path).await?,
            Origin::Given,
        ));
    }
    // Both are fetched at once.
    let (sender, played_ahead) = oneshot::channel();
    if let Some(address) = host.locate_reel(&name) {
        yew::platform::spawn_local(
            async move { drop(sender.send(fetch(&address, "").await.ok())) },
        );
    } else {
        drop(sender);
    }
    let path = format!("scenarios/{name}.yaml");
    Ok(File {
        name: format!("{name}.yaml").into(),
        input: Input::Bytes(fetch(&host.locate(&path), &path).await?),
        origin: Origin::Given,
        played_ahead: played_ahead.await.ok().flatten(),
    })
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
    /// Whether the same request may succeed the next time.
    pub fn may_pass(&self) -> bool {
        matches!(self, Self::Network(_) | Self::Status(_, 408 | 429 | 500..))
    }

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
            Self::Unopened(Unopened::DamagedLink) => tr!(
                l,
                "This link is damaged: it was cut short or changed on its way. Ask for it again, or for the scenario as a file.",
                "这个链接已损坏，可能在传递时被截断或改动了。请向对方重新索取链接，或索取场景文件。"
            ),
            Self::Unopened(Unopened::NewerLink) => tr!(
                l,
                "This link was made by a newer kubereel than this site runs.",
                "这个链接由更新版本的 kubereel 生成，本站无法打开。"
            ),
            Self::Unopened(Unopened::Unreadable(notice)) => describe(l, notice),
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
