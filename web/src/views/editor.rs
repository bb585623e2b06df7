//! CodeMirror as a component. It is downloaded when this is first drawn.

use std::rc::Rc;

use kubereel::Language;
use kubereel::internals::Text;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::button;
use crate::browser::{Editor, Host};
use crate::{Shared, tr};

/// Handing a longer text to the editor stalls the page, so that waits until the reader asks for it.
const LONGEST_SHOWN_UNASKED: usize = 1_000_000;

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
    /// As `web/js/editor.ts` names it.
    pub syntax: &'static str,
    pub label: String,
    pub language: Language,
    pub marks: Vec<Mark>,
    /// The cursor goes to the line whenever the count beside it grows.
    pub wanted_line: (usize, u32),
    /// When this grows, Secret values were dropped, which the editor's undo must not bring back.
    pub screenings: u32,
    /// With whether the edit was a paste.
    pub on_edit: Callback<(Text, bool)>,
}

pub enum News {
    Load,
    Loaded(Option<Editor>),
    ShowLongText,
    Edited(String, bool),
}

/// What the editor was last told.
#[derive(Default)]
struct Held {
    id: String,
    text: Text,
    label: String,
    marks: Vec<Mark>,
    wanted_line: (usize, u32),
    screenings: u32,
}

pub struct EditorView {
    node: NodeRef,
    editor: Option<Editor>,
    has_failed: bool,
    shows_long_text: bool,
    held: Held,
    on_change: Closure<dyn Fn(String, String, bool)>,
}

impl EditorView {
    fn is_withheld(&self, props: &Props) -> bool {
        props.text.len() > LONGEST_SHOWN_UNASKED
            && !self.shows_long_text
            && props.id != self.held.id
    }
}

impl Component for EditorView {
    type Message = News;
    type Properties = Props;

    fn create(cx: &Context<Self>) -> Self {
        let link = cx.link().clone();
        let on_change = Closure::new(move |_: String, text, is_paste| {
            link.send_message(News::Edited(text, is_paste))
        });
        let held = Held {
            screenings: cx.props().screenings,
            ..Held::default()
        };
        Self {
            node: NodeRef::default(),
            editor: None,
            has_failed: false,
            shows_long_text: false,
            held,
            on_change,
        }
    }

    fn update(&mut self, cx: &Context<Self>, news: News) -> bool {
        match news {
            News::Load => {
                let Some(parent) = self.node.cast::<Element>() else {
                    return false;
                };
                let (host, on_change) = (cx.props().host.clone(), self.on_change.as_ref().clone());
                cx.link().send_future(async move {
                    News::Loaded(
                        host.create_editor(&parent, &on_change)
                            .await
                            .ok()
                            .map(JsCast::unchecked_into),
                    )
                });
                return false;
            }
            News::Loaded(editor) => {
                self.has_failed = editor.is_none();
                self.editor = editor;
            }
            News::ShowLongText => self.shows_long_text = true,
            News::Edited(text, is_paste) => {
                self.held.text = text.into();
                cx.props().on_edit.emit((self.held.text.clone(), is_paste));
                return false;
            }
        }
        true
    }

    fn view(&self, cx: &Context<Self>) -> Html {
        let (props, l) = (cx.props(), cx.props().language);
        let megabytes = props.text.len().div_ceil(1_000_000);
        html! {
            <>
                if self.has_failed {
                    <div class="placeholder failure">
                        <p>{ tr!(l, "The editor could not be loaded.", "编辑器加载失败。") }</p>
                        { button(tr!(l, "Retry", "重试"), cx.link().callback(|_| News::Load)) }
                    </div>
                } else if self.is_withheld(props) {
                    <div class="placeholder">
                        <p>{ tr!(l, "This file has {megabytes} MB.", "这个文件有 {megabytes} MB。") }</p>
                        { button(tr!(l, "Show it", "显示它"), cx.link().callback(|_| News::ShowLongText)) }
                    </div>
                }
                <div class="editor" ref={&self.node} hidden={self.has_failed || self.is_withheld(props)} />
            </>
        }
    }

    fn rendered(&mut self, cx: &Context<Self>, is_first: bool) {
        if is_first {
            cx.link().send_message(News::Load);
        }
        let props = cx.props();
        let Some(editor) = self.editor.as_ref().filter(|_| !self.is_withheld(props)) else {
            return;
        };
        let held = &self.held;
        let has_switched = props.id != held.id;
        if has_switched || props.label != held.label || !Rc::ptr_eq(&props.text, &held.text) {
            editor.show(&props.id, &props.text, props.syntax, &props.label);
        }
        if props.screenings > held.screenings {
            editor.forget_undo();
        }
        if has_switched || props.marks != held.marks {
            editor.clear_marks();
            for mark in &props.marks {
                editor.mark(mark.line, mark.column, &mark.message);
            }
            if let Some(first) = props.marks.first() {
                editor.reveal(first.line);
            }
        }
        if props.wanted_line.1 > held.wanted_line.1 {
            editor.go_to(props.wanted_line.0);
        }
        self.held = Held {
            id: props.id.clone(),
            text: props.text.clone(),
            label: props.label.clone(),
            marks: props.marks.clone(),
            wanted_line: props.wanted_line,
            screenings: props.screenings,
        };
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.editor.iter().for_each(Editor::destroy);
    }
}
