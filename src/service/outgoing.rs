//! The ways out of the page: a link, a snippet and the exports. Each is made from the text that passed the gate.

use std::rc::Rc;

use super::assembly;
use super::notes::Kept;
use super::opening::Opened;
use crate::diagram::{Reel, frame_all, transcript};
use crate::export::{self, Options, View};
use crate::protocol::{Draft, Export, Format, Shared};
use crate::scenario::{Gate, Runner, read, share};

/// The draft as a scenario file, and whether it has Secret values. None if they cannot be left out.
fn screened(
    opened: &Opened,
    draft: &Draft,
    kept: Kept,
    with_secrets: bool,
) -> Option<(String, bool)> {
    let text = assembly::file(opened, draft, kept);
    let mut gate = Gate::default();
    let screened = gate.any(&text);
    let has_secrets = screened.is_err() || gate.dropped > 0;
    if with_secrets && has_secrets {
        Some((text.to_string(), true))
    } else {
        Some((screened.ok()?, has_secrets))
    }
}

pub fn share(opened: &Opened, draft: &Draft, with_secrets: bool) -> Option<Shared> {
    let (text, has_secrets) = screened(opened, draft, Kept::Narration, with_secrets)?;
    Some(Shared {
        link: share::encode(&text),
        text: text.into(),
        has_secrets,
    })
}

pub fn export(opened: &Opened, request: &Export) -> Option<String> {
    let Export {
        draft,
        with_secrets,
        format,
        language,
        ..
    } = request;
    let kept = if *format == Format::Scenario {
        Kept::NarrationAndExpectations
    } else {
        Kept::Narration
    };
    let (text, _) = screened(opened, draft, kept, *with_secrets)?;
    // A picture shows commands and their output, so it is drawn from a run of that same text.
    let whole = || {
        let runs = read(&draft.texts.file.name, &text).ok()?.runs().into_iter();
        let play = |run| {
            Some(Rc::new(Reel::new(
                Rc::new(Runner::new(Rc::new(run)).ok()?.finish()),
                request.level,
            )))
        };
        runs.map(play).collect::<Option<Vec<_>>>()
    };
    let reels = || Some(frame_all(&whole()?, &request.framing).0);
    let still = |view| Options {
        view: Some(view),
        theme: request.theme,
        position: Some(request.moment),
    };
    Some(match format {
        Format::Scenario => text,
        Format::Transcript => transcript(&whole()?, *language),
        Format::Mermaid => export::mermaid(&reels()?, *language),
        Format::SequenceSvg => export::svg(&reels()?, *language, still(View::Sequence)),
        Format::OwnersSvg => export::svg(&reels()?, *language, still(View::Owners)),
        Format::TimelineSvg => export::svg(
            &reels()?,
            *language,
            Options {
                position: None,
                ..still(View::Timeline)
            },
        ),
        Format::Animation => export::animated_svg(&reels()?, *language, Options::default()),
        Format::Html => export::html(
            &reels()?,
            *language,
            Options::default(),
            &text,
            &request.script,
        ),
    })
}
