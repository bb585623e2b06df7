//! One view of a field, whether the built-in table or a CustomResourceDefinition declares it.

use crate::base::Value;
use crate::object::schema::{Field, Shape};

#[derive(Clone, Copy)]
pub enum Schema<'a> {
    BuiltIn(Field),
    Declared(&'a Value),
    /// The top of a custom object, to which the server adds apiVersion, kind and metadata.
    DeclaredKind(&'a Value),
}

pub struct Property<'a> {
    pub name: &'a str,
    pub schema: Schema<'a>,
    pub is_required: bool,
}

impl<'a> Schema<'a> {
    /// What a list or a map holds.
    fn element(self) -> Option<Self> {
        match self {
            Self::BuiltIn(field) if matches!(field.shape, Shape::List(_) | Shape::Map(_)) => {
                let mut element = Field::plain(field.name, field.shape.element());
                element.opaque_type = field.opaque_type;
                Some(Self::BuiltIn(element))
            }
            Self::Declared(schema) => [&schema["items"], &schema["additionalProperties"]]
                .into_iter()
                .find(|inner| inner.is_map())
                .map(Self::Declared),
            _ => None,
        }
    }

    pub fn type_name(self) -> String {
        let is_list = match self {
            Self::BuiltIn(field) => matches!(field.shape, Shape::List(_)),
            Self::Declared(schema) | Self::DeclaredKind(schema) => schema["items"].is_map(),
        };
        match (self.element(), self) {
            (Some(element), _) if is_list => format!("[]{}", element.type_name()),
            (Some(element), _) => format!("map[string]{}", element.type_name()),
            (None, Self::BuiltIn(field)) => built_in_type_name(field).into(),
            (None, Self::Declared(schema) | Self::DeclaredKind(schema)) => {
                match schema["type"].str() {
                    "" | "object" => "Object".into(),
                    name => name.into(),
                }
            }
        }
    }

    /// In order of name. Those of a list or a map are those of what it holds.
    pub fn properties(self) -> Vec<Property<'a>> {
        if let Some(element) = self.element() {
            return element.properties();
        }
        match self {
            Self::BuiltIn(field) => field.shape.fields().iter().map(built_in).collect(),
            Self::Declared(schema) => declared(schema),
            Self::DeclaredKind(schema) => {
                let common = [
                    Field::plain("apiVersion", Shape::String),
                    Field::plain("kind", Shape::String),
                    Shape::Custom.field("metadata"),
                ];
                let mut properties = declared(schema);
                for field in &common {
                    properties.retain(|property| property.name != field.name);
                    let position = properties.partition_point(|it| it.name < field.name);
                    properties.insert(position, built_in(field));
                }
                properties
            }
        }
    }

    pub fn choices(self) -> Vec<String> {
        match self {
            Self::BuiltIn(_) if self.element().is_some() => Vec::new(),
            Self::BuiltIn(field) => {
                let usual = field.usual_values.split_terminator(',');
                field.choices().chain(usual).map(String::from).collect()
            }
            Self::Declared(schema) | Self::DeclaredKind(schema) => {
                schema["enum"].items().iter().map(Value::plain).collect()
            }
        }
    }

    /// None for a built-in field, whose description is not ours to print.
    pub fn description(self) -> Option<&'a str> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Declared(schema) | Self::DeclaredKind(schema) => {
                Some(schema["description"].str())
            }
        }
    }

    /// Its own, and then those of what it holds.
    pub fn descriptions(self) -> Vec<&'a str> {
        std::iter::successors(Some(self), |schema| schema.element())
            .filter_map(Self::description)
            .filter(|text| !text.is_empty())
            .collect()
    }

    /// The name of its type, if that has fields which the table leaves out.
    pub fn unlisted_type(self) -> Option<&'static str> {
        match self {
            Self::BuiltIn(field) if field.opaque_type == "JSONSchemaProps" => {
                Some(field.opaque_type)
            }
            _ => None,
        }
    }
}

fn built_in<'a>(field: &Field) -> Property<'a> {
    Property {
        name: field.name,
        schema: Schema::BuiltIn(*field),
        is_required: field.is_required,
    }
}

fn declared(schema: &Value) -> Vec<Property<'_>> {
    let mut properties = Vec::new();
    for (name, inner) in schema["properties"].entries() {
        properties.push(Property {
            name,
            schema: Schema::Declared(inner),
            is_required: schema["required"].contains(name),
        });
    }
    properties
}

fn built_in_type_name(field: Field) -> &'static str {
    match field.shape {
        Shape::String | Shape::Bytes | Shape::Time => "string",
        Shape::Int32 | Shape::Int64 => "integer",
        Shape::Bool => "boolean",
        Shape::Quantity => "Quantity",
        Shape::IntOrString => "IntOrString",
        Shape::Struct(_) => field.shape.go_name(),
        _ if field.opaque_type.is_empty() => "Object",
        _ => field.opaque_type,
    }
}
