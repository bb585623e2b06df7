//! A JSON value whose subtrees are shared, so that keeping every version of every object is cheap.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use super::text::shared;
use super::{Sort, Text, bisect};

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(Text),
    List(Rc<Vec<Value>>),
    /// Sorted by key.
    Map(Rc<Vec<(Text, Value)>>),
}

const NULL: &Value = &Value::Null;

/// A map without the entries whose value is null.
macro_rules! map {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::base::Value::map_of(&mut [$(($key, $crate::base::Value::from($value))),*])
    };
}

macro_rules! list {
    ($($item:expr),* $(,)?) => { $crate::base::Value::from(vec![$($crate::base::Value::from($item)),*]) };
}

pub(crate) use {list, map};

/// Reading never fails: what is absent or of another type reads as null, `""`, 0 or nothing, as in Go.
impl Value {
    pub fn empty_map() -> Self {
        Self::Map(Rc::default())
    }

    /// What `map!` expands to. Takes the values.
    pub fn map_of(entries: &mut [(&str, Value)]) -> Self {
        let mut sorted: Vec<(Text, Value)> = Vec::with_capacity(entries.len());
        for (key, value) in entries.iter_mut().filter(|(_, value)| value.exists()) {
            match position_of(key, &sorted) {
                Ok(found) => sorted[found].1 = std::mem::take(value),
                Err(gap) => sorted.insert(gap, (shared(key), std::mem::take(value))),
            }
        }
        Self::Map(Rc::new(sorted))
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn exists(&self) -> bool {
        !self.is_null()
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    /// Null, or a string, list or map with nothing in it.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Str(text) => text.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Map(entries) => entries.is_empty(),
            Self::Bool(_) | Self::Int(_) | Self::Float(_) => false,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Str(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub fn str(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    pub fn str_or<'a>(&'a self, fallback: &'a str) -> &'a str {
        if self.str().is_empty() {
            fallback
        } else {
            self.str()
        }
    }

    pub fn text(&self) -> Text {
        if let Self::Str(text) = self {
            text.clone()
        } else {
            shared("")
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self {
            Some(*number)
        } else {
            None
        }
    }

    pub fn int(&self) -> i64 {
        self.as_int().unwrap_or_default()
    }

    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self {
            items
        } else {
            &[]
        }
    }

    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.items().iter().map(Value::str)
    }

    pub fn contains(&self, text: &str) -> bool {
        self.strings().any(|item| item == text)
    }

    /// The first item of a list whose `field` is `wanted`, or null.
    pub fn find(&self, field: &str, wanted: &str) -> &Value {
        self.items()
            .iter()
            .find(|item| item[field].str() == wanted)
            .unwrap_or(NULL)
    }

    pub fn entries(&self) -> &[(Text, Value)] {
        if let Self::Map(entries) = self {
            entries
        } else {
            &[]
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.entries().iter().map(|(key, _)| &**key)
    }

    /// Unlike indexing, tells an explicit null from an absent key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.search(key)
    }

    /// Indexing, compiled for one key. For the few that are asked for all the time.
    #[inline(always)]
    pub(crate) fn under(&self, key: &'static str) -> &Value {
        self.search(key).unwrap_or(NULL)
    }

    /// The engine's hottest code, so each caller has its own copy.
    #[inline(always)]
    fn search(&self, key: &str) -> Option<&Value> {
        let Self::Map(entries) = self else {
            return None;
        };
        let mut rest = entries.as_slice();
        if rest.len() > 24 {
            return Some(&rest[position_of(key, rest).ok()?].1);
        }
        // Most maps are small, and most of their keys differ in length, which is quicker to see than an order.
        // The search begins at the nearer end.
        if let [b'm'..=u8::MAX, ..] = key.as_bytes() {
            while let [earlier @ .., (name, value)] = rest {
                if **name == *key {
                    return Some(value);
                }
                rest = earlier;
            }
        }
        while let [(name, value), later @ ..] = rest {
            if **name == *key {
                return Some(value);
            }
            rest = later;
        }
        None
    }

    /// Follows a dotted path of keys.
    pub fn at(&self, path: &str) -> &Value {
        let (key, rest) = first_step(path);
        match (self.get(key), rest) {
            (Some(value), Some(rest)) => value.at(rest),
            (value, _) => value.unwrap_or(NULL),
        }
    }

    /// Follows a dotted path of keys, creating the maps on the way.
    pub fn at_mut(&mut self, path: &str) -> &mut Value {
        match first_step(path) {
            (key, Some(rest)) => self[key].at_mut(rest),
            (key, None) => &mut self[key],
        }
    }

    /// Null removes the key.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.put(key, value.into());
    }

    fn put(&mut self, key: &str, value: Value) {
        if value.is_null() {
            self.remove(key);
        } else if self[key] != value {
            self[key] = value;
        }
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    /// Sets a key that is absent, or an empty string.
    pub fn default_to(&mut self, key: &str, value: impl Into<Value>) {
        if self[key].is_null() || self[key].as_str() == Some("") {
            self.set(key, value);
        }
    }

    /// Copies every entry of `other` over this map's.
    pub fn extend(&mut self, other: &Value) {
        for (key, value) in other.entries() {
            self.set(key, value);
        }
    }

    pub fn remove(&mut self, key: &str) -> Value {
        let Self::Map(entries) = self else {
            return Self::Null;
        };
        match position_of(key, entries) {
            Ok(found) => Rc::make_mut(entries).remove(found).1,
            Err(_) => Self::Null,
        }
    }

    /// Turns anything else into an empty list first.
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        match self {
            Self::List(items) => Rc::make_mut(items),
            other => {
                *other = Self::List(Rc::default());
                other.items_mut()
            }
        }
    }

    pub fn push(&mut self, item: impl Into<Value>) {
        self.items_mut().push(item.into());
    }

    /// Edits the value under `key`, if there is one.
    pub fn edit(&mut self, key: &str, change: impl FnOnce(&mut Value)) {
        if self[key].exists() {
            change(&mut self[key]);
        }
    }

    /// Edits each item of the list under `key`, if there is one.
    pub fn edit_each(&mut self, key: &str, change: impl FnMut(&mut Value)) {
        if self[key].is_list() {
            self[key].items_mut().iter_mut().for_each(change);
        }
    }

    /// Replaces each subtree that equals `other`'s with that very subtree, to free the copy.
    pub fn share_with(&mut self, other: &Value) {
        if self == other {
            *self = other.clone();
        } else if let Self::Map(entries) = self
            && let Some(entries) = Rc::get_mut(entries)
        {
            entries
                .iter_mut()
                .for_each(|(key, value)| value.share_with(&other[&**key]));
        } else if let Self::List(items) = self
            && let Some(items) = Rc::get_mut(items)
        {
            items
                .iter_mut()
                .zip(other.items())
                .for_each(|(item, theirs)| item.share_with(theirs));
        }
    }

    /// A string as it is, and anything else as JSON.
    pub fn plain(&self) -> String {
        self.as_str().map_or_else(|| self.to_json(), str::to_owned)
    }
}

fn position_of(key: &str, entries: &[(Text, Value)]) -> Result<usize, usize> {
    bisect(entries.len(), &|position| {
        str::cmp(&entries[position].0, key)
    })
}

fn first_step(path: &str) -> (&str, Option<&str>) {
    match path.bytes().position(|byte| byte == b'.') {
        Some(dot) => (&path[..dot], Some(&path[dot + 1..])),
        None => (path, None),
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::Str(a), Self::Str(b)) => a == b,
            (Self::List(a), Self::List(b)) => Rc::ptr_eq(a, b) || a == b,
            (Self::Map(a), Self::Map(b)) => {
                Rc::ptr_eq(a, b)
                    || a.len() == b.len()
                        && a.iter().zip(&**b).all(|(a, b)| a.0 == b.0 && a.1 == b.1)
            }
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Index<&str> for Value {
    type Output = Value;

    fn index(&self, key: &str) -> &Value {
        self.search(key).unwrap_or(NULL)
    }
}

impl Index<usize> for Value {
    type Output = Value;

    fn index(&self, position: usize) -> &Value {
        self.items().get(position).unwrap_or(NULL)
    }
}

/// Creates the key, and turns anything else into a map first.
impl IndexMut<&str> for Value {
    fn index_mut(&mut self, key: &str) -> &mut Value {
        match self {
            Self::Map(entries) => {
                let entries = Rc::make_mut(entries);
                let position = position_of(key, entries).unwrap_or_else(|gap| {
                    // Every version is kept, so room to spare adds up.
                    if entries.len() == entries.capacity() {
                        entries.reserve_exact(2 + entries.len() / 4);
                    }
                    entries.insert(gap, (shared(key), Self::Null));
                    gap
                });
                &mut entries[position].1
            }
            other => {
                *other = Self::empty_map();
                &mut other[key]
            }
        }
    }
}

macro_rules! convert {
    ($($source:ty: $name:ident => $value:expr;)*) => {
        $(impl From<$source> for Value {
            fn from($name: $source) -> Self {
                $value
            }
        })*
    };
}

convert! {
    bool: flag => Self::Bool(flag);
    i32: number => Self::Int(number.into());
    i64: number => Self::Int(number);
    usize: number => Self::Int(number as i64);
    &str: text => Self::Str(shared(text));
    String: text => Self::Str(text.into());
    &String: text => Self::Str(text.as_str().into());
    Text: text => Self::Str(text);
    &Text: text => Self::Str(text.clone());
    &Value: value => value.clone();
    Vec<Value>: items => Self::List(Rc::new(items));
}

/// A whole number is an integer however it was written, as after a trip through JSON.
impl From<f64> for Value {
    fn from(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 9e18 {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::List(Rc::new(items.into_iter().collect()))
    }
}

/// Of two entries with one key, the later wins.
impl FromIterator<(Text, Value)> for Value {
    fn from_iter<I: IntoIterator<Item = (Text, Value)>>(entries: I) -> Self {
        sorted_map(entries.into_iter().collect())
    }
}

fn sorted_map(mut entries: Vec<(Text, Value)>) -> Value {
    entries.order_by(|a, b| a.0.cmp(&b.0));
    entries.dedup_by(|later, earlier| {
        let is_repeated = later.0 == earlier.0;
        if is_repeated {
            std::mem::swap(later, earlier);
        }
        is_repeated
    });
    entries.shrink_to_fit();
    Value::Map(Rc::new(entries))
}
