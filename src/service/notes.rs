//! What an edited scenario keeps of the narration and the expectations that were written for the original.

use crate::console::only_looks;
use crate::scenario::{Scenario, Step};

#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    /// Only the ids, and how each step is shown.
    Telling,
    Narration,
    NarrationAndExpectations,
}

fn narrate(step: &mut Step, authored: &Step) {
    step.narration = authored.narration.clone();
    step.prediction = authored.prediction.clone();
}

/// For a lesson: its narration stays as far as the run is still the one that it tells of.
pub fn keep_while_true(scenario: &mut Scenario, original: &Scenario) {
    if narrate_alike(&mut scenario.steps, &original.steps) {
        for (variant, authored) in scenario.variants.iter_mut().zip(&original.variants) {
            narrate_alike(&mut variant.steps, &authored.steps);
        }
    }
}

/// False if the steps do anything that the authored ones do not, or leave one out.
fn narrate_alike(steps: &mut [Step], authored: &[Step]) -> bool {
    let mut authored = authored.iter().peekable();
    for step in steps {
        match authored.next_if(|authored| authored.command().trim() == step.command().trim()) {
            Some(authored) => narrate(step, authored),
            None if only_looks(step) => {}
            None => return false,
        }
    }
    authored.peek().is_none()
}

/// For the reader's own scenario: all of it stays, true or not, also on a step whose arguments have changed.
pub fn keep_all(scenario: &mut Scenario, original: &Scenario, kept: Kept) {
    let of_variants = original.variants.iter().flat_map(|variant| &variant.steps);
    let mut authored: Vec<&Step> = original.steps.iter().chain(of_variants).collect();
    let of_variants = scenario
        .variants
        .iter_mut()
        .flat_map(|variant| &mut variant.steps);
    let mut unmatched: Vec<&mut Step> = scenario.steps.iter_mut().chain(of_variants).collect();
    // Whole commands first. Then their program and verb, unless steps have come or gone and these may be other ones.
    let fewest_words = if unmatched.len() == authored.len() {
        1
    } else {
        3
    };
    for words in [usize::MAX, 3, 2, 1]
        .into_iter()
        .filter(|words| *words >= fewest_words)
    {
        unmatched.retain_mut(|step| {
            let begins_alike = |authored: &&Step| {
                authored
                    .command()
                    .split_whitespace()
                    .take(words)
                    .eq(step.command().split_whitespace().take(words))
            };
            let is_sleep = step.command().starts_with("sleep ");
            let Some(position) = authored
                .iter()
                .position(begins_alike)
                .filter(|_| words > 1 || is_sleep)
            else {
                return true;
            };
            let authored = authored.remove(position);
            step.telling = authored.telling.clone();
            if kept != Kept::Telling {
                narrate(step, authored);
            }
            if kept == Kept::NarrationAndExpectations {
                step.expectations = authored.expectations.clone();
            }
            false
        });
    }
}
