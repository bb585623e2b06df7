//! Writes SVG. Every look is a presentation attribute, since a page's security policy may block `<style>`.

use std::cell::RefCell;

use super::Theme;
use super::palette::{Colour, LINE, PANEL};
use crate::base::Language;
use crate::diagram::Font;
use crate::diagram::shape::{Rect, px, rect};

pub const SANS: &str = "Inter,-apple-system,'Segoe UI',Roboto,Arial,'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif";
const MONO: &str = "'JetBrains Mono',ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace";

pub const CENTRED: &str = r#" text-anchor="middle""#;
pub const RIGHT_ALIGNED: &str = r#" text-anchor="end""#;

/// Text or an attribute's value, on one line. XML cannot hold control characters at all.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(printable(character)),
        }
    }
    escaped
}

/// What XML and Mermaid can hold on one line.
pub fn printable(character: char) -> char {
    match character {
        '\n' | '\r' | '\t' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    }
}

pub fn moved(x: f32, y: f32, content: &str) -> String {
    format!(
        "<g transform=\"translate({} {})\">{content}</g>\n",
        px(x),
        px(y)
    )
}

pub fn placement(at: Rect) -> String {
    let [x, y, width, height] = [at.x, at.y, at.width.max(0.0), at.height].map(px);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// Shows only what falls inside, with its corner as the origin. Unlike a clip path it needs no id.
pub fn window(at: Rect, content: &str) -> String {
    format!("<svg {}>{content}</svg>\n", placement(at))
}

pub struct Pen {
    pub language: Language,
    theme: Theme,
    /// What changes for a reader who prefers the dark, under [`Theme::Auto`].
    dark_rules: RefCell<String>,
}

impl Pen {
    pub fn new(language: Language, theme: Theme) -> Self {
        Self {
            language,
            theme,
            dark_rules: RefCell::default(),
        }
    }

    pub fn paint(&self, fill: Option<Colour>, stroke: Option<Colour>) -> String {
        let (mut attributes, mut classes) = (String::new(), Vec::new());
        for (property, colour) in [("fill", fill), ("stroke", stroke)] {
            let Some(Colour(light, dark)) = colour else {
                continue;
            };
            attributes += &format!(
                " {property}=\"#{:06x}\"",
                if self.theme == Theme::Dark {
                    dark
                } else {
                    light
                }
            );
            if self.theme == Theme::Auto {
                // Named for what it does, so that several pictures in one page agree.
                let class = format!("{}{dark:06x}", &property[..1]);
                let (rule, mut rules) = (
                    format!(".{class}{{{property}:#{dark:06x}}}"),
                    self.dark_rules.borrow_mut(),
                );
                if !rules.contains(&rule) {
                    rules.push_str(&rule);
                }
                classes.push(class);
            }
        }
        if classes.is_empty() {
            attributes
        } else {
            format!("{attributes} class=\"{}\"", classes.join(" "))
        }
    }

    pub fn rectangle(
        &self,
        at: Rect,
        radius: f32,
        fill: Colour,
        stroke: Option<Colour>,
        extra: &str,
    ) -> String {
        format!(
            "<rect {} rx=\"{radius}\"{}{extra}/>",
            placement(at),
            self.paint(Some(fill), stroke)
        )
    }

    pub fn line(&self, path: &str, colour: Colour, extra: &str) -> String {
        format!(
            "<path d=\"{path}\" fill=\"none\"{}{extra}/>",
            self.paint(None, Some(colour))
        )
    }

    pub fn text(
        &self,
        (x, y): (f32, f32),
        font: Font,
        colour: Colour,
        extra: &str,
        text: &str,
    ) -> String {
        self.marked_up_text(
            (x, y),
            font,
            &(self.paint(Some(colour), None) + extra),
            &escape(text),
        )
    }

    pub fn marked_up_text(
        &self,
        (x, y): (f32, f32),
        font: Font,
        attributes: &str,
        markup: &str,
    ) -> String {
        let font = match font {
            Font::Sans(size) => format!(r#"font-size="{size}""#),
            Font::Bold(size) => format!(r#"font-size="{size}" font-weight="600""#),
            Font::Mono(size) => {
                format!(r#"font-size="{size}" font-family="{MONO}" xml:space="preserve""#)
            }
        };
        format!(
            "<text x=\"{}\" y=\"{}\" {font}{attributes}>{markup}</text>",
            px(x),
            px(y)
        )
    }

    /// The picture on its panel.
    pub fn document(
        &self,
        (width, height): (f32, f32),
        title: &str,
        content: &str,
        styles: &str,
    ) -> String {
        let (width, height, tag) = (width.ceil(), height.ceil(), self.language.tag());
        let panel = self.rectangle(
            rect(0.5, 0.5, width - 1.0, height - 1.0),
            10.0,
            PANEL,
            Some(LINE),
            "",
        );
        let styles = match self.dark_rules.borrow().as_str() {
            "" => styles.to_owned(),
            rules => format!("@media (prefers-color-scheme:dark){{{rules}}}{styles}"),
        };
        let styles = if styles.is_empty() {
            styles
        } else {
            format!("<style>{styles}</style>\n")
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" lang=\"{tag}\" font-family=\"{SANS}\" font-style=\"normal\" \
             font-weight=\"400\" font-variant=\"none\">\n<title>{}</title>\n{styles}{panel}\n{content}</svg>\n",
            escape(title)
        )
    }
}
