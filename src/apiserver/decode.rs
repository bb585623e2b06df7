//! Reads a value as Go's typed decoder would: checks types, finds unknown fields, and drops what Go would not print.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::base::suggest::closest;
use crate::base::{Time, Value};
use crate::object::Quantity;
use crate::object::schema::{Field, Shape};
use crate::trace::{Note, Wanted};

/// A field that does not fit the schema.
#[derive(Clone, Debug)]
pub struct Misfit {
    pub path: String,
    pub problem: Problem,
    /// In Go's words.
    pub message: String,
    pub hint: Option<Note>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    UnknownField,
    WrongType {
        found: Value,
        wanted: Shape,
    },
    /// Of the right type, yet no quantity, time or the like.
    Malformed,
}

pub struct Decoded {
    pub value: Value,
    pub unknown: Vec<Misfit>,
}

enum Step<'a> {
    /// With the type that has this field.
    Field(&'a str, Shape),
    Key(&'a str),
    Index(usize),
}

#[derive(Default)]
struct Decoder<'a> {
    path: Vec<Step<'a>>,
    unknown: Vec<Misfit>,
}

/// Fails on the first wrong type.
pub fn decode(value: &Value, shape: Shape) -> Result<Decoded, Box<Misfit>> {
    let mut decoder = Decoder::default();
    let value = decoder.read(value, shape)?;
    Ok(Decoded {
        value,
        unknown: decoder.unknown,
    })
}

fn zero_of(shape: Shape) -> Value {
    match shape {
        Shape::String | Shape::Bytes => "".into(),
        Shape::Quantity => "0".into(),
        Shape::Int32 | Shape::Int64 => 0.into(),
        _ => Value::Null,
    }
}

fn is_left_out(value: &Value, field: &Field) -> bool {
    match field.shape {
        Shape::List(_) | Shape::Map(_) | Shape::Bytes => value.is_empty(),
        Shape::String | Shape::Int32 | Shape::Int64 | Shape::Bool if !field.keeps_zero => {
            value.is_empty()
                || matches!(value, Value::Int(0) | Value::Bool(false)) && !field.has_default()
        }
        _ => value.is_null(),
    }
}

pub fn go_type(shape: Shape) -> String {
    match shape {
        Shape::Int32 | Shape::IntOrString => "int32".into(),
        Shape::Int64 => "int64".into(),
        Shape::Bool => "bool".into(),
        Shape::Bytes => "[]uint8".into(),
        Shape::List(_) => format!("[]{}", go_type(shape.element())),
        Shape::Map(_) if shape.element() == Shape::Quantity => "v1.ResourceList".into(),
        Shape::Map(_) => format!("map[string]{}", go_type(shape.element())),
        Shape::Struct(_) => format!("v1.{}", shape.go_name()),
        _ => "string".into(),
    }
}

