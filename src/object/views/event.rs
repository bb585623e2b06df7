use crate::base::Time;
use crate::object::Object;

#[derive(Clone, Copy)]
pub struct Event<'a>(pub &'a Object);

impl<'a> Event<'a> {
    pub fn reason(self) -> &'a str {
        self.0["reason"].str()
    }

    pub fn message(self) -> &'a str {
        self.0["message"].str()
    }

    /// None for one of the newer API, which counts elsewhere.
    pub fn count(self) -> Option<i64> {
        self.0["count"].as_int()
    }

    pub fn last_seen(self) -> Option<Time> {
        Time::of(&self.0["lastTimestamp"])
    }

    pub fn subject_name(self) -> &'a str {
        self.0.at("involvedObject.name").str()
    }

    /// Such as `spec.containers{app}`.
    pub fn field_path(self) -> &'a str {
        self.0.at("involvedObject.fieldPath").str()
    }
}
