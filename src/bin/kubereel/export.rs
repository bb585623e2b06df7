//! `kubereel export`.

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use kubereel::Language;
use kubereel::internals::{Level, Timeline, decode_text, export};

use crate::{Outcome, io};

/// Draw a scenario as Mermaid text, an SVG or a page with the player.
#[derive(Args)]
#[command(after_help = "The exit status is that of `kubereel run`.")]
pub struct Arguments {
    /// The file or lesson to play, or - for standard input.
    file: PathBuf,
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
    /// Not for mermaid, whose host chooses. [default: auto]
    #[arg(long, value_enum)]
    theme: Option<Theme>,
    /// For an svg of the owners: the number of the message to draw it at. [default: the last]
    #[arg(long, value_name = "N")]
    at: Option<NonZeroUsize>,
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
        let (is_mermaid, is_graph) = (
            self.format == Format::Mermaid,
            self.view == Some(View::Owners),
        );
        if is_mermaid && is_graph {
            Some(
                "--view owners does not apply to --format mermaid, which is always a sequence diagram",
            )
        } else if is_mermaid && self.theme.is_some() {
            Some("--theme does not apply to --format mermaid: the page that shows it chooses")
        } else if self.at.is_some() && !(self.format == Format::Svg && is_graph) {
            Some("--at applies only to --format svg --view owners")
        } else if self.script.is_some() && self.format != Format::Html {
            Some("--script applies only to --format html")
        } else if self
            .out
            .as_ref()
            .is_some_and(|out| is_same_file(out, &self.file))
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
        });
        let theme = match self.theme {
            None | Some(Theme::Auto) => export::Theme::Auto,
            Some(Theme::Light) => export::Theme::Light,
            Some(Theme::Dark) => export::Theme::Dark,
        };
        export::Options {
            view,
            theme,
            position: self.at.map(|number| number.get() - 1),
        }
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

pub fn main(arguments: Arguments) -> Outcome {
    if let Some(misfit) = arguments.misfit() {
        return Err(format!("error: {misfit}"));
    }
    let (name, language, options) = (
        arguments.file.to_string_lossy(),
        arguments.lang,
        arguments.options(),
    );
    let input = io::read(&arguments.file)?;
    let run = kubereel::run(&name, &input).map_err(|error| error.describe(language))?;
    let reels = run.reels(arguments.level());
    if let Some(at) = arguments.at
        && let length = Timeline::new(reels.clone()).length()
        && at.get() > length
    {
        return Err(format!(
            "error: --at {at} is past the end: the last message is number {length}"
        ));
    }
    let text = match arguments.format {
        Format::Mermaid => export::mermaid(&reels, language),
        Format::Svg => export::svg(&reels, language, options),
        Format::AnimatedSvg => export::animated_svg(&reels, language, options),
        Format::Html => {
            let source = decode_text(&name, &input).expect("it has just been played");
            export::html(
                &reels,
                language,
                options,
                &source,
                arguments.script.as_deref().unwrap_or(export::SCRIPT),
            )
        }
    };
    match arguments.out.filter(|out| out != Path::new("-")) {
        Some(out) => {
            fs::write(&out, text).map_err(|error| format!("{}: {error}", out.display()))?
        }
        None => io::print(&text)?,
    }
    Ok(io::conclude(&run, language))
}
