//! Builds values from the parser's events, without recursion and within limits.

use granit_parser::{Event, Parser, ScalarStyle};

use super::{Position, scalar, without_byte_order_mark};
use crate::base::{SortedMap, SortedSet, Text, Value};

pub const MAX_DEPTH: usize = 100;
/// How much aliases may add to one file, counting each value as 16 bytes plus its text.
pub const MAX_EXPANSION: usize = 16 << 20;

#[derive(Clone, Debug)]
pub struct Document {
    pub value: Value,
    pub start: Position,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Syntax(String),
    TooDeep,
    TooManyAliases,
}

#[derive(Clone, Debug)]
pub struct YamlError {
    pub at: Position,
    /// The line on which the failing document begins.
    pub document_line: usize,
    pub failure: Failure,
}

/// The documents before the first error, as kubectl uses them too. Empty ones are kept, as null.
#[derive(Debug, Default)]
pub struct Stream {
    pub documents: Vec<Document>,
    pub repeated_keys: Vec<(Text, Position)>,
    pub error: Option<YamlError>,
}

#[derive(Clone)]
struct Node {
    value: Value,
    weight: usize,
    height: usize,
}

enum Slot {
    Key,
    Value(Text),
    Merge,
}

enum Content {
    List(Vec<Value>),
    Map {
        entries: Vec<(Text, Value)>,
        written: SortedSet<Text>,
        slot: Slot,
    },
}

struct Open {
    content: Content,
    anchor: usize,
    weight: usize,
    height: usize,
}

#[derive(Default)]
struct Builder {
    stream: Stream,
    open: Vec<Open>,
    anchors: SortedMap<usize, Node>,
    expansion: usize,
    start: Option<Position>,
}

pub fn read(text: &str) -> Stream {
    let mut builder = Builder::default();
    let mut parser = Parser::new_from_str(without_byte_order_mark(text));
    let mut document_line = 1;
    while let Some(next) = parser.next_event() {
        let (at, outcome) = match next {
            Ok((Event::DocumentStart { explicit, .. }, span)) => {
                document_line = if explicit && span.start.line() > 1 {
                    span.start.line() + 1
                } else {
                    1
                };
                continue;
            }
            Ok((event, span)) => (
                Position::of(&span.start),
                builder.accept(event, Position::of(&span.start)),
            ),
            Err(error) if error.info().contains("limit") => {
                (Position::of(error.marker()), Err(Failure::TooDeep))
            }
            Err(error) => (
                Position::of(error.marker()),
                Err(Failure::Syntax(error.info().to_string())),
            ),
        };
        if let Err(failure) = outcome {
            builder.stream.error = Some(YamlError {
                at,
                document_line,
                failure,
            });
            break;
        }
    }
    builder.stream
}

impl Builder {
    fn accept(&mut self, event: Event<'_>, at: Position) -> Result<(), Failure> {
        if event.is_node() {
            self.start.get_or_insert(at);
        }
        match event {
            Event::Scalar {
                value: text,
                style,
                anchor_id,
                tag,
                ..
            } => {
                let plain = matches!(style, ScalarStyle::Plain { .. });
                if let Some(Open {
                    content:
                        Content::Map {
                            slot: slot @ Slot::Key,
                            ..
                        },
                    ..
                }) = self.open.last_mut()
                    && plain
                    && text == "<<"
                {
                    *slot = Slot::Merge;
                    return Ok(());
                }
                let value = match tag.as_deref().map(|tag| tag.core_suffix()) {
                    None if plain => scalar::resolve(&text),
                    Some(Some("int" | "float" | "bool" | "null")) => scalar::resolve(&text),
                    _ => Value::from(&*text),
                };
                if matches!(value, Value::Float(number) if !number.is_finite()) {
                    return Err(Failure::Syntax(format!(
                        "{text} is a number that JSON cannot hold"
                    )));
                }
                self.place(
                    Node {
                        value,
                        weight: 16 + text.len(),
                        height: 0,
                    },
                    anchor_id,
                    at,
                )
            }
            Event::Alias { anchor_id, .. } => {
                let contains_itself =
                    || Failure::Syntax("an anchor's value contains itself".into());
                let node = self
                    .anchors
                    .get(&anchor_id)
                    .ok_or_else(contains_itself)?
                    .clone();
                self.expansion += node.weight;
                if self.expansion > MAX_EXPANSION {
                    return Err(Failure::TooManyAliases);
                }
                self.place(node, 0, at)
            }
            Event::SequenceStart { anchor_id, .. } => {
                self.begin(Content::List(Vec::new()), anchor_id)
            }
            Event::MappingStart { anchor_id, .. } => self.begin(
                Content::Map {
                    entries: Vec::new(),
                    written: SortedSet::new(),
                    slot: Slot::Key,
                },
                anchor_id,
            ),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open {
                    content,
                    anchor,
                    weight,
                    height,
                }) = self.open.pop()
                else {
                    return Ok(());
                };
                let value = match content {
                    Content::List(items) => items.into(),
                    Content::Map { entries, .. } => entries.into_iter().collect(),
                };
                self.place(
                    Node {
                        value,
                        weight,
                        height: height + 1,
                    },
                    anchor,
                    at,
                )
            }
            _ => Ok(()),
        }
    }

    fn begin(&mut self, content: Content, anchor: usize) -> Result<(), Failure> {
        self.open.push(Open {
            content,
            anchor,
            weight: 16,
            height: 0,
        });
        if self.open.len() > MAX_DEPTH {
            Err(Failure::TooDeep)
        } else {
            Ok(())
        }
    }

    fn place(&mut self, node: Node, anchor: usize, at: Position) -> Result<(), Failure> {
        if self.open.len() + node.height > MAX_DEPTH {
            return Err(Failure::TooDeep);
        }
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        let Some(parent) = self.open.last_mut() else {
            self.stream.documents.push(Document {
                value: node.value,
                start: self.start.take().unwrap_or(at),
            });
            return Ok(());
        };
        parent.weight += node.weight;
        parent.height = parent.height.max(node.height);
        match &mut parent.content {
            Content::List(items) => items.push(node.value),
            Content::Map {
                entries,
                written,
                slot,
            } => match std::mem::replace(slot, Slot::Key) {
                Slot::Key
                    if node.value.is_map() || node.value.is_list() || node.value.is_null() =>
                {
                    return Err(Failure::Syntax("invalid map key".into()));
                }
                Slot::Key => {
                    let key: Text = node.value.plain().into();
                    if !written.insert(key.clone()) {
                        self.stream.repeated_keys.push((key.clone(), at));
                    }
                    *slot = Slot::Value(key);
                }
                Slot::Value(key) => entries.push((key, node.value)),
                Slot::Merge => merge(entries, &node.value)?,
            },
        }
        Ok(())
    }
}

/// kubectl merges where the `<<` stands: it overrides the keys above it, and of a list the first map wins.
fn merge(entries: &mut Vec<(Text, Value)>, source: &Value) -> Result<(), Failure> {
    let sources = if source.is_list() {
        source.items()
    } else {
        std::slice::from_ref(source)
    };
    for source in sources.iter().rev() {
        if !source.is_map() {
            return Err(Failure::Syntax(
                "map merge requires map or sequence of maps as the value".into(),
            ));
        }
        entries.extend_from_slice(source.entries());
    }
    Ok(())
}
