//! Replays `fuzz/inputs`: the fuzz targets' seeds, and every input on which one of them has failed.

#[path = "../fuzz/src/lib.rs"]
mod targets;

use std::fs;
use std::path::Path;

macro_rules! replay {
    ($($target:ident)*) => {$(
        #[test]
        fn $target() {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/inputs").join(stringify!($target));
            for input in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                println!("{}", input.display());
                targets::$target(&fs::read_to_string(input).unwrap());
            }
        }
    )*};
}

replay!(manifest command jsonpath selector quantity patch share scenario snapshot);
