//! Finds the `kubereel` fences in Markdown.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// How MkDocs opens an admonition, a collapsible one, or a tab.
const MKDOCS_BLOCKS: [&str; 6] = ["!!! ", "??? ", "???+ ", "=== \"", "===+ ", "===! "];

pub struct Fence {
    /// Of the opening fence, from 1.
    line: usize,
    column: usize,
    body: String,
    /// For each line of the body, how many characters a list or a quotation puts before it.
    margins: Vec<usize>,
}

impl Fence {
    /// The body, on the lines that it has in the outer file, so that a message which cites a line is right.
    pub fn text_in_place(&self) -> String {
        "\n".repeat(self.line) + &self.body
    }

    /// Where a place in [`Self::text_in_place`] is in the outer file.
    pub fn place(&self, line: usize, column: usize) -> (usize, usize) {
        match line.checked_sub(self.line + 1) {
            Some(index) => (line, column + self.margins.get(index).unwrap_or(&0)),
            None => (self.line, self.column),
        }
    }
}

pub fn in_markdown(markdown: &str) -> Vec<Fence> {
    let markdown = markdown
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let common = as_common_mark(&markdown);
    let options = Options::ENABLE_FOOTNOTES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let (mut fences, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new_ext(&common, options).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) if is_ours(&info) => {
                open = Some((range.start, String::new()));
            }
            // The parser supplies spaces of its own for a tab that a margin splits.
            (Event::Text(text), Some((_, body))) if text.len() != range.len() => {
                body.push_str(&text)
            }
            (Event::Text(_), Some((_, body))) => body.push_str(&markdown[range]),
            (Event::End(TagEnd::CodeBlock), _) => {
                fences.extend(
                    open.take()
                        .map(|(start, body)| fence_at(&markdown, start, body)),
                );
            }
            _ => {}
        }
    }
    fences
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

fn fence_at(markdown: &str, start: usize, body: String) -> Fence {
    let (before, after) = markdown.split_at(start);
    let margin =
        |(outer, inner): (&str, &str)| outer.chars().count().saturating_sub(inner.chars().count());
    Fence {
        line: before.matches('\n').count() + 1,
        column: before
            .chars()
            .rev()
            .take_while(|character| *character != '\n')
            .count()
            + 1,
        margins: after
            .lines()
            .skip(1)
            .zip(body.lines())
            .map(margin)
            .collect(),
        body,
    }
}
