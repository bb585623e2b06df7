//! Terms in a sentence, and the explanation of the one that was clicked.

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, ToggleEvent};
use yew::prelude::*;

use super::{Scene, link, unbroken};
use crate::app::{App, DeskAction};
use crate::glossary::terms_in;
use crate::{course, tr};

pub fn with_terms(scene: &Scene, text: &str) -> Html {
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (place, term) in terms_in(text) {
        let onclick = scene
            .act
            .reform(move |_| DeskAction::Explain(Some(term)).into());
        pieces.push(unbroken(&text[done..place.start]));
        // A line may break after a button, which would leave a full stop on its own.
        let rest = text[place.end..].trim_start_matches(|it| ".,:;。，：；、".contains(it));
        done = text.len() - rest.len();
        let punctuation = &text[place.end..done];
        pieces.push(html! { <span class="term-and-stop"><button type="button" class="term" {onclick}>{ &text[place] }</button>{ punctuation }</span> });
    }
    html! { <>{ for pieces }{ unbroken(&text[done..]) }</> }
}

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let (Some(term), l) = (app.desk.explained, app.language) else {
        return Html::default();
    };
    let lesson = term
        .lesson
        .filter(|lesson| Some(*lesson) != app.lesson.as_deref());
    let name = term.name.text(l);
    html! {
        <Popover key={name} label={name} on_close={cx.link().callback(|()| DeskAction::Explain(None))}>
            <h2>{ name }</h2>
            <p>{ term.meaning.text(l) }</p>
            if let Some(title) = lesson.map(|lesson| course::title(lesson, l)) {
                { link(cx, lesson, "", tr!(l, "Lesson: {title}", "相关课程：{title}").into()) }
            }
        </Popover>
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    label: &'static str,
    on_close: Callback<()>,
    children: Html,
}

/// The browser closes it on Escape and on a click outside.
#[function_component]
fn Popover(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        drop(node.cast::<HtmlElement>().map(|it| it.show_popover()))
    });
    // The later `toggle` would come after a click that asks for the next term.
    let on_close = props.on_close.clone();
    use_effect_with(node.clone(), move |node| {
        let listener = node.get().map(|node| {
            EventListener::new(&node, "beforetoggle", move |event| {
                if event.unchecked_ref::<ToggleEvent>().new_state() == "closed" {
                    on_close.emit(());
                }
            })
        });
        move || drop(listener)
    });
    html! {
        <div ref={node} popover="auto" class="explanation" role="dialog" aria-label={props.label} tabindex="-1" autofocus=true>
            { props.children.clone() }
        </div>
    }
}
