//! What an unquoted scalar means.

use crate::base::Value;

pub fn resolve(text: &str) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            Value::Bool(true)
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            Value::Bool(false)
        }
        ".nan" | ".NaN" | ".NAN" => Value::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Value::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => Value::Float(f64::NEG_INFINITY),
        _ => number(text).unwrap_or_else(|| text.into()),
    }
}

fn number(text: &str) -> Option<Value> {
    if !text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) {
        return None;
    }
    let digits = text.replace('_', "");
    if let Some(whole) = integer(&digits) {
        return Some(Value::Int(whole));
    }
    let decimal = digits
        .chars()
        .all(|c| c.is_ascii_digit() || "+-.eE".contains(c));
    digits
        .parse::<f64>()
        .ok()
        .filter(|number| decimal && number.is_finite())
        .map(Value::from)
}

fn integer(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.get(..2) {
        Some("0x" | "0X") => (16, &unsigned[2..]),
        Some("0o" | "0O") => (8, &unsigned[2..]),
        Some("0b" | "0B") => (2, &unsigned[2..]),
        Some(_) if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    let magnitude = i64::from_str_radix(digits, radix)
        .ok()
        .filter(|_| !digits.starts_with(['+', '-']))?;
    Some(if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_scalars_follow_yaml_1_1() {
        let read = |text| resolve(text).to_json();
        assert_eq!(
            ["yes", "off", "yEs", "~"].map(read),
            ["true", "false", "\"yEs\"", "null"]
        );
        assert_eq!(
            ["0644", "089", "1_000", "0x1F", "1e3", "1.10"].map(read),
            ["420", "89", "1000", "31", "1000", "1.1"]
        );
        assert_eq!(
            ["1.2.3", "12:30", "-", "500m"].map(read),
            ["\"1.2.3\"", "\"12:30\"", "\"-\"", "\"500m\""]
        );
    }
}
