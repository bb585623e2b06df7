//! The author's sliders, switches, choices and buttons.

use kubereel::internals::protocol::values_of;
use kubereel::internals::{Control, ControlForm, Text};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Scene;
use super::select::{Select, option};
use crate::app::{Action, App, EditAction};
use crate::tr;

pub fn view(app: &App, scene: &Scene) -> Html {
    let Some(workbench) = app
        .workbench
        .as_ref()
        .filter(|it| !it.original.controls.is_empty())
    else {
        return Html::default();
    };
    let control = |(position, control): (usize, &Control)| {
        let written = values_of(workbench.documents(), control)
            .next()
            .map(|(_, value)| value);
        let set = scene
            .act
            .reform(move |value| Action::from(EditAction::Set(position, value)));
        input(scene, control, app.wished_value(position).or(written), set)
    };
    let l = scene.language;
    html! {
        <div class="knobs" role="group" aria-label={tr!(l, "Controls", "控件")}>
            { for workbench.original.controls.iter().enumerate().map(control) }
            if app.is_waiting() { <progress aria-label={tr!(l, "Playing it again", "正在重新演算")} /> }
        </div>
    }
}

/// `value` is None once the reader has edited its place away.
fn input(scene: &Scene, control: &Control, value: Option<&str>, set: Callback<String>) -> Html {
    let label = control.label.text(scene.language).to_owned();
    let field = |event: &Event| event.target_unchecked_into::<HtmlInputElement>();
    let (disabled, shown) = (value.is_none(), value.unwrap_or("–").to_owned());
    match &control.form {
        ControlForm::Button(command) => scene.run_button(label, command),
        ControlForm::Slider {
            min,
            max,
            step,
            unit,
        } => html! {
            <label>
                { label }
                <Slider range={[*min, *max, *step]} value={shown.clone()} {disabled} on_input={set} />
                <b>{ shown }{ " " }{ &**unit }</b>
            </label>
        },
        ControlForm::Switch(values) => {
            let (checked, values) = (value == Some(&values[1]), values.clone());
            let onchange = set.reform(move |event: Event| {
                values[usize::from(field(&event).checked())].to_string()
            });
            html! { <label><input type="checkbox" role="switch" {checked} {disabled} {onchange} />{ label }</label> }
        }
        ControlForm::Choices(choices) => {
            let typed = Some(Text::from(&*shown)).filter(|typed| !choices.contains(typed));
            let options = choices
                .iter()
                .chain(&typed)
                .map(|choice| option(choice, choice, &shown));
            html! {
                <label>
                    { &label }
                    <Select value={shown.clone()} {label} on_choose={set}>{ for options }</Select>
                </label>
            }
        }
    }
}

#[derive(Properties, PartialEq)]
struct SliderProps {
    /// The least, the greatest, and the step.
    range: [i64; 3],
    value: String,
    disabled: bool,
    on_input: Callback<String>,
}

#[function_component]
fn Slider(props: &SliderProps) -> Html {
    // Yew sets a value before the other attributes, when the default range would still cut it short.
    let node = use_node_ref();
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        node.cast::<HtmlInputElement>()
            .iter()
            .for_each(|slider| slider.set_value(value))
    });
    let [min, max, step] = props.range.map(|number| number.to_string());
    let oninput = props
        .on_input
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! { <input ref={node} type="range" {min} {max} {step} disabled={props.disabled} {oninput} /> }
}
