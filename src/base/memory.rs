//! WebAssembly's memory is costly to grow.

const MOST_ROOM: usize = 8 << 20;

/// Left to itself, the allocator grows memory 64 kB at a time, and the browser may collect garbage at each.
pub fn make_room(bytes: usize) {
    if cfg!(target_family = "wasm") {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(
            bytes.min(MOST_ROOM),
        )));
    }
}
