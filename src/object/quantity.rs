//! Resource amounts such as `500m` and `2Gi`, and counts given as a percentage.

use std::fmt;

use crate::base::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    nanos: i128,
    notation: Notation,
}

const ONE: i128 = 1_000_000_000;
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const BAD_FORMAT: &str =
    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
const BAD_SUFFIX: &str = "unable to parse quantity's suffix";

impl Quantity {
    /// The error is the API server's.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let text = text.trim();
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (number, suffix) = unsigned.split_at(
            unsigned
                .find(|c: char| !c.is_ascii_digit() && c != '.')
                .unwrap_or(unsigned.len()),
        );
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let tail = suffix.trim_start_matches(|c| "eEinumkKMGTP".contains(c));
        let well_formed = tail
            .strip_prefix(['+', '-'])
            .unwrap_or(tail)
            .bytes()
            .all(|byte| byte.is_ascii_digit());
        let digits: i128 = format!("{whole}{fraction}")
            .parse()
            .ok()
            .filter(|_| well_formed)
            .ok_or(BAD_FORMAT)?;
        let position = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix);
        let (notation, factor, exponent) = match (position(&DECIMAL), position(&BINARY)) {
            (Some(step), _) => (Notation::Decimal, 1, step as i32 * 3),
            (_, Some(step)) => (Notation::Binary, 1 << (10 * step), 9),
            _ => {
                let exponent = suffix
                    .strip_prefix(['e', 'E'])
                    .and_then(|digits| digits.parse::<i16>().ok());
                (
                    Notation::Exponent,
                    1,
                    i32::from(exponent.ok_or(BAD_SUFFIX)?) + 9,
                )
            }
        };
        let shift = exponent - fraction.len() as i32;
        let (scaled, power) = (
            digits.saturating_mul(factor),
            10_i128.saturating_pow(shift.unsigned_abs()),
        );
        let nanos = if shift >= 0 {
            scaled.saturating_mul(power)
        } else {
            divide_up(scaled, power)
        }
        .min(i128::from(i64::MAX) * ONE);
        Ok(Self {
            nanos: if text.starts_with('-') { -nanos } else { nanos },
            notation,
        })
    }

    /// What is absent or malformed is zero.
    pub fn of(value: &Value) -> Self {
        let parsed = value
            .exists()
            .then(|| Self::parse(&value.plain()).ok())
            .flatten();
        parsed.unwrap_or(Self {
            nanos: 0,
            notation: Notation::Decimal,
        })
    }

    pub fn nanos(self) -> i128 {
        self.nanos
    }

    pub fn millis(self) -> i128 {
        divide_up(self.nanos, ONE / 1000)
    }

    pub fn rounded_up_to_millis(self) -> Self {
        Self {
            nanos: self.millis() * (ONE / 1000),
            ..self
        }
    }

    /// Another amount in the same notation.
    pub fn with_millis(self, millis: i128) -> Self {
        Self {
            nanos: millis.saturating_mul(ONE / 1000),
            ..self
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            nanos: self.nanos + other.nanos,
            notation: if self.nanos == 0 {
                other.notation
            } else {
                self.notation
            },
        }
    }
}

fn divide_up(number: i128, divisor: i128) -> i128 {
    number / divisor + i128::from(number % divisor > 0)
}

/// The canonical form: no fraction, and the largest suffix that allows.
impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.nanos == 0 {
            return formatter.write_str("0");
        }
        let binary = self.notation == Notation::Binary
            && self.nanos % ONE == 0
            && self.nanos.abs() >= 1024 * ONE;
        let (mut number, base, suffixes) = if binary {
            (self.nanos / ONE, 1024, &BINARY[..])
        } else {
            (self.nanos, 1000, &DECIMAL[..])
        };
        let mut step = 0;
        while number % base == 0 && step + 1 < suffixes.len() {
            (number, step) = (number / base, step + 1);
        }
        match self.notation {
            Notation::Exponent if step != 3 => {
                write!(formatter, "{number}e{}", step as i32 * 3 - 9)
            }
            _ => write!(formatter, "{number}{}", suffixes[step]),
        }
    }
}

/// An int-or-percent of `total`, in hundredths, so that the caller chooses how to round.
pub fn share_of(value: &Value, total: i64) -> i64 {
    match value.str().strip_suffix('%') {
        Some(percent) => i64::from(percent.parse::<i32>().unwrap_or_default()) * total,
        None => value.int() * 100,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_print_in_canonical_form() {
        let canonical = |text| Quantity::parse(text).unwrap().to_string();
        assert_eq!(
            ["0.5", "1000m", "1024Mi", "1.5Gi", "0.1Ki"].map(canonical),
            ["500m", "1", "1Gi", "1536Mi", "102400m"]
        );
        assert_eq!(
            ["1000", "129e6", "1e3", "0Gi", "1100Mi"].map(canonical),
            ["1k", "129e6", "1e3", "0", "1100Mi"]
        );
        assert_eq!(Quantity::parse("1GB").unwrap_err(), BAD_FORMAT);
        assert_eq!(Quantity::parse("1K").unwrap_err(), BAD_SUFFIX);
    }
}
