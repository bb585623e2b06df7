//! The element's attributes, and the parameters of the same names in an address.

use kubereel::internals::{Framing, Level, View};
use yew::Context;

use super::{App, Pane};
use crate::player::Control;
use crate::source::Failure;

pub const NAMES: [&str; 11] = [
    "view", "detail", "theme", "start", "autoplay", "loop", "from", "to", "lanes", "objects",
    "show",
];

#[derive(Default)]
pub struct Options {
    pub view: Option<View>,
    pub level: Level,
    /// A position, or the name of a moment.
    pub start: Option<String>,
    pub framing: Framing,
    pub autoplays: bool,
    pub loops: bool,
    /// At most one for each attribute.
    pub ignored: Vec<Failure>,
}

impl App {
    /// `value` is None for an attribute that is absent.
    pub(super) fn configure(&mut self, cx: &Context<Self>, name: &str, value: Option<String>) {
        self.options.ignored.retain(
            |failure| !matches!(failure, Failure::Attribute { name: known, .. } if known == name),
        );
        if let Err(allowed) = self.apply(cx, name, value.as_deref()) {
            self.options.ignored.push(Failure::Attribute {
                name: name.into(),
                value: value.unwrap_or_default(),
                allowed,
            });
        }
    }

    /// What follows from the reader's own command may well come after the range, and they want to see it.
    pub fn framing(&self) -> Framing {
        let mut framing = self.options.framing.clone();
        if self.has_commanded {
            framing.to = "end".into();
        }
        framing
    }

    /// The error says what the value may be.
    fn apply(
        &mut self,
        cx: &Context<Self>,
        name: &str,
        value: Option<&str>,
    ) -> Result<(), &'static str> {
        match (name, value) {
            ("view", None) => (self.pane, self.options.view) = (None, None),
            ("view", Some("sequence")) => self.pane = Some(Pane::Sequence),
            ("view", Some(value)) => {
                self.view = named(&View::NAMED, value)
                    .ok_or("sequence, owners, timeline, nodes, events")?;
                (self.pane, self.options.view) = (Some(Pane::Cluster), Some(self.view));
            }
            ("detail", value) => {
                self.options.level = named(&Level::NAMED, value.unwrap_or("story"))
                    .ok_or("story, writes, everything")?;
                self.control(cx, Control::Detail(self.options.level));
            }
            ("theme", Some(theme @ ("light" | "dark"))) => self.is_dark = Some(theme == "dark"),
            ("theme", Some(theme)) if theme != "auto" => return Err("light, dark, auto"),
            ("start", value) => self.options.start = value.map(Into::into),
            ("show", Some(value)) if value != "all" => return Err("all"),
            ("from" | "to" | "lanes" | "objects" | "show", value) => {
                self.options.framing.set(name, value.unwrap_or_default());
                self.control(cx, Control::Frame(self.framing()));
            }
            ("autoplay", value) => self.options.autoplays = value.is_some(),
            ("loop", value) => self.options.loops = value.is_some(),
            _ => {}
        }
        Ok(())
    }
}

fn named<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| *value)
}
