//! A place in the object under validation, at which errors are reported.

use std::cell::RefCell;
use std::ops::Deref;

use super::names;
use crate::apiserver::error::FieldError;
use crate::base::{SortedSet, Text, Value};
use crate::object::{Quantity, share_of};

const MAX_ERRORS: usize = 100;
const NEGATIVE: &str = "must be greater than or equal to 0";

#[derive(Clone)]
pub struct Cursor<'a> {
    pub value: &'a Value,
    /// What is stored at this place, in an update.
    pub old: Option<&'a Value>,
    /// None while only looking for whether anything is wrong, since spelling out paths is the costly part.
    path: Option<String>,
    errors: &'a RefCell<Vec<FieldError>>,
}

impl Deref for Cursor<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}

/// Some messages print a Go struct that has no JSON names: `{"Type":"x","RollingUpdate":null}`.
pub fn as_go_struct(value: &Value, fields: &[&str]) -> String {
    let spelled = fields.iter().map(|field| {
        format!(
            "\"{}{}\":{}",
            field[..1].to_uppercase(),
            &field[1..],
            value[*field].to_json()
        )
    });
    format!("{{{}}}", spelled.collect::<Vec<_>>().join(","))
}

/// Others print JSON, with the fields that are set in the order of the Go struct.
pub fn in_field_order(value: &Value, fields: &[&str]) -> String {
    let set = fields.iter().filter(|field| value[**field].exists());
    let spelled = set.map(|field| format!("\"{field}\":{}", value[*field].to_json()));
    format!("{{{}}}", spelled.collect::<Vec<_>>().join(","))
}

impl<'a> Cursor<'a> {
    pub fn root(
        value: &'a Value,
        old: Option<&'a Value>,
        errors: &'a RefCell<Vec<FieldError>>,
        with_paths: bool,
    ) -> Self {
        Self {
            value,
            old,
            path: with_paths.then(String::new),
            errors,
        }
    }

    /// Follows a dotted path.
    pub fn at(&self, path: &str) -> Self {
        let full = self
            .path
            .as_deref()
            .map(|own| [own, if own.is_empty() { "" } else { "." }, path].concat());
        Self {
            value: self.value.at(path),
            old: self.old.map(|old| old.at(path)),
            path: full,
            errors: self.errors,
        }
    }

    /// One field, whose name may hold dots.
    pub fn field(&self, name: &str) -> Self {
        Self {
            value: &self.value[name],
            old: self.old.map(|old| &old[name]),
            ..self.at(name)
        }
    }

    pub fn path(&self) -> &str {
        self.path.as_deref().unwrap_or_default()
    }

    /// A map's entry, spelled `path[key]`.
    pub fn key(&self, key: &str) -> Self {
        Self {
            value: &self.value[key],
            old: None,
            path: self
                .path
                .as_deref()
                .map(|own| [own, "[", key, "]"].concat()),
            errors: self.errors,
        }
    }

    pub fn items(&self) -> impl Iterator<Item = Self> {
        self.value.items().iter().enumerate().map(|(index, value)| {
            let path = self.path.as_deref().map(|own| format!("{own}[{index}]"));
            Self {
                value,
                old: None,
                path,
                errors: self.errors,
            }
        })
    }

    pub fn changed(&self) -> bool {
        self.old.is_some_and(|old| old != self.value)
    }

    /// Whether an error already names this place or the field that holds it.
    pub fn is_reported(&self) -> bool {
        let parent = self
            .path()
            .rsplit_once(['.', '['])
            .map_or("", |(parent, _)| parent);
        self.errors
            .borrow()
            .iter()
            .any(|error| error.path == self.path() || error.path == parent)
    }

