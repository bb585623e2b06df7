//! Rules for names and labels. Each returns the faults of a text, in the server's words.

const LABEL: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const QUALIFIED: &str = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const ENDS: &str = "must start and end with an alphanumeric character";

fn is_lower(character: char) -> bool {
    character.is_ascii_lowercase() || character.is_ascii_digit()
}

fn is_label(text: &str) -> bool {
    text.starts_with(is_lower)
        && text.ends_with(is_lower)
        && text.chars().all(|c| is_lower(c) || c == '-')
}

fn is_qualified(text: &str) -> bool {
    let edge = |character: char| character.is_ascii_alphanumeric();
    text.starts_with(edge)
        && text.ends_with(edge)
        && text.chars().all(|c| edge(c) || "-_.".contains(c))
}

fn faults(
    text: &str,
    longest: usize,
    well_formed: bool,
    rule: impl FnOnce() -> String,
) -> Vec<String> {
    let too_long =
        (text.len() > longest).then(|| format!("must be no more than {longest} characters"));
    too_long
        .into_iter()
        .chain((!well_formed).then(rule))
        .collect()
}

fn with_pattern(rule: &str, examples: &[&str], pattern: &str) -> String {
    format!(
        "{rule} (e.g. '{}', regex used for validation is '{pattern}')",
        examples.join("',  or '")
    )
}

pub fn dns_label(text: &str) -> Vec<String> {
    faults(text, 63, is_label(text), || {
        if text.split('.').all(is_label) {
            return "must not contain dots".into();
        }
        let rule = format!(
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and {ENDS}"
        );
        with_pattern(&rule, &["my-name", "123-abc"], LABEL)
    })
}

pub fn dns_subdomain(text: &str) -> Vec<String> {
    faults(text, 253, text.split('.').all(is_label), || {
        let rule = format!(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and {ENDS}"
        );
        with_pattern(&rule, &["example.com"], &format!("{LABEL}(\\.{LABEL})*"))
    })
}

pub fn dns_1035_label(text: &str) -> Vec<String> {
    faults(
        text,
        63,
        is_label(text) && !text.starts_with(|c: char| c.is_ascii_digit()),
        || {
            let rule = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, \
                    and end with an alphanumeric character";
            with_pattern(rule, &["my-name", "abc-123"], "[a-z]([-a-z0-9]*[a-z0-9])?")
        },
    )
}

pub fn path_segment(text: &str) -> Vec<String> {
    if [".", ".."].contains(&text) {
        return vec![format!("may not be '{text}'")];
    }
    ['/', '%']
        .iter()
        .filter(|banned| text.contains(**banned))
        .map(|banned| format!("may not contain '{banned}'"))
        .collect()
}

/// A label's or annotation's key, or a finalizer.
pub fn qualified(text: &str) -> Vec<String> {
    let rule = || {
        with_pattern(
            &format!("must consist of alphanumeric characters, '-', '_' or '.', and {ENDS}"),
            &["MyName", "my.name", "123-abc"],
            QUALIFIED,
        )
    };
    let (prefix, name) = text
        .split_once('/')
        .map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if name.contains('/') {
        return vec![format!(
            "a qualified name {} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')",
            rule()
        )];
    }
    let of_prefix = match prefix {
        None => Vec::new(),
        Some("") => vec!["must be non-empty".into()],
        Some(prefix) => dns_subdomain(prefix),
    };
    let mut found: Vec<String> = of_prefix
        .iter()
        .map(|fault| format!("prefix part {fault}"))
        .collect();
    if name.is_empty() {
        found.push("name part must be non-empty".into());
    }
    found.extend(
        faults(name, 63, is_qualified(name), rule)
            .iter()
            .map(|fault| format!("name part {fault}")),
    );
    found
}

pub fn ip_address(text: &str) -> Vec<String> {
    match text.parse::<std::net::IpAddr>() {
        Ok(_) => Vec::new(),
        Err(_) => vec!["must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)".into()],
    }
}

pub fn label_value(text: &str) -> Vec<String> {
    faults(text, 63, text.is_empty() || is_qualified(text), || {
        let rule = format!(
            "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and {ENDS}"
        );
        with_pattern(
            &rule,
            &["MyValue", "my_value", "12345"],
            &format!("({QUALIFIED})?"),
        )
    })
}

pub fn config_key(text: &str) -> Vec<String> {
    faults(
        text,
        253,
        !text.is_empty()
            && text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)),
        || {
            with_pattern(
                "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
                &["key.name", "KEY_NAME", "key-name"],
                "[-._a-zA-Z0-9]+",
            )
        },
    )
}

pub fn port(text: &str) -> Vec<String> {
    let charset =
        || "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)".into();
    let rules = [
        (
            !text.contains(|c: char| c.is_ascii_lowercase()),
            "must contain at least one letter (a-z)",
        ),
        (text.contains("--"), "must not contain consecutive hyphens"),
        (
            text.starts_with('-') || text.ends_with('-'),
            "must not begin or end with a hyphen",
        ),
    ];
    let mut found = faults(
        text,
        15,
        text.chars().all(|c| is_lower(c) || c == '-'),
        charset,
    );
    found.extend(
        rules
            .iter()
            .filter(|(broken, _)| *broken)
            .map(|(_, rule)| rule.to_string()),
    );
    found
}

pub fn percent(text: &str) -> Vec<String> {
    let digits = text
        .strip_suffix('%')
        .filter(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()));
    faults(text, usize::MAX, digits.is_some(), || {
        with_pattern(
            "a valid percent string must be a numeric string followed by an ending '%'",
            &["1%", "93%"],
            "[0-9]+%",
        )
    })
}

pub fn variable(text: &str) -> Vec<String> {
    faults(
        text,
        usize::MAX,
        text.chars().all(|c| (' '..='~').contains(&c) && c != '='),
        || {
            "a valid environment variable name must consist only of printable ASCII characters other than '='".into()
        },
    )
}
