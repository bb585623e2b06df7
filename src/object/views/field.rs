//! The types that a view's field can have. What is absent reads as Go's zero value, or as None.

use crate::base::{Text, Time, Value};

pub trait FromField<'a> {
    fn from_field(value: &'a Value) -> Self;
}

macro_rules! from_field {
    ($($type:ty: $read:expr;)*) => {
        $(impl<'a> FromField<'a> for $type {
            fn from_field(value: &'a Value) -> Self {
                $read(value)
            }
        })*
    };
}

from_field! {
    bool: Value::is_true;
    i64: Value::int;
    Option<i64>: Value::as_int;
    &'a str: Value::str;
    Option<&'a str>: Value::as_str;
    Text: Value::text;
    Option<Time>: Time::of;
    &'a [Value]: Value::items;
    &'a Value: std::convert::identity;
}
