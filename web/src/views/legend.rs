//! What the marks of a picture mean.

use kubereel::internals::shape::{Legend, Shape};
use yew::prelude::*;

use super::shapes::draw;

pub fn view(legend: &Legend) -> Html {
    let item = |(sample, meaning): &(Option<Shape>, String)| {
        html! {
            <li>
                if let Some(sample) = sample {
                    <svg width="20" height="10" aria-hidden="true">{ draw(sample) }</svg>
                }
                { meaning }
            </li>
        }
    };
    html! { <ul class="legend">{ for legend.iter().map(item) }</ul> }
}
