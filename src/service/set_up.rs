//! The steps that apply a plain manifest follow its text, whatever the reader has added to them.

use super::opening::form_of;
use crate::base::Text;
use crate::console::Script;
use crate::protocol::{Document, Form, STEPS};
use crate::scenario::read;

/// `earlier` is what this returned the last time: the steps that the manifest, the first document, calls for.
pub fn follow(documents: &mut [Document], earlier: Option<&str>) -> Text {
    let scenario = read(&documents[0].name, &documents[0].text)
        .ok()
        .filter(|it| form_of(it) == Form::Manifest);
    let Some(wanted) = scenario.map(|it| Script::text_of(&it.steps, &[])) else {
        return earlier.unwrap_or_default().into();
    };
    if let Some(earlier) = earlier.filter(|earlier| *earlier != wanted)
        && let Some(steps) = documents
            .iter_mut()
            .find(|document| *document.name == *STEPS)
    {
        steps.text = rewritten(&steps.text, earlier, &wanted).into();
    }
    wanted.into()
}

/// A step that the reader has removed stays away, and one that they wrote stays.
fn rewritten(steps: &str, earlier: &str, wanted: &str) -> String {
    let has = |text: &str, line: &str| text.lines().any(|known| known == line);
    let mut wanted: Vec<&str> = wanted.lines().collect();
    let apply = wanted.pop().unwrap_or_default();
    let mut lines: Vec<&str> = steps.lines().collect();
    let is_the_apply = |line: &&str| *line == apply || Some(*line) == earlier.lines().last();
    let Some(position) = lines.iter().position(is_the_apply) else {
        return steps.into();
    };
    let later = lines.split_off(position + 1);
    lines.pop();
    lines.retain(|line| !has(earlier, line) || wanted.contains(line));
    lines.extend(
        wanted
            .into_iter()
            .filter(|line| !has(earlier, line) && !has(steps, line)),
    );
    lines.push(apply);
    lines.extend(later);
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::rewritten;

    #[test]
    fn only_the_steps_that_the_manifest_called_for_change() {
        let steps = "# mine\ncreate old\napply\nget pods\n";
        let earlier = "create old\ncreate removed\napply\n";
        assert_eq!(
            rewritten(steps, earlier, "create removed\ncreate new\napply\n"),
            "# mine\ncreate new\napply\nget pods\n"
        );
        assert_eq!(
            rewritten("get pods\n", earlier, "create new\napply\n"),
            "get pods\n"
        );
    }
}
