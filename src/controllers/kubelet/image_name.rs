//! The name of an image: `[registry/]path[:tag][@digest]`.

use std::borrow::Cow;

/// With `:latest`, if it has neither a tag nor a digest.
pub fn with_tag(image: &str) -> Cow<'_, str> {
    let last = image.rsplit('/').next().unwrap_or_default();
    if last.contains([':', '@']) {
        image.into()
    } else {
        format!("{image}:latest").into()
    }
}

/// Why the name cannot be read, in the kubelet's words.
pub fn fault_of(image: &str) -> Option<String> {
    const INVALID: &str = "invalid reference format";
    let (named, digest) = image
        .split_once('@')
        .map_or((image, None), |(named, digest)| (named, Some(digest)));
    let is_registry = |first: &str| {
        first.contains(['.', ':']) || first == "localhost" || first.contains(char::is_uppercase)
    };
    let (registry, rest) = named
        .split_once('/')
        .filter(|(first, _)| is_registry(first))
        .unwrap_or(("", named));
    let (path, tag) = rest.split_once(':').unwrap_or((rest, "latest"));
    if path.contains(char::is_uppercase) {
        let library = if registry.is_empty() && !path.contains('/') {
            "library/"
        } else {
            ""
        };
        return Some(format!(
            "{INVALID}: repository name ({library}{path}) must be lowercase"
        ));
    }
    let is_made_of = |text: &str, others: &str| {
        text.chars()
            .all(|it| it.is_ascii_alphanumeric() || others.contains(it))
    };
    let is_word = |it: char| it.is_ascii_alphanumeric();
    let is_component = |part: &str| {
        is_made_of(part, "._-") && part.starts_with(is_word) && part.ends_with(is_word)
    };
    let is_digest = |digest: &str| {
        digest
            .split_once(':')
            .is_some_and(|(_, hex)| hex.len() >= 32 && hex.chars().all(|it| it.is_ascii_hexdigit()))
    };
    let is_valid = is_made_of(registry, ".-:[]")
        && path.split('/').all(is_component)
        && (1..=128).contains(&tag.len())
        && is_made_of(tag, "._-")
        && !tag.starts_with(['.', '-'])
        && digest.is_none_or(is_digest);
    (!is_valid).then(|| INVALID.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_a_kubelet_reads_them() {
        let pinned = format!("nginx:1.27@sha256:{}", "0a".repeat(32));
        for image in [
            "nginx",
            "localhost:5000/team/app_1:V2.0-rc",
            "Registry.example/a",
            &pinned,
        ] {
            assert_eq!(fault_of(image), None, "{image}");
        }
        for image in [
            "nginx:",
            "<image>",
            "a b",
            "app:${TAG}",
            "app@sha256:12",
            "team//app",
            "-app",
        ] {
            assert_eq!(
                fault_of(image).as_deref(),
                Some("invalid reference format"),
                "{image}"
            );
        }
        assert!(
            fault_of("team/Web:1")
                .unwrap()
                .contains("(team/Web) must be lowercase")
        );
        assert_eq!(
            [with_tag("localhost:5000/app"), with_tag("app:1")],
            ["localhost:5000/app:latest", "app:1"]
        );
    }
}
