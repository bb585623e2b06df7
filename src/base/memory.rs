//! What WebAssembly's memory needs. It is costly to grow and never shrinks, and the page freezes while it is freed.

use std::cell::RefCell;

/// Fewer items than this are freed at once, and this many at each turn.
const ITEMS_PER_TURN: usize = 256;
const MANY_CHANGES: usize = 1000;
const ITEMS_PER_CHANGE: usize = 16;
const MOST_ROOM: usize = 8 << 20;

thread_local! {
    /// Each frees one more item, and says whether it had any.
    static HEAPS: RefCell<Vec<Box<dyn FnMut() -> bool>>> = const { RefCell::new(Vec::new()) };
}

/// Leaves many items to be freed during the next run. Natively, they are freed at once.
pub fn dispose(count: usize, items: impl IntoIterator<IntoIter: 'static>) {
    if cfg!(target_family = "wasm") && count > ITEMS_PER_TURN {
        let mut items = items.into_iter();
        HEAPS.with_borrow_mut(|heaps| heaps.push(Box::new(move || items.next().is_some())));
    }
}

/// One turn's worth after a short piece of work. After a long one, more than its `changes` took up, so that what
/// waits to be freed cannot pile up from run to run.
pub fn free_after(changes: usize) {
    let turns = if changes > MANY_CHANGES {
        changes * ITEMS_PER_CHANGE / ITEMS_PER_TURN
    } else {
        1
    };
    (0..turns).for_each(|_| free_some());
}

fn free_some() {
    if let Some(mut heap) = HEAPS.with_borrow_mut(Vec::pop)
        && (0..ITEMS_PER_TURN).all(|_| heap())
    {
        HEAPS.with_borrow_mut(|heaps| heaps.push(heap));
    }
}

/// Left to itself, the allocator grows memory 64 kB at a time, and the browser may collect garbage at each.
pub fn make_room(bytes: usize) {
    if cfg!(target_family = "wasm") {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(
            bytes.min(MOST_ROOM),
        )));
    }
}