impl<'a> Decoder<'a> {
    fn read(&mut self, value: &'a Value, shape: Shape) -> Result<Value, Box<Misfit>> {
        match (shape, value) {
            (Shape::Struct(_), Value::Map(_) | Value::Null) => self.read_struct(value, shape),
            (Shape::Custom, _) => {
                let metadata =
                    self.read_at(Step::Key("metadata"), &value["metadata"], shape.field("metadata").shape)?;
                Ok(value.clone().with("metadata", metadata))
            }
            (_, Value::Null) => Ok(zero_of(shape)),
            (Shape::Any, _)
            | (Shape::String | Shape::IntOrString, Value::Str(_))
            | (Shape::Bool, Value::Bool(_))
            | (Shape::Int64, Value::Int(_)) => Ok(value.clone()),
            (Shape::Int32 | Shape::IntOrString, Value::Int(number)) if i32::try_from(*number).is_ok() => {
                Ok(value.clone())
            }
            (Shape::Quantity, _) => match Quantity::parse(&value.plain()) {
                Ok(quantity) if matches!(self.path.last(), Some(Step::Key(_))) => {
                    Ok(quantity.rounded_up_to_millis().to_string().into())
                }
                Ok(quantity) => Ok(quantity.to_string().into()),
                Err(message) => Err(self.misfit(Problem::Malformed, message.into(), quantity_hint(value.str()))),
            },
            (Shape::Time, Value::Str(text)) => Time::parse(text).map(|_| value.clone()).ok_or_else(|| {
                let message = format!(
                    "parsing time {text:?} as \"2006-01-02T15:04:05Z07:00\": cannot parse {text:?} as \"2006\""
                );
                self.misfit(Problem::Malformed, message, None)
            }),
            (Shape::Bytes, Value::Str(text)) => self.read_bytes(text),
            (Shape::List(_), Value::List(items)) => {
                let mut list = value.clone();
                for (index, item) in items.iter().enumerate() {
                    let read = self.read_at(Step::Index(index), item, shape.element())?;
                    if read != *item {
                        list.items_mut()[index] = read;
                    }
                }
                Ok(list)
            }
            (Shape::Map(_), Value::Map(entries)) => {
                let mut map = value.clone();
                for (key, item) in entries.iter() {
                    let read = self.read_at(Step::Key(key), item, shape.element())?;
                    if read != *item {
                        map[&**key] = read;
                    }
                }
                Ok(map)
            }
            _ => Err(self.wrong_type(value, shape)),
        }
    }

    fn read_at(
        &mut self,
        step: Step<'a>,
        value: &'a Value,
        shape: Shape,
    ) -> Result<Value, Box<Misfit>> {
        self.path.push(step);
        let read = self.read(value, shape)?;
        self.path.pop();
        Ok(read)
    }

    /// Copies only what it changes, so that what a controller writes stays shared with what it read.
    fn read_struct(&mut self, value: &'a Value, shape: Shape) -> Result<Value, Box<Misfit>> {
        let mut decoded = if value.is_map() {
            value.clone()
        } else {
            Value::empty_map()
        };
        for (name, item) in value.entries() {
            let Some(field) = shape.known_field(name) else {
                self.note_unknown(name, shape);
                decoded.remove(name);
                continue;
            };
            let read = match item {
                // Most fields are this, and it needs no copy.
                Value::Str(text) if matches!(field.shape, Shape::String) && !text.is_empty() => {
                    continue;
                }
                Value::Null => Value::Null,
                _ => self.read_at(Step::Field(name, shape), item, field.shape)?,
            };
            if is_left_out(&read, field) {
                decoded.remove(name);
            } else if read != *item {
                decoded[&**name] = read;
            }
        }
        for field in shape.fields() {
            if field.has_default() && decoded.get(field.name).is_none() {
                let is_struct = matches!(field.shape, Shape::Struct(_));
                decoded[field.name] = if is_struct {
                    self.read(&value[field.name], field.shape)?
                } else {
                    field.default().into()
                };
            }
        }
        Ok(if decoded == *value {
            value.clone()
        } else {
            decoded
        })
    }

    fn read_bytes(&self, text: &str) -> Result<Value, Box<Misfit>> {
        let joined = text.replace(['\n', '\r'], "");
        let offset = match STANDARD.decode(&joined) {
            Ok(_) | Err(base64::DecodeError::InvalidLastSymbol { .. }) => return Ok(joined.into()),
            Err(_) => text
                .find(|c: char| !c.is_ascii_alphanumeric() && !"+/=\r\n".contains(c))
                .unwrap_or(text.len() / 4 * 4),
        };
        Err(self.misfit(
            Problem::Malformed,
            format!("illegal base64 data at input byte {offset}"),
            None,
        ))
    }

    fn here(&self) -> String {
        let spelled = self.path.iter().map(|step| match step {
            Step::Field(name, _) | Step::Key(name) => format!(".{name}"),
            Step::Index(index) => format!("[{index}]"),
        });
        spelled
            .collect::<String>()
            .trim_start_matches('.')
            .to_owned()
    }

