//! The lessons in their chapters. `build.rs` writes the table.

use kubereel::Language;
use kubereel::internals::fingerprint;

use crate::tr;

pub const CHAPTERS: &[Chapter] = include!(concat!(env!("OUT_DIR"), "/course.rs"));
/// A plain manifest to paste over.
pub const PLAYGROUND: &str = "playground";

pub struct Words(pub &'static str, pub &'static str);

impl Words {
    pub fn text(&self, language: Language) -> &'static str {
        if language == Language::Chinese {
            self.1
        } else {
            self.0
        }
    }
}

pub struct Chapter {
    pub title: Words,
    pub lessons: &'static [Lesson],
}

pub struct Lesson {
    pub name: &'static str,
    pub title: Words,
    pub summary: Words,
    /// The fingerprint of its text, if the tests hold it against a recording.
    pub recorded: Option<u64>,
    pub is_comparison: bool,
    pub has_exercise: bool,
}

pub fn lessons() -> impl Iterator<Item = &'static Lesson> {
    CHAPTERS.iter().flat_map(|chapter| chapter.lessons)
}

pub fn named(name: &str) -> Option<&'static Lesson> {
    lessons().find(|lesson| lesson.name == name)
}

pub fn chapter_of(name: &str) -> Option<&'static Chapter> {
    CHAPTERS
        .iter()
        .find(|chapter| chapter.lessons.iter().any(|lesson| lesson.name == name))
}

pub fn after(name: &str) -> Option<&'static Lesson> {
    lessons().skip_while(|lesson| lesson.name != name).nth(1)
}

pub fn is_recorded(text: &str) -> bool {
    // No lesson is longer, and a dump of many megabytes is not worth reading at every frame.
    const LONGEST_LESSON: usize = 50_000;
    if text.len() > LONGEST_LESSON {
        return false;
    }
    let fingerprint = Some(fingerprint(text.as_bytes()));
    lessons().any(|lesson| lesson.recorded == fingerprint)
}

pub fn title(name: &str, language: Language) -> String {
    match named(name) {
        Some(lesson) => lesson.title.text(language).into(),
        None if name == PLAYGROUND => tr!(language, "Playground", "练习场"),
        None => name.to_owned(),
    }
}
