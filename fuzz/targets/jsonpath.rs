#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kubereel_fuzz::jsonpath(text));
