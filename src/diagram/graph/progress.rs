//! How far each of a Pod's containers has come, as a row of small bars.

use crate::diagram::palette::{Colour, DANGER};
use crate::diagram::shape::{Rect, Shape, rect};
use crate::object::{ContainerStatus, Pod};

const MOST_CONTAINERS: usize = 8;
const GAP: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Waiting,
    /// It runs, and is not ready.
    Running,
    /// It is ready, or has ended well.
    Done,
    Failing,
}

/// Init containers first. Empty for a Pod with one container and nothing more to wait for.
pub fn stages(pod: &Pod) -> Vec<Stage> {
    let stage = |name: &str| match pod.statuses().find(|status| status.name() == name) {
        Some(status) => stage_of(status),
        None => Stage::Waiting,
    };
    let containers = pod.init_containers().iter().chain(pod.containers());
    let stages: Vec<Stage> = containers
        .take(MOST_CONTAINERS)
        .map(|it| stage(it["name"].str()))
        .collect();
    if stages == [Stage::Done] || pod.is_terminating() {
        Vec::new()
    } else {
        stages
    }
}

fn stage_of(status: ContainerStatus<'_>) -> Stage {
    if status.is_ready() || status.has_ended() && status.exit_code() == Some(0) {
        Stage::Done
    } else if status.is_held() || status.has_ended() {
        Stage::Failing
    } else if status.is_running() {
        Stage::Running
    } else {
        Stage::Waiting
    }
}

pub fn bars(stages: &[Stage], at: Rect, colour: Colour) -> Shape {
    let pitch = (at.width + GAP) / stages.len().max(1) as f32;
    let mut shapes = Vec::new();
    for (number, stage) in stages.iter().enumerate() {
        let bar = |class, share: f32| {
            let at = rect(
                at.x + number as f32 * pitch,
                at.y,
                (pitch - GAP) * share,
                at.height,
            );
            Shape::rectangle(class, at, at.height / 2.0)
        };
        shapes.push(bar("track", 1.0).fill(colour.tint(25)));
        shapes.push(match stage {
            Stage::Waiting => bar("done", 0.0).fill(colour),
            Stage::Running => bar("done", 0.5).fill(colour),
            Stage::Done => bar("done", 1.0).fill(colour),
            Stage::Failing => bar("failed", 1.0).fill(DANGER),
        });
    }
    Shape::group("containers", shapes)
}
