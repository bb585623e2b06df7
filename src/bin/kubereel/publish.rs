//! What every command shares that makes a file for others to read.

use std::path::{Path, PathBuf};

use kubereel::internals::{Gate, bundle, decode_text};
use kubereel::{Language, Run};

use crate::io::Playing;

/// Whether a path is one of the inputs, or a manifest in one of their folders.
pub fn would_overwrite(out: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(out) = out.canonicalize() else {
        return false;
    };
    let is_manifest = bundle::is_manifest_name(&out.to_string_lossy());
    let mut inputs = inputs.iter().filter_map(|input| input.canonicalize().ok());
    inputs.any(|input| out == input || is_manifest && out.starts_with(input))
}

/// What may be published of the input. Only a scenario file's own Secrets keep their values.
pub fn screened(name: &str, text: &str, language: Language) -> Result<String, String> {
    let say = |english: &str, chinese: &str| {
        format!(
            "{name}: {}",
            if language == Language::Chinese {
                chinese
            } else {
                english
            }
        )
    };
    let mut gate = Gate::default();
    let source = gate.any_but_authored(text).map_err(|_| {
        say(
            "not exported: it may hold a Secret whose values cannot be found. Mend what `kubereel run` reports of it",
            "未导出：其中可能有 Secret，但无法找到它的值。请先修正 `kubereel run` 报告的问题",
        )
    })?;
    if gate.dropped > 0 {
        eprintln!(
            "{}",
            say(
                "note: the values of its Secrets are left out",
                "注意：已略去其中 Secret 的值"
            )
        );
    }
    let mut gate = Gate::default();
    if gate.any(&source).is_err() || gate.dropped > 0 {
        let warning = say(
            "warning: this scenario writes a Secret, whose values anyone who has the export may read",
            "警告：这个场景写有 Secret，拿到导出文件的人都可能读到它的值",
        );
        eprintln!("{warning}");
    }
    Ok(source)
}

/// The input as it may be published, and its run.
pub fn play(
    name: &str,
    input: &[u8],
    playing: Playing,
    language: Language,
) -> Result<(String, Run), String> {
    let play = |input: &[u8]| {
        playing
            .run(name, input)
            .map_err(|error| error.describe(language))
    };
    // Played as it came first, so that a fault is named at its own line.
    let run = play(input)?;
    let text = decode_text(name, input).expect("it has just been played");
    let source = screened(name, &text, language)?;
    let run = if source == text {
        run
    } else {
        play(source.as_bytes())?
    };
    Ok((source, run))
}
