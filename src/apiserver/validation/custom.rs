//! CustomResourceDefinitions, and the objects that their schemas describe.

use super::{Cursor, names};
use crate::base::Value;

pub fn definition(root: &Cursor<'_>) {
    let (spec, name) = (root.at("spec"), root.at("metadata.name"));
    let (group, plural, kind) = (
        spec.at("group"),
        spec.at("names.plural"),
        spec.at("names.kind"),
    );
    if name.str() != format!("{}.{}", plural.str(), group.str()) {
        name.invalid("must be spec.names.plural+\".\"+spec.group");
    }
    if group.required() && !group.str().contains('.') {
        group.invalid("should be a domain with at least one dot");
    }
    if spec.at("scope").required() {
        spec.at("scope").one_of(&["Cluster", "Namespaced"]);
    }
    let versions = spec.at("versions");
    for version in versions.items() {
        version
            .at("name")
            .spelled(version["name"].str(), names::dns_1035_label);
        match version.at("schema.openAPIV3Schema") {
            schema if schema.is_null() => schema.missing(""),
            schema
                if schema["type"].is_null()
                    && !schema["x-kubernetes-preserve-unknown-fields"].is_true() =>
            {
                schema.at("type").missing("must not be empty at the root");
            }
            _ => {}
        }
    }
    if versions
        .items()
        .filter(|version| version["storage"].is_true())
        .count()
        != 1
    {
        versions.invalid("must have exactly one version marked as storage version");
    }
    plural.required_as(names::dns_1035_label);
    if kind.required() {
        kind.spelled(&kind.str().to_lowercase(), names::dns_1035_label);
    }
    spec.at("scope").immutable();
    kind.immutable();
    for stored in root.at("status.storedVersions").items() {
        if spec["versions"].find("name", stored.str()).is_null() {
            stored.invalid("must appear in spec.versions");
        }
    }
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => Some(*number as f64),
        Value::Float(number) => Some(*number),
        _ => None,
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Int(_) => "integer",
        Value::Float(_) => "number",
        Value::Str(_) => "string",
        Value::List(_) => "array",
        Value::Map(_) => "object",
    }
}

/// An update may keep a value that a stricter schema has since ruled out.
pub fn object(cursor: &Cursor<'_>, schema: &Value) {
    if cursor.old == Some(cursor.value) || cursor.is_null() && schema["nullable"].is_true() {
        return;
    }
    let found = type_of(cursor);
    let wanted = if schema["x-kubernetes-int-or-string"].is_true() {
        "integer,string"
    } else {
        schema["type"].str_or(found)
    };
    if !wanted
        .split(',')
        .any(|wanted| wanted == found || (wanted, found) == ("number", "integer"))
    {
        let why = format!(
            "{} in body must be of type {wanted}: {found:?}",
            cursor.path()
        );
        return cursor.invalid_as(&format!("{found:?}"), &why);
    }
    if !schema["enum"].is_empty() && !schema["enum"].items().contains(cursor) {
        let choices: Vec<String> = schema["enum"].items().iter().map(Value::plain).collect();
        cursor.unsupported(
            &cursor.to_json(),
            &choices.iter().map(String::as_str).collect::<Vec<_>>(),
        );
    }
    check_bounds(cursor, schema);
    check_size(cursor, schema);

    for (name, _) in cursor
        .entries()
        .iter()
        .filter(|(name, _)| !cursor.path().is_empty() || &**name != "metadata")
    {
        let inner = schema["properties"]
            .get(name)
            .unwrap_or(&schema["additionalProperties"]);
        if inner.is_map() {
            object(&cursor.field(name), inner);
        }
    }
    for name in schema["required"]
        .strings()
        .filter(|name| cursor.is_map() && cursor.get(name).is_none())
    {
        cursor.field(name).missing("");
    }
    cursor
        .items()
        .for_each(|item| object(&item, &schema["items"]));
}

fn check_bounds(cursor: &Cursor<'_>, schema: &Value) {
    for (bound, exclusive, relation, sign) in [
        ("minimum", "exclusiveMinimum", "greater", 1.0),
        ("maximum", "exclusiveMaximum", "less", -1.0),
    ] {
        let Some(margin) = number(cursor)
            .zip(number(&schema[bound]))
            .map(|(value, bound)| (value - bound) * sign)
        else {
            continue;
        };
        let or_equal = if schema[exclusive].is_true() {
            ""
        } else {
            " or equal to"
        };
        if margin < 0.0 || margin == 0.0 && or_equal.is_empty() {
            let (path, limit) = (cursor.path(), schema[bound].to_json());
            cursor.invalid(&format!(
                "{path} in body should be {relation} than{or_equal} {limit}"
            ));
        }
    }
}

fn check_size(cursor: &Cursor<'_>, schema: &Value) {
    let (size, measure, unit) = match cursor.value {
        Value::Str(text) => (text.chars().count(), "Length", ""),
        Value::List(items) => (items.len(), "Items", "items"),
        Value::Map(entries) => (entries.len(), "Properties", "properties"),
        _ => return,
    };
    let [least, most] =
        ["min", "max"].map(|side| schema[format!("{side}{measure}").as_str()].as_int());
    let path = cursor.path();
    match (
        least.filter(|least| *least > size as i64),
        most.filter(|most| *most < size as i64),
        unit,
    ) {
        (Some(least), _, "") => cursor.invalid(&format!(
            "{path} in body should be at least {least} chars long"
        )),
        (Some(least), ..) => cursor.invalid_as(
            &size.to_string(),
            &format!("{path} in body should have at least {least} {unit}"),
        ),
        (_, Some(most), "") => {
            cursor.report(format!("Too long: may not be more than {most} bytes"))
        }
        (_, Some(most), _) => {
            cursor.report(format!("Too many: {size}: must have at most {most} items"))
        }
        _ => {}
    }
}
