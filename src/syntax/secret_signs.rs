//! Tells from a text's words alone, so even if it cannot be parsed, whether a Secret may be in it.

/// What may stand around a key or a value, in YAML or in JSON, escaped or not.
const PADDING: [char; 6] = ['"', '\'', '\\', ' ', '\t', '\u{a0}'];

/// The first word after each use of a key.
fn values_of<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(key).filter_map(move |(start, _)| {
        let before = &text[..start];
        if before.ends_with(char::is_alphanumeric) && !before.ends_with("\\n") {
            return None;
        }
        let value = text[start + key.len()..]
            .trim_start_matches(PADDING)
            .strip_prefix([':', '：'])?;
        value
            .trim_start_matches(PADDING)
            .split(|it: char| !it.is_ascii_alphanumeric())
            .next()
    })
}

pub fn is_the_kind(word: &str) -> bool {
    word.eq_ignore_ascii_case("Secret") || word == "SecretList"
}

pub fn names_the_kind(text: &str) -> bool {
    values_of(text, "kind").any(is_the_kind)
}

fn data_keys(text: &str) -> usize {
    values_of(text, "data").count() + values_of(text, "stringData").count()
}

/// kubectl prints `data` before `kind`, so a dump that is cut off can end in values of no kind.
fn has_data_of_no_kind(text: &str) -> bool {
    let holders =
        values_of(text, "kind").filter(|kind| ["ConfigMap", "ControllerRevision"].contains(kind));
    data_keys(text) > holders.count()
}

/// `kubectl describe` prints a ServiceAccount's token.
fn is_described_token(text: &str) -> bool {
    text.contains("====") && text.contains("kubernetes.io/service-account-token")
}

pub fn may_hold_a_secret(text: &str) -> bool {
    names_the_kind(text) || has_data_of_no_kind(text) || is_described_token(text)
}

/// The widest test, which commands pass too.
pub fn mentions_secrets(text: &str) -> bool {
    text.contains("secret") || may_hold_a_secret(text)
}

/// Whether a text has signs of a value that a part of it lacks.
pub fn has_more_than(whole: &str, part: &str) -> bool {
    let signs = |text: &str| data_keys(text) + value_flags_in(text);
    signs(whole) > signs(part)
}

pub fn has_values(text: &str) -> bool {
    names_the_kind(text) && data_keys(text) > 0
}

pub fn value_flags_in(text: &str) -> usize {
    text.matches("--from-literal").count() + text.matches("--docker-password").count()
}
