//! The chain of causes, back to the command.

use kubereel::internals::{ChangeKind, EntryId, Message, Object, Reel, What};
use yew::prelude::*;

use super::detour::Question;
use crate::tr;
use crate::views::colour_of;

/// A long rollout is one long chain, of which this many links show at first, and this many once it is unfolded.
const FEW: usize = 6;
const MANY: usize = 200;

pub fn of_message(question: &Question) -> Html {
    let scene = &question.scene;
    let heading = tr!(scene.language, "Because", "起因");
    html! { <Chain question={question.clone()} {heading} last={scene.player.message()} includes_it=false /> }
}

/// Why it is going or gone, and why it exists.
pub fn of_object(question: &Question, object: &Object) -> Html {
    let (player, l) = (&question.scene.player, question.scene.language);
    let (played, changes) = (&player.reel.played, player.changes());
    let so_far = played
        .trace
        .history(&object.uid())
        .iter()
        .take_while(|change| **change < changes);
    let mut versions = so_far.map(|change| &played.trace.changes[*change]);
    let birth = versions
        .next()
        .map(|change| change.entry)
        .filter(|entry| *entry >= played.start());
    let end = versions
        .find(|change| change.kind == ChangeKind::Deleted || change.object.is_terminating());
    let chain = |heading, entry| {
        html! { <Chain question={question.clone()} {heading} last={Message::of(entry)} includes_it=true /> }
    };
    html! {
        <>
            if let Some(end) = end {
                { chain(tr!(l, "Why it was deleted", "它为什么被删除"), end.entry) }
            }
            if let Some(birth) = birth {
                { chain(tr!(l, "Why it exists", "它从何而来"), birth) }
            } else {
                <p class="more">{ tr!(l, "It was there before the first step.", "它在第一步之前就已存在。") }</p>
            }
        </>
    }
}

/// The number of an entry's own message, unless the level of detail leaves it out.
fn number_in(reel: &Reel, entry: EntryId) -> Option<usize> {
    let position = reel.position_of(entry);
    (reel.messages[position].entry == entry).then_some(position + 1)
}

/// A link to a message. A decision comes with its rule and its numbers.
fn item(question: &Question, message: Message) -> Html {
    let (reel, l) = (&question.now.reel, question.scene.language);
    let number = number_in(reel, message.entry).map_or("·".into(), |number| number.to_string());
    let is_decision = matches!(reel.entry(message).what, What::Decision { .. });
    html! {
        <li class={colour_of(reel.speaker(message))}>
            <button type="button" aria-current={question.current(message.entry)} onclick={question.follow(message.entry)}>
                <b>{ number }</b>
                <span>
                    { reel.label(l, message) }
                    if is_decision {
                        <small>{ reel.sentence(l, message) }</small>
                    }
                </span>
            </button>
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct Props {
    question: Question,
    heading: String,
    last: Message,
    includes_it: bool,
}

#[function_component]
fn Chain(
    Props {
        question,
        heading,
        last,
        includes_it,
    }: &Props,
) -> Html {
    let unfolded = use_state(|| None);
    let (reel, last) = (&question.scene.player.reel, *last);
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
        is_unfolded || *nearness < 2 || number_in(reel, cause.entry).is_some()
    };
    let most = if is_unfolded { MANY } else { FEW };
    let shown: Vec<_> = chain
        .iter()
        .enumerate()
        .take(MANY)
        .filter(is_told)
        .take(most)
        .collect();
    let skipped = chain.len() - shown.len();
    let unfold = move |_| unfolded.set(Some(last));
    html! {
        <div class="causes">
            <h3>{ heading }</h3>
            <ol>
                { for shown.into_iter().map(|(_, cause)| item(question, *cause)) }
                if skipped > 0 {
                    <li>
                        <button type="button" class="skipped" disabled={is_unfolded} onclick={unfold}>
                            { tr!(question.scene.language, "… {skipped} more", "… 还有 {skipped} 条") }
                        </button>
                    </li>
                }
                { item(question, root) }
            </ol>
        </div>
    }
}
