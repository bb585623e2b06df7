//! Flags in any position and spelling: `-n x`, `-nx`, `-n=x`, `--namespace x`, `--namespace=x`, `-Af x`.

use std::time::Duration;

use super::failure::{Failure, Fallible, fail};
use crate::syntax::{Flag, declared};
use crate::trace::Gap;

#[derive(Default)]
pub struct Flags {
    given: Vec<(&'static str, String)>,
    pub arguments: Vec<String>,
    /// How many of the arguments stood before a `--`.
    pub dashes_at: Option<usize>,
}

pub fn names_in(declarations: &[&'static str]) -> impl Iterator<Item = &'static str> + use<> {
    declared(declarations).into_iter().map(|flag| flag.name)
}

impl Flag {
    fn needs_value(self) -> bool {
        matches!(self.mark, "=" | "#" | "~")
    }

    /// The value of a flag that is given none.
    fn implied(self) -> &'static str {
        match self.name {
            "cascade" => "background",
            "dry-run" => "unchanged",
            _ => "true",
        }
    }

    fn check(self, value: &str) -> Fallible {
        let why = match self.mark {
            "!" => return Err(Gap::Flag(format!("--{}", self.name).into()).into()),
            "" if truth(value).is_none() => {
                format!("strconv.ParseBool: parsing {value:?}: invalid syntax")
            }
            "#" if value.parse::<i64>().is_err() => {
                format!("strconv.ParseInt: parsing {value:?}: invalid syntax")
            }
            "~" if duration(value).is_none() && value.parse::<f64>().is_ok() => {
                format!("time: missing unit in duration {value:?}")
            }
            "~" if duration(value).is_none() => format!("time: invalid duration {value:?}"),
            _ => return Ok(()),
        };
        let short = if self.letter.is_empty() {
            String::new()
        } else {
            format!("-{}, ", self.letter)
        };
        fail!(
            "invalid argument {value:?} for \"{short}--{}\" flag: {why}",
            self.name
        )
    }
}

pub fn truth(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "TRUE" | "True" => Some(true),
        "0" | "f" | "F" | "false" | "FALSE" | "False" => Some(false),
        _ => None,
    }
}

/// Go's notation, such as `1m30s`, in seconds.
pub fn duration(text: &str) -> Option<f64> {
    let is_numeral = |character: char| character.is_ascii_digit() || character == '.';
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    let mut total = 0.0;
    while rest != "0" {
        let (number, tail) = rest.split_at(rest.find(|character| !is_numeral(character))?);
        let (unit, tail) = tail.split_at(tail.find(is_numeral).unwrap_or(tail.len()));
        let units = [
            ("h", 3600.0),
            ("m", 60.0),
            ("s", 1.0),
            ("ms", 1e-3),
            ("us", 1e-6),
            ("µs", 1e-6),
            ("ns", 1e-9),
        ];
        total += number.parse::<f64>().ok()? * units.iter().find(|(name, _)| *name == unit)?.1;
        rest = if tail.is_empty() { "0" } else { tail };
    }
    Some(if text.starts_with('-') { -total } else { total })
}

/// Nothing for a negative count, and no more than a year.
pub fn span_of(seconds: f64) -> Option<Duration> {
    (seconds >= 0.0).then(|| Duration::from_secs_f64(seconds.min(365.0 * 86_400.0)))
}

impl Flags {
    /// Of two declarations of one name or letter, the first counts.
    pub fn parse(words: &[String], declarations: &[&'static str]) -> Fallible<Self> {
        let known = declared(declarations);
        let mut flags = Self::default();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            if word == "--" {
                flags.dashes_at = Some(flags.arguments.len());
                flags.arguments.extend(words.by_ref().map(str::to_owned));
            } else if let Some(long) = word.strip_prefix("--") {
                let (name, attached) = long
                    .split_once('=')
                    .map_or((long, None), |(name, value)| (name, Some(value)));
                let spelled = name.replace('_', "-");
                let Some(flag) = known.iter().find(|flag| flag.name == spelled) else {
                    fail!("unknown flag: --{name}")
                };
                let value = attached.or_else(|| {
                    if flag.needs_value() {
                        words.next()
                    } else {
                        Some(flag.implied())
                    }
                });
                flags.add(
                    *flag,
                    value.ok_or_else(|| {
                        Failure::Client(format!("flag needs an argument: {word}"))
                    })?,
                )?;
            } else if let Some(letters) =
                word.strip_prefix('-').filter(|letters| !letters.is_empty())
            {
                flags.add_letters(letters, &known, &mut words)?;
            } else {
                flags.arguments.push(word.to_owned());
            }
        }
        Ok(flags)
    }

    fn add_letters<'a>(
        &mut self,
        letters: &'a str,
        known: &[Flag],
        words: &mut dyn Iterator<Item = &'a str>,
    ) -> Fallible {
        for (offset, letter) in letters.char_indices() {
            let (here, rest) = (&letters[offset..], &letters[offset + letter.len_utf8()..]);
            let Some(flag) = known.iter().find(|flag| flag.letter.starts_with(letter)) else {
                fail!("unknown shorthand flag: '{letter}' in -{here}")
            };
            if !flag.needs_value() && !rest.starts_with('=') {
                self.add(*flag, "true")?;
                continue;
            }
            let value = if rest.is_empty() {
                words.next()
            } else {
                Some(rest.strip_prefix('=').unwrap_or(rest))
            };
            let Some(value) = value else {
                fail!("flag needs an argument: '{letter}' in -{here}")
            };
            return self.add(*flag, value);
        }
        Ok(())
    }

    fn add(&mut self, flag: Flag, value: &str) -> Fallible {
        flag.check(value)?;
        self.given.push((flag.name, value.to_owned()));
        Ok(())
    }

    /// Every use of a flag that may be repeated.
    pub fn all(&self, name: &str) -> Vec<&str> {
        self.given
            .iter()
            .filter(|(given, _)| *given == name)
            .map(|(_, value)| value.as_str())
            .collect()
    }

    /// The same, where a comma separates values too.
    pub fn list(&self, name: &str) -> Vec<&str> {
        self.all(name)
            .into_iter()
            .flat_map(|values| values.split(','))
            .filter(|value| !value.is_empty())
            .collect()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.given
            .iter()
            .rfind(|(given, _)| *given == name)
            .map(|(_, value)| value.as_str())
    }

    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub fn required(&self, name: &str) -> Fallible<&str> {
        self.get(name)
            .ok_or_else(|| Failure::Client(format!("required flag(s) \"{name}\" not set")))
    }

    pub fn is_on(&self, name: &str) -> bool {
        truth(self.text(name)) == Some(true)
    }

    /// For a switch that is on by default.
    pub fn is_off(&self, name: &str) -> bool {
        truth(self.text(name)) == Some(false)
    }

    pub fn number(&self, name: &str) -> Option<i64> {
        self.text(name).parse().ok()
    }

    pub fn seconds(&self, name: &str) -> Option<f64> {
        duration(self.get(name)?)
    }
}
