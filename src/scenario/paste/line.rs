//! The lines of a paste, and what each looks like by itself.

/// What may stand at the top of an object or a List.
const OBJECT_KEYS: [&str; 8] = [
    "apiVersion",
    "kind",
    "metadata",
    "spec",
    "status",
    "items",
    "data",
    "stringData",
];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// How many spaces and tabs it begins with.
    pub indent: usize,
    /// Without its indentation and its line break.
    pub body: &'a str,
    pub raw: &'a str,
}

/// Cheap to clone, which is how a reader looks ahead.
#[derive(Clone, Default)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            rest: text,
            number: 0,
        }
    }

    /// The lines to come, without blank ones and comments.
    pub fn ahead(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        self.clone()
            .filter(|line| !line.is_blank() && !line.is_comment())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (raw, rest) = self
            .rest
            .split_at(self.rest.find('\n').map_or(self.rest.len(), |end| end + 1));
        self.rest = rest;
        self.number += 1;
        let indent = raw
            .bytes()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        Some(Line {
            number: self.number,
            indent,
            body: raw[indent..].trim_ascii_end(),
            raw,
        })
    }
}

impl<'a> Line<'a> {
    pub fn is_blank(self) -> bool {
        self.body.is_empty()
    }

    pub fn is_comment(self) -> bool {
        self.body.starts_with('#')
    }

    pub fn starts_with_any(self, starts: &[&str]) -> bool {
        starts.iter().any(|start| self.body.starts_with(start))
    }

    /// `---` or `...`, which part documents.
    pub fn is_marker(self) -> bool {
        let rest = self
            .body
            .strip_prefix("---")
            .or_else(|| self.body.strip_prefix("..."));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']))
    }

    pub fn is_list_item(self) -> bool {
        self.body == "-" || self.body.starts_with("- ")
    }

    /// The key and the value of `key: value`, if the key is one word.
    pub fn entry(self) -> Option<(&'a str, &'a str)> {
        let (key, value) = self.body.split_once(':')?;
        let key = key.trim_end().trim_matches(['"', '\'']);
        let is_word = key
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte));
        let is_entry =
            is_word && !key.is_empty() && (value.is_empty() || value.starts_with([' ', '\t']));
        is_entry.then(|| (key, value.trim_start()))
    }

    pub fn key(self) -> Option<&'a str> {
        self.entry().map(|(key, _)| key)
    }

    /// Whether the lines below it are the text of a block scalar.
    pub fn opens_block(self) -> bool {
        let header = self.body.strip_suffix(['-', '+']).unwrap_or(self.body);
        header.ends_with(": |") || header.ends_with(": >") || header == "- |" || header == "- >"
    }

    /// Only an API server writes these.
    pub fn is_servers_field(self) -> bool {
        let field = self.body.trim_start_matches('"');
        let is_timestamp = || field.starts_with("creationTimestamp") && !field.contains("null");
        field.starts_with("uid:")
            || field.starts_with("uid\"")
            || field.starts_with("resourceVersion")
            || is_timestamp()
    }

    /// Even with a fault, such as `Kind Pod` or `apiVersion：v1`.
    pub fn begins_with_object_key(self) -> bool {
        let is_in_word =
            |character: char| character.is_ascii_alphanumeric() || "-@".contains(character);
        let word = self
            .body
            .split(|character| !is_in_word(character))
            .next()
            .unwrap_or_default();
        OBJECT_KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
    }

    pub fn has_object_key(self) -> bool {
        self.key().is_some_and(|key| OBJECT_KEYS.contains(&key))
    }

    /// Whether an object, a List or an array may begin with it.
    pub fn opens_output(self) -> bool {
        let starts = [
            "apiVersion:",
            "kind:",
            "- apiVersion:",
            "- kind:",
            "{\"apiVersion\"",
            "{\"kind\"",
            "[{",
        ];
        self.starts_with_any(&starts) || ["{", "[", "[]"].contains(&self.body) || self.is_marker()
    }

    /// Whether it may be meant as YAML or JSON. Fields begin in lower case, unlike most of what programs say.
    pub fn may_be_yaml(self) -> bool {
        self.key()
            .is_some_and(|key| key.starts_with(|first: char| first.is_ascii_lowercase()))
            || self.begins_with_object_key()
            || self.is_list_item()
            || self.opens_output()
            || self.starts_with_any(&["{", "}", "]", "\"", "%YAML", "%TAG", "<<<<<<<", ">>>>>>>"])
    }

    pub fn is_fence(self) -> bool {
        self.starts_with_any(&["```", "~~~"])
    }

    /// Such as `NAME   READY   STATUS`.
    pub fn is_table_header(self) -> bool {
        let is_in_heading = |byte: u8| {
            byte.is_ascii_uppercase() || byte.is_ascii_digit() || b" \t-()%/_".contains(&byte)
        };
        self.starts_with_any(&["NAME ", "NAME\t", "NAMESPACE ", "NAMESPACE\t", "LAST SEEN "])
            && self
                .body
                .split(' ')
                .take(3)
                .all(|heading| heading.bytes().all(is_in_heading))
    }

    /// `kubectl describe` pads its values into a column.
    pub fn opens_description(self) -> bool {
        self.starts_with_any(&["Name:  ", "Name:\t"])
    }
}
