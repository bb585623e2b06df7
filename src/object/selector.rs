//! Label selectors, from an object's spec or from `kubectl -l`.

use std::fmt;

use crate::base::{Sort, Text, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Equals,
    Differs,
    In,
    NotIn,
    Exists,
    DoesNotExist,
    Greater,
    Less,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Requirement {
    key: Text,
    operator: Operator,
    values: Vec<Text>,
}

/// With no requirement it matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selector(Vec<Requirement>);

impl Selector {
    /// From a plain map, as in a Service or a `nodeSelector`.
    pub fn from_map(labels: &Value) -> Self {
        let equal = |(key, value): &(Text, Value)| Requirement {
            key: key.clone(),
            operator: Operator::Equals,
            values: vec![value.text()],
        };
        Self(labels.entries().iter().map(equal).collect())
    }

    /// From `matchLabels` and `matchExpressions`.
    pub fn from_spec(selector: &Value) -> Self {
        let mut all = Self::from_map(&selector["matchLabels"]);
        all.0
            .extend(Self::from_expressions(&selector["matchExpressions"]).0);
        all
    }

    pub fn from_expressions(expressions: &Value) -> Self {
        let requirement = |expression: &Value| Requirement {
            key: expression["key"].text(),
            operator: match expression["operator"].str() {
                "NotIn" => Operator::NotIn,
                "Exists" => Operator::Exists,
                "DoesNotExist" => Operator::DoesNotExist,
                "Gt" => Operator::Greater,
                "Lt" => Operator::Less,
                _ => Operator::In,
            },
            values: expression["values"]
                .items()
                .iter()
                .map(Value::text)
                .collect(),
        };
        Self(expressions.items().iter().map(requirement).collect())
    }

    /// From text such as `app=web,tier notin (db),!canary`. The error is the part that cannot be read.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut depth = 0;
        let outer_comma = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        };
        let parts = text
            .split(outer_comma)
            .map(str::trim)
            .filter(|_| !text.trim().is_empty());
        parts
            .map(|part| parse_requirement(part).ok_or_else(|| part.to_owned()))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The labels that every match must carry: what an index can be asked for.
    pub fn required_labels(&self) -> impl Iterator<Item = (&Text, &Text)> {
        self.0
            .iter()
            .filter(|rule| rule.operator == Operator::Equals)
            .map(|rule| (&rule.key, &rule.values[0]))
    }

    pub fn matches(&self, labels: &Value) -> bool {
        self.0.iter().all(
            |Requirement {
                 key,
                 operator,
                 values,
             }| {
                let label = labels[&**key].as_str();
                let listed =
                    label.is_some_and(|label| values.iter().any(|value| **value == *label));
                let numbers = || {
                    Some((
                        label?.parse::<i64>().ok()?,
                        values.first()?.parse::<i64>().ok()?,
                    ))
                };
                match operator {
                    Operator::Equals | Operator::In => listed,
                    Operator::Differs | Operator::NotIn => !listed,
                    Operator::Exists => label.is_some(),
                    Operator::DoesNotExist => label.is_none(),
                    Operator::Greater => numbers().is_some_and(|(label, bound)| label > bound),
                    Operator::Less => numbers().is_some_and(|(label, bound)| label < bound),
                }
            },
        )
    }
}

fn parse_requirement(text: &str) -> Option<Requirement> {
    let is_word = |character: char| character.is_ascii_alphanumeric() || "-_./".contains(character);
    let negated = text.strip_prefix('!').map(str::trim);
    let text = negated.unwrap_or(text);
    let (key, rest) = text.split_at(
        text.find(|character| !is_word(character))
            .unwrap_or(text.len()),
    );
    let rest = rest.trim();
    let spellings = [
        ("==", Operator::Equals),
        ("=", Operator::Equals),
        ("!=", Operator::Differs),
        (">", Operator::Greater),
        ("<", Operator::Less),
        ("in", Operator::In),
        ("notin", Operator::NotIn),
    ];
    let (operator, values): (Operator, Vec<Text>) = match (negated, rest) {
        (Some(_), "") => (Operator::DoesNotExist, Vec::new()),
        (None, "") => (Operator::Exists, Vec::new()),
        (Some(_), _) => return None,
        (None, _) => match spellings.iter().find_map(|(spelling, operator)| {
            Some((*operator, rest.strip_prefix(spelling)?.trim()))
        })? {
            (operator @ (Operator::In | Operator::NotIn), set) => (
                operator,
                set.strip_prefix('(')?
                    .strip_suffix(')')?
                    .split(',')
                    .map(|value| value.trim().into())
                    .collect(),
            ),
            (operator, value) => (operator, vec![value.into()]),
        },
    };
    (!key.is_empty() && values.iter().all(|value| value.chars().all(is_word))).then(|| {
        Requirement {
            key: key.into(),
            operator,
            values,
        }
    })
}

impl fmt::Display for Selector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rules = self.0.clone();
        rules.order_by(|a, b| a.key.cmp(&b.key));
        let spelled = rules.into_iter().map(
            |Requirement {
                 key,
                 operator,
                 mut values,
             }| {
                values.order();
                let values = values.join(",");
                match operator {
                    Operator::Equals => format!("{key}={values}"),
                    Operator::Differs => format!("{key}!={values}"),
                    Operator::In => format!("{key} in ({values})"),
                    Operator::NotIn => format!("{key} notin ({values})"),
                    Operator::Exists => key.to_string(),
                    Operator::DoesNotExist => format!("!{key}"),
                    Operator::Greater => format!("{key}>{values}"),
                    Operator::Less => format!("{key}<{values}"),
                }
            },
        );
        formatter.write_str(&spelled.collect::<Vec<_>>().join(","))
    }
}