    fn misfit(&self, problem: Problem, message: String, hint: Option<Note>) -> Box<Misfit> {
        Box::new(Misfit {
            path: self.here(),
            problem,
            message,
            hint,
        })
    }

    fn fields_above(&self) -> impl DoubleEndedIterator<Item = (&'a str, Shape)> {
        self.path.iter().filter_map(|step| {
            if let Step::Field(name, owner) = step {
                Some((*name, *owner))
            } else {
                None
            }
        })
    }

    fn wrong_type(&self, value: &Value, shape: Shape) -> Box<Misfit> {
        let whole_number = matches!(shape, Shape::Int32 | Shape::Int64 | Shape::IntOrString);
        let found = match value {
            Value::Bool(_) => "bool".into(),
            Value::Str(_) => "string".into(),
            Value::List(_) => "array".into(),
            Value::Map(_) => "object".into(),
            _ if whole_number => format!("number {}", value.to_json()),
            _ => "number".into(),
        };
        let (name, owner) = self.fields_above().next_back().unwrap_or(("", Shape::Any));
        let expected = |shape| {
            Some(Note::Expected {
                key: name.into(),
                shape,
            })
        };
        let hint = match (shape, value) {
            (Shape::String, Value::Bool(_) | Value::Int(_) | Value::Float(_)) => {
                Some(Note::QuoteIt(value.to_json().into()))
            }
            (Shape::Int32 | Shape::Int64, Value::Str(text)) if text.parse::<i64>().is_ok() => {
                Some(Note::UnquoteIt(text.clone()))
            }
            (Shape::Bool, Value::Str(text)) if text.parse::<bool>().is_ok() => {
                Some(Note::UnquoteIt(text.clone()))
            }
            (Shape::List(_), _) => expected(Wanted::List),
            (Shape::Map(_) | Shape::Struct(_), _) => expected(Wanted::Map),
            _ => None,
        };
        let fields = self
            .fields_above()
            .map(|(name, _)| name)
            .collect::<Vec<_>>()
            .join(".");
        let message = format!(
            "json: cannot unmarshal {found} into Go struct field {}.{fields} of type {}",
            owner.go_name(),
            go_type(shape)
        );
        self.misfit(
            Problem::WrongType {
                found: value.clone(),
                wanted: shape,
            },
            message,
            hint,
        )
    }

    fn note_unknown(&mut self, name: &'a str, shape: Shape) {
        let has_it = |shape: Shape| {
            shape
                .known_field(name)
                .or(shape.element().known_field(name))
                .is_some()
        };
        let above: Vec<_> = self.fields_above().collect();
        let outer = (1..above.len())
            .rev()
            .find(|level| has_it(above[*level].1))
            .map(|level| above[level - 1].0);
        let inner = || {
            shape
                .fields()
                .iter()
                .find(|field| has_it(field.shape))
                .map(|field| field.name)
        };
        let hint = (closest(name, shape.fields().iter().map(|field| field.name))
            .map(|near| Note::DidYouMean(near.into())))
        .or_else(|| {
            outer.or_else(inner).map(|parent| Note::BelongsUnder {
                field: name.into(),
                parent: parent.into(),
            })
        });
        self.path.push(Step::Key(name));
        let message = format!("unknown field \"{}\"", self.here());
        self.unknown
            .push(*self.misfit(Problem::UnknownField, message, hint));
        self.path.pop();
    }
}

/// `512MB` and `1gi` are slips for `512Mi` and `1Gi`.
fn quantity_hint(text: &str) -> Option<Note> {
    let (number, unit) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit() && c != '.')
            .filter(|digits| *digits > 0)?,
    );
    let letter = unit.trim().chars().next()?.to_ascii_uppercase();
    "KMGT"
        .contains(letter)
        .then(|| Note::DidYouMean(format!("{number}{letter}i").into()))
}
