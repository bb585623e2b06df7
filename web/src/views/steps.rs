//! The scenario's commands, each with what it printed once the run has come that far.

use kubereel::internals::{Decimal, Notice, describe};
use yew::prelude::*;

use super::size::reveal_child;
use super::{Scene, unbroken};
use crate::player::Control;
use crate::tr;

/// A long scenario lists this many steps either side of the present page of them.
const PAGE: usize = 50;
/// The exit status of a command that a later step cut into, which is no failure.
const INTERRUPTED: i32 = 130;
const MOST_LINES: usize = 300;
const MOST_NOTICES: usize = 30;

pub fn notices(scene: &Scene, step: usize) -> Html {
    let notice = |notice: &Notice| html! { <p class={classes!("notice", notice.note.is_error().then_some("error"))}>{ describe(scene.language, notice) }</p> };
    scene.player.reel.played.steps[step]
        .outcome
        .notices
        .iter()
        .take(MOST_NOTICES)
        .map(notice)
        .collect()
}

fn printed(class: &'static str, text: &str) -> Html {
    let end = text
        .match_indices('\n')
        .nth(MOST_LINES)
        .map_or(text.len(), |(end, _)| end);
    let is_table = class == "stdout" && text.contains("  ");
    html! { if !text.is_empty() { <pre class={classes!(class, (!is_table).then_some("prose"))} tabindex="0">{ text[..end].trim_end() }if end < text.len() { { "\n…" } }</pre> } }
}

/// What a typed command printed, for a player that has no list of the steps.
pub fn answer(scene: &Scene, step: usize) -> Html {
    let played = &scene.player.reel.played;
    let Some((authored, played)) = played.scenario.steps.get(step).zip(played.steps.get(step))
    else {
        return Html::default();
    };
    html! {
        <div class="answer" role="log" aria-label={tr!(scene.language, "Output", "输出")}>
            <code>{ "$ " }{ authored.command().lines().next() }</code>
            { printed("stdout", &played.outcome.stdout) }
            { printed("stderr", &played.outcome.stderr) }
            { notices(scene, step) }
        </div>
    }
}

#[function_component]
pub fn Steps(scene: &Scene) -> Html {
    let (list, player) = (use_node_ref(), &scene.player);
    let (played, current) = (&player.reel.played, player.step());
    let next_entry = player
        .reel
        .messages
        .get(player.position + 1)
        .map_or(usize::MAX, |next| next.entry);
    let has_returned = played.steps[current].returned < next_entry;
    {
        let list = list.clone();
        use_effect_with((current, has_returned, player.reel.clone()), move |_| {
            reveal_child(&list, ".current")
        });
    }
    let step = |position: usize| {
        let (outcome, is_done) = (
            &played.steps[position].outcome,
            position < current || position == current && has_returned,
        );
        let (l, authored) = (scene.language, &played.scenario.steps[position]);
        let after = authored
            .after()
            .map(|after| Decimal(after.as_secs_f64(), 2));
        let is_cut_short = outcome.exit == INTERRUPTED && outcome.notices.is_empty();
        let mark = match () {
            () if is_done && outcome.exit != 0 && !is_cut_short => "✕",
            () if position == current => "▶",
            () if is_done => "✓",
            () => "○",
        };
        html! {
            <li class={classes!((position == current).then_some("current"), (position > current).then_some("future"))}>
                if let Some(seconds) = after { <p class="after">{ tr!(l, "{seconds:#} s into the step above:", "上一步开始 {seconds:#} 秒后：") }</p> }
                <button type="button" onclick={scene.on_click(Control::ToStep(position))}>
                    <span class="mark" aria-hidden="true">{ mark }</span>if authored.only_narrates() { <i>{ authored.narration.text(l) }</i> } else { <code>{ unbroken(authored.command().trim_end()) }</code> }
                </button>
                if is_done { { printed("stdout", &outcome.stdout) }{ printed("stderr", &outcome.stderr) }{ notices(scene, position) } }
            </li>
        }
    };
    let (l, page) = (scene.language, current / PAGE * PAGE);
    let listed = page.saturating_sub(PAGE)..played.steps.len().min(page + 2 * PAGE);
    let (earlier, later) = (listed.start, played.steps.len() - listed.end);
    let leap = |to: usize, label: String| html! { <li class="leap"><button type="button" onclick={scene.on_click(Control::ToStep(to))}>{ label }</button></li> };
    html! {
        <ol class="steps" ref={list} aria-label={tr!(l, "Steps", "步骤")}>
            if earlier > 0 { { leap(earlier - 1, tr!(l, "… {earlier} earlier", "… 前面还有 {earlier} 步")) } }
            { for listed.clone().map(step) }
            if later > 0 { { leap(listed.end, tr!(l, "… {later} more", "… 后面还有 {later} 步")) } }
        </ol>
    }
}
