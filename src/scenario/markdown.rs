//! Narration that is written as Markdown. Only code, emphasis and links are kept, and HTML stays text.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::{Prose, Step};
use crate::base::Text;
use crate::played::Span;

/// To the web, to an address of mail, or within the site. Any other scheme could run a script.
fn is_safe(address: &str) -> bool {
    let scheme = address
        .split(['/', '?', '#'])
        .next()
        .and_then(|head| head.split_once(':'));
    scheme.is_none_or(|(scheme, _)| {
        ["http", "https", "mailto"].contains(&&*scheme.to_ascii_lowercase())
    })
}

fn spans_of(markdown: &str) -> Vec<Span> {
    let (mut spans, mut style) = (Vec::new(), Span::default());
    for event in Parser::new(markdown) {
        let mut add = |text: &str, is_code| {
            spans.push(Span {
                text: text.into(),
                is_code,
                ..style.clone()
            })
        };
        match event {
            Event::Code(code) => add(&code, true),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => add(&text, false),
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_)) => add(" ", false),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                style.is_emphasised ^= true
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style.is_strong ^= true,
            Event::Start(Tag::Link { dest_url, .. }) if is_safe(&dest_url) => {
                style.link = Some(Text::from(&*dest_url))
            }
            Event::End(TagEnd::Link) => style.link = None,
            _ => {}
        }
    }
    spans.pop_if(|last| &*last.text == " ");
    spans
}

/// The step with its narration as plain text, which any export can print, and its styles beside that.
pub fn rendered(step: &Step) -> Step {
    let spans = [&step.narration.english, &step.narration.chinese].map(|text| spans_of(text));
    let [english, chinese] = spans
        .each_ref()
        .map(|spans| spans.iter().map(|it| &*it.text).collect::<String>().into());
    Step {
        narration: Prose { english, chinese },
        spans,
        ..step.clone()
    }
}
