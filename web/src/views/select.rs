//! A `<select>` whose value is the app's.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub value: String,
    pub label: String,
    pub on_choose: Callback<String>,
    pub children: Html,
}

/// Marked if it is the chosen one, since the browser may paint before `Select` has set its value.
pub fn option(value: &str, label: &str, chosen: &str) -> Html {
    html! { <option value={value.to_owned()} selected={value == chosen}>{ label }</option> }
}

/// Once a reader has used a select, the `selected` attribute no longer moves it: only its value does.
#[function_component]
pub fn Select(props: &Props) -> Html {
    let (node, value) = (use_node_ref(), props.value.clone());
    let select = node.clone();
    use_effect(move || {
        select
            .cast::<HtmlSelectElement>()
            .into_iter()
            .for_each(|select| select.set_value(&value))
    });
    let onchange = props
        .on_choose
        .reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! { <select ref={node} class="button" aria-label={props.label.clone()} {onchange}>{ props.children.clone() }</select> }
}
