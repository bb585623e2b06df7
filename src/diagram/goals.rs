//! What a goal's check came upon, in a few words.

use super::timeline::duration_in_brief;
use crate::base::Language;
use crate::explain::{on_one_line, tr};
use crate::played::Found;

pub fn describe_found(l: Language, found: &Found) -> String {
    match found {
        Found::Printed(text) if text.is_empty() => tr!(l, "found nothing", "结果为空"),
        Found::Printed(text) => {
            let text = on_one_line(text);
            tr!(l, "found {text}", "结果是 {text}")
        }
        Found::FewestServing(count) => tr!(l, "at the lowest, {count}", "最少时 {count} 个"),
        Found::RolloutTook(None) => tr!(l, "not rolled out", "发布未完成"),
        Found::RolloutTook(Some(took)) => {
            let took = duration_in_brief(*took);
            tr!(l, "took {took}", "用时 {took}")
        }
    }
}
