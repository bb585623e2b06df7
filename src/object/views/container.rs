use crate::base::{Time, Value};

/// One of a Pod's `containerStatuses` or `initContainerStatuses`.
#[derive(Clone, Copy)]
pub struct ContainerStatus<'a>(pub &'a Value);

impl<'a> ContainerStatus<'a> {
    pub fn name(self) -> &'a str {
        self.0["name"].str()
    }

    pub fn is_ready(self) -> bool {
        self.0["ready"].is_true()
    }

    /// Its startup probe has yet to pass.
    pub fn is_starting_up(self) -> bool {
        self.0["started"] == Value::Bool(false)
    }

    pub fn restarts(self) -> i64 {
        self.0["restartCount"].int()
    }

    pub fn waiting_reason(self) -> &'a str {
        self.0.at("state.waiting.reason").str()
    }

    pub fn waiting_message(self) -> &'a str {
        self.0.at("state.waiting.message").str()
    }

    /// It waits for more than its turn.
    pub fn is_held(self) -> bool {
        !["", "ContainerCreating", "PodInitializing"].contains(&self.waiting_reason())
    }

    pub fn is_running(self) -> bool {
        self.0.at("state.running").exists()
    }

    /// Of the run that is going on.
    pub fn started(self) -> Option<Time> {
        Time::of(self.0.at("state.running.startedAt"))
    }

    pub fn has_ended(self) -> bool {
        self.0.at("state.terminated").exists()
    }

    /// The latest run that is over, which the four below tell of.
    fn last_end(self) -> &'a Value {
        self.0.at(if self.has_ended() {
            "state.terminated"
        } else {
            "lastState.terminated"
        })
    }

    pub fn exit_code(self) -> Option<i64> {
        self.last_end()["exitCode"].as_int()
    }

    pub fn exit_reason(self) -> &'a str {
        self.last_end()["reason"].str()
    }

    pub fn ended(self) -> Option<Time> {
        Time::of(&self.last_end()["finishedAt"])
    }

    pub fn seconds_run(self) -> Option<i64> {
        Some(
            self.ended()?
                .since(Time::of(&self.last_end()["startedAt"])?)
                .as_secs() as i64,
        )
    }
}
