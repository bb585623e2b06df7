//! An element's size, and scrolling within it.

use gloo::timers::callback::Timeout;
use kubereel::internals::shape::within;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver, ScrollBehavior, ScrollToOptions};
use yew::prelude::*;

use crate::browser;

/// The width and height inside the scrollbars: zero until it is laid out, and while it is hidden.
#[hook]
pub fn use_size(node: &NodeRef) -> (f32, f32) {
    let size = use_state_eq(|| (0.0, 0.0));
    let setter = size.setter();
    use_effect_with(node.clone(), |node| {
        let (element, node) = (node.cast::<Element>(), node.clone());
        let measure = move || {
            if let Some(element) = node.cast::<Element>() {
                setter.set((
                    element.client_width() as f32,
                    element.client_height() as f32,
                ));
            }
        };
        measure();
        // Not from within the observer: drawing can change a legend and so this size, which the browser reports as an error.
        let measure =
            Closure::<dyn Fn()>::new(move || drop(Timeout::new(0, measure.clone()).forget()));
        let observer = ResizeObserver::new(measure.as_ref().unchecked_ref()).ok();
        observer
            .iter()
            .zip(&element)
            .for_each(|(observer, element)| observer.observe(element));
        move || {
            observer.iter().for_each(ResizeObserver::disconnect);
            drop(measure);
        }
    });
    *size
}

/// How much a picture grows in a pane that is wider than it needs. It never shrinks.
pub fn scale_for(width: f32, natural_width: f32) -> f32 {
    within(width / natural_width, 1.0, 1.4)
}

/// Scrolls this element, and never the page, just far enough to show an area of its content, given by its edges.
pub fn reveal_area(node: &NodeRef, across: (f32, f32), down: (f32, f32)) {
    let Some(element) = node.cast::<Element>() else {
        return;
    };
    let nearest = |now: i32, size: i32, (from, to): (f32, f32)| {
        (now as f32).max(to - size as f32).min(from).max(0.0)
    };
    let top = nearest(element.scroll_top(), element.client_height(), down);
    let is_near = (top as i32 - element.scroll_top()).abs() < element.client_height();
    let options = ScrollToOptions::new();
    options.set_left(nearest(element.scroll_left(), element.client_width(), across).into());
    options.set_top(top.into());
    options.set_behavior(if is_near && !browser::prefers_stillness() {
        ScrollBehavior::Smooth
    } else {
        ScrollBehavior::Instant
    });
    element.scroll_to_with_scroll_to_options(&options);
}

/// The same for a band across it.
pub fn reveal(node: &NodeRef, top: f64, bottom: f64) {
    reveal_area(node, (f32::MAX, 0.0), (top as f32, bottom as f32));
}

/// The same for the first descendant that matches a selector.
pub fn reveal_child(node: &NodeRef, selector: &str) {
    let Some(element) = node.cast::<Element>() else {
        return;
    };
    if let Ok(Some(child)) = element.query_selector(selector) {
        let (outer, inner) = (
            element.get_bounding_client_rect(),
            child.get_bounding_client_rect(),
        );
        let top = inner.top() - outer.top() + f64::from(element.scroll_top());
        reveal(node, top, top + inner.height());
    }
}
