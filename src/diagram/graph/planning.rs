//! What stands under what: an owner above its dependents, with numerous ones in a stack, and the rest of those folded.

use super::face::Face;
use super::forest::Forest;
use super::layout::{Block, MOST_CARDS, MOST_STACKED};
use super::{Lens, Style, traffic};
use crate::base::{Language, Sort, SortedMap};
use crate::object::{Kind, Object};

const MOST_COLUMNS: usize = 3;
const DEEPEST: usize = 24;

pub struct Planner<'a> {
    pub forest: &'a Forest<'a>,
    pub language: Language,
    pub lens: &'a Lens,
    pub style: Style,
    /// In the tree that is being planned.
    pub cards: usize,
}

impl Planner<'_> {
    fn face(&mut self, member: usize) -> (Option<usize>, Face) {
        self.cards += 1;
        let mut face = Face::of(self.forest, &self.forest.members[member], self.language);
        if let Some(object) = self.forest.members[member].live() {
            if self.style == Style::Narrow {
                face.narrow(object);
            }
            face.card.is_found = self.lens.finds(object);
            if let Some(badge) = traffic::badge(self.forest, object, self.language) {
                face.set_badge(badge);
            }
        }
        (Some(member), face)
    }

    pub fn tree(&mut self, member: usize, depth: usize) -> Block {
        let (forest, face) = (self.forest, self.face(member));
        let children = &forest.members[member].children;
        let more = self.lens.more_of(&forest.members[member].id);
        let mut stacks: SortedMap<(bool, Option<Kind>), Vec<usize>> = SortedMap::new();
        let mut below = Vec::new();
        for &child in children {
            let kind = forest.members[child].object().map(|object| object.kind);
            let is_numerous = matches!(
                kind,
                Some(Kind::POD | Kind::CLAIM | Kind::CONTROLLER_REVISION)
            ) || children.len() > MOST_COLUMNS;
            let has_room =
                depth < DEEPEST && (self.cards < MOST_CARDS || forest.kept.contains(&child));
            if has_room && !(is_numerous && forest.members[child].children.is_empty()) {
                below.push(self.tree(child, depth + 1));
            } else {
                stacks
                    .entry((kind != Some(Kind::POD), kind))
                    .or_default()
                    .push(child);
            }
        }
        for ((is_other, _), members) in stacks.iter() {
            let faces = self.stack(member, members.clone(), MOST_STACKED + more);
            if self.style == Style::Rows && !is_other {
                below.extend(faces.into_iter().map(|face| Block::card(face, Vec::new())));
            } else {
                below.push(Block::stack(faces));
            }
        }
        Block::card(face, below)
    }

    fn stack(
        &mut self,
        owner: usize,
        mut members: Vec<usize>,
        most: usize,
    ) -> Vec<(Option<usize>, Face)> {
        let forest = self.forest;
        let ordinal = |member: &usize| {
            let name = forest.members[*member].object().map(Object::name)?;
            name.rsplit('-').next()?.parse::<u16>().ok()
        };
        if members.iter().all(|member| ordinal(member).is_some()) {
            members.order_by_key(ordinal);
        }
        let (first, unseen) = (members[0], forest.unseen_among(&members));
        if members.len() + unseen > most {
            members.retain(|member| {
                forest.members[*member].live().is_some() || forest.kept.contains(member)
            });
        }
        let all = members.len() + unseen;
        let mut faces = Vec::new();
        for (position, &member) in members.iter().enumerate() {
            if all <= most || position < most - 2 || forest.kept.contains(&member) {
                faces.push(self.face(member));
            }
        }
        if faces.len() < all {
            let (id, fold) = (&forest.members[first].id, &forest.members[owner].id);
            faces.push((None, Face::more(id, fold, all - faces.len(), self.language)));
        }
        faces
    }
}
