//! The outside of a `.reel` file: a first line, the length of the source on a second, the source, and then its run.
//!
//! This much never changes, so that any later release can take the source out and play it anew.

const FIRST_LINE: &[u8] = b"kubereel reel 1\n";

pub fn pack(source: &str, run: &[u8]) -> Vec<u8> {
    [
        FIRST_LINE,
        format!("{}\n", source.len()).as_bytes(),
        source.as_bytes(),
        run,
    ]
    .concat()
}

pub fn is_built(bytes: &[u8]) -> bool {
    bytes.starts_with(b"kubereel reel ")
}

/// The source and the run. None if it is no such file, or was cut short within its source.
pub fn unpack(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let rest = bytes.strip_prefix(FIRST_LINE)?;
    let (length, rest) = rest.split_at(rest.iter().position(|byte| *byte == b'\n')?);
    rest[1..].split_at_checked(std::str::from_utf8(length).ok()?.parse().ok()?)
}
