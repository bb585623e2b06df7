//! The lessons in their chapters. `build.rs` writes the table.

use kubereel::Language;

use crate::fingerprint::fingerprint;
use crate::tr;

#[cfg(feature = "engine")]
pub const CHAPTERS: &[Chapter] = include!(concat!(env!("OUT_DIR"), "/course.rs"));
#[cfg(not(feature = "engine"))]
pub const CHAPTERS: &[Chapter] = &[];
/// A plain manifest to paste over.
pub const PLAYGROUND: &str = "playground";

pub struct Words(&'static str, &'static str);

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
}

pub fn lessons() -> impl Iterator<Item = &'static Lesson> {
    CHAPTERS.iter().flat_map(|chapter| chapter.lessons)
}

pub fn after(name: &str) -> Option<&'static Lesson> {
    lessons().skip_while(|lesson| lesson.name != name).nth(1)
}

pub fn is_recorded(text: &str) -> bool {
    let fingerprint = Some(fingerprint(text));
    lessons().any(|lesson| lesson.recorded == fingerprint)
}

pub fn title(name: &str, language: Language) -> String {
    match lessons().find(|lesson| lesson.name == name) {
        Some(lesson) => lesson.title.text(language).into(),
        None if name == PLAYGROUND => tr!(language, "Playground", "练习场"),
        None => name.to_owned(),
    }
}
