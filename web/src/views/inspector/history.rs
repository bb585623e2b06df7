//! An object's versions, and who wrote which field.

use kubereel::Language;
use kubereel::internals::Decimal;
use kubereel::internals::history::{Version, versions, writers};
use kubereel::internals::{Actor, ChangeKind, Object, actor_name};
use yew::prelude::*;

use super::detour::Question;
use crate::tr;
use crate::views::colour_of;

const MOST_VERSIONS: usize = 200;
const MOST_FIELDS_OF_VERSION: usize = 6;
const MOST_FIELDS_OF_WRITER: usize = 40;

pub fn view(question: &Question, object: &Object) -> Html {
    let (player, l) = (&question.scene.player, question.scene.language);
    let played = &player.reel.played;
    let all = versions(&played.trace, &object.uid(), player.changes());
    let older = all.len().saturating_sub(MOST_VERSIONS);
    let shown: Vec<Version> = all.take(MOST_VERSIONS).collect();
    // Nothing says who wrote what a snapshot brought.
    let witnessed = &shown[..shown.partition_point(|version| version.entry >= played.start())];
    let writers = writers(witnessed);
    let writer = |(actor, fields): (Actor, Vec<&str>)| {
        html! {
            <li class={colour_of(actor)}>
                <strong>{ name(l, actor) }</strong>
                { paths(fields.into_iter(), MOST_FIELDS_OF_WRITER) }
            </li>
        }
    };
    let omission = tr!(
        l,
        "{older} older versions are left out, here and above.",
        "更早的 {older} 个版本已省略，上面的列表也不包含它们。"
    );
    html! {
        <>
            if !writers.is_empty() {
                <div class="writers">
                    <h3>{ tr!(l, "Who last wrote each field", "各字段最后由谁写入") }</h3>
                    <ul>{ for writers.into_iter().map(writer) }</ul>
                </div>
            }
            <div class="causes versions">
                <h3>{ tr!(l, "Versions", "版本") }</h3>
                <ol>{ for shown.iter().map(|version| row(question, version)) }</ol>
                if older > 0 {
                    <p class="more">{ omission }</p>
                }
            </div>
        </>
    }
}

fn row(question: &Question, version: &Version) -> Html {
    let (played, l) = (&question.now.reel.played, question.scene.language);
    let is_given = version.entry < played.start();
    let deed = match version.kind {
        ChangeKind::Added => tr!(l, "· created", "· 创建").into(),
        ChangeKind::Deleted => tr!(l, "· removed", "· 删除").into(),
        ChangeKind::Modified => paths(
            version.fields.iter().map(String::as_str),
            MOST_FIELDS_OF_VERSION,
        ),
    };
    let (current, onclick) = (
        question.current(version.entry),
        question.follow(version.entry),
    );
    html! {
        <li class={colour_of(version.actor)}>
            <button type="button" disabled={is_given} aria-current={current} {onclick}>
                <b>{ format!("v{}", version.number) }</b>
                <span>
                    if is_given {
                        { tr!(l, "before the first step", "第一步之前") }
                    } else {
                        <strong>{ name(l, version.actor) }</strong>
                        { format!(" · {:#} s ", Decimal(played.seconds_at(version.entry), 1)) }
                        { deed }
                    }
                </span>
            </button>
        </li>
    }
}

fn name(language: Language, actor: Actor) -> String {
    actor_name(language, actor)
        .trim_start_matches("the ")
        .to_owned()
}

fn paths<'a>(fields: impl ExactSizeIterator<Item = &'a str>, most: usize) -> Html {
    let more = fields.len().saturating_sub(most);
    html! {
        <span class="fields">
            { for fields.take(most).map(|field| html! { <code>{ field }</code> }) }
            if more > 0 {
                <code>{ format!("+{more}") }</code>
            }
        </span>
    }
}
