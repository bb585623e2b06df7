//! An element's size, and scrolling within it.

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
        let measure = Closure::<dyn Fn()>::new(move || {
            if let Some(element) = node.cast::<Element>() {
                setter.set((
                    element.client_width() as f32,
                    element.client_height() as f32,
                ));
            }
        });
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

/// Scrolls this element, and never the page, just far enough to show a band of its content.
pub fn reveal(node: &NodeRef, top: f64, bottom: f64) {
    let Some(element) = node.cast::<Element>() else {
        return;
    };
    let (now, height) = (
        f64::from(element.scroll_top()),
        f64::from(element.client_height()),
    );
    let wanted = now.max(bottom - height).min(top).max(0.0);
    let glides = (wanted - now).abs() < height && !browser::prefers_stillness();
    let options = ScrollToOptions::new();
    options.set_top(wanted);
    options.set_behavior(if glides {
        ScrollBehavior::Smooth
    } else {
        ScrollBehavior::Instant
    });
    element.scroll_to_with_scroll_to_options(&options);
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
