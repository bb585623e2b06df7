//! Field names, types and merge rules, read from `schema.txt`, which `cargo xtask schema` generates.
//!
//! A line `@apps/v1/Deployment Deployment` names a kind's type. Any other line is a type and its fields,
//! `Name[;a] field:TYPE[;MARK]…`. [`Shape::parse`] lists the types and [`Field::parse`] the marks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::base::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Any,
    /// A custom object, of which only the metadata is known.
    Custom,
    /// What lies in a custom object: its maps merge by key, and nothing else does.
    Free,
    String,
    Bytes,
    Int32,
    Int64,
    Bool,
    Time,
    Quantity,
    IntOrString,
    List(&'static str),
    Map(&'static str),
    Struct(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub shape: Shape,
    default: Option<&'static str>,
    /// A pointer in Go, so that `0`, `false` and `""` differ from absent.
    pub keeps_zero: bool,
    /// A strategic patch merges this list by that key, or as a set if the key is empty.
    pub merge_key: Option<&'static str>,
    pub retains_keys: bool,
    pub patch_replaces: bool,
    /// Server-side apply tells this list's items apart by these keys, or by value if there are none.
    pub list_keys: Option<&'static str>,
    atomic: bool,
    choices: &'static str,
}

#[derive(Default)]
struct Table {
    kinds: BTreeMap<&'static str, &'static str>,
    structs: BTreeMap<&'static str, (bool, Vec<Field>)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    for (head, rest) in include_str!("schema.txt").lines().filter_map(|line| line.split_once(' ')) {
        if let Some(kind) = head.strip_prefix('@') {
            table.kinds.insert(kind, rest);
        } else {
            table.structs.insert(
                head.trim_end_matches(";a"),
                (head.ends_with(";a"), rest.split(' ').map(Field::parse).collect()),
            );
        }
    }
    table
});

impl Shape {
    fn parse(text: &'static str) -> Self {
        match text.split_at(1) {
            ("*", _) => Self::Any,
            ("s", _) => Self::String,
            ("y", _) => Self::Bytes,
            ("i", _) => Self::Int32,
            ("l", _) => Self::Int64,
            ("b", _) => Self::Bool,
            ("t", _) => Self::Time,
            ("q", _) => Self::Quantity,
            ("x", _) => Self::IntOrString,
            ("[", item) => Self::List(item),
            ("{", value) => Self::Map(value),
            _ => Self::Struct(text),
        }
    }

    /// The shape of a whole object, by its apiVersion and kind.
    pub fn of(object: &Value) -> Self {
        let id = format!("{}/{}", object["apiVersion"].str(), object["kind"].str());
        TABLE.kinds.get(id.as_str()).map_or(Self::Custom, |name| Self::Struct(name))
    }

    /// The shape of a list's items or a map's values.
    pub fn element(self) -> Self {
        match self {
            Self::List(inner) | Self::Map(inner) => Self::parse(inner),
            Self::Custom | Self::Free => Self::Free,
            _ => Self::Any,
        }
    }

    /// In order of name.
    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Struct(name) => TABLE.structs.get(name).map_or(&[], |(_, fields)| fields),
            _ => &[],
        }
    }

    /// What lies under a key. A key that the table does not know has no rules.
    pub fn field(self, name: &str) -> Field {
        if self == Self::Custom && name == "metadata" {
            return Field::plain("metadata", Self::Struct("ObjectMeta"));
        }
        let fields = self.fields();
        fields
            .binary_search_by(|field| field.name.cmp(name))
            .map_or(Field::plain("", self.element()), |found| fields[found])
    }

    /// The name of the Go type, as decoding errors give it.
    pub fn go_name(self) -> &'static str {
        if let Self::Struct(name) = self { name.trim_end_matches('\'') } else { "" }
    }
}

impl Field {
    pub fn plain(name: &'static str, shape: Shape) -> Self {
        Self {
            name,
            shape,
            default: None,
            keeps_zero: false,
            merge_key: None,
            retains_keys: false,
            patch_replaces: false,
            list_keys: None,
            atomic: false,
            choices: "",
        }
    }

    fn parse(text: &'static str) -> Self {
        let mut parts = text.split(';');
        let (name, shape) = parts.next().and_then(|head| head.split_once(':')).unwrap_or(("", "*"));
        let mut field = Self::plain(name, Shape::parse(shape));
        for mark in parts {
            match mark.split_at(1) {
                ("=", json) => field.default = Some(json),
                ("z", _) => field.keeps_zero = true,
                ("m", key) => field.merge_key = Some(key),
                ("r", _) => field.retains_keys = true,
                ("p", _) => field.patch_replaces = true,
                ("k", keys) => field.list_keys = Some(keys),
                ("a", _) => field.atomic = true,
                (_, choices) => field.choices = choices,
            }
        }
        field
    }

    /// The rules for each item of a list field.
    pub fn of_items(&self) -> Self {
        Self { choices: self.choices, ..Self::plain(self.name, self.shape.element()) }
    }

    /// What the field reads as when it is left out, if it is ever printed then.
    pub fn default(&self) -> Option<Value> {
        Value::from_json(self.default?).ok()
    }

    pub fn has_default(&self) -> bool {
        self.default.is_some()
    }

    /// Server-side apply gives the whole value to one manager.
    pub fn is_atomic(&self, value: &Value) -> bool {
        match self.shape {
            Shape::Custom | Shape::Free => !value.is_map(),
            Shape::Struct(name) => self.atomic || TABLE.structs.get(name).is_some_and(|(atomic, _)| *atomic),
            Shape::Map(_) => self.atomic,
            Shape::List(_) => self.list_keys.is_none(),
            _ => true,
        }
    }

    /// The values that an enumerated field allows; none if it is free.
    pub fn choices(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.choices.split_terminator(',')
    }
}
