//! The reader's part, under the transport: a prediction, an exercise, or an edit to try.

use kubereel::Language;
use kubereel::internals::protocol::solved;
use kubereel::internals::{Attempt, GoalResult, Solution, describe_found};
use yew::prelude::*;

use super::{Scene, button, on_click, unbroken};
use crate::app::{Action, App, DeskAction, EditAction, Panel, TeachAction};
use crate::tr;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let Some(scene) = Scene::of(app, cx) else {
        return Html::default();
    };
    let is_shown = app.turn.is_shown == Some(true) && !app.is_presenting;
    html! {
        <>
            { app.asking_step().and_then(|step| question(cx, &scene, step)).or_else(|| guess(app, &scene)) }
            if let Some(attempt) = scene.player.attempt().filter(|_| is_shown) {
                { exercise(app, cx, &scene, attempt) }
            } else if is_shown && !app.is_edited() && !app.desk.shows(Panel::Editor) {
                { suggestion(app, cx) }
            }
        </>
    }
}

fn question(cx: &Context<App>, scene: &Scene, step: usize) -> Option<Html> {
    let (prediction, l) = (scene.player.prediction(step)?, scene.language);
    let choices = prediction
        .choices
        .iter()
        .enumerate()
        .map(|(number, choice)| {
            button(
                choice.text(l).into(),
                on_click(cx, move || TeachAction::Guess(step, number)),
            )
        });
    Some(html! {
        <section class="pane turn" role="status">
            <b class="chip">{ tr!(l, "Predict", "猜一猜") }</b>
            <p class="task">{ scene.prose(prediction.question.text(l)) }</p>
            <div class="choices">{ for choices }</div>
        </section>
    })
}

/// The verdict waits until the step has shown it.
fn guess(app: &App, scene: &Scene) -> Option<Html> {
    let ((step, choice), player, l) = (app.turn.guess?, &scene.player, scene.language);
    let prediction = player
        .prediction(step)
        .filter(|_| player.step() <= step + 1)?;
    let (said, answer) = (
        prediction.choices.get(choice)?.text(l),
        prediction.choices[prediction.answer].text(l),
    );
    let is_shown = player.step() > step || player.step() == step && player.is_at_rest();
    let (class, verdict) = match () {
        () if !is_shown => ("", tr!(l, "You said: {said}", "你的预测：{said}")),
        () if choice == prediction.answer => (
            "met",
            tr!(l, "✓ You were right: {answer}", "✓ 猜对了：{answer}"),
        ),
        () => (
            "unmet",
            tr!(
                l,
                "✕ You said: {said}. What happened: {answer}",
                "✕ 你的预测：{said}。实际上：{answer}"
            ),
        ),
    };
    Some(html! {
        <section class="pane turn" role="status">
            <b class="chip">{ tr!(l, "Predict", "猜一猜") }</b>
            <p class={classes!("task", class)}>{ verdict }</p>
        </section>
    })
}

fn close(cx: &Context<App>, l: Language) -> Html {
    let onclick = on_click(cx, || TeachAction::ShowTurn(false));
    html! { <button type="button" class="tab close" aria-label={tr!(l, "Hide this", "隐藏")} {onclick}>{ "✕" }</button> }
}

fn suggestion(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let text = app
        .workbench
        .as_ref()
        .map_or("", |it| it.original.suggestion.text(l));
    html! {
        if !text.is_empty() {
            <section class="pane turn">
                <button type="button" class="chip" onclick={on_click(cx, || EditAction::ShowSuggestion)}>{ tr!(l, "Try this", "试一试") }</button>
                <p class="task">{ unbroken(text) }</p>
                { close(cx, l) }
            </section>
        }
    }
}

fn goal(goal: &GoalResult, l: Language) -> Html {
    let (class, mark) = if goal.is_met {
        ("met", "✓ ")
    } else {
        ("unmet", "✕ ")
    };
    html! {
        <li {class}>
            { mark }{ goal.title.text(l) }
            if !goal.is_met { { " " }<small>{ describe_found(l, &goal.found) }</small> }
        </li>
    }
}

fn exercise(app: &App, cx: &Context<App>, scene: &Scene, attempt: &Attempt) -> Html {
    let (l, turn, is_solved) = (app.language, &app.turn, app.has_solved());
    let edited = attempt.solution.edits.first().and_then(|(old, _)| {
        let mut documents = app.workbench.as_ref()?.documents().iter();
        Some(documents.find(|it| it.text.contains(&**old))?.name.clone())
    });
    let start = on_click(cx, move || match edited.clone() {
        Some(document) => Action::from(EditAction::ShowDocument(document)),
        None => DeskAction::Show(Panel::Terminal).into(),
    });
    let has_solution = attempt.solution != Solution::default();
    html! {
        <section class={classes!("pane", "turn", "exercise", is_solved.then_some("solved"))} aria-label={tr!(l, "Exercise", "练习")} tabindex="0">
            <b class="chip" role="status">{ if is_solved { tr!(l, "✓ Solved", "✓ 完成了") } else { tr!(l, "Your turn", "轮到你了") } }</b>
            <p class="task">{ scene.prose(attempt.task.text(l)) }</p>
            <ul class="goals" aria-live="polite">{ for attempt.goals.iter().map(|it| goal(it, l)) }</ul>
            if !is_solved {
                <div class="help">
                    if !app.desk.shows(Panel::Editor) && !app.desk.shows(Panel::Terminal) {
                        <button type="button" class="button primary" onclick={start}>{ tr!(l, "Start", "开始") }</button>
                    }
                    if turn.hints < attempt.hints.len() {
                        { button(tr!(l, "Hint", "提示"), on_click(cx, || TeachAction::Hint)) }
                    } else if has_solution && !turn.shows_solution {
                        { button(tr!(l, "Solution", "答案"), on_click(cx, || TeachAction::ShowSolution)) }
                    }
                </div>
            }
            { close(cx, l) }
            if !is_solved {
                <ol class="hints" aria-live="polite">
                    { for attempt.hints.iter().take(turn.hints).map(|hint| html! { <li>{ scene.prose(hint.text(l)) }</li> }) }
                </ol>
                if turn.shows_solution { { solution(app, cx, &attempt.solution) } }
            }
        </section>
    }
}

fn solution(app: &App, cx: &Context<App>, solution: &Solution) -> Html {
    let mut lines = Vec::new();
    for (old, new) in &solution.edits {
        lines.extend(old.lines().map(|line| ("removed", line)));
        lines.extend(new.lines().map(|line| ("added", line)));
    }
    lines.extend(
        solution
            .commands
            .iter()
            .flat_map(|it| it.lines())
            .map(|line| ("added", line)),
    );
    let original = app
        .workbench
        .as_ref()
        .map(|it| &it.history.original().documents);
    html! {
        <div class="solution">
            { super::code::listing(lines.into_iter()) }
            if original.is_some_and(|original| solved(original, solution).is_ok()) {
                { button(tr!(app.language, "Apply it", "套用答案"), on_click(cx, || TeachAction::ApplySolution)) }
            }
        </div>
    }
}
