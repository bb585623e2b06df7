//! `kubereel export`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use kubereel::Language;
use kubereel::internals::{Framing, Level, Lockstep, Note, describe_note, export, frame_all};

use crate::{Outcome, inputs, io, publish};

/// Draw a scenario as Mermaid text, an SVG or a page with the player.
#[derive(Args)]
#[command(after_help = "The exit status is that of `kubereel run`.")]
pub struct Arguments {
    /// A scenario or a lesson; or files and folders of manifests; - is standard input.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum)]
    format: Format,
    /// Write to this file instead of standard output.
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// What to draw. By default an svg is the sequence, and an animated-svg has both.
    #[arg(long, value_enum)]
    view: Option<View>,
    #[arg(long, value_enum, default_value_t = Detail::Story)]
    detail: Detail,
    /// The language of explanations: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    lang: Language,
    #[command(flatten)]
    playing: io::Playing,
    /// Not for mermaid, whose host chooses. [default: auto]
    #[arg(long, value_enum)]
    theme: Option<Theme>,
    /// For an svg of the owners or the timeline: a message's number, or the name of a moment. [default: the last]
    #[arg(long, value_name = "MOMENT")]
    at: Option<String>,
    /// Begin at this named moment.
    #[arg(long, value_name = "MOMENT")]
    from: Option<String>,
    /// End at this one.
    #[arg(long, value_name = "MOMENT")]
    to: Option<String>,
    /// Only these lanes, such as deployment-controller,kubelet.
    #[arg(long, value_name = "ACTORS")]
    lanes: Option<String>,
    /// Only these objects and what they own, such as deployment/web,service/web.
    #[arg(long, value_name = "OBJECTS")]
    objects: Option<String>,
    /// Show the hidden steps, and pass over the scenario's own `show`.
    #[arg(long, value_parser = ["all"])]
    show: Option<String>,
    /// For html: the address of the element's script. [default: kubereel/kubereel.js]
    #[arg(long, value_name = "URL")]
    script: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A sequenceDiagram.
    Mermaid,
    /// A still picture.
    Svg,
    /// A picture that plays by CSS alone, for a README.
    AnimatedSvg,
    /// A page that embeds the player.
    Html,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum View {
    Sequence,
    Owners,
    Timeline,
}

#[derive(Clone, Copy, ValueEnum)]
enum Detail {
    Story,
    Writes,
    Everything,
}

#[derive(Clone, Copy, ValueEnum)]
enum Theme {
    Auto,
    Light,
    Dark,
}

impl Arguments {
    /// A flag that would have no effect.
    fn misfit(&self) -> Option<&'static str> {
        let (is_mermaid, is_of_cluster) = (
            self.format == Format::Mermaid,
            matches!(self.view, Some(View::Owners | View::Timeline)),
        );
        if is_mermaid && is_of_cluster {
            Some(
                "--view owners does not apply to --format mermaid, which is always a sequence diagram, and nor does timeline",
            )
        } else if is_mermaid && self.theme.is_some() {
            Some("--theme does not apply to --format mermaid: the page that shows it chooses")
        } else if self.at.is_some() && !(self.format == Format::Svg && is_of_cluster) {
            Some("--at applies only to --format svg --view owners or timeline")
        } else if self.playing.kubelet().is_some() && self.format == Format::Html {
            Some(
                "--kubelet does not apply to --format html, which plays the file anew: use the scenario's kubelet key",
            )
        } else if self.script.is_some() && self.format != Format::Html {
            Some("--script applies only to --format html")
        } else if self
            .out
            .as_ref()
            .is_some_and(|out| publish::would_overwrite(out, &self.paths))
        {
            Some("--out names the input, which would be lost")
        } else {
            None
        }
    }

    fn level(&self) -> Level {
        match self.detail {
            Detail::Story => Level::Story,
            Detail::Writes => Level::Writes,
            Detail::Everything => Level::Everything,
        }
    }

    fn options(&self) -> export::Options {
        let view = self.view.map(|view| match view {
            View::Sequence => export::View::Sequence,
            View::Owners => export::View::Owners,
            View::Timeline => export::View::Timeline,
        });
        let theme = match self.theme {
            None | Some(Theme::Auto) => export::Theme::Auto,
            Some(Theme::Light) => export::Theme::Light,
            Some(Theme::Dark) => export::Theme::Dark,
        };
        export::Options {
            view,
            theme,
            position: None,
        }
    }

    fn framing(&self) -> Framing {
        let mut framing = Framing::default();
        let flags = [
            ("from", &self.from),
            ("to", &self.to),
            ("lanes", &self.lanes),
            ("objects", &self.objects),
            ("show", &self.show),
        ];
        for (name, value) in flags {
            framing.set(name, value.as_deref().unwrap_or_default());
        }
        framing
    }
}

fn matches_nothing(name: &str, language: Language) -> String {
    format!(
        "error: {}",
        describe_note(language, &Note::MatchesNothing(name.into()))
    )
}

/// A number counts from 1, as the player shows it.
fn position_of(at: &str, lockstep: &Lockstep, language: Language) -> Result<usize, String> {
    let length = lockstep.length();
    match at.parse::<usize>() {
        Ok(0) => Err("error: --at counts from 1".into()),
        Ok(number) if number > length => Err(format!(
            "error: --at {at} is past the end: the last message is number {length}"
        )),
        Ok(number) => Ok(number - 1),
        Err(_) => lockstep
            .locate(at)
            .map(|it| it.moment)
            .ok_or_else(|| matches_nothing(at, language)),
    }
}

pub fn main(arguments: Arguments) -> Outcome {
    if let Some(misfit) = arguments.misfit() {
        return Err(format!("error: {misfit}"));
    }
    let language = arguments.lang;
    let input = inputs::read(&arguments.paths, language)?;
    let (source, run) = publish::play(&input.name, &input.bytes, arguments.playing, language)?;
    let (reels, unmatched) = frame_all(&run.reels(arguments.level()), &arguments.framing());
    if let Some(name) = unmatched.first() {
        return Err(matches_nothing(name, language));
    }
    let lockstep = Lockstep::new(reels.clone());
    let position = arguments
        .at
        .as_deref()
        .map(|at| position_of(at, &lockstep, language))
        .transpose()?;
    let options = export::Options {
        position,
        ..arguments.options()
    };
    let text = match arguments.format {
        Format::Mermaid => export::mermaid(&reels, language),
        Format::Svg => export::svg(&reels, language, options),
        Format::AnimatedSvg => export::animated_svg(&reels, language, options),
        Format::Html => export::html(
            &reels,
            language,
            options,
            &source,
            arguments.script.as_deref().unwrap_or(export::SCRIPT),
        ),
    };
    match arguments.out.filter(|out| out != Path::new("-")) {
        Some(out) => {
            fs::write(&out, text).map_err(|error| format!("{}: {error}", out.display()))?
        }
        None => io::print(&text)?,
    }
    Ok(io::conclude(&run, language))
}
