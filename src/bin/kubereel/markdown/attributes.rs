//! What follows `kubereel` on the first line of a fence.

use kubereel::internals::{Framing, Level, View};

/// The element's own.
const PASSED_ON: [&str; 13] = [
    "id", "view", "detail", "theme", "lang", "start", "autoplay", "loop", "from", "to", "lanes",
    "objects", "show",
];
/// `file` names the scenario, in place of a body, and `height` is in pixels.
const OF_FENCES: [&str; 2] = ["file", "height"];

pub struct Attributes(Vec<(String, String)>);

impl Attributes {
    pub fn of(info: &str) -> Self {
        let info = info
            .trim_start_matches(['{', ' ', '.'])
            .trim_start_matches("kubereel")
            .trim_start_matches([',', ':'])
            .trim_end_matches('}');
        let words = shlex::split(info).unwrap_or_else(|| vec![info.trim().into()]);
        let attribute = |word: &String| {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            (name.to_owned(), value.to_owned())
        };
        Self(words.iter().map(attribute).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(known, _)| known == name)
            .map(|(_, value)| value.as_str())
    }

    pub fn for_the_element(&self) -> impl Iterator<Item = &(String, String)> {
        self.0
            .iter()
            .filter(|(name, _)| PASSED_ON.contains(&name.as_str()))
    }

    pub fn framing(&self) -> Framing {
        let mut framing = Framing::default();
        self.0
            .iter()
            .for_each(|(name, value)| framing.set(name, value));
        framing
    }

    pub fn level(&self) -> Level {
        let named = Level::NAMED
            .into_iter()
            .find(|(name, _)| Some(*name) == self.get("detail"));
        named.map_or(Level::default(), |(_, level)| level)
    }

    /// The first that is unknown, or has a value that the element would refuse.
    pub fn mistake(&self) -> Option<String> {
        self.0.iter().find_map(|(name, value)| {
            let allowed: Vec<&str> = match name.as_str() {
                "view" => View::NAMED
                    .iter()
                    .map(|it| it.0)
                    .chain(["sequence"])
                    .collect(),
                "detail" => Level::NAMED.iter().map(|it| it.0).collect(),
                "theme" => vec!["light", "dark", "auto"],
                "lang" => vec!["en", "zh-CN"],
                "show" => vec!["all"],
                "height" if value.parse::<u16>().is_err() => vec!["a number of pixels"],
                name if PASSED_ON.contains(&name) || OF_FENCES.contains(&name) => return None,
                _ => {
                    return Some(format!(
                        "{name} is no attribute of a fence: use {}",
                        [&PASSED_ON[..], &OF_FENCES].concat().join(", ")
                    ));
                }
            };
            (!allowed.contains(&value.as_str()))
                .then(|| format!("{name}={value:?}: use {}", allowed.join(", ")))
        })
    }
}
