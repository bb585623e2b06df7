//! The kubereel page and the `<kube-reel>` element: one component, in two arrangements.

mod address;
mod app;
mod browser;
mod course;
mod draft;
mod entry;
mod fingerprint;
#[cfg(feature = "engine")]
mod headless;
mod player;
mod source;
mod storage;
mod views;
mod workbench;

use std::rc::Rc;

/// False in the viewer, whose linker then drops all that this guards: the engine, the editor and the page.
const HAS_ENGINE: bool = cfg!(feature = "engine");

/// The first text in English, the second in Chinese.
macro_rules! tr {
    ($language:expr, $english:literal, $chinese:literal $(,)?) => {
        if $language == kubereel::Language::Chinese {
            format!($chinese)
        } else {
            format!($english)
        }
    };
}

pub(crate) use tr;

/// Lets a large value be a property: two are equal only if they are the same one.
pub struct Shared<T>(Rc<T>);

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> yew::html::ImplicitClone for Shared<T> {}

impl<T> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
