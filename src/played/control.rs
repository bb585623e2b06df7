//! A slider, a switch, a choice or a button that an author has put above the picture.
//!
//! A control has no value of its own. It reads and rewrites one that stands in the scenario's text, so the file stays a
//! plain scenario, and the editor and the control cannot disagree.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Prose;
use crate::base::Text;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    pub label: Prose,
    /// The text that the value follows, such as `maxSurge:`.
    pub sets: Text,
    /// A file's name, `steps` or `images`. Empty for all of them.
    pub within: Text,
    pub form: ControlForm,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ControlForm {
    /// `unit` is only shown.
    Slider {
        min: i64,
        max: i64,
        step: i64,
        unit: Text,
    },
    Choices(Vec<Text>),
    /// Off, and on.
    Switch([Text; 2]),
    /// With its command.
    Button(Text),
}

impl Control {
    /// Where its value stands in a text: after each `sets` that is no end of a longer word.
    pub fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        let is_wordy = |character: char| character.is_ascii_alphanumeric();
        let mut places: Vec<Range<usize>> = Vec::new();
        for (start, _) in text.match_indices(&*self.sets) {
            let rest = text[start + self.sets.len()..].trim_start_matches([' ', '"', '\'']);
            let length = rest.find(|it: char| it.is_ascii_whitespace() || ",}]\"';".contains(it));
            let place =
                text.len() - rest.len()..text.len() - rest.len() + length.unwrap_or(rest.len());
            let is_cut = self.sets.starts_with(is_wordy) && text[..start].ends_with(is_wordy);
            if !is_cut
                && !place.is_empty()
                && places.last().is_none_or(|last| last.end <= place.start)
            {
                places.push(place);
            }
        }
        places
    }

    pub fn with_value(&self, text: &str, value: &str) -> String {
        let mut text = text.to_owned();
        for place in self.places_in(&text).into_iter().rev() {
            text.replace_range(place, value);
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(sets: &str, text: &str) -> String {
        let control = Control {
            label: Prose::default(),
            sets: sets.into(),
            within: Text::default(),
            form: ControlForm::Choices(Vec::new()),
        };
        control.with_value(text, "X")
    }

    #[test]
    fn only_the_value_after_the_text_changes() {
        assert_eq!(
            set(
                "replicas:",
                "replicas: 3 # many\nmaxreplicas: 9\na: {replicas: \"2\", b: 1}"
            ),
            "replicas: X # many\nmaxreplicas: 9\na: {replicas: \"X\", b: 1}"
        );
        assert_eq!(
            set("--cascade=", "kubectl delete a --cascade=orphan && sleep 1"),
            "kubectl delete a --cascade=X && sleep 1"
        );
        assert_eq!(set("spec:", "spec:\n  a: ${spec}"), "spec:\n  a: ${spec}");
    }
}
