//! Sets of field paths, spelled as in FieldsV1: `f:spec`, `k:{"name":"app"}`, `v:"value"`.

use crate::base::{SortedMap, SortedSet, Text, Value};
use crate::object::schema::{Field, Shape};

pub type Path = Vec<Text>;
/// Each leaf with its value; a list item or map that holds other fields has null.
pub type FieldSet = SortedMap<Path, Value>;

const UNOWNED: [&str; 9] = [
    "name",
    "namespace",
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "managedFields",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
];

/// The path step of a list item. A key that is left out takes its default, as a port's protocol does.
pub fn item_step(item: &Value, field: &Field) -> Text {
    let keys = field.list_keys.unwrap_or_default();
    if keys.is_empty() {
        return format!("v:{}", item.to_json()).into();
    }
    let value = |key: &str| {
        if item[key].exists() {
            item[key].clone()
        } else {
            field.shape.element().field(key).default().into()
        }
    };
    format!(
        "k:{}",
        keys.split(',')
            .map(|key| (Text::from(key), value(key)))
            .collect::<Value>()
            .to_json()
    )
    .into()
}

struct Walk {
    /// An update also owns the maps and lists that it brings into being; an apply owns only what is in them.
    with_containers: bool,
    path: Path,
    found: FieldSet,
}

impl Walk {
    fn visit(&mut self, step: Text, value: &Value, field: &Field, is_item: bool) {
        self.path.push(step);
        if field.is_atomic(value) || !value.is_map() && !value.is_list() {
            self.found.insert(self.path.clone(), value.clone());
        } else {
            if is_item
                || if self.with_containers {
                    !field.has_default()
                } else {
                    value.is_map() && value.is_empty()
                }
            {
                self.found.insert(self.path.clone(), Value::Null);
            }
            self.visit_children(value, field);
        }
        self.path.pop();
    }

    fn visit_children(&mut self, value: &Value, field: &Field) {
        for (key, child) in value.entries().iter().filter(|(_, child)| child.exists()) {
            self.visit(
                format!("f:{key}").into(),
                child,
                &field.shape.field(key),
                false,
            );
        }
        for item in value.items() {
            self.visit(
                item_step(item, field),
                item,
                &Field::plain("", field.shape.element()),
                true,
            );
        }
    }
}

fn walk(object: &Value, shape: Shape, with_containers: bool, with_status: bool) -> FieldSet {
    let mut owned = object.clone();
    for key in ["apiVersion", "kind"]
        .into_iter()
        .chain((!with_status).then_some("status"))
    {
        owned.remove(key);
    }
    for key in UNOWNED {
        owned["metadata"].remove(key);
    }
    if owned["metadata"].is_empty() {
        owned.remove("metadata");
    }
    let mut walk = Walk {
        with_containers,
        path: Vec::new(),
        found: FieldSet::new(),
    };
    walk.visit_children(&owned, &Field::plain("", shape));
    walk.found
}

pub fn of_object(object: &Value, shape: Shape, with_status: bool) -> FieldSet {
    walk(object, shape, true, with_status)
}

pub fn of_configuration(configuration: &Value, shape: Shape) -> SortedSet<Path> {
    walk(configuration, shape, false, false)
        .into_keys()
        .collect()
}

pub fn to_tree(paths: &SortedSet<Path>) -> Value {
    let mut tree = Value::empty_map();
    // Children come first, so that a path that has some can mark itself with ".".
    for path in paths.iter().collect::<Vec<_>>().into_iter().rev() {
        let node = path.iter().fold(&mut tree, |node, step| &mut node[&**step]);
        *(if node.exists() { &mut node["."] } else { node }) = Value::empty_map();
    }
    tree
}

/// `.spec.containers[name="app"].image`
pub fn spelled(path: &Path) -> String {
    let spell = |step: &Text| match step.split_at(2) {
        ("f:", name) => format!(".{name}"),
        ("v:", value) => format!("[={value}]"),
        (_, keys) => {
            let keys = Value::from_json(keys).unwrap_or_default();
            format!(
                "[{}]",
                keys.entries()
                    .iter()
                    .map(|(key, value)| format!("{key}={}", value.to_json()))
                    .collect::<Vec<_>>()
                    .join(",")
            )
        }
    };
    path.iter().map(spell).collect()
}
