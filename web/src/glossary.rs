//! The terms that explain themselves, and where they stand in a sentence. `build.rs` writes the table.

use std::ops::Range;

use kubereel::internals::{Actor, Sort};

use crate::course::Words;

pub static TERMS: &[Term] = include!(concat!(env!("OUT_DIR"), "/glossary.rs"));

pub struct Term {
    pub name: Words,
    /// In either language. A plural in `s` need not be listed.
    spellings: &'static [&'static str],
    /// The ids of the lanes that it explains.
    actors: &'static [&'static str],
    pub meaning: Words,
    pub lesson: Option<&'static str>,
}

pub fn of_actor(actor: Actor) -> Option<&'static Term> {
    let id = match actor {
        Actor::Operator(_) => "operator",
        Actor::Manager(_) => "controller-manager",
        _ => actor.id(),
    };
    TERMS.iter().find(|term| term.actors.contains(&id))
}

/// Not within a longer word, a name, a flag or a path.
fn first_place(text: &str, spelling: &str) -> Option<Range<usize>> {
    let continues =
        |character: char| character.is_ascii_alphanumeric() || "-/=".contains(character);
    text.match_indices(spelling).find_map(|(start, _)| {
        let end = start + spelling.len();
        if !spelling.is_ascii() {
            return Some(start..end);
        }
        let end = end + usize::from(text[end..].starts_with('s'));
        (!text[..start].ends_with(continues) && !text[end..].starts_with(continues))
            .then_some(start..end)
    })
}

/// The first place of each term, in order. Of two that overlap, the earlier or longer one counts.
pub fn terms_in(text: &str) -> Vec<(Range<usize>, &'static Term)> {
    let mut places = Vec::new();
    for term in TERMS {
        let own = term
            .spellings
            .iter()
            .filter_map(|spelling| first_place(text, spelling));
        places.extend(
            own.min_by_key(|place| (place.start, usize::MAX - place.end))
                .map(|place| (place, term)),
        );
    }
    places.order_by_key(|(place, _)| (place.start, usize::MAX - place.end));
    let mut taken = 0;
    places.retain(|(place, _)| {
        let is_free = place.start >= taken;
        if is_free {
            taken = place.end;
        }
        is_free
    });
    places
}

#[cfg(test)]
mod tests {
    use kubereel::Language;

    use super::*;
    use crate::course;

    fn found(text: &str) -> Vec<&str> {
        terms_in(text)
            .into_iter()
            .map(|(place, _)| &text[place])
            .collect()
    }

    #[test]
    fn a_term_is_found_once_in_its_longest_form() {
        assert_eq!(
            found("The ReplicaSet controller counts Pods, and each Pod has a readiness probe."),
            ["ReplicaSet controller", "Pods", "readiness probe"]
        );
        assert_eq!(
            found("就绪探针失败，Pod 留在节点上。"),
            ["就绪探针", "Pod", "节点"]
        );
    }

    #[test]
    fn a_part_of_a_name_is_no_term() {
        assert_eq!(
            found("PodDisruption worker-node node/worker-1 nodeName"),
            [""; 0]
        );
    }

    #[test]
    fn every_term_is_explained_in_both_languages_and_links_to_a_lesson_that_exists() {
        for term in TERMS {
            let name = term.name.text(Language::English);
            assert!(!name.is_empty() && !term.name.text(Language::Chinese).is_empty());
            assert!(!term.meaning.text(Language::English).is_empty(), "{name}");
            assert!(!term.meaning.text(Language::Chinese).is_ascii(), "{name}");
            assert!(
                term.lesson.is_none_or(|it| course::named(it).is_some()),
                "{name}"
            );
        }
    }

    #[test]
    fn every_lane_has_a_term() {
        let source = include_str!("../../src/trace/actor.rs");
        let ids = source
            .split("pub fn id(")
            .nth(1)
            .unwrap()
            .split("pub fn event_source")
            .next()
            .unwrap();
        let ids: Vec<&str> = ids.split('"').skip(1).step_by(2).collect();
        assert!(ids.len() > 25);
        for id in ids {
            assert!(TERMS.iter().any(|term| term.actors.contains(&id)), "{id}");
        }
        assert!(
            of_actor(Actor::Manager(1))
                .and(of_actor(Actor::operator("mine")))
                .is_some()
        );
    }
}
