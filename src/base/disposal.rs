//! Frees a large run a little at a time, during the next one. All at once, it would freeze the page.
//!
//! Waiting costs nothing there, since WebAssembly never gives memory back. Natively, things are freed at once.

use std::cell::RefCell;

/// Fewer items than this are freed at once, and this many at each turn.
const ITEMS_PER_TURN: usize = 256;

thread_local! {
    /// Each frees one more item, and says whether it had any.
    static HEAPS: RefCell<Vec<Box<dyn FnMut() -> bool>>> = const { RefCell::new(Vec::new()) };
}

pub fn dispose(count: usize, items: impl IntoIterator<IntoIter: 'static>) {
    if cfg!(target_family = "wasm") && count > ITEMS_PER_TURN {
        let mut items = items.into_iter();
        HEAPS.with_borrow_mut(|heaps| heaps.push(Box::new(move || items.next().is_some())));
    }
}

pub fn free_some() {
    if let Some(mut heap) = HEAPS.with_borrow_mut(Vec::pop)
        && (0..ITEMS_PER_TURN).all(|_| heap())
    {
        HEAPS.with_borrow_mut(|heaps| heaps.push(heap));
    }
}
