//! CodeMirror as a component. It is downloaded when this is first drawn.

use kubereel::internals::Text;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::Shared;
use crate::browser::{Editor, Host};

#[derive(Clone, PartialEq)]
pub struct Mark {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub host: Shared<Host>,
    /// Each id has its own undo history.
    pub id: String,
    pub text: Text,
    pub is_yaml: bool,
    pub label: String,
    /// What to say if the download fails.
    pub failure: String,
    pub marks: Vec<Mark>,
    pub on_edit: Callback<Text>,
}

pub enum News {
    Loaded(Option<Editor>),
    Edited(String),
}

pub struct EditorView {
    node: NodeRef,
    editor: Option<Editor>,
    has_failed: bool,
    /// The id, text and label that the editor holds, and its marks.
    holds: (String, Text, String),
    marked: Vec<Mark>,
    on_change: Closure<dyn Fn(String, String)>,
}

impl Component for EditorView {
    type Message = News;
    type Properties = Props;

    fn create(cx: &Context<Self>) -> Self {
        let link = cx.link().clone();
        let on_change =
            Closure::new(move |_: String, text: String| link.send_message(News::Edited(text)));
        Self {
            node: NodeRef::default(),
            editor: None,
            has_failed: false,
            holds: Default::default(),
            marked: Vec::new(),
            on_change,
        }
    }

    fn update(&mut self, cx: &Context<Self>, news: News) -> bool {
        match news {
            News::Loaded(editor) => (self.has_failed, self.editor) = (editor.is_none(), editor),
            News::Edited(text) => {
                self.holds.1 = text.into();
                cx.props().on_edit.emit(self.holds.1.clone());
                return false;
            }
        }
        true
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        html! { <div class="editor" ref={&self.node}>if self.has_failed { <p class="placeholder failure">{ &cx.props().failure }</p> }</div> }
    }

    fn rendered(&mut self, cx: &Context<Self>, is_first: bool) {
        let props = cx.props();
        if is_first && let Some(parent) = self.node.cast::<Element>() {
            let (host, on_change) = (props.host.clone(), self.on_change.as_ref().clone());
            cx.link().send_future(async move {
                News::Loaded(
                    host.create_editor(&parent, &on_change)
                        .await
                        .ok()
                        .map(JsCast::unchecked_into),
                )
            });
        }
        let Some(editor) = &self.editor else { return };
        let wanted = (props.id.clone(), props.text.clone(), props.label.clone());
        let has_switched = wanted.0 != self.holds.0;
        if wanted != self.holds {
            editor.show(
                &props.id,
                &props.text,
                if props.is_yaml { "yaml" } else { "plain" },
                &props.label,
            );
            self.holds = wanted;
        }
        if has_switched || self.marked != props.marks {
            editor.clear_marks();
            props
                .marks
                .iter()
                .for_each(|mark| editor.mark(mark.line, mark.column, &mark.message));
            self.marked = props.marks.clone();
        }
        // While the reader types, the view must stay where they are.
        if let Some(first) = props.marks.first().filter(|_| has_switched) {
            editor.reveal(first.line);
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.editor.iter().for_each(Editor::destroy);
    }
}
