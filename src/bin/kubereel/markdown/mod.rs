//! Finds the `kubereel` fences in Markdown, and the links that lead to their moments.

mod attributes;

use std::ops::Range;
use std::path::Path;

pub use attributes::Attributes;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use kubereel::Language;

use crate::{inputs, lessons};

/// How MkDocs opens an admonition, a collapsible one, or a tab.
const MKDOCS_BLOCKS: [&str; 6] = ["!!! ", "??? ", "???+ ", "=== \"", "===+ ", "===! "];

pub struct Fence {
    /// Of the opening fence, from 1.
    line: usize,
    column: usize,
    body: String,
    pub attributes: Attributes,
    /// Of all of it, in [`Document::text`].
    pub range: Range<usize>,
    /// For each line of the body, how many characters a list or a quotation puts before it.
    margins: Vec<usize>,
}

impl Fence {
    /// The body, on the lines that it has in the outer file, so that a message which cites a line is right.
    fn text_in_place(&self) -> String {
        "\n".repeat(self.line) + &self.body
    }

    /// The name and the text of its scenario: the body, or the file or lesson that it names. `page` holds the fence.
    pub fn input(&self, page: &Path, language: Language) -> Result<(String, Vec<u8>), String> {
        let Some(file) = self.attributes.get("file") else {
            let text = inputs::with_files_beside(page, self.text_in_place().into(), language)?;
            return Ok((page.to_string_lossy().into(), text));
        };
        if !self.body.trim().is_empty() {
            return Err("a fence with file= must be empty".into());
        }
        let beside = page.with_file_name("").join(file);
        let is_lesson = !beside.exists() && lessons::named(Path::new(file)).is_some();
        let path = if is_lesson { file.into() } else { beside };
        let input = inputs::read(&[path], language)?;
        Ok((input.name, input.bytes))
    }

    /// Where a place in [`Self::text_in_place`] is in the outer file.
    pub fn place(&self, line: usize, column: usize) -> (usize, usize) {
        match line.checked_sub(self.line + 1) {
            Some(index) => (line, column + self.margins.get(index).unwrap_or(&0)),
            None => (self.line, self.column),
        }
    }
}

/// A link of the form `#FIGURE:MOMENT`.
pub struct Link {
    pub line: usize,
    pub column: usize,
    pub figure: String,
    pub moment: String,
}

pub struct Document {
    /// With plain line endings.
    pub text: String,
    pub fences: Vec<Fence>,
    pub links: Vec<Link>,
}

impl Document {
    /// A line for each fence with an attribute that a site's build refuses: its place in `page`, and the cause.
    pub fn mistakes(&self, page: &Path) -> impl Iterator<Item = String> {
        self.fences.iter().filter_map(move |fence| {
            let (Fence { line, column, .. }, mistake) = (fence, fence.attributes.mistake()?);
            Some(format!("{}:{line}:{column}: {mistake}", page.display()))
        })
    }
}

pub fn read(markdown: &str) -> Document {
    let markdown = markdown
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let common = as_common_mark(&markdown);
    let options = Options::ENABLE_FOOTNOTES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut fences, mut links, mut open) = (Vec::new(), Vec::new(), None);
    for (event, range) in Parser::new_ext(&common, options).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) if is_ours(&info) => {
                open = Some((Attributes::of(&info), String::new()));
            }
            // The parser supplies spaces of its own for a tab that a margin splits.
            (Event::Text(text), Some((_, body))) if text.len() != range.len() => {
                body.push_str(&text)
            }
            (Event::Text(_), Some((_, body))) => body.push_str(&markdown[range]),
            (Event::End(TagEnd::CodeBlock), _) => {
                fences.extend(
                    open.take()
                        .map(|(attributes, body)| fence_at(&markdown, range, attributes, body)),
                );
            }
            (Event::Start(Tag::Link { dest_url, .. }), _) => {
                links.extend(link_at(&markdown[..range.start], &dest_url))
            }
            _ => {}
        }
    }
    Document {
        text: markdown,
        fences,
        links,
    }
}

/// The line and the column at which a text ends, from 1.
fn place_after(text: &str) -> (usize, usize) {
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    (
        text.matches('\n').count() + 1,
        last_line.chars().count() + 1,
    )
}

fn link_at(before: &str, address: &str) -> Option<Link> {
    let (figure, moment) = address.strip_prefix('#')?.split_once(':')?;
    let (line, column) = place_after(before);
    let moment = percent_decode_str(&moment.replace('+', " "))
        .decode_utf8_lossy()
        .into_owned();
    Some(Link {
        line,
        column,
        figure: figure.into(),
        moment,
    })
}

/// `kubereel`, with whatever a generator allows after a language, or `{ .kubereel }`.
fn is_ours(info: &str) -> bool {
    info.trim_start_matches(['{', ' ', '.'])
        .split([' ', '\t', ',', ':', '{', '}'])
        .next()
        == Some("kubereel")
}

/// To CommonMark, what MkDocs indents under `!!! note` is code. Under a list item it is content, so each such opening
/// is overwritten with an item's, which moves nothing.
fn as_common_mark(markdown: &str) -> String {
    const ITEM: &str = "-   x";
    let rewrite = |line: &str| {
        let content = line.trim_start_matches([' ', '\t', '>']);
        match content.get(ITEM.len()..) {
            Some(rest)
                if !rest.is_empty()
                    && MKDOCS_BLOCKS
                        .iter()
                        .any(|opening| content.starts_with(opening)) =>
            {
                [&line[..line.len() - content.len()], ITEM, rest].concat()
            }
            _ => line.to_owned(),
        }
    };
    markdown.split_inclusive('\n').map(rewrite).collect()
}

fn fence_at(markdown: &str, range: Range<usize>, attributes: Attributes, body: String) -> Fence {
    let (before, after) = markdown.split_at(range.start);
    let (line, column) = place_after(before);
    let margin =
        |(outer, inner): (&str, &str)| outer.chars().count().saturating_sub(inner.chars().count());
    Fence {
        line,
        column,
        range,
        attributes,
        margins: after
            .lines()
            .skip(1)
            .zip(body.lines())
            .map(margin)
            .collect(),
        body,
    }
}
