//! What `kubereel check` proves beyond the expectations: that an exercise starts unsolved and its solution solves it, as a
//! reader of the page would make it, and that every name means something.

use std::rc::Rc;

use super::assembly;
use super::opening::Opened;
use crate::base::Text;
use crate::diagram::{Reel, frame_all};
use crate::played::{Attempt, Framing, GoalResult, Solution};
use crate::protocol::{Document, Draft, Texts, solved, values_of};
use crate::scenario::{KubeletMode, Runner, Scenario};
use crate::trace::{Note, Notice, Place};

pub enum Flaw {
    StartsSolved,
    NoSolution,
    /// The solution replaces this text, which stands nowhere.
    NothingToReplace(Text),
    /// With the solution made, the scenario cannot be played.
    Unplayable(Notice),
    Unmet(GoalResult),
}

fn attempts(
    mut scenario: Scenario,
    kubelet: Option<KubeletMode>,
) -> Result<Vec<Attempt>, Vec<Notice>> {
    scenario.world.kubelet = kubelet.unwrap_or(scenario.world.kubelet);
    let mut attempts = Vec::new();
    for run in scenario.runs() {
        attempts.extend(Runner::new(Rc::new(run))?.finish().attempt);
    }
    Ok(attempts)
}

fn flaws_of_solution(
    opened: &Opened,
    solution: &Solution,
    kubelet: Option<KubeletMode>,
) -> Vec<Flaw> {
    if *solution == Solution::default() {
        return vec![Flaw::NoSolution];
    }
    let documents = match solved(opened.unedited(), solution) {
        Ok(documents) => documents,
        Err(missing) => return vec![Flaw::NothingToReplace(missing)],
    };
    let texts = Texts {
        file: opened.original.texts.file.clone(),
        documents,
    };
    let scenario = assembly::scenario(
        opened,
        &Draft {
            texts,
            is_own: true,
        },
    );
    match scenario.and_then(|scenario| attempts(scenario, kubelet)) {
        Ok(attempts) => {
            let goals = attempts.into_iter().flat_map(|attempt| attempt.goals);
            goals.filter(|goal| !goal.is_met).map(Flaw::Unmet).collect()
        }
        Err(faults) => faults.into_iter().map(Flaw::Unplayable).collect(),
    }
}

/// With the place of the exercise in the file. None if the scenario has no exercise.
pub fn flaws_of_exercise(
    name: &str,
    text: &str,
    kubelet: Option<KubeletMode>,
) -> Option<(Option<Place>, Vec<Flaw>)> {
    let opened = Opened::of(Document {
        name: name.into(),
        text: text.into(),
    });
    let scenario = opened.scenario.as_ref()?;
    let mut flaws = flaws_of_solution(&opened, &scenario.exercise.as_ref()?.solution, kubelet);
    if attempts(scenario.clone(), kubelet)
        .is_ok_and(|attempts| attempts.iter().all(Attempt::is_solved))
    {
        flaws.insert(0, Flaw::StartsSolved);
    }
    Some((scenario.place_of("exercise"), flaws))
}

/// A fault for each name in the scenario that matches nothing in its runs, and for each control that sets nothing.
pub fn unmatched_names(name: &str, text: &str, reels: &[Rc<Reel>]) -> Vec<Notice> {
    let opened = Opened::of(Document {
        name: name.into(),
        text: text.into(),
    });
    let Some(scenario) = &opened.scenario else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    let mut fault = |path: &str, name: &Text| {
        faults.push(Notice {
            place: scenario.place_of(path),
            note: Note::MatchesNothing(name.clone()),
        })
    };
    for name in frame_all(reels, &Framing::default()).1 {
        fault("show", &name);
    }
    for (name, meaning) in &scenario.figure.moments {
        if reels
            .iter()
            .all(|reel| reel.played.moment_named(name).is_none())
        {
            fault(&format!("moments.{name}"), meaning);
        }
    }
    for (position, control) in scenario.figure.controls.iter().enumerate() {
        if !control.sets.is_empty() && values_of(opened.unedited(), control).next().is_none() {
            fault(&format!("controls[{position}].sets"), &control.sets);
        }
    }
    faults
}
