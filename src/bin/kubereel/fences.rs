//! `kubereel fences`, which the site generators' integrations call for each page.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use kubereel::Language;
use kubereel::internals::export::{self, Options, Theme, escape};
use kubereel::internals::{View, fingerprint, frame_all};

use crate::markdown::{self, Fence};
use crate::{Outcome, build, check, io, publish};

/// Within a copy of kubereel's site. The element looks for a `scenario` in `scenarios/`.
const FIGURES: &str = "scenarios/figures";

/// Check the fences of a Markdown page, build each, and print the page with a player in its place.
#[derive(Args)]
#[command(
    after_help = "The exit status is that of `kubereel check`. The page is printed only if it is 0."
)]
pub struct Arguments {
    /// The page's path, by which its files are found. Its text comes from standard input.
    pub page: PathBuf,
    /// The folder with the site's copy of kubereel's dist/, into which the figures go.
    #[arg(long, value_name = "FOLDER")]
    pub assets: PathBuf,
    /// The address of that folder, as the page would write it.
    #[arg(long)]
    pub url: String,
    /// The language of the pictures that have no `lang`: en or zh-CN.
    #[arg(long, default_value = "en", value_parser = io::language)]
    pub lang: Language,
}

pub fn main(arguments: Arguments) -> Outcome {
    let text = String::from_utf8(io::read(Path::new("-"))?)
        .map_err(|error| format!("standard input: {error}"))?;
    conclude(with_players(&text, &arguments))
}

pub enum Failure {
    /// A check has failed, and has said why.
    Check(ExitCode),
    Unusable(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Unusable(message)
    }
}

pub fn conclude(output: Result<String, Failure>) -> Outcome {
    match output {
        Ok(output) => io::print(&output).map(|()| ExitCode::SUCCESS),
        Err(Failure::Check(status)) => Ok(status),
        Err(Failure::Unusable(message)) => Err(message),
    }
}

pub fn with_players(page: &str, arguments: &Arguments) -> Result<String, Failure> {
    let mut document = markdown::read(page);
    if let Some(mistake) = document.mistakes(&arguments.page).next() {
        return Err(mistake.into());
    }
    let mut tally = check::Tally::speaking(arguments.lang);
    tally.markdown(&arguments.page, &document);
    if !tally.has_passed() {
        return Err(Failure::Check(tally.exit_status()));
    }
    for fence in document.fences.iter().rev() {
        // A blank line follows, within whatever list or quotation holds the fence.
        let before = document.text[..fence.range.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let margin: String = before
            .chars()
            .map(|it| if matches!(it, '>' | '\t') { it } else { ' ' })
            .collect();
        let player = format!("{}\n{}", player_for(fence, arguments)?, margin.trim_end());
        let end = document.text[..fence.range.end]
            .trim_end_matches('\n')
            .len();
        document.text.replace_range(fence.range.start..end, &player);
    }
    Ok(document.text)
}

/// Named for its contents, so that an unchanged figure does not wake a generator that watches the folder.
fn save(assets: &Path, ending: &str, contents: &[u8]) -> Result<String, String> {
    let name = format!("{:016x}.{ending}", fingerprint(contents));
    let (folder, path) = (assets.join(FIGURES), assets.join(FIGURES).join(&name));
    if !path.exists() {
        let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, contents));
        written.map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(name)
}

fn player_for(
    fence: &Fence,
    Arguments {
        page,
        assets,
        url,
        lang,
    }: &Arguments,
) -> Result<String, String> {
    let attributes = &fence.attributes;
    let language = attributes
        .get("lang")
        .and_then(Language::from_tag)
        .unwrap_or(*lang);
    let (name, input) = fence.input(page, *lang)?;
    let (source, run) = publish::play(&name, &input, io::Playing::default(), *lang)?;
    let reel = save(
        assets,
        "reel",
        &build::reel_of(source.trim_start_matches('\n')),
    )?;

    let (reels, _) = frame_all(&run.reels(attributes.level()), &attributes.framing());
    let scenario = &reels[0].played.scenario;
    let view = match attributes.get("view") {
        Some("owners") => export::View::Owners,
        Some("timeline") => export::View::Timeline,
        None if scenario.view == View::Timeline => export::View::Timeline,
        _ => export::View::Sequence,
    };
    let picture = export::svg(
        &reels,
        language,
        Options {
            view: Some(view),
            theme: Theme::Light,
            position: None,
        },
    );
    let picture = save(assets, "svg", picture.as_bytes())?;

    let mut tag = format!(r#"<kube-reel scenario="figures/{reel}""#);
    for (name, value) in attributes.for_the_element() {
        tag += &format!(r#" {name}="{}""#, escape(value));
    }
    if let Some(height) = attributes.get("height") {
        tag += &format!(r#" style="--kubereel-height: {height}px""#);
    }
    let (url, title) = (
        escape(url.trim_end_matches('/')),
        escape(
            Some(scenario.title.text(language))
                .filter(|it| !it.is_empty())
                .unwrap_or("kubereel"),
        ),
    );
    Ok(format!(
        r#"{tag}><img src="{url}/{FIGURES}/{picture}" alt="{title}"></kube-reel>"#
    ))
}
