//! Field names, types and merge rules, read from `schema.txt`, which `cargo xtask schema` generates.
//!
//! A line `@apps/v1/Deployment Deployment` names a kind's type. Any other line is a type and its fields,
//! `Name[;a] field:TYPE[;MARK]…`. [`Shape::parse`] lists the types and [`Field::parse`] the marks.

use std::sync::LazyLock;

use crate::base::{Sort, Value, bisect};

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
    /// These hold a position in the table's `elements`.
    List(u16),
    Map(u16),
    /// A position in its `structs`.
    Struct(u16),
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
    /// The values of a status field, which the server does not hold it to.
    pub usual_values: &'static str,
    pub is_required: bool,
    /// The name of a type whose fields the table leaves out.
    pub opaque_type: &'static str,
}

struct Struct {
    name: &'static str,
    is_atomic: bool,
    /// In order of name.
    fields: Vec<Field>,
}

#[derive(Default)]
struct Table {
    /// apiVersion, kind and shape.
    kinds: Vec<(&'static str, &'static str, Shape)>,
    /// In order of name.
    structs: Vec<Struct>,
    elements: Vec<Shape>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut types, mut kinds) = (Table::default(), Vec::new(), Vec::new());
    for line in include_str!("schema.txt").lines() {
        let (head, rest) = line.split_once(' ').unwrap_or((line, ""));
        match head.strip_prefix('@').and_then(|id| id.rsplit_once('/')) {
            Some(id) => kinds.push((id, rest)),
            None => types.push((head.trim_end_matches(";a"), head.ends_with(";a"), rest)),
        }
    }
    types.order_by(|a, b| str::cmp(a.0, b.0));
    table.structs = types
        .iter()
        .map(|&(name, is_atomic, _)| Struct {
            name,
            is_atomic,
            fields: Vec::new(),
        })
        .collect();
    for (position, (.., fields)) in types.into_iter().enumerate() {
        table.structs[position].fields = fields
            .split_terminator(' ')
            .map(|it| Field::parse(it, &mut table))
            .collect();
    }
    for ((api_version, kind), name) in kinds {
        table
            .kinds
            .push((api_version, kind, table.shape_named(name)));
    }
    table
});

impl Table {
    fn shape_named(&self, name: &str) -> Shape {
        let found = bisect(self.structs.len(), &|position| {
            str::cmp(self.structs[position].name, name)
        });
        found.map_or(Shape::Any, |position| Shape::Struct(position as u16))
    }

    fn element(&mut self, text: &str) -> u16 {
        let shape = Shape::parse(text, self);
        self.elements.push(shape);
        self.elements.len() as u16 - 1
    }
}

impl Shape {
    fn parse(text: &str, table: &mut Table) -> Self {
        match text.as_bytes()[0] {
            b'*' => Self::Any,
            b's' => Self::String,
            b'y' => Self::Bytes,
            b'i' => Self::Int32,
            b'l' => Self::Int64,
            b'b' => Self::Bool,
            b't' => Self::Time,
            b'q' => Self::Quantity,
            b'x' => Self::IntOrString,
            b'[' => Self::List(table.element(&text[1..])),
            b'{' => Self::Map(table.element(&text[1..])),
            _ => table.shape_named(text),
        }
    }

    /// The shape of a whole object, by its apiVersion and kind.
    pub fn of(object: &Value) -> Self {
        let (api_version, kind) = (object["apiVersion"].str(), object["kind"].str());
        let found = TABLE
            .kinds
            .iter()
            .find(|known| known.1 == kind && known.0 == api_version);
        found.map_or(Self::Custom, |known| known.2)
    }

    fn as_struct(self) -> Option<&'static Struct> {
        if let Self::Struct(position) = self {
            Some(&TABLE.structs[usize::from(position)])
        } else {
            None
        }
    }

    /// The shape of a list's items or a map's values.
    pub fn element(self) -> Self {
        match self {
            Self::List(inner) | Self::Map(inner) => TABLE.elements[usize::from(inner)],
            Self::Custom | Self::Free => Self::Free,
            _ => Self::Any,
        }
    }

    /// In order of name.
    pub fn fields(self) -> &'static [Field] {
        self.as_struct().map_or(&[], |it| &it.fields)
    }

    /// What lies under a key. A key that the table does not know has no rules.
    pub fn field(self, name: &str) -> Field {
        if self == Self::Custom && name == "metadata" {
            return Field::plain("metadata", TABLE.shape_named("ObjectMeta"));
        }
        match self.known_field(name) {
            Some(field) => *field,
            None => Field::plain("", self.element()),
        }
    }

    pub fn known_field(self, name: &str) -> Option<&'static Field> {
        let mut rest = self.fields();
        while let [field, later @ ..] = rest {
            if field.name == name {
                return Some(field);
            }
            rest = later;
        }
        None
    }

    /// The name of the Go type, as decoding errors give it.
    pub fn go_name(self) -> &'static str {
        self.as_struct()
            .map_or("", |it| it.name.trim_end_matches('\''))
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
            usual_values: "",
            is_required: false,
            opaque_type: "",
        }
    }

    fn parse(text: &'static str, table: &mut Table) -> Self {
        let mut parts = text.split(';');
        let (name, shape) = parts
            .next()
            .and_then(|head| head.split_once(':'))
            .unwrap_or(("", "*"));
        let mut field = Self::plain(name, Shape::parse(shape, table));
        for mark in parts {
            match mark.split_at(1) {
                ("=", json) => field.default = Some(json),
                ("z", _) => field.keeps_zero = true,
                ("m", key) => field.merge_key = Some(key),
                ("r", _) => field.retains_keys = true,
                ("p", _) => field.patch_replaces = true,
                ("k", keys) => field.list_keys = Some(keys),
                ("a", _) => field.atomic = true,
                ("!", _) => field.is_required = true,
                ("n", name) => field.opaque_type = name,
                ("E", values) => field.usual_values = values,
                (_, choices) => field.choices = choices,
            }
        }
        field
    }

    /// The rules for each item of a list field.
    pub fn of_items(&self) -> Self {
        Self {
            choices: self.choices,
            ..Self::plain(self.name, self.shape.element())
        }
    }

    /// What the field reads as when it is left out, if it is ever printed then.
    pub fn default(&self) -> Option<Value> {
        match self.default? {
            "\"\"" => Some("".into()),
            json => Value::from_json(json).ok(),
        }
    }

    pub fn has_default(&self) -> bool {
        self.default.is_some()
    }

    /// Server-side apply gives the whole value to one manager.
    pub fn is_atomic(&self, value: &Value) -> bool {
        match self.shape {
            Shape::Custom | Shape::Free => !value.is_map(),
            Shape::Struct(_) => {
                self.atomic || self.shape.as_struct().is_some_and(|it| it.is_atomic)
            }
            Shape::Map(_) => self.atomic,
            Shape::List(_) => self.list_keys.is_none(),
            _ => true,
        }
    }

    pub fn is_enumerated(&self) -> bool {
        !self.choices.is_empty()
    }

    /// The values that an enumerated field allows; none if it is free.
    pub fn choices(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.choices.split_terminator(',')
    }
}
