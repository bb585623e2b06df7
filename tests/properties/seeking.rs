//! Seeking replays nothing, so it is held against runs that did stop there.

use kubereel::internals::{ChangeKind, Level, Object, Reel, Scenario};

use crate::Outcome;
use crate::history::{History, play};

/// What the page finds when it looks up each name at a moment.
fn sought(history: &History, moment: usize) -> Vec<&Object> {
    let trace = history.trace();
    let versions = trace
        .latest_births(moment)
        .filter_map(|birth| trace.version_at(&trace.changes[birth].object.uid(), moment));
    let mut objects: Vec<_> = versions
        .filter(|it| it.kind != ChangeKind::Deleted)
        .map(|it| &it.object)
        .collect();
    objects.sort_by_key(|object| object.uid());
    objects
}

pub fn matches_playing(history: &History) -> Outcome {
    let (played, reel) = (
        &history.played,
        Reel::new(history.played.clone(), Level::Story),
    );
    for position in (0..reel.messages.len()).rev().step_by(3) {
        let moment = reel.changes_at(position);
        if !history.store(moment).eq(sought(history, moment)) {
            return Err(format!(
                "message {position} shows another store than its changes add up to"
            ));
        }
    }
    let steps = played.steps.len() / 2;
    let shorter = play(Scenario {
        steps: played.scenario.steps[..steps].to_vec(),
        ..history.scenario.clone()
    });
    let moment = history
        .trace()
        .changes_before(played.steps[steps].entries.start);
    let versions = history.trace().changes[..moment]
        .iter()
        .map(|change| &change.object);
    match shorter
        .trace
        .changes
        .iter()
        .map(|change| &change.object)
        .eq(versions)
    {
        true => Ok(reel.messages.len()),
        false => Err(format!(
            "a run that ends after step {steps} has another store than this one had then"
        )),
    }
}
