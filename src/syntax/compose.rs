//! Parts of the commands that kubereel writes for a reader to run.

use crate::object::Key;

/// One word, quoted for a POSIX shell if it needs to be.
pub fn quoted(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "-_./:=,@%+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// ` -n NAME`, unless it goes without saying.
pub fn namespace_flag(namespace: &str) -> String {
    if ["", "default"].contains(&namespace) {
        String::new()
    } else {
        format!(" -n {}", quoted(namespace))
    }
}

/// `deployment/web -n shop`.
pub fn target(key: &Key) -> String {
    let kind = key.kind;
    target_as(
        &if kind.is_custom() {
            kind.singular()
        } else {
            kind.name().to_ascii_lowercase()
        },
        key,
    )
}

/// The same under another name for the type. The names in a snapshot can be anything, so all are quoted.
pub fn target_as(type_name: &str, key: &Key) -> String {
    quoted(&format!("{type_name}/{}", key.name)) + &namespace_flag(&key.namespace)
}
