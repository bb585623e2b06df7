//! kubectl's JSONPath: templates such as `{range .items[*]}{.metadata.name}{"\n"}{end}`, and the paths in them.

use std::cell::Cell;
use std::cmp::Ordering;

use crate::base::Value;

const MAX_NESTING: usize = 16;
/// Recursive descents and ranges multiply, so one evaluation may do only so much work.
const MAX_WORK: usize = 20_000_000;

enum Step {
    /// One key, or several as in `['a','b']`.
    Keys(Vec<String>),
    Every,
    Descendants,
    Indexes(Vec<i64>),
    Slice(Option<i64>, Option<i64>, usize),
    /// Without an operator it asks whether the path exists.
    Filter {
        path: Path,
        operator: String,
        operand: Value,
    },
}

pub struct Path(Vec<Step>);

enum Node {
    Text(String),
    Values(Path),
    Range(Path, Vec<Node>),
}

pub struct Template {
    pub source: String,
    nodes: Vec<Node>,
}

#[derive(Default)]
struct Work(Cell<usize>);

impl Work {
    fn spend(&self, amount: usize) -> Result<(), String> {
        self.0.set(self.0.get() + amount);
        if self.0.get() > MAX_WORK {
            Err(format!("more than {MAX_WORK} steps"))
        } else {
            Ok(())
        }
    }
}

/// Splits at the first `close` that is outside quotes and inner brackets.
fn split_at_closing(text: &str, close: char) -> Option<(&str, &str)> {
    let (mut quote, mut depth, mut escaped) = (None, 0, false);
    for (offset, character) in text.char_indices() {
        match character {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            _ if quote.is_some() => quote = quote.filter(|quote| *quote != character),
            '"' | '\'' => quote = Some(character),
            _ if character == close && (depth == 0 || close == '}') => {
                return Some((&text[..offset], &text[offset + 1..]));
            }
            '[' => depth += 1,
            ']' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn unquoted(text: &str) -> Option<&str> {
    ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

impl Path {
    /// As custom columns and `--sort-by` take it: the braces and the first dot may be left out.
    pub fn relaxed(text: &str) -> Result<Self, String> {
        let inside = text
            .strip_prefix('{')
            .and_then(|rest| rest.strip_suffix('}'))
            .unwrap_or(text);
        if inside.contains(['{', '}']) {
            return Err("unexpected path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or \
                        '{.name1.name2}'"
                .into());
        }
        Self::parse(
            &format!(".{}", inside.strip_prefix('.').unwrap_or(inside)),
            0,
        )
    }

    fn parse(text: &str, nesting: usize) -> Result<Self, String> {
        let mut rest = text.trim().trim_start_matches(['$', '@']);
        let mut steps = Vec::new();
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix('[') {
                let (inside, after) = split_at_closing(after, ']').ok_or("unterminated array")?;
                steps.push(bracket_step(inside.trim(), nesting)?);
                rest = after;
                continue;
            }
            if rest.starts_with("..") {
                steps.push(Step::Descendants);
                rest = &rest[1..];
            }
            let field = rest
                .strip_prefix('.')
                .ok_or_else(|| format!("unrecognized identifier {rest}"))?;
            let ends_here = |(offset, character): &(usize, char)| {
                ".[ ".contains(*character) && !field[..*offset].ends_with('\\')
            };
            let (name, after) = field.split_at(
                field
                    .char_indices()
                    .find(ends_here)
                    .map_or(field.len(), |(end, _)| end),
            );
            match name {
                "" => {}
                "*" => steps.push(Step::Every),
                _ => steps.push(Step::Keys(vec![name.replace('\\', "")])),
            }
            rest = after.trim_start();
        }
        Ok(Self(steps))
    }

    pub fn find<'a>(&self, root: &'a Value) -> Result<Vec<&'a Value>, String> {
        self.follow(root, &Work::default())
    }

    fn follow<'a>(&self, root: &'a Value, work: &Work) -> Result<Vec<&'a Value>, String> {
        let mut found = vec![root];
        for step in &self.0 {
            for value in std::mem::take(&mut found) {
                let before = found.len();
                step.take(value, &mut found, work)?;
                work.spend(1 + found.len() - before)?;
            }
        }
        Ok(found)
    }
}

fn bracket_step(inside: &str, nesting: usize) -> Result<Step, String> {
    if let Some(filter) = inside.strip_prefix("?(") {
        let filter = filter
            .strip_suffix(')')
            .filter(|_| nesting < MAX_NESTING)
            .ok_or("unterminated filter")?;
        let is_operator = |character| "!<>=".contains(character);
        let (left, rest) = filter.split_at(filter.find(is_operator).unwrap_or(filter.len()));
        let right = rest.trim_start_matches(is_operator);
        let operand = unquoted(right.trim())
            .map_or_else(|| Value::from_json(right).unwrap_or_default(), Value::from);
        let operator = rest[..rest.len() - right.len()].to_owned();
        return Ok(Step::Filter {
            path: Path::parse(left, nesting + 1)?,
            operator,
            operand,
        });
    }
    let invalid = || format!("invalid array index {inside}");
    let number = |text: &str| text.trim().parse::<i64>().map_err(|_| invalid());
    if inside == "*" {
        Ok(Step::Every)
    } else if inside.starts_with('\'') {
        let keys = inside.split(',').map(|key| {
            unquoted(key.trim())
                .map(|key| key.replace('\\', ""))
                .ok_or_else(invalid)
        });
        Ok(Step::Keys(keys.collect::<Result<_, _>>()?))
    } else if inside.contains(':') {
        let mut bounds = inside
            .split(':')
            .map(|bound| (!bound.is_empty()).then(|| number(bound)));
        let mut next = || bounds.next().flatten().transpose();
        Ok(Step::Slice(
            next()?,
            next()?,
            next()?.unwrap_or(1).clamp(1, i32::MAX.into()) as usize,
        ))
    } else {
        Ok(Step::Indexes(
            inside.split(',').map(number).collect::<Result<_, _>>()?,
        ))
    }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value
        .items()
        .iter()
        .chain(value.entries().iter().map(|(_, child)| child))
}

