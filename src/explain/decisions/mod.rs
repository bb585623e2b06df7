//! Decisions: a short label with the numbers, and a sentence. Those with an enum of their own are in `families`.

mod labels;
mod sentences;

pub use labels::decision_label;
pub use sentences::decision_sentence;

use super::tr;
use crate::base::Language;
use crate::trace::Awaited;

fn awaited(language: Language, state: Awaited) -> String {
    match state {
        Awaited::Ready => tr!(language, "Ready", "就绪"),
        Awaited::Available => tr!(language, "available", "可用"),
        Awaited::Gone => tr!(language, "gone", "消失"),
    }
}
