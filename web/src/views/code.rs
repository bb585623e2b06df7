//! Lines of YAML, with their keys coloured.

use yew::prelude::*;

/// An object of any size can be inspected, but not all of it drawn.
const MOST_LINES: usize = 1500;
const LONGEST_LINE: usize = 400;

/// Each line comes with its class: `added`, `removed` or none.
pub fn listing<'a>(lines: impl Iterator<Item = (&'static str, &'a str)>) -> Html {
    let mut lines = lines.map(|(class, text)| {
        let end = text.char_indices().nth(LONGEST_LINE).map_or(text.len(), |(end, _)| end);
        let key_end = text[..end].find(": ").or(text[..end].strip_suffix(':').map(str::len)).filter(|end| !text[..*end].contains(['"', '{']));
        let (key, rest) = text[..end].split_at(key_end.unwrap_or(0));
        html! { <span class={classes!("line", class)}><span class="key">{ key }</span>{ rest }if end < text.len() { { "…" } }{ "\n" }</span> }
    });
    let shown: Html = lines.by_ref().take(MOST_LINES).collect();
    html! { <pre class="code" tabindex="0">{ shown }if lines.next().is_some() { <span class="line">{ "…" }</span> }</pre> }
}
