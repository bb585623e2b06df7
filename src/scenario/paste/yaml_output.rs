//! One output in YAML, followed by its top-level keys: where it ends, and whether it is whole.

use super::line::{Line, Lines};
use crate::object::Kind;
use crate::trace::Unusable;

pub struct YamlOutput<'a> {
    pub margin: usize,
    /// Objects as a list, as `yq .items` prints them.
    pub is_array: bool,
    first: Line<'a>,
    has_head: bool,
    api_version: Option<&'a str>,
    kind: Option<&'a str>,
    latest_key: &'a str,
    has_items: bool,
    has_status: bool,
    /// At any indentation, so that a misplaced `kind: List` is not taken for a missing one.
    mentions_list: bool,
    is_from_a_server: bool,
    /// Whether some line stands to the left of the first.
    is_outdented: bool,
}

impl<'a> YamlOutput<'a> {
    pub fn beginning_at(first: Line<'a>, below: &Lines<'a>) -> Self {
        let is_array = is_array(first, below);
        Self {
            margin: margin_of(first, below),
            is_array,
            first,
            has_head: has_head(first, below),
            api_version: is_array.then_some("v1"),
            kind: is_array.then_some("List"),
            latest_key: "",
            has_items: is_array,
            has_status: false,
            mentions_list: false,
            is_from_a_server: false,
            is_outdented: false,
        }
    }

    pub fn take(&mut self, line: Line<'a>) {
        self.is_from_a_server = self.is_from_a_server || line.is_servers_field();
        self.mentions_list |= line.body == "kind: List";
        self.is_outdented |= line.indent < self.first.indent;
        if line.indent > self.margin {
            return;
        }
        let Some((key, value)) = line.entry() else {
            return;
        };
        let word = value
            .split(' ')
            .next()
            .unwrap_or_default()
            .trim_matches(['"', '\'']);
        self.latest_key = key;
        match key {
            "apiVersion" => self.api_version = Some(word),
            "kind" => self.kind = Some(word),
            "items" => self.has_items = true,
            "status" => self.has_status = true,
            _ => {}
        }
    }

    /// Outputs that were appended to one file have no `---` between them. In a manifest that is a fault, and stays one.
    pub fn ends_between(&self, last: Line<'a>, line: Line<'a>, below: &Lines<'a>) -> bool {
        if !(self.is_from_a_server || self.is_at_end_of_list()) || self.starts_midway() {
            return false;
        }
        if line.indent > self.margin {
            return line.body.starts_with("apiVersion:")
                && self.is_followed_by_indented(last, line, below);
        }
        match line.key() {
            Some("apiVersion") => self.api_version.is_some(),
            Some("kind") => self.kind.is_some(),
            _ if line.is_list_item() => self.is_at_end_of_list(),
            _ => line.opens_output(),
        }
    }

    fn is_at_end_of_list(&self) -> bool {
        self.has_items && self.kind == Some("List") && self.latest_key == "metadata"
    }

    /// An indented `apiVersion` is mostly part of a reference or of an embedded object.
    fn is_followed_by_indented(&self, last: Line<'a>, line: Line<'a>, below: &Lines<'a>) -> bool {
        if self.is_at_end_of_list() {
            return true;
        }
        let is_in_last_key =
            ["status", "type"].contains(&self.latest_key) || last.key() == Some("uid");
        let follows_a_value =
            last.entry().is_some_and(|(_, value)| !value.is_empty()) && !last.opens_block();
        let keys: Vec<_> = below
            .ahead()
            .take(2)
            .filter(|next| next.indent == line.indent)
            .map(Line::key)
            .collect();
        let begins_anew = matches!(
            keys[..],
            [Some("items"), ..] | [Some("kind"), Some("metadata")]
        );
        !self.has_items && is_in_last_key && follows_a_value && begins_anew
    }

    fn starts_midway(&self) -> bool {
        self.is_outdented && !self.has_head
    }

    /// kubectl writes a List as `apiVersion`, `items`, `kind`, `metadata`, so either end shows when it is missing.
    pub fn cut(&self, last: Line<'a>) -> Option<(usize, Unusable)> {
        let lacks_items =
            self.kind == Some("List") && !self.has_items && self.api_version.is_none();
        let lacks_type = self.api_version.is_none() && self.kind.is_none() && !self.has_items;
        let is_fragment =
            lacks_type && (self.has_status || self.first.is_list_item() || self.first.indent > 0);
        if lacks_items || self.is_from_a_server && (self.starts_midway() || is_fragment) {
            return Some((self.first.number, Unusable::CutAtHead));
        }
        let lacks_kind = self
            .kind
            .is_none_or(|kind| kind != "List" && "List".starts_with(kind));
        let is_list = self.has_items && self.api_version.is_some();
        (is_list && lacks_kind && !self.mentions_list).then_some((last.number, Unusable::CutAtTail))
    }

    /// A lone object that was cut off is still an object, and this is the only sign.
    pub fn lacks_status(&self) -> bool {
        let kind = Kind::of(
            self.api_version.unwrap_or_default(),
            self.kind.unwrap_or_default(),
        );
        self.is_from_a_server && !self.has_status && kind.is_some_and(Kind::has_status)
    }
}

/// Whether it begins as an object or a List does, and not as a reference within one.
fn has_head(first: Line<'_>, below: &Lines<'_>) -> bool {
    let goes_on_as_list = || {
        below
            .ahead()
            .next()
            .is_some_and(|second| second.key() == Some("items"))
    };
    first.key() == Some("apiVersion")
        && (goes_on_as_list() || below.ahead().take(2).all(Line::has_object_key))
}

/// If a List's own keys follow, these are its items, and its head is missing.
fn is_array(first: Line<'_>, below: &Lines<'_>) -> bool {
    if !first.starts_with_any(&["- apiVersion:", "- kind:", "- metadata:"]) {
        return false;
    }
    let after = below
        .ahead()
        .find(|line| line.indent <= first.indent && !line.is_list_item());
    after
        .is_none_or(|line| !line.may_be_yaml() || line.opens_output() && line.key() != Some("kind"))
}

/// A selection often begins at the first character, and leaves that line's indentation behind.
fn margin_of(first: Line<'_>, below: &Lines<'_>) -> usize {
    if first.number > 1 || first.key() != Some("apiVersion") {
        return first.indent;
    }
    match below
        .ahead()
        .next()
        .filter(|second| second.indent > first.indent && second.has_object_key())
    {
        Some(second) if below.ahead().all(|line| line.indent >= second.indent) => second.indent,
        _ => first.indent,
    }
}
