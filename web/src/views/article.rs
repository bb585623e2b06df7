//! The home page's link to the example article, which the npm package and a docs site's copy leave out.

use gloo::net::http::{Method, RequestBuilder};
use kubereel::Language;
use yew::prelude::*;

use crate::browser::Host;
use crate::{Shared, tr};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub host: Shared<Host>,
    pub language: Language,
}

#[function_component]
pub fn ArticleLink(Props { host, language }: &Props) -> Html {
    let is_served = use_state_eq(|| false);
    let (answer, address) = (is_served.setter(), host.locate("article/index.html"));
    use_effect_with((), move |()| {
        yew::platform::spawn_local(async move {
            let response = RequestBuilder::new(&address).method(Method::HEAD).send();
            answer.set(response.await.is_ok_and(|it| it.ok()));
        });
    });
    let l = *language;
    let page = if l == Language::Chinese {
        "article/zh.html"
    } else {
        "article/index.html"
    };
    html! {
        <p class="article">
            if *is_served {
                { tr!(l, "Writing docs? See it in an article: ", "要写文档？看看它在文章里的样子：") }
                <a href={host.locate(page)}>{ tr!(l, "Who made this Pod?", "这个 Pod 是谁创建的？") }</a>
            }
        </p>
    }
}
