//! Bytes into text, for files as editors and shells save them.

use crate::base::yaml::Position;
use crate::played::built;
use crate::trace::{Note, Notice, Place};

/// UTF-8 or UTF-16, with or without a byte order mark. Anything else is refused at its first odd byte.
/// A `.reel` file gives the source that it was built from.
#[allow(clippy::result_large_err, reason = "it is called once for each file")]
pub fn decode_text(name: &str, bytes: &[u8]) -> Result<String, Notice> {
    let bytes = match built::unpack(bytes) {
        Some((source, _)) => source,
        None if built::is_built(bytes) => return Err(Note::UnreadableReel(name.into()).into()),
        None => bytes,
    };
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes
            .chunks_exact(2)
            .map(|pair| unit([pair[0], pair[1]]))
            .collect();
        String::from_utf16(&units).map_err(|_| {
            char::decode_utf16(units)
                .map_while(Result::ok)
                .collect::<String>()
        })
    };
    let decoded = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]).into_owned()
        }),
    };
    decoded.map_err(|readable| {
        let last_line = readable.rsplit('\n').next().unwrap_or_default();
        let at = Position {
            line: readable.matches('\n').count() + 1,
            column: last_line.chars().count() + 1,
        };
        Notice {
            place: Some(Place {
                file: name.into(),
                at,
            }),
            note: Note::NotUnicode,
        }
    })
}
