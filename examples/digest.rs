//! Prints a digest of each scenario's run. `web/tests/parity.test.mjs` holds the wasm's against these.

use std::rc::Rc;

use kubereel::internals::{Runner, digest, read};

fn main() {
    for path in std::env::args().skip(1) {
        let scenario =
            read("scenario", &std::fs::read_to_string(&path).expect(&path)).expect(&path);
        // Of a comparison, the first variant.
        let first = scenario.runs().remove(0);
        println!(
            "{}",
            digest(&Rc::new(Runner::new(Rc::new(first)).expect(&path).finish()))
        );
    }
}
