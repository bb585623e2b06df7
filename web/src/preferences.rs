//! What the page remembers of a reader, apart from their drafts. Without storage it simply forgets.

use crate::storage::storage;

#[derive(Clone, Copy)]
pub enum Preference {
    Language,
    Theme,
    Speed,
    /// These three are names with spaces between them.
    Panels,
    Watched,
    Solved,
    /// A percentage, by the name of the pane.
    Size(&'static str),
}

impl Preference {
    fn key(self) -> String {
        match self {
            Self::Language => "kubereel.language".into(),
            Self::Theme => "kubereel.theme".into(),
            Self::Speed => "kubereel.speed".into(),
            Self::Panels => "kubereel.panels".into(),
            Self::Watched => "kubereel.watched".into(),
            Self::Solved => "kubereel.solved".into(),
            Self::Size(pane) => format!("kubereel.size.{pane}"),
        }
    }

    pub fn get(self) -> Option<String> {
        storage()?.get_item(&self.key()).ok()?
    }

    pub fn set(self, value: &str) {
        let _ = storage().map(|storage| storage.set_item(&self.key(), value));
    }

    pub fn names(self) -> Vec<String> {
        let names = self.get().unwrap_or_default();
        names.split_whitespace().map(Into::into).collect()
    }

    pub fn add(self, name: &str) {
        let mut names = self.names();
        if !names.iter().any(|known| known == name) {
            names.push(name.into());
            self.set(&names.join(" "));
        }
    }
}
