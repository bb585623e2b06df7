//! A scenario file as a word that fits in a link: `1.` and then its text in zlib, in base64url.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::base::MAX_INPUT_BYTES;

const VERSION: u32 = 1;
const BEST_COMPRESSION: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// zlib's checksum tells a word that was cut short or altered.
    Damaged,
    Newer,
}

pub fn encode(text: &str) -> String {
    format!(
        "{VERSION}.{}",
        URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), BEST_COMPRESSION))
    )
}

pub fn decode(word: &str) -> Result<String, Unreadable> {
    let (version, data) = word.split_once('.').ok_or(Unreadable::Damaged)?;
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => return Err(Unreadable::Newer),
        _ => return Err(Unreadable::Damaged),
    }
    let packed = URL_SAFE_NO_PAD
        .decode(data)
        .map_err(|_| Unreadable::Damaged)?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, MAX_INPUT_BYTES)
        .map_err(|_| Unreadable::Damaged)?;
    String::from_utf8(bytes).map_err(|_| Unreadable::Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_of_the_first_version_opens() {
        assert_eq!(
            decode("1.eJwrLkktKLZSiC7OSU0tUDCM5QIAOQ8Ftg").as_deref(),
            Ok("steps: [sleep 1]\n")
        );
    }

    #[test]
    fn a_word_reads_back_whole_or_not_at_all() {
        let text = "title: 滚动更新\nsteps: [sleep 1]\n".repeat(20);
        let word = encode(&text);
        assert_eq!(decode(&word), Ok(text));
        assert!((0..word.len()).all(|end| decode(&word[..end]) == Err(Unreadable::Damaged)));
        assert_eq!(decode(&word.replacen('1', "2", 1)), Err(Unreadable::Newer));
    }
}
