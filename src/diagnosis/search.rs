//! The search that joins findings into chains. It examines each object once, however many chains pass through it.

use super::finding::Finding;
use super::scene::Scene;
use super::{Cause, Cure, rules};
use crate::base::SortedMap;
use crate::object::{Object, Uid};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    UnderWay,
    Undated,
    Stuck,
}

/// An object that something holds up. Others are named by their position in the search.
pub struct Visit<'a> {
    pub object: &'a Object,
    pub finding: Finding<'a>,
    /// Of those that it waits for, the first that stands worst. None at the root of a chain.
    pub next: Option<usize>,
    pub root: usize,
    pub standing: Standing,
    /// How many of those that it waits for have been looked into.
    tried: usize,
    /// Whether the search is still below it.
    is_open: bool,
}

pub struct Search<'a> {
    pub scene: Scene<'a>,
    pub visits: Vec<Visit<'a>>,
    /// None for an object that nothing holds up.
    positions: SortedMap<Uid, Option<usize>>,
}

impl<'a> Search<'a> {
    pub fn new(scene: Scene<'a>) -> Self {
        Self {
            scene,
            visits: Vec::new(),
            positions: SortedMap::new(),
        }
    }

    pub fn position_of(&self, uid: &Uid) -> Option<usize> {
        *self.positions.get(uid)?
    }

    /// The positions from one visit down to its root.
    pub fn path_from(&self, top: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(top), |position| self.visits[*position].next)
    }

    /// Depth first, until a root is stuck. A chain of owners can be thousands long, so this does not recurse.
    pub fn follow(&mut self, object: &'a Object) -> Option<usize> {
        if let Some(known) = self.positions.get(&object.uid()) {
            return *known;
        }
        let top = self.open(object)?;
        let mut path = vec![top];
        while let Some(&position) = path.last() {
            let visit = &self.visits[position];
            let untried = visit
                .finding
                .next
                .get(visit.tried)
                .filter(|_| visit.standing != Standing::Stuck);
            let Some(&awaited) = untried else {
                self.close(position);
                path.pop();
                continue;
            };
            match self.positions.get(&awaited.uid()).copied() {
                None => path.extend(self.open(awaited)),
                Some(known) => {
                    self.visits[position].tried += 1;
                    if let Some(below) = known {
                        self.join(position, below);
                    }
                }
            }
        }
        Some(top)
    }

    fn open(&mut self, object: &'a Object) -> Option<usize> {
        let Some(finding) = rules::examine(self.scene, object) else {
            self.positions.insert(object.uid(), None);
            return None;
        };
        let position = self.visits.len();
        let standing = if finding.is_stuck {
            Standing::Stuck
        } else {
            Standing::UnderWay
        };
        self.visits.push(Visit {
            object,
            finding,
            next: None,
            root: position,
            standing,
            tried: 0,
            is_open: true,
        });
        self.positions.insert(object.uid(), Some(position));
        Some(position)
    }

    /// Takes in what was found of one of the objects that a visit waits for.
    fn join(&mut self, position: usize, below: usize) {
        let Visit {
            object,
            root,
            standing,
            is_open,
            ..
        } = self.visits[below];
        let visit = &mut self.visits[position];
        if is_open {
            if object.is_deleting_dependents() {
                visit.finding = std::mem::take(&mut visit.finding).then(object, Cause::Cycle);
                self.end_stuck(position);
            }
        } else if visit.next.is_none() || standing > visit.standing {
            visit.next = Some(below);
            visit.root = root;
            visit.standing = standing;
        }
    }

    fn close(&mut self, position: usize) {
        let visit = &mut self.visits[position];
        visit.is_open = false;
        let Some(actor) = visit
            .finding
            .actor
            .filter(|_| visit.standing != Standing::Stuck)
        else {
            return;
        };
        if let Some(process) = self.scene.stopped_process(actor) {
            let finding = std::mem::take(&mut visit.finding);
            visit.finding = finding.then_absent(visit.object.key(), Cause::Stopped { actor });
            visit
                .finding
                .remedies
                .insert(0, Cure::StartProcess.by(format!("sim start {process}")));
            self.end_stuck(position);
        } else if visit.next.is_none() && self.scene.is_as_loaded(visit.object) {
            let finding = std::mem::take(&mut visit.finding);
            visit.finding = finding.then_absent(visit.object.key(), Cause::Undated { actor });
            visit.standing = Standing::Undated;
        }
    }

    fn end_stuck(&mut self, position: usize) {
        let visit = &mut self.visits[position];
        visit.next = None;
        visit.root = position;
        visit.standing = Standing::Stuck;
    }
}
