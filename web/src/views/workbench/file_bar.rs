//! The name of a file that can be renamed or removed.

use kubereel::Language;
use kubereel::internals::Text;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::{Action, EditAction};
use crate::tr;
use crate::views::button;
use crate::workbench::is_file_name;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: Text,
    pub taken: Vec<Text>,
    pub language: Language,
    pub act: Callback<Action>,
}

#[function_component]
pub fn FileBar(
    Props {
        name,
        taken,
        language: l,
        act,
    }: &Props,
) -> Html {
    let (field, l) = (use_node_ref(), *l);
    // Not a `value`, which would be set anew at every frame while the reader types.
    use_effect_with((field.clone(), name.clone()), |(field, name)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(name);
            field.set_custom_validity("");
        }
    });
    let onchange = {
        let (old, taken, act) = (name.clone(), taken.clone(), act.clone());
        move |event: Event| {
            let field: HtmlInputElement = event.target_unchecked_into();
            let new = Text::from(field.value().trim());
            let objection = if !is_file_name(&new) {
                tr!(
                    l,
                    "Use letters, digits and - _ . / only.",
                    "只能使用字母、数字和 - _ . /。"
                )
            } else if new != old && taken.contains(&new) {
                tr!(l, "Another file has this name.", "已有同名的文件。")
            } else {
                act.emit(EditAction::RenameFile(old.clone(), new).into());
                String::new()
            };
            field.set_custom_validity(&objection);
            field.report_validity();
        }
    };
    let removed = name.clone();
    html! {
        <div class="status file-bar">
            <input ref={field} type="text" aria-label={tr!(l, "File name", "文件名")} spellcheck="false" autocapitalize="off" {onchange} />
            { button(tr!(l, "Remove file", "移除文件"), act.reform(move |_| EditAction::RemoveFile(removed.clone()).into())) }
        </div>
    }
}
