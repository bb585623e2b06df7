//! The player: one component, arranged as the page or as the `<kube-reel>` element. It has no engine, and asks one.

mod address;
mod app;
mod browser;
mod course;
mod entry;
mod glossary;
mod history;
mod player;
mod preferences;
mod progress;
mod source;
mod storage;
mod views;
mod workbench;

use std::rc::Rc;

pub use browser::Host;
pub use entry::{Mounted, mount_element, mount_page, mount_viewer};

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
pub struct Shared<T: ?Sized>(Rc<T>);

impl<T: ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> yew::html::ImplicitClone for Shared<T> {}

impl<T: ?Sized> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
