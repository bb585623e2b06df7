//! A page that embeds the player, with a picture for readers without JavaScript.

use std::rc::Rc;

use super::palette::{PANEL, TEXT};
use super::pen::{SANS, escape};
use super::{Options, Theme, View, captions, svg};
use crate::base::Language;
use crate::diagram::Reel;
use crate::played::Framing;

/// Where a page finds the element, if the site is served beside it as `kubereel/`.
pub const SCRIPT: &str = "kubereel/kubereel.js";

/// `source` is the scenario that the reels were played from, and `script` the address of `kubereel.js`.
pub fn html(
    reels: &[Rc<Reel>],
    language: Language,
    options: Options,
    source: &str,
    script: &str,
) -> String {
    let (title, tag) = (escape(captions::title(reels, language)), language.tag());
    let summary = match reels
        .first()
        .map_or("", |reel| reel.played.scenario.summary.text(language))
    {
        "" => String::new(),
        summary => format!("<p>{}</p>\n", escape(summary)),
    };
    let scheme = match options.theme {
        Theme::Auto => "light dark",
        Theme::Light => "light",
        Theme::Dark => "dark",
    };
    let [ground, ink] =
        [PANEL, TEXT].map(|colour| format!("light-dark(#{:06x}, #{:06x})", colour.0, colour.1));
    format!(
        r#"<!doctype html>
<html lang="{tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="{scheme}">
<title>{title}</title>
<style>
body {{ max-width: 1000px; margin: 2em auto; padding: 0 1em; background: {ground}; color: {ink}; font: 16px/1.5 {SANS}; }}
kube-reel > svg {{ max-width: 100%; height: auto; }}
</style>
<script type="module" src="{script}"></script>
</head>
<body>
<h1>{title}</h1>
{summary}{element}</body>
</html>
"#,
        script = escape(script),
        element = element(reels, language, options, source),
    )
}

/// The `<kube-reel>` tag alone. Its picture has no `<style>`, so that it can stand under any security policy.
fn element(reels: &[Rc<Reel>], language: Language, options: Options, source: &str) -> String {
    let view = match options.view {
        None => "",
        Some(View::Sequence) => r#" view="sequence""#,
        Some(View::Owners) => r#" view="owners""#,
        Some(View::Timeline) => r#" view="timeline""#,
    };
    let detail = reels.first().and_then(|reel| reel.level.detail());
    let detail = detail.map_or(String::new(), |name| format!(r#" detail="{name}""#));
    let (theme, picture_theme) = match options.theme {
        Theme::Auto => ("", Theme::Light),
        Theme::Light => (r#" theme="light""#, Theme::Light),
        Theme::Dark => (r#" theme="dark""#, Theme::Dark),
    };
    let framing = reels
        .iter()
        .find_map(|reel| reel.frame.as_ref())
        .map(|frame| attributes(&frame.framing))
        .unwrap_or_default();
    let picture = svg(
        reels,
        language,
        Options {
            theme: picture_theme,
            ..options
        },
    );
    tag(
        &format!(" lang=\"{}\"{view}{detail}{theme}{framing}", language.tag()),
        source,
        &picture,
    )
}

/// Each with a space before it.
pub fn attributes(framing: &Framing) -> String {
    let attribute = |(name, value): &(&str, String)| format!(" {name}=\"{}\"", escape(value));
    framing.attributes().iter().map(attribute).collect()
}

/// A `<kube-reel>` that holds a scenario. `attributes` and `children` are HTML.
pub fn tag(attributes: &str, source: &str, children: &str) -> String {
    let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let scenario = match survives_a_script_block(&source) {
        true => format!(">\n<script type=\"application/yaml\">\n{source}</script>"),
        false => format!(" source=\"{}\">", exact_attribute(&source)),
    };
    format!("<kube-reel{attributes}{scenario}\n{children}</kube-reel>\n")
}

/// The browser would end the block early or rewrite it, or the element would unescape it.
fn survives_a_script_block(source: &str) -> bool {
    let lower = source.to_ascii_lowercase();
    !["</script", "<!--", "<\\/script", "<\\!--", "\r"]
        .iter()
        .any(|sequence| lower.contains(sequence))
}

fn exact_attribute(text: &str) -> String {
    [
        ("&", "&amp;"),
        ("\"", "&quot;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\r", "&#13;"),
        ("\n", "&#10;"),
    ]
    .iter()
    .fold(text.to_owned(), |text, (character, entity)| {
        text.replace(character, entity)
    })
}