    /// Whether `check` finds fault, however many have been reported.
    pub fn fails(&self, check: fn(&Cursor<'_>)) -> bool {
        let errors = RefCell::default();
        check(&Cursor::root(self.value, self.old, &errors, false));
        !errors.into_inner().is_empty()
    }

    pub fn report(&self, detail: String) {
        let (error, mut errors) = (
            FieldError {
                path: self.path().into(),
                detail,
            },
            self.errors.borrow_mut(),
        );
        if errors.len() < MAX_ERRORS && !errors.contains(&error) {
            errors.push(error);
        }
    }

    pub fn invalid(&self, why: &str) {
        self.invalid_as(&self.to_json(), why);
    }

    pub fn invalid_as(&self, shown: &str, why: &str) {
        self.report(format!("Invalid value: {shown}: {why}"));
    }

    pub fn forbid(&self, why: &str) {
        self.report(format!("Forbidden: {why}"));
    }

    pub fn missing(&self, why: &str) {
        self.report(if why.is_empty() {
            "Required value".into()
        } else {
            format!("Required value: {why}")
        });
    }

    /// Returns whether the value is there.
    pub fn required(&self) -> bool {
        if self.is_empty() {
            self.missing("");
        }
        !self.is_empty()
    }

    /// Holds `text` to a rule from `names`.
    pub fn spelled(&self, text: &str, rule: fn(&str) -> Vec<String>) {
        for fault in rule(text) {
            self.invalid_as(&format!("{text:?}"), &fault);
        }
    }

    /// Holds the value, if it is text, to a rule from `names`.
    pub fn follows(&self, rule: fn(&str) -> Vec<String>) {
        if !self.str().is_empty() {
            self.spelled(self.str(), rule);
        }
    }

    /// The value must be there, and follow a rule from `names`.
    pub fn required_as(&self, rule: fn(&str) -> Vec<String>) {
        self.required();
        self.follows(rule);
    }

    pub fn too_long(&self, most_bytes: usize) {
        self.report(format!("Too long: may not be more than {most_bytes} bytes"));
    }

    pub fn unique(&self, seen: &mut SortedSet<Text>) {
        if !self.is_empty() && !seen.insert(self.text()) {
            self.report(format!("Duplicate value: {}", self.to_json()));
        }
    }

    pub fn unsupported(&self, shown: &str, choices: &[&str]) {
        self.report(format!(
            "Unsupported value: {shown}: supported values: \"{}\"",
            choices.join("\", \"")
        ));
    }

    pub fn one_of(&self, choices: &[&str]) {
        if self.exists() && !choices.contains(&self.str()) {
            self.unsupported(&self.to_json(), choices);
        }
    }

    pub fn non_negative(&self) {
        if self.int() < 0 {
            self.invalid(NEGATIVE);
        }
    }

    pub fn non_negative_quantity(&self) {
        if Quantity::of(self).millis() < 0 {
            self.invalid(NEGATIVE);
        }
    }

    /// A number of Pods, or a percentage of them.
    pub fn count_or_percent(&self) {
        self.non_negative();
        self.follows(names::percent);
    }

    pub fn at_most_100_percent(&self) {
        if self.as_str().is_some() && share_of(self, 1) > 100 {
            self.invalid("must not be greater than 100%");
        }
    }

    pub fn between(&self, least: i64, most: i64) {
        if self
            .as_int()
            .is_some_and(|number| !(least..=most).contains(&number))
        {
            self.invalid(&format!("must be between {least} and {most}, inclusive"));
        }
    }

    /// A number or a name.
    pub fn port(&self) {
        self.between(1, 65_535);
        self.follows(names::port);
    }

    pub fn address(&self) {
        names::ip_address(self.str())
            .iter()
            .for_each(|fault| self.invalid(fault));
    }

    /// A path that stays inside its volume.
    pub fn relative_path(&self, path: &str) {
        if path.starts_with('/') {
            self.invalid_as(&format!("{path:?}"), "must be a relative path");
        }
        if path.split('/').any(|step| step == "..") {
            self.invalid_as(&format!("{path:?}"), "must not contain '..'");
        }
    }

    pub fn immutable(&self) {
        if self.changed() {
            self.invalid("field is immutable");
        }
    }
}
