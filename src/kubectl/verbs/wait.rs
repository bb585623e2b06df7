//! `kubectl wait`.

use super::delete::await_removal;
use crate::apiserver::Reason;
use crate::base::{Time, Value};
use crate::kubectl::call::Call;
use crate::kubectl::failure::{Failure, Fallible, fail};
use crate::kubectl::flags::span_of;
use crate::kubectl::print::jsonpath::Path;
use crate::kubectl::selection::Wanted;
use crate::object::{Key, Object};

const DEFAULT_TIMEOUT: f64 = 30.0;
const TOO_LATE: &str = "client rate limiter Wait returned an error: context deadline exceeded";
const EXAMPLE: &str = "--for=jsonpath='{.status.readyReplicas}'";

enum Goal<'a> {
    Deletion,
    Creation,
    Condition {
        name: &'a str,
        status: &'a str,
    },
    /// Without a value, the field has only to exist.
    Field {
        path: Path,
        value: Option<&'a str>,
    },
}

impl<'a> Goal<'a> {
    fn parse(text: &'a str) -> Fallible<Self> {
        match text.split_once('=') {
            None if text.eq_ignore_ascii_case("delete") => Ok(Self::Deletion),
            None if text.eq_ignore_ascii_case("create") => Ok(Self::Creation),
            Some(("condition", rest)) => {
                let (name, status) = rest.split_once('=').unwrap_or((rest, "true"));
                Ok(Self::Condition { name, status })
            }
            Some(("jsonpath", rest)) => {
                // The `==` of a filter is not the one before the value.
                let after_path = rest.rfind([']', '}']).unwrap_or(0);
                let (path, value) = rest.split_at(
                    rest[after_path..]
                        .find('=')
                        .map_or(rest.len(), |at| after_path + at),
                );
                let value = value
                    .strip_prefix('=')
                    .map(|value| value.trim_matches(['\'', '"']));
                if value.is_some_and(|value| value.contains('=')) {
                    fail!("jsonpath wait format must be {EXAMPLE}=3 or {EXAMPLE}");
                } else if value == Some("") {
                    fail!("jsonpath wait has to have a value after equal sign, like {EXAMPLE}=3");
                } else if path.is_empty() {
                    fail!("jsonpath expression cannot be empty");
                }
                Ok(Self::Field {
                    path: Path::relaxed(path).map_err(Failure::Client)?,
                    value,
                })
            }
            _ => fail!("unrecognized condition: {text:?}"),
        }
    }

    fn is_met(&self, object: &Object) -> Fallible<bool> {
        match self {
            Self::Deletion | Self::Creation => Ok(true),
            Self::Condition { name, status } => {
                let is_current = |condition: &Value| {
                    let observed = condition["observedGeneration"]
                        .as_int()
                        .or(object.status()["observedGeneration"].as_int());
                    observed.is_none_or(|observed| observed >= object.generation())
                };
                Ok(object.status()["conditions"]
                    .items()
                    .iter()
                    .any(|condition| {
                        condition["type"].str().eq_ignore_ascii_case(name)
                            && condition["status"].str().eq_ignore_ascii_case(status)
                            && is_current(condition)
                    }))
            }
            Self::Field { path, value } => {
                match (path.find(object).unwrap_or_default().as_slice(), value) {
                    ([], _) => Ok(false),
                    (_, None) => Ok(true),
                    ([found], _) if found.is_map() || found.is_list() => {
                        fail!("jsonpath leads to a nested object or list which is not supported")
                    }
                    ([found], Some(value)) => Ok(found.plain().trim() == value.trim()),
                    _ => fail!("given jsonpath expression matches more than one value"),
                }
            }
        }
    }
}

/// `kubectl wait --timeout=0` looks once, and has words of its own.
fn looks_once(call: &Call<'_>) -> bool {
    call.verb == "wait" && call.flags.seconds("timeout") == Some(0.0)
}

pub fn timed_out(call: &Call<'_>, key: &Key) -> Failure {
    let what = if looks_once(call) {
        "condition not met for"
    } else {
        "timed out waiting for the condition on"
    };
    Failure::Client(format!("{what} {}/{}", key.kind.plural(), key.name))
}

pub async fn wait(call: &Call<'_>) -> Fallible {
    let goal = Goal::parse(call.flags.text("for"))?;
    let deadline = span_of(call.flags.seconds("timeout").unwrap_or(DEFAULT_TIMEOUT))
        .map(|span| call.now() + span);
    let wanted = call.wanted(call.arguments()).await?;
    if matches!(goal, Goal::Creation) {
        await_creation(call, &wanted, deadline).await?;
    }
    let objects = call.fetch(&wanted);
    if matches!(goal, Goal::Deletion) {
        // What is gone already needs no waiting for.
        let is_gone = |failure: &Failure| matches!(failure, Failure::Server(error) if error.reason == Reason::NotFound);
        call.take_failures()
            .into_iter()
            .filter(|failure| !is_gone(failure))
            .for_each(|failure| call.defer(failure));
    } else if objects.is_empty() && !call.has_failed() {
        fail!("no matching resources found");
    }
    for object in objects {
        // The objects share one timeout, and those after the one that used it up are not looked at.
        let is_late = !looks_once(call) && deadline.is_some_and(|deadline| deadline <= call.now());
        let last_seen = match goal {
            Goal::Deletion if is_late => Err(Failure::Client(TOO_LATE.into())),
            _ if is_late => Err(timed_out(call, &object.key())),
            Goal::Deletion => await_removal(call, &object, deadline)
                .await
                .map(|()| object),
            _ => await_goal(call, object, &goal, deadline).await,
        };
        call.go_on(last_seen.and_then(|object| call.report(&object, "condition met")));
    }
    Ok(())
}

async fn await_creation(call: &Call<'_>, wanted: &[Wanted], deadline: Option<Time>) -> Fallible {
    // A selector that is refused ends the wait, and the fetch after it says why.
    let mut is_over = || {
        wanted
            .iter()
            .all(|wanted| call.exists(wanted).unwrap_or(true))
    };
    if !call.poll(deadline, &mut is_over).await {
        fail!("timed out waiting for the condition");
    }
    Ok(())
}

/// Returns the version that meets the goal.
async fn await_goal(
    call: &Call<'_>,
    mut object: Object,
    goal: &Goal<'_>,
    deadline: Option<Time>,
) -> Fallible<Object> {
    let (key, mut is_met) = (object.key(), Ok(false));
    let mut is_over = |stored: Option<&Object>| {
        if let Some(stored) = stored {
            object = stored.clone();
            is_met = goal.is_met(stored);
        }
        !matches!(is_met, Ok(false))
    };
    call.watch(&key, deadline, &mut is_over).await;
    if is_met? {
        Ok(object)
    } else {
        Err(timed_out(call, &key))
    }
}
