//! The chain of causes, back to the command.

use kubereel::internals::{ChangeKind, Message, Object, What};
use yew::prelude::*;

use crate::player::Control;
use crate::tr;
use crate::views::{Scene, colour_of};

/// A long rollout is one long chain, of which this many links show at first, and this many once it is unfolded.
const FEW: usize = 6;
const MANY: usize = 200;

pub fn of_message(scene: &Scene) -> Html {
    let (message, l) = (scene.player.message(), scene.language);
    html! { <Chain scene={scene.clone()} heading={tr!(l, "Because", "起因")} last={message} includes_it=false /> }
}

/// Why it is going or gone, and why it exists.
pub fn of_object(scene: &Scene, object: &Object) -> Html {
    let (played, l) = (&scene.player.reel.played, scene.language);
    let so_far = played
        .trace
        .history(&object.uid())
        .iter()
        .take_while(|change| **change < scene.player.changes());
    let mut versions = so_far.map(|change| &played.trace.changes[*change]);
    let birth = versions
        .next()
        .map(|change| change.entry)
        .filter(|entry| *entry >= played.start());
    let end = versions
        .find(|change| change.kind == ChangeKind::Deleted || change.object.is_terminating());
    let chain = |heading, entry| html! { <Chain scene={scene.clone()} {heading} last={Message::of(entry)} includes_it=true /> };
    html! {
        <>
            { end.map(|end| chain(tr!(l, "Why it was deleted", "它为什么被删除"), end.entry)) }
            { birth.map_or_else(|| html! { <p class="more">{ tr!(l, "It was there before the first step.", "它在第一步之前就已存在。") }</p> }, |birth| chain(tr!(l, "Why it exists", "它从何而来"), birth)) }
        </>
    }
}

/// A link to a message. A decision comes with its rule and its numbers.
fn item(scene: &Scene, message: Message) -> Html {
    let (reel, l) = (&scene.player.reel, scene.language);
    let position = reel.position_of(message.entry);
    let number = if reel.messages[position].entry == message.entry {
        (position + 1).to_string()
    } else {
        "·".into()
    };
    let is_decision = matches!(reel.entry(message).what, What::Decision { .. });
    html! {
        <li class={colour_of(reel.speaker(message))}>
            <button type="button" onclick={scene.on_click(Control::Reveal(message.entry))}>
                <b>{ number }</b>
                <span>{ reel.label(l, message) }if is_decision { <small>{ reel.sentence(l, message) }</small> }</span>
            </button>
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    scene: Scene,
    heading: String,
    last: Message,
    includes_it: bool,
}

#[function_component]
fn Chain(
    Props {
        scene,
        heading,
        last,
        includes_it,
    }: &Props,
) -> Html {
    let (unfolded, reel, last) = (use_state(|| None), &scene.player.reel, *last);
    let mut chain: Vec<Message> = includes_it
        .then_some(last)
        .into_iter()
        .chain(reel.causes(last))
        .collect();
    let Some(root) = chain.pop() else {
        return Html::default();
    };
    let is_unfolded = *unfolded == Some(last);
    // The nearest causes, and beyond them those that the diagram has.
    let is_told = |(nearness, cause): &(usize, &Message)| {
        is_unfolded
            || *nearness < 2
            || reel.messages[reel.position_of(cause.entry)].entry == cause.entry
    };
    let shown: Vec<_> = chain
        .iter()
        .enumerate()
        .take(MANY)
        .filter(is_told)
        .take(if is_unfolded { MANY } else { FEW })
        .collect();
    let skipped = chain.len() - shown.len();
    html! {
        <div class="causes">
            <h3>{ heading }</h3>
            <ol>
                { for shown.into_iter().map(|(_, cause)| item(scene, *cause)) }
                if skipped > 0 {
                    <li><button type="button" class="skipped" disabled={is_unfolded} onclick={move |_| unfolded.set(Some(last))}>{ tr!(scene.language, "… {skipped} more", "… 还有 {skipped} 条") }</button></li>
                }
                { item(scene, root) }
            </ol>
        </div>
    }
}
