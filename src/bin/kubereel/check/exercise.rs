//! What `kubereel check` says of an exercise.

use kubereel::Language;
use kubereel::internals::{Flaw, KubeletMode, describe_found, describe_note, flaws_of_exercise};

fn describe(flaw: &Flaw, language: Language) -> String {
    let (english, chinese) = match flaw {
        Flaw::StartsSolved => (
            "the exercise is solved before the reader has done anything".into(),
            "读者还什么都没做，练习就已经完成了".into(),
        ),
        Flaw::NoSolution => (
            "the exercise has no solution, so nothing proves that it can be solved".into(),
            "练习没有 solution，无法证明它能完成".into(),
        ),
        Flaw::NothingToReplace(text) => (
            format!("the solution replaces {text:?}, which is in no file and no step"),
            format!("solution 要替换 {text:?}，但文件和步骤里都没有这段文本"),
        ),
        Flaw::Unplayable(fault) => {
            let fault = describe_note(language, &fault.note);
            (
                format!("the solution cannot be played: {fault}"),
                format!("solution 无法运行：{fault}"),
            )
        }
        Flaw::Unmet(goal) => {
            let (title, found) = (
                goal.title.text(language),
                describe_found(language, &goal.found),
            );
            (
                format!("the solution misses the goal {title:?}: {found}"),
                format!("solution 没有达成目标 {title:?}：{found}"),
            )
        }
    };
    if language == Language::Chinese {
        chinese
    } else {
        english
    }
}

/// A line for each flaw, with its place. None if the scenario has no exercise.
pub fn faults(
    name: &str,
    text: &str,
    kubelet: Option<KubeletMode>,
    language: Language,
) -> Option<Vec<String>> {
    let (place, flaws) = flaws_of_exercise(name, text, kubelet)?;
    let (line, column) = place.map_or((1, 1), |place| (place.at.line, place.at.column));
    let fault = |flaw| format!("{name}:{line}:{column}: {}", describe(flaw, language));
    Some(flaws.iter().map(fault).collect())
}
