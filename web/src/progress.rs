//! How far the reader has come in the course.

use crate::course::{self, Lesson};
use crate::preferences::Preference;

#[derive(Clone, Default, PartialEq)]
pub struct Progress {
    watched: Vec<String>,
    solved: Vec<String>,
}

impl Progress {
    pub fn stored() -> Self {
        Self {
            watched: Preference::Watched.names(),
            solved: Preference::Solved.names(),
        }
    }

    pub fn has_watched(&self, lesson: &Lesson) -> bool {
        self.watched.iter().any(|name| name == lesson.name)
    }

    pub fn has_solved(&self, lesson: &Lesson) -> bool {
        self.solved.iter().any(|name| name == lesson.name)
    }

    pub fn note_watched(&mut self, lesson: &Lesson) {
        if !self.has_watched(lesson) {
            self.watched.push(lesson.name.into());
            Preference::Watched.add(lesson.name);
        }
    }

    pub fn note_solved(&mut self, lesson: &Lesson) {
        self.note_watched(lesson);
        if !self.has_solved(lesson) {
            self.solved.push(lesson.name.into());
            Preference::Solved.add(lesson.name);
        }
    }

    /// It has been watched, and its exercise, if it has one, solved.
    pub fn has_finished(&self, lesson: &Lesson) -> bool {
        self.has_watched(lesson) && (!lesson.has_exercise || self.has_solved(lesson))
    }

    /// The first lesson that has not been watched, or else the first with an open exercise.
    pub fn next(&self) -> Option<&'static Lesson> {
        let unwatched = course::lessons().find(|lesson| !self.has_watched(lesson));
        unwatched.or_else(|| course::lessons().find(|lesson| !self.has_finished(lesson)))
    }

    /// How many lessons have been watched and how many exercises solved, each with how many there are.
    pub fn counts(&self) -> [(usize, usize); 2] {
        let count = |is_counted: &dyn Fn(&Lesson) -> bool| {
            course::lessons().filter(|it| is_counted(it)).count()
        };
        [
            (count(&|it| self.has_watched(it)), count(&|_| true)),
            (
                count(&|it| it.has_exercise && self.has_solved(it)),
                count(&|it| it.has_exercise),
            ),
        ]
    }
}
