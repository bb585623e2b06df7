//! The end of the course: what the reader has done, what is left, and where to go from here.

use yew::prelude::*;

use crate::app::App;
use crate::course::{self, Lesson, PLAYGROUND};
use crate::tr;
use crate::views::{gallery, link};

const MOST_LISTED: usize = 6;

pub fn view(app: &App, cx: &Context<App>) -> Html {
    let l = app.language;
    let left: Vec<&Lesson> = course::lessons()
        .filter(|it| !app.progress.has_finished(it))
        .collect();
    let item = |lesson: &&Lesson| html! { <li>{ link(cx, Some(lesson.name), "", lesson.title.text(l).into()) }</li> };
    let count = left.len();
    html! {
        <div class="finish">
            if left.is_empty() {
                <h3>{ tr!(l, "You have watched every lesson and solved every exercise.", "所有课程都看完了，所有练习都完成了。") }</h3>
            } else {
                <h3>{ tr!(l, "That was the last lesson. Still open: {count}.", "这是最后一课。还有 {count} 课没有完成。") }</h3>
                <ul>{ for left.iter().take(MOST_LISTED).map(item) }</ul>
            }
            { gallery::progress(app) }
            <p>{ tr!(l, "One idea ran through all of it: you store what you want, and controllers keep comparing that with what there is. When something is stuck, ask which controller is waiting, and for what.", "整门课只讲了一件事：你保存期望的状态，控制器不断拿它和现状比较。遇到卡住的情况，就去问是哪个控制器在等、在等什么。") }</p>
            <div class="row">
                { link(cx, Some(PLAYGROUND), "button primary", tr!(l, "Try your own manifest", "试试自己的清单").into()) }
                { link(cx, None, "button", tr!(l, "All lessons", "全部课程").into()) }
            </div>
        </div>
    }
}