fn descend<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    found.push(value);
    children(value)
        .filter(|child| child.is_map() || child.is_list())
        .for_each(|child| descend(child, found));
}

impl Step {
    fn take<'a>(
        &self,
        value: &'a Value,
        found: &mut Vec<&'a Value>,
        work: &Work,
    ) -> Result<(), String> {
        let items = value.items();
        let length = items.len() as i64;
        let from_start = |index: i64| if index < 0 { index + length } else { index };
        let out_of_bounds =
            |index: i64| format!("array index out of bounds: index {index}, length {length}");
        match self {
            Self::Keys(keys) => found.extend(keys.iter().filter_map(|key| value.get(key))),
            Self::Every => found.extend(children(value)),
            Self::Descendants => descend(value, found),
            Self::Indexes(_) | Self::Slice(..) if !value.is_list() => {}
            Self::Indexes(indexes) => {
                for index in indexes.iter().copied().map(from_start) {
                    let item = usize::try_from(index)
                        .ok()
                        .and_then(|index| items.get(index));
                    found.push(item.ok_or_else(|| out_of_bounds(index))?);
                }
            }
            Self::Slice(start, end, stride) => {
                let (start, end) = (start.map_or(0, from_start), end.map_or(length, from_start));
                if start != end && !(0..length).contains(&start) {
                    return Err(out_of_bounds(start));
                } else if start != end && !(0..=length).contains(&end) {
                    return Err(out_of_bounds(end.saturating_sub(1)));
                }
                found.extend(
                    items
                        .iter()
                        .take(end as usize)
                        .skip(start as usize)
                        .step_by(*stride),
                );
            }
            Self::Filter {
                path,
                operator,
                operand,
            } => {
                for item in items {
                    if path
                        .follow(item, work)?
                        .first()
                        .is_some_and(|left| compares(left, operator, operand))
                    {
                        found.push(item);
                    }
                }
            }
        }
        Ok(())
    }
}

fn compares(left: &Value, operator: &str, right: &Value) -> bool {
    let order = match (left, right) {
        (Value::Int(left), Value::Int(right)) => left.cmp(right),
        _ => left.plain().cmp(&right.plain()),
    };
    match order {
        _ if operator.is_empty() => true,
        Ordering::Less => matches!(operator, "<" | "<=" | "!="),
        Ordering::Equal => matches!(operator, "==" | "<=" | ">="),
        Ordering::Greater => matches!(operator, ">" | ">=" | "!="),
    }
}

impl Template {
    pub fn parse(source: &str) -> Result<Self, String> {
        Ok(Self {
            source: source.to_owned(),
            nodes: nodes_until_end(&mut { source }, 0)?,
        })
    }

    /// After an error, `out` holds what came before it.
    pub fn render(&self, root: &Value, out: &mut String) -> Result<(), String> {
        render(&self.nodes, root, out, &Work::default())
    }
}

fn nodes_until_end(rest: &mut &str, nesting: usize) -> Result<Vec<Node>, String> {
    let mut nodes = Vec::new();
    while let Some((text, after)) = rest.split_once('{') {
        let (action, after) = split_at_closing(after, '}').ok_or("unclosed action")?;
        let action = action.trim();
        *rest = after;
        nodes.push(Node::Text(text.to_owned()));
        nodes.push(match (action.strip_prefix("range"), unquoted(action)) {
            _ if action == "end" && nesting > 0 => return Ok(nodes),
            (Some(path), _) if nesting < MAX_NESTING => {
                Node::Range(Path::parse(path, 0)?, nodes_until_end(rest, nesting + 1)?)
            }
            (_, Some(text)) => Node::Text(
                Value::from_json(&format!("\"{text}\"")).map_or(text.into(), |text| text.plain()),
            ),
            _ => Node::Values(Path::parse(action, 0)?),
        });
    }
    nodes.push(Node::Text(std::mem::take(rest).to_owned()));
    Ok(nodes)
}

fn render(nodes: &[Node], current: &Value, out: &mut String, work: &Work) -> Result<(), String> {
    for node in nodes {
        match node {
            Node::Text(text) => {
                work.spend(1 + text.len() / 8)?;
                out.push_str(text);
            }
            Node::Values(path) => {
                for (index, value) in path.follow(current, work)?.into_iter().enumerate() {
                    let text = value.plain();
                    work.spend(text.len() / 8)?;
                    out.extend([if index > 0 { " " } else { "" }, &text]);
                }
            }
            Node::Range(path, body) => {
                path.follow(current, work)?
                    .into_iter()
                    .try_for_each(|item| render(body, item, out, work))?;
            }
        }
    }
    Ok(())
}
